package recommend

import (
	"cmp"
	"context"
	"math"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
)

// A Member is a job that shared values apply to.
type Member struct {
	Problem sweep.Problem // at the settings that it has today
	// Weight multiplies its cost in the total. A member without one counts only for its safety.
	Weight float64
	// Under returns its settings under some shared values, or false if it must not be given those.
	Under func(shared *setting.Settings) (setting.Settings, bool)
}

// Suggest judges the member under some shared values.
func (m *Member) Suggest(shared *setting.Settings) *Suggestion {
	s, _ := m.Under(shared)
	return newGate(m.Problem.Unswept(), m.Problem.Set.Keys).suggest(Shared, s)
}

// A Sharing is one choice of values for several jobs.
type Sharing struct {
	Settings setting.Settings
	// Before and After are the weighted totals.
	Before, After float64
	// Unprotected is set when no values are safe for all members within the bound. Settings are then the base.
	Unprotected bool
	// Vetoed counts the points that a hazard or a slowdown ruled out.
	Points, Vetoed int
	// HeldBackBy names some members that veto the best point, which would have had the total Unvetoed.
	// It is empty if that point is no better than Settings.
	HeldBackBy []string
	Unvetoed   float64
	// Trial promises the lower total TrialTotal, but within the model's error or on an assumption. It may be nil.
	Trial      *setting.Settings
	TrialTotal float64
}

// A total is what one point does to some members.
type total struct {
	// cost is the weighted sum. sure is that with only the gains that each member's own policy accepts,
	// and trial also has those that are worth a trial. Every loss is in all three.
	cost, sure, trial float64
	vetoes            []string // the first few members that rule the point out
}

func (t *total) add(other *total) {
	const named = 5
	t.cost, t.sure, t.trial = t.cost+other.cost, t.sure+other.sure, t.trial+other.trial
	for _, name := range other.vetoes {
		if len(t.vetoes) < named && !slices.Contains(t.vetoes, name) {
			t.vetoes = append(t.vetoes, name)
		}
	}
}

// Share chooses one of some points for all members, in place of a base. A point must be safe for each, and slow
// none by more than a share. The policy then applies to the total. A base that is not among the points must go.
func Share(
	ctx context.Context, pool sweep.Pool, members []Member,
	base setting.Settings, points []setting.Settings, maxSlowdown float64,
) (*Sharing, error) {
	stays := slices.Contains(points, base)
	points = append([]setting.Settings{base}, points...)
	totals := make([]total, len(points))
	// Batches bound the memory, and adding them up in order keeps the sums exact.
	const batchSize = 64
	for batch := range slices.Chunk(members, batchSize) {
		each := make([][]total, len(batch))
		if err := pool.Do(ctx, len(batch), func(_, i int) { each[i] = batch[i].weigh(points, maxSlowdown) }); err != nil {
			return nil, err
		}
		for _, own := range each {
			for i := range totals {
				totals[i].add(&own[i])
			}
		}
	}
	before, stays := totals[0], stays && totals[0].vetoes == nil
	s := &Sharing{Settings: base, Before: before.cost, After: before.cost, Points: len(points) - 1, Unvetoed: before.sure}
	sure, trials := shortlist{highestCost: math.Inf(1)}, shortlist{highestCost: math.Inf(1)}
	savesSurely := func(c *candidate) bool {
		_, saving := Saved(members, &base, &c.settings)
		return saving.Low > 0
	}
	order := make([]int, len(points)-1) // cheapest first, so that few need an interval
	for i := range order {
		order[i] = i + 1
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(totals[i].sure, totals[j].sure) })
	for _, i := range order {
		t, c := &totals[i], candidate{settings: points[i]}
		if t.sure < s.Unvetoed {
			s.Unvetoed, s.HeldBackBy = t.sure, t.vetoes
		}
		if t.vetoes != nil {
			s.Vetoed++
			continue
		}
		keys := points[i].Diff(&base)
		c.measure(&base, &points[i], keys)
		enough := func(cost float64) bool { return earns((keys &^ setting.Heaps).Len(), before.cost, cost) }
		if c.cost = t.sure; !stays || enough(c.cost) && sure.wants(&c.change) && savesSurely(&c) {
			sure.add(&c)
		}
		if c.cost = t.trial; enough(c.cost) {
			trials.add(&c)
		}
	}
	chosen := sure.leastChange()
	if s.Unprotected = !stays && chosen == nil; chosen != nil {
		s.Settings, s.After = chosen.settings, totals[slices.Index(points, chosen.settings)].cost
	}
	if trial := trials.leastChange(); trial != nil && trial.cost*asGood < s.After {
		s.Trial, s.TrialTotal = &trial.settings, trial.cost
	}
	if s.Unvetoed*asGood >= s.After {
		s.HeldBackBy = nil
	}
	return s, nil
}

// Seconds is the time by which a job counts as slowed: the whole job's, or its maps' where it has none.
func Seconds(s *model.Score) float64 { return cmp.Or(s.JobSeconds, sweep.MapTime.Cost(s)) }

// weigh returns the member's part of each point's total. The first point is the base.
func (m *Member) weigh(points []setting.Settings, maxSlowdown float64) []total {
	sp, totals, veto := m.Problem.Unswept(), make([]total, len(points)), []string{m.Problem.Name}
	base, _ := m.Under(&points[0])
	s, score := policy{Space: sp, base: &base}.newSelector(), &model.Score{}
	slowest, risks := Seconds(&s.today.baseScore)*(1+maxSlowdown), make([][]memory.Risk, len(points))
	for i := range points {
		t := &totals[i]
		point, allowed := m.Under(&points[i])
		if m.Weight > 0 {
			cost := s.moveTo(&point)
			score, t.cost, t.sure, t.trial = s.today.Score(), m.Weight*cost, m.Weight*cost, m.Weight*cost
		}
		risks[i] = sp.Guard.RisksUnder(&point, &score.Load)
		// A job that is at risk today may be slowed.
		if !allowed || sp.Guard.Worsens(&base, &point, risks[0], risks[i]) || len(risks[0]) == 0 && Seconds(score) > slowest {
			t.vetoes = veto
		}
		if t.cost < totals[0].cost {
			if objection := s.objectionTo(&point); objection != Eligible {
				if t.sure = totals[0].cost; !objection.allowsTrial() {
					t.trial = totals[0].cost
				}
			}
		}
	}
	// Where some point removes all of the member's risks, no other will do.
	if m.Weight > 0 && slices.ContainsFunc(risks, func(r []memory.Risk) bool { return len(r) == 0 }) {
		for i := range totals {
			if len(risks[i]) > 0 {
				totals[i].vetoes = veto
			}
		}
	}
	return totals
}

// Saved returns the members' weighted total under some shared values, and the 90% interval of what others
// take off it. The model's errors are taken to go the same way for all members.
func Saved(members []Member, from, to *setting.Settings) (before float64, sum model.Interval) {
	for i := range members {
		if m := &members[i]; m.Weight > 0 {
			sp := m.Problem.Unswept()
			old, _ := m.Under(from)
			s, _ := m.Under(to)
			was, is := sp.Job.Predict(old), sp.Job.Predict(s)
			cost := m.Weight * sp.Objective.Cost(&was.Score)
			gain := gainInterval(sp, &was.Work, &is.Work, 1-m.Weight*sp.Objective.Cost(&is.Score)/cost)
			before, sum.Low, sum.High = before+cost, sum.Low+cost*gain.Low, sum.High+cost*gain.High
		}
	}
	return before, sum
}
