package main

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spillway/cmd/lab/internal/journal"
	"spillway/cmd/lab/internal/workload"
	"spillway/cmd/lab/internal/yarn"
)

// A replay answers each job with the next of some stored runs, and notes what it was asked.
type replay struct {
	folders []string
	shape   yarn.Shape
	loads   int
	asked   []string
}

var errNoMoreRuns = errors.New("no more runs")

func (r *replay) Reshape(_ context.Context, shape yarn.Shape) error { r.shape = shape; return nil }
func (r *replay) Load(context.Context, *workload.Workload) error    { r.loads++; return nil }

func (r *replay) Run(_ context.Context, commandLine string) (*yarn.Job, error) {
	if len(r.folders) == 0 {
		return nil, errNoMoreRuns
	}
	read := func(name string) []byte {
		file, err := os.Open(filepath.Join(r.folders[0], name))
		if err != nil {
			return nil
		}
		defer file.Close()
		unpacked, _ := gzip.NewReader(file)
		data, _ := io.ReadAll(unpacked)
		return data
	}
	job := &yarn.Job{History: read(journal.HistoryFile), Conf: read(journal.ConfFile), Console: read(journal.ConsoleFile)}
	job.Succeeded = !strings.Contains(string(job.Console), "failed with state")
	r.folders, r.asked = r.folders[1:], append(r.asked, commandLine)
	return job, nil
}

func replaying(folder string, times int) *replay {
	r := &replay{}
	for range times {
		r.folders = append(r.folders, folder)
	}
	return r
}

func TestAStudyIsInterleavedAndResumes(t *testing.T) {
	const first = "testdata/times/terasort/as-is-1"
	s := &study{name: "sort", Workload: workload.TeraSort, shape: oneNode(6), advised: true, arms: []arm{onNode(4)}}
	l, dir := &lab{stdout: io.Discard}, t.TempDir()
	stopped, resumed := replaying(first, 4), replaying(first, 5)
	if err := l.measure(t.Context(), stopped, s, dir, repeats); !errors.Is(err, errNoMoreRuns) {
		t.Fatal(err)
	}
	if err := l.measure(t.Context(), resumed, s, dir, repeats); err != nil || resumed.loads != 1 {
		t.Fatal(err, resumed.loads)
	}
	j, err := journal.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	for _, e := range j.Entries {
		order = append(order, e.Arm)
	}
	const want = "as-is advice node-4g advice node-4g as-is node-4g as-is advice"
	if got := strings.Join(order, " "); got != want {
		t.Errorf("the order is %s, want %s", got, want)
	}
	result, err := advise(t.Context(), first, 0)
	if err != nil || !strings.Contains(stopped.asked[1], strings.TrimSpace(result.Config.Flags())) {
		t.Errorf("the advice is not pasted as it is given: %s; %v", stopped.asked[1], err)
	}

	j.Find(advice, 1).Pasted[0].Value += "0"
	if err := errors.Join(j.Drop("none", 1), l.measure(t.Context(), resumed, s, dir, repeats)); err == nil ||
		!strings.Contains(err.Error(), "the advice has changed") {
		t.Errorf("stale advice is kept: %v", err)
	}
}

func TestTheStoredStudiesRanTodaysAdvice(t *testing.T) {
	l := copyOf(t, "times")
	complete, err := readResults(t.Context(), filepath.Join(l.results, "times"), timeStudies, repeats)
	if err != nil || len(complete) == 0 {
		t.Fatal(err)
	}
	for _, r := range complete {
		if err := l.measure(t.Context(), &replay{}, r.study, r.Dir, repeats); err != nil {
			t.Errorf("%s: %v", r.name, err)
		}
	}
}

func TestCommandLine(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"times --help", 0, "terasort-slow-disk"},
		{"times terasrot", 2, "invalid argument"},
		{"tmies", 2, "times"},
		{"shell true --node-mb 1", 1, "at least 3072"},
		{"report", 1, "--results"},
		{"fit", 1, "no stored runs"},
	} {
		var out strings.Builder
		if status := run(t.Context(), strings.Fields(c.args), &out, &out); status != c.status ||
			!strings.Contains(out.String(), c.want) {
			t.Errorf("lab %s: status %d, want %d and %q\n%s", c.args, status, c.status, c.want, &out)
		}
	}
}
