package infer

import (
	"testing"

	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model/memory"
	"spillway/model/setting"
)

func TestOutcome(t *testing.T) {
	ended := func(s runs.Status) *runs.Run {
		return edited(console(4, 1e6, 1, nil), func(r *runs.Run) { r.Status = s })
	}
	onlyMaps := ended(runs.StatusUnknown)
	onlyMaps.Totals = counters(counts{runs.MapOutputRecords: 1e6})
	for name, c := range map[string]struct {
		run  *runs.Run
		want memory.Outcome
	}{
		"succeeded":               {ended(runs.Succeeded), memory.Succeeded},
		"failed":                  {ended(runs.Failed), memory.Failed},
		"killed":                  {ended(runs.Killed), memory.Killed},
		"still running":           {ended(runs.Unfinished), memory.Partial},
		"whole counters alone":    {ended(runs.StatusUnknown), memory.Succeeded},
		"only the maps' counters": {onlyMaps, memory.Partial},
		"a task's log":            {taskLog(runs.SpillLog{Spills: 1, Complete: true}), memory.Partial},
		"a configuration":         {new(runs.New("job.xml")), memory.NoRun},
	} {
		if got := observe(c.run, 0).Run.Outcome; got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestMemoryOfTheMaps(t *testing.T) {
	for name, c := range map[string]struct {
		run  *runs.Run
		want memory.Usage
	}{
		"a history gives the largest task's": {
			edited(history(1, 1), func(r *runs.Run) { r.MapTasks[0].Counters.Set(runs.GCMillis, 500) }),
			memory.Usage{PeakMB: 450, CommittedMB: 400, GCShare: 0.1},
		},
		// The mean is over 4 maps and 2 reducers. The bound gives all of it to the maps, and a tenth more.
		"totals give a mean and a bound": {
			console(4, 1e6, 1, counts{runs.CommittedHeapBytes: 1200 * units.MiB, runs.PeakMapMemoryBytes: 500 * units.MiB}),
			memory.Usage{PeakMB: 500, CommittedMB: 200, CommittedBoundMB: 330},
		},
		"no counter of memory": {console(4, 1e6, 1, nil), memory.Usage{}},
	} {
		if got := observe(c.run, 0).Run.Usage[setting.Map]; got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestStatedSettingsFillInOrChange(t *testing.T) {
	// The log shows two reducers and map containers of 2 GiB, whose tasks committed 600 MiB of heap.
	run := console(4, 1e6, 1, counts{
		runs.MapMillis: 1000, runs.MapMBMillis: 2048 * 1000, runs.CommittedHeapBytes: 6 * 600 * units.MiB,
	})
	for name, c := range map[string]struct{ site, ran, wantRun, wantNow, caveats string }{
		"nothing":                    {wantRun: "map-container=2048 reducers=2", wantNow: "map-container=2048"},
		"the user fills in":          {ran: "buffer=200", wantRun: "buffer=200", wantNow: "buffer=200"},
		"a site file fills in":       {site: "buffer=200", wantRun: "buffer=200", wantNow: "buffer=200"},
		"the user is above the site": {site: "buffer=200", ran: "buffer=300", wantRun: "buffer=300"},
		"the user contradicts the run": {
			ran: "reducers=9", wantRun: "reducers=2", wantNow: "reducers=9", caveats: "changed_since",
		},
		"a site file cannot":          {site: "reducers=9", wantRun: "reducers=2", wantNow: "reducers=2"},
		"YARN rounded the request up": {ran: "map-container=1536", wantRun: "map-container=1536"},
		"another container brings its own buffer": {
			ran: "map-container=4096 buffer=900", wantRun: "map-container=2048 buffer=100",
			wantNow: "map-container=4096 buffer=900", caveats: "changed_since",
		},
		"a site's heap": {site: "map-heap=1000", wantRun: "map-heap=1000"},
		"a site's heaps under what was committed": {
			site: "map-heap=200 reduce-heap=200", wantRun: "map-heap=1639",
		},
		"a site's heap for another container": {site: "map-container=4096 map-heap=1000", wantRun: "map-heap=1639"},
	} {
		facts := observe(run, 0)
		caveats := State(&facts, &runs.Conf{Settings: settings(t, c.site)}, settings(t, c.ran), false)
		checkSettings(t, name+", in the run", facts.Run.Settings, c.wantRun)
		checkSettings(t, name+", now", facts.Current, c.wantNow)
		if codes(caveats) != c.caveats {
			t.Errorf("%s: caveats %q, want %q", name, codes(caveats), c.caveats)
		}
	}
}
