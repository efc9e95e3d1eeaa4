package present

import (
	"cmp"
	"slices"

	"spillway/model/setting"
	"spillway/scenarios/archive"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/export"
	"spillway/sweep/fleet"
)

type fleetJSON struct {
	Jobs          int               `json:"jobs"`
	Recurring     int               `json:"recurring_jobs"`
	Skipped       []archive.Skip    `json:"skipped"`
	Today         settingsJSON      `json:"today"`
	Settings      settingsJSON      `json:"settings"`
	Try           *settingsJSON     `json:"try"`
	Hours         figure            `json:"container_hours"`
	SavedHours    figure            `json:"saved_container_hours"`
	SavedInterval [2]figure         `json:"saved_interval"`
	Configuration []export.Property `json:"configuration"`
	ByHand        []string          `json:"by_hand"`
	WastedHours   figure            `json:"wasted_container_hours"`
	LostHours     figure            `json:"lost_container_hours"`
	Users         []useJSON         `json:"users"`
	Queues        []useJSON         `json:"queues"`
	Fixes         []fixJSON         `json:"fix_first"`
	Diagnoses     []codeJSON        `json:"diagnoses"`
	Outcomes      []outcomeJSON     `json:"outcomes"`
	Warnings      []string          `json:"warnings"`
}

// A codeJSON adds up the diagnoses of one code.
type codeJSON struct {
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Jobs     int    `json:"jobs"`            // recurring jobs
	Hours    figure `json:"container_hours"` // that those jobs used
	Wasted   figure `json:"wasted_container_hours"`
}

func newCodesJSON(jobs []*fleet.Outcome, codes []fleet.Use) []codeJSON {
	severities := map[string]diagnose.Severity{}
	for _, o := range jobs {
		for _, d := range o.Diagnoses {
			severities[d.Code] = d.Severity
		}
	}
	sums := []codeJSON{}
	for _, u := range newUsesJSON(codes) {
		sums = append(sums, codeJSON{u.Name, severities[u.Name].String(), u.Jobs, u.Hours, u.Wasted})
	}
	slices.SortStableFunc(sums, func(a, b codeJSON) int { return cmp.Compare(severities[a.Code], severities[b.Code]) })
	return sums
}

type outcomeJSON struct {
	ID              string            `json:"job_id"`
	Name            string            `json:"name"`
	User            string            `json:"user"`
	Runs            int               `json:"runs"`
	Hours           figure            `json:"container_hours"`
	Wasted          figure            `json:"wasted_container_hours"`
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
	jobs []*fleet.Outcome, histories int, plan *fleet.Plan, ledger *fleet.Ledger, fixes []fleet.Fix,
	skipped []archive.Skip, warnings []string,
) fleetJSON {
	// A heap is text among numbers, so scripts meet one only where it changes.
	keys := plan.Shown&^setting.Heaps | plan.Settings.Diff(&plan.Today)
	out := fleetJSON{
		Jobs: histories, Recurring: len(jobs), Skipped: list(skipped), Diagnoses: newCodesJSON(jobs, ledger.Codes),
		Configuration: list(plan.Config.Properties), ByHand: list(plan.Config.ByHand),
		WastedHours: figure(sweep.GiBHours(ledger.Total.WastedMBSeconds)),
		LostHours:   figure(sweep.GiBHours(ledger.Lost.WastedMBSeconds)),
		Users:       newUsesJSON(ledger.Users), Queues: newUsesJSON(ledger.Queues), Fixes: []fixJSON{},
		Today: settingsJSON(plan.Today.Only(keys)), Settings: settingsJSON(plan.Settings.Only(keys)),
		Hours: figure(sweep.GiBHours(ledger.Total.MBSeconds)), SavedHours: figure(sweep.GiBHours(plan.Before - plan.After)),
		Warnings:      list(warnings),
		SavedInterval: [2]figure{figure(sweep.GiBHours(plan.Saving.Low)), figure(sweep.GiBHours(plan.Saving.High))},
	}
	if plan.Try != nil {
		out.Try = new(settingsJSON(plan.Try.Only(keys)))
	}
	for _, f := range fixes[:min(len(fixes), shownJobs)] {
		out.Fixes = append(out.Fixes, newFixJSON(f))
	}
	for _, o := range jobs {
		own := o.Config
		out.Outcomes = append(out.Outcomes, outcomeJSON{
			ID: o.Of.ID, Name: o.Name, User: o.Of.User, Runs: o.Of.Runs, Hours: figure(sweep.GiBHours(o.Of.MBSeconds)),
			Wasted:          figure(sweep.GiBHours(o.Wasted())),
			SavedByDefaults: figure(sweep.GiBHours(o.SavedByDefaults())), TimeChange: figure(timeChange(o)),
			SetsItself: settingsJSON(o.Settings.Only(o.Own)), HazardToday: o.HazardBefore.Code(),
			HazardAfter: o.HazardAfter.Code(),
			SavedByOwn:  figure(sweep.GiBHours(o.SavedByOwn())), Own: list(own.Properties),
			ByHand: list(own.ByHand), Warnings: list(o.Of.Warnings),
			Diagnoses: newDiagnosesJSON(o.Diagnoses),
		})
	}
	return out
}
