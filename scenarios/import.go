package scenarios

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"spillway/model"
	"spillway/scenarios/calibrate"
	"spillway/scenarios/check"
	"spillway/scenarios/runs"
)

// An observation is one run on its way to becoming a scenario.
type observation struct {
	Scenario
	run    *runs.Run
	totals mapTotals
	// members lists the tasks behind each group of maps and of reducers.
	mapMembers, reduceMembers [][]*runs.Task
}

// Import turns runs of one job into a scenario. The newest run gives the tasks
// and the current settings; all of them shape the combiner's curve and the costs.
func Import(opts Options, observed ...*runs.Run) (*Scenario, error) {
	observed, err := runsOfOneJob(observed)
	if err != nil {
		return nil, err
	}
	all := make([]*observation, len(observed))
	for i, run := range observed {
		if all[i], err = observe(run, opts, len(observed) == 1); err != nil {
			return nil, err
		}
	}
	newest := all[len(all)-1]
	if newest.Origin == Measured {
		shareDataflow(all)
		newest.fitTimes(all, opts.Hardware.Name != "")
		for _, o := range all {
			newest.checkAgainst(o)
		}
	}
	newest.noteAssumed()

	// Passing through its own file checks the scenario, and makes it predict
	// exactly what that file will.
	text, err := newest.Marshal()
	if err != nil {
		return nil, err
	}
	s, err := Parse(newest.run.Source, text, Options{})
	if err != nil {
		return nil, fmt.Errorf("%s: its figures cannot be those of a real job: %w", newest.run.Source, err)
	}
	return s, nil
}

func observe(run *runs.Run, opts Options, alone bool) (*observation, error) {
	run = completed(run, opts.Ran)
	o := &observation{run: run, Scenario: Scenario{
		Name: run.Name, Origin: Measured, Final: run.Conf.Final,
		MapJVM: run.Conf.MapJVM, ReduceJVM: run.Conf.ReduceJVM, IgnoresFlags: run.IgnoresFlags,
		Warnings: slices.Clone(run.Warnings[:min(len(run.Warnings), maxLines/4)]),
		Job:      model.Job{Costs: model.DefaultCosts(), Hardware: cmp.Or(opts.Hardware, model.Profiles()[0]), OutputRatio: 1},
	}}
	if run.ID != "" {
		o.About = "Imported from " + run.ID + "."
	}
	o.totals = separate(run)
	if err := o.readSettings(opts); err != nil {
		return nil, &runs.Error{File: run.Source, Problem: err.Error()}
	}
	if err := o.readMaps(alone); err != nil {
		return nil, err
	}
	o.readPartitions()
	o.readMemory()
	o.readCluster()
	o.warnOfOddRuns()
	return o, nil
}

// completed returns a run with what its tasks and the stated settings add to it.
func completed(stated *runs.Run, ran model.Overrides) *runs.Run {
	run := *stated
	if run.Reducers == runs.Unknown && ran.Keys.Has(model.Reducers) {
		run.Reducers, run.Warnings = ran.Values.Reducers, slices.Clone(run.Warnings)
		run.InferTasks()
	}
	ofTasks := runs.Sum(run.MapTasks)
	if !run.Totals.Has(runs.MapOutputRecords) && !run.MapTotals.Has(runs.MapOutputRecords) {
		run.MapTotals = ofTasks
	}
	// A few task logs beside the job's counters are no sample of it.
	const smallestSample = 100
	if len(run.MapTasks) < min(run.Maps, smallestSample) && run.Totals.Get(runs.MapOutputRecords) > ofTasks.Get(runs.MapOutputRecords) {
		run.MapTasks = nil
	}
	// A job's counters cover only the maps that finished.
	finished := run.Totals.Get(runs.LaunchedMaps) - run.Totals.Get(runs.FailedMaps) - run.Totals.Get(runs.KilledMaps)
	if run.Status.Partial() && len(run.MapTasks) == 0 && finished > 0 && (run.Maps == runs.Unknown || finished < int64(run.Maps)) {
		run.Maps = int(finished)
	}
	return &run
}

