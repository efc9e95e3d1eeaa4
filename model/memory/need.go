package memory

import "spillway/model/setting"

// A Need is the memory that one side's own code must keep, in MiB.
type Need struct {
	Basis Basis
	// HeapMB is the heap that the code keeps beside Hadoop's buffer.
	HeapMB int
	// UsedMB is the most of the whole heap that the run's counters show in use.
	UsedMB int
	// Cornered is set where a task was nearly killed in a container that cannot grow.
	// No setting would be safer, so that is no hazard.
	Cornered bool

	// outsideMB is what it keeps of the container outside the heap, for the JVM and any child process.
	outsideMB           int
	hadMB, hadOutsideMB int // HeapMB and outsideMB as they were in the run

	ran               setting.Task // the heap and container that the figures above start from
	leastContainerMB  int
	beyondContainerMB int  // of the run's heap, which no allowed container holds
	heapUnknown       bool // ran.HeapMB is a guess, so only a change of it can be judged
	nearlyKilled      bool // in a container that may grow
}

// A Basis is what a need rests on.
type Basis uint8

// Only the first three allow advice to take memory from the code.
const (
	PeakCounters Basis = iota
	Snapshots
	UsersWord
	noEvidence
	heavyGC        // the collector took so long that the heap counts as full
	failedAttempts // the tasks that finished say nothing of those that did not
	ranOut         // attempts died for lack of memory, so the code needs more than it had
)

const (
	// Advice may take one part in reclaimOneIn of the unused memory. The counters
	// are samples, so the rest covers the peaks that they miss.
	reclaimOneIn = 4
	// HeavyGCShare is the share of the tasks' time in the collector that shows a full heap.
	HeavyGCShare = 0.1
	// A heap counts as full from fullShare on, as the Parallel collector never commits a ninth of it.
	fullShare = 0.85
	// jvmOverheadMB is the least that a JVM holds outside its heap.
	jvmOverheadMB = 96
)

func (g *Guard) deriveNeed(side setting.Side) Need {
	run := g.Run.Settings
	n := Need{Basis: g.basis(side), heapUnknown: g.Unknown().Has(side.Heap()) && g.Run.Outcome != NoRun}
	task := &run.Task[side]
	if g.Assumed.Has(side.Heap()) && g.Given.Has(side.Heap()) { // the code may have had all that fits
		task.HeapMB = max(task.HeapMB, HeapIn(&run, task.ContainerMB))
	}
	n.ran, n.leastContainerMB = *task, g.granted(&run, task.ContainerMB)
	n.hadOutsideMB = max(0, g.granted(&run, task.ContainerMB)-task.HeapMB)
	largestMB := g.allowedContainerMB(side, &run)
	if g.Locked().Has(side.Container()) {
		largestMB = task.ContainerMB
	}
	ranFine := g.Run.proves(side, side.Memory()) && task.HeapMB <= g.granted(&run, task.ContainerMB)
	if g.Hadoop.Release().Containers && !ranFine && !g.Assumed.Has(side.Heap()) &&
		task.HeapMB > HeapIn(&run, largestMB) {
		// No task can have relied on a heap that no container holds.
		task.HeapMB = HeapIn(&run, largestMB)
		n.leastContainerMB, n.hadOutsideMB, n.beyondContainerMB = 0, 0, n.ran.HeapMB-task.HeapMB
	}
	n.hadMB = max(0, task.HeapMB-g.bufferMB(side, &run))
	n.HeapMB, n.outsideMB = n.hadMB, n.hadOutsideMB

	switch stated := g.Stated[side]; n.Basis {
	case UsersWord:
		n.HeapMB, n.outsideMB, n.leastContainerMB = stated.HeapMB, stated.OffHeapMB, 0
	case PeakCounters, Snapshots:
		g.reclaimUnused(side, &n)
	case ranOut:
		g.allowForFailures(side, &n)
	}
	if n.Basis != UsersWord && g.NearlyKilled(side) {
		peakMB := g.Run.Usage[side].PeakMB
		moreMB := min(peakMB+peakMB/2, largestMB) - g.granted(&run, n.ran.ContainerMB)
		n.outsideMB = max(n.outsideMB, n.hadOutsideMB+moreMB)
		n.nearlyKilled, n.Cornered = moreMB > 0, moreMB <= 0
	}
	n.outsideMB = max(n.outsideMB, g.Stated[side].OffHeapMB)
	return n
}

