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
				grid = append(grid, axis.thinned(n).with(sp.base.Get(axis.Key)))
			}
		}
		if grid.Size() <= mostPoints || n == 1 {
			return grid
		}
	}
}

// futures are the jobs that a candidate is scored on: the job, the job grown, and
// its largest maps grown, where the objective would otherwise average them away.
func (sp *space) futures() []*model.Job {
	grown := sp.Job.Grown(Growth)
	if len(sp.Job.Maps) == 1 || sp.Objective == JobTime || sp.Objective == MemoryTime {
		return []*model.Job{sp.Job, grown}
	}
	largest := *grown
	largest.Maps = []model.MapGroup{grown.LargestMap()}
	return []*model.Job{sp.Job, grown, &largest}
}

// candidates returns the best safe point for each size of change, least change first.
func (p Pool) candidates(ctx context.Context, sp *space, grid Grid) ([]candidate, error) {
	futures := sp.futures()
	var baseCosts []float64
	for _, job := range futures {
		baseCosts = append(baseCosts, max(sp.Objective.Cost(&job.Predict(sp.base).Score), math.SmallestNonzeroFloat64))
	}
	// Only a gain can justify leaving safe settings.
	ceiling := 1 - model.Indifference
	if sp.Job.Hazard(&sp.base) != model.Safe {
		ceiling = math.Inf(1)
	}
	found := make([]map[change]candidate, p.Size())
	_, _, err := p.walk(ctx, grid, func(worker int) *walker {
		j := judge{space: sp, keys: grid.Keys() | model.Heaps, baseCosts: baseCosts, ceiling: ceiling, best: map[change]candidate{}}
		for _, job := range futures {
			j.evaluators = append(j.evaluators, sp.evaluator(job))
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

// A judge keeps one worker's candidates.
type judge struct {
	*space
	evaluators []*model.Evaluator // one for each future
	keys       model.KeySet
	baseCosts  []float64
	ceiling    float64
	best       map[change]candidate
}

func (j *judge) visit(index int64, score *model.Score) {
	now := j.Objective.Cost(score) / j.baseCosts[0]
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
	if j.SafetyOnly { // no cost is real, so the nearest safe settings win
		c.worst, c.bufferMB = 1, 0
	}
	rival, contested := j.best[c.change]
	if contested && c.worst > rival.worst {
		return
	}
	if !j.SafetyOnly {
		c.worst = j.worstOfFutures(now)
	}
	if c.worst <= j.ceiling && (!contested || c.beats(&rival)) {
		j.best[c.change] = c
	}
}

// worstOfFutures takes the worse of today's relative cost and the grown job's.
// The largest maps must not lose, and count for half: where no setting helps
// them, the others may still gain.
func (j *judge) worstOfFutures(now float64) float64 {
	relative := func(future int) float64 { return j.Objective.Cost(j.evaluators[future].Score()) / j.baseCosts[future] }
	worst := max(now, relative(1))
	if len(j.evaluators) > 2 {
		largest := relative(2)
		if largest > 1 {
			return max(worst, largest)
		}
		worst = max(worst, (largest+now)/2)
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
