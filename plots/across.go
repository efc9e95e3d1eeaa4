package plots

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"spillway/internal/report"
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
	var longest, largest float64
	var aboutRings, aboutDashes string
	for _, series := range c.Lines {
		for _, p := range series.Points {
			longest, largest = max(longest, p.Seconds, p.MoreReducersSeconds), max(largest, p.MBSeconds)
			if p.LastThatPays {
				aboutRings = "More nodes stop paying beyond a ring. "
			}
			if p.MoreReducersSeconds != p.Seconds {
				aboutDashes = "A dashed line is the job with more reducers."
			}
		}
	}
	fig.footnote = aboutRings + aboutDashes
	x := axis{min: -0.4, max: float64(len(c.Values)) - 0.6, title: c.Key}
	for i, value := range c.Values {
		x.ticks = append(x.ticks, plot.Tick{Value: float64(i), Label: value})
	}
	timeUnit := unitFor(report.Seconds, longest).of(c.TimeNoun)
	times := panel{rect(left, 66, width, height), x, linearAxis(timeUnit, 0, 1.05*longest)}
	memory := panel{rect(left+step, 66, width, height), x, linearAxis(gibHours.of("Memory-time"), 0, 1.05*largest)}

	fig.paint = func(s *sheet) {
		times.drawAxes(s)
		memory.drawAxes(s)
		var keys []key
		var rings []vg.Point
		for j, series := range c.Lines {
			var timeLine, dashedLine, memoryLine []vg.Point
			for i, p := range series.Points {
				timeLine = append(timeLine, times.point(float64(i), p.Seconds))
				dashedLine = append(dashedLine, times.point(float64(i), p.MoreReducersSeconds))
				memoryLine = append(memoryLine, memory.point(float64(i), p.MBSeconds))
				s.dot(timeLine[i], seriesColor(j))
				s.dot(memoryLine[i], seriesColor(j))
				if p.LastThatPays {
					rings = append(rings, timeLine[i])
				}
			}
			s.StrokeLines(draw.LineStyle{Color: seriesColor(j), Width: 1.3, Dashes: []vg.Length{3, 3}}, dashedLine)
			s.StrokeLines(draw.LineStyle{Color: seriesColor(j), Width: 1.3}, timeLine, memoryLine)
			keys = append(keys, s.swatch(series.Name, seriesColor(j)))
		}
		for _, p := range rings {
			s.markCurrent(p)
		}
		if c.LineKey != "" {
			s.legend(c.LineKey, keys...)
		}
	}
	return fig
}
