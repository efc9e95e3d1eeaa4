// Package infer turns runs of one job into what the model and the guard need.
//
// [Facts] takes what a run shows, and [State] adds the user's settings to that. [Runs] does
// both, and then infers the rest: the groups of tasks, the settings that nothing
// states, the combiner's curve and the costs. Each guess leaves a [Caveat].
package infer

import (
	"cmp"
	"slices"

	"spillway/model"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios/check"
	"spillway/scenarios/runs"
)

// Options add what the runs leave out.
type Options struct {
	Ran       setting.Overrides
	Hadoop    setting.Version
	Hardware  model.Hardware
	MapGroups int // the most, if fewer than MaxGroups
}

// A Result is all that was made of the runs.
type Result struct {
	Newest  *runs.Run
	Job     model.Job
	Facts   memory.Facts
	Caveats []Caveat
}

// A draft is one run on its way to becoming a result. Its job's FittedAt holds the
// run's settings as far as they are worked out.
type draft struct {
	run       *runs.Run
	mapGroups int
	totals    mapTotals
	job       model.Job
	facts     memory.Facts
	caveats   []Caveat
	// members lists the tasks behind each group of maps and of reducers.
	mapMembers, reduceMembers [][]*runs.Task
}

// Runs makes one job of its runs. The newest gives the tasks and the current settings;
// all of them shape the combiner's curve and the costs.
func Runs(opts Options, observed ...*runs.Run) (Result, error) {
	observed, err := runsOfOneJob(observed)
	if err != nil {
		return Result{}, err
	}
	var modelled []*draft
	var newest *draft
	for _, run := range observed {
		if newest, err = newDraft(run, opts); err != nil {
			return Result{}, err
		}
		switch {
		case newest.facts.Run.Outcome == memory.NoRun && len(observed) > 1:
			return Result{}, runs.Fault(run.Source, "is a configuration, not a run", "give it as a site file beneath the runs")
		case newest.facts.Run.Outcome != memory.NoRun && len(newest.job.Maps) > 0:
			modelled = append(modelled, newest)
		}
	}
	if slices.Contains(modelled, newest) {
		shareDataflow(modelled)
	} else {
		modelled = nil // older runs cannot stand in for one that has no maps
	}
	newest.fitTimes(modelled, opts.Hardware.Name != "")
	for _, d := range modelled {
		newest.checkAgainst(d)
	}
	newest.syncSettings()
	newest.keepCounts()
	return Result{newest.run, newest.job, newest.facts, newest.caveats}, nil
}

// newDraft takes one run through the steps that need no other. Each builds on those before.
func newDraft(run *runs.Run, opts Options) (*draft, error) {
	d := &draft{run: completed(run, opts.Ran), mapGroups: cmp.Or(min(opts.MapGroups, MaxGroups), MaxGroups)}
	d.totals = separate(d.run)
	d.facts, d.caveats = Facts(d.run, opts.Hadoop, opts.Ran)
	if guess := d.guessMaps(); guess != nil {
		d.facts, d.caveats = Facts(d.run, opts.Hadoop, opts.Ran) // the number of reducers may have followed
		d.caveats = append(d.caveats, *guess)
	}
	d.job = model.Job{
		Hadoop: d.facts.Hadoop, FittedAt: d.facts.Run.Settings, OutputRatio: 1,
		Costs: model.DefaultCosts(), Hardware: cmp.Or(opts.Hardware, model.Profiles()[0]),
		WholeHeap: d.facts.Launch.WholeHeap(),
	}
	if err := d.job.FittedAt.Validate(); err != nil {
		return nil, runs.Fault(d.run.Source, err.Error(), "")
	}
	d.inferCompression()
	if err := d.readMaps(); err != nil {
		return nil, err
	}
	d.syncSettings()
	d.readPartitions()
	d.readCluster()
	d.noteOddities()
	return d, nil
}

// syncSettings gives the facts the run's settings as inferred so far, and guesses again what depends on them.
func (d *draft) syncSettings() {
	changes := d.facts.Current.Only(d.facts.Given)
	d.facts.Run.Settings = d.job.FittedAt
	d.facts.Guess()
	d.job.FittedAt, d.facts.Current = d.facts.Run.Settings, d.facts.Run.Settings
	d.facts.Change(changes)
}

