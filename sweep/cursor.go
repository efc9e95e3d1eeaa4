package sweep

import (
	"cmp"
	"context"
	"math"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A Cursor scores one point of a grid after another. It fits the heaps to each, asks the guard
// only about the side that has changed, and predicts only what is not already unsafe.
type Cursor struct {
	// Hazard is that of the present point. Score and Cost hold only where it is Safe.
	Hazard memory.Hazard
	Score  *model.Score
	Cost   float64

	evaluator *model.Evaluator
	settings  *setting.Settings // the evaluator's
	guard     *memory.Guard
	objective Objective
	followers setting.KeySet

	grid      Grid
	at        []int // the index of each axis's value
	sought    int64 // the n of the last seek; at first it is beyond any grid
	predicted bool  // the evaluator has scored the present point

	// The reducers' own axes come last, so their combinations recur. Each has a check of its own.
	innermost     setting.KeySet
	reducerChecks []sideCheck
	checks        [2]*sideCheck // of the present point
	// changes counts, by side, the changes to settings that the guard reads, apart from the innermost.
	changes [2]int

	_ [64]byte // see walker
}

// mostChecks bounds the combinations of the reducers' settings that a cursor remembers.
const mostChecks = 1 << 12

// A sideCheck caches the guard's answers about one side.
type sideCheck struct {
	changes     int // the cursor's count when they were given
	task        setting.Task
	hazard      memory.Hazard
	widestMerge int
	// loads are kept for the reducers only. There are several, as minspills switches between outputs.
	loads [3]loadCheck

	_ [64]byte // see walker
}

type loadCheck struct {
	known       bool
	outputBytes float64
	hazard      memory.Hazard
}

var sideKeys = [2]setting.KeySet{memory.SideKeys(setting.Map), memory.SideKeys(setting.Reduce)}

func (sp *Space) cursor(grid Grid, from setting.Settings, followers setting.KeySet, scope model.Scope) *Cursor {
	if sp.limitsDisk(&from) {
		scope = model.WholeJob
	}
	e, inner := model.NewEvaluator(sp.Job, from, scope), grid[grid.tail(reducersOwn.Has):]
	checks := make([]sideCheck, int(inner.Size()))
	return &Cursor{
		evaluator: e, settings: e.Settings(), guard: sp.Guard, objective: sp.Objective, followers: followers,
		grid: grid, at: make([]int, len(grid)), innermost: inner.Keys(), reducerChecks: checks,
		checks: [2]*sideCheck{{}, &checks[0]}, changes: [2]int{1, 1}, sought: math.MaxInt64,
	}
}

// limitsDisk reports whether a point's hazard may depend on all that its tasks write.
func (sp *Space) limitsDisk(at *setting.Settings) bool {
	return memory.LimitsDisk(at) || sp.Grid.Keys()&setting.Keys(setting.WriteLimitBytes, setting.DiskLimitBytes) != 0
}

// Each calls visit for every point of the grid, safe or not, in order, on the calling
// goroutine. It stops at visit's first error.
func (sp *Space) Each(ctx context.Context, visit func(*Cursor) error) error {
	c := sp.cursor(sp.Grid, sp.Base(), sp.Followers, model.WholeJob)
	for index := range int64(sp.Grid.Size()) {
		c.seek(len(sp.Grid), index)
		c.score(index)
		if err := cmp.Or(visit(c), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// Settings returns the present point. The caller must not change it.
func (c *Cursor) Settings() *setting.Settings { return c.settings }

// SameUpTo returns how far the merge factor and minspills can each rise without
// changing the point's hazard or its cost.
func (c *Cursor) SameUpTo() (factor, minSpills int) {
	if !c.predicted {
		return math.MaxInt, math.MaxInt
	}
	factor, minSpills = c.evaluator.SameUpTo()
	return min(factor, c.widestMerge()), minSpills
}

func (c *Cursor) widestMerge() int {
	return min(c.checks[setting.Map].widestMerge, c.checks[setting.Reduce].widestMerge)
}

// seek moves the first few axes to their nth combination. It stops at the axes that are in place from the
// last call, so all calls must be for the same number of axes.
func (c *Cursor) seek(axes int, n int64) {
	last := c.sought
	c.sought = n
	for level := axes - 1; level >= 0 && n != last; level-- {
		values := int64(len(c.grid[level].Values))
		c.move(level, int(n%values))
		n, last = n/values, last/values
	}
}

// move gives an axis its ith value.
func (c *Cursor) move(level, i int) {
	k, v := c.grid[level].Key, c.grid[level].Values[i]
	if c.at[level] = i; c.settings.Get(k) == v {
		return
	}
	c.evaluator.Set(k, v)
	for side, keys := range sideKeys {
		if keys.Has(k) && !c.innermost.Has(k) {
			c.changes[side]++
		}
	}
}

// checkSide fits a side's heap and container, and returns its hazard.
func (c *Cursor) checkSide(side setting.Side) memory.Hazard {
	check, task := c.checks[side], &c.settings.Task[side]
	stale := check.changes != c.changes[side]
	if stale {
		*check = sideCheck{changes: c.changes[side], task: c.guard.Fit(side, c.settings, c.followers)}
	}
	if check.task.HeapMB != task.HeapMB {
		c.evaluator.Set(side.Heap(), float64(check.task.HeapMB))
	}
	if check.task.ContainerMB != task.ContainerMB {
		c.evaluator.Set(side.Container(), float64(check.task.ContainerMB))
	}
	if stale {
		check.hazard, check.widestMerge = c.guard.SideHazard(side, c.settings), c.guard.WidestMergeIn(side, c.settings)
	}
	return check.hazard
}

// score judges the point that the cursor has been moved to. index is its number in the grid.
func (c *Cursor) score(index int64) {
	if c.innermost != 0 {
		c.checks[setting.Reduce] = &c.reducerChecks[index%int64(len(c.reducerChecks))]
	}
	c.Hazard = cmp.Or(c.checkSide(setting.Map), c.checkSide(setting.Reduce))
	if c.Hazard == memory.Safe && c.settings.SortFactor > c.widestMerge() {
		c.Hazard = memory.MergeTooWide
	}
	if c.predicted = c.Hazard == memory.Safe; c.predicted {
		c.Score = c.evaluator.Score()
		c.Hazard = cmp.Or(c.guard.LoadHazard(setting.Map, c.settings, &c.Score.Load), c.reducersLoadHazard())
		c.Cost = c.objective.Cost(c.Score)
	}
}

func (c *Cursor) reducersLoadHazard() memory.Hazard {
	loads, load := &c.checks[setting.Reduce].loads, &c.Score.Load
	for i := range loads {
		if seen := &loads[i]; seen.known && seen.outputBytes == load.OutputBytes {
			return seen.hazard
		}
	}
	copy(loads[1:], loads[:])
	loads[0] = loadCheck{true, load.OutputBytes, c.guard.LoadHazard(setting.Reduce, c.settings, load)}
	return loads[0].hazard
}
