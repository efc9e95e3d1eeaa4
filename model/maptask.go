package model

import "spillway/model/setting"

// A mapTask is one group's task, as far as it has been worked out.
type mapTask struct {
	MapGroup
	spills spillSet
	demand Demand // until the last spill ends

	// The merge, planned for this many files at once; 0 until it is planned.
	width   int
	rewrite mergeWork
	passes  int // the final one included
	rounds  int

	finals [2]finalPass // the final pass without the combiner, and with it
	again  bool         // the final pass runs the combiner
}

func (task *mapTask) final() *finalPass {
	if task.again {
		return &task.finals[1]
	}
	return &task.finals[0]
}

// A finalPass is the last pass of a map's merge, and the task that it ends.
type finalPass struct {
	output Volume
	finish Cost // combining and writing in the final pass
	ship   Cost

	// These depend on the merge factor too.
	merge          Cost
	demand         Demand // of the whole task
	diskBytes      float64
	written        float64 // the part of diskBytes that is written
	spilledRecords float64
}

// spill works the task out up to its merge, which is then left to plan.
func (task *mapTask) spill(j *Job, s *setting.Settings, t *prices, maps int) {
	sp := spiller{job: j, group: &task.MapGroup, settings: s, prices: t}
	sp.run(&task.spills)
	task.demand = task.spills.phases.Demand(Start, Write)
	task.width = 0

	for i, output := range [...]Volume{task.spills.total, task.spills.combined} {
		end := &task.finals[i]
		end.output, end.finish, end.ship, end.merge = output, t.write(output), t.ship(output, maps), Cost{}
	}
	task.finals[1].finish.CPU += task.spills.total.Records * j.Costs[CombinePerRecord]
}

// merge plans the merge of the spills. A single spill is renamed, at no cost. If m is nil, it prices the
// ideal merge of [Evaluator.AssumeIdealMerges].
//
// Hadoop merges each reducer's segments separately. They are taken here to be
// alike, which overstates the passes where many segments are empty.
func (task *mapTask) merge(j *Job, s *setting.Settings, t *prices, factor int, m *merger) {
	spills := &task.spills
	task.width = max(1, min(factor, spills.count))
	task.rewrite, task.passes, task.rounds = mergeWork{}, 0, 0

	var shared Cost
	if spills.count > 1 {
		depth := log2(task.width)
		if m != nil {
			task.plan(j, m)
		} else {
			depth = spills.leastDepth()
		}
		shared = t.rewrite(task.rewrite, task.width).
			plus(t.read(spills.total, task.width)).
			plus(t.order(spills.total.Records, spills.total.Records*depth)).
			plus(t.open.times(float64(spills.count + task.rewrite.passes))).
			// a pass writes a file for each reducer
			plus(Cost{CPU: float64(task.rewrite.passes*(s.Reducers-1))*j.Costs[PerFile] + j.Costs.warmUp(spills.total.Records)})
	}
	for i := range task.finals {
		end := &task.finals[i]
		var read Volume
		written := spills.total.Bytes
		if spills.count > 1 {
			end.merge = shared.plus(end.finish)
			read = spills.total.plus(task.rewrite.Volume)
			written = read.Bytes + end.output.Bytes
		}
		end.demand = task.demand.plus(end.merge.Demand())
		end.diskBytes, end.written = (read.Bytes+written)*t.stored, written*t.stored
		end.spilledRecords = end.output.Records + read.Records
	}
}

func (task *mapTask) plan(j *Job, m *merger) {
	odd, even, last := task.spills.files[0], task.spills.files[1], task.spills.files[2]
	if odd.Volume == even.Volume {
		odd.count, even.count = odd.count+even.count, 0
	}
	m.reset()
	oldSorter := j.Hadoop.Release().OldSorter
	if !oldSorter && task.spills.unevenness > 0 && even.count == 0 {
		odd, even, last = uneven(odd, last, task.spills.unevenness)
	}
	if oldSorter && task.spills.count > task.width {
		// Hadoop 1 sorts by size only after its first pass, which so takes full spills.
		width, _ := firstPass(task.spills.count, task.width)
		m.put(fileClass{odd.times(float64(width)), 1, 1}, width)
		odd.count -= width
	}
	m.add(even)
	m.add(odd)
	m.add(last)
	m.narrowTo(task.width, Volume{})
	task.rewrite, task.passes, task.rounds = m.work, m.work.passes+1, m.finalRound()
}

// uneven makes half of the spills, the last among them, leaner by a share, and the
// others fatter by as much in all.
func uneven(full, last fileClass, share float64) (fat, lean, leanLast fileClass) {
	lean = fileClass{Volume: full.times(1 - share), count: (full.count - 1) / 2}
	moved := full.times(float64(lean.count)).plus(last.Volume).times(share)
	fat = fileClass{count: full.count - lean.count}
	fat.Volume = full.plus(moved.times(1 / float64(fat.count)))
	return fat, lean, fileClass{Volume: last.times(1 - share), count: 1}
}

// combinesAgain reports whether the final pass runs the combiner. Hadoop decides
// by the number of spills, however few files reach that pass.
func (task *mapTask) combinesAgain(s *setting.Settings) bool {
	return s.Combiner && task.spills.count >= max(2, s.MinSpills)
}

// peakDiskBytes is the most that the task holds on local disk. Its spills stay until
// the end, and its intermediate files hold one partition at a time.
func (task *mapTask) peakDiskBytes(s *setting.Settings, t *prices) float64 {
	peak := task.final().output.Bytes
	if spilled := task.spills.total.Bytes; task.spills.count > 1 {
		peak += spilled + min(task.rewrite.Bytes, spilled)/float64(s.Reducers)
	}
	return peak * t.stored
}
