package infer

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"spillway/scenarios/runs"
)

// MaxRuns is the most runs in one import.
const MaxRuns = 50

// runsOfOneJob orders runs from oldest to newest, and refuses strangers.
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
		if i > 0 && slices.ContainsFunc(observed[:i], func(r *runs.Run) bool { return sameRun(r, run) }) {
			errs = append(errs, &runs.Error{
				File: run.Source, Problem: "is a run that was already given",
				Remedy: "give each run once; put the files of one run in one folder",
			})
		} else if why := difference(observed[0], run); why != "" {
			errs = append(errs, &runs.Error{
				File:    run.Source,
				Problem: fmt.Sprintf("is not the job of %s: %s", observed[0].Source, why),
				Remedy:  "import each job by itself",
			})
		}
	}
	return observed, errors.Join(errs...)
}

func sameRun(a, b *runs.Run) bool { return a.ID == b.ID && a.Totals == b.Totals && !a.Totals.Empty() }

// difference says why two runs are not of one job, or returns "".
func difference(a, b *runs.Run) string {
	differ := func(x, y string) bool { return x != "" && y != "" && x != y }
	apart := func(over, under runs.Counter, factor float64) bool {
		x, y := a.Totals.Float(over)/a.Totals.Float(under), b.Totals.Float(over)/b.Totals.Float(under)
		return x > y*factor || y > x*factor
	}
	switch {
	case differ(a.Conf.MapperClass, b.Conf.MapperClass):
		return "the mappers differ"
	case differ(a.Conf.ReducerClass, b.Conf.ReducerClass):
		return "the reducers differ"
	case differ(RecurringName(a.Name), RecurringName(b.Name)):
		return fmt.Sprintf("they are named %q and %q", a.Name, b.Name)
	case apart(runs.MapOutputBytes, runs.MapOutputRecords, 1.25):
		return "their records are of different widths"
	case apart(runs.MapOutputRecords, runs.MapInputRecords, 3):
		return "their mappers emit different numbers of records for each one read"
	}
	return ""
}

var datesAndNumbers = regexp.MustCompile(
	`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{16,}\b|\d+([-_:./T ]\d+)*`)

// RecurringName is a job's name without the dates and numbers that tell its runs apart.
func RecurringName(name string) string { return datesAndNumbers.ReplaceAllString(name, "#") }
