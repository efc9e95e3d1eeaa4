package plots

import (
	"fmt"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg/draw"

	"spillway/model"
	"spillway/model/units"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// Tradeoff draws the Pareto front between job time and memory-time. The result
// must have one. Its numbered points are those of Result.Tradeoff.
func Tradeoff(r *recommend.Result) *Figure {
	xy := func(s *model.Score) plotter.XY { return plotter.XY{X: s.JobSeconds, Y: sweep.GiBHours(s.MBSeconds)} }
	var front, numbered plotter.XYs
	for _, point := range r.Front {
		front = append(front, plotter.XY{X: point.JobSeconds, Y: sweep.GiBHours(point.MBSeconds)})
	}
	for _, c := range r.Tradeoff {
		numbered = append(numbered, xy(&c.Score))
	}
	now, chosen := xy(&r.Current.Score), xy(&r.Centre().Score)
	left, right, bottom, top := plotter.XYRange(append(append(plotter.XYs{now, chosen}, front...), numbered...))
	padded := func(title string, low, high float64) axis {
		pad := max((high-low)/8, high*model.Indifference)
		return linearAxis(title, max(0, low-pad), high+pad)
	}
	p := panel{
		area: rect(68, 70, 586, 258), x: padded("Job time in seconds", left, right),
		y: padded("Memory-time in GiB-hours", bottom, top), grid: true,
	}

	return &Figure{
		Name: "tradeoff", Title: tradeoffFinding(r), width: 680, height: 420,
		Subtitle: "The settings of " + r.Name + " that no others beat on both time and memory. Lower left is better.",
		Footnote: "Numbers are rows of the trade-off table. A point that beats the recommendation needs more changes, " +
			"or loses its lead when the data grows.",
		paint: func(s *sheet) {
			dots := draw.GlyphStyle{Color: line, Radius: 3, Shape: draw.CircleGlyph{}}
			s.legend(s.markerKeys()...)
			p.draw(s,
				&plotter.Line{XYs: front, StepStyle: plotter.PostStep, LineStyle: draw.LineStyle{Color: line, Width: 1.3}},
				&plotter.Scatter{XYs: numbered, GlyphStyle: dots})
			for i, point := range numbered {
				s.text(p.point(point.X, point.Y).Add(at(-8, -9)), fmt.Sprint(i+1),
					style{size: 9, bold: true, color: line, align: text.XRight})
			}
			s.route(r, p.point(now.X, now.Y), p.point(chosen.X, chosen.Y))
		},
	}
}

func tradeoffFinding(r *recommend.Result) string {
	now := r.Current
	leanest := now.MBSeconds
	for _, point := range r.Front {
		if point.JobSeconds <= now.JobSeconds*(1+model.Indifference/3) {
			leanest = min(leanest, point.MBSeconds)
		}
	}
	if saved := 1 - leanest/now.MBSeconds; saved > model.Indifference {
		return fmt.Sprintf("At least as fast as today, with %s less memory-time", units.FormatPercent(saved))
	}
	return "No safe setting is as fast as today with much less memory"
}
