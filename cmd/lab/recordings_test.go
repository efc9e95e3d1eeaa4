package main

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"spillway/cmd/lab/internal/recording"
	"spillway/model"
	"spillway/scenarios"
)

// A guess is a prediction of a case that the scenario was not made from.
type guess struct {
	recording.Case
	got *model.Prediction
}

// guesses predicts the recordings of one map, or those of whole jobs, from the
// given files of each. A counters file gets the run's settings beside it.
func guesses(t *testing.T, wholeJobs bool, files ...string) (workloads [][]guess) {
	t.Helper()
	dirs, _ := filepath.Glob("../../scenarios/testdata/recordings/*")
	for _, dir := range dirs {
		if strings.HasPrefix(filepath.Base(dir), "job-") != wholeJobs {
			continue
		}
		cases, err := recording.Read(dir)
		if err != nil {
			t.Fatal(err)
		}
		var opts scenarios.Options
		var inputs []string
		for _, file := range files {
			if inputs = append(inputs, filepath.Join(dir, file)); filepath.Ext(file) == ".txt" {
				opts.Ran = cases[0].Settings
			}
		}
		sc, err := scenarios.Load(t.Context(), opts, inputs...)
		if err != nil {
			t.Fatal(err)
		}
		var all []guess
		for _, c := range cases[len(files):] {
			all = append(all, guess{c, sc.Job.Predict(c.Settings.Apply(sc.Job.FittedAt))})
		}
		workloads = append(workloads, all)
	}
	if len(workloads) == 0 {
		t.Fatal("no recordings")
	}
	return workloads
}

func percentOff(predicted float64, repeats []float64) float64 {
	return 100 * math.Abs(predicted/sample(repeats).median()-1)
}

func atMost(t *testing.T, what string, got, limit float64) {
	t.Helper()
	if t.Logf("%s: %.2f%%", what, got); !(got <= limit) {
		t.Errorf("%s is %.2f%%, over the limit of %g%%", what, got, limit)
	}
}

func TestMapCountersOfRealRuns(t *testing.T) {
	for _, c := range []struct {
		name                        string
		files                       []string
		combinerMean, combinerWorst float64
	}{
		{"counters", []string{"run-a/counters.txt"}, 1.2, 7},
		{"history", []string{"run-a"}, 1.2, 7},
		{"two runs", []string{"run-a", "run-b"}, 1.25, 7},
	} {
		t.Run(c.name, func(t *testing.T) {
			var plain, combined, racing, written []float64
			for _, tr := range slices.Concat(guesses(t, false, c.files...)...) {
				spilled := percentOff(tr.got.Map.Counters.SpilledRecords, tr.Map.Counters.SpilledRecords)
				switch s := &tr.got.Settings; {
				case s.SpillPercent < 0.5:
					racing = append(racing, spilled)
					continue
				case s.Combiner:
					combined = append(combined, spilled)
				default:
					plain = append(plain, spilled)
				}
				written = append(written, percentOff(tr.got.Map.Counters.FileBytesWritten, tr.Map.Counters.FileBytesWritten))
				if !slices.Contains(tr.Map.Spills, tr.got.Map.Spills) {
					t.Errorf("%v: %g spills, and Hadoop made %v", tr.Settings, tr.got.Map.Spills, tr.Map.Spills)
				}
			}
			atMost(t, "mean error without a combiner", stat.Mean(plain, nil), 0.06)
			atMost(t, "worst error without a combiner", slices.Max(plain), 0.35)
			atMost(t, "mean error with a combiner", stat.Mean(combined, nil), c.combinerMean)
			atMost(t, "worst error with a combiner", slices.Max(combined), c.combinerWorst)
			atMost(t, "mean error under a threshold of 0.5", stat.Mean(racing, nil), 3.2)
			atMost(t, "mean error of bytes written", stat.Mean(written, nil), 0.7)
		})
	}
}

