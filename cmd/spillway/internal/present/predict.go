package present

import (
	"fmt"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/report"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep/diagnose"
)

// Predict reports one configuration of a scenario.
func Predict(sc *scenarios.Scenario, f *scenarios.Forecast) (r Report) {
	p, died := f.Prediction, sc.Memory.Run.Outcome.Died()
	r.Page = page.Page{Finding: predictFinding(&sc.Job, p, f.Spread), Context: describeJob(sc, p), Warnings: sc.Warnings()}
	for _, d := range f.Diagnoses {
		if d.Severity == diagnose.Risk && f.Hazard.Risky() {
			r.Page.Warnings = append(r.Page.Warnings, unsafe+" "+d.Evidence)
		}
	}
	r.Page.Warnings = append(r.Page.Warnings, caveats(sc, p)...)
	var paper *report.MapTask
	var paperSection page.Section
	if sc.Job.Formulas == model.PaperFormulas && len(sc.Job.Maps) > 0 {
		paper = new(model.NewEvaluator(&sc.Job, p.Settings, model.MapsOnly).ByPaper())
		paperSection = r.paperSection(&sc.Job, p.Settings, paper)
	}
	r.JSON = struct {
		predictionJSON
		Paper     *paperJSON      `json:"paper,omitempty"`
		Assumed   []string        `json:"assumed"`
		Diagnoses []diagnosisJSON `json:"diagnoses"`
		Notes     []string        `json:"notes"`
	}{
		newPredictionJSON(&sc.Job, f, r.Page.Warnings), (*paperJSON)(paper), keyNames(f.Unknown),
		newDiagnosesJSON(f.Diagnoses), basis(sc),
	}

	if died {
		r.Page.Finding = f.Diagnoses[0].Summary
	}
	r.Page.Add(r.diagnosesSection(f.Diagnoses), page.Section{Heading: "Settings", Table: r.settingsTable(sc, f)},
		paperSection)
	if len(sc.Job.Maps) > 0 {
		r.Page.Add(
			page.Section{Heading: "Time of a mean task", Table: r.phasesTable(p), Points: overlap(p)},
			page.Section{Heading: "Counters", Table: r.countersTable(p)},
			page.Section{Heading: "The largest map", Table: r.planTable(p.LargestMap()), Points: mapFlow(p)},
			page.Section{Heading: "The largest reducer", Points: reduceFlow(p)},
		)
	}
	r.Page.Add(page.Section{Heading: "Measured and assumed", Points: basis(sc)})
	return r
}

func predictFinding(job *model.Job, p *model.Prediction, spread float64) string {
	finding := "A map takes " + withRange(p.Map.Seconds, spread)
	if p.Reduce.Seconds > 0 {
		finding += ", a reducer " + withRange(p.Reduce.Seconds, job.ReducerSpread(spread))
	}
	if p.JobSeconds > 0 {
		finding += ", the job " + withRange(p.JobSeconds, spread)
	}
	return finding
}

// caveats says where a prediction stands on less than it seems to.
func caveats(sc *scenarios.Scenario, p *model.Prediction) (warnings []string) {
	s, largest := &p.Settings, p.LargestMap()
	add := func(applies bool, format string, args ...any) {
		if applies {
			warnings = append(warnings, fmt.Sprintf(format, args...))
		}
	}
	add(largest.Spills > 1 && largest.SpillRecords == 1, "Records average %s, so each is a spill of its own.",
		units.FormatBytes(largest.RecordBytes()))
	add(largest.Spills > 1 && s.SpillPercent < 0.5,
		"With %s under 0.5, two threads race over the spills' sizes, so these figures are estimates.", setting.SpillPercent)
	add(s.Compress && sc.Job.CompressRatio == 0 && len(sc.Job.Maps) > 0, "%s", assumedRatio)
	add(s.Compress && sc.Job.CompressRatio > 0 && s.Codec != sc.Job.FittedAt.Codec,
		"The compression ratio was measured with another codec, and is assumed to hold.")
	for k := range sc.Memory.Ignored(s).All() {
		add(true, "%s", sc.Memory.WhyLocked(k))
	}
	return warnings
}

func (r *Report) settingsTable(sc *scenarios.Scenario, f *scenarios.Forecast) *page.Table {
	s := &f.Settings
	table := r.newTable("settings", "Setting", "Value", "Source")
	defaults, changed := setting.Defaults(sc.Job.Hadoop), s.Diff(&sc.Memory.Current)
	main := setting.Keys(setting.SortMB, setting.SpillPercent, setting.SortFactor,
		setting.Combiner, setting.Reducers, setting.MapHeapMB)
	for k := range (main | changed | s.Diff(&defaults)).All() {
		value, source := settingCell(k, s.Get(k)), "input"
		switch {
		case (f.Unknown & guessedMemory).Has(k):
			value, source = text(""), "unknown"
		case f.Unknown.Has(k):
			source = "assumed"
		case changed.Has(k):
			source = "changed"
		}
		table.Add(text(k.NameIn(sc.Job.Hadoop)), value, text(source))
	}
	return table
}

