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
	// Evaluations counts the points that were scored. Each of the others is known
	// to score the same as one of those.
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

// findings are what one worker has seen.
type findings struct {
	best  [numAdvice]mark
	front front
	_     [64]byte // see walker
}

func newFindings() *findings { return &findings{best: [numAdvice]mark{noMark, noMark, noMark, noMark}} }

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

// Search walks every point of the problem's grid.
func (p Pool) Search(ctx context.Context, problem Problem) (*Search, error) {
	sp, err := problem.Space()
	if err != nil {
		return nil, err
	}
	return p.Walk(ctx, sp, sp.Grid, nil)
}

// Walk searches a grid, which must be in the order of the space's own. If newVisitor is
// set, it is called for each worker before the walk starts. Between them, the visitors
// see every safe point that could be recommended, or one that [Cursor.SameUpTo] equates
// with it.
func (p Pool) Walk(ctx context.Context, sp *Space, grid Grid, newVisitor func() func(*Cursor)) (*Search, error) {
	wantFront := sp.Job.Scheduled() && sp.Objective != MapTime
	var found []*findings
	tally, evaluations, err := p.walk(ctx, grid, func() *walker {
		c, mine, visitor := sp.cursor(sp.Base(), sp.Followers, sp.Objective.Scope()), newFindings(), func(*Cursor) {}
		if found = append(found, mine); newVisitor != nil {
			visitor = newVisitor()
		}
		return &walker{Cursor: c, skips: true, visit: func(index int64) {
			m, advice := mark{index, c.Cost, c.Score.JobSeconds, c.Score.MBSeconds}, sp.adviceAt(c.settings)
			if m.beats(&mine.best[advice]) {
				mine.best[advice] = m
			}
			if advice != 0 {
				return
			}
			if visitor(c); wantFront {
				mine.front.add(m)
			}
		}}
	})
	if err != nil {
		return nil, err
	}
	all := newFindings()
	for _, f := range found {
		all.join(f)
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
