package plots

import (
	"fmt"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"spillway/model"
	"spillway/model/units"
	"spillway/sweep/recommend"
)

// A barGroup is a task's phases under the current and the recommended settings,
// drawn to one scale.
type barGroup struct {
	heading string
	tasks   []*model.Phases
}

func bars(r *recommend.Result, heading string, side func(*recommend.Suggestion) *model.Phases) barGroup {
	group := barGroup{heading, []*model.Phases{side(r.Current)}}
	if r.Changed() != 0 {
		group.tasks = append(group.tasks, side(r.Recommended))
	}
	return group
}

func mapPhases(c *recommend.Suggestion) *model.Phases    { return &c.Map.Phases }
func reducePhases(c *recommend.Suggestion) *model.Phases { return &c.Reduce.Phases }

const (
	barHeight   vg.Length = 22
	barStep     vg.Length = 27
	barsTop     vg.Length = 98
	phaseFooter           = "Spill shows only the time that mapping does not hide. " +
		"Reducers' time leaves out waiting for maps. Each pair has its own scale."
)

func (g barGroup) height() vg.Length { return 32 + vg.Length(len(g.tasks))*barStep }

// Phases draws where the time of a mean map and a mean reducer goes.
func Phases(r *recommend.Result) *Figure {
	groups := []barGroup{bars(r, "Map task", mapPhases)}
	if r.Current.Reduce.Seconds > 0 {
		groups = append(groups, bars(r, "Reduce task", reducePhases))
	}
	fig := &Figure{
		Name: "phases", Title: phaseFinding(r), Subtitle: "Predicted seconds by phase for the mean task of " + r.Name + ".",
		Footnote: phaseFooter, width: 680, height: barsTop + 20,
	}
	for _, g := range groups {
		fig.height += g.height()
	}
	fig.paint = func(s *sheet) {
		s.phaseLegend(groups)
		top := fig.height - barsTop
		for _, g := range groups {
			g.paint(s, at(margin, top), fig.width-2*margin)
			top -= g.height()
		}
	}
	return fig
}

// PhaseRows draws the phases of several results, a row each.
func PhaseRows(results []*recommend.Result) *Figure {
	var groups []barGroup
	fig := &Figure{
		Name: "phases", Title: "Where each scenario's time goes", Subtitle: "Predicted seconds by phase for the mean task.",
		Footnote: phaseFooter, width: 900, height: barsTop + 20,
	}
	for _, r := range results {
		groups = append(groups, bars(r, r.Name+": map", mapPhases), bars(r, r.Name+": reducer", reducePhases))
		fig.height += groups[len(groups)-1].height()
	}
	fig.paint = func(s *sheet) {
		s.phaseLegend(groups)
		top, half := fig.height-barsTop, fig.width/2
		for i := 0; i < len(groups); i += 2 {
			groups[i].paint(s, at(margin, top), half-2*margin)
			if groups[i+1].tasks[0].Seconds() > 0 {
				groups[i+1].paint(s, at(half+margin, top), half-2*margin)
			}
			top -= groups[i].height()
		}
	}
	return fig
}

// phaseFinding names the phase that changes most, or else the longest of a map.
func phaseFinding(r *recommend.Result) string {
	now, then := r.Current, r.Centre()
	finding, most := "", 0.0
	for p := range model.NumPhases {
		if seconds := now.Map.Phases.Elapsed(p); seconds > most {
			finding, most = fmt.Sprintf("The %s phase takes %s of a map's time", p,
				units.FormatPercent(seconds/now.Map.Seconds)), seconds
		}
	}
	most = model.Indifference
	for _, side := range []struct {
		name   string
		phases func(*recommend.Suggestion) *model.Phases
	}{{"map", mapPhases}, {"reducer", reducePhases}} {
		for p := range model.NumPhases {
			from, to := side.phases(now).Elapsed(p), side.phases(then).Elapsed(p)
			if share := math.Abs(from-to) / side.phases(now).Seconds(); share > most {
				finding, most = fmt.Sprintf("A %s's %s phase goes from %s to %s", side.name, p,
					units.FormatSeconds(from), units.FormatSeconds(to)), share
			}
		}
	}
	return finding
}

func (s *sheet) phaseLegend(groups []barGroup) {
	var keys []key
	for p := range model.NumPhases {
		total := 0.0
		for _, g := range groups {
			for _, task := range g.tasks {
				total += task.Elapsed(p)
			}
		}
		if total > 0 {
			keys = append(keys, s.swatch(p.String(), phaseColors[p]))
		}
	}
	s.legend(keys...)
}

func (g barGroup) paint(s *sheet, corner vg.Point, width vg.Length) {
	const roleWidth, totalWidth = 78, 48
	s.text(corner, g.heading, style{size: 11, bold: true, color: ink, within: width})
	longest := math.SmallestNonzeroFloat64
	for _, task := range g.tasks {
		longest = max(longest, task.Seconds())
	}
	for i, task := range g.tasks {
		x, y := corner.X+roleWidth, corner.Y-23-vg.Length(i)*barStep
		s.text(at(corner.X, y), [...]string{"Current", "Recommended"}[i], style{size: 9.5, color: grey})
		for p := range model.NumPhases {
			length := (width - roleWidth - totalWidth) * vg.Length(task.Elapsed(p)/longest)
			s.fill(rect(x, y-barHeight/2, length, barHeight), phaseColors[p])
			st, seconds := style{size: 8.5, color: inkOn(phaseColors[p]), align: text.XCenter},
				units.FormatNumber(units.RoundTo(task.Elapsed(p), 3))
			for _, label := range []string{p.String() + " " + seconds, seconds} {
				if s.width(label, st)+5 < length {
					s.text(at(x+length/2, y), label, st)
					break
				}
			}
			x += length
		}
		s.text(at(x+6, y), units.FormatSeconds(task.Seconds()), style{size: 9.5, bold: true, color: ink})
	}
}
