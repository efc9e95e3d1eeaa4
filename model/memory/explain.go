package memory

import (
	"fmt"

	"spillway/internal/units"
	"spillway/model/setting"
)

func (g *Guard) explainContainer(side setting.Side, s *setting.Settings) string {
	containerMB, largestMB := s.Task[side].ContainerMB, g.allowedContainerMB(side, s)
	bound := "a node or the job's share of the cluster holds"
	switch {
	case containerMB <= largestMB:
		bound, largestMB = "your bound is", g.MaxContainerMB
	case largestMB == s.MaxAllocationMB && g.Unknown().Has(setting.MaxAllocationMB):
		bound = "the input does not state " + setting.MaxAllocationMB.String() + ", whose default is"
	case largestMB == s.MaxAllocationMB:
		bound = setting.MaxAllocationMB.String() + " is"
	}
	return fmt.Sprintf("A %s asks for a container of %d MiB, and %s %d MiB.",
		side.Task(), containerMB, bound, largestMB)
}

func (g *Guard) explainMaster(_ setting.Side, s *setting.Settings) string {
	return fmt.Sprintf("The application master asks for %d MiB, and after that run it should have %d MiB.",
		s.AppMasterMB, g.masterContainerMB(s))
}

func (g *Guard) explainHeap(side setting.Side, s *setting.Settings) string {
	n, task := &g.needs[side], s.Task[side]
	switch {
	case n.nearlyKilled && task == n.ran:
		return fmt.Sprintf("A %s peaked at %d MiB in a container of %d MiB, with much of that outside its heap. "+
			"The next run may pass the limit and be killed.", side.Task(), g.Run.Usage[side].PeakMB, task.ContainerMB)
	case g.sizeUnknown(side):
		return fmt.Sprintf("A %s's container must grow with its heap, and may not shrink: "+
			"nothing shows how much of it is free.", side.Task())
	case g.granted(s, task.ContainerMB) < n.leastContainerMB && task.HeapMB <= g.largestHeapMB(side, s):
		return fmt.Sprintf("A %s's container of %d MiB is below the %d MiB that it may need.",
			side.Task(), task.ContainerMB, n.leastContainerMB)
	}
	return fmt.Sprintf("A %s has a heap of %d MiB in a container of %d MiB. "+
		"The JVM and any child process may need %d MiB outside the heap.",
		side.Task(), task.HeapMB, task.ContainerMB, max(n.outsideMB, task.ContainerMB-HeapIn(s, task.ContainerMB)))
}

func (g *Guard) explainBuffer(side setting.Side, s *setting.Settings) string {
	heapMB := s.Task[side].HeapMB
	if g.needs[side].heapUnknown {
		return fmt.Sprintf("The map's heap is not known, so nothing shows that it holds a buffer of %d MiB.", s.SortMB)
	}
	assumed := ""
	if g.Unknown().Has(side.Heap()) {
		assumed = " The input states no heap, so that is Hadoop's default."
	}
	return fmt.Sprintf("A buffer of %d MiB does not fit a heap of %d MiB with every garbage collector. "+
		"At most %d MiB does.%s",
		s.SortMB, heapMB, max(0, g.bufferRoomMB(heapMB)), assumed)
}

func (g *Guard) explainStarved(side setting.Side, s *setting.Settings) string {
	code, heapMB := side.Code(), s.Task[side].HeapMB
	leftMB, neededMB := heapMB-g.bufferMB(side, s), g.heapNeededMB(side, s)
	switch {
	case heapMB < g.leastHeapMB(side):
		return fmt.Sprintf("A %s's heap of %d MiB is below the %d MiB that its -Xms or -Xmn asks for.",
			side.Task(), heapMB, g.leastHeapMB(side))
	case leftMB <= 0:
		return fmt.Sprintf("A heap of %d MiB leaves the %s nothing beside Hadoop's buffer.", heapMB, code)
	case leftMB >= neededMB:
		return fmt.Sprintf("G1 rounds each map output up to whole regions, so those that %s keeps in memory "+
			"may leave the reducer less than the %d MiB that it needs.", setting.ReduceBuffer, neededMB)
	case g.Assumed.Has(side.Heap()) && g.Run.Outcome != NoRun:
		return fmt.Sprintf("The %s's heap in the run is not known, and these settings may leave it %d MiB short.",
			code, neededMB-leftMB)
	}
	return fmt.Sprintf("A heap of %d MiB leaves the %s %d MiB beside Hadoop's buffer, and it may need %d MiB.",
		heapMB, code, leftMB, neededMB)
}

