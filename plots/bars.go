package plots

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"spillway/internal/report"
	"spillway/internal/units"
	"spillway/model"
	"spillway/sweep/recommend"
)

// A segment is one part of a stacked bar.
type segment struct {
	value  float64
	color  color.RGBA
	labels []string // the first that fits is written on it
}

// bar stacks segments to the right of a point, each perUnit × its value long. It returns where their total goes.
func (s *sheet) bar(p vg.Point, height vg.Length, perUnit float64, segments ...segment) vg.Point {
	for _, part := range segments {
		box := rect(p.X, p.Y-height/2, vg.Length(perUnit*part.value), height)
		s.fill(box, part.color)
		st := style{size: 8.5, color: inkOn(part.color), align: text.XCenter}
		for _, label := range part.labels {
			if s.width(label, st)+5 < box.Size().X {
				s.text(centre(box), label, st)
				break
			}
		}
		p.X = box.Max.X
	}
	return p.Add(at(6, 0))
}

// A Saving is what one job of a cluster uses and could save, in GiB-hours.
type Saving struct {
	Name  string
	Hours float64
	// Wasted includes what new defaults save.
	ByDefaults, Wasted float64
}

// Savings draws the largest jobs of a cluster. There must be at least one, and the
// largest must come first.
func Savings(jobs []Saving) *Figure {
	const most, rowHeight, top, nameWidth, barWidth = 15, 20, 98, 170, 410
	shown := jobs[:min(len(jobs), most)]
	var all, saved float64
	for _, job := range jobs {
		all, saved = all+job.Hours, saved+job.Wasted
	}
	fig := &Figure{
		Name:     "savings",
		Title:    fmt.Sprintf("%s of the memory-time could be saved", units.FormatPercent(saved/max(all, 1e-9))),
		Subtitle: "Memory-time in GiB-hours, over all runs of the largest jobs.",
		footnote: "A job that the new defaults slow a little is drawn at today's size.",
		width:    680, height: vg.Length(top + len(shown)*rowHeight + 26),
	}
	needed, defaults, fixes := rgb(0xb4bbc4), rgb(0x3fa7bb), rgb(0x24397f)
	fig.paint = func(s *sheet) {
		s.legend("", s.swatch("Needed", needed), s.swatch("Saved by the defaults", defaults),
			s.swatch("Saved by fixing the job", fixes))
		for i, job := range shown {
			y, byDefaults := fig.height-vg.Length(top+i*rowHeight), min(max(0, job.ByDefaults), job.Wasted)
			s.text(at(margin, y), job.Name, style{size: 9.5, color: ink, within: nameWidth - 8})
			end := s.bar(at(margin+nameWidth, y), 14, barWidth/shown[0].Hours,
				segment{max(0, job.Hours-job.Wasted), needed, nil},
				segment{byDefaults, defaults, nil},
				segment{job.Wasted - byDefaults, fixes, nil})
			s.text(end, units.FormatNumber(job.Hours), style{size: 9, color: grey})
		}
	}
	return fig
}

// roles names the results of [choices].
var roles = [...]string{"Current", "Recommended"}

// choices returns the current settings, and then the recommended ones if they differ.
func choices(r *recommend.Result) []*recommend.Suggestion {
	if r.Changed() == 0 {
		return []*recommend.Suggestion{r.Current}
	}
	return []*recommend.Suggestion{r.Current, r.Recommended}
}

// A barGroup is a task's phases under each of a result's [choices], drawn to one scale.
type barGroup struct {
	heading string
	tasks   []*model.Phases
}

func taskBars(r *recommend.Result, mapHeading, reduceHeading string) []barGroup {
	maps, reducers := barGroup{heading: mapHeading}, barGroup{heading: reduceHeading}
	for _, c := range choices(r) {
		maps.tasks, reducers.tasks = append(maps.tasks, &c.Map.Phases), append(reducers.tasks, &c.Reduce.Phases)
	}
	if r.Current.Reduce.Seconds <= 0 {
		return []barGroup{maps}
	}
	return []barGroup{maps, reducers}
}

