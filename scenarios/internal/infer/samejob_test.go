package infer

import (
	"slices"
	"strings"
	"testing"
	"time"

	"spillway/internal/runs"
	"spillway/model/setting"
)

// onDay returns a history that was submitted on some day, or at an unknown time for day 0.
func onDay(id string, day int) *runs.Run {
	run := history(4, 1)
	run.ID, run.Source, run.Submitted, run.Finished = id, id, time.Time{}, time.Time{}
	if day > 0 {
		run.Submitted = time.Date(2026, 1, day, 0, 0, 0, 0, time.UTC)
	}
	return run
}

func TestRunsAreOrderedOldestFirst(t *testing.T) {
	for name, c := range map[string]struct {
		days [3]int // of the runs a, b and c
		want string
	}{
		"in order":             {[3]int{1, 2, 3}, "abc"},
		"reversed":             {[3]int{3, 2, 1}, "cba"},
		"a tie stays as given": {[3]int{2, 1, 1}, "bca"},
		"one has no time":      {[3]int{3, 0, 1}, "abc"},
	} {
		given := []*runs.Run{onDay("a", c.days[0]), onDay("b", c.days[1]), onDay("c", c.days[2])}
		before := slices.Clone(given)
		ordered, err := runsOfOneJob(given)
		got := ""
		for _, run := range ordered {
			got += run.ID
		}
		if err != nil || got != c.want || !slices.Equal(given, before) {
			t.Errorf("%s: got %q, %v; want %q, and the caller's slice as it was", name, got, err, c.want)
		}
	}
}

func TestTheNewestRunGivesTheCurrentSettings(t *testing.T) {
	older, newer := onDay("older", 1), onDay("newer", 2)
	for run, buffer := range map[*runs.Run]float64{older: 150, newer: 200} {
		run.Conf.Settings.Set(setting.SortMB, buffer)
		run.Conf.Shown = run.Conf.Settings.Keys
	}
	for _, given := range [][]*runs.Run{{older, newer}, {newer, older}} {
		got := inferred(t, "", given...)
		if got.Newest.ID != "newer" || got.Facts.Current.SortMB != 200 || len(got.Job.Evidence.Runs) != 2 {
			t.Errorf("with %s first, the newest is %s, with a buffer of %d MiB and %d timed runs",
				given[0].ID, got.Newest.ID, got.Facts.Current.SortMB, len(got.Job.Evidence.Runs))
		}
	}
}

func TestWhichRunsAreOfOneJob(t *testing.T) {
	times := func(r *runs.Run, k runs.Counter, factor int64) { r.Totals.Set(k, factor*r.Totals.Get(k)) }
	withoutClasses := func(r *runs.Run) { r.Conf.MapperClass, r.Conf.ReducerClass = "", "" }
	for name, c := range map[string]struct {
		edit    func(second *runs.Run)
		refusal string
	}{
		"the next day's":         {func(r *runs.Run) { r.Name = "sort 2026-01-02" }, ""},
		"a log without classes":  {withoutClasses, ""},
		"wider records":          {func(r *runs.Run) { times(r, runs.MapOutputBytes, 2) }, ""},
		"the same id, run again": {func(r *runs.Run) { r.ID = "a"; times(r, runs.SpilledRecords, 2) }, ""},
		"a copy":                 {func(r *runs.Run) { r.ID = "a" }, "b: is a run that was already given"},
		"another name":           {func(r *runs.Run) { r.Name = "grep" }, "b: is not the job of a: they are named"},
		"another mapper":         {func(r *runs.Run) { r.Conf.MapperClass = "Grep" }, "the mappers differ"},
		"another reducer":        {func(r *runs.Run) { r.Conf.ReducerClass = "Sum" }, "the reducers differ"},
		"wider records, in a log without classes": {
			func(r *runs.Run) { withoutClasses(r); times(r, runs.MapOutputBytes, 2) }, "different widths",
		},
	} {
		first, second := onDay("a", 1), onDay("b", 2)
		first.Name, second.Name = "sort 2026-01-01", "sort 2026-01-01"
		c.edit(second)
		_, err := runsOfOneJob([]*runs.Run{first, second})
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
	}
}

func TestAnImportTakesOnlyRunsAndNotTooMany(t *testing.T) {
	configuration := runs.New("job.xml")
	for name, c := range map[string]struct {
		given []*runs.Run
		want  string
	}{
		"none":            {nil, "between 1 and 50"},
		"too many":        {slices.Repeat([]*runs.Run{onDay("a", 1)}, MaxRuns+1), "between 1 and 50"},
		"a configuration": {[]*runs.Run{onDay("a", 1), &configuration}, "job.xml: is a configuration"},
	} {
		if _, err := Runs(Options{}, c.given...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