func (o *observation) warnOfOddRuns() {
	run := o.run
	if run.Status == runs.Failed || run.Status == runs.Killed {
		o.warnf("The job did not succeed. Only the maps that finished are modelled, and they may not be the ones in trouble.")
	}
	if run.OneTask {
		o.warnf("This is one map of the job. Others may be larger; the job's history has them all.")
	}
	if run.Uber {
		o.warnf("The job ran inside its application master, so its tasks' heaps and containers have no effect and are left alone.")
		o.Final |= model.Heaps | model.Keys(model.MapContainerMB, model.ReduceContainerMB)
	}
	o.warnOfNativeCollector(&run.Conf)
	if n := run.SpillLog.Oversized; n > 0 {
		o.warnf("The log shows %s larger than the buffer. Each is a spill of its own, and is not combined.", model.Plural(n, "record"))
	}
}

func (s *Scenario) warnOfNativeCollector(conf *runs.Conf) {
	if conf.NativeCollector {
		s.warnf("The job asks for the native collector. If a map's log shows that it ran, this model does not apply.")
	}
}

// fitTimes calibrates the costs on every run that has times.
func (o *observation) fitTimes(all []*observation, hardwareStated bool) {
	var timed []calibrate.Run
	evidence := &o.Job.Evidence
	for _, other := range all {
		if run, timing := other.times(); timing != model.Untimed {
			timed = append(timed, run)
			evidence.Timing = max(evidence.Timing, timing)
			evidence.Runs = append(evidence.Runs, other.Job.Ran)
		}
	}
	if len(timed) == 0 {
		o.Job.Costs = o.Job.Costs.InNewJVMs()
		return
	}
	profile := o.Job.Hardware
	fit := calibrate.Times(timed)
	o.Job.Costs, o.Job.Hardware = fit.Costs, fit.Hardware
	for _, rate := range []*float64{&o.Job.Hardware.DiskBytesPerSecond, &o.Job.Hardware.NetworkBytesPerSecond} {
		*rate = max(1, math.Round(model.RoundTo(*rate/model.MiB, 3)*model.MiB))
	}

	const overruledBy = 2
	if change := profile.DiskBytesPerSecond / fit.Hardware.DiskBytesPerSecond; change > overruledBy || change < 1.0/overruledBy {
		o.Job.Hardware.Name = "fitted"
		if hardwareStated || evidence.Timing == model.PhaseTimes {
			o.notef("The run's times overrule the disk of the %s profile.", profile.Name)
		}
	}
	if stretch := timed[len(timed)-1].Stretch; stretch > 2 {
		o.notef("Maps took %.1f times their CPU time. That is put down to busy nodes, which slow every phase alike.", stretch)
	}
}

// checkAgainst warns where the scenario fails to predict a run that it came from.
func (o *observation) checkAgainst(other *observation) {
	job := o.Job
	job.Maps, job.Partitions, job.Ran = other.Job.Maps, other.Job.Partitions, other.Job.Ran
	var wrong []string
	for _, f := range check.Figures(&job, job.Ran, other.run) {
		if f.Disagrees() {
			wrong = append(wrong, fmt.Sprintf("%s is predicted as %.0f and was %.0f", f.Name, f.Predicted, f.Observed))
		}
	}
	if len(wrong) > 0 {
		o.Job.Evidence.Disputed = true
		o.warnf("The model disagrees with the run itself (%s): %s. Check the settings given with --ran or --conf before you rely on it.",
			cmp.Or(other.run.ID, "its counters"), strings.Join(wrong, "; "))
	}
}

// noteAssumed names the guessed settings that matter most.
func (o *observation) noteAssumed() {
	main := model.Keys(model.SortMB, model.SpillPercent, model.SortFactor, model.MapHeapMB, model.MapContainerMB)
	if guessed := o.Assumed & main; guessed != 0 && o.Job.Ran.Reducers > 0 {
		o.notef("The input does not state these settings, taken as: %s. Give the real ones with --ran or --conf.", o.Job.Ran.Only(guessed))
	}
}
