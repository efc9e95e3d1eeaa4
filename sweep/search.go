package sweep

import (
	"cmp"
	"context"
	"math"
	"slices"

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

// A mark is a point by its number.
type mark struct {
	index                       int64
	cost, jobSeconds, mbSeconds float64
}

var noMark = mark{index: math.MaxInt64, cost: math.Inf(1)}

func (m *mark) beats(other *mark) bool {
	return m.cost < other.cost || m.cost == other.cost && m.index < other.index
}

// A front is a Pareto front: rising in time, so falling in memory.
type front []mark

func (f *front) add(m mark) {
	at, _ := slices.BinarySearchFunc(*f, m, func(a, b mark) int {
		return cmp.Or(cmp.Compare(a.jobSeconds, b.jobSeconds), cmp.Compare(a.mbSeconds, b.mbSeconds),
			cmp.Compare(a.index, b.index))
	})
	if at > 0 && (*f)[at-1].mbSeconds <= m.mbSeconds {
		return
	}
	end := at
	for end < len(*f) && (*f)[end].mbSeconds >= m.mbSeconds {
		end++
	}
	*f = slices.Replace(*f, at, end, m)
}

// findings are what one worker has seen, or all of them in the rounds so far.
type findings struct {
	best      mark
	wantFront bool
	front     front

	_ [64]byte // see walker
}

func newFindings(sp *Space) *findings {
	return &findings{best: noMark, wantFront: sp.Job.Scheduled() && sp.Objective != MapTime}
}

func (f *findings) add(m mark) {
	if m.beats(&f.best) {
		f.best = m
	}
	if f.wantFront {
		f.front.add(m)
	}
}

func (f *findings) join(other *findings) {
	if other.best.beats(&f.best) {
		f.best = other.best
	}
	for _, m := range other.front {
		f.front.add(m)
	}
}

// couldGainFrom reports whether points that score no better than a floor could change the findings.
func (f *findings) couldGainFrom(floor *Cursor) bool {
	score := floor.Score
	beaten := func(m mark) bool { return m.jobSeconds < score.JobSeconds && m.mbSeconds < score.MBSeconds }
	return floor.Cost <= f.best.cost || f.wantFront && !slices.ContainsFunc(f.front, beaten)
}

// A Chooser looks at the points of a walk, with a visitor for each worker.
type Chooser interface {
	NewVisitor() func(*Cursor)
	// Join pools what the visitors have seen. None of them runs meanwhile.
	Join()
	// Wants reports whether, as of the last join, points that score no better than a floor may be
	// of use. Any worker may call it.
	Wants(floor *Cursor) bool
}

// Walk searches a grid, which must be in the order of the space's own. The chooser sees every safe
// point that could be recommended and that it may want, or one that [Cursor.SameUpTo] equates with it.
func (p Pool) Walk(ctx context.Context, sp *Space, grid Grid, chooser Chooser) (*Search, error) {
	var workers []*findings
	all := newFindings(sp)
	useful := func(floor *Cursor) bool {
		return sp.recommendable(floor.settings) && (all.couldGainFrom(floor) || chooser.Wants(floor))
	}
	tally, evaluations, err := p.walk(ctx, grid, func() *walker {
		c, mine, visitor := sp.cursor(sp.Base(), sp.Followers, sp.Objective.Scope()), newFindings(sp), chooser.NewVisitor()
		workers = append(workers, mine)
		visit := func(index int64) {
			if sp.recommendable(c.settings) {
				mine.add(mark{index, c.Cost, c.Score.JobSeconds, c.Score.MBSeconds})
				visitor(c)
			}
		}
		return &walker{Cursor: c, skips: true, floors: sp.floors(grid, useful), visit: visit}
	}, func() {
		for _, f := range workers {
			all.join(f)
		}
		chooser.Join()
	})
	if err != nil {
		return nil, err
	}
	point := func(m mark) Point { return Point{sp.At(grid, m.index), m.cost, m.jobSeconds, m.mbSeconds} }
	s := &Search{Tally: tally, Evaluations: evaluations}
	if all.best != noMark {
		s.Best = new(point(all.best))
	}
	for _, m := range all.front {
		s.Front = append(s.Front, point(m))
	}
	return s, nil
}
