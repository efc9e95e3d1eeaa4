package recording_test

import (
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"spillway/cmd/lab/internal/recording"
	"spillway/model/setting"
)

func Example() {
	cases, err := recording.Read("../../../../scenarios/testdata/recordings/aggregate")
	if err != nil {
		log.Fatal(err)
	}
	c := cases[0]
	fmt.Printf("%s: buffer %d MiB, %g spills, %g s\n",
		c.Run, c.Settings.Values.SortMB, recording.Median(c.Map.Spills), recording.Median(c.Map.Seconds))
	// Output: run-a: buffer 12 MiB, 10 spills, 6.045 s
}

func roundTrip(t *testing.T, want []recording.Case) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "new")
	if err := recording.Write(dir, want); err != nil {
		t.Fatal(err)
	}
	got, err := recording.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(setting.Overrides{}, "Flags")); diff != "" {
		t.Errorf("cases changed (-written +read):\n%s", diff)
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("Write left %v, want only %s", files, recording.CasesFile)
	}
}

func TestStoredRecordingsRoundTrip(t *testing.T) {
	paths, _ := filepath.Glob("../../../../scenarios/testdata/recordings/*/" + recording.CasesFile)
	if len(paths) == 0 {
		t.Fatal("no stored recordings")
	}
	for _, path := range paths {
		cases, err := recording.Read(filepath.Dir(path))
		if err != nil {
			t.Fatal(err)
		}
		roundTrip(t, cases)
	}
}

func TestEverySettingAndLabelRoundTrips(t *testing.T) {
	roundTrip(t, []recording.Case{
		{
			Settings: setting.Overrides{Keys: setting.AllKeys, Values: setting.Defaults(setting.Hadoop3)},
			Role:     "default", JobSeconds: []float64{1.5},
		},
		{Failure: "java.lang.OutOfMemoryError"},
	})
}

func TestReadNamesTheBadLine(t *testing.T) {
	dir := t.TempDir()
	text := `{"settings":{}}` + "\n\n" + `{"settings":{"io.sort.mb":4096}}`
	if err := os.WriteFile(filepath.Join(dir, recording.CasesFile), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	const want = "cases.jsonl:3: mapreduce.task.io.sort.mb is 4096"
	if _, err := recording.Read(dir); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("Read: %v, want %q", err, want)
	}
}

func TestMedian(t *testing.T) {
	if got := recording.Median([]float64{9, 1, 2}); got != 2 {
		t.Errorf("median of 9, 1, 2 = %g", got)
	}
	if got := recording.Median([]int64{4, 1}); got != 2.5 {
		t.Errorf("median of 4, 1 = %g", got)
	}
	if got := recording.Median([]float64{}); !math.IsNaN(got) {
		t.Errorf("median of nothing = %g", got)
	}
}
