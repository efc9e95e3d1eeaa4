package present

import (
	"fmt"
	"slices"

	"spillway/cmd/spillway/internal/outdir"
	"spillway/model"
	"spillway/plots"
	"spillway/plots/page"
	"spillway/sweep"
	"spillway/sweep/fleet"
)

// Compare reports several sweeps side by side.
func Compare(all []Swept, c *fleet.Comparison) (r Report) {
	noun := all[0].Objective.Noun()
	r.Page = page.Page{Finding: compareFinding(all), Context: fmt.Sprintf("Predicted %s of %d scenarios.", noun, len(all))}
	out := compareJSON{Losses: [][]lossJSON{}}
	table := r.newTable("scenarios", "Scenario", "Current", "Recommended", "Gain, 90% interval", "Changes")
	var surfaces []*sweep.Surface
	var notes []string
	for i, s := range all {
		table.Add(text(s.Name), page.Number(s.Current.Cost, s.Objective.Format), page.Number(s.Centre().Cost, s.Objective.Format),
			page.Number(s.Centre().Gain, func(float64) string { return gainText(s.Centre()) }), text(advised(s)))
		out.Scenarios, out.Losses = append(out.Scenarios, newSweepJSON(s)), append(out.Losses, newLossesJSON(c.Losses[i]))
		r.Page.Warnings = append(r.Page.Warnings, about(s.Name, s.warnings())...)
		notes = append(notes, about(s.Name, slices.Concat(reasons(s), s.config().ByHand, basis(s.Scenario)[:2]))...)
		surfaces = append(surfaces, s.Surface)
	}
	out.Warnings = list(r.Page.Warnings)
	if c.Single != nil {
		out.Single = &singleJSON{settingsJSON(*c.Single), newLossesJSON(c.SingleLosses)}
	}
	r.JSON = out

	r.Page.Add(
		page.Section{Table: table},
		page.Section{Heading: "What each loses with another's buffer, threshold and factor", Table: r.lossesTable(all, c), Points: []string{single(c)}},
	)
	if surfaces[0] != nil {
		r.Page.Add(page.Section{Heading: "Charts", Figures: []*plots.Figure{plots.Surfaces(r.Page.Finding, c.Results, surfaces), plots.PhaseRows(c.Results)}})
	}
	for i, s := range all {
		code := snippets(s.config(), fmt.Sprintf("%d-%s-", i+1, outdir.SafeName(s.Name)))
		r.Page.Add(page.Section{Heading: "Configuration for " + s.Name, Code: code})
	}
	r.Page.Add(page.Section{Heading: "Reasons and assumptions", Points: notes})
	return r
}

func advised(s Swept) string {
	if s.Verdict == sweep.NothingSafe {
		return "at risk, and no safe settings were found"
	}
	return changes(&s.Centre().Settings, s.Changed())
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
		if s.Changed() != 0 && s.Recommended.Gain > 0 {
			gains = append(gains, s.Recommended.Gain)
		}
	}
	noun := all[0].Objective.Noun()
	if len(gains) == 0 {
		return fmt.Sprintf("Tuning cuts the %s of none of the %d scenarios", noun, len(all))
	}
	span, which := model.FormatPercent(slices.Max(gains)), fmt.Sprintf("%d of the %d", len(gains), len(all))
	if least := model.FormatPercent(slices.Min(gains)); least != span {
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
			if loss.Hazard == model.Safe {
				row = append(row, signedPercent(loss.Share))
			} else {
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
	return "The best single configuration is " + c.Single.String() + ". Each scenario keeps its other recommended settings."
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
