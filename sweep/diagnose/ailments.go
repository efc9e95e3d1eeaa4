package diagnose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep/export"
)

// ailments has a row for each way in which a job that works is slow or wasteful.
var ailments = [...]struct {
	code     string
	severity Severity
	// leastShare is the least that a cure must save of the job's time or, for waste, its memory-time.
	leastShare float64
	// examine returns nil unless the run has the evidence.
	examine func(*exam) *Diagnosis
}{
	{"reduce_skew", Slow, 0.1, (*exam).reduceSkew},
	{"map_skew", Slow, 0.1, (*exam).mapSkew},
	{"too_few_reducers", Slow, 0.15, (*exam).tooFewReducers},
	{"tiny_maps", Slow, 0.1, (*exam).tinyMaps},
	{"missing_combiner", Slow, model.Indifference, (*exam).missingCombiner},
	{"useless_combiner", Slow, model.Indifference, (*exam).uselessCombiner},
	{"gc_heavy", Slow, 0.05, (*exam).gcHeavy},
	{OversizedContainer, Waste, 0.1, (*exam).oversizedContainer},
	{"empty_reducers", Waste, 0.1, (*exam).emptyReducers},
	{"waiting_reducers", Waste, 0.15, (*exam).waitingReducers},
}

// An exam is a job that works, as it runs under its current settings.
type exam struct {
	*memory.Guard
	today *model.Prediction
	risks []memory.Risk // that it runs today
}

func newExam(g *memory.Guard) *exam {
	today := g.Job.Predict(g.Current)
	return &exam{g, today, g.RisksUnder(&g.Current, &today.Load)}
}

func ailmentsOf(g *memory.Guard) (all []Diagnosis) {
	outcome := g.Run.Outcome
	if outcome != memory.Succeeded && outcome != memory.NoRun || len(g.Job.Maps) == 0 ||
		g.Job.Formulas == model.PaperFormulas || g.Launch.NativeCollector {
		return nil
	}
	e := newExam(g)
	for _, row := range ailments {
		if d := row.examine(e); d != nil {
			if d.Code, d.Severity = row.code, row.severity; !d.trifling(row.leastShare) {
				all = append(all, *d)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Diagnosis) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(b.Share(), a.Share()))
	})
	return all
}

// with returns the current settings with one changed.
func (e *exam) with(k setting.Key, v float64) setting.Settings {
	s := e.Current
	s.Set(k, v)
	return s
}

// allows reports whether the job may have some settings, and runs no new risk with them.
func (e *exam) allows(p *model.Prediction) bool {
	added := memory.Added(e.risks, e.RisksUnder(&p.Settings, &p.Load))
	return p.Settings.Diff(&e.Current)&e.Locked() == 0 && len(added) == 0
}

// best tries the job with some values of a setting. It returns the first that is as good as the
// cheapest, or nil if none is allowed at a finite cost.
func (e *exam) best(k setting.Key, values []float64, cost func(*model.Prediction) float64) *model.Prediction {
	var tried []*model.Prediction
	for _, v := range values {
		if p := e.Job.Predict(e.with(k, v)); e.allows(p) && !math.IsInf(cost(p), 1) {
			tried = append(tried, p)
		}
	}
	if len(tried) == 0 {
		return nil
	}
	least := cost(slices.MinFunc(tried, func(a, b *model.Prediction) int { return cmp.Compare(cost(a), cost(b)) }))
	asGood := func(p *model.Prediction) bool { return cost(p) <= least*(1+model.Indifference) }
	return tried[slices.IndexFunc(tried, asGood)]
}

// jobTime stands in the tasks' memory-time for a job that has no schedule.
func jobTime(p *model.Prediction) float64 { return cmp.Or(p.JobSeconds, p.MBSeconds) }

// cureBy completes a diagnosis with the settings that cure it. What else the remedy says follows them.
func (e *exam) cureBy(cured *model.Prediction, d Diagnosis) *Diagnosis {
	config := export.Job(&e.Facts, e.Guard, &cured.Settings)
	d.Configuration, d.Changes, d.Saving = config.Properties, cured.Settings.Changes(&e.Current), e.saving(cured)
	d.Remedy = strings.Join(slices.Concat([]string{config.String()}, strings.Fields(d.Remedy), config.Cautions), " ")
	return &d
}
