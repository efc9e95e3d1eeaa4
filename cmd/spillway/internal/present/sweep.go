package present

import (
	"fmt"
	"slices"

	"spillway/model"
	"spillway/plots"
	"spillway/plots/page"
	"spillway/scenarios"
	"spillway/scenarios/export"
	"spillway/sweep"
)

// Swept is a scenario with its sweep. Without a surface it gets no figures.
type Swept struct {
	Scenario *scenarios.Scenario
	*sweep.Result
	Surface *sweep.Surface
}

func (s Swept) config() export.Config { return export.Job(s.Scenario, &s.Centre().Settings) }

func (s Swept) warnings() []string {
	config := s.config()
	return slices.Concat(s.Scenario.Warnings, s.Warnings, config.Cautions)
}

// Sweep reports a recommendation.
func Sweep(s Swept) (r Report) {
	r.Page = page.Page{Finding: s.Finding(), Context: describeJob(s.Scenario, s.Current.Prediction), Warnings: s.warnings()}
	r.JSON = newSweepJSON(s)
	config := s.config()
	r.Page.Add(
		page.Section{Table: r.changesTable(s)},
		page.Section{Heading: "Configuration", Code: snippets(config, ""), Points: config.ByHand},
		page.Section{Heading: "Charts", Figures: figures(s)},
		page.Section{Heading: "Why", Points: reasons(s)},
		page.Section{Heading: "Prediction, with 90% intervals", Table: r.summaryTable(s)},
		page.Section{Heading: "Time against memory", Table: r.tradeoffTable(s)},
		page.Section{Heading: "Worth knowing", Points: advice(s)},
		page.Section{Heading: searched(s), Table: r.rejectedTable(s)},
		page.Section{Heading: "Measured and assumed", Points: basis(s.Scenario)},
	)
	return r
}

func snippets(c export.Config, filePrefix string) []page.Code {
	if len(c.Properties) == 0 {
		return nil
	}
	return []page.Code{
		{Caption: "As options of hadoop jar, after the class name:", File: filePrefix + "flags.txt", Text: c.Flags()},
		{Caption: "As a file for -conf:", File: filePrefix + "job-conf.xml", Text: c.XML()},
		{Caption: "For Hive on MapReduce:", File: filePrefix + "hive.sql", Text: c.Hive()},
	}
}

func figures(s Swept) []*plots.Figure {
	if s.Surface == nil || s.Verdict == sweep.NothingSorted {
		return nil
	}
	all := []*plots.Figure{plots.Surface(s.Result, s.Surface), plots.Phases(s.Result)}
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
		if good := reason.AsGood; good.Low < good.High && k.Param().Unit != model.Switch {
			asGood = k.Display(good.Low) + " to " + k.Display(good.High)
		}
		table.Add(text(k.NameIn(s.Job.Hadoop)), setting(k, reason.From), setting(k, reason.To), text(asGood))
	}
	return table
}

func reasons(s Swept) (points []string) {
	for _, reason := range s.Reasons {
		points = append(points, fmt.Sprintf("%s: %s.", reason.Key.Param().Title, reason.Why))
	}
	return points
}

func gainText(c *sweep.Choice) string {
	if c.GainInterval.Low == c.GainInterval.High {
		return model.FormatPercent(c.Gain)
	}
	return fmt.Sprintf("%s (%s to %s)", model.FormatPercent(c.Gain), model.FormatPercent(c.GainInterval.Low), model.FormatPercent(c.GainInterval.High))
}

func advice(s Swept) []string {
	if s.Try == nil {
		return s.Advice
	}
	try := &s.Try.Settings
	return append([]string{fmt.Sprintf("One more run would settle whether this does better: %s. It promises a gain of %s. Import both runs together.",
		changes(try, try.Diff(&s.Current.Settings)), gainText(s.Try))}, s.Advice...)
}

func (r *Report) summaryTable(s Swept) *page.Table {
	table, choices := r.newTable("summary", "", "Current"), []*sweep.Choice{s.Current}
	if s.Changed() != 0 {
		table.Columns, choices = append(table.Columns, "Recommended"), append(choices, s.Recommended)
	}
	row := func(name string, cell func(*sweep.Choice) page.Cell) {
		cells := []page.Cell{text(name)}
		for _, c := range choices {
			cells = append(cells, cell(c))
		}
		table.Add(cells...)
	}
	timed := func(name string, seconds func(*sweep.Choice) float64) {
		if seconds(s.Current) > 0 {
			row(name, func(c *sweep.Choice) page.Cell {
				return page.Number(seconds(c), func(v float64) string {
					return fmt.Sprintf("%s (%s)", model.FormatSeconds(v), timeRange(model.Around(v, c.Spread)))
				})
			})
		}
	}
	if s.Objective == sweep.MapTime {
		timed("Map time, with its shuffle", func(c *sweep.Choice) float64 { return c.Cost })
	}
	timed("Job time", func(c *sweep.Choice) float64 { return c.JobSeconds })
	timed("Mean map", func(c *sweep.Choice) float64 { return c.Map.Seconds })
	timed("Mean reducer", func(c *sweep.Choice) float64 { return c.Reduce.Seconds })
	row("Memory-time", func(c *sweep.Choice) page.Cell { return page.Number(c.MBSeconds, sweep.MemoryTime.Format) })
	row("Local disk traffic", func(c *sweep.Choice) page.Cell { return size(c.DiskBytes) })
	row("Records spilled by maps", func(c *sweep.Choice) page.Cell { return count(c.Map.Counters.SpilledRecords) })
	row("Largest map: spills", func(c *sweep.Choice) page.Cell { return count(float64(c.Spills)) })
	row("Largest map: merge passes", func(c *sweep.Choice) page.Cell { return count(float64(c.LargestMap().MergePasses)) })
	row("Largest map: peak local disk", func(c *sweep.Choice) page.Cell { return size(c.LargestMap().PeakDiskBytes) })
	if s.Changed() != 0 {
		table.Add(text("Gain in "+s.Objective.Noun()), text(""), page.Number(s.Recommended.Gain, func(float64) string { return gainText(s.Recommended) }))
	}
	return table
}

func (r *Report) tradeoffTable(s Swept) *page.Table {
	table := r.newTable("tradeoff", "Point", "Job time", "Time against now", "Memory-time", "Memory against now", "Changes")
	table.Shown = 12
	for i, c := range s.Tradeoff {
		if s.Verdict != sweep.NothingSorted {
			table.Add(count(float64(i+1)), seconds(c.JobSeconds), signedPercent(c.JobSeconds/s.Current.JobSeconds-1),
				page.Number(c.MBSeconds, sweep.MemoryTime.Format), signedPercent(c.MBSeconds/s.Current.MBSeconds-1),
				text(changes(&c.Settings, c.Settings.Diff(&s.Current.Settings))))
		}
	}
	return table
}

func searched(s Swept) string {
	return fmt.Sprintf("Of %s points, %s are safe", grouped(float64(s.Tally.Points())), grouped(float64(s.Tally[model.Safe])))
}

func (r *Report) rejectedTable(s Swept) *page.Table {
	table := r.newTable("rejected", "Rejected", "Because the")
	for hazard, points := range s.Tally {
		if h := model.Hazard(hazard); h != model.Safe && points > 0 {
			table.Add(count(float64(points)), text(h.String()))
		}
	}
	return table
}
