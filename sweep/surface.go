package sweep

import (
	"context"
	"fmt"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A Cell is one point of a surface or a slice.
type Cell struct {
	Cost   float64 // or the surface's quantity; meaningful only where Hazard is memory.Safe
	Hazard memory.Hazard
	// Spills and Rounds are those of the largest map.
	Spills, Rounds int
}

// A Surface is a quantity over two settings, with all others as at one point.
type Surface struct {
	Quantity Quantity
	X, Y     Axis
	Cells    []Cell // row by row: X changes fastest
	// Held lists the settings off the axes on which that point differs from the current ones.
	Held setting.KeySet
	// Today is the quantity under the current settings. It has a cell only where nothing is held.
	Today float64
}

// At returns the cell for the ith value of X and the jth of Y.
func (s *Surface) At(i, j int) Cell { return s.Cells[j*len(s.X.Values)+i] }

// Under returns the cell in which some settings lie. The current ones, and the surface's own point, have one.
func (s *Surface) Under(settings *setting.Settings) Cell {
	return s.At(slices.Index(s.X.Values, settings.Get(s.X.Key)), slices.Index(s.Y.Values, settings.Get(s.Y.Key)))
}

// A Slice is the cost along one setting, with all others as at one point.
type Slice struct {
	Axis
	Cells []Cell
}

// Surface works out a quantity over two settings, around a point. A setting on the user's grid takes those
// values; any other takes a dense range.
func (p Pool) Surface(
	ctx context.Context, sp *Space, q Quantity, around setting.Settings, x, y setting.Key,
) (*Surface, error) {
	if x == y {
		return nil, fmt.Errorf("both axes of the surface are %s; choose two settings", x)
	}
	s := &Surface{Quantity: q, X: sp.chartAxis(x, &around), Y: sp.chartAxis(y, &around)}
	return s, p.fill(ctx, sp, s, around, sp.Followers)
}

// mostLines is the most values of a second setting that a curve has a line for.
const mostLines = 5

// Curve scores one setting around a point. Its Y is another axis of the user's grid that has few values,
// or else holds only the point's value of some setting.
func (p Pool) Curve(
	ctx context.Context, sp *Space, q Quantity, around setting.Settings, x setting.Key,
) (*Surface, error) {
	s := &Surface{Quantity: q, X: sp.chartAxis(x, &around), Y: noAxis(&around)}
	for _, axis := range sp.Grid {
		axis = axis.With(sp.Memory.Current.Get(axis.Key))
		if n := len(axis.Values); sp.OwnGrid && axis.Key != x && len(s.Y.Values) < n && n <= mostLines {
			s.Y = axis.With(around.Get(axis.Key))
		}
	}
	return s, p.fill(ctx, sp, s, around, sp.Followers)
}

// SurfaceAxes returns the settings that a surface shows unless told otherwise: the
// buffer and the factor, or the longest axes of the user's grid where that has two
// and lacks either.
func (sp *Space) SurfaceAxes() (x, y setting.Key) {
	usual := setting.Keys(setting.SortMB, setting.SortFactor)
	if !sp.OwnGrid || len(sp.Grid) < 2 || sp.Grid.Keys()&usual == usual {
		return setting.SortMB, setting.SortFactor
	}
	longest := sp.longestAxes()
	return longest[0].Key, longest[1].Key
}

// CurveAxis returns the longest axis of the user's grid, and whether a curve shows all of that grid.
func (sp *Space) CurveAxis() (x setting.Key, whole bool) {
	if !sp.OwnGrid || len(sp.Grid) == 0 {
		return 0, false
	}
	longest := sp.longestAxes()
	return longest[0].Key, len(longest) == 1 || len(longest) == 2 && len(longest[1].Values) < mostLines
}

func (sp *Space) longestAxes() Grid {
	return slices.SortedStableFunc(slices.Values(sp.Grid), func(a, b Axis) int { return len(b.Values) - len(a.Values) })
}

// Slice scores one setting around a point. Only a container takes its heap along, so
// any other safe value is safe to put in place of the point's.
func (p Pool) Slice(ctx context.Context, sp *Space, around setting.Settings, k setting.Key) (Slice, error) {
	var followers setting.KeySet
	if setting.Containers.Has(k) {
		followers = sp.Followers & k.Side().Memory()
	}
	s := &Surface{X: sp.chartAxis(k, &around), Y: noAxis(&around)}
	err := p.fill(ctx, sp, s, around, followers)
	return Slice{s.X, s.Cells}, err
}

// noAxis is the Y of a surface with one row. It holds the point's value of a setting that no grid sweeps.
func noAxis(s *setting.Settings) Axis {
	return Axis{setting.BlockBytes, []float64{s.Get(setting.BlockBytes)}}
}

// fill completes a surface that has its quantity and axes. Workers take one value at a time of the
// setting that is costlier to change.
func (p Pool) fill(ctx context.Context, sp *Space, s *Surface, around setting.Settings, follow setting.KeySet) error {
	grid, scope := Grid{s.X, s.Y}.sorted(), s.Quantity.scope
	today := model.NewEvaluator(sp.Job, sp.Memory.Current, model.WholeJob)
	s.Today = s.Quantity.value(today, sp.Objective.Cost(today.Score()))
	s.Held = around.Diff(&sp.Memory.Current) &^ grid.Keys() &^ sp.Followers
	if s.Quantity.IsCost() {
		scope = sp.Objective.Scope()
	}
	cursors := make([]*Cursor, min(p.size(), len(grid[0].Values)))
	for i := range cursors {
		cursors[i] = sp.cursor(grid, around, follow&^grid.Keys(), scope)
	}
	s.Cells = make([]Cell, int(grid.Size()))
	x, inner := slices.IndexFunc(grid, func(a Axis) bool { return a.Key == s.X.Key }), len(grid[1].Values)
	return p.Do(ctx, len(grid[0].Values), func(worker, i int) {
		c := cursors[worker]
		c.move(0, i)
		for j := range inner {
			c.move(1, j)
			c.score(int64(i*inner + j))
			cell := &s.Cells[c.at[1-x]*len(s.X.Values)+c.at[x]]
			if cell.Hazard = c.Hazard; c.Hazard == memory.Safe {
				*cell = Cell{s.Quantity.value(c.evaluator, c.Cost), memory.Safe, c.Score.Spills, c.Score.MergeRounds}
			}
		}
	})
}

// AsGood returns the unbroken range around a value in which the cost stays within
// some share of that value's.
func (s *Slice) AsGood(value, tolerance float64) model.Interval {
	at := slices.Index(s.Values, value)
	good := func(i int) bool {
		return i >= 0 && i < len(s.Cells) && s.Cells[i].Hazard == memory.Safe &&
			s.Cells[i].Cost <= s.Cells[at].Cost*(1+tolerance)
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
