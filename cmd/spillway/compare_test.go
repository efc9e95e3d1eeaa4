package main

import (
	"strings"
	"testing"
)

func TestAcrossTunesEachPairAndSaysWhereNodesStopPaying(t *testing.T) {
	type tuned struct {
		Name        string
		Recommended struct{ Cost float64 }
	}
	const job = "cluster: {nodes: 2, node_memory: 10g}\nsettings: {reducers: 1}\n" +
		"maps: {tasks: 32, input: 1g, output: 1m, record_size: 100}\nmap_seconds: 200\n"
	input := scenarioFile(t, job)
	got := decoded[struct {
		Scenarios []tuned
		Notes     []string
	}](t, "compare --no-files", input, "--across scale=1,10 --across nodes=2,4,8,16")
	if len(got.Scenarios) != 8 || len(got.Notes) < 2 {
		t.Fatalf("%+v", got)
	}
	alone := decoded[tuned](t, "sweep --no-files", input, "--scale 10 --nodes 4")
	if pair := got.Scenarios[5]; pair.Name != "scale=10, nodes=4" || pair.Recommended != alone.Recommended {
		t.Errorf("%+v, and alone %+v", pair, alone)
	}
	// Four nodes run all 32 maps at once.
	if !strings.Contains(got.Notes[0], "stop paying beyond 4.") || !strings.Contains(got.Notes[1], "still pay at 16") {
		t.Errorf("%q", got.Notes)
	}
}

func TestCompareNamesTheBestAndKeepsItsColumns(t *testing.T) {
	const line = "compare terasort --no-files --variant today --variant fewer:nodes=5 --variant more:nodes=80"
	if text, _ := spillway(t, line); !strings.HasPrefix(text, "more takes the least job time:") {
		t.Error(text)
	}
	const columns = `Scenario,Current,Recommended,"Gain, 90% interval",Changes,Current against first,`
	if text, _ := spillway(t, line, "--format csv"); !strings.HasPrefix(text, columns) {
		t.Error(text)
	}
}

func TestOneForAllHoldsTheHeapThatItNeeds(t *testing.T) {
	const job = "hardware: hdd\nsettings: {reducers: 10}\nmaps: {tasks: 40, output: 400m, record_size: 100}\n" +
		"cluster: {nodes: 40, node_memory: 64g}\n"
	for extra, pasteable := range map[string]bool{"": true, "launch: {set_in_code: [buffer]}": false} {
		inputs := []string{scenarioFile(t, job), scenarioFile(t, job+extra)}
		single := decoded[struct{ Single *answer }](t, "compare --no-files --max-container 4g", inputs[0], inputs[1]).Single
		if single == nil || (len(single.Configuration) > 0) != pasteable || (len(single.ByHand) > 0) == pasteable {
			t.Fatalf("%q: %+v", extra, single)
		}
		if !pasteable {
			continue
		}
		line := []string{"predict", inputs[0]}
		for _, p := range single.Configuration {
			line = append(line, "-D", p.Name+"="+p.Value)
		}
		if p := decoded[prediction](t, line...); p.Hazard != "safe" || p.Map.Spills != 1 || single.leaves(mapContainer) {
			t.Errorf("%s gives %+v", single.pasted(), p)
		}
	}
}

func TestAcrossHoldsItsSetting(t *testing.T) {
	all := decoded[struct{ Scenarios []answer }](t, "compare terasort --no-files --across buffer=50,200").Scenarios
	if all[0].to(buffer) != 50 || all[1].to(buffer) != 200 {
		t.Errorf("the buffers are %g and %g", all[0].to(buffer), all[1].to(buffer))
	}
}

func TestOneForAllGivesNoJobALargerContainerThanItNeeds(t *testing.T) {
	const job = "hardware: hdd\nmaps: {tasks: 40, output: 400m, record_size: 100}\n" +
		"cluster: {nodes: 40, node_memory: 64g}\n"
	small := scenarioFile(t, job+"settings: {reducers: 200}\n")
	large := scenarioFile(t, job+"settings: {reducers: 200, map-container: 8g, map-heap: 6g}\n"+"memory: {mapper: 5g}\n")
	single := decoded[struct{ Single *answer }](t, "compare --no-files --max-container 8g", small, large).Single
	if single == nil || len(single.Configuration) > 0 || len(single.ByHand) != 2 {
		t.Errorf("%+v", single)
	}
}

func TestAcrossSaysWhatHoldsARowBack(t *testing.T) {
	for line, want := range map[string]string{
		"terasort --scale 10 --across nodes=10,40":                   "With more, they still pay at 40.",
		"terasort --across buffer=100,2000":                          " s, at risk",
		"testdata/weblogs.log --across nodes=5,10 --node-memory 32g": "Job time",
		"testdata/cases/yarn/wordcount --across hardware=hdd,ssd":    "At hardware=hdd: A task is assumed",
	} {
		if text, _ := spillway(t, "compare --no-files", line); !strings.Contains(text, want) {
			t.Errorf("%s does not say %q:\n%s", line, want, text)
		}
	}
}

func TestOneForAllReachesADriverThatIgnoresFlags(t *testing.T) {
	const job = "launch: {ignores_flags: true}\nmaps: {output: 900m, record_size: 1000}\nhardware: hdd\n"
	text, _ := spillway(t, "compare --no-files --variant a --variant b:scale=2", scenarioFile(t, job))
	if !strings.Contains(text, "One for all\n  conf.set(") {
		t.Error(text)
	}
}
