// Package fleet chooses one configuration for many jobs.
//
// [Tune] finds the site-wide values that cost a cluster's jobs least in all, without
// endangering or much slowing any one of them, and the jobs that deserve settings of their
// own. [Plan.Ledger] adds up what the jobs waste. [Compare] shows what each of a few scenarios
// loses under the others' recommendations.
package fleet

import (
	"cmp"
	"context"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
)

// Keys are the settings of the sort that are chosen for all jobs together.
var Keys = setting.Keys(setting.SortMB, setting.SpillPercent, setting.SortFactor)

// A Member is a job that shared settings apply to.
type Member struct {
	Name      string
	Job       *model.Job // nil where only its Rooms are known
	Guard     *memory.Guard
	Objective sweep.Objective
	Settings  setting.Settings // that it runs with now
	Weight    float64          // multiplies its cost in the total
	Own       setting.KeySet   // settings that it makes itself, and keeps
	Rooms     []Room           // of all its runs

	site   *site  // nil where its heaps and containers stay
	launch launch // of the run that it is modelled on
}

// under returns the member's settings under some defaults.
func (m *Member) under(defaults *setting.Settings) setting.Settings {
	s := defaults.Only(Keys &^ m.Own).Apply(m.Settings)
	for _, side := range setting.Sides {
		if m.site != nil && defaults.Task[side] != m.site.Task[side] && m.launch.tasks[side].ContainerMB > 0 {
			s.Task[side] = m.launch.task(side, defaults, m.site)
		}
	}
	return s
}

// cramped reports whether any of the member's runs cannot bear some defaults.
func (m *Member) cramped(defaults *setting.Settings) bool {
	for i := range m.Rooms {
		if m.Rooms[i].bars(defaults, m.site) {
			return true
		}
	}
	return false
}

func (m *Member) cost(s *model.Score) float64 {
	return m.Weight * m.Objective.Cost(s, m.Guard.ContainerGrowth(&m.Settings))
}

// Seconds is the time by which a job counts as slowed: the whole job's, or its
// maps' where the cluster is not known.
func Seconds(s *model.Score) float64 { return cmp.Or(s.JobSeconds, sweep.MapTime.Cost(s, 1)) }

// A Common is the one choice of defaults for some members.
type Common struct {
	Settings setting.Settings // meaningful for Keys, and for a plan's Shown
	// Before is the weighted total under each member's own current settings.
	Before, After float64
	// Unprotected is set when no defaults are safe for all members within the bound.
	// Settings are then today's.
	Unprotected bool
	// Vetoed counts the points that a hazard or a slowdown ruled out.
	Points, Vetoed int
	// HeldBackBy names some members that veto the best point, which would have had
	// the total Unvetoed. It is empty if that point is as good as allowed.
	HeldBackBy []string
	Unvetoed   float64
	// Try promises the lower total Hoped, but within the model's error or on an assumption.
	// It is nil if no allowed point promises much more than Settings.
	Try   *setting.Settings
	Hoped float64

	worst, baseWorst float64 // of the relative totals at Settings, and at the contest's base
	baseTotal        float64
	baseAllowed      bool
}

// Grid returns the defaults that are tried: round values, and today's.
func Grid(today *setting.Settings) (grid sweep.Grid) {
	for k := range Keys.All() {
		grid = append(grid, sweep.RoundAxis(k).With(today.Get(k)))
	}
	return grid
}

// A contest is the points that the members vote on, to take the place of a base.
type contest struct {
	points      []setting.Settings
	base        setting.Settings
	maxSlowdown float64
}

func newContest(grid sweep.Grid, base setting.Settings, maxSlowdown float64) *contest {
	c := &contest{base: base, maxSlowdown: maxSlowdown}
	for index := range int64(grid.Size()) {
		c.points = append(c.points, grid.At(index, base))
	}
	return c
}

// decide keeps the base unless it is vetoed, or another point surely gains more than the model's error.
func (c *contest) decide(ctx context.Context, pool sweep.Pool, members []Member) (*Common, error) {
	const worthwhile = 1 - model.Indifference
	best, err := c.minimise(ctx, pool, members)
	if err != nil {
		return nil, err
	}
	if best.baseAllowed && (best.worst >= best.baseWorst*worthwhile || saving(members, &c.base, &best.Settings).Low <= 0) {
		best.Settings, best.After = c.base, best.baseTotal
	}
	if best.Unvetoed >= best.After*worthwhile {
		best.HeldBackBy = nil
	}
	if best.Hoped >= best.After*worthwhile {
		best.Try = nil
	}
	return best, nil
}

// An effect is what one point does to the members.
type effect struct {
	total, grown float64
	// hoped is the total with the gains that rest on an assumption, which the others leave out.
	hoped  float64
	vetoes []string // the first few members that rule it out
}

