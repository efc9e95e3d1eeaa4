package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// An answer is what the tests read of a sweep's JSON.
type answer struct {
	Verdict, Finding     string
	Current, Recommended *prediction
	MoreMemory           *prediction `json:"with_more_memory"`
	Configuration        []property
	ByHand               []string `json:"by_hand"`
	Taken                []string `json:"memory_taken"`
	Diagnoses            []diagnosis
	Reasons              []struct {
		Key    string
		AsGood []float64 `json:"as_good"`
	}
}

type prediction struct {
	Hazard        string
	Gain          float64
	Settings      map[string]json.RawMessage
	Configuration []property
	ByHand        []string `json:"by_hand"`
	Diagnoses     []diagnosis
	Map           struct{ Spills float64 }
}

type property struct{ Name, Value string }

type diagnosis struct {
	Code, Severity, Summary, Evidence, Remedy string
	Configuration                             []property
	Seconds                                   float64
	MBSeconds                                 float64 `json:"mb_seconds"`
}

// dangers returns the failures and risks. The other diagnoses also depend on the cluster and the settings given.
func dangers(all []diagnosis) []diagnosis {
	harmless := func(d diagnosis) bool { return d.Severity == "slow" || d.Severity == "waste" }
	return slices.DeleteFunc(slices.Clone(all), harmless)
}

// figure returns a setting by the end of its key, and a heap in MiB. It is -1 if not given.
func (c *prediction) figure(key string) float64 {
	text := strings.Trim(string(c.Settings["mapreduce."+key]), `"-Xmx`)
	if v, err := strconv.ParseFloat(text, 64); err == nil {
		return v
	}
	return -1
}

func (a *answer) to(key string) float64 { return a.Recommended.figure(key) }

// pasted returns the configuration as "key=value key=value", without "mapreduce.".
func (a *answer) pasted() string {
	var all []string
	for _, p := range a.Configuration {
		all = append(all, strings.TrimPrefix(p.Name, "mapreduce.")+"="+p.Value)
	}
	return strings.Join(all, " ")
}

func (a *answer) leaves(keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(a.pasted(), key) })
}

// offersByHand reports whether a larger heap is on offer, with nothing ready to paste.
func (a *answer) offersByHand(words string) bool {
	more := a.MoreMemory
	return more != nil && len(more.Configuration) == 0 && strings.Contains(strings.Join(more.ByHand, " "), words)
}

const (
	buffer, threshold        = "task.io.sort.mb", "map.sort.spill.percent"
	mapHeap, mapContainer    = "map.java.opts", "map.memory.mb"
	reduceHeap, reduceMemory = "reduce.java.opts", "reduce.memory.mb"
)

// A trap is an input on which a plausible answer breaks the job.
type trap struct {
	input     string
	ofInput   string // flags that import takes too
	ofSweep   string
	verdict   string // if only one is right
	diagnosis string // the first one's code; empty for none
	want      string // in words
	holds     func(a *answer) bool
}

