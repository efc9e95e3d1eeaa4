// Package infer turns runs of one job into what the model and the guard need.
//
// [Facts] takes what a run shows, and [State] adds the user's settings to that. [Runs] does
// both, and then infers the rest: the groups of tasks, the settings that nothing
// states, the combiner's curve and the costs. Each guess leaves a [Caveat].
package infer

import (
	"cmp"
	"slices"

	"spillway/internal/check"
	"spillway/internal/runs"
	"spillway/model"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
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

// An importer works out the job of one run. The job's FittedAt holds the run's settings,
// as far as they are known yet.
type importer struct {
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
	var modelled []*importer
	var newest *importer
	for _, run := range observed {
		if newest, err = importRun(run, opts); err != nil {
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
	for _, im := range modelled {
		newest.checkAgainst(im)
	}
	newest.syncSettings()
	newest.keepForDiagnoses()
	return Result{newest.run, newest.job, newest.facts, newest.caveats}, nil
}

// importRun takes one run through the steps that need no other. Each builds on those before.
func importRun(run *runs.Run, opts Options) (*importer, error) {
	im := &importer{run: completed(run, opts.Ran), mapGroups: cmp.Or(min(opts.MapGroups, MaxGroups), MaxGroups)}
	im.totals = totalsOfMaps(im.run)
	im.facts, im.caveats = Facts(im.run, opts.Hadoop, opts.Ran)
	if guess := im.guessMaps(); guess != nil {
		im.facts, im.caveats = Facts(im.run, opts.Hadoop, opts.Ran) // the number of reducers may have followed
		im.caveats = append(im.caveats, *guess)
	}
	im.job = model.Job{
		Hadoop: im.facts.Hadoop, FittedAt: im.facts.Run.Settings, OutputRatio: 1,
		Costs: model.DefaultCosts(), Hardware: cmp.Or(opts.Hardware, model.Profiles()[0]),
		WholeHeap: im.facts.Launch.WholeHeap(),
	}
	if err := im.job.FittedAt.Validate(); err != nil {
		return nil, runs.Fault(im.run.Source, err.Error(), "")
	}
	im.inferCompression()
	if err := im.readMaps(); err != nil {
		return nil, err
	}
	im.syncSettings()
	im.readPartitions()
	im.readCluster()
	im.noteUnusualMaps()
	return im, nil
}

// syncSettings gives the facts the run's settings as inferred so far, and guesses again what depends on them.
func (im *importer) syncSettings() {
	changes := im.facts.Current.Only(im.facts.Given)
	im.facts.Run.Settings = im.job.FittedAt
	im.facts.Guess()
	im.job.FittedAt, im.facts.Current = im.facts.Run.Settings, im.facts.Run.Settings
	im.facts.Change(changes)
}

func (im *importer) note(code Code, figures ...float64) {
	im.caveats = append(im.caveats, Caveat{Code: code, Figures: figures})
}

// keepForDiagnoses keeps what no prediction needs, but a diagnosis does.
func (im *importer) keepForDiagnoses() {
	job, run := &im.job, im.run
	job.Evidence.Inferred = im.mapMembers == nil && im.facts.Run.Outcome != memory.NoRun
	if im.facts.Run.Outcome == memory.Succeeded {
		job.InputFiles = float64(cmp.Or(run.ListedFiles, run.Conf.InputFiles))
		job.Keys, job.Results = run.Totals.Float(runs.ReduceInputGroups), run.Totals.Float(runs.ReduceOutputRecords)
	}
	// A file format that made one map of more than two splits could not split that file.
	ran, plan := &job.FittedAt, &im.facts.Launch.Plan
	split := float64(max(ran.BlockBytes, ran.SplitBytes, run.Conf.MinSplitBytes))
	whole, _ := model.Splits(job.LargestMap().InputBytes, 2*split)
	if format := plan.Format(); whole > 0 && job.InputFiles == float64(job.MapTasks()) && format.Splits() &&
		!format.JoinsFiles() && !im.facts.Assumed.Has(setting.BlockBytes) {
		plan.Input = launch.WholeFiles
	}
}

func (im *importer) noteUnusualMaps() {
	if im.run.OneTask && len(im.job.Maps) > 0 {
		im.note(oneMap)
	}
	if n := im.run.SpillLog.Oversized; n > 0 {
		im.note(oversizedRecords, float64(n))
	}
	use, s := im.facts.Run.Usage[setting.Map], &im.job.FittedAt
	if mb := max(use.CommittedMB, use.CommittedBoundMB); s.Sorts() && mb > 0 && mb < s.SortMB &&
		!im.facts.Assumed.Has(setting.SortMB) {
		im.note(bufferAboveHeap, float64(mb), float64(s.SortMB))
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
	// A few task logs are too small a sample, so the job's counters are used instead.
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

// checkAgainst notes where the job fails to predict a run that it came from.
func (im *importer) checkAgainst(other *importer) {
	job := im.job
	job.Maps, job.Partitions, job.FittedAt = other.job.Maps, other.job.Partitions, other.job.FittedAt
	for _, f := range check.Figures(&job, job.FittedAt, other.run) {
		if f.Disagrees() && !other.facts.Run.Outcome.Died() {
			im.job.Evidence.Disputed = true
			im.caveats = append(im.caveats, Caveat{disagreement, f.Name, []float64{f.Predicted, f.Observed}})
		}
	}
}
