package diagnose_test

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep/diagnose"
)

// findings examines a scenario whose lines are parted by semicolons.
func findings(text string) []diagnose.Finding {
	sc, err := scenarios.Parse("job.yaml", []byte(strings.ReplaceAll(text, "; ", "\n")), scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	g := memory.NewGuard(sc.Memory, &sc.Job)
	return append(diagnose.Dangers(g), diagnose.Ailments(g, sc.Job.Predict(g.Current))...)
}

func find(text, code string) *diagnose.Finding {
	all := findings(text)
	if i := slices.IndexFunc(all, func(f diagnose.Finding) bool { return f.Code == code }); i >= 0 {
		return &all[i]
	}
	return nil
}

const (
	cluster  = "cluster: {nodes: 5, node_memory: 9g}; "
	measured = "spillway: 3; origin: measured; maps: {tasks: 8, output: 50m, record_size: 100}; "
	tiny     = cluster + "maps: {tasks: 400, input: 4m, input_records: 9000, output: 4m, record_size: 100}; "
)

func ExampleDangers() {
	for _, f := range findings("maps: {output: 1g, record_size: 100}; settings: {buffer: 600}") {
		fmt.Println(f.Severity, f.Code)
	}
	// Output: risk buffer_exceeds_heap
}

func TestAJobDiesOfItsLastFailureUnlessThatIsASymptom(t *testing.T) {
	const heap = "failures: [{side: map, cause: out_of_heap}"
	for _, c := range [][2]string{
		{"failed", "job_failed"},
		{"failed, " + heap + "]", "map_out_of_heap"},
		{"failed, " + heap + ", {side: map, cause: timed_out}]", "map_out_of_heap failed_attempts"},
		{"failed, " + heap + ", {side: map, cause: exception}]", "job_failed failed_attempts"},
		{"failed, " + heap + ", {side: reduce, cause: timed_out}]", "job_failed failed_attempts"},
		{"failed, " + heap + ", {side: map, cause: master_killed}]", "master_killed failed_attempts"},
		{"killed, failures: [{side: map, cause: exception}]", "job_failed failed_attempts"},
		{"succeeded, failures: [{side: reduce, cause: exception}]", "failed_attempts"},
	} {
		run, want := "outcome: "+c[0], c[1]
		var codes []string
		for _, f := range findings(measured + "run: {" + run + "}") {
			codes = append(codes, f.Code)
		}
		if got := strings.Join(codes, " "); got != want {
			t.Errorf("%s: got %q, want %q", run, got, want)
		}
	}
}

func TestOnlyAFailureOfMemoryNamesSettings(t *testing.T) {
	for cause, unsafe := range map[string]bool{"out_of_heap": true, "physical_limit": true, "timed_out": false} {
		f := findings(measured + "run: {outcome: failed, failures: [{side: reduce, cause: " + cause + "}]}")[0]
		if f.Unsafe.Has(setting.ReduceHeapMB) != unsafe || f.Unsafe.Has(setting.MapHeapMB) {
			t.Errorf("%s lies in %b", cause, f.Unsafe)
		}
	}
}

func TestAnAilmentNamesOnlyKeysThatTheInputObeys(t *testing.T) {
	for input, want := range map[string]string{
		"files": "", "combined-files": "", "whole-files": "Merge small files", "lines": "linespermap", "table": "each region",
	} {
		f := find(tiny+"launch: {input: "+input+"}", "tiny_maps")
		if splits := len(f.Axis.Values) > 0; splits != (want == "") || !strings.Contains(f.Remedy, want) {
			t.Errorf("%s: the splits are %v, and the remedy %q", input, f.Axis.Values, f.Remedy)
		}
	}
}

func TestRemediesAreInTheLaunchersLanguage(t *testing.T) {
	const (
		sums = "maps: {tasks: 80, output: 200m, record_size: 20}; " +
			"files: {reduce_input_groups: 5000, reduce_output_records: 5000, output_ratio: 0.00001}; "
		hotKey = cluster + "maps: {tasks: 80, output: 200m, record_size: 20}; settings: {reducers: 20}; " +
			"partitions: [{tasks: 1, share: 0.5}]; "
	)
	for launcher, want := range map[string][2]string{
		"hadoop-jar": {"setCombinerClass", "partitioner"}, "streaming": {"-combiner", "partitioner"},
		"hive": {"hive.map.aggr", "hive.groupby.skewindata"}, "pig": {"algebraic", "'skewed'"},
	} {
		launch := "launch: {launcher: " + launcher + "}"
		combiner, skew := find(sums+launch, "missing_combiner").Remedy, find(hotKey+launch, "reduce_skew").Remedy
		if !strings.Contains(combiner, want[0]) || !strings.Contains(skew, want[1]) {
			t.Errorf("%s: %q and %q", launcher, combiner, skew)
		}
	}
}

func TestMoreReducersLeaveTenKeysForEach(t *testing.T) {
	const job = cluster + "maps: {tasks: 80, output: 200m, record_size: 20}; settings: {reducers: 2}; "
	for keys, want := range map[int]float64{30: 0, 90: 8, 1e6: 32} {
		most := 0.0
		if f := find(fmt.Sprintf("%sfiles: {reduce_input_groups: %d}", job, keys), "too_few_reducers"); f != nil {
			most = slices.Max(f.Axis.Values)
		}
		if most != want {
			t.Errorf("%d keys allow %g reducers, want %g", keys, most, want)
		}
	}
}

func TestAJobThatDiedHasNoAilments(t *testing.T) {
	const run = "spillway: 3; origin: measured; run: {outcome: "
	if find(tiny+run+"succeeded}", "tiny_maps") == nil || find(tiny+run+"failed}", "tiny_maps") != nil {
		t.Error("only the job that succeeded should be told of its small maps")
	}
}
