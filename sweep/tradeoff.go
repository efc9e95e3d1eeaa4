package sweep

import "spillway/model"

// pickTradeoff keeps the points of the front that a person would tell apart.
func (r *Result) pickTradeoff() {
	var kept []Point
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
		r.Tradeoff = append(r.Tradeoff, r.Choice(r.simplest(point)))
	}
}

// simplest undoes each of a point's changes that makes no difference to speak of.
func (r *Result) simplest(point Point) model.Settings {
	const noDifference = 1 + model.Indifference/6
	sp, s := r.space, point.Settings
	for k := range (s.Diff(&sp.base) &^ sp.free).All() {
		undone := sp.undo(s, k)
		p := sp.Job.Predict(undone)
		if p.Hazard == model.Safe && p.JobSeconds <= point.JobSeconds*noDifference && p.MBSeconds <= point.MBSeconds*noDifference {
			s = undone
		}
	}
	return s
}
