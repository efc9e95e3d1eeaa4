package sweep

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// A Pool runs work on several goroutines. The zero value uses every processor.
type Pool struct {
	Workers int
	// Progress, if set, hears how much of a long step is done: a grid's points, or a
	// fleet's jobs.
	// It is called from the workers, possibly at once.
	Progress func(done, total int64)
}

// Each is [Pool.Do] for tasks that keep no state, and reports each to Progress.
func (p Pool) Each(ctx context.Context, n int, task func(i int)) error {
	var done atomic.Int64
	return p.Do(ctx, n, func(_, i int) {
		task(i)
		if p.Progress != nil {
			p.Progress(done.Add(1), int64(n))
		}
	})
}

// size returns the number of workers.
func (p Pool) size() int {
	if p.Workers > 0 {
		return p.Workers
	}
	return runtime.GOMAXPROCS(0)
}

// Do calls task once for each i in [0, n), and returns when all have returned or
// the context ends. Calls with the same worker number never overlap, so a caller
// keeps state for each worker and needs no lock. Which worker gets which i is
// left to chance: results must be joined in a way that does not depend on it.
func (p Pool) Do(ctx context.Context, n int, task func(worker, i int)) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	for worker := range min(p.size(), n) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				task(worker, i)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

// inRounds is [Pool.Do] in rounds, with a call of join after each. The first round takes a few tasks, evenly
// spread, and each later one is seven times as dense. So a search finds good points early, and can prune by
// them. The rounds depend on n alone, so what each learns is the same for any number of workers.
func (p Pool) inRounds(ctx context.Context, n int, task func(worker, i int), join func()) error {
	const denser = 7
	first := 1
	for first*denser < n {
		first *= denser
	}
	for step := first; step > 0; step /= denser {
		err := p.Do(ctx, (n-1)/step+1, func(worker, i int) {
			if step == first || i%denser != 0 { // else an earlier round had it
				task(worker, i*step)
			}
		})
		if err != nil {
			return err
		}
		join()
	}
	return nil
}