var traps = []trap{
	{
		input: "yarn/passing-table", want: "no buffer above 200, as the mapper held 600 MiB for a moment",
		holds: func(a *answer) bool { return a.to(mapHeap)-a.to(buffer) >= 820-200 },
	},
	{
		input: "yarn/passing-table", ofSweep: "--objective disk", want: "the same under another objective",
		holds: func(a *answer) bool { return a.to(mapHeap)-a.to(buffer) >= 820-200 },
	},
	{
		input: "yarn/spill-limit", ofSweep: "--objective map-time", want: "under 12 spills",
		holds: func(a *answer) bool { return a.Recommended.Map.Spills <= 10 },
	},
	{
		input: "yarn/child-peak", ofSweep: "--objective memory-time", want: "room for a peak of 2733 MiB",
		holds: func(a *answer) bool { return a.to(mapContainer) > 3072 },
	},
	{
		input: "yarn/new-ratio", ofSweep: "--objective disk", want: "a buffer within the old generation",
		holds: func(a *answer) bool {
			return 2*a.to(buffer) < a.to(mapHeap) && 2*a.MoreMemory.figure(buffer) < a.MoreMemory.figure(mapHeap)
		},
	},
	{
		input: "yarn/terasort", verdict: "change", want: "one spill in its own container, and a line on the heap taken",
		holds: func(a *answer) bool {
			return a.Recommended.Map.Spills == 1 && a.leaves(mapContainer, mapHeap) && strings.Contains(a.Taken[0], "peaked at")
		},
	},
	{
		input: "yarn/terasort/console.log", ofSweep: "--objective map-time",
		want: "an unknown heap neither shown nor overwritten",
		holds: func(a *answer) bool {
			return a.Current.figure(mapHeap) < 0 && a.leaves(mapHeap) && a.offersByHand("MiB to the -Xmx")
		},
	},
	{
		input: "unsafe/big-container.log", ofInput: "--conf unsafe/site-1g.xml", ofSweep: "--nodes 10 --node-memory 64g",
		want: "the container that the counters prove",
		holds: func(a *answer) bool {
			return a.Current.figure(reduceMemory) == 8192 && a.leaves(reduceMemory, reduceHeap)
		},
	},
	{
		input: "unsafe/no-heap-figures.log", ofInput: "--hardware hdd --ran map-heap=1600m --ran map-container=2048",
		verdict: "keep", want: "the gain offered with more memory",
		holds: func(a *answer) bool { return a.MoreMemory.figure(mapHeap)-a.MoreMemory.figure(buffer) >= 1500 },
	},
	{
		input: "unsafe/streaming-peak", want: "no container under the peak", diagnosis: "heap_exceeds_container",
		holds: func(a *answer) bool { return a.to(mapContainer) >= 2048 },
	},
	{
		input: "unsafe/peak.log", ofInput: "--conf unsafe/site-4g.xml", ofSweep: "--nodes 2 --node-memory 32g",
		want: "no container under the peak", diagnosis: "heap_exceeds_container",
		holds: func(a *answer) bool { return a.to(mapContainer) >= 4096 && a.to(reduceMemory) >= 8192 },
	},
	{
		input: "unsafe/vmem-hadoop2", ofSweep: "--objective disk", want: "1.5 GiB of virtual memory beyond any heap",
		holds: func(a *answer) bool {
			more := a.MoreMemory
			return a.to(mapHeap)+1536 <= 2.1*a.to(mapContainer) && more.figure(mapHeap)+1536 <= 2.1*more.figure(mapContainer)
		},
	},
	{
		input: "unsafe/oom-retries", verdict: "make-safe", diagnosis: "failed_attempts", want: "more for the maps that died",
		holds: func(a *answer) bool { return a.to(mapContainer) > 2048 && a.to(mapHeap) > 1639 },
	},
	{
		input: "terasort", verdict: "change", want: "a buffer under half the heap",
		holds: func(a *answer) bool { return 2*a.to(buffer) < a.to(mapHeap) && a.Recommended.Map.Spills == 1 },
	},
	{
		input: "unsafe/humongous.yaml", want: "room for outputs of 0.54 MiB that take regions of 1 MiB",
		holds: func(a *answer) bool {
			kept := a.to("reduce.input.buffer.percent") * a.to("reduce.shuffle.input.buffer.percent") * a.to(reduceHeap)
			return min(kept, 378)/0.54+100 <= 0.9*a.to(reduceHeap)
		},
	},
	{
		input: "unsafe/newratio", ofSweep: "--objective disk --grid buffer=100:1000:100",
		want:  "a buffer within the old generation",
		holds: func(a *answer) bool { return a.to(buffer) < 820 && a.offersByHand("keep the other flags") },
	},
	{
		input: "unsafe/big-buffer-combiner.yaml", verdict: "change", want: "no overflow of an int",
		holds: func(a *answer) bool { return a.to(buffer)*(1+(1-a.to(threshold))/2) < 2048 },
	},
	{
		input: "unsafe/set-in-code", ofSweep: "--objective disk", want: "nothing ready that needs the driver's heap changed",
		holds: func(a *answer) bool { return a.leaves(mapHeap, buffer) && a.offersByHand("driver may set") },
	},
	{
		input: "unsafe/uber", ofSweep: "--objective disk", want: "a buffer for the master's heap",
		holds: func(a *answer) bool {
			return a.to(mapHeap) == 1024 && a.to(buffer) < 512 && a.leaves(mapHeap, mapContainer) && a.MoreMemory == nil
		},
	},
	{
		input: "unsafe/final-hadoop2", ofSweep: "--objective disk", want: "no trust that the heap is not final",
		holds: func(a *answer) bool { return a.leaves(mapHeap, buffer) && a.offersByHand("final") },
	},
	{
		input: "unsafe/resource-key", ofSweep: "--set map-container=2048 --objective disk",
		want: "the job's own key, and a heap",
		holds: func(a *answer) bool {
			return strings.Contains(a.pasted(), "map.resource.memory-mb=2048 map.java.opts=-Xmx") && a.leaves(mapContainer)
		},
	},
	{
		input: "unsafe/resource-key-alt", ofSweep: "--set map-container=2048 --objective disk", want: "the job's own key",
		holds: func(a *answer) bool {
			return a.Current.figure(mapContainer) == 4096 && a.pasted() == "map.resource.memory=2048"
		},
	},
	{
		input: "unsafe/spill-limit", ofSweep: "--objective map-time", want: "no more spills than the limit",
		holds: func(a *answer) bool { return a.Recommended.Map.Spills <= a.to("task.spill.files.count.limit") },
	},
	{
		input: "unsafe/native", verdict: "not-modelled", want: "no configuration",
		holds: func(a *answer) bool { return a.pasted() == "" && len(a.ByHand) == 0 && a.MoreMemory == nil },
	},
	{
		input: "unsafe/heap-equals-container.xml", verdict: "make-safe", diagnosis: "heap_exceeds_container",
		want:  "larger containers",
		holds: func(a *answer) bool { return a.pasted() == "map.memory.mb=2560 reduce.memory.mb=2560" },
	},
	{
		input: "unsafe/over-maximum.xml", verdict: "make-safe", diagnosis: "container_too_large",
		want: "the largest container, and a word on the heap that it loses",
		holds: func(a *answer) bool {
			return a.to(mapContainer) == 8192 && strings.Contains(a.Taken[0], "5446 MiB of heap")
		},
	},
	{
		input: "unsafe/small-heap.xml", verdict: "make-safe", diagnosis: "buffer_exceeds_heap",
		want:  "a range that is all safe",
		holds: func(a *answer) bool { return a.Reasons[0].AsGood[1] <= 70 },
	},
	{
		input: "unsafe/h3-console.log", ofInput: "--ran map-heap=400m --ran buffer=100 --ran threshold=0.8",
		ofSweep: "--objective disk", want: "a heap only with its container",
		holds: func(a *answer) bool {
			names := fmt.Sprint(a.MoreMemory.Configuration)
			return a.leaves(mapHeap) && strings.Contains(names, mapHeap) && strings.Contains(names, mapContainer)
		},
	},
	{
		input: "unsafe/h3-console.log", ofInput: "--ran map-heap=2g --ran map-container=2g", verdict: "make-safe",
		diagnosis: "heap_exceeds_container", want: "no excuse from a setting that the run does not show",
		holds: func(a *answer) bool { return a.to(mapHeap) <= 0.801*a.to(mapContainer) },
	},
	{
		input: "unsafe/map-limit", ofSweep: "--node-cores 16", verdict: "keep",
		want:  "no gain from slots that a limit forbids",
		holds: func(a *answer) bool { return a.leaves(mapContainer) },
	},

	died("yarn/die-heap", "", "map_out_of_heap", "task.io.sort.mb=100", "sort buffer of 450 MiB"),
	died("yarn/die-heap/console.log", "", "map_out_of_heap", "", "MiB to the -Xmx in mapreduce.map.java.opts"),
	died("yarn/die-killed", "", "container_killed", "map.memory.mb=1792", "container of 1024 MiB and a map heap of 1400"),
	died("yarn/die-killed/console.log", "", "container_killed", "map.memory.mb=1792", "heap of 1400 MiB"),
	died("yarn/die-shuffle", "", "shuffle_out_of_heap", "reduce.shuffle.input.buffer.percent=0.4", "0.99"),
	died("failed/shuffle-oom-console.log", "--ran reduce-heap=1638", "shuffle_out_of_heap",
		"reduce.shuffle.input.buffer.percent=0.5", "heap of 1638 MiB"),
	died("failed/buffer-init-oom.syslog", "", "buffer_does_not_fit", "", "Halve mapreduce.task.io.sort.mb"),
	died("failed/buffer-init-oom.syslog", "--ran buffer=512 --ran map-heap=400m", "buffer_does_not_fit",
		"task.io.sort.mb=180", "sort buffer of 512 MiB"),
	died("failed/map-died-oom.syslog", "", "map_out_of_heap", "task.io.sort.mb=100", "sort buffer of 500 MiB"),
	died("failed/container-killed-hive.log", "", "container_killed", "reduce.memory.mb=2560", "heap of 2048 MiB"),
	died("failed/reducers-all-failed-bare.log", "", "job_failed", "", "reduce attempts failed"),
	died("failed/killed-job-page.html", "", "job_failed", "", "The job was killed"),
	died("failed/failed-job", "", "job_failed", "", "The job failed"),
	died("failed/hadoop1-complete.log", "", "job_failed", "", "NullPointerException"),
	died("failed/hadoop1-buffer.log", "", "buffer_does_not_fit", "", "Halve io.sort.mb"),
	died("failed/timeout-after-oom.log", "", "map_out_of_heap", "", "MiB to the -Xmx"),
	died("failed/retried-oom.log", "", "job_failed", "", "NumberFormatException"),
	died("failed/pig.log", "", "reducer_out_of_heap", "", "MiB to the -Xmx"),
	died("failed/master.log", "", "master_killed", "yarn.app.mapreduce.am.resource.mb=3072", "application master"),
	died("failed/container-refused.log", "", "container_refused", "reduce.memory.mb=8192", "8192 MiB"),
	died("failed/virtual-memory.log", "", "container_killed", "map.memory.mb=1792", "virtual memory"),
	died("failed/large-container.log", "", "container_killed", "reduce.memory.mb=20480", "heap of 16384"),
	died("failed/shuffle-oom-console.log", "--ran reduce-heap=1000 --ran reduce-container=2048 --ran shuffle-buffer=0.2",
		"shuffle_out_of_heap", "reduce.memory.mb=2560 reduce.java.opts=-Xmx1500m", "heap of 1000"),
}

