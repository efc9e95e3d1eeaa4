package plots

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"spillway/model/memory"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// Curve draws a quantity along the surface's X, with a line for each value of its Y.
func Curve(size Size, title string, r *recommend.Result, surface *sweep.Surface) *Figure {
	shown := shownIn(r, surface)
	fig, x, y := shown.figure("curve", title, size), surface.X, surface.Y
	area := rect(64, 82, fig.width-64-margin, fig.height-82-88)
	p := panel{area, settingAxis(x, area.Size().X), linearAxis(shown.unit, 0, 1.08*shown.high)}
	p.x.title = shown.withKey(p.x.title, x.Key, area.Size().X)
	if shown.isCount() {
		p.y.ticks = slices.DeleteFunc(p.y.ticks, func(t plot.Tick) bool { return strings.Contains(t.Label, ".") })
	}
	marker := func(c *recommend.Suggestion) vg.Point {
		return p.onStaircase(c.Settings.Get(x.Key), surface.Under(&c.Settings))
	}
	fig.paint = func(s *sheet) {
		var keys []key
		for j, v := range y.Values {
			keys = append(keys, s.swatch(y.Key.Display(v), seriesColor(j)))
		}
		if len(keys) > 1 {
			s.legend(y.Key.Param().Title, keys...)
		}
		l := &labeller{sheet: s, area: area, taken: p.staircases(s, surface.Cells)}
		from, to := marker(r.Current), marker(r.Centre())
		l.reserveArrow(from, to)
		shown.callouts(l, from, to)
		s.markChange(r, from, to)
	}
	return fig
}

// Slices draws the cost along each swept setting, all on one scale.
func Slices(r *recommend.Result) *Figure {
	const columns, panelWidth, panelHeight, stepX, stepY, left, top = 3, 176, 110, 208, 164, 62, 92
	low, high := r.Centre().Cost, r.Centre().Cost
	for _, slice := range r.Slices {
		least, most := valueRange(slice.Cells)
		low, high = min(low, least), max(high, most)
	}
	const leastSpan, mostSpan = 1.12, 2.5 // show that flat is flat, and let no extreme flatten the rest
	high = min(max(high, low*leastSpan), r.Centre().Cost*mostSpan)
	y := linearAxis(costUnit(r.Objective, high), max(0, low-(high-low)/8), high+(high-low)/12)

	fig := &Figure{
		Name: "slices", Title: "No one setting gains enough to be worth changing",
		Subtitle: fmt.Sprintf("Predicted %s for %s along each setting, with the others as recommended.",
			r.Objective.Noun(), r.Name),
		footnote: "The ring marks the current value of one setting, not the current cost.",
		width:    680, height: vg.Length(top + (len(r.Slices)+columns-1)/columns*stepY + 16),
	}
	if r.Changed() != 0 {
		fig.Title = r.MainReason().Key.NameIn(r.Job.Hadoop) + " is the change that matters most"
	}
	fig.paint = func(s *sheet) {
		s.legend("", append(s.markerKeys(), s.swatch("As good", band), s.swatch("Unsafe", hatchBack))...)
		for i, slice := range r.Slices {
			x, bottom := vg.Length(left+i%columns*stepX), fig.height-vg.Length(top+panelHeight+i/columns*stepY)
			p := panel{rect(x, bottom, panelWidth, panelHeight), settingAxis(slice.Axis, panelWidth), y}
			if i%columns > 0 {
				p.y.title = ""
			}
			p.paintSlice(s, r, &slice)
		}
	}
	return fig
}

func (p *panel) paintSlice(s *sheet, r *recommend.Result, slice *sweep.Slice) {
	index := func(v float64) int { return slices.Index(slice.Values, v) }
	now, chosen := r.Current.Settings.Get(slice.Key), r.Centre().Settings.Get(slice.Key)
	if good := r.AsGood(slice); slice.Cells[index(chosen)].Hazard == memory.Safe {
		s.fill(p.strip(index(good.Low), index(good.High)+1), band)
	}
	p.staircases(s, slice.Cells)
	if now != chosen {
		s.markRecommended(p.onStaircase(chosen, slice.Cells[index(chosen)]))
	}
	if !r.Memory.Unknown().Has(slice.Key) {
		s.markCurrent(p.onStaircase(now, slice.Cells[index(now)]))
	}
}

// strip returns the part of the panel above the cells from one index up to, but not including, another.
func (p *panel) strip(from, to int) vg.Rectangle {
	return vg.Rectangle{Min: p.at(p.x.edges[from], 0), Max: p.at(p.x.edges[to], 1)}
}

// staircases draws the axes, and a line for each row of cells. Each safe cell is a level, so steps stay
// steps. It returns the boxes that text should keep off.
func (p *panel) staircases(s *sheet, cells []sweep.Cell) (taken []vg.Rectangle) {
	rows := slices.Collect(slices.Chunk(cells, len(p.x.edges)-1))
	taken = p.shadeUnsafe(s, rows)
	p.drawAxes(s)
	canvas := draw.Canvas{Canvas: s.Canvas.Canvas, Rectangle: p.area}
	for j, row := range rows {
		var lines [][]vg.Point // one for each run of safe cells
		for i, cell := range row {
			if cell.Hazard != memory.Safe {
				continue
			}
			if i == 0 || row[i-1].Hazard != memory.Safe {
				lines = append(lines, nil)
			}
			stairs, height := &lines[len(lines)-1], p.y.position(cell.Cost)
			*stairs = append(*stairs, p.at(p.x.edges[i], height), p.at(p.x.edges[i+1], height))
		}
		canvas.StrokeLines(draw.LineStyle{Color: seriesColor(j), Width: 1.3}, canvas.ClipLinesY(lines...)...)
		for _, points := range lines {
			for i, to := range points[1:] {
				size := to.Sub(points[i])
				taken = append(taken, around(to.Sub(size.Scale(0.5)), max(size.X, 1), max(size.Y, -size.Y, 1)))
			}
		}
	}
	return taken
}

// onStaircase places a marker on its cell's level, within the panel. An unsafe cell has none, so it goes on top.
func (p *panel) onStaircase(x float64, cell sweep.Cell) vg.Point {
	height := 0.95
	if cell.Hazard == memory.Safe {
		height = min(1, p.y.position(cell.Cost))
	}
	return p.at(p.x.position(x), height)
}

// shadeUnsafe greys the values of X at which no row is safe, and says why. It returns where it wrote.
func (p *panel) shadeUnsafe(s *sheet, rows [][]sweep.Cell) (written []vg.Rectangle) {
	hazardAt := func(i int) memory.Hazard {
		if slices.ContainsFunc(rows, func(row []sweep.Cell) bool { return row[i].Hazard == memory.Safe }) {
			return memory.Safe
		}
		return rows[0][i].Hazard
	}
	for from, to := 0, 0; from < len(rows[0]); from = to {
		hazard := hazardAt(from)
		for to < len(rows[0]) && hazardAt(to) == hazard {
			to++
		}
		if hazard == memory.Safe {
			continue
		}
		strip, why := p.strip(from, to), capitalized(hazard.String())
		st := style{size: 9.5, color: ink, upright: true, align: draw.XCenter}
		if s.fill(strip, hatchBack); strip.Size().X > 14 && s.width(why, st) < strip.Size().Y {
			s.text(centre(strip), why, st)
			written = append(written, around(centre(strip), 14, s.width(why, st)))
		}
	}
	return written
}
