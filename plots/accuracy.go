package plots

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"spillway/internal/report"
	"spillway/model"
)

// A Measurement is a predicted time beside a measured one, in seconds.
type Measurement struct {
	Series              string
	Predicted, Measured float64
	Interval            model.Interval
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
	u := unitFor(report.Seconds, high)
	scale := axis{min: low / 1.1, max: high * 1.1, log: true}
	p := panel{rect(68, 70, 400, 340), scale.in(u.of("Measured time"), 0.07), scale.in(u.of("Predicted time"), 0.07)}

	return &Figure{
		Name: "accuracy", Title: title, Subtitle: subtitle, width: 620, height: 484,
		footnote: "Points on the diagonal are exact. A bar is a prediction's 90% interval, " +
			"which holds if it crosses the diagonal.",
		paint: func(s *sheet) {
			p.drawAxes(s)
			s.stroke(ink, 0.8, p.area.Min, p.area.Max)
			for _, m := range measurements {
				c := seriesColor(slices.Index(series, m.Series))
				s.stroke(color.NRGBA{c.R, c.G, c.B, 70}, 0.8, p.point(m.Measured, m.Interval.Low),
					p.point(m.Measured, m.Interval.High))
			}
			for _, m := range measurements {
				s.dot(p.point(m.Measured, m.Predicted), seriesColor(slices.Index(series, m.Series)))
			}
			for i, name := range series {
				entry := p.area.Max.Add(at(24, -6-18*vg.Length(i)))
				s.dot(entry, seriesColor(i))
				s.text(entry.Add(at(9, 0)), name, style{size: 9.5, color: ink, within: 110})
			}
		},
	}
}
