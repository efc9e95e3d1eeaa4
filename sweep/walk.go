package sweep

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"spillway/model"
)

// A Tally counts points by hazard. Those at model.Safe are the feasible ones.
type Tally [model.NumHazards]int64

// Points returns the number of points of every kind.
func (t *Tally) Points() (points int64) {
	for _, n := range t {
		points += n
	}
	return points
}

// A walker takes one worker through pieces of a grid, changing as few settings
// between two points as it can.
type walker struct {
	// evaluators are moved together. The first is scored at every point.
	evaluators []*model.Evaluator
	// visit sees each safe point, or every point if unsafeToo is set.
	visit     func(index int64, score *model.Score)
	unsafeToo bool
	// leaps lets the walker count, without visiting, the values of a setting that
	// are known to score the same as the one before them.
	leaps bool

	grid        Grid
	done        <-chan struct{}
	tally       Tally
	evaluations int64
	stopped     bool
	// sameUpTo is the least Evaluator.SameUpTo since the factor last changed.
	sameUpTo float64

	_ [64]byte // workers write to their walkers all the time, so keep them a cache line apart
}

func (w *walker) set(k model.Key, v float64) {
	for _, e := range w.evaluators {
		e.Set(k, v)
	}
}

// descend walks the axes from level on. index is the number of the point so far.
func (w *walker) descend(level int, index int64) {
	if level == len(w.grid) {
		w.score(index)
		return
	}
	axis := &w.grid[level]
	index *= int64(len(axis.Values))
	leaps := w.leaps && (axis.Key == model.SortFactor || axis.Key == model.MinSpills)
	for i := 0; i < len(axis.Values) && !w.stopped; i++ {
		w.set(axis.Key, axis.Values[i])
		if leaps {
			i += w.descendAndLeap(level, index+int64(i), axis.Values[i+1:])
		} else {
			w.descend(level+1, index+int64(i))
		}
	}
}

// descendAndLeap walks below one value of an axis, and returns how many of the
// values ahead would give the very same scores. It counts their points as seen.
func (w *walker) descendAndLeap(level int, index int64, ahead []float64) (leapt int) {
	before := w.tally
	var sameUpTo float64
	switch key := w.grid[level].Key; {
	case key == model.SortFactor:
		w.sameUpTo = math.Inf(1)
		w.descend(level+1, index)
		sameUpTo = w.sameUpTo
	case level == len(w.grid)-1:
		w.score(index)
		sameUpTo = w.evaluators[0].SameUpTo(key)
	default: // reducers' axes lie below, and their last point may not speak for the rest
		w.descend(level+1, index)
		return 0
	}
	if len(ahead) == 0 || ahead[0] > sameUpTo {
		return 0
	}
	leapt = len(ahead)
	if ahead[leapt-1] > sameUpTo {
		leapt, _ = slices.BinarySearch(ahead, sameUpTo+0.5) // both settings are whole numbers
	}
	for h := range w.tally {
		w.tally[h] += (w.tally[h] - before[h]) * int64(leapt)
	}
	return leapt
}

func (w *walker) score(index int64) {
	e := w.evaluators[0]
	score := e.Score()
	w.tally[score.Hazard]++
	if score.Hazard == model.Safe || w.unsafeToo {
		w.visit(index, score)
	}
	if w.leaps {
		if same := e.SameUpTo(model.SortFactor); same < w.sameUpTo {
			w.sameUpTo = same
		}
	}
	const checkEvery = 1 << 12
	w.evaluations++
	if w.evaluations%checkEvery == 0 {
		select {
		case <-w.done:
			w.stopped = true
		default:
		}
	}
}

// walk covers a grid with a walker for each worker. The pieces are the
// combinations of the first few axes; they depend on the grid alone.
func (p Pool) walk(ctx context.Context, grid Grid, newWalker func(worker int) *walker) (tally Tally, evaluations int64, err error) {
	const enough, few = 1024, 32
	outer := 0
	for outer < len(grid) && grid[:outer].Size() < enough &&
		(grid[:outer].Size() < few || grid[outer].Key != model.SortFactor) {
		outer++
	}
	walkers := make([]*walker, p.Size())
	var done atomic.Int64
	piece, total := int64(grid[outer:].Size()), int64(grid.Size())

	err = p.Do(ctx, int(grid[:outer].Size()), func(worker, i int) {
		if walkers[worker] == nil {
			walkers[worker] = newWalker(worker)
			walkers[worker].grid, walkers[worker].done = grid, ctx.Done()
		}
		w := walkers[worker]
		grid[:outer].visit(int64(i), func(k model.Key, v float64) {
			if w.evaluators[0].Settings().Get(k) != v {
				w.set(k, v)
			}
		})
		w.descend(outer, int64(i))
		if p.Progress != nil {
			p.Progress(done.Add(piece), total)
		}
	})
	for _, w := range walkers {
		if w != nil {
			evaluations += w.evaluations
			for h, n := range w.tally {
				tally[h] += n
			}
		}
	}
	return tally, evaluations, err
}

// Each calls visit for every point of a problem's grid, in order, on the calling
// goroutine. It stops at visit's first error.
func Each(ctx context.Context, p Problem, visit func(*model.Settings, *model.Score) error) error {
	sp, err := newSpace(p)
	if err != nil {
		return err
	}
	e := model.NewEvaluator(sp.Job, sp.base, model.WholeJob, sp.free)
	w := &walker{evaluators: []*model.Evaluator{e}, unsafeToo: true, grid: sp.Grid, done: ctx.Done()}
	w.visit = func(_ int64, score *model.Score) {
		if err = visit(e.Settings(), score); err != nil {
			w.stopped = true
		}
	}
	w.descend(0, 0)
	if err != nil {
		return err
	}
	return ctx.Err()
}

// Scores returns the score of every point of a grid around base, in order. The
// heaps in free follow the other settings. Unlike a search, it needs memory for
// the whole grid.
func (p Pool) Scores(ctx context.Context, job *model.Job, base model.Settings, free model.KeySet, grid Grid) ([]model.Score, error) {
	scores := make([]model.Score, int(grid.Size()))
	_, _, err := p.walk(ctx, grid, func(int) *walker {
		return &walker{
			evaluators: []*model.Evaluator{model.NewEvaluator(job, base, model.WholeJob, free)},
			unsafeToo:  true,
			visit: func(index int64, score *model.Score) {
				scores[index].Hazard = score.Hazard
				if score.Hazard == model.Safe {
					scores[index] = *score
				}
			},
		}
	})
	return scores, err
}
