package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
)

// A labeller places text on a field, clear of its steps and of other text.
// It sees the field as a coarse lattice.
type labeller struct {
	*field
	sheet         *sheet
	columns, rows []int // the cell under each step of the lattice
	taken, cards  []vg.Rectangle
}

const latticeStep vg.Length = 3

func newLabeller(s *sheet, f *field) *labeller {
	size := f.area.Size()
	return &labeller{
		field: f, sheet: s,
		columns: cellIndexes(f.xEdges, int(size.X/latticeStep)), rows: cellIndexes(f.yEdges, int(size.Y/latticeStep)),
	}
}

func (l *labeller) cell(x, y int) sweep.Cell { return l.At(l.columns[x], l.rows[y]) }

func (l *labeller) spot(x, y int) vg.Point {
	return l.at((float64(x)+0.5)/float64(len(l.columns)), (float64(y)+0.5)/float64(len(l.rows)))
}

func (l *labeller) free(box vg.Rectangle) bool {
	return inside(box, l.area) && !slices.ContainsFunc(l.taken, func(t vg.Rectangle) bool { return overlap(box, t) })
}

// lattice returns the steps at the edges of a box within the field.
func (l *labeller) lattice(box vg.Rectangle) (left, right, bottom, top int) {
	step := func(v, origin vg.Length, n int) int { return min(n-1, int((v-origin)/latticeStep)) }
	return step(box.Min.X, l.area.Min.X, len(l.columns)), step(box.Max.X, l.area.Min.X, len(l.columns)),
		step(box.Min.Y, l.area.Min.Y, len(l.rows)), step(box.Max.Y, l.area.Min.Y, len(l.rows))
}

// uniform reports whether a box lies in a single region. Regions have no holes,
// so its rim tells.
func (l *labeller) uniform(box vg.Rectangle) bool {
	left, right, bottom, top := l.lattice(box)
	want := l.regionOf(l.cell(left, bottom))
	for x := right; x >= left; x-- {
		if l.regionOf(l.cell(x, top)) != want || l.regionOf(l.cell(x, bottom)) != want {
			return false
		}
	}
	return true
}

// oneInk reports whether one colour of text reads at both ends of a box.
func (l *labeller) oneInk(box vg.Rectangle, scale axis) bool {
	left, right, bottom, top := l.lattice(box)
	return inkOn(l.tint(l.cell(left, bottom), scale).color()) == inkOn(l.tint(l.cell(right, top), scale).color())
}

// reserveRoute keeps text off the markers and the arrow between them.
func (l *labeller) reserveRoute(from, to vg.Point) {
	l.taken = append(append(l.taken, around(from, 18, 18), around(to, 18, 18)), boxesAlong(from, to)...)
}

func boxesAlong(from, to vg.Point) (boxes []vg.Rectangle) {
	const steps = 40
	for i := range steps {
		boxes = append(boxes, around(from.Add(to.Sub(from).Scale(vg.Length(i)/steps)), 7, 7))
	}
	return boxes
}

// nearestIn returns the point of a box that is closest to p.
func nearestIn(box vg.Rectangle, p vg.Point) vg.Point {
	return at(min(max(p.X, box.Min.X), box.Max.X), min(max(p.Y, box.Min.Y), box.Max.Y))
}

func (l *labeller) crossesCard(from, to vg.Point) bool {
	return slices.ContainsFunc(l.cards, func(card vg.Rectangle) bool {
		return slices.ContainsFunc(boxesAlong(from, to), func(box vg.Rectangle) bool { return overlap(box, card) })
	})
}

// labelMarkers gives each marker its card, and returns where the two markers go.
func (l *labeller) labelMarkers(shown *shown, marker func(*setting.Settings) vg.Point) (from, to vg.Point) {
	from, to = marker(&shown.Current.Settings), marker(&shown.Centre().Settings)
	l.reserveRoute(from, to)
	for _, label := range shown.markerLabels() {
		l.callout(marker(label.at), label.heading, label.detail)
	}
	return from, to
}

