package model

import "math"

// Memory is what the job's own code is known to need, in MiB.
type Memory struct {
	MapperMB  int // heap beside the sort buffer
	ReducerMB int // heap beside the outputs kept during reduce

	// What a task's processes hold outside the heap, where a run measured it.
	MapOffHeapMB, ReduceOffHeapMB int

	// A heap may not shrink below these: the JVM would not start, or it is only a guess.
	LeastMapHeapMB, LeastReduceHeapMB int
	// MapYoungMB is the young generation, where the JVM's flags fix it.
	MapYoungMB int

	// MaxContainerMB is the user's own bound on containers, or 0.
	MaxContainerMB int

	// HeapAssumed is set when Ran's map heap is a guess.
	HeapAssumed bool
	// Survived is set when a run finished with Ran's settings.
	Survived bool
}

// A Hazard is a reason not to run with some settings.
type Hazard uint8

// The hazards, in the order in which they are looked for.
const (
	Safe Hazard = iota
	ContainerTooLarge
	HeapExceedsContainer
	BufferExceedsHeap
	MapperStarved
	ShuffleSharesClash
	ShufflePeakTooHigh
	ReducerStarved
	AboveMaxContainer
	MergeTooWide
	NumHazards
)

var hazards = [NumHazards]struct{ code, text string }{
	Safe:                 {"safe", "safe"},
	ContainerTooLarge:    {"container_too_large", "container is larger than allowed"},
	HeapExceedsContainer: {"heap_exceeds_container", "heap does not fit its container"},
	BufferExceedsHeap:    {"buffer_exceeds_heap", "buffer does not fit the heap"},
	MapperStarved:        {"mapper_starved", "mapper would lose heap that it may need"},
	ShuffleSharesClash:   {"shuffle_shares_clash", "single output share is not below the merge share"},
	ShufflePeakTooHigh:   {"shuffle_peak_too_high", "shuffle can exhaust the reducer's heap"},
	ReducerStarved:       {"reducer_starved", "reducer would lose heap that it may need"},
	AboveMaxContainer:    {"above_max_container", "container is above the bound that you set"},
	MergeTooWide:         {"merge_too_wide", "merge opens more files than fit"},
}

func (h Hazard) String() string { return hazards[h].text }

// Risky reports whether a job may fail of the hazard. The user's own bound is no risk.
func (h Hazard) Risky() bool { return h != Safe && h != AboveMaxContainer }

// Code returns a name for the hazard that scripts can rely on.
func (h Hazard) Code() string { return hazards[h].code }

const (
	// FrameworkMB is the heap that Hadoop's own long-lived objects take.
	FrameworkMB = 16
	// defaultShufflePeak is ShufflePeak under Hadoop's defaults.
	defaultShufflePeak = 0.875
	// maxOpenSegments leaves half of the usual 1024 descriptors to the JVM.
	maxOpenSegments = 512
)

// LargestBufferMB returns the largest array that a heap holds under any
// collector: the Parallel one must fit it in the old generation, two thirds of
// the heap.
func LargestBufferMB(heapMB int) int { return heapMB*2/3 - FrameworkMB }

// BufferRoomMB is [LargestBufferMB] for this job, whose flags may leave the old
// generation less.
func (j *Job) BufferRoomMB(heapMB int) int {
	return min(LargestBufferMB(heapMB), heapMB-j.Memory.MapYoungMB-FrameworkMB)
}

// HeapForBuffer is the inverse of [LargestBufferMB].
func HeapForBuffer(bufferMB int) int { return ((bufferMB+FrameworkMB)*3 + 1) / 2 }

// ShufflePeak returns the most of its heap that a reducer fills while fetching.
// A fetch is refused only when the buffer is already over its limit, so
//
//	peak = buffer share · (1 + single output share)
func (s *Settings) ShufflePeak() float64 {
	peak := s.ShuffleBuffer * (1 + s.ShuffleSingle)
	if s.ReduceMemoryBytes > 0 {
		peak *= float64(s.ReduceMemoryBytes) / (float64(s.ReduceHeapMB) * MiB * usableHeap)
	}
	return peak
}

