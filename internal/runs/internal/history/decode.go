package history

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/twmb/avro"

	"spillway/internal/units"
)

// An event has the fields that we use of all the records in the schema's union.
// Those that its own record lacks stay zero.
type event struct {
	Type   string `avro:"type"`
	Fields struct {
		JobID        string `avro:"jobid"`
		JobName      string `avro:"jobName"`
		UserName     string `avro:"userName"`
		Queue        string `avro:"jobQueueName"`
		SubmitTime   int64  `avro:"submitTime"`
		TotalMaps    int    `avro:"totalMaps"`
		TotalReduces int    `avro:"totalReduces"`
		Uberized     bool   `avro:"uberized"`

		AttemptID           string `avro:"attemptId"`
		SuccessfulAttemptID string `avro:"successfulAttemptId"`
		TaskStatus          string `avro:"taskStatus"`
		Hostname            string `avro:"hostname"`
		Error               string `avro:"error"`
		Diagnostics         string `avro:"diagnostics"`
		StartTime           int64  `avro:"startTime"`
		MapFinishTime       int64  `avro:"mapFinishTime"`
		ShuffleFinishTime   int64  `avro:"shuffleFinishTime"`
		SortFinishTime      int64  `avro:"sortFinishTime"`
		FinishTime          int64  `avro:"finishTime"`

		Counters       counterGroups `avro:"counters"`
		TotalCounters  counterGroups `avro:"totalCounters"`
		MapCounters    counterGroups `avro:"mapCounters"`
		ReduceCounters counterGroups `avro:"reduceCounters"`
	} `avro:"event"`
}

// The library is several times as quick at slices of pointers to records that have all their fields.
type counterGroups struct {
	Name   string `avro:"name"`
	Groups []*struct {
		Name   string `avro:"name"`
		Label  string `avro:"displayName"`
		Counts []*struct {
			Name  string `avro:"name"`
			Label string `avro:"displayName"`
			Value int64  `avro:"value"`
		} `avro:"counts"`
	} `avro:"groups"`
}

// reset empties the event, and keeps the memory of a task's counters for the next.
func (e *event) reset() {
	groups := e.Fields.Counters.Groups[:0]
	*e = event{}
	e.Fields.Counters.Groups = groups
}

// A decoder cuts a history into events.
type decoder struct {
	in        *bufio.Scanner
	binary    bool
	schema    *avro.Schema // nil until the header is read
	line      int          // of the latest event; 0 in a binary file
	linesRead int
	event     event  // of a binary file
	batch     *batch // of a JSON file

	// skipTaskEnds leaves TASK_FINISHED undecoded. It repeats its attempt's
	// counters, and so makes up half of a file.
	skipTaskEnds bool
	taskEndStart byte // the first byte of the last such event in a binary file
	typeOnly     struct {
		Type string `avro:"type"`
	}
}

const taskEnd = "TASK_FINISHED"

func newDecoder(r io.Reader, binary bool) *decoder {
	d := &decoder{in: bufio.NewScanner(r), binary: binary}
	d.in.Buffer(make([]byte, 64*units.KiB), maxEventBytes)
	if d.in.Split(d.split); !binary {
		d.batch = new(batch)
	}
	return d
}

func (d *decoder) readHeader() error {
	if _, err := d.nextLine(); err != nil {
		return err
	}
	text, err := d.nextLine()
	if err != nil {
		return err
	}
	if d.schema, err = parseSchema(text); err != nil {
		d.line = d.linesRead
		if _, err := d.nextLine(); err != nil { // the file was cut here
			return err
		}
		return damaged("its second line is not an Avro schema")
	}
	return nil
}

// next returns the next event, valid until the call after. The error is io.EOF
// at the end of the file, and io.ErrUnexpectedEOF within an event.
func (d *decoder) next() (*event, error) {
	if d.binary {
		return &d.event, d.scan()
	}
	return d.nextJSON()
}

func (d *decoder) nextLine() ([]byte, error) {
	for {
		if err := d.scan(); err != nil {
			return nil, err
		}
		d.linesRead++
		if line := bytes.TrimSpace(d.in.Bytes()); len(line) > 0 {
			return line, nil
		}
	}
}

func (d *decoder) scan() error {
	if d.in.Scan() {
		return nil
	}
	if errors.Is(d.in.Err(), bufio.ErrTooLong) {
		return damaged("an event is longer than %s", units.FormatBytes(maxEventBytes))
	}
	return cmp.Or(d.in.Err(), io.EOF)
}

// split yields lines, and after a binary file's header, events. Nothing marks
// the end of a binary event, so it is found by decoding it.
func (d *decoder) split(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if !d.binary || d.schema == nil {
		return bufio.ScanLines(data, atEOF)
	}
	rest, err := d.decodeBinary(data)
	size := len(data) - len(rest)
	switch {
	case err == nil && size > 0:
		return size, data[:size], nil
	case !atEOF:
		return 0, nil, nil
	case d.cutShort(data, err):
		return 0, nil, io.ErrUnexpectedEOF
	}
	return 0, nil, damaged("an event does not fit the file's schema")
}

func (d *decoder) decodeBinary(data []byte) (rest []byte, err error) {
	d.event.reset()
	if d.skipTaskEnds && len(data) > 0 && data[0] == d.taskEndStart {
		if rest, err = d.schema.Decode(data, &d.typeOnly, avro.SkipUnknown()); d.typeOnly.Type == taskEnd {
			return rest, err
		}
	}
	if rest, err = d.schema.Decode(data, &d.event, avro.SkipUnknown()); d.event.Type == taskEnd {
		d.taskEndStart = data[0]
	}
	return rest, err
}

// cutShort tells an event that ends early from a damaged one. The library has
// another error for an array that is longer than what is left; zeros complete that.
func (d *decoder) cutShort(data []byte, err error) bool {
	if _, short := errors.AsType[*avro.ShortBufferError](err); short || len(bytes.TrimSpace(data)) == 0 {
		return true
	}
	padding := make([]byte, 64*units.KiB)
	rest, err := d.schema.Decode(slices.Concat(data, padding), new(event), avro.SkipUnknown())
	return err == nil && len(rest) < len(padding)
}

// schemas caches parsed schemas: a cluster's thousands of histories share a few.
var schemas = struct {
	sync.Mutex
	byText map[string]*avro.Schema
}{byText: map[string]*avro.Schema{}}

func parseSchema(text []byte) (*avro.Schema, error) {
	const maxSchemas, maxSchemaBytes = 16, 256 * units.KiB
	if len(text) > maxSchemaBytes {
		return nil, bufio.ErrTooLong
	}
	schemas.Lock()
	defer schemas.Unlock()
	if schema, ok := schemas.byText[string(text)]; ok {
		return schema, nil
	}
	schema, err := avro.Parse(string(text))
	if err != nil {
		return nil, err
	}
	if len(schemas.byText) == maxSchemas {
		clear(schemas.byText)
	}
	schemas.byText[string(text)] = schema
	return schema, nil
}
