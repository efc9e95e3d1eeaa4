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
