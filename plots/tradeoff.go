package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"spillway/internal/report"
	"spillway/internal/units"
	"spillway/model"
	"spillway/sweep/recommend"
)

// Tradeoff draws the Pareto front between job time and memory-time. The result
// must have one. Its numbered points are those of Result.Tradeoff.
func Tradeoff(r *recommend.Result) *Figure {
	now, chosen := r.Current, r.Centre()
	seconds, mbSeconds := []float64{now.JobSeconds, chosen.JobSeconds}, []float64{now.MBSeconds, chosen.MBSeconds}
	for _, point := range r.Front {
		seconds, mbSeconds = append(seconds, point.JobSeconds), append(mbSeconds, point.MBSeconds)
	}
	for _, c := range r.Tradeoff {
		seconds, mbSeconds = append(seconds, c.JobSeconds), append(mbSeconds, c.MBSeconds)
	}
	padded := func(u unit, values []float64) axis {
		low, high := slices.Min(values), slices.Max(values)
		pad := max((high-low)/8, high*model.Indifference)
		return linearAxis(u, max(0, low-pad), high+pad)
	}
	timeUnit := unitFor(report.Seconds, slices.Max(seconds)).of("Job time")
	p := panel{rect(68, 70, 586, 258), padded(timeUnit, seconds), padded(gibHours.of("Memory-time"), mbSeconds)}
	place := func(c *recommend.Suggestion) vg.Point { return p.point(c.JobSeconds, c.MBSeconds) }

	return &Figure{
		Name: "tradeoff", Title: tradeoffFinding(r), width: 680, height: 420,
		Subtitle: "The settings of " + r.Name + " that no others beat on both time and memory. Lower left is better.",
		footnote: "Numbers are rows of the trade-off table. A point that beats the recommendation needs more changes, " +
			"or loses its lead when the data grows.",
		paint: func(s *sheet) {
			s.legend("", s.markerKeys()...)
			p.drawAxes(s)
			var stairs []vg.Point
			for i, point := range r.Front {
				before := r.Front[max(0, i-1)].MBSeconds
				stairs = append(stairs, p.point(point.JobSeconds, before), p.point(point.JobSeconds, point.MBSeconds))
			}
			s.stroke(line, 1.3, stairs...)
			for i, c := range r.Tradeoff {
				s.dot(place(c), line)
				s.text(place(c).Add(at(-8, -9)), fmt.Sprint(i+1), style{size: 9, bold: true, color: line, align: text.XRight})
			}
			s.markChange(r, place(now), place(chosen))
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
