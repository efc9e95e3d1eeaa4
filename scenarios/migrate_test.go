package scenarios_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spillway/model/memory"
)

// Each older file must give the job and the facts that its twin of format 3 gives.
func TestOlderFormatsAreMigrated(t *testing.T) {
	const (
		maps     = "maps: {input: 1m, output: 1m, records: 1000}\n"
		measured = maps + "origin: measured\n"
		timed    = "origin: measured\nevidence: {timing: tasks}\ncosts: {map_per_record_ns: 5e9}\n"
		noWarmUp = "costs: {warm_up_s: 0}\n"
		failed   = "warnings: The job did not succeed. " +
			"Only the maps that finished are modelled, and they may not be the ones in trouble.\n"
	)
	for name, c := range map[string]struct{ older, today string }{
		"the old API's splits": {
			"spillway: 2\nlaunch: {old_api_splits: true}\n" + maps, "launch: {input: old-api-files}\n" + maps,
		},
		"maps that read no records": {
			"spillway: 2\nmaps: {input_records: 1000, output: 1m, records: 1000}\n" + timed,
			"maps: {output: 1m, records: 1000}\n" + timed,
		},
		"slow maps that did read records": {
			"spillway: 2\nmaps: {input: 1m, input_records: 1000, output: 1m, records: 1000}\n" + timed,
			"maps: {input: 1m, input_records: 1000, output: 1m, records: 1000}\n" + timed,
		},
		"the user's word on memory": {"memory: {mapper: 300}\n" + maps, "memory: {mapper: 300}\n" + maps},
		"an import's conclusion about memory": {
			"memory: {mapper: 300, survived: true}\n" + measured,
			"memory: {outdated: true}\nrun: {outcome: succeeded}\n" + measured + noWarmUp,
		},
		"no word of the outcome": {measured, "memory: {outdated: true}\nrun: {outcome: partial}\n" + measured + noWarmUp},
		"a job that died": {
			measured + failed, "memory: {outdated: true}\nrun: {outcome: failed}\n" + measured + noWarmUp,
		},
	} {
		older, today := parse(t, []byte(c.older)), parse(t, []byte("spillway: 3\n"+c.today))
		if diff := cmp.Diff(today.Job, older.Job, everything) + cmp.Diff(today.Memory, older.Memory); diff != "" {
			t.Errorf("%s (-today +older):\n%s", name, diff)
		}
	}
}

func TestFormat1sConclusionsFreeNoHeap(t *testing.T) {
	sc := parse(t, []byte("origin: measured\nmaps: {output: 1m, records: 1000}\nmemory: {mapper: 30}"))
	warned := slices.ContainsFunc(sc.Warnings(), func(w string) bool { return strings.Contains(w, "of format 1") })
	if sc.Memory.Stated != [2]memory.Statement{} || !warned {
		t.Errorf("stated %+v, with warnings %q", sc.Memory.Stated, sc.Warnings())
	}
}

func TestFormat1sCostsAreThoseOfABusyNode(t *testing.T) {
	const job = "maps: {output: 1m, records: 1000}\ncluster: {nodes: 1, node_memory: 8g, cores: 2"
	busy, idle := parse(t, []byte(job+", maps_per_node: 6}")), parse(t, []byte(job+"}"))
	if want := idle.Job.Costs.Uncrowded(3); busy.Job.Costs != want || want == idle.Job.Costs {
		t.Errorf("costs are %v, want %v", busy.Job.Costs, want)
	}
}
