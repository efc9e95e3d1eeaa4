package runs

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/units"
)

// MaxDiagnosticBytes is how much of a failed attempt's message is read.
const MaxDiagnosticBytes = 64 * units.KiB

var outOfHeap = regexp.MustCompile(`java heap space|gc overhead limit exceeded`)

// signs tell a cause from an attempt's message, in lower case. The first that fits wins.
var signs = []struct {
	cause    memory.Cause
	patterns []*regexp.Regexp // all must match
}{
	{memory.MasterFailed, all(`am container for`)},
	{memory.ContainerRefused, all(`capability required is more than`)},
	{memory.VirtualLimit, all(`beyond (the )?'?virtual'? memory limit`)},
	{memory.PhysicalLimit, all(`beyond (the )?'?physical'? memory limit|beyond memory-limits`)},
	{memory.TooManySpills, all(`too many spill files`)},
	{memory.BufferDoesNotFit, append(all(`mapoutputbuffer\.<?init>?\(`), outOfHeap)},
	{memory.ShuffleOutOfHeap, append(all(`error in shuffle|inmemorymapoutput|shuffleinmemory`), outOfHeap)},
	{memory.OutOfHeap, []*regexp.Regexp{outOfHeap}},
	{memory.OtherMemory, all(`(error|memoryerror): (metaspace|permgen|direct buffer|unable to create|requested array)`)},
	{memory.RejectedSetting, all(
		`invalid "(mapreduce|io)\.|maxsingleshufflelimit should be|invalid value for mapreduce\.`)},
	{memory.IndexOverflow, all(`arrayindexoutofbounds.*\n(.*arraycopy.*\n)?.*mapoutputbuffer`)},
	{memory.ChildFailed, all(`subprocess failed with code`)},
	{memory.TimedOut, all(`timed out after|failed to report status`)},
	{memory.FetchFailures, all(`max_failed_unique_fetches|too many fetch[ -]failures`)},
	{memory.DiskFull, all(`no space left on device|valid local directory|too much (write to|data in) local`)},
	{memory.PhysicalLimit, all(`exit code (is )?137`)}, // SIGKILL, from the kernel's own limit
}

func all(patterns ...string) (compiled []*regexp.Regexp) {
	for _, p := range patterns {
		compiled = append(compiled, regexp.MustCompile(p))
	}
	return compiled
}

// exceptionClass matches the name of a Java exception's class.
var exceptionClass = regexp.MustCompile(`\b(?:[a-z]\w{0,40}\.){1,12}[A-Z][\w$]{0,80}(?:Exception|Error)\b`)

const amount = `([\d.]+ ?[kmgt]?b)`

var (
	physicalUse = regexp.MustCompile(amount + ` of ` + amount + ` physical memory used`)
	virtualUse  = regexp.MustCompile(amount + ` of ` + amount + ` virtual memory used`)
	taskCommand = regexp.MustCompile(`(?m)\bjava (-.*) org\.apache\.hadoop\.mapred\.(?:Yarn)?Child\b`)
	rootCause   = regexp.MustCompile(`Caused by: (` + exceptionClass.String() + `)`)
)

// NoteFailure adds a failed attempt, by its message, and returns its cause.
// Only the cause and a few figures are kept, since a message may quote the job's
// data or its JVM flags.
func (r *Run) NoteFailure(side setting.Side, message string) memory.Cause {
	message = message[:min(len(message), MaxDiagnosticBytes)]
	lower, f := strings.ToLower(message), memory.Failure{Side: side, Attempts: 1}
	for _, sign := range signs {
		if !slices.ContainsFunc(sign.patterns, func(p *regexp.Regexp) bool { return !p.MatchString(lower) }) {
			f.Cause = sign.cause
			break
		}
	}
	switch f.Cause {
	case memory.UnknownCause:
		if f.Exception = exceptionClass.FindString(message); f.Exception != "" {
			f.Cause = memory.Exception
		}
		for _, cause := range rootCause.FindAllStringSubmatch(message, -1) {
			f.Exception = cause[1]
		}
		f.Exception = strings.Clone(f.Exception)
	case memory.PhysicalLimit:
		f.UsedMB, _ = usage(physicalUse, lower)
		r.noteKilled(side, message)
	case memory.VirtualLimit:
		f.UsedMB, _ = usage(virtualUse, lower)
		r.noteKilled(side, message)
	}
	r.AddFailures(f)
	return f.Cause
}

var endedWithoutTasks = regexp.MustCompile(`(?i)am container for|(map|reduce) capability required is more than`)

// NoteEnding reads a job's own diagnostics, for the causes that no task's attempt tells of.
func (r *Run) NoteEnding(message string) {
	if m := endedWithoutTasks.FindStringSubmatch(message); m != nil {
		side := setting.Map
		if strings.EqualFold(m[1], "reduce") {
			side = setting.Reduce
		}
		r.NoteFailure(side, m[0])
	}
}

func usage(pattern *regexp.Regexp, message string) (usedMB, limitMB int) {
	m := pattern.FindStringSubmatch(message)
	if m == nil {
		return 0, 0
	}
	mb := func(text string) int {
		const most = 1 << 24
		bytes, _ := units.ParseSize(text, 1) // 0 for a garbled one
		return int(min(most, math.Round(bytes/units.MiB)))
	}
	return mb(m[1]), mb(m[2])
}

// noteKilled reads the container and the heap from the node manager's message.
func (r *Run) noteKilled(side setting.Side, message string) {
	const stepMB = 128 // the message rounds to a tenth of a GB
	if _, mb := usage(physicalUse, strings.ToLower(message)); mb >= stepMB {
		if mb >= units.KiB {
			mb = (mb + stepMB/2) / stepMB * stepMB
		}
		r.Killed.Set(side.Container(), float64(mb))
	}
	if m := taskCommand.FindStringSubmatch(message); m != nil {
		if flags := setting.ParseJVMFlags(m[1]); side.Heap().Check(float64(flags.MaxHeapMB)) == nil {
			r.Killed.Set(side.Heap(), float64(flags.MaxHeapMB))
			r.Killed.Flags[side] = flags
		}
	}
}

// AddFailures counts failures among those of their kind. The latest kind comes last.
func (r *Run) AddFailures(failures ...memory.Failure) {
	for _, f := range failures {
		same := func(g memory.Failure) bool { return g.Side == f.Side && g.Cause == f.Cause }
		if i := slices.IndexFunc(r.Failures, same); i >= 0 {
			f.Attempts, f.UsedMB = f.Attempts+r.Failures[i].Attempts, max(f.UsedMB, r.Failures[i].UsedMB)
			f.Exception = cmp.Or(f.Exception, r.Failures[i].Exception)
			r.Failures = slices.Delete(r.Failures, i, i+1)
		}
		r.Failures = append(r.Failures, f)
	}
}
