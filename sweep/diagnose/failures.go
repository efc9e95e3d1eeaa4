package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/model/words"
)

// The codes that other packages tell apart.
const (
	OtherFailure       = "job_failed" // a failure that no setting of memory cures
	FailedAttempts     = "failed_attempts"
	OversizedContainer = "oversized_container"
)

// causes has a row for each reason for which attempts fail. The texts speak of TASK,
// which is a map or a reducer, and of CODE, which is a mapper or a reducer.
var causes = [...]struct {
	code    [2]string // of the failure, by side; job_failed if empty
	what    string    // completes "attempts ..."
	remedy  string    // beyond any settings
	subject string    // in place of "map attempts", where none started
	// hazards are those that the failure explains, and that need no diagnosis of their own.
	hazards []memory.Hazard
	figures func(p *patient, f memory.Failure) string
}{
	memory.UnknownCause: {
		what:   "failed, of no cause that Spillway knows",
		remedy: "Read a failed attempt's message in the job's history, or its log. Either may also be given as the input.",
	},
	memory.Exception: {
		what:   "threw an exception",
		remedy: "No setting of memory is a known cure. The stack trace is in the log of a failed attempt.",
		figures: func(_ *patient, f memory.Failure) string {
			return "The exception was " + cmp.Or(f.Exception, "not named") + "."
		},
	},
	memory.TimedOut: {
		what:   "timed out",
		remedy: "Make the CODE report progress while it works, or raise mapreduce.task.timeout.",
	},
	memory.FetchFailures: {
		what: "failed because map output could not be fetched",
		remedy: "Check that every node manager runs the mapreduce_shuffle service, and that nodes reach " +
			"each other on its port. No setting of the job cures that.",
	},
	memory.DiskFull: {
		what:   "ran out of local disk, or passed a limit on it",
		remedy: "Free local disk, raise the limit, compress map output, or give each TASK less data.",
	},
	memory.OtherMemory: {
		what:   "ran out of metaspace, direct memory or threads, or asked for too large an array",
		remedy: "More heap does not cure that. See the message, and any -XX:MaxMetaspaceSize or -XX:MaxDirectMemorySize.",
	},
	memory.ChildFailed: {
		what:   "lost their streaming process",
		remedy: "The attempt's stderr log has the cause. Code 137 means that the process was killed, usually for memory.",
	},
	memory.RejectedSetting: {
		what: "could not start, as Hadoop rejects one of the job's settings",
		remedy: "The attempt's message names it. The sort buffer may be 2047 MiB at most, " +
			"and mapreduce.reduce.shuffle.memory.limit.percent must be below mapreduce.reduce.shuffle.merge.percent.",
	},
	memory.IndexOverflow: {
		what:   "overflowed an index of the sort buffer",
		remedy: "Lower mapreduce.task.io.sort.mb to 1365 if it is higher. Otherwise a Writable writes a wrong length.",
	},
	memory.ContainerRefused: {
		subject: "its TASKs", what: "asked for a larger container than YARN grants",
		remedy: "Lower the TASK's memory.mb and heap, or raise yarn.scheduler.maximum-allocation-mb.",
	},
	memory.MasterFailed: {
		subject: "its application master", what: "died",
		remedy: "If it ran out of memory, raise yarn.app.mapreduce.am.resource.mb and the -Xmx in " +
			"yarn.app.mapreduce.am.command-opts. Otherwise its log has the cause.",
	},
	memory.OutOfHeap: {
		code: [2]string{"map_out_of_heap", "reducer_out_of_heap"}, what: "ran out of heap",
		remedy:  "Nothing shows how much the CODE needs, so add more heap if it fails again.",
		hazards: []memory.Hazard{memory.MapperStarved, memory.ReducerStarved, memory.BufferExceedsHeap},
		figures: (*patient).heapFigures,
	},
	memory.BufferDoesNotFit: {
		code: [2]string{"buffer_does_not_fit"}, what: "could not allocate the sort buffer in their heap",
		hazards: []memory.Hazard{memory.BufferExceedsHeap, memory.MapperStarved}, figures: (*patient).heapFigures,
	},
	memory.ShuffleOutOfHeap: {
		code: [2]string{1: "shuffle_out_of_heap"}, what: "ran out of heap while fetching map output",
		remedy:  "If they fail again, give them more heap.",
		hazards: []memory.Hazard{memory.ShufflePeakTooHigh}, figures: (*patient).shuffleFigures,
	},
	memory.PhysicalLimit: {
		code: [2]string{"container_killed", "container_killed"}, what: "were killed for using more than their container",
		hazards: []memory.Hazard{memory.HeapExceedsContainer}, figures: (*patient).containerFigures,
	},
	memory.VirtualLimit: {
		code: [2]string{"container_killed", "container_killed"}, what: "were killed for mapping too much virtual memory",
		remedy:  "Most clusters turn this check off, with yarn.nodemanager.vmem-check-enabled=false.",
		hazards: []memory.Hazard{memory.VirtualMemoryExceeded}, figures: (*patient).containerFigures,
	},
	memory.TooManySpills: {
		code: [2]string{"too_many_spills"}, what: "wrote more spills than mapreduce.task.spill.files.count.limit allows",
		remedy:  "Nothing shows how much more the maps had to write, so raise the limit if they fail again.",
		hazards: []memory.Hazard{memory.SpillLimitExceeded},
	},
}

