package recommend_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/internal/sweeptest"
	"spillway/sweep/recommend"
)

func solve(t *testing.T, p sweep.Problem) *recommend.Result {
	t.Helper()
	r, err := recommend.Settings(t.Context(), sweep.Pool{}, p)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func changes(r *recommend.Result) string { return r.Centre().Settings.Only(r.Changed()).String() }

// drawSmall keeps default grids small enough to search hundreds of times.
func drawSmall(t *rapid.T) sweep.Problem {
	p := sweeptest.Draw(t)
	if p.Objective != sweep.MapTime {
		p.Memory.Final = setting.Keys(setting.RecordPercent, setting.SpillPercent, setting.MinSpills,
			setting.ShuffleBuffer, setting.ShuffleMerge)
	}
	if rapid.Bool().Draw(t, "factorIsFinal") {
		p.Memory.Final.Add(setting.SortFactor)
	}
	return p
}

func TestRecommendationsKeepTheirPromises(t *testing.T) {
	changed := 0
	rapid.Check(t, func(rt *rapid.T) {
		p := drawSmall(rt)
		r := solve(t, p)
		again, _ := recommend.Settings(t.Context(), sweep.Pool{Workers: 5}, p)
		if again.Centre().Settings != r.Centre().Settings || again.Evaluations != r.Evaluations {
			rt.Fatalf("the number of workers changed the result")
		}
		to, grown := r.Recommended, p.Job.Grown(model.Growth)
		cost := func(s setting.Settings) float64 { return r.Objective.Cost(&grown.Predict(s).Score) }
		switch untouchable := p.Memory.Final | setting.Keys(setting.Combiner, setting.Reducers, setting.SplitBytes); {
		case to == nil:
		case to.Hazard != memory.Safe || to.Settings.Validate() != nil:
			rt.Fatalf("it does not run: %s", to.Hazard)
		case r.Changed()&untouchable != 0 || to.Settings.Compress && p.Job.CompressRatio == 0:
			rt.Fatalf("it changes %s", changes(r))
		case r.Verdict != recommend.Change:
		case to.Gain < model.Indifference || to.GainInterval.Low <= 0:
			rt.Fatalf("it changes settings for a gain of %g %v", to.Gain, to.GainInterval)
		case cost(to.Settings) > (1-model.Indifference)*cost(r.Current.Settings):
			rt.Fatalf("it loses its gain when the maps grow")
		default:
			changed++
		}
	})
	if changed == 0 {
		t.Error("no job got a change, so the promises went untested")
	}
}

func TestSweepingAgainSaysKeep(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p := drawSmall(rt)
		first := solve(t, p)
		p.Memory.Change(first.Centre().Settings.Only(first.Changed()))
		if second := solve(t, p); second.Changed() != 0 {
			rt.Fatalf("after %s, a second sweep gains %g with %s", changes(first), second.Recommended.Gain, changes(second))
		}
	})
}

func TestALargerGridIsNoWorse(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p := sweeptest.Draw(rt)
		p.Grid = sweeptest.Grid(t, "buffer=10:800:7", "factor=2:60:3", "threshold=0.5,0.8,0.95")
		larger := solve(t, p)
		p.Grid = slices.Clone(p.Grid[:rapid.IntRange(1, 3).Draw(rt, "axes")])
		for i := range p.Grid {
			p.Grid[i].Values = rapid.SliceOfNDistinct(rapid.SampledFrom(p.Grid[i].Values), 1, 9, rapid.ID).Draw(rt, "values")
		}
		if smaller := solve(t, p); smaller.Recommended != nil && larger.Recommended.Cost > 1.0301*smaller.Recommended.Cost {
			rt.Fatalf("%s costs %g, and from the smaller grid %s costs %g",
				changes(larger), larger.Recommended.Cost, changes(smaller), smaller.Recommended.Cost)
		}
	})
}

func TestStaysOffTheCliff(t *testing.T) {
	r := solve(t, sweeptest.Parse(t,
		"{maps: {output: 200 MiB, record_size: 100}, memory: {mapper: 100}, hardware: hdd}", "buffer=100:500:20"))
	// One spill starts at 290 MiB, and at 319 MiB with a tenth more output.
	if got, best := r.Recommended.Settings.SortMB, r.Best.Settings.SortMB; got != 320 || best != 300 {
		t.Errorf("recommends %d and finds %d best, want 320 and 300", got, best)
	}
}

