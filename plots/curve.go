package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"spillway/model/memory"
	"spillway/model/report"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// Curve draws a quantity along the surface's X, with a line for each value of its Y.
func Curve(size Size, title string, r *recommend.Result, surface *sweep.Surface) *Figure {
	shown := shownIn(r, surface)
	fig := shown.figure("curve", title, size)
	p := panel{area: rect(64, 82, fig.width-64-margin, fig.height-82-88), grid: true}
	var edges []float64
	p.x, edges = settingAxis(surface.X, p.area.Size().X)
	p.x.title = withKey(p.x.title, surface.X.Key, r.Job, p.area.Size().X)
	p.y = linearAxis(shown.unitName, 0, 1.08*shown.high/shown.unit)
	if unit := surface.Quantity.Unit; unit == report.Count || unit == report.Flag {
		p.y.ticks = slices.DeleteFunc(p.y.ticks, func(t plot.Tick) bool { return t.Value != float64(int(t.Value)) })
	}
	row := func(j int) []sweep.Cell { return surface.Cells[j*len(surface.X.Values):][:len(surface.X.Values)] }

	fig.paint = func(s *sheet) {
		// A curve has no regions for a label to keep clear of, so its labeller sees one blank cell.
		blank := &sweep.Surface{X: sweep.Axis{Values: []float64{0}}, Cells: []sweep.Cell{{}}}
		l := newLabeller(s, &field{panel: p, Surface: blank, xEdges: []float64{0, 1}, yEdges: []float64{0, 1}})
		var keys []key
		var lines []plot.Plotter
		for j, v := range surface.Y.Values {
			for _, stairs := range p.staircases(row(j), edges, shown.unit, seriesColors[j]) {
				lines = append(lines, stairs)
				l.reserveLine(stairs.XYs)
			}
			if len(surface.Y.Values) > 1 {
				keys = append(keys, s.swatch(surface.Y.Key.Display(v), seriesColors[j]))
			}
		}
		if keys != nil {
			s.legendOf(surface.Y.Key.Param().Title, keys...)
		}
		l.taken = append(l.taken, p.shadeUnsafe(s, edges, surface)...)
		p.draw(s, lines...)
		from, to := l.labelMarkers(shown, func(settings *setting.Settings) vg.Point {
			return p.onStaircase(settings.Get(surface.X.Key), surface.Under(settings), shown.unit)
		})
		s.route(r, from, to)
	}
	return fig
}

// reserveLine keeps text off a staircase.
func (l *labeller) reserveLine(points plotter.XYs) {
	for i := 1; i < len(points); i++ {
		from, to := l.point(points[i-1].X, points[i-1].Y), l.point(points[i].X, points[i].Y)
		l.taken = append(l.taken, around(from.Add(to).Scale(0.5), max(to.X-from.X, 1), max(to.Y-from.Y, from.Y-to.Y, 1)))
	}
}

// staircases returns a line for each run of safe cells. Each cell is a level, so steps stay steps.
func (p *panel) staircases(cells []sweep.Cell, edges []float64, unit float64, c color.Color) (lines []*plotter.Line) {
	var line *plotter.Line
	for i, cell := range cells {
		if cell.Hazard != memory.Safe {
			line = nil
			continue
		}
		if line == nil {
			line = &plotter.Line{LineStyle: draw.LineStyle{Color: c, Width: 1.3}}
			lines = append(lines, line)
		}
		y := cell.Cost / unit
		line.XYs = append(line.XYs, plotter.XY{X: p.x.value(edges[i]), Y: y}, plotter.XY{X: p.x.value(edges[i+1]), Y: y})
	}
	return lines
}

// onStaircase places a marker on its cell's level, within the panel. An unsafe cell has none, so it goes on top.
func (p *panel) onStaircase(x float64, cell sweep.Cell, unit float64) vg.Point {
	height := 0.95
	if cell.Hazard == memory.Safe {
		height = min(1, p.y.position(cell.Cost/unit))
	}
	return p.at(p.x.position(x), height)
}

// shadeUnsafe greys the values of X at which no line is safe, and says why. It returns where it wrote.
func (p *panel) shadeUnsafe(s *sheet, edges []float64, surface *sweep.Surface) (written []vg.Rectangle) {
	hazardAt := func(i int) memory.Hazard {
		for j := range surface.Y.Values {
			if surface.At(i, j).Hazard == memory.Safe {
				return memory.Safe
			}
		}
		return surface.At(i, 0).Hazard
	}
	for from, to := 0, 0; from < len(surface.X.Values); from = to {
		hazard := hazardAt(from)
		for to < len(surface.X.Values) && hazardAt(to) == hazard {
			to++
		}
		if hazard == memory.Safe {
			continue
		}
		span := vg.Rectangle{Min: p.at(edges[from], 0), Max: p.at(edges[to], 1)}
		why, st := region{hazard: hazard}.names()[0], style{size: 9.5, color: ink, upright: true, align: draw.XCenter}
		if s.fill(span, hatchBack); span.Size().X > 14 && s.width(why, st) < span.Size().Y {
			s.text(centre(span), why, st)
			written = append(written, around(centre(span), 14, s.width(why, st)))
		}
	}
	return written
}