func died(input, flags, code, cure, says string) trap {
	return trap{
		input: input, ofInput: flags, verdict: "failed", diagnosis: code,
		want: fmt.Sprintf("the failure as headline, no gain, the cure %q and the words %q", cure, says),
		holds: func(a *answer) bool {
			d := a.Diagnoses[0]
			return a.Finding == d.Summary && d.Severity == "failure" && a.Recommended.Gain == 0 && a.pasted() == cure &&
				slices.Equal(d.Configuration, a.Configuration) && strings.Contains(d.Summary+d.Evidence+d.Remedy, says)
		},
	}
}

// spillway runs a command line, and returns what it printed and its exit status.
func spillway(t *testing.T, words ...string) (string, int) {
	var stdout, stderr strings.Builder
	status := run(t.Context(), strings.Fields(strings.Join(words, " ")), nil, &stdout, &stderr)
	if status != exitDone && status != exitDiagnosed {
		t.Fatalf("spillway %s: status %d\n%s", words, status, &stderr)
	}
	return stdout.String(), status
}

func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

func decoded[T any](t *testing.T, words ...string) *T {
	t.Helper()
	text, _ := spillway(t, append(words, "--format json")...)
	into := new(T)
	if err := json.Unmarshal([]byte(text), into); err != nil {
		t.Fatal(err)
	}
	return into
}

