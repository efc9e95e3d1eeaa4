// Package model predicts what a MapReduce job does under given settings.
// It is arithmetic only: no I/O and no goroutines.
//
// A [Job] says how much its tasks read and emit, in groups of tasks of about
// one size, and what a unit of each kind of work costs. Package setting holds
// Hadoop's settings. [Job.Predict] puts the two together, in the order in which the
// data flows:
//
//	collect   records fill the sort buffer                       buffer.go
//	spill     each full buffer is sorted, combined and written   spill.go
//	merge     the spills become one file, smallest first         merge.go, maptask.go
//	shuffle   reducers fetch their share and merge it            reduce.go
//	schedule  containers run the tasks in waves                  waves.go, span.go, jobtime.go
//	share     tasks on one node share its cores                  demand.go
//
// [Job.Spread] puts an interval around each time. Whether settings are safe is not
// arithmetic of this kind: package memory decides that.
//
// A sweep asks for millions of predictions that differ in one setting. It uses
// an [Evaluator], which runs the same code as Predict but redoes only the stages
// that the changed setting reaches.
package model
