package present

import (
	"fmt"
	"slices"

	"spillway/cmd/spillway/internal/outdir"
	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/memory"
	"spillway/plots"
	"spillway/sweep"
	"spillway/sweep/fleet"
	"spillway/sweep/recommend"
)

// Compare reports several sweeps side by side.
func Compare(all []Swept, c *fleet.Comparison) (r Report) {
	noun := all[0].Objective.Noun()
	r.Page = page.Page{Finding: compareFinding(all)}
	r.Page.Context = fmt.Sprintf("The table sets the predicted %s of each scenario against that of %s as it is.", noun,
		all[0].Name)
	out := compareJSON{Losses: [][]lossJSON{}}
	var drawn []*recommend.Result
	var surfaces []*sweep.Surface
	var notes []string
	wrong := page.Section{Heading: "What ails the jobs"}
	for i, s := range all {
		if s.Verdict.Tuned() {
			notes = append(notes, about(s.Name, slices.Concat(reasons(s), s.taken(), basis(s.Scenario)[:2]))...)
		}
		out.Scenarios, out.Losses = append(out.Scenarios, newSweepJSON(s)), append(out.Losses, newLossesJSON(c.Losses[i]))
		r.Page.Warnings = append(r.Page.Warnings, about(s.Name, s.warnings())...)
		wrong.Points = append(wrong.Points, about(s.Name, r.diagnosesSection(s.Diagnoses).Points)...)
		if len(s.Charts.Surfaces) > 0 {
			drawn, surfaces = append(drawn, s.Result), append(surfaces, s.Charts.Surfaces[0])
		}
	}
	out.Warnings = list(r.Page.Warnings)
	if one := c.Single; one != nil {
		out.Single = &singleJSON{settingsJSON(one.Values), newLossesJSON(one.Losses), newStepsJSON(one.Config)}
	}
	r.JSON = out

	r.Page.Add(page.Section{Table: r.scenariosTable(all)}, wrong)
	if losses := r.lossesTable(all, c); !slices.ContainsFunc(all, func(s Swept) bool { return !s.Verdict.Tuned() }) {
		r.Page.Add(page.Section{
			Heading: "Extra " + noun + " with another scenario's sort buffer, spill threshold and merge factor",
			Table:   losses, Points: aboutLosses(c),
		}, oneForAll(all, c.Single))
	}
	if len(surfaces) > 0 {
		r.Page.Add(page.Section{
			Heading: "Charts",
			Figures: []*plots.Figure{plots.Surfaces(r.Page.Finding, drawn, surfaces), plots.PhaseRows(drawn)},
		})
	}
	for i, s := range all {
		section := configSection(s.Config, fmt.Sprintf("%d-%s-", i+1, outdir.SafeName(s.Name)))
		section.Heading = "Configuration for " + s.Name
		r.Page.Add(section)
	}
	r.Page.Add(page.Section{Heading: "Reasons and assumptions", Points: notes})
	return r
}

// scenariosTable sets each scenario against the first as it is. Scripts have the changes in the middle of
// a row, and people at its end.
func (r *Report) scenariosTable(all []Swept) *page.Table {
	data := r.newTable("scenarios", "Scenario", "Current", "Recommended", "Gain, 90% interval", "Changes",
		"Current against first", "Recommended against first")
	shown := &page.Table{
		Columns: []string{"Scenario", "As it is", "Against first", "Tuned", "Against first", "Gain, 90% interval", "Changes"},
	}
	for _, s := range all {
		none := text("")
		now, tuned, gain, nowAgainst, tunedAgainst := none, none, none, none, none
		if s.Verdict.Tuned() {
			now, tuned = page.Number(s.Current.Cost, s.Objective.Format), page.Number(s.Centre().Cost, s.Objective.Format)
			now, tuned = ifAtRisk(s.Current, now), ifAtRisk(s.Centre(), tuned)
			gain = gainCell(s.Centre())
			if s.Verdict == recommend.MakeSafe && gain.Value < 0 {
				gain.Text = "safety only"
			}
		}
		if first := all[0]; s.Verdict.Tuned() && first.Verdict.Tuned() && first.Current.Cost > 0 {
			nowAgainst = signedPercent(s.Current.Cost/first.Current.Cost - 1)
			tunedAgainst = signedPercent(s.Centre().Cost/first.Current.Cost - 1)
		}
		data.Add(text(s.Name), now, tuned, gain, text(advised(s)), nowAgainst, tunedAgainst)
		shown.Add(text(s.Name), now, nowAgainst, tuned, tunedAgainst, gain, text(advised(s)))
	}
	return shown
}

// ifAtRisk marks the cost of settings under which the job may not finish.
func ifAtRisk(c *recommend.Suggestion, cost page.Cell) page.Cell {
	if c.Hazard.Risky() {
		cost.Text += ", at risk"
	}
	return cost
}

