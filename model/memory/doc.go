// Package memory owns the rules of heap, container and collector.
//
// It makes one promise: the user's code keeps the memory that it needs. [Facts] hold
// three things apart: what a run showed, how settings reach the job, and what the
// user has now. A [Guard] derives each task's [Need] from them, and answers:
//
//   - [Guard.Hazard] and [Guard.Risks]: why settings are not safe;
//   - [Guard.Cure]: the nearest settings that are;
//   - [Guard.Fit]: the heap that goes with a buffer and a container.
//
// The hazards are one table of code, test and remedy, in hazards.go. Conclusions are
// never stored, so a fact that is added later changes them all.
package memory
