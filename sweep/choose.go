package sweep

import (
	"context"
	"slices"

	"spillway/model"
)

// choose makes the settings safe with the least move, and then improves on that.
func (p Pool) choose(ctx context.Context, r *Result) error {
	from := *r.space
	if from.Job.Hazard(&from.base) != model.Safe {
		grid := from.candidateGrid()
		safe, err := p.candidates(ctx, &from, grid, true)
		if err != nil || len(safe) == 0 {
			return err
		}
		from.base = from.settings(grid, safe[0].index)
	}
	if from.SafetyOnly {
		r.Recommended = r.Choice(from.base)
		return nil
	}
	return p.improve(ctx, r, &from)
}

// improve recommends the least change that surely gains over a safe base.
func (p Pool) improve(ctx context.Context, r *Result, sp *space) error {
	grid := sp.candidateGrid()
	candidates, err := p.candidates(ctx, sp, grid, false)
	if err != nil {
		return err
	}
	buffers, _ := grid.Axis(model.SortMB)
	t := trimmer{r, sp, sp.futures(), sp.Job.Predict(sp.base), buffers}
	hopeful, anyGain := leastChange(candidates)
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
		return !r.surelyGains(t.base, sp.Job.Predict(sp.settings(grid, c.index)))
	})
	chosen := sp.base
	if c, ok := leastChange(candidates); ok {
		chosen = t.trim(sp.settings(grid, c.index))
	}
	r.Recommended = r.Choice(chosen)
	if anyGain && hopeful.worst*(1+model.Indifference) < t.worst(chosen) {
		r.Try = r.Choice(sp.settings(grid, hopeful.index))
	}
	return nil
}

// surelyGains reports whether the model's error could not undo a gain.
func (r *Result) surelyGains(from, to *model.Prediction) bool {
	_, interval := r.gain(from, to)
	return interval.Low > 0
}

// worthAKey is the least that a changed setting must gain.
const worthAKey = 0.01

// A trimmer takes back the changes that do not earn their place.
type trimmer struct {
	result  *Result
	space   *space
	futures []future
	base    *model.Prediction
	buffers Axis
}

func (t *trimmer) worst(s model.Settings) float64 {
	return worstOf(t.futures, func(i int) float64 { return t.space.Objective.Cost(&t.futures[i].job.Predict(s).Score) })
}

// trim undoes each change that gains under 1%, or not surely, unless the rest
// would then be unsafe or no longer worth making.
func (t *trimmer) trim(s model.Settings) model.Settings {
	sp := t.space
	changed := s.Diff(&sp.base)
	for k := range (changed &^ sp.free).All() {
		undone := t.refit(sp.undo(s, k))
		if undone.Diff(&sp.base).Len() < changed.Len() && t.stands(undone) && !t.outdoes(s, undone) {
			return t.trim(undone)
		}
	}
	return s
}

// stands reports whether some settings could be recommended as they are.
func (t *trimmer) stands(s model.Settings) bool {
	p := t.space.Job.Predict(s)
	return p.Hazard == model.Safe && t.worst(s) <= t.space.ceiling(t.futures[0].baseCost) && t.result.surelyGains(t.base, p)
}

// outdoes reports whether s is worth its one more key: it surely gains over the
// simpler settings, or it is as good today and holds up better as the maps grow.
func (t *trimmer) outdoes(s, simpler model.Settings) bool {
	sp, lead := t.space, t.worst(simpler)/t.worst(s)-1
	with, without := sp.Job.Predict(s), sp.Job.Predict(simpler)
	sameToday := sp.Objective.Cost(&without.Score) <= sp.Objective.Cost(&with.Score)*(1+worthAKey)
	worth := worthAKey
	if s.MapContainerMB+s.ReduceContainerMB > simpler.MapContainerMB+simpler.ReduceContainerMB {
		worth = model.Indifference // more memory is more than one more key
	}
	return lead > worth && t.result.surelyGains(without, with) || lead > model.Indifference && sameToday
}

// refit chooses a changed buffer again, since it can often stand in for another key.
func (t *trimmer) refit(s model.Settings) model.Settings {
	sp := t.space
	if s.SortMB == sp.base.SortMB {
		return s
	}
	best, least := s, t.worst(s)
	for _, mb := range t.buffers.Values {
		s.Set(model.SortMB, mb)
		sp.Job.FitHeaps(&s, sp.free)
		if sp.Job.Hazard(&s) != model.Safe {
			continue
		}
		if worst := t.worst(s); worst*(1+worthAKey) < least {
			best, least = s, worst
		}
	}
	return best
}

// undo returns the settings with one of them back at the base's value.
func (sp *space) undo(s model.Settings, k model.Key) model.Settings {
	s.Set(k, sp.base.Get(k))
	sp.Job.FitHeaps(&s, sp.free)
	return s
}
