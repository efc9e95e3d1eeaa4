package memory

import (
	"math"

	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

// bufferRoomMB returns the largest sort buffer that the JVM can allocate in a heap.
func (g *Guard) bufferRoomMB(heapMB int) int {
	jvm, n, ranMB := &g.Launch.JVM[setting.Map], &g.needs[setting.Map], g.Run.Settings.SortMB
	// Where the run's buffer is the only guide, each MiB of extra buffer needs 2 MiB of extra heap.
	beyondRunMB := (heapMB - n.ran.HeapMB) / 2
	contiguousMB, oldMB := jvm.contiguousMB(heapMB), jvm.oldGenerationMB(heapMB)
	switch {
	case g.Run.failed(setting.Map, BufferDoesNotFit):
		return min(ranMB/2+beyondRunMB, contiguousMB, oldMB)
	case n.heapUnknown:
		return ranMB + beyondRunMB
	case g.Run.proves(setting.Map, setting.Keys(setting.SortMB, setting.MapHeapMB)) && heapMB >= n.ran.HeapMB,
		2*ranMB == heapMB: // as in Hadoop 2's defaults; starts have failed only above half
		if jvm.Flags.Collector == setting.G1 {
			return max(ranMB, min(contiguousMB, oldMB))
		}
		return min(max(ranMB, contiguousMB), oldMB)
	}
	return min(contiguousMB, oldMB)
}

// LargestBufferMB returns the largest sort buffer that is safe in the heap of some settings.
func (g *Guard) LargestBufferMB(s *setting.Settings) int {
	heapMB := s.Task[setting.Map].HeapMB
	return min(g.bufferRoomMB(heapMB), heapMB-g.heapNeededMB(setting.Map, s))
}

func (g *Guard) bufferExceedsHeap(_ setting.Side, s *setting.Settings) bool {
	return s.Sorts() && s.SortMB > g.bufferRoomMB(s.Task[setting.Map].HeapMB)
}

// leastHeapMB is the heap under which the JVM would not start with the side's flags.
func (g *Guard) leastHeapMB(side setting.Side) int {
	flags := &g.Launch.JVM[side].Flags
	return max(flags.InitialHeapMB, min(2*flags.YoungMB, g.needs[side].ran.HeapMB))
}

func (g *Guard) starved(side setting.Side, s *setting.Settings) bool {
	return s.Task[side].HeapMB < max(g.bufferMB(side, s)+g.heapNeededMB(side, s), g.leastHeapMB(side))
}

func (g *Guard) shuffleLimitRejected(_ setting.Side, s *setting.Settings) bool {
	ranAtZero := g.Run.proves(setting.Reduce, setting.Keys(setting.ShuffleSingle)) && g.Run.Settings.ShuffleSingle == 0
	return s.ShuffleSingle >= s.ShuffleMerge ||
		s.ShuffleSingle == 0 && g.Hadoop.Release().RejectsZeroLimit && !ranAtZero
}

// defaultShufflePeak is [shufflePeak] under Hadoop's defaults.
const defaultShufflePeak = 0.875

var shufflePeakKeys = setting.Keys(setting.ShuffleBuffer, setting.ShuffleSingle)

// highestShufflePeak is the peak under Hadoop's defaults, or that of a successful run if it is under 1.
func (g *Guard) highestShufflePeak() float64 {
	const rounding = 1e-9
	if ran := shufflePeak(&g.Run.Settings); g.Run.proves(setting.Reduce, shufflePeakKeys) && ran < 1 {
		return max(ran, defaultShufflePeak) + rounding
	}
	return defaultShufflePeak + rounding
}

// allowedPeak returns the highest safe [shufflePeak]. After reducers ran out of heap in the shuffle,
// it is well below the run's, unless they get more heap.
func (g *Guard) allowedPeak(s *setting.Settings) float64 {
	const afterFailure = 0.72 // which takes Hadoop's 0.7 to 0.5
	if g.shuffleRanOut && s.Task[setting.Reduce].HeapMB < g.heapAfterShuffleFailureMB() {
		return afterFailure * min(shufflePeak(&g.Run.Settings), defaultShufflePeak)
	}
	return g.highestPeak
}

func (g *Guard) heapAfterShuffleFailureMB() int { return g.needs[setting.Reduce].ran.HeapMB * 3 / 2 }

func (g *Guard) shufflePeakTooHigh(_ setting.Side, s *setting.Settings) bool {
	return shufflePeak(s) > g.allowedPeak(s)
}

// regionsProven reports whether reducers fill no more of their heap than in a run that worked.
// The run's own settings also pass if its heap is only a guess.
func (g *Guard) regionsProven(filled, ranFilled float64) bool {
	const sameData = 1.02
	return filled <= ranFilled*sameData && (g.Run.proves(setting.Reduce, 0) || g.needs[setting.Reduce].heapUnknown)
}

func (g *Guard) fetchingFillsRegions(s *setting.Settings, load *model.Load) bool {
	filled, _ := g.regionsFilled(s, load)
	return filled > g.allowedPeak(s) && !g.regionsProven(filled, g.ranFetching)
}

func (g *Guard) keepingFillsRegions(s *setting.Settings, load *model.Load) bool {
	const usable = 0.9 // G1 holds a tenth of the heap in reserve
	if s.ReduceBuffer == 0 {
		return false
	}
	_, filled := g.regionsFilled(s, load)
	needed := float64(g.heapNeededMB(setting.Reduce, s)) / float64(s.Task[setting.Reduce].HeapMB)
	return filled > 0 && filled+needed > usable && !g.regionsProven(filled, g.ranReducing)
}

// descriptors is the most files that a merge may open: half of the usual limit of 1024.
const descriptors = 512

// widestMerge returns the largest merge factor that is safe for both sides.
func (g *Guard) widestMerge(s *setting.Settings) int {
	return min(g.WidestMergeIn(setting.Map, s), g.WidestMergeIn(setting.Reduce, s))
}

// WidestMergeIn returns the largest merge factor whose open files fit the usual limit on descriptors,
// and half of what a side's container leaves outside its heap. They must also fit the heap that the
// sort buffer leaves to a map, or a tenth of a reducer's.
func (g *Guard) WidestMergeIn(side setting.Side, s *setting.Settings) int {
	const (
		keyBytes     = 2 * 4 * units.KiB // a reader holds up to twice its largest key
		codecHeap    = 256 * units.KiB   // Snappy's buffers, which are the largest
		codecOffHeap = 512 * units.KiB
	)
	if !s.Sorts() {
		return math.MaxInt
	}
	task, widest, fileBytes := s.Task[side], descriptors, int(s.FileBufferBytes)+keyBytes
	if s.Compress {
		fileBytes += codecHeap
		widest = min(widest, (task.ContainerMB-task.HeapMB)*units.MiB/2/codecOffHeap)
	}
	heapMB := task.HeapMB / 10
	if side == setting.Map {
		heapMB = max(s.SortMB, task.HeapMB-g.needs[side].HeapMB)
	}
	return max(g.provenFactor, min(widest, heapMB*units.MiB/fileBytes))
}

// widestProvenMerge returns the factor that needs no test: Hadoop's default, or the run's if that
// succeeded. If a heap is a guess, the run's factor passes up to the limit on descriptors.
func (g *Guard) widestProvenMerge() int {
	factor, keys := g.Run.Settings.SortFactor, setting.Keys(setting.SortFactor)
	switch {
	case g.Run.proves(setting.Map, keys) && g.Run.proves(setting.Reduce, keys):
	case g.Assumed&setting.Heaps != 0:
		factor = min(factor, descriptors)
	default:
		factor = 0
	}
	return max(factor, int(setting.SortFactor.Param().Default))
}
