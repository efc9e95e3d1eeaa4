// Package sweeptest draws problems for property tests, and states fixed ones.
package sweeptest

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spillway/internal/units"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
)

// Property tests repeat unless -rapid.seed says otherwise; 0 draws a new seed.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// Parse returns the problem of a scenario's text, over the given axes if there are any.
func Parse(t testing.TB, text string, axes ...string) sweep.Problem {
	t.Helper()
	sc, err := scenarios.Parse("test.yaml", []byte(text), scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p := sc.Problem()
	p.Grid = Grid(t, axes...)
	return p
}

// Grid parses axes.
func Grid(t testing.TB, axes ...string) (grid sweep.Grid) {
	t.Helper()
	for _, spec := range axes {
		axis, err := sweep.ParseAxis(spec)
		if err != nil {
			t.Fatal(err)
		}
		grid = append(grid, axis)
	}
	return grid
}

// Set parses assignments.
func Set(t testing.TB, assignments ...string) (set setting.Overrides) {
	t.Helper()
	for _, a := range assignments {
		if err := set.Parse(a); err != nil {
			t.Fatal(err)
		}
	}
	return set
}

// Draw returns a problem over the default grid, of a job that has run and succeeded.
func Draw(t *rapid.T) sweep.Problem {
	job := drawJob(t)
	facts := memory.Facts{Hadoop: job.Hadoop, Current: job.FittedAt}
	facts.Run = memory.Observation{Outcome: memory.Succeeded, Settings: job.FittedAt, Shown: setting.AllKeys}
	for _, side := range setting.Sides {
		switch mb := rapid.IntRange(116, 700).Draw(t, "used"); rapid.IntRange(0, 3).Draw(t, "evidence") {
		case 0:
			facts.Stated[side] = memory.Statement{HasHeap: true, HeapMB: mb - 100}
		case 1:
			facts.Run.Usage[side] = memory.Usage{PeakMB: mb + 100, CommittedMB: mb}
		case 2:
			facts.Run.Usage[side] = memory.Usage{CommittedMB: mb}
		}
	}
	objectives := []sweep.Objective{sweep.Auto, sweep.MapTime, sweep.MemoryTime, sweep.Disk}
	return sweep.Problem{Job: job, Memory: facts, Objective: rapid.SampledFrom(objectives).Draw(t, "objective")}
}

func drawJob(t *rapid.T) *model.Job {
	job := &model.Job{
		Hadoop:        setting.Version(rapid.IntRange(1, 3).Draw(t, "hadoop")),
		FittedAt:      setting.Defaults(setting.Hadoop3),
		Costs:         model.DefaultCosts(),
		Hardware:      rapid.SampledFrom(model.Profiles()).Draw(t, "hardware"),
		CompressRatio: rapid.SampledFrom([]float64{0, 0.3}).Draw(t, "ratio"),
		OutputRatio:   1,
		Combiner: model.KeyCurve{
			Scale:      rapid.Float64Range(10, 1e7).Draw(t, "scale"),
			Exponent:   rapid.Float64Range(-5, 0.9).Draw(t, "exponent"),
			Unevenness: rapid.SampledFrom([]float64{0, 0.4}).Draw(t, "unevenness"),
			InReducers: rapid.Bool().Draw(t, "oldAPI"),
		},
	}
	s := &job.FittedAt
	s.Combiner, s.Reducers = rapid.Bool().Draw(t, "combiner"), rapid.IntRange(2, 40).Draw(t, "reducers")
	s.SpillLimit = rapid.SampledFrom([]int{-1, -1, -1, 30}).Draw(t, "spillLimit")
	job.Partitions = []model.Partition{{Tasks: 1, Share: 0.6}, {Tasks: s.Reducers - 1, Share: 0.4 / float64(s.Reducers-1)}}
	for range rapid.IntRange(1, 4).Draw(t, "groups") {
		records := float64(rapid.IntRange(1, 300).Draw(t, "records")) * 1e5
		bytes := records * float64(rapid.IntRange(8, 400).Draw(t, "width"))
		job.Maps = append(job.Maps, model.MapGroup{
			Tasks: rapid.IntRange(1, 200).Draw(t, "tasks"), InputBytes: bytes, InputRecords: records,
			Records: records, Bytes: bytes,
		})
	}
	if rapid.Bool().Draw(t, "cluster") {
		job.Cluster = model.Cluster{
			Nodes: rapid.IntRange(1, 20).Draw(t, "nodes"), NodeMemoryMB: 8192, Cores: 6, OverheadSeconds: 5,
		}
		lag := rapid.SampledFrom([]float64{0, -0.3, 0.4})
		job.Cluster.Lag = model.Lag{
			Maps: lag.Draw(t, "maps"), Reducers: lag.Draw(t, "reducers"), WaitSeconds: lag.Draw(t, "wait"),
		}
	}
	return job
}

// TrialValues returns a few values of a setting that differ widely, for any row of the table.
func TrialValues(k setting.Key) (values []float64) {
	p := k.Param()
	candidates := []float64{p.Default, p.Min, 1, 2, 3, 5, 40, 600}
	switch p.Unit {
	case setting.Fraction:
		candidates = []float64{p.Default, p.Min, 0.1, 0.3, 0.5, 0.7, 0.9, 1, 5}
	case setting.Mebibytes, setting.HeapSize:
		candidates = []float64{p.Default, 7, 30, 250, 512, 900, 1536, 3072, 9000}
	case setting.ByteCount:
		candidates = []float64{p.Default, units.MiB, 256 * units.MiB, 2 * units.GiB, 64 * units.GiB}
	}
	for _, v := range candidates {
		if k.Check(v) == nil && (k != setting.Reducers || v > 0) && (v == 0 || v >= 0.01 || v < 0) &&
			!slices.Contains(values, v) {
			values = append(values, v)
		}
	}
	return values
}
