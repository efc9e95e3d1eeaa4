package recommend

import (
	"slices"

	"spillway/model"
	"spillway/model/setting"
	"spillway/sweep"
)

// findOffers adds what gains more than the recommendation, and why it is not that.
func (r *Result) findOffers(trial *candidate) {
	g, from := r.gate, r.Recommended
	offer := func(kind Kind, s setting.Settings) {
		if c := g.suggest(kind, s); !c.Config.Empty() && c.Cost*asGood <= from.Cost &&
			(c.Objection != Eligible || kind == MoreMemory) {
			if kind == Forgone && c.Objection.allowsTrial() {
				c.Kind = Trial
			}
			r.Offers = append(r.Offers, c)
		}
	}
	if trial != nil {
		offer(Trial, trial.settings)
	}
	if roomier := r.withMoreMemory(); roomier != nil {
		offer(MoreMemory, roomier.settings)
	}
	asGoodAsLowest := func(c *Suggestion) bool {
		return c.Kind == Trial && c.Cost <= r.Lowest.Cost*asGood || c.Kind == MoreMemory && !r.OwnGrid
	}
	if r.Verdict == Keep && r.Lowest != nil && !slices.ContainsFunc(r.Offers, asGoodAsLowest) {
		offer(Forgone, r.simplest(r.Lowest.Settings, func(p *model.Prediction) bool {
			return r.Objective.Cost(&p.Score) <= r.Lowest.Cost*noDifference
		}))
	}
	switch s := from.Settings; {
	case r.Held().Has(setting.Compress):
	case s.Compress && r.Grid.Keys().Has(setting.Compress):
		s.Compress = false
		offer(Forgone, s)
	case !s.Compress && r.Job.CompressRatio == 0:
		s.Compress, s.Codec = true, setting.Snappy
		offer(Trial, s)
	}
}

// withMoreMemory chooses among the buffers that the recommended heap cannot hold, each in the memory that it needs.
func (r *Result) withMoreMemory() *candidate {
	if !r.Grid.Keys().Has(setting.SortMB) || r.Objective == sweep.MemoryTime {
		return nil
	}
	from := r.Recommended.Settings
	var points []setting.Settings
	for _, mb := range setting.SortMB.Param().Round {
		s := from
		if s.SortMB = int(mb); s.SortMB <= max(from.SortMB, r.Guard.LargestBufferMB(&from)) {
			continue
		}
		s, safe := r.Guard.Cure(s, setting.AllKeys&^setting.Map.Memory()|r.Set.Keys)
		if !safe {
			break
		}
		points = append(points, s)
	}
	sure, _ := policy{Space: r.Space, base: &from, grantsMemory: true}.choose(points)
	return sure
}

// Offer returns the first offer of a kind, or nil.
func (r *Result) Offer(kind Kind) *Suggestion {
	if i := slices.IndexFunc(r.Offers, func(c *Suggestion) bool { return c.Kind == kind }); i >= 0 {
		return r.Offers[i]
	}
	return nil
}
