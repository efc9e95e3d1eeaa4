// Package recommend chooses what to tell a person from the outcome of a sweep.
//
// [Settings] is the one call: it takes a problem, which a scenario states, and returns a
// [Result] with the settings to use, the configuration to paste, and what is wrong with
// the job. The result is data; the wording is the caller's. policy.go has the whole
// rule of choice.
package recommend
