package console

import (
	"regexp"
	"slices"
	"strings"

	"spillway/internal/runs"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A diagnostic is the message of one failed attempt, as far as it has been read.
type diagnostic struct {
	id    runs.TaskID
	hasID bool // the id is known
	// certain is set where the opening line says that an attempt failed. Otherwise the
	// text may be another process's, and counts only if it shows a task's stack.
	certain bool
	text    strings.Builder
}

var (
	attemptFailed = regexp.MustCompile(`task id : ` + taskID + `, status : failed`)
	taskFailed    = regexp.MustCompile(`error running child|exception running child|diagnostic messages for this task|` +
		`attemptid:\S+ (info:|timed out after|task timeout set)|is running (\S+ )?beyond|` +
		`^\s*error: ` + runs.OutOfMemoryMessages)
	masterFailed  = regexp.MustCompile(runs.MasterMessage)
	mayHaveFailed = regexp.MustCompile(`outofmemoryerror|too many spill files|error in shuffle`)
	anyTask       = regexp.MustCompile(taskID)
	reducerFrame  = regexp.MustCompile(`\.ReduceTask|\.task\.reduce\.|\.Reducer\.|Reducer\.reduce`)
	mapFrame      = regexp.MustCompile(`\.MapTask|\.Mapper\.|\.MapRunner|\.map\(`)
	logRecord     = regexp.MustCompile(`\b(info|warn|error|fatal|debug)\b`)
)

// readFailure gathers a failed attempt's message, from the line that opens it up to the
// log's next record. It reports whether the line is part of one.
func (l *Log) readFailure(line string) bool {
	if l.failure != nil && (logRecord.MatchString(l.text) && timestamp.MatchString(l.text) ||
		strings.Contains(l.text, "status : ") || strings.Contains(l.text, "counters: ") ||
		strings.Contains(l.text, "am container for")) {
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

// failureWords spare most lines the patterns.
var failureWords = []string{"fail", "error", "child", "beyond", "diagnostic", "too many", "attemptid", "am container"}

func (l *Log) openFailure() {
	if !slices.ContainsFunc(failureWords, l.has) {
		return
	}
	switch m := attemptFailed.FindStringSubmatch(l.text); {
	case m != nil:
		l.failure = &diagnostic{certain: true}
		l.failure.id, l.failure.hasID = runs.ParseTaskID(m[1])
	case taskFailed.MatchString(l.text):
		l.failure = &diagnostic{certain: true}
	case mayHaveFailed.MatchString(l.text), masterFailed.MatchString(l.text):
		l.failure = &diagnostic{}
	}
}

// noteTask remembers the task that the log last spoke of, for a message that names none.
func (l *Log) noteTask() {
	if strings.Contains(l.text, "_m_") || strings.Contains(l.text, "_r_") {
		if id, ok := runs.ParseTaskID(anyTask.FindString(l.text)); ok {
			l.lastTask = &id
		}
	}
}

func (l *Log) endFailure() {
	f := l.failure
	if l.failure = nil; f == nil {
		return
	}
	text := f.text.String()
	if !f.hasID && f.certain {
		f.id, f.hasID = runs.ParseTaskID(anyTask.FindString(text))
	}
	switch {
	case f.hasID:
	case masterFailed.MatchString(strings.ToLower(text)), l.current != nil && l.current.lostMaster():
		l.currentJob().run.NoteEnding(text)
		return
	case reducerFrame.MatchString(text):
		f.id.Side = setting.Reduce
	case mapFrame.MatchString(text), f.certain && l.mapLog != nil:
		f.id.Side = setting.Map
	case f.certain && l.lastTask != nil:
		f.id.Side = l.lastTask.Side
	case !f.certain:
		return
	default:
		l.unknownSide = true
		return
	}
	run := &l.jobOf(f.id).run
	run.NoteFailure(f.id, text)
	if f.hasID {
		run.NoteVersion(versionOfID(f.id.JobID()))
	} else if l.lastTask != nil {
		run.NoteVersion(versionOfID(l.lastTask.JobID()))
	}
}

// lostMaster reports whether the job's application master has died, so that a message
// which names no task is the rest of the master's.
func (j *job) lostMaster() bool {
	return j.run.Ending.Cause == memory.MasterKilled || j.run.Ending.Cause == memory.MasterFailed
}

// jobOf returns a task's job, or the current one if the log has not named that.
func (l *Log) jobOf(id runs.TaskID) *job {
	if j := l.byID[id.JobID()]; j != nil {
		return j
	}
	return l.currentJob()
}

func jobDiagnosed(l *Log, _ []string) { l.currentJob().run.NoteEnding(l.text) }

func taskFailedJob(l *Log, m []string) {
	id, _ := runs.ParseTaskID(m[0])
	l.jobOf(id).run.NoteEnding(l.text)
}

// backupTaskRuns follows Hive, which can go on with a common join when a map join's local task has failed.
func backupTaskRuns(l *Log, _ []string) {
	if run := &l.currentJob().run; run.Ending.Cause == memory.LocalTaskFailed {
		run.Ending, run.Status = memory.Failure{}, runs.StatusUnknown
	}
}
