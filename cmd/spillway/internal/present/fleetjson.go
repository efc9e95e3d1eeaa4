package present

import (
	"cmp"
	"slices"

	"spillway/scenarios/archive"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/export"
	"spillway/sweep/fleet"
)

type fleetJSON struct {
	Jobs          int            `json:"jobs"`
	Recurring     int            `json:"recurring_jobs"`
	Skipped       []archive.Skip `json:"skipped"`
	Today         settingsJSON   `json:"today"`
	Settings      settingsJSON   `json:"settings"`
	Try           *settingsJSON  `json:"try"`
	Hours         figure         `json:"container_hours"`
	SavedHours    figure         `json:"saved_container_hours"`
	SavedInterval [2]figure      `json:"saved_interval"`
	Diagnoses     []codeJSON     `json:"diagnoses"`
	Outcomes      []outcomeJSON  `json:"outcomes"`
	Warnings      []string       `json:"warnings"`
}

// A codeJSON adds up the diagnoses of one code.
type codeJSON struct {
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Jobs     int    `json:"jobs"`            // recurring jobs
	Hours    figure `json:"container_hours"` // that those jobs used
}

func sumByCode(members []member) []codeJSON {
	sums := []codeJSON{}
	for _, m := range members {
		var counted []string
		for _, d := range m.outcome.Diagnoses {
			i := slices.IndexFunc(sums, func(c codeJSON) bool { return c.Code == d.Code })
			if i < 0 {
				i, sums = len(sums), append(sums, codeJSON{Code: d.Code, Severity: d.Severity.String()})
			}
			if !slices.Contains(counted, d.Code) {
				sums[i].Jobs, sums[i].Hours, counted = sums[i].Jobs+1, sums[i].Hours+figure(m.hours()), append(counted, d.Code)
			}
		}
	}
	rank := func(c codeJSON) int { return slices.Index(diagnose.SeverityNames(), c.Severity) }
	slices.SortStableFunc(sums, func(a, b codeJSON) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(b.Hours, a.Hours)) })
	return sums
}

type outcomeJSON struct {
	Name            string            `json:"name"`
	User            string            `json:"user"`
	Runs            int               `json:"runs"`
	Hours           figure            `json:"container_hours"`
	SavedByDefaults figure            `json:"saved_by_defaults"`
	TimeChange      figure            `json:"time_change"`
	SetsItself      settingsJSON      `json:"sets_itself"`
	HazardToday     string            `json:"hazard_today"`
	HazardAfter     string            `json:"hazard_after"`
	SavedByOwn      figure            `json:"saved_by_own"`
	Own             []export.Property `json:"own_configuration"`
	ByHand          []string          `json:"by_hand"`
	Diagnoses       []diagnosisJSON   `json:"diagnoses"`
	Warnings        []string          `json:"warnings"`
}

func newFleetJSON(
	members []member, histories int, plan *fleet.Plan, skipped []archive.Skip, warnings []string,
) fleetJSON {
	out := fleetJSON{
		Jobs: histories, Recurring: len(members), Skipped: list(skipped), Diagnoses: sumByCode(members),
		Today: settingsJSON(plan.Today.Only(fleet.Keys)), Settings: settingsJSON(plan.Settings.Only(fleet.Keys)),
		Hours: figure(sweep.GiBHours(plan.Before)), SavedHours: figure(sweep.GiBHours(plan.Before - plan.After)),
		Warnings:      list(warnings),
		SavedInterval: [2]figure{figure(sweep.GiBHours(plan.Saving.Low)), figure(sweep.GiBHours(plan.Saving.High))},
	}
	if plan.Try != nil {
		out.Try = new(settingsJSON(plan.Try.Only(fleet.Keys)))
	}
	for _, m := range members {
		o, own := m.outcome, m.outcome.Config
		out.Outcomes = append(out.Outcomes, outcomeJSON{
			Name: m.Name, User: m.User, Runs: m.Runs, Hours: figure(m.hours()),
			SavedByDefaults: figure(sweep.GiBHours(o.SavedByDefaults())), TimeChange: figure(m.timeChange()),
			SetsItself: settingsJSON(o.Settings.Only(o.Own)), HazardToday: o.HazardBefore.Code(),
			HazardAfter: o.HazardAfter.Code(),
			SavedByOwn:  figure(sweep.GiBHours(o.SavedByOwn())), Own: list(own.Properties),
			ByHand: list(own.ByHand), Warnings: list(m.Warnings),
			Diagnoses: newDiagnosesJSON(o.Diagnoses),
		})
	}
	return out
}
