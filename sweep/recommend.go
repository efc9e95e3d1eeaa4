package sweep

import (
	"context"
	"fmt"
	"slices"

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

// worthAKey is the least that changing one more setting must gain.
const worthAKey = 0.01

func (r *Result) surelyGains(from, to *model.Prediction) bool {
	_, interval := r.gain(from, to)
	return interval.Low > 0
}

func (p Pool) choose(ctx context.Context, r *Result) error {
	sp := r.space
	base := sp.Job.Predict(sp.base)
	safe := base.Hazard == model.Safe
	var candidates []candidate
	grid := sp.candidateGrid()
	if !safe || !sp.SafetyOnly {
		var err error
		if candidates, err = p.candidates(ctx, sp, grid); err != nil {
			return err
		}
	}
	hopeful, found := leastChange(candidates)
	predict := func(c candidate) *model.Prediction { return sp.Job.Predict(sp.settings(grid, c.index)) }
	if safe { // a gain that the model's error could undo is no reason to move
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return !r.surelyGains(base, predict(c)) })
	}
	chosen, sure := leastChange(candidates)
	for sure { // nor is it a reason to change one more key
		simpler, ok := leastChange(slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.keys >= chosen.keys }))
		if !ok || chosen.worst*(1+worthAKey) < simpler.worst && r.surelyGains(predict(simpler), predict(chosen)) {
			break
		}
		chosen = simpler
	}
	switch {
	case sure:
		r.Recommended = r.Choice(sp.settings(grid, chosen.index))
	case safe:
		r.Recommended, chosen.worst = r.Choice(sp.base), 1
	}
	if found && hopeful.worst*(1+model.Indifference) < chosen.worst {
		r.Try = r.Choice(sp.settings(grid, hopeful.index))
	}

	switch {
	case r.Recommended == nil:
		r.Verdict = NothingSafe
	case r.Current.Hazard != model.Safe:
		r.Verdict = MakeSafe
	case r.Recommended.Settings != r.Current.Settings:
		r.Verdict = Change
	case sp.base.Reducers == 0:
		r.Verdict = NothingSorted
	}
	return nil
}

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

// Finding states the result in a line.
func (r *Result) Finding() string {
	noun := r.Objective.Noun()
	switch r.Verdict {
	case NothingSorted:
		return "The job is map-only: nothing is sorted, so there is nothing to tune"
	case NothingSafe:
		return "No setting of the grid is safe"
	case MakeSafe:
		return "The current settings are at risk: the " + r.Current.Hazard.String()
	case Keep:
		if r.space.SafetyOnly {
			return "These settings are safe"
		}
		return fmt.Sprintf("Keep the current settings: no change cuts %s by more than the model's error", noun)
	}
	subject, plural := r.subject()
	verb, gain := "cut", r.Recommended.Gain
	if gain < 0 {
		verb, gain = "raise", -gain
	}
	if !plural {
		verb += "s"
	}
	return fmt.Sprintf("%s %s %s by %s", subject, verb, noun, model.FormatPercent(gain))
}

// subject names the change: its first setting, and how many more there are.
func (r *Result) subject() (words string, plural bool) {
	k := r.Changed().First()
	title, value := k.Param().Title, k.Display(r.Recommended.Settings.Get(k))
	switch k {
	case model.Combiner, model.Compress:
		words = title + " " + value
	case model.Reducers:
		words = "A count of " + model.Plural(r.Recommended.Settings.Reducers, "reducer")
	default:
		words = fmt.Sprintf("A %s of %s", lower(title), value)
	}
	if more := r.Changed().Len() - 1; more > 0 {
		return words + " and " + model.Plural(more, "more change"), true
	}
	return words, false
}

// pickTradeoff keeps the points of the front that a person would tell apart.
func (r *Result) pickTradeoff() {
	var kept []Point
	for _, point := range r.Front {
		switch last := len(kept) - 1; {
		case last < 0:
			kept = append(kept, point)
		case point.JobSeconds < r.Front[0].JobSeconds*(1+model.Indifference/3) && last == 0:
			kept[last] = point // as fast, with less memory
		case point.MBSeconds < kept[last].MBSeconds*(1-model.Indifference):
			kept = append(kept, point)
		}
	}
	for _, point := range kept {
		r.Tradeoff = append(r.Tradeoff, r.Choice(r.simplest(point)))
	}
}

// simplest undoes each of a point's changes that makes no difference to speak of.
func (r *Result) simplest(point Point) model.Settings {
	const noDifference = 1 + model.Indifference/6
	sp, s := r.space, point.Settings
	for k := range (s.Diff(&sp.base) &^ sp.free).All() {
		undone := s
		undone.Set(k, sp.base.Get(k))
		sp.Job.FitHeaps(&undone, sp.free)
		p := sp.Job.Predict(undone)
		if p.Hazard == model.Safe && p.JobSeconds <= point.JobSeconds*noDifference && p.MBSeconds <= point.MBSeconds*noDifference {
			s = undone
		}
	}
	return s
}
