package present

import (
	"fmt"
	"slices"

	"spillway/cmd/spillway/internal/outdir"
	"spillway/cmd/spillway/internal/page"
	"spillway/model/memory"
	"spillway/model/units"
	"spillway/plots"
	"spillway/sweep"
	"spillway/sweep/fleet"
	"spillway/sweep/recommend"
)

// Compare reports several sweeps side by side.
func Compare(all []Swept, c *fleet.Comparison) (r Report) {
	noun := all[0].Objective.Noun()
	r.Page = page.Page{Finding: compareFinding(all), Context: fmt.Sprintf("Predicted %s of %d scenarios.", noun, len(all))}
	out := compareJSON{Losses: [][]lossJSON{}}
	table := r.newTable("scenarios", "Scenario", "Current", "Recommended", "Gain, 90% interval", "Changes")
	var drawn []*recommend.Result
	var surfaces []*sweep.Surface
	var notes []string
	wrong := page.Section{Heading: "What ails the jobs"}
	for i, s := range all {
		if s.Verdict.Tuned() {
			table.Add(text(s.Name), page.Number(s.Current.Cost, s.Objective.Format),
				page.Number(s.Centre().Cost, s.Objective.Format),
				page.Number(s.Centre().Gain, func(float64) string { return gainText(s.Centre()) }), text(advised(s)))
			notes = append(notes, about(s.Name, slices.Concat(reasons(s), s.Config.ByHand, s.taken(), basis(s.Scenario)[:2]))...)
		} else {
			table.Add(text(s.Name), text(""), text(""), text(""), text(advised(s)))
		}
		out.Scenarios, out.Losses = append(out.Scenarios, newSweepJSON(s)), append(out.Losses, newLossesJSON(c.Losses[i]))
		r.Page.Warnings = append(r.Page.Warnings, about(s.Name, s.warnings())...)
		wrong.Points = append(wrong.Points, about(s.Name, r.diagnosesSection(s.Diagnoses).Points)...)
		if len(s.Charts.Surfaces) > 0 {
			drawn, surfaces = append(drawn, s.Result), append(surfaces, s.Charts.Surfaces[0])
		}
	}
	out.Warnings = list(r.Page.Warnings)
	if c.Single != nil {
		out.Single = &singleJSON{settingsJSON(*c.Single), newLossesJSON(c.SingleLosses)}
	}
	r.JSON = out

	r.Page.Add(page.Section{Table: table}, wrong)
	if losses := r.lossesTable(all, c); !slices.ContainsFunc(all, func(s Swept) bool { return !s.Verdict.Tuned() }) {
		r.Page.Add(page.Section{
			Heading: "Extra " + noun + " with another scenario's sort buffer, spill threshold and merge factor",
			Table:   losses, Points: []string{single(c)},
		})
	}
	if len(surfaces) > 0 {
		r.Page.Add(page.Section{
			Heading: "Charts",
			Figures: []*plots.Figure{plots.Surfaces(r.Page.Finding, drawn, surfaces), plots.PhaseRows(drawn)},
		})
	}
	for i, s := range all {
		code := snippets(s.Config, fmt.Sprintf("%d-%s-", i+1, outdir.SafeName(s.Name)))
		r.Page.Add(page.Section{Heading: "Configuration for " + s.Name, Code: code})
	}
	r.Page.Add(page.Section{Heading: "Reasons and assumptions", Points: notes})
	return r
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
		return "the run died; its cure: " + s.changesTo(s.Centre())
	}
	return s.changesTo(s.Centre())
}

func about(name string, sentences []string) (named []string) {
	for _, sentence := range sentences {
		named = append(named, name+": "+sentence)
	}
	return named
}

func compareFinding(all []Swept) string {
	var gains []float64
	for _, s := range all {
		if s.Verdict == recommend.Failed {
			return s.Name + ": " + lower(s.finding())
		}
		if s.Changed() != 0 && s.Recommended.Gain > 0 {
			gains = append(gains, s.Recommended.Gain)
		}
	}
	noun := all[0].Objective.Noun()
	if len(gains) == 0 {
		return fmt.Sprintf("Tuning cuts the %s of none of the %d scenarios", noun, len(all))
	}
	span, which := units.FormatPercent(slices.Max(gains)), fmt.Sprintf("%d of the %d", len(gains), len(all))
	if least := units.FormatPercent(slices.Min(gains)); least != span {
		span = least + " to " + span
	}
	if len(gains) == len(all) {
		which = fmt.Sprintf("each of the %d", len(all))
	}
	return fmt.Sprintf("Tuning cuts %s by %s in %s scenarios", noun, span, which)
}

func (r *Report) lossesTable(all []Swept, c *fleet.Comparison) *page.Table {
	table := r.newTable("losses", "Scenario")
	for i, s := range all {
		name, column := s.Name, "As "+s.Name
		if len(all) > 4 { // names would not fit a line
			name, column = fmt.Sprintf("%d %s", i+1, s.Name), fmt.Sprintf("As %d", i+1)
		}
		table.Columns = append(table.Columns, column)
		losses := c.Losses[i]
		if c.Single != nil {
			losses = append(slices.Clone(losses), c.SingleLosses[i])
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

func single(c *fleet.Comparison) string {
	if c.Single == nil {
		return "No single configuration is safe for all of them."
	}
	return "The best single configuration is " + c.Single.String() +
		". Each scenario keeps its other recommended settings."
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
}

type lossJSON struct {
	Share  figure `json:"share"`
	Hazard string `json:"hazard"`
}

func newLossesJSON(losses []fleet.Loss) (out []lossJSON) {
	for _, loss := range losses {
		out = append(out, lossJSON{figure(loss.Share), loss.Hazard.Code()})
	}
	return out
}
