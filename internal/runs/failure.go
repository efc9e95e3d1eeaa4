package runs

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"spillway/internal/runs/internal/match"
	"spillway/internal/units"
	"spillway/model/memory"
	"spillway/model/setting"
)

// MaxDiagnosticBytes is how much of a failed attempt's message is read.
const MaxDiagnosticBytes = 64 * units.KiB

// The messages of Java's OutOfMemoryError, from 8 to 21, as patterns in lower case. YARN
// prints "Error: " and the message, without the class.
const (
	heapMessages  = `java heap space|gc overhead limit`
	otherMessages = `metaspace|permgen|compressed class space|c heap space|request(ed)? \d+ bytes for|` +
		`direct buffer|cannot reserve \d+ bytes of direct|unable to allocate \d+ bytes|map failed|` +
		`unable to create (new )?native thread|requested array size|required (array (size|length)|length exceeds)|` +
		`overflow: string length|utf16 string size is`

	// OutOfMemoryMessages matches any of them.
	OutOfMemoryMessages = `(` + heapMessages + `|` + otherMessages + `)`
)

// attemptCauses tell a cause from a failed attempt's message, in lower case.
var attemptCauses = match.Table[memory.Cause]{
	match.All(memory.VirtualLimit, `beyond (the )?'?virtual'? memory limit`),
	match.All(memory.PhysicalLimit, `beyond (the )?'?physical'? memory limit|beyond memory-limits`),
	match.All(memory.TooManySpills, `too many spill files`),
	match.All(memory.BufferDoesNotFit, `mapoutputbuffer\.<?init>?\(`, heapMessages),
	match.All(memory.ShuffleOutOfHeap, `error in shuffle|inmemorymapoutput|shuffleinmemory`, heapMessages),
	match.All(memory.OutOfHeap, heapMessages),
	match.All(memory.OtherMemory, `\boutofmemoryerror\b|error: (`+otherMessages+`)`),
	match.All(memory.RejectedSetting, `invalid "(mapreduce|io)\.|maxsingleshufflelimit should be|`+
		`invalid value for mapreduce\.`),
	match.All(memory.IndexOverflow, `arrayindexoutofbounds.*\n(.*arraycopy.*\n)?.*mapoutputbuffer`),
	match.All(memory.ChildFailed, `subprocess failed with code`),
	// TaskHeartbeatHandler before and since 3.3, and the TaskTracker. A job's own exceptions time out too.
	match.All(memory.TimedOut, `(?m)(^\s*|attemptid:\S+ )timed out after \d+ secs|task timeout set: \d+s|`+
		`failed to report status for \d+ sec`),
	match.All(memory.FetchFailures, `max_failed_unique_fetches|too many fetch[ -]failures`),
	match.All(memory.DiskFull, `no space left on device|valid local directory|too much (write to|data in) local`),
	match.All(memory.PhysicalLimit, `exit code (is )?137`), // SIGKILL, from the kernel's own limit
}

// MasterMessage matches, in lower case, YARN's message about the application master's
// container, which is an application's first.
const MasterMessage = `am container for|containerid=container_\w+_000001\]`

// jobCauses do the same for a job's diagnostics.
var jobCauses = match.Table[memory.Cause]{
	match.All(memory.MasterKilled, MasterMessage, `exitcode: -10[34]\b|is running (\S+ )?beyond`),
	match.All(memory.MasterFailed, MasterMessage),
	match.All(memory.ContainerRefused, `(map|reduce) capability (required )?is more than`),
	match.All(memory.MasterRefused, `invalid resource request.*(max configured|maximum allowed allocation)`),
	match.All(memory.LocalTaskFailed, `return code -?\d+ from \S*mapredlocaltask`),
}

// exceptionClass matches the name of a Java exception's class.
var exceptionClass = regexp.MustCompile(`\b(?:[a-z]\w{0,40}\.){1,12}[A-Z][\w$]{0,80}(?:Exception|Error)\b`)

const amount = `([\d.]+ ?[kmgt]?b)`

var (
	physicalUse = regexp.MustCompile(amount + ` of ` + amount + ` physical memory used`)
	virtualUse  = regexp.MustCompile(amount + ` of ` + amount + ` virtual memory used`)
	taskCommand = regexp.MustCompile(`(?m)\bjava (-.*) org\.apache\.hadoop\.mapred\.(?:Yarn)?Child\b`)
	rootCause   = regexp.MustCompile(`Caused by: (` + exceptionClass.String() + `)`)
	failedTask  = regexp.MustCompile(`(?s).*task failed (task_\w+_[mr]_\d+)`) // a job may outlive all but the last
	// A size is <memory:2048, vCores:1>, or in early releases a bare number.
	refusedSizes = regexp.MustCompile(
		`(?:resourcereq\w*: ?|requested resource=|requestedmemory=)(?:<memory:)?(\d{1,9})\b.*?` +
			`(?:maxcontainercapability: ?|maximum allowed allocation=|maxmemory=)(?:<memory:)?([1-9]\d{0,8})\b`)
)

