package present

import (
	"fmt"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
)

type rerunJSON struct {
	Verdict    string    `json:"verdict"`
	Changed    []string  `json:"changed"`
	Before     spentJSON `json:"before"`
	After      spentJSON `json:"after"`
	Unchanged  spentJSON `json:"unchanged"`
	InputRatio figure    `json:"input_ratio"`
	Gain       figure    `json:"gain"`
	Noise      [2]figure `json:"noise"`
}

type spentJSON struct {
	Seconds   *figure `json:"seconds"`
	MBSeconds total   `json:"mb_seconds"`
}

func newRerunJSON(r *scenarios.Rerun) *rerunJSON {
	spent := func(p *model.Prediction) spentJSON {
		out := spentJSON{MBSeconds: total(p.MBSeconds)}
		if r.Timed() {
			out.Seconds = new(figure(p.JobSeconds))
		}
		return out
	}
	return &rerunJSON{
		Verdict: outcomeOf(r).verdict, Changed: keyNames(r.Changed),
		Before: spent(r.Before), After: spent(r.After), Unchanged: spent(r.Unchanged),
		InputRatio: figure(r.InputRatio), Gain: figure(r.Gain), Noise: interval(r.Noise),
	}
}

// An outcome is how a second run turned out.
type outcome struct{ verdict, headline, next string }

func outcomeOf(r *scenarios.Rerun) outcome {
	keep, undo := "Keep what you changed.", "Undo what you changed, unless the cluster was busier that time."
	if r.Changed == 0 || r.OtherCluster() {
		keep = "That may come of the cluster alone. Repeat the run before you credit a change with it."
		undo = keep
	}
	switch {
	case r.Gain > r.Noise.High:
		return outcome{"better", "The second run was better", keep}
	case r.Gain < r.Noise.Low:
		return outcome{"worse", "The second run was worse", undo}
	}
	return outcome{
		"unclear", "The difference is within the noise",
		"Only more runs can show a difference this small. Counters such as Spilled Records do not depend on chance.",
	}
}

func rerunFinding(r *scenarios.Rerun) string {
	objective, direction := sweep.MemoryTime, "less"
	if r.Timed() {
		objective = sweep.JobTime
	}
	if r.Gain < 0 {
		direction = "more"
	}
	finding := fmt.Sprintf("%s: %s %s %s", outcomeOf(r).headline,
		units.FormatPercent(max(r.Gain, -r.Gain)), direction, objective.Noun())
	if r.Adjusted() {
		finding += " than predicted for the first run's settings on this input and these nodes"
	}
	if r.OtherCluster() {
		finding += ", on another share of the cluster"
	}
	if more := r.After.MBSeconds/r.Unchanged.MBSeconds - 1; r.Timed() && more > -r.Noise.Low {
		finding += "; " + units.FormatPercent(more) + " more memory-time"
	}
	return finding
}

func (rep *Report) rerunSection(r *scenarios.Rerun, version setting.Version) page.Section {
	table := rep.newTable("rerun", "", "First run", "Second run")
	for k := range r.Changed.All() {
		table.Add(text(k.NameIn(version)), settingCell(k, r.Before.Settings.Get(k)), settingCell(k, r.After.Settings.Get(k)))
	}
	row := func(name string, cell func(*model.Prediction) page.Cell) {
		table.Add(text(name), cell(r.Before), cell(r.After))
	}
	spent := func(p *model.Prediction) (parts []string) {
		if r.Timed() {
			parts = append(parts, units.FormatSeconds(p.JobSeconds))
		}
		return append(parts, sweep.MemoryTime.Format(p.MBSeconds))
	}
	if r.Timed() {
		row("Job time", func(p *model.Prediction) page.Cell { return seconds(p.JobSeconds) })
	}
	row("Memory-time", func(p *model.Prediction) page.Cell { return memoryCell(p.MBSeconds) })

	var points []string
	if r.Changed == 0 {
		points = append(points, "No setting that both runs show has changed. Give any that did with --set.")
	}
	if r.InputRatio != 1 {
		points = append(points, "The second run read "+units.FormatNumber(r.InputRatio)+" times the records.")
	}
	if first, second := float64(r.HeldMB[0]), float64(r.HeldMB[1]); r.OtherCluster() {
		points = append(points, fmt.Sprintf("The first run held about %s at once, and the second %s. "+
			"So some of the difference may be the cluster's.",
			units.FormatBytes(first*units.MiB), units.FormatBytes(second*units.MiB)))
	}
	if r.Adjusted() {
		points = append(points, "On its input and nodes, the first run's settings would take "+
			words.List(spent(r.Unchanged))+".")
	}
	points = append(points, fmt.Sprintf("Nine times in ten, chance makes a run at most %s quicker, or %s slower.",
		units.FormatPercent(r.Noise.High), units.FormatPercent(-r.Noise.Low)), outcomeOf(r).next)
	return page.Section{Table: table, Points: points}
}
