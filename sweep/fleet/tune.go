package fleet

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"spillway/model"
	"spillway/sweep"
)

// A Job is a recurring job of a cluster, as its histories show it.
type Job struct {
	Name string
	Job  *model.Job // its newest run
	// MBSeconds is the memory-time that all its runs consumed.
	MBSeconds float64
	// Final, SetByJob and Inherited are what its configuration says of its settings.
	Final, SetByJob, Inherited model.KeySet
}

// A Plan is the advice for a cluster.
type Plan struct {
	Common
	Today    model.Settings
	Outcomes []Outcome // in the order of the jobs
}

// An Outcome is what the plan means for one job.
type Outcome struct {
	Member
	// Before and After are under today's settings and under the new defaults.
	Before, After *model.Prediction
	// Best is its own recommendation, starting from the new defaults; nil if that
	// is to keep them.
	Best *model.Prediction
}

// SavedByDefaults returns the memory-time that the new defaults save on all its runs.
func (o *Outcome) SavedByDefaults() float64 {
	return o.Weight * (o.Before.MBSeconds - o.After.MBSeconds)
}

// SavedByOwn returns what its own settings would save beyond that.
func (o *Outcome) SavedByOwn() float64 {
	if o.Best == nil {
		return 0
	}
	return o.Weight * (o.After.MBSeconds - o.Best.MBSeconds)
}

// Tune finds the defaults that minimise a cluster's memory-time, and each job's
// own best settings beyond them.
func Tune(ctx context.Context, pool sweep.Pool, jobs []Job, maxSlowdown float64) (*Plan, error) {
	if len(jobs) == 0 {
		return nil, errors.New("there is no job to tune")
	}
	plan := &Plan{Today: today(jobs), Outcomes: make([]Outcome, len(jobs))}
	members := make([]Member, len(jobs))
	for i, j := range jobs {
		before := j.Job.Predict(j.Job.Ran)
		// Without a telling source, a job that differs from the rest set the key itself.
		own := j.SetByJob | j.Job.Ran.Diff(&plan.Today)&^j.Inherited
		members[i] = Member{Name: j.Name, Job: j.Job, Settings: j.Job.Ran, Objective: sweep.MemoryTime, Weight: j.MBSeconds / before.MBSeconds, Own: own & Keys}
		plan.Outcomes[i] = Outcome{Member: members[i], Before: before}
	}
	common, err := Defaults(ctx, pool, members, plan.Today, maxSlowdown)
	if err != nil {
		return nil, err
	}
	plan.Common = *common

	errs := make([]error, len(jobs))
	var done atomic.Int64
	err = pool.Do(ctx, len(jobs), func(_, i int) {
		o := &plan.Outcomes[i]
		if o.After = o.Before; plan.Settings != plan.Today {
			o.After = o.Job.Predict(o.Under(&plan.Settings))
		}
		if errs[i] = o.findOwn(ctx, jobs[i].Final); pool.Progress != nil {
			pool.Progress(done.Add(1), int64(len(jobs)))
		}
	})
	return plan, cmp.Or(err, errors.Join(errs...))
}

// today returns the most common value of each setting among the jobs that may
// have inherited it.
func today(jobs []Job) model.Settings {
	common := model.Defaults(jobs[0].Job.Hadoop)
	for k := range Keys.All() {
		votes := map[float64]int{}
		for _, j := range jobs {
			if !j.SetByJob.Has(k) {
				votes[j.Job.Ran.Get(k)]++
			}
		}
		for value, n := range votes {
			if leader := common.Get(k); n > votes[leader] || n == votes[leader] && value < leader {
				common.Set(k, value)
			}
		}
	}
	return common
}

// findOwn sweeps the job's own settings. A job at risk gets the whole default grid,
// which reaches every cause; the others get the part that pays most.
func (o *Outcome) findOwn(ctx context.Context, final model.KeySet) error {
	job := *o.Job
	job.Ran = o.After.Settings
	problem := sweep.Problem{Job: &job, Objective: sweep.MemoryTime, Final: final}
	if o.After.Hazard == model.Safe {
		problem.Grid = slices.DeleteFunc(Grid(&job.Ran), func(a sweep.Axis) bool { return final.Has(a.Key) })
	} else {
		problem.Objective = sweep.MapTime
	}
	result, err := sweep.Pool{Workers: 1}.Recommend(ctx, problem)
	if err == nil && result.Changed() != 0 {
		o.Best = result.Recommended.Prediction
	}
	return err
}
