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
	for k := range (s.Diff(&sp.base) &^ sp.free).All() {
		undone := t.refit(sp.undo(s, k))
		with, without := sp.Job.Predict(s), sp.Job.Predict(undone)
		earns := t.worst(s)*(1+worthAKey) < t.worst(undone) && t.result.surelyGains(without, with)
		stands := without.Hazard == model.Safe && t.worst(undone) <= sp.ceiling(t.futures[0].baseCost) && t.result.surelyGains(t.base, without)
		// A change that only holds the gain as maps grow shows none today.
		guards := t.worst(s)*(1+model.Indifference) < t.worst(undone) && sp.Objective.Cost(&without.Score) <= sp.Objective.Cost(&with.Score)*(1+worthAKey)
		if stands && !earns && !guards && undone.Diff(&sp.base).Len() < s.Diff(&sp.base).Len() {
			return t.trim(undone)
		}
	}
	return s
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
