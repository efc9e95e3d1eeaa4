package memory

import (
	"math"

	"spillway/model/setting"
)

// largestContainerMB bounds the search for a container where no limit is known.
const largestContainerMB = 1 << 20

// granted returns the container that YARN is sure to grant. It is rounded up only if YARN's step is known.
func (f *Facts) granted(s *setting.Settings, askedMB int) int {
	if f.Unknown().Has(setting.MinAllocationMB) {
		return askedMB
	}
	return s.Granted(askedMB)
}

// allowedContainerMB returns the largest container that YARN would grant and a node hold.
// If only the job's share of the cluster is known, its nodes may be larger than they seem,
// so the user's bound, if there is one, replaces their size.
func (g *Guard) allowedContainerMB(side setting.Side, s *setting.Settings) int {
	ranMB, largestMB := g.Run.Settings.Task[side].ContainerMB, s.MaxAllocationMB
	granted := g.Run.Outcome != NoRun && g.Run.Outcome != Killed && g.Run.Shown.Has(side.Container()) &&
		!g.Run.failed(side, ContainerRefused)
	if g.Unknown().Has(setting.MaxAllocationMB) || granted && largestMB == g.Run.Settings.MaxAllocationMB {
		largestMB = max(largestMB, ranMB)
	}
	if g.Unknown().Has(setting.MaxAllocationMB) && g.Run.tooTight(side) { // a guessed limit must not block the cure
		largestMB = largestContainerMB
	}
	if c := &g.Job.Cluster; c.Known() && (c.ShareMB == 0 || g.MaxContainerMB == 0) {
		step := s.Granted(1)
		largestMB = min(largestMB, max(ranMB, min(c.NodeMemoryMB, c.MemoryMB(s))/step*step))
	}
	return largestMB
}

func (g *Guard) containerTooLarge(side setting.Side, s *setting.Settings) bool {
	return g.Hadoop.Release().Containers && s.Task[side].ContainerMB > g.allowedContainerMB(side, s)
}

func (g *Guard) aboveMaxContainer(side setting.Side, s *setting.Settings) bool {
	return g.MaxContainerMB > 0 && s.Task[side].ContainerMB > g.MaxContainerMB
}

// sizeUnknown reports whether the side's heap or container is not known. Advice can then
// add to it, but never set it.
func (g *Guard) sizeUnknown(side setting.Side) bool {
	return g.Unknown()&side.Memory() != 0 && g.Run.Outcome != NoRun
}

// largestHeapMB returns the heap that leaves the container Hadoop's usual share, and
// all that the code needs outside the heap.
func (g *Guard) largestHeapMB(side setting.Side, s *setting.Settings) int {
	containerMB := s.Task[side].ContainerMB
	return min(HeapIn(s, containerMB), g.granted(s, containerMB)-g.needs[side].outsideMB)
}

func (g *Guard) heapExceedsContainer(side setting.Side, s *setting.Settings) bool {
	n, task := &g.needs[side], s.Task[side]
	switch {
	case !g.Hadoop.Release().Containers:
		return false
	case g.sizeUnknown(side) && g.Given.Has(side.Heap()) && task.HeapMB > HeapIn(s, task.ContainerMB):
		return true
	case g.sizeUnknown(side) && g.Run.failed(side, ContainerRefused): // no task has run in the larger one
		return false
	case g.sizeUnknown(side):
		return task.ContainerMB-n.ran.ContainerMB < max(0, task.HeapMB-n.ran.HeapMB+n.outsideMB-n.hadOutsideMB)
	case g.usersContainerFits(side, s):
		return false
	case g.granted(s, task.ContainerMB) < n.leastContainerMB:
		return true
	case task.HeapMB <= g.largestHeapMB(side, s):
		return false
	}
	return !g.containerProven(side, s)
}

// usersContainerFits reports whether a side has the container that the user chose, with no more than
// the current heap, and nothing suggests that the container is too small.
func (g *Guard) usersContainerFits(side setting.Side, s *setting.Settings) bool {
	const abovePeak = 1.1
	task, now, use, basis := s.Task[side], g.Current.Task[side], g.Run.Usage[side], g.needs[side].Basis
	if !g.Given.Has(side.Container()) || task.ContainerMB != now.ContainerMB || task.HeapMB > now.HeapMB ||
		task.HeapMB > HeapIn(s, task.ContainerMB) || basis >= failedAttempts || basis == UsersWord ||
		g.Run.Streaming && use.PeakMB == 0 {
		return false
	}
	outsideMB := max(0, use.PeakMB-use.CommittedMB, g.Stated[side].OffHeapMB)
	return float64(g.granted(s, task.ContainerMB)) >= max(abovePeak*float64(use.PeakMB), float64(task.HeapMB+outsideMB))
}

