package memory

import (
	"slices"

	"spillway/model/setting"
)

// An Observation is what a run showed.
type Observation struct {
	Outcome Outcome
	// Settings are those of the run. Shown lists the ones that its own files state; the
	// others come from a site file, the user or a guess, and so prove nothing.
	Settings setting.Settings
	Shown    setting.KeySet

	Usage    [2]Usage // by side
	Failures []Failure
	// Streaming is set where tasks pipe their records through a child process.
	Streaming bool
}

// An Outcome is how a run ended.
type Outcome uint8

// NoRun is the outcome of a made-up job, or of a bare configuration. Partial stands for
// a run that is known only in part: one map's log, or a history that is cut short.
const (
	NoRun Outcome = iota
	Succeeded
	Partial
	Failed
	Killed
)

// Died reports whether the job ended without its output.
func (o Outcome) Died() bool { return o == Failed || o == Killed }

// Usage is what the counters say of the memory of one side's tasks, in MiB. Each
// figure is the largest of any task, or 0 where it is not known.
type Usage struct {
	// CommittedMB is the committed heap, a snapshot from the end of a task.
	CommittedMB int
	// CommittedBoundMB is set where that is only a mean over all tasks. It is an upper
	// estimate: 1.1 × the total ÷ this side's number of tasks.
	CommittedBoundMB int
	// PeakMB is the most physical memory in any sample, with the task's children.
	PeakMB    int
	VirtualMB int
	GCShare   float64 // of the tasks' time
}

// A Failure stands for the attempts of one side that failed of one cause.
type Failure struct {
	Side     setting.Side
	Cause    Cause
	Attempts int
	// UsedMB is the physical or virtual memory for which a container was killed.
	UsedMB int
	// AskedMB is the container that YARN refused, and AllowedMB the largest that it grants.
	AskedMB, AllowedMB int
	// Task is the id of the task that failed the job, where the input names it.
	Task string
	// Exception is the class of what was thrown. Its message may hold data, and is not kept.
	Exception string
}

// A Cause is why an attempt failed.
type Cause uint8

// The causes. Those from OutOfHeap on say that the settings were too tight.
const (
	UnknownCause Cause = iota
	Exception
	TimedOut
	FetchFailures
	DiskFull
	OtherMemory // metaspace, direct buffers or threads
	ChildFailed // the process of a streaming task
	RejectedSetting
	IndexOverflow // in the sort buffer

	// These end the job without any attempt of a task.
	ContainerRefused // a task's, by YARN
	MasterRefused    // the application master's container, at submission
	MasterKilled     // for passing its container
	MasterFailed     // in any other way
	LocalTaskFailed  // Hive's client, in building a map join's table

	OutOfHeap        // in the mapper, the combiner or the reducer
	BufferDoesNotFit // while allocating the sort buffer
	ShuffleOutOfHeap
	PhysicalLimit
	VirtualLimit
	TooManySpills
)

// Tight reports whether an attempt that fails of the cause shows a setting to be too tight.
func (c Cause) Tight() bool { return c >= OutOfHeap }

// OfJob reports whether the cause ends the job itself, and is not an attempt's.
func (c Cause) OfJob() bool { return ContainerRefused <= c && c <= LocalTaskFailed }

// FromLog reports whether the run is known without its configuration. Only a configuration
// states the merge factor, so that is the test.
func (o *Observation) FromLog() bool { return o.Outcome != NoRun && !o.Shown.Has(setting.SortFactor) }

// failure returns a side's failure of some cause, if it had one.
func (o *Observation) failure(side setting.Side, cause Cause) (Failure, bool) {
	i := slices.IndexFunc(o.Failures, func(f Failure) bool { return f.Side == side && f.Cause == cause })
	if i < 0 {
		return Failure{}, false
	}
	return o.Failures[i], true
}

func (o *Observation) failed(side setting.Side, cause Cause) bool {
	_, ok := o.failure(side, cause)
	return ok
}

func (o *Observation) anyFailed(side setting.Side) bool {
	return slices.ContainsFunc(o.Failures, func(f Failure) bool { return f.Side == side })
}

// proves reports whether the run shows that the side works with its values of some keys.
func (o *Observation) proves(side setting.Side, keys setting.KeySet) bool {
	return o.Outcome == Succeeded && o.Shown&keys == keys && !o.tooTight(side)
}

func (o *Observation) tooTight(side setting.Side) bool {
	return slices.ContainsFunc(o.Failures, func(f Failure) bool { return f.Side == side && f.Cause.Tight() })
}
