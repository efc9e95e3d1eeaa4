// Package runs holds what is known of one run of a MapReduce job.
//
// Hadoop tells of a run in many files: console counters, a history, a
// configuration, task logs, replies of the history server. The subpackages
// read one kind each into a [Run], and package load tells the kinds apart.
// A Run states only what its files state; package scenarios does the guessing.
package runs

import (
	"fmt"
	"time"

	"spillway/model"
)

// A Run is one execution of a job. Zero values mean "not stated".
type Run struct {
	Source         string // the file or address that it was read from
	ID, Name, User string
	Status         Status
	Hadoop         model.Version
	Local, Uber    bool // the tasks shared one JVM, so their file counters overlap
	IgnoresFlags   bool // the job does not use ToolRunner, so -D has no effect on it
	OneTask        bool // the input is a single map's log or counters, not the whole job

	Submitted, Finished time.Time

	// Maps and Reducers count tasks, never attempts. Each is Unknown when not stated.
	Maps, Reducers int

	Totals                  Counters // of the whole job, where maps and reducers are mixed
	MapTotals, ReduceTotals Counters // empty unless the input tells the two apart

	// MapTasks and ReduceTasks hold the successful attempt of each task. They are
	// fewer than Maps and Reducers in a sample, a failed job or a file cut short.
	MapTasks, ReduceTasks []Task

	SpillLog SpillLog
	Conf     Conf
	Warnings []string
}

// Unknown stands for a number of tasks that the input does not state.
const Unknown = -1

// Status is how a job ended.
type Status uint8

// Unfinished is a job that is still running, or whose history is cut short.
const (
	StatusUnknown Status = iota
	Succeeded
	Failed
	Killed
	Unfinished
)

// A Task is the successful attempt of a map or a reducer.
// Times are milliseconds since the epoch, or 0 where not recorded.
type Task struct {
	Host             string
	StartMillis      int64
	MapEndMillis     int64 // the mapper has returned; the last spill and the merge follow
	ShuffleEndMillis int64
	SortEndMillis    int64
	FinishMillis     int64
	Counters         Counters
}

// A SpillLog is what one map's log says of its spills.
type SpillLog struct {
	Spills    int     // the highest spill number seen, plus one
	Complete  bool    // the log reaches the final flush
	Sizes     []Spill // the buffered spills that the log describes, in order
	Oversized int     // records logged as too large for the buffer
}

// A Spill is one buffer's worth of map output, before any combiner.
type Spill struct {
	Records, Bytes int64
}

// Conf is the part of a job's configuration that the model uses.
// Nothing else is kept, because configurations hold secrets.
type Conf struct {
	Settings  model.Overrides
	Final     model.KeySet
	SetByJob  model.KeySet // <source> says that the job set the key itself
	Inherited model.KeySet // <source> says that it came from a site file or a default

	MapJVM, ReduceJVM JVM

	MapperClass, ReducerClass string
	OldAPICombiner            bool // only such a combiner also runs in reducers
	NativeCollector           bool // asked for; only a task log proves that it ran

	NodeMemoryMB, NodeCores int
}

// JVM tells where a kind of task gets its JVM flags, without keeping them.
type JVM struct {
	Key        string // the key whose flags apply; empty if none is set
	HasMaxHeap bool   // they hold an -Xmx; otherwise the heap follows the container
	OtherFlags bool   // they hold something besides -Xmx
}

// An Error is a fault in an input, with its place and what to do about it.
type Error struct {
	File    string
	Line    int // 0 where the fault has no line
	Problem string
	Remedy  string
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place = fmt.Sprintf("%s:%d", e.File, e.Line)
	}
	if e.Remedy == "" {
		return fmt.Sprintf("%s: %s", place, e.Problem)
	}
	return fmt.Sprintf("%s: %s; %s", place, e.Problem, e.Remedy)
}
