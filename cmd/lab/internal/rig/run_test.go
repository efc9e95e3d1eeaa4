package rig

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spillway/cmd/lab/internal/recording"
	"spillway/cmd/lab/internal/rig/rigtest"
	"spillway/model/setting"
)

func openFake(t *testing.T) (*Rig, rigtest.Fake) {
	t.Helper()
	fake := rigtest.Install(t)
	r, err := Open(t.Context(), Options{Jars: fake.Jars, WorkDir: t.TempDir(), Scale: 1e-4})
	if err != nil {
		t.Fatal(err)
	}
	return r, fake
}

func workload(t *testing.T, name string) Workload {
	t.Helper()
	w, err := LookupWorkload(name)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func changes(t *testing.T, assignments string) setting.Overrides {
	t.Helper()
	var o setting.Overrides
	for assignment := range strings.FieldsSeq(assignments) {
		if err := o.Parse(assignment); err != nil {
			t.Fatal(err)
		}
	}
	return o
}

func TestOpenCompilesOnce(t *testing.T) {
	r, fake := openFake(t)
	if _, err := Open(t.Context(), r.options); err != nil {
		t.Fatal(err)
	}
	if calls := fake.Calls("javac"); len(calls) != 1 {
		t.Errorf("javac ran %d times, want once", len(calls))
	}
}

func TestRunStatesTheHeapThatTheJVMHas(t *testing.T) {
	r, fake := openFake(t)
	for _, test := range []struct{ workload, changes, heap, container string }{
		{"sort", "", "-Xmx820m", "1024"},
		{"sort", "map-heap=400", "-Xmx400m", "500"},
		{"sort", "map-container=2048 reduce-heap=100", "-Xmx1639m", "2048"},
		{"job-sort", "map-heap=820", "-Xmx256m", "320"},
		{"job-sort", "reduce-heap=512 reduce-container=768", "-Xmx512m", "768"},
	} {
		if _, err := r.Run(t.Context(), workload(t, test.workload), changes(t, test.changes), ""); err != nil {
			t.Fatal(err)
		}
		calls := fake.Calls("java")
		args := strings.Fields(calls[len(calls)-1])
		for _, want := range []string{
			test.heap,
			"mapreduce.map.java.opts=" + test.heap, "mapreduce.reduce.java.opts=" + test.heap,
			"mapreduce.map.memory.mb=" + test.container, "mapreduce.reduce.memory.mb=" + test.container,
		} {
			if !slices.Contains(args, want) {
				t.Errorf("%s with %q: no %s in %s", test.workload, test.changes, want, args)
			}
		}
	}
}

func TestRunFailures(t *testing.T) {
	r, _ := openFake(t)
	w := workload(t, "sort")
	if _, err := r.Run(t.Context(), w, setting.Overrides{}, ""); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ changes, want string }{
		{rigtest.OutOfMemory, "OutOfMemoryError"},
		{rigtest.DiskFull, "No space left on device"},
		{rigtest.WrongOutput, "changed the job's output"},
		{"reducers=0", "nothing to measure"},
		{"combiner=true", "has no combiner"},
		{"split=1m", "cannot be set"},
		{"shuffle-single=0.9", "every reducer fails"},
	} {
		_, err := r.Run(t.Context(), w, changes(t, test.changes), "")
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.changes, err, test.want)
		}
		if errors.Is(err, ErrOutOfMemory) != (test.changes == rigtest.OutOfMemory) {
			t.Errorf("%s: wrong kind of error: %v", test.changes, err)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(r.options.WorkDir, "run-*")); left != nil {
		t.Errorf("scratch folders remain: %s", left)
	}
}

func TestRecord(t *testing.T) {
	r, fake := openFake(t)
	cases := []recording.Case{{Run: "run-a"}, {Run: "run-b", Settings: changes(t, rigtest.OutOfMemory)}}
	var done int
	plan := Plan{Repeats: 2, Dir: t.TempDir(), Done: func() { done++ }}
	before := len(fake.Calls("java"))
	if err := r.Record(t.Context(), workload(t, "sort"), cases, plan); err != nil {
		t.Fatal(err)
	}

	good, failed := cases[0], cases[1]
	for _, figure := range []struct {
		name string
		got  []float64
		want float64
	}{
		{"job seconds", good.JobSeconds, 4.7},
		{"map seconds", good.Map.Seconds, 2},
		{"map phase", good.Map.MapPhaseSeconds, 1},
		{"spills", good.Map.Spills, 1.5},
		{"reduce seconds", good.Reduce.Seconds, 0.5},
	} {
		if !slices.Equal(figure.got, []float64{figure.want, figure.want}) {
			t.Errorf("%s = %v, want %v twice", figure.name, figure.got, figure.want)
		}
	}
	if got := good.Map.Counters.SpilledRecords; !slices.Equal(got, []int64{50, 50}) {
		t.Errorf("the maps spilled %v records, want 50 twice", got)
	}
	if _, err := os.Stat(filepath.Join(plan.Dir, "run-a", "job.jhist")); err != nil {
		t.Error(err)
	}
	want := recording.Case{Settings: changes(t, "reducers=4 "+rigtest.OutOfMemory), Failure: "java.lang.OutOfMemoryError"}
	if diff := cmp.Diff(want, failed); diff != "" {
		t.Errorf("failed case (-want +got):\n%s", diff)
	}
	if runs := len(fake.Calls("java")) - before; runs != 3 || done != 4 {
		t.Errorf("%d runs and %d steps of progress, want 3 and 4", runs, done)
	}
}

func TestInterleave(t *testing.T) {
	want := []int{0, 1, 2, 3, 1, 2, 3, 0, 2, 3, 0, 1}
	if got := slices.Collect(interleave(4, 3)); !slices.Equal(got, want) {
		t.Errorf("order = %v, want %v", got, want)
	}
}

func TestReadReportRefusesAPartOfOne(t *testing.T) {
	for _, text := range []string{`{"maps":[{"start":1`, `{"maps":[{"start":1}]}`} {
		path := filepath.Join(t.TempDir(), "report.json")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := readReport(path); err == nil {
			t.Errorf("accepted %s", text)
		}
	}
}
