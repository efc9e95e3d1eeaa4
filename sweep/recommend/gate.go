package recommend

import (
	"cmp"

	"spillway/model"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/export"
)

// A Suggestion is some settings for one job, with all that a person must know before using them.
// It stands alone: it starts from the current settings, and is not safe to join with another.
type Suggestion struct {
	Kind Kind
	*model.Prediction
	Spread float64 // of its times; see model.Job.Spread
	// Changed lists what departs from the current settings. What the user sets in place of a guess
	// does, whatever the guess was.
	Changed setting.KeySet

	Hazard memory.Hazard
	// Config is how to get there. It is empty where the settings are unsafe, or the job would not obey them.
	Config export.Config
	// Effect is what they can do to the job's output, and Caveat says so in a sentence.
	Effect launch.Effect
	Caveat string

	// Cost is under the sweep's objective. Gain is the share of the current cost that it saves.
	// A job that died is promised none.
	Cost, Gain   float64
	GainInterval model.Interval
	// Objection says why it is not the answer.
	Objection Objection
}

// A Kind is the part that a suggestion plays in an answer.
type Kind uint8

// The kinds.
const (
	Prediction     Kind = iota // the current settings, or the grid's best
	Recommendation             // the answer
	Trial                      // promises more, and one run would settle it
	MoreMemory                 // a larger sort buffer, with the heap and container that it needs
	Forgone                    // costs less, and breaks a rule of the policy
	Cure                       // of a diagnosis
	TradeOff                   // between job time and memory-time
	Shared                     // with other jobs
)

func (k Kind) String() string {
	return [...]string{"prediction", "recommendation", "trial", "more-memory", "forgone", "cure", "trade-off", "shared"}[k]
}

// A gate judges the settings of one job.
type gate struct {
	*sweep.Space
	current *Suggestion
	// base is the user's settings made safe, which a change must gain on. It is nil if none are safe.
	base *setting.Settings
	// judge applies the policy to any one point.
	judge *selector
}

// newGate makes the base safe without changing the held settings.
func newGate(sp *sweep.Space, held setting.KeySet) *gate {
	g := &gate{Space: sp}
	g.current = g.predict(sp.Memory.Current)
	if sp.Guard.Given != sp.Memory.Given { // today's risks do not depend on what the user has set since
		g.current.Hazard = memory.NewGuard(sp.Memory, sp.Job).HazardOf(g.current.Prediction)
	}
	if cured, ok := sp.Guard.Cure(sp.Base(), held); ok {
		g.base = &cured
	}
	g.judge = g.policy().newSelector()
	return g
}

func (g *gate) policy() policy {
	return policy{Space: g.Space, base: g.base}
}

// predict gives some settings their hazard and their cost.
func (g *gate) predict(s setting.Settings) *Suggestion {
	p := g.Job.Predict(s)
	c := &Suggestion{Prediction: p, Spread: g.Job.Spread(p), Hazard: g.Guard.HazardOf(p), Cost: g.Objective.Cost(&p.Score)}
	if g.current != nil {
		c.Changed = s.Diff(&g.current.Settings) | g.Set.Keys&g.Memory.Unknown()
		c.Gain, c.GainInterval = g.gain(g.current, c)
	}
	return c
}

func (g *gate) gain(from, to *Suggestion) (float64, model.Interval) {
	if from.Cost == 0 || g.Memory.Run.Outcome.Died() {
		return 0, model.Interval{}
	}
	gain := 1 - to.Cost/from.Cost
	return gain, gainInterval(g.Space, &from.Work, &to.Work, gain)
}

// suggest is the one way from settings to a suggestion.
func (g *gate) suggest(kind Kind, s setting.Settings) *Suggestion {
	c := g.predict(s)
	c.Kind = kind
	c.Effect, c.Caveat = g.Memory.Launch.Effect(&g.current.Settings, &s)
	locked := g.Guard.Ignored(&s)
	switch {
	case locked != 0:
		c.Objection, c.Caveat = NotObeyed, g.Guard.WhyLocked(locked.First())
	case c.Hazard != memory.Safe:
		c.Objection = Unsafe
	case c.Changed != 0:
		c.Config = export.Job(&g.Memory, g.Guard, &s)
		if kind != Recommendation && (g.base == nil || s != *g.base) {
			c.Objection = cmp.Or(g.unfit(c), g.judge.objectionTo(&s))
		}
	}
	return c
}

// unfit returns what keeps a suggestion from being the answer, whatever it gains.
func (g *gate) unfit(c *Suggestion) Objection {
	base := &g.Guard.Current
	switch effect, _ := g.Memory.Launch.Effect(base, &c.Settings); {
	case effect != launch.NoEffect && !g.OwnGrid:
		return ChangesOutput
	case c.Settings.Compress && !base.Compress && g.Job.CompressRatio == 0:
		return UnmeasuredCompression
	case base.Compress && !c.Settings.Compress:
		return LoadsNetwork
	}
	return Eligible
}
