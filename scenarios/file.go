package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"spillway/internal/calibrate"
	"spillway/internal/runs"
	"spillway/internal/runs/load"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios/internal/form"
	"spillway/scenarios/internal/infer"
)

// Parse reads a scenario file. The name is for error messages.
func Parse(name string, text []byte, opts Options) (*Scenario, error) {
	d := document{Scenario: &Scenario{Job: model.Job{
		Costs: model.DefaultCosts().InNewJVMs(1), Hardware: model.Profiles()[0], OutputRatio: 1,
	}}}
	if err := form.Read(name, text, d.schema()); err != nil {
		return nil, err
	}
	d.migrate()
	d.Job.Hadoop = cmp.Or(opts.Hadoop, d.Job.Hadoop, setting.Hadoop3)
	if stated := opts.Hardware; stated.Name != "" {
		if d.Job.Evidence.Timing == model.PhaseTimes { // which measured the network
			stated.NetworkBytesPerSecond = d.Job.Hardware.NetworkBytesPerSecond
		}
		if d.Origin == Measured && stated.Name != d.Job.Hardware.Name {
			d.unstored = append(d.unstored, "This file's costs were fitted to another disk, so this one is put under the "+
				"job. To say what the run was made on, import it again with --hardware.")
			d.caveats = slices.DeleteFunc(d.caveats, func(c infer.Caveat) bool { return c.Code == infer.DiskOverruled })
		}
		d.Job.Hardware, d.hardwareStated = stated, true
	}
	d.completeCombiner()
	d.completeMemory()
	if err := d.completeJob(); err != nil {
		return nil, &runs.Error{File: name, Problem: err.Error()}
	}
	return d.Scenario, d.applyOptions(opts)
}

// Marshal returns the scenario's file.
func (s *Scenario) Marshal() ([]byte, error) {
	kept := *s
	kept.caveats = slices.DeleteFunc(slices.Clone(s.caveats), func(c infer.Caveat) bool { return !stored(c) })
	d := document{Scenario: &kept, version: FormatVersion}
	s.format1.restore(&kept)
	facts := &kept.Memory
	d.settings = s.written(&facts.Current, facts.Given)
	if facts.Run.Outcome != memory.NoRun || facts.Given != 0 {
		d.ran = s.written(&facts.Run.Settings, 0)
	} else {
		d.settings.Keys |= facts.Run.Shown &^ d.derived()
		facts.Run.Shown = 0
	}
	for _, ran := range s.Job.Evidence.Runs {
		d.runs = append(d.runs, ran.Changes(&s.Job.FittedAt))
	}
	return form.Write(d.schema(), "A Spillway scenario. Sizes are binary; a bare size is in bytes.")
}

// written returns the settings that a file spells out: the main ones, as places to edit,
// and any other that is not at its default. What is guessed or derived is left out.
func (s *Scenario) written(settings *setting.Settings, given setting.KeySet) setting.Overrides {
	main := setting.Keys(setting.SortMB, setting.SpillPercent, setting.SortFactor, setting.Combiner,
		setting.Compress, setting.Reducers) | setting.TaskMemory
	keys := main | settings.Diff(new(setting.Defaults(s.Job.Hadoop))) | given
	return settings.Only(keys &^ (s.derived() &^ given))
}

// derived returns the settings that are worked out anew each time that the file is read.
func (s *Scenario) derived() setting.KeySet {
	switch {
	case s.format1.outdated: // the counters behind its guesses are gone
		return 0
	case s.Origin == MadeUp:
		return setting.TaskMemory &^ s.Memory.Run.Shown
	}
	return memory.Guessed & s.Memory.Assumed
}

// completeMemory works out the run's settings, and the current ones on top of them.
func (d *document) completeMemory() {
	f := &d.Memory
	f.Hadoop = d.Job.Hadoop
	ran := d.ran
	if ran.Keys == 0 { // the file tells of one configuration only
		if ran = d.settings; d.Origin != Measured {
			f.Run.Shown |= ran.Keys &^ f.Assumed
		}
	} else if d.Origin != MadeUp && !d.format1.outdated {
		f.Assumed |= setting.TaskMemory &^ ran.Keys
	}
	f.Run.Settings = ran.Apply(setting.Defaults(f.Hadoop))
	if d.Origin == MadeUp {
		for _, side := range setting.Sides {
			d.deriveMemory(side, ran)
		}
	}
	if !d.format1.outdated {
		f.Guess()
	}
	f.Current, d.Job.FittedAt = f.Run.Settings, f.Run.Settings

	// Settings that differ from the run's were edited, or given with the import.
	edits := d.settings
	if edits.Keys &= edits.Values.Diff(&f.Current) | f.Assumed&^ran.Keys&memory.Guessed; edits.Keys != 0 {
		d.state(&runs.Conf{}, edits)
	}
}

// deriveMemory fills in the heap or container that a made-up job leaves out.
func (d *document) deriveMemory(side setting.Side, stated setting.Overrides) {
	jvm, s := &d.Memory.Launch.JVM[side], &d.Memory.Run.Settings
	jvm.DerivedContainer = true
	jvm.Note(d.Job.Hadoop, side, stated)
	version := d.Job.Hadoop
	if task := s.Task[side]; task.HeapMB > task.ContainerMB && jvm.DerivedContainer { // such a task could not run
		version = setting.Hadoop3
	}
	jvm.Derive(version, side, s)
}

