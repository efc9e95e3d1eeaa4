package model

import (
	"cmp"
	"math"
	"slices"

	"spillway/internal/units"
	"spillway/model/setting"
)

// ParallelHeapShare is the share of -Xmx that the JVM reports as its maximum under
// the Parallel collector.
const ParallelHeapShare = 8.0 / 9

// ShuffleLimits are MergeManagerImpl's limits, in bytes.
type ShuffleLimits struct {
	Memory  float64 // L: no fetch starts while more than this is in memory
	Single  float64 // S: a larger output goes straight to disk
	MergeAt float64 // T: this much in memory is merged into a file
	Keep    float64 // K: this much may stay in memory during reduce
}

// NewShuffleLimits works out the limits of a reducer that sees the whole of its
// heap, or else the Parallel collector's share of it.
func NewShuffleLimits(v setting.Version, s *setting.Settings, wholeHeap bool) ShuffleLimits {
	heap := float64(s.Task[setting.Reduce].HeapMB) * units.MiB
	if s.ReduceMemoryBytes > 0 {
		heap = float64(s.ReduceMemoryBytes)
	} else if !wholeHeap {
		heap *= ParallelHeapShare
	}
	memory := heap * s.ShuffleBuffer
	limits := ShuffleLimits{memory, memory * s.ShuffleSingle, memory * s.ShuffleMerge, memory * s.ReduceBuffer}
	if limits.Single > math.MaxInt32 {
		limits.Single = math.MaxInt32
	}
	if v.Release().OldSorter {
		limits.Keep = min(heap*s.ReduceBuffer, math.MaxInt32)
	}
	return limits
}

// reducerSettings is all that a reducer is told of the settings. It is also the key
// under which a sweep remembers reducers, so no setting can reach one and not the other.
type reducerSettings struct {
	single, mergeAt, keep float64 // see ShuffleLimits
	factor                int
	compression           compression
	combiner              bool
}

// reducerSettings drops the single-fetch limit if no segment reaches it, so that more settings share a cache key.
func (e *Evaluator) reducerSettings() reducerSettings {
	s := &e.settings
	limits := NewShuffleLimits(e.job.Hadoop, s, e.job.WholeHeap)
	if e.largestOutput*e.score.Load.LargestShare <= limits.Single {
		limits.Single = math.Inf(1)
	}
	return reducerSettings{limits.Single, limits.MergeAt, limits.Keep, s.SortFactor, compressionOf(s), s.Combiner}
}

// ReduceCounters are Hadoop's counters for reduce tasks.
type ReduceCounters struct {
	InputRecords     float64
	ShuffleBytes     float64
	SpilledRecords   float64
	FileBytesRead    float64
	FileBytesWritten float64
}

func (c *ReduceCounters) add(d ReduceCounters, tasks float64) {
	c.InputRecords += tasks * d.InputRecords
	c.ShuffleBytes += tasks * d.ShuffleBytes
	c.SpilledRecords += tasks * d.SpilledRecords
	c.FileBytesRead += tasks * d.FileBytesRead
	c.FileBytesWritten += tasks * d.FileBytesWritten
}

// A ReducePrediction is what each reducer of one partition group does.
type ReducePrediction struct {
	Partition
	FetchedToDisk    int // outputs too large for memory
	memoryMerges     int // each writes a file
	BackgroundMerges int // of files on disk, while fetching
	FinalPasses      int // intermediate passes after fetching
	KeptInMemory     int // outputs that never touch the disk

	Counters ReduceCounters
	Phases   Phases
	Seconds  float64 // like the phases, on an idle node and without any wait for maps
}

// A mapOutput is what each map of one group hands to all reducers together.
type mapOutput struct {
	Volume
	tasks       int
	withSmaller struct { // sums over this group and all smaller ones
		Volume
		tasks   int
		emitted float64 // records, before any combiner
	}
}