func (d *draft) note(code Code, figures ...float64) {
	d.caveats = append(d.caveats, Caveat{Code: code, Figures: figures})
}

// keepCounts keeps what no prediction needs, but a diagnosis does.
func (d *draft) keepCounts() {
	job, run := &d.job, d.run
	job.Evidence.Inferred = d.mapMembers == nil && d.facts.Run.Outcome != memory.NoRun
	if d.facts.Run.Outcome == memory.Succeeded {
		job.InputFiles = float64(cmp.Or(run.ListedFiles, run.Conf.InputFiles))
		job.Keys, job.Results = run.Totals.Float(runs.ReduceInputGroups), run.Totals.Float(runs.ReduceOutputRecords)
	}
	// A file format that made one map of more than two splits could not split that file.
	ran, plan := &job.FittedAt, &d.facts.Launch.Plan
	split := float64(max(ran.BlockBytes, ran.SplitBytes, run.Conf.MinSplitBytes))
	whole, _ := model.Splits(job.LargestMap().InputBytes, 2*split)
	if format := plan.Format(); whole > 0 && job.InputFiles == float64(job.MapTasks()) && format.Splits() &&
		!format.JoinsFiles() && !d.facts.Assumed.Has(setting.BlockBytes) {
		plan.Input = launch.WholeFiles
	}
}

func (d *draft) noteOddities() {
	if d.run.OneTask && len(d.job.Maps) > 0 {
		d.note(oneMap)
	}
	if n := d.run.SpillLog.Oversized; n > 0 {
		d.note(oversizedRecords, float64(n))
	}
	use, s := d.facts.Run.Usage[setting.Map], &d.job.FittedAt
	if mb := max(use.CommittedMB, use.CommittedBoundMB); s.Sorts() && mb > 0 && mb < s.SortMB &&
		!d.facts.Assumed.Has(setting.SortMB) {
		d.note(bufferAboveHeap, float64(mb), float64(s.SortMB))
	}
}

// completed returns a run with what its tasks and the stated settings add to it.
func completed(stated *runs.Run, ran setting.Overrides) *runs.Run {
	run := *stated
	if run.Reducers == runs.Unknown && ran.Keys.Has(setting.Reducers) {
		run.Reducers, run.Warnings = ran.Values.Reducers, slices.Clone(run.Warnings)
		run.InferTasks()
	}
	ofTasks := runs.Sum(run.MapTasks)
	if !run.Totals.Has(runs.MapOutputRecords) && !run.MapTotals.Has(runs.MapOutputRecords) {
		run.MapTotals = ofTasks
	}
	// A few task logs beside the job's counters are no sample of it.
	const smallestSample = 100
	if len(run.MapTasks) < min(run.Maps, smallestSample) &&
		run.Totals.Get(runs.MapOutputRecords) > ofTasks.Get(runs.MapOutputRecords) {
		run.MapTasks = nil
	}
	// A job's counters cover only the maps that finished.
	finished := run.Totals.Get(runs.LaunchedMaps) - run.Totals.Get(runs.FailedMaps) - run.Totals.Get(runs.KilledMaps)
	if run.Status.Partial() && len(run.MapTasks) == 0 && finished > 0 &&
		(run.Maps == runs.Unknown || finished < int64(run.Maps)) {
		run.Maps = int(finished)
	}
	return &run
}

// checkAgainst notes where the draft fails to predict a run that it came from.
func (d *draft) checkAgainst(other *draft) {
	job := d.job
	job.Maps, job.Partitions, job.FittedAt = other.job.Maps, other.job.Partitions, other.job.FittedAt
	for _, f := range check.Figures(&job, job.FittedAt, other.run) {
		if f.Disagrees() && !other.facts.Run.Outcome.Died() {
			d.job.Evidence.Disputed = true
			d.caveats = append(d.caveats, Caveat{disagreement, f.Name, []float64{f.Predicted, f.Observed}})
		}
	}
}
