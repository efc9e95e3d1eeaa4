package infer

import (
	"math"
	"slices"
	"strings"
	"testing"

	"spillway/internal/runs"
	"spillway/internal/runs/runstest"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

type counts = map[runs.Counter]int64

func counters(values counts) (c runs.Counters) {
	for k, v := range values {
		c.Set(k, v)
	}
	return c
}

// With records of 100 bytes, the default buffer spills at 723,155 records.
const recordBytes = 100

// console returns a job's totals, as its console log gives them. Its maps spilled their records
// so many times, and its two reducers once.
func console(maps int, records int64, spills float64, more counts) *runs.Run {
	run := runs.New("console.log")
	run.Status, run.Hadoop, run.Maps, run.Reducers = runs.Succeeded, setting.Hadoop3, maps, 2
	run.Totals = counters(counts{
		runs.MapInputRecords: records, runs.MapOutputRecords: records, runs.MapOutputBytes: records * recordBytes,
		runs.ReduceInputRecords: records, runs.SpilledRecords: int64(float64(records) * (spills + 1)),
	})
	for k, v := range more {
		run.Totals.Set(k, v)
	}
	return &run
}

func history(maps, reducers int) *runs.Run { return new(runstest.Job(maps, reducers)) }

func edited(run *runs.Run, edit func(*runs.Run)) *runs.Run {
	edit(run)
	return run
}

// settings reads a list like "buffer=200 factor=20".
func settings(t *testing.T, text string) (o setting.Overrides) {
	t.Helper()
	for pair := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(pair, "=")
		k, err := setting.LookupKey(name)
		if err == nil {
			err = o.SetText(k, value)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return o
}

func checkSettings(t *testing.T, what string, got setting.Settings, want string) {
	t.Helper()
	wanted := settings(t, want)
	for k := range (wanted.Keys & wanted.Values.Diff(&got)).All() {
		t.Errorf("%s: %s is %s, want %s", what, k, got.Text(k), wanted.Values.Text(k))
	}
}

func inferred(t *testing.T, ran string, observed ...*runs.Run) Result {
	t.Helper()
	result, err := Runs(Options{Ran: settings(t, ran)}, observed...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func codes(caveats []Caveat) string {
	var names []string
	for _, c := range caveats {
		names = append(names, CodeNames[c.Code])
	}
	return strings.Join(names, " ")
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*want }

func TestMapsAndSettingsFromTotals(t *testing.T) {
	const twoBlocksAndABit = 300 * units.MiB
	for name, c := range map[string]struct {
		run      *runs.Run
		ran      string
		tasks    []int // in each group, the largest maps first
		settings string
		caveats  string
	}{
		"one spill":  {run: console(4, 2e6, 1, nil), tasks: []int{4}, settings: "buffer=100", caveats: "equal_maps"},
		"two spills": {run: console(4, 4e6, 2, nil), tasks: []int{4}, settings: "buffer=100", caveats: "equal_maps"},
		"one map":    {run: console(1, 1e6, 2, nil), tasks: []int{1}},
		"the input is full blocks and a short split": {
			run: console(3, 1e6, 1, counts{runs.InputBytes: twoBlocksAndABit}), tasks: []int{2, 1}, caveats: "full_blocks",
		},
		"each file ends in a short split": {
			run: edited(console(6, 2e6, 1, counts{runs.InputBytes: 2 * twoBlocksAndABit}),
				func(r *runs.Run) { r.InputFiles = 2 }),
			tasks: []int{4, 2}, caveats: "full_blocks",
		},
		"some maps spilled twice": {
			run: console(10, 5e6, 1.5, nil), tasks: []int{2, 8}, settings: "buffer=100", caveats: "invented_sizes",
		},
		"too few spills for the default buffer": {
			run: console(4, 4e6, 1, nil), tasks: []int{4}, settings: "buffer=150", caveats: "other_buffer equal_maps",
		},
		"too few merges for the default factor": {
			run: console(1, 3e7, 2, nil), ran: "buffer=100", tasks: []int{1}, settings: "factor=100", caveats: "other_buffer",
		},
		"a stated buffer is not replaced": {
			run: console(4, 4e6, 1, nil), ran: "buffer=100", tasks: []int{4}, settings: "buffer=100",
			caveats: "equal_maps disagreement",
		},
		"both the buffer and the sizes would have to be invented": {
			run: console(10, 4e7, 1.5, nil), tasks: []int{10}, settings: "buffer=100", caveats: "equal_maps disagreement",
		},
		"one map cannot spill a part of its output twice": {
			run: console(1, 1e6, 1.5, nil), tasks: []int{1}, caveats: "like_native_collector disagreement",
		},
		"output is smaller on disk": {
			run: console(1, 5e5, 1, counts{runs.MaterializedBytes: 1e7}), tasks: []int{1},
			settings: "compress=true codec=snappy", caveats: "assumed_compressed",
		},
		"output is larger on disk": {
			run: console(1, 5e5, 1, counts{runs.MaterializedBytes: 5.1e7}), tasks: []int{1}, settings: "compress=false",
		},
		"the stated buffer is above the committed heap": {
			run: console(1, 5e5, 1, counts{runs.CommittedHeapBytes: 300 * units.MiB}), ran: "buffer=500", tasks: []int{1},
			caveats: "buffer_above_heap",
		},
		"the input's size gives the maps": {
			run: console(runs.Unknown, 1e6, 1, counts{runs.InputBytes: twoBlocksAndABit}), tasks: []int{2, 1},
			caveats: "maps_by_blocks full_blocks",
		},
		"attempt ids give the maps": {
			run:   edited(console(runs.Unknown, 1e6, 1, nil), func(r *runs.Run) { r.LeastMaps = 7 }),
			tasks: []int{7}, caveats: "maps_by_ids equal_maps",
		},
		"the maps divide Shuffled Maps": {
			run: edited(console(runs.Unknown, 1e6, 1, counts{runs.ShuffledMaps: 35}),
				func(r *runs.Run) { r.LeastMaps, r.Reducers = 6, runs.Unknown }),
			tasks: []int{7}, settings: "reducers=5", caveats: "maps_by_shuffle equal_maps",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := inferred(t, c.ran, c.run)
			var tasks []int
			for _, g := range got.Job.Maps {
				tasks = append(tasks, g.Tasks)
			}
			if !slices.Equal(tasks, c.tasks) || codes(got.Caveats) != c.caveats {
				t.Errorf("groups of %v maps and caveats %q, want %v and %q", tasks, codes(got.Caveats), c.tasks, c.caveats)
			}
			checkSettings(t, "the run", got.Job.FittedAt, c.settings)
			records := got.Job.Predict(got.Job.FittedAt).Map.Counters.OutputRecords
			if want := c.run.Totals.Float(runs.MapOutputRecords); !near(records, want, 1e-6) {
				t.Errorf("the maps emit %g records, want %g", records, want)
			}
		})
	}
}

func TestTheCombinersCountersAreSeparated(t *testing.T) {
	type records struct {
		shipped, recombined float64
		inReducers          bool
	}
	for name, c := range map[string]struct {
		in, out, reduceIn, spilled int64 // of 1,000 map output records
		want                       records
	}{
		"no combiner":         {0, 0, 1000, 2000, records{shipped: 1000}},
		"in spills only":      {1000, 300, 300, 600, records{shipped: 300}},
		"again in the merge":  {1300, 400, 100, 500, records{shipped: 100, recombined: 300}},
		"again in a reducer":  {1300, 400, 100, 400, records{shipped: 300, inReducers: true}},
		"it was given no key": {0, 5, 1000, 2000, records{shipped: 1000}},
	} {
		totals := totalsOfMaps(console(1, 1000, 1, counts{
			runs.CombineInputRecords: c.in, runs.CombineOutputRecords: c.out,
			runs.ReduceInputRecords: c.reduceIn, runs.SpilledRecords: c.spilled,
		}))
		if got := (records{totals.shipped, totals.recombined, totals.inReducers}); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func taskLog(log runs.SpillLog) *runs.Run {
	run := runs.New("syslog")
	run.OneTask, run.SpillLog = true, log
	return &run
}

func TestAMapFromItsLog(t *testing.T) {
	full, short := runs.Spill{Records: 723155, Bytes: 723155 * recordBytes}, runs.Spill{Records: 1000, Bytes: 1e5}
	for name, c := range map[string]struct {
		log     runs.SpillLog
		records float64
		caveats string
	}{
		"every spill": {runs.SpillLog{Spills: 2, Complete: true, Sizes: []runs.Spill{full, short}}, 724155, "one_map"},
		"cut short":   {runs.SpillLog{Spills: 3, Sizes: []runs.Spill{full}}, 3 * 723155, "spills_from_log one_map"},
		"no sizes":    {runs.SpillLog{Spills: 3}, 3 * 723155, "assumed_width spills_from_log one_map"},
		"records larger than the buffer": {
			runs.SpillLog{Spills: 3, Oversized: 3}, 3, "spills_from_log one_map oversized_records",
		},
	} {
		got := inferred(t, "", taskLog(c.log))
		if records := got.Job.LargestMap().Records; !near(records, c.records, 1e-3) || codes(got.Caveats) != c.caveats {
			t.Errorf("%s: %g records and caveats %q, want %g and %q", name, records, codes(got.Caveats), c.records, c.caveats)
		}
	}
}

func TestAHistoryKeepsItsLargestTasksApart(t *testing.T) {
	run := history(200, 3)
	for i, records := range []int64{100, 800, 100} {
		run.ReduceTasks[i].Counters.Set(runs.ReduceInputRecords, records)
	}
	got, err := Runs(Options{MapGroups: 8}, run)
	if err != nil {
		t.Fatal(err)
	}
	job, most := &got.Job, 0.0
	for i := range run.MapTasks {
		most = max(most, run.MapTasks[i].Counters.Float(runs.MapOutputRecords))
	}
	if len(job.Maps) > 8 || job.MapTasks() != 200 || job.Maps[0].Tasks != 1 || job.Maps[0].Records != most {
		t.Errorf("the maps are %+v, and the largest emitted %g records", job.Maps, most)
	}
	if want := []model.Partition{{Tasks: 1, Share: 0.8}, {Tasks: 2, Share: 0.1}}; !slices.Equal(job.Partitions, want) {
		t.Errorf("the reducers are %v, want %v", job.Partitions, want)
	}
	if job.Evidence.Inferred || job.Evidence.Timing != model.PhaseTimes {
		t.Errorf("the evidence is %+v", job.Evidence)
	}
}

func TestRunsThatCannotBeModelledAreRefused(t *testing.T) {
	for want, run := range map[string]*runs.Run{
		"the job had no maps":        console(0, 0, 0, nil),
		"nothing says how many maps": console(runs.Unknown, 1e6, 1, nil),
		"no map of this job finished": edited(console(4, 0, 0, nil),
			func(r *runs.Run) { r.Status, r.Totals = runs.Unfinished, runs.Counters{} }),
	} {
		if _, err := Runs(Options{}, run); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