// NoteFailure adds a failed attempt, by its message. Of its id, only the side has to be known.
// Only the cause and a few figures are kept, since a message may quote the job's
// data or its JVM flags.
func (r *Run) NoteFailure(id TaskID, message string) {
	message = message[:min(len(message), MaxDiagnosticBytes)]
	lower := strings.ToLower(message)
	f := memory.Failure{Side: id.Side, Cause: attemptCauses.Find(lower, memory.UnknownCause), Attempts: 1}
	switch f.Cause {
	case memory.UnknownCause:
		if f.Exception = exceptionClass.FindString(message); f.Exception != "" {
			f.Cause = memory.Exception
		}
		for _, cause := range rootCause.FindAllStringSubmatch(message, -1) {
			f.Exception = cause[1]
		}
		f.Exception = strings.Clone(f.Exception)
	case memory.PhysicalLimit, memory.VirtualLimit:
		f.UsedMB = r.noteKilled(id.Side.Container(), lower)
		r.noteHeap(id.Side, message)
	}
	r.AddFailures(f)
	if id.Job != "" {
		r.noteCause(id, f.Cause)
	}
}

func (r *Run) noteCause(id TaskID, cause memory.Cause) {
	if r.taskCauses == nil {
		r.taskCauses = map[TaskID]memory.Cause{}
	}
	r.taskCauses[id.withoutJob()] = cause
}

// NoteEnding reads a job's own diagnostics, for the task that failed it or for a cause
// that is no task's. A later message replaces an earlier one, unless that gave sizes.
func (r *Run) NoteEnding(message string) {
	lower := strings.ToLower(message[:min(len(message), MaxDiagnosticBytes)])
	if r.Status == Succeeded || r.Ending.UsedMB+r.Ending.AskedMB > 0 {
		return
	}
	f := memory.Failure{Cause: jobCauses.Find(lower, memory.UnknownCause), Attempts: 1}
	switch f.Cause {
	case memory.MasterKilled:
		f.UsedMB = r.noteKilled(setting.AppMasterMB, lower)
	case memory.MasterRefused:
		f.AskedMB, f.AllowedMB = r.noteRefused(setting.AppMasterMB, lower)
	case memory.ContainerRefused:
		if !strings.Contains(lower, "map capability") {
			f.Side = setting.Reduce
		}
		f.AskedMB, f.AllowedMB = r.noteRefused(f.Side.Container(), lower)
	case memory.UnknownCause:
		m := failedTask.FindStringSubmatch(lower)
		if m == nil || r.Status == Killed || r.Ending.Cause.OfJob() {
			return
		}
		f.Task = strings.Clone(m[1])
	}
	r.Ending, r.Status = f, cmp.Or(r.Status, Failed)
}

// addEnding puts last among the failures the one that ended the job. The client does not print
// a task's last attempt, so the latest failure in a log may be another task's.
func (r *Run) addEnding() {
	f := r.Ending
	if id, ok := ParseTaskID(f.Task); ok {
		f.Side = id.Side
		cause, known := r.taskCauses[id.withoutJob()]
		for _, shown := range r.Failures {
			if shown.Side == id.Side && (f.Attempts > 0 || !known || f.Cause != cause) {
				f.Cause, f.Attempts = shown.Cause, 0 // the task's own cause, or else the side's latest
			}
		}
	}
	if r.Ending.Attempts > 0 && r.Status.Died() {
		r.AddFailures(f)
	}
	r.Ending, r.taskCauses = memory.Failure{}, nil
}

// noteRefused reads the container that was asked for and the largest that YARN grants.
// Both are 0 where the memory fits, and so the vcores were refused.
func (r *Run) noteRefused(container setting.Key, message string) (askedMB, allowedMB int) {
	if m := refusedSizes.FindStringSubmatch(message); m != nil {
		askedMB, _ = strconv.Atoi(m[1]) // the pattern bounds both
		allowedMB, _ = strconv.Atoi(m[2])
	}
	if askedMB <= allowedMB {
		return 0, 0
	}
	r.Killed.Set(container, float64(askedMB))
	r.Killed.Set(setting.MaxAllocationMB, float64(allowedMB))
	return askedMB, allowedMB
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

// noteKilled reads the container from the node manager's message, and returns the
// physical or virtual memory for which it was killed.
func (r *Run) noteKilled(container setting.Key, message string) int {
	const stepMB = 128 // the message rounds to a tenth of a GB
	usedMB, mb := usage(physicalUse, message)
	if mb >= units.KiB {
		mb = (mb + stepMB/2) / stepMB * stepMB
	}
	if mb >= stepMB {
		r.Killed.Set(container, float64(mb))
	}
	if attemptCauses.Find(message, memory.UnknownCause) == memory.VirtualLimit {
		usedMB, _ = usage(virtualUse, message)
	}
	return usedMB
}

// noteHeap reads the heap from the command line of a killed task.
func (r *Run) noteHeap(side setting.Side, message string) {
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
