package plots

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot/vg"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// A field is a surface laid out in a panel. It is painted pixel by pixel, each in
// the colour of its own cell, so that steps stay steps on an uneven grid.
type field struct {
	panel
	*sweep.Surface
	xEdges, yEdges []float64
	unit           float64 // costs are divided by this before they meet the colour scale
}

func newField(s *sweep.Surface, area vg.Rectangle, unit float64) *field {
	f := &field{panel: panel{area: area}, Surface: s, unit: unit}
	f.x, f.xEdges = settingAxis(s.X, area.Size().X)
	f.y, f.yEdges = settingAxis(s.Y, area.Size().Y*1.6) // a label is less high than wide
	return f
}

// costRange returns the least and greatest cost of the safe cells, if there are any.
func costRange(cells []sweep.Cell) (low, high float64, ok bool) {
	low = math.Inf(1)
	for _, c := range cells {
		if c.Hazard == memory.Safe {
			low, high, ok = min(low, c.Cost), max(high, c.Cost), true
		}
	}
	return low, high, ok
}

// colorScale is logarithmic, and spans at least 10%, so that differences within
// the model's error stay pale.
func colorScale(title string, low, high float64) axis {
	const leastSpan, smallest = 1.1, 1e-9
	low = max(low, smallest)
	a := axis{min: low, max: max(high, low*leastSpan), log: true, title: title}
	return a.withTicks(0.06, units.FormatNumber, append([]float64{a.min, a.max}, a.roundValues()...)...)
}

// A region is an area of one kind: one hazard, or one number of merge rounds.
type region struct {
	hazard memory.Hazard
	rounds int
}

func regionOf(c sweep.Cell) region { return region{c.Hazard, c.Rounds} }

// cellIndexes returns the cell under each of n even steps along an axis.
func cellIndexes(edges []float64, n int) []int {
	indexes := make([]int, n)
	for step := range indexes {
		indexes[step] = sort.SearchFloat64s(edges, (float64(step)+0.5)/float64(n)) - 1
	}
	return indexes
}

func (f *field) color(c sweep.Cell, scale axis) color.RGBA {
	if c.Hazard != memory.Safe {
		return hatchBack
	}
	return shade(scale.position(max(c.Cost/f.unit, scale.min)))
}

func (f *field) paint(s *sheet, scale axis) {
	const hatchPeriod, lineWidth = 16, 2
	size := f.area.Size().Scale(pixelsPerPoint)
	img := image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
	columns, rows := cellIndexes(f.xEdges, int(size.X)), cellIndexes(f.yEdges, int(size.Y))
	slices.Reverse(rows)

	colors := make([]color.RGBA, len(f.Cells))
	for i, c := range f.Cells {
		colors[i] = f.color(c, scale)
	}
	for y, j := range rows {
		above := rows[max(0, y-lineWidth)]
		for x, i := range columns {
			here, c := regionOf(f.At(i, j)), colors[j*len(f.X.Values)+i]
			switch {
			case here != regionOf(f.At(columns[max(0, x-lineWidth)], j)) || here != regionOf(f.At(i, above)):
				c = white
			case here.hazard != memory.Safe && (x+y)%hatchPeriod < lineWidth:
				c = hatchLine
			}
			img.SetRGBA(x, y, c)
		}
	}
	s.DrawImage(f.area, img)
	f.draw(s)
}

// colorBar paints a scale beside the panels, with its labels on the right.
func (s *sheet) colorBar(area vg.Rectangle, scale axis) {
	size := area.Size()
	img := image.NewRGBA(image.Rect(0, 0, int(size.X*pixelsPerPoint), int(size.Y*pixelsPerPoint)))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.SetRGBA(x, y, shade(1-float64(y)/float64(img.Rect.Dy()-1)))
		}
	}
	s.DrawImage(area, img)
	s.text(at(area.Min.X, area.Max.Y+14), scale.title, style{size: 9, color: ink})
	for _, tick := range scale.ticks {
		y := area.Min.Y + size.Y*vg.Length(scale.position(tick.Value))
		s.stroke(grey, 0.5, at(area.Max.X, y), at(area.Max.X+3, y))
		s.text(at(area.Max.X+6, y), tick.Label, style{size: 9, color: grey})
	}
}

// marker returns where some settings lie in the field.
func (f *field) marker(s *setting.Settings) vg.Point { return f.point(s.Get(f.X.Key), s.Get(f.Y.Key)) }

// A CellMap ties a part of a figure to the cells of a surface.
type CellMap struct {
	Name      string
	Objective sweep.Objective
	Surface   *sweep.Surface
	// Start is the cell of the recommendation.
	Start [2]int
	// Left and the others are shares of the figure, measured from its top left.
	Left, Top, Width, Height float64
	// XEdges and YEdges bound the cells, as shares of that part, from its bottom left.
	XEdges, YEdges []float64
}

func (f *field) cellMap(fig *Figure, r *recommend.Result) CellMap {
	size, start := f.area.Size(), &r.Centre().Settings
	return CellMap{
		Name: r.Name, Objective: r.Objective, Surface: f.Surface, XEdges: f.xEdges, YEdges: f.yEdges,
		Start: [2]int{slices.Index(f.X.Values, start.Get(f.X.Key)), slices.Index(f.Y.Values, start.Get(f.Y.Key))},
		Left:  float64(f.area.Min.X / fig.width), Top: float64(1 - f.area.Max.Y/fig.height),
		Width: float64(size.X / fig.width), Height: float64(size.Y / fig.height),
	}
}