func advised(s Swept) string {
	switch s.Verdict {
	case recommend.NothingSafe:
		return "at risk, and no safe settings were found"
	case recommend.NotModelled:
		return "none: the native collector is not modelled"
	case recommend.Failed:
		if s.Changed() == 0 {
			return "none; the run died"
		}
		return "The run died. " + stepsOrNone(s.Centre())
	}
	return stepsOrNone(s.Centre())
}

func about(name string, sentences []string) (named []string) {
	for _, sentence := range sentences {
		named = append(named, name+": "+sentence)
	}
	return named
}

// compareFinding names the best scenario once each is tuned. Of those within the model's error, that is the first.
func compareFinding(all []Swept) string {
	var costs []float64
	for _, s := range all {
		if !s.Verdict.Tuned() || s.Recommended == nil {
			return s.Name + ": " + lower(s.finding())
		}
		costs = append(costs, s.Recommended.Cost)
	}
	first, least := all[0], slices.Min(costs)
	i := slices.IndexFunc(costs, func(cost float64) bool { return cost <= least*(1+model.Indifference) })
	best, noun, gain := all[i], first.Objective.Noun(), 1-costs[i]/first.Current.Cost
	switch {
	case !(gain > 0):
		return fmt.Sprintf("No scenario takes clearly less %s than %s as it is", noun, first.Name)
	case i == 0:
		return fmt.Sprintf("No scenario takes clearly less %[2]s than %[1]s, and tuning cuts that by %[3]s",
			first.Name, noun, units.FormatPercent(gain))
	}
	return fmt.Sprintf("%s takes the least %s: once tuned, %s less than %s as it is",
		best.Name, noun, units.FormatPercent(gain), first.Name)
}

func (r *Report) lossesTable(all []Swept, c *fleet.Comparison) *page.Table {
	table := r.newTable("losses", "Scenario")
	table.Retitled = map[string]string{}
	wordy := slices.ContainsFunc(all, func(s Swept) bool { return len(s.Name) > 16 })
	for i, s := range all {
		name, column := s.Name, "As "+s.Name
		if len(all) > 4 { // names would not fit a line
			name, column = fmt.Sprintf("%d %s", i+1, s.Name), fmt.Sprintf("As %d", i+1)
		} else if wordy {
			table.Retitled[column] = fmt.Sprintf("As row %d", i+1)
		}
		table.Columns = append(table.Columns, column)
		losses := c.Losses[i]
		if c.Single != nil {
			losses = append(slices.Clone(losses), c.Single.Losses[i])
		}
		row := []page.Cell{text(name)}
		for _, loss := range losses {
			switch {
			case !s.Verdict.Tuned():
				row = append(row, text(""))
			case loss.Hazard == memory.Safe:
				row = append(row, signedPercent(loss.Share))
			default:
				row = append(row, text("unsafe"))
			}
		}
		table.Add(row...)
	}
	if c.Single != nil {
		table.Columns = append(table.Columns, "One for all")
	}
	return table
}

func aboutLosses(c *fleet.Comparison) []string {
	points := []string{"Under another's values, a scenario keeps its other recommended settings. " +
		"One for all starts from today's."}
	gains := func(row []fleet.Loss) bool {
		return slices.ContainsFunc(row, func(l fleet.Loss) bool { return l.Hazard == memory.Safe && l.Share < -0.0005 })
	}
	if slices.ContainsFunc(c.Losses, gains) || c.Single != nil && gains(c.Single.Losses) {
		points = append(points, "A figure below zero is a gain that was too small or too unsure to recommend.")
	}
	if c.Single == nil {
		return append(points, "No single configuration is safe for all of them.")
	}
	return points
}

func oneForAll(all []Swept, one *fleet.Single) page.Section {
	if one == nil {
		return page.Section{}
	}
	section := configSection(one.Config, "one-for-all-")
	switch section.Heading = "One for all"; {
	case one.Config.Empty():
		section.Points = []string{"Keep the current settings. No one change gains enough for the scenarios together."}
	case len(one.Config.ByHand) > 0:
		section.Points = append([]string{"The scenarios need different steps to get the best values."}, section.Points...)
	}
	for i, c := range one.Each {
		if slower := slowdown(all[i].Current, c); slower >= model.Indifference/3 {
			section.Points = append(section.Points, "This slows "+all[i].Name+" by "+units.FormatPercent(slower)+".")
		}
	}
	return section
}

type compareJSON struct {
	Scenarios []sweepJSON  `json:"scenarios"`
	Losses    [][]lossJSON `json:"losses"`
	Single    *singleJSON  `json:"single"`
	Warnings  []string     `json:"warnings"`
}

type singleJSON struct {
	Settings settingsJSON `json:"settings"`
	Losses   []lossJSON   `json:"losses"`
	stepsJSON
}

type lossJSON struct {
	Share  figure `json:"share"`
	Hazard string `json:"hazard"`
}

func newLossesJSON(losses []fleet.Loss) []lossJSON {
	return each(losses, func(l *fleet.Loss) lossJSON { return lossJSON{figure(l.Share), l.Hazard.Code()} })
}
