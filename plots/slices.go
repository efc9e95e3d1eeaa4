package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"spillway/model/memory"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// Slices draws the cost along each swept setting, all on one scale.
func Slices(r *recommend.Result) *Figure {
	const columns, panelWidth, panelHeight, stepX, stepY, left, top = 3, 176, 110, 208, 164, 62, 92
	low, high := r.Centre().Cost, r.Centre().Cost
	title := "No one setting gains enough to be worth changing"
	if r.Changed() != 0 {
		title = r.MainReason().Key.NameIn(r.Job.Hadoop) + " is the change that matters most"
	}
	for _, slice := range r.Slices {
		if least, most, ok := costRange(slice.Cells); ok {
			low, high = min(low, least), max(high, most)
		}
	}
	unit, unitName := costScale(r.Objective, high)
	const leastSpan, mostSpan = 1.12, 2.5 // show that flat is flat, and let no extreme flatten the rest
	high = min(max(high, low*leastSpan), r.Centre().Cost*mostSpan)
	y := linearAxis("", max(0, low-(high-low)/8)/unit, (high+(high-low)/12)/unit)

	fig := &Figure{
		Name: "slices", Title: title,
		Subtitle: fmt.Sprintf("Predicted %s for %s along each setting, with the others as recommended.",
			r.Objective.Noun(), r.Name),
		Footnote: "The ring marks the current value of one setting, not the current cost.",
		width:    680, height: vg.Length(top + (len(r.Slices)+columns-1)/columns*stepY + 16),
	}
	fig.paint = func(s *sheet) {
		s.legend(append(s.markerKeys(), s.swatch("As good", band), s.swatch("Unsafe", hatchBack))...)
		for i := range r.Slices {
			p := panel{area: rect(vg.Length(left+i%columns*stepX), fig.height-vg.Length(top+panelHeight+i/columns*stepY),
				panelWidth, panelHeight), y: y, grid: true}
			if i%columns == 0 {
				p.y.title = unitName
			}
			paintSlice(s, &p, r, &r.Slices[i], unit)
		}
	}
	return fig
}

func paintSlice(s *sheet, p *panel, r *recommend.Result, slice *sweep.Slice, unit float64) {
	var edges []float64
	p.x, edges = settingAxis(slice.Axis, p.area.Size().X)
	index := func(v float64) int { return slices.Index(slice.Values, v) }

	chosen := r.Centre().Settings.Get(slice.Key)
	if good := r.AsGood(slice); slice.Cells[index(chosen)].Hazard == memory.Safe {
		s.fill(vg.Rectangle{Min: p.at(edges[index(good.Low)], 0), Max: p.at(edges[index(good.High)+1], 1)}, band)
	}
	p.shadeUnsafe(s, edges, &sweep.Surface{X: slice.Axis, Y: sweep.Axis{Values: []float64{0}}, Cells: slice.Cells})
	var lines []plot.Plotter
	for _, stairs := range p.staircases(slice.Cells, edges, unit, line) {
		lines = append(lines, stairs)
	}
	p.draw(s, lines...)

	marker := func(v float64) vg.Point { return p.onStaircase(v, slice.Cells[index(v)], unit) }
	now := r.Current.Settings.Get(slice.Key)
	if now != chosen {
		s.markRecommended(marker(chosen))
	}
	if !r.Memory.Unknown().Has(slice.Key) {
		s.markCurrent(marker(now))
	}
}