// NearlyKilled reports whether a task came close to its container's limit, with more than a JVM's
// own memory beside its heap. How much of a heap is resident differs from run to run, so the next
// may pass the limit. A peak well above it shows that nothing enforces it.
func (f *Facts) NearlyKilled(side setting.Side) bool {
	const near = 0.85
	use, ran := f.Run.Usage[side], f.Run.Settings.Task[side]
	heldMB := max(use.CommittedMB, min(use.CommittedBoundMB, ran.HeapMB))
	mostOverheadMB := 256 + ran.HeapMB/10 // code and stacks, and the collector's tables
	filled := float64(use.PeakMB) / float64(f.granted(&f.Run.Settings, ran.ContainerMB))
	return !f.Launch.SharedJVM && !f.Assumed.Has(side.Container()) && heldMB > 0 &&
		use.PeakMB > heldMB+mostOverheadMB && near < filled && filled < 1/near
}

func (g *Guard) basis(side setting.Side) Basis {
	run, use := &g.Run, g.Run.Usage[side]
	switch {
	case run.failed(side, OutOfHeap) || run.failed(side, PhysicalLimit):
		return ranOut
	case g.Stated[side].HasHeap:
		return UsersWord
	case run.anyFailed(side) || run.Outcome.Died():
		return failedAttempts
	case run.Outcome != Succeeded || g.Assumed.Has(side.Heap()):
		return noEvidence
	case g.Launch.Launcher.Dialect().Script != "" && !g.WithAllStages: // a SET line reaches the other stages too
		return noEvidence
	case use.GCShare > HeavyGCShare:
		return heavyGC
	case use.PeakMB > 0:
		return PeakCounters
	case use.CommittedMB > 0 && !run.Streaming: // a snapshot is taken after the child has gone
		return Snapshots
	}
	return noEvidence
}

// reclaimUnused lowers the need by a quarter of what the counters show unused:
//
//	used = max(peak physical memory, committed heap)
//	need = had − (heap − used) ÷ 4
//
// Only the peak sees a child process, so without it the container stays as it is.
func (g *Guard) reclaimUnused(side setting.Side, n *Need) {
	use := g.Run.Usage[side]
	n.UsedMB = max(use.PeakMB, use.CommittedMB)
	if n.Basis == Snapshots {
		n.UsedMB = max(n.UsedMB, use.CommittedBoundMB)
	}
	belowBuffer := side == setting.Map && n.UsedMB < g.bufferMB(side, &g.Run.Settings)
	if float64(n.UsedMB) < fullShare*float64(n.ran.HeapMB) && !belowBuffer {
		n.HeapMB = max(0, n.hadMB-(n.ran.HeapMB-n.UsedMB)/reclaimOneIn)
	}
	if n.Basis == Snapshots || g.Assumed.Has(side.Container()) {
		return
	}
	usedOutsideMB := max(jvmOverheadMB, use.PeakMB-use.CommittedMB)
	n.outsideMB = max(usedOutsideMB, n.hadOutsideMB-(n.hadOutsideMB-usedOutsideMB)/reclaimOneIn)
	n.leastContainerMB -= max(0, n.leastContainerMB-use.PeakMB) / reclaimOneIn
}

