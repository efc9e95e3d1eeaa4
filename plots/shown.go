package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/report"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/model/words"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// A shown is the quantity of a surface or a curve, with all that is said about it.
type shown struct {
	*recommend.Result
	surface *sweep.Surface

	noun, unitName  string
	format          func(float64) string
	low, high, unit float64
	anySafe         bool
}

func shownIn(r *recommend.Result, surface *sweep.Surface) *shown {
	q := surface.Quantity
	s := &shown{Result: r, surface: surface, noun: q.Noun, format: q.Format, unit: 1}
	s.low, s.high, s.anySafe = costRange(surface.Cells)
	switch {
	case q.IsCost():
		s.noun, s.format = r.Objective.Noun(), r.Objective.Format
		s.unit, s.unitName = costScale(r.Objective, s.high)
	case q.Unit == report.Seconds:
		s.unitName = "Seconds"
	case q.Unit == report.Bytes && s.high >= units.MiB:
		s.unit, s.unitName = costScale(sweep.Disk, s.high)
	case q.Unit == report.Bytes:
		s.unitName = "Bytes"
	case q.Unit == report.Records && s.high >= 1e6:
		s.unit, s.unitName = 1e6, "Millions"
	case q.Unit == report.Records:
		s.unitName = "Records"
	default:
		s.unitName = "Count"
	}
	return s
}

func (s *shown) figure(name, title string, size Size) *Figure {
	if q := s.surface.Quantity; !q.IsCost() {
		name += "-" + q.Name
	}
	fig := newMainFigure(name, cmp.Or(title, s.finding()), size)
	fig.Subtitle = fmt.Sprintf("Predicted %s for %s.", s.noun, words.Clipped(s.Name, 50))
	fig.Footnote = s.whereStepsLie() + "\n" + s.held()
	return fig
}

// finding compares the values under the two markers.
func (s *shown) finding() string {
	name := strings.ToUpper(s.noun[:1]) + s.noun[1:]
	if q := s.surface.Quantity; q.OfPaper {
		name = q.Name
	}
	from, to := s.valueAt(s.Current), s.valueAt(s.Centre())
	if from == to {
		return name + ": " + to + " where marked"
	}
	return fmt.Sprintf("%s: from %s to %s", name, from, to)
}

func (s *shown) valueAt(c *recommend.Choice) string {
	if cell := s.surface.Under(&c.Settings); cell.Hazard == memory.Safe {
		return s.format(cell.Cost)
	}
	return "at risk"
}

// whereStepsLie follows Hadoop's formulas, so it says less beside the paper's.
func (s *shown) whereStepsLie() string {
	largest, at := s.Job.LargestMap(), s.Centre().Settings
	text := "The largest map emits " + units.FormatBytes(largest.Bytes) + "."
	if s.surface.Quantity.OfPaper || s.Job.Formulas == model.PaperFormulas || !at.Sorts() {
		return text
	}
	if mb := s.Job.OneSpillMB(at); mb > 0 {
		text += fmt.Sprintf(" It spills once from a buffer of %d MiB.", mb)
	}
	at.SortMB = s.Current.Settings.SortMB
	if spills := s.Job.Spills(largest, &at); spills > 1 {
		text += fmt.Sprintf(" At %d MiB, its %s merge in one pass from a factor of %d.",
			at.SortMB, words.Plural(spills, "spill"), spills)
	}
	return text
}

// held says where the chart holds the settings that it does not show.
func (s *shown) held() string {
	text := "The other settings are as now."
	if s.surface.Held != 0 {
		text = "Every point also has the recommended " + s.Centre().Settings.Only(s.surface.Held).Titled() + "."
	}
	if s.surface.Quantity.IsCost() && s.Followers.Has(setting.MapContainerMB) {
		text += " A larger buffer is charged for the larger container that it needs."
	}
	return text
}

// A markerLabel states the value that lies under a marker.
type markerLabel struct {
	at              *setting.Settings
	heading, detail string
}

// markerLabels gives today's cost beside the ring's, where the chart holds other changes.
func (s *shown) markerLabels() []markerLabel {
	axes := setting.Keys(s.surface.X.Key)
	if len(s.surface.Y.Values) > 1 || s.Grid.Keys().Has(s.surface.Y.Key) {
		axes.Add(s.surface.Y.Key)
	}
	label := func(role string, c *recommend.Choice) markerLabel {
		return markerLabel{&c.Settings, role + ": " + s.valueAt(c), c.Settings.Only(axes).Titled()}
	}
	role := "Current"
	if s.Memory.Unknown()&axes != 0 {
		role = "Assumed"
	}
	now := label(role, s.Current)
	if s.Changed() == 0 {
		return []markerLabel{now}
	}
	chosen, today := label("Recommended", s.Recommended), ""
	if s.surface.Quantity.IsCost() && s.Current.Hazard == memory.Safe {
		today = "; " + s.format(s.Current.Cost) + " without them"
	}
	switch {
	case s.Changed()&axes == 0:
		chosen.detail = "the changes are off the axes" + today
		return []markerLabel{chosen}
	case s.surface.Held != 0:
		now.heading, now.detail = role+" on the axes: "+s.valueAt(s.Current), "with the other changes"+today
	}
	return []markerLabel{now, chosen}
}

// colorScale is linear where the quantity reaches zero.
func (s *shown) colorScale() axis {
	switch {
	case !s.anySafe:
		return colorScale(s.unitName, 1, 1)
	case s.low <= 0:
		return linearAxis(s.unitName, s.low/s.unit, s.high/s.unit)
	}
	return colorScale(s.unitName, s.low/s.unit, s.high/s.unit)
}

// A step is the counts from one value up to the next step's, which share a colour.
type step struct {
	from  float64
	label string
}

// steps returns the scale of a count, and nil for any other quantity. The first counts have a step
// each, and later steps widen until there are few enough to tell apart.
func (s *shown) steps() (all []step) {
	const most = 10
	q := s.surface.Quantity
	if q.IsCost() || q.Unit != report.Count && q.Unit != report.Flag || !s.anySafe {
		return nil
	}
	var counts []float64
	for _, c := range s.surface.Cells {
		if c.Hazard == memory.Safe {
			counts = append(counts, c.Cost)
		}
	}
	slices.Sort(counts)
	counts = slices.Compact(counts)
	for growth := 1.0; all == nil || len(all) > most; growth *= 1.05 {
		all = nil
		for i := 0; i < len(counts); {
			from, last := counts[i], i
			for last+1 < len(counts) && counts[last+1] < math.Floor(from*growth) {
				last++
			}
			label := q.Format(from)
			if last > i {
				label += "–" + q.Format(counts[last])
			}
			all, i = append(all, step{from, label}), last+1
		}
	}
	return all
}