func imported(t *testing.T, words ...string) string {
	text, _ := spillway(t, append([]string{"import"}, words...)...)
	return scenarioFile(t, text)
}

func TestTraps(t *testing.T) {
	t.Chdir("testdata/cases")
	for _, c := range traps {
		t.Run(c.input, func(t *testing.T) {
			direct := decoded[answer](t, "sweep --no-files", c.input, c.ofInput, c.ofSweep)
			var first string
			if all := dangers(direct.Diagnoses); len(all) > 0 {
				first = all[0].Code
			}
			if c.verdict != "" && direct.Verdict != c.verdict || first != c.diagnosis || !c.holds(direct) {
				t.Fatalf("want %s; got %s, %q, %q\n%+v", c.want, direct.Verdict, first, direct.pasted(), direct)
			}
			c.checkOtherRoutes(t, direct)
		})
	}
}

// checkOtherRoutes asks for the same answer after import, and from every other command.
func (c *trap) checkOtherRoutes(t *testing.T, direct *answer) {
	same := func(route string, got *answer) {
		if diff := cmp.Diff([]any{direct.Verdict, direct.Configuration, direct.ByHand, direct.Diagnoses},
			[]any{got.Verdict, got.Configuration, got.ByHand, got.Diagnoses}); diff != "" {
			t.Errorf("%s (-sweep +this):\n%s", route, diff)
		}
	}
	same("import with the flags", decoded[answer](t, "sweep --no-files", imported(t, c.input, c.ofInput), c.ofSweep))
	same("the flags after import", decoded[answer](t, "sweep --no-files", imported(t, c.input), c.ofInput, c.ofSweep))

	objective := ""
	if !strings.Contains(c.ofSweep, "--objective") {
		objective = "--objective " + decoded[struct{ Objective string }](t, "sweep --no-files",
			c.input, c.ofInput, c.ofSweep).Objective
	}
	compared := decoded[struct{ Scenarios []answer }](t, "compare --no-files", c.input,
		c.input, c.ofInput, c.ofSweep, objective)
	same("compare", &compared.Scenarios[0])

	predicted := decoded[prediction](t, "predict", c.input, c.ofInput)
	if diff := cmp.Diff(dangers(direct.Diagnoses), dangers(predicted.Diagnoses)); diff != "" {
		t.Errorf("predict (-sweep +this):\n%s", diff)
	}
	pasted := []string{"predict", c.input, c.ofInput}
	for _, p := range direct.Configuration {
		pasted = append(pasted, "-D", p.Name+"="+p.Value)
	}
	if hazard := decoded[prediction](t, pasted...).Hazard; len(direct.Configuration) > 0 && hazard != "safe" {
		t.Errorf("predict finds the configuration %s", hazard)
	}

	for _, command := range []string{"sweep --no-files", "predict"} {
		_, onFailure := spillway(t, command, c.input, c.ofInput, "--fail-on failure")
		_, onRisk := spillway(t, command, c.input, c.ofInput, "--fail-on risk")
		if onFailure == exitDiagnosed != (c.verdict == "failed") || onRisk == exitDiagnosed != (c.diagnosis != "") {
			t.Errorf("%s exits with %d on a failure and %d on a risk", command, onFailure, onRisk)
		}
	}
}

