package plots

import (
	"image"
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
	steps          []step  // take the place of that scale, for a count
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

// A region is an area of one kind: one hazard, one step of a count, or else one number of merge rounds.
type region struct {
	hazard memory.Hazard
	rounds int
	step   string
}

func (f *field) regionOf(c sweep.Cell) region {
	if f.steps != nil && c.Hazard == memory.Safe {
		return region{step: f.steps[f.stepOf(c)].label}
	}
	if f.Quantity.OfPaper { // whose steps are not Hadoop's rounds
		return region{hazard: c.Hazard, rounds: -1}
	}
	return region{hazard: c.Hazard, rounds: c.Rounds}
}

func (f *field) stepOf(c sweep.Cell) int {
	return sort.Search(len(f.steps), func(i int) bool { return f.steps[i].from > c.Cost }) - 1
}

func stepTint(i, steps int) tint { return shade(float64(i) / float64(max(2, steps)-1)) }

// cellIndexes returns the cell under each of n even steps along an axis.
func cellIndexes(edges []float64, n int) []int {
	indexes := make([]int, n)
	for step := range indexes {
		indexes[step] = sort.SearchFloat64s(edges, (float64(step)+0.5)/float64(n)) - 1
	}
	return indexes
}

func (f *field) tint(c sweep.Cell, scale axis) tint {
	if c.Hazard != memory.Safe {
		return hatchBackTint
	}
	if f.steps != nil {
		return stepTint(f.stepOf(c), len(f.steps))
	}
	return shade(scale.position(max(c.Cost/f.unit, scale.min)))
}

func (f *field) paint(s *sheet, scale axis) {
	tints, regions, known := make([]tint, len(f.Cells)), make([]int, len(f.Cells)), map[region]int{}
	for i, c := range f.Cells {
		r := f.regionOf(c)
		if _, seen := known[r]; !seen {
			known[r] = len(known)
		}
		tints[i], regions[i] = f.tint(c, scale), known[r]
	}
	s.picture(f.area, func(img *image.Paletted, density float64) {
		lineWidth, hatchPeriod := int(math.Round(density*2/3)), int(math.Round(density*16/3))
		columns, rows := cellIndexes(f.xEdges, img.Rect.Dx()), cellIndexes(f.yEdges, img.Rect.Dy())
		slices.Reverse(rows)
		for y, j := range rows {
			row, above := j*len(f.X.Values), rows[max(0, y-lineWidth)]*len(f.X.Values)
			for x, i := range columns {
				here, t := regions[row+i], tints[row+i]
				switch {
				case here != regions[row+columns[max(0, x-lineWidth)]] || here != regions[above+i]:
					t = whiteTint
				case t == hatchBackTint && (x+y)%hatchPeriod < lineWidth:
					t = hatchLineTint
				}
				img.Pix[y*img.Stride+x] = uint8(t)
			}
		}
	})
	f.draw(s)
}

// colorBar paints a scale beside the panels, with its labels on the right.
func (s *sheet) colorBar(area vg.Rectangle, scale axis) {
	size := area.Size()
	s.picture(area, func(img *image.Paletted, _ float64) {
		for i := range img.Pix {
			img.Pix[i] = uint8(shade(1 - float64(i/img.Stride)/float64(img.Rect.Dy()-1)))
		}
	})
	s.text(at(area.Min.X, area.Max.Y+14), scale.title, style{size: 9, color: ink})
	for _, tick := range scale.ticks {
		y := area.Min.Y + size.Y*vg.Length(scale.position(tick.Value))
		s.stroke(grey, 0.5, at(area.Max.X, y), at(area.Max.X+3, y))
		s.text(at(area.Max.X+6, y), tick.Label, style{size: 9, color: grey})
	}
}

// stepBar is a colour bar for a count.
func (s *sheet) stepBar(area vg.Rectangle, steps []step) {
	height := min(30, area.Size().Y/vg.Length(len(steps)))
	for i, st := range steps {
		y := area.Min.Y + vg.Length(i)*height
		s.fill(rect(area.Min.X, y, area.Size().X, height-1), stepTint(i, len(steps)).color())
		s.text(at(area.Max.X+4, y+height/2), st.label, style{size: 9, color: grey, within: 46})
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
