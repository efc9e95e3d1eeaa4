package sweep

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"spillway/model"
)

// Growth is how much larger the maps may get without a recommendation losing its gain.
const Growth = 1.1

// A change is how far some settings are from the current ones, least first.
type change struct{ keys, containerMB, bufferMB int }

func (c change) compare(d change) int {
	return cmp.Or(cmp.Compare(c.keys, d.keys), cmp.Compare(c.containerMB, d.containerMB), cmp.Compare(c.bufferMB, d.bufferMB))
}

// A candidate is the best point of its size of change.
type candidate struct {
	change
	index int64
	// worst is the cost over that of the current settings, in the worst of the
	// futures that a recommendation must hold in.
	worst    float64
	distance float64 // Σ relative moves, to choose among equals
}

func (c *candidate) beats(d *candidate) bool {
	return cmp.Or(cmp.Compare(c.worst, d.worst), cmp.Compare(c.distance, d.distance), cmp.Compare(c.index, d.index)) < 0
}

// candidateGrid is the grid's round values, with the current one on every axis.
func (sp *space) candidateGrid() Grid {
	const mostPoints = 4e6
	for n := 40; ; n = n * 3 / 4 {
		var grid Grid
		for _, axis := range sp.Grid {
			if !sp.adviceOnly.Has(axis.Key) {
				grid = append(grid, axis.thinned(n).With(sp.base.Get(axis.Key)))
			}
		}
		if grid.Size() <= mostPoints || n == 1 {
			return grid
		}
	}
}

// A future is a job that a candidate must also hold up on.
type future struct {
	job *model.Job
	// weight is how far its gain counts, where that is less than today's.
	// In no future may a candidate lose.
	weight   float64
	baseCost float64
}

// futures returns the job itself and then its futures: grown; with only its largest
// maps, where the objective would average them away; and on spinning disks, where
// fast ones are only assumed.
func (sp *space) futures() []future {
	job, grown := sp.Job, sp.Job.Grown(Growth)
	futures := []future{{job: job}, {job: grown, weight: 1}}
	if len(job.Maps) > 1 && (sp.Objective == MapTime || sp.Objective == Disk) {
		largest := *grown
		largest.Maps = []model.MapGroup{grown.LargestMap()}
		// Half, since where no setting helps the largest, the others may still gain.
		futures = append(futures, future{job: &largest, weight: 0.5})
	}
	if job.Evidence.Timing != model.PhaseTimes && job.Hardware.SeekSeconds == 0 {
		spinning := *job
		spinning.Hardware, _ = model.LookupProfile("hdd") // one of the profiles
		futures = append(futures, future{job: &spinning})
	}
	for i := range futures {
		futures[i].baseCost = max(sp.Objective.Cost(&futures[i].job.Predict(sp.base).Score), math.SmallestNonzeroFloat64)
	}
	return futures
}

// candidates returns the best safe point for each size of change, least change
// first. Each gains enough over the base, unless nearest asks only for safety.
func (p Pool) candidates(ctx context.Context, sp *space, grid Grid, nearest bool) ([]candidate, error) {
	futures := sp.futures()
	ceiling := sp.ceiling(futures[0].baseCost)
	if nearest {
		futures, ceiling = futures[:1], math.Inf(1)
	}
	found := make([]map[change]candidate, p.Size())
	_, _, err := p.walk(ctx, grid, func(worker int) *walker {
		j := judge{space: sp, keys: grid.Keys() | model.Heaps, futures: futures, nearest: nearest, ceiling: ceiling, best: map[change]candidate{}}
		for _, f := range futures {
			j.evaluators = append(j.evaluators, sp.evaluator(f.job))
		}
		found[worker] = j.best
		return &walker{evaluators: j.evaluators, visit: j.visit}
	})
	all := map[change]candidate{}
	for _, best := range found {
		for size, c := range best {
			if other, ok := all[size]; !ok || c.beats(&other) {
				all[size] = c
			}
		}
	}
	return slices.SortedFunc(maps.Values(all), func(a, b candidate) int { return a.compare(b.change) }), err
}

// ceiling is the relative cost above which a change is not worth making.
func (sp *space) ceiling(baseCost float64) float64 {
	const leastSeconds = 0.25 // what nobody would notice, whatever its share
	if sp.Objective == MapTime || sp.Objective == JobTime {
		return 1 - max(model.Indifference, leastSeconds/baseCost)
	}
	return 1 - model.Indifference
}

// A judge keeps one worker's candidates.
type judge struct {
	*space
	evaluators []*model.Evaluator // one for each future
	keys       model.KeySet
	futures    []future
	nearest    bool
	ceiling    float64
	best       map[change]candidate
}

func (j *judge) visit(index int64, score *model.Score) {
	now := j.Objective.Cost(score) / j.futures[0].baseCost
	if now > j.ceiling {
		return
	}
	s := j.evaluators[0].Settings()
	c := candidate{index: index, worst: now, change: change{containerMB: s.MapContainerMB + s.ReduceContainerMB, bufferMB: s.SortMB}}
	for k := range j.keys.All() {
		if v, base := s.Get(k), j.base.Get(k); v != base {
			c.keys++
			c.distance += math.Abs(v-base) / (math.Abs(v) + math.Abs(base))
		}
	}
	if j.nearest { // costs do not count, and the least memory is not the least move
		c.worst, c.bufferMB = 1, 0
	}
	rival, contested := j.best[c.change]
	if contested && c.worst > rival.worst {
		return
	}
	if !j.nearest {
		c.worst = worstOf(j.futures, func(i int) float64 { return j.Objective.Cost(j.evaluators[i].Score()) })
	}
	if c.worst <= j.ceiling && (!contested || c.beats(&rival)) {
		j.best[c.change] = c
	}
}

// worstOf returns the worst relative cost of some settings, given their cost in each future.
func worstOf(futures []future, cost func(future int) float64) float64 {
	now := cost(0) / futures[0].baseCost
	worst := now
	for i := 1; i < len(futures); i++ {
		relative := cost(i) / futures[i].baseCost
		if relative <= 1 {
			relative = now + futures[i].weight*(relative-now)
		}
		worst = max(worst, relative)
	}
	return worst
}

// leastChange returns the first of the candidates that are as good as the best.
func leastChange(candidates []candidate) (candidate, bool) {
	if len(candidates) == 0 {
		return candidate{}, false
	}
	best := slices.MinFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.worst, b.worst) })
	i := slices.IndexFunc(candidates, func(c candidate) bool { return c.worst <= best.worst*(1+model.Indifference) })
	return candidates[i], true
}
