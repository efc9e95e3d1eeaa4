package scenarios

import (
	"fmt"
	"math"
	"slices"

	"spillway/model"
	"spillway/scenarios/check"
	"spillway/scenarios/runs"
)

// Checked is a scenario's prediction of a run that it was not made from.
type Checked struct {
	Settings model.Settings // that the run is taken to have had
	Figures  []check.Figure
	Warnings []string
}

// Check predicts a run. Its settings are those that it states, or else the given
// ones, or else the scenario's.
func (s *Scenario) Check(run *runs.Run, given model.Overrides) (Checked, error) {
	emitted := run.Totals.Float(runs.MapOutputRecords)
	if !run.Totals.Has(runs.MapOutputRecords) {
		return Checked{}, &runs.Error{File: run.Source, Problem: "has no map counters to check against", Remedy: "give the counters or history of a finished run"}
	}
	changes := run.Conf.Settings
	if run.Reducers != runs.Unknown {
		changes.Set(model.Reducers, float64(run.Reducers))
	}
	if s.Job.Hadoop != model.Hadoop1 {
		changes.Keys &^= model.Keys(model.RecordPercent)
	}
	if clash := changes.Keys & given.Keys & changes.Values.Diff(&given.Values); clash != 0 {
		k := clash.First()
		return Checked{}, fmt.Errorf("%s was run with %s=%s, not %s; leave that --set out", run.Source, k, changes.Values.Text(k), given.Values.Text(k))
	}
	changes.Merge(given)
	settings, err := s.With(changes)
	if err != nil {
		return Checked{}, fmt.Errorf("%s cannot be predicted from %s: %w", run.Source, s.Name, err)
	}
	c := Checked{Settings: settings, Figures: check.Figures(&s.Job, settings, run), Warnings: slices.Clone(run.Warnings)}
	if !changes.Keys.Has(model.SortMB) {
		c.Warnings = append(c.Warnings, "The run does not state its buffer, so it is taken to be the scenario's. Give what differed with --set.")
	}
	const sameInput = 0.02
	if expected := s.Job.Predict(settings).Map.Counters.OutputRecords; math.Abs(emitted-expected) > sameInput*expected {
		c.Warnings = append(c.Warnings, fmt.Sprintf("The run's maps emitted %s records and the scenario's emit %s, so the errors include a change of input, or of job.",
			model.FormatCount(emitted), model.FormatCount(expected)))
	}
	return c, nil
}