func (e *effect) add(other effect) {
	const named = 5
	e.total += other.total
	e.grown += other.grown
	e.hoped += other.hoped
	if len(e.vetoes) < named {
		e.vetoes = append(e.vetoes, other.vetoes...)
	}
}

// minimise returns the point with the least weighted total, of those that are safe for
// every member and slow none too much. A point counts at the worse of its relative totals
// today and with larger maps.
func (c *contest) minimise(ctx context.Context, pool sweep.Pool, members []Member) (*Common, error) {
	effects := make([]effect, len(c.points))
	var before effect
	// Batches bound the memory, and adding them up in order keeps the sums exact.
	const batchSize = 64
	for batch := range slices.Chunk(members, batchSize) {
		own, now := make([][]effect, len(batch)), make([]effect, len(batch))
		if err := pool.Do(ctx, len(batch), func(_, i int) { own[i], now[i] = c.effects(&batch[i]) }); err != nil {
			return nil, err
		}
		for i := range batch {
			before.add(now[i])
			for point := range effects {
				effects[point].add(own[i][point])
			}
		}
	}
	best := &Common{Settings: c.base, Before: before.total, After: before.total, Points: len(effects), Unprotected: true}
	freest := slices.MinFunc(effects, func(a, b effect) int { return cmp.Compare(a.total, b.total) })
	best.HeldBackBy, best.Unvetoed = freest.vetoes, freest.total
	for point, e := range effects {
		if len(e.vetoes) > 0 {
			best.Vetoed++
			continue
		}
		s, worst := &c.points[point], 1.0
		if before.total > 0 {
			worst = max(e.total/before.total, e.grown/before.grown)
		}
		if best.Try == nil || e.hoped < best.Hoped {
			best.Try, best.Hoped = s, e.hoped
		}
		if *s == c.base {
			best.baseAllowed, best.baseWorst, best.baseTotal = true, worst, e.total
		}
		fewerKeys := s.Diff(&c.base).Len() < best.Settings.Diff(&c.base).Len()
		if best.Unprotected || worst < best.worst || worst == best.worst && fewerKeys {
			best.Settings, best.After, best.worst, best.Unprotected = *s, e.total, worst, false
		}
	}
	return best, nil
}

// effects scores a member at every point, and as it runs now.
func (c *contest) effects(m *Member) (effects []effect, now effect) {
	effects, veto := make([]effect, len(c.points)), []string{m.Name}
	for point := range effects {
		if m.cramped(&c.points[point]) {
			effects[point].vetoes = veto
		}
	}
	if m.Job == nil {
		return effects, now
	}
	today := model.NewEvaluator(m.Job, m.Settings, model.WholeJob)
	grown := model.NewEvaluator(m.Job.Grown(model.Growth), m.Settings, model.WholeJob)
	now = effect{total: m.cost(today.Score()), grown: m.cost(grown.Score())}
	spillsShown := m.Job.SpillsShown(today.Score().Spills)
	risksNow := m.Guard.RisksUnder(&m.Settings, &today.Score().Load)
	slowest := Seconds(today.Score()) * (1 + c.maxSlowdown)

	// A default may bring the member no risk that it does not have today. One that a
	// default would remove must go, and for that the job may be slowed.
	risks, cures := make([][]memory.Risk, len(effects)), false
	slower := make([]bool, len(effects))
	for point := range effects {
		s := m.under(&c.points[point])
		today.Follow(&s, Keys|setting.TaskMemory)
		grown.Follow(&s, Keys|setting.TaskMemory)
		score := today.Score()
		e := &effects[point]
		e.total, e.grown = m.cost(score), m.cost(grown.Score())
		if e.hoped = e.total; score.Spills > spillsShown {
			e.total, e.grown = max(e.total, now.total), max(e.grown, now.grown)
		}
		risks[point], slower[point] = m.Guard.RisksUnder(today.Settings(), &score.Load), Seconds(score) > slowest
		cures = cures || len(risks[point]) == 0
	}
	borne := risksNow
	if cures {
		borne = nil
	}
	for point := range effects {
		if len(memory.Added(borne, risks[point])) > 0 || slower[point] && len(risksNow) == 0 {
			effects[point].vetoes = veto
		}
	}
	return effects, now
}

// saving returns the 90% interval of what a change of defaults takes off the weighted total.
// The model's errors are taken to go the same way for all members.
func saving(members []Member, old, defaults *setting.Settings) (total model.Interval) {
	for i := range members {
		if m := &members[i]; m.Job != nil && m.Weight > 0 {
			from, to := m.Job.Predict(m.under(old)), m.Job.Predict(m.under(defaults))
			before := m.cost(&from.Score)
			gain := m.Job.GainInterval(&from.Work, &to.Work, 1-m.cost(&to.Score)/before)
			total.Low, total.High = total.Low+before*gain.Low, total.High+before*gain.High
		}
	}
	return total
}
