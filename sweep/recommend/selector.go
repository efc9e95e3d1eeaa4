package recommend

import (
	"math"
	"slices"

	"spillway/model"
	"spillway/model/setting"
	"spillway/sweep"
)

// A selector applies a policy to one point after another, on one goroutine.
type selector struct {
	policy
	keys setting.KeySet // that may differ between points
	// sure lists the eligible points. trials also has those that are only worth a trial.
	sure, trials shortlist

	today       *scorer
	rivals      []scorer // that a gain must be sure against
	stresses    []scorer
	spinning    *scorer
	spillsShown int
	point       setting.Settings

	_ [64]byte // workers write to their selectors, so keep them a cache line apart
}

// A scorer scores points on one variant of the job.
type scorer struct {
	stress
	*model.Evaluator
	baseCost  float64
	baseScore model.Score
	baseWork  model.Work
}

func (p *policy) scorer(base *setting.Settings, st stress, scope model.Scope) scorer {
	e := model.NewEvaluator(st.job, *base, scope)
	return scorer{st, e, p.charged(base, p.Objective.Cost(e.Score())), *e.Score(), e.Work()}
}

func (p policy) newSelector() *selector {
	s := &selector{policy: p, keys: p.Grid.Keys() | p.Followers}
	s.sure.highestCost = math.Inf(1)
	if base := p.base; base != nil {
		s.keys |= base.Diff(new(p.Base()))
		s.today = new(p.scorer(base, stress{job: p.Job}, model.WholeJob))
		s.rivals = []scorer{*s.today}
		if ran := &p.Guard.Run.Settings; *ran != *base {
			if rival := p.scorer(ran, stress{job: p.Job}, model.WholeJob); rival.baseCost > s.today.baseCost {
				s.rivals = append(s.rivals, rival)
			}
		}
		s.sure.highestCost = ceiling(p.Objective, s.today.baseCost)
		for _, st := range stresses(p.Job, p.Objective) {
			s.stresses = append(s.stresses, p.scorer(base, st, p.Objective.Scope()))
		}
		if job := onSpinningDisks(p.Job); job != nil {
			s.spinning = new(p.scorer(base, stress{job: job}, p.Objective.Scope()))
		}
		s.spillsShown = p.Job.SpillsShown(s.today.baseScore.Spills)
	}
	s.trials.highestCost = s.sure.highestCost
	return s
}

// costOn returns the charged cost of a point on one variant of the job.
func (s *selector) costOn(variant *scorer, point *setting.Settings) float64 {
	variant.Follow(point, s.keys)
	return s.charged(point, s.Objective.Cost(variant.Score()))
}

// wants reports whether a point, or any that scores no better, could enter a list.
func (s *selector) wants(c *sweep.Cursor) bool {
	if c.Cost > s.sure.highestCost {
		return false
	}
	cost := s.charged(c.Settings(), c.Cost)
	return cost <= s.trials.highestCost || cost <= s.sure.highestCost && !s.assumesMoreSpills(c.Settings(), c.Score)
}

// visit considers a point, and those that the walk skips as scoring the same if they
// could be a lesser change: the current values, and a round factor with room to spare.
func (s *selector) visit(c *sweep.Cursor) {
	if !s.wants(c) {
		return
	}
	s.point = *c.Settings()
	point, now := &s.point, &s.Guard.Current
	factor, minSpills := point.SortFactor, point.MinSpills
	sameFactor, sameMinSpills := c.SameUpTo()
	for i, otherMinSpills := range [...]int{minSpills, now.MinSpills} {
		if i > 0 && (otherMinSpills <= minSpills || otherMinSpills > sameMinSpills) {
			continue
		}
		for j, otherFactor := range [...]int{factor, now.SortFactor, s.roomyFactor(factor, sameFactor)} {
			if j == 0 || otherFactor > factor && otherFactor <= sameFactor {
				point.SortFactor, point.MinSpills = otherFactor, otherMinSpills
				s.consider(s.charged(point, c.Cost))
			}
		}
	}
}

// roomyFactor returns the first round value of the grid that is a tenth above a factor,
// or else the last one up to a bound.
func (s *selector) roomyFactor(factor, bound int) (roomy int) {
	if bound <= factor {
		return 0
	}
	axis, _ := s.Grid.Axis(setting.SortFactor)
	from, _ := slices.BinarySearch(axis.Values, float64(factor+1))
	for _, v := range axis.Values[from:] {
		if v > float64(bound) {
			break
		}
		if roomy = int(v); v > float64(factor)*model.Growth && isRound(setting.SortFactor, v) {
			break
		}
	}
	return roomy
}

// consider puts the present point on the lists that it belongs to.
func (s *selector) consider(cost float64) {
	c := change{cost: cost}
	c.measure(&s.Guard.Current, &s.point, s.keys)
	// No trial is offered where an eligible point is both cheaper and a lesser change.
	if !s.sure.wants(&c) || s.objection(&c) != Eligible {
		return
	}
	s.trials.add(&candidate{c, s.point})
	if s.sure.wants(&c) && s.doubt(c.cost) == Eligible {
		s.sure.add(&candidate{c, s.point})
	}
}

