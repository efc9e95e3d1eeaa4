package main

import (
	"cmp"
	"context"
	"math"
	"path/filepath"
	"slices"

	"spillway/cmd/lab/internal/journal"
	"spillway/internal/runs"
	"spillway/model"
	"spillway/model/setting"
	"spillway/plots"
	"spillway/scenarios"
)

// A figure is one kind of error.
type figure uint8

const (
	ownJob figure = iota
	ownMap
	ownReducer
	otherSettings
	otherCluster
	otherTasks
	logSettings
	logOthers
	gainError
	aboveBest
	repeatError
	numFigures
)

// An assessment holds the model against one study's measurements.
type assessment struct {
	*result
	errors           [numFigures]sample
	inside, measured int // single runs, against their intervals
	points           []plots.Measurement

	// These are of the advice. noise is the standard error of its real gain.
	predictedGain, gain, noise float64
	gainInterval               model.Interval
}

// assess imports each run of the job as it is in turn, and predicts all the others.
func assess(ctx context.Context, r *result) (*assessment, error) {
	a := &assessment{result: r}
	for i, run := range r.arms[0].runs {
		sc, err := scenarios.Import(scenarios.Options{}, run)
		if err != nil {
			return nil, err
		}
		if err := a.fromHistory(sc, i); err != nil {
			return nil, err
		}
		// The log does not state the heap, which the settings for reducers depend on.
		ran := sc.Job.FittedAt.Only(setting.TaskMemory)
		sc, err = scenarios.Load(ctx, scenarios.Options{Ran: ran}, filepath.Join(r.Folder(asIs, i+1), journal.ConsoleFile))
		if err != nil {
			return nil, err
		}
		if err := a.fromLog(sc); err != nil {
			return nil, err
		}
	}
	a.judgeAdvice()
	return a, nil
}

func (a *assessment) add(f figure, share float64) { a.errors[f] = append(a.errors[f], share) }

func (a *assessment) kind(m *measured) figure {
	switch {
	case m.Shape != a.arms[0].Shape:
		return otherCluster
	case m.changes.Keys&setting.Tasks != 0:
		return otherTasks
	}
	return otherSettings
}

func (a *assessment) fromHistory(sc *scenarios.Scenario, imported int) error {
	var own *scenarios.Forecast
	for i := range a.arms {
		m := &a.arms[i]
		p, err := a.predict(*sc, m)
		if err != nil {
			return err
		}
		seconds := m.each(jobSeconds)
		if i == 0 {
			means := m.runs[imported].MeanTimes()
			a.add(ownJob, off(p.JobSeconds, seconds[imported]))
			a.add(ownMap, off(p.Map.Seconds, means.Map))
			a.add(ownReducer, off(p.Reduce.Seconds+p.Reduce.WaitSeconds, means.Reducer))
			own, seconds = p, slices.Delete(seconds, imported, imported+1)
			a.add(repeatError, off(p.JobSeconds, seconds.median()))
		} else {
			a.add(a.kind(m), off(p.JobSeconds, seconds.median()))
		}
		interval := model.Around(p.JobSeconds, p.Spread)
		for _, s := range seconds {
			if a.measured++; interval.Holds(s) {
				a.inside++
			}
		}
		if imported == 0 && i > 0 {
			a.points = append(a.points,
				plots.Measurement{Series: a.family(), Predicted: p.JobSeconds, Measured: seconds.median(), Interval: interval})
		}
		if imported == 0 && m.Arm == advice {
			a.predictedGain = 1 - p.JobSeconds/own.JobSeconds
			a.gainInterval = sc.Job.GainInterval(&own.Work, &p.Work, a.predictedGain)
		}
	}
	return nil
}

// fromLog states the run's nodes first, as --nodes and --node-memory do before a variant.
func (a *assessment) fromLog(sc *scenarios.Scenario) error {
	if err := sc.Vary(scenarios.Variation{Nodes: a.shape.Nodes, NodeMemoryMB: a.shape.NodeMB}); err != nil {
		return err
	}
	for i := range a.arms[1:] {
		m := &a.arms[1+i]
		p, err := a.predict(*sc, m)
		if err != nil {
			return err
		}
		f := logOthers
		if a.kind(m) == otherSettings {
			f = logSettings
		}
		a.add(f, off(p.JobSeconds, m.each(jobSeconds).median()))
	}
	return nil
}

// adviceGain compares medians of the repeats. Advice to keep the settings is the job as it is. The noise is
// the gain's standard error, from the variance of all the study's arms.
func (r *result) adviceGain(cost func(*runs.Run) float64) (gain, noise float64) {
	variance := 0.0
	for i := range r.arms {
		variance += r.arms[i].each(cost).logVariance() / float64(len(r.arms))
	}
	left := cmp.Or(r.arm(advice), &r.arms[0]).each(cost).median() / r.arms[0].each(cost).median()
	return 1 - left, left * math.Sqrt(2*medianOfThree*variance)
}

func (a *assessment) judgeAdvice() {
	a.gain, a.noise = a.adviceGain(jobSeconds)
	advised, best := (1-a.gain)*a.arms[0].each(jobSeconds).median(), math.Inf(1)
	for i := range a.arms {
		if m := &a.arms[i]; m.Arm != advice && a.kind(m) == otherSettings {
			best = min(best, m.each(jobSeconds).median())
		}
	}
	if a.arm(advice) != nil {
		a.add(gainError, math.Abs(a.predictedGain-a.gain))
	}
	if a.advised && a.arm(smallBuffer.name) != nil { // it ran the whole grid
		a.add(aboveBest, advised/best-1)
	}
}

// byWorkload returns a figure's median in each workload that has it.
func byWorkload(all []*assessment, f figure) (medians sample) {
	var names []string
	errors := map[string]sample{}
	for _, a := range all {
		if len(a.errors[f]) > 0 && errors[a.family()] == nil {
			names = append(names, a.family())
		}
		errors[a.family()] = append(errors[a.family()], a.errors[f]...)
	}
	for _, name := range names {
		medians = append(medians, errors[name].median())
	}
	return medians
}
