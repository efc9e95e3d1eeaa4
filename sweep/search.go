package sweep

import (
	"cmp"
	"context"
	"math"
	"slices"

	"spillway/model"
)

// A Point is one configuration of a grid, with its costs.
type Point struct {
	Settings   model.Settings
	Cost       float64
	JobSeconds float64
	MBSeconds  float64
}

// A Search is the exact outcome of walking a grid.
type Search struct {
	Objective Objective // never Auto
	Grid      Grid      // in the order in which it was walked
	Tally     Tally
	// Evaluations counts the points that were scored. Each of the others is known
	// to score the same as one of those.
	Evaluations int64

	// Best is the safe point of least cost, the first of equals; nil if none is safe.
	// Like Front, it leaves out points that could only be advice.
	Best *Point
	// Front lists the points that no other beats on both job time and memory-time,
	// fastest first. It is empty for MapTime, and where the cluster is not known.
	Front []Point

	bestAdvice [numAdvice]mark
}

// A mark is a point by its number.
type mark struct {
	index                       int64
	cost, jobSeconds, mbSeconds float64
}

var noMark = mark{index: math.MaxInt64, cost: math.Inf(1)}

func (m mark) found() bool { return m.index != noMark.index }

func (m *mark) beats(other *mark) bool {
	return m.cost < other.cost || m.cost == other.cost && m.index < other.index
}

// A front is a Pareto front: rising in time, so falling in memory.
type front []mark

func (f *front) add(m mark) {
	at, _ := slices.BinarySearchFunc(*f, m, func(a, b mark) int {
		return cmp.Or(cmp.Compare(a.jobSeconds, b.jobSeconds), cmp.Compare(a.mbSeconds, b.mbSeconds), cmp.Compare(a.index, b.index))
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
	sp, err := newSpace(problem)
	if err != nil {
		return nil, err
	}
	return p.search(ctx, sp)
}

func (p Pool) search(ctx context.Context, sp *space) (*Search, error) {
	wantFront := sp.Job.Cluster.Known() && sp.Objective != MapTime && sp.Job.Formulas == model.HadoopFormulas
	found := make([]*findings, p.Size())
	tally, evaluations, err := p.walk(ctx, sp.Grid, func(worker int) *walker {
		e, mine := sp.evaluator(sp.Job), newFindings()
		found[worker] = mine
		return &walker{evaluators: []*model.Evaluator{e}, leaps: true, visit: func(index int64, score *model.Score) {
			m, kind := mark{index, sp.Objective.Cost(score), score.JobSeconds, score.MBSeconds}, sp.adviceAt(e.Settings())
			if m.beats(&mine.best[kind]) {
				mine.best[kind] = m
			}
			if wantFront && kind == 0 {
				mine.front.add(m)
			}
		}}
	})
	if err != nil {
		return nil, err
	}
	all := newFindings()
	for _, f := range found {
		if f != nil {
			all.join(f)
		}
	}
	point := func(m mark) Point { return Point{sp.settings(sp.Grid, m.index), m.cost, m.jobSeconds, m.mbSeconds} }
	s := &Search{Objective: sp.Objective, Grid: sp.Grid, Tally: tally, Evaluations: evaluations, bestAdvice: all.best}
	if all.best[0].found() {
		s.Best = new(point(all.best[0]))
	}
	for _, m := range all.front {
		s.Front = append(s.Front, point(m))
	}
	return s, nil
}
