package plots

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sort"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"spillway/model/memory"
	"spillway/sweep"
)

// A field is a surface laid out in a panel. It is painted pixel by pixel, each in
// the colour of its own cell, so that steps stay steps on an uneven grid.
type field struct {
	panel
	*shown
	scale axis   // of its colours
	steps []step // take the place of that scale, for a count

	// These are worked out anew for each painting.
	tints         []tint
	regions       []region
	regionOf      []int // by cell, an index in regions
	columns, rows []int // the cell under each step of a coarse lattice, on which labels are placed
}

const latticeStep vg.Length = 3

func newField(s *shown, area vg.Rectangle, scale axis) field {
	x := settingAxis(s.surface.X, area.Size().X)
	y := settingAxis(s.surface.Y, area.Size().Y*1.6) // a label is less high than wide
	return field{panel: panel{area, x, y}, shown: s, scale: scale}
}

// A region is an area of one kind: one hazard, one step of a count, or else one number of merge rounds.
type region struct {
	hazard memory.Hazard
	rounds int // -1 for a region without a name
	step   string
}

// names lists a region's labels, longest first.
func (r region) names() []string {
	switch n := strconv.Itoa(r.rounds); {
	case r.hazard != memory.Safe:
		return []string{capitalized(r.hazard.String()), "Unsafe"}
	case r.step != "":
		return []string{r.step}
	case r.rounds < 0:
		return nil
	case r.rounds == 0:
		return []string{"No merge", n}
	case r.rounds == 1:
		return []string{"1 merge round", "1 round", n}
	default:
		return []string{n + " rounds", n}
	}
}

func (f *field) classify(c sweep.Cell) (region, tint) {
	switch {
	case c.Hazard != memory.Safe:
		return region{hazard: c.Hazard}, hatchBackTint
	case f.steps != nil:
		i := sort.Search(len(f.steps), func(i int) bool { return f.steps[i].from > c.Cost }) - 1
		return region{step: f.steps[i].label}, stepTint(i, len(f.steps))
	case f.surface.Quantity.OfPaper: // whose steps are not Hadoop's rounds
		c.Rounds = -1
	}
	return region{rounds: c.Rounds}, shade(f.scale.position(max(c.Cost, f.scale.min)))
}

func stepTint(i, steps int) tint { return shade(float64(i) / float64(max(2, steps)-1)) }

// paint draws the cells, their labels and the markers. Only a field that is alone in its figure has room
// for callouts. It works on a copy, as a figure may be painted in two formats at once.
func (f field) paint(s *sheet, alone bool) {
	for _, c := range f.surface.Cells {
		r, t := f.classify(c)
		i := slices.Index(f.regions, r)
		if i < 0 {
			i, f.regions = len(f.regions), append(f.regions, r)
		}
		f.tints, f.regionOf = append(f.tints, t), append(f.regionOf, i)
	}
	f.columns, f.rows = f.x.cells(int(f.area.Size().X/latticeStep)), f.y.cells(int(f.area.Size().Y/latticeStep))
	f.drawAxes(s)
	s.picture(f.area, f.paintCells)

	now, then, x, y := &f.Current.Settings, &f.Centre().Settings, f.surface.X.Key, f.surface.Y.Key
	from, to := f.point(now.Get(x), now.Get(y)), f.point(then.Get(x), then.Get(y))
	l, size := &labeller{sheet: s, area: f.area, coversStep: f.coversStep}, vg.Length(8.5)
	if l.reserveArrow(from, to); alone {
		f.callouts(l, from, to)
		size = 9.5
	}
	f.labelRegions(l, size)
	s.markChange(f.Result, from, to)
}