func TestMapSecondsOfRealRuns(t *testing.T) {
	var errors, losses []float64
	for _, workload := range guesses(t, false, "run-a") {
		for _, tr := range workload {
			errors = append(errors, percentOff(tr.got.Map.Seconds, tr.Map.Seconds))
		}
		measured := func(a, b guess) int {
			return cmp.Compare(sample(a.Map.Seconds).median(), sample(b.Map.Seconds).median())
		}
		pick := slices.MinFunc(workload, func(a, b guess) int {
			return cmp.Or(cmp.Compare(a.got.Map.Seconds, b.got.Map.Seconds), measured(b, a))
		})
		losses = append(losses, percentOff(sample(pick.Map.Seconds).median(),
			slices.MinFunc(workload, measured).Map.Seconds))
	}
	slices.Sort(errors)
	atMost(t, "median error", sample(errors).median(), 11)
	atMost(t, "ninth decile", stat.Quantile(0.9, stat.Empirical, errors, nil), 25)
	atMost(t, "mean loss from trusting the predicted order", stat.Mean(losses, nil), 8)
}

func TestWholeJobCountersOfRealRuns(t *testing.T) {
	// Errors are shares of a side's input, and any repeat counts, since merges race.
	off := func(predicted float64, c recording.Counters) float64 {
		least, scale := math.Inf(1), slices.Max(append(c.SpilledRecords[:1:1], c.ReduceInputRecords...))
		for _, spilled := range c.SpilledRecords {
			least = min(least, 100*math.Abs(predicted-spilled)/scale)
		}
		return least
	}
	var maps, reducers []float64
	for _, tr := range slices.Concat(guesses(t, true, "run-a")...) {
		maps = append(maps, off(tr.got.Map.Counters.SpilledRecords, tr.Map.Counters))
		reducers = append(reducers, off(tr.got.Reduce.Counters.SpilledRecords, tr.Reduce.Counters))
	}
	atMost(t, "mean error of maps", stat.Mean(maps, nil), 0.05)
	atMost(t, "median error of reducers", sample(reducers).median(), 0.05)
	atMost(t, "mean error of reducers", stat.Mean(reducers, nil), 0.6)
}

func TestASecondRunDoesNotMakeTimesWorse(t *testing.T) {
	meanError := func(skip int, files ...string) float64 {
		var errors []float64
		for _, workload := range guesses(t, false, files...) {
			for _, tr := range workload[skip:] {
				errors = append(errors, percentOff(tr.got.Map.Seconds, tr.Map.Seconds))
			}
		}
		return stat.Mean(errors, nil)
	}
	one := meanError(1, "run-a")
	t.Logf("mean error from one run: %.2f%%", one)
	atMost(t, "mean error from two runs", meanError(0, "run-a", "run-b"), one)
}

func TestReportModelOnRealRuns(t *testing.T) {
	var ours, reported []float64
	for _, name := range []string{
		"aggregate", "join", "sort", "sort-snappy", "tokens",
		"wordcount-text", "wordcount-zipf",
	} {
		dir := filepath.Join("../../scenarios/testdata/recordings", name)
		cases, err := recording.Read(dir)
		sc, loadErr := scenarios.Load(t.Context(), scenarios.Options{}, filepath.Join(dir, "run-a"))
		if err = cmp.Or(err, loadErr); err != nil {
			t.Fatal(err)
		}
		old := sc.Job
		old.Formulas = model.PaperFormulas
		for _, c := range cases[1:] {
			s := c.Settings.Apply(old.FittedAt)
			ours = append(ours, percentOff(sc.Job.Predict(s).Map.Counters.SpilledRecords, c.Map.Counters.SpilledRecords))
			reported = append(reported, percentOff(old.Predict(s).Map.Counters.SpilledRecords, c.Map.Counters.SpilledRecords))
		}
	}
	t.Logf("mean error of the report's formulas: %.2f%%", stat.Mean(reported, nil))
	atMost(t, "mean error of the repaired ones", stat.Mean(ours, nil), stat.Mean(reported, nil)/10)
}