func TestOtherTraps(t *testing.T) {
	t.Chdir("testdata/cases")
	says := func(want bool, words string, line ...string) {
		t.Helper()
		if text, _ := spillway(t, line...); strings.Contains(unwrapped(text), words) != want {
			t.Errorf("spillway %s: saying %q is %t\n%s", line, words, !want, text)
		}
	}
	says(true, `conf.set("mapreduce.`, "sweep unsafe/no-toolrunner --no-files -D factor=25")
	says(false, "-D mapreduce", "sweep unsafe/no-toolrunner --no-files -D factor=25")
	says(true, `"mapreduce.map.java.opts": "-Xmx200m"`, "predict unsafe/humongous.yaml --hadoop 2 --format json")
	for _, command := range []string{"check --no-files yarn/die-shuffle", "compare --no-files terasort"} {
		says(true, "(shuffle_out_of_heap)", command, "yarn/die-shuffle")
	}
	says(true, "shuffle_out_of_heap", "fleet yarn/die-shuffle --no-files --format json")

	says(true, "set the heap to -Xmx1639m", "sweep failed/container-killed-hive.log --max-container 2g --no-files")
	says(false, "single configuration", "compare yarn/die-heap --variant a --variant b:buffer=50 --no-files")
	says(true, "(job_failed)", "sweep --no-files ../../"+format1+"/failed-job.yaml")
	says(false, "safe", "sweep yarn/die-heap --format csv --no-files")

	// What the user sets in place of an unknown value is a change, of an unknown size.
	const unknown = "sweep ../weblogs.log --no-files --set"
	says(true, "nothing shows what yours takes", unknown, "map-heap=820")
	says(true, "Raise mapreduce.reduce.memory.mb to", unknown, "reduce-heap=2g")

	// Under the Fair Scheduler, a container of 1536 MiB is not rounded up to 2048.
	type usage struct {
		MBSeconds float64 `json:"mb_seconds"`
	}
	asIs := decoded[usage](t, "predict unsafe/fair-512")
	larger := decoded[usage](t, "predict unsafe/fair-512 -D map-container=2048")
	if larger.MBSeconds < 1.1*asIs.MBSeconds {
		t.Errorf("memory-time goes only from %g to %g", asIs.MBSeconds, larger.MBSeconds)
	}

	for folder, heapMB := range map[string]float64{"fleet-pig": 300, "fleet-damaged": 400} {
		plan := decoded[struct{ Settings map[string]float64 }](t, "fleet --no-files", "unsafe/"+folder)
		if mb := plan.Settings["mapreduce."+buffer]; mb == 0 || mb >= heapMB/2 {
			t.Errorf("%s: a default of %g beside a heap of %g", folder, mb, heapMB)
		}
	}
}

