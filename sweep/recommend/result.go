package recommend

import (
	"cmp"
	"context"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/export"
)

// A Result is a search and what to do about it.
type Result struct {
	*sweep.Space
	sweep.Search

	Verdict   Verdict
	Diagnoses []diagnose.Diagnosis // gravest first
	Current   *Choice
	// Lowest is Search.Best in full. Recommended is nil where nothing is safe.
	Lowest, Recommended *Choice
	// Config takes the job from the current settings to the recommended ones.
	Config export.Config
	// Try promises more than Recommended, but within the model's error or on an assumption. One run
	// with it would settle the choice.
	Try *Choice
	// Forgone is the best of the grid in its fewest changes, where the verdict is to keep the settings
	// though that costs less.
	Forgone *Choice

	Reasons  []Reason      // one for each changed setting
	Slices   []sweep.Slice // one for each axis, through Recommended
	Tradeoff []*Choice
	Advice   Advice
}

// A Choice is a prediction with its standing in a sweep.
type Choice struct {
	*model.Prediction
	Hazard memory.Hazard
	Cost   float64
	Spread float64 // of its times; see model.Job.Spread
	// Gain is the share of the current cost that it saves. A job that died is promised none.
	Gain         float64
	GainInterval model.Interval
	Objection    Objection // set for Try and Forgone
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
	r := &Result{Space: sp, Diagnoses: diagnose.Job(sp.Job, sp.Memory, sp.Set)}
	r.Current = r.choice(sp.Memory.Current)
	r.Current.Hazard = memory.NewGuard(sp.Memory, sp.Job).HazardOf(r.Current.Prediction)

	switch {
	case sp.Memory.Run.Outcome.Died():
		r.Verdict = Failed
		if r.Diagnoses[0].Code == diagnose.OtherFailure { // settings are not its cure
			r.Recommended = r.Current
		} else if cured, ok := sp.Guard.Cure(sp.Base(), sp.Set.Keys); ok {
			r.Recommended = r.choice(cured)
		}
	case sp.Memory.Launch.NativeCollector:
		r.Verdict, r.Recommended = NotModelled, r.Current
	default:
		if err := r.tune(ctx, pool); err != nil {
			return nil, err
		}
	}
	if r.Changed() != 0 {
		r.Config = export.Job(&sp.Memory, sp.Guard, &r.Recommended.Settings)
	}
	r.findReasons()
	return r, nil
}

// tune first makes the settings safe, and then improves on that.
func (r *Result) tune(ctx context.Context, pool sweep.Pool) error {
	base := r.safeBase()
	outcome, found, err := search(ctx, pool, r.Space, base)
	if err != nil {
		return err
	}
	if r.Search = *outcome; r.Best != nil {
		r.Lowest = r.choice(r.Best.Settings)
	}
	switch chosen := found.sure.leastChange(); {
	case chosen != nil && (base == nil || !r.SafetyOnly):
		r.Recommended = r.choice(chosen.settings)
	case base != nil:
		r.Recommended = r.choice(*base)
	}
	if r.Verdict = r.verdict(); r.Recommended != nil && !r.SafetyOnly {
		if hope := found.hopeful.leastChange(); hope != nil && hope.cost*asGood < r.Recommended.Cost {
			r.Try = r.choice(hope.settings)
			r.Try.Objection = found.judge(hope.settings, r.Try.Cost)
		}
		r.findForgone(found)
		r.advise()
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

// safeBase returns the settings that a change must gain on, or nil if none are safe.
// With the user's own grid, only a point of that grid or a heap may cure a hazard.
func (r *Result) safeBase() *setting.Settings {
	held := r.Set.Keys
	if r.OwnGrid {
		held = setting.AllKeys &^ r.Followers
	}
	if cured, ok := r.Guard.Cure(r.Base(), held); ok {
		return &cured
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

// choice predicts some settings and compares them with the current ones.
func (r *Result) choice(s setting.Settings) *Choice {
	c := &Choice{Prediction: r.Job.Predict(s)}
	c.Hazard, c.Cost, c.Spread = r.Guard.HazardOf(c.Prediction), r.Cost(&s, &c.Score), r.Job.Spread(c.Prediction)
	if r.Current != nil {
		c.Gain, c.GainInterval = r.gain(r.Current, c)
	}
	return c
}

func (r *Result) gain(from, to *Choice) (float64, model.Interval) {
	if from.Cost == 0 || r.Verdict == Failed {
		return 0, model.Interval{}
	}
	gain := 1 - to.Cost/from.Cost
	return gain, gainInterval(r.Space, &from.Work, &to.Work, gain)
}

// Changed returns the settings on which the recommendation departs from the current ones.
// What the user sets in place of a guess is a change, whatever the guess was.
func (r *Result) Changed() setting.KeySet {
	if r.Centre() == r.Current {
		return 0
	}
	return r.Current.Settings.Diff(&r.Recommended.Settings) | r.Set.Keys&r.Memory.Unknown()
}

// Changes counts what the user must change. A heap that Hadoop derives from its container is not among that.
func (r *Result) Changes() int {
	if c := &r.Config; len(c.ByHand) == 0 && len(c.Properties) > 0 {
		return min(r.Changed().Len(), len(c.Properties))
	}
	return r.Changed().Len()
}

// Centre returns the recommendation, or the current settings where there is none.
func (r *Result) Centre() *Choice { return cmp.Or(r.Recommended, r.Current) }
