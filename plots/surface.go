package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/words"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// Surface draws a quantity over two settings, with the current and the recommended
// settings marked.
func Surface(size Size, title string, r *recommend.Result, surface *sweep.Surface) *Figure {
	shown := shownIn(r, surface)
	fig := shown.figure("surface", title, size)
	fig.Subtitle += " Lighter is lower."
	f := newField(surface, rect(64, 82, fig.width-144, fig.height-158), shown.unit)
	f.x.title = withKey(f.x.title, surface.X.Key, r.Job, f.area.Size().X)
	f.y.title = withKey(f.y.title, surface.Y.Key, r.Job, f.area.Size().Y)
	f.steps = shown.steps()
	fig.Maps = []CellMap{f.cellMap(fig, r)}

	fig.paint = func(s *sheet) {
		scale := shown.colorScale()
		bar := rect(fig.width-63, f.area.Min.Y, 11, f.area.Size().Y)
		if f.steps != nil {
			s.stepBar(bar, f.steps)
		} else if shown.anySafe {
			s.colorBar(bar, scale)
		}
		f.paint(s, scale)
		l := newLabeller(s, f)
		from, to := l.labelMarkers(shown, f.marker)
		l.labelRegions(scale, 9.5)
		s.route(r, from, to)
	}
	return fig
}

// withKey adds Hadoop's key to an axis's title, where there is one and it fits.
func withKey(title string, k setting.Key, job *model.Job, room vg.Length) string {
	const letter = 4.8 // its mean width
	if name := k.NameIn(job.Hadoop); k != setting.Combiner && vg.Length(len(title)+len(name)+3)*letter < room {
		return title + " (" + name + ")"
	}
	return title
}

// route draws the markers of a result and the arrow between them.
func (s *sheet) route(r *recommend.Result, from, to vg.Point) {
	s.arrow(from, to)
	if r.Changed() != 0 {
		s.markRecommended(to)
	}
	if r.Changed() != 0 && from == to {
		s.ring(from, 9)
		s.markRecommended(to)
	} else {
		s.markCurrent(from)
	}
}

// Surfaces draws several results side by side on one colour scale. Where their
// costs differ in kind or much in size, each is shown relative to its own lowest.
func Surfaces(title string, results []*recommend.Result, surfaces []*sweep.Surface) *Figure {
	const panelWidth, panelHeight, stepX, stepY, left, top, bottom = 240, 200, 290, 302, 62, 130, 84
	columns := min(3, len(results))
	if len(results) == 4 {
		columns = 2
	}
	rows := (len(results) + columns - 1) / columns
	units, scale, relative := sharedScale(results, surfaces)
	fig := &Figure{
		Name: "surfaces", Title: title,
		Subtitle: "Predicted " + results[0].Objective.Noun() + " on one colour scale. Lighter is lower.",
		Footnote: aboutSurfaces(results, surfaces),
		width:    vg.Length(left + columns*stepX + 36), height: vg.Length(top + (rows-1)*stepY + panelHeight + bottom),
	}
	if relative {
		fig.Subtitle = "Predicted cost as a multiple of each scenario's lowest, since their sizes differ. Lighter is lower."
	}
	fields := make([]*field, len(results))
	for i, r := range results {
		x, y := vg.Length(left+i%columns*stepX), fig.height-vg.Length(top+panelHeight+i/columns*stepY)
		fields[i] = newField(surfaces[i], rect(x, y, panelWidth, panelHeight), units[i])
		if i%columns > 0 {
			fields[i].y.title = ""
		}
		fig.Maps = append(fig.Maps, fields[i].cellMap(fig, r))
	}
	fig.paint = func(s *sheet) {
		s.legend(s.markerKeys()...)
		s.colorBar(rect(fig.width-68, fig.height-top-panelHeight, 11, panelHeight), scale)
		for i, f := range fields {
			r := results[i]
			corner := at(f.area.Min.X, f.area.Max.Y)
			s.text(corner.Add(at(0, 37)), r.Name, style{size: 11, bold: true, color: ink, within: panelWidth})
			s.text(corner.Add(at(0, 22)), outcome(r), style{size: 9, color: grey, within: panelWidth})
			s.text(corner.Add(at(0, 10)), f.underMarkers(r, relative), style{size: 9, color: grey, within: panelWidth})
			f.paint(s, scale)
			l := newLabeller(s, f)
			from, to := f.marker(&r.Current.Settings), f.marker(&r.Centre().Settings)
			l.reserveRoute(from, to)
			l.labelRegions(scale, 8.5)
			s.route(r, from, to)
		}
	}
	return fig
}

func aboutSurfaces(results []*recommend.Result, surfaces []*sweep.Surface) string {
	note := "White lines mark the steps, and labels count merge rounds. The other settings are as recommended."
	if slices.ContainsFunc(results, func(r *recommend.Result) bool { return r.Followers.Has(setting.MapContainerMB) }) {
		note += " " + chargeNote
	}
	var hazards []string
	for _, surface := range surfaces {
		for _, c := range surface.Cells {
			if c.Hazard != memory.Safe && !slices.Contains(hazards, c.Hazard.String()) {
				hazards = append(hazards, c.Hazard.String())
			}
		}
	}
	if hazards != nil {
		note += "\nGrey is unsafe, as the " + strings.Join(hazards, ", or the ") + "."
	}
	return note
}

func outcome(r *recommend.Result) string {
	now := r.Objective.Noun() + " " + r.Objective.Format(r.Current.Cost)
	if r.Changed() == 0 {
		return now + ", no change"
	}
	return fmt.Sprintf("%s → %s with %s", now, r.Objective.Format(r.Recommended.Cost),
		words.Plural(r.Changes(), "change"))
}

// underMarkers states the cells of the ring and the diamond, as the colour scale has them.
func (f *field) underMarkers(r *recommend.Result, relative bool) string {
	value := func(c *recommend.Suggestion) string {
		if cell := f.Under(&c.Settings); relative && cell.Hazard == memory.Safe {
			return fmt.Sprintf("%.2f ×", cell.Cost/f.unit)
		}
		return shownIn(r, f.Surface).valueAt(c)
	}
	if r.Changed() == 0 {
		return "the ring's cell is " + value(r.Current)
	}
	return fmt.Sprintf("the ring's cell is %s, and the diamond's %s", value(r.Current), value(r.Recommended))
}

// sharedScale returns the unit of each surface's costs, and the scale for all.
func sharedScale(results []*recommend.Result, surfaces []*sweep.Surface) (units []float64, scale axis, relative bool) {
	const alike = 3 // lowest costs within this factor share a scale
	low, high, highestLow, widest := math.Inf(1), 0.0, 0.0, 1.0
	for i, surface := range surfaces {
		least, most, ok := costRange(surface.Cells)
		relative = relative || results[i].Objective != results[0].Objective
		if !ok || least == 0 {
			units = append(units, 1)
			continue
		}
		units = append(units, least)
		low, high, highestLow, widest = min(low, least), max(high, most), max(highestLow, least), max(widest, most/least)
	}
	if relative || high == 0 || highestLow > alike*low {
		return units, colorScale("× lowest", 1, widest), true
	}
	unit, name := costScale(results[0].Objective, high)
	return slices.Repeat([]float64{unit}, len(surfaces)), colorScale(name, low/unit, high/unit), false
}
