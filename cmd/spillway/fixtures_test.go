package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"spillway/internal/runs"
	"spillway/internal/runs/runstest"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

// sortingRun makes up a run whose maps emit the given numbers of records, with the
// counters that Hadoop would report for them.
func sortingRun(name string, number int, width float64, records []float64, assignments ...string) runs.Run {
	run := runstest.Job(len(records), 2)
	run.Name, run.ID = name, fmt.Sprintf("job_1700000000000_%04d", number)
	later := time.Duration(number) * time.Hour
	run.Submitted, run.Finished = run.Submitted.Add(later), run.Finished.Add(later)
	for _, a := range assignments {
		if err := run.Conf.Settings.Parse(a); err != nil {
			panic(err)
		}
	}
	job := model.Job{
		Hadoop: setting.Hadoop3, FittedAt: run.Conf.Settings.Apply(setting.Defaults(setting.Hadoop3)),
		Costs: model.DefaultCosts(), Hardware: model.Profiles()[2],
	}
	total := 0.0
	for i, n := range records {
		job.Maps = []model.MapGroup{{Tasks: 1, InputBytes: n * width, InputRecords: n, Records: n, Bytes: n * width}}
		p, task := job.Predict(job.FittedAt).LargestMap(), &run.MapTasks[i]
		task.StartMillis += later.Milliseconds()
		task.FinishMillis = task.StartMillis + 3000 + int64(1000*p.Seconds)
		task.MapEndMillis = task.FinishMillis - int64(1000*p.Tail.Seconds())
		for k, v := range map[runs.Counter]float64{
			runs.InputBytes: p.InputBytes, runs.MapInputRecords: n, runs.MapOutputRecords: n, runs.MapOutputBytes: p.Bytes,
			runs.MaterializedBytes: p.Counters.MaterializedBytes, runs.SpilledRecords: p.Counters.SpilledRecords,
			runs.FileBytesWritten:   p.Counters.FileBytesWritten,
			runs.CommittedHeapBytes: float64(job.FittedAt.SortMB+150) * units.MiB,
			runs.CPUMillis:          1000 * p.Seconds,
		} {
			task.Counters.Set(k, int64(v))
		}
		total += n
	}
	for i := range run.ReduceTasks {
		task := &run.ReduceTasks[i]
		for _, millis := range []*int64{&task.StartMillis, &task.ShuffleEndMillis, &task.SortEndMillis, &task.FinishMillis} {
			*millis += later.Milliseconds()
		}
		task.Counters.Set(runs.ReduceInputRecords, int64(total/2))
		task.Counters.Set(runs.SpilledRecords, int64(total/2))
	}
	run.MapTotals, run.ReduceTotals = runs.Sum(run.MapTasks), runs.Sum(run.ReduceTasks)
	run.Totals = run.MapTotals
	run.Totals.Add(&run.ReduceTotals)
	return run
}

func save(t testing.TB, dir string, run runs.Run, confBytes int) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	if _, err := runstest.Save(dir, &run, runstest.Binary, confBytes); err != nil {
		t.Fatal(err)
	}
}

// sizes returns the records of some maps, spread from typical down to half of it.
func sizes(maps int, typical float64) (records []float64) {
	for i := range maps {
		records = append(records, math.Round(typical*(1-float64(i)/float64(2*maps))))
	}
	return records
}

// hostileName holds markup, quotes, a formula, path separators and Chinese.
const hostileName = `=cmd|'<b>"../日志"</b>' *x*`

// writeHistories makes the histories that scripts and the manual refer to.
func writeHistories(t testing.TB, dir string) {
	t.Helper()
	in := func(name string) string { return filepath.Join(dir, name) }
	save(t, in("monday"), sortingRun("sessions 2026-03-02", 1, 100, sizes(8, 2e6)), 0)
	save(t, in("tuesday"), sortingRun("sessions 2026-03-03", 2, 100, sizes(8, 2e6), "buffer=20"), 0)
	save(t, in("hostile"), sortingRun(hostileName, 3, 100, sizes(4, 2e6)), 0)

	wide := []float64{974}
	for i := range 43 {
		wide = append(wide, float64(6083+i%3))
	}
	save(t, in("kmeans"), sortingRun("kmeans", 4, 44122, wide, "buffer=200", "map-heap=1229", "map-container=1536"), 0)

	for day := 1; day <= 3; day++ {
		folder := in(fmt.Sprintf("done/2026/03/0%d", day))
		save(t, folder, sortingRun(fmt.Sprintf("sessions 2026-03-0%d", day), 10+day, 100, sizes(20, 2e6)), 0)
		save(t, folder, sortingRun(fmt.Sprintf("join %d", day), 20+day, 2000, sizes(6, 9e5)), 0)
	}
	save(t, in("done"), sortingRun("tight", 30, 100, sizes(2, 1e6), "buffer=358", "map-heap=410"), 0)
	save(t, in("done"), sortingRun(hostileName, 31, 100, sizes(2, 1e6)), 0)
	if err := os.WriteFile(in("done/broken.jhist"), []byte("Avro-Binary\nno schema\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}