// Phases draws where the time of a mean map and a mean reducer goes.
func Phases(r *recommend.Result) *Figure {
	rows := slices.Collect(slices.Chunk(taskBars(r, "Map task", "Reduce task"), 1))
	return phaseChart(phaseFinding(r), "the mean task of "+r.Name, 680, 1, rows)
}

// PhaseRows draws the phases of several results, a row each.
func PhaseRows(results []*recommend.Result) *Figure {
	var rows [][]barGroup
	for _, r := range results {
		rows = append(rows, taskBars(r, r.Name+": map", r.Name+": reducer"))
	}
	return phaseChart("Where each scenario's time goes", "the mean task", 900, 2, rows)
}

const barHeight, barStep vg.Length = 22, 27

func phaseChart(title, task string, width, columns vg.Length, rows [][]barGroup) *Figure {
	const top, bottom = 98, 20
	fig := &Figure{
		Name: "phases", Title: title, Subtitle: "Predicted time by phase for " + task + ".",
		footnote: "Spill shows only the time that mapping does not hide. " +
			"Reducers' time leaves out waiting for maps. Each pair has its own scale.",
		width: width, height: top + bottom,
	}
	heightOf := func(row []barGroup) vg.Length { return 32 + vg.Length(len(row[0].tasks))*barStep }
	for _, row := range rows {
		fig.height += heightOf(row)
	}
	fig.paint = func(s *sheet) {
		var drawn [model.NumPhases]bool
		y := fig.height - top
		for _, row := range rows {
			for i, g := range row {
				g.paint(s, at(margin+vg.Length(i)*width/columns, y), width/columns-2*margin, &drawn)
			}
			y -= heightOf(row)
		}
		var keys []key
		for p := range model.NumPhases {
			if drawn[p] {
				keys = append(keys, s.swatch(p.String(), phaseColors[p]))
			}
		}
		s.legend("", keys...)
	}
	return fig
}

// paint draws the group under a corner, and notes which phases take any time.
func (g barGroup) paint(s *sheet, corner vg.Point, width vg.Length, drawn *[model.NumPhases]bool) {
	const roleWidth, totalWidth = 78, 48
	s.text(corner, g.heading, style{size: 11, bold: true, color: ink, within: width})
	longest := max(1e-9, g.tasks[0].Seconds(), g.tasks[len(g.tasks)-1].Seconds())
	u := unitFor(report.Seconds, longest)
	for i, task := range g.tasks {
		var segments []segment
		for p := range model.NumPhases {
			if seconds := task.Elapsed(p); seconds > 0 {
				label := u.number(seconds)
				segments = append(segments, segment{seconds, phaseColors[p], []string{p.String() + " " + label, label}})
				drawn[p] = true
			}
		}
		start := corner.Sub(at(0, 23+vg.Length(i)*barStep))
		s.text(start, roles[i], style{size: 9.5, color: grey})
		end := s.bar(start.Add(at(roleWidth, 0)), barHeight, float64(width-roleWidth-totalWidth)/longest, segments...)
		s.text(end, u.number(task.Seconds())+" "+u.symbol, style{size: 9.5, bold: true, color: ink})
	}
}

// phaseFinding names the phase that changes most, or else the longest of a map.
func phaseFinding(r *recommend.Result) string {
	finding, most := "", 0.0
	for p := range model.NumPhases {
		if share := r.Current.Map.Phases.Elapsed(p) / r.Current.Map.Seconds; share > most {
			finding, most = fmt.Sprintf("The %s phase takes %s of a map's time", p, units.FormatPercent(share)), share
		}
	}
	most = model.Indifference
	for _, g := range taskBars(r, "map", "reducer") {
		for p := range model.NumPhases {
			from, to := g.tasks[0].Elapsed(p), g.tasks[len(g.tasks)-1].Elapsed(p)
			if share := math.Abs(from-to) / g.tasks[0].Seconds(); share > most {
				finding, most = fmt.Sprintf("A %s's %s phase goes from %s to %s", g.heading, p,
					units.FormatSeconds(from), units.FormatSeconds(to)), share
			}
		}
	}
	return finding
}
