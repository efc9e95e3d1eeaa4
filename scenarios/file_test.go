package scenarios_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios"
)

func parse(t *testing.T, text []byte) *scenarios.Scenario {
	t.Helper()
	sc, err := scenarios.Parse("job.yaml", text, scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return sc
}

func marshal(t *testing.T, sc *scenarios.Scenario) []byte {
	t.Helper()
	text, err := sc.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// The files under testdata/format-N were written by releases, and must never be edited.
// Every value in them must reach the scenario, and come back when that is written again.
func TestReleasedFormatsOpenWhole(t *testing.T) {
	paths, _ := filepath.Glob("testdata/format-*/*.yaml")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sc := parse(t, text)
		rewritten := marshal(t, sc)
		if diff := cmp.Diff(sc, parse(t, rewritten), everything); diff != "" {
			t.Errorf("%s changes when it is written again:\n%s", path, diff)
		}
		kept := leaves(t, rewritten)
		kept["/memory/survived"] = fmt.Sprint(kept["/run/outcome"] == "succeeded")
		kept["/launch/old_api_splits"] = fmt.Sprint(kept["/launch/input"] == "old-api-files")
		for at, value := range leaves(t, text) {
			mended := strings.HasSuffix(path, "no-input-records.yaml") && strings.HasSuffix(at, "/input_records")
			if at != "/spillway" && !mended && kept[at] != value {
				t.Errorf("%s: %s was %q, and is now %q", path, at, value, kept[at])
			}
		}
	}
	if len(paths) < 30 {
		t.Errorf("found only %v", paths)
	}
}

// Format 2 gave maps that read no record as many as they emitted, and so a job of 24 s took 40 days.
func TestFormat2IsMendedWhereMapsReadNoRecords(t *testing.T) {
	sc, err := scenarios.Load(t.Context(), scenarios.Options{}, "testdata/format-2/no-input-records.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if seconds := sc.Job.Predict(sc.Job.FittedAt).JobSeconds; seconds < 23 || seconds > 25 {
		t.Errorf("the job takes %g s", seconds)
	}
}

var everything = cmp.Exporter(func(reflect.Type) bool { return true })

// leaves returns each scalar of a YAML file by its path.
func leaves(t *testing.T, text []byte) map[string]string {
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	var descend func(at string, n *yaml.Node)
	descend = func(at string, n *yaml.Node) {
		for i, child := range n.Content {
			switch {
			case n.Kind == yaml.SequenceNode && child.Kind == yaml.ScalarNode:
				all[at+"/"+child.Value] = "listed"
			case n.Kind == yaml.SequenceNode:
				descend(fmt.Sprint(at, "/", i), child)
			case i%2 == 1:
				descend(at+"/"+n.Content[i-1].Value, child)
			}
		}
		if n.Kind == yaml.ScalarNode {
			all[at] = n.Value
		}
	}
	descend("", root.Content[0])
	return all
}

func TestARunAndItsScenarioAreTheSame(t *testing.T) {
	dirs, _ := filepath.Glob("testdata/recordings/*/run-*")
	for _, dir := range dirs {
		sc, err := scenarios.Load(t.Context(), scenarios.Options{}, dir)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(sc, parse(t, marshal(t, sc)), everything); diff != "" {
			t.Errorf("%s (-run +file):\n%s", dir, diff)
		}
	}
}

func TestExamplesAreSafeAndSayWhatTheyAre(t *testing.T) {
	for _, name := range scenarios.ExampleNames() {
		text, _ := scenarios.Example(name)
		sc := parse(t, text)
		if sc.Name != name || sc.About == "" || !strings.Contains(string(text), "\norigin: ") {
			t.Errorf("%s: named %q, about %q", name, sc.Name, sc.About)
		}
		if p, err := sc.Predict(setting.Overrides{}); err != nil || p.Hazard != memory.Safe {
			t.Errorf("%s: %v, %v", name, p.Diagnoses, err)
		}
	}
}

func TestShorthands(t *testing.T) {
	sc := parse(t, []byte(`
Settings: {io.sort.mb: 0.25 GB, Threshold: 90%, reducers: 5}
maps: {Tasks: 10, records: "1,000,000", record-size: 1k}
partitions: {share: 60%}
combiner:
  leaves: [{of: 10000, left: 4000}, {of: 1000000, left: 90000}]
map_seconds: 100
reduce_seconds: 30
`))
	job := &sc.Job
	p := job.Predict(job.FittedAt)
	for what, c := range map[string]struct{ got, want float64 }{
		"buffer":           {float64(job.FittedAt.SortMB), 256},
		"bytes":            {p.Map.Counters.OutputBytes, 10 * 1e6 * 1024},
		"other partitions": {job.Partitions[1].Share, 0.1},
		"first point":      {job.Combiner.Distinct(1e4), 4000},
		"map output":       {p.LargestMap().Output.Records, 90000},
		"map seconds":      {p.Map.Seconds, 100},
		"reduce seconds":   {p.Reduce.Seconds, 30},
	} {
		if math.Abs(c.got/c.want-1) > 1e-3 {
			t.Errorf("%s: %g, want %g", what, c.got, c.want)
		}
	}
}

func TestEveryFaultIsReportedWithItsLine(t *testing.T) {
	_, err := scenarios.Parse("job.yaml", []byte(`spillway: 4
mapz: []
settings:
  buffer: 4g
  facter: 10
maps:
  - {tasks: 1.5, output: lots, records: .nan}
  - {tasks: 3}
  - {output: 512, records: 5000000}
hardware: tape
hardware: ssd
`), scenarios.Options{})
	want := []string{
		"job.yaml:1: the file is of format 4, and this release reads up to 3; upgrade Spillway",
		`job.yaml:2: unknown key "mapz"; did you mean maps?`,
		"job.yaml:4: buffer: mapreduce.task.io.sort.mb is 4096; Hadoop allows at most 2047",
		`job.yaml:5: unknown setting "facter"; did you mean factor?`,
		`job.yaml:7: tasks: "1.5" is not a whole number here; write it like 2`,
		`job.yaml:7: output: "lots" is not a size; write it like 512m or 1.5g`,
		`job.yaml:7: records: ".nan" is not a number; write it like 1200 or 0.8`,
		"job.yaml:8: a group of maps needs two of output, records and record_size",
		"job.yaml:9: output is 512 bytes for 5000000 records; give it a unit, as in 512 MiB",
		`job.yaml:10: unknown hardware "tape"; choose one of cached, ssd, hdd, shared-hdd`,
		"job.yaml:11: hardware is also on line 10; keep one",
	}
	if err == nil {
		t.Fatal("no error")
	}
	if diff := cmp.Diff(want, strings.Split(err.Error(), "\n")); diff != "" {
		t.Error(diff)
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range scenarios.ExampleNames() {
		text, _ := scenarios.Example(name)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		sc, err := scenarios.Parse("job.yaml", text, scenarios.Options{})
		if err != nil {
			return
		}
		p := sc.Job.Predict(sc.Memory.Current)
		for _, v := range []float64{
			p.Map.Seconds, p.Reduce.Seconds, p.JobSeconds, p.MBSeconds,
			p.DiskBytes, sc.Job.Spread(p),
		} {
			if !(v >= 0) || math.IsInf(v, 0) {
				t.Fatalf("predicts %+v", p.Score)
			}
		}
	})
}

func TestBadYAMLHasItsLine(t *testing.T) {
	_, err := scenarios.Parse("job.yaml", []byte("name: x\nmaps:\n\t- {tasks: 1}\n"), scenarios.Options{})
	if err == nil || !strings.HasPrefix(err.Error(), "job.yaml:3: this is not valid YAML") ||
		!strings.Contains(err.Error(), "indent with spaces") {
		t.Errorf("got %v", err)
	}
}
