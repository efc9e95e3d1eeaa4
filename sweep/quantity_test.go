package sweep_test

import (
	"math"
	"testing"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/internal/sweeptest"
)

func TestSurfacesShowWhatAPredictionHas(t *testing.T) {
	sc, err := scenarios.Load(t.Context(), scenarios.Options{}, "skewed")
	if err != nil {
		t.Fatal(err)
	}
	problem := sc.Problem()
	problem.Grid = sweeptest.Grid(t, "buffer=20,100,300", "factor=2,10,100")
	sp, err := problem.Space()
	if err != nil {
		t.Fatal(err)
	}
	byPaper := sc.Job
	byPaper.Formulas = model.PaperFormulas
	for name, want := range map[string]func(*model.Prediction) float64{
		"spills":          func(p *model.Prediction) float64 { return float64(p.LargestMap().Spills) },
		"merge-passes":    func(p *model.Prediction) float64 { return float64(p.LargestMap().MergePasses) },
		"spilled-records": func(p *model.Prediction) float64 { return p.Map.Counters.SpilledRecords },
		"disk":            func(p *model.Prediction) float64 { return p.DiskBytes },
		"numspills":       func(p *model.Prediction) float64 { return float64(byPaper.Predict(p.Settings).Spills) },
	} {
		q, err := sweep.ParseQuantity(name)
		if err != nil {
			t.Fatal(err)
		}
		surface, err := sweep.Pool{}.Surface(t.Context(), sp, q, sp.Base(), setting.SortMB, setting.SortFactor)
		if err != nil {
			t.Fatal(err)
		}
		for point := range int64(sp.Grid.Size()) {
			s := sp.At(sp.Grid, point)
			if got, want := surface.Under(&s), want(sc.Job.Predict(s)); got.Hazard != memory.Safe ||
				math.Abs(got.Cost-want) > 1e-9*want {
				t.Errorf("%s at %v is %+v, want %g", name, s.Only(sp.Grid.Keys()), got, want)
			}
		}
	}
}
