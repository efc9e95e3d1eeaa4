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

	changed     [2]setting.KeySet // by side, since its hazard was found
	sideHazard  [2]memory.Hazard
	widestMerge int
	growth      float64
	predicted   bool // the evaluator has scored the present point
}

var sideKeys = [2]setting.KeySet{memory.SideKeys(setting.Map), memory.SideKeys(setting.Reduce)}

func (sp *Space) cursor(at setting.Settings, followers setting.KeySet, scope model.Scope) *Cursor {
	if memory.LimitsDisk(&at) || sp.Grid.Keys()&setting.Keys(setting.WriteLimitBytes, setting.DiskLimitBytes) != 0 {
		scope = model.WholeJob
	}
	e := model.NewEvaluator(sp.Job, at, scope)
	return &Cursor{
		evaluator: e, settings: e.Settings(), guard: sp.Guard, objective: sp.Objective, followers: followers,
		changed: sideKeys,
	}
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
	return min(factor, c.widestMerge), minSpills
}

func (c *Cursor) set(k setting.Key, v float64) {
	c.evaluator.Set(k, v)
	c.changed[setting.Map].Add(k)
	c.changed[setting.Reduce].Add(k)
}

// checkSide fits a side's heap and finds its hazard, if anything that they depend on has changed.
func (c *Cursor) checkSide(side setting.Side) memory.Hazard {
	if c.changed[side]&sideKeys[side] == 0 {
		return c.sideHazard[side]
	}
	fitted, task := c.guard.Fit(side, c.settings, c.followers), &c.settings.Task[side]
	if fitted.HeapMB != task.HeapMB {
		c.evaluator.Set(side.Heap(), float64(fitted.HeapMB))
	}
	if fitted.ContainerMB != task.ContainerMB {
		c.evaluator.Set(side.Container(), float64(fitted.ContainerMB))
	}
	if side == setting.Map {
		c.growth = c.guard.ContainerGrowth(c.settings)
	}
	c.changed[side], c.sideHazard[side], c.widestMerge = 0, c.guard.SideHazard(side, c.settings), 0
	return c.sideHazard[side]
}

func (c *Cursor) score() {
	c.predicted = false
	if c.Hazard = cmp.Or(c.checkSide(setting.Map), c.checkSide(setting.Reduce)); c.Hazard != memory.Safe {
		return
	}
	if c.widestMerge == 0 {
		c.widestMerge = c.guard.WidestMerge(c.settings)
	}
	if c.settings.SortFactor > c.widestMerge {
		c.Hazard = memory.MergeTooWide
		return
	}
	c.Score, c.predicted = c.evaluator.Score(), true
	c.Hazard, c.Cost = c.guard.LoadHazard(c.settings, &c.Score.Load), c.objective.Cost(c.Score, c.growth)
}
