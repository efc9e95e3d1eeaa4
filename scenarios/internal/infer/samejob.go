package infer

import (
	"errors"
	"fmt"
	"slices"

	"spillway/internal/runs"
)

// MaxRuns is the most runs in one import.
const MaxRuns = 50

// runsOfOneJob orders runs from oldest to newest, if all have their time. It refuses copies, and runs of another job.
func runsOfOneJob(observed []*runs.Run) ([]*runs.Run, error) {
	if len(observed) == 0 || len(observed) > MaxRuns {
		return nil, fmt.Errorf("give between 1 and %d runs", MaxRuns)
	}
	observed = slices.Clone(observed)
	if !slices.ContainsFunc(observed, func(r *runs.Run) bool { return r.Submitted.IsZero() }) {
		slices.SortStableFunc(observed, func(a, b *runs.Run) int { return a.Submitted.Compare(b.Submitted) })
	}
	var errs []error
	for i, run := range observed {
		same := func(r *runs.Run) bool { return r.ID == run.ID && r.Totals == run.Totals && !r.Totals.Empty() }
		if slices.ContainsFunc(observed[:i], same) {
			errs = append(errs, runs.Fault(run.Source, "is a run that was already given",
				"give each run once; put the files of one run in one folder"))
		} else if why := observed[0].Identity().Difference(run.Identity()); why != "" {
			errs = append(errs, runs.Fault(run.Source,
				fmt.Sprintf("is not the job of %s: %s", observed[0].Source, why), "import each job by itself"))
		}
	}
	return observed, errors.Join(errs...)
}
