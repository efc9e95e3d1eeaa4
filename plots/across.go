package plots

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"spillway/sweep"
)

// A Series is what a tuned job takes at each value of some key.
type Series struct {
	Name               string // empty if it is the only one
	Nodes              []int
	Seconds, MBSeconds []float64
}

// Across draws time and memory-time side by side, at evenly spaced values of a key.
func Across(title, timeNoun, keyName string, values []string, all []Series) *Figure {
	const left, width, height, step = 64, 256, 250, 336
	fig := &Figure{
		Name: "across", Title: title, Subtitle: "Predicted with the settings that are recommended for each point.",
		width: 680, height: 396,
	}
	x := axis{min: -0.4, max: float64(len(values)) - 0.6, title: keyName}
	for i, value := range values {
		x.ticks = append(x.ticks, plot.Tick{Value: float64(i), Label: value})
	}
	panels := [...]struct {
		title string
		of    func(s *Series, i int) float64
	}{
		{timeNoun + " in seconds", func(s *Series, i int) float64 { return s.Seconds[i] }},
		{"Memory-time in GiB-hours", func(s *Series, i int) float64 { return sweep.GiBHours(s.MBSeconds[i]) }},
	}
	fig.paint = func(s *sheet) {
		var keys []key
		for j, series := range all {
			if series.Name != "" {
				keys = append(keys, s.swatch(series.Name, seriesColors[j%len(seriesColors)]))
			}
		}
		s.legend(keys...)
		for n, shown := range panels {
			var layers []plot.Plotter
			highest := 0.0
			for j := range all {
				points, c := make(plotter.XYs, len(values)), seriesColors[j%len(seriesColors)]
				for i := range points {
					points[i] = plotter.XY{X: float64(i), Y: shown.of(&all[j], i)}
					highest = max(highest, points[i].Y)
				}
				dot := draw.GlyphStyle{Color: c, Radius: 2.6, Shape: draw.CircleGlyph{}}
				layers = append(layers, &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: c, Width: 1.3}},
					&plotter.Scatter{XYs: points, GlyphStyle: dot})
			}
			p := panel{area: rect(vg.Length(left+n*step), 54, width, height), x: x, y: linearAxis(shown.title, 0, 1.05*highest)}
			p.grid = true
			p.draw(s, layers...)
		}
	}
	return fig
}