// listOutputs lists the maps' outputs, largest first, and ends with an empty one.
func listOutputs(list []mapOutput, maps []mapTask) []mapOutput {
	list = slices.Grow(list[:0], len(maps)+1)
	for i := range maps {
		o := mapOutput{Volume: maps[i].final().output, tasks: maps[i].Tasks}
		o.withSmaller.emitted = maps[i].Records * float64(o.tasks)
		list = append(list, o)
	}
	slices.SortStableFunc(list, func(a, b mapOutput) int { return cmp.Compare(b.Bytes, a.Bytes) })
	list = append(list, mapOutput{})
	for i := len(list) - 2; i >= 0; i-- {
		sums, smaller := &list[i].withSmaller, &list[i+1].withSmaller
		sums.Volume, sums.tasks = smaller.plus(list[i].times(float64(list[i].tasks))), smaller.tasks+list[i].tasks
		sums.emitted += smaller.emitted
	}
	return list
}

// A reducer works out one reduce task from the maps' outputs.
type reducer struct {
	reducerSettings
	job    *Job
	prices *prices
	disk   *merger

	ReducePrediction
	input   Volume  // what reaches the reduce function
	written Volume  // to local files, each of which is read back once
	inRAM   int     // fetched outputs that are still in memory
	each    Volume  // their mean size
	emitted float64 // records that the map of each emitted, for all reducers and before any combiner
}

func (r *reducer) run(p Partition, outputs []mapOutput) {
	r.ReducePrediction = ReducePrediction{Partition: p}
	r.input, r.written = Volume{}, Volume{}
	r.disk.reset()
	r.Phases.Cost[Start].CPU = r.job.Costs[ReduceStart]

	r.fetch(outputs)
	r.mergeInMemory()
	r.mergeInBackground()
	r.reduce(r.finalMerge())

	stored := r.written.Bytes * r.prices.stored
	r.Counters.InputRecords = r.input.Records
	r.Counters.SpilledRecords = r.written.Records
	r.Counters.FileBytesRead = stored
	r.Counters.FileBytesWritten = stored + r.job.JobFileBytes
	r.Seconds = r.Phases.Seconds()
}

func (r *reducer) pay(phase Phase, c Cost) {
	r.Phases.Cost[phase] = r.Phases.Cost[phase].plus(r.prices.inReducer(c))
}

// fetch copies each map's segment to disk if it is large, and else to memory.
// The order of arrival is not known, so those in memory count at their mean size.
func (r *reducer) fetch(outputs []mapOutput) {
	for ; outputs[0].Bytes*r.Share > r.single; outputs = outputs[1:] {
		segment := outputs[0].times(r.Share)
		r.disk.add(fileClass{Volume: segment, count: outputs[0].tasks})
		r.written = r.written.plus(segment.times(float64(outputs[0].tasks)))
	}
	rest := &outputs[0].withSmaller
	memory := rest.times(r.Share)
	r.FetchedToDisk, r.inRAM = r.disk.files, rest.tasks
	r.each, r.emitted = memory.times(ratio(1, float64(r.inRAM))), ratio(rest.emitted, float64(r.inRAM))
	r.input = memory.plus(r.written)

	t, segments := r.prices, float64(r.inRAM+r.FetchedToDisk)
	r.Counters.ShuffleBytes = r.input.Bytes*t.stored + segments*segmentBytes
	r.pay(Shuffle, t.fetch(r.input).plus(Cost{
		IO: r.written.Bytes*t.stored*t.diskByte + float64(r.FetchedToDisk)*t.seek,
		CPU: r.written.Bytes*t.stored*r.job.Costs[WritePerByte] + memory.Bytes*t.decompress +
			segments*r.job.Costs[FetchPerSegment],
	}))
}