// state adds settings to those that the scenario has.
func (d *document) state(site *runs.Conf, ran setting.Overrides) []infer.Caveat {
	f := &d.Memory
	assumed := f.Assumed
	if d.format1.outdated { // its guesses can be replaced, but not made again
		f.Assumed &^= memory.Guessed &^ (site.Settings.Keys | ran.Keys)
	}
	hidden := assumed &^ f.Assumed
	caveats := infer.State(f, site, ran, d.Origin == MadeUp)
	f.Assumed |= hidden
	return caveats
}

// completeJob works out what the file's shorthands stand for.
func (d *document) completeJob() error {
	job := &d.Job
	if (job.FittedAt.Combiner || d.Memory.Current.Combiner) && !job.Combiner.Known() && len(job.Maps) > 0 {
		return errors.New(`the combiner is on, but nothing says what it removes; add a line like "combiner: {keys: 50000}"`)
	}
	if err := cmp.Or(d.Memory.Current.Validate(), job.FittedAt.Validate(), d.completePartitions()); err != nil {
		return err
	}
	// A mapper is taken to read as many records as it emits. But maps whose costs were fitted to a run
	// really read none, and the mapper's cost is then for the whole task.
	for i, g := range job.Maps {
		if g.InputRecords == 0 && !d.fitted() {
			job.Maps[i].InputRecords = g.Records
		}
	}
	slices.SortStableFunc(job.Maps, model.LargestFirst)
	for _, changes := range d.runs {
		job.Evidence.Runs = append(job.Evidence.Runs, changes.Apply(job.FittedAt))
	}
	if d.mapSeconds > 0 && len(job.Maps) > 0 {
		job.Costs[model.MapStart], job.Costs[model.ReduceStart], job.Costs[model.WarmUp] = 0, 0, 0
		d.format1 = format1{outdated: d.format1.outdated, memory: d.format1.memory} // its costs are replaced
		if !job.Cluster.Known() {
			job.Cluster.TasksPerCore = cmp.Or(job.Cluster.TasksPerCore, 1)
		}
		calibrate.Times([]calibrate.Run{{Job: job, MapSeconds: d.mapSeconds, NewJVMs: true}}, d.hardwareStated)
	}
	if d.reduceSeconds > 0 && job.FittedAt.Sorts() && len(job.Maps) > 0 {
		calibrate.ToReduceSeconds(job, d.reduceSeconds)
	}
	return nil
}

// fitted reports whether the costs were fitted to a run.
func (d *document) fitted() bool {
	return d.Origin == Measured && d.Job.Evidence.Timing != model.Untimed
}

// completeCombiner turns on a combiner that the file describes, unless its
// settings say that the job does not use it yet.
func (d *document) completeCombiner() {
	fitted := d.Job.Combiner
	if d.fixedKeys > 0 {
		fitted = model.FixedKeys(d.fixedKeys)
	}
	if len(d.leaves) > 0 {
		var counts []calibrate.KeyCount
		for _, l := range d.leaves {
			counts = append(counts, calibrate.KeyCount{Batches: []model.SpillRun{{Count: 1, Records: l.of}}, Left: l.left})
		}
		fitted = calibrate.Keys(counts, calibrate.Identifiers)
		for i := range fitted.Seen {
			fitted.Seen[i].Unevenness = d.Job.Combiner.Unevenness
		}
	}
	c := &d.Job.Combiner
	c.Scale, c.Exponent, c.Vocabulary, c.Seen = fitted.Scale, fitted.Exponent, fitted.Vocabulary, fitted.Seen
	if fitted.Known() && !d.settings.Keys.Has(setting.Combiner) {
		d.settings.Set(setting.Combiner, 1)
	}
}

// completePartitions gives the reducers that are not listed even shares of the rest.
func (d *document) completePartitions() error {
	job := &d.Job
	if len(job.Partitions) == 0 {
		return nil
	}
	tasks, share := job.FittedAt.Reducers, 1.0
	for _, p := range job.Partitions {
		tasks -= p.Tasks
		share -= float64(p.Tasks) * p.Share
	}
	const rounding = 1e-3
	switch {
	case tasks < 0:
		return fmt.Errorf("partitions lists %d reducers, and %s is %d; make them agree",
			job.FittedAt.Reducers-tasks, setting.Reducers, job.FittedAt.Reducers)
	case share < -rounding || tasks == 0 && math.Abs(share) > rounding:
		return fmt.Errorf("the shares of partitions, times their tasks, add up to %.4g; make that 1", 1-share)
	case tasks > 0:
		job.Partitions = append(job.Partitions, model.Partition{Tasks: tasks, Share: max(0, share) / float64(tasks)})
	}
	return nil
}

// applyOptions applies the options.
func (d *document) applyOptions(opts Options) error {
	site, err := load.Conf(context.Background(), d.Job.Hadoop, opts.Conf...)
	if err != nil {
		return err
	}
	d.caveats = append(d.caveats, d.state(&site, opts.Ran)...)
	job := &d.Job
	job.WholeHeap, job.Input = d.Memory.Launch.WholeHeap(), d.Memory.Launch.Format()
	// Of the run's settings, only these say what its tasks were.
	tasks := job.FittedAt.Only(setting.Tasks)
	if d.Origin == MadeUp {
		job.FittedAt = tasks.Apply(d.Memory.Run.Settings)
	}
	return errors.Join(d.Memory.Current.Validate(), job.AllowsAll(d.Memory.Current.Changes(&job.FittedAt)))
}
