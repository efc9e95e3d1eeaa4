package plots

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/vg"

	"spillway/model/units"
)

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
		Footnote: "A job that the new defaults slow a little is drawn at today's size.",
		width:    680, height: vg.Length(top + len(shown)*rowHeight + 26),
	}
	colors := [...]color.RGBA{rgb(0xb4bbc4), rgb(0x3fa7bb), rgb(0x24397f)}
	fig.paint = func(s *sheet) {
		s.legend(s.swatch("Needed", colors[0]), s.swatch("Saved by the defaults", colors[1]),
			s.swatch("Saved by fixing the job", colors[2]))
		for i, job := range shown {
			x, y := margin+nameWidth, fig.height-vg.Length(top+i*rowHeight)
			s.text(at(margin, y), job.Name, style{size: 9.5, color: ink, within: nameWidth - 8})
			byDefaults := min(max(0, job.ByDefaults), job.Wasted)
			for part, hours := range [...]float64{max(0, job.Hours-job.Wasted), byDefaults, job.Wasted - byDefaults} {
				length := barWidth * vg.Length(hours/shown[0].Hours)
				s.fill(rect(x, y-7, length, 14), colors[part])
				x += length
			}
			s.text(at(x+6, y), units.FormatNumber(job.Hours), style{size: 9, color: grey})
		}
	}
	return fig
}
