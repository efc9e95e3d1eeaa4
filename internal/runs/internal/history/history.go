// Package history reads a job history (.jhist) of Hadoop 0.23 to 3.4.
//
// A history starts with the name of its encoding, Avro-Json or Avro-Binary, and
// its Avro schema. Events follow to the end of the file: the job is submitted,
// attempts start and end, the job ends. [Read] replays them as a stream, so its
// memory follows the number of tasks and not the size of the file.
//
// Only each task's successful attempt is kept. A finished attempt can still be
// failed or killed later, when its node is lost, and its rerun then takes its
// place. A file cut short gives its whole events and a warning.
package history

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/source"
	"spillway/internal/units"
)

// MaxBytes is the size of the largest history, uncompressed.
const MaxBytes = 16 * units.GiB

const (
	maxEventBytes = 16 * units.MiB // Hive's queries and long stack traces make large events
	fetchAgain    = "copy it again, unedited, from the history server's done folder"
)

var (
	avroHeader = regexp.MustCompile(`\A\s*Avro-(Json|Binary)[ \t\r]*\n`)
	textHeader = regexp.MustCompile(`\A\s*(Meta VERSION="|Job JOBID=")`)
)

// Detect reports whether a file that starts with head is a job history.
func Detect(head []byte) bool { return avroHeader.Match(head) || textHeader.Match(head) }

// Read reads a history. Hadoop 1's text history gives a part that says only
// that it is not read.
func Read(name string, r io.Reader) (runs.Part, error) {
	in := bufio.NewReader(r)
	head, err := in.Peek(256)
	if err != nil && !endsEarly(err) {
		return runs.Part{}, source.Unreadable(name, err)
	}
	if textHeader.Match(head) {
		return runs.Part{Run: runs.New(name), Lack: runs.Fault(name,
			"this is Hadoop 1's text history, which is not supported",
			"give the counters that the job printed on the console, or the output of `hadoop job -status JOB_ID`")}, nil
	}
	header := avroHeader.FindSubmatch(head)
	if header == nil {
		return runs.Part{}, runs.Unrelated(name, "this is not a job history",
			"a .jhist file starts with Avro-Json or Avro-Binary").At(1)
	}
	events := newDecoder(in, string(header[1]) == "Binary")
	job := newReplay(name)
	for err = events.readHeader(); err == nil; {
		events.skipTaskEnds = !job.finishedTwice
		var e *event
		if e, err = events.next(); err == nil {
			err = job.apply(e)
		}
	}
	switch {
	case errors.Is(err, errDamaged):
		return runs.Part{}, runs.Fault(name, err.Error(), fetchAgain).At(events.line)
	case !endsEarly(err):
		return runs.Part{}, source.Unreadable(name, err)
	case job.run.ID == "":
		return runs.Part{}, runs.Fault(name, "the history ends before its first event", fetchAgain)
	}
	return runs.Part{Run: job.finish()}, nil
}

var errDamaged = errors.New("the history is damaged")

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errDamaged, fmt.Sprintf(format, args...))
}

func endsEarly(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }
