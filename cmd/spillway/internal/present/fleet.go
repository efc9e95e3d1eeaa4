package present

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/plots"
	"spillway/scenarios/archive"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/export"
	"spillway/sweep/fleet"
	"spillway/sweep/recommend"
)

func timeChange(o *fleet.Outcome) float64 {
	if o.Weight == 0 {
		return 0
	}
	return slowdown(o.Before, o.After)
}

func slowdown(from, to *recommend.Suggestion) float64 {
	return recommend.Seconds(&to.Score)/recommend.Seconds(&from.Score) - 1
}

const shownJobs = 10

// Fleet reports a cluster's defaults.
func Fleet(read *archive.Archive, plan *fleet.Plan, hardware string, maxSlowdown float64) (r Report) {
	var jobs []*fleet.Outcome
	histories, ledger := 0, plan.Ledger()
	for i := range plan.Outcomes {
		o := &plan.Outcomes[i]
		jobs, histories = append(jobs, o), histories+o.Runs
		for _, d := range o.Diagnoses {
			r.Diagnoses = append(r.Diagnoses, d.Diagnosis)
		}
	}
	r.Page = page.Page{
		Finding: fleetFinding(plan, ledger.Total),
		Context: fmt.Sprintf("%s of %s used %s of %s.", words.Plural(histories, "run"),
			words.Plural(len(jobs), "recurring job"), sweep.MemoryTime.Format(ledger.Total.MBSeconds), lower(memoryTime)),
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
	doubts := r.doubtsTable(jobs)
	if n := len(doubts.Rows); n > 0 {
		r.Page.Warnings = append(r.Page.Warnings,
			fmt.Sprintf("The jobs come with %s, listed under Doubts.", words.Plural(n, "warning")))
	}
	fixes := plan.Fixes()
	r.JSON = newFleetJSON(jobs, histories, plan, &ledger, fixes, read.Skipped, r.Page.Warnings)

	defaults := r.newTable("defaults", "Setting", "Today", "Recommended")
	version := jobs[0].Problem.Job.Hadoop
	for k := range plan.Shown.All() {
		defaults.Add(text(k.NameIn(version)), settingCell(k, plan.Today.Get(k)), settingCell(k, plan.Settings.Get(k)))
	}
	var site []page.Code
	if len(plan.Config.Properties) > 0 {
		site = []page.Code{{
			Caption: "Merge these into mapred-site.xml:", File: "mapred-site-fragment.xml", Text: plan.Config.XML(),
		}}
	}
	waste := r.wasteTable(&ledger)
	r.Page.Add(
		page.Section{Heading: "What is wasted", Table: waste, Points: overlapping(waste)},
		page.Section{Heading: "By user", Table: r.usesTable("users", "User", ledger.Users, ledger.Total)},
		page.Section{Heading: "By queue", Table: r.usesTable("queues", "Queue", ledger.Queues, ledger.Total)},
		page.Section{Heading: "The jobs to fix first", Table: r.fixesTable(fixes)},
		page.Section{Heading: "Defaults for all jobs", Table: defaults, Points: aboutDefaults(plan, version)},
		page.Section{Heading: "For mapred-site.xml", Code: site, Points: plan.Config.ByHand},
		page.Section{Heading: "Runs that died, and jobs at risk today", Table: r.risksTable(jobs)},
		page.Section{
			Heading: "Jobs that gain most from settings of their own, beyond these defaults",
			Table:   r.ownTable(jobs),
		},
		page.Section{Heading: "The largest jobs", Table: r.jobsTable(jobs), Figures: []*plots.Figure{savings(jobs)}},
		page.Section{Heading: "Doubts", Table: doubts},
		page.Section{Heading: "Left out", Table: r.skippedTable(read)},
		page.Section{Heading: "Measured and assumed", Points: []string{
			fmt.Sprintf("Of %d sort settings that were tried, %d would endanger a job or slow one by more than %s.",
				plan.Points, plan.Vetoed, units.FormatPercent(maxSlowdown)),
			"Each recurring job is modelled on its newest run that succeeded. Its savings are scaled to all its runs.",
			"Each job's disk is fitted to its run, starting from --hardware " + hardware + ".",
			"A job keeps any setting that it makes itself.",
			"A new default takes at most a quarter of the memory that each run of a job left unused.",
			"Savings are over the period that these histories cover. Jobs that are not among them may fare otherwise.",
		}},
	)
	return r
}

func fleetFinding(plan *fleet.Plan, total fleet.Use) string {
	waste := "Next to no memory-time is wasted. "
	if share := total.WastedMBSeconds / max(1, total.MBSeconds); share >= model.Indifference/3 {
		waste = units.FormatPercent(share) + " of the memory-time is wasted. "
	}
	saved := plan.Before - plan.After
	switch {
	case plan.Memory[setting.Map].Endangers || plan.Memory[setting.Reduce].Endangers:
		return waste + "Today's default heap is too large for its container, which gets tasks killed"
	case plan.Settings == plan.Today:
		return waste + "Keep today's defaults"
	case saved <= 0:
		return waste + "Safer defaults cost " + sweep.MemoryTime.Format(-saved) + " more"
	}
	return fmt.Sprintf("%sNew defaults save %s of the total, or %s", waste,
		units.FormatPercent(saved/total.MBSeconds), sweep.MemoryTime.Format(saved))
}

func aboutDefaults(plan *fleet.Plan, version setting.Version) (points []string) {
	say := func(format string, args ...any) { points = append(points, fmt.Sprintf(format, args...)) }
	if plan.Settings != plan.Today {
		say("The saving has a 90%% interval of %s to %s.",
			hours(plan.Saving.Low).Text, sweep.MemoryTime.Format(plan.Saving.High))
	}
	for _, side := range setting.Sides {
		m, stays := &plan.Memory[side], plan.Settings.Task[side] == plan.Today.Task[side]
		switch {
		case m.Endangers && stays:
			say("The default heap of a %s is too large for its container, and puts jobs at risk. No other default is sure "+
				"to suit every job and node, so give those jobs their own remedy.", side.Task())
		case m.HeapFills && stays:
			say("The default heap of a %s nearly fills its container. No job shows harm from that, but one that uses "+
				"all its heap would be killed.", side.Task())
		case len(m.HeldBackBy) > 0:
			say("Nothing shows that a smaller %s would be safe for %s.", side.Container(), words.List(m.HeldBackBy))
		}
	}
	if plan.Trial != nil {
		say("Worth a trial on a few jobs: %s. That may save a further %s, but these histories cannot show it.",
			plan.Trial.Changes(&plan.Settings).In(version), units.FormatPercent((plan.After-plan.TrialTotal)/plan.Before))
	}
	if names := plan.HeldBackBy; len(names) > 0 {
		say("Other sort settings would save a further %s, but would endanger or slow some jobs, among them %s. "+
			"Give those jobs today's values as their own, and the default can change.",
			units.FormatPercent((plan.After-plan.Unvetoed)/plan.Before), words.List(names))
	}
	if slices.ContainsFunc(plan.Config.Properties, func(p export.Property) bool { return p.Final }) {
		say("The settings that are final today stay final.")
	}
	return points
}

func (r *Report) doubtsTable(jobs []*fleet.Outcome) *page.Table {
	table := r.newTable("doubts", "Job", "User", "Warning")
	table.Shown = shownJobs
	for _, o := range jobs {
		for _, warning := range o.Warnings {
			table.Add(text(o.Problem.Name), text(o.User), text(warning))
		}
	}
	return table
}

// skippedTable gives scripts each file's path. People, who may mail the report, get its place in the folder.
func (r *Report) skippedTable(read *archive.Archive) *page.Table {
	data := r.newTable("skipped", "File", "Reason")
	shown := &page.Table{Name: data.Name, Columns: data.Columns, Shown: shownJobs}
	folder := filepath.Clean(read.Dir) + string(filepath.Separator)
	for _, skip := range read.Skipped {
		data.Add(text(skip.File), text(skip.Reason))
		shown.Add(text(strings.TrimPrefix(skip.File, folder)),
			text(strings.ReplaceAll(strings.TrimPrefix(skip.Reason, folder), " "+folder, " ")))
	}
	return shown
}

func hours(mbSeconds float64) page.Cell { return number(sweep.GiBHours(mbSeconds)) }

func (r *Report) jobsTable(jobs []*fleet.Outcome) *page.Table {
	table := r.newTable("jobs", "Job", "User", "Runs", "Container-hours", "Saved by defaults", "Time", "Sets itself")
	table.Shown = shownJobs
	for _, o := range jobs {
		table.Add(text(o.Problem.Name), text(o.User), count(float64(o.Runs)), hours(o.MBSeconds), hours(o.SavedByDefaults()),
			signedPercent(timeChange(o)), text(o.SetsItself.In(o.Problem.Job.Hadoop)))
	}
	return table
}

func (r *Report) ownTable(jobs []*fleet.Outcome) *page.Table {
	table := r.newTable("own", "Job", "User", "Container-hours saved", "Settings")
	table.Shown = shownJobs
	for _, o := range slices.SortedStableFunc(slices.Values(jobs), func(a, b *fleet.Outcome) int {
		return cmp.Compare(b.SavedByOwn(), a.SavedByOwn())
	}) {
		if o.SavedByOwn() > 0 {
			table.Add(text(o.Problem.Name), text(o.User), hours(o.SavedByOwn()), text(said{}.steps(o.Own)))
		}
	}
	return table
}

func (r *Report) risksTable(jobs []*fleet.Outcome) *page.Table {
	table := r.newTable("risks", "Job", "User", "Risk", "Remedy")
	table.Shown = 3 * shownJobs
	for _, o := range jobs {
		for _, d := range o.Diagnoses {
			if d.Severity > diagnose.Risk {
				break
			}
			cure := remedy(&d.Diagnosis)
			if o.Before.Hazard != memory.Safe && o.After.Hazard == memory.Safe && d.Severity == diagnose.Risk {
				cure = "The new defaults remove this risk."
			}
			table.Add(text(o.Problem.Name), text(o.User), text(sentences(d.Summary, "("+d.ID+").", d.Evidence)), text(cure))
		}
	}
	return table
}

func savings(jobs []*fleet.Outcome) *plots.Figure {
	var bars []plots.Saving
	for _, o := range jobs {
		bars = append(bars, plots.Saving{
			Name: o.Problem.Name, Hours: sweep.GiBHours(o.MBSeconds), ByDefaults: sweep.GiBHours(o.SavedByDefaults()),
			Wasted: sweep.GiBHours(o.Wasted()),
		})
	}
	return plots.Savings(bars)
}