func (g *Guard) explainShuffleLimit(_ setting.Side, s *setting.Settings) string {
	if s.ShuffleSingle == 0 {
		return fmt.Sprintf("Before Hadoop 2.9, every reducer fails at start if %s is 0.", setting.ShuffleSingle)
	}
	return fmt.Sprintf("Every reducer fails at start unless %s is below %s.",
		setting.ShuffleSingle, setting.ShuffleMerge)
}

func (g *Guard) explainShufflePeak(side setting.Side, s *setting.Settings) string {
	switch {
	case !g.shufflePeakTooHigh(side, s):
		filled, _ := g.regionsFilled(s, new(g.load(s)))
		return fmt.Sprintf("G1 rounds each map output up to whole regions, "+
			"so the shuffle can fill %s of a reducer's heap.", units.FormatPercent(filled))
	case s.ReduceMemoryBytes > 0:
		return fmt.Sprintf("The shuffle can fill %.4g of a reducer's heap, as %s tells it of memory that it lacks.",
			shufflePeak(s), setting.ReduceMemoryBytes)
	}
	return fmt.Sprintf("The shuffle can fill %.4g of a reducer's heap. %s is %g, "+
		"and one more map output may add %g of that.",
		shufflePeak(s), setting.ShuffleBuffer, s.ShuffleBuffer, s.ShuffleSingle)
}

func (g *Guard) explainVirtual(side setting.Side, s *setting.Settings) string {
	heapMB := s.Task[side].HeapMB
	return fmt.Sprintf("A %s may map %d MiB of virtual memory, and %s allows its container %d MiB.",
		side.Task(), heapMB+g.virtualMB[side], setting.VmemRatio, heapMB+g.virtualRoomMB(side, s))
}

func (g *Guard) explainMerge(_ setting.Side, s *setting.Settings) string {
	return fmt.Sprintf("A merge of %d files at once may run out of memory or file descriptors; %d fit.",
		s.SortFactor, g.widestMerge(s))
}

func (g *Guard) explainOverflow(_ setting.Side, s *setting.Settings) string {
	return fmt.Sprintf("A map that fills a buffer of %d MiB twice can overflow an int in Hadoop, "+
		"and fail with ArrayIndexOutOfBoundsException.", s.SortMB)
}

func (g *Guard) explainSpills(_ setting.Side, s *setting.Settings) string {
	if g.spilledTooOften {
		return fmt.Sprintf("Maps have passed %s with a buffer of %d MiB.", setting.SpillLimit, g.Run.Settings.SortMB)
	}
	return fmt.Sprintf("A map spills %d times, and %s is %d. 10%% more data would pass that limit.",
		g.load(s).MapSpills, setting.SpillLimit, s.SpillLimit)
}

func (g *Guard) explainDisk(_ setting.Side, s *setting.Settings) string {
	load := g.load(s)
	limits := s.Changes(new(setting.Defaults(g.Hadoop)))
	limits.Keys &= setting.Keys(setting.WriteLimitBytes, setting.DiskLimitBytes)
	return fmt.Sprintf("A task writes up to %s to local disk. With 10%% more data it would pass the limit of %s.",
		units.FormatBytes(max(load.MapWrittenBytes, load.ReducerWrittenBytes)), limits)
}
