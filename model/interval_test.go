package model

import (
	"testing"

	"spillway/model/setting"
)

func TestIntervalsWidenAwayFromTheRuns(t *testing.T) {
	job := newJob(t, 1, 1e7, 100)
	ran, far := job.FittedAt, with(t, job.FittedAt, "buffer=2", "factor=2")
	untimed := job.Spread(job.Predict(ran))
	job.Evidence = Evidence{Timing: PhaseTimes, Runs: []setting.Settings{ran}}
	atRun, away := job.Spread(job.Predict(ran)), job.Spread(job.Predict(far))
	job.Evidence.Runs = append(job.Evidence.Runs, far)
	seen := job.Spread(job.Predict(far))
	if !(1 < seen && seen < atRun && atRun < away && away < untimed) {
		t.Errorf("spreads: with both runs %g, at the one run %g, away from it %g, untimed %g", seen, atRun, away, untimed)
	}
}

func TestIntervalsWidenWithWhatTheRunCannotTell(t *testing.T) {
	job := newJob(t, 100, 1e6, 100, "slowstart=1")
	job.Cluster = Cluster{Nodes: 1, NodeMemoryMB: 6144, Cores: 4}
	job.Evidence = Evidence{Timing: PhaseTimes, Runs: []setting.Settings{job.FittedAt}, AtOnce: [2]int{4, 1}}
	spread := func() float64 { return job.Spread(job.Predict(job.FittedAt)) }
	last := spread()
	for _, step := range []struct {
		name   string
		change func()
	}{
		{"a larger node", func() { job.Cluster.NodeMemoryMB *= 3 }},
		{"cores that are a guess", func() { job.Evidence.CoresAssumed = true }},
		{"a busy machine", func() { job.Evidence.Unrest = 0.1 }},
		{"reducers that were not timed", func() { job.Evidence.ReducersUntimed = true }},
	} {
		if step.change(); spread() < 1.01*last {
			t.Errorf("%s: the spread goes from %g to %g", step.name, last, spread())
		}
		last = spread()
	}
}

func TestABusyReducerMayOrMayNotSplit(t *testing.T) {
	job := newJob(t, 4, 1e6, 100, "reducers=4")
	job.Cluster, job.Costs[ReducePerRecord] = Cluster{Nodes: 4, NodeMemoryMB: 6144, Cores: 4}, 1e-4
	job.Partitions = []Partition{{Tasks: 1, Share: 0.55}, {Tasks: 3, Share: 0.15}}
	job.Evidence = Evidence{Timing: PhaseTimes, Runs: []setting.Settings{job.FittedAt}}
	before, after := job.Predict(job.FittedAt), job.Predict(with(t, job.FittedAt, "reducers=8"))
	if i := Around(after.JobSeconds, job.Spread(after)); !i.Holds(0.55*before.JobSeconds) || !i.Holds(before.JobSeconds) {
		t.Errorf("%.0f s become %.0f with twice the reducers", before.JobSeconds, i)
	}
}
