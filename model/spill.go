package model

import (
	"math"

	"spillway/internal/units"
	"spillway/model/setting"
)

// A spiller works out one map task up to the end of its last spill.
type spiller struct {
	job      *Job
	group    *MapGroup
	settings *setting.Settings
	prices   *prices
	buffer   buffer
	width    float64 // of a record, without framing
	framing  float64
	produce  float64 // seconds in which the mapper's thread emits a record
}

// start prices the phases of the mapper's thread.
func (sp *spiller) start(cost *[NumPhases]Cost) {
	j, g, c := sp.job, sp.group, &sp.job.Costs
	sp.width = g.RecordBytes()
	sp.framing, sp.buffer = j.Framing(sp.width), newBuffer(j.Hadoop, sp.settings, sp.width)

	cost[Start].CPU = c[MapStart]
	cost[Read].CPU = g.InputBytes * c[ReadPerByte]
	cost[Map] = Cost{c[MapWaitPerRecord], c[MapPerRecord]}.times(max(g.InputRecords, 1))
	if sp.settings.Reducers == 0 {
		cost[Write] = Cost{CPU: g.Bytes*c[OutputPerByte] + g.Records*c[WritePerRecord]}
		return
	}
	cost[Collect].CPU = g.Records*c[CollectPerRecord] + g.Bytes*c[CollectPerByte]
	sp.produce = ratio(cost[Read].CPU+cost[Map].Seconds()+cost[Collect].CPU, g.Records)
	cost[Collect].CPU += float64(sp.settings.SortMB) * c[BufferPerMB]
}

func (sp *spiller) cut() spillRuns {
	if sp.settings.Reducers == 0 {
		return spillRuns{}
	}
	b, fastMapper := sp.buffer, false
	if 2*b.spillAt < b.capacity && !sp.job.Hadoop.Release().OldSorter {
		_, cost := sp.spill(b.spillAt)
		// Calibration adds unexplained time to the mapper, which may so look slower than it is. It counts as
		// outrunning the spill thread unless it takes this many times as long.
		const slowerBy = 1.3
		fastMapper = slowerBy*cost.Seconds() > b.spillAt*sp.produce
	}
	return b.cut(sp.group.Records, fastMapper)
}

func (sp *spiller) uncombined(n float64) Volume { return Volume{n, n * (sp.width + sp.framing)} }

// combined is what the combiner leaves of n records, given their distinct keys.
func (sp *spiller) combined(n, keys float64) Volume {
	return Volume{keys, keys * (sp.width*sp.job.Combiner.widthFactor(n) + sp.framing)}
}

// spill returns the file that n buffered records become, and its cost.
// The sort walks the buffer's entries in order, and reads each one's key from wherever it lies.
// That touches a line of the processor's cache for each record, so its upper levels miss:
//
//	sort = n · (log₂(1 + n) · compare + log₂(1 + n · min(w, 64) ÷ cache) · miss)
func (sp *spiller) spill(n float64) (Volume, Cost) {
	const cacheBytes, lineBytes = 4 * units.MiB, 64
	c := &sp.job.Costs
	touched := n * min(sp.width, lineBytes)
	cpu := n * (math.Log(1+n)*c[SortPerCompare] + math.Log(1+touched/cacheBytes)*c[SortPerMiss]) * math.Log2E

	file := sp.uncombined(n)
	if sp.settings.Combiner {
		file = sp.combined(n, sp.job.Combiner.Distinct(n))
		cpu += n * c[CombinePerRecord]
	}
	return file, sp.prices.write(file).plus(sp.prices.open).plus(Cost{CPU: cpu})
}

// A spillSet is a map task at the end of its last spill.
type spillSet struct {
	count      int
	files      [3]fileClass // odd, even and last
	total      Volume
	combined   Volume // what one more combine would leave of the total
	unevenness float64
	phases     Phases
	flush      Cost // the spilling that remains when the mapper returns
}

func (sp *spiller) run(set *spillSet) {
	*set = spillSet{}
	sp.start(&set.phases.Cost)
	runs := sp.cut()
	if set.count = runs.count(); set.count == 0 {
		return
	}
	var seconds [3]float64
	var file Volume
	var cost Cost
	for i, r := range [...]SpillRun{runs.odd, runs.even, runs.last} {
		if i != 1 || r.Records != runs.odd.Records {
			file, cost = sp.spill(r.Records)
		}
		seconds[i] = cost.Seconds()
		set.files[i] = fileClass{count: r.Count, Volume: file}
		set.total = set.total.plus(file.times(float64(r.Count)))
		set.phases.Cost[Spill] = set.phases.Cost[Spill].plus(cost.times(float64(r.Count)))
	}
	set.phases.Cost[Spill].CPU += sp.job.Costs.warmUp(sp.group.Records)
	if !sp.settings.Combiner { // no rounding may depend on the buffer, as this is a key of the reducers' cache
		set.total = sp.uncombined(sp.group.Records)
	}
	set.combined = set.total
	if sp.settings.Combiner && set.count > 1 {
		all := sp.group.Records
		set.unevenness = sp.job.Combiner.At(runs.odd.Records).Unevenness
		set.combined = sp.combined(all, min(sp.job.Combiner.Distinct(all), set.total.Records))
	}
	hidden, flush := sp.overlap(&runs, &seconds)
	spilling := set.phases.Cost[Spill]
	if set.count == 1 { // the only spill starts after the mapper returns, and so does its JIT warm-up
		flush = spilling.Seconds()
	}
	// The two threads slow each other: by a share, and for each record that one adds to the buffer
	// while the other sorts it.
	c := &sp.job.Costs
	set.phases.Cost[Collect].CPU += ratio(hidden, sp.produce) * c[OverlapPerRecord]
	set.phases.OverlapSeconds, set.flush = hidden*max(0, 1-c[Contention]), spilling.times(ratio(flush, spilling.Seconds()))
}

// overlap returns the spill time that mapping hides, and the spill time left
// when the mapper returns. While one spill is written, the mapper goes on until
// it has produced the next or filled the buffer:
//
//	hidden = min(spill seconds, min(next, capacity − this) · produce)
func (sp *spiller) overlap(runs *spillRuns, seconds *[3]float64) (hidden, flush float64) {
	during := func(this SpillRun, spillSeconds, next float64) float64 {
		return min(spillSeconds, min(next, sp.buffer.capacity-this.Records)*sp.produce)
	}
	flush = seconds[2]
	if runs.odd.Count == 0 {
		return 0, flush
	}
	before, beforeSeconds := runs.even, seconds[1] // the spill before the last
	if runs.odd.Count > runs.even.Count {
		before, beforeSeconds = runs.odd, seconds[0]
	}
	last := during(before, beforeSeconds, runs.last.Records)
	if runs.last.Records <= sp.buffer.capacity-before.Records { // the mapper returns without waiting for it
		flush += beforeSeconds - last
	}
	hidden = last +
		float64(runs.even.Count)*during(runs.odd, seconds[0], runs.even.Records) +
		float64(runs.odd.Count-1)*during(runs.even, seconds[1], runs.odd.Records)
	return hidden, flush
}