func (r *Report) phasesTable(p *model.Prediction) *page.Table {
	table := r.newTable("phases", "Task", "Phase", "I/O", "CPU", "Elapsed")
	for side, phases := range []*model.Phases{setting.Map: &p.Map.Phases, setting.Reduce: &p.Reduce.Phases} {
		for phase := range model.NumPhases {
			if cost := phases.Cost[phase]; cost.Seconds() != 0 {
				table.Add(text(setting.Side(side).Task()), text(phase.String()), seconds(cost.IO),
					seconds(cost.CPU), seconds(phases.Elapsed(phase)))
			}
		}
	}
	return table
}

func overlap(p *model.Prediction) []string {
	if hidden := p.Map.Phases.OverlapSeconds; hidden > 0 {
		return []string{"The mapper runs on during " + units.FormatSeconds(hidden) + " of the spills."}
	}
	return nil
}

func (r *Report) countersTable(p *model.Prediction) *page.Table {
	table := r.newTable("counters", "Counter", "Maps", "Reducers")
	m, red, none := &p.Map.Counters, &p.Reduce.Counters, text("")
	table.Add(text("MAP_OUTPUT_RECORDS"), count(m.OutputRecords), none)
	table.Add(text("MAP_OUTPUT_BYTES"), count(m.OutputBytes), none)
	table.Add(text("MAP_OUTPUT_MATERIALIZED_BYTES"), count(m.MaterializedBytes), none)
	table.Add(text("COMBINE_INPUT_RECORDS"), count(m.CombineInput), none)
	table.Add(text("COMBINE_OUTPUT_RECORDS"), count(m.CombineOutput), none)
	table.Add(text("REDUCE_INPUT_RECORDS"), none, count(red.InputRecords))
	table.Add(text("SPILLED_RECORDS"), count(m.SpilledRecords), count(red.SpilledRecords))
	table.Add(text("FILE_BYTES_READ"), count(m.FileBytesRead), count(red.FileBytesRead))
	table.Add(text("FILE_BYTES_WRITTEN"), count(m.FileBytesWritten), count(red.FileBytesWritten))
	return table
}

func (r *Report) planTable(g model.MapPrediction) *page.Table {
	table := r.newTable("plan", "Merge round", "Passes", "Files each", "Records each", "Size each")
	for _, pass := range g.Plan {
		table.Add(count(float64(pass.Round)), count(float64(pass.Times)), count(float64(pass.Width)),
			count(pass.Records), size(pass.Bytes))
	}
	return table
}

func mapFlow(p *model.Prediction) []string {
	g := p.LargestMap()
	if p.Settings.Reducers == 0 {
		return []string{"The job is map-only, so nothing is sorted or spilled."}
	}
	merge := "Nothing is merged."
	if g.MergePasses > 0 {
		merge = fmt.Sprintf("They merge in %s over %s.", words.Plural(g.MergePasses, "pass"),
			words.Plural(g.MergeRounds, "round"))
	}
	if g.CombinesAgain {
		merge += " The last pass runs the combiner again."
	}
	return []string{
		fmt.Sprintf("It emits %s records (%s) and writes %s of up to %s records. %s",
			grouped(g.Records), units.FormatBytes(g.Bytes), words.Plural(g.Spills, "spill"), grouped(g.SpillRecords), merge),
		fmt.Sprintf("Its output is %s records (%s), and it holds up to %s of local disk.",
			grouped(g.Output.Records), units.FormatBytes(g.Counters.MaterializedBytes), units.FormatBytes(g.PeakDiskBytes)),
	}
}

func reduceFlow(p *model.Prediction) []string {
	g := p.LargestReducer()
	if g.Tasks == 0 {
		return nil
	}
	points := []string{fmt.Sprintf("It fetches %s in %s, and takes %s in all.", units.FormatBytes(g.Counters.ShuffleBytes),
		words.Plural(p.Map.Tasks, "map output"), units.FormatSeconds(g.Seconds))}
	for _, part := range []struct {
		count  int
		format string
	}{
		{g.FetchedToDisk, "It fetches %d of them straight to disk."},
		{p.Map.Tasks - g.FetchedToDisk - g.KeptInMemory, "It merges %d of them in memory, and then writes them to disk."},
		{g.KeptInMemory, "It keeps %d of them in memory until it reduces them."},
	} {
		if part.count > 0 {
			points = append(points, fmt.Sprintf(part.format, part.count))
		}
	}
	if g.BackgroundMerges+g.FinalPasses > 0 {
		points = append(points, fmt.Sprintf("On disk, it runs %s while it fetches, and %d before it reduces.",
			words.Plural(g.BackgroundMerges, "merge"), g.FinalPasses))
	}
	return points
}
