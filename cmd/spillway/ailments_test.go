package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func codesOf(diagnoses []diagnosis) (codes []string) {
	for _, d := range diagnoses {
		codes = append(codes, d.Code)
	}
	return codes
}

func TestRealJobsAreToldWhatAilsThem(t *testing.T) {
	const cases = "testdata/cases/"
	for _, c := range []struct {
		input, codes, remedy string
		savedSeconds         float64 // on YARN, by that remedy
	}{
		{cases + "yarn/tiny-maps", "tiny_maps", "split.minsize=", 0},
		{cases + "yarn/tiny-maps/console.log", "tiny_maps", "split.minsize=", 0},
		{cases + "yarn/waves-6g", "waiting_reducers", "slowstart.completedmaps=", 169 - 136},
		{cases + "yarn/skew", "reduce_skew", "No setting cures", 0},
		{cases + "yarn/big-container", "oversized_container", "state it under memory:", 0},
		{cases + "yarn/big-container/console.log", "oversized_container", "do not prove that size safe", 0},
		{cases + "times/straggler-reducer.log", "reduce_skew", "No setting cures", 0},
		{studies + "score/as-is-1", "too_few_reducers", "mapreduce.job.reduces=2", 48.5 - 37.5},
		{cases + "yarn/big-container --ran buffer=1000", "mapper_starved", "", 0}, // and no smaller heap
		{cases + "yarn/terasort", "", "", 0},
		{cases + "yarn/terasort/console.log", "", "", 0},
		{cases + "yarn/wordcount", "", "", 0},
		{cases + "yarn/waves-12g", "waiting_reducers", "slowstart.completedmaps=", 0},
		{studies + "streaming/as-is-1", "", "", 0},
	} {
		for _, input := range []string{c.input, imported(t, c.input)} {
			all := decoded[prediction](t, "predict", input).Diagnoses
			if got := strings.Join(codesOf(all), " "); got != c.codes {
				t.Errorf("%s: got %q, want %q", c.input, got, c.codes)
			} else if got != "" && (!strings.Contains(all[0].Remedy, c.remedy) ||
				c.savedSeconds > 0 && !within(c.savedSeconds, all[0].Seconds, 0.25)) {
				t.Errorf("%s: want %q, which saved %g s; got %+v", c.input, c.remedy, c.savedSeconds, all[0])
			}
		}
	}
}

// On YARN, splits of 256 MiB took that job from 231 s to 96 s.
func TestLargerSplitsSaveWhatTheyDid(t *testing.T) {
	seconds := decoded[promise](t, "predict testdata/cases/yarn/tiny-maps -D split=256m").Job.Seconds
	if !within(231-96, 231-seconds, 0.25) {
		t.Errorf("the job is to take %g s", seconds)
	}
}

func TestEachAilmentNeedsItsEvidence(t *testing.T) {
	const (
		cluster = "cluster: {nodes: 5, node_memory: 9g}\n"
		maps    = "maps: {tasks: 80, input: 128m, output: 200m, record_size: 20}\nsettings: {reducers: 30}\n"
		ran     = "maps: {tasks: 80, output: 2g, record_size: 100}\nsettings: {reducers: 30, map-heap: 800}\n" +
			"origin: measured\nspillway: 2\nrun: {outcome: succeeded, maps: {gc_share: "
		counted = maps + "files: {reduce_input_groups: 5000, "
		sizes   = "settings: {reducers: 30}\nmaps:\n- {tasks: 30, input: 128m, output: 200m, record_size: 100}\n"
		few     = "maps: {tasks: 10, input: 128m, output: 1m, record_size: 100}\n"
	)
	for _, c := range []struct{ code, sick, healthy string }{
		{
			"missing_combiner", counted + "reduce_output_records: 5000, output_ratio: 0.00001}",
			counted + "reduce_output_records: 5000, output_ratio: 0.5}", // it lists each key's values
		},
		{
			"too_few_maps", "maps: {tasks: 1, input: 20g, output: 20g, record_size: 100}",
			"maps: {tasks: 1, input: 20m, output: 20m, record_size: 100}",
		},
		{"gc_heavy", ran + "0.3}}", ran + "0.03}}"},
		{
			"map_skew", sizes + "- {input: 2g, output: 3g, record_size: 100}",
			sizes + "- {input: 1m, output: 2m, record_size: 100}",
		},
		{"empty_reducers", few + "settings: {reducers: 200}", few + "settings: {reducers: 2}"},
	} {
		for text, want := range map[string]bool{c.sick: true, c.healthy: false} {
			codes := codesOf(decoded[prediction](t, "predict", scenarioFile(t, cluster+text)).Diagnoses)
			if slices.Contains(codes, c.code) != want {
				t.Errorf("having %s should be %t, and the codes are %q:\n%s", c.code, want, codes, text)
			}
		}
	}
}

func TestTheHeadlineIsTheLargestThing(t *testing.T) {
	t.Chdir("testdata/cases/yarn")
	for line, want := range map[string]string{
		"tiny-maps":                       "The maps are too small",
		"skew":                            "One reducer holds the job up",
		"tiny-maps --grid split=32m,256m": "split.maxsize",
		"terasort":                        "changes cut job time",
	} {
		a := decoded[answer](t, "sweep --no-files", line)
		if !strings.Contains(a.Finding, want) || !strings.Contains(line, "--grid") && !a.leaves("split", "job.reduces") {
			t.Errorf("%s: %q, with %s", line, a.Finding, a.pasted())
		}
	}
}

func TestNoAdviceGainsByAccident(t *testing.T) {
	t.Chdir("testdata/cases/yarn")
	for line, want := range map[string]string{
		"waves-6g":                               "job.reduce.slowstart.completedmaps=0.95",
		"waves-6g --set slowstart=0.05":          "",
		"waves-6g --grid reduce-container=1g,2g": "",
	} {
		if got := decoded[answer](t, "sweep --no-files", line).pasted(); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if a := decoded[answer](t, "sweep --no-files big-container"); !a.leaves("memory.mb") {
		t.Errorf("containers that are mostly unused get %s", a.pasted())
	}
}

func TestARemedyKeepsItsCautions(t *testing.T) {
	const job = "cluster: {nodes: 5, node_memory: 9g}\nmaps: {tasks: 10, input: 128m, output: 1m, record_size: 100}\n" +
		"settings: {reducers: 200}\nlaunch: {ignores_flags: true}"
	all := decoded[prediction](t, "predict", scenarioFile(t, job)).Diagnoses
	if len(all) == 0 || !strings.Contains(all[0].Remedy, "ignores -D") {
		t.Errorf("%+v", all)
	}
}

func TestALogWithoutItsStartStillShowsWaitingReducers(t *testing.T) {
	whole := read(t, "testdata/cases/yarn/waves-6g/console.log")
	starts := regexp.MustCompile(`(?m)^.* map [3-9]\d% reduce`).FindStringIndex(whole)
	got := decoded[struct {
		Job       struct{ Seconds float64 }
		Diagnoses []diagnosis
	}](t, "predict", scenarioFile(t, whole[starts[0]:]))
	if !within(got.Job.Seconds, 169, 0.3) || !slices.Contains(codesOf(got.Diagnoses), "waiting_reducers") {
		t.Errorf("the job took 169 s; got %+v", got)
	}
}
