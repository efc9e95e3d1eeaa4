package model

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
	// defaultShufflePeak is ShufflePeak under Hadoop's defaults.
	defaultShufflePeak = 0.875
	// maxOpenSegments leaves half of the usual 1024 descriptors to the JVM.
	maxOpenSegments = 512
)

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
