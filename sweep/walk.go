package sweep

import (
	"context"
	"math"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A Tally counts points by hazard. Those at memory.Safe are the feasible ones.
type Tally [memory.NumHazards]int64

// Points returns the number of points of every kind.
func (t *Tally) Points() (points int64) {
	for _, n := range t {
		points += n
	}
	return points
}

func (t *Tally) add(other *Tally) {
	for h, n := range other {
		t[h] += n
	}
}

// A walker is one worker's part of a search. It goes through pieces of a grid depth first, so few settings
// change from one point to the next. It visits the safe points, and only counts those that are unsafe,
// that score the same as an earlier one, or that are pruned.
type walker struct {
	*Cursor
	ctx     context.Context
	stopped bool
	visit   func(index int64)

	below   []int64 // by level, the points under one value of the axis
	mapAxes int     // no axis from this level on affects the maps' memory
	// sameUpTo is the least of [Cursor.SameUpTo] since the factor, and minspills, last changed.
	sameUpTo [2]int

	pruneLevel int // see [Space.pruneLevel]
	wanted     func(bound *Cursor) bool
	bound      model.Score // the latest
	shuffles   map[shuffleKey][]*shuffleSummary

	tally       Tally
	evaluations int64
	found       optima

	_ [64]byte // workers write to their walkers all the time, so keep them a cache line apart
}

// newWalker returns a walker that shows the chooser its points. It prunes by what all have found so far.
func (sp *Space) newWalker(ctx context.Context, grid Grid, chooser Chooser, all *optima) *walker {
	w := &walker{
		Cursor: sp.cursor(grid, sp.Base(), sp.Followers, sp.Objective.Scope()), ctx: ctx, found: *all,
		pruneLevel: sp.pruneLevel(grid), shuffles: map[shuffleKey][]*shuffleSummary{},
	}
	for level, axis := range grid {
		if w.below = append(w.below, int64(grid[level+1:].Size())); sideKeys[setting.Map].Has(axis.Key) {
			w.mapAxes = level + 1
		}
	}
	visitor := chooser.NewVisitor()
	w.visit = func(index int64) {
		if sp.recommendable(w.settings) {
			w.found.add(entry{index, w.Cost, w.Score.JobSeconds, w.Score.MBSeconds})
			visitor(w.Cursor)
		}
	}
	w.wanted = func(bound *Cursor) bool {
		return sp.recommendable(bound.settings) && (all.couldGainFrom(bound) || chooser.Wants(bound))
	}
	return w
}

// descend walks the axes from level on. index is the number of the point so far.
func (w *walker) descend(level int, index int64) {
	switch {
	case level == len(w.grid):
		w.visitPoint(index)
	case level >= w.mapAxes && w.checkSide(setting.Map) != memory.Safe:
		w.tally[w.checks[setting.Map].hazard] += int64(w.grid[level:].Size())
	case level != w.pruneLevel || !w.prune(level, index):
		w.walkAxis(level, index)
	}
}

func (w *walker) walkAxis(level int, index int64) {
	axis := &w.grid[level]
	index *= int64(len(axis.Values))
	for i := 0; i < len(axis.Values) && !w.stopped; i++ {
		w.move(level, i)
		switch at, ahead := index+int64(i), axis.Values[i+1:]; axis.Key {
		case setting.SortFactor:
			i += w.descendAndSkip(level, at, &w.sameUpTo[0], ahead)
		case setting.MinSpills:
			i += w.descendAndSkip(level, at, &w.sameUpTo[1], ahead)
		default:
			w.descend(level+1, at)
		}
	}
}

func (w *walker) noteSameUpTo(factor, minSpills int) {
	w.sameUpTo = [2]int{min(w.sameUpTo[0], factor), min(w.sameUpTo[1], minSpills)}
}

// descendAndSkip walks below one value of an axis, and returns how many of the values
// ahead would give the very same scores. It counts their points as seen.
func (w *walker) descendAndSkip(level int, index int64, sameUpTo *int, ahead []float64) (skipped int) {
	before := w.tally
	*sameUpTo = math.MaxInt
	w.descend(level+1, index)
	if len(ahead) == 0 || ahead[0] > float64(*sameUpTo) {
		return 0
	}
	skipped, _ = slices.BinarySearch(ahead, float64(*sameUpTo)+0.5) // both settings are whole numbers
	for h, left := 0, w.below[level]; left > 0 && !w.stopped; h++ { // mostly the first, which is Safe, has them all
		seen := w.tally[h] - before[h]
		w.tally[h], left = w.tally[h]+seen*int64(skipped), left-seen
	}
	return skipped
}

func (w *walker) visitPoint(index int64) {
	const checkEvery = 1 << 12
	w.score(index)
	if w.tally[w.Hazard]++; w.Hazard == memory.Safe {
		w.visit(index)
	}
	w.noteSameUpTo(w.SameUpTo())
	if w.evaluations++; w.evaluations%checkEvery == 0 {
		w.stopped = w.ctx.Err() != nil
	}
}
