package model

import "math"

// Memory is what the job's own code is known to need, in MiB.
type Memory struct {
	MapperMB  int // heap beside the sort buffer
	ReducerMB int // heap beside the outputs kept during reduce

	// What a task's processes hold outside the heap, where a run measured it.
	MapOffHeapMB, ReduceOffHeapMB int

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
	MergeTooWide:         {"merge_too_wide", "merge opens more files than fit"},
}

func (h Hazard) String() string { return hazards[h].text }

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
type room struct{ containerMB, ranContainerMB, ranHeapMB, offHeapMB int }

func (j *Job) mapRoom(s *Settings) room {
	return room{s.MapContainerMB, j.Ran.MapContainerMB, j.Ran.MapHeapMB, j.Memory.MapOffHeapMB}
}

func (j *Job) reduceRoom(s *Settings) room {
	return room{s.ReduceContainerMB, j.Ran.ReduceContainerMB, j.Ran.ReduceHeapMB, j.Memory.ReduceOffHeapMB}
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

// FitHeaps sizes those of [Heaps] that are in free. A heap stays as it ran until
// its container changes or the settings need more; then it takes the container's
// share. An assumed heap is never relied on for a larger buffer.
func (j *Job) FitHeaps(s *Settings, free KeySet) {
	if free.Has(MapHeapMB) {
		needMB := max(HeapForBuffer(s.SortMB), s.SortMB+j.Memory.MapperMB)
		r := j.mapRoom(s)
		switch {
		case r.containerMB == r.ranContainerMB && needMB <= r.ranHeapMB &&
			(!j.Memory.HeapAssumed || s.SortMB <= j.Ran.SortMB):
			s.MapHeapMB = r.ranHeapMB
		case j.Hadoop == Hadoop1: // no container bounds the heaps of a node, so take little
			const stepMB = 100
			s.MapHeapMB = min(max((needMB+stepMB-1)/stepMB*stepMB, r.ranHeapMB), r.largestHeapMB(s))
		default:
			s.MapHeapMB = r.largestHeapMB(s)
		}
	}
	if r := j.reduceRoom(s); free.Has(ReduceHeapMB) {
		if s.ReduceHeapMB = r.ranHeapMB; r.containerMB != r.ranContainerMB {
			s.ReduceHeapMB = r.largestHeapMB(s)
		}
	}
}

// LargestContainerMB returns the most that a task can ask for.
func (j *Job) LargestContainerMB(s *Settings) int {
	largest := s.MaxAllocationMB
	if c := &j.Cluster; c.Known() {
		largest = min(largest, c.NodeMemoryMB, c.memoryMB(s))
	}
	return largest
}

// Hazard returns the first reason not to run with s, or Safe.
func (j *Job) Hazard(s *Settings) Hazard {
	if h := j.memoryHazard(s); h != Safe || s.SortFactor <= j.widestMerge(s) {
		return h
	}
	return MergeTooWide
}

// memoryHazard covers all that does not depend on the merge factor.
func (j *Job) memoryHazard(s *Settings) Hazard {
	largestMB, boundMB := j.LargestContainerMB(s), j.Memory.MaxContainerMB
	tooLarge := func(r room) bool {
		return r.containerMB > max(largestMB, r.ranContainerMB) || boundMB > 0 && r.containerMB > boundMB
	}
	maps, reducers := j.mapRoom(s), j.reduceRoom(s)
	switch {
	case tooLarge(maps) || s.Reducers > 0 && tooLarge(reducers):
		return ContainerTooLarge
	case s.Reducers == 0:
		if s.MapHeapMB < j.Memory.MapperMB {
			return MapperStarved
		}
	case j.Hadoop != Hadoop1 && (s.MapHeapMB > maps.largestHeapMB(s) || s.ReduceHeapMB > reducers.largestHeapMB(s)):
		return HeapExceedsContainer
	case s.SortMB > LargestBufferMB(s.MapHeapMB):
		return BufferExceedsHeap
	case s.SortMB+j.Memory.MapperMB > s.MapHeapMB:
		return MapperStarved
	case s.ShuffleSingle >= s.ShuffleMerge:
		return ShuffleSharesClash
	case s.ShufflePeak() > j.provenShufflePeak():
		return ShufflePeakTooHigh
	case s.KeptMB(j.Hadoop)+j.Memory.ReducerMB > s.ReduceHeapMB:
		return ReducerStarved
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
