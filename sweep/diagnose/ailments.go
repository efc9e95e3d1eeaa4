package diagnose

import (
	"spillway/model"
	"spillway/model/memory"
)

// OversizedContainer is the code of an ailment that a cluster's defaults can cure too.
const OversizedContainer = "oversized_container"

// ailments has a row for each way in which a job that works is slow or wasteful.
var ailments = [...]struct {
	code     string
	severity Severity
	// find returns nil unless the run has the evidence.
	find func(*job) *Finding
}{
	{"reduce_skew", Slow, (*job).reduceSkew},
	{"map_skew", Slow, (*job).mapSkew},
	{"too_few_reducers", Slow, (*job).tooFewReducers},
	{"too_few_maps", Slow, (*job).tooFewMaps},
	{"tiny_maps", Slow, (*job).tinyMaps},
	{"missing_combiner", Slow, (*job).missingCombiner},
	{"gc_heavy", Slow, (*job).gcHeavy},
	{OversizedContainer, Waste, (*job).oversizedContainer},
	{"empty_reducers", Waste, (*job).emptyReducers},
	{"waiting_reducers", Waste, (*job).waitingReducers},
}

// A job is one that works, with its prediction under the settings that it is examined at.
type job struct {
	*memory.Guard
	*model.Prediction
}

// Ailments returns what may make a job slow or wasteful under the settings of a prediction. Some
// may prove too small to speak of, once their cures are priced.
func Ailments(g *memory.Guard, p *model.Prediction) (all []Finding) {
	outcome := g.Run.Outcome
	if outcome != memory.Succeeded && outcome != memory.NoRun || len(g.Job.Maps) == 0 ||
		g.Job.Formulas == model.PaperFormulas || g.Launch.NativeCollector {
		return nil
	}
	for _, row := range ailments {
		if f := row.find(&job{g, p}); f != nil {
			f.Code, f.Severity = row.code, row.severity
			all = append(all, *f)
		}
	}
	return all
}

// atMost prices a finding by an ideal job.
func (f *Finding) atMost(ideal *model.Prediction) *Finding {
	f.Cured, f.AtMost = []*model.Prediction{ideal}, true
	return f
}

// doublings returns from, twice that and so on, up to a bound.
func doublings(from, to float64) (values []float64) {
	for v := from; v <= to; v *= 2 {
		values = append(values, v)
	}
	return values
}
