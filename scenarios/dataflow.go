package scenarios

import (
	"math"
	"slices"
	"sort"

	"spillway/model"
	"spillway/scenarios/calibrate"
	"spillway/scenarios/runs"
)

// keyCounts states the run's combiner counters as points of its curve. It reports
// false if the settings and the counters disagree on whether merges combined.
func (o *observation) keyCounts() (counts []calibrate.KeyCount, agree bool) {
	job, t := &o.Job, &o.totals
	shipped, recombined := calibrate.KeyCount{Left: t.shipped}, calibrate.KeyCount{Left: t.recombined}
	for _, g := range job.Maps {
		spills := job.SpillRuns(g, &job.Ran)
		for i := range spills {
			spills[i].Count *= g.Tasks
		}
		if job.Spills(g, &job.Ran) >= max(2, job.Ran.MinSpills) {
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

// fitKeys fits the curve. With a single count, the keys that the reducers of the
// whole job saw give its second point.
func fitKeys(counts []calibrate.KeyCount, o *observation) model.KeyCurve {
	if keys := o.run.Totals.Float(runs.ReduceInputGroups); len(counts) == 1 && keys > 0 {
		whole := []model.SpillRun{{Count: 1, Records: o.totals.records}}
		counts = append(counts, calibrate.KeyCount{Batches: whole, Left: keys, Rough: true})
	}
	curve := calibrate.Keys(counts)
	curve.Scale, curve.Exponent = model.RoundTo(curve.Scale, 9), model.RoundTo(curve.Exponent, 9)
	curve.InReducers = o.totals.inReducers || o.run.Conf.OldAPICombiner || o.Job.Hadoop == model.Hadoop1
	return curve
}

// shareDataflow fits what all runs of a job have in common: the combiner's curve,
// the width of records on disk, and how well they compress.
func shareDataflow(all []*observation) {
	newest := all[len(all)-1]
	var counts []calibrate.KeyCount
	var lastCombined *observation
	for _, o := range all {
		if o.totals.combined && o.Job.Ran.Reducers > 0 && o.totals.records > 0 {
			own, _ := o.keyCounts() // a disagreement shows when the run is checked
			counts, lastCombined = append(counts, own...), o
		}
	}
	shared := model.Job{}
	if lastCombined != nil {
		shared.Keys = fitKeys(counts, lastCombined)
		if len(counts) == 1 {
			newest.notef("The combiner was seen at one spill size only, so its effect at others is an estimate. " +
				"Import a second run with another buffer to measure it.")
		}
	}
	// Plain runs go first, since a compressed one cannot tell width from ratio.
	byCompression := slices.Clone(all)
	slices.SortStableFunc(byCompression, func(a, b *observation) int {
		return int(a.Job.Ran.Get(model.Compress) - b.Job.Ran.Get(model.Compress))
	})
	for _, o := range byCompression {
		o.adopt(&shared)
		o.fitFileSizes()
		o.fitUnevenness()
		shared = o.Job
	}
	if !newest.Job.Ran.Compress && shared.Ran.Compress { // the ratio holds for that codec
		newest.Job.Ran.Codec = shared.Ran.Codec
	}
	for _, o := range all {
		o.adopt(&shared)
		o.fitOutput()
	}
}

func (o *observation) adopt(from *model.Job) {
	o.Job.Keys, o.Job.FramingBytes, o.Job.CompressRatio = from.Keys, from.FramingBytes, from.CompressRatio
	o.Job.Ran.Combiner = o.Job.Ran.Combiner && from.Keys.Known()
}

// fitFileSizes solves for the one unknown in the size of the maps' output files.
// The size is linear in each, so two trials give it.
func (o *observation) fitFileSizes() {
	job := &o.Job
	if o.totals.materialized == 0 || o.totals.records == 0 || job.Ran.Reducers == 0 {
		return
	}
	unknown, least, most := &job.FramingBytes, 2.0, 10.0
	if job.Ran.Compress {
		unknown, least, most = &job.CompressRatio, 1e-4, 10
	} else if job.Ran.Combiner {
		unknown, least, most = &job.Keys.Widening, -0.1, 1e9
	}
	sizeAt := func(v float64) float64 {
		*unknown = v
		return job.Predict(job.Ran).Map.Counters.MaterializedBytes
	}
	one, two := sizeAt(1), sizeAt(2)
	*unknown = 0
	if two > one {
		*unknown = model.RoundTo(min(max(1+(o.totals.materialized-one)/(two-one), least), most), 10)
	}
}

// fitUnevenness puts it down to uneven spills when a combining job's merges
// rewrote less than equal spills would have made them.
func (o *observation) fitUnevenness() {
	const most, steps = 0.8, 1 << 16
	job := &o.Job
	if !job.Ran.Combiner || job.Predict(job.Ran).LargestMap().MergePasses < 2 {
		return
	}
	found := sort.Search(steps, func(i int) bool {
		job.Keys.Unevenness = most * float64(i) / steps
		return job.Predict(job.Ran).Map.Counters.SpilledRecords <= o.spilledByMaps()
	})
	job.Keys.Unevenness = model.RoundTo(most*float64(found%steps)/steps, 6) // none, if no share will do
}

// fitOutput measures what reducers write, and what each task writes besides data.
func (o *observation) fitOutput() {
	job, run := &o.Job, o.run
	p := job.Predict(job.Ran)
	received := 0.0
	for _, g := range p.Map.Groups {
		received += g.Output.Bytes * float64(g.Tasks)
	}
	if written := writtenBytes(&run.Totals); received > 0 && run.Totals.Has(runs.ReduceOutputRecords) {
		job.OutputRatio = written / received
	}
	surplus := (run.MapTotals.Float(runs.FileBytesWritten) - p.Map.Counters.FileBytesWritten) / float64(p.Map.Tasks)
	const leastJobXML, mostJobXML = 16 * model.KiB, model.MiB
	if o.newJVMs() && surplus > leastJobXML && surplus < mostJobXML {
		job.JobFileBytes = math.Round(surplus)
	}
}

// newJVMs reports whether each task had a container and a JVM of its own. Only a
// node manager measures a task's physical memory.
func (o *observation) newJVMs() bool {
	return !o.run.Local && !o.run.Uber && o.run.Totals.Get(runs.PhysicalMemoryBytes) > 0
}
