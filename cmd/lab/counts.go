package main

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/stat"

	"spillway/internal/runs"
	"spillway/scenarios"
)

// evidence is what Spillway is shown of a word count.
type evidence struct {
	name string
	arms []string
}

var combinerEvidence = [...]evidence{
	{"One run", []string{asIs}},
	{"Two runs", []string{asIs, secondRun.name}},
	{"One run with a single spill", []string{oneSpill.name}},
}

// counts are the errors in one word count's spilled records, for each kind of evidence.
type counts struct {
	name string
	// seen is for the runs that were imported, and others for those that never are.
	seen, others [len(combinerEvidence)]sample
}

func assessCombiner(ctx context.Context, dir string) (all []counts, err error) {
	results, err := readResults(ctx, dir, combinerStudies, 1)
	for _, r := range results {
		c := counts{name: r.name}
		for i, e := range combinerEvidence {
			var shown []*runs.Run
			for _, name := range e.arms {
				shown = append(shown, r.arm(name).runs[0])
			}
			sc, err := scenarios.Import(scenarios.Options{}, shown...)
			if err != nil {
				return nil, err
			}
			for _, m := range r.arms {
				run := m.runs[0]
				p := sc.Job.Predict(run.Conf.Settings.Apply(sc.Job.FittedAt))
				switch share := off(p.Map.Counters.SpilledRecords, run.MapTotals.Float(runs.SpilledRecords)); {
				case slices.Contains(shown, run):
					c.seen[i] = append(c.seen[i], share)
				case !slices.ContainsFunc(combinerEvidence[:], func(e evidence) bool { return slices.Contains(e.arms, m.Arm) }):
					c.others[i] = append(c.others[i], share)
				}
			}
		}
		all = append(all, c)
	}
	return all, err
}

func combinerTable(all []counts) (t table) {
	if len(all) == 0 {
		return nil
	}
	heading, total := []string{"Mean and worst error"}, counts{name: "All"}
	for i, evidence := range combinerEvidence {
		heading = append(heading, evidence.name)
		for _, c := range all {
			total.seen[i], total.others[i] = append(total.seen[i], c.seen[i]...), append(total.others[i], c.others[i]...)
		}
	}
	t.add(heading...)
	for _, c := range append(all, total, counts{name: "The imported runs themselves", others: total.seen}) {
		cells := []string{c.name}
		for _, errors := range c.others {
			cells = append(cells, percent(stat.Mean(errors, nil))+", "+percent(slices.Max(errors)))
		}
		t.add(cells...)
	}
	return t
}
