// Package recommend chooses what to tell a person from the outcome of a sweep.
//
// [Settings] is the one call: it takes a problem, which a scenario states, and returns a [Result] with
// the settings to use, the configuration to paste, and what is wrong with the job. [Diagnose] does the
// last alone, and [Share] chooses one set of values for many jobs.
//
// Every set of settings that comes out of them is a [Suggestion], and gate.go makes each one: it tests
// its safety, exports it, and says what it does to the job's output and its cost. policy.go has the
// rules by which one is chosen. A result is data; the wording is the caller's.
package recommend
