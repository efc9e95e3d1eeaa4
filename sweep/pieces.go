package sweep

import (
	"context"
	"sync/atomic"

	"spillway/model/setting"
)

// walk covers a grid with a walker for each worker. The pieces are the combinations of the first few axes.
// They go in rounds, each seven times as dense as the last, and afterRound is called between those. Both
// depend on the grid alone, so what a round learns is the same for any number of workers.
func (p Pool) walk(ctx context.Context, grid Grid, newWalker func() *walker, afterRound func()) (Tally, int64, error) {
	const enough, few, denser = 1024, 32, 7
	outer := 0
	for outer < len(grid) && grid[:outer].Size() < enough &&
		(grid[:outer].Size() < few || grid[outer].Key.Param().Stage != setting.MergeStage) {
		outer++
	}
	pieces := int(grid[:outer].Size())
	walkers := make([]*walker, min(p.Size(), pieces))
	for i := range walkers {
		walkers[i] = newWalker()
		walkers[i].start(ctx, grid)
	}
	first := 1
	for afterRound != nil && first*denser < pieces {
		first *= denser
	}
	var done atomic.Int64
	for step := first; step > 0; step /= denser {
		err := p.Do(ctx, (pieces-1)/step+1, func(worker, i int) {
			if step < first && i%denser == 0 { // an earlier round had it
				return
			}
			if walkers[worker].walkPiece(outer, i*step); p.Progress != nil {
				p.Progress(done.Add(int64(grid[outer:].Size())), int64(grid.Size()))
			}
		})
		if err != nil {
			return Tally{}, 0, err
		}
		if afterRound != nil {
			afterRound()
		}
	}
	var tally Tally
	var evaluations int64
	for _, w := range walkers {
		tally.add(&w.tally)
		evaluations += w.evaluations
	}
	return tally, evaluations, nil
}

func (w *walker) walkPiece(outer, piece int) {
	for level, rest := outer-1, piece; level >= 0; level-- {
		values := len(w.grid[level].Values)
		w.move(level, rest%values)
		rest /= values
	}
	w.descend(outer, int64(piece))
}
