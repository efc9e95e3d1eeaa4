package fleet

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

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
	Submitted                  time.Time
	// Rooms covers all its runs, which may differ in heap.
	Rooms []Room
}

// A Room is the largest buffer that fits the runs that had one buffer, and did not
// say that they set it themselves.
type Room struct {
	BufferMB, MaxBufferMB int
	Inherited             bool // they say that it came from a site file
}

// A Plan is the advice for a cluster.
type Plan struct {
	Common
	Today model.Settings
	Final model.KeySet // the defaults that are locked today
	// Saving is the 90% interval of Before less After.
	Saving   model.Interval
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
		members[i] = j.member(&plan.Today)
		plan.Outcomes[i] = Outcome{Member: members[i], Before: j.Job.Predict(members[i].Settings)}
		plan.Final |= j.Final & Keys &^ members[i].Own
	}
	common, err := Defaults(ctx, pool, members, plan.Today, maxSlowdown)
	if err != nil {
		return nil, err
	}
	plan.Common, plan.Saving = *common, Saving(members, &common.Settings)

	errs := make([]error, len(jobs))
	err = pool.Each(ctx, len(jobs), func(i int) {
		o := &plan.Outcomes[i]
		o.After = o.Job.Predict(o.Under(&plan.Settings))
		errs[i] = o.findOwn(ctx, jobs[i].Final)
	})
	return plan, cmp.Or(err, errors.Join(errs...))
}

// member states the job as it would run today. Without a telling source, a job that
// differs from today's defaults set the key itself.
func (j *Job) member(today *model.Settings) Member {
	ran := &j.Job.Ran
	m := Member{
		Job: j.Job, Objective: sweep.MemoryTime, Settings: *ran,
		Weight: j.MBSeconds / j.Job.Predict(*ran).MBSeconds,
		Own:    Keys & (j.SetByJob | ran.Diff(today)&^j.Inherited),
	}
	m.Settings = m.Under(today)
	for _, room := range j.Rooms {
		if room.Inherited || room.BufferMB == today.SortMB {
			m.MaxBufferMB = min(cmp.Or(m.MaxBufferMB, room.MaxBufferMB), room.MaxBufferMB)
		}
	}
	return m
}

// today returns each setting as the newest job inherited it. Where no job tells, it
// is the most common value among those that may have.
func today(jobs []Job) model.Settings {
	common := model.Defaults(jobs[0].Job.Hadoop)
	for k := range Keys.All() {
		votes := map[float64]int{}
		var newest *Job
		for i, j := range jobs {
			if !j.SetByJob.Has(k) {
				votes[j.Job.Ran.Get(k)]++
			}
			if j.Inherited.Has(k) && (newest == nil || j.Submitted.After(newest.Submitted)) {
				newest = &jobs[i]
			}
		}
		for value, n := range votes {
			if leader := common.Get(k); n > votes[leader] || n == votes[leader] && value < leader {
				common.Set(k, value)
			}
		}
		if newest != nil {
			common.Set(k, newest.Job.Ran.Get(k))
		}
	}
	return common
}

// Cramped reports whether some run of the job, if not its newest, has no room for
// the buffer in some settings.
func (o *Outcome) Cramped(s *model.Settings) bool {
	return !o.Own.Has(model.SortMB) && o.MaxBufferMB > 0 && s.SortMB > o.MaxBufferMB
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
	if err == nil && result.Changed() != 0 && (o.After.Hazard != model.Safe || !o.Cramped(&result.Recommended.Settings)) {
		o.Best = result.Recommended.Prediction
	}
	return err
}
