package sweep

import (
	"cmp"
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

// A walker takes one worker's cursor through pieces of a grid, changing as few
// settings between two points as it can.
type walker struct {
	*Cursor
	// visit sees every point, unless skips is set.
	visit func(index int64)
	// skips lets the walker count, without visiting them, the points that are unsafe
	// and those that are known to score the same as one before them.
	skips bool
	// floors, if set, lets it count in the same way the points that are known to be of no use.
	floors *floors

	grid        Grid
	at          []int     // the index of each axis's value
	mapsSettled int       // the level below which no axis bears on the maps' memory
	reducers    []verdict // for each combination of the innermost axes
	below       []int64   // the points under one value of each axis
	done        <-chan struct{}
	tally       Tally
	evaluations int64
	stopped     bool
	// sameUpTo is the least of [Cursor.SameUpTo] since the factor, and minspills, last changed.
	sameUpTo [2]int

	_ [64]byte // workers write to their walkers all the time, so keep them a cache line apart
}

const mostVerdicts = 1 << 12

func (w *walker) start(ctx context.Context, grid Grid) {
	w.grid, w.at, w.done = grid, make([]int, len(grid)), ctx.Done()
	for grid[w.mapsSettled:].Keys()&sideKeys[setting.Map] != 0 {
		w.mapsSettled++
	}
	// The reducers' own axes come last, and the walk meets their combinations again and again.
	inner := len(grid)
	for inner > 0 && reducersOwn.Has(grid[inner-1].Key) && grid[inner-1:].Size() <= mostVerdicts {
		inner--
	}
	w.innermost, w.reducers = grid[inner:].Keys(), make([]verdict, int(grid[inner:].Size()))
	for level := range grid {
		w.below = append(w.below, int64(grid[level+1:].Size()))
	}
}

// descend walks the axes from level on. index is the number of the point so far.
func (w *walker) descend(level int, index int64) {
	if level == len(w.grid) {
		w.visitPoint(index)
		return
	}
	if w.skips && level >= w.mapsSettled {
		if hazard := w.checkSide(setting.Map); hazard != memory.Safe {
			w.tally[hazard] += int64(w.grid[level:].Size())
			return
		}
	}
	if w.floors == nil || !w.passesOver(level, index) {
		w.walkAxis(level, index)
	}
}

func (w *walker) walkAxis(level int, index int64) {
	axis := &w.grid[level]
	index *= int64(len(axis.Values))
	for i := 0; i < len(axis.Values) && !w.stopped; i++ {
		w.move(level, i)
		switch at, ahead := index+int64(i), axis.Values[i+1:]; {
		case w.skips && axis.Key == setting.SortFactor:
			i += w.descendAndSkip(level, at, &w.sameUpTo[0], ahead)
		case w.skips && axis.Key == setting.MinSpills:
			i += w.descendAndSkip(level, at, &w.sameUpTo[1], ahead)
		default:
			w.descend(level+1, at)
		}
	}
}

func (w *walker) move(level, i int) {
	axis := &w.grid[level]
	if w.at[level] = i; w.settings.Get(axis.Key) != axis.Values[i] {
		w.set(axis.Key, axis.Values[i])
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
	if skipped = len(ahead); ahead[skipped-1] > float64(*sameUpTo) {
		skipped, _ = slices.BinarySearch(ahead, float64(*sameUpTo)+0.5) // both settings are whole numbers
	}

	for h, left := 0, w.below[level]; left > 0 && !w.stopped; h++ { // mostly the first, which is Safe, has them all
		seen := w.tally[h] - before[h]
		w.tally[h], left = w.tally[h]+seen*int64(skipped), left-seen
	}
	return skipped
}

func (w *walker) visitPoint(index int64) {
	if w.innermost != 0 {
		w.verdicts[setting.Reduce] = &w.reducers[index%int64(len(w.reducers))]
		w.refit(setting.Reduce)
	}

	w.score()
	w.tally[w.Hazard]++
	if w.Hazard == memory.Safe || !w.skips {
		w.visit(index)
	}
	w.noteSameUpTo(w.SameUpTo())

	const checkEvery = 1 << 12
	if w.evaluations++; w.evaluations%checkEvery == 0 {
		select {
		case <-w.done:
			w.stopped = true
		default:
		}
	}
}

// Each calls visit for every point of the grid, safe or not, in order, on the calling
// goroutine. It stops at visit's first error.
func (sp *Space) Each(ctx context.Context, visit func(*Cursor) error) (err error) {
	w := &walker{Cursor: sp.cursor(sp.Base(), sp.Followers, model.WholeJob)}
	w.start(ctx, sp.Grid)
	w.visit = func(int64) {
		err = visit(w.Cursor)
		w.stopped = err != nil
	}
	w.descend(0, 0)
	return cmp.Or(err, ctx.Err())
}
