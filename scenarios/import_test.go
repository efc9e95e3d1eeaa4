package scenarios_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"spillway/internal/runs"
	"spillway/internal/runs/runstest"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/scenarios/internal/infer"
)

// skewedRun has maps whose sizes are log-normal, and the job with a group for each.
// Their counters and times are that job's own predictions.
func skewedRun(maps int, costs model.Costs, hardware model.Hardware) (runs.Run, *model.Job) {
	run := runstest.Job(maps, 4)
	exact := &model.Job{
		Hadoop: setting.Hadoop3, FittedAt: run.Conf.Settings.Apply(setting.Defaults(setting.Hadoop3)),
		Costs: costs, Hardware: hardware,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range maps {
		records := math.Round(1.5e6 * math.Exp(0.8*random.NormFloat64()))
		exact.Maps = append(exact.Maps,
			model.MapGroup{Tasks: 1, InputBytes: 100 * records, InputRecords: records, Records: records, Bytes: 100 * records})
	}
	clock := run.MapTasks[0].StartMillis
	for i, g := range exact.Predict(exact.FittedAt).Map.Groups {
		finish := clock + int64(1000*g.Seconds)
		task := runs.Task{
			Number: i, Host: "node", StartMillis: clock,
			MapEndMillis: finish - int64(1000*g.Tail.Seconds()), FinishMillis: finish,
		}
		for k, v := range map[runs.Counter]float64{
			runs.InputBytes: g.InputBytes, runs.MapInputRecords: g.Records, runs.MapOutputRecords: g.Records,
			runs.MapOutputBytes: g.Bytes,
			runs.SpilledRecords: g.Counters.SpilledRecords, runs.MaterializedBytes: g.Counters.MaterializedBytes,
		} {
			task.Counters.Set(k, int64(v))
		}
		run.MapTasks[i], clock = task, finish
	}
	run.MapTotals, run.ReduceTasks, run.ReduceTotals = runs.Sum(run.MapTasks), nil, runs.Counters{}
	run.Totals = run.MapTotals
	return run, exact
}

func importRuns(t *testing.T, opts scenarios.Options, observed ...*runs.Run) *scenarios.Scenario {
	t.Helper()
	sc, err := scenarios.Import(opts, observed...)
	if err != nil {
		t.Fatal(err)
	}
	return sc
}

func TestGroupsStandForTheirTasks(t *testing.T) {
	run, exact := skewedRun(5000, model.DefaultCosts(), model.Profiles()[0])
	job := &importRuns(t, scenarios.Options{}, &run).Job
	if largest := job.LargestMap(); len(job.Maps) > infer.MaxGroups || largest != exact.LargestMap() {
		t.Fatalf("%d groups, the largest %+v", len(job.Maps), largest)
	}
	if got, want := math.Round(job.Predict(job.FittedAt).Map.Counters.SpilledRecords),
		run.MapTotals.Float(runs.SpilledRecords); got != want {
		t.Errorf("at the run's settings, %.0f records are spilled, want %.0f", got, want)
	}
	// Where a step of the cost cuts through a group, up to half of it is on the wrong side.
	var errors []float64
	s := job.FittedAt
	for _, s.SortFactor = range []int{3, 10, 100} {
		for s.SortMB = 10; s.SortMB < 2000; s.SortMB += s.SortMB / 10 {
			got, want := job.Predict(s).Map.Counters, exact.Predict(s).Map.Counters
			errors = append(errors, math.Abs(got.SpilledRecords/want.SpilledRecords-1))
		}
	}
	if mean, worst := stat.Mean(errors, nil), slices.Max(errors); !(mean <= 0.005 && worst <= 0.5/infer.MaxGroups) {
		t.Errorf("groups are %g from their tasks on average, and %g at worst", mean, worst)
	}
}

// worstTimeError compares what other buffers do to the mean map's time.
func worstTimeError(got, want *model.Job) (worst float64) {
	s := want.FittedAt
	level := got.Predict(s).Map.Seconds / want.Predict(s).Map.Seconds
	for _, s.SortMB = range []int{10, 500} {
		worst = max(worst, math.Abs(got.Predict(s).Map.Seconds/want.Predict(s).Map.Seconds/level-1))
	}
	return worst
}

func TestCalibrationFindsWhatIsSlow(t *testing.T) {
	slowMapper, slowStart := model.DefaultCosts(), model.DefaultCosts()
	slowMapper[model.MapPerRecord] *= 100
	slowStart[model.MapStart] = 6
	hdd, _ := model.LookupProfile("hdd")
	for name, truth := range map[string]struct {
		costs    model.Costs
		hardware model.Hardware
	}{
		"mapper": {slowMapper, model.Profiles()[0]},
		"start":  {slowStart, model.Profiles()[0]},
		"disk":   {model.DefaultCosts(), hdd},
	} {
		run, exact := skewedRun(300, truth.costs, truth.hardware)
		// One node in ten is busy, and takes five times as long.
		for i := 5; i < len(run.MapTasks); i += 10 {
			task := &run.MapTasks[i]
			task.Host, task.StartMillis = fmt.Sprint("busy", i), task.FinishMillis-5*(task.FinishMillis-task.StartMillis)
		}
		job := &importRuns(t, scenarios.Options{}, &run).Job
		if worst := worstTimeError(job, exact); worst > 0.12 {
			t.Errorf("slow %s: times are up to %.0f%% off", name, 100*worst)
		}
		if got, want := job.Predict(job.FittedAt).Map.Seconds, run.MeanTimes().Map; math.Abs(got/want-1) > 0.01 {
			t.Errorf("slow %s: the mean map takes %g s, and took %g s with the busy nodes", name, got, want)
		}
	}
}

func TestMergeTimesOverruleTheProfile(t *testing.T) {
	run, exact := skewedRun(100, model.DefaultCosts(), model.Profiles()[0])
	slow, _ := model.LookupProfile("shared-hdd")
	sc := importRuns(t, scenarios.Options{Hardware: slow}, &run)
	overruled := slices.ContainsFunc(sc.Notes(), func(note string) bool {
		return strings.Contains(note, "another speed of disk than --hardware shared-hdd")
	})
	if worst := worstTimeError(&sc.Job, exact); !overruled || worst > 0.12 {
		t.Errorf("times are up to %.0f%% off, on %+v; notes %q", 100*worst, sc.Job.Hardware, sc.Notes())
	}
}

func TestASampleStandsForAllMaps(t *testing.T) {
	run, _ := skewedRun(2000, model.DefaultCosts(), model.Profiles()[0])
	var sample []runs.Task
	for i, task := range run.MapTasks {
		if i < 20 || i%5 == 0 { // the longest, and some of the rest
			sample = append(sample, task)
		}
	}
	run.MapTasks = sample
	job := &importRuns(t, scenarios.Options{}, &run).Job
	if p := job.Predict(job.FittedAt).Map; p.Tasks != 2000 ||
		math.Abs(p.Counters.OutputRecords/run.Totals.Float(runs.MapOutputRecords)-1) > 1e-6 {
		t.Errorf("%d maps emit %.0f records, want 2000 and %d", p.Tasks, p.Counters.OutputRecords,
			run.Totals.Get(runs.MapOutputRecords))
	}
}

func TestImportSaysWhenItCannotExplainARun(t *testing.T) {
	run := runstest.Job(4, 1)
	run.MapTotals.Set(runs.SpilledRecords, 5*run.MapTotals.Get(runs.MapOutputRecords))
	if warnings := importRuns(t, scenarios.Options{}, &run).Warnings(); len(warnings) != 1 ||
		!strings.Contains(warnings[0], "disagrees with the run itself") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestRecurringName(t *testing.T) {
	for _, pair := range [][2]string{
		{"etl-2026-01-31", "etl-2026-12-01"},
		{"load 20260131T0400 part 7", "load 20261201T1600 part 12"},
		{"pig-3fa85f64-5717-4562-b3fc-2c963f66afa6", "pig-0b1c2d3e-aaaa-4bbb-8ccc-ddddeeeeffff"},
	} {
		if a, b := runs.WithoutNumbers(pair[0]), runs.WithoutNumbers(pair[1]); a != b || a == "#" {
			t.Errorf("%q and %q", a, b)
		}
	}
}

// watchMemory gives back what making the history took, and then samples what the
// process holds of the system's memory.
func watchMemory(b *testing.B) (peakMB func() float64) {
	debug.FreeOSMemory()
	var peak atomic.Uint64
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for ; b.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
			metrics.Read(samples)
			peak.Store(max(peak.Load(), samples[0].Value.Uint64()-samples[1].Value.Uint64()))
		}
	}()
	return func() float64 { return float64(peak.Load()) / 1e6 }
}

func BenchmarkImportHistory(b *testing.B) {
	for _, format := range []runstest.Format{runstest.Binary, runstest.JSON} {
		for _, tasks := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", format, tasks), func(b *testing.B) {
				path, err := runstest.Save(b.TempDir(), new(runstest.Job(tasks*99/100, tasks/100)), format, 200_000)
				if err != nil {
					b.Fatal(err)
				}
				peakMB := watchMemory(b)
				var text []byte
				for b.Loop() {
					sc, err := scenarios.Load(b.Context(), scenarios.Options{}, path)
					if err == nil {
						text, err = sc.Marshal()
					}
					if err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(peakMB(), "MB")
				b.ReportMetric(float64(strings.Count(string(text), "\n")), "lines")
			})
		}
	}
}
