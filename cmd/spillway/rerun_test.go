package main

import (
	"path/filepath"
	"strings"
	"testing"
)

type secondRun struct {
	Rerun *struct {
		Verdict       string
		Changed       []string
		Before, After struct{ Seconds float64 }
		InputRatio    float64 `json:"input_ratio"`
		Gain          float64
	}
}

func TestDidItWork(t *testing.T) {
	for _, c := range []struct {
		first, second, verdict, changed string
		before, after                   float64 // on YARN
	}{
		{"score/as-is-1", "score/reducers-2-1", "better", "mapreduce.job.reduces", 49.3, 38.5},
		{"score/reducers-2-1", "score/as-is-1", "worse", "mapreduce.job.reduces", 38.5, 49.3},
		{"score/as-is-1", "score/as-is-2", "unclear", "", 49.3, 48.5},
	} {
		r := decoded[secondRun](t, "check --no-files", studies+c.first, studies+c.second).Rerun
		if r == nil || r.Verdict != c.verdict || strings.Join(r.Changed, " ") != c.changed ||
			!within(r.Before.Seconds, c.before, 0.01) || !within(r.After.Seconds, c.after, 0.01) {
			t.Errorf("%s, then %s: %+v", c.first, c.second, r)
		}
	}
	for _, pair := range []string{
		"terasort testdata/cases/yarn/terasort", studies + "join/as-is-1 " + studies + "sign/as-is-1",
	} {
		if r := decoded[secondRun](t, "check --no-files", pair).Rerun; r != nil {
			t.Errorf("%s are not two runs of one job: %+v", pair, r)
		}
	}
}

func TestLessInputIsNoGain(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "first"), filepath.Join(t.TempDir(), "second")
	save(t, first, sortingRun("sort", 1, 100, sizes(8, 2e7)), 0)
	save(t, second, sortingRun("sort", 2, 100, sizes(8, 1.4e7)), 0)
	r := decoded[secondRun](t, "check --no-files", first, second).Rerun
	if r == nil || r.After.Seconds > 0.8*r.Before.Seconds || r.Verdict != "unclear" || !within(r.InputRatio, 0.7, 0.01) {
		t.Errorf("%+v", r)
	}
}

func TestACureThatWorked(t *testing.T) {
	t.Chdir("testdata/cases/yarn")
	text, _ := spillway(t, "check --no-files die-heap passing-table")
	if !strings.Contains(text, "the second succeeded") {
		t.Error(text)
	}
}
