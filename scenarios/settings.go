package scenarios

import (
	"cmp"
	"math"

	"spillway/model"
	"spillway/scenarios/runs"
)

// readSettings takes the run's settings from the options, its configuration and
// its counters, in that order of trust, and Hadoop's defaults for the rest.
func (o *observation) readSettings(opts Options) error {
	run, job := o.run, &o.Job
	// Hadoop 2 has the smaller default heap, so it is the safer guess.
	job.Hadoop = cmp.Or(opts.Hadoop, run.Hadoop, model.Hadoop2)

	stated := o.settingsInCounters()
	stated.Merge(run.Conf.Settings)
	// A site file's reducer count is only a default, and a combiner may never run.
	if run.Reducers != runs.Unknown {
		stated.Set(model.Reducers, float64(run.Reducers))
	}
	if o.totals.records > 0 {
		stated.Values.Combiner = o.totals.combined
		stated.Keys.Add(model.Combiner)
	}
	for k := range (stated.Keys & opts.Ran.Keys).All() {
		if said, given := stated.Values.Text(k), opts.Ran.Values.Text(k); said != given {
			o.warnf("The run itself shows %s=%s, but %s was given and is used.", k, said, given)
		}
	}
	stated.Merge(opts.Ran)
	o.NoteFlags(opts.Ran)
	o.MapJVM.HasMaxHeap = o.MapJVM.HasMaxHeap || opts.Ran.Keys.Has(model.MapHeapMB)
	o.ReduceJVM.HasMaxHeap = o.ReduceJVM.HasMaxHeap || opts.Ran.Keys.Has(model.ReduceHeapMB)
	if !o.totals.combined { // without counters of its own there is no curve for one
		stated.Values.Combiner = false
	}

	job.Ran, o.Assumed = resolve(job.Hadoop, stated), model.AllKeys&^stated.Keys
	o.Assumed &^= model.Keys(model.SplitBytes, model.ReduceMemoryBytes, model.RecordPercent)
	if o.Assumed.Has(model.MinAllocationMB) { // the containers that were granted are whole steps
		job.Ran.MinAllocationMB = gcd(job.Ran.MinAllocationMB, gcd(job.Ran.MapContainerMB, job.Ran.ReduceContainerMB))
	}
	o.inferCompression()
	job.Memory.Survived = run.Status == runs.Succeeded
	return job.Ran.Validate()
}

// settingsInCounters finds the containers from the time that tasks held them.
func (o *observation) settingsInCounters() (found model.Overrides) {
	c := &o.run.Totals
	container := func(k model.Key, mbMillis, millis runs.Counter) {
		const least, most = 32, 1 << 20
		if mb := math.Round(c.Float(mbMillis) / c.Float(millis)); mb >= least && mb <= most {
			found.Set(k, mb)
		}
	}
	container(model.MapContainerMB, runs.MapMBMillis, runs.MapMillis)
	container(model.ReduceContainerMB, runs.ReduceMBMillis, runs.ReduceMillis)
	return found
}

// inferCompression notices map output that is smaller on disk than its records.
// Site files cannot gainsay that, since a job may turn compression on itself.
func (o *observation) inferCompression() {
	t, ran := &o.totals, &o.Job.Ran
	if ran.Compress || t.materialized == 0 || t.records == 0 || t.combined && !o.Assumed.Has(model.Compress) {
		return
	}
	plain := t.bytes
	if t.combined { // which may itself narrow the records a little
		plain = 0.9 * t.bytes * t.shipped / t.records
	}
	if t.materialized < plain {
		ran.Compress = true
		o.Assumed.Add(model.Compress)
		if o.Assumed.Has(model.CompressCodec) {
			ran.Codec = model.Snappy
		}
		o.notef("Map output is smaller on disk than its records, so it is taken to be compressed, with %s.", ran.Codec)
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
