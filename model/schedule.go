package model

import "spillway/model/setting"

// scheduleSettings is all that the scheduler is told of the settings, and the key
// under which a sweep remembers layouts.
type scheduleSettings struct {
	memoryMB          int    // for the job's tasks
	containerMB       [2]int // as granted, by side
	atOnce            [2]int // the most tasks that the nodes and the job's limits allow
	reducers          int
	slowStart, rampUp float64
}

func (c *Cluster) scheduleSettings(s *setting.Settings) scheduleSettings {
	ss := scheduleSettings{memoryMB: c.MemoryMB(s), reducers: s.Reducers, slowStart: s.SlowStart, rampUp: s.RampUp}
	for side, task := range s.Task {
		ss.containerMB[side] = s.Granted(task.ContainerMB)
		perNode := c.NodeMemoryMB / ss.containerMB[side] // no container spans two nodes
		if s.NodeVcores > 0 {
			perNode = min(perNode, s.NodeVcores/max(1, task.Vcores))
		}
		ss.atOnce[side] = c.Nodes * perNode
		if task.RunningLimit > 0 {
			ss.atOnce[side] = min(ss.atOnce[side], task.RunningLimit)
		}
	}
	return ss
}

// slots returns how many of a side's tasks run at once in some memory.
func (s *scheduleSettings) slots(side setting.Side, memoryMB int) int {
	return max(0, min(s.atOnce[side], memoryMB/s.containerMB[side]))
}

// A waveRun is a number of consecutive waves with the same number of tasks.
type waveRun struct {
	waves    int
	tasks    int     // in each wave
	slowdown float64 // from crowding
	reducers int     // that hold containers meanwhile, waiting for these maps
}

// A layout puts one side's tasks into waves, largest first. It depends on
// containers and not on times, so a sweep reuses it: a phase's length is a
// weighted sum of the groups' times.
//
// Tasks of a full wave hand their containers on one by one, so such a wave takes
// its tasks' mean time. The last wave takes as long as its longest task.
type layout struct {
	runs     []waveRun // the last is the last wave alone
	weights  []groupWeight
	lastFrom int // the first group with a task in the last wave
	// unordered is set for reducers, which start by number and not by size.
	unordered bool
	// extraSlowdown is the mean slowdown of the tasks, less 1.
	extraSlowdown float64
}

// A groupWeight says what a second of one group's time adds before the last wave.
type groupWeight struct {
	length   float64 // to the phase
	early    float64 // to the time since reducers started
	reserved float64 // to reducers' container-seconds
}

// A span is a layout with the times filled in.
type span struct {
	seconds        float64
	earlySeconds   float64 // the part with reducers running
	reducerSeconds float64 // Σ over those reducers
}

// layMaps follows RMContainerAllocator. Once the slow-start share of the maps is
// done, reducers take min(done, ramp-up limit) of the job's memory; when no map
// is left waiting they take all that is free.
func (l *layout) layMaps(c *Cluster, s *scheduleSettings, maps int) {
	memory, mapMB, reduceMB := s.memoryMB, s.containerMB[setting.Map], s.containerMB[setting.Reduce]
	for done := 0; done < maps; {
		share := float64(done) / float64(maps)
		reducersIn := func(memoryMB int) int {
			if share < s.slowStart {
				return 0
			}
			return min(s.reducers, s.slots(setting.Reduce, memoryMB))
		}
		next := waveRun{waves: 1, reducers: reducersIn(int(min(share, s.rampUp) * float64(memory)))}
		next.tasks = max(1, s.slots(setting.Map, memory-next.reducers*reduceMB))
		if next.tasks >= maps-done {
			next.tasks = maps - done
			next.reducers = max(next.reducers, reducersIn(memory-next.tasks*mapMB))
		} else {
			// The ramp is followed in steps of a hundredth of the maps.
			next.waves = max(1, min(maps/100, maps-done-1)/next.tasks)
		}
		next.slowdown = c.Slowdown(float64(next.tasks)/float64(c.Nodes), c.MapsPerNode)
		l.runs = append(l.runs, next)
		done += next.waves * next.tasks
	}
}

