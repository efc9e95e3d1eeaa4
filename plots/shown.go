package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"spillway/internal/report"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// A shown is the quantity of a surface or a curve, with all that is said about it.
type shown struct {
	*recommend.Result
	surface *sweep.Surface

	noun      string
	format    func(float64) string
	unit      unit
	low, high float64 // of the safe cells; low > high if there are none
}

func shownIn(r *recommend.Result, surface *sweep.Surface) *shown {
	q := surface.Quantity
	low, high := valueRange(surface.Cells)
	if q.IsCost() {
		return &shown{r, surface, r.Objective.Noun(), r.Objective.Format, costUnit(r.Objective, high), low, high}
	}
	return &shown{r, surface, q.Noun, q.Format, unitFor(q.Unit, high), low, high}
}

// valueRange returns the least and greatest value of the safe cells: +Inf and 0 if there are none.
func valueRange(cells []sweep.Cell) (low, high float64) {
	low = math.Inf(1)
	for _, c := range cells {
		if c.Hazard == memory.Safe {
			low, high = min(low, c.Cost), max(high, c.Cost)
		}
	}
	return low, high
}

func (s *shown) isCount() bool {
	q := s.surface.Quantity
	return !q.IsCost() && (q.Unit == report.Count || q.Unit == report.Flag)
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (s *shown) figure(name, title string, size Size) *Figure {
	if q := s.surface.Quantity; !q.IsCost() {
		name += "-" + q.Name
	}
	fig := newMainFigure(name, cmp.Or(title, s.finding()), size)
	fig.Subtitle = fmt.Sprintf("Predicted %s for %s.", s.noun, words.Clipped(s.Name, 50))
	fig.footnote = s.whereStepsLie() + "\n" + s.held()
	return fig
}

// finding compares today's value with the recommendation's.
func (s *shown) finding() string {
	name := capitalized(s.noun)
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

// whereStepsLie names the buffer and the factor that spare the largest map a merge pass, by the same
// formulas as the quantity.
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
	if s.surface.Held == 0 {
		return "The other settings are as now."
	}
	return "Every point also has the recommended " + s.Centre().Settings.Only(s.surface.Held).Titled() + "."
}

// callouts state the values under the two markers. Where the chart holds other changes, the ring's value
// is not today's, so both are given.
func (s *shown) callouts(l *labeller, from, to vg.Point) {
	axes := setting.Keys(s.surface.X.Key)
	if len(s.surface.Y.Values) > 1 || s.Grid.Keys().Has(s.surface.Y.Key) {
		axes.Add(s.surface.Y.Key)
	}
	role, detail := "Current", s.Current.Settings.Only(axes).Titled()
	if s.Memory.Unknown()&axes != 0 {
		role = "Assumed"
	}
	if s.Changed() == 0 {
		l.callout(from, role+": "+s.valueAt(s.Current), detail)
		return
	}
	recommended, today := "Recommended: "+s.valueAt(s.Recommended), "Today, with no change: "+s.today()
	if s.Changed()&axes == 0 {
		l.callout(to, recommended, today)
		return
	}
	if s.surface.Held != 0 || s.valueAt(s.Current) != s.today() {
		role, detail = "With only the other changes", today
	}
	l.callout(from, role+": "+s.valueAt(s.Current), detail)
	l.callout(to, recommended, s.Recommended.Settings.Only(axes).Titled())
}

// withKey adds Hadoop's key to an axis's title, where there is one and it fits.
func (s *shown) withKey(title string, k setting.Key, room vg.Length) string {
	const letter = 4.8 // its mean width
	if name := k.NameIn(s.Job.Hadoop); k != setting.Combiner && vg.Length(len(title)+len(name)+3)*letter < room {
		return title + " (" + name + ")"
	}
	return title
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
	if !s.isCount() || s.low > s.high {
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
			label := s.format(from)
			if last > i {
				label += "–" + s.format(counts[last])
			}
			all, i = append(all, step{from, label}), last+1
		}
	}
	return all
}
