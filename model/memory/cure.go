package memory

import (
	"math"
	"slices"

	"spillway/model/setting"
)

// Cure returns settings near s that are safe, by each hazard's remedy in turn. It
// leaves alone the held settings and those that are locked, and reports whether it
// found any.
func (g *Guard) Cure(s setting.Settings, held setting.KeySet) (setting.Settings, bool) {
	const mostSteps = 64 // two remedies may undo each other
	c := cure{Guard: g, s: s, held: held | g.Locked()}
	for range mostSteps {
		risks := g.Risks(&c.s)
		if len(risks) == 0 {
			return c.s, true
		}
		if !hazards[risks[0].Hazard].remedy(&c, risks[0].Side) {
			break
		}
	}
	return s, false
}

// A cure holds the settings while remedies change them.
type cure struct {
	*Guard
	s    setting.Settings
	held setting.KeySet
	// bufferRaised is set once a limit has asked for a larger buffer, which then may not shrink.
	bufferRaised bool
}

// set changes a setting if it may, and reports whether that changed anything.
func (c *cure) set(k setting.Key, v float64) bool {
	if c.held.Has(k) || c.s.Get(k) == v || k.Check(v) != nil {
		return false
	}
	c.s.Set(k, v)
	return true
}

// roundAtMost returns the largest of a setting's round values that is at most v, or v.
func roundAtMost(k setting.Key, v float64) float64 {
	round := k.Param().Round
	if i, _ := slices.BinarySearch(round, math.Nextafter(v, math.Inf(1))); i > 0 {
		return round[i-1]
	}
	return v
}

// stepUp moves a setting to its next round value.
func (c *cure) stepUp(k setting.Key) bool {
	round := k.Param().Round
	i := slices.IndexFunc(round, func(v float64) bool { return v > c.s.Get(k) })
	return i >= 0 && c.set(k, round[i])
}

func (c *cure) shrinkContainer(side setting.Side) bool {
	largestMB := c.allowedContainerMB(side, &c.s)
	if c.MaxContainerMB > 0 {
		largestMB = min(largestMB, c.MaxContainerMB)
	}
	if !c.set(side.Container(), float64(largestMB)) {
		return false
	}
	c.held.Add(side.Container())
	c.s.Task[side] = c.Fit(side, &c.s, setting.Heaps&^c.held)
	return true
}

func (c *cure) resizeMaster(setting.Side) bool {
	return c.set(setting.AppMasterMB, float64(c.masterContainerMB(&c.s)))
}

// growContainer grows the container until it holds the heap. It shrinks the heap only where
// the container cannot grow, since that takes memory from the code.
func (c *cure) growContainer(side setting.Side) bool {
	const roundMB = 256
	trial := c.s
	task := &trial.Task[side]
	for c.heapExceedsContainer(side, &trial) || c.virtualMemoryExceeded(side, &trial) {
		if c.Unknown().Has(side.Container()) {
			task.ContainerMB += roundMB / 4
		} else {
			task.ContainerMB += roundMB - task.ContainerMB%roundMB
		}
		if c.containerTooLarge(side, &trial) || task.ContainerMB > largestContainerMB {
			break
		}
	}
	if !c.containerTooLarge(side, &trial) && c.set(side.Container(), float64(task.ContainerMB)) {
		return true
	}
	if c.set(side.Container(), float64(c.allowedContainerMB(side, &c.s))) {
		c.held.Add(side.Container())
		return true
	}
	heapMB := c.Fit(side, &c.s, setting.Heaps).HeapMB
	return heapMB < c.s.Task[side].HeapMB && c.set(side.Heap(), float64(heapMB))
}

// growHeap gives a side the heap that it lacks, and then all that the container granted
// for that can spare.
func (c *cure) growHeap(side setting.Side) bool {
	if !c.set(side.Heap(), float64(c.leastSafeHeapMB(side, &c.s))) {
		return false
	}
	if !c.Hadoop.Release().Containers || c.sizeUnknown(side) {
		return true
	}
	if mb := c.LeastContainerMB(side, c.s); mb > c.s.Task[side].ContainerMB {
		c.set(side.Container(), float64(mb))
	}
	if fitted := c.Fit(side, &c.s, setting.Heaps); fitted.HeapMB > c.Current.Task[side].HeapMB {
		trial := c.s
		if trial.Task[side] = fitted; c.SideHazard(side, &trial) == Safe {
			c.s = trial
		}
	}
	return true
}

// shrinkBuffer lowers the buffer to what the heap has room for, unless that is under leastMB.
func (c *cure) shrinkBuffer(leastMB int) bool {
	mb := roundAtMost(setting.SortMB, float64(c.LargestBufferMB(&c.s)))
	shrinks := mb >= float64(leastMB) && mb < float64(c.s.SortMB)
	return shrinks && !c.bufferRaised && c.s.Sorts() && c.set(setting.SortMB, mb)
}

func (c *cure) fitBuffer(side setting.Side) bool {
	const leastMB = 16
	return c.shrinkBuffer(leastMB) || c.growHeap(side)
}

// freeMapperHeap takes back a buffer above the default before it asks for more heap.
func (c *cure) freeMapperHeap(side setting.Side) bool {
	return c.shrinkBuffer(min(defaultBufferMB, c.Run.Settings.SortMB)) || c.growHeap(side) || c.shrinkBuffer(1)
}

func (c *cure) freeReducerHeap(side setting.Side) bool {
	return c.set(setting.ReduceBuffer, 0) || c.growHeap(side)
}

func (c *cure) resetShuffleLimit(setting.Side) bool {
	return c.set(setting.ShuffleSingle, min(setting.ShuffleSingle.Param().Default, c.s.ShuffleMerge/2))
}

// lowerShuffleBuffer lowers input.buffer.percent to the next tenth. If it cannot, it gives more heap to
// reducers that ran out. Its last resort is a lower memory.limit.percent, which sends large outputs to disk.
func (c *cure) lowerShuffleBuffer(side setting.Side) bool {
	const leastBuffer, lowLimit = 0.2, 0.05
	nextTenth, heapMB := (math.Ceil(c.s.ShuffleBuffer*10-1e-9)-1)/10, c.heapAfterShuffleFailureMB()
	return nextTenth >= leastBuffer && c.set(setting.ShuffleBuffer, nextTenth) ||
		c.shuffleRanOut && c.s.Task[side].HeapMB < heapMB && c.set(side.Heap(), float64(heapMB)) ||
		c.s.ShuffleSingle > lowLimit && c.set(setting.ShuffleSingle, lowLimit)
}

func (c *cure) narrowMerge(setting.Side) bool {
	return c.set(setting.SortFactor, roundAtMost(setting.SortFactor, float64(c.widestMerge(&c.s))))
}

func (c *cure) stepBufferDown(setting.Side) bool {
	return c.set(setting.SortMB, roundAtMost(setting.SortMB, float64(c.s.SortMB-1)))
}

func (c *cure) stepBufferUp(setting.Side) bool {
	c.bufferRaised = true
	return c.stepUp(setting.SortMB)
}

func (c *cure) writeLess(side setting.Side) bool {
	return c.stepUp(setting.SortFactor) || c.stepBufferUp(side)
}
