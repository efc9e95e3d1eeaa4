package console

import (
	"regexp"
	"slices"
	"strings"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios/runs"
)

// A diagnostic is the message of one failed attempt, as far as it has been read.
type diagnostic struct {
	id   runs.TaskID
	told bool // the id is known
	// certain is set where the opening line says that an attempt failed. Otherwise the
	// text may be another process's, and counts only if it shows a task's stack.
	certain bool
	text    strings.Builder
}

var (
	attemptFailed = regexp.MustCompile(`task id : ` + taskID + `, status : failed`)
	taskFailed    = regexp.MustCompile(`error running child|exception running child|diagnostic messages for this task|` +
		`attemptid:\S+ info:|is running (\S+ )?beyond|^\s*error: (java heap space|gc overhead limit)`)
	mayHaveFailed = regexp.MustCompile(`outofmemoryerror|too many spill files|error in shuffle`)
	anyTask       = regexp.MustCompile(taskID)
	reducerFrame  = regexp.MustCompile(`\.ReduceTask|\.task\.reduce\.|\.Reducer\.|Reducer\.reduce`)
	mapFrame      = regexp.MustCompile(`\.MapTask|\.Mapper\.|\.MapRunner|\.map\(`)
	logRecord     = regexp.MustCompile(`\b(info|warn|error|fatal|debug)\b`)
)

// readFailure gathers a failed attempt's message, from the line that opens it up to the
// log's next record. It reports whether the line is part of one.
func (l *log) readFailure(line string) bool {
	if l.failure != nil && (logRecord.MatchString(l.text) && timestamp.MatchString(l.text) ||
		strings.Contains(l.text, "status : ") || strings.Contains(l.text, "counters: ")) {
		l.endFailure()
	}
	if l.failure == nil {
		l.openFailure()
	}
	if l.failure == nil {
		return false
	}
	if l.failure.text.Len() < runs.MaxDiagnosticBytes {
		l.failure.text.WriteString(line + "\n")
	}
	return strings.HasPrefix(strings.TrimSpace(l.text), "at ") || strings.Contains(l.text, "|- ")
}

func (l *log) openFailure() {
	// These spare most lines the patterns.
	if !slices.ContainsFunc([]string{"fail", "error", "child", "beyond", "diagnostic", "too many"},
		func(word string) bool {
			return strings.Contains(l.text, word)
		}) {
		return
	}
	switch m := attemptFailed.FindStringSubmatch(l.text); {
	case m != nil:
		l.failure = &diagnostic{certain: true}
		l.failure.id, l.failure.told = runs.ParseTaskID(m[1])
	case taskFailed.MatchString(l.text):
		l.failure = &diagnostic{certain: true}
	case mayHaveFailed.MatchString(l.text):
		l.failure = &diagnostic{}
	}
}

// noteTask remembers the task that the log last spoke of, for a message that names none.
func (l *log) noteTask() {
	if strings.Contains(l.text, "_m_") || strings.Contains(l.text, "_r_") {
		if id, ok := runs.ParseTaskID(anyTask.FindString(l.text)); ok {
			l.lastTask = &id
		}
	}
}

func (l *log) endFailure() {
	f := l.failure
	if l.failure = nil; f == nil {
		return
	}
	text := f.text.String()
	if !f.told && f.certain {
		f.id, f.told = runs.ParseTaskID(anyTask.FindString(text))
	}
	switch {
	case f.told:
	case reducerFrame.MatchString(text):
		f.id.Side = setting.Reduce
	case mapFrame.MatchString(text), f.certain && l.mapLog != nil:
		f.id.Side = setting.Map
	case f.certain && l.lastTask != nil:
		f.id.Side = l.lastTask.Side
	case !f.certain:
		return
	default:
		l.sideless = true
		return
	}
	job := l.byID[f.id.JobID()]
	if job == nil {
		job = l.currentJob()
	}
	const mostTasks = 10_000
	if cause := job.run.NoteFailure(f.id.Side, text); f.told && len(l.lastCause) < mostTasks {
		l.lastCause[f.id] = cause
	}
}

// blameTask puts last the cause of the task that failed the job. The client does not
// print that task's last attempt, so another task's may have come after it.
func blameTask(l *log, m []string) {
	id, _ := runs.ParseTaskID(m[0])
	if cause, ok := l.lastCause[id]; ok {
		l.currentJob().run.AddFailures(memory.Failure{Side: id.Side, Cause: cause})
	}
}