func (l *layout) layReducers(c *Cluster, s *scheduleSettings) {
	l.unordered = true
	if s.reducers == 0 {
		return
	}
	slots := max(1, s.slots(setting.Reduce, s.memoryMB))
	full := (s.reducers - 1) / slots
	for _, next := range [...]waveRun{{waves: full, tasks: slots}, {waves: 1, tasks: s.reducers - full*slots}} {
		if next.waves > 0 {
			// Reducers end at different times, so fewer to a node is not counted as faster.
			next.slowdown = max(1, c.Slowdown(float64(next.tasks)/float64(c.Nodes), c.ReducersPerNode))
			l.runs = append(l.runs, next)
		}
	}
}

// deal walks the waves before the last. It reports how many tasks of each group
// fall in each run of waves, and returns the first group that has tasks left.
func (l *layout) deal(groupTasks []int, visit func(run, group, tasks int)) (lastFrom int) {
	group, used := 0, 0
	for i := range max(0, len(l.runs)-1) {
		for room := l.runs[i].waves * l.runs[i].tasks; room > 0; {
			tasks := min(room, groupTasks[group]-used)
			visit(i, group, tasks)
			room -= tasks
			used += tasks
			if used == groupTasks[group] {
				group, used = group+1, 0
			}
		}
	}
	return group
}

func (l *layout) weigh(groupTasks []int) {
	l.weights = make([]groupWeight, len(groupTasks))
	l.lastFrom = l.deal(groupTasks, func(i, group, tasks int) {
		st, w := l.runs[i], &l.weights[group]
		length := st.slowdown * float64(tasks) / float64(st.tasks)
		w.length += length
		w.early += length * indicator(st.reducers > 0)
		w.reserved += length * float64(st.reducers)
	})
	var tasks, extra float64
	for _, st := range l.runs {
		tasks += float64(st.waves * st.tasks)
		extra += float64(st.waves*st.tasks) * (st.slowdown - 1)
	}
	l.extraSlowdown = ratio(extra, tasks)
}

func (l *layout) meanSlowdown() float64 { return 1 + l.extraSlowdown }

func (l *layout) last() waveRun { return l.runs[len(l.runs)-1] }

// span times the layout, given the seconds of a task of each group.
func (l *layout) span(seconds []float64) span {
	if len(l.runs) == 0 {
		return span{}
	}
	var sp span
	var longest, longestLast float64
	for group, t := range seconds {
		w := &l.weights[group]
		sp.seconds += w.length * t
		sp.earlySeconds += w.early * t
		sp.reducerSeconds += w.reserved * t
		longest = max(longest, t)
		if group >= l.lastFrom {
			longestLast = max(longestLast, t)
		}
	}
	last := l.last()
	// A straggler may outlast all the rest. The largest map starts first; the largest
	// reducer starts halfway through the earlier waves, on average.
	stragglerEnd := longest*l.runs[0].slowdown + indicator(l.unordered)*sp.seconds/2
	lastWave := max(longestLast*last.slowdown, stragglerEnd-sp.seconds)
	sp.seconds += lastWave
	sp.earlySeconds += lastWave * indicator(last.reducers > 0)
	sp.reducerSeconds += lastWave * float64(last.reducers)
	return sp
}

// HiddenShuffle returns the part of a reducer's start and shuffle that passes
// while maps still run. It has headStart seconds for that, and the late share of
// the outputs does not exist until the maps end.
func HiddenShuffle(startSeconds, shuffleSeconds, headStart, lateShare float64) float64 {
	return min(headStart, startSeconds+shuffleSeconds*(1-lateShare))
}

func (l *layout) waves() int {
	waves := 0
	for _, st := range l.runs {
		waves += st.waves
	}
	return waves
}
