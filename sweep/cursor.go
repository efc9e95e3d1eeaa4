package sweep

import (
	"cmp"
	"math"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A Cursor scores one point after another. It fits the heaps to each, asks the guard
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

	// changes counts, by side, how often a setting that the guard reads has changed. It
	// leaves out the innermost keys, since each of their combinations has its own verdict.
	changes   [2]int
	innermost setting.KeySet
	verdicts  [2]*verdict // for the present point

	predicted bool // the evaluator has scored the present point

	_ [64]byte // see walker
}

// A verdict is what the guard has said of one side.
type verdict struct {
	changes     int // the cursor's count at the time
	task        setting.Task
	hazard      memory.Hazard
	widestMerge int
	// loads are kept for the reducers only. There are several, as minspills switches between outputs.
	loads [3]loadVerdict

	_ [64]byte // see walker
}

type loadVerdict struct {
	known       bool
	outputBytes float64
	hazard      memory.Hazard
}

var sideKeys = [2]setting.KeySet{memory.SideKeys(setting.Map), memory.SideKeys(setting.Reduce)}

func (sp *Space) cursor(at setting.Settings, followers setting.KeySet, scope model.Scope) *Cursor {
	if sp.limitsDisk(&at) {
		scope = model.WholeJob
	}
	e := model.NewEvaluator(sp.Job, at, scope)
	return &Cursor{
		evaluator: e, settings: e.Settings(), guard: sp.Guard, objective: sp.Objective, followers: followers,
		changes: [2]int{1, 1}, verdicts: [2]*verdict{{}, {}},
	}
}

// limitsDisk reports whether a point's hazard may depend on all that its tasks write.
func (sp *Space) limitsDisk(at *setting.Settings) bool {
	return memory.LimitsDisk(at) || sp.Grid.Keys()&setting.Keys(setting.WriteLimitBytes, setting.DiskLimitBytes) != 0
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
	return min(c.verdicts[setting.Map].widestMerge, c.verdicts[setting.Reduce].widestMerge)
}

func (c *Cursor) set(k setting.Key, v float64) {
	c.evaluator.Set(k, v)
	if sideKeys[setting.Map].Has(k) {
		c.changes[setting.Map]++
	}
	if sideKeys[setting.Reduce].Has(k) && !c.innermost.Has(k) {
		c.changes[setting.Reduce]++
	}
}

// checkSide returns a side's hazard, with its heap fitted.
func (c *Cursor) checkSide(side setting.Side) memory.Hazard {
	if c.verdicts[side].changes != c.changes[side] {
		c.refit(side)
	}
	return c.verdicts[side].hazard
}

// refit sets the heap and container of a side's verdict, which it first renews if it is stale.
func (c *Cursor) refit(side setting.Side) {
	v, task := c.verdicts[side], &c.settings.Task[side]
	stale := v.changes != c.changes[side]
	if stale {
		*v = verdict{changes: c.changes[side], task: c.guard.Fit(side, c.settings, c.followers)}
	}
	if v.task.HeapMB != task.HeapMB {
		c.evaluator.Set(side.Heap(), float64(v.task.HeapMB))
	}
	if v.task.ContainerMB != task.ContainerMB {
		c.evaluator.Set(side.Container(), float64(v.task.ContainerMB))
	}
	if stale {
		v.hazard, v.widestMerge = c.guard.SideHazard(side, c.settings), c.guard.WidestMergeIn(side, c.settings)
	}
}

func (c *Cursor) score() {
	c.predicted = false
	if c.Hazard = c.checkSide(setting.Map); c.Hazard == memory.Safe {
		c.Hazard = c.checkSide(setting.Reduce)
	}
	if c.Hazard != memory.Safe {
		return
	}
	if c.settings.SortFactor > c.widestMerge() {
		c.Hazard = memory.MergeTooWide
		return
	}
	c.Score, c.predicted = c.evaluator.Score(), true
	c.Hazard = cmp.Or(c.guard.LoadHazard(setting.Map, c.settings, &c.Score.Load), c.reducersLoadHazard())
	c.Cost = c.objective.Cost(c.Score)
}

func (c *Cursor) reducersLoadHazard() memory.Hazard {
	v, load := c.verdicts[setting.Reduce], &c.Score.Load
	for i := range v.loads {
		if seen := &v.loads[i]; seen.known && seen.outputBytes == load.OutputBytes {
			return seen.hazard
		}
	}
	copy(v.loads[1:], v.loads[:])
	v.loads[0] = loadVerdict{true, load.OutputBytes, c.guard.LoadHazard(setting.Reduce, c.settings, load)}
	return v.loads[0].hazard
}
