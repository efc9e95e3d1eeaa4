package plots

import (
	"bytes"
	"fmt"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// SVG paints the figure. Its text stays text, for the viewer's fonts to show.
func (f *Figure) SVG() ([]byte, error) {
	canvas := &svgCanvas{Canvas: vgsvg.New(f.width, f.height)}
	s := newSheet(draw.New(canvas), nil)
	s.fill(s.Rectangle, white)
	f.compose(s)

	var plain bytes.Buffer
	if _, err := canvas.WriteTo(&plain); err != nil {
		return nil, err
	}
	// Few machines have Liberation Sans. Arial has the same metrics, and any other font is held to them.
	parts := bytes.SplitAfter(plain.Bytes(), []byte("<text "))
	out := bytes.Clone(parts[0])
	for i, part := range parts[1:] {
		if width := canvas.textWidths[i]; width > 0 {
			out = fmt.Appendf(out, `textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, width)
		}
		out = append(out, bytes.Replace(part, []byte("Liberation Sans"), []byte("Liberation Sans,Arial,sans-serif"), 1)...)
	}
	return out, nil
}

// An svgCanvas notes the width of each text in turn. That is 0 where the built-in font lacks a character.
type svgCanvas struct {
	*vgsvg.Canvas
	textWidths []vg.Length
}

func (c *svgCanvas) FillString(face font.Face, p vg.Point, text string) {
	width := face.Width(text)
	if spell(text, face) != text {
		width = 0
	}
	c.textWidths = append(c.textWidths, width)
	c.Canvas.FillString(face, p, text)
}
