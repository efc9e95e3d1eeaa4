package plots

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"spillway/internal/words"
	"spillway/model/memory"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// Surface draws a quantity over two settings, with the current and the recommended
// settings marked.
func Surface(size Size, title string, r *recommend.Result, surface *sweep.Surface) *Figure {
	shown := shownIn(r, surface)
	fig := shown.figure("surface", title, size)
	fig.Subtitle += " Lighter is lower."
	f := newField(shown, rect(64, 82, fig.width-144, fig.height-158), colorScale(shown.unit, shown.low, shown.high))
	f.x.title = shown.withKey(f.x.title, surface.X.Key, f.area.Size().X)
	f.y.title = shown.withKey(f.y.title, surface.Y.Key, f.area.Size().Y)
	f.steps = shown.steps()
	f.addMapTo(fig)
	fig.paint = func(s *sheet) {
		bar := rect(fig.width-63, f.area.Min.Y, 11, f.area.Size().Y)
		if f.steps != nil {
			s.stepBar(bar, f.steps)
		} else if shown.low <= shown.high {
			s.colorBar(bar, f.scale)
		}
		f.paint(s, true)
	}
	return fig
}

// Surfaces draws several results side by side on one colour scale. Where their
// costs differ in kind or much in size, each is shown relative to its own lowest.
func Surfaces(title string, results []*recommend.Result, surfaces []*sweep.Surface) *Figure {
	const panelWidth, panelHeight, stepX, stepY, left, top, bottom = 240, 200, 290, 302, 62, 130, 84
	columns := min(3, len(results))
	if len(results) == 4 {
		columns = 2
	}
	rows, all := (len(results)+columns-1)/columns, make([]*shown, len(results))
	for i, r := range results {
		all[i] = shownIn(r, surfaces[i])
	}
	scale, relative := sharedScale(all)
	fig := &Figure{
		Name: "surfaces", Title: title, footnote: aboutSurfaces(surfaces),
		Subtitle: "Predicted " + all[0].noun + " on one colour scale. Lighter is lower.",
		width:    vg.Length(left + columns*stepX + 36), height: vg.Length(top + (rows-1)*stepY + panelHeight + bottom),
	}
	if relative {
		fig.Subtitle = "Predicted cost as a multiple of each scenario's lowest, since their sizes differ. Lighter is lower."
	}
	var fields []field
	for i, shown := range all {
		x, y := vg.Length(left+i%columns*stepX), fig.height-vg.Length(top+panelHeight+i/columns*stepY)
		f := newField(shown, rect(x, y, panelWidth, panelHeight), scale)
		if relative && shown.low > 0 {
			f.scale.min, f.scale.max = shown.low, scale.max*shown.low
			f.format = func(cost float64) string { return fmt.Sprintf("%.2f ×", cost/shown.low) }
		}
		if i%columns > 0 {
			f.y.title = ""
		}
		f.addMapTo(fig)
		fields = append(fields, f)
	}
	fig.paint = func(s *sheet) {
		s.legend("", s.markerKeys()...)
		s.colorBar(rect(fig.width-68, fig.height-top-panelHeight, 11, panelHeight), scale)
		for _, f := range fields {
			costs, cells := f.captions()
			s.text(f.at(0, 1).Add(at(0, 37)), f.Name, style{size: 11, bold: true, color: ink, within: panelWidth})
			s.text(f.at(0, 1).Add(at(0, 22)), costs, style{size: 9, color: grey, within: panelWidth})
			s.text(f.at(0, 1).Add(at(0, 10)), cells, style{size: 9, color: grey, within: panelWidth})
			f.paint(s, false)
		}
	}
	return fig
}

func aboutSurfaces(surfaces []*sweep.Surface) string {
	note := "White lines mark the steps, and labels count merge rounds. The other settings are as recommended."
	var hazards []string
	for _, surface := range surfaces {
		for _, c := range surface.Cells {
			if c.Hazard != memory.Safe && !slices.Contains(hazards, c.Hazard.String()) {
				hazards = append(hazards, c.Hazard.String())
			}
		}
	}
	if hazards != nil {
		note += "\nGrey is unsafe, as the " + strings.Join(hazards, ", or the ") + "."
	}
	return note
}

// captions state a result's costs, and the cells under its markers as the colour scale has them.
func (s *shown) captions() (costs, cells string) {
	costs, cells = s.noun+" "+s.Objective.Format(s.Current.Cost), "the ring's cell is "+s.valueAt(s.Current)
	if s.Changed() == 0 {
		return costs + ", no change", cells
	}
	costs += " → " + s.Objective.Format(s.Recommended.Cost) + " with " + words.Plural(s.Changes(), "change")
	return costs, cells + ", and the diamond's " + s.valueAt(s.Recommended)
}

// sharedScale returns the scale for several costs, and whether it is of multiples of each one's lowest.
func sharedScale(all []*shown) (scale axis, relative bool) {
	const alike = 3 // lowest costs within this factor share a scale
	low, high, highestLow, widest := math.Inf(1), 0.0, 0.0, 1.0
	for _, s := range all {
		if relative = relative || s.Objective != all[0].Objective; s.low > 0 && s.low <= s.high {
			low, high = min(low, s.low), max(high, s.high)
			highestLow, widest = max(highestLow, s.low), max(widest, s.high/s.low)
		}
	}
	if relative || high == 0 || highestLow > alike*low {
		return colorScale(unit{name: "× lowest", size: 1}, 1, widest), true
	}
	return colorScale(costUnit(all[0].Objective, high), low, high), false
}

// colorScale is logarithmic, and spans at least 10%, so that differences within the model's error
// stay pale. It is linear where the values reach zero, or there are none.
func colorScale(u unit, low, high float64) axis {
	const leastSpan = 1.1
	if low <= 0 || low > high {
		return linearAxis(u, min(low, 0), high)
	}
	high = max(high, low*leastSpan)
	return axis{min: low, max: high, log: true}.in(u, 0.06, low, high)
}

// colorBar paints a scale beside the panels, with its labels on the right.
func (s *sheet) colorBar(area vg.Rectangle, scale axis) {
	s.picture(area, func(img *image.Paletted, _ float64) {
		for i := range img.Pix {
			img.Pix[i] = uint8(shade(1 - float64(i/img.Stride)/float64(img.Rect.Dy()-1)))
		}
	})
	s.text(at(area.Min.X, area.Max.Y+14), scale.title, style{size: 9, color: ink})
	for _, tick := range scale.ticks {
		y := area.Min.Y + area.Size().Y*vg.Length(scale.position(tick.Value))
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

func (f *field) addMapTo(fig *Figure) {
	size, start, x, y := f.area.Size(), &f.Centre().Settings, f.surface.X, f.surface.Y
	fig.Maps = append(fig.Maps, CellMap{
		Name: f.Name, Objective: f.Objective, Surface: f.surface, XEdges: f.x.edges, YEdges: f.y.edges,
		Start: [2]int{slices.Index(x.Values, start.Get(x.Key)), slices.Index(y.Values, start.Get(y.Key))},
		Left:  float64(f.area.Min.X / fig.width), Top: float64(1 - f.area.Max.Y/fig.height),
		Width: float64(size.X / fig.width), Height: float64(size.Y / fig.height),
	})
}
