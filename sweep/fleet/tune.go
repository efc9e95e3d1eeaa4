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

	ID, User string // the id is that of the run which its diagnoses are of
	Runs     int
	// MBSeconds is what all its runs consumed. LostMBSeconds is the part of it that went to runs that
	// died, and to attempts that failed or were killed.
	MBSeconds, LostMBSeconds float64
	QueueShares              map[string]float64 // of MBSeconds, by the queue's name
	Submitted                time.Time
	Warnings                 []string
}

func (j *Job) newest() *sweep.Problem { return cmp.Or(j.Died, &j.Problem) }

// A Plan is the advice for a cluster.
type Plan struct {
	Common
	Today setting.Settings
	Shown setting.KeySet // Keys, and the default containers and heaps where jobs show them
	// Config takes mapred-site.xml from Today to Settings.
	Config export.Config
	// Saving is the 90% interval of Before less After.
	Saving   model.Interval
	Memory   [2]MemoryPlan // by side
	Outcomes []Outcome     // in the order of the jobs
}

// A MemoryPlan is what to know about one side's default container and heap.
type MemoryPlan struct {
	// HeapFills is set where today's heap nearly fills its container, and Endangers where that puts a job at risk.
	HeapFills, Endangers bool
	// TrialMB is a smaller container that the counters suggest and do not prove, or 0.
	TrialMB int
	Cramped []string // the jobs for which the next smaller container is not safe
}

// An Outcome is what the plan means for one job.
type Outcome struct {
	Member
	Of *Job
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
	today := siteOf(jobs)
	plan := &Plan{Today: today.Settings, Shown: Keys, Outcomes: make([]Outcome, len(jobs))}
	var voters []Member
	var final setting.KeySet
	for i := range jobs {
		m := jobs[i].member(today)
		plan.Outcomes[i] = Outcome{Member: m, Of: &jobs[i]}
		final |= m.Guard.Final & Keys &^ m.Own
		if m.Weight == 0 {
			m.Job = nil
		}
		voters = append(voters, m)
	}
	for _, room := range others {
		voters = append(voters, Member{Name: room.Name, Rooms: []Room{room}, site: today})
	}

	// Containers come first, as they save most. A buffer may not take what is left of a smaller heap.
	chosen := plan.Today
	for _, side := range setting.Sides {
		if today.heirs[side] == nil {
			continue
		}
		endangers := today.endangers(side, jobs)
		containers := today.memoryContest(side, endangers, chosen, maxSlowdown)
		c, err := containers.decide(ctx, pool, voters)
		if err != nil {
			return nil, err
		}
		chosen, plan.Shown = c.Settings, plan.Shown|side.Memory()
		plan.Memory[side] = MemoryPlan{
			HeapFills: today.heapFills(side), Endangers: endangers,
			TrialMB: today.trialMB(side, voters, &chosen), Cramped: containers.crampedBelow(side, voters, &chosen),
		}
	}
	grid := Grid(&chosen)
	if today.shrinks(setting.Map, &chosen) {
		grid[0].Values = slices.DeleteFunc(grid[0].Values, func(mb float64) bool { return int(mb) > today.SortMB })
	}
	c, err := newContest(grid, chosen, maxSlowdown).decide(ctx, pool, voters)
	if err != nil {
		return nil, err
	}
	plan.Common, plan.Saving = *c, saving(voters, &plan.Today, &c.Settings)
	plan.Config = today.config(jobs[0].Problem.Job.Hadoop, &plan.Settings, final)

	errs := make([]error, len(jobs))
	err = pool.Each(ctx, len(jobs), func(i int) { errs[i] = plan.Outcomes[i].complete(ctx, plan) })
	return plan, cmp.Or(err, errors.Join(errs...))
}

// member states the job as it would run today. One that died, or that the model does not
// describe, has no weight: only its rooms count.
func (j *Job) member(today *site) Member {
	p := &j.Problem
	m := Member{
		Name: p.Name, Job: p.Job, Objective: sweep.MemoryTime, Settings: p.Memory.Current, Rooms: j.Rooms,
		Guard: memory.NewGuard(p.Memory, p.Job), site: today, launch: launchOf(&p.Memory, j.Sources),
	}
	if p.Memory.Launch.SharedJVM {
		m.launch.tasks = [2]taskLaunch{}
	}
	if predicted := p.Job.Predict(m.Settings).MBSeconds; !p.Memory.Run.Outcome.Died() && !p.Memory.Launch.NativeCollector {
		m.Weight = (j.MBSeconds - j.LostMBSeconds) / predicted
	}
	for k := range Keys.All() {
		if j.Sources.owns(k, m.Settings.Get(k), &today.Settings) {
			m.Own.Add(k)
		}
	}
	m.Settings = m.under(&today.Settings)
	return m
}

// complete predicts the job under the plan, and finds its own settings. A job at risk gets
// its cure; the others get a sweep of the part of the grid that pays most.
func (o *Outcome) complete(ctx context.Context, plan *Plan) error {
	after := o.under(&plan.Settings)
	o.Before, o.After = o.Job.Predict(o.Settings), o.Job.Predict(after)
	o.HazardBefore, o.HazardAfter = o.Guard.HazardOf(o.Before), o.Guard.HazardOf(o.After)

	problem := *o.Of.newest()
	if !problem.Memory.Run.Outcome.Died() {
		problem.Memory.Change(o.Settings.Changes(&problem.Memory.Current))
	}
	o.Diagnoses = diagnose.Job(problem.Job, problem.Memory, setting.Overrides{})
	if !problem.Memory.Run.Outcome.Died() {
		problem.Memory.Change(after.Changes(&problem.Memory.Current))
	}
	problem.Objective, problem.SafetyOnly = sweep.MapTime, true
	if o.HazardAfter == memory.Safe && o.Weight > 0 && o.Of.Died == nil {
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
		if s.Task[setting.Map].HeapMB < o.Settings.Task[setting.Map].HeapMB { // the new default has taken that room
			room.largestBufferMB = 0
		}
		tooLarge := func(mb float64) bool { return int(mb) > max(room.largestBufferMB, s.SortMB) }
		grid[0].Values = slices.DeleteFunc(grid[0].Values, tooLarge)
	}
	return slices.DeleteFunc(grid, func(a sweep.Axis) bool { return o.Guard.Final.Has(a.Key) })
}
