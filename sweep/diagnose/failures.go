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

// causes has a row for each reason for which attempts fail. The texts speak of TASK,
// which is a map or a reducer, and of CODE, which is a mapper or a reducer.
var causes = [...]struct {
	code   [2]string // of the failure, by side; job_failed if empty
	what   string    // completes "attempts ..."
	remedy string    // beyond any settings
	// hazard is the one that the failure makes of the run's settings, by side.
	hazard  [2]memory.Hazard
	figures func(p *patient, f memory.Failure) string
}{
	memory.UnknownCause: {
		what:   "failed, and the input does not say why",
		remedy: "The job's history, or the log of a failed attempt, has the cause: give that as the input.",
	},
	memory.Exception: {
		what:   "threw an exception",
		remedy: "No setting cures that. The stack trace is in the log of a failed attempt.",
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
	memory.OutOfHeap: {
		code: [2]string{"map_out_of_heap", "reducer_out_of_heap"}, what: "ran out of heap",
		remedy:  "Nothing shows how much the CODE needs, so add more heap if it fails again.",
		hazard:  [2]memory.Hazard{memory.MapperStarved, memory.ReducerStarved},
		figures: (*patient).heapFigures,
	},
	memory.BufferDoesNotFit: {
		code: [2]string{"buffer_does_not_fit"}, what: "could not allocate the sort buffer in their heap",
		hazard: both(memory.BufferExceedsHeap), figures: (*patient).heapFigures,
	},
	memory.ShuffleOutOfHeap: {
		code: [2]string{1: "shuffle_out_of_heap"}, what: "ran out of heap while fetching map output",
		remedy: "If they fail again, give them more heap too.",
		hazard: both(memory.ShufflePeakTooHigh), figures: (*patient).shuffleFigures,
	},
	memory.PhysicalLimit: {
		code: [2]string{"container_killed", "container_killed"}, what: "were killed for using more than their container",
		hazard: both(memory.HeapExceedsContainer), figures: (*patient).containerFigures,
	},
	memory.VirtualLimit: {
		code: [2]string{"container_killed", "container_killed"}, what: "were killed for mapping too much virtual memory",
		remedy: "Most clusters turn this check off, with yarn.nodemanager.vmem-check-enabled=false.",
		hazard: both(memory.VirtualMemoryExceeded), figures: (*patient).containerFigures,
	},
	memory.TooManySpills: {
		code: [2]string{"too_many_spills"}, what: "wrote more spills than mapreduce.task.spill.files.count.limit allows",
		remedy: "Nothing shows how much more the maps had to write, so raise the limit if they fail again.",
		hazard: both(memory.SpillLimitExceeded),
	},
}

func both(h memory.Hazard) [2]memory.Hazard { return [2]memory.Hazard{h, h} }

// A failure is a cause of failed attempts, and whether the job died of it.
type failure struct {
	memory.Failure
	fatal bool
}

// failures lists the run's failures, the latest first. A job that died is put down to
// the side that failed last.
func (p *patient) failures() (all []failure) {
	run := &p.Run
	for _, f := range slices.Backward(run.Failures) {
		last := run.Failures[len(run.Failures)-1]
		fatal := f.Side == last.Side && (run.Outcome == memory.Failed || run.Outcome == memory.Killed && f.Cause.Tight())
		all = append(all, failure{f, fatal && (f.Cause.Tight() || f == last)})
	}
	if run.Outcome.Died() && !slices.ContainsFunc(all, func(f failure) bool { return f.fatal }) {
		return append([]failure{{fatal: true}}, all...)
	}
	return all
}

func (p *patient) diagnoseFailure(f failure) Diagnosis {
	ended := map[memory.Outcome]string{memory.Failed: "The job failed", memory.Killed: "The job was killed"}[p.Run.Outcome]
	if f.Attempts == 0 {
		return Diagnosis{
			Code: "job_failed", Severity: Failure, Summary: ended,
			Evidence: "The input names no failed attempt that ended it.",
			Remedy:   "Look for the cause in the application's diagnostics, or in the application master's log.",
		}
	}
	row := &causes[f.Cause]
	named := strings.NewReplacer("TASK", f.Side.Task(), "CODE", [...]string{"mapper", "reducer"}[f.Side])
	d := Diagnosis{
		Code: "failed_attempts", Severity: Risk, Summary: fmt.Sprintf("Some %s attempts %s", f.Side, row.what),
		Evidence: fmt.Sprintf("The input shows %s.", words.Plural(f.Attempts, "such attempt")),
		Remedy:   named.Replace(row.remedy),
	}
	if f.fatal {
		d.Code, d.Severity = cmp.Or(row.code[f.Side], "job_failed"), Failure
		d.Summary = fmt.Sprintf("%s: %s attempts %s", ended, f.Side, row.what)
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
	}
	return strings.TrimSpace(text)
}
