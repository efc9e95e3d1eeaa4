package memory_test

import (
	"cmp"
	"fmt"
	"log"
	"strings"
	"testing"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios"
)

// A job is a scenario in short. A run's own files are taken to show all of its settings.
type job struct{ settings, run, more string }

func (j job) guard(changes string) *memory.Guard {
	text := "settings: {" + j.settings + "}\n" + strings.ReplaceAll(j.more, "; ", "\n") + "\n"
	if !strings.Contains(j.more, "maps:") {
		text += "maps: {tasks: 40, input: 128 MiB, output: 400 MiB, record_size: 100}\n"
	}
	if j.run != "" {
		ran := "buffer: 100, threshold: 0.8, map-container: 2048, map-heap: 1600, " +
			"reduce-container: 2048, reduce-heap: 1600"
		text = strings.Replace(text, "{"+j.settings+"}", "{"+cmp.Or(j.settings, ran)+"}", 1)
		text += "spillway: 2\norigin: measured\nrun: {shown: [buffer, factor, map-heap, map-container, reduce-heap, " +
			"reduce-container, shuffle-buffer, shuffle-single], " + j.run + "}\n"
	}
	sc, err := scenarios.Parse("job.yaml", []byte(text), scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	sc.Memory.Change(parse(changes))
	return memory.NewGuard(sc.Memory, &sc.Job)
}

func parse(changes string) (o setting.Overrides) {
	for assignment := range strings.FieldsSeq(changes) {
		if err := o.Parse(assignment); err != nil {
			log.Fatal(err)
		}
	}
	return o
}

func Example() {
	guard := job{settings: "buffer: 600"}.guard("")
	for _, risk := range guard.Risks(&guard.Current) {
		fmt.Println(guard.Explain(risk, &guard.Current))
	}
	cured, _ := guard.Cure(guard.Current, 0)
	fmt.Println(cured.Changes(&guard.Current))
	// Output:
	// A buffer of 600 MiB does not fit a heap of 820 MiB with every garbage collector. At most 409 MiB does.
	// mapreduce.task.io.sort.mb=400
}

const (
	ok     = "outcome: succeeded"
	peaked = ok + ", maps: {peak_physical: 400, committed_heap: 300}, reducers: {peak_physical: 400, " +
		"committed_heap: 300}"
	frugal   = "memory: {mapper: 10, reducer: 10}; "
	memory2g = "map-container: 2048, map-heap: 1600, reduce-container: 2048, reduce-heap: 1600"
)

func flags(text string) string { return frugal + "launch: {map_jvm: {has_xmx: true, " + text + "}}" }

// Each row has the last settings that are safe, and the first that are not.
var edges = []struct {
	name string
	job
	safe, unsafe string
	hazard       memory.Hazard
}{
	{"YARN's maximum", job{}, "map-container=8192", "map-container=8193", memory.ContainerTooLarge},
	{
		"a node",
		job{more: "cluster: {nodes: 9, node_memory: 4g}"},
		"reduce-container=4096", "reduce-container=4097", memory.ContainerTooLarge,
	},
	{"Hadoop's heap ratio", job{}, "map-heap=820", "map-heap=821", memory.HeapExceedsContainer},
	{
		"stated memory outside the heap",
		job{more: "memory: {mapper: 10, map_off_heap: 600}"},
		"map-heap=424", "map-heap=425", memory.HeapExceedsContainer,
	},
	{"no evidence frees no container", job{run: ok}, "map-heap=1600", "map-heap=1601", memory.HeapExceedsContainer},
	{
		"a peak frees a quarter outside the heap",
		job{run: peaked},
		"map-container=3072 map-heap=2458", "map-container=1024 map-heap=820", memory.HeapExceedsContainer,
	},
	{
		"a child's peak",
		job{
			settings: "map-container: 4096, map-heap: 600",
			run:      ok + ", maps: {peak_physical: 2733, committed_heap: 200}",
		},
		"map-heap=840", "map-heap=841", memory.HeapExceedsContainer,
	},

	{"G1 needs half the heap", job{more: frugal}, "buffer=409", "buffer=410", memory.BufferExceedsHeap},
	{
		"the old generation",
		job{more: flags("collector: parallel")},
		"buffer=530", "buffer=531",
		memory.BufferExceedsHeap,
	},
	{"-Xms is -Xmx", job{more: flags("initial_heap: 820")}, "buffer=530", "buffer=531", memory.BufferExceedsHeap},
	{
		"NewRatio",
		job{more: flags("collector: parallel, new_ratio: 1")},
		"buffer=394",
		"buffer=395", memory.BufferExceedsHeap,
	},
	{"-Xmn", job{more: flags("collector: parallel, young: 600")}, "buffer=204", "buffer=205", memory.BufferExceedsHeap},
	{"Hadoop 2's defaults", job{more: frugal + "hadoop: 2"}, "buffer=100", "buffer=101", memory.BufferExceedsHeap},

	{"the user's word", job{more: "memory: {mapper: 500}"}, "buffer=320", "buffer=321", memory.MapperStarved},
	{"no counters", job{run: ok}, "buffer=100", "buffer=101", memory.MapperStarved},
	{"a quarter of what the peak leaves", job{run: peaked}, "buffer=400", "buffer=401", memory.MapperStarved},
	{
		"a quarter of what the snapshot leaves",
		job{run: ok + ", maps: {committed_heap: 800}"},
		"buffer=300", "buffer=301", memory.MapperStarved,
	},
	{
		"a snapshot misses a child",
		job{run: ok + ", streaming: true, maps: {committed_heap: 800}"},
		"buffer=100", "buffer=101", memory.MapperStarved,
	},
	{
		"a full heap",
		job{run: ok + ", maps: {committed_heap: 1400}"},
		"buffer=100", "buffer=101", memory.MapperStarved,
	},
	{
		"heavy collecting",
		job{run: ok + ", maps: {peak_physical: 400, gc_share: 0.2}"},
		"buffer=100", "buffer=101", memory.MapperStarved,
	},
	{
		"a failed attempt",
		job{run: peaked + ", failures: [{side: map, cause: unknown}]"},
		"buffer=100", "buffer=101", memory.MapperStarved,
	},
	{
		"part of a run",
		job{run: strings.Replace(peaked, "succeeded", "partial", 1)},
		"buffer=100", "buffer=101", memory.MapperStarved,
	},
	{"larger splits", job{run: peaked}, "buffer=200 split=128m", "buffer=200 split=256m", memory.MapperStarved},
	{
		"-Xms",
		job{settings: "map-heap: 800", more: flags("initial_heap: 700")},
		"map-heap=700", "map-heap=699", memory.MapperStarved,
	},

	{
		"a limit of 0 before Hadoop 2.9",
		job{more: "hadoop: 2"},
		"shuffle-single=0.01", "shuffle-single=0", memory.ShuffleSharesClash,
	},
	{"Hadoop's own peak", job{}, "shuffle-buffer=0.7", "shuffle-buffer=0.71", memory.ShufflePeakTooHigh},
	{
		"a peak that a run came through",
		job{settings: memory2g + ", shuffle-buffer: 0.75", run: ok},
		"shuffle-buffer=0.75", "shuffle-buffer=0.76", memory.ShufflePeakTooHigh,
	},
	{
		"a peak above the heap, which a run was closeCall with",
		job{settings: memory2g + ", shuffle-buffer: 0.9", run: ok},
		"shuffle-buffer=0.7", "shuffle-buffer=0.9", memory.ShufflePeakTooHigh,
	},
	{
		"G1's regions in the shuffle",
		job{settings: "reducers: 100", more: "maps: {tasks: 2000, output: 54 MiB, record_size: 100}"},
		"shuffle-buffer=0.6", "shuffle-buffer=0.7", memory.ShufflePeakTooHigh,
	},
	{"kept outputs", job{run: peaked}, "reduce-buffer=0.26", "reduce-buffer=0.27", memory.ReducerStarved},
	{
		"G1's regions during reduce",
		job{
			settings: "reducers: 100",
			more:     "memory: {reducer: 100}; maps: {tasks: 700, output: 54 MiB, record_size: 100}",
		},
		"reduce-buffer=0.61", "reduce-buffer=0.62", memory.ReducerStarved,
	},

	{
		"measured virtual memory",
		job{settings: memory2g + ", vmem-check: true", run: ok + ", maps: {virtual: 4100}"},
		"map-container=3072 map-heap=2458", "map-container=2048 map-heap=1600 vmem-ratio=2",
		memory.VirtualMemoryExceeded,
	},
	{
		"virtual memory in Hadoop 2",
		job{more: frugal + "hadoop: 2"},
		"map-heap=200",
		"map-heap=820", memory.VirtualMemoryExceeded,
	},
	{
		"an application master that was killed",
		job{settings: "master-container: 2g", run: "outcome: failed, failures: [{side: map, cause: master_killed}]"},
		"master-container=4096", "master-container=4095", memory.MasterMisfits,
	},
	{"descriptors", job{more: frugal}, "factor=512", "factor=513", memory.MergeTooWide},
	{
		"a codec's buffers",
		job{more: frugal},
		"compress=true factor=204", "compress=true factor=205",
		memory.MergeTooWide,
	},
	{
		"an int",
		job{settings: "map-container: 6g", more: frugal + "maps: {output: 9g, record_size: 8}"},
		"buffer=1861", "buffer=1862", memory.BufferOverflows,
	},
	{"a tenth more spills", job{settings: "spill-limit: 12"}, "buffer=58", "buffer=57", memory.SpillLimitExceeded},
	{
		"bytes written",
		job{settings: "write-limit: 2g, reducers: 40"},
		"buffer=50",
		"buffer=20 factor=2", memory.DiskLimitExceeded,
	},
}

func TestEdges(t *testing.T) {
	covered := map[memory.Hazard]bool{memory.Safe: true, memory.AboveMaxContainer: true}
	for _, e := range edges {
		g := e.guard("")
		safe, unsafe := parse(e.safe).Apply(g.Current), parse(e.unsafe).Apply(g.Current)
		if got := g.Risks(&safe); len(got) > 0 {
			t.Errorf("%s: %s should be safe. %s", e.name, e.safe, g.Explain(got[0], &safe))
		}
		if got := g.Hazard(&unsafe); got != e.hazard {
			t.Errorf("%s: %s is %s, want %s", e.name, e.unsafe, got.Code(), e.hazard.Code())
			continue
		}
		text := g.Explain(g.Risks(&unsafe)[0], &unsafe)
		if !strings.HasSuffix(text, ".") || strings.Contains(text, "%!") {
			t.Errorf("%s is explained as %q", e.name, text)
		}
		if cured, found := g.Cure(unsafe, 0); !found || g.Hazard(&cured) != memory.Safe {
			t.Errorf("%s has no cure", e.name)
		}
		covered[e.hazard] = true
	}
	for h := range memory.NumHazards {
		if !covered[h] {
			t.Errorf("no row tests %s", h.Code())
		}
	}
}

func TestOnlyARunThatSucceededExcusesASetting(t *testing.T) {
	const full = "buffer: 100, map-container: 2048, map-heap: 2048"
	for name, c := range map[string]struct {
		job
		changes string
		want    memory.Hazard
	}{
		"it succeeded": {job{settings: full, run: ok}, "", memory.Safe},
		"it failed":    {job{settings: full, run: "outcome: failed"}, "", memory.HeapExceedsContainer},
		"a task died": {
			job{settings: full, run: ok + ", failures: [{side: map, cause: physical_limit}]"},
			"", memory.HeapExceedsContainer,
		},
		"its heap was above its container": {
			job{settings: "map-container: 3072, map-heap: 3840", run: ok},
			"map-container=4096 map-heap=3840", memory.HeapExceedsContainer,
		},
		"a child took it close to the limit": {
			job{run: ok + ", maps: {peak_physical: 1900, committed_heap: 1000}"}, "", memory.HeapExceedsContainer,
		},
		"a child left it room": {job{run: ok + ", maps: {peak_physical: 1700, committed_heap: 1000}"}, "", memory.Safe},
		"a full heap took it close to the limit": {
			job{run: ok + ", maps: {peak_physical: 1900, committed_heap: 1600}"}, "", memory.Safe,
		},
		"nothing enforces the limit": {
			job{run: ok + ", maps: {peak_physical: 3000, committed_heap: 1000}"}, "", memory.Safe,
		},
		"it is made up":   {job{settings: full}, "", memory.HeapExceedsContainer},
		"it came later":   {job{run: ok}, "map-heap=2048", memory.HeapExceedsContainer},
		"a shuffle's too": {job{settings: "shuffle-buffer: 0.75"}, "", memory.ShufflePeakTooHigh},
	} {
		if g := c.guard(c.changes); g.Hazard(&g.Current) != c.want {
			t.Errorf("%s: %s, want %s", name, g.Hazard(&g.Current).Code(), c.want.Code())
		}
	}
}

func TestALargeYoungGenerationEnlargesACure(t *testing.T) {
	need := func(flags string) int {
		return job{
			run:  "outcome: failed, failures: [{side: reduce, cause: out_of_heap}]",
			more: "launch: {reduce_jvm: {has_xmx: true, " + flags + "}}",
		}.guard("").Need(setting.Reduce).HeapMB
	}
	usual, young := need("collector: parallel"), need("collector: parallel, new_ratio: 1")
	g1 := need("collector: g1, new_ratio: 1")
	if usual != 2400 || young != 2666 || g1 != usual {
		t.Errorf("a reducer that ran out of 1600 MiB needs %d, with NewRatio=1 %d, and that under G1 %d",
			usual, young, g1)
	}
}

func TestTheUsersOwnContainerIsJudgedOnEvidence(t *testing.T) {
	const roomy = "map-container: 4096, map-heap: 600"
	for run, want := range map[string]memory.Hazard{
		ok:                                   memory.Safe,
		peaked:                               memory.Safe,
		ok + ", streaming: true":             memory.HeapExceedsContainer,
		ok + ", maps: {peak_physical: 1900}": memory.HeapExceedsContainer,
	} {
		g := job{settings: roomy, run: run}.guard("map-heap=600 map-container=2048")
		if g.Hazard(&g.Current) != want {
			t.Errorf("%s: %s, want %s", run, g.Hazard(&g.Current).Code(), want.Code())
		}
	}
}

func TestFormat1FreesHeapOnlyOnTheUsersWord(t *testing.T) {
	for origin, want := range map[string]memory.Hazard{"made-up": memory.Safe, "measured": memory.MapperStarved} {
		g := job{settings: memory2g, more: "spillway: 1; memory: {mapper: 100, survived: true}; origin: " +
			origin}.guard("buffer=300")
		if got := g.Hazard(&g.Current); got != want {
			t.Errorf("%s: %s, want %s", origin, got.Code(), want.Code())
		}
	}
}
