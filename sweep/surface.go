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
	Cost   float64 // meaningful only where Hazard is memory.Safe
	Hazard memory.Hazard
	// Spills and Rounds are those of the largest map.
	Spills, Rounds int
}

// A Surface is the cost over two settings, with all others as at one point.
type Surface struct {
	X, Y  Axis
	Cells []Cell // row by row: X changes fastest
	// Held lists the settings off the axes on which that point differs from the current ones.
	Held setting.KeySet
}

// At returns the cell for the ith value of X and the jth of Y.
func (s *Surface) At(i, j int) Cell { return s.Cells[j*len(s.X.Values)+i] }

// A Slice is the cost along one setting, with all others as at one point.
type Slice struct {
	Axis
	Cells []Cell
}

// Surface scores two settings around a point. A setting on the user's grid takes those
// values; any other takes a dense range.
func (p Pool) Surface(ctx context.Context, sp *Space, around setting.Settings, x, y setting.Key) (*Surface, error) {
	if x == y {
		return nil, fmt.Errorf("both axes of the surface are %s; choose two settings", x)
	}
	s := &Surface{X: sp.axisThrough(x, &around), Y: sp.axisThrough(y, &around)}
	s.Held = around.Diff(&sp.Memory.Current) &^ setting.Keys(x, y) &^ sp.Followers
	grid := Grid{s.X, s.Y}.sorted()
	cells, err := p.cells(ctx, sp, around, sp.Followers, grid)
	if s.Cells = cells; grid[0].Key == x {
		s.Cells = make([]Cell, len(cells))
		for n, cell := range cells {
			i, j := n/len(s.Y.Values), n%len(s.Y.Values)
			s.Cells[j*len(s.X.Values)+i] = cell
		}
	}
	return s, err
}

// SurfaceAxes returns the settings that a surface shows unless told otherwise: the
// buffer and the factor, or the longest axes of the user's grid where that has two
// and lacks either.
func (sp *Space) SurfaceAxes() (x, y setting.Key) {
	usual := setting.Keys(setting.SortMB, setting.SortFactor)
	if !sp.OwnGrid || len(sp.Grid) < 2 || sp.Grid.Keys()&usual == usual {
		return setting.SortMB, setting.SortFactor
	}
	longest := slices.SortedStableFunc(slices.Values(sp.Grid), func(a, b Axis) int {
		return len(b.Values) - len(a.Values)
	})
	return longest[0].Key, longest[1].Key
}

// Slice scores one setting around a point. Only a container takes its heap along, so
// any other safe value is safe to put in place of the point's.
func (p Pool) Slice(ctx context.Context, sp *Space, around setting.Settings, k setting.Key) (Slice, error) {
	var followers setting.KeySet
	for _, side := range setting.Sides {
		if k == side.Container() {
			followers = sp.Followers & side.Memory()
		}
	}
	axis := sp.axisThrough(k, &around)
	cells, err := p.cells(ctx, sp, around, followers, Grid{axis})
	return Slice{axis, cells}, err
}

func (sp *Space) axisThrough(k setting.Key, s *setting.Settings) Axis {
	return sp.fineAxis(k, sp.Memory.Current.Get(k), s.Get(k))
}

func (p Pool) cells(
	ctx context.Context, sp *Space, around setting.Settings, followers setting.KeySet, grid Grid,
) ([]Cell, error) {
	p.Progress = nil
	cells := make([]Cell, int(grid.Size()))
	_, _, err := p.walk(ctx, grid, func() *walker {
		c := sp.cursor(around, followers&^grid.Keys(), sp.Objective.Scope())
		return &walker{Cursor: c, visit: func(index int64) {
			if cells[index].Hazard = c.Hazard; c.Hazard == memory.Safe {
				cells[index] = Cell{c.Cost, memory.Safe, c.Score.Spills, c.Score.MergeRounds}
			}
		}}
	})
	return cells, err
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
