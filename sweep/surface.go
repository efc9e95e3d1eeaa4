package sweep

import (
	"context"
	"fmt"
	"slices"

	"spillway/model"
)

// A Cell is one point of a surface or a slice.
type Cell struct {
	Cost   float64 // meaningful only where Hazard is model.Safe
	Hazard model.Hazard
	// Spills and Rounds are those of the largest map.
	Spills, Rounds int
}

// A Surface is the cost over two settings, with all others as recommended.
type Surface struct {
	X, Y  Axis
	Cells []Cell // row by row: X changes fastest
	// Held lists the settings off the axes that differ from the current ones.
	Held model.KeySet
}

// At returns the cell for the ith value of X and the jth of Y.
func (s *Surface) At(i, j int) Cell { return s.Cells[j*len(s.X.Values)+i] }

// A Slice is the cost along one setting, with all others as recommended.
type Slice struct {
	Axis
	Cells []Cell
}

// Surface evaluates two settings around a result's recommendation. A setting on
// the user's grid takes those values; any other takes a dense range.
func (p Pool) Surface(ctx context.Context, r *Result, x, y model.Key) (*Surface, error) {
	if x == y {
		return nil, fmt.Errorf("both axes of the surface are %s; choose two settings", x)
	}
	s := &Surface{X: r.fineAxis(x), Y: r.fineAxis(y), Held: r.Changed() &^ model.Keys(x, y) &^ r.space.free}
	// The dearer setting goes on the outside of the walk.
	grid := Grid{s.X, s.Y}.sorted()
	cells, err := p.cells(ctx, r, grid)
	s.Cells = cells
	if err == nil && grid[0].Key == x {
		s.Cells = make([]Cell, len(cells))
		for n, cell := range cells {
			i, j := n/len(s.Y.Values), n%len(s.Y.Values)
			s.Cells[j*len(s.X.Values)+i] = cell
		}
	}
	return s, err
}

// SurfaceAxes returns the settings that a result's surface shows unless told
// otherwise: the buffer and the factor, or the longest axes of the user's grid
// where that has two and lacks either.
func (r *Result) SurfaceAxes() (x, y model.Key) {
	usual := model.Keys(model.SortMB, model.SortFactor)
	if !r.space.ownGrid || len(r.Grid) < 2 || r.Grid.Keys()&usual == usual {
		return model.SortMB, model.SortFactor
	}
	longest := slices.SortedStableFunc(slices.Values(r.Grid), func(a, b Axis) int { return len(b.Values) - len(a.Values) })
	return longest[0].Key, longest[1].Key
}

func (r *Result) fineAxis(k model.Key) Axis {
	return r.space.fineAxis(k, r.Current.Settings.Get(k), r.Centre().Settings.Get(k))
}

func (p Pool) cells(ctx context.Context, r *Result, grid Grid) ([]Cell, error) {
	p.Progress = nil
	scores, err := p.Scores(ctx, r.Job, r.Centre().Settings, r.space.free&^grid.Keys(), grid)
	cells := make([]Cell, len(scores))
	for i := range scores {
		score := &scores[i]
		cells[i] = Cell{r.Objective.Cost(score), score.Hazard, score.Spills, score.MergeRounds}
	}
	return cells, err
}

func (p Pool) slice(ctx context.Context, r *Result) error {
	for k := range r.Grid.Keys().All() {
		axis := r.fineAxis(k)
		cells, err := p.cells(ctx, r, Grid{axis})
		if err != nil {
			return err
		}
		r.Slices = append(r.Slices, Slice{axis, cells})
	}
	return nil
}

// AsGood returns the unbroken range around a value in which the cost stays within
// the model's indifference of that value's.
func (s *Slice) AsGood(value float64) model.Interval {
	at := slices.Index(s.Values, value)
	good := func(i int) bool {
		return i >= 0 && i < len(s.Cells) && s.Cells[i].Hazard == model.Safe && s.Cells[i].Cost <= s.Cells[at].Cost*(1+model.Indifference)
	}
	low, high := at, at
	for good(low - 1) {
		low--
	}
	for good(high + 1) {
		high++
	}
	return model.Interval{Low: s.Values[low], High: s.Values[high]}
}
