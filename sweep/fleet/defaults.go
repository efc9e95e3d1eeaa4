// Package fleet chooses one configuration for many jobs.
//
// [Defaults] finds the site-wide values that cost a set of jobs least in all,
// without endangering or much slowing any one of them. [Tune] adds the jobs that
// deserve settings of their own, and [Compare] shows what each of a few scenarios
// loses under the others' recommendations.
package fleet

import (
	"cmp"
	"context"
	"math"
	"slices"

	"spillway/model"
	"spillway/sweep"
)

// Keys are the settings that are chosen for all jobs together. Heaps and
// containers stay each job's own.
var Keys = model.Keys(model.SortMB, model.SpillPercent, model.SortFactor)

// A Member is a job that the defaults apply to.
type Member struct {
	Job       *model.Job
	Objective sweep.Objective
	Settings  model.Settings // that it runs with now
	Weight    float64        // multiplies its cost in the total
	Own       model.KeySet   // settings that it makes itself, and keeps
	// MaxBufferMB, if set, is the most that fits every one of its runs.
	MaxBufferMB int
}

// Under returns the member's settings under some defaults.
func (m *Member) Under(defaults *model.Settings) model.Settings {
	return defaults.Only(Keys &^ m.Own).Apply(m.Settings)
}

// A Common is the outcome of [Defaults].
type Common struct {
	Settings model.Settings // meaningful for Keys only
	// Before is the weighted total under each member's own current settings.
	Before, After float64
	// Unprotected is set when no defaults are safe for all members within the bound.
	// Settings are then today's.
	Unprotected bool
	// Vetoed counts the points that a hazard or a slowdown ruled out.
	Points, Vetoed int
	// HeldBackBy lists the members that veto the best point, which would have had
	// the total Unvetoed. It is empty if that point is as good as allowed.
	HeldBackBy []int
	Unvetoed   float64

	worst     float64 // of the relative totals at Settings
	todaySafe bool
}

// Grid returns the defaults that are tried: round values, and today's.
func Grid(today *model.Settings) (grid sweep.Grid) {
	for k := range Keys.All() {
		grid = append(grid, sweep.RoundAxis(k).With(today.Get(k)))
	}
	return grid
}

// An effect is what one point of the grid does to the members.
type effect struct {
	total, grown float64
	vetoes       []int // the first few members that rule it out
}

// Defaults returns the values of [Keys] with the least weighted total, of those that
// are safe for every member and slow none by more than maxSlowdown. A point counts
// at the worse of its relative totals today and with larger maps. Today's defaults
// stay unless they are unsafe or another point gains more than the model's error.
func Defaults(ctx context.Context, pool sweep.Pool, members []Member, today model.Settings, maxSlowdown float64) (*Common, error) {
	c, err := minimise(ctx, pool, members, Grid(&today), today, maxSlowdown)
	if err != nil {
		return nil, err
	}
	if c.todaySafe && (c.worst >= 1-model.Indifference || Saving(members, &c.Settings).Low <= 0) {
		c.Settings, c.After = today, c.Before
	}
	if c.Unvetoed >= c.After*(1-model.Indifference) {
		c.HeldBackBy = nil
	}
	return c, nil
}

// Saving returns the 90% interval of what some defaults take off the weighted total.
// The model's errors are taken to go the same way for all members.
func Saving(members []Member, defaults *model.Settings) (total model.Interval) {
	for i := range members {
		m := &members[i]
		from, to := m.Job.Predict(m.Settings), m.Job.Predict(m.Under(defaults))
		if before := m.cost(&from.Score); before > 0 {
			gain := m.Job.GainInterval(from, to, 1-m.cost(&to.Score)/before)
			total.Low, total.High = total.Low+before*gain.Low, total.High+before*gain.High
		}
	}
	return total
}

