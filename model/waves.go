package model

import (
	"math"

	"spillway/model/setting"
)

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
	tasks    int // in each wave
	reducers int // that hold containers meanwhile, waiting for these maps

	members  []member // largest first
	crowding float64  // tasks to a core
}

// A member is the tasks that one group has in a run of waves.
type member struct {
	group int
	tasks float64
	// crowding is what they meet in the last wave, once all smaller tasks have ended.
	crowding float64
}

// A layout puts one side's tasks into waves, largest first. It depends on
// containers and not on times, so a sweep reuses it.
type layout struct {
	runs []waveRun // the last is the last wave alone
	// lateReducers take the containers that the last wave of maps leaves, as it ends.
	lateReducers int
	// unordered is set for reducers, which start by number and not by size.
	unordered bool

	alone           float64 // the crowding of a task that has its node to itself
	cores           float64 // of all nodes
	handoverSeconds float64
	staggerSeconds  float64 // by which the last of a node's slots trails the first
}

// layMaps follows RMContainerAllocator. Once the slow-start share of the maps is done,
// reducers ask for min(done, ramp-up limit) of the job's memory, and when no map is left
// waiting, for all of it. They are served before maps, but keep what they get unless no
// map could run: then one is preempted.
//
// The master asks a heartbeat after it learns of a map's end, when that map's container has
// gone to the next. So reducers lag by half a wave, and by all of the first, whose maps end together.
func layMaps(s *scheduleSettings, maps int) (l layout) {
	mapMB, reduceMB := s.containerMB[setting.Map], s.containerMB[setting.Reduce]
	slowStart := math.Ceil(float64(float32(s.slowStart) * float32(maps)))
	reducersIn := func(memoryMB int, mapsDone float64) int {
		if mapsDone < slowStart {
			return 0
		}
		return min(s.reducers, s.slots(setting.Reduce, min(memoryMB, s.memoryMB-mapMB)))
	}
	var last waveRun
	for done := 0; done < maps; done += last.waves * last.tasks {
		next := waveRun{waves: 1}
		if known := float64(done) - float64(last.tasks)/2; done > last.tasks {
			next.reducers = reducersIn(int(min(known/float64(maps), s.rampUp)*float64(s.memoryMB)), known)
		}
		next.tasks = max(1, s.slots(setting.Map, s.memoryMB-next.reducers*reduceMB))
		if next.tasks >= maps-done {
			next.tasks = maps - done
			next.reducers = max(next.reducers, reducersIn(s.memoryMB-next.tasks*mapMB, float64(done)))
		} else {
			const rampSteps = 40
			next.waves = max(1, min(maps/rampSteps, maps-done-1)/next.tasks)
		}
		if n := len(l.runs); n > 0 && next.tasks < maps-done && next.tasks == last.tasks && next.reducers == last.reducers {
			l.runs[n-1].waves += next.waves
		} else {
			l.runs = append(l.runs, next)
		}
		last = next
	}
	l.lateReducers = max(0, reducersIn(s.memoryMB, float64(maps-1))-last.reducers)
	return l
}

func layReducers(s *scheduleSettings) layout {
	l := layout{unordered: true}
	if s.reducers == 0 {
		return l
	}
	slots := max(1, s.slots(setting.Reduce, s.memoryMB))
	full := (s.reducers - 1) / slots
	if full > 0 {
		l.runs = []waveRun{{waves: full, tasks: slots}}
	}
	l.runs = append(l.runs, waveRun{waves: 1, tasks: s.reducers - full*slots})
	return l
}

// deal hands the groups' tasks to the waves, and spreads each wave evenly over the nodes.
func (l *layout) deal(groupTasks []int, c *Cluster, nodeCores float64) {
	nodes := float64(c.Nodes)
	l.alone, l.cores, l.handoverSeconds = 1/nodeCores, nodes*nodeCores, c.HandoverSeconds
	group, used := 0, 0
	for i := range l.runs {
		run := &l.runs[i]
		perNode := max(1, float64(run.tasks)/nodes)
		if run.crowding = perNode / nodeCores; i == 0 && !l.unordered {
			l.staggerSeconds = c.StaggerSeconds * (perNode - 1)
		}
		for room := run.waves * run.tasks; room > 0; {
			tasks := min(room, groupTasks[group]-used)
			room, used = room-tasks, used+tasks
			othersLeft := ratio(float64(run.tasks-room-1), float64(run.tasks-1))
			run.members = append(run.members, member{group, float64(tasks), (1 + othersLeft*(perNode-1)) / nodeCores})
			if used == groupTasks[group] {
				group, used = group+1, 0
			}
		}
	}
}

func (l *layout) first() *waveRun { return &l.runs[0] }
func (l *layout) last() *waveRun  { return &l.runs[len(l.runs)-1] }

func (l *layout) waves() int {
	waves := 0
	for i := range l.runs {
		waves += l.runs[i].waves
	}
	return waves
}
