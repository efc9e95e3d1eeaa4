package recommend

import (
	"cmp"
	"context"
	"slices"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/export"
)

// A Result is a search and what to do about it.
type Result struct {
	*sweep.Space
	sweep.Search

	Verdict   Verdict
	Diagnoses []Diagnosis // gravest first
	Current   *Suggestion
	// Lowest is Search.Best in full. Recommended is nil where nothing is safe.
	Lowest, Recommended *Suggestion
	// Config is that of the recommendation.
	Config export.Config
	// Offers promise more than the recommendation, and each has an objection.
	Offers []*Suggestion

	Reasons  []Reason      // one for each changed setting
	Slices   []sweep.Slice // one for each axis, through Recommended
	Tradeoff []*Suggestion

	gate *gate
}

// A Verdict is the kind of answer that a sweep gives.
type Verdict uint8

// The verdicts.
const (
	Keep          Verdict = iota // nothing gains more than the model's error
	Change                       // for a gain, or as the user has set
	MakeSafe                     // the current settings, or those that the user has set, are at risk
	NothingSorted                // the job is map-only
	NothingSafe                  // neither the current settings nor any of the grid
	Failed                       // the job died, and any change is its cure
	NotModelled                  // the job sorts with the native collector
)

func (v Verdict) String() string {
	return [...]string{"keep", "change", "make-safe", "nothing-sorted", "nothing-safe", "failed", "not-modelled"}[v]
}

// Tuned reports whether the verdict comes of a search for speed.
func (v Verdict) Tuned() bool { return v != Failed && v != NotModelled }

// Settings searches the problem's grid and chooses the settings to use.
func Settings(ctx context.Context, pool sweep.Pool, problem sweep.Problem) (*Result, error) {
	sp, err := problem.Space()
	if err != nil {
		return nil, err
	}
	g := newGate(sp, sp.Set.Keys)
	r := &Result{Space: sp, Current: g.current, Diagnoses: g.diagnose(), gate: g}
	switch {
	case sp.Memory.Run.Outcome.Died():
		r.Verdict, r.Recommended = Failed, r.Diagnoses[0].Cure
		if r.Diagnoses[0].Unsafe == 0 || r.Recommended == nil && r.gate.base != nil { // settings are not its cure
			r.Recommended = r.Current
		}
	case sp.Memory.Launch.NativeCollector:
		r.Verdict, r.Recommended = NotModelled, r.Current
	default:
		if err := r.tune(ctx, pool); err != nil {
			return nil, err
		}
	}
	for i := range r.Diagnoses {
		r.Diagnoses[i].Recommended = g.cures(r.Recommended, &r.Diagnoses[i])
	}
	r.Config = r.Centre().Config
	r.findReasons()
	return r, nil
}

// tune improves on the safe base.
func (r *Result) tune(ctx context.Context, pool sweep.Pool) error {
	if r.OwnGrid && r.Guard.Hazard(new(r.Base())) != memory.Safe { // only a point of that grid, or a heap, may cure it
		r.gate = newGate(r.Space, setting.AllKeys&^r.Followers)
		r.gate.current = r.Current
	}
	g := r.gate
	outcome, found, err := g.search(ctx, pool)
	if err != nil {
		return err
	}
	if r.Search = *outcome; r.Best != nil {
		r.Lowest = g.suggest(Prediction, r.Best.Settings)
	}
	switch chosen := found.sure.leastChange(); {
	case chosen != nil && (g.base == nil || !r.SafetyOnly):
		r.Recommended = g.suggest(Recommendation, chosen.settings)
	case g.base != nil:
		r.Recommended = g.suggest(Recommendation, *g.base)
	}
	if r.Verdict = r.verdict(); r.Recommended != nil && !r.SafetyOnly && r.Recommended.Settings.Sorts() {
		r.findOffers(found.trials.leastChange())
	}
	r.pickTradeoff()
	for k := range r.Grid.Keys().All() {
		slice, err := pool.Slice(ctx, r.Space, r.Centre().Settings, k)
		if err != nil {
			return err
		}
		r.Slices = append(r.Slices, slice)
	}
	return nil
}

func (r *Result) verdict() Verdict {
	switch {
	case r.Recommended == nil:
		return NothingSafe
	case r.Changed() != 0 && (r.Current.Hazard.Risky() || r.Guard.Hazard(new(r.Base())).Risky()):
		return MakeSafe
	case r.Changed() != 0:
		return Change
	case !r.Current.Settings.Sorts():
		return NothingSorted
	}
	return Keep
}

// Changed returns the settings on which the recommendation departs from the current ones.
func (r *Result) Changed() setting.KeySet { return r.Centre().Changed }

// Changes counts what the user must change. A heap that Hadoop derives from its container is not among that.
func (r *Result) Changes() int {
	if c := &r.Config; len(c.ByHand) == 0 && len(c.Properties) > 0 {
		return min(r.Changed().Len(), len(c.Properties))
	}
	return r.Changed().Len()
}

// Centre returns the recommendation, or the current settings where there is none.
func (r *Result) Centre() *Suggestion { return cmp.Or(r.Recommended, r.Current) }

// Suggestions lists every set of settings that the result holds for a person to use, each once.
func (r *Result) Suggestions() (all []*Suggestion) {
	candidates := []*Suggestion{r.Centre()}
	for i := range r.Diagnoses {
		candidates = append(candidates, r.Diagnoses[i].Cure)
	}
	for _, c := range slices.Concat(candidates, r.Offers, r.Tradeoff) {
		same := func(d *Suggestion) bool { return d.Settings == c.Settings }
		if c != nil && !c.Config.Empty() && !slices.ContainsFunc(all, same) {
			all = append(all, c)
		}
	}
	return all
}

// WithMoreReducers tunes the job again with the reducers that a diagnosis asks for, or returns nil. Tuning
// leaves their number alone, since that changes the job's output, and so it understates what more nodes can do.
func (r *Result) WithMoreReducers(ctx context.Context, pool sweep.Pool) (*Suggestion, error) {
	i := slices.IndexFunc(r.Diagnoses, func(d Diagnosis) bool {
		return d.SavesTime() && d.Cure != nil && d.Axis.Key == setting.Reducers
	})
	if i < 0 || (r.Grid.Keys() | r.Set.Keys).Has(setting.Reducers) {
		return nil, nil
	}
	problem := r.Problem
	if problem.Set.Set(setting.Reducers, r.Diagnoses[i].Cure.Settings.Get(setting.Reducers)); !r.OwnGrid {
		problem.Grid = nil
	}
	again, err := Settings(ctx, pool, problem)
	if err != nil {
		return nil, err
	}
	return again.Recommended, nil
}