func minimise(ctx context.Context, pool sweep.Pool, members []Member, grid sweep.Grid, today model.Settings, maxSlowdown float64) (*Common, error) {
	effects := make([]effect, int(grid.Size()))
	var before effect
	// Batches bound the memory, and adding them up in order keeps the sums exact.
	const batchSize = 64
	for first := 0; first < len(members); first += batchSize {
		n := min(batchSize, len(members)-first)
		own, now := make([][]effect, n), make([]effect, n)
		if err := pool.Do(ctx, n, func(_, i int) { own[i], now[i] = members[first+i].effects(ctx, first+i, grid, maxSlowdown) }); err != nil {
			return nil, err
		}
		for i := range n {
			before.add(now[i])
			for point := range effects {
				effects[point].add(own[i][point])
			}
		}
	}

	c := &Common{Settings: today, Before: before.total, After: before.total, Points: len(effects), Unprotected: true}
	freest := slices.MinFunc(effects, func(a, b effect) int { return cmp.Compare(a.total, b.total) })
	c.HeldBackBy, c.Unvetoed = freest.vetoes, freest.total
	for point, e := range effects {
		if len(e.vetoes) > 0 {
			c.Vetoed++
			continue
		}
		s, worst := grid.At(int64(point), today), max(e.total/before.total, e.grown/before.grown)
		c.todaySafe = c.todaySafe || s == today
		if c.Unprotected || cmp.Or(cmp.Compare(worst, c.worst), cmp.Compare(s.Diff(&today).Len(), c.Settings.Diff(&today).Len())) < 0 {
			c.Settings, c.After, c.worst, c.Unprotected = s, e.total, worst, false
		}
	}
	return c, nil
}

func (e *effect) add(other effect) {
	e.total += other.total
	e.grown += other.grown
	const named = 5
	if len(e.vetoes) < named {
		e.vetoes = append(e.vetoes, other.vetoes...)
	}
}

// effects scores the member at every point of the grid, and as it runs now.
func (m *Member) effects(ctx context.Context, number int, grid sweep.Grid, maxSlowdown float64) (effects []effect, now effect) {
	inherited := slices.Clone(grid)
	for i, axis := range inherited {
		if m.Own.Has(axis.Key) {
			inherited[i].Values = slices.Repeat([]float64{m.Settings.Get(axis.Key)}, len(axis.Values))
		}
	}
	grownJob, alone := m.Job.Grown(sweep.Growth), sweep.Pool{Workers: 1}
	// The only error is the context's, which the caller's pool reports.
	scores, _ := alone.Scores(ctx, m.Job, m.Settings, 0, inherited)
	grown, _ := alone.Scores(ctx, grownJob, m.Settings, 0, inherited)
	current := m.Job.Predict(m.Settings).Score
	now = effect{total: m.cost(&current), grown: m.cost(&grownJob.Predict(m.Settings).Score)}

	// Safety outranks speed, so a job at risk may be slowed. One that no default can
	// save only bars a buffer that it has no room for.
	limit := Seconds(&current) * (1 + maxSlowdown)
	if current.Hazard != model.Safe {
		limit = math.Inf(1)
	}
	curable := slices.ContainsFunc(scores, func(s model.Score) bool { return s.Hazard == model.Safe })
	roomMB, veto := cmp.Or(m.MaxBufferMB, math.MaxInt), []int{number}
	if heapMB := m.Settings.MapHeapMB; !curable && m.Settings.Reducers > 0 {
		roomMB = max(m.Settings.SortMB, min(roomMB, m.Job.BufferRoomMB(heapMB), heapMB-m.Job.Memory.MapperMB))
	}
	effects = make([]effect, len(scores))
	for point := range scores {
		score, e := &scores[point], &effects[point]
		*e = now // an unsafe point has no score
		if score.Hazard == model.Safe {
			*e = effect{total: m.cost(score), grown: m.cost(&grown[point])}
		}
		tooLarge := !m.Own.Has(model.SortMB) && inherited.At(int64(point), m.Settings).SortMB > roomMB
		if tooLarge || curable && (score.Hazard != model.Safe || Seconds(score) > limit) {
			e.vetoes = veto
		}
	}
	return effects, now
}

func (m *Member) cost(s *model.Score) float64 { return m.Weight * m.Objective.Cost(s) }

// Seconds is the time by which a job counts as slowed: the whole job's, or its
// maps' where the cluster is not known.
func Seconds(s *model.Score) float64 {
	if s.JobSeconds > 0 {
		return s.JobSeconds
	}
	return sweep.MapTime.Cost(s)
}
