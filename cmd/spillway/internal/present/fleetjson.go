package present

import (
	"spillway/scenarios/archive"
	"spillway/scenarios/export"
	"spillway/sweep"
	"spillway/sweep/fleet"
)

type fleetJSON struct {
	Jobs          int            `json:"jobs"`
	Recurring     int            `json:"recurring_jobs"`
	Skipped       []archive.Skip `json:"skipped"`
	Today         settingsJSON   `json:"today"`
	Settings      settingsJSON   `json:"settings"`
	Hours         figure         `json:"container_hours"`
	SavedHours    figure         `json:"saved_container_hours"`
	SavedInterval [2]figure      `json:"saved_interval"`
	Outcomes      []outcomeJSON  `json:"outcomes"`
	Warnings      []string       `json:"warnings"`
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
	Warnings        []string          `json:"warnings"`
}

func newFleetJSON(members []member, histories int, plan *fleet.Plan, skipped []archive.Skip, warnings []string) fleetJSON {
	out := fleetJSON{
		Jobs: histories, Recurring: len(members), Skipped: list(skipped),
		Today: settingsJSON(plan.Today.Only(fleet.Keys)), Settings: settingsJSON(plan.Settings.Only(fleet.Keys)),
		Hours: figure(sweep.GiBHours(plan.Before)), SavedHours: figure(sweep.GiBHours(plan.Before - plan.After)), Warnings: list(warnings),
		SavedInterval: [2]figure{figure(sweep.GiBHours(plan.Saving.Low)), figure(sweep.GiBHours(plan.Saving.High))},
	}
	for _, m := range members {
		o, own := m.outcome, m.own()
		out.Outcomes = append(out.Outcomes, outcomeJSON{
			Name: m.Name, User: m.User, Runs: m.Runs, Hours: figure(m.hours()),
			SavedByDefaults: figure(sweep.GiBHours(o.SavedByDefaults())), TimeChange: figure(m.timeChange()),
			SetsItself: settingsJSON(o.Settings.Only(o.Own)), HazardToday: o.Before.Hazard.Code(), HazardAfter: o.After.Hazard.Code(),
			SavedByOwn: figure(sweep.GiBHours(o.SavedByOwn())), Own: list(own.Properties), ByHand: list(own.ByHand), Warnings: list(m.scenario.Warnings),
		})
	}
	return out
}
