package infer

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"spillway/model"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/scenarios/calibrate"
	"spillway/scenarios/runs"
)

// keyCounts states the run's combiner counters as points of its curve. It reports
// false if the settings and the counters disagree on whether merges combined.
func (d *draft) keyCounts() (counts []calibrate.KeyCount, agree bool) {
	job, t := &d.job, &d.totals
	shipped, recombined := calibrate.KeyCount{Left: t.shipped}, calibrate.KeyCount{Left: t.recombined}
	for _, g := range job.Maps {
		spills := job.SpillRuns(g, &job.FittedAt)
		for i := range spills {
			spills[i].Count *= g.Tasks
		}
		if job.Spills(g, &job.FittedAt) >= max(2, job.FittedAt.MinSpills) {
			recombined.Batches = append(recombined.Batches, spills...)
			spills = []model.SpillRun{{Count: g.Tasks, Records: g.Records}}
		}
		shipped.Batches = append(shipped.Batches, spills...)
	}
	counts = []calibrate.KeyCount{shipped}
	if t.recombined > 0 && len(recombined.Batches) > 0 {
		counts = append(counts, recombined)
	}
	return counts, t.recombined > 0 == (len(recombined.Batches) > 0)
}

// fitKeys fits the curve. The keys that the reducers of the whole job saw give a further point.
func fitKeys(counts []calibrate.KeyCount, d *draft) model.KeyCurve {
	t, maps := &d.totals, float64(d.job.MapTasks())
	// Fewer groups than one map's keys are not of those keys.
	if keys := d.run.Totals.Float(runs.ReduceInputGroups); keys < t.shipped &&
		keys*maps*float64(max(1, d.job.FittedAt.MinSpills-1)) >= t.shipped {
		whole := []model.SpillRun{{Count: 1, Records: t.Records}}
		counts = append(counts, calibrate.KeyCount{Batches: whole, Left: keys, Rough: true})
	}
	const clearlyWider = 1.1
	kind, width := calibrate.Identifiers, t.Bytes/t.Records
	if !d.job.FittedAt.Compress && t.materialized/t.shipped-d.job.Framing(width) > clearlyWider*width {
		kind = calibrate.Words
	}
	curve := calibrate.Keys(counts, kind)
	for _, figure := range []*float64{&curve.Scale, &curve.Exponent, &curve.Vocabulary} {
		*figure = units.RoundTo(*figure, 9)
	}
	for i := range curve.Seen {
		curve.Seen[i].Ratio = units.RoundTo(curve.Seen[i].Ratio, 9)
	}
	curve.InReducers = d.totals.inReducers || d.run.Conf.OldAPICombiner || d.job.Hadoop.Release().OldSorter
	return curve
}

// shareDataflow fits what all runs of a job have in common: the combiner's curve,
// the width of records on disk, and how well they compress.
func shareDataflow(all []*draft) {
	newest := all[len(all)-1]
	var counts []calibrate.KeyCount
	var lastCombined *draft
	for _, d := range all {
		if d.totals.combined && d.job.FittedAt.Reducers > 0 && d.totals.Records > 0 {
			own, _ := d.keyCounts() // a disagreement shows when the run is checked
			counts, lastCombined = append(counts, own...), d
		}
	}
	shared := model.Job{}
	if lastCombined != nil {
		shared.Combiner = fitKeys(counts, lastCombined)
		if len(counts) == 1 {
			newest.note(oneSpillSize)
		}
	}
	// Plain runs go first, since a compressed one cannot tell width from ratio.
	byCompression := slices.Clone(all)
	slices.SortStableFunc(byCompression, func(a, b *draft) int {
		return int(a.job.FittedAt.Get(setting.Compress) - b.job.FittedAt.Get(setting.Compress))
	})
	for _, d := range byCompression {
		d.adopt(&shared)
		d.fitFileSizes()
		shared = d.job
	}
	shareUnevenness(all, &shared)
	if !newest.job.FittedAt.Compress && shared.FittedAt.Compress { // the ratio holds for that codec
		newest.job.FittedAt.Codec = shared.FittedAt.Codec
	}
	for _, d := range all {
		d.adopt(&shared)
		d.fitOutput()
	}
}

func (d *draft) adopt(from *model.Job) {
	d.job.Combiner, d.job.FramingBytes, d.job.CompressRatio = from.Combiner, from.FramingBytes, from.CompressRatio
	d.job.FittedAt.Combiner = d.job.FittedAt.Combiner && from.Combiner.Known()
}

