package model

import (
	"math"
	"testing"

	"spillway/internal/units"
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
		{"early reducers take up to half", 140, []string{"reducers=20"}, 16},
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
	job.Cluster = Cluster{Nodes: 2, NodeMemoryMB: 8192, Cores: 64, OverheadSeconds: 10}
	job.Cluster.HandoverSeconds, job.Cluster.StaggerSeconds = 2, 1
	const outsideTasks = 10 + 6*1 + 2*2 // seven maps to a node, and two waves that hand over
	p := job.Predict(job.FittedAt)
	if want := outsideTasks + 2*p.Map.Seconds + p.Reduce.Seconds; !near(p.JobSeconds, want, 1e-9) ||
		p.Timeline[len(p.Timeline)-1].End != p.JobSeconds {
		t.Errorf("job takes %g s, want %g; timeline %v", p.JobSeconds, want, p.Timeline)
	}

	job.Maps = append(job.Maps, job.Maps[0].Resized(1, 50))
	p = job.Predict(job.FittedAt)
	if want := 10 + 6 + 2 + p.LargestMap().Seconds + p.Reduce.Seconds; !near(p.JobSeconds, want, 1e-9) {
		t.Errorf("with a straggler the job takes %g s, want %g", p.JobSeconds, want)
	}
}

func TestOnlyComputingSharesTheCores(t *testing.T) {
	for name, c := range map[string]struct {
		demand         Demand
		crowding, want float64
	}{
		"computing":                      {Cost{CPU: 10}.Demand(), 3, 30},
		"computing, with cores to spare": {Cost{CPU: 10}.Demand(), 0.5, 10},
		"waiting":                        {Cost{IO: 10}.Demand(), 3, 10},
		"both":                           {Cost{IO: 10, CPU: 10}.Demand(), 3, 35},
		"two threads, each with a core":  {Demand{workSeconds: 6, Cost: Cost{CPU: 10}}, 0.5, 6},
		"two threads on one core":        {Demand{workSeconds: 6, Cost: Cost{CPU: 10}}, 1, 10},
		"starting":                       {Demand{StartSeconds: 2}, 2, 6.8},
	} {
		if got := c.demand.At(c.crowding); !near(got, c.want, 1e-9) {
			t.Errorf("%s: %g s, want %g", name, got, c.want)
		}
	}
}

func TestASecondReducerGainsWhatTheCoresAllow(t *testing.T) {
	job := newJob(t, 2, 1e6, 100, "slowstart=1")
	job.Costs[ReducePerRecord] *= 1000
	reducing := func(cores float64, reducers string) float64 {
		job.Cluster = Cluster{Nodes: 1, NodeMemoryMB: 16384, Cores: cores}
		p := job.Predict(with(t, job.FittedAt, "reducers="+reducers))
		return p.JobSeconds - p.MapsEndSeconds
	}
	if one := reducing(2, "1"); !near(reducing(2, "2"), one/2, 0.01) || !near(reducing(2, "8"), one/2, 0.01) ||
		!near(reducing(1, "2"), one, 0.01) {
		t.Errorf("one takes %g s; two %g, eight %g, and two on one core %g", one,
			reducing(2, "2"), reducing(2, "8"), reducing(1, "2"))
	}
}

func TestAHotReducerInheritsTheCores(t *testing.T) {
	job := newJob(t, 2, 1e6, 100, "slowstart=1", "reducers=4")
	job.Costs[ReducePerRecord] *= 1000
	job.Partitions = []Partition{{1, 0.7}, {3, 0.1}}
	job.Cluster = Cluster{Nodes: 1, NodeMemoryMB: 16384, Cores: 2}
	p := job.Predict(job.FittedAt)
	// It runs at half speed until the others have done their tenth.
	if got, want := p.JobSeconds-p.MapsEndSeconds, p.LargestReducer().Seconds*(0.2+0.6)/0.7; !near(got, want, 0.01) {
		t.Errorf("the reducers take %g s, want %g", got, want)
	}
}

func TestEarlyReducersGainOnlyFromIdleCores(t *testing.T) {
	gain := func(cores float64) float64 {
		job := newJob(t, 10, 1e6, 100, "reducers=4", "map-limit=2")
		job.Costs = job.Costs.InNewJVMs(1)
		job.Costs[Contention] = 1
		job.Cluster = Cluster{Nodes: 1, NodeMemoryMB: 16384, Cores: cores}
		return job.Predict(with(t, job.FittedAt, "slowstart=1")).JobSeconds - job.Predict(job.FittedAt).JobSeconds
	}
	if idle, busy := gain(16), gain(1); idle < JVMSeconds || math.Abs(busy) > idle/5 {
		t.Errorf("slow start saves %g s on idle cores and %g s on busy ones", idle, busy)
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
