package plots

import (
	"image/color"
	"math"
	"sort"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"spillway/sweep/recommend"
)

// A sheet is a canvas with the few strokes that all charts are made of.
type sheet struct {
	draw.Canvas
	fonts       *font.Cache
	hasFallback bool
	raster      *raster // of a PNG, where text becomes pixels, so every glyph must be at hand
	missing     bool
}

func newSheet(c draw.Canvas, fallback *Font) *sheet {
	return &sheet{Canvas: c, fonts: newFontCache(fallback), hasFallback: fallback != nil}
}

func at(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func rect(x, y, width, height vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: at(x, y), Max: at(x+width, y+height)}
}

// around returns the rectangle of a size that is centred on p.
func around(p vg.Point, width, height vg.Length) vg.Rectangle {
	return rect(p.X-width/2, p.Y-height/2, width, height)
}

func centre(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func inside(inner, outer vg.Rectangle) bool {
	return inner.Min.X >= outer.Min.X && inner.Max.X <= outer.Max.X && inner.Min.Y >= outer.Min.Y &&
		inner.Max.Y <= outer.Max.Y
}

// A style is how to set a line of text. It is centred vertically on its point.
type style struct {
	size    vg.Length
	bold    bool
	color   color.Color
	align   text.XAlignment
	upright bool      // turned to read upwards
	within  vg.Length // if set, the text shrinks, and then is cut, to this width
}

// Text that is too wide shrinks to this share of its size, and no further than the smallest that can be read.
const leastShrink, leastTextSize = 0.75, 8

func (s *sheet) textStyle(st style) text.Style {
	ts := text.Style{
		Color: st.color, Font: font.From(sans, st.size), Handler: text.Plain{Fonts: s.fonts},
		XAlign: st.align, YAlign: text.YCenter,
	}
	if st.bold {
		ts.Font.Weight = xfont.WeightBold
	}
	if st.upright {
		ts.Rotation = math.Pi / 2
	}
	return ts
}

func (s *sheet) width(line string, st style) vg.Length { return s.textStyle(st).Width(line) }

// halves breaks a line at the last blank that leaves the first part within its width.
func (s *sheet) halves(line string, st style) (first, second string) {
	runes := []rune(oneLine(line))
	end := sort.Search(len(runes), func(n int) bool { return s.width(string(runes[:n+1]), st) > st.within })
	first, second = string(runes[:end]), string(runes[end:])
	if blank := strings.LastIndex(first, " "); blank > len(first)/2 && second != "" {
		return first[:blank], first[blank+1:] + second
	}
	return first, second
}

func (s *sheet) text(p vg.Point, line string, st style) {
	ts := s.textStyle(st)
	line = oneLine(line)
	if s.raster != nil && spell(line, s.fonts.Lookup(ts.Font, st.size)) != line {
		if s.hasFallback {
			usual := ts.FontExtents()
			ts.Font = font.From(fallbackFont, st.size)
			other := ts.FontExtents()
			p.Y += 1.5*(other.Ascent-usual.Ascent) + (other.Descent-usual.Descent)/2 // keep the baseline
		}
		spelt := spell(line, s.fonts.Lookup(ts.Font, st.size))
		line, s.missing = spelt, s.missing || spelt != line
	}
	if width := ts.Width(line); st.within > 0 && width > st.within {
		ts.Font.Size *= max(leastShrink, leastTextSize/st.size, st.within/width)
		runes := []rune(line)
		for n := min(len(runes), 300); n > 0 && ts.Width(line) > st.within+1; n-- {
			line = string(runes[:n-1]) + "…"
		}
	}
	if !st.upright { // centre the letters, not their box with its room for descenders
		p.Y += st.size / 12
	}
	s.FillText(ts, p, line)
}

func (s *sheet) fill(r vg.Rectangle, c color.Color) {
	s.SetColor(c)
	s.Fill(r.Path())
}

func (s *sheet) stroke(c color.Color, width vg.Length, points ...vg.Point) {
	s.StrokeLines(draw.LineStyle{Color: c, Width: width}, points)
}

func (s *sheet) dot(p vg.Point, c color.Color) {
	s.DrawGlyph(draw.GlyphStyle{Color: c, Radius: 2.6, Shape: draw.CircleGlyph{}}, p)
}

func (s *sheet) outline(path vg.Path, fill, edge color.Color, width vg.Length) {
	s.SetColor(fill)
	s.Fill(path)
	s.SetLineStyle(draw.LineStyle{Color: edge, Width: width})
	s.Stroke(path)
}

func (s *sheet) card(r vg.Rectangle) {
	const radius = 3
	var path vg.Path
	path.Move(at(r.Max.X, r.Max.Y-radius))
	for quarter, corner := range []vg.Point{
		at(r.Max.X-radius, r.Max.Y-radius), at(r.Min.X+radius, r.Max.Y-radius),
		at(r.Min.X+radius, r.Min.Y+radius), at(r.Max.X-radius, r.Min.Y+radius),
	} {
		path.Arc(corner, radius, float64(quarter)*math.Pi/2, math.Pi/2)
	}
	path.Close()
	s.outline(path, white, ink, 0.6)
}

// markCurrent draws the ring that stands for the current settings.
func (s *sheet) markCurrent(p vg.Point) { s.ring(p, 4.2) }

func (s *sheet) ring(p vg.Point, radius vg.Length) {
	var path vg.Path
	path.Move(p.Add(at(radius, 0)))
	path.Arc(p, radius, 0, 2*math.Pi)
	path.Close()
	s.outline(path, white, ink, 1.5)
}

// markRecommended draws the diamond that stands for the recommendation.
func (s *sheet) markRecommended(p vg.Point) {
	const radius = 6.5
	var path vg.Path
	path.Move(p.Add(at(radius, 0)))
	path.Line(p.Add(at(0, radius)))
	path.Line(p.Add(at(-radius, 0)))
	path.Line(p.Add(at(0, -radius)))
	path.Close()
	s.outline(path, accent, white, 1.2)
}

// arrow joins two markers, stopping short of both.
func (s *sheet) arrow(from, to vg.Point) {
	const gap, head = 9, 6
	delta := to.Sub(from)
	length := vg.Length(math.Hypot(float64(delta.X), float64(delta.Y)))
	if length < 2*gap+head {
		return
	}
	along := delta.Scale(1 / length)
	tip := to.Sub(along.Scale(gap))
	base, across := tip.Sub(along.Scale(head)), at(-along.Y, along.X).Scale(head/2.2)
	s.stroke(ink, 0.9, from.Add(along.Scale(gap)), base)
	s.FillPolygon(ink, []vg.Point{tip, base.Add(across), base.Sub(across)})
}

// markChange draws the markers of a result and the arrow between them.
func (s *sheet) markChange(r *recommend.Result, from, to vg.Point) {
	switch {
	case r.Changed() == 0:
		s.markCurrent(from)
	case from == to:
		s.ring(from, 9)
		s.markRecommended(to)
	default:
		s.arrow(from, to)
		s.markRecommended(to)
		s.markCurrent(from)
	}
}

// A key is one entry of a legend.
type key struct {
	label string
	mark  func(p vg.Point)
}

func (s *sheet) swatch(label string, c color.Color) key {
	return key{label, func(p vg.Point) { s.fill(around(p, 9, 9), c) }}
}

func (s *sheet) markerKeys() []key {
	return []key{{"Current", s.markCurrent}, {"Recommended", s.markRecommended}}
}

// legend sets keys in a row under the subtitle. A heading, if any, says what they are values of.
func (s *sheet) legend(heading string, keys ...key) {
	p, st := at(margin+5, s.Max.Y-70), style{size: 9.5, color: ink}
	if heading != "" {
		s.text(at(margin, p.Y), heading, st)
		p.X += s.width(heading, st) + 10
	}
	for _, k := range keys {
		k.mark(p)
		s.text(p.Add(at(10, 0)), k.label, st)
		p.X += s.width(k.label, st) + 28
	}
}
