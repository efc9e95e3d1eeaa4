package recommend

import (
	"math"

	"spillway/model"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/export"
)

// Advice is what is worth knowing beyond the recommendation. Gains are shares of the
// cost on top of the recommendation's, and 0 where they do not apply.
type Advice struct {
	// OneSpillMB is the smallest buffer in which the largest map spills once, with the
	// other settings as they are; 0 if no buffer is that large.
	OneSpillMB int
	// SnappyGain is that of compression that no run has measured.
	SnappyGain float64
	// MoreMemory is a safe choice with a larger map heap and container. Its cost is not
	// charged for them, and its Gain is on top of the recommendation's.
	MoreMemory       *Choice
	MoreMemoryConfig export.Config
	// Unsafe is a larger buffer that would gain in today's memory, where more memory does not pay.
	Unsafe *Choice
}

// AdviceGain returns what the best point that moves an advice-only setting gains over the
// best that does not, and whether the grid has both.
func (r *Result) AdviceGain(a sweep.Advice) (gain float64, known bool) {
	return 1 - r.LeastCost[a]/r.LeastCost[0], r.Best != nil && !math.IsInf(r.LeastCost[a], 1)
}

func (r *Result) advise() {
	s := r.Recommended.Settings
	if !s.Sorts() {
		return
	}
	r.Advice.OneSpillMB = r.Job.OneSpillMB(r.Current.Settings)
	if r.findMoreMemory(); r.Verdict == Keep && r.Advice.MoreMemory == nil {
		r.findUnsafeGain()
	}
	if !s.Compress && r.Job.CompressRatio == 0 && !r.Held().Has(setting.Compress) {
		s.Compress, s.Codec = true, setting.Snappy
		r.Advice.SnappyGain, _ = r.gain(r.Recommended, r.choice(s))
	}
}

// findMoreMemory tries each larger buffer in the memory that it needs, and keeps the
// smallest that is as good as the best, today and with more data.
func (r *Result) findMoreMemory() {
	if !r.Grid.Keys().Has(setting.SortMB) || r.Objective == sweep.MemoryTime {
		return
	}
	from, grown := r.Recommended, r.Job.Grown(model.Growth)
	uncharged := func(job *model.Job, s setting.Settings) float64 {
		return r.Objective.Cost(model.NewEvaluator(job, s, r.Objective.Scope()).Score(), 1)
	}
	today, larger := uncharged(r.Job, from.Settings), uncharged(grown, from.Settings)
	best, least := from.Settings, ceiling(r.Objective, today)/today*asGood
	for _, mb := range setting.SortMB.Param().Round {
		s := from.Settings
		if s.SortMB = int(mb); s.SortMB <= max(from.Settings.SortMB, r.Guard.LargestBufferMB(&s)) {
			continue
		}
		s, safe := r.Guard.Cure(s, setting.AllKeys&^setting.Map.Memory()|r.Set.Keys)
		if !safe {
			break
		}
		if cost := max(uncharged(r.Job, s)/today, uncharged(grown, s)/larger); cost*asGood <= least {
			best, least = s, cost
		}
	}
	c := r.choice(best)
	c.Cost = uncharged(r.Job, best)
	if c.Gain, c.GainInterval = r.gain(&Choice{Prediction: from.Prediction, Cost: today}, c); c.GainInterval.Low > 0 {
		r.Advice.MoreMemory, r.Advice.MoreMemoryConfig = c, export.Job(&r.Memory, r.Guard, &best)
	}
}

// findUnsafeGain takes the smallest buffer of the grid that is too large to be safe, and surely gains.
func (r *Result) findUnsafeGain() {
	s := r.Recommended.Settings
	buffers, _ := r.Grid.Axis(setting.SortMB)
	safeMB := max(s.SortMB, r.Guard.LargestBufferMB(&s))
	for _, mb := range buffers.Values {
		if s.SortMB = int(mb); s.SortMB <= safeMB || s.SortMB >= s.Task[setting.Map].HeapMB {
			continue
		}
		if c := r.choice(s); c.Hazard.Risky() && c.Cost <= ceiling(r.Objective, r.Current.Cost) && c.GainInterval.Low > 0 {
			r.Advice.Unsafe = c
			return
		}
	}
}

func (r *Result) findForgone(policy *selector) {
	if r.Verdict != Keep || r.Lowest == nil || r.Lowest.Gain < model.Indifference/3 ||
		r.Try != nil && r.Try.Cost <= r.Lowest.Cost*asGood {
		return
	}
	r.Forgone = r.choice(r.simplest(r.Lowest.Settings, func(p *model.Prediction) bool {
		return r.Cost(&p.Settings, &p.Score) <= r.Lowest.Cost*noDifference
	}))
	if r.Forgone.Objection = policy.judge(r.Forgone.Settings, r.Forgone.Cost); r.Forgone.Objection == Eligible {
		r.Forgone = nil // it is off the grid
	}
}
