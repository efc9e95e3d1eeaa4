package scenarios

import (
	"fmt"
	"math"
	"slices"

	"spillway/model/setting"
	"spillway/model/units"
	"spillway/scenarios/check"
	"spillway/scenarios/internal/infer"
	"spillway/scenarios/runs"
	"spillway/sweep/diagnose"
)

// Checked is a scenario's prediction of a run that it was not made from.
type Checked struct {
	Settings setting.Settings // that the run is taken to have had
	Unknown  setting.KeySet   // those of them that are only guesses
	Figures  []check.Figure
	Warnings []string
	// Diagnoses are those of the run. One that died has no figures.
	Diagnoses []diagnose.Diagnosis
}

// Check predicts a run. Its settings are those that it states, or else the given
// ones, or else the scenario's.
func (s *Scenario) Check(run *runs.Run, given setting.Overrides) (Checked, error) {
	facts := infer.Observe(run, 0)
	infer.State(&facts, &run.Conf, given, false)
	diagnoses := diagnose.Job(&s.Job, facts, setting.Overrides{})
	emitted := run.Totals.Float(runs.MapOutputRecords)
	switch {
	case facts.Run.Outcome.Died():
		return Checked{Settings: facts.Current, Unknown: facts.Unknown(), Diagnoses: diagnoses}, nil
	case !run.Totals.Has(runs.MapOutputRecords):
		return Checked{}, &runs.Error{
			File: run.Source, Problem: "has no map counters to check against",
			Remedy: "give the counters or history of a finished run",
		}
	case len(s.Job.Maps) == 0:
		return Checked{}, fmt.Errorf(
			"no map of %s finished, so nothing can be predicted from it; give a run that succeeded", s.Name)
	}
	changes := run.Conf.Settings
	if run.Reducers != runs.Unknown {
		changes.Set(setting.Reducers, float64(run.Reducers))
	}
	if !setting.RecordPercent.In(s.Job.Hadoop) {
		changes.Keys &^= setting.Keys(setting.RecordPercent)
	}
	if clash := changes.Keys & given.Keys & changes.Values.Diff(&given.Values); clash != 0 {
		k := clash.First()
		return Checked{}, fmt.Errorf("%s was run with %s=%s, not %s; leave that setting out",
			run.Source, k, changes.Values.Text(k), given.Values.Text(k))
	}
	changes.Merge(given)
	changed, err := s.changed(changes)
	settings := changed.Current
	if err != nil {
		return Checked{}, fmt.Errorf("%s cannot be predicted from %s: %w", run.Source, s.Name, err)
	}
	c := Checked{Settings: settings, Figures: check.Figures(&s.Job, settings, run), Warnings: slices.Clone(run.Warnings)}
	c.Unknown, c.Diagnoses = changed.Unknown(), diagnoses
	if !changes.Keys.Has(setting.SortMB) {
		c.Warnings = append(c.Warnings, "The run does not state its buffer, so it is taken to be the scenario's.")
	}
	const sameInput = 0.02
	if expected := s.Job.Predict(settings).Map.Counters.OutputRecords; math.Abs(emitted-expected) > sameInput*expected {
		c.Warnings = append(c.Warnings, fmt.Sprintf("The run's maps emitted %s records and the scenario's emit %s, "+
			"so the errors include a change of input, or of job.",
			units.FormatCount(emitted), units.FormatCount(expected)))
	}
	return c, nil
}