// moveTo makes any settings the present point, and returns their charged cost. There must be a base.
func (s *selector) moveTo(point *setting.Settings) float64 {
	s.point, s.keys = *point, s.keys|point.Diff(s.base)
	return s.costOn(s.today, point)
}

// choose returns the least change among the best of a few points: of the eligible ones, and of all that
// are worth a trial. Either may be nil.
func (p policy) choose(points []setting.Settings) (sure, trial *candidate) {
	s := p.newSelector()
	for i := range points {
		if cost := s.moveTo(&points[i]); len(p.Guard.RisksUnder(&s.point, &s.today.Score().Load)) == 0 {
			s.consider(cost)
		}
	}
	return s.sure.leastChange(), s.trials.leastChange()
}

// objectionTo returns what the policy holds against some safe settings.
func (s *selector) objectionTo(point *setting.Settings) Objection {
	if s.base == nil {
		return Eligible
	}
	c := change{cost: s.moveTo(point)}
	if objection := s.objection(&c); objection != Eligible {
		return objection
	}
	return s.doubt(c.cost)
}

// objection applies the rules that even a trial must pass. It notes whether the point is fragile,
// and takes back any gain that is an accident.
func (s *selector) objection(c *change) Objection {
	if s.base == nil {
		return Eligible
	}
	changes := 0
	for k := range (s.keys &^ s.Followers).All() { // a heap that follows other settings is no change of its own
		if s.point.Get(k) != s.base.Get(k) {
			changes++
		}
	}
	enough := func(cost float64) bool {
		return earns(changes, s.today.baseCost, cost) && cost <= ceiling(s.Objective, s.today.baseCost)
	}
	switch {
	case !enough(c.cost) && enough(c.cost/s.charged(&s.point, 1)*s.charged(s.base, 1)):
		return CostsMemory
	case !enough(c.cost):
		return SmallGain
	}
	if c.cost = max(c.cost, s.costInNoLargerContainers()); !enough(c.cost) || !s.needsItsContainer(&s.point) {
		return Accident
	}
	s.today.Follow(&s.point, s.keys)
	switch base, score := &s.today.baseScore, s.today.Score(); {
	case s.keepsJobTime && score.JobSeconds > base.JobSeconds*asGood:
		return SlowsJob
	case !s.paysForMemory(&s.point, base, score):
		return CostsMemory
	}
	for i := range s.stresses {
		t, today := &s.stresses[i], c.cost/s.today.baseCost
		cost := s.costOn(t, &s.point)
		if cost > t.baseCost*t.highest(today) {
			return t.objection
		}
		c.fragile = c.fragile || cost > t.baseCost*(today+model.Indifference)
	}
	return Eligible
}

// costInNoLargerContainers schedules the point's tasks, with their heaps, in containers no larger
// than the base's. It returns 0 where the point has no larger ones.
func (s *selector) costInNoLargerContainers() float64 {
	shrunk := s.point
	for side, task := range s.base.Task {
		shrunk.Task[side].ContainerMB = min(task.ContainerMB, shrunk.Task[side].ContainerMB)
	}
	if shrunk.Task == s.point.Task {
		return 0
	}
	return s.costOn(s.today, &shrunk)
}

// doubt applies the other rules to a point that has just met no objection.
func (s *selector) doubt(cost float64) Objection {
	if s.base == nil {
		return Eligible
	}
	if s.assumesMoreSpills(&s.point, s.today.Score()) {
		return MoreSpills
	}
	if s.spinning != nil && s.costOn(s.spinning, &s.point) > s.spinning.baseCost*noLoss {
		return LosesOnSpinningDisks
	}
	work := s.today.Work()
	for i := range s.rivals {
		rival := &s.rivals[i]
		if gainInterval(s.Space, &rival.baseWork, &work, 1-cost/rival.baseCost).Low <= 0 {
			return UnsureGain
		}
	}
	return Eligible
}

func (s *selector) assumesMoreSpills(point *setting.Settings, score *model.Score) bool {
	if s.base == nil || score.Spills <= s.spillsShown {
		return false
	}
	savesMemory := point.Task[setting.Map].ContainerMB < s.base.Task[setting.Map].ContainerMB
	// A larger split makes more spills of the same size, which assumes nothing about smaller ones.
	sameSpills := point.SplitBytes != s.base.SplitBytes && point.SortMB >= s.base.SortMB &&
		point.SpillPercent >= s.base.SpillPercent
	return !savesMemory && !sameSpills
}

// gainInterval gives none to a gain in bytes, which are counted and not timed.
func gainInterval(sp *sweep.Space, from, to *model.Work, gain float64) model.Interval {
	if sp.Objective == sweep.Disk {
		return model.Interval{Low: gain, High: gain}
	}
	if sp.Objective == sweep.MapTime { // which does not depend on the schedule
		to = &model.Work{Seconds: to.Seconds}
	}
	return sp.Job.GainInterval(from, to, gain)
}