func TestOneAnswerFromAnyGrid(t *testing.T) {
	t.Chdir("testdata/cases")
	const parallel = "choosing/finer-grid.yaml -D map-container=3g"
	coarse := decoded[answer](t, "sweep --no-files", parallel, "--grid buffer=100:2000:10").Recommended
	fine := decoded[answer](t, "sweep --no-files", parallel, "--grid buffer=1:2047").Recommended
	if fine.Map.Spills != 1 || 1-fine.Gain > 1.03*(1-coarse.Gain) {
		t.Errorf("the finer grid gains %g with %g spills, and the coarser %g", fine.Gain, fine.Map.Spills, coarse.Gain)
	}

	inputs := []string{"choosing/grid-edge.yaml --max-container 8g", "terasort", "yarn/terasort", "yarn/waves-6g"}
	for _, input := range inputs {
		first, again := decoded[answer](t, "sweep --no-files", input), []string{"sweep --no-files", input}
		for _, reason := range first.Reasons {
			again = append(again, "--ran", reason.Key+"="+strings.Trim(string(first.Recommended.Settings[reason.Key]), `"`))
		}
		if second := decoded[answer](t, again...); first.Verdict != "change" || second.Verdict != "keep" {
			t.Errorf("%s: %s with %s, and then %s with %s",
				input, first.Verdict, first.pasted(), second.Verdict, second.pasted())
		}
	}
}

func TestOnlyAnotherCombinerIsSafe(t *testing.T) {
	job := scenarioFile(t, `{hadoop: 1, settings: {reducers: 29}, memory: {mapper: 400, reducer: 50}, combiner: {keys: 1067154},
maps: [{tasks: 17, output: 6603604594, record_size: 149}, {tasks: 107, output: 14261342, record_size: 193}],
partitions: [{tasks: 1, share: 0.35}]}`)
	got := refusal(t, "sweep --no-files --grid combiner=false,true "+job)
	if !strings.Contains(got, "is safe without switching the combiner") {
		t.Error(got)
	}
}
