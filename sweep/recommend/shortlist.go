package recommend

import (
	"math"
	"slices"

	"spillway/model"
	"spillway/model/setting"
	"spillway/sweep"
)

// A candidate is a point that may be chosen.
type candidate struct {
	change
	settings setting.Settings
}

// before orders candidates totally, so that the number of workers cannot matter.
func (c *candidate) before(d *candidate) bool {
	if order := c.compare(&d.change); order != 0 {
		return order < 0
	}
	differ := c.settings.Diff(&d.settings)
	return differ != 0 && c.settings.Get(differ.First()) < d.settings.Get(differ.First())
}

// A shortlist holds the candidates that could still be the least change among those as
// good as the best: each is either cheaper than the others or a lesser change.
type shortlist struct {
	highestCost float64
	candidates  []candidate
}

// wants reports whether a point could enter the list.
func (l *shortlist) wants(c *change) bool {
	for i := range l.candidates {
		if rival := &l.candidates[i].change; rival.cost <= c.cost && rival.compare(c) < 0 {
			return false
		}
	}
	return c.cost <= l.highestCost
}

func (l *shortlist) add(c *candidate) {
	for i := range l.candidates {
		if rival := &l.candidates[i]; rival.cost <= c.cost && !c.before(rival) {
			return
		}
	}
	if c.cost <= l.highestCost {
		l.highestCost = min(l.highestCost, c.cost*asGood)
		l.candidates = append(slices.DeleteFunc(l.candidates, func(d candidate) bool {
			return d.cost > l.highestCost || c.cost <= d.cost && c.before(&d)
		}), *c)
	}
}

// leastChange returns the choice, or nil if the list is empty.
func (l *shortlist) leastChange() (least *candidate) {
	for i := range l.candidates {
		if c := &l.candidates[i]; least == nil || c.before(least) {
			least = c
		}
	}
	return least
}

// A selector applies the policy to the points that one worker visits.
type selector struct {
	*sweep.Space
	keys setting.KeySet // that may differ between points
	// sure lists the eligible points. hopeful also has those whose gain is not sure.
	sure, hopeful shortlist

	// Without a safe base there is nothing to gain on, and every safe point is eligible.
	base        *setting.Settings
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

func scorerFrom(sp *sweep.Space, base *setting.Settings, st stress, scope model.Scope) scorer {
	e := model.NewEvaluator(st.job, *base, scope)
	return scorer{st, e, sp.Cost(base, e.Score()), *e.Score(), e.Work()}
}

func newSelector(sp *sweep.Space, base *setting.Settings) *selector {
	s := &selector{Space: sp, base: base, keys: sp.Grid.Keys() | sp.Followers}
	s.sure.highestCost = math.Inf(1)
	if base != nil {
		s.keys |= base.Diff(new(sp.Base()))
		s.today = new(scorerFrom(sp, base, stress{job: sp.Job}, model.WholeJob))
		s.rivals = []scorer{*s.today}
		if ran := scorerFrom(sp, &sp.Guard.Run.Settings, stress{job: sp.Job},
			model.WholeJob); ran.baseCost > s.today.baseCost {
			s.rivals = append(s.rivals, ran)
		}
		s.sure.highestCost = ceiling(sp.Objective, s.today.baseCost)
		for _, st := range stresses(sp.Job, sp.Objective) {
			s.stresses = append(s.stresses, scorerFrom(sp, base, st, sp.Objective.Scope()))
		}
		if job := onSpinningDisks(sp.Job); job != nil {
			s.spinning = new(scorerFrom(sp, base, stress{job: job}, sp.Objective.Scope()))
		}
		s.spillsShown = sp.Job.SpillsShown(s.today.baseScore.Spills)
	}
	s.hopeful.highestCost = s.sure.highestCost
	return s
}

// wants reports whether a point, or any that scores no better, could enter a list.
func (s *selector) wants(c *sweep.Cursor) bool {
	return c.Cost <= s.hopeful.highestCost || c.Cost <= s.sure.highestCost && !s.assumesMoreSpills(c.Settings(), c.Score)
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
				s.consider(c.Cost)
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

func (s *selector) consider(cost float64) {
	point, now := &s.point, &s.Guard.Current
	c := change{cost: cost, bufferMB: point.SortMB, containerMB: point.Task[0].ContainerMB + point.Task[1].ContainerMB}
	for k := range s.keys.All() {
		if v, was := point.Get(k), now.Get(k); v != was {
			c.keys++
			c.distance += math.Abs(v-was) / (math.Abs(v) + math.Abs(was))
			if !setting.TaskMemory.Has(k) && !isRound(k, v) {
				c.oddValues++
			}
		}
	}
	if !s.sure.wants(&c) || s.objection(&c) != Eligible { // a point that a sure one beats is no hope either
		return
	}
	s.hopeful.add(&candidate{c, *point})
	if s.sure.wants(&c) && s.doubt(c.cost) == Eligible {
		s.sure.add(&candidate{c, *point})
	}
}

// judge returns what the policy holds against some safe settings of a known cost.
func (s *selector) judge(point setting.Settings, cost float64) Objection {
	s.point = point
	c := change{cost: cost}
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
	earns := func() bool { return earnsItsChanges(s.Space, s.base, &s.point, s.keys, s.today.baseCost, c.cost) }
	if !earns() {
		return SmallGain
	}
	if c.cost = max(c.cost, s.costInNoLargerContainers()); !earns() || !needsItsContainer(s.Space, s.base, &s.point) {
		return Accident
	}
	for i := range s.stresses {
		t, today := &s.stresses[i], c.cost/s.today.baseCost
		t.Follow(&s.point, s.keys)
		cost := s.Cost(&s.point, t.Score())
		if cost > t.baseCost*t.highest(today) {
			return t.objection
		}
		c.fragile = c.fragile || cost > t.baseCost*(today+model.Indifference)
	}
	if s.today.Follow(&s.point, s.keys); !earnsItsMemory(s.Space, &s.today.baseScore, s.today.Score()) {
		return CostsMemory
	}
	return Eligible
}

// costInNoLargerContainers schedules the point's tasks, with their heaps, in containers no larger
// than the base's. It returns 0 where the point has no larger ones.
func (s *selector) costInNoLargerContainers() float64 {
	tasks := s.point.Task
	for side, task := range s.base.Task {
		tasks[side].ContainerMB = min(task.ContainerMB, tasks[side].ContainerMB)
	}
	if tasks == s.point.Task {
		return 0
	}
	shrunk := s.point
	shrunk.Task = tasks
	s.today.Follow(&shrunk, s.keys)
	return s.Cost(&shrunk, s.today.Score())
}

// doubt applies the other rules to a point that has just met no objection.
func (s *selector) doubt(cost float64) Objection {
	if s.base == nil {
		return Eligible
	}
	if s.assumesMoreSpills(&s.point, s.today.Score()) {
		return MoreSpills
	}
	if s.spinning != nil {
		if s.spinning.Follow(&s.point, s.keys); s.Cost(&s.point, s.spinning.Score()) > s.spinning.baseCost*noLoss {
			return LosesOnSpinningDisks
		}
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
