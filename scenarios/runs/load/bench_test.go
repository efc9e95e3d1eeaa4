package load_test

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"spillway/model/units"
	"spillway/scenarios/runs/load"
	"spillway/scenarios/runs/runstest"
)

const realConfBytes = 200 * units.KiB

// The target for 100,000 tasks is 10 s and 200 MB in either format, and a tenth of that time for a tenth of them.
func BenchmarkLargeHistory(b *testing.B) {
	for _, format := range []runstest.Format{runstest.Binary, runstest.JSON} {
		for _, tasks := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", format, tasks), func(b *testing.B) {
				path := saveJob(b, b.TempDir(), 1, tasks, format)
				info, err := os.Stat(path)
				if err != nil {
					b.Fatal(err)
				}
				b.SetBytes(info.Size())
				defer reportPeakMemory(b)()
				for b.Loop() {
					if run, err := load.History(b.Context(), path); err != nil || len(run.MapTasks)+len(run.ReduceTasks) != tasks {
						b.Fatal("tasks are missing: ", err)
					}
				}
			})
		}
	}
}

// A fleet has 60 s to read and tune 2,000 histories of 100 tasks. This reads a tenth of them.
func BenchmarkManyHistories(b *testing.B) {
	dir, paths := b.TempDir(), make([]string, 200)
	for i := range paths {
		paths[i] = saveJob(b, dir, i+1, 100, runstest.Binary)
	}
	defer reportPeakMemory(b)()
	for b.Loop() {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, path := range paths {
			group.Go(func() error {
				_, err := load.History(b.Context(), path)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			b.Fatal(err)
		}
	}
}

func saveJob(t testing.TB, dir string, number, tasks int, format runstest.Format) string {
	t.Helper()
	job := runstest.Job(tasks-tasks/10, tasks/10)
	job.ID = fmt.Sprintf("job_1700000000000_%04d", number)
	path, err := runstest.Save(dir, &job, format, realConfBytes)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// reportPeakMemory samples what the process holds from the system until stop is called.
func reportPeakMemory(b *testing.B) (stop func()) {
	debug.FreeOSMemory()
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	stopped := make(chan chan uint64)
	go func() {
		var peak uint64
		for tick := time.Tick(5 * time.Millisecond); ; {
			metrics.Read(samples)
			peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case <-tick:
			case result := <-stopped:
				result <- peak
				return
			}
		}
	}()
	return func() {
		result := make(chan uint64)
		stopped <- result
		b.ReportMetric(float64(<-result)/1e6, "peak-MB")
	}
}
