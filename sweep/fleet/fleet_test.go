package fleet_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"testing"
	"time"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/fleet"
	"spillway/sweep/recommend"
)

func job(name, text string, mbSeconds float64) fleet.Job {
	sc, err := scenarios.Parse(name, []byte("hardware: hdd\n"+text), scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// as from a history
	sc.Job.Evidence = model.Evidence{Timing: model.PhaseTimes, Runs: []setting.Settings{sc.Job.FittedAt}}
	sc.Name = name
	return fleet.Job{Problem: sc.Problem(), MBSeconds: mbSeconds}
}

func sorter() fleet.Job {
	return job("sort", "maps: {tasks: 50, output: 200 MiB, record_size: 100}\nsettings: {reducers: 10}\nmemory: "+
		"{mapper: 100}", 9e6)
}

func Example() {
	plan, err := fleet.Tune(context.Background(), sweep.Pool{}, []fleet.Job{sorter()}, nil, 0.05)
	if err != nil {
		log.Fatal(err)
	}
	outcome := plan.Outcomes[0]
	fmt.Println(outcome.Before.Spills, "spills become", outcome.After.Spills)
	// Output: 3 spills become 1
}

func tune(t *testing.T, maxSlowdown float64, jobs ...fleet.Job) *fleet.Plan {
	t.Helper()
	plan, err := fleet.Tune(t.Context(), sweep.Pool{Workers: 3}, jobs, nil, maxSlowdown)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// The defaults must come within the policy's 3% of the best that a plain loop over all sort settings allows.
func TestDefaultsAreAsGoodAsBruteForce(t *testing.T) {
	jobs := []fleet.Job{
		sorter(),
		job("join", "maps: {tasks: 9, output: 3 GiB, record_size: 2000}\nmemory: {mapper: 350}", 5e6),
		job("count",
			"maps: {tasks: 30, records: 20000000, record_size: 12}\ncombiner: {keys: 90000}\nmemory: {mapper: 200}", 4e6),
		job("own", "maps: {tasks: 5, output: 2 GiB, record_size: 300}\nsettings: {buffer: 40}\nmemory: {mapper: 780}", 1e6),
	}
	// total is the memory-time under some defaults, on today's data or 10% more, or +Inf if they harm a job.
	total := func(defaults setting.Settings, bound float64) (worst float64) {
		for _, growth := range []float64{1, model.Growth} {
			sum := 0.0
			for _, job := range jobs {
				j := job.Problem
				s := j.Memory.Current
				if s.SpillPercent, s.SortFactor = defaults.SpillPercent, defaults.SortFactor; j.Name != "own" {
					s.SortMB = defaults.SortMB
				}
				was, is := j.Job.Grown(growth).Predict(j.Memory.Current), j.Job.Grown(growth).Predict(s)
				if memory.NewGuard(j.Memory, j.Job).Hazard(&s) != memory.Safe ||
					growth == 1 && recommend.Seconds(&is.Score) > recommend.Seconds(&was.Score)*(1+bound) {
					return math.Inf(1)
				}
				sum += job.MBSeconds * is.MBSeconds / was.MBSeconds
			}
			worst = max(worst, sum)
		}
		return worst
	}
	today := setting.Defaults(setting.Hadoop3)
	grid := sweep.Grid{
		sweep.RoundAxis(setting.SortMB), sweep.RoundAxis(setting.SpillPercent), sweep.RoundAxis(setting.SortFactor),
	}
	for _, bound := range []float64{0, 0.05, 1} {
		least := math.Inf(1)
		for _, defaults := range grid.Points(today) {
			least = min(least, total(defaults, bound))
		}
		if got := tune(t, bound, jobs...).Settings; total(got, bound) > least*1.04 || got == today {
			t.Errorf("slowing none by over %g: %v costs %g, and the best %g",
				bound, got.Changes(&today), total(got, bound), least)
		}
	}
}

// A gain that the job's own sweep would only try is no reason to change a cluster's defaults.
func TestAnUnsureGainIsOnlyATrial(t *testing.T) {
	unsure := job("unsure",
		"maps: {output: 300 MiB, record_size: 100}\nmemory: {mapper: 100}\nsettings: {map-container: 2g}", 9e6)
	j, now := unsure.Problem.Job, unsure.Problem.Memory.Current
	oneSpill := now
	oneSpill.SortMB = 512
	// One spill saves the merge, and loses the overlap with a slow mapper.
	j.Hardware, j.Evidence = model.Profiles()[0], model.Evidence{}
	j.Costs[model.MapPerRecord], j.Costs[model.Contention], j.Costs[model.ReducePace] = 5e-6, 0, 0
	mergeSeconds := j.Predict(oneSpill).Map.Seconds*1.07 - j.Predict(now).Map.Seconds
	j.Costs[model.MergePerRecord] += mergeSeconds / j.Maps[0].Records
	if got := tune(t, 1, unsure); got.Settings != got.Today || got.Trial == nil {
		t.Errorf("the defaults change by %v, and the trial is %v", got.Settings.Changes(&got.Today), got.Trial)
	}
}

func TestAJobShortOfHeapVetoesADefault(t *testing.T) {
	const tight = "maps: {output: 1 MiB, record_size: 100}\nmemory: {mapper: 690}"
	free, vetoed := tune(t, 1, sorter()), tune(t, 1, sorter(), job("tight", tight, 1))
	if free.Settings.SortMB <= 130 || vetoed.Settings.SortMB > 130 {
		t.Errorf("the buffer is %d alone, and %d beside a job with room for 130",
			free.Settings.SortMB, vetoed.Settings.SortMB)
	}
	if own := vetoed.Outcomes[0].Own; own == nil || own.Spills != 1 {
		t.Errorf("the sort should get the large buffer for itself; got %+v", own)
	}

	keepsItsOwn := job("tight", tight, 1)
	keepsItsOwn.Sources.OnCommandLine = setting.Keys(setting.SortMB)
	if got := tune(t, 1, sorter(), keepsItsOwn); got.Settings.SortMB != free.Settings.SortMB ||
		got.Outcomes[1].After.Settings.SortMB != 100 {
		t.Errorf("a job that sets its buffer should neither veto nor inherit: default %d", got.Settings.SortMB)
	}
}

func TestOnlyWhatADefaultEndangersHoldsItBack(t *testing.T) {
	want := tune(t, 1, sorter()).Settings.SortMB
	const tiny = "maps: {output: 1 MiB, record_size: 100}\n"
	for name, text := range map[string]string{
		"map-only":        tiny + "settings: {reducers: 0}",
		"reducer at risk": tiny + "settings: {reduce-heap: 1500, reduce-container: 1024}\nmemory: {mapper: 100}",
	} {
		if got := tune(t, 1, sorter(), job(name, text, 1)); got.Settings.SortMB != want || got.HeldBackBy != nil {
			t.Errorf("a %s job moves the buffer from %d to %d", name, want, got.Settings.SortMB)
		}
	}

	// An older run of the same job had a smaller heap.
	staged := sorter()
	older := job("sort", "maps: {output: 1 MiB, record_size: 100}\nsettings: {map-heap: 384}\nmemory: {mapper: 200}", 1)
	staged.Launches = []fleet.Run{{Name: "sort", Facts: older.Problem.Memory}}
	if got := tune(t, 1, staged); got.Settings.SortMB > 184 || len(got.HeldBackBy) != 1 || got.Outcomes[0].Own != nil {
		t.Errorf("the buffer is %d, held back by %v", got.Settings.SortMB, got.HeldBackBy)
	}
}

func TestTodayIsWhatTheNewestJobInherited(t *testing.T) {
	jobs := []fleet.Job{sorter(), sorter(), sorter()}
	for i := range jobs {
		jobs[i].Sources.Inherited, jobs[i].Problem.Memory.Final, jobs[i].Submitted = setting.AllKeys,
			setting.Keys(setting.SortMB), time.Unix(int64(i), 0)
	}
	jobs[2].Problem.Memory.Current.SortMB = 400
	if got := tune(t, 1, jobs...); got.Today.SortMB != 400 || got.Settings != got.Today {
		t.Errorf("today %v, recommended %v", got.Today.SortMB, got.Settings.Changes(&got.Today))
	}
}

func TestCompareCrossesRecommendations(t *testing.T) {
	var results []*recommend.Result
	for _, j := range []fleet.Job{sorter(), job("tight",
		"maps: {output: 3 MiB, record_size: 100}\nsettings: {map-heap: 300, map-container: 2g}\nmemory: {mapper: 170}", 1)} {
		j.Problem.Grid = sweep.Grid{{Key: setting.SortMB, Values: []float64{100, 128, 400}}}
		r, err := recommend.Settings(t.Context(), sweep.Pool{}, j.Problem)
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, r)
	}
	c, err := fleet.Compare(t.Context(), sweep.Pool{}, results)
	if err != nil {
		t.Fatal(err)
	}
	if own, other := c.Losses[0][0], c.Losses[0][1]; math.Abs(own.Share) > 1e-12 ||
		other.Share < 0.1 || c.Losses[1][0].Hazard != memory.BufferExceedsHeap {
		t.Errorf("losses: %+v", c.Losses)
	}
	if c.Single == nil ||
		c.Single.Each[1].Settings.SortMB > 130 && c.Single.Each[1].Settings.Task[setting.Map].HeapMB == 300 {
		t.Errorf("the single configuration must fit both; got %+v", c.Single)
	}
}
