package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"spillway/internal/report"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/sweep/recommend"
)

var activityColors = [...]color.RGBA{
	model.Mapping:  phaseColors[model.Spill],
	model.Waiting:  phaseColors[model.Shuffle],
	model.Reducing: phaseColors[model.Merge],
}

// Timeline draws the job's waves, the current settings above the recommended.
// The result's cluster must be known.
func Timeline(r *recommend.Result) *Figure {
	const panelHeight, step, top = 104, 152, 112
	rows, now := choices(r), r.Current
	title := fmt.Sprintf("The job takes %s, with its maps in %s", units.FormatSeconds(now.JobSeconds),
		words.Plural(now.Map.Waves, "wave"))
	if r.Changed() != 0 {
		title = fmt.Sprintf("The job goes from %s to %s", units.FormatSeconds(now.JobSeconds),
			units.FormatSeconds(r.Recommended.JobSeconds))
	}
	var longest, tallest float64
	for _, c := range rows {
		longest = max(longest, c.JobSeconds)
		stack(c.Timeline, func(_ model.Band, _, topGiB float64) { tallest = max(tallest, topGiB) })
	}
	x := linearAxis(unitFor(report.Seconds, longest), 0, longest*1.01)
	y := linearAxis(unit{name: "GiB", size: 1}, 0, tallest)
	fig := &Figure{
		Name: "timeline", Title: title,
		Subtitle: "Predicted memory held by the tasks of " + r.Name + ", from submission to finish.",
		footnote: "White lines part the waves. Real tasks hand their containers on one by one, so real waves blur.",
		width:    680, height: vg.Length(top + len(rows)*step + 22),
	}
	fig.paint = func(s *sheet) {
		s.legend("", s.swatch("Maps", activityColors[model.Mapping]),
			s.swatch("Reducers, fetching while maps run", activityColors[model.Waiting]),
			s.swatch("Reducers", activityColors[model.Reducing]))
		for i, c := range rows {
			p := panel{rect(64, fig.height-vg.Length(top+panelHeight+i*step), 592, panelHeight), x, y}
			if i < len(rows)-1 {
				p.x.title = ""
			}
			p.drawAxes(s)
			heading := fmt.Sprintf("%s: %s, maps in %s, reducers in %d", roles[i], units.FormatSeconds(c.JobSeconds),
				words.Plural(c.Map.Waves, "wave"), c.Reduce.Waves)
			s.text(p.at(0, 1).Add(at(0, 13)), heading, style{size: 10.5, bold: true, color: ink})
			stack(c.Timeline, func(b model.Band, baseGiB, topGiB float64) { paintBand(s, &p, b, baseGiB, topGiB) })
		}
	}
	return fig
}

// stack piles up the bands that start together, the longest at the bottom.
func stack(bands []model.Band, visit func(b model.Band, baseGiB, topGiB float64)) {
	bands = slices.Clone(bands)
	slices.SortStableFunc(bands, func(a, b model.Band) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End), cmp.Compare(b.Activity, a.Activity))
	})
	base := 0.0
	for i, b := range bands {
		if i > 0 && b.Start != bands[i-1].Start {
			base = 0
		}
		top := base + float64(b.MemoryMB)/1024
		visit(b, base, top)
		base = top
	}
}

func paintBand(s *sheet, p *panel, b model.Band, baseGiB, topGiB float64) {
	const leastWave, bleed = 4, 0.3 // bands overlap a little, or their seams would show
	if b.End <= b.Start {
		return
	}
	box := vg.Rectangle{Min: p.point(b.Start, baseGiB), Max: p.point(b.End, topGiB).Add(at(bleed, bleed))}
	s.fill(box, activityColors[b.Activity])
	if wave := box.Size().X / vg.Length(b.Waves); wave >= leastWave {
		for n := range b.Waves {
			x := box.Min.X + wave*vg.Length(n)
			s.stroke(white, 0.8, at(x, box.Min.Y), at(x, box.Max.Y))
		}
	}
}