// A failure is a cause of failed attempts, and whether the job died of it.
type failure struct {
	memory.Failure
	fatal bool
}

// failures lists the run's failures, the latest first.
func (p *patient) failures() (all []failure) {
	fatal := p.fatalFailure()
	for i, f := range slices.Backward(p.Run.Failures) {
		all = append(all, failure{f, i == fatal})
	}
	if p.Run.Outcome.Died() && fatal < 0 {
		return append([]failure{{fatal: true}}, all...)
	}
	return all
}

// fatalFailure returns the index of the failure that the job died of, or -1. That is the
// last one. A timeout or a lost child may only be the symptom of a lack of memory, though.
func (p *patient) fatalFailure() int {
	failures := p.Run.Failures
	last := len(failures) - 1
	if last < 0 || !p.Run.Outcome.Died() {
		return -1
	}
	for i, f := range slices.Backward(failures) {
		if f.Side == failures[last].Side && f.Cause.Tight() && failures[last].Cause != memory.Exception {
			return i
		}
	}
	if p.Run.Outcome == memory.Killed && causes[failures[last].Cause].subject == "" {
		return -1 // somebody killed it
	}
	return last
}

func (p *patient) diagnoseFailure(f failure) Diagnosis {
	ended := map[memory.Outcome]string{memory.Failed: "The job failed", memory.Killed: "The job was killed"}[p.Run.Outcome]
	if f.Attempts == 0 {
		return Diagnosis{
			Code: OtherFailure, Severity: Failure, Summary: ended,
			Evidence: "The input names no failed attempt that ended it.",
			Remedy:   "Look for the cause in the application's diagnostics, or in the application master's log.",
		}
	}
	row := &causes[f.Cause]
	named := strings.NewReplacer("TASK", f.Side.Task(), "CODE", f.Side.Code())
	d := Diagnosis{
		Code: FailedAttempts, Severity: Risk, Summary: fmt.Sprintf("Some %s attempts %s", f.Side, row.what),
		Evidence: fmt.Sprintf("The input shows %s.", words.Plural(f.Attempts, "such attempt")),
		Remedy:   named.Replace(row.remedy),
	}
	if f.fatal {
		d.Code, d.Severity = cmp.Or(row.code[f.Side], OtherFailure), Failure
		d.Summary = fmt.Sprintf("%s: %s %s", ended, named.Replace(cmp.Or(row.subject, f.Side.String()+" attempts")), row.what)
	}
	if row.subject != "" {
		d.Evidence = "The job's diagnostics say so."
	}
	if row.figures != nil {
		d.Evidence = strings.TrimSpace(d.Evidence + " " + row.figures(p, f.Failure))
	}
	if !f.Cause.Tight() {
		return d
	}
	return p.prescribe(d, f.Side, "No heap or container that the job is allowed is sure to cure it.")
}

// known lists those of the run's settings that an input states, as "a heap of 820 MiB".
func (p *patient) known(keys []setting.Key, nouns ...string) string {
	var parts []string
	for i, k := range keys {
		if !p.Assumed.Has(k) {
			parts = append(parts, fmt.Sprintf("%s of %s", nouns[i], k.Display(p.Run.Settings.Get(k))))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "They had " + words.List(parts) + "."
}

func (p *patient) heapFigures(f memory.Failure) string {
	if f.Side == setting.Reduce {
		return p.known([]setting.Key{setting.ReduceHeapMB}, "a heap")
	}
	return p.known([]setting.Key{setting.MapHeapMB, setting.SortMB}, "a heap", "a sort buffer")
}

func (p *patient) shuffleFigures(memory.Failure) string {
	return p.known([]setting.Key{setting.ReduceHeapMB, setting.ShuffleBuffer, setting.ShuffleSingle},
		"a heap", "an input.buffer.percent", "a memory.limit.percent")
}

func (p *patient) containerFigures(f memory.Failure) string {
	text := p.known([]setting.Key{f.Side.Heap(), f.Side.Container()}, "a heap", "a container")
	if f.UsedMB > 0 {
		text += fmt.Sprintf(" One was using %s.", units.FormatBytes(float64(f.UsedMB)*units.MiB))
	} else {
		text += " The message gives no figures; a process that is killed by signal 9 has usually passed a limit on memory."
	}
	return strings.TrimSpace(text)
}
