package history

import (
	"bytes"
	"runtime"
	"sync"

	"github.com/twmb/avro"

	"spillway/internal/units"
)

// A batch is the next lines of a JSON history. Each is an event, so they are decoded side by side.
type batch struct {
	lines       [256]jsonLine
	next, count int
	text        []byte // of all the lines
	ended       error  // why no line follows these, if none does
}

type jsonLine struct {
	text          []byte
	number        int
	event         event
	decoded, fits bool
}

func (l *jsonLine) decode(schema *avro.Schema) {
	if !l.decoded {
		l.event.reset()
		l.decoded, l.fits = true, schema.DecodeJSON(l.text, &l.event, avro.SkipUnknown()) == nil
	}
}

func (d *decoder) skips(l *jsonLine) bool {
	return bytes.HasPrefix(l.text, []byte(`{"type":"TASK_STARTED"`)) ||
		d.skipTaskEnds && bytes.HasPrefix(l.text, []byte(`{"type":"`+taskEnd+`"`))
}

func (d *decoder) nextJSON() (*event, error) {
	l, err := d.takeLine()
	for err == nil && d.skips(l) {
		l, err = d.takeLine()
	}
	if err != nil {
		return nil, err
	}
	if l.decode(d.schema); !l.fits { // it may have been skipped when its batch was read
		number := l.number
		if _, err := d.takeLine(); err != nil { // a bad last line is where the file was cut
			return nil, err
		}
		d.line = number
		return nil, damaged("this event does not fit the file's schema")
	}
	return &l.event, nil
}

func (d *decoder) takeLine() (*jsonLine, error) {
	b := d.batch
	if b.next == b.count && b.ended == nil {
		d.readBatch()
	}
	if b.next == b.count {
		return nil, b.ended
	}
	l := &b.lines[b.next]
	b.next, d.line = b.next+1, l.number
	return l, nil
}

func (d *decoder) readBatch() {
	b := d.batch
	b.next, b.count, b.text = 0, 0, b.text[:0]
	for ; b.count < len(b.lines) && len(b.text) < units.MiB; b.count++ {
		var text []byte
		if text, b.ended = d.nextLine(); b.ended != nil {
			break
		}
		b.text = append(b.text, text...)
		l := &b.lines[b.count]
		l.text, l.number, l.decoded = b.text[len(b.text)-len(text):], d.linesRead, false
	}
	clear(b.lines[b.count:])
	var all sync.WaitGroup
	workers := min(runtime.GOMAXPROCS(0), 4)
	for worker := range workers {
		all.Go(func() {
			for i := b.count * worker / workers; i < b.count*(worker+1)/workers; i++ {
				if l := &b.lines[i]; !d.skips(l) {
					l.decode(d.schema)
				}
			}
		})
	}
	all.Wait()
}
