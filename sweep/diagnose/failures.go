package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model/memory"
	"spillway/model/setting"
)

// FailedAttempts is the code of a risk: the job survived attempts that failed.
const FailedAttempts = "failed_attempts"

// otherFailure is the code of a failure that has none of its own.
const otherFailure = "job_failed"

// causes has a row for each reason for which attempts fail. The texts speak of TASK,
// which is a map or a reducer, and of CODE, which is a mapper or a reducer.
var causes = [...]struct {
	code    string // of the failure; job_failed if empty
	what    string // completes "attempts ...", or else the subject
	remedy  string // beyond any settings
	subject string // in place of "map attempts", where none started
	// hazards are those that the failure explains, and that need no diagnosis of their own.
	hazards []memory.Hazard
	// shown are the run's settings that the evidence states, and figures adds those of the failure.
	shown   func(setting.Side) setting.KeySet
	figures func(f *memory.Failure) string
}{
	memory.UnknownCause: {
		what:   "failed, of no cause that Spillway knows",
		remedy: "Read a failed attempt's message in the job's history, or its log. Either may also be given as the input.",
	},
	memory.Exception: {
		what:    "threw an exception",
		remedy:  "No setting of memory is a known cure. The stack trace is in the log of a failed attempt.",
		figures: func(f *memory.Failure) string { return "The exception was " + cmp.Or(f.Exception, "not named") + "." },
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
		code: "container_refused", subject: "its TASKs", what: "asked for a larger container than YARN grants",
		remedy:  "Otherwise the operator must raise yarn.scheduler.maximum-allocation-mb, or -vcores if those are too many.",
		hazards: []memory.Hazard{memory.ContainerTooLarge}, figures: refusal,
	},
	memory.MasterRefused: {
		code: "container_refused", subject: "its application master", what: "asked for a larger container than YARN grants",
		remedy:  "Otherwise the operator must raise yarn.scheduler.maximum-allocation-mb, or -vcores if those are too many.",
		hazards: []memory.Hazard{memory.MasterMisfits}, figures: refusal,
	},
	memory.MasterKilled: {
		code: "master_killed", subject: "its application master", what: "was killed for using more than its container",
		remedy:  "yarn.app.mapreduce.am.resource.mb must stay well above the -Xmx in yarn.app.mapreduce.am.command-opts.",
		hazards: []memory.Hazard{memory.MasterMisfits}, figures: use,
		shown: func(setting.Side) setting.KeySet { return setting.Keys(setting.AppMasterMB) },
	},
	memory.LocalTaskFailed: {
		code: "local_task_failed", subject: "Hive's client", what: "could not build the table of a map join",
		remedy: "Start the query with SET hive.auto.convert.join=false; so that reducers do the join. " +
			"Or give the client more heap, with HADOOP_HEAPSIZE or hive.mapred.local.mem.",
	},
	memory.MasterFailed: {
		subject: "its application master", what: "died",
		remedy: "If it ran out of memory, raise yarn.app.mapreduce.am.resource.mb and the -Xmx in " +
			"yarn.app.mapreduce.am.command-opts. Otherwise its log has the cause.",
	},
	memory.OutOfHeap: {
		code: "TASK_out_of_heap", what: "ran out of heap",
		remedy:  "Nothing shows how much the CODE needs, so add more heap if it fails again.",
		hazards: []memory.Hazard{memory.MapperStarved, memory.ReducerStarved, memory.BufferExceedsHeap},
		shown:   heapAndBuffer,
	},
	memory.BufferDoesNotFit: {
		code: "buffer_does_not_fit", what: "could not allocate the sort buffer in their heap",
		hazards: []memory.Hazard{memory.BufferExceedsHeap, memory.MapperStarved}, shown: heapAndBuffer,
	},
	memory.ShuffleOutOfHeap: {
		code: "shuffle_out_of_heap", what: "ran out of heap while fetching map output",
		remedy:  "If they fail again, give them more heap.",
		hazards: []memory.Hazard{memory.ShufflePeakTooHigh},
		shown: func(setting.Side) setting.KeySet {
			return setting.Keys(setting.ReduceHeapMB, setting.ShuffleBuffer, setting.ShuffleSingle)
		},
	},
	memory.PhysicalLimit: {
		code: "container_killed", what: "were killed for using more than their container",
		hazards: []memory.Hazard{memory.HeapExceedsContainer}, shown: setting.Side.Memory, figures: use,
	},
	memory.VirtualLimit: {
		code: "container_killed", what: "were killed for mapping too much virtual memory",
		remedy:  "Most clusters turn this check off, with yarn.nodemanager.vmem-check-enabled=false.",
		hazards: []memory.Hazard{memory.VirtualMemoryExceeded}, shown: setting.Side.Memory, figures: use,
	},
	memory.TooManySpills: {
		code: "too_many_spills", what: "wrote more spills than mapreduce.task.spill.files.count.limit allows",
		remedy:  "Nothing shows how much more the maps had to write, so raise the limit if they fail again.",
		hazards: []memory.Hazard{memory.SpillLimitExceeded},
	},
}

