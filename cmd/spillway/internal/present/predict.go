package present

import (
	"fmt"
	"slices"

	"spillway/model"
	"spillway/plots/page"
	"spillway/scenarios"
)

// Predict reports one configuration of a scenario.
func Predict(sc *scenarios.Scenario, settings model.Settings) (r Report) {
	job := &sc.Job
	p := job.Predict(settings)
	spread := job.Spread(p)
	r.Page = page.Page{Finding: predictFinding(p, spread), Context: describeJob(sc, p), Warnings: slices.Concat(sc.Warnings, risk(job, &settings), caveats(sc, p))}
	r.JSON = struct {
		predictionJSON
		Notes []string `json:"notes"`
	}{newPredictionJSON(job, p, spread, r.Page.Warnings), basis(sc)}

	r.Page.Add(
		page.Section{Heading: "Settings", Table: r.settingsTable(sc, &settings)},
		page.Section{Heading: "Time of a mean task", Table: r.phasesTable(p), Points: overlap(p)},
		page.Section{Heading: "Counters", Table: r.countersTable(p)},
		page.Section{Heading: "The largest map", Table: r.planTable(p.LargestMap()), Points: mapFlow(p)},
		page.Section{Heading: "The largest reducer", Points: reduceFlow(p)},
		page.Section{Heading: "Measured and assumed", Points: basis(sc)},
	)
	return r
}

func predictFinding(p *model.Prediction, spread float64) string {
	timed := func(seconds float64) string {
		return fmt.Sprintf("%s (%s)", model.FormatSeconds(seconds), timeRange(model.Around(seconds, spread)))
	}
	finding := "A map takes " + timed(p.Map.Seconds)
	if p.Reduce.Seconds > 0 {
		finding += ", a reducer " + timed(p.Reduce.Seconds)
	}
	if p.JobSeconds > 0 {
		finding += ", the job " + timed(p.JobSeconds)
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
	add(largest.Spills > 1 && largest.SpillRecords == 1, "Records average %s, so each is a spill of its own.", model.FormatBytes(largest.RecordBytes()))
	add(largest.Spills > 1 && s.SpillPercent < 0.5, "Under a threshold of 0.5, spill sizes depend on a race between two threads, so these figures are estimates.")
	add(s.Compress && sc.Job.CompressRatio == 0, "No run had compression on, so it is assumed to leave %s of the bytes.", model.FormatPercent(model.AssumedCompressRatio))
	add(s.Compress && sc.Job.CompressRatio > 0 && s.Codec != sc.Job.Ran.Codec, "The ratio of compression was measured with another codec, and is assumed to hold.")
	for k := range (s.Diff(&sc.Job.Ran) & sc.Final).All() {
		add(true, "%s is final on this cluster, so no job can change it.", k)
	}
	return warnings
}

func (r *Report) settingsTable(sc *scenarios.Scenario, s *model.Settings) *page.Table {
	table := r.newTable("settings", "Setting", "Value", "Source")
	defaults, changed := model.Defaults(sc.Job.Hadoop), s.Diff(&sc.Job.Ran)
	main := model.Keys(model.SortMB, model.SpillPercent, model.SortFactor, model.Combiner, model.Reducers, model.MapHeapMB)
	for k := range (main | changed | s.Diff(&defaults)).All() {
		source := "input"
		if changed.Has(k) {
			source = "changed"
		} else if sc.Assumed.Has(k) {
			source = "assumed"
		}
		table.Add(text(k.NameIn(sc.Job.Hadoop)), setting(k, s.Get(k)), text(source))
	}
	return table
}

func (r *Report) phasesTable(p *model.Prediction) *page.Table {
	table := r.newTable("phases", "Task", "Phase", "I/O", "CPU", "Elapsed")
	for i, phases := range []*model.Phases{&p.Map.Phases, &p.Reduce.Phases} {
		for phase := range model.NumPhases {
			if cost := phases.Cost[phase]; cost.Seconds() != 0 {
				table.Add(text([...]string{"map", "reducer"}[i]), text(phase.String()), seconds(cost.IO), seconds(cost.CPU), seconds(phases.Elapsed(phase)))
			}
		}
	}
	return table
}

func overlap(p *model.Prediction) []string {
	if hidden := p.Map.Phases.OverlapSeconds; hidden > 0 {
		return []string{model.FormatSeconds(hidden) + " of spilling passes while the mapper runs on."}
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
		table.Add(count(float64(pass.Round)), count(float64(pass.Times)), count(float64(pass.Width)), count(pass.Records), size(pass.Bytes))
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
		merge = fmt.Sprintf("They merge in %s over %s.", model.Plural(g.MergePasses, "pass"), model.Plural(g.MergeRounds, "round"))
	}
	if g.CombinesAgain {
		merge += " The last pass runs the combiner again."
	}
	return []string{
		fmt.Sprintf("It emits %s records (%s) and writes %s of up to %s records. %s",
			grouped(g.Records), model.FormatBytes(g.Bytes), model.Plural(g.Spills, "spill"), grouped(g.SpillRecords), merge),
		fmt.Sprintf("It hands over %s records (%s), and holds up to %s of local disk.",
			grouped(g.Output.Records), model.FormatBytes(g.Counters.MaterializedBytes), model.FormatBytes(g.PeakDiskBytes)),
	}
}

func reduceFlow(p *model.Prediction) []string {
	g := p.LargestReducer()
	if g.Tasks == 0 {
		return nil
	}
	return []string{
		fmt.Sprintf("It fetches %s in %s: %d go straight to disk, and %d never touch it.",
			model.FormatBytes(g.Counters.ShuffleBytes), model.Plural(p.Map.Tasks, "map output"), g.FetchedToDisk, g.KeptInMemory),
		fmt.Sprintf("It runs %s in memory, %d on disk while fetching and %d after, and takes %s.",
			model.Plural(g.MemoryMerges, "merge"), g.BackgroundMerges, g.FinalPasses, model.FormatSeconds(g.Seconds)),
	}
}
