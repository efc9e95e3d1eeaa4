// Package fleet chooses one configuration for many jobs.
//
// [Tune] finds the site-wide values that cost a cluster's jobs least in all, without
// endangering or much slowing any one of them, and the jobs that deserve settings of their
// own. [Plan.Ledger] adds up what the jobs waste. [Compare] shows what each of a few scenarios
// loses under the others' recommendations. The package says which job inherits what, and
// leaves every choice to package recommend.
package fleet

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"spillway/model"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

// keys are the settings of the sort that are chosen for all jobs together.
var keys = setting.Keys(setting.SortMB, setting.SpillPercent, setting.SortFactor)

// A Job is a recurring job of a cluster, as its histories show it.
type Job struct {
	// Problem is its newest run that succeeded, or else its newest.
	Problem sweep.Problem
	Sources Sources
	// Deaths has the newest run that died of each cause, newest first, apart from Problem.
	Deaths []Death
	// Launches are all its runs, which may differ in heap.
	Launches []Run

	ID, User string // the id is that of Problem's run
	Runs     int
	// MBSeconds is what all its runs consumed. LostMBSeconds is the part of it that went to runs that
	// died, and to attempts that failed or were killed.
	MBSeconds, LostMBSeconds float64
	QueueShares              map[string]float64 // of MBSeconds, by the queue's name
	Submitted                time.Time
	Warnings                 []string
}

// A Death is a run that died.
type Death struct {
	ID      string
	Problem sweep.Problem
	// MBSeconds is what all runs consumed that died of its cause.
	MBSeconds float64
}

// A Plan is the advice for a cluster.
type Plan struct {
	recommend.Sharing // of the defaults
	Today             setting.Settings
	Shown             setting.KeySet // the sort's keys, and the default containers and heaps where jobs show them
	// Saving is the 90% interval of what Settings save against Today.
	Saving model.Interval
	// Config takes mapred-site.xml from Today to Settings.
	Config   export.Config
	Memory   [2]MemoryPlan // by side
	Outcomes []Outcome     // in the order of the jobs
}

// A MemoryPlan is what to know about one side's default container and heap.
type MemoryPlan struct {
	// HeapFills is set where today's heap nearly fills its container, and Endangers where that puts a job at risk.
	HeapFills, Endangers bool
	HeldBackBy           []string // some jobs for which a smaller container is not safe
}

// An Outcome is what the plan means for one job.
type Outcome struct {
	*Job
	// Weight scales a prediction of one run to all that succeeded.
	Weight     float64
	SetsItself setting.Overrides
	// Before and After are under today's settings and under the new defaults. Own adds the job's
	// own best settings to those, or the cure of its failure or risk. It may be nil.
	Before, After, Own *recommend.Suggestion
	// Diagnoses are those of its Deaths, and then its own under today's settings.
	Diagnoses []Diagnosis
}

// A Diagnosis is one of some run of a job.
type Diagnosis struct {
	recommend.Diagnosis
	ID string
	// MBSeconds is what its cure, alone, would have saved on all the job's runs.
	MBSeconds float64
}

// SavedByDefaults returns the memory-time that the new defaults save on all its runs.
func (o *Outcome) SavedByDefaults() float64 {
	return o.Weight * (o.Before.MBSeconds - o.After.MBSeconds)
}

// SavedByOwn returns what its own settings would save beyond that.
func (o *Outcome) SavedByOwn() float64 {
	if o.Own == nil {
		return 0
	}
	return o.Weight * (o.After.MBSeconds - o.Own.MBSeconds)
}

// Tune finds the defaults that minimise a cluster's memory-time, and each job's own best
// settings beyond them. Other runs, of which only the memory is known, have a veto too.
// Today's defaults stay unless they are unsafe or others gain more than the model's error.
func Tune(ctx context.Context, pool sweep.Pool, jobs []Job, others []Run, maxSlowdown float64) (*Plan, error) {
	if len(jobs) == 0 {
		return nil, errors.New("there is no job to tune")
	}
	today := siteOf(jobs)
	plan := &Plan{Today: today.Settings, Shown: keys, Outcomes: make([]Outcome, len(jobs))}
	each := make([][]recommend.Member, len(jobs))
	var final setting.KeySet
	for i := range jobs {
		each[i] = plan.Outcomes[i].start(&jobs[i], today)
		final |= jobs[i].Problem.Memory.Final & keys &^ plan.Outcomes[i].SetsItself.Keys
	}
	members := slices.Concat(each...)
	for i := range others {
		members = append(members, others[i].member(today, nil, 0))
	}

	// Containers come first, as they save most.
	chosen := plan.Today
	for _, side := range setting.Sides {
		if today.inheritors[side] == nil {
			continue
		}
		endangers, bound := today.endangers(side, jobs), maxSlowdown
		if endangers { // its cure may cost anything
			bound = math.Inf(1)
		}
		s, err := recommend.Share(ctx, pool, members, chosen, today.containers(side, endangers, chosen), bound)
		if err != nil {
			return nil, err
		}
		chosen, plan.Shown = s.Settings, plan.Shown|side.Memory()
		plan.Memory[side] = MemoryPlan{today.heapFills(side), endangers, s.HeldBackBy}
	}
	s, err := recommend.Share(ctx, pool, members, chosen, sortings(chosen, keys), maxSlowdown)
	if err != nil {
		return nil, err
	}
	plan.Sharing, plan.Config = *s, today.config(jobs[0].Problem.Job.Hadoop, &s.Settings, final)
	plan.Before, plan.Saving = recommend.Saved(members, &plan.Today, &plan.Settings)

	errs := make([]error, len(jobs))
	err = pool.Each(ctx, len(jobs), func(i int) { errs[i] = plan.Outcomes[i].complete(ctx, each[i], plan) })
	return plan, cmp.Or(err, errors.Join(errs...))
}