// containerProven reports whether the run shows that a heap which looks too large fits its container.
// The run must have had at least that heap in at most that container. If a child process shares
// the container, the shuffle's buffers must be no larger either.
func (g *Guard) containerProven(side setting.Side, s *setting.Settings) bool {
	n, task, run := &g.needs[side], s.Task[side], &g.Run.Settings
	closeCall := n.nearlyKilled || n.ran.HeapMB > g.granted(run, n.ran.ContainerMB)
	if closeCall || task.HeapMB > min(n.ran.HeapMB, g.granted(s, task.ContainerMB)) ||
		task.ContainerMB < n.ran.ContainerMB {
		return false
	}
	if side == setting.Reduce && n.outsideMB > n.hadOutsideMB {
		now, ran := g.shuffleLimits(s), g.shuffleLimits(run)
		if now.Memory > ran.Memory || now.Single > ran.Single || now.MergeAt > ran.MergeAt {
			return false
		}
	}
	if task.HeapMB > HeapIn(s, task.ContainerMB) {
		return g.Run.proves(side, side.Memory())
	}
	return g.Run.proves(side, 0) && n.Basis != UsersWord
}

// A JVM maps this much beyond its heap: code, classes, stacks and the allocator's arenas.
const leastVirtualMB, mostVirtualMB = 1536, 2560

// virtualRoomMB is the address space that the node manager allows beyond the heap.
func (g *Guard) virtualRoomMB(side setting.Side, s *setting.Settings) int {
	task := s.Task[side]
	return int(math.Floor(s.VmemRatio*float64(g.granted(s, task.ContainerMB)))) - task.HeapMB
}

// virtualNeedMB returns the address space that a side needs beyond its heap: what the run measured plus
// a margin, or else the most that is usual. It is at most what the run had, unless that got a task killed.
func (g *Guard) virtualNeedMB(side setting.Side) int {
	run, n := g.Run.Settings, &g.needs[side]
	run.Task[side] = n.ran
	roomMB, usedMB := g.virtualRoomMB(side, &run), g.Run.Usage[side].VirtualMB-n.ran.HeapMB
	if kill, killed := g.Run.failure(side, VirtualLimit); killed {
		return max(kill.UsedMB-n.ran.HeapMB, roomMB, leastVirtualMB) * 5 / 4
	}
	if !run.VmemCheck { // so the run's room proves nothing
		roomMB = math.MaxInt32
	}
	switch known := g.Assumed&side.Memory() == 0; {
	case !g.Hadoop.Release().Containers || known && usedMB > roomMB: // it would have been killed
		return 0
	case known && usedMB > 0:
		return min(roomMB, usedMB*21/20)
	case g.Run.Outcome == NoRun && g.Run.Shown.Has(setting.VmemCheck):
		return min(max(roomMB, leastVirtualMB), mostVirtualMB)
	}
	return min(roomMB, mostVirtualMB)
}

func (g *Guard) virtualMemoryExceeded(side setting.Side, s *setting.Settings) bool {
	checked := s.VmemCheck || g.Run.failed(side, VirtualLimit) && !g.Given.Has(setting.VmemCheck)
	if g.sizeUnknown(side) && !g.Run.failed(side, VirtualLimit) {
		return false // the container grows by as much as the heap, and so its limit by more
	}
	return checked && g.virtualMB[side] > 0 && g.virtualRoomMB(side, s) < g.virtualMB[side]
}

// masterContainerMB returns what the application master needs after a run in which YARN refused or
// killed it: the largest container, or twice what it had. It returns 0 after any other run.
func (g *Guard) masterContainerMB(s *setting.Settings) int {
	ranMB := g.Run.Settings.AppMasterMB
	switch {
	case g.Assumed.Has(setting.AppMasterMB):
	case g.Run.failed(setting.Map, MasterRefused):
		return min(ranMB, s.MaxAllocationMB)
	case g.Run.failed(setting.Map, MasterKilled) && g.Unknown().Has(setting.MaxAllocationMB):
		return 2 * ranMB
	case g.Run.failed(setting.Map, MasterKilled):
		return min(2*s.Granted(ranMB), max(ranMB+1, s.MaxAllocationMB))
	}
	return 0
}

func (g *Guard) masterContainerWrong(_ setting.Side, s *setting.Settings) bool {
	mb := g.masterContainerMB(s)
	return mb > 0 && (s.AppMasterMB < mb && !g.Run.failed(setting.Map, MasterRefused) ||
		s.AppMasterMB > s.MaxAllocationMB && !g.Unknown().Has(setting.MaxAllocationMB))
}
