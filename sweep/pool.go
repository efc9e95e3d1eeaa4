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

// Size returns the number of workers.
func (p Pool) Size() int {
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
	for worker := range min(p.Size(), n) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				task(worker, i)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}
