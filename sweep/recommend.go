package sweep

import (
	"context"

	"spillway/model"
)

// A Result is a search and what to do about it.
type Result struct {
	Name string
	Job  *model.Job
	Search

	Verdict Verdict
	Current *Choice
	// Lowest is Search.Best in full. Recommended is nil only for NothingSafe.
	Lowest, Recommended *Choice
	// Try promises more than Recommended, but within the model's error. One run
	// with it would settle the choice.
	Try *Choice

	Reasons  []Reason // one for each changed setting
	Slices   []Slice  // one for each axis, through Recommended
	Tradeoff []*Choice
	Advice   []string // what configuration alone cannot do
	Warnings []string

	space *space
}

// A Choice is a prediction with its standing in a sweep.
type Choice struct {
	*model.Prediction
	Cost   float64
	Spread float64 // of its times; see model.Job.Spread
	// Gain is the share of the current cost that it saves.
	Gain         float64
	GainInterval model.Interval
}

// A Verdict is the kind of answer that a sweep gives.
type Verdict uint8

// The verdicts.
const (
	Keep          Verdict = iota // nothing gains more than the model's error
	Change                       // for a gain, or as the user has set
	MakeSafe                     // the current settings are at risk
	NothingSorted                // the job is map-only
	NothingSafe                  // neither the current settings nor any of the grid
)

func (v Verdict) String() string {
	return [...]string{"keep", "change", "make-safe", "nothing-sorted", "nothing-safe"}[v]
}

// Recommend searches the grid and chooses the settings to use.
func (p Pool) Recommend(ctx context.Context, problem Problem) (*Result, error) {
	sp, err := newSpace(problem)
	if err != nil {
		return nil, err
	}
	search, err := p.search(ctx, sp)
	if err != nil {
		return nil, err
	}
	r := &Result{Name: sp.Name, Job: sp.Job, Search: *search, space: sp}
	r.Current = r.Choice(sp.Job.Ran)
	if search.Best != nil {
		r.Lowest = r.Choice(search.Best.Settings)
	}
	p.Progress = nil // the rest is quick, whatever the grid
	if err := p.choose(ctx, r); err != nil {
		return nil, err
	}
	r.Verdict = r.verdict()
	if err := p.slice(ctx, r); err != nil {
		return nil, err
	}
	r.explain()
	r.pickTradeoff()
	return r, p.advise(ctx, r)
}

// Choice predicts some settings and compares them with the current ones.
func (r *Result) Choice(s model.Settings) *Choice {
	c := &Choice{Prediction: r.Job.Predict(s)}
	c.Cost, c.Spread = r.Objective.Cost(&c.Score), r.Job.Spread(c.Prediction)
	if r.Current != nil {
		c.Gain, c.GainInterval = r.gain(r.Current.Prediction, c.Prediction)
	}
	return c
}

// gain compares two predictions. Bytes are counted, not timed, so they have no interval.
func (r *Result) gain(from, to *model.Prediction) (float64, model.Interval) {
	before := r.Objective.Cost(&from.Score)
	if before == 0 {
		return 0, model.Interval{}
	}
	gain := 1 - r.Objective.Cost(&to.Score)/before
	if r.Objective == Disk {
		return gain, model.Interval{Low: gain, High: gain}
	}
	return gain, r.Job.GainInterval(from, to, gain)
}

func (r *Result) verdict() Verdict {
	switch {
	case r.Recommended == nil:
		return NothingSafe
	case r.Current.Hazard.Risky():
		return MakeSafe
	case r.Changed() != 0:
		return Change
	case r.Current.Settings.Reducers == 0:
		return NothingSorted
	}
	return Keep
}

// Choices returns the round values that the sweep could recommend for a setting.
func (r *Result) Choices(k model.Key) (Axis, bool) { return r.space.candidateGrid().Axis(k) }

// Changed returns the settings on which the recommendation departs from the current ones.
func (r *Result) Changed() model.KeySet {
	if r.Recommended == nil {
		return 0
	}
	return r.Current.Settings.Diff(&r.Recommended.Settings)
}

// Held returns the settings that the problem did not let the sweep change.
func (r *Result) Held() model.KeySet { return r.space.Set.Keys | r.space.Final }

// Centre returns the recommendation, or the current settings where there is none.
func (r *Result) Centre() *Choice {
	if r.Recommended == nil {
		return r.Current
	}
	return r.Recommended
}
