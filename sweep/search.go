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
	// LeastCost is that of the best safe point of each kind of advice, or +Inf.
	LeastCost [numAdvice]float64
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
	sp        *Space
	best      [numAdvice]mark
	wantFront bool
	front     front
	visitor   func(*Cursor) // may be nil

	_ [64]byte // see walker
}

func newFindings(sp *Space) *findings {
	return &findings{
		sp: sp, best: [numAdvice]mark{noMark, noMark, noMark, noMark},
		wantFront: sp.Job.Scheduled() && sp.Objective != MapTime,
	}
}

func (f *findings) add(c *Cursor, index int64) {
	m, advice := mark{index, c.Cost, c.Score.JobSeconds, c.Score.MBSeconds}, f.sp.adviceAt(c.settings)
	if m.beats(&f.best[advice]) {
		f.best[advice] = m
	}
	if advice == 0 && f.visitor != nil {
		f.visitor(c)
	}
	if advice == 0 && f.wantFront {
		f.front.add(m)
	}
}

func (f *findings) join(other *findings) {
	for a := range other.best {
		if other.best[a].beats(&f.best[a]) {
			f.best[a] = other.best[a]
		}
	}
	for _, m := range other.front {
		f.front.add(m)
	}
}

// couldGainFrom reports whether points that score no better than a floor could change the findings.
func (f *findings) couldGainFrom(floor *Cursor) bool {
	advice, score := f.sp.adviceAt(floor.settings), floor.Score
	beaten := func(m mark) bool { return m.jobSeconds < score.JobSeconds && m.mbSeconds < score.MBSeconds }
	return floor.Cost <= f.best[advice].cost || advice == 0 && f.wantFront && !slices.ContainsFunc(f.front, beaten)
}

// Search walks every point of the problem's grid.
func (p Pool) Search(ctx context.Context, problem Problem) (*Search, error) {
	sp, err := problem.Space()
	if err != nil {
		return nil, err
	}
	return p.Walk(ctx, sp, sp.Grid, nil)
}

// A Panel looks at the points of a walk, with a visitor for each worker.
type Panel interface {
	NewVisitor() func(*Cursor)
	// Confer pools what the visitors have seen. None of them runs meanwhile.
	Confer()
	// Wants reports whether, as of the last conference, points that score no better than a floor may be
	// of use. Any worker may call it.
	Wants(floor *Cursor) bool
}

// Walk searches a grid, which must be in the order of the space's own. The panel may be nil. It sees
// every safe point that could be recommended and that it may want, or one that [Cursor.SameUpTo] equates with it.
func (p Pool) Walk(ctx context.Context, sp *Space, grid Grid, panel Panel) (*Search, error) {
	var workers []*findings
	all := newFindings(sp)
	useful := func(floor *Cursor) bool {
		return all.couldGainFrom(floor) || panel != nil && sp.adviceAt(floor.settings) == 0 && panel.Wants(floor)
	}
	tally, evaluations, err := p.walk(ctx, grid, func() *walker {
		c, mine := sp.cursor(sp.Base(), sp.Followers, sp.Objective.Scope()), newFindings(sp)
		if workers = append(workers, mine); panel != nil {
			mine.visitor = panel.NewVisitor()
		}
		visit := func(index int64) { mine.add(c, index) }
		return &walker{Cursor: c, skips: true, floors: sp.floors(grid, useful), visit: visit}
	}, func() {
		for _, f := range workers {
			all.join(f)
		}
		if panel != nil {
			panel.Confer()
		}
	})
	if err != nil {
		return nil, err
	}
	point := func(m mark) Point { return Point{sp.At(grid, m.index), m.cost, m.jobSeconds, m.mbSeconds} }
	s := &Search{Tally: tally, Evaluations: evaluations}
	for advice, m := range all.best {
		s.LeastCost[advice] = m.cost
	}
	if all.best[0] != noMark {
		s.Best = new(point(all.best[0]))
	}
	for _, m := range all.front {
		s.Front = append(s.Front, point(m))
	}
	return s, nil
}
