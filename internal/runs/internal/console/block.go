package console

import (
	"path/filepath"

	"spillway/internal/runs"
	"spillway/model/setting"
)

// A block is one listing of counters, of a job or of a task.
//
// A counter may stand outside its group: the paste may have lost its headings, or
// another thread's line may have cut in. Such counters only fill gaps.
type block struct {
	line                int
	taskID              string // empty for a job's
	inGroup, outOfGroup runs.Columns
	version             setting.Version
	oldHeading          bool // it names a group as Hadoop 1 does

	declared, found int  // the numbers of counters that it announces and holds
	headed          bool // it has a heading or an announcement, as prose does not

	group       runs.Group
	groupsSeen  [runs.OutputGroup + 1]bool
	groupIndent int
	interrupted bool // a line that is no counter has come since the heading
}

func (l *Log) openBlock() *block {
	if l.block == nil {
		l.block = &block{line: l.line}
	}
	return l.block
}

// enter follows a heading of one of the framework's groups.
func (b *block) enter(g runs.Group, indent int) {
	b.group, b.groupIndent, b.interrupted, b.headed = g, indent, false, true
	b.groupsSeen[g] = true
}

// interrupt follows any other line. Indented like the last heading, it heads a job's own group.
func (b *block) interrupt(indent int) {
	b.interrupted = true
	if indent > 0 && indent == b.groupIndent {
		b.group = runs.OtherGroup
	}
}

// place returns where a counter belongs, or nil if it only shares the framework's name.
func (b *block) place(k runs.Counter) *runs.Columns {
	switch g := k.Group(); {
	case g == b.group && !b.interrupted:
		return &b.inGroup
	case g == b.group:
		return &b.outOfGroup
	case b.groupsSeen[g]:
		return nil
	case (g == runs.InputGroup || g == runs.OutputGroup) && b.groupsSeen != [len(b.groupsSeen)]bool{}:
		return nil // "Bytes Read" is too common a name to go without its heading
	}
	return &b.outOfGroup
}

// record takes a counter's one value, or its Map, Reduce and Total.
func (l *Log) record(k runs.Counter, values []int64) {
	b := l.openBlock()
	into := b.place(k)
	if into == nil {
		return
	}
	if into.Total.Has(k) && k != runs.RemoteBytesRead && k != runs.RemoteBytesWritten {
		if into == &b.outOfGroup && b.groupsSeen[k.Group()] {
			return
		}
		l.endBlock() // a counter that comes again belongs to the next job
		next := l.openBlock()
		if into == &b.inGroup {
			next.enter(b.group, b.groupIndent)
		}
		into = next.place(k)
	}
	var err error
	if len(values) == 1 {
		err = into.Total.Record(k, values[0])
	} else {
		err = into.Record(k, values[0], values[1], values[2])
	}
	if err != nil {
		l.refuse(err.Error(), "copy the counters again, unedited")
	}
}

func (b *block) columns() runs.Columns {
	c := b.inGroup
	c.Map.Fill(&b.outOfGroup.Map)
	c.Reduce.Fill(&b.outOfGroup.Reduce)
	c.Total.Fill(&b.outOfGroup.Total)
	return c
}

func (b *block) store(r *runs.Run) {
	columns := b.columns()
	columns.Store(r)
	r.NoteVersion(b.version)
	if r.Totals.Has(runs.ShuffledMaps) || r.Totals.Has(runs.MapMillis) {
		r.NoteVersion(setting.Hadoop2)
	} else if b.oldHeading && r.Hadoop == 0 {
		r.NoteVersion(setting.Hadoop1)
	}
	if b.found < b.declared {
		r.Warn("%s:%d: the log announces %d counters and holds %d, so it may be cut short",
			filepath.Base(r.Source), b.line, b.declared, b.found)
	}
}

// endBlock hands the open block to its task or its job.
func (l *Log) endBlock() {
	b := l.block
	l.block = nil
	if b == nil {
		return
	}
	counters := b.columns().Total
	id, ofTask := runs.ParseTaskID(b.taskID)
	switch {
	case counters.Empty():
	case ofTask:
		l.jobNamed(id.JobID())
		l.addTaskCounters(id, b, counters)
	case !l.currentJob().announced && ofOneMap(&counters):
		l.addTaskCounters(runs.TaskID{}, b, counters)
	default:
		if l.currentJob().block != nil {
			l.upcomingJob()
		}
		if l.current.block = b; l.current == l.upcoming {
			l.upcoming = nil
		}
	}
}

// ofOneMap recognises a map's counters without their first line: they run to
// the end of the group, yet say nothing of the job or its reducers.
func ofOneMap(c *runs.Counters) bool {
	return c.Has(runs.MapOutputBytes) && c.Has(runs.SpilledRecords) && c.Has(runs.CommittedHeapBytes) &&
		!c.Has(runs.LaunchedMaps) && !c.Has(runs.ReduceInputRecords) && !c.Has(runs.ShuffledMaps)
}

func (l *Log) addTaskCounters(id runs.TaskID, b *block, counters runs.Counters) {
	p := runs.Part{Run: runs.New(l.name), Lack: l.reducerLack()}
	if id.Side == setting.Map {
		p.Lack = runs.LackOf(&counters, l.name, b.line, "copy the map's log to its end")
	}
	if id.Side == setting.Reduce || p.Lack == nil {
		p.AddTask(id, runs.Task{Counters: counters})
	}
	p.NoteVersion(b.version)
	l.addTask(p)
}

func (l *Log) addTask(p runs.Part) {
	p.OneTask = true
	j := l.currentJob()
	j.tasks = append(j.tasks, p)
	l.tasks++
}

func (l *Log) reducerLack() *runs.Error {
	return runs.Fault(l.name, "this is a reduce task's log, which holds no map counters", "")
}
