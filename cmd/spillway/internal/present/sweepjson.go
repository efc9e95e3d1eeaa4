package present

import (
	"slices"

	"spillway/model/memory"
	"spillway/sweep/recommend"
)

type sweepJSON struct {
	Name         string            `json:"name"`
	Launcher     string            `json:"launcher"`
	Objective    string            `json:"objective"`
	Verdict      string            `json:"verdict"`
	Finding      string            `json:"finding"`
	Points       int64             `json:"points"`
	Feasible     int64             `json:"feasible"`
	Evaluations  int64             `json:"evaluations"`
	Rejected     []rejectedJSON    `json:"rejected"`
	Current      *suggestionJSON   `json:"current"`
	Best         *suggestionJSON   `json:"best"`
	Recommended  *suggestionJSON   `json:"recommended"`
	Try          *suggestionJSON   `json:"try,omitempty"`
	MoreMemory   *suggestionJSON   `json:"with_more_memory,omitempty"`
	Offers       []*suggestionJSON `json:"offers"`
	MoreReducers *suggestionJSON   `json:"with_more_reducers,omitempty"`
	Assumed      []string          `json:"assumed"`
	Diagnoses    []diagnosisJSON   `json:"diagnoses"`
	Taken        []string          `json:"memory_taken"`
	Reasons      []reasonJSON      `json:"reasons"`
	stepsJSON
	Tradeoff []tradeoffJSON `json:"tradeoff"`
	Advice   []string       `json:"advice"`
	Notes    []string       `json:"notes"`
	Warnings []string       `json:"warnings"`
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
	stepsJSON
}

func newSweepJSON(s Swept) sweepJSON {
	out := sweepJSON{
		Name: s.Name, Launcher: s.Memory.Launch.Launcher.String(), Objective: s.Objective.String(),
		Verdict: s.Verdict.String(), Finding: s.headline(),
		Points: s.Tally.Points(), Feasible: s.Tally[memory.Safe], Evaluations: s.Evaluations, Rejected: []rejectedJSON{},
		Current: s.suggestionJSON(s.Current), Best: s.suggestionJSON(s.Lowest), Recommended: s.suggestionJSON(s.Recommended),
		Try: s.suggestionJSON(s.Offer(recommend.Trial)), MoreMemory: s.suggestionJSON(s.Offer(recommend.MoreMemory)),
		Offers:       each(s.Offers, func(c **recommend.Suggestion) *suggestionJSON { return s.suggestionJSON(*c) }),
		MoreReducers: s.suggestionJSON(s.MoreReducers), stepsJSON: newStepsJSON(s.Config),
		Advice: list(slices.Concat(s.offers(said{}, false), s.aboutSpills())),
		Notes:  list(s.notes()), Warnings: list(s.warnings()),
		Assumed: keyNames(s.Memory.Unknown()), Diagnoses: newDiagnosesJSON(s.Diagnoses), Taken: list(s.taken()),
		Reasons: each(s.Reasons, s.reasonJSON), Tradeoff: each(s.Tradeoff, s.tradeoffJSON),
	}
	for hazard, points := range s.Tally {
		if h := memory.Hazard(hazard); h != memory.Safe && points > 0 {
			out.Rejected = append(out.Rejected, rejectedJSON{h.Code(), points})
		}
	}
	return out
}

func (s Swept) tradeoffJSON(point **recommend.Suggestion) tradeoffJSON {
	c := *point
	changes := c.Settings.Only(c.Changed &^ (s.Guard.Unknown() & guessedMemory))
	return tradeoffJSON{figure(c.JobSeconds), total(c.MBSeconds), settingsJSON(changes), newStepsJSON(c.Config)}
}

func (s Swept) reasonJSON(r *recommend.Reason) reasonJSON {
	out := reasonJSON{Key: r.Key.String(), Why: s.why(*r)}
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
