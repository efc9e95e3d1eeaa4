package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"spillway/model"
	"spillway/scenarios/calibrate"
	"spillway/scenarios/internal/form"
	"spillway/scenarios/runs"
	"spillway/scenarios/runs/load"
)

// unstated marks a need for memory that a file leaves out.
const unstated = -1

// Parse reads a scenario file. The name is for error messages.
func Parse(name string, text []byte, opts Options) (*Scenario, error) {
	d := document{Scenario: &Scenario{Job: model.Job{
		Costs:       model.DefaultCosts().InNewJVMs(),
		Hardware:    model.Profiles()[0],
		OutputRatio: 1,
		Memory:      model.Memory{MapperMB: unstated, ReducerMB: unstated},
	}}}
	if err := form.Read(name, text, d.schema()); err != nil {
		return nil, err
	}
	if err := d.complete(); err != nil {
		return nil, &runs.Error{File: name, Problem: err.Error()}
	}
	if err := d.amend(opts); err != nil {
		return nil, err
	}
	d.keepUnstatedHeap()
	return d.Scenario, nil
}

// Marshal returns the scenario's file.
func (s *Scenario) Marshal() ([]byte, error) {
	d := document{Scenario: s, version: FormatVersion}
	// The main settings are spelt out even at their defaults, as places to edit.
	shown := model.Keys(model.SortMB, model.SpillPercent, model.SortFactor, model.Combiner, model.Compress, model.Reducers,
		model.MapContainerMB, model.MapHeapMB, model.ReduceContainerMB, model.ReduceHeapMB)
	defaults := model.Defaults(s.Job.Hadoop)
	d.settings = s.Job.Ran.Only(shown | defaults.Diff(&s.Job.Ran))
	for _, ran := range s.Job.Evidence.Runs {
		d.runs = append(d.runs, ran.Only(ran.Diff(&s.Job.Ran)))
	}
	return form.Write(d.schema(), "A Spillway scenario. Sizes are binary; a bare size is in bytes.")
}

// complete works out what the file's shorthands stand for.
func (d *document) complete() error {
	job := &d.Job
	job.Hadoop = cmp.Or(job.Hadoop, model.Hadoop3)
	d.completeCombiner()
	job.Ran = resolve(job.Hadoop, d.settings)
	d.NoteFlags(d.settings)
	if job.Ran.Combiner && !job.Keys.Known() {
		return errors.New("the combiner is on, but nothing says what it removes; add a line like \"combiner: {keys: 50000}\"")
	}
	if err := errors.Join(job.Ran.Validate(), d.completePartitions()); err != nil {
		return err
	}
	for i, g := range job.Maps {
		if g.InputRecords == 0 {
			job.Maps[i].InputRecords = g.Records
		}
	}
	for _, changes := range d.runs {
		job.Evidence.Runs = append(job.Evidence.Runs, changes.Apply(job.Ran))
	}
	if d.mapSeconds > 0 {
		job.Costs[model.MapStart] = model.DefaultCosts()[model.MapStart]
		fit := calibrate.Times([]calibrate.Run{{Job: job, MeanMapSeconds: d.mapSeconds, NewJVMs: true}})
		job.Costs, job.Hardware = fit.Costs, fit.Hardware
		job.Evidence = model.Evidence{Timing: model.TaskTimes, Runs: []model.Settings{job.Ran}}
	}
	if d.reduceSeconds > 0 && job.Ran.Reducers > 0 {
		job.Costs = calibrate.ToReduceSeconds(job, d.reduceSeconds)
	}
	return nil
}

// completeCombiner turns on a combiner that the file describes, unless its
// settings say that the job does not use it yet.
func (d *document) completeCombiner() {
	fitted := d.Job.Keys
	if d.fixedKeys > 0 {
		fitted = model.FixedKeys(d.fixedKeys)
	}
	if len(d.leaves) > 0 {
		var counts []calibrate.KeyCount
		for _, l := range d.leaves {
			counts = append(counts, calibrate.KeyCount{Batches: []model.SpillRun{{Count: 1, Records: l.of}}, Left: l.left})
		}
		fitted = calibrate.Keys(counts)
	}
	d.Job.Keys.Scale, d.Job.Keys.Exponent = fitted.Scale, fitted.Exponent
	if fitted.Known() && !d.settings.Keys.Has(model.Combiner) {
		d.settings.Set(model.Combiner, 1)
	}
}

// completePartitions gives the reducers that are not listed even shares of the rest.
func (d *document) completePartitions() error {
	job := &d.Job
	if len(job.Partitions) == 0 {
		return nil
	}
	tasks, share := job.Ran.Reducers, 1.0
	for _, p := range job.Partitions {
		tasks -= p.Tasks
		share -= float64(p.Tasks) * p.Share
	}
	const rounding = 1e-3
	switch {
	case tasks < 0:
		return fmt.Errorf("partitions lists %d reducers, and %s is %d; make them agree", job.Ran.Reducers-tasks, model.Reducers, job.Ran.Reducers)
	case share < -rounding || tasks == 0 && math.Abs(share) > rounding:
		return fmt.Errorf("the shares of partitions, times their tasks, add up to %.4g; make that 1", 1-share)
	case tasks > 0:
		job.Partitions = append(job.Partitions, model.Partition{Tasks: tasks, Share: max(0, share) / float64(tasks)})
	}
	return nil
}

// amend applies the options. Site files lie beneath a run's own settings, so in
// a measured scenario they replace only what was assumed.
func (d *document) amend(opts Options) error {
	var changes model.Overrides
	if len(opts.Conf) > 0 {
		conf, _, err := load.Conf(opts.Conf...)
		if err != nil {
			return err
		}
		changes = conf.Settings
		if d.Origin == Measured {
			changes.Keys &= d.Assumed
		}
		d.Final |= conf.Final
		d.warnOfNativeCollector(&conf)
		if changes.Keys.Has(model.MapHeapMB) {
			d.MapJVM = conf.MapJVM
		}
		if changes.Keys.Has(model.ReduceHeapMB) {
			d.ReduceJVM = conf.ReduceJVM
		}
	}
	changes.Merge(opts.Ran)

	job := &d.Job
	job.Hadoop = cmp.Or(opts.Hadoop, job.Hadoop)
	job.Hardware = cmp.Or(opts.Hardware, job.Hardware)
	if job.Hadoop != model.Hadoop1 {
		changes.Keys &^= model.Keys(model.RecordPercent)
	}
	slices.SortStableFunc(job.Maps, model.LargestFirst)
	return d.Vary(Variation{Settings: changes})
}

// keepUnstatedHeap leaves a mapper or reducer of unknown needs all that it has.
func (d *document) keepUnstatedHeap() {
	memory, ran := &d.Job.Memory, &d.Job.Ran
	if memory.MapperMB == unstated {
		memory.MapperMB = max(model.FrameworkMB, usable(ran, ran.MapHeapMB, ran.MapContainerMB)-ran.SortMB)
	}
	if memory.ReducerMB == unstated {
		memory.ReducerMB = max(0, usable(ran, ran.ReduceHeapMB, ran.ReduceContainerMB)-ran.KeptMB(d.Job.Hadoop))
	}
}
