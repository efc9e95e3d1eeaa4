package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A labeller places text in a panel, clear of the markers and of other text.
type labeller struct {
	*sheet
	area         vg.Rectangle
	taken, cards []vg.Rectangle
	// coversStep reports whether a box would hide a step of a surface. It may be nil.
	coversStep func(box vg.Rectangle) bool
}

func overlapsAny(box vg.Rectangle, others []vg.Rectangle) bool {
	return slices.ContainsFunc(others, func(other vg.Rectangle) bool { return overlap(box, other) })
}

func (l *labeller) free(box vg.Rectangle) bool {
	return inside(box, l.area) && !overlapsAny(box, l.taken)
}

// reserveArrow keeps text off two markers and the line between them.
func (l *labeller) reserveArrow(from, to vg.Point) {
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
	return slices.ContainsFunc(l.cards, func(card vg.Rectangle) bool { return overlapsAny(card, boxesAlong(from, to)) })
}

// callout sets a card near a marker: as near as can be, and off the steps if possible.
func (l *labeller) callout(marker vg.Point, heading, detail string) {
	strong, plain := style{size: 10, bold: true, color: ink}, style{size: 9, color: grey}
	width, height := max(l.width(heading, strong), l.width(detail, plain))+16, vg.Length(33)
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
			} else if l.coversStep != nil && l.coversStep(padded) {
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
	l.stroke(ink, 0.8, marker, foot)
	l.card(best)
	l.text(at(best.Min.X+8, best.Max.Y-10.5), heading, strong)
	l.text(at(best.Min.X+8, best.Min.Y+10), detail, plain)
	l.reserveArrow(marker, foot)
	l.taken, l.cards = append(l.taken, around(centre(best), width+10, height+14)), append(l.cards, best)
}
