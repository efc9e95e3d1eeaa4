package sweep

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"spillway/model/setting"
)

// A Point is one configuration of a grid, with its costs.
type Point struct {
	Settings   setting.Settings
	Cost       float64
	JobSeconds float64
	MBSeconds  float64
}

// A Search is the exact outcome of walking a grid.
type Search struct {
	Tally Tally
	// Evaluations counts the points that were looked at one by one. Each of the others is known to be
	// unsafe, to score the same as one of those, or to be worse than the best.
	Evaluations int64

	// Best is the safe point of least cost, the first of equals; nil if none is safe.
	// Like Front, it leaves out points that could only be advice.
	Best *Point
	// Front lists the points that no other beats on both job time and memory-time,
	// fastest first. It is empty for MapTime, and where the cluster is not known.
	Front []Point
}

// An entry is a point by its number, with its costs.
type entry struct {
	index                       int64
	cost, jobSeconds, mbSeconds float64
}

var noPoint = entry{index: math.MaxInt64, cost: math.Inf(1)}

func (p *entry) beats(other *entry) bool {
	return p.cost < other.cost || p.cost == other.cost && p.index < other.index
}

// A front is a Pareto front: rising in time, so falling in memory.
type front []entry

func (f *front) add(p entry) {
	at, _ := slices.BinarySearchFunc(*f, p, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.jobSeconds, b.jobSeconds), cmp.Compare(a.mbSeconds, b.mbSeconds),
			cmp.Compare(a.index, b.index))
	})
	if at > 0 && (*f)[at-1].mbSeconds <= p.mbSeconds {
		return
	}
	end := at
	for end < len(*f) && (*f)[end].mbSeconds >= p.mbSeconds {
		end++
	}
	*f = slices.Replace(*f, at, end, p)
}

// optima are the best point and the front among those that one worker has seen, or that all have.
type optima struct {
	best      entry
	wantFront bool
	front     front
}

func (o *optima) add(p entry) {
	if p.beats(&o.best) {
		o.best = p
	}
	if o.wantFront {
		o.front.add(p)
	}
}

// couldGainFrom reports whether points with some lower bound could change the optima.
func (o *optima) couldGainFrom(bound *Cursor) bool {
	score := bound.Score
	beats := func(p entry) bool { return p.jobSeconds < score.JobSeconds && p.mbSeconds < score.MBSeconds }
	return bound.Cost <= o.best.cost || o.wantFront && !slices.ContainsFunc(o.front, beats)
}

// A Chooser looks at the points of a walk, with a visitor for each worker.
type Chooser interface {
	NewVisitor() func(*Cursor)
	// Join pools what the visitors have seen. None of them runs meanwhile.
	Join()
	// Wants reports whether, as of the last join, points that score no better than a lower bound
	// may be of use. Any worker may call it.
	Wants(bound *Cursor) bool
}

// Walk searches a grid, which must be in the order of the space's own. The chooser sees every safe
// point that could be recommended and that it may want, or one that [Cursor.SameUpTo] equates with it.
func (p Pool) Walk(ctx context.Context, sp *Space, grid Grid, chooser Chooser) (*Search, error) {
	all := &optima{best: noPoint, wantFront: sp.Job.Scheduled() && sp.Objective != MapTime}
	outer := grid.outerAxes()
	pieces := int(grid[:outer].Size())
	walkers := make([]*walker, min(p.size(), pieces))
	for i := range walkers {
		walkers[i] = sp.newWalker(ctx, grid, chooser, all)
	}
	var done atomic.Int64
	walkPiece := func(worker, piece int) {
		walkers[worker].seek(outer, int64(piece))
		if walkers[worker].descend(outer, int64(piece)); p.Progress != nil {
			p.Progress(done.Add(int64(grid[outer:].Size())), int64(grid.Size()))
		}
	}
	join := func() {
		for _, w := range walkers {
			if w.found.best.beats(&all.best) {
				all.best = w.found.best
			}
			for _, p := range w.found.front {
				all.front.add(p)
			}
		}
		chooser.Join()
	}
	if err := p.inRounds(ctx, pieces, walkPiece, join); err != nil {
		return nil, err
	}

	s := &Search{}
	for _, w := range walkers {
		s.Tally.add(&w.tally)
		s.Evaluations += w.evaluations
	}
	point := func(p entry) Point { return Point{sp.At(grid, p.index), p.cost, p.jobSeconds, p.mbSeconds} }
	if all.best != noPoint {
		s.Best = new(point(all.best))
	}
	for _, p := range all.front {
		s.Front = append(s.Front, point(p))
	}
	return s, nil
}
