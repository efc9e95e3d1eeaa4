package sweep

import (
	"fmt"

	"spillway/model"
)

// Explain says in a sentence why some settings are at risk, or "" if they are safe.
func Explain(job *model.Job, s *model.Settings) string {
	switch hazard := job.Hazard(s); hazard {
	case model.Safe:
		return ""
	case model.BufferExceedsHeap:
		return fmt.Sprintf("A buffer of %d MiB does not fit a heap of %d MiB under every collector; at most %d MiB does.",
			s.SortMB, s.MapHeapMB, max(0, job.BufferRoomMB(s.MapHeapMB)))
	case model.MapperStarved:
		return fmt.Sprintf("A buffer of %d MiB in a heap of %d MiB leaves the mapper less than the %d MiB that it may need.",
			s.SortMB, s.MapHeapMB, max(job.Memory.MapperMB, job.Memory.LeastMapHeapMB-s.SortMB))
	case model.ShufflePeakTooHigh:
		if s.ReduceMemoryBytes > 0 {
			return fmt.Sprintf("The shuffle can fill %.4g of a reducer's heap, as %s tells it of memory that it lacks.", s.ShufflePeak(), model.ReduceMemoryBytes)
		}
		return fmt.Sprintf("The shuffle can fill %.4g of a reducer's heap: its buffer share of %g, times 1 plus the single output share of %g.",
			s.ShufflePeak(), s.ShuffleBuffer, s.ShuffleSingle)
	case model.ReducerStarved:
		kept := s.KeptMB(job.Hadoop)
		return fmt.Sprintf("A heap of %d MiB leaves the reducer %d MiB, and it may need %d MiB.",
			s.ReduceHeapMB, s.ReduceHeapMB-kept, max(job.Memory.ReducerMB, job.Memory.LeastReduceHeapMB-kept))
	case model.HeapExceedsContainer:
		return fmt.Sprintf("A heap leaves its container too little: maps have %d of %d MiB and reducers %d of %d MiB.",
			s.MapHeapMB, s.MapContainerMB, s.ReduceHeapMB, s.ReduceContainerMB)
	case model.MergeTooWide:
		return fmt.Sprintf("A merge of %d files at once may run out of memory or file descriptors.", s.SortFactor)
	default:
		return "The " + hazard.String() + "."
	}
}
