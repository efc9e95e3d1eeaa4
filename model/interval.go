package model

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"spillway/model/setting"
)

// Evidence says what the job's costs were fitted to.
type Evidence struct {
	Timing Timing
	Runs   []setting.Settings // of the timed runs
	// Disputed is set when the model does not reproduce the counters of a run.
	Disputed bool
}

// Timing is how much a run told of its tasks' times.
type Timing uint8

// The kinds of timing, from least to most.
const (
	Untimed    Timing = iota // the costs are defaults, or were typed in
	TaskTimes                // whole tasks only
	PhaseTimes               // where each task's phases ended
)

// An Interval holds nine measurements in ten.
type Interval struct{ Low, High float64 }

// Holds reports whether v lies in the interval.
func (i Interval) Holds(v float64) bool { return i.Low <= v && v <= i.High }

// The model's errors, as standard deviations of the logarithm of a time.
// docs/accuracy.md says how they were measured.
const (
	runNoise     = 0.05 // between two runs with the same settings
	untimedError = 0.70 // between the default costs and an unknown job's
	z90          = 1.645
)

// Indifference is the share of a cost within which two settings are as good.
const Indifference = 0.03

// changeError is the error in work that no run has shown, as a share of that work.
var changeError = [...]float64{Untimed: 0.40, TaskTimes: 0.30, PhaseTimes: 0.18}

// Spread returns the factor f for which a run takes between t÷f and t·f nine
// times in ten, where t is one of p's times. It covers the noise of that run, the
// noise of the n runs that the costs came from, and the distance d from the
// nearest of those:
//
//	ln f = 1.645 · √(noise² · (1 + 1/n) + (error · d)²)
func (j *Job) Spread(p *Prediction) float64 {
	if j.Evidence.Timing == Untimed || len(j.Evidence.Runs) == 0 {
		return math.Exp(z90 * untimedError)
	}
	nearest := math.Inf(1)
	for _, ran := range j.Evidence.Runs {
		nearest = min(nearest, distance(&j.Predict(ran).Work, &p.Work))
	}
	noise := runNoise * math.Sqrt(1+1/float64(len(j.Evidence.Runs)))
	return math.Exp(z90 * math.Hypot(noise, changeError[j.Evidence.Timing]*nearest))
}

// Around returns the interval that a [Job.Spread] puts around a time.
func Around(seconds, spread float64) Interval { return Interval{seconds / spread, seconds * spread} }

// GainInterval returns the interval around the share of a time that moving from
// one prediction to another saves. What both have in common cancels, so the error
// follows the work that differs: it is small where work only goes away, and
// large where one kind is traded for another. The noise of single runs is not in it.
func (j *Job) GainInterval(from, to *Work, gain float64) Interval {
	// A job's time may hold much besides its tasks' work, which dilutes both alike.
	work := distance(from, to)
	if saved := math.Abs(1 - ratio(to.seconds(), from.seconds())); saved > math.Abs(gain) {
		work *= math.Abs(gain) / saved
	}
	factor := math.Exp(z90 * changeError[j.Evidence.Timing] * max(work, math.Abs(gain)) / (1 - gain/2))
	return Interval{1 - (1-gain)*factor, 1 - (1-gain)/factor}
}

// Work is the seconds that all tasks spend in each phase, by side.
type Work [2][NumPhases]float64

func (w *Work) seconds() float64 {
	return floats.Sum(w[setting.Map][:]) + floats.Sum(w[setting.Reduce][:])
}

// distance is the work that differs between two predictions, phase by phase, as
// a share of the larger one's.
func distance(a, b *Work) float64 {
	moved := 0.0
	for side := range a {
		moved += floats.Distance(a[side][:], b[side][:], 1)
	}
	return ratio(moved, max(a.seconds(), b.seconds()))
}
