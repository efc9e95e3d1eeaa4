package present

import (
	"spillway/model"
	"spillway/scenarios/export"
)

type sweepJSON struct {
	Name        string            `json:"name"`
	Objective   string            `json:"objective"`
	Verdict     string            `json:"verdict"`
	Finding     string            `json:"finding"`
	Points      int64             `json:"points"`
	Feasible    int64             `json:"feasible"`
	Evaluations int64             `json:"evaluations"`
	Rejected    []rejectedJSON    `json:"rejected"`
	Current     *choiceJSON       `json:"current"`
	Best        *choiceJSON       `json:"best"`
	Recommended *choiceJSON       `json:"recommended"`
	Try         *choiceJSON       `json:"try,omitempty"`
	Reasons     []reasonJSON      `json:"reasons"`
	Properties  []export.Property `json:"configuration"`
	ByHand      []string          `json:"by_hand"`
	Tradeoff    []tradeoffJSON    `json:"tradeoff"`
	Advice      []string          `json:"advice"`
	Notes       []string          `json:"notes"`
	Warnings    []string          `json:"warnings"`
}

type rejectedJSON struct {
	Hazard string `json:"hazard"`
	Points int64  `json:"points"`
}

type reasonJSON struct {
	Key    string    `json:"key"`
	From   figure    `json:"from"`
	To     figure    `json:"to"`
	AsGood [2]figure `json:"as_good"`
	Why    string    `json:"why"`
}

type tradeoffJSON struct {
	JobSeconds figure       `json:"job_seconds"`
	MBSeconds  total        `json:"mb_seconds"`
	Changes    settingsJSON `json:"changes"`
}

func newSweepJSON(s Swept) sweepJSON {
	config := s.config()
	out := sweepJSON{
		Name: s.Name, Objective: s.Objective.String(), Verdict: s.Verdict.String(), Finding: s.Finding(),
		Points: s.Tally.Points(), Feasible: s.Tally[model.Safe], Evaluations: s.Evaluations,
		Current: newChoiceJSON(s.Job, s.Current), Best: newChoiceJSON(s.Job, s.Lowest),
		Recommended: newChoiceJSON(s.Job, s.Recommended), Try: newChoiceJSON(s.Job, s.Try),
		Properties: list(config.Properties), ByHand: list(config.ByHand),
		Advice: list(advice(s)), Notes: basis(s.Scenario), Warnings: list(s.warnings()),
		Rejected: []rejectedJSON{}, Reasons: []reasonJSON{}, Tradeoff: []tradeoffJSON{},
	}
	for hazard, points := range s.Tally {
		if h := model.Hazard(hazard); h != model.Safe && points > 0 {
			out.Rejected = append(out.Rejected, rejectedJSON{h.Code(), points})
		}
	}
	for _, r := range s.Reasons {
		out.Reasons = append(out.Reasons, reasonJSON{r.Key.String(), figure(r.From), figure(r.To), interval(r.AsGood), r.Why})
	}
	for _, c := range s.Tradeoff {
		out.Tradeoff = append(out.Tradeoff, tradeoffJSON{figure(c.JobSeconds), total(c.MBSeconds), settingsJSON(c.Settings.Only(c.Settings.Diff(&s.Current.Settings)))})
	}
	return out
}
