package runs_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"spillway/internal/runs"
	"spillway/model/setting"
)

type values = map[runs.Counter]int64

func counters(v values) (c runs.Counters) {
	for k, n := range v {
		c.Set(k, n)
	}
	return c
}

func TestInferTasks(t *testing.T) {
	const unknown = runs.Unknown
	tests := []struct {
		name           string
		splits         int
		totals         values
		maps, reducers int
		guess          bool
	}{
		{
			"splits outrank launched attempts", 22,
			values{runs.LaunchedMaps: 24, runs.LaunchedReducers: 6, runs.ShuffledMaps: 110},
			22, 5, false,
		},
		{
			"one pair has the product", unknown,
			values{runs.LaunchedMaps: 24, runs.KilledMaps: 1, runs.LaunchedReducers: 6, runs.ShuffledMaps: 110},
			22, 5, false,
		},
		{"an attempt killed before its launch", unknown, values{
			runs.LaunchedMaps: 22,
			runs.KilledMaps:   1, runs.LaunchedReducers: 3, runs.KilledReducers: 1, runs.ShuffledMaps: 66,
		}, 22, 3, false},
		{
			"lost attempts tell pairs apart", unknown,
			values{runs.LaunchedMaps: 12, runs.FailedMaps: 4, runs.LaunchedReducers: 3, runs.ShuffledMaps: 24},
			8, 3, false,
		},
		{"two pairs fit", unknown, values{
			runs.LaunchedMaps: 12, runs.KilledMaps: 4,
			runs.LaunchedReducers: 3, runs.KilledReducers: 1, runs.ShuffledMaps: 24,
		}, 12, 2, true},
		{"map-only", unknown, values{runs.LaunchedMaps: 4, runs.MapOutputRecords: 9, runs.SpilledRecords: 0}, 4, 0, false},
		{
			"map-only with a killed attempt", unknown,
			values{runs.LaunchedMaps: 5, runs.KilledMaps: 1, runs.MapOutputRecords: 9, runs.SpilledRecords: 0},
			4, 0, true,
		},
		{"no maps", unknown, values{runs.LaunchedReducers: 1, runs.ShuffledMaps: 0}, 0, 1, false},
		{"only the product", unknown, values{runs.ShuffledMaps: 24}, unknown, unknown, false},
		{"a product of one", unknown, values{runs.ShuffledMaps: 1}, 1, 1, false},
	}
	for _, tt := range tests {
		r := runs.New("log")
		r.Maps, r.Totals = tt.splits, counters(tt.totals)
		r.InferTasks()
		if r.Maps != tt.maps || r.Reducers != tt.reducers || (len(r.Warnings) > 0) != tt.guess {
			t.Errorf("%s: %d maps, %d reducers, warnings %q", tt.name, r.Maps, r.Reducers, r.Warnings)
		}
	}
}

func TestInferenceIsRightOrWarns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(least, most int64) int64 { return rapid.Int64Range(least, most).Draw(t, "n") }
		maps, reducers, extraMaps, extraReducers := draw(1, 300), draw(1, 30), draw(0, 20), draw(0, 5)
		r := runs.New("log")
		r.Totals = counters(values{
			runs.ShuffledMaps: maps * reducers,
			runs.LaunchedMaps: maps + extraMaps, runs.KilledMaps: extraMaps + draw(0, 2),
			runs.LaunchedReducers: reducers + extraReducers, runs.KilledReducers: extraReducers + draw(0, 2),
		})
		r.InferTasks()
		if (int64(r.Maps) != maps || int64(r.Reducers) != reducers) && len(r.Warnings) == 0 {
			t.Fatalf("%d × %d taken for %d × %d without a warning", maps, reducers, r.Maps, r.Reducers)
		}
	})
}

func TestEveryCounterIsFoundByItsNames(t *testing.T) {
	for k := runs.MapInputRecords; k <= runs.KilledReducers; k++ {
		for _, name := range []string{k.String(), strings.ToLower(k.Label())} {
			if got, ok := runs.LookupCounter(name); !ok || got != k || runs.LookupGroup(k.Group().Class()) != k.Group() {
				t.Errorf("%q gives %v, %t", name, got, ok)
			}
		}
	}
}

func TestSumKeepsTheHighestPeak(t *testing.T) {
	sum := runs.Sum([]runs.Task{
		{Counters: counters(values{runs.SpilledRecords: 2, runs.PeakMapMemoryBytes: 7})},
		{Counters: counters(values{runs.SpilledRecords: 3, runs.PeakMapMemoryBytes: 5})},
	})
	if want := counters(values{runs.SpilledRecords: 5, runs.PeakMapMemoryBytes: 7}); sum != want {
		t.Errorf("sum is %v", sum)
	}
}

func TestGroupByJob(t *testing.T) {
	part := func(id string, spilled int64, bufferMB float64) runs.Part {
		p := runs.Part{Run: runs.Run{ID: id, Totals: counters(values{runs.SpilledRecords: spilled})}}
		p.Conf.Settings.Set(setting.SortMB, bufferMB)
		return p
	}
	for _, tt := range []struct {
		name string
		next runs.Part
		jobs int
	}{
		{"repeated", part("job_1_1", 5, 100), 1},
		{"repeated without its id", part("", 5, 100), 1},
		{"another id", part("job_1_2", 5, 100), 2},
		{"other counters", part("job_1_1", 6, 100), 2},
		{"another buffer", part("", 5, 200), 2},
	} {
		if jobs := runs.GroupByJob([]runs.Part{part("job_1_1", 5, 100), tt.next}); len(jobs) != tt.jobs {
			t.Errorf("%s: %d jobs, want %d", tt.name, len(jobs), tt.jobs)
		}
	}
}

func TestTasksBeyondTheLastAreLeftOut(t *testing.T) {
	one := counters(values{runs.SpilledRecords: 10})
	r := runs.Run{Maps: 1, MapTasks: []runs.Task{{Counters: one}, {Number: 1, Counters: one}}}
	if err := r.Complete(); err != nil || r.MapTotals != one || len(r.Warnings) != 1 {
		t.Errorf("got %v, %v, %q", err, r.MapTotals, r.Warnings)
	}
}

func ExampleMerge() {
	client, task := runs.New("console.log"), runs.New("syslog")
	client.Maps = 22
	client.Totals.Set(runs.ShuffledMaps, 110)
	task.OneTask = true
	task.Conf.Settings.Set(setting.SortMB, 200)

	run, _ := runs.Merge([]runs.Part{{Run: client}, {Run: task}})
	err := run.Complete()
	fmt.Println(run.Maps, run.Reducers, run.Conf.Settings.Values.SortMB, err)
	// Output: 22 5 200 <nil>
}
