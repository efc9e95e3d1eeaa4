package infer

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"spillway/internal/calibrate"
	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

// keyCounts states the run's combiner counters as points of its curve. It reports
// false if the settings and the counters disagree on whether merges combined.
func (im *importer) keyCounts() (counts []calibrate.KeyCount, agree bool) {
	job, t := &im.job, &im.totals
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
func fitKeys(counts []calibrate.KeyCount, im *importer) model.KeyCurve {
	t, maps := &im.totals, float64(im.job.MapTasks())
	// If the reducers saw fewer groups than one map has keys, they group by something else.
	if keys := im.run.Totals.Float(runs.ReduceInputGroups); keys < t.shipped &&
		keys*maps*float64(max(1, im.job.FittedAt.MinSpills-1)) >= t.shipped {
		whole := []model.SpillRun{{Count: 1, Records: t.Records}}
		counts = append(counts, calibrate.KeyCount{Batches: whole, Left: keys, Rough: true})
	}
	const clearlyWider = 1.1
	kind, width := calibrate.Identifiers, t.Bytes/t.Records
	if !im.job.FittedAt.Compress && t.materialized/t.shipped-im.job.Framing(width) > clearlyWider*width {
		kind = calibrate.Words
	}
	curve := calibrate.Keys(counts, kind)
	for _, figure := range []*float64{&curve.Scale, &curve.Exponent, &curve.Vocabulary} {
		*figure = units.RoundTo(*figure, 9)
	}
	for i := range curve.Seen {
		curve.Seen[i].Ratio = units.RoundTo(curve.Seen[i].Ratio, 9)
	}
	curve.InReducers = im.totals.inReducers || im.run.Conf.OldAPICombiner || im.job.Hadoop.Release().OldSorter
	return curve
}

// shareDataflow fits what all runs of a job have in common: the combiner's curve,
// the width of records on disk, and how well they compress.
func shareDataflow(all []*importer) {
	newest := all[len(all)-1]
	var counts []calibrate.KeyCount
	var lastCombined *importer
	for _, im := range all {
		if im.totals.combined && im.job.FittedAt.Reducers > 0 && im.totals.Records > 0 {
			own, _ := im.keyCounts() // a disagreement shows when the run is checked
			counts, lastCombined = append(counts, own...), im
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
	slices.SortStableFunc(byCompression, func(a, b *importer) int {
		return int(a.job.FittedAt.Get(setting.Compress) - b.job.FittedAt.Get(setting.Compress))
	})
	for _, im := range byCompression {
		im.copyDataflow(&shared)
		im.fitFileSizes()
		shared = im.job
	}
	shareUnevenness(all, &shared)
	if !newest.job.FittedAt.Compress && shared.FittedAt.Compress { // the ratio holds for that codec
		newest.job.FittedAt.Codec = shared.FittedAt.Codec
	}
	for _, im := range all {
		im.copyDataflow(&shared)
		im.fitOutput()
	}
}

func (im *importer) copyDataflow(from *model.Job) {
	im.job.Combiner, im.job.FramingBytes, im.job.CompressRatio = from.Combiner, from.FramingBytes, from.CompressRatio
	im.job.FittedAt.Combiner = im.job.FittedAt.Combiner && from.Combiner.Known()
}

// fitFileSizes solves for the one unknown in the size of the maps' output files.
// The size is linear in each, so two trials give it.
func (im *importer) fitFileSizes() {
	job := &im.job
	if im.totals.materialized == 0 || im.totals.Records == 0 || job.FittedAt.Reducers == 0 {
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
		*unknown = units.RoundTo(min(max(1+(im.totals.materialized-one)/(two-one), least), most), 10)
	}
}

// shareUnevenness gives each point of the curve the unevenness that the nearest runs show.
func shareUnevenness(all []*importer, shared *model.Job) {
	var shown model.KeyCurve
	for _, im := range all {
		im.copyDataflow(shared)
		if p := im.job.Predict(im.job.FittedAt); im.job.FittedAt.Combiner && p.LargestMap().MergePasses > 1 {
			shown.Seen = append(shown.Seen, model.KeyPoint{Records: p.LargestMap().SpillRecords, Unevenness: im.unevenness()})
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

// unevenness finds how uneven a combining job's spills must have been, where its merges
// rewrote less than they would have with equal spills.
func (im *importer) unevenness() float64 {
	const most, steps = 0.9, 1 << 16
	job := im.job
	job.Combiner.Seen = slices.Clone(job.Combiner.Seen)
	found := sort.Search(steps, func(step int) bool {
		for i := range job.Combiner.Seen {
			job.Combiner.Seen[i].Unevenness = most * float64(step) / steps
		}
		return job.Predict(job.FittedAt).Map.Counters.SpilledRecords <= im.spilledByMaps()
	})
	return units.RoundTo(most*float64(found%steps)/steps, 6) // 0 if no value fits
}

// fitOutput measures what reducers write, and what each task writes besides data.
func (im *importer) fitOutput() {
	job, run := &im.job, im.run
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
	if newJVMs(im.run) && surplus > leastJobXML && surplus < mostJobXML {
		job.JobFileBytes = math.Round(surplus)
	}
}

// newJVMs reports whether each task had a container and a JVM of its own. Only on a
// cluster are a task's physical memory and CPU time measured.
func newJVMs(run *runs.Run) bool {
	return !run.Local && !run.Uber && run.Totals.Get(runs.PhysicalMemoryBytes)+run.Totals.Get(runs.CPUMillis) > 0
}

// inferCompression notices map output that is smaller on disk than its records.
// That holds whatever the site files say, since a job may turn compression on itself.
func (im *importer) inferCompression() {
	t, ran := &im.totals, &im.job.FittedAt
	if ran.Compress || t.materialized == 0 || t.Records == 0 || t.combined && !im.facts.Assumed.Has(setting.Compress) {
		return
	}
	plain := t.Bytes
	if t.combined { // which may itself narrow the records a little
		plain = 0.9 * t.Bytes * t.shipped / t.Records
	}
	if t.materialized < plain {
		ran.Compress = true
		im.facts.Assumed.Add(setting.Compress)
		im.facts.Run.Shown &^= setting.Keys(setting.Compress)
		if im.facts.Assumed.Has(setting.CompressCodec) {
			ran.Codec = setting.Snappy
		}
		im.caveats = append(im.caveats, Caveat{Code: assumedCompressed, Of: ran.Codec.String()})
	}
}
