package plots

import (
	"image/color"
	"math"
	"sync"

	"gonum.org/v1/plot/palette/moreland"

	"spillway/model"
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	white     = rgb(0xffffff)
	ink       = rgb(0x1a1d23)
	grey      = rgb(0x57606e)
	rule      = rgb(0xe3e6ea)
	accent    = rgb(0xd6336c) // the recommendation, and nothing else
	line      = rgb(0x2568a8)
	band      = rgb(0xe9f3cf)
	hatchBack = rgb(0xdfe2e6)
	hatchLine = rgb(0xc3c8cf)
)

// The job's own work is muted, and the work that settings change is in colour.
var phaseColors = [model.NumPhases]color.RGBA{
	model.Start:   rgb(0xd5d9de),
	model.Read:    rgb(0xb4bbc4),
	model.Map:     rgb(0x8d97a4),
	model.Collect: rgb(0xa9dcc3),
	model.Spill:   rgb(0x3fa7bb),
	model.Merge:   rgb(0x24397f),
	model.Shuffle: rgb(0xf3c969),
	model.Sort:    rgb(0xd98236),
	model.Reduce:  rgb(0x6b7686),
	model.Write:   rgb(0x454d59),
}

// seriesColor tells the lines or dots of one chart apart.
func seriesColor(i int) color.RGBA {
	all := [...]uint32{0x2568a8, 0xd98236, 0x2f9e77, 0x8a5fbf, 0x3fa7bb, 0xa6761d, 0x24397f, 0x7f8c1f, 0x57606e}
	return rgb(all[i%len(all)])
}

// A tint is one of the few colours of a surface. The first are a ramp from cream for the lowest value to navy for
// the highest.
type tint uint8

func (t tint) color() color.RGBA { return tints()[t] }

const (
	darkest tint = 252 + iota
	whiteTint
	hatchBackTint
	hatchLineTint
)

// tints has the ramp rise evenly in lightness.
var tints = sync.OnceValue(func() *[256]color.RGBA {
	scale, err := moreland.NewLuminance([]color.Color{
		rgb(0x141e4e), rgb(0x253b86), rgb(0x2569a9), rgb(0x2f97b9), rgb(0x6cc0bc), rgb(0xb9e2b9), rgb(0xf0f6c4),
	})
	if err != nil {
		panic(err) // the stops above rise in lightness
	}
	scale.SetMax(1)
	colors := [256]color.RGBA{whiteTint: white, hatchBackTint: hatchBack, hatchLineTint: hatchLine}
	for i := range darkest + 1 {
		c, _ := scale.At(1 - float64(i)/float64(darkest)) // within [0, 1]
		colors[i] = color.RGBAModel.Convert(c).(color.RGBA)
	}
	return &colors
})

func palette() (p color.Palette) {
	for _, c := range tints() {
		p = append(p, c)
	}
	return p
}

// shade returns the ramp's colour at a position between 0 and 1.
func shade(position float64) tint {
	return tint(math.Round(float64(darkest) * min(max(position, 0), 1)))
}

// inkOn returns a text colour that reads on a background.
func inkOn(background color.RGBA) color.RGBA {
	if color.GrayModel.Convert(background).(color.Gray).Y < 135 {
		return white
	}
	return ink
}
