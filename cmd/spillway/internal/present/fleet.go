package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spillway/model"
	"spillway/plots"
	"spillway/plots/page"
	"spillway/scenarios"
	"spillway/scenarios/archive"
	"spillway/scenarios/export"
	"spillway/sweep"
	"spillway/sweep/fleet"
)

// Histories is what was read from a history server's folder.
type Histories struct {
	Jobs      []*archive.Job
	Scenarios []*scenarios.Scenario // one for each job
	Skipped   []archive.Skip
	Hardware  string // the profile that their costs were fitted from
}

// A member is one recurring job with its outcome.
type member struct {
	*archive.Job
	scenario *scenarios.Scenario
	outcome  *fleet.Outcome
}

func (m member) hours() float64 { return sweep.GiBHours(float64(m.MBMillis) / 1000) }

func (m member) timeChange() float64 {
	return fleet.Seconds(&m.outcome.After.Score)/fleet.Seconds(&m.outcome.Before.Score) - 1
}

// own returns the configuration that the job needs on top of the new defaults.
func (m member) own() export.Config {
	if m.outcome.Best == nil {
		return export.Config{}
	}
	sc := *m.scenario
	sc.Job.Ran = m.outcome.After.Settings
	return export.Job(&sc, &m.outcome.Best.Settings)
}

func (m member) ownText() string {
	config := m.own()
	var words []string
	for _, p := range config.Properties {
		words = append(words, p.Name+"="+p.Value)
	}
	return strings.Join(append(words, config.ByHand...), " ")
}

const shownJobs = 10

// Fleet reports a cluster's defaults.
func Fleet(read Histories, plan *fleet.Plan, maxSlowdown float64) (r Report) {
	members, histories, used := make([]member, len(read.Jobs)), 0, 0.0
	for i, job := range read.Jobs {
		members[i] = member{job, read.Scenarios[i], &plan.Outcomes[i]}
		histories, used = histories+job.Runs, used+members[i].hours()
	}
	r.Page = page.Page{
		Finding: fleetFinding(plan),
		Context: fmt.Sprintf("%s of %s, which used %s container-hours of 1 GiB.",
			model.Plural(histories, "run"), model.Plural(len(members), "recurring job"), model.FormatNumber(used)),
	}
	if plan.Unprotected {
		r.Page.Warnings = append(r.Page.Warnings, fmt.Sprintf("No defaults are safe for every job and slow none by more than %s, so today's stay. "+
			"Give the jobs at risk their own settings, or raise --max-slowdown.", model.FormatPercent(maxSlowdown)))
	}
	if n := len(read.Skipped); n > 0 {
		r.Page.Warnings = append(r.Page.Warnings, fmt.Sprintf("Left out: %s. The defaults are not checked against those jobs.", model.Plural(n, "file")))
	}
	doubts := r.doubtsTable(members)
	if n := len(doubts.Rows); n > 0 {
		r.Page.Warnings = append(r.Page.Warnings, fmt.Sprintf("The jobs come with %s, listed under Doubts.", model.Plural(n, "warning")))
	}
	r.JSON = newFleetJSON(members, histories, plan, read.Skipped, r.Page.Warnings)

	defaults := r.newTable("defaults", "Setting", "Today", "Recommended")
	version := members[0].scenario.Job.Hadoop
	for k := range fleet.Keys.All() {
		defaults.Add(text(k.NameIn(version)), setting(k, plan.Today.Get(k)), setting(k, plan.Settings.Get(k)))
	}
	var site []page.Code
	if plan.Settings != plan.Today {
		site = []page.Code{{Caption: "Merge these into mapred-site.xml:", File: "mapred-site-fragment.xml", Text: export.Site(version, &plan.Settings, fleet.Keys, plan.Final).XML()}}
	}
	skipped := r.newTable("skipped", "File", "Reason")
	for _, skip := range read.Skipped {
		skipped.Add(text(skip.File), text(skip.Reason))
	}
	skipped.Shown = shownJobs
	r.Page.Add(
		page.Section{Table: defaults, Points: aboutDefaults(members, plan)},
		page.Section{Heading: "For mapred-site.xml", Code: site},
		page.Section{Heading: "Jobs at risk today", Table: r.risksTable(members)},
		page.Section{Heading: "Jobs that gain most from settings of their own, beyond these defaults", Table: r.ownTable(members)},
		page.Section{Heading: "The largest jobs", Table: r.jobsTable(members), Figures: []*plots.Figure{savings(members)}},
		page.Section{Heading: "Doubts", Table: doubts},
		page.Section{Heading: "Left out", Table: skipped},
		page.Section{Heading: "Measured and assumed", Points: []string{
			fmt.Sprintf("Of %d candidate defaults, %d would endanger a job or slow one by more than %s.", plan.Points, plan.Vetoed, model.FormatPercent(maxSlowdown)),
			"Each recurring job is modelled on its newest run, a successful one if it has any, and weighted by what all its runs used.",
			"Hardware: " + read.Hardware + ", then fitted to each job's run. Choose another with --hardware.",
			"A job keeps its heap, its containers, and any of these settings that it makes itself.",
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
		return fmt.Sprintf("Safer defaults cost %s container-hours more", model.FormatNumber(sweep.GiBHours(-saved)))
	}
	return fmt.Sprintf("New defaults save %s container-hours, %s of the total", model.FormatNumber(sweep.GiBHours(saved)), model.FormatPercent(saved/plan.Before))
}

func aboutDefaults(members []member, plan *fleet.Plan) (points []string) {
	if plan.Settings != plan.Today {
		points = append(points, fmt.Sprintf("The 90%% interval of the saving is %s to %s container-hours.", hours(plan.Saving.Low).Text, hours(plan.Saving.High).Text))
	}
	var names []string
	for _, i := range plan.HeldBackBy {
		names = append(names, members[i].Name)
	}
	if len(names) > 0 {
		points = append(points, fmt.Sprintf("Other defaults would save a further %s, but would endanger or slow some jobs, among them: %s. "+
			"If those set these keys themselves, they no longer hold the rest back.", model.FormatPercent((plan.After-plan.Unvetoed)/plan.Before), strings.Join(names, ", ")))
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
		for _, warning := range m.scenario.Warnings {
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
			signedPercent(m.timeChange()), text(changes(&m.outcome.Settings, m.outcome.Own)))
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
		risk, remedy := sweep.Explain(o.Job, &o.Settings), "the new defaults"
		if risk == "" && o.Cramped(&o.Settings) {
			risk = fmt.Sprintf("One of its runs has heap for a buffer of at most %d MiB.", o.MaxBufferMB)
		}
		if o.After.Hazard != model.Safe || o.Cramped(&o.After.Settings) {
			remedy = cmp.Or(m.ownText(), "sweep this job's runs by themselves")
		}
		if risk != "" {
			table.Add(text(m.Name), text(m.User), text(risk), text(remedy))
		}
	}
	return table
}

func savings(members []member) *plots.Figure {
	var jobs []plots.Saving
	for _, m := range members {
		jobs = append(jobs, plots.Saving{
			Name: m.Name, Hours: m.hours(), ByDefaults: sweep.GiBHours(m.outcome.SavedByDefaults()), ByOwn: sweep.GiBHours(m.outcome.SavedByOwn()),
		})
	}
	return plots.Savings(jobs)
}
