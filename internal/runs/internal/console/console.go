// Package console reads what Hadoop prints: a job's counters, the history
// server's table of them, and the logs of tasks.
//
// People paste these from anywhere, so nothing depends on a log's layout. Each
// line is searched for the few phrases that Hadoop itself writes, and for
// counters by name, whatever stands before them. A saved page is read as the
// lines that a browser would show.
//
// One log can tell of many jobs and tasks. [Log.Parts] returns a part for each;
// [runs.GroupByJob] and [runs.Merge] make runs of them. A job's own counters are
// never taken for the framework's, even under the same names.
package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/source"
	"spillway/internal/units"
	"spillway/model/launch"
)

// MaxBytes is the size of the largest log, uncompressed.
const MaxBytes = 2 * units.GiB

const (
	maxLineBytes = 4 * units.MiB // a task logs its whole class path on one line
	maxJobs      = 10_000
	maxTaskParts = 200_000
)

// Add reads the next file of the log. [Log.Parts] reports any fault.
func (l *Log) Add(name string, r io.Reader) {
	if l.byID == nil {
		l.byID = map[string]*job{}
	}
	l.name, l.line = name, 0
	in := bufio.NewReaderSize(r, 64*units.KiB)
	head, err := in.Peek(in.Size())
	switch {
	case err != nil && !errors.Is(err, io.EOF):
	case pageMarkup.Match(head):
		err = l.readPage(in)
	default:
		err = l.readLines(in)
	}
	if err != nil && l.err == nil {
		l.err = source.Unreadable(name, err)
	}
}

// A Log is the state of reading one file, or the files that it was rotated into, oldest first.
// The zero value is ready for use.
type Log struct {
	name string
	line int
	text string // the line being read, in lower case
	// pairs has a bit for each two adjacent bytes of the text, by their low five bits.
	pairs [32]uint32
	err   error // the first fault
	// prefix is the start of the next line, where a logger wrote it on one of its own.
	prefix string

	jobs     []*job
	byID     map[string]*job
	current  *job // the one that counters now belong to
	upcoming *job // one being submitted, whose id is not yet known
	block    *block
	mapLog   *mapLog
	tasks    int

	failure     *diagnostic
	lastTask    *runs.TaskID
	unknownSide bool // a failure could not be put down to a map or a reducer

	engine   string // Tez or Spark
	launcher launch.Launcher
	jobIDs   []string
	badRow   *runs.Error

	earlyProgress []runs.Progress // before any line that names a job
}

func (l *Log) readLines(r io.Reader) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	for l.err == nil && lines.Scan() {
		l.line++
		for line := range strings.SplitSeq(lines.Text(), "\r") {
			l.unwrap(line)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return l.lineTooLong()
	}
	return lines.Err()
}

func (l *Log) lineTooLong() error {
	return runs.Fault(l.name, "the line is longer than "+units.FormatBytes(maxLineBytes),
		"check that this is a job's log, or remove the line").At(l.line + 1).Wrap(source.ErrTooLarge)
}

func (l *Log) readLine(line string) {
	line = plain(line)
	l.text, l.pairs = strings.ToLower(line), [32]uint32{}
	for i := 1; i < len(l.text); i++ {
		l.pairs[l.text[i-1]%32] |= 1 << (l.text[i] % 32)
	}
	if strings.TrimSpace(l.text) == "" || l.noteOtherSoftware() || l.readFailure(line) {
		return
	}
	l.noteTask()
	for _, c := range cues {
		if !l.has(c.phrase) {
			continue
		}
		if match := c.pattern.FindStringSubmatch(l.text); match != nil {
			c.apply(l, match[1:])
		}
	}
	l.readCounters()
	if len(l.jobs) > maxJobs || l.tasks > maxTaskParts {
		l.refuse(fmt.Sprintf("the log tells of more than %d jobs or %d tasks", maxJobs, maxTaskParts/2),
			"cut it down to one job, or give the job's history")
	}
}

// has reports whether the line holds a phrase. Each line is asked for about a hundred,
// and its pairs of bytes rule out nearly all without a search.
func (l *Log) has(phrase string) bool {
	for i := 1; i < len(phrase); i++ {
		if l.pairs[phrase[i-1]%32]&(1<<(phrase[i]%32)) == 0 {
			return false
		}
	}
	return strings.Contains(l.text, phrase)
}

// A cue is something that Hadoop logs, and what it tells.
type cue struct {
	phrase  string // spares most lines the pattern
	pattern *regexp.Regexp
	apply   func(l *Log, groups []string)
}

// between makes a cue of a phrase and the patterns on either side of it.
func between(before, phrase, after string, apply func(*Log, []string)) cue {
	return cue{phrase, regexp.MustCompile(before + regexp.QuoteMeta(phrase) + after), apply}
}

// on makes a cue of a phrase and the pattern that follows it.
func on(phrase, after string, apply func(*Log, []string)) cue {
	return between("", phrase, after, apply)
}

var cues = slices.Concat(jobCues, taskCues)

func (l *Log) refuse(problem, remedy string) {
	if l.err == nil {
		l.err = runs.Fault(l.name, problem, remedy).At(l.line)
	}
}

// Parts ends the log, and returns what it says of each job and task, in order. The error wraps
// [runs.ErrUnrelated] if it has files, and they say nothing of any.
func (l *Log) Parts() ([]runs.Part, error) {
	l.endFailure()
	l.endBlock()
	l.endMapLog()
	if l.err != nil || l.byID == nil {
		return nil, l.err
	}
	var parts, quoted []runs.Part
	for _, j := range l.jobs {
		if j.onlyQuoted() {
			quoted = append(quoted, j.parts()...)
		} else {
			parts = append(parts, j.parts()...)
		}
	}
	if len(parts) == 0 {
		parts = quoted
	}
	for i := range parts {
		if parts[i].Plan.Launcher = l.launcher; parts[i].Streaming {
			parts[i].Plan.Launcher = launch.Streaming
		}
	}
	if lack := l.explainLack(parts); lack != nil {
		parts = []runs.Part{{Run: runs.New(l.name), Lack: lack}}
	}
	if len(parts) == 0 && l.unknownSide {
		return nil, runs.Unrelated(l.name, "it tells of a failure, but not whether a map or a reducer failed",
			"include the line with the attempt's id, or give the job's whole log or history")
	}
	if len(parts) == 0 {
		return nil, runs.Unrelated(l.name,
			"it holds no map counters, and is not a history, a configuration, a task log or a scenario",
			`give what the job printed at its end, from "Counters:" on`)
	}
	return parts, nil
}