// mergeInMemory writes a file for every ⌈T ÷ segment⌉ outputs. This is the only
// place where a reducer runs a combiner, and only one of the old API.
func (r *reducer) mergeInMemory() {
	if r.each.Bytes*float64(r.inRAM) < r.mergeAt {
		return
	}
	outputs := max(1, min(r.inRAM, int(math.Ceil(r.mergeAt/r.each.Bytes))))
	r.memoryMerges, r.inRAM = r.inRAM/outputs, r.inRAM%outputs
	merges, merged := float64(r.memoryMerges), r.each.times(float64(outputs))

	file, cost := merged, r.prices.order(merged.Records, merged.Records*log2(outputs))
	if r.combiner && r.job.Combiner.InReducers {
		keys := r.job.Combiner.Distinct(r.emitted*float64(outputs)) * r.Share
		file = merged.times(min(1, ratio(keys, merged.Records)))
		cost.CPU += merged.Records * r.job.Costs[CombinePerRecord]
		r.input = r.input.plus(merged.times(-merges)).plus(file.times(merges))
	}
	r.disk.add(fileClass{Volume: file, count: r.memoryMerges})
	r.written = r.written.plus(file.times(merges))
	r.pay(Shuffle, cost.plus(r.prices.write(file)).times(merges))
	r.pay(Shuffle, Cost{CPU: r.job.Costs.warmUp(merges * merged.Records)})
}

// mergeInBackground joins the F smallest files whenever 2F − 1 wait:
//
//	merges = 1 + ⌊(n − 2F + 1) ÷ (F − 1)⌋
//
// Files are taken to arrive faster than they merge. Past F² files, slow arrival
// rewrites more than this.
func (r *reducer) mergeInBackground() {
	factor := r.factor
	if surplus := r.disk.files - (2*factor - 1); surplus >= 0 {
		r.disk.merge(1+surplus/(factor-1), factor)
		r.BackgroundMerges = r.payForPasses(Shuffle)
	}
}

// payForPasses charges the passes run since it was last called, and counts them.
func (r *reducer) payForPasses(phase Phase) int {
	work := r.disk.work
	r.disk.work = mergeWork{}
	r.written = r.written.plus(work.Volume)
	r.pay(phase, r.prices.rewrite(work, r.factor))
	return work.passes
}

// finalMerge evicts the outputs that may not stay in memory and narrows the
// files to one pass. It returns what that pass reads from memory.
func (r *reducer) finalMerge() (memory Volume) {
	r.KeptInMemory = r.inRAM
	if r.each.Bytes*float64(r.inRAM) > r.keep {
		r.KeptInMemory = int(r.keep / r.each.Bytes)
	}
	outputs := r.inRAM - r.KeptInMemory
	evicted := r.each.times(float64(outputs))

	switch factor := r.factor; {
	case r.disk.files > factor:
		r.disk.narrowTo(factor, evicted)
		r.FinalPasses = r.payForPasses(Sort)
	case r.disk.files == factor: // no room for another file, so they stream into reduce
		r.KeptInMemory = r.inRAM
	case outputs > 0:
		r.disk.add(fileClass{Volume: evicted, count: 1})
		r.written = r.written.plus(evicted)
		r.pay(Sort, r.prices.order(evicted.Records, evicted.Records*log2(outputs)).plus(r.prices.write(evicted)))
		if r.memoryMerges == 0 {
			r.pay(Sort, Cost{CPU: r.job.Costs.warmUp(evicted.Records)})
		}
	}
	return r.each.times(float64(r.KeptInMemory))
}

// reduce runs the last pass, which feeds the reduce function and writes no file.
func (r *reducer) reduce(memory Volume) {
	c, t := &r.job.Costs, r.prices
	compares := r.input.Records * log2(r.disk.files+r.KeptInMemory)
	r.pay(Reduce, t.read(r.input.plus(memory.times(-1)), r.disk.files).
		plus(t.order(r.input.Records, compares)).
		plus(Cost{c[ReduceWaitPerRecord], c[ReducePerRecord]}.times(r.input.Records)).
		plus(Cost{CPU: r.input.Bytes*c[ReducePerByte] + c.warmUp(r.input.Records)}))
	r.pay(Write, Cost{CPU: r.input.Bytes * r.job.OutputRatio * c[OutputPerByte]})
}
