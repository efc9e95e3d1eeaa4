package model

import (
	"testing"

	"spillway/model/units"
)

func TestWaves(t *testing.T) {
	for _, c := range []struct {
		name     string
		maps     int
		settings []string
		waves    int
	}{
		{"the application master takes two of 16 slots", 14, nil, 1},
		{"one more map is a wave more", 15, nil, 2},
		{"1025 MiB is granted as 2048", 14, []string{"map-container=1025", "slowstart=1"}, 2},
		{"late reducers leave the maps every slot", 140, []string{"reducers=20", "slowstart=1"}, 10},
		{"early reducers take up to half", 140, []string{"reducers=20"}, 17},
	} {
		job := newJob(t, c.maps, 1e6, 100, c.settings...)
		job.Cluster = Cluster{Nodes: 2, NodeMemoryMB: 8192}
		if got := job.Predict(job.FittedAt).Map.Waves; got != c.waves {
			t.Errorf("%s: %d waves, want %d", c.name, got, c.waves)
		}
	}
}

func TestJobTimeIsBuiltFromItsTasks(t *testing.T) {
	job := newJob(t, 28, 1e6, 100, "slowstart=1")
	job.Cluster = Cluster{Nodes: 2, NodeMemoryMB: 8192, OverheadSeconds: 10}
	p := job.Predict(job.FittedAt)
	if want := 10 + 2*p.Map.Seconds + p.Reduce.Seconds; !near(p.JobSeconds, want, 1e-9) ||
		p.Timeline[len(p.Timeline)-1].End != p.JobSeconds {
		t.Errorf("job takes %g s, want %g; timeline %v", p.JobSeconds, want, p.Timeline)
	}

	job.Maps = append(job.Maps, job.Maps[0].Resized(1, 50))
	p = job.Predict(job.FittedAt)
	if want := 10 + p.LargestMap().Seconds + p.Reduce.Seconds; !near(p.JobSeconds, want, 1e-9) {
		t.Errorf("with a straggler the job takes %g s, want %g", p.JobSeconds, want)
	}
}

func TestMoreContainersThanCoresGainNothing(t *testing.T) {
	job := newJob(t, 64, 1e6, 100, "reducers=0", "map-container=2048")
	job.Cluster = Cluster{Nodes: 1, NodeMemoryMB: 8192, ShareMB: 8192, Cores: 4}
	full, crowded := job.Predict(job.FittedAt), job.Predict(with(t, job.FittedAt, "map-container=1024"))
	if crowded.Map.Waves != full.Map.Waves/2 || !near(crowded.JobSeconds, full.JobSeconds, 1e-9) {
		t.Errorf("%d waves take %g s, and %d take %g s", full.Map.Waves, full.JobSeconds,
			crowded.Map.Waves, crowded.JobSeconds)
	}
}

func TestNoClusterNoJobTime(t *testing.T) {
	job := newJob(t, 3, 1e6, 100)
	p := job.Predict(job.FittedAt)
	if want := 1024 * (3*p.Map.Seconds + p.Reduce.Seconds); p.JobSeconds != 0 ||
		p.Timeline != nil || !near(p.MBSeconds, want, 1e-9) {
		t.Errorf("job time %g, memory-time %g; want none and %g", p.JobSeconds, p.MBSeconds, want)
	}
}

func TestSplitSizeRecutsTheInput(t *testing.T) {
	job := newJob(t, 10, units.MiB, 100)
	for split, tasks := range map[string]int{"100m": 10, "50m": 20, "96m": 11, "99.5m": 10, "2g": 1} {
		if p := job.Predict(with(t, job.FittedAt, "split="+split)); p.Map.Tasks != tasks ||
			!near(p.Map.Counters.OutputRecords, 10*units.MiB, 1e-9) {
			t.Errorf("splits of %s: %d maps emit %g records, want %d", split, p.Map.Tasks, p.Map.Counters.OutputRecords, tasks)
		}
	}
}
