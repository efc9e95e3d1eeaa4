package sweep_test

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"spillway/model"
	"spillway/sweep"
	"spillway/sweep/internal/sweeptest"
)

const largeMaps = "maps: {records: 100000000, record_size: 100}"

func TestRefusals(t *testing.T) {
	valid := sweeptest.Parse(t, "{maps: {output: 1 GiB, record_size: 100}, final: [threshold]}")
	withoutHardware := *valid.Job
	withoutHardware.Hardware = model.Hardware{}
	for want, p := range map[string]sweep.Problem{
		"the grid has 20.5 billion points": {
			Grid: sweeptest.Grid(t, "buffer=1:2047", "factor=2:10001", "reducers=1:1000"),
		},
		"both set and on the grid": {Grid: sweeptest.Grid(t, "buffer=1,2"), Set: sweeptest.Set(t, "buffer=64")},
		"is final":                 {Set: sweeptest.Set(t, "threshold=0.9")},
		"must be on one axis":      {Grid: sweeptest.Grid(t, "buffer=1", "io.sort.mb=2")},
		"needs a cluster":          {Objective: sweep.JobTime},
		"hardware":                 {Job: &withoutHardware},
	} {
		p.Job, p.Memory = cmp.Or(p.Job, valid.Job), valid.Memory
		if _, err := search(t.Context(), sweep.Pool{}, p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancellingStopsTheWalk(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	pieces := 0
	pool := sweep.Pool{Workers: 1, Progress: func(_, _ int64) { pieces++; cancel() }}
	if _, err := search(ctx, pool, sweeptest.Parse(t, largeMaps, "buffer=1:2047", "factor=2:200")); !errors.Is(err,
		context.Canceled) || pieces != 1 {
		t.Errorf("got %v after %d pieces", err, pieces)
	}
}

func TestSearchAllocatesNothingForAPoint(t *testing.T) {
	allocations := func(factors string) float64 {
		p := sweeptest.Parse(t, largeMaps, "buffer=1:50", "factor="+factors)
		return testing.AllocsPerRun(3, func() { _, _ = search(t.Context(), sweep.Pool{Workers: 1}, p) })
	}
	const runtimeJitter = 5 // starting a goroutine allocates only sometimes
	if few, many := allocations("2:3"), allocations("2:200"); many > few+runtimeJitter {
		t.Errorf("%g allocations for 100 points, and %g for 9,950", few, many)
	}
}

func TestParseAxis(t *testing.T) {
	for spec, want := range map[string][]float64{
		"factor=2:5":              {2, 3, 4, 5},
		"threshold=0.5:0.8:0.1":   {0.5, 0.6, 0.7, 0.8},
		"threshold=97%:99%":       {0.97, 0.98, 0.99},
		"buffer=64, 512m:1g:512m": {64, 512, 1024},
		"combiner=true,false":     {1, 0},
	} {
		if got := sweeptest.Grid(t, spec)[0].Values; !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", spec, got, want)
		}
	}
	for _, spec := range []string{
		"factor", "factor=5:2", "factor=2:9:0", "factor=1:9",
		"threshold=0,8", "factor=2:2000000000", "factor=2:3:1:1",
	} {
		if a, err := sweep.ParseAxis(spec); err == nil {
			t.Errorf("%s: %v, want an error", spec, a)
		}
	}
}

func FuzzParseAxis(f *testing.F) {
	f.Add("buffer=64,128:512:64")
	f.Add("threshold=50%:0.99:0.07")
	f.Fuzz(func(t *testing.T, spec string) {
		if a, err := sweep.ParseAxis(spec); err == nil {
			for _, v := range a.Values {
				if err := a.Key.Check(v); err != nil {
					t.Errorf("%q parses, but %v", spec, err)
				}
			}
		}
	})
}
