// Package plots draws the results of sweeps. It evaluates nothing.
//
// Each chart is a function from results to a [Figure]: [Surface], [Curve], [Phases],
// [Slices], [Tradeoff] and [Timeline] for one sweep, [Surfaces], [PhaseRows] and [Across] for
// several, [Savings] for a cluster, and [Accuracy] for predictions beside measurements. A figure's title
// states its finding. Nothing is painted until [Figure.PNG] or [Figure.SVG] is
// called, and different figures may be painted at once.
package plots

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
)

// A Figure is a chart that is ready to paint.
type Figure struct {
	Name     string // a stem for its file
	Title    string
	Subtitle string
	// Maps say which cell of a surface lies under each part of the image.
	Maps []CellMap

	footnote      string
	width, height vg.Length
	dpi           int      // of a figure that was given a size; else 0
	frame         vg.Point // of a figure that was fitted into a size, with white around it
	paint         func(s *sheet)
}

// A Size is that of an image, in pixels. The zero value leaves a chart its own.
type Size struct{ Width, Height int }

// The bounds of a size. Below them the text cannot be read, and above them a sweep takes over 200 MB.
var (
	SmallestSize = Size{800, 500}
	LargestSize  = Size{4096, 4096}
)

// leastScale is the pixels to a point at which the smallest text has 10.
const leastScale = 1.25

// Fit scales the PNG of a figure whose layout is fixed, and centres it in a size.
func (f *Figure) Fit(size Size) error {
	if size == (Size{}) {
		return nil
	}
	scale := min(float64(size.Width)/float64(f.width), float64(size.Height)/float64(f.height))
	if scale < leastScale {
		return fmt.Errorf("the chart's text could not be read at %dx%d; give it at least %.0fx%.0f", size.Width, size.Height,
			math.Ceil(leastScale*float64(f.width)), math.Ceil(leastScale*float64(f.height)))
	}
	f.dpi = int(scale * float64(vg.Inch))
	f.frame = at(vg.Length(size.Width), vg.Length(size.Height)).Scale(vg.Inch / vg.Length(f.dpi))
	return nil
}

// newMainFigure lays a chart out for a size. Its text grows with the image, and a small image gives up
// room before its text falls under 10 pixels.
func newMainFigure(name, title string, size Size) *Figure {
	const width, height = 680, 460
	f := &Figure{Name: name, Title: title, width: width, height: height}
	if size != (Size{}) {
		scale := max(leastScale, min(float64(size.Width)/width, float64(size.Height)/height))
		f.dpi = int(math.Round(scale * float64(vg.Inch)))
		f.width, f.height = vg.Length(size.Width)*vg.Inch/vg.Length(f.dpi), vg.Length(size.Height)*vg.Inch/vg.Length(f.dpi)
	}
	return f
}

// pixelsPerPoint is whole, so that rasters and lines land on pixels.
const pixelsPerPoint = 3

func (f *Figure) resolution() int { return cmp.Or(f.dpi, 72*pixelsPerPoint) }

// margin is the white space at a figure's sides.
const margin vg.Length = 22

func (f *Figure) compose(s *sheet) {
	room := f.width - 2*margin
	title := style{size: 16, bold: true, color: ink, within: room}
	if s.width(f.Title, title)*leastShrink <= room {
		s.text(at(margin, f.height-29), f.Title, title)
	} else {
		title.size *= leastShrink
		first, second := s.halves(f.Title, title)
		s.text(at(margin, f.height-18), first, title)
		s.text(at(margin, f.height-33), second, title)
	}
	s.text(at(margin, f.height-49), f.Subtitle, style{size: 10.5, color: grey, within: room})
	lines := strings.Split(f.footnote, "\n")
	for i, line := range lines {
		s.text(at(margin, vg.Length(17+11*(len(lines)-1-i))), line, style{size: 8, color: grey, within: room})
	}
	f.paint(s)
}
