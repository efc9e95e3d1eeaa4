package calibrate

import (
	"math"

	"spillway/model"
)

func (f Fit) reducers(runs []Run, last *Run) Fit {
	if last.Job.FittedAt.Reducers == 0 {
		return f
	}
	if last.NewJVMs {
		f.Costs[model.ReduceStart] = f.Costs[model.MapStart]
	}
	if len(last.Reducers) == 0 {
		return f.turn(reduceKnobs, runs, reduceResiduals)
	}
	network := knob{prior: Prior{0, 1.5}, also: func(f *Fit, by float64) { f.Hardware.NetworkBytesPerSecond /= by }}
	return f.turn(append([]knob{network}, reduceKnobs...), runs, reduceResiduals)
}

var reduceKnobs = []knob{
	{prior: Prior{0, 1}, factors: []model.CostFactor{model.ReducePace}},
	{prior: Prior{0, 0.7}, factors: []model.CostFactor{model.ReduceStart}},
	{prior: Prior{0, 1}, factors: []model.CostFactor{model.FetchPerSegment, model.ShufflePerByte}},
	{prior: Prior{0, 2}, factors: []model.CostFactor{model.ReducePerRecord, model.ReducePerByte, model.OutputPerByte}},
}

func reduceResiduals(r *Run, p *model.Prediction) []float64 {
	if len(r.Reducers) == 0 {
		if r.MeanReduceSeconds == 0 {
			return nil
		}
		return []float64{max(0, math.Log(p.Reduce.Seconds/r.MeanReduceSeconds)) / timeNoise}
	}
	// Errors count against the longest reducer, because the job waits for that one.
	floor := 0.01
	for _, seen := range r.Reducers {
		floor = max(floor, 0.3*(seen.MergeSeconds+seen.ReduceSeconds))
	}
	var residuals []float64
	for i, seen := range r.Reducers {
		got := &p.Reduce.Groups[i].Phases
		start, shuffle := got.Elapsed(model.Start), got.Elapsed(model.Shuffle)
		hidden := model.HiddenShuffle(start, shuffle, seen.HeadStartSeconds, r.LateShare)
		merge := start + shuffle + got.Elapsed(model.Sort) - hidden
		residuals = append(residuals,
			misfit(merge, seen.MergeSeconds, floor)/(timeNoise/2),
			misfit(got.Elapsed(model.Reduce)+got.Elapsed(model.Write), seen.ReduceSeconds, floor)/(timeNoise/2))
	}
	return residuals
}

// ToReduceSeconds returns the job's costs, changed so that its mean reducer works
// for the given time, not counting any wait for maps.
func ToReduceSeconds(j *model.Job, seconds float64) model.Costs {
	return Fit{j.Costs, j.Hardware}.turn(reduceKnobs, []Run{{Job: j}}, func(_ *Run, p *model.Prediction) []float64 {
		return []float64{math.Log(p.Reduce.Seconds/seconds) / (timeNoise / 10)}
	}).Costs
}