func TestServesTheLargeMaps(t *testing.T) {
	r := solve(t, sweeptest.Parse(t, `
maps: [{tasks: 2, output: 250 MiB, record_size: 100}, {tasks: 500, output: 90 MiB, record_size: 100}]
memory: {mapper: 100}
hardware: hdd`))
	if r.Recommended.Spills != 1 {
		t.Errorf("the largest map spills %d times with %s", r.Recommended.Spills, changes(r))
	}
}

func TestKeepsSettingsThatAreGoodEnough(t *testing.T) {
	if r := solve(t, sweeptest.Parse(t, "maps: {output: 30 MiB, record_size: 100}")); r.Verdict != recommend.Keep {
		t.Errorf("%s: %s", r.Verdict, changes(r))
	}
}

// Many small spills sort faster, and cost seeks that only a spinning disk has.
func TestAssumedFastDisksAreNotReliedOn(t *testing.T) {
	p := sweeptest.Parse(t, "{maps: {output: 900 MiB, record_size: 30}, settings: {factor: 200, reducers: 40}}",
		"buffer=8,100")
	r := solve(t, p)
	if r.Lowest.Gain < 2*model.Indifference || r.Verdict != recommend.Keep || r.Offer(recommend.Trial) == nil {
		t.Errorf("%s, or no trial, though the small buffer gains %g only in the page cache", r.Verdict, r.Lowest.Gain)
	}
}

func TestCompressionIsNeverTurnedOff(t *testing.T) {
	r := solve(t, sweeptest.Parse(t,
		"{maps: {output: 70 MiB, record_size: 5000}, settings: {compress: true}, files: {compress_ratio: 0.9}}"))
	if off := r.Offer(recommend.Forgone); off == nil || off.Objection != recommend.LoadsNetwork ||
		!r.Recommended.Settings.Compress {
		t.Errorf("dropping it is %+v, and the changes are %s", off, changes(r))
	}
}

func TestChargesWhatIsShipped(t *testing.T) {
	p := sweeptest.Parse(t,
		"{maps: {tasks: 50, records: 50000000, record_size: 20}, combiner: {keys: 1000000}, hardware: hdd}",
		"minspills=3,1000")
	for _, p.Objective = range []sweep.Objective{sweep.MapTime, sweep.MemoryTime, sweep.Disk} {
		if solve(t, p).Best.Settings.MinSpills != 3 {
			t.Errorf("%s prefers to skip the merge's combiner", p.Objective)
		}
	}
}

func TestSafetyOutranksGain(t *testing.T) {
	r := solve(t, sweeptest.Parse(t, `
settings: {buffer: 358, map-heap: 410, map-container: 512, min-allocation: 512}
maps: {output: 240 MiB, record_size: 100}
hardware: hdd`))
	if r.Verdict != recommend.MakeSafe || r.Recommended.Hazard != memory.Safe || r.Recommended.Gain >= 0 {
		t.Errorf("%s with a gain of %g: %s", r.Verdict, r.Recommended.Gain, r.Recommended.Hazard)
	}
}

func TestAnUncertainGainAsksForOneMoreRun(t *testing.T) {
	// One spill saves the merge, and loses the overlap with a slow mapper.
	p := sweeptest.Parse(t,
		"{maps: {output: 300 MiB, record_size: 100}, memory: {mapper: 100}, settings: {map-container: 2g}}", "buffer=100,512")
	job, oneSpill := p.Job, p.Memory.Current
	job.Costs[model.MapPerRecord], job.Costs[model.Contention] = 5e-6, 0
	oneSpill.SortMB = 512
	now, then := job.Predict(p.Memory.Current).Map, job.Predict(oneSpill).Map
	job.Costs[model.MergePerRecord] += (then.Seconds*1.07 - now.Seconds) / job.Maps[0].Records
	job.Costs[model.ReducePace] = 0

	r := solve(t, p)
	if trial := r.Offer(recommend.Trial); r.Verdict != recommend.Keep || trial == nil || trial.Settings != oneSpill {
		t.Errorf("%s, and try %+v; best gains %g %v", r.Verdict, trial, r.Lowest.Gain, r.Lowest.GainInterval)
	}
}
