package sweep

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spillway/model"
	"spillway/scenarios"
)

func parse(t testing.TB, text string) *model.Job {
	t.Helper()
	sc, err := scenarios.Parse("test.yaml", []byte(text), scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return &sc.Job
}

func recommend(t *testing.T, p Problem) *Result {
	t.Helper()
	r, err := Pool{}.Recommend(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func axis(t testing.TB, spec string) Axis {
	t.Helper()
	a, err := ParseAxis(spec)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestRecommendationsKeepTheirPromises(t *testing.T) {
	changes := 0
	rapid.Check(t, func(rt *rapid.T) {
		p := Problem{Job: drawJob(rt), Objective: MapTime}
		if rapid.Bool().Draw(rt, "factorIsFinal") {
			p.Final = model.Keys(model.SortFactor)
		}
		r := recommend(t, p)
		if again, _ := (Pool{Workers: 5}).Recommend(t.Context(), p); again.Recommended.Settings != r.Recommended.Settings || again.Evaluations != r.Evaluations {
			rt.Fatalf("the number of workers changed the result")
		}
		to, grown := r.Recommended, p.Job.Grown(Growth)
		cost := func(s model.Settings) float64 { return MapTime.Cost(&grown.Predict(s).Score) }
		switch untouchable := p.Final | model.Keys(model.Combiner, model.Reducers, model.SplitBytes); {
		case to.Hazard != model.Safe || to.Settings.Validate() != nil:
			rt.Fatalf("it does not run: %s", to.Hazard)
		case r.Changed()&untouchable != 0 || to.Settings.Compress && p.Job.CompressRatio == 0:
			rt.Fatalf("it changes %v", to.Settings.Only(r.Changed()))
		case len(r.Reasons) != r.Changed().Len() || slices.ContainsFunc(r.Reasons, func(r Reason) bool { return r.Why == "" }):
			rt.Fatalf("it does not say why: %v", r.Reasons)
		case r.Verdict != Change:
		case to.Gain < model.Indifference || to.GainInterval.Low <= 0:
			rt.Fatalf("it changes settings for a gain of %g %v", to.Gain, to.GainInterval)
		case cost(to.Settings) > (1-model.Indifference)*cost(p.Job.Ran):
			rt.Fatalf("it loses its gain when the maps grow")
		default:
			changes++
		}
	})
	if changes == 0 {
		t.Error("no job got a change, so the promises went untested")
	}
}

func TestStaysOffTheCliff(t *testing.T) {
	job := parse(t, "{maps: {output: 200 MiB, record_size: 100}, memory: {mapper: 100}, hardware: hdd}")
	r := recommend(t, Problem{Job: job, Grid: Grid{axis(t, "buffer=100:500:20")}})
	// One spill starts at 290 MiB, and at 319 MiB with a tenth more output.
	if got, best := r.Recommended.Settings.SortMB, r.Best.Settings.SortMB; got != 320 || best != 300 {
		t.Errorf("recommends %d and finds %d best, want 320 and 300", got, best)
	}
}

func TestServesTheLargeMaps(t *testing.T) {
	job := parse(t, `
maps: [{tasks: 2, output: 250 MiB, record_size: 100}, {tasks: 500, output: 90 MiB, record_size: 100}]
memory: {mapper: 100}
hardware: hdd`)
	if r := recommend(t, Problem{Job: job}); r.Recommended.Spills != 1 {
		t.Errorf("the largest map spills %d times with %v", r.Recommended.Spills, r.Recommended.Settings.Only(r.Changed()))
	}
}

func TestKeepsSettingsThatAreGoodEnough(t *testing.T) {
	r := recommend(t, Problem{Job: parse(t, "maps: {output: 30 MiB, record_size: 100}")})
	if r.Verdict != Keep || r.Changed() != 0 {
		t.Errorf("%s: %v", r.Verdict, r.Recommended.Settings.Only(r.Changed()))
	}
}

func TestChargesWhatIsShipped(t *testing.T) {
	job := parse(t, "{maps: {tasks: 50, records: 50000000, record_size: 20}, combiner: {keys: 1000000}, hardware: hdd}")
	for _, objective := range []Objective{MapTime, MemoryTime, Disk} {
		if r := recommend(t, Problem{Job: job, Objective: objective, Grid: Grid{axis(t, "minspills=3,1000")}}); r.Best.Settings.MinSpills != 3 {
			t.Errorf("%s prefers to skip the merge's combiner", objective)
		}
	}
}

func TestSafetyOutranksGain(t *testing.T) {
	job := parse(t, "{settings: {buffer: 358, map-heap: 410, map-container: 512, min-allocation: 512}, maps: {output: 240 MiB, record_size: 100}, hardware: hdd}")
	r := recommend(t, Problem{Job: job})
	if r.Verdict != MakeSafe || r.Recommended.Hazard != model.Safe || r.Recommended.Gain >= 0 {
		t.Errorf("%s with a gain of %g: %s", r.Verdict, r.Recommended.Gain, r.Recommended.Hazard)
	}
}

func TestAnUncertainGainAsksForOneMoreRun(t *testing.T) {
	// One spill saves the merge, and loses the overlap with a slow mapper.
	job := parse(t, "{maps: {output: 300 MiB, record_size: 100}, memory: {mapper: 100}}")
	job.Costs[model.MapPerRecord], job.Costs[model.Contention] = 5e-6, 0
	oneSpill := job.Ran
	oneSpill.SortMB = 512
	now, then := job.Predict(job.Ran).Map, job.Predict(oneSpill).Map
	job.Costs[model.MergePerRecord] += (then.Seconds*1.07 - now.Seconds) / job.Maps[0].Records
	job.Costs[model.ReducePace] = 0

	r := recommend(t, Problem{Job: job, Grid: Grid{axis(t, "buffer=100,512")}})
	if r.Verdict != Keep || r.Try == nil || r.Try.Settings != oneSpill {
		t.Errorf("%s, and try %+v; best gains %g %v", r.Verdict, r.Try, r.Lowest.Gain, r.Lowest.GainInterval)
	}
}

func TestRefusals(t *testing.T) {
	job := parse(t, "maps: {output: 1 GiB, record_size: 100}")
	var set model.Overrides
	set.Set(model.SortMB, 64)
	for want, p := range map[string]Problem{
		"the grid has 20.5 billion points": {Grid: Grid{axis(t, "buffer=1:2047"), axis(t, "factor=2:10001"), axis(t, "reducers=1:1000")}},
		"both set and on the grid":         {Grid: Grid{axis(t, "buffer=1,2")}, Set: set},
		"is final":                         {Set: set, Final: model.Keys(model.SortMB)},
		"must be on one axis":              {Grid: Grid{axis(t, "buffer=1"), axis(t, "io.sort.mb=2")}},
		"needs a cluster":                  {Objective: JobTime},
	} {
		p.Job = job
		if _, err := (Pool{}).Search(t.Context(), p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancellingStopsTheWalk(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	pieces := 0
	pool := Pool{Workers: 1, Progress: func(_, _ int64) { pieces++; cancel() }}
	if _, err := pool.Recommend(ctx, fullGrid(t, oneGroup(t))); !errors.Is(err, context.Canceled) || pieces != 1 {
		t.Errorf("got %v after %d pieces", err, pieces)
	}
}

func TestSearchAllocatesNothingForAPoint(t *testing.T) {
	allocations := func(factors string) float64 {
		p := Problem{Job: oneGroup(t), Grid: Grid{axis(t, "buffer=1:50"), axis(t, "factor="+factors)}}
		return testing.AllocsPerRun(3, func() { _, _ = Pool{Workers: 1}.Search(t.Context(), p) })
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
		if got := axis(t, spec).Values; !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", spec, got, want)
		}
	}
	for _, spec := range []string{"factor", "factor=5:2", "factor=2:9:0", "factor=1:9", "threshold=0,8", "factor=2:2000000000", "factor=2:3:1:1"} {
		if a, err := ParseAxis(spec); err == nil {
			t.Errorf("%s: %v, want an error", spec, a)
		}
	}
}

func FuzzParseAxis(f *testing.F) {
	f.Add("buffer=64,128:512:64")
	f.Add("threshold=50%:0.99:0.07")
	f.Fuzz(func(t *testing.T, spec string) {
		if a, err := ParseAxis(spec); err == nil {
			if err := (Grid{a}).check(); err != nil {
				t.Errorf("%q parses, but %v", spec, err)
			}
		}
	})
}
