package load_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spillway/internal/runs"
	"spillway/internal/runs/load"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
)

const cases = "../../../cmd/spillway/testdata/cases/"

func TestDeaths(t *testing.T) {
	const map0 = "task_1700000000000_0003_m_000000"
	tests := map[string]struct {
		last   memory.Failure
		killed setting.KeySet
	}{
		"timeout":              {last: memory.Failure{Cause: memory.TimedOut, Task: "task_1798910695023_0076_m_000000"}},
		"timeout-3x.log":       {last: memory.Failure{Cause: memory.TimedOut, Task: map0}},
		"direct-memory-17.log": {last: memory.Failure{Cause: memory.OtherMemory, Task: map0}},
		"connect-timeout.log":  {last: memory.Failure{Cause: memory.Exception, Task: map0, Exception: "java.io.IOException"}},
		"reducer-named.log":    {last: memory.Failure{Side: setting.Reduce, Task: "task_1500000000000_3862_r_000000"}},
		"hive-mapjoin-cli.txt": {last: memory.Failure{Cause: memory.LocalTaskFailed}},
		"refused": {
			memory.Failure{Cause: memory.ContainerRefused, AskedMB: 7000, AllowedMB: 6144},
			setting.Keys(setting.MapContainerMB, setting.MaxAllocationMB),
		},
		"refused/job.jhist.gz": {
			memory.Failure{Cause: memory.ContainerRefused, AskedMB: 7000, AllowedMB: 6144},
			setting.Keys(setting.MapContainerMB, setting.MaxAllocationMB),
		},
		"map-capability.log": {
			memory.Failure{Cause: memory.ContainerRefused, AskedMB: 16384, AllowedMB: 8192},
			setting.Keys(setting.MapContainerMB, setting.MaxAllocationMB),
		},
		"rest-refused": {
			memory.Failure{Side: setting.Reduce, Cause: memory.ContainerRefused, AskedMB: 16384, AllowedMB: 8192},
			setting.Keys(setting.ReduceContainerMB, setting.MaxAllocationMB),
		},
		"hive-refused.txt": {
			memory.Failure{Cause: memory.MasterRefused, AskedMB: 1536, AllowedMB: 1285},
			setting.Keys(setting.AppMasterMB, setting.MaxAllocationMB),
		},
		"am-diagnostics.txt": {memory.Failure{Cause: memory.MasterKilled, UsedMB: 1126}, setting.Keys(setting.AppMasterMB)},
		"master-killed-after-retry.log": {
			memory.Failure{Cause: memory.MasterKilled, UsedMB: 2048}, setting.Keys(setting.AppMasterMB),
		},
	}
	for name, want := range tests {
		run := open(t, cases+"deaths/"+name, load.Options{}).Run
		if len(run.Failures) != 1+strings.Count(name, "retry") {
			t.Fatalf("%s: failures are %+v", name, run.Failures)
		}
		last := run.Failures[len(run.Failures)-1]
		want.last.Attempts = max(last.Attempts, 1)
		if last != want.last || run.Killed.Keys != want.killed || !run.Status.Died() || run.OneTask {
			t.Errorf("%s: %+v with %v and status %d, want %+v", name, last, run.Killed, run.Status, want.last)
		}
	}
}

func TestStreamingJobsHaveTheirOwnKeys(t *testing.T) {
	paths, _ := filepath.Glob(cases + "advice/fleet-streaming/*.jhist.gz")
	keys := map[runs.Identity]bool{}
	for _, path := range paths {
		keys[open(t, path, load.Options{}).Run.Identity().Key()] = true
	}
	if len(keys) != 3 {
		t.Errorf("the jobs are %+v, want three", keys)
	}
}

func TestRotatedLogsAreOne(t *testing.T) {
	if run := open(t, cases+"advice/rotated", load.Options{}).Run; run.Finished.Sub(run.Submitted) != 224*time.Second {
		t.Errorf("the job ran from %v to %v", run.Submitted, run.Finished)
	}
	pieces := []string{
		"2024-03-04 22:59:00,000 INFO " + running, "2024-03-04 23:30:00,000 INFO map 50% reduce 0%",
		"2024-03-05 00:01:00,000 INFO Job job_1700000000000_0001 completed successfully\n" + counters,
	}
	for _, last := range []string{"syslog", "syslog.gz", "syslog.2024-03-05-00"} {
		dir := t.TempDir()
		write(t, dir, "syslog.2024-03-04-22.gz", gzipped(pieces[0]))
		write(t, dir, "syslog.2024-03-04-23", pieces[1])
		write(t, dir, last, pieces[2])
		if run := open(t, dir, load.Options{}).Run; run.Finished.Sub(run.Submitted) != 62*time.Minute ||
			len(run.Progress) != 1 {
			t.Errorf("with %s: %+v", last, run)
		}
	}
}

var running, counters, _ = strings.Cut(jobLog(1, 200), "\n")

func TestWhatATasksFailureShows(t *testing.T) {
	if run := open(t, cases+"advice/hadoop1-reduce.log", load.Options{}).Run; run.Hadoop != setting.Hadoop1 {
		t.Errorf("the version is %v", run.Hadoop)
	}
	if run := open(t, cases+"advice/hive-killed.log", load.Options{}).Run; run.Plan.Launcher != launch.Hive {
		t.Errorf("the launcher is %v", run.Plan.Launcher)
	}
}
