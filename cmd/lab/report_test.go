package main

import (
	"os"
	"strings"
	"testing"

	"spillway/model"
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
		if was, seen := judged[s.workload()]; seen && was != s.advised {
			t.Errorf("%s is both fitted and held out", s.workload())
		}
		judged[s.workload()] = s.advised
	}
}
