package main

import (
	"context"
	"fmt"
	"slices"

	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/scenarios"
	"spillway/sweep/diagnose"
	"spillway/sweep/recommend"
)

func (s *study) diagnosisIn(all []recommend.Diagnosis) *recommend.Diagnosis {
	if i := slices.IndexFunc(all, func(d recommend.Diagnosis) bool { return d.Code == s.name }); i >= 0 {
		return &all[i]
	}
	return nil
}

// A cure holds what a diagnosis promised against what it saved. Both are shares of the job's time
// or, for waste, of its memory-time.
type cure struct {
	code          string
	waste, atMost bool
	promised      sample // by each run of the ailing job that got the diagnosis
	saved, noise  float64
}

func assessCures(ctx context.Context, dir string) (all []cure, err error) {
	results, err := readResults(ctx, dir, cureStudies, repeats)
	for _, r := range results {
		c := cure{code: r.name}
		for _, run := range r.arms[0].runs {
			sc, err := scenarios.Import(scenarios.Options{}, run)
			if err != nil {
				return nil, err
			}
			if d := r.diagnosisIn(recommend.Diagnose(sc.Problem())); d != nil && d.Saving != nil {
				c.waste, c.atMost = d.Severity == diagnose.Waste, d.AtMost
				c.promised = append(c.promised, d.Share())
			}
		}
		if r.arm(advice) == nil {
			return nil, fmt.Errorf("%s: the first run does not get that diagnosis", r.Dir)
		}
		cost := jobSeconds
		if c.waste {
			cost = mbSeconds
		}
		c.saved, c.noise = r.adviceGain(cost)
		all = append(all, c)
	}
	return all, err
}

// mbSeconds is the memory-time of a run's tasks and its application master.
func mbSeconds(run *runs.Run) float64 {
	const masterMB = 2048 // Hadoop's 1536, as YARN grants it
	return (run.Totals.Float(runs.MapMBMillis)+run.Totals.Float(runs.ReduceMBMillis))/1000 + masterMB*jobSeconds(run)
}

func curesTable(all []cure) (t table) {
	t.add("Diagnosis", "Runs that got it", "Saves", "Promised", "Real", "Real over promised")
	for _, c := range all {
		what, promised := "job time", units.FormatPercent(c.promised.median())
		if c.waste {
			what = "memory-time"
		}
		if c.atMost {
			promised = "up to " + promised
		}
		t.add("`"+c.code+"`", fmt.Sprintf("%d of %d", len(c.promised), repeats), what, promised,
			units.FormatPercent(c.saved)+" ± "+units.FormatPercent(c.noise), fmt.Sprintf("%.2f", c.saved/c.promised.median()))
	}
	return t
}
