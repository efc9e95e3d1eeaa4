package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spillway/cmd/spillway/internal/page"
	"spillway/model/memory"
	"spillway/model/units"
	"spillway/model/words"
	"spillway/plots"
	"spillway/scenarios/archive"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/export"
	"spillway/sweep/fleet"
)

// A member is one recurring job with its outcome.
type member struct {
	*fleet.Job
	Name    string
	outcome *fleet.Outcome
}

func (m member) hours() float64 { return sweep.GiBHours(m.MBSeconds) }

func (m member) timeChange() float64 {
	if m.outcome.Weight == 0 {
		return 0
	}
	return fleet.Seconds(&m.outcome.After.Score)/fleet.Seconds(&m.outcome.Before.Score) - 1
}

func (m member) ownText() string {
	var parts []string
	for _, p := range m.outcome.Config.Properties {
		parts = append(parts, p.String())
	}
	return strings.Join(append(parts, m.outcome.Config.ByHand...), " ")
}

const shownJobs = 10

// Fleet reports a cluster's defaults.
func Fleet(read *archive.Archive, plan *fleet.Plan, hardware string, maxSlowdown float64) (r Report) {
	members, histories, used := make([]member, len(read.Jobs)), 0, 0.0
	for i, job := range read.Jobs {
		members[i] = member{&read.Jobs[i], job.Problem.Name, &plan.Outcomes[i]}
		r.Diagnoses = append(r.Diagnoses, plan.Outcomes[i].Diagnoses...)
		histories, used = histories+job.Runs, used+members[i].hours()
	}
	r.Page = page.Page{
		Finding: fleetFinding(plan),
		Context: fmt.Sprintf("%s of %s, which used %s container-hours of 1 GiB.",
			words.Plural(histories, "run"), words.Plural(len(members), "recurring job"), units.FormatNumber(used)),
	}
	if plan.Unprotected {
		r.Page.Warnings = append(r.Page.Warnings,
			fmt.Sprintf("No defaults are safe for every job and slow none by more than %s, so today's stay. "+
				"Give the jobs at risk their own settings, or raise --max-slowdown.", units.FormatPercent(maxSlowdown)))
	}
	if n := len(read.Skipped); n > 0 {
		r.Page.Warnings = append(r.Page.Warnings, "Left out: "+words.Plural(n, "file")+
			". The defaults are checked against those jobs only where their configuration can be read.")
	}
	doubts := r.doubtsTable(members)
	if n := len(doubts.Rows); n > 0 {
		r.Page.Warnings = append(r.Page.Warnings,
			fmt.Sprintf("The jobs come with %s, listed under Doubts.", words.Plural(n, "warning")))
	}
	r.JSON = newFleetJSON(members, histories, plan, read.Skipped, r.Page.Warnings)

	defaults := r.newTable("defaults", "Setting", "Today", "Recommended")
	version := members[0].Problem.Job.Hadoop
	for k := range fleet.Keys.All() {
		defaults.Add(text(k.NameIn(version)), settingCell(k, plan.Today.Get(k)), settingCell(k, plan.Settings.Get(k)))
	}
	var site []page.Code
	if plan.Settings != plan.Today {
		site = []page.Code{{
			Caption: "Merge these into mapred-site.xml:", File: "mapred-site-fragment.xml",
			Text: export.Site(version, &plan.Settings, fleet.Keys, plan.Final).XML(),
		}}
	}
	skipped := r.newTable("skipped", "File", "Reason")
	for _, skip := range read.Skipped {
		skipped.Add(text(skip.File), text(skip.Reason))
	}
	skipped.Shown = shownJobs
	r.Page.Add(
		page.Section{Table: defaults, Points: aboutDefaults(plan)},
		page.Section{Heading: "For mapred-site.xml", Code: site},
		page.Section{Heading: "Jobs that died, or are at risk today", Table: r.risksTable(members)},
		page.Section{
			Heading: "Jobs that gain most from settings of their own, beyond these defaults",
			Table:   r.ownTable(members),
		},
		page.Section{Heading: "The largest jobs", Table: r.jobsTable(members), Figures: []*plots.Figure{savings(members)}},
		page.Section{Heading: "Doubts", Table: doubts},
		page.Section{Heading: "Left out", Table: skipped},
		page.Section{Heading: "Measured and assumed", Points: []string{
			fmt.Sprintf("Of %d candidate defaults, %d would endanger a job or slow one by more than %s.",
				plan.Points, plan.Vetoed, units.FormatPercent(maxSlowdown)),
			"Each recurring job is modelled on its newest run, a successful one if it has any, " +
				"and weighted by what all its runs used.",
			"Hardware: " + hardware + ", then fitted to each job's run. Choose another with --hardware.",
			"A job keeps its heap, its containers, and any of these settings that it makes itself.",
			"A larger buffer takes from a mapper at most a quarter of the heap that each of its runs shows unused.",
			"Savings are over the period that these histories cover. Jobs that are not among them may fare otherwise.",
		}},
	)
	return r
}

