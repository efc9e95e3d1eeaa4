package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model/setting"
)

// A plan is what the tests read of fleet's JSON.
type plan struct {
	Configuration []property
	Used          float64 `json:"container_hours"`
	Wasted        float64 `json:"wasted_container_hours"`
	Lost          float64 `json:"lost_container_hours"`
	Users, Queues []use
	Diagnoses     []use
	Fixes         []struct {
		ID         string `json:"job_id"`
		Code, Cure string
		Saved      float64 `json:"saved_container_hours"`
	} `json:"fix_first"`
}

type use struct {
	Name, Code string
	Used       float64 `json:"container_hours"`
	Wasted     float64 `json:"wasted_container_hours"`
}

// inheriting makes up a run that has some settings from mapred-site.xml, and whose maps peak at 450 MiB.
func inheriting(name string, number int, site ...string) runs.Run {
	run := sortingRun(name, number, 100, sizes(8, 2e6), site...)
	run.Conf.Inherited = run.Conf.Settings.Keys
	return run
}

func withOwn(run runs.Run, own ...string) runs.Run {
	var made setting.Overrides
	for _, a := range own {
		if err := made.Parse(a); err != nil {
			panic(err)
		}
	}
	run.Conf.Settings.Merge(made)
	run.Conf.SetByJob, run.Conf.Inherited = made.Keys, run.Conf.Inherited&^made.Keys
	return run
}

func TestDefaultContainersAreSafeForEveryRun(t *testing.T) {
	fixed, derived := []string{"map-container=8192", "map-heap=6554"}, []string{"map-container=8192"}
	tight, huge := []string{"map-container=1024", "map-heap=1500"}, []string{"map-container=1024", "map-heap=2048"}
	hungry := inheriting("sort", 1, fixed...) // the same job as the one below, but older
	hungry.MapTasks[0].Counters.Set(runs.PeakMapMemoryBytes, 6000*units.MiB)
	lost := inheriting("b", 1)
	lost.Conf.Settings.Keys = 0
	const smaller = "map.memory.mb=7168 map.java.opts=-Xmx5735m"
	for name, c := range map[string]struct {
		site  []string
		other runs.Run
		want  string
	}{
		"all inherit":                {fixed, inheriting("b", 1, fixed...), smaller},
		"the heap follows":           {derived, inheriting("b", 1, derived...), "map.memory.mb=7168"},
		"one sets both":              {fixed, withOwn(inheriting("b", 1), "map-container=4096", "map-heap=3000"), smaller},
		"one sets a small heap":      {fixed, withOwn(inheriting("b", 1, fixed...), "map-heap=2000"), smaller},
		"one sets a large heap":      {fixed, withOwn(inheriting("b", 1, fixed...), "map-heap=6500"), ""},
		"one sets the default heap":  {fixed, withOwn(inheriting("b", 1, fixed...), "map-heap=6554"), ""},
		"one fixes a derived heap":   {derived, withOwn(inheriting("b", 1, derived...), "map-heap=6554"), ""},
		"an older run set its heap":  {fixed, withOwn(inheriting("sort", 1, fixed...), "map-heap=6500"), ""},
		"an older run used its heap": {fixed, hungry, ""},
		"the heap outgrows it":       {tight, inheriting("b", 1, tight...), "map.memory.mb=2048"},
		"another gateway has more":   {tight, inheriting("b", 1, "map-container=4096", "map-heap=3277"), ""},
		"a configuration is lost":    {fixed, lost, ""},
		"no node holds the heap":     {huge, inheriting("b", 1, huge...), "map.memory.mb=2048 map.java.opts=-Xmx1639m"},
	} {
		dir := t.TempDir()
		if save(t, dir, c.other, 0); c.other.Conf.Settings.Keys == 0 {
			if err := os.Remove(filepath.Join(dir, c.other.ID+"_conf.xml")); err != nil {
				t.Fatal(err)
			}
		}
		save(t, dir, inheriting("sort", 2, c.site...), 0)
		var got []string
		for _, p := range decoded[plan](t, "fleet --no-files", dir).Configuration {
			if key := strings.TrimPrefix(p.Name, "mapreduce."); key == mapContainer || key == mapHeap {
				got = append(got, key+"="+p.Value)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestADefaultHeapNeverOverrulesTheSharedKey(t *testing.T) {
	dir, other := t.TempDir(), withOwn(inheriting("b", 1), "map-container=4096", "map-heap=3000")
	save(t, dir, other, 0)
	save(t, dir, inheriting("sort", 2, "map-container=8192", "map-heap=6554"), 0)
	conf := filepath.Join(dir, other.ID+"_conf.xml")
	shared := strings.Replace(read(t, conf), "mapreduce."+mapHeap, setting.SharedOptsKey, 1)
	if err := os.WriteFile(conf, []byte(shared), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, p := range decoded[plan](t, "fleet --no-files", dir).Configuration {
		if p.Name == "mapreduce."+mapHeap {
			t.Errorf("the job in a container of 4096 MiB would get %s", p.Value)
		}
	}
}

func TestWasteIsAddedUpByDiagnosisUserAndQueue(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"tiny-maps", "die-heap"} {
		if err := os.CopyFS(filepath.Join(dir, name), os.DirFS("testdata/cases/yarn/"+name)); err != nil {
			t.Fatal(err)
		}
	}
	for i, queue := range []string{"night", "day"} {
		run := sortingRun("sessions", i+1, 100, sizes(2, 1e5))
		run.Queue = queue
		save(t, dir, run, 0)
	}
	got := decoded[plan](t, "fleet --no-files", dir)
	for _, parts := range [][]use{got.Users, got.Queues} {
		var sum use
		for _, part := range parts {
			sum.Used, sum.Wasted = sum.Used+part.Used, sum.Wasted+part.Wasted
		}
		if !within(sum.Used, got.Used, 1e-6) || !within(sum.Wasted, got.Wasted, 1e-6) {
			t.Errorf("%+v does not add up to %g and %g", parts, got.Used, got.Wasted)
		}
	}
	if len(got.Users) != 2 || len(got.Queues) != 3 || got.Queues[0].Name != "root.default" {
		t.Errorf("users %+v, queues %+v", got.Users, got.Queues)
	}
	if len(got.Fixes) < 2 || len(got.Diagnoses) < 2 {
		t.Fatalf("%+v", got)
	}

	// With larger splits, the job of tiny maps took 96 s on YARN in place of 231 s.
	tiny, died := got.Fixes[0], got.Fixes[1]
	if tiny.ID != "job_1798776496924_0049" || !strings.Contains(tiny.Cure, "split.minsize=") ||
		!within(tiny.Saved, got.Diagnoses[1].Used*(1-96.0/231), 0.25) || tiny.Saved != got.Diagnoses[1].Wasted {
		t.Errorf("the first fix is %+v, and the diagnoses are %+v", tiny, got.Diagnoses)
	}
	if died.Code != "map_out_of_heap" || got.Lost == 0 || !within(died.Saved, got.Diagnoses[0].Used, 1e-6) {
		t.Errorf("all that a job which died used is waste; got %+v, of %g lost", died, got.Lost)
	}
}