// KeptMB returns the heap that map outputs may hold during reduce.
func (s *Settings) KeptMB(v Version) int { return int(math.Ceil(newShuffleLimits(v, s).keep / MiB)) }

// HeapIn returns the heap that Hadoop 3 gives a container.
func (s *Settings) HeapIn(containerMB int) int {
	return int(math.Ceil(float64(float32(containerMB) * float32(s.HeapRatio))))
}

// ContainerFor returns the container that Hadoop 3 requests for a heap.
func (s *Settings) ContainerFor(heapMB int) int {
	return int(math.Ceil(float64(float32(heapMB) / float32(s.HeapRatio))))
}

// Heaps holds the keys of the two heaps.
const Heaps KeySet = 1<<MapHeapMB | 1<<ReduceHeapMB

// A room is one kind of task's container and heap, now and as it ran.
type room struct{ containerMB, ranContainerMB, ranHeapMB, offHeapMB, leastHeapMB int }

func (j *Job) mapRoom(s *Settings) room {
	return room{s.MapContainerMB, j.Ran.MapContainerMB, j.Ran.MapHeapMB, j.Memory.MapOffHeapMB, j.Memory.LeastMapHeapMB}
}

func (j *Job) reduceRoom(s *Settings) room {
	return room{s.ReduceContainerMB, j.Ran.ReduceContainerMB, j.Ran.ReduceHeapMB, j.Memory.ReduceOffHeapMB, j.Memory.LeastReduceHeapMB}
}

// largestHeapMB leaves the container what the JVM and its children need. A heap
// that the job already runs with is accepted while it is inside its container.
func (r room) largestHeapMB(s *Settings) int {
	largest := min(s.HeapIn(r.containerMB), r.containerMB-r.offHeapMB)
	if r.containerMB >= r.ranContainerMB && r.ranHeapMB <= r.containerMB {
		largest = max(largest, r.ranHeapMB)
	}
	return max(1, largest)
}

// unchanged reports whether the heap can stay as it ran.
func (r room) unchanged() bool {
	return r.containerMB == r.ranContainerMB && r.ranHeapMB <= r.containerMB
}

// share is the heap to take of the container. It overflows one that is too small
// for the least heap, which is then a hazard.
func (r room) share(s *Settings) int { return max(r.leastHeapMB, r.largestHeapMB(s)) }

// FitHeaps sizes those of [Heaps] that are in free. A heap stays as it ran until
// its container changes or the settings need more; then it takes the container's
// share. An assumed heap is never relied on for a larger buffer.
func (j *Job) FitHeaps(s *Settings, free KeySet) {
	if free.Has(MapHeapMB) {
		s.MapHeapMB = j.fitMapHeap(s)
	}
	if r := j.reduceRoom(s); free.Has(ReduceHeapMB) && r.unchanged() {
		s.ReduceHeapMB = r.ranHeapMB
	} else if free.Has(ReduceHeapMB) {
		s.ReduceHeapMB = r.share(s)
	}
}

func (j *Job) fitMapHeap(s *Settings) int {
	r := j.mapRoom(s)
	needMB := max(HeapForBuffer(s.SortMB), s.SortMB+max(j.Memory.MapperMB, j.Memory.MapYoungMB+FrameworkMB))
	switch {
	case r.unchanged() && (s.Reducers == 0 || needMB <= r.ranHeapMB && (!j.Memory.HeapAssumed || s.SortMB <= j.Ran.SortMB)):
		return r.ranHeapMB
	case j.Hadoop == Hadoop1: // no container bounds the heaps of a node, so take little
		const stepMB = 100
		return min(max((needMB+stepMB-1)/stepMB*stepMB, r.ranHeapMB), r.share(s))
	}
	return r.share(s)
}

