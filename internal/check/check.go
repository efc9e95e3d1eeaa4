// Package check compares a prediction with what a run really did.
//
// [Figures] returns each counter and time that the run states beside the model's
// value for it. Import uses it to test the model on the run that it came from.
package check

import (
	"math"

	"spillway/internal/runs"
	"spillway/model"
	"spillway/model/setting"
)

// A Figure is one quantity, as predicted and as observed.
type Figure struct {
	Name                string
	Unit                Unit
	Predicted, Observed float64
	Interval            model.Interval // for Seconds only

	tolerance float64 // the error past which the model is wrong; 0 where it may well be
}

// A Unit is what a figure counts.
type Unit uint8

// The units of figures.
const (
	Records Unit = iota
	Bytes
	Spills
	Seconds
)

func (u Unit) String() string { return [...]string{"records", "bytes", "spills", "seconds"}[u] }

// Error returns the prediction's error as a share of the observation, or of the
// prediction where nothing was observed.
func (f Figure) Error() float64 {
	switch {
	case f.Predicted == f.Observed:
		return 0
	case f.Observed == 0:
		return 1
	}
	return f.Predicted/f.Observed - 1
}

// Disagrees reports whether the error is more than rounding and races explain.
func (f Figure) Disagrees() bool {
	const fewRecords = 2
	return f.tolerance > 0 && math.Abs(f.Error()) > f.tolerance && math.Abs(f.Predicted-f.Observed) >= fewRecords
}

// Reducers' merges race with their fetches, so their tolerance is wider.
const mapTolerance, reduceTolerance = 0.025, 0.15

// Figures predicts a job under settings and pairs the result with a run.
func Figures(job *model.Job, settings setting.Settings, run *runs.Run) []Figure {
	p := job.Predict(settings)
	var figures []Figure
	counter := func(name string, unit Unit, predicted float64, c *runs.Counters, k runs.Counter, tolerance float64) {
		if c.Has(k) {
			figures = append(figures, Figure{name, unit, math.Round(predicted), c.Float(k), model.Interval{}, tolerance})
		}
	}
	maps, reducers := &p.Map.Counters, &p.Reduce.Counters
	counter("MAP_OUTPUT_RECORDS", Records, maps.OutputRecords, &run.Totals, runs.MapOutputRecords, 0)
	if settings.Reducers > 0 {
		counter("MAP_OUTPUT_MATERIALIZED_BYTES", Bytes, maps.MaterializedBytes, &run.Totals, runs.MaterializedBytes, 0)
	}
	side, sided := &run.Totals, run.OneTask
	if run.MapTotals.Get(runs.MapOutputRecords) > 0 {
		side, sided = &run.MapTotals, true
	}
	switch {
	case settings.Reducers == 0:
	case sided:
		counter("map SPILLED_RECORDS", Records, maps.SpilledRecords, side, runs.SpilledRecords, mapTolerance)
		if settings.Combiner {
			counter("map COMBINE_INPUT_RECORDS", Records, maps.CombineInput, side, runs.CombineInputRecords, mapTolerance)
			counter("map COMBINE_OUTPUT_RECORDS", Records, maps.CombineOutput, side, runs.CombineOutputRecords, mapTolerance)
		}
		counter("map FILE_BYTES_WRITTEN", Bytes, maps.FileBytesWritten, side, runs.FileBytesWritten, 0)
		if run.Status == runs.Succeeded && job.Formulas == model.HadoopFormulas {
			counter("reduce SPILLED_RECORDS", Records, reducers.SpilledRecords, &run.ReduceTotals,
				runs.SpilledRecords, reduceTolerance)
			counter("reduce FILE_BYTES_WRITTEN", Bytes, reducers.FileBytesWritten, &run.ReduceTotals, runs.FileBytesWritten, 0)
		}
	default:
		// Reducers of unknown settings spill about their input, whatever is assumed of them.
		byReducers := run.Totals.Float(runs.ReduceInputRecords)
		rest := run.Totals.Float(runs.SpilledRecords) - maps.SpilledRecords
		if math.Abs(reducers.SpilledRecords-rest) < math.Abs(byReducers-rest) {
			byReducers = reducers.SpilledRecords
		}
		counter("job SPILLED_RECORDS", Records, maps.SpilledRecords+byReducers, &run.Totals,
			runs.SpilledRecords, mapTolerance)
	}
	if run.OneTask && run.SpillLog.Complete {
		logged := float64(run.SpillLog.Spills)
		figures = append(figures, Figure{Name: "spills", Unit: Spills, Predicted: p.Map.Spills, Observed: logged})
	}
	return append(figures, times(job, p, run)...)
}

func times(job *model.Job, p *model.Prediction, run *runs.Run) (figures []Figure) {
	spread := job.Spread(p)
	add := func(name string, predicted, observed float64) {
		if predicted > 0 && observed > 0 {
			figures = append(figures, Figure{name, Seconds, predicted, observed, model.Around(predicted, spread), 0})
		}
	}
	means := run.MeanTimes()
	add("map task", p.Map.Seconds, means.Map)
	if job.Scheduled() { // or its wait for maps is not known
		add("reduce task", p.Reduce.Seconds+p.Reduce.WaitSeconds, means.Reducer)
	}
	add("reduce phase", p.Reduce.ReducePhaseSeconds(), means.ReducePhase)
	if !run.Submitted.IsZero() && run.Status == runs.Succeeded {
		add("job", p.JobSeconds, run.Finished.Sub(run.Submitted).Seconds())
	}
	return figures
}