// allowForFailures raises the need of code that ran out. Nothing says by how much it
// fell short, so these margins are judgements.
func (g *Guard) allowForFailures(side setting.Side, n *Need) {
	const leastMoreMB = 256
	run := &g.Run.Settings
	if g.Run.failed(side, OutOfHeap) {
		// The code gets 50% more, and at least what a buffer above the default took from it.
		takenMB := g.bufferMB(side, run)
		if side == setting.Reduce { // its share for map outputs is only a bound, so the code may have had the whole heap
			n.hadMB, takenMB = n.hadMB+takenMB, 0
		}
		mostHadMB := n.hadMB
		if n.heapUnknown && !g.Assumed.Has(side.Container()) {
			mostHadMB = max(n.hadMB, HeapIn(run, n.ran.ContainerMB)-takenMB)
		}
		if side == setting.Map {
			takenMB -= defaultBufferMB
		}
		n.HeapMB = n.hadMB + max(mostHadMB/2, takenMB, leastMoreMB) + g.Launch.JVM[side].extraYoungMB(n.ran.HeapMB)
	}
	kill, killed := g.Run.failure(side, PhysicalLimit)
	switch {
	case !killed:
	case n.ran.HeapMB > HeapIn(run, n.ran.ContainerMB) && !n.heapUnknown: // the heap itself left no room
		n.outsideMB = max(n.hadOutsideMB+jvmOverheadMB, 2*(kill.UsedMB-n.ran.HeapMB))
		if g.Run.Outcome.Died() && !g.Run.failed(side, OutOfHeap) { // so a smaller heap is a cure too
			n.HeapMB = max(0, min(n.HeapMB, int(run.HeapRatio*float64(n.ran.ContainerMB))-g.bufferMB(side, run)))
		}

	default: // something outside the heap grew, so the container doubles
		n.outsideMB = n.hadOutsideMB + max(n.ran.ContainerMB, kill.UsedMB)
	}
}

// Need returns what a side's code must keep.
func (g *Guard) Need(side setting.Side) Need { return g.needs[side] }

// UsedMB returns the most memory that the counters show a side to have used, or 0 where they prove
// nothing. The peak counters count even if the heap is unknown, as in a console log.
func (g *Guard) UsedMB(side setting.Side) int {
	use := g.Run.Usage[side]
	if g.needs[side].Basis == noEvidence && g.Run.Outcome == Succeeded && use.GCShare <= HeavyGCShare {
		return use.PeakMB
	}
	return g.needs[side].UsedMB
}

// AmpleContainerMB returns a smaller container for a side that left most of its own unused, or else 0.
// The result is at least twice what was used, and at least half of the run's container. It holds any heap
// that cannot shrink, and the virtual memory. It is only an estimate of waste: one run's counters seldom
// prove that so much is spare.
func (g *Guard) AmpleContainerMB(side setting.Side) int {
	s, usedMB := g.Run.Settings, g.UsedMB(side)
	if usedMB == 0 || (g.Assumed | g.Locked()).Has(side.Container()) || !g.Hadoop.Release().Containers ||
		side == setting.Map && usedMB < s.SortMB || !runs(side, &s) {
		return 0
	}
	ran, task := s.Task[side], &s.Task[side]
	ranMB, keptMB := s.Granted(ran.ContainerMB), g.leastHeapMB(side)
	if g.Final.Has(side.Heap()) && !g.Launch.JVM[side].HeapFollows(g.Hadoop) {
		keptMB = ran.HeapMB
	}
	for mb := s.Granted(max(ranMB/2, 2*usedMB, ContainerFor(&s, keptMB-1))); mb < ranMB; mb = s.Granted(mb + mb/8) {
		if task.ContainerMB, task.HeapMB = mb, min(ran.HeapMB, HeapIn(&s, mb)); !g.virtualMemoryExceeded(side, &s) {
			return mb
		}
	}
	return 0
}

// heapNeededMB is the need under some settings. A task that gets more data than in the run
// keeps all that it had, since the counters say nothing about it.
func (g *Guard) heapNeededMB(side setting.Side, s *setting.Settings) int {
	n := &g.needs[side]
	moreData := s.Reducers < g.Run.Settings.Reducers
	if side == setting.Map {
		moreData = float64(s.SplitBytes) > g.splitBytes
	}
	if moreData && n.Basis != UsersWord {
		return max(n.HeapMB, n.hadMB)
	}
	return n.HeapMB
}

// Taken returns how much less a side's code has under some settings than it had in the
// run: of the heap, and of the container outside the heap.
func (g *Guard) Taken(side setting.Side, s *setting.Settings) (heapMB, outsideMB int) {
	n, task := &g.needs[side], s.Task[side]
	if side == setting.Reduce && !s.Sorts() {
		return 0, 0
	}
	if g.Hadoop.Release().Containers && !g.sizeUnknown(side) {
		outsideMB = max(0, n.hadOutsideMB-(g.granted(s, task.ContainerMB)-task.HeapMB))
	}
	return max(0, n.hadMB+n.beyondContainerMB-(task.HeapMB-g.bufferMB(side, s))), outsideMB
}