// tooLarge reports whether a container would be refused, or fit no node. One that
// the job ran in passes. A cluster that was seen only through the job's share may
// have larger nodes than it showed, so there the user's bound stands for them.
func (j *Job) tooLarge(s *Settings, r room) bool {
	if r.containerMB <= r.ranContainerMB && s.MaxAllocationMB == j.Ran.MaxAllocationMB {
		return false
	}
	largestMB := s.MaxAllocationMB
	if c := &j.Cluster; c.Known() && (c.ShareMB == 0 || j.Memory.MaxContainerMB == 0) {
		largestMB = min(largestMB, c.NodeMemoryMB, c.memoryMB(s))
	}
	return r.containerMB > largestMB
}

// Hazard returns the first reason not to run with s, or Safe.
func (j *Job) Hazard(s *Settings) Hazard { return j.memoryHazard(s).orTooWide(s, j.widestMerge(s)) }

func (h Hazard) orTooWide(s *Settings, widest int) Hazard {
	if h == Safe && s.SortFactor > widest {
		return MergeTooWide
	}
	return h
}

// memoryHazard covers all that does not depend on the merge factor.
func (j *Job) memoryHazard(s *Settings) Hazard {
	maps, reducers, sorts := j.mapRoom(s), j.reduceRoom(s), s.Reducers > 0
	overflows := func(r room, heapMB int) bool { return j.Hadoop != Hadoop1 && heapMB > r.largestHeapMB(s) }
	bufferMB, boundMB := s.SortMB*min(1, s.Reducers), j.Memory.MaxContainerMB
	switch {
	case j.tooLarge(s, maps) || sorts && j.tooLarge(s, reducers):
		return ContainerTooLarge
	case overflows(maps, s.MapHeapMB) || sorts && overflows(reducers, s.ReduceHeapMB):
		return HeapExceedsContainer
	case sorts && bufferMB > j.BufferRoomMB(s.MapHeapMB):
		return BufferExceedsHeap
	case bufferMB+j.Memory.MapperMB > s.MapHeapMB || s.MapHeapMB < maps.leastHeapMB:
		return MapperStarved
	case sorts && s.ShuffleSingle >= s.ShuffleMerge:
		return ShuffleSharesClash
	case sorts && s.ShufflePeak() > j.provenShufflePeak():
		return ShufflePeakTooHigh
	case sorts && (s.KeptMB(j.Hadoop)+j.Memory.ReducerMB > s.ReduceHeapMB || s.ReduceHeapMB < reducers.leastHeapMB):
		return ReducerStarved
	case boundMB > 0 && (s.MapContainerMB > boundMB || sorts && s.ReduceContainerMB > boundMB):
		return AboveMaxContainer
	}
	return Safe
}

func (j *Job) provenShufflePeak() float64 {
	const rounding = 1e-9
	if ran := j.Ran.ShufflePeak(); j.Memory.Survived && ran < 1 {
		return max(ran, defaultShufflePeak) + rounding
	}
	return defaultShufflePeak + rounding
}

// widestMerge returns the largest factor whose open segments fit the file limit,
// the heap that the sort buffer has left to a map, a tenth of a reducer's heap,
// and half of what the containers leave outside their heaps.
func (j *Job) widestMerge(s *Settings) int {
	const (
		keyBytes     = 2 * 4 * KiB // a reader holds up to twice its largest key
		codecHeap    = 256 * KiB   // Snappy's buffers, which are the largest
		codecOffHeap = 512 * KiB
	)
	if s.Reducers == 0 {
		return maxInt
	}
	segmentBytes := int(s.FileBufferBytes) + keyBytes
	widest := maxOpenSegments
	if s.Compress {
		segmentBytes += codecHeap
		spareMB := min(s.MapContainerMB-s.MapHeapMB, s.ReduceContainerMB-s.ReduceHeapMB)
		widest = min(widest, spareMB*MiB/2/codecOffHeap)
	}
	heapMB := min(s.MapHeapMB-j.Memory.MapperMB, s.ReduceHeapMB/10)
	return max(j.Ran.SortFactor, min(widest, heapMB*MiB/segmentBytes))
}
