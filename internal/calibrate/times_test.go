package calibrate

import (
	"math"
	"testing"

	"spillway/model"
	"spillway/model/setting"
)

// The maps took longer than the fit makes them, and the reducers less. Both must be reproduced,
// whichever cost the reducers' time comes from.
func TestBothSidesAreReproduced(t *testing.T) {
	for name, factor := range map[string]model.CostFactor{
		"reducers compute": model.ReducePerRecord, "reducers wait": model.ReduceWaitPerRecord,
	} {
		job := &model.Job{
			Hadoop: setting.Hadoop3, FittedAt: setting.Defaults(setting.Hadoop3),
			Costs: model.DefaultCosts(), Hardware: model.Profiles()[0],
			Maps: []model.MapGroup{{Tasks: 3, InputRecords: 1e5, Records: 1e5, Bytes: 1e7}},
		}
		job.Costs[factor] = 1e-3
		p := job.Predict(job.FittedAt)
		run := Run{Job: job, MapSeconds: 1.1 * p.Map.Seconds, ReducePhaseSeconds: 0.9 * p.Reduce.ReducePhaseSeconds()}
		Reproduce([]Run{run})
		p = job.Predict(job.FittedAt)
		maps, reducers := p.Map.Seconds/run.MapSeconds, p.Reduce.ReducePhaseSeconds()/run.ReducePhaseSeconds
		if math.Abs(maps-1) > 0.005 || math.Abs(reducers-1) > 0.005 {
			t.Errorf("%s: maps take %.3f of their real time, and reducers %.3f", name, maps, reducers)
		}
	}
}
