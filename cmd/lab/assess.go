package main

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"spillway/cmd/lab/internal/recording"
	"spillway/model"
	"spillway/model/setting"
	"spillway/plots"
)

// A verdict is how one workload's recommendation fared. Times are the medians of
// the repeats' job seconds.
type verdict struct {
	name                                            string
	advice                                          setting.Overrides
	failed                                          bool
	defaults, recommended, fewestSpills, bestOfGrid float64
	// noise is the standard error of the ratio of two of those medians.
	noise             float64
	predictedGain     float64
	predictedInterval model.Interval
}

func (v *verdict) gain() float64 { return 1 - v.recommended/v.defaults }

// slower reports whether the advice failed, or lost by more than two standard errors.
func (v *verdict) slower() bool { return v.failed || -v.gain() > 2*v.noise }

// An assessment holds the model against a verification's measurements.
type assessment struct {
	verdicts []verdict
	// Errors are shares of the median of a case's repeats.
	mapErrors, jobErrors, spillErrors  []float64
	reportMapErrors, reportSpillErrors []float64
	repeatNoise                        []float64 // of each repeat against the others
	inside, measured                   int       // single map and job times, against their intervals
	points                             []plots.Measurement
}

func off(predicted, measured float64) float64 { return math.Abs(predicted/measured - 1) }

func assess(all []stored) (*assessment, error) {
	a := &assessment{}
	for i := range all {
		s := &all[i]
		if s.cases[0].Role != roleImported {
			return nil, fmt.Errorf("%s was not recorded by `lab verify`", s.name)
		}
		for j := range s.cases[1:] {
			if c := &s.cases[1+j]; c.Failure == "" {
				a.addCase(s, c)
			}
		}
		a.verdicts = append(a.verdicts, judge(s))
	}
	return a, nil
}

func (a *assessment) addCase(s *stored, c *recording.Case) {
	job := &s.scenario.Job
	p := job.Predict(s.settings(c))
	spread, jobSeconds := job.Spread(p), p.JobSeconds-job.Cluster.OverheadSeconds
	mapSeconds, spilled := recording.Median(c.Map.Seconds), recording.Median(c.Map.Counters.SpilledRecords)
	a.mapErrors = append(a.mapErrors, off(p.Map.Seconds, mapSeconds))
	a.jobErrors = append(a.jobErrors, off(jobSeconds, recording.Median(c.JobSeconds)))
	a.spillErrors = append(a.spillErrors, off(p.Map.Counters.SpilledRecords, spilled))
	a.points = append(a.points, plots.Measurement{
		Series: s.name, Predicted: jobSeconds, Measured: recording.Median(c.JobSeconds),
		Interval: model.Around(jobSeconds, spread),
	})
	for i, seconds := range c.JobSeconds {
		a.repeatNoise = append(a.repeatNoise,
			off(seconds, recording.Median(slices.Delete(slices.Clone(c.JobSeconds), i, i+1))))
		job, maps := model.Around(jobSeconds, spread), model.Around(p.Map.Seconds, spread)
		for _, held := range []bool{job.Holds(seconds), maps.Holds(c.Map.Seconds[i])} {
			a.measured++
			if held {
				a.inside++
			}
		}
	}

	// The report's formulas get the same costs, scaled to the same run.
	reported := *job
	reported.Formulas = model.PaperFormulas
	scale := s.cases[0].Map.Seconds[0] / reported.Predict(job.FittedAt).Map.Seconds
	old := reported.Predict(s.settings(c)).Map
	a.reportMapErrors = append(a.reportMapErrors, off(scale*old.Seconds, mapSeconds))
	a.reportSpillErrors = append(a.reportSpillErrors, off(old.Counters.SpilledRecords, spilled))
}

func judge(s *stored) verdict {
	job := &s.scenario.Job
	v := verdict{name: s.name, bestOfGrid: math.Inf(1)}
	var squares, freedom, repeats float64
	for i := range s.cases[1:] {
		c := &s.cases[1+i]
		if c.Failure != "" {
			v.failed = v.failed || c.Role == roleRecommended
			continue
		}
		seconds := recording.Median(c.JobSeconds)
		switch c.Role {
		case roleDefault:
			v.defaults, v.recommended = seconds, seconds
		case roleRecommended:
			settings := s.settings(c)
			from, to := job.Predict(job.FittedAt), job.Predict(settings)
			v.advice, v.recommended = settings.Changes(&job.FittedAt), seconds
			v.predictedGain = 1 - to.JobSeconds/from.JobSeconds
			v.predictedInterval = job.GainInterval(&from.Work, &to.Work, v.predictedGain)
		case roleFewestSpills:
			v.fewestSpills = seconds
		case roleGrid:
			v.bestOfGrid = min(v.bestOfGrid, seconds)
		}
		repeats = float64(len(c.JobSeconds))
		squares, freedom = squares+logVariance(c.JobSeconds)*(repeats-1), freedom+repeats-1
	}
	v.noise = math.Sqrt(2 * squares / freedom / repeats)
	return v
}

func logVariance(seconds []float64) float64 {
	logs := make([]float64, len(seconds))
	for i, s := range seconds {
		logs[i] = math.Log(s)
	}
	return stat.Variance(logs, nil)
}

// meanOverBest returns how far a choice lies above the best of the grid, on average.
func (a *assessment) meanOverBest(choice func(*verdict) float64) float64 {
	var over []float64
	for i := range a.verdicts {
		if v := &a.verdicts[i]; choice(v) > 0 {
			over = append(over, choice(v)/v.bestOfGrid-1)
		}
	}
	return stat.Mean(over, nil)
}
