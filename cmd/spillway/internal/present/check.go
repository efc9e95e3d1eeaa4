package present

import (
	"fmt"
	"math"
	"slices"

	"spillway/model"
	"spillway/plots"
	"spillway/plots/page"
	"spillway/scenarios"
	"spillway/scenarios/check"
)

type checkJSON struct {
	Settings settingsJSON `json:"settings"`
	Figures  []figureJSON `json:"figures"`
	Warnings []string     `json:"warnings"`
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
	r.Page.Warnings = slices.Concat(sc.Warnings, c.Warnings)
	r.Page.Context = fmt.Sprintf("%s, predicted from %s. Settings that differ: %s.", runName, sc.Name, changes(&c.Settings, c.Settings.Diff(&sc.Job.Ran)))
	out := checkJSON{Settings: inUse(&sc.Job, &c.Settings), Figures: []figureJSON{}, Warnings: list(r.Page.Warnings)}

	table := r.newTable("figures", "Figure", "Predicted", "Observed", "Error", "90% interval")
	var times []plots.Measurement
	var worstRecords float64
	within := 0
	for _, f := range c.Figures {
		entry := figureJSON{Name: f.Name, Unit: f.Unit.String(), Predicted: figure(f.Predicted), Observed: figure(f.Observed), Error: figure(f.Error())}
		cell, span := count, ""
		switch f.Unit {
		case check.Seconds:
			cell, span, entry.Interval = seconds, timeRange(f.Interval), new(interval(f.Interval))
			times = append(times, plots.Measurement{Series: f.Name, Predicted: f.Predicted, Measured: f.Observed, Interval: f.Interval})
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
	r.Page.Finding = "Record counts are off by up to " + model.FormatPercent(worstRecords)
	if model.FormatPercent(worstRecords) == "0%" {
		r.Page.Finding = "Record counts match"
	}
	r.Page.Add(page.Section{Table: table})
	if len(times) > 0 {
		r.Page.Finding += fmt.Sprintf("; times inside their interval: %d of %d", within, len(times))
		r.Page.Add(page.Section{Figures: []*plots.Figure{plots.Accuracy(r.Page.Finding, r.Page.Context, times)}})
	}
	return r
}
