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

func TestDefaultsEqualBruteForce(t *testing.T) {
	jobs := []fleet.Job{
		sorter(),
		job("join", "maps: {tasks: 9, output: 3 GiB, record_size: 2000}\nmemory: {mapper: 350}", 5e6),
		job("count",
			"maps: {tasks: 30, records: 20000000, record_size: 12}\ncombiner: {keys: 90000}\nmemory: {mapper: 200}", 4e6),
		job("own", "maps: {tasks: 5, output: 2 GiB, record_size: 300}\nsettings: {buffer: 40}\nmemory: {mapper: 780}", 1e6),
	}
	for _, bound := range []float64{0, 0.05, 1} {
		today := setting.Defaults(setting.Hadoop3)
		grid, want, least := fleet.Grid(&today), today, math.Inf(1)
		for point := range int64(grid.Size()) {
			defaults := grid.At(point, today)
			var now, grownBefore, grown, before float64
			allowed := true
			for _, job := range jobs {
				j := job.Problem
				s := j.Memory.Current
				if s.SpillPercent, s.SortFactor = defaults.SpillPercent, defaults.SortFactor; j.Name != "own" {
					s.SortMB = defaults.SortMB
				}
				was, is, larger := j.Job.Predict(j.Memory.Current), j.Job.Predict(s), j.Job.Grown(model.Growth)
				weight := job.MBSeconds / was.MBSeconds
				grownWas, cost, grownCost := larger.Predict(j.Memory.Current).MBSeconds, is.MBSeconds, larger.Predict(s).MBSeconds
				if is.Spills > was.Spills { // a gain from that is only hoped for
					cost, grownCost = max(cost, was.MBSeconds), max(grownCost, grownWas)
				}
				before, now = before+weight*was.MBSeconds, now+weight*cost
				grownBefore, grown = grownBefore+weight*grownWas, grown+weight*grownCost
				allowed = allowed && memory.NewGuard(j.Memory, j.Job).Hazard(&s) == memory.Safe &&
					fleet.Seconds(&is.Score) <= fleet.Seconds(&was.Score)*(1+bound)
			}
			if worst := max(now/before, grown/grownBefore); allowed && worst < least {
				want, least = defaults, worst
			}
		}
		if got := tune(t, bound, jobs...).Settings; got != want || want == today {
			t.Errorf("slowing none by over %g: %v, want %v, which should be a change", bound,
				got.Only(fleet.Keys), want.Only(fleet.Keys))
		}
	}
}

func TestAJobShortOfHeapVetoesADefault(t *testing.T) {
	const tight = "maps: {output: 1 MiB, record_size: 100}\nmemory: {mapper: 690}"
	free, vetoed := tune(t, 1, sorter()), tune(t, 1, sorter(), job("tight", tight, 1))
	if free.Settings.SortMB <= 130 || vetoed.Settings.SortMB > 130 {
		t.Errorf("the buffer is %d alone, and %d beside a job with room for 130",
			free.Settings.SortMB, vetoed.Settings.SortMB)
	}
	if own := vetoed.Outcomes[0].Best; own == nil || own.Spills != 1 {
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
	staged.Rooms = []fleet.Room{fleet.NewRoom("sort", older.Problem.Memory, fleet.Sources{})}
	if got := tune(t, 1, staged); got.Settings.SortMB > 184 || len(got.HeldBackBy) != 1 || got.Outcomes[0].Best != nil {
		t.Errorf("the buffer is %d, held back by %v", got.Settings.SortMB, got.HeldBackBy)
	}
}

func TestTodayIsWhatTheNewestJobInherited(t *testing.T) {
	jobs := []fleet.Job{sorter(), sorter(), sorter()}
	for i := range jobs {
		jobs[i].Sources.Inherited, jobs[i].Problem.Memory.Final, jobs[i].Submitted = fleet.Keys,
			setting.Keys(setting.SortMB), time.Unix(int64(i), 0)
	}
	jobs[2].Problem.Memory.Current.SortMB = 400
	if got := tune(t, 1, jobs...); got.Today.SortMB != 400 || got.Settings != got.Today {
		t.Errorf("today %v, recommended %v", got.Today.Only(fleet.Keys), got.Settings.Only(fleet.Keys))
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
	if c.Single == nil || c.Single.Values.SortMB > 130 {
		t.Errorf("the single configuration must fit both; got %+v", c.Single)
	}
}