// sortings returns the round values of some keys in every combination, and with those of a base.
func sortings(base setting.Settings, keys setting.KeySet) []setting.Settings {
	var grid sweep.Grid
	for k := range keys.All() {
		grid = append(grid, sweep.RoundAxis(k).With(base.Get(k)))
	}
	return grid.Points(base)
}

// start returns the job as it would run today, and then its other runs. One that died, or that the model
// does not describe, has no weight.
func (o *Outcome) start(j *Job, today *site) []recommend.Member {
	p := &j.Problem
	newest := Run{p.Name, p.Memory, j.Sources}
	own := newest.own(today) | j.Sources.InCode&p.Memory.Current.Diff(&today.Settings)
	o.Job, o.SetsItself = j, p.Memory.Current.Only(own&^setting.Keys(setting.Combiner))
	if !p.Memory.Run.Outcome.Died() && !p.Memory.Launch.NativeCollector {
		o.Weight = o.usefulMBSeconds() / p.Job.Predict(p.Memory.Current).MBSeconds
	}
	members := []recommend.Member{newest.member(today, p.Job, o.Weight)}
	for i := range j.Launches {
		if run := &j.Launches[i]; !run.alike(&newest) || run.Facts.Run.Usage != p.Memory.Run.Usage {
			members = append(members, run.member(today, nil, 0))
		}
	}
	return members
}

// complete diagnoses the job, predicts it under the plan, and finds its own settings. Those are shared by its runs.
func (o *Outcome) complete(ctx context.Context, runs []recommend.Member, plan *Plan) error {
	o.Before, o.After = runs[0].Suggest(&plan.Today), runs[0].Suggest(&plan.Settings)
	today := runs[0].Problem
	today.Memory.WithAllStages = false
	o.diagnose(today)

	own := slices.Clone(runs)
	for i := range own {
		defaults, _ := runs[i].Under(&plan.Settings)
		own[i].Problem.Memory.Current, own[i].Problem.Memory.WithAllStages = defaults, false
		own[i].Under = func(s *setting.Settings) (setting.Settings, bool) { return s.Only(keys).Apply(defaults), true }
	}
	if o.After.Hazard.Risky() || o.Weight == 0 {
		own[0].Problem.SafetyOnly = true
		if dangers := recommend.Diagnose(own[0].Problem); len(dangers) > 0 {
			o.Own = dangers[0].Cure
		}
		return nil
	}
	base, free := o.After.Settings, keys&^o.Problem.Memory.Final
	s, err := recommend.Share(ctx, sweep.Pool{Workers: 1}, own, base, sortings(base, free), math.Inf(1))
	if err == nil && s.Settings != base {
		o.Own = own[0].Suggest(&s.Settings)
	}
	return err
}

// diagnose puts what was lost down to its cause: a death's runs to that, and the rest to the job's gravest diagnosis.
func (o *Outcome) diagnose(today sweep.Problem) {
	lost := o.LostMBSeconds
	for _, death := range o.Deaths {
		death.Problem.SafetyOnly = true
		o.Diagnoses = append(o.Diagnoses, Diagnosis{recommend.Diagnose(death.Problem)[0], death.ID, death.MBSeconds})
		lost -= death.MBSeconds
	}
	for i, d := range recommend.Diagnose(today) {
		own := Diagnosis{Diagnosis: d, ID: o.ID}
		if d.Saving != nil {
			own.MBSeconds = max(0, d.Saving.MemoryShare) * o.usefulMBSeconds()
		} else if i == 0 && (d.Severity == diagnose.Failure || d.Code == diagnose.FailedAttempts) {
			own.MBSeconds = max(0, lost)
		}
		o.Diagnoses = append(o.Diagnoses, own)
	}
}
