package memory

import (
	"sort"

	"spillway/model/setting"
)

// Followers returns the settings that follow the others in a sweep, unless the user
// holds them: the heaps, and the map's container if its heap or its size is unknown.
func (g *Guard) Followers() setting.KeySet {
	followers := setting.Heaps
	if g.sizeUnknown(setting.Map) && g.Hadoop.Release().Containers {
		followers.Add(setting.MapContainerMB)
	}
	return followers &^ g.Locked()
}

// Fit returns the heap and container that go with a side's other settings. Only those
// among the followers change. A heap stays as it is while it is safe in its container,
// and otherwise takes all that the container can spare.
func (g *Guard) Fit(side setting.Side, s *setting.Settings, followers setting.KeySet) (task setting.Task) {
	before := s.Task[side]
	switch jvm := &g.Launch.JVM[side]; {
	case g.Final.Has(side.Heap()) && !jvm.FixedHeap: // final flags without -Xmx
		jvm.Derive(g.Hadoop, side, s)
	case !followers.Has(side.Heap()):
	case g.sizeUnknown(side) || !g.Hadoop.Release().Containers:
		g.addHeap(side, s, followers)
	default:
		g.fillContainer(side, s)
	}
	task, s.Task[side] = s.Task[side], before
	return task
}

// addHeap adds no more heap than the sort buffer needs, and as much to the container.
func (g *Guard) addHeap(side setting.Side, s *setting.Settings, followers setting.KeySet) {
	now, fitted := g.Current.Task[side], &s.Task[side]
	if fitted.HeapMB = now.HeapMB; side == setting.Map {
		fitted.HeapMB = g.leastSafeHeapMB(side, s)
	}
	if followers.Has(side.Container()) {
		fitted.ContainerMB = now.ContainerMB + fitted.HeapMB - now.HeapMB
	}
	if !g.Hadoop.Release().Containers { // Hadoop 1 has no limit, so a usual container's heap is the bound
		fitted.HeapMB = min(fitted.HeapMB, max(now.HeapMB, HeapIn(s, fitted.ContainerMB)))
	}
}

func (g *Guard) fillContainer(side setting.Side, s *setting.Settings) {
	now, fitted := g.Current.Task[side], &s.Task[side]
	heapMB := max(g.largestHeapMB(side, s), g.leastHeapMB(side))
	if s.VmemCheck && g.virtualMB[side] > 0 {
		fitted.HeapMB = 0
		heapMB = min(heapMB, g.virtualRoomMB(side, s)-g.virtualMB[side])
	}
	for _, known := range [...]setting.Task{now, g.needs[side].ran} {
		if known.ContainerMB == fitted.ContainerMB {
			if fitted.HeapMB = known.HeapMB; g.SideHazard(side, s) == Safe {
				return
			}
			if !g.heapExceedsContainer(side, s) {
				heapMB = max(heapMB, known.HeapMB)
			}
		}
	}
	if fitted.HeapMB = heapMB; heapMB <= 0 { // no heap fits; the usual one gives the clearest message
		fitted.HeapMB = HeapIn(s, fitted.ContainerMB)
	}
}

// FitAll fits both sides of some settings in place.
func (g *Guard) FitAll(s *setting.Settings, followers setting.KeySet) {
	for _, side := range setting.Sides {
		s.Task[side] = g.Fit(side, s, followers)
	}
}

// leastSafeHeapMB returns the side's heap, grown in round steps until it holds Hadoop's
// buffer beside what the code needs.
func (g *Guard) leastSafeHeapMB(side setting.Side, s *setting.Settings) int {
	const stepMB, mostSteps = 50, 1 << 14
	trial, fromMB := *s, s.Task[side].HeapMB
	return fromMB + stepMB*sort.Search(mostSteps, func(steps int) bool {
		trial.Task[side].HeapMB = fromMB + steps*stepMB
		return !g.starved(side, &trial) && (side == setting.Reduce || !g.bufferExceedsHeap(side, &trial))
	})
}

// LeastContainerMB returns the smallest container in which a side's buffers are safe,
// or 0 if no allowed one is.
func (g *Guard) LeastContainerMB(side setting.Side, s setting.Settings) int {
	const roundMB = 256
	allowed := func(mb int) bool { return mb <= min(g.allowedContainerMB(side, &s), largestContainerMB) }
	for mb := s.Granted(roundMB); allowed(mb); mb = s.Granted(mb + roundMB) {
		s.Task[side].ContainerMB = mb
		if s.Task[side] = g.Fit(side, &s, setting.Heaps); g.SideHazard(side, &s) == Safe {
			return mb
		}
	}
	return 0
}