func fleetFinding(plan *fleet.Plan) string {
	saved := plan.Before - plan.After
	switch {
	case plan.Settings == plan.Today:
		return "Keep today's defaults"
	case saved <= 0:
		return fmt.Sprintf("Safer defaults cost %s container-hours more", units.FormatNumber(sweep.GiBHours(-saved)))
	}
	return fmt.Sprintf("New defaults save %s container-hours, %s of the total",
		units.FormatNumber(sweep.GiBHours(saved)), units.FormatPercent(saved/plan.Before))
}

func aboutDefaults(plan *fleet.Plan) (points []string) {
	if plan.Settings != plan.Today {
		points = append(points, fmt.Sprintf("The 90%% interval of the saving is %s to %s container-hours.",
			hours(plan.Saving.Low).Text, hours(plan.Saving.High).Text))
	}
	if plan.Try != nil {
		points = append(points, fmt.Sprintf("Worth a trial on a few jobs: %s. That may save a further %s, "+
			"but these histories cannot show it.",
			plan.Try.Changes(&plan.Today), units.FormatPercent((plan.After-plan.Hoped)/plan.Before)))
	}
	if names := plan.HeldBackBy; len(names) > 0 {
		points = append(points, fmt.Sprintf("Other defaults would save a further %s, "+
			"but would endanger or slow some jobs, among them: %s. "+
			"If those set these keys themselves, they no longer hold the rest back.",
			units.FormatPercent((plan.After-plan.Unvetoed)/plan.Before), strings.Join(names, ", ")))
	}
	if plan.Final != 0 && plan.Settings != plan.Today {
		points = append(points, "The settings that are final today stay final in the fragment.")
	}
	return points
}

func (r *Report) doubtsTable(members []member) *page.Table {
	table := r.newTable("doubts", "Job", "User", "Warning")
	table.Shown = shownJobs
	for _, m := range members {
		for _, warning := range m.Warnings {
			table.Add(text(m.Name), text(m.User), text(warning))
		}
	}
	return table
}

func hours(mbSeconds float64) page.Cell { return number(sweep.GiBHours(mbSeconds)) }

func (r *Report) jobsTable(members []member) *page.Table {
	table := r.newTable("jobs", "Job", "User", "Runs", "Container-hours", "Saved by defaults", "Time", "Sets itself")
	table.Shown = shownJobs
	for _, m := range members {
		table.Add(text(m.Name), text(m.User), count(float64(m.Runs)), number(m.hours()), hours(m.outcome.SavedByDefaults()),
			signedPercent(m.timeChange()), text(m.outcome.Settings.Only(m.outcome.Own).String()))
	}
	return table
}

func (r *Report) ownTable(members []member) *page.Table {
	table := r.newTable("own", "Job", "User", "Container-hours saved", "Settings")
	table.Shown = shownJobs
	for _, m := range slices.SortedStableFunc(slices.Values(members), func(a, b member) int {
		return cmp.Compare(b.outcome.SavedByOwn(), a.outcome.SavedByOwn())
	}) {
		if m.outcome.SavedByOwn() > 0 {
			table.Add(text(m.Name), text(m.User), hours(m.outcome.SavedByOwn()), text(m.ownText()))
		}
	}
	return table
}

func (r *Report) risksTable(members []member) *page.Table {
	table := r.newTable("risks", "Job", "User", "Risk", "Remedy")
	table.Shown = 3 * shownJobs
	for _, m := range members {
		o := m.outcome
		for _, d := range o.Diagnoses {
			if d.Severity > diagnose.Risk {
				break
			}
			remedy := d.Remedy
			if o.HazardBefore != memory.Safe && o.HazardAfter == memory.Safe && d.Severity == diagnose.Risk {
				remedy = "the new defaults"
			}
			table.Add(text(m.Name), text(m.User), text(d.Summary+". "+d.Evidence), text(remedy))
		}
	}
	return table
}

func savings(members []member) *plots.Figure {
	var jobs []plots.Saving
	for _, m := range members {
		jobs = append(jobs, plots.Saving{
			Name: m.Name, Hours: m.hours(), ByDefaults: sweep.GiBHours(m.outcome.SavedByDefaults()),
			ByOwn: sweep.GiBHours(m.outcome.SavedByOwn()),
		})
	}
	return plots.Savings(jobs)
}
