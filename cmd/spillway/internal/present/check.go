package present

import (
	"fmt"
	"math"
	"slices"

	"spillway/cmd/spillway/internal/page"
	"spillway/model/units"
	"spillway/plots"
	"spillway/scenarios"
	"spillway/scenarios/check"
	"spillway/sweep/diagnose"
)

type checkJSON struct {
	Settings  settingsJSON    `json:"settings"`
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
	r.Page.Context = fmt.Sprintf("%s, predicted from %s. Settings that differ: %s.", runName, sc.Name, differ)
	out := checkJSON{
		Settings: inUse(&sc.Job, &c.Settings, c.Unknown), Figures: []figureJSON{},
		Warnings: list(r.Page.Warnings),
	}
	out.Diagnoses = newDiagnosesJSON(c.Diagnoses)
	r.Page.Add(r.diagnosesSection(c.Diagnoses))
	if len(c.Diagnoses) > 0 && c.Diagnoses[0].Severity == diagnose.Failure {
		r.JSON, r.Page.Finding = out, c.Diagnoses[0].Summary
		r.Page.Context = runName + " did not finish, so there is nothing to check."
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
	r.Page.Finding = "Record counts are off by up to " + units.FormatPercent(worstRecords)
	if units.FormatPercent(worstRecords) == "0%" {
		r.Page.Finding = "Record counts match"
	}
	r.Page.Add(page.Section{Table: table})
	if len(times) > 0 {
		r.Page.Finding += fmt.Sprintf("; times inside their interval: %d of %d", within, len(times))
		r.Page.Add(page.Section{Figures: []*plots.Figure{plots.Accuracy(r.Page.Finding, r.Page.Context, times)}})
	}
	return r
}