// paintCells parts the regions by white lines, and hatches the unsafe ones.
func (f *field) paintCells(img *image.Paletted, density float64) {
	lineWidth, hatchPeriod := int(math.Round(density*2/3)), int(math.Round(density*16/3))
	columns, rows, across := f.x.cells(img.Rect.Dx()), f.y.cells(img.Rect.Dy()), len(f.surface.X.Values)
	slices.Reverse(rows)
	for y, j := range rows {
		regions, above := f.regionOf[j*across:], f.regionOf[rows[max(0, y-lineWidth)]*across:]
		tints, pixels := f.tints[j*across:], img.Pix[y*img.Stride:]
		for x, i := range columns {
			t := tints[i]
			switch {
			case regions[i] != regions[columns[max(0, x-lineWidth)]] || regions[i] != above[i]:
				t = whiteTint
			case t == hatchBackTint && (x+y)%hatchPeriod < lineWidth:
				t = hatchLineTint
			}
			pixels[x] = uint8(t)
		}
	}
}

// cellAt returns the index of the cell under a point of the field.
func (f *field) cellAt(p vg.Point) int {
	p, size := p.Sub(f.area.Min), f.area.Size()
	under := func(share vg.Length, cells []int) int {
		return cells[min(len(cells)-1, int(share*vg.Length(len(cells))))]
	}
	return under(p.Y/size.Y, f.rows)*len(f.surface.X.Values) + under(p.X/size.X, f.columns)
}

// coversStep reports whether a box lies in more than one region. Regions have no holes, so its
// upper and lower edges tell.
func (f *field) coversStep(box vg.Rectangle) bool {
	want := f.regionOf[f.cellAt(box.Min)]
	for x := box.Max.X; x > box.Min.X-latticeStep; x -= latticeStep {
		x := max(x, box.Min.X)
		if f.regionOf[f.cellAt(at(x, box.Max.Y))] != want || f.regionOf[f.cellAt(at(x, box.Min.Y))] != want {
			return true
		}
	}
	return false
}

// inkAt returns a text colour that reads at a point.
func (f *field) inkAt(p vg.Point) color.RGBA { return inkOn(f.tints[f.cellAt(p)].color()) }

// labelRegions gives each region the longest of its names that fits.
func (f *field) labelRegions(l *labeller, size vg.Length) {
	spots := make([][]vg.Point, len(f.regions))
	for y, row := range f.rows {
		for x, column := range f.columns {
			i := f.regionOf[row*len(f.surface.X.Values)+column]
			spots[i] = append(spots[i], f.at((float64(x)+0.5)/float64(len(f.columns)), (float64(y)+0.5)/float64(len(f.rows))))
		}
	}
	for i, r := range f.regions {
		level := style{size: size, bold: r.hazard == memory.Safe, align: text.XCenter}
		upright := level
		upright.upright = true
		for _, name := range r.names() {
			// A bare number would be misread on its side.
			if f.place(l, name, level, spots[i]) || len(name) > 2 && r.step == "" && f.place(l, name, upright, spots[i]) {
				break
			}
		}
	}
}

// place writes a name at the spot nearest to the middle of a region where it is free, lies within the
// region, and reads in one colour. It reports whether there is such a spot.
func (f *field) place(l *labeller, name string, st style, spots []vg.Point) bool {
	width, height := l.width(name, st)+8, st.size+5
	if st.upright {
		width, height = height, width
	}
	var middle, best vg.Point
	for _, p := range spots {
		middle = middle.Add(p.Scale(1 / vg.Length(len(spots))))
	}
	least := vg.Length(math.Inf(1))
	for _, p := range spots {
		box, distance := around(p, width, height), p.Sub(middle).Dot(p.Sub(middle))
		if distance < least && l.free(box) && !f.coversStep(box) && f.inkAt(box.Min) == f.inkAt(box.Max) {
			best, least = p, distance
		}
	}
	if best == (vg.Point{}) {
		return false
	}
	if st.color = f.inkAt(best); f.tints[f.cellAt(best)] == hatchBackTint {
		l.fill(around(best, width-2, height-2), hatchBack)
	}
	l.text(best, name, st)
	l.taken = append(l.taken, around(best, width, height))
	return true
}
