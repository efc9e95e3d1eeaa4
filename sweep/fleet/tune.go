package fleet

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

// A Job is a recurring job of a cluster, as its histories show it.
type Job struct {
	// Problem is its newest run that succeeded, or else its newest. Died is set where a
	// later run died.
	Problem sweep.Problem
	Died    *sweep.Problem
	Sources Sources
	Rooms   []Room // of all its runs, which may differ in heap

	User      string
	Runs      int
	MBSeconds float64 // that all its runs consumed
	Submitted time.Time
	Warnings  []string
}

// A Plan is the advice for a cluster.
type Plan struct {
	Common
	Today setting.Settings
	Final setting.KeySet // the defaults that are locked today
	// Saving is the 90% interval of Before less After.
	Saving   model.Interval
	Outcomes []Outcome // in the order of the jobs
}

// An Outcome is what the plan means for one job.
type Outcome struct {
	Member
	// Before and After are under today's settings and under the new defaults.
	Before, After             *model.Prediction
	HazardBefore, HazardAfter memory.Hazard
	Diagnoses                 []diagnose.Diagnosis // under today's settings
	// Config holds its own settings on top of the new defaults, or the cure of its
	// failure. Best predicts the former, and is nil if there are none.
	Config export.Config
	Best   *model.Prediction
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

// Tune finds the defaults that minimise a cluster's memory-time, and each job's own best
// settings beyond them. Other runs, of which only the room is known, have a veto too.
// Today's defaults stay unless they are unsafe or others gain more than the model's error.
func Tune(ctx context.Context, pool sweep.Pool, jobs []Job, others []Room, maxSlowdown float64) (*Plan, error) {
	if len(jobs) == 0 {
		return nil, errors.New("there is no job to tune")
	}
	plan := &Plan{Today: today(jobs), Outcomes: make([]Outcome, len(jobs))}
	var voters []Member
	for i := range jobs {
		m := jobs[i].member(&plan.Today)
		plan.Outcomes[i].Member = m
		plan.Final |= m.Guard.Final & Keys &^ m.Own
		if m.Weight == 0 {
			m.Job = nil
		}
		voters = append(voters, m)
	}
	for _, room := range others {
		voters = append(voters, Member{Name: room.Name, Rooms: []Room{room}})
	}
	c, err := newContest(Grid(&plan.Today), plan.Today, maxSlowdown).minimise(ctx, pool, voters)
	if err != nil {
		return nil, err
	}
	if c.todaySafe && (c.worst >= 1-model.Indifference || saving(voters, &c.Settings).Low <= 0) {
		c.Settings, c.After = plan.Today, c.Before
	}
	if c.Unvetoed >= c.After*(1-model.Indifference) {
		c.HeldBackBy = nil
	}
	if c.Hoped >= c.After*(1-model.Indifference) {
		c.Try = nil
	}
	plan.Common, plan.Saving = *c, saving(voters, &c.Settings)

	errs := make([]error, len(jobs))
	err = pool.Each(ctx, len(jobs), func(i int) { errs[i] = plan.Outcomes[i].complete(ctx, &jobs[i], plan) })
	return plan, cmp.Or(err, errors.Join(errs...))
}

// member states the job as it would run today. One that died, or that the model does not
// describe, has no weight: only its rooms count.
func (j *Job) member(today *setting.Settings) Member {
	p := &j.Problem
	m := Member{Name: p.Name, Job: p.Job, Objective: sweep.MemoryTime, Settings: p.Memory.Current, Rooms: j.Rooms}
	if predicted := p.Job.Predict(m.Settings).MBSeconds; !p.Memory.Run.Outcome.Died() && !p.Memory.Launch.NativeCollector {
		m.Weight = j.MBSeconds / predicted
	}
	m.Own = j.Sources.own(&m.Settings, today)
	m.Settings, m.Guard = m.under(today), memory.NewGuard(p.Memory, p.Job)
	return m
}

// today returns each setting as the newest job inherited it. Where no job tells, it
// is the most common value among those that may have.
func today(jobs []Job) setting.Settings {
	common := setting.Defaults(jobs[0].Problem.Job.Hadoop)
	for k := range Keys.All() {
		votes := map[float64]int{}
		var newest *Job
		for i := range jobs {
			j := &jobs[i]
			if !(j.Sources.OnCommandLine | j.Sources.InCode).Has(k) {
				votes[j.Problem.Memory.Current.Get(k)]++
			}
			if j.Sources.Inherited.Has(k) && (newest == nil || j.Submitted.After(newest.Submitted)) {
				newest = j
			}
		}
		for value, n := range votes {
			if leader := common.Get(k); n > votes[leader] || n == votes[leader] && value < leader {
				common.Set(k, value)
			}
		}
		if newest != nil {
			common.Set(k, newest.Problem.Memory.Current.Get(k))
		}
	}
	return common
}

// complete predicts the job under the plan, and finds its own settings. A job at risk gets
// its cure; the others get a sweep of the part of the grid that pays most.
func (o *Outcome) complete(ctx context.Context, j *Job, plan *Plan) error {
	after := o.under(&plan.Settings)
	o.Before, o.After = o.Job.Predict(o.Settings), o.Job.Predict(after)
	o.HazardBefore, o.HazardAfter = o.Guard.HazardOf(o.Before), o.Guard.HazardOf(o.After)

	problem := *cmp.Or(j.Died, &j.Problem)
	if !problem.Memory.Run.Outcome.Died() {
		problem.Memory.Change(o.Settings.Changes(&problem.Memory.Current))
	}
	o.Diagnoses = diagnose.Job(problem.Job, problem.Memory, setting.Overrides{})
	if !problem.Memory.Run.Outcome.Died() {
		problem.Memory.Change(after.Changes(&problem.Memory.Current))
	}
	problem.Objective, problem.SafetyOnly = sweep.MapTime, true
	if o.HazardAfter == memory.Safe && o.Weight > 0 && j.Died == nil {
		problem.Objective, problem.SafetyOnly = sweep.MemoryTime, false
		problem.Grid = o.ownGrid(&after)
	}
	result, err := recommend.Settings(ctx, sweep.Pool{Workers: 1}, problem)
	if err == nil && result.Changed() != 0 {
		if o.Config = result.Config; result.Verdict != recommend.Failed {
			o.Best = result.Recommended.Prediction
		}
	}
	return err
}

// ownGrid leaves out the keys that are final, and buffers that any run has no room for.
func (o *Outcome) ownGrid(s *setting.Settings) sweep.Grid {
	grid := Grid(s)
	for _, room := range o.Rooms {
		tooLarge := func(mb float64) bool { return int(mb) > max(room.LargestMB, s.SortMB) }
		grid[0].Values = slices.DeleteFunc(grid[0].Values, tooLarge)
	}
	return slices.DeleteFunc(grid, func(a sweep.Axis) bool { return o.Guard.Final.Has(a.Key) })
}
