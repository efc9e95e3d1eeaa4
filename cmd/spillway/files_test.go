package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestInterruptLeavesNoFiles(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := filepath.Join(t.TempDir(), "out")
	// The result is printed first, so this interrupts while the charts are painted.
	status := run(ctx, []string{"sweep", "report", "--out", out}, nil, writerFunc(cancel), io.Discard)
	if _, err := os.Stat(out); status != exitInterrupted || err == nil {
		t.Errorf("status %d, and the folder's error is %v", status, err)
	}
}

type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) { f(); return len(p), nil }

func TestLargestReportCanBeMailed(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws many charts")
	}
	out := t.TempDir()
	args := []string{"compare", "join", "--out", out, "--image", "svg"}
	for i := range maxCompared {
		args = append(args, "--variant", fmt.Sprintf("scale=%d", i+1))
	}
	var stderr strings.Builder
	if status := run(t.Context(), args, nil, io.Discard, &stderr); status != exitDone {
		t.Fatal(&stderr)
	}
	if report := read(t, filepath.Join(out, "report.html")); len(report) > 3e6 ||
		strings.Contains(report, "http:") || strings.Contains(report, "https:") {
		t.Errorf("the report has %d bytes, or refers to the network", len(report))
	}
}

func TestReportsHoldNoLocalPath(t *testing.T) {
	dir := t.TempDir()
	writeHistories(t, dir)
	log := strings.Replace(read(t, "testdata/weblogs.log"), "Counters: ", "Counters: 1", 1)
	for name, text := range map[string]string{
		"cut.log":                              log,
		"site.xml":                             "<configuration><property><name>IO.SORT.MB</name><value>1</value></property></configuration>",
		"done/job_1700000000000_0030_conf.xml": "<configuration><property>",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for line, named := range map[string][]string{
		"sweep DIR/cut.log --conf DIR/site.xml": {"cut.log:", "site.xml: Hadoop ignores"},
		"fleet DIR/done":                        {"broken.jhist", "0030_conf.xml"},
	} {
		spillway(t, strings.ReplaceAll(line+" --image svg --out DIR/out", "DIR", dir))
		report := read(t, filepath.Join(dir, "out", "report.html"))
		if strings.Contains(report, dir) || !strings.Contains(report, named[0]) || !strings.Contains(report, named[1]) {
			t.Errorf("the report of %q holds %s, or does not name %q", line, dir, named)
		}
	}
}

// BenchmarkFleet tunes histories of 100 tasks, each with a 200 KB configuration,
// ten to a recurring job. The larger needs 7 GB of disk.
func BenchmarkFleet(b *testing.B) {
	for _, histories := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(histories), func(b *testing.B) {
			dir := b.TempDir()
			for i := range histories {
				job := i / 10
				name := fmt.Sprintf("job-%c%c%c run %d", 'a'+job%26, 'a'+job/26%26, 'a'+job/676, i)
				save(b, filepath.Join(dir, fmt.Sprint(i/1000)),
					sortingRun(name, i+1, 100, sizes(98, float64(1+job%40)*2e5)), 200_000)
			}
			for b.Loop() {
				var stdout, stderr strings.Builder
				status := run(b.Context(), []string{"fleet", dir, "--out", b.TempDir()}, nil, &stdout, &stderr)
				if want := fmt.Sprintf("%d runs of %d recurring jobs", histories, histories/10); status != exitDone ||
					!strings.Contains(stdout.String(), want) {
					b.Fatal(&stdout, &stderr)
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB")
		})
	}
}
