package plots

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"math"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// PNG paints the figure. Text that the built-in font lacks is set in fallback, if
// that is not nil; missing reports whether any could not be shown.
func (f *Figure) PNG(fallback *Font) (file []byte, missing bool, err error) {
	frame := cmp.Or(f.frame, at(f.width, f.height))
	r := &raster{density: float64(f.resolution()) / float64(vg.Inch), origin: frame.Sub(at(f.width, f.height)).Scale(0.5)}
	r.RGBA = image.NewRGBA(image.Rect(0, 0, r.pixels(frame.X), r.pixels(frame.Y)))
	context := gg.NewContextForRGBA(r.RGBA)
	context.SetLineCapButt()
	context.InvertY()
	canvas := vgimg.NewWith(vgimg.UseImageWithContext(r.RGBA, context), vgimg.UseDPI(f.resolution()))
	canvas.Translate(r.origin)
	s := newSheet(draw.NewCanvas(canvas, f.width, f.height), fallback)
	s.raster = r
	f.compose(s)
	file, err = encodePNG(r.RGBA)
	return file, s.missing, err
}

// A raster is the pixels under a sheet.
type raster struct {
	*image.RGBA
	density float64  // pixels to a point
	origin  vg.Point // of the figure
}

func (r *raster) pixels(l vg.Length) int { return int(math.Round(float64(l) * r.density)) }

// picture fills an area with an image that is painted for its very pixels, so that no step is blurred.
func (s *sheet) picture(area vg.Rectangle, paint func(img *image.Paletted, density float64)) {
	r := s.raster
	if r == nil {
		size := area.Size().Scale(pixelsPerPoint)
		img := image.NewPaletted(image.Rect(0, 0, int(size.X), int(size.Y)), palette())
		paint(img, pixelsPerPoint)
		s.DrawImage(area, img)
		return
	}
	from, to := area.Min.Add(r.origin), area.Max.Add(r.origin)
	left, top := r.pixels(from.X), r.Rect.Dy()-r.pixels(to.Y)
	img := image.NewPaletted(image.Rect(0, 0, r.pixels(to.X)-left, r.pixels(to.Y)-r.pixels(from.Y)), palette())
	paint(img, r.density)
	colors := tints()
	for y := range img.Rect.Dy() {
		for x, index := range img.Pix[y*img.Stride:][:img.Rect.Dx()] {
			r.SetRGBA(left+x, top+y, colors[index])
		}
	}
}

// encodePNG writes each row as its difference from the one above, which suits a chart. Package png tries
// five such filters on every row, which would take a third of a sweep's time.
func encodePNG(img *image.RGBA) ([]byte, error) {
	const depth, trueColor, filterUp = 8, 2, 2
	var packed bytes.Buffer
	deflater, err := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	width, height := img.Rect.Dx(), img.Rect.Dy()
	above, filtered := make([]byte, 4*width), make([]byte, 1+3*width)
	for y := 0; y < height && err == nil; y++ {
		row := img.Pix[y*img.Stride:][:4*width]
		for x := range width {
			now, was, out := row[4*x:][:3], above[4*x:][:3], filtered[1+3*x:][:3]
			out[0], out[1], out[2] = now[0]-was[0], now[1]-was[1], now[2]-was[2]
		}
		above, filtered[0] = row, filterUp
		_, err = deflater.Write(filtered)
	}
	if err = cmp.Or(err, deflater.Close()); err != nil {
		return nil, err
	}
	file, order := []byte("\x89PNG\r\n\x1a\n"), binary.BigEndian
	chunk := func(kind string, data []byte) {
		body := append([]byte(kind), data...)
		file = order.AppendUint32(append(order.AppendUint32(file, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
	}
	size := order.AppendUint32(order.AppendUint32(nil, uint32(width)), uint32(height))
	chunk("IHDR", append(size, depth, trueColor, 0, 0, 0))
	chunk("IDAT", packed.Bytes())
	chunk("IEND", nil)
	return file, nil
}
