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

// FrameworkMB is the heap that Hadoop's own long-lived objects take.
const FrameworkMB = 16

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

// SharedOptsKey holds the JVM flags of both kinds of task, unless they have their own.
const SharedOptsKey = "mapred.child.java.opts"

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
