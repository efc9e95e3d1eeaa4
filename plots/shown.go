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

// finding compares today's value with the recommendation's.
func (s *shown) finding() string {
	name := strings.ToUpper(s.noun[:1]) + s.noun[1:]
	if q := s.surface.Quantity; q.OfPaper {
		name = q.Name
	}
	if s.Changed() == 0 {
		return name + ": " + s.today() + " today"
	}
	return fmt.Sprintf("%s: %s today, and %s as recommended", name, s.today(), s.valueAt(s.Centre()))
}

// today is the value under the current settings, which need have no cell.
func (s *shown) today() string {
	if s.Current.Hazard != memory.Safe {
		return "at risk"
	}
	return s.format(s.surface.Today)
}

func (s *shown) valueAt(c *recommend.Suggestion) string {
	if cell := s.surface.Under(&c.Settings); cell.Hazard == memory.Safe {
		return s.format(cell.Cost)
	}
	return "at risk"
}

// whereStepsLie follows the formulas that the quantity comes from.
func (s *shown) whereStepsLie() string {
	largest, at := s.Job.LargestMap(), s.Centre().Settings
	text := "The largest map emits " + units.FormatBytes(largest.Bytes) + "."
	if !at.Sorts() {
		return text
	}
	oneSpillMB := s.Job.OneSpillMB(at)
	at.SortMB = s.Current.Settings.SortMB
	spills := s.Job.Spills(largest, &at)
	if s.surface.Quantity.OfPaper || s.Job.Formulas == model.PaperFormulas {
		spills = model.NewEvaluator(s.Job, at, model.MapsOnly).ByPaper().NumSpills
	} else if oneSpillMB > 0 {
		text += fmt.Sprintf(" It spills once from a buffer of %d MiB.", oneSpillMB)
	}
	if spills > 1 {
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
		text += " " + chargeNote
	}
	return text
}

const chargeNote = "A larger buffer is charged for the larger container that it needs."

// A markerLabel states the value that lies under a marker.
type markerLabel struct {
	at              *setting.Settings
	heading, detail string
}

// markerLabels gives today's value beside the ring's, where the chart holds other changes.
func (s *shown) markerLabels() []markerLabel {
	axes := setting.Keys(s.surface.X.Key)
	if len(s.surface.Y.Values) > 1 || s.Grid.Keys().Has(s.surface.Y.Key) {
		axes.Add(s.surface.Y.Key)
	}
	label := func(role string, c *recommend.Suggestion) markerLabel {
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
	chosen, today := label("Recommended", s.Recommended), "Today, with no change: "+s.today()
	switch {
	case s.Changed()&axes == 0:
		chosen.detail = today
		return []markerLabel{chosen}
	case s.surface.Held != 0 || s.valueAt(s.Current) != s.today():
		now.heading, now.detail = "With only the other changes: "+s.valueAt(s.Current), today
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
