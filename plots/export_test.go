package plots

import (
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// A Lettering is one line of text, with its box and size in pixels of the PNG.
type Lettering struct {
	Text string
	Box  vg.Rectangle
	Size float64
}

// Letterings returns all the text of a figure, and the figure's own box.
func (f *Figure) Letterings() (all []Lettering, bounds vg.Rectangle) {
	c := &letteringCanvas{scale: vg.Length(f.resolution()) / vg.Inch}
	f.compose(newSheet(draw.NewCanvas(c, f.width, f.height), nil))
	return c.all, rect(0, 0, f.width*c.scale, f.height*c.scale)
}

// A letteringCanvas follows the one transformation that text gets, a quarter turn.
type letteringCanvas struct {
	recorder.Canvas
	scale   vg.Length
	upright bool
	all     []Lettering
}

func (c *letteringCanvas) Rotate(radians float64) { c.upright = radians == math.Pi/2 }
func (c *letteringCanvas) Pop()                   { c.upright = false }

func (c *letteringCanvas) FillString(face font.Face, p vg.Point, text string) {
	const ascent, descent = 0.73, 0.21 // of Liberation Sans's letters
	size := face.Font.Size
	box := rect(p.X, p.Y-descent*size, face.Width(text), (ascent+descent)*size)
	if c.upright {
		box = vg.Rectangle{Min: at(-box.Max.Y, box.Min.X), Max: at(-box.Min.Y, box.Max.X)}
	}
	if text != "" {
		box = vg.Rectangle{Min: box.Min.Scale(c.scale), Max: box.Max.Scale(c.scale)}
		c.all = append(c.all, Lettering{text, box, float64(size * c.scale)})
	}
}

var Overlap, Inside = overlap, inside
