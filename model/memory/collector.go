package memory

import (
	"math"
	"math/bits"

	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

// frameworkMB is the heap that Hadoop's own long-lived objects take.
const frameworkMB = 16

// mayBeG1 reports whether the flags leave room for a collector with regions.
func (j *JVM) mayBeG1() bool { return j.Flags.Collector != setting.Parallel }

// WholeHeap reports whether reducers see all of -Xmx as their maximum heap, as under G1.
func (l *Launch) WholeHeap() bool { return l.JVM[setting.Reduce].Flags.Collector == setting.G1 }

// oldGenerationMB returns the largest array that the old generation of a heap holds:
//
//	old = heap · NewRatio ÷ (NewRatio + 1), or heap − the young generation's size
func (j *JVM) oldGenerationMB(heapMB int) int {
	const defaultNewRatio = 2
	ratio := j.Flags.NewRatio
	if ratio == 0 {
		ratio = defaultNewRatio
	}
	return min(heapMB*ratio/(ratio+1), heapMB-j.Flags.YoungMB) - frameworkMB
}

// extraYoungMB returns how far the flags enlarge the young generation. Under the Parallel
// collector most of that may be survivor spaces, which lasting objects cannot fill.
func (j *JVM) extraYoungMB(heapMB int) int {
	if j.Flags.Collector == setting.G1 {
		return 0
	}
	return max(0, new(JVM).oldGenerationMB(heapMB)-j.oldGenerationMB(heapMB))
}

// contiguousMB returns the largest array that G1 finds contiguous regions for. A
// heap that starts small has objects in its middle, so tasks with a buffer of more
// than half of it sometimes fail to start.
func (j *JVM) contiguousMB(heapMB int) int {
	if !j.mayBeG1() || j.Flags.InitialHeapMB >= heapMB {
		return heapMB
	}
	return (heapMB - 1) / 2
}

var defaultBufferMB = int(setting.SortMB.Param().Default)

// regionSizes are the least and the most MiB that G1's regions may have. Any power of two between is possible.
type regionSizes [2]int

// regionsMB returns a 2048th of the heap as a power of two. Before Java 15, that is the mean of the
// first and the largest heap, rounded down. Later JVMs take the largest, and round up.
func (j *JVM) regionsMB(heapMB int) regionSizes {
	const regions, largestMB = 2048, 32
	if j.Flags.RegionMB > 0 {
		return regionSizes{j.Flags.RegionMB, j.Flags.RegionMB}
	}
	roundedDown := func(mb int) int { return min(largestMB, 1<<(bits.Len(uint(max(1, mb/regions)))-1)) }
	return regionSizes{roundedDown((j.Flags.InitialHeapMB + heapMB) / 2), roundedDown(2*heapMB - 1)}
}

// rounding returns the heap that an array takes, divided by its size. G1 gives an array
// of half a region or more whole regions of its own.
func (sizes regionSizes) rounding(arrayBytes float64) float64 {
	taken := arrayBytes
	for mb := sizes[0]; mb <= sizes[1]; mb *= 2 {
		if region := float64(mb) * units.MiB; arrayBytes >= region/2 {
			taken = max(taken, math.Ceil(arrayBytes/region)*region)
		}
	}
	return taken / arrayBytes
}

// shuffleLimits returns a reducer's limits under the collector that makes them largest.
func (f *Facts) shuffleLimits(s *setting.Settings) model.ShuffleLimits {
	return model.NewShuffleLimits(f.Hadoop, s, f.Launch.JVM[setting.Reduce].mayBeG1())
}

// bufferMB returns the heap that Hadoop holds while the side's own code runs: the sort
// buffer, or the map outputs that stay in memory during reduce.
func (f *Facts) bufferMB(side setting.Side, s *setting.Settings) int {
	switch {
	case !s.Sorts():
		return 0
	case side == setting.Map:
		return s.SortMB
	case s.ReduceBuffer == 0:
		return 0
	}
	return units.ToMiB(f.shuffleLimits(s).Keep)
}

// shufflePeak returns the most of its heap that a reducer fills while fetching. A
// fetch is refused only when the buffer is already over its limit, so
//
//	peak = input.buffer.percent · (1 + memory.limit.percent)
func shufflePeak(s *setting.Settings) float64 {
	peak := s.ShuffleBuffer * (1 + s.ShuffleSingle)
	if s.ReduceMemoryBytes > 0 {
		heapBytes := float64(s.Task[setting.Reduce].HeapMB) * units.MiB
		peak *= float64(s.ReduceMemoryBytes) / (heapBytes * model.ParallelHeapShare)
	}
	return peak
}

// regionsFilled returns the share of a reducer's heap that map outputs take as whole
// regions of G1, at the peak of the shuffle and during reduce. Both are 0 where no
// output is rounded up. The busiest reducer and the mean one are tried.
func (f *Facts) regionsFilled(s *setting.Settings, load *model.Load) (fetching, reducing float64) {
	// Each of five fetchers finishes its request of up to 20 outputs after a merge starts.
	const lateOutputs = 100
	// An output of this many regions is rounded up by less than the model's error.
	const manyRegions = 32
	jvm, heapMB := &f.Launch.JVM[setting.Reduce], s.Task[setting.Reduce].HeapMB
	regions, outputMB := jvm.regionsMB(heapMB), load.OutputBytes/units.MiB
	if !jvm.mayBeG1() || outputMB*load.LargestShare*model.Growth <= float64(load.Maps)/2 ||
		outputMB >= float64(manyRegions*regions[1]*load.Maps*s.Reducers) {
		return 0, 0
	}
	limits := f.shuffleLimits(s)

	for _, share := range [...]float64{load.LargestShare, 1 / float64(s.Reducers)} {
		input := load.OutputBytes * share
		output := input / float64(load.Maps)
		if output > limits.Single {
			continue
		}
		rounding := regions.rounding(output)
		if rounding > 1 {
			fetching = max(fetching, rounding*min(input, limits.Memory+output, limits.MergeAt+lateOutputs*output))
		}
		if limits.Keep > 0 {
			if rounding = max(rounding, regions.rounding(output*model.Growth)); rounding > 1 {
				reducing = max(reducing, rounding*min(input*model.Growth, limits.Keep))
			}
		}
	}
	heapBytes := float64(heapMB) * units.MiB
	return fetching / heapBytes, reducing / heapBytes
}
