package present

import (
	"cmp"
	"fmt"
	"slices"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/plots"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

// Swept is a scenario with its sweep. Without charts it gets no figures.
type Swept struct {
	Scenario *scenarios.Scenario
	*recommend.Result
	Charts Charts
	// MoreReducers is the job tuned with the reducers that a diagnosis asks for. Only --across works it out.
	MoreReducers *recommend.Suggestion
}

// Charts are the main charts of a sweep. Title is for those of the first quantity.
type Charts struct {
	Surfaces, Curves []*sweep.Surface
	Title            string
	Size             plots.Size
}

func (s Swept) warnings() []string {
	all := s.Scenario.Warnings()
	if s.Verdict.Tuned() && s.Current.Hazard.Risky() {
		all = append(all, risks(s.Guard, &s.Current.Settings, "The current settings are at risk.")...)
	}
	if base := s.Base(); s.Verdict == recommend.NothingSafe && base != s.Current.Settings {
		all = append(all, risks(s.Guard, &base, "The settings given are at risk.")...)
	}
	if s.Verdict.Tuned() && s.Best == nil && (s.OwnGrid || s.Recommended == nil) {
		first, why := s.At(s.Grid, 0), ""
		if risks := s.Guard.Risks(&first); len(risks) > 0 {
			why = " " + s.Guard.Explain(risks[0], &first)
		}
		all = append(all, "None of the settings that were tried is safe"+s.butForAdvice()+"."+why)
	}
	if s.Centre().Settings.Compress && s.Job.CompressRatio == 0 && len(s.Job.Maps) > 0 {
		all = append(all, assumedRatio)
	}
	return append(all, s.Config.Cautions...)
}

// butForAdvice qualifies "none is safe" where only points that are never recommended are.
func (s Swept) butForAdvice() string {
	if s.Tally[memory.Safe] == 0 {
		return ""
	}
	return " without switching the combiner or compression"
}

var assumedRatio = fmt.Sprintf("No run had compression on, so it is assumed to leave %s of the bytes.",
	units.FormatPercent(model.AssumedCompressRatio))

func (s Swept) newValue(k setting.Key, v float64) page.Cell {
	switch now := s.Current.Settings.Get(k); {
	case !s.relative(k):
		return settingCell(k, v)
	case export.AtLeast(&s.Memory, &s.Guard.Facts).Has(k):
		return text(fmt.Sprintf("at least %.0f MiB", v))
	case k == setting.SortMB:
		return text(units.FormatNumber(v/now) + " times that")
	default:
		return text(fmt.Sprintf("%+.0f MiB", v-now))
	}
}

// relative reports whether a setting's new value can be given only as a change of the old.
func (s Swept) relative(k setting.Key) bool { return export.Relative(&s.Guard.Facts).Has(k) }

func (s Swept) currentValue(k setting.Key) page.Cell {
	if s.Memory.Unknown().Has(k) {
		return text("unknown")
	}
	return settingCell(k, s.Current.Settings.Get(k))
}

// Sweep reports a recommendation. Its first screen is the same page without the details.
func Sweep(s Swept) Report {
	r := Report{JSON: newSweepJSON(s), Diagnoses: s.Diagnoses}
	r.Brief = &page.Page{
		Finding: s.headline(), Context: describeJob(s.Scenario, s.Current.Prediction), Warnings: s.warnings(),
	}
	r.Page, r.Brief.Footer = *r.Brief, "Add --details for the whole report."
	both := func(sections ...page.Section) { r.Page.Add(sections...); r.Brief.Add(sections...) }
	given := said{}
	ailments := func(heading string) {
		r.Page.Add(page.Section{Heading: heading, Points: said{}.describe(s.Diagnoses, nil)})
		if len(s.Diagnoses) > 0 {
			main := cmp.Or(s.largestAilment(), &s.Diagnoses[0])
			r.Brief.Add(page.Section{Heading: heading, Points: given.describe(s.Diagnoses, main)})
		}
	}
	ailmentFirst := !s.Verdict.Tuned() || s.endangered() || s.largestAilment() != nil || s.Changed() == 0
	if ailmentFirst {
		ailments("What ails the job")
	}
	settings := configSection(s.Config, "")
	if caveat := s.Centre().Caveat; caveat != "" {
		settings.Points = append(slices.Clone(settings.Points), caveat)
	}
	both(settings)
	r.Page.Add(page.Section{Table: r.changesTable(s)})
	if !s.Verdict.Tuned() {
		both(page.Section{Heading: "Worth knowing", Points: slices.Concat(s.taken(), assumed(s.Scenario))})
		return r
	}
	r.Page.Add(page.Section{Heading: "Charts", Figures: figures(s)})
	both(page.Section{Heading: "Why", Points: slices.Concat(reasons(s), s.taken())},
		page.Section{Heading: "What these settings gain", Points: s.gains()})
	if !ailmentFirst {
		ailments("What else ails the job")
	}
	var nothingElse []string
	if s.Changed() == 0 && s.largestAilment() != nil {
		nothingElse = []string{"No other setting of the sort, the shuffle or memory is recommended."}
	}
	notes := slices.Concat(nothingElse, s.offers(given, true))
	if !s.Changed().Has(setting.SortFactor) { // whose reason says it
		notes = append(notes, s.manySpills()...)
	}
	r.Brief.Add(page.Section{Heading: "Worth knowing", Points: append(notes, assumed(s.Scenario)...)})
	r.Page.Add(
		page.Section{Heading: "Worth knowing", Points: slices.Concat(nothingElse, s.offers(said{}, false), s.aboutSpills())},
		page.Section{Heading: "Prediction, with 90% intervals", Table: r.summaryTable(s)},
		page.Section{Heading: "Alternatives that trade job time for memory-time", Table: r.tradeoffTable(s)},
		page.Section{Heading: searched(s), Table: r.rejectedTable(s)},
		page.Section{Heading: "Measured and assumed", Points: s.notes()},
	)
	return r
}

// memoryTime is the one name of that cost, with its meaning.
const memoryTime = "Memory-time (container size × run time)"

func (s Swept) gains() (points []string) {
	if s.Changed() == 0 {
		return nil
	}
	from, to := s.Current, s.Recommended
	change := func(subject string, o sweep.Objective) {
		before, after := o.FormatBoth(o.Cost(&from.Score), o.Cost(&to.Score))
		if before == after {
			points = append(points, fmt.Sprintf("%s stays at %s.", subject, before))
		} else {
			points = append(points, fmt.Sprintf("%s goes from %s to %s.", subject, before, after))
		}
	}
	subject := map[sweep.Objective]string{sweep.Disk: "Local disk traffic", sweep.MapTime: "Map time, with its shuffle,"}
	if name, ok := subject[s.Objective]; ok {
		change(name, s.Objective)
	}
	if from.JobSeconds > 0 {
		change("Job time", sweep.JobTime)
	}
	change(memoryTime, sweep.MemoryTime)
	last := describeTimes(s.Scenario)
	if gain := to.GainInterval; gain.Low != gain.High {
		last = fmt.Sprintf("The gain in %s has a 90%% interval of %s to %s. %s", s.Objective.Noun(),
			units.FormatPercent(gain.Low), units.FormatPercent(gain.High), last)
	}
	return append(points, last)
}

// notes leaves out what the times rest on where none is given.
func (s Swept) notes() []string {
	if s.Verdict.Tuned() {
		return basis(s.Scenario)
	}
	return assumed(s.Scenario)
}

func figures(s Swept) []*plots.Figure {
	c := &s.Charts
	if len(c.Surfaces)+len(c.Curves) == 0 || s.Verdict == recommend.NothingSorted {
		return nil
	}
	var all []*plots.Figure
	title := func(surface *sweep.Surface) string {
		if c.Title != "" && surface.Quantity.Name == slices.Concat(c.Surfaces, c.Curves)[0].Quantity.Name {
			return c.Title
		} else if surface.Quantity.IsCost() {
			return s.finding()
		}
		return "" // the chart states its own
	}
	for _, curve := range c.Curves {
		all = append(all, plots.Curve(c.Size, title(curve), s.Result, curve))
	}
	for _, surface := range c.Surfaces {
		all = append(all, plots.Surface(c.Size, title(surface), s.Result, surface))
	}
	all = append(all, plots.Phases(s.Result))
	if len(s.Slices) > 0 {
		all = append(all, plots.Slices(s.Result))
	}
	if len(s.Current.Timeline) > 0 {
		all = append(all, plots.Timeline(s.Result))
	}
	if len(s.Front) > 0 {
		all = append(all, plots.Tradeoff(s.Result))
	}
	return all
}

func (r *Report) changesTable(s Swept) *page.Table {
	table := r.newTable("changes", "Setting", "Current", "Recommended", "As good")
	for _, reason := range s.Reasons {
		k, asGood := reason.Key, ""
		if good := reason.AsGood; good.Low < good.High && !good.Holds(reason.From) && k.Param().Unit != setting.Switch {
			asGood = k.Display(good.Low) + " to " + k.Display(good.High)
		}
		table.Add(text(k.NameIn(s.Job.Hadoop)), s.currentValue(k), s.newValue(k, reason.To), text(asGood))
	}
	return table
}

func gainText(c *recommend.Suggestion) string {
	if c.GainInterval.Low == c.GainInterval.High {
		return units.FormatPercent(c.Gain)
	}
	return fmt.Sprintf("%s (%s to %s)", units.FormatPercent(c.Gain),
		units.FormatPercent(c.GainInterval.Low), units.FormatPercent(c.GainInterval.High))
}

func gainCell(c *recommend.Suggestion) page.Cell {
	return page.Number(c.Gain, func(float64) string { return gainText(c) })
}

func (r *Report) summaryTable(s Swept) *page.Table {
	table, choices := r.newTable("summary", "", "Current"), []*recommend.Suggestion{s.Current}
	if s.Changed() != 0 {
		table.Columns, choices = append(table.Columns, "Recommended"), append(choices, s.Recommended)
	}
	row := func(name string, cell func(*recommend.Suggestion) page.Cell) {
		cells := []page.Cell{text(name)}
		for _, c := range choices {
			cells = append(cells, cell(c))
		}
		table.Add(cells...)
	}
	timed := func(name string, side setting.Side, seconds func(*recommend.Suggestion) float64) {
		if seconds(s.Current) > 0 {
			row(name, func(c *recommend.Suggestion) page.Cell {
				spread := [...]float64{setting.Map: c.Spread, setting.Reduce: s.Job.ReducerSpread(c.Spread)}[side]
				return page.Number(seconds(c), func(v float64) string { return withRange(v, spread) })
			})
		}
	}
	if s.Objective == sweep.MapTime {
		timed("Map time, with its shuffle", setting.Map, func(c *recommend.Suggestion) float64 { return c.Cost })
	}
	timed("Job time", setting.Map, func(c *recommend.Suggestion) float64 { return c.JobSeconds })
	timed("Mean map", setting.Map, func(c *recommend.Suggestion) float64 { return c.Map.Seconds })
	timed("Mean reducer", setting.Reduce, func(c *recommend.Suggestion) float64 { return c.Reduce.Seconds })
	row("Memory-time", func(c *recommend.Suggestion) page.Cell { return memoryCell(c.MBSeconds) })
	row("Local disk traffic", func(c *recommend.Suggestion) page.Cell { return size(c.DiskBytes) })
	row("Records spilled by maps", func(c *recommend.Suggestion) page.Cell { return count(c.Map.Counters.SpilledRecords) })
	row("Largest map: spills", func(c *recommend.Suggestion) page.Cell { return count(float64(c.Spills)) })
	row("Largest map: merge passes", func(c *recommend.Suggestion) page.Cell {
		return count(float64(c.LargestMap().MergePasses))
	})
	row("Largest map: peak local disk", func(c *recommend.Suggestion) page.Cell {
		return size(c.LargestMap().PeakDiskBytes)
	})
	if s.Changed() != 0 {
		table.Add(text("Gain in "+s.Objective.Noun()), text(""), gainCell(s.Recommended))
	}
	return table
}

func (r *Report) tradeoffTable(s Swept) *page.Table {
	table := r.newTable("tradeoff", "Point", "Job time", "Time against now", "Memory-time",
		"Memory against now", "Changes")
	table.Shown = 12
	for i, c := range s.Tradeoff {
		if s.Verdict != recommend.NothingSorted {
			table.Add(count(float64(i+1)), seconds(c.JobSeconds), signedPercent(c.JobSeconds/s.Current.JobSeconds-1),
				memoryCell(c.MBSeconds), signedPercent(c.MBSeconds/s.Current.MBSeconds-1),
				text(stepsOrNone(c)))
		}
	}
	return table
}

func searched(s Swept) string {
	return fmt.Sprintf("Of the %s configurations that were tried, %s are safe", grouped(float64(s.Tally.Points())),
		grouped(float64(s.Tally[memory.Safe])))
}

func (r *Report) rejectedTable(s Swept) *page.Table {
	table := r.newTable("rejected", "Rejected", "Because the")
	for hazard, points := range s.Tally {
		if h := memory.Hazard(hazard); h != memory.Safe && points > 0 {
			table.Add(count(float64(points)), text(h.String()))
		}
	}
	return table
}
