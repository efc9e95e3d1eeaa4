package main

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"spillway/cmd/lab/internal/journal"
	"spillway/internal/check"
	"spillway/internal/runs"
	"spillway/internal/runs/load"
	"spillway/scenarios"
)

// Each stored run that succeeded is imported alone, and must give its own times and counters back.
func TestEveryStoredRunIsReproduced(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*", "*", "*", journal.HistoryFile))
	if len(paths) < 400 {
		t.Fatalf("only %d runs are stored", len(paths))
	}
	for _, path := range paths {
		t.Run(filepath.Dir(path), func(t *testing.T) {
			t.Parallel()
			in, err := load.Open(t.Context(), filepath.Dir(path), load.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if in.Run.Status != runs.Succeeded {
				return
			}
			sc, err := scenarios.Import(scenarios.Options{}, in.Run)
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range check.Figures(&sc.Job, sc.Job.FittedAt, in.Run) {
				// Spills depend on settings, which a run that is stored without its configuration does not state.
				held := f.Name == "job" || f.Name == "map task" || strings.HasPrefix(f.Name, "MAP_OUTPUT")
				if held && !(math.Abs(f.Error()) <= 0.03) || f.Disagrees() && !sc.Memory.Run.FromLog() {
					t.Errorf("%s is %g, and was %g", f.Name, f.Predicted, f.Observed)
				}
			}
		})
	}
}
