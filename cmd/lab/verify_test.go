package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"spillway/cmd/lab/internal/recording"
	"spillway/cmd/lab/internal/rig/rigtest"
	"spillway/model"
)

// The stored verification is real Hadoop's answer to the recommendations.
func TestModelHoldsOnTheStoredVerification(t *testing.T) {
	all, err := readStored(t.Context(), "testdata/verify")
	if err != nil {
		t.Fatal(err)
	}
	a, err := assess(all)
	if err != nil {
		t.Fatal(err)
	}
	for i, v := range a.verdicts {
		r, err := advise(t.Context(), all[i].scenario)
		if err != nil {
			t.Fatal(err)
		}
		if today := r.Centre().Settings.Only(r.Changed()); today.String() != v.advice.String() {
			t.Errorf("%s: the advice is now %q, and %q was measured; run `lab verify` again", v.name, today, v.advice)
		}

		if v.slower() {
			t.Errorf("%s: the recommendation failed or was slower: %+v", v.name, v)
		}
	}
	if over := a.meanOverBest(func(v *verdict) float64 { return v.recommended }); over > 0.05 {
		t.Errorf("recommendations are %.3f above the best of the grid", over)
	}
	if maps, jobs := recording.Median(a.mapErrors), recording.Median(a.jobErrors); maps > 0.1 || jobs > 0.1 {
		t.Errorf("median errors: %.3f of map time, %.3f of job time", maps, jobs)
	}
	if inside := float64(a.inside) / float64(a.measured); inside < 0.85 || inside > 0.97 {
		t.Errorf("%.3f of the measurements are inside their 90%% intervals", inside)
	}
	if page, _ := os.ReadFile("../../docs/accuracy.md"); !strings.Contains(string(page), a.markdown()) {
		t.Errorf("docs/accuracy.md should hold:\n%s", a.markdown())
	}
}

func TestDefaultCostsAreTheFit(t *testing.T) {
	all, err := readStored(t.Context(), "../../scenarios/testdata/recordings", "testdata/fit")
	if err != nil {
		t.Fatal(err)
	}
	fitted, _ := fitDefaults(all)
	for f, want := range fitted {
		const twoDigits = 0.05
		if got := model.DefaultCosts()[f]; off(got, want) > twoDigits {
			t.Errorf("%s is %g s, and `lab fit` makes it %g s", model.CostFactor(f).Info().Name, got, want)
		}
	}
}

func TestFitRefusesHeldOutWorkloads(t *testing.T) {
	if got := runLab(t, "fit", "testdata/verify"); got.status != 1 || !strings.Contains(got.stderr, "held out") {
		t.Errorf("%+v", got)
	}
}

func TestDocumentedCommands(t *testing.T) {
	page, err := os.ReadFile("../../docs/lab.md")
	if err != nil {
		t.Fatal(err)
	}
	out, lines := t.TempDir(), regexp.MustCompile(`(?m)^ +go run \./cmd/lab (.*)$`).FindAllStringSubmatch(string(page), -1)
	fake := rigtest.Install(t)
	fake.Leave(t, "testdata/fit/sort/run-a")
	local := strings.NewReplacer(`"$JARS"`, fake.Jars, "--out ", "--out "+out+string(filepath.Separator))
	t.Chdir("../..")
	for _, line := range lines {
		if got := runLab(t, append(strings.Fields(local.Replace(line[1])), "--work", t.TempDir(),
			"--scale", "0.0001")...); got.status != 0 || got.stdout == "" {
			t.Errorf("lab %s: %+v", line[1], got)
		}
	}
	if len(lines) < 5 {
		t.Errorf("found only %d commands", len(lines))
	}
}
