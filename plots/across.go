package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"spillway/sweep"
)

// Capacity is a job, tuned at each value of a key. A second key has a line for each of its values.
type Capacity struct {
	TimeNoun     string
	Key, LineKey string
	Values       []string
	Lines        []Series
}

// A Series has a point for each value of the first key.
type Series struct {
	Name   string // the second key's value
	Points []Tuned
}

// Tuned is what a job takes with its recommended settings.
type Tuned struct {
	Nodes               int
	Seconds, MBSeconds  float64
	MoreReducersSeconds float64 // the same as Seconds, unless the job has too few
	LastThatPays        bool    // of the numbers of nodes
}

// Across draws time and memory-time side by side, at evenly spaced values of a key.
func Across(title string, c Capacity) *Figure {
	const left, width, height, step = 64, 236, 244, 316
	fig := &Figure{
		Name: "across", Title: title, Subtitle: "Predicted with the settings that are recommended for each point.",
		width: 640, height: 400,
	}
	if c.has(func(p Tuned) bool { return p.LastThatPays }) {
		fig.Footnote = "More nodes stop paying beyond a ring. "
	}
	if c.has(func(p Tuned) bool { return p.MoreReducersSeconds != p.Seconds }) {
		fig.Footnote += "A dashed line is the job with more reducers."
	}
	x := axis{min: -0.4, max: float64(len(c.Values)) - 0.6, title: c.Key}
	for i, value := range c.Values {
		x.ticks = append(x.ticks, plot.Tick{Value: float64(i), Label: value})
	}
	fig.paint = func(s *sheet) {
		var keys []key
		var times, memory []*plotter.Line
		for j, series := range c.Lines {
			color := seriesColors[j%len(seriesColors)]
			if c.LineKey != "" {
				keys = append(keys, s.swatch(series.Name, color))
			}
			dashed := series.line(color, func(p Tuned) float64 { return p.MoreReducersSeconds })
			dashed.Dashes = []vg.Length{3, 3}
			times = append(times, dashed, series.line(color, func(p Tuned) float64 { return p.Seconds }))
			memory = append(memory, series.line(color, func(p Tuned) float64 { return sweep.GiBHours(p.MBSeconds) }))
		}
		s.legendOf(c.LineKey, keys...)
		timePanel := s.dottedLines(rect(left, 66, width, height), x, c.TimeNoun+" in seconds", times)
		s.dottedLines(rect(left+step, 66, width, height), x, "Memory-time in GiB-hours", memory)
		for _, series := range c.Lines {
			for i, p := range series.Points {
				if p.LastThatPays {
					s.markCurrent(timePanel.point(float64(i), p.Seconds))
				}
			}
		}
	}
	return fig
}

func (c Capacity) has(such func(Tuned) bool) bool {
	return slices.ContainsFunc(c.Lines, func(series Series) bool { return slices.ContainsFunc(series.Points, such) })
}

func (series Series) line(c color.Color, of func(Tuned) float64) *plotter.Line {
	line := &plotter.Line{LineStyle: draw.LineStyle{Color: c, Width: 1.3}}
	for i, p := range series.Points {
		line.XYs = append(line.XYs, plotter.XY{X: float64(i), Y: of(p)})
	}
	return line
}

// dottedLines draws a panel of lines, with a dot at each point of the solid ones.
func (s *sheet) dottedLines(area vg.Rectangle, x axis, title string, lines []*plotter.Line) *panel {
	var layers []plot.Plotter
	highest := 0.0
	for _, line := range lines {
		_, _, _, top := line.DataRange()
		if highest, layers = max(highest, top), append(layers, line); line.Dashes == nil {
			dot := draw.GlyphStyle{Color: line.Color, Radius: 2.6, Shape: draw.CircleGlyph{}}
			layers = append(layers, &plotter.Scatter{XYs: line.XYs, GlyphStyle: dot})
		}
	}
	p := &panel{area: area, x: x, y: linearAxis(title, 0, 1.05*highest), grid: true}
	p.draw(s, layers...)
	return p
}
