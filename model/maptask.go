package model

// A mapTask is one group's task, as far as it has been worked out.
type mapTask struct {
	MapGroup
	spills  spillSet
	seconds float64 // until the last spill ends

	// The merge, planned for this many files at once; 0 until it is planned.
	width   int
	rewrite mergeWork
	rounds  int

	endings [2]ending // the final pass without the combiner, and with it
	ending  *ending   // the one that the settings choose
}

// An ending is one way for a map task to finish.
type ending struct {
	output      Volume
	finish      Cost // combining and writing in the final pass
	shipSeconds float64

	// These depend on the merge factor too.
	merge     Cost
	seconds   float64
	diskBytes float64
}

// spill works the task out up to its merge, which is then left to plan.
func (task *mapTask) spill(j *Job, s *Settings, t *tariff, maps int) {
	sp := newSpiller(j, task.MapGroup, s, t)
	task.spills = sp.run()
	task.seconds = task.spills.phases.Seconds()
	task.width = 0

	for i, output := range [...]Volume{task.spills.total, task.spills.combined} {
		task.endings[i] = ending{output: output, finish: t.write(output), shipSeconds: t.ship(output, maps)}
	}
	task.endings[1].finish.CPU += task.spills.total.Records * j.Costs[CombinePerRecord]
}

// merge plans the merge of the spills. A single spill is renamed, at no cost.
//
// Hadoop merges each reducer's segments separately. They are taken here to be
// alike, which overstates the passes where many segments are empty.
func (task *mapTask) merge(j *Job, s *Settings, t *tariff, m *merger) {
	spills := &task.spills
	task.width = max(1, min(s.SortFactor, spills.count))
	task.rewrite, task.rounds = mergeWork{}, 0

	var shared Cost
	if spills.count > 1 {
		task.plan(j, s, m)
		shared = t.rewrite(task.rewrite, task.width).
			plus(t.read(spills.total, task.width)).
			plus(t.order(spills.total.Records, spills.total.Records*log2(task.width))).
			plus(t.open.times(float64(spills.count + task.rewrite.passes))).
			plus(Cost{CPU: float64(task.rewrite.passes*(s.Reducers-1)) * j.Costs[PerFile]}) // a pass writes a file for each reducer
	}
	for i := range task.endings {
		end := &task.endings[i]
		moved := spills.total.Bytes
		if spills.count > 1 {
			end.merge = shared.plus(end.finish)
			moved += 2*task.rewrite.Bytes + spills.total.Bytes + end.output.Bytes
		}
		end.seconds = task.seconds + end.merge.Seconds()
		end.diskBytes = moved * t.stored
	}
}

func (task *mapTask) plan(j *Job, s *Settings, m *merger) {
	odd, even, last := task.spills.files[0], task.spills.files[1], task.spills.files[2]
	if odd.Volume == even.Volume {
		odd.count, even.count = odd.count+even.count, 0
	}
	m.reset()
	if j.Hadoop != Hadoop1 && s.Combiner && j.Keys.Unevenness > 0 && even.count == 0 {
		odd, even, last = uneven(odd, last, j.Keys.Unevenness)
	}
	if j.Hadoop == Hadoop1 && task.spills.count > task.width {
		// Hadoop 1 sorts by size only after its first pass, which so takes full spills.
		width, _ := firstPass(task.spills.count, task.width)
		m.put(fileClass{odd.times(float64(width)), 1, 1}, width)
		odd.count -= width
	}
	m.add(even)
	m.add(odd)
	m.add(last)
	m.narrowTo(task.width, Volume{})
	task.rewrite, task.rounds = m.work, m.finalRound()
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
func (task *mapTask) combinesAgain(s *Settings) bool {
	return s.Combiner && task.spills.count >= max(2, s.MinSpills)
}
