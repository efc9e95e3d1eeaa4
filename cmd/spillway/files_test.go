package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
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
