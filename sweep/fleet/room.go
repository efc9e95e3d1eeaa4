package fleet

import (
	"math"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// Sources says where a job's configuration has its settings from, as far as it tells.
type Sources struct{ OnCommandLine, InCode, Inherited setting.KeySet }

// owns reports whether a job keeps its value of a setting under other defaults. Without a telling
// source, one that differs from today's default is its own. So it is with one set in code,
// since tools copy every setting that way.
func (s Sources) owns(k setting.Key, ran float64, today *setting.Settings) bool {
	return s.OnCommandLine.Has(k) || ran != today.Get(k) && !s.Inherited.Has(k)
}

// A Room is what some runs can bear of other defaults. They were all launched alike.
type Room struct {
	Name string
	launch

	largestBufferMB int
	// limited is set where a limit on spills or on local disk may bar a smaller buffer.
	limited bool
	// leastMB is, by side, the smallest container that is safe, with Hadoop's usual heap or the
	// runs' own if that is less. trialMB is the smallest that their counters suggest.
	leastMB, trialMB [2]int
}

// A launch is a run's buffer, containers and heaps, and how it came by them.
type launch struct {
	unknown   bool
	sources   Sources
	bufferMB  int
	heapRatio float64
	tasks     [2]taskLaunch // the zero value for a side that does not run
}

type taskLaunch struct {
	setting.Task
	// heapFollows is set where Hadoop derives the heap, and containerFollows where it derives the container.
	heapFollows, containerFollows bool
	// sharedKey is set where the JVM's flags are in mapred.child.java.opts, which a side's own key overrules.
	sharedKey bool
}

// sidesThatRun leaves out the reducers of a map-only job.
func sidesThatRun(s *setting.Settings) []setting.Side {
	if !s.Sorts() {
		return []setting.Side{setting.Map}
	}
	return setting.Sides[:]
}

func launchOf(facts *memory.Facts, from Sources) launch {
	s, keys := &facts.Current, setting.Keys(setting.SortMB)|setting.TaskMemory
	l := launch{
		sources:  Sources{OnCommandLine: from.OnCommandLine & keys, Inherited: from.Inherited & keys},
		bufferMB: s.SortMB, heapRatio: s.HeapRatio,
	}
	for _, side := range sidesThatRun(s) {
		jvm := &facts.Launch.JVM[side]
		l.tasks[side] = taskLaunch{
			Task: s.Task[side], sharedKey: jvm.Key == setting.SharedOptsKey,
			heapFollows: jvm.HeapFollows(facts.Hadoop), containerFollows: jvm.DerivedContainer && jvm.ResourceKey == "",
		}
	}
	return l
}

// NewRoom returns the room of one run. A run is never held to less than the buffer that it
// had: if that is unsafe, it is the job's own risk.
func NewRoom(name string, facts memory.Facts, from Sources) Room {
	s, g := &facts.Current, memory.NewGuard(facts, &model.Job{Hadoop: facts.Hadoop})
	room := Room{
		Name: name, launch: launchOf(&facts, from),
		largestBufferMB: s.SortMB, limited: s.SpillLimit >= 0 || memory.LimitsDisk(s),
	}
	switch {
	case !s.Sorts():
		room.largestBufferMB, room.limited = math.MaxInt, false
	case !facts.Launch.NativeCollector: // whose buffer lies outside the heap
		room.largestBufferMB = max(s.SortMB, g.LargestBufferMB(s))
	}
	for _, side := range sidesThatRun(s) {
		room.leastMB[side], room.trialMB[side] = leastContainerMB(g, side), math.MaxInt
		if mb := g.TrialContainerMB(side); mb > 0 && memory.HeapIn(s, mb) >= g.LeastHeapMB(side) {
			room.trialMB[side] = mb
		}
	}
	return room
}

// UnknownRoom stands for a run whose configuration is lost. It may inherit any container.
func UnknownRoom(name string) Room {
	return Room{Name: name, launch: launch{unknown: true}, largestBufferMB: math.MaxInt}
}

// containerStepMB is the finest step between two default containers.
const containerStepMB = 256

// leastContainerMB steps down from a container that holds the run's heap, for as long as that is safe.
func leastContainerMB(g *memory.Guard, side setting.Side) int {
	s := g.Current
	ran := s.Task[side]
	fromMB := max(ran.ContainerMB, memory.ContainerFor(&s, ran.HeapMB-1))
	leastMB := fromMB + 1
	if g.Launch.SharedJVM || g.Launch.NativeCollector { // the run shows nothing of what a task of its own needs
		return leastMB
	}
	for mb := fromMB; mb > 0; mb = (mb - 1) / containerStepMB * containerStepMB {
		s.Task[side].ContainerMB, s.Task[side].HeapMB = mb, min(ran.HeapMB, memory.HeapIn(&s, mb))
		if g.SideHazard(side, &s) != memory.Safe {
			break
		}
		leastMB = mb
	}
	return leastMB
}

// Tightest joins the rooms that differ only in what they can bear.
func Tightest(rooms []Room) (joined []Room) {
	for _, room := range rooms {
		i := slices.IndexFunc(joined, func(r Room) bool { return r.launch == room.launch })
		if i < 0 {
			joined = append(joined, room)
			continue
		}
		r := &joined[i]
		r.largestBufferMB, r.limited = min(r.largestBufferMB, room.largestBufferMB), r.limited || room.limited
		for side := range r.leastMB {
			r.leastMB[side], r.trialMB[side] = max(r.leastMB[side], room.leastMB[side]), max(r.trialMB[side], room.trialMB[side])
		}
	}
	return joined
}

func (l *launch) inheritsBuffer(today *site) bool {
	return !l.sources.owns(setting.SortMB, float64(l.bufferMB), &today.Settings)
}

func (l *launch) inheritsContainer(side setting.Side, today *site) bool {
	t := &l.tasks[side]
	return t.ContainerMB > 0 &&
		(t.containerFollows || !l.sources.owns(side.Container(), float64(t.ContainerMB), &today.Settings))
}

func (l *launch) usualHeapMB(containerMB int) int {
	return memory.HeapIn(&setting.Settings{HeapRatio: l.heapRatio}, containerMB)
}

// task returns the container and heap that a side gets under other defaults than today's.
// A heap stays unless it follows its container, or is known to be inherited.
func (l *launch) task(side setting.Side, defaults *setting.Settings, today *site) setting.Task {
	t := l.tasks[side]
	if l.inheritsContainer(side, today) {
		t.ContainerMB = defaults.Task[side].ContainerMB
	}
	if t.heapFollows {
		t.HeapMB = l.usualHeapMB(t.ContainerMB)
	} else if today.writesHeap(side, defaults) && l.sources.Inherited.Has(side.Heap()) {
		t.HeapMB = defaults.Task[side].HeapMB
	}
	return t.Task
}

// bars reports whether the runs would inherit defaults that they cannot bear.
func (r *Room) bars(defaults *setting.Settings, today *site) bool {
	spillsMore := float64(defaults.SortMB)*defaults.SpillPercent < float64(today.SortMB)*today.SpillPercent ||
		defaults.SortFactor < today.SortFactor
	cramps := defaults.SortMB > max(r.largestBufferMB, today.SortMB) || r.limited && spillsMore
	return cramps && r.inheritsBuffer(today) ||
		r.barsMemory(setting.Map, defaults, today) || r.barsMemory(setting.Reduce, defaults, today)
}

// barsMemory allows less memory only in the very form in which leastMB was tried.
func (r *Room) barsMemory(side setting.Side, defaults *setting.Settings, today *site) bool {
	ran, wantedMB := &r.tasks[side], defaults.Task[side].ContainerMB
	if r.unknown {
		return today.shrinks(side, defaults)
	}
	if ran.ContainerMB == 0 || defaults.Task[side] == today.Task[side] {
		return false
	}
	got, writesHeap := r.task(side, defaults, today), today.writesHeap(side, defaults)
	mayInheritHeap := writesHeap && !ran.heapFollows && !r.sources.owns(side.Heap(), float64(ran.HeapMB), &today.Settings)
	switch {
	case writesHeap && ran.sharedKey:
		return true
	case got.ContainerMB >= ran.ContainerMB && (got.HeapMB == ran.HeapMB || ran.heapFollows) && !mayInheritHeap:
		return false
	case side == setting.Map && r.inheritsBuffer(today) && r.bufferMB < today.SortMB:
		return true
	}
	return wantedMB < r.leastMB[side] || got.ContainerMB < wantedMB ||
		got.HeapMB != min(ran.HeapMB, r.usualHeapMB(wantedMB))
}
