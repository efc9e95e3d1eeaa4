package present

import (
	"cmp"
	"slices"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/fleet"
	"spillway/sweep/recommend"
)

func share(part, whole float64) page.Cell {
	return page.Number(part/max(1, whole), units.FormatPercent)
}

func (r *Report) wasteTable(l *fleet.Ledger) *page.Table {
	table := r.newTable("waste", "Cause", "Jobs", "GiB-hours wasted", "Share of all")
	add := func(cause string, u fleet.Use) {
		if u.WastedMBSeconds > 0 {
			table.Add(text(cause), count(float64(u.Jobs)), hours(u.WastedMBSeconds), share(u.WastedMBSeconds, l.Total.MBSeconds))
		}
	}
	for _, u := range l.Codes {
		i := slices.IndexFunc(r.Diagnoses, func(d recommend.Diagnosis) bool { return d.Code == u.Name })
		if d := &r.Diagnoses[i]; d.Severity > diagnose.Risk { // what the others waste is among the failed attempts
			add(d.Summary, u)
		}
	}
	add("Other settings would do better", l.Untuned)
	add("Runs and attempts failed or were killed", l.Lost)
	add("In all", l.Total)
	return table
}

func overlapping(waste *page.Table) []string {
	const wasted = 2 // the column
	sum, total := 0.0, 0.0
	for _, row := range waste.Rows { // of which the last is the total
		sum, total = sum+total, row[wasted].Value
	}
	if sum <= 1.01*total {
		return nil
	}
	return []string{"Each cause is priced alone. Some overlap, so they add up to more than the total."}
}

func (r *Report) usesTable(name, kind string, all []fleet.Use, total fleet.Use) *page.Table {
	table := r.newTable(name, kind, "Jobs", "GiB-hours", "Share of all", "GiB-hours wasted", "Share wasted")
	table.Shown = shownJobs
	for _, u := range all {
		table.Add(text(cmp.Or(u.Name, "unknown")), count(float64(u.Jobs)),
			hours(u.MBSeconds), share(u.MBSeconds, total.MBSeconds),
			hours(u.WastedMBSeconds), share(u.WastedMBSeconds, u.MBSeconds))
	}
	return table
}

type fixJSON struct {
	ID   string `json:"job_id"`
	Name string `json:"name"`
	User string `json:"user"`
	Code string `json:"code"`
	Cure string `json:"cure"`
	stepsJSON
	SavedHours figure `json:"saved_container_hours"`
}

func newFixJSON(f *fleet.Fix) fixJSON {
	out := fixJSON{ID: f.ID, Name: f.Problem.Name, User: f.User, SavedHours: figure(sweep.GiBHours(f.MBSeconds))}
	if d := f.Diagnosis; d != nil {
		out.ID, out.Code, out.stepsJSON = d.ID, d.Code, newStepsJSON(configOf(d.Cure))
		out.Cure = sentences(d.Summary+".", remedy(&d.Diagnosis), savingSentence(&d.Diagnosis))
	} else {
		out.Code, out.Cure, out.stepsJSON = "own_settings", said{}.steps(f.Own), newStepsJSON(f.Own.Config)
	}
	return out
}

func (r *Report) fixesTable(fixes []fleet.Fix) *page.Table {
	table := r.newTable("fixes", "Job id", "Job", "User", "GiB-hours saved", "Cure")
	table.Shown = shownJobs
	for _, f := range fixes {
		fix := newFixJSON(&f)
		table.Add(text(fix.ID), text(fix.Name), text(fix.User), hours(f.MBSeconds), text(fix.Cure))
	}
	return table
}

type useJSON struct {
	Name   string `json:"name"`
	Jobs   int    `json:"jobs"`
	Hours  figure `json:"container_hours"`
	Wasted figure `json:"wasted_container_hours"`
}

func newUsesJSON(all []fleet.Use) []useJSON {
	return each(all, func(u *fleet.Use) useJSON {
		return useJSON{u.Name, u.Jobs, figure(sweep.GiBHours(u.MBSeconds)), figure(sweep.GiBHours(u.WastedMBSeconds))}
	})
}
