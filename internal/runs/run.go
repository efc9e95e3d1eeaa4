// Package runs holds what is known of one run of a MapReduce job.
//
// Hadoop tells of a run in many files: console counters, a history, a
// configuration, task logs, replies of the history server. The subpackages
// read one kind each into a [Part], and package load tells the kinds apart.
// [GroupByJob] sorts the parts, [Merge] makes one [Run] of a job's parts, and
// [Run.Complete] adds what follows from them.
// A Run states only what its files state; package scenarios does the guessing.
package runs

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A Run is one execution of a job. Zero values mean "not stated".
type Run struct {
	Source         string // the file or address that it was read from
	ID, Name, User string
	Queue          string
	Status         Status
	Hadoop         setting.Version
	Local, Uber    bool // the tasks shared one JVM, so their file counters overlap
	IgnoresFlags   bool // the job does not use ToolRunner, so -D has no effect on it
	Streaming      bool // its tasks pipe their records through a child process
	OneTask        bool // the input is the log or counters of one map, or of a few, not the whole job
	// Plan is what a log shows of the job's launcher and input format. Conf has what its configuration does.
	Plan launch.Plan

	Submitted, Finished time.Time
	Progress            []Progress // oldest first

	// Maps and Reducers count tasks, never attempts. Each is Unknown when not stated.
	Maps, Reducers int
	LeastMaps      int // by the ids in a log that is cut
	InputFiles     int // in the last listing of its input
	ListedFiles    int // in all listings, as MultipleInputs makes several

	Totals                  Counters // of the whole job, where maps and reducers are mixed
	MapTotals, ReduceTotals Counters // empty unless the input tells the two apart

	// MapTasks and ReduceTasks hold the successful attempt of each task. They are
	// fewer than Maps and Reducers in a sample, a failed job or a file cut short.
	MapTasks, ReduceTasks []Task
	// Unsampled has the times of the tasks that a sample leaves out, by side.
	Unsampled [2][]Task

	// Failures has the failed attempts by side and cause, the latest last, or last of all what
	// ended the job. Killed has the sizes that YARN named in killing or refusing containers.
	Failures []memory.Failure
	Killed   setting.Overrides
	// Ending is what the job's diagnostics say, and taskCauses is why each task last failed, by side
	// and number. They may come from different files. [Run.Complete] moves both into Failures.
	Ending     memory.Failure
	taskCauses map[TaskID]memory.Cause
	// LostMillis is, by side, how long the attempts ran that failed or were killed.
	LostMillis [2]int64

	SpillLog SpillLog
	Conf     Conf
	Warnings []string
}

// Progress is one of the client's lines like "map 40% reduce 0%".
type Progress struct {
	At                        time.Time
	MapPercent, ReducePercent int
}

// Unknown stands for a number of tasks that the input does not state.
const Unknown = -1

// New returns a run of which nothing is known but where it is read from.
func New(source string) Run { return Run{Source: source, Maps: Unknown, Reducers: Unknown} }

// Warn adds a warning. It names a file without its folder, since reports are mailed.
func (r *Run) Warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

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

// ParseStatus reads one of Hadoop's job states, in any letter case.
func ParseStatus(state string) Status {
	switch strings.ToUpper(state) {
	case "SUCCEEDED", "SUCCESS":
		return Succeeded
	case "FAILED", "ERROR":
		return Failed
	case "KILLED":
		return Killed
	case "NEW", "PREP", "INITED", "SETUP", "RUNNING", "COMMITTING":
		return Unfinished
	}
	return StatusUnknown
}

// Died reports whether the job ended without its output.
func (s Status) Died() bool { return s == Failed || s == Killed }

// Partial reports whether the job is known not to have finished all its tasks.
func (s Status) Partial() bool { return s.Died() || s == Unfinished }

// EpochMillis converts one of Hadoop's times, where 0 and -1 mean "not recorded".
func EpochMillis(millis int64) time.Time {
	if millis <= 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC()
}

// A Task is the successful attempt of a map or a reducer.
// Times are milliseconds since the epoch, or 0 where not recorded.
type Task struct {
	Number           int // as in the task's id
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
	Settings  setting.Overrides
	Shown     setting.KeySet // by the run's own files, and not by a site file
	Final     setting.KeySet
	SetByJob  setting.KeySet // <source> says that the job set the key itself
	Inherited setting.KeySet // <source> says that it came from a site file or a default

	Launch memory.Launch
	Master setting.JVMFlags // of the application master, in which an uber job's tasks run

	MapperClass, ReducerClass string
	OldAPICombiner            bool // only such a combiner also runs in reducers
	Streaming                 bool

	NodeMemoryMB, InputFiles int
	MinSplitBytes            int64

	// These serve [Run.Identity].
	OfJob          bool      // a job's whole configuration is known, and not only site files
	JobName, Stage string    // the stage is Hive's, Pig's aliases and features, or a streaming mapper's script
	CommandDigests [2]string // of a streaming job's commands, by side
}

// An Error is a fault in an input, with its place and what to do about it.
type Error struct {
	File    string
	Line    int // 0 where the fault has no line
	Problem string
	Remedy  string
	Err     error // the cause, where callers may want to test for it
}

// Fault returns the error of a file that cannot be used.
func Fault(file, problem, remedy string) *Error {
	return &Error{File: file, Problem: problem, Remedy: remedy}
}

// Unrelated returns a [Fault] whose cause is [ErrUnrelated].
func Unrelated(file, problem, remedy string) *Error {
	return Fault(file, problem, remedy).Wrap(ErrUnrelated)
}

// At gives the error its line, and returns it.
func (e *Error) At(line int) *Error {
	e.Line = line
	return e
}

// Wrap gives the error its cause, and returns it.
func (e *Error) Wrap(cause error) *Error {
	e.Err = cause
	return e
}

// ErrWhichJob is the cause of an [Error] about an input that holds several jobs.
var ErrWhichJob = errors.New("no one job is chosen")

// ErrUnrelated is the cause of an [Error] about a file that is none of Hadoop's.
var ErrUnrelated = errors.New("not a file of a MapReduce run")

func (e *Error) Unwrap() error { return e.Err }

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
