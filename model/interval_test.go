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
