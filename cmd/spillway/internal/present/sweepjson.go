package present

import (
	"spillway/model/memory"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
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
	MoreMemory  *offerJSON        `json:"with_more_memory,omitempty"`
	Assumed     []string          `json:"assumed"`
	Diagnoses   []diagnosisJSON   `json:"diagnoses"`
	Taken       []string          `json:"memory_taken"`
	Reasons     []reasonJSON      `json:"reasons"`
	Properties  []export.Property `json:"configuration"`
	ByHand      []string          `json:"by_hand"`
	Tradeoff    []tradeoffJSON    `json:"tradeoff"`
	Advice      []string          `json:"advice"`
	Notes       []string          `json:"notes"`
	Warnings    []string          `json:"warnings"`
}

// An offerJSON is a choice beside the recommendation, with its own configuration.
type offerJSON struct {
	*choiceJSON
	Properties []export.Property `json:"configuration"`
	ByHand     []string          `json:"by_hand"`
}

type rejectedJSON struct {
	Hazard string `json:"hazard"`
	Points int64  `json:"points"`
}

type reasonJSON struct {
	Key string `json:"key"`
	// From is null where it is not known. To and AsGood are null where only a change can be given.
	From   *figure    `json:"from"`
	To     *figure    `json:"to"`
	AsGood *[2]figure `json:"as_good"`
	Add    figure     `json:"add,omitempty"`
	Why    string     `json:"why"`
}

type tradeoffJSON struct {
	JobSeconds figure       `json:"job_seconds"`
	MBSeconds  total        `json:"mb_seconds"`
	Changes    settingsJSON `json:"changes"`
}

func newSweepJSON(s Swept) sweepJSON {
	config := s.Config
	out := sweepJSON{
		Name: s.Name, Objective: s.Objective.String(), Verdict: s.Verdict.String(), Finding: s.headline(),
		Points: s.Tally.Points(), Feasible: s.Tally[memory.Safe], Evaluations: s.Evaluations,
		Current: s.choiceJSON(s.Current), Best: s.choiceJSON(s.Lowest),
		Recommended: s.choiceJSON(s.Recommended), Try: s.choiceJSON(s.Try),
		Properties: list(config.Properties), ByHand: list(config.ByHand),
		Advice: list(s.advice()), Notes: list(s.notes()), Warnings: list(s.warnings()),
		Assumed: keyNames(s.Memory.Unknown()), Diagnoses: newDiagnosesJSON(s.Diagnoses), Taken: list(s.taken()),
		Rejected: []rejectedJSON{}, Reasons: []reasonJSON{}, Tradeoff: []tradeoffJSON{},
	}
	for hazard, points := range s.Tally {
		if h := memory.Hazard(hazard); h != memory.Safe && points > 0 {
			out.Rejected = append(out.Rejected, rejectedJSON{h.Code(), points})
		}
	}
	for _, r := range s.Reasons {
		out.Reasons = append(out.Reasons, s.reasonJSON(r))
	}
	if more := s.Advice.MoreMemoryConfig; s.Advice.MoreMemory != nil {
		out.MoreMemory = &offerJSON{s.choiceJSON(s.Advice.MoreMemory), list(more.Properties), list(more.ByHand)}
	}
	for _, c := range s.Tradeoff {
		changes := c.Settings.Changes(&s.Current.Settings)
		changes.Keys &^= s.Guard.Unknown() & guessedMemory
		out.Tradeoff = append(out.Tradeoff, tradeoffJSON{figure(c.JobSeconds), total(c.MBSeconds), settingsJSON(changes)})
	}
	return out
}

func (s Swept) reasonJSON(r recommend.Reason) reasonJSON {
	out := reasonJSON{Key: r.Key.String(), Why: s.why(r)}
	if !s.Memory.Unknown().Has(r.Key) {
		out.From = new(figure(r.From))
	}
	if !s.relative(r.Key) {
		out.To, out.AsGood = new(figure(r.To)), new(interval(r.AsGood))
	} else if guessedMemory.Has(r.Key) {
		out.Add = figure(r.To - r.From)
	}
	return out
}
