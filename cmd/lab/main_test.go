package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spillway/cmd/lab/internal/recording"
	"spillway/cmd/lab/internal/rig/rigtest"
)

type outcome struct {
	status         int
	stdout, stderr string
}

func runLab(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// recordSort records the sort workload with a fake JDK.
func recordSort(t *testing.T, out string, args ...string) outcome {
	t.Helper()
	return runLab(t, append([]string{
		"record", "--jars", rigtest.Install(t).Jars, "--work", t.TempDir(), "--scale", "0.0001",
		"--workload", "sort", "--out", out,
	}, args...)...)
}

func readSort(t *testing.T, out string) []recording.Case {
	t.Helper()
	cases, err := recording.Read(filepath.Join(out, "sort"))
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestRecordWritesARecording(t *testing.T) {
	out := t.TempDir()
	got := recordSort(t, out, "--cases", "2", "--set", "factor=7")
	want := outcome{stdout: filepath.Join(out, "sort") + ": 3 cases; at the defaults, spills 1.5, map 2 s, job 4.7 s\n"}
	if got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	cases := readSort(t, out)
	for _, c := range cases {
		if c.Settings.Values.SortFactor != 7 || len(c.JobSeconds) != 3 {
			t.Errorf("factor %d and %d repeats, want 7 and 3", c.Settings.Values.SortFactor, len(c.JobSeconds))
		}
	}
	if _, err := os.Stat(filepath.Join(out, "sort", cases[0].Run, "counters.txt")); err != nil {
		t.Error(err)
	}
}

func TestRecordReplacesItsOwnRecordingOnlyWhenItSucceeds(t *testing.T) {
	out := t.TempDir()
	recordSort(t, out, "--cases", "2")
	if got := recordSort(t, out, "--set", rigtest.DiskFull); got.status != 1 || len(readSort(t, out)) != 3 {
		t.Errorf("a failure should keep the old recording: %+v", got)
	}
	if got := recordSort(t, out, "--cases", "0"); got.status != 0 || len(readSort(t, out)) != 1 {
		t.Errorf("a success should replace it: %+v", got)
	}
	if entries, _ := os.ReadDir(out); len(entries) != 1 {
		t.Errorf("drafts remain: %v", entries)
	}
}

func TestRecordKeepsOtherPeoplesFiles(t *testing.T) {
	for _, files := range [][]string{{recording.CasesFile}, {originFile, "notes.txt"}} {
		out := t.TempDir()
		dir := filepath.Join(out, "sort")
		if err := os.Mkdir(dir, 0o755); err != nil {
			t.Fatal(err)
		}
		for _, name := range files {
			if err := os.WriteFile(filepath.Join(dir, name), nil, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		got := recordSort(t, out)
		if left, _ := os.ReadDir(dir); len(left) != len(files) || !strings.Contains(got.stderr, "did not write") {
			t.Errorf("with %s: %+v, leaving %v", files, got, left)
		}
	}
}

func TestCommandLine(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, test := range []struct {
		args   string
		status int
		want   string
	}{
		{"workloads", 0, "held out"},
		{"record", 2, `"out" not set`},
		{"record --repeat 2", 2, "unknown flag"},
		{"recrod", 2, "record"},
		{"record --out o --workload srot", 1, "did you mean sort?"},
		{"record --out o --set bufer=1", 1, "did you mean buffer?"},
		{"record --out o --repeats 0", 1, "at least 1"},
		{"record --out o --scale 0", 1, "above 0"},
	} {
		got := runLab(t, strings.Fields(test.args)...)
		if got.status != test.status || !strings.Contains(got.stdout+got.stderr, test.want) {
			t.Errorf("lab %s: %+v, want status %d and %q", test.args, got, test.status, test.want)
		}
	}
}
