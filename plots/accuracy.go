package plots

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"spillway/model"
	"spillway/model/units"
)

// A Measurement is a predicted time beside a measured one, in seconds.
type Measurement struct {
	Series              string
	Predicted, Measured float64
	Interval            model.Interval
}

var seriesColors = []color.RGBA{
	rgb(0x2568a8), rgb(0xd98236), rgb(0x2f9e77), rgb(0x8a5fbf), rgb(0x3fa7bb), rgb(0xa6761d),
	rgb(0x24397f), rgb(0x7f8c1f), rgb(0x57606e),
}

// Accuracy draws predicted against measured times, which must be positive. There
// must be at least one.
func Accuracy(title, subtitle string, measurements []Measurement) *Figure {
	low, high := math.Inf(1), 0.0
	var series []string
	for _, m := range measurements {
		low, high = min(low, m.Measured, m.Interval.Low), max(high, m.Measured, m.Interval.High)
		if !slices.Contains(series, m.Series) {
			series = append(series, m.Series)
		}
	}
	scale := axis{min: low / 1.1, max: high * 1.1, log: true}
	scale = scale.withTicks(0.07, units.FormatNumber, scale.roundValues()...)
	p := panel{area: rect(68, 70, 400, 340), x: scale, y: scale, grid: true}
	p.x.title, p.y.title = "Measured seconds", "Predicted seconds"

	return &Figure{
		Name: "accuracy", Title: title, Subtitle: subtitle, width: 620, height: 484,
		Footnote: "Points on the diagonal are exact. A bar is a prediction's 90% interval, " +
			"which holds if it crosses the diagonal.",
		paint: func(s *sheet) {
			diagonal := plotter.XYs{{X: scale.min, Y: scale.min}, {X: scale.max, Y: scale.max}}
			bars := []plot.Plotter{&plotter.Line{XYs: diagonal, LineStyle: draw.LineStyle{Color: ink, Width: 0.8}}}
			var dots []plot.Plotter
			for i, name := range series {
				c := seriesColors[i%len(seriesColors)]
				scatter := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: c, Radius: 2.6, Shape: draw.CircleGlyph{}}}
				for _, m := range measurements {
					if m.Series == name {
						scatter.XYs = append(scatter.XYs, plotter.XY{X: m.Measured, Y: m.Predicted})
						bar := plotter.XYs{{X: m.Measured, Y: m.Interval.Low}, {X: m.Measured, Y: m.Interval.High}}
						bars = append(bars, &plotter.Line{
							XYs:       bar,
							LineStyle: draw.LineStyle{Color: color.NRGBA{c.R, c.G, c.B, 70}, Width: 0.8},
						})
					}
				}
				dots = append(dots, scatter)
				entry := p.at(1, 1).Add(at(24, -6-18*vg.Length(i)))
				s.DrawGlyph(scatter.GlyphStyle, entry)
				s.text(entry.Add(at(9, 0)), name, style{size: 9.5, color: ink, within: 110})
			}
			p.draw(s, append(bars, dots...)...)
		},
	}
}