// fitFileSizes solves for the one unknown in the size of the maps' output files.
// The size is linear in each, so two trials give it.
func (d *draft) fitFileSizes() {
	job := &d.job
	if d.totals.materialized == 0 || d.totals.Records == 0 || job.FittedAt.Reducers == 0 {
		return
	}
	unknown, least, most := &job.FramingBytes, 2.0, 10.0
	if job.FittedAt.Compress {
		unknown, least, most = &job.CompressRatio, 1e-4, 10
	} else if job.FittedAt.Combiner {
		unknown, least, most = &job.Combiner.Widening, -0.1, 1e9
	}
	sizeAt := func(v float64) float64 {
		*unknown = v
		return job.Predict(job.FittedAt).Map.Counters.MaterializedBytes
	}
	one, two := sizeAt(1), sizeAt(2)
	*unknown = 0
	if two > one {
		*unknown = units.RoundTo(min(max(1+(d.totals.materialized-one)/(two-one), least), most), 10)
	}
}

// shareUnevenness gives each point of the curve the unevenness that the nearest runs show.
func shareUnevenness(all []*draft, shared *model.Job) {
	var shown model.KeyCurve
	for _, d := range all {
		d.adopt(shared)
		if p := d.job.Predict(d.job.FittedAt); d.job.FittedAt.Combiner && p.LargestMap().MergePasses > 1 {
			shown.Seen = append(shown.Seen, model.KeyPoint{Records: p.LargestMap().SpillRecords, Unevenness: d.unevenness()})
		}
	}
	if len(shown.Seen) == 0 {
		return
	}
	byRecords := func(a, b model.KeyPoint) int { return cmp.Compare(a.Records, b.Records) }
	slices.SortStableFunc(shown.Seen, byRecords)
	curve := &shared.Combiner
	points := slices.SortedFunc(slices.Values(slices.Concat(curve.Seen, shown.Seen)), byRecords)
	for i, p := range points {
		points[i].Ratio, points[i].Unevenness = curve.At(p.Records).Ratio, shown.At(p.Records).Unevenness
	}
	curve.Seen = slices.Compact(points)
}

// unevenness puts it down to uneven spills when a combining job's merges
// rewrote less than equal spills would have made them.
func (d *draft) unevenness() float64 {
	const most, steps = 0.9, 1 << 16
	job := d.job
	job.Combiner.Seen = slices.Clone(job.Combiner.Seen)
	found := sort.Search(steps, func(step int) bool {
		for i := range job.Combiner.Seen {
			job.Combiner.Seen[i].Unevenness = most * float64(step) / steps
		}
		return job.Predict(job.FittedAt).Map.Counters.SpilledRecords <= d.spilledByMaps()
	})
	return units.RoundTo(most*float64(found%steps)/steps, 6) // none, if no share will do
}

// fitOutput measures what reducers write, and what each task writes besides data.
func (d *draft) fitOutput() {
	job, run := &d.job, d.run
	p := job.Predict(job.FittedAt)
	received := 0.0
	for _, g := range p.Map.Groups {
		received += g.Output.Bytes * float64(g.Tasks)
	}
	if written := writtenBytes(&run.Totals); received > 0 && run.Totals.Has(runs.ReduceOutputRecords) {
		job.OutputRatio = written / received
	}
	surplus := (run.MapTotals.Float(runs.FileBytesWritten) - p.Map.Counters.FileBytesWritten) / float64(p.Map.Tasks)
	const leastJobXML, mostJobXML = 16 * units.KiB, units.MiB
	if newJVMs(d.run) && surplus > leastJobXML && surplus < mostJobXML {
		job.JobFileBytes = math.Round(surplus)
	}
}

// newJVMs reports whether each task had a container and a JVM of its own. Only on a
// cluster are a task's physical memory and CPU time measured.
func newJVMs(run *runs.Run) bool {
	return !run.Local && !run.Uber && run.Totals.Get(runs.PhysicalMemoryBytes)+run.Totals.Get(runs.CPUMillis) > 0
}

// inferCompression notices map output that is smaller on disk than its records.
// Site files cannot gainsay that, since a job may turn compression on itself.
func (d *draft) inferCompression() {
	t, ran := &d.totals, &d.job.FittedAt
	if ran.Compress || t.materialized == 0 || t.Records == 0 || t.combined && !d.facts.Assumed.Has(setting.Compress) {
		return
	}
	plain := t.Bytes
	if t.combined { // which may itself narrow the records a little
		plain = 0.9 * t.Bytes * t.shipped / t.Records
	}
	if t.materialized < plain {
		ran.Compress = true
		d.facts.Assumed.Add(setting.Compress)
		d.facts.Run.Shown &^= setting.Keys(setting.Compress)
		if d.facts.Assumed.Has(setting.CompressCodec) {
			ran.Codec = setting.Snappy
		}
		d.caveats = append(d.caveats, Caveat{Code: assumedCompressed, Of: ran.Codec.String()})
	}
}
