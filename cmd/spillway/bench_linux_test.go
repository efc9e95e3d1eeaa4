package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"spillway/internal/calibrate"
	"spillway/internal/runs/runstest"
)

var against = flag.String("against", "", "another spillway `binary`, to time in turn with this one")

// A work is a command line, with the seconds that it should take on two cores.
type work struct {
	name   string
	target float64
	line   func(b *testing.B) string
}

const (
	manyGroups   = "sweep testdata/cases/choosing/many-groups.yaml --no-files --objective job-time"
	everyMapKey  = " --grid buffer=1:2047 --grid factor=2:256 --grid threshold=0.5:0.99"
	realConfSize = 200_000
)

func fixed(line string) func(*testing.B) string { return func(*testing.B) string { return line } }

var works = []work{
	{"default-grid", 0.4, fixed(manyGroups)},
	{"fine-grid", 1, fixed(manyGroups + everyMapKey)},
	{"261-million", 2, skewedMaps},
	{"charts", 0.3, func(b *testing.B) string { return "sweep terasort --out " + b.TempDir() }},
	{"fleet-2000-runs", 2, fleetOf(2000, 2)},
	{"fleet-200-jobs", 1, fleetOf(200, 200)},
	{"import-10000", 1, importOf(10_000, runstest.Binary)},
	{"import-100000", 1, importOf(100_000, runstest.Binary)},
	{"import-100000-json", 1, importOf(100_000, runstest.JSON)},
}

// largeWorks need 11 GB in TMPDIR.
var largeWorks = []work{
	{"fleet-20000-runs", 20, fleetOf(20_000, 2)},
	{"fleet-2000-jobs", 10, fleetOf(2000, 2000)},
	{"import-1000000", 10, importOf(1_000_000, runstest.Binary)},
}

func BenchmarkCommands(b *testing.B) { timeAll(b, works) }
func BenchmarkTenfold(b *testing.B)  { timeAll(b, largeWorks) }

// timeAll runs the built command, and reports medians.
func timeAll(b *testing.B, all []work) {
	binary := filepath.Join(b.TempDir(), "spillway")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for _, w := range all {
		b.Run(w.name, func(b *testing.B) {
			args := strings.Fields(w.line(b))
			forgetOwnPeak(b)
			_, peakMB := timeOnce(b, binary, args) // which also brings the input into the page cache
			var times, ratios []float64
			for b.Loop() {
				seconds, _ := timeOnce(b, binary, args)
				if times = append(times, seconds); *against != "" {
					other, _ := timeOnce(b, *against, args)
					ratios = append(ratios, seconds/other)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(calibrate.Median(times), "seconds")
			b.ReportMetric(slices.Max(times)/slices.Min(times), "slowest/quickest")
			b.ReportMetric(w.target, "target-seconds")
			if b.ReportMetric(peakMB, "MB"); ratios != nil {
				b.ReportMetric(calibrate.Median(ratios), "ratio")
			}
		})
	}
}

// Linux starts a child's peak memory at its parent's, and the parent has just written a large input.
func forgetOwnPeak(b *testing.B) {
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		b.Fatal(err)
	}
}

func timeOnce(b *testing.B, binary string, args []string) (seconds, peakMB float64) {
	cmd, start := exec.CommandContext(b.Context(), binary, args...), time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return time.Since(start).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1000
}

// skewedMaps has 64 groups, from 10 GB of output down to 10 MB, and heap for every buffer.
func skewedMaps(b *testing.B) string {
	text := "settings: {reducers: 50, map-container: 6g}\ncombiner: {scale: 2000, exponent: 0.8}\n" +
		"memory: {mapper: 200, reducer: 200}\nmaps:\n"
	for i := range 64 {
		text += fmt.Sprintf("- {tasks: %d, records: %.0f, record_size: 100}\n", 1+5*i, 1e8*math.Pow(0.001, float64(i)/63))
	}
	return "sweep " + scenarioFile(b, text) + " --no-files --grid combiner=true,false --grid minspills=1,3,5,10,1000" +
		everyMapKey
}

// fleetOf writes histories of 100 tasks.
func fleetOf(histories, jobs int) func(*testing.B) string {
	return func(b *testing.B) string {
		dir := b.TempDir()
		for i := range histories {
			job := i % jobs
			name := fmt.Sprintf("job-%c%c%c run %d", 'a'+job%26, 'a'+job/26%26, 'a'+job/676, i)
			save(b, filepath.Join(dir, fmt.Sprint(i/1000)), sortingRun(name, i+1, 100, sizes(98, float64(1+job%40)*2e5)),
				realConfSize)
		}
		return "fleet --no-files " + dir
	}
}

func importOf(tasks int, format runstest.Format) func(*testing.B) string {
	return func(b *testing.B) string {
		path, err := runstest.Save(b.TempDir(), new(runstest.Job(tasks*99/100, tasks/100)), format, realConfSize)
		if err != nil {
			b.Fatal(err)
		}
		return "import " + path
	}
}
