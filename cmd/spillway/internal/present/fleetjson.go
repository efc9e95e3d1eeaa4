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
	Jobs          int            `json:"jobs"`
	Recurring     int            `json:"recurring_jobs"`
	Skipped       []archive.Skip `json:"skipped"`
	Today         settingsJSON   `json:"today"`
	Settings      settingsJSON   `json:"settings"`
	Try           *settingsJSON  `json:"try"`
	Hours         figure         `json:"container_hours"`
	SavedHours    figure         `json:"saved_container_hours"`
	SavedInterval [2]figure      `json:"saved_interval"`
	stepsJSON
	WastedHours figure        `json:"wasted_container_hours"`
	LostHours   figure        `json:"lost_container_hours"`
	Users       []useJSON     `json:"users"`
	Queues      []useJSON     `json:"queues"`
	Fixes       []fixJSON     `json:"fix_first"`
	Diagnoses   []codeJSON    `json:"diagnoses"`
	Outcomes    []outcomeJSON `json:"outcomes"`
	Warnings    []string      `json:"warnings"`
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
	ID              string             `json:"job_id"`
	Name            string             `json:"name"`
	User            string             `json:"user"`
	Runs            int                `json:"runs"`
	Hours           figure             `json:"container_hours"`
	Wasted          figure             `json:"wasted_container_hours"`
	SavedByDefaults figure             `json:"saved_by_defaults"`
	TimeChange      figure             `json:"time_change"`
	SetsItself      settingsJSON       `json:"sets_itself"`
	HazardToday     string             `json:"hazard_today"`
	HazardAfter     string             `json:"hazard_after"`
	SavedByOwn      figure             `json:"saved_by_own"`
	Own             []export.Property  `json:"own_configuration"`
	ByHand          []string           `json:"by_hand"`
	Diagnoses       []runDiagnosisJSON `json:"diagnoses"`
	Warnings        []string           `json:"warnings"`
}

// A runDiagnosisJSON names the run that it is of.
type runDiagnosisJSON struct {
	diagnosisJSON
	ID string `json:"job_id"`
}

func newRunDiagnosisJSON(d *fleet.Diagnosis) runDiagnosisJSON {
	return runDiagnosisJSON{newDiagnosisJSON(&d.Diagnosis), d.ID}
}

func newFleetJSON(
	jobs []*fleet.Outcome, histories int, plan *fleet.Plan, ledger *fleet.Ledger, fixes []fleet.Fix,
	skipped []archive.Skip, warnings []string,
) fleetJSON {
	// A heap is text among numbers, so scripts meet one only where it changes.
	keys := plan.Shown&^setting.Heaps | plan.Settings.Diff(&plan.Today)
	out := fleetJSON{
		Jobs: histories, Recurring: len(jobs), Skipped: list(skipped), Diagnoses: newCodesJSON(jobs, ledger.Codes),
		stepsJSON:   newStepsJSON(plan.Config),
		WastedHours: figure(sweep.GiBHours(ledger.Total.WastedMBSeconds)),
		LostHours:   figure(sweep.GiBHours(ledger.Lost.WastedMBSeconds)),
		Users:       newUsesJSON(ledger.Users), Queues: newUsesJSON(ledger.Queues),
		Fixes: each(fixes[:min(len(fixes), shownJobs)], newFixJSON),
		Today: settingsJSON(plan.Today.Only(keys)), Settings: settingsJSON(plan.Settings.Only(keys)),
		Hours: figure(sweep.GiBHours(ledger.Total.MBSeconds)), SavedHours: figure(sweep.GiBHours(plan.Before - plan.After)),
		Warnings:      list(warnings),
		SavedInterval: [2]figure{figure(sweep.GiBHours(plan.Saving.Low)), figure(sweep.GiBHours(plan.Saving.High))},
	}
	if plan.Trial != nil {
		out.Try = new(settingsJSON(plan.Trial.Only(keys)))
	}
	for _, o := range jobs {
		own := configOf(o.Own)
		out.Outcomes = append(out.Outcomes, outcomeJSON{
			ID: o.ID, Name: o.Problem.Name, User: o.User, Runs: o.Runs, Hours: figure(sweep.GiBHours(o.MBSeconds)),
			Wasted:          figure(sweep.GiBHours(o.Wasted())),
			SavedByDefaults: figure(sweep.GiBHours(o.SavedByDefaults())), TimeChange: figure(timeChange(o)),
			SetsItself: settingsJSON(o.SetsItself), HazardToday: o.Before.Hazard.Code(),
			HazardAfter: o.After.Hazard.Code(),
			SavedByOwn:  figure(sweep.GiBHours(o.SavedByOwn())), Own: list(own.Properties),
			ByHand: list(own.ByHand), Warnings: list(o.Warnings),
			Diagnoses: each(o.Diagnoses, newRunDiagnosisJSON),
		})
	}
	return out
}