func heapAndBuffer(side setting.Side) setting.KeySet {
	return setting.Keys(side.Heap()) | side.Buffers()&setting.Keys(setting.SortMB)
}

func refusal(f *memory.Failure) string {
	if f.AskedMB == 0 {
		return ""
	}
	return fmt.Sprintf("The request was for %d MiB, and YARN grants at most %d MiB.", f.AskedMB, f.AllowedMB)
}

func use(f *memory.Failure) string {
	if f.UsedMB == 0 {
		return "The message gives no figures; a process that is killed by signal 9 has usually passed a limit on memory."
	}
	return fmt.Sprintf("It was using %s when it was killed.", units.FormatBytes(float64(f.UsedMB)*units.MiB))
}

// A failure is a cause of failed attempts, and whether the job died of it.
type failure struct {
	memory.Failure
	fatal bool
}

// failuresOf lists a run's failures, the latest first.
func failuresOf(run *memory.Observation) (all []failure) {
	fatal := fatalFailure(run)
	for i, f := range slices.Backward(run.Failures) {
		all = append(all, failure{f, i == fatal})
	}
	if run.Outcome.Died() && fatal < 0 {
		return append([]failure{{fatal: true}}, all...)
	}
	return all
}

// fatalFailure returns the index of the failure that the job died of, or -1. That is the
// last one. A timeout or a lost child may only be the symptom of a lack of memory, though.
func fatalFailure(run *memory.Observation) int {
	last := len(run.Failures) - 1
	if last < 0 || !run.Outcome.Died() {
		return -1
	}
	latest := run.Failures[last]
	if latest.Cause.OfJob() {
		return last
	}
	for i, f := range slices.Backward(run.Failures) {
		if f.Side == latest.Side && f.Cause.Tight() && latest.Cause != memory.Exception {
			return i
		}
	}
	if run.Outcome == memory.Killed {
		return -1 // somebody killed it
	}
	return last
}

func (f failure) finding(g *memory.Guard) Finding {
	ended := "The job failed"
	if g.Run.Outcome == memory.Killed {
		ended = "The job was killed"
	}
	if f.Attempts == 0 {
		return Finding{
			Code: otherFailure, Severity: Failure, Summary: ended,
			Evidence: "The input names no failed attempt that ended it.",
			Remedy:   "Look for the cause in the application's diagnostics, or in its master's or JobTracker's log.",
		}
	}
	row, named := &causes[f.Cause], strings.NewReplacer("TASK", f.Side.Task(), "CODE", f.Side.Code())
	found := Finding{
		Code: FailedAttempts, Severity: Risk, Summary: fmt.Sprintf("Some %s attempts %s", f.Side, row.what),
		Evidence: f.evidence(g), Remedy: named.Replace(row.remedy),
	}
	if f.fatal {
		found.Code, found.Severity = named.Replace(cmp.Or(row.code, otherFailure)), Failure
		found.Summary = ended + ": " + named.Replace(cmp.Or(row.subject, f.Side.String()+" attempts")) + " " + row.what
	}
	if row.hazards != nil {
		found.Unsafe = f.Side.Memory() | f.Side.Buffers()
	}
	return found
}

func (f failure) evidence(g *memory.Guard) string {
	row := &causes[f.Cause]
	var sentences, had []string
	if digits := f.Task[strings.LastIndex(f.Task, "_")+1:]; digits != "" {
		sentences = append(sentences, fmt.Sprintf("The task that failed it is %s %s (%s).",
			f.Side.Task(), cmp.Or(strings.TrimLeft(digits, "0"), "0"), f.Task))
	}
	if !f.Cause.OfJob() && (f.Cause != memory.UnknownCause || f.Task == "") {
		sentences = append(sentences, fmt.Sprintf("The input shows %s.", words.Plural(f.Attempts, "such attempt")))
	}
	if row.shown != nil {
		for k := range (row.shown(f.Side) &^ g.Assumed).All() {
			had = append(had, "a "+strings.ToLower(k.Param().Title)+" of "+k.Display(g.Run.Settings.Get(k)))
		}
	}
	if len(had) > 0 {
		sentences = append(sentences, "The run had "+words.List(had)+".")
	}
	if row.figures != nil {
		sentences = append(sentences, row.figures(&f.Failure))
	}
	return cmp.Or(strings.TrimSpace(strings.Join(sentences, " ")), "The job's diagnostics say so.")
}
