package infer

import (
	"fmt"
	"testing"
	"time"

	"spillway/internal/runs"
	"spillway/model"
	"spillway/model/setting"
)

// inWaves returns eight maps of 10 s that ran so many at a time, with 2 s between waves.
func inWaves(atOnce, nodes, nodeMB int) *runs.Run {
	run := history(8, 0)
	run.Conf.NodeMemoryMB = nodeMB
	for i := range run.MapTasks {
		task := &run.MapTasks[i]
		task.Host, task.StartMillis = fmt.Sprint("node", i%nodes), run.Submitted.UnixMilli()+5000+12000*int64(i/atOnce)
		task.FinishMillis = task.StartMillis + 10000
		run.Finished = runs.EpochMillis(task.FinishMillis)
	}
	return run
}

func TestTheClusterOfAHistory(t *testing.T) {
	ran := setting.Defaults(setting.Hadoop3)
	ran.Reducers = 0
	for name, c := range map[string]struct {
		run                    *runs.Run
		nodes, nodeMB, shareMB int
		handoverSeconds        float64
	}{
		"it filled its node beside the master": {inWaves(4, 1, 6144), 1, 6144, 0, 2},
		"it waited on nodes with room":         {inWaves(4, 2, 16384), 2, 16384, 4096, 2},
		"no map had to wait":                   {inWaves(8, 2, 16384), 2, 16384, 0, 0},
		"the nodes' memory is not stated":      {inWaves(4, 2, 0), 2, 2048, 4096, 2},
		"a map is missing":                     {run: edited(inWaves(4, 2, 0), func(r *runs.Run) { r.Maps++ })},
		"the job failed":                       {run: edited(inWaves(4, 2, 0), func(r *runs.Run) { r.Status = runs.Failed })},
	} {
		c.run.Uber = true // so that no heartbeat is assumed
		want := model.Cluster{Nodes: c.nodes, NodeMemoryMB: c.nodeMB, ShareMB: c.shareMB, HandoverSeconds: c.handoverSeconds}
		if c.nodes > 0 {
			want.OverheadSeconds = 5
		}
		if got, _ := Cluster(c.run, &ran); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

// clocked returns the log of 12 maps of 20 s that ran in some waves, with a line of progress every 2 s.
func clocked(waves int) *runs.Run {
	run := console(12, 6e6, 1, counts{runs.MapMillis: 12 * 20_000, runs.ReduceMillis: 2 * 10_000, runs.CPUMillis: 200_000})
	run.Submitted = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	at := run.Submitted.Add(5 * time.Second)
	run.Progress = []runs.Progress{{At: at}}
	for line := 1; line <= 10*waves; line++ {
		at = at.Add(2 * time.Second)
		run.Progress = append(run.Progress, runs.Progress{At: at.Add(2 * time.Second), MapPercent: 10 * line / waves})
	}
	run.Finished = at.Add(14 * time.Second)
	return run
}

func TestAConsolesClockShowsTheMapsAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		run     *runs.Run
		atOnce  int
		caveats string
	}{
		"one wave":    {clocked(1), 12, "equal_maps"},
		"three waves": {clocked(3), 4, "equal_maps"},
		"the log's start is lost": {
			edited(clocked(4), func(r *runs.Run) { r.Submitted, r.Progress = time.Time{}, r.Progress[10:] }),
			4, "equal_maps clock_by_pace",
		},
		"no progress": {edited(clocked(3), func(r *runs.Run) { r.Progress = nil }), 0, "equal_maps"},
	} {
		got := inferred(t, "", c.run)
		if atOnce := got.Job.Cluster.ShareMB / 1024; atOnce != c.atOnce || codes(got.Caveats) != c.caveats {
			t.Errorf("%s: %d at once and caveats %q, want %d and %q", name, atOnce, codes(got.Caveats), c.atOnce, c.caveats)
		}
		p := got.Job.Predict(got.Job.FittedAt)
		if !near(p.Map.Seconds, 20, 0.01) {
			t.Errorf("%s: a map takes %g s, want 20", name, p.Map.Seconds)
		}
		if took := c.run.Finished.Sub(c.run.Submitted).Seconds(); c.atOnce > 0 && !c.run.Submitted.IsZero() &&
			!near(p.JobSeconds, took, 0.01) {
			t.Errorf("%s: the job takes %g s, want %g", name, p.JobSeconds, took)
		}
	}
}