// callout sets a card near a marker: as near as can be, and off the steps if possible.
func (l *labeller) callout(marker vg.Point, heading, detail string) {
	s, strong, plain := l.sheet, style{size: 10, bold: true, color: ink}, style{size: 9, color: grey}
	width, height := max(s.width(heading, strong), s.width(detail, plain))+16, vg.Length(33)
	best, least := around(centre(l.area), width, height), math.Inf(1)
	for rise := vg.Length(30); rise <= 150; rise += 12 {
		for _, offset := range []vg.Point{
			at(0, rise), at(0, -rise), at(width/2-10, rise), at(10-width/2, rise), at(width/2-10, -rise), at(10-width/2, -rise),
			at(width/2+rise-14, 0), at(14-width/2-rise, 0), at(width/2+10, rise), at(-10-width/2, rise),
			at(width/2+10, -rise), at(-10-width/2, -rise), at(width/2+rise, -30), at(-width/2-rise, -30),
		} {
			box := around(marker.Add(offset), width, height)
			penalty := float64(rise) + math.Abs(float64(offset.X))/10
			if padded := around(centre(box), width+4, height+4); !l.free(padded) {
				continue
			} else if !l.uniform(padded) {
				penalty += 45
			}
			if l.crossesCard(marker, nearestIn(box, marker)) {
				penalty += 1000
			}
			if penalty < least {
				best, least = box, penalty
			}
		}
	}
	foot := nearestIn(best, marker)
	s.stroke(ink, 0.8, marker, foot)
	s.card(best)
	s.text(at(best.Min.X+8, best.Max.Y-10.5), heading, strong)
	s.text(at(best.Min.X+8, best.Min.Y+10), detail, plain)
	l.reserveRoute(marker, foot)
	l.taken, l.cards = append(l.taken, around(centre(best), width+10, height+14)), append(l.cards, best)
}

// names lists a region's labels, longest first.
func (r region) names() []string {
	switch n := strconv.Itoa(r.rounds); {
	case r.hazard != memory.Safe:
		return []string{strings.ToUpper(r.hazard.String()[:1]) + r.hazard.String()[1:], "Unsafe"}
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

// labelRegions names each region at the free spot nearest to its middle.
func (l *labeller) labelRegions(scale axis, size vg.Length) {
	type extent struct {
		region
		spots  [][2]int
		middle vg.Point
	}
	var extents []*extent
	for y := range l.rows {
		for x := range l.columns {
			r := l.regionOf(l.cell(x, y))
			i := slices.IndexFunc(extents, func(e *extent) bool { return e.region == r })
			if i < 0 {
				i, extents = len(extents), append(extents, &extent{region: r})
			}
			extents[i].spots = append(extents[i].spots, [2]int{x, y})
			extents[i].middle = extents[i].middle.Add(l.spot(x, y))
		}
	}
	for _, e := range extents {
		middle := e.middle.Scale(1 / vg.Length(len(e.spots)))
		st := style{size: size, bold: e.hazard == memory.Safe, align: text.XCenter}
		upright := st
		upright.upright = true
		for _, name := range e.names() {
			// A bare number would be misread on its side.
			if l.place(name, st, e.spots, middle, scale) ||
				len(name) > 2 && e.step == "" && l.place(name, upright, e.spots, middle, scale) {
				break
			}
		}
	}
}

func (l *labeller) place(name string, st style, spots [][2]int, middle vg.Point, scale axis) bool {
	width, height := l.sheet.width(name, st)+8, st.size+5
	if st.upright {
		width, height = height, width
	}
	best, least := -1, vg.Length(math.Inf(1))
	for i, spot := range spots {
		p := l.spot(spot[0], spot[1])
		if distance := p.Sub(middle).Dot(p.Sub(middle)); distance < least {
			if box := around(p, width, height); l.free(box) && l.uniform(box) && l.oneInk(box, scale) {
				best, least = i, distance
			}
		}
	}
	if best < 0 {
		return false
	}
	p, cell := l.spot(spots[best][0], spots[best][1]), l.cell(spots[best][0], spots[best][1])
	st.color = inkOn(l.tint(cell, scale).color())
	if cell.Hazard != memory.Safe {
		l.sheet.fill(around(p, width-2, height-2), hatchBack)
	}
	l.sheet.text(p, name, st)
	l.taken = append(l.taken, around(p, width, height))
	return true
}
