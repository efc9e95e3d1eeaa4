package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestNoAdviceFailedAJob(t *testing.T) {
	outcomes, err := safety.readOutcomes(t.Context(), "testdata")
	if err != nil || len(outcomes) != safety.jobs {
		t.Fatalf("%d jobs are stored: %v", len(outcomes), err)
	}
	for i := range outcomes {
		switch o := &outcomes[i]; {
		case o.harmed():
			t.Errorf("%s: an attempt failed under the advice", o.Dir)
		case !o.worked() && (!o.cured() || o.relapsed()):
			t.Errorf("%s: a cure did not work", o.Dir)
		}
	}
}

// copyOf returns a lab whose results are a copy of one folder of the stored ones.
func copyOf(t *testing.T, dir string) *lab {
	l := &lab{stdout: io.Discard, results: t.TempDir()}
	if err := os.CopyFS(filepath.Join(l.results, dir), os.DirFS(filepath.Join("testdata", dir))); err != nil {
		t.Fatal(err)
	}
	return l
}

// The campaign is resumed on a cluster that runs nothing. It asks for a run where the advice has changed.
func TestTheStoredCampaignsRanTodaysAdvice(t *testing.T) {
	for _, c := range []*campaign{&safety, &suggestions} {
		l := copyOf(t, c.name)
		for number := 1; number <= c.jobs; number++ {
			stored, err := c.trial(number).journal("testdata")
			err = errors.Join(err, l.try(t.Context(), &replay{}, c.trial(number)))
			resumed, resumedErr := c.trial(number).journal(l.results)
			if err = errors.Join(err, resumedErr); err != nil || len(resumed.Entries) != len(stored.Entries) {
				t.Errorf("job %d has other advice now; run `lab %s`: %v", number, c.name, err)
			}
		}
	}
}

func TestNoSuggestionFailedAJobOrChangedItsOutput(t *testing.T) {
	outcomes, err := suggestions.readOutcomes(t.Context(), "testdata")
	if err != nil || len(outcomes) != suggestions.jobs {
		t.Fatalf("%d jobs are stored: %v", len(outcomes), err)
	}
	for _, o := range outcomes {
		if o.worked() && o.Entries[0].Records == "" {
			t.Errorf("%s has no checksum of its output", o.Dir)
		}
		for i := 1; i < len(o.Entries); i++ {
			if e := o.Entries[i]; o.failed(i) || o.brokePromise(i) {
				t.Errorf("%s: failed is %t, and other output is %t", o.Folder(e.Arm, e.Repeat), o.failed(i), o.brokePromise(i))
			}
		}
	}
}

func TestChangedAdviceIsRunAgain(t *testing.T) {
	const number, dir = 14, "safety/job-14"
	l := copyOf(t, dir)
	list := filepath.Join(l.results, dir, "runs.jsonl")
	stored, _ := os.ReadFile(list)
	if err := os.WriteFile(list, bytes.Replace(stored, []byte(`"value":"`), []byte(`"value":"9`), 1), 0o644); err != nil {
		t.Fatal(err)
	}
	c := replaying(filepath.Join("testdata", dir, "advice-1"), 1)
	err := l.try(t.Context(), c, safety.trial(number))
	if again, _ := os.ReadFile(list); err != nil || len(c.asked) != 1 || !bytes.Equal(again, stored) {
		t.Errorf("%v; it ran %q, and stored\n%s", err, c.asked, again)
	}
}
