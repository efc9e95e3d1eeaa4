package recommend

import (
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
)

// pickTradeoff keeps the points of the front that a person would tell apart.
func (r *Result) pickTradeoff() {
	var kept []sweep.Point
	for _, point := range r.Front {
		switch last := len(kept) - 1; {
		case last < 0:
			kept = append(kept, point)
		case point.JobSeconds < r.Front[0].JobSeconds*(1+model.Indifference/3) && last == 0:
			kept[last] = point // as fast, with less memory
		case point.MBSeconds < kept[last].MBSeconds*(1-model.Indifference):
			kept = append(kept, point)
		}
	}
	for _, point := range kept {
		s := r.simplest(point.Settings, func(p *model.Prediction) bool {
			return p.JobSeconds <= point.JobSeconds*noDifference && p.MBSeconds <= point.MBSeconds*noDifference
		})
		if !slices.ContainsFunc(r.Tradeoff, func(c *Suggestion) bool { return c.Settings == s }) { // two may simplify alike
			r.Tradeoff = append(r.Tradeoff, r.gate.suggest(TradeOff, s))
		}
	}
}

const noDifference = 1 + model.Indifference/6

// simplest undoes each change without which the settings are still safe and as good.
func (r *Result) simplest(s setting.Settings, stillGood func(*model.Prediction) bool) setting.Settings {
	base := r.Base()
	for k := range (s.Diff(&base) &^ r.Followers).All() {
		undone := s
		undone.Set(k, base.Get(k))
		r.Guard.FitAll(&undone, r.Followers)
		if p := r.Job.Predict(undone); stillGood(p) && r.Guard.HazardOf(p) == memory.Safe {
			s = undone
		}
	}
	return s
}
