package model

import "spillway/model/setting"

// MapCounters are Hadoop's counters for map tasks.
type MapCounters struct {
	OutputRecords     float64
	OutputBytes       float64
	SpilledRecords    float64
	CombineInput      float64
	CombineOutput     float64
	MaterializedBytes float64
	FileBytesRead     float64 // Hadoop counts more, as it reads whole buffers past a segment's end
	FileBytesWritten  float64
}

func (c *MapCounters) add(d MapCounters, tasks float64) {
	c.OutputRecords += tasks * d.OutputRecords
	c.OutputBytes += tasks * d.OutputBytes
	c.SpilledRecords += tasks * d.SpilledRecords
	c.CombineInput += tasks * d.CombineInput
	c.CombineOutput += tasks * d.CombineOutput
	c.MaterializedBytes += tasks * d.MaterializedBytes
	c.FileBytesRead += tasks * d.FileBytesRead
	c.FileBytesWritten += tasks * d.FileBytesWritten
}

// A MapPrediction is what each task of one group does.
type MapPrediction struct {
	MapGroup
	Spills        int
	SpillRecords  float64 // buffered for a full spill
	MergePasses   int     // the final one included
	MergeRounds   int
	Plan          []Pass
	CombinesAgain bool

	Spilled   Volume // written by the spills
	Rewritten Volume // written by intermediate passes
	Output    Volume // handed to the reducers

	Counters      MapCounters
	PeakDiskBytes float64
	Phases        Phases
	Seconds       float64 // like the phases, on an idle node
	Tail          Cost    // after the mapper returns: the last spill and the merge
}

// describe overwrites p, and reuses the memory of its plan.
func (task *mapTask) describe(p *MapPrediction, e *Evaluator) {
	j, s, t, spills, end := e.job, &e.settings, &e.prices, &task.spills, task.final()
	*p = MapPrediction{
		Plan:          p.Plan[:0],
		MapGroup:      task.MapGroup,
		Spills:        spills.count,
		MergePasses:   task.passes,
		MergeRounds:   task.rounds,
		CombinesAgain: task.again,
		Spilled:       spills.total,
		Rewritten:     task.rewrite.Volume,
		Output:        end.output,
		Counters:      task.counters(j, s, t),
		Phases:        spills.phases,
		Seconds:       end.demand.At(0),
		Tail:          spills.flush.plus(end.merge),
	}
	p.Phases.Cost[Merge] = end.merge
	p.PeakDiskBytes = task.peakDiskBytes(s, t)
	if spills.count > 0 {
		p.SpillRecords = min(task.Records, newBuffer(j.Hadoop, s, task.RecordBytes()).spillAt)
	}
	if spills.count > 1 {
		e.merger.plan = &p.Plan
		task.plan(j, &e.merger)
		e.merger.plan = nil
		p.Plan = append(p.Plan, Pass{task.rounds, 1, task.width, spills.total})
	}
}

func (task *mapTask) counters(j *Job, s *setting.Settings, t *prices) MapCounters {
	c := MapCounters{OutputRecords: task.Records, FileBytesWritten: j.JobFileBytes}
	if s.Reducers == 0 {
		return c
	}
	spills, output := &task.spills, task.final().output
	onDisk := func(v Volume, files int) float64 {
		return v.Bytes*t.stored + float64(files)*float64(s.Reducers)*segmentBytes
	}
	c.OutputBytes = task.Bytes
	c.SpilledRecords = task.final().spilledRecords
	c.MaterializedBytes = onDisk(output, 1)
	c.FileBytesWritten += c.MaterializedBytes + indexBytes(s.Reducers)
	if spills.count > 1 {
		c.FileBytesRead = onDisk(spills.total.plus(task.rewrite.Volume), spills.count+task.rewrite.passes)
		c.FileBytesWritten += c.FileBytesRead
	}
	if s.Combiner {
		c.CombineInput, c.CombineOutput = task.Records, spills.total.Records
	}
	if task.again {
		c.CombineInput += spills.total.Records
		c.CombineOutput += output.Records
	}
	return c
}
