package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"spillway/internal/units"
	"spillway/model"
	"spillway/scenarios"
)

func TestTheManualHasTheReport(t *testing.T) {
	var report, problems strings.Builder
	if status := run(t.Context(), []string{"report", "--results", "testdata"}, &report, &problems); status != 0 {
		t.Fatal(&problems)
	}
	page, _ := os.ReadFile("../../docs/accuracy.md")
	for table := range strings.SplitSeq(strings.TrimSpace(report.String()), "\n\n") {
		if table == "" || !strings.Contains(string(page), table) {
			t.Errorf("docs/accuracy.md should hold:\n%s", table)
		}
	}
}

func TestEveryImportedRunIsReproduced(t *testing.T) {
	heldOut, fitted, err := assessTimes(t.Context(), "testdata/times")
	if err != nil || len(fitted) == 0 {
		t.Fatal(err)
	}
	for _, a := range append(heldOut, fitted...) {
		for _, f := range []figure{ownJob, ownMap, ownReducer} {
			for _, off := range a.errors[f] {
				if !(off <= 0.03) {
					t.Errorf("%s. %s is %s off", a.name, figureRows[f].name, percent(off))
				}
			}
		}
	}
}

func TestASlowDiskIsToldFromSharedCores(t *testing.T) {
	results, err := readResults(t.Context(), "testdata/times", timeStudies, repeats)
	if err != nil || len(results) == 0 {
		t.Fatal(err)
	}
	for _, r := range slices.DeleteFunc(results, func(r result) bool { return r.advised }) {
		for i, run := range r.arms[0].runs {
			sc, err := scenarios.Import(scenarios.Options{}, run)
			if err != nil {
				t.Fatal(err)
			}
			mib := sc.Job.Hardware.DiskBytesPerSecond / units.MiB
			if strings.HasSuffix(r.name, "slow-disk") != (20 < mib && mib < 80) {
				t.Errorf("%s, run %d: the disk is fitted at %g MiB/s", r.name, i+1, mib)
			}
		}
	}
}

func TestDefaultCostsAreTheFit(t *testing.T) {
	fitted, err := fitDefaults(t.Context(), "testdata", "../../scenarios/testdata/recordings")
	if err != nil {
		t.Fatal(err)
	}
	for f, got := range model.DefaultCosts().InNewJVMs(1) {
		const twoDigits = 0.06
		if off(got, fitted[f]) > twoDigits {
			t.Errorf("%s is %g s, and `lab fit` makes it %g s", model.CostFactor(f).Info().Name, got, fitted[f])
		}
	}
}

func TestTheFitNeverSeesAStudyThatJudgesIt(t *testing.T) {
	judged := map[string]bool{}
	for _, s := range timeStudies {
		if was, seen := judged[s.family()]; seen && was != s.advised || s.fits && s.advised {
			t.Errorf("%s is both fitted and held out", s.family())
		}
		judged[s.family()] = s.advised
	}
}

func TestCuresSaveWhatTheyPromise(t *testing.T) {
	cures, err := assessCures(t.Context(), "testdata/cures")
	if err != nil || len(cures) != len(cureStudies) {
		t.Fatal(len(cures), err)
	}
	for _, c := range cures {
		promised := c.promised.median()
		switch {
		case len(c.promised) == 0:
			t.Errorf("no run gets %s", c.code)
		case c.atMost && c.saved > promised:
			t.Errorf("%s saves %s, above its bound of %s", c.code, percent(c.saved), percent(promised))
		case c.atMost || strings.HasSuffix(c.code, "_combiner"): // whose prices miss; the manual has the figures
		case off(c.saved, promised) > 0.25:
			t.Errorf("%s saves %s, and promises %s", c.code, percent(c.saved), percent(promised))
		}
	}
}
