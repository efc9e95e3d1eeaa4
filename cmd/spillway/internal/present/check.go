package present

import (
	"fmt"
	"math"
	"slices"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/check"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/plots"
	"spillway/scenarios"
	"spillway/sweep/diagnose"
)

type checkJSON struct {
	Settings  settingsJSON    `json:"settings"`
	Rerun     *rerunJSON      `json:"rerun"`
	Figures   []figureJSON    `json:"figures"`
	Diagnoses []diagnosisJSON `json:"diagnoses"`
	Warnings  []string        `json:"warnings"`
}

type figureJSON struct {
	Name      string     `json:"name"`
	Unit      string     `json:"unit"`
	Predicted figure     `json:"predicted"`
	Observed  figure     `json:"observed"`
	Error     figure     `json:"error"`
	Interval  *[2]figure `json:"interval,omitempty"`
}

// Check reports a prediction beside the run that it is of.
func Check(sc *scenarios.Scenario, runName string, c scenarios.Checked) (r Report) {
	r.Page.Warnings = slices.Concat(sc.Warnings(), c.Warnings)
	differ := c.Settings.Changes(&sc.Memory.Current)
	differ.Keys &^= c.Unknown & guessedMemory
	r.Page.Context = fmt.Sprintf("%s is predicted from %s. The settings that differ are: %s.",
		runName, sc.Name, differ.In(sc.Job.Hadoop))
	out := checkJSON{
		Settings: inUse(&sc.Job, &c.Settings, c.Unknown), Figures: []figureJSON{},
		Warnings: list(r.Page.Warnings),
	}
	out.Diagnoses = newDiagnosesJSON(c.Diagnoses)
	if c.Rerun != nil {
		out.Rerun, r.Page.Context = newRerunJSON(c.Rerun), runName+" is compared with "+sc.Name+"."
		r.Page.Add(r.rerunSection(c.Rerun, sc.Job.Hadoop))
	}
	r.Page.Add(r.diagnosesSection(c.Diagnoses))
	if len(c.Diagnoses) > 0 && c.Diagnoses[0].Severity == diagnose.Failure {
		r.JSON, r.Page.Finding = out, c.Diagnoses[0].Summary
		r.Page.Context = runName + " did not finish, so there is nothing to check."
		return r
	}
	const cured = "The first run died, and the second succeeded"
	if c.Cured && len(c.Figures) == 0 {
		r.JSON, r.Page.Finding = out, cured
		r.Page.Context = "No map of " + sc.Name + " finished, so there is no prediction to check."
		return r
	}

	table := r.newTable("figures", "Figure", "Predicted", "Observed", "Error", "90% interval")
	var times []plots.Measurement
	var worstRecords float64
	within := 0
	for _, f := range c.Figures {
		entry := figureJSON{
			Name: f.Name, Unit: f.Unit.String(), Predicted: figure(f.Predicted),
			Observed: figure(f.Observed), Error: figure(f.Error()),
		}
		cell, span := count, ""
		switch f.Unit {
		case check.Seconds:
			cell, span, entry.Interval = seconds, timeRange(f.Interval), new(interval(f.Interval))
			times = append(times, plots.Measurement{
				Series: f.Name, Predicted: f.Predicted,
				Measured: f.Observed, Interval: f.Interval,
			})
			if f.Interval.Holds(f.Observed) {
				within++
			}
		case check.Records:
			worstRecords = max(worstRecords, math.Abs(f.Error()))
		}
		table.Add(text(f.Name), cell(f.Predicted), cell(f.Observed), signedPercent(f.Error()), text(span))
		out.Figures = append(out.Figures, entry)
	}
	r.JSON = out
	accuracy := "Record counts are off by up to " + units.FormatPercent(worstRecords)
	if units.FormatPercent(worstRecords) == "0%" {
		accuracy = "Record counts match"
	}
	figures := page.Section{Table: table}
	if len(times) > 0 {
		accuracy += fmt.Sprintf(", and %d of %s fell inside the predicted interval", within, words.Plural(len(times), "time"))
		figures.Figures = []*plots.Figure{plots.Accuracy(accuracy, r.Page.Context, times)}
	}
	switch figures.Heading = accuracy; {
	case c.Rerun != nil:
		r.Page.Finding = rerunFinding(c.Rerun)
	case c.Cured:
		r.Page.Finding = cured
	default:
		r.Page.Finding, figures.Heading = accuracy, ""
	}
	r.Page.Add(figures)
	return r
}
