package model

// A span is a layout with the times filled in.
type span struct {
	seconds float64
	// taskSeconds is the sum over the tasks, and startSeconds the part of it in which they start.
	taskSeconds, startSeconds float64

	// These tell of the maps' waves that reducers run beside.
	earlySeconds    float64 // their length
	reducerSeconds  float64 // Σ over those reducers
	idleCoreSeconds float64 // that the maps leave unused
	lastSeconds     float64 // the last wave's length
	drainSeconds    float64 // from the end of the last wave's mean task to that of its longest
}

// A watcher is told, for a prediction's details, when tasks of a run of waves start and end.
// It is told of each member of the last wave apart.
type watcher func(run *waveRun, members []member, start, end float64)

// span times the layout, given the demand of a task of each group. Tasks of a full wave hand
// their containers on one by one, so such a wave takes the time of its mean task. The last
// takes that of its longest, and a straggler may outlast them all.
func (l *layout) span(demands []Demand, watch watcher) (sp span) {
	if len(l.runs) == 0 {
		return sp
	}
	sp.seconds = l.staggerSeconds
	straggler, stragglerDone := demands[0], 0.0
	for i := range l.runs {
		run, start := &l.runs[i], sp.seconds
		var all Demand
		for _, m := range run.members {
			all = all.plus(demands[m.group].times(m.tasks))
		}
		if run == l.last() {
			if l.unordered { // the largest starts halfway through the earlier waves, on average
				stragglerDone /= 2
			}
			l.lastWave(&sp, demands, watch)
		} else {
			seconds := all.At(run.crowding)
			sp.taskSeconds += seconds
			sp.seconds += seconds/float64(run.tasks) + float64(run.waves)*l.handoverSeconds
			if watch != nil {
				watch(run, run.members, start, sp.seconds)
			}
		}
		sp.startSeconds += all.startAt(run.crowding)
		stragglerDone += ratio(sp.seconds-start, straggler.At(run.crowding))
		if run == l.last() && run.members[0].group > 0 && stragglerDone < 1 {
			alone := (1 - stragglerDone) * straggler.At(l.alone)
			sp.seconds, sp.drainSeconds = sp.seconds+alone, sp.drainSeconds+alone
		}
		length := sp.seconds - start
		if sp.lastSeconds = length; run.reducers > 0 {
			sp.earlySeconds += length
			sp.reducerSeconds += length * float64(run.reducers)
			sp.idleCoreSeconds += max(0, length*l.cores-all.coreSeconds())
		} else if run == l.last() {
			sp.idleCoreSeconds += max(0, sp.drainSeconds*l.cores/2)
		}
	}
	return sp
}

// lastWave follows tasks that start together. As the smaller ones end, the others get their cores.
func (l *layout) lastWave(sp *span, demands []Demand, watch watcher) {
	run := l.last()
	var ended Demand // the longest so far
	var elapsed, taskSeconds float64
	for i := len(run.members) - 1; i >= 0; i-- {
		m := &run.members[i]
		if more := demands[m.group].At(m.crowding) - ended.At(m.crowding); more > 0 {
			elapsed, ended = elapsed+more, demands[m.group]
		}
		taskSeconds += m.tasks * elapsed
		if watch != nil {
			watch(run, run.members[i:i+1], sp.seconds, sp.seconds+elapsed)
		}
	}
	sp.seconds, sp.taskSeconds = sp.seconds+elapsed, sp.taskSeconds+taskSeconds
	sp.drainSeconds = elapsed - taskSeconds/float64(run.tasks)
}
