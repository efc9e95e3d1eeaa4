package runs_test

import (
	"fmt"
	"strings"
	"testing"

	"spillway/internal/runs"
	"spillway/model/memory"
	"spillway/model/setting"
)

const (
	outOfHeap = "java.lang.OutOfMemoryError: Java heap space\n\tat "
	usage     = "Current usage: 2.1 GB of 2 GB physical memory used; 4.5 GB of 4.2 GB virtual memory used. " +
		"Killing container.\n" +
		"|- 12 /usr/bin/java -Xmx1900m -Dpassword=hunter2 org.apache.hadoop.mapred.YarnChild 10.0.0.1 4100"
)

var failures = map[string]memory.Failure{
	"Error: Java heap space":                                     {Cause: memory.OutOfHeap},
	"Error: GC overhead limit exceeded":                          {Cause: memory.OutOfHeap},
	outOfHeap + "MapTask$MapOutputBuffer.init(MapTask.java:1)":   {Cause: memory.BufferDoesNotFit},
	outOfHeap + "MapTask$MapOutputBuffer.<init>(MapTask.java:1)": {Cause: memory.BufferDoesNotFit},
	"Shuffle$ShuffleError: error in shuffle in fetcher#1\nCaused by: " +
		outOfHeap: {Cause: memory.ShuffleOutOfHeap},
	"error in shuffle in fetcher#1\nCaused by: Exceeded MAX_FAILED_UNIQUE_FETCHES": {Cause: memory.FetchFailures},
	"is running beyond physical memory limits. " +
		usage: {Cause: memory.PhysicalLimit, UsedMB: 2150},
	"is running 9B beyond the 'VIRTUAL' memory limit. " +
		usage: {Cause: memory.VirtualLimit, UsedMB: 4608},
	"Container killed on request. Exit code is 137":         {Cause: memory.PhysicalLimit},
	"Timed out after 600 secs. Exit code is 137":            {Cause: memory.TimedOut},
	"java.io.IOException: Too many spill files got created": {Cause: memory.TooManySpills},
	"java.io.IOException: No space left on device":          {Cause: memory.DiskFull},
	"java.lang.RuntimeException: row hunter2\nCaused by: java.lang.NumberFormatException: hunter2": {
		Cause: memory.Exception, Exception: "java.lang.NumberFormatException",
	},
	"Error: unable to create new native thread":                                  {Cause: memory.OtherMemory},
	"java.lang.OutOfMemoryError: Metaspace":                                      {Cause: memory.OtherMemory},
	`Invalid "mapreduce.task.io.sort.mb": 4096`:                                  {Cause: memory.RejectedSetting},
	"subprocess failed with code 137":                                            {Cause: memory.ChildFailed},
	"ArrayIndexOutOfBoundsException\n\tat MapTask$MapOutputBuffer$Buffer.write(": {Cause: memory.IndexOverflow},
	"AttemptID:attempt_1_1_m_0_0 Timed out after 600 secs":                       {Cause: memory.TimedOut},
	"AttemptID:attempt_1_1_m_0_0 task timeout set: 600s, taskTimedOut: true":     {Cause: memory.TimedOut},
	"Task attempt_1_1_m_0_0 failed to report status for 601 seconds. Killing!":   {Cause: memory.TimedOut},
	"Error: java.io.IOException: request timed out after 30 secs": {
		Cause: memory.Exception, Exception: "java.io.IOException",
	},
	"Error: Java heap space: failed reallocation of scalar replaced objects":         {Cause: memory.OutOfHeap},
	"Error: Direct buffer memory":                                                    {Cause: memory.OtherMemory},
	"Error: Cannot reserve 8 bytes of direct buffer memory (allocated: 1, limit: 1)": {Cause: memory.OtherMemory},
	"Error: unable to create native thread: possibly out of memory":                  {Cause: memory.OtherMemory},
	"Error: Compressed class space":                                                  {Cause: memory.OtherMemory},
	"Error: Requested array size exceeds VM limit":                                   {Cause: memory.OtherMemory},
	"Error: Required array length 2147483639 + 9 is too large":                       {Cause: memory.OtherMemory},
	"Error: java.lang.OutOfMemoryError\n\tat ByteArrayOutputStream.hugeCapacity":     {Cause: memory.OtherMemory},
	"Error: Unable to create a directory":                                            {Cause: memory.UnknownCause},
	"java -XX:+HeapDumpOnOutOfMemoryError":                                           {Cause: memory.UnknownCause},
	"":                                                                               {Cause: memory.UnknownCause},
}

func TestCausesOfFailure(t *testing.T) {
	for message, want := range failures {
		var run runs.Run
		run.NoteFailure(runs.TaskID{}, message)
		run.NoteFailure(runs.TaskID{}, message)
		if want.Attempts = 2; len(run.Failures) != 1 || run.Failures[0] != want {
			t.Errorf("%q: %+v, want %+v", message, run.Failures, want)
		}
		if strings.Contains(fmt.Sprintf("%#v", run), "hunter2") {
			t.Errorf("%q: the run keeps a secret", message)
		}
		if got := run.Killed.Titled(); want.UsedMB > 0 && got != "map container 2048 MiB, map heap 1900 MiB" {
			t.Errorf("%q: the task had %s", message, got)
		}
	}
}

func TestEndings(t *testing.T) {
	const (
		master  = "AM Container for appattempt_1_1_000002 exited with  exitCode: "
		sizes   = " is more than the supported max container capability in the cluster. Killing the Job. "
		invalid = "InvalidResourceRequestException: Invalid resource request"
		task    = "task_1700000000000_0003_r_000001"
	)
	refused := func(side setting.Side, cause memory.Cause) memory.Failure {
		return memory.Failure{Side: side, Cause: cause, AskedMB: 4096, AllowedMB: 2048}
	}
	tests := []struct {
		message string
		want    memory.Failure
		killed  string
	}{
		{
			"The required MAP capability" + sizes +
				"mapResourceRequest: <memory:4096, vCores:1> maxContainerCapability:<memory:2048, vCores:4>",
			refused(setting.Map, memory.ContainerRefused), "map container 4096 MiB, largest container 2048 MiB",
		},
		{
			"REDUCE capability required" + sizes + "reduceResourceReqt: 4096 maxContainerCapability:2048",
			refused(setting.Reduce, memory.ContainerRefused), "reduce container 4096 MiB, largest container 2048 MiB",
		},
		{
			"MAP capability required" + sizes +
				"mapResourceRequest: <memory:1024, vCores:8> maxContainerCapability:<memory:2048, vCores:4>",
			memory.Failure{Cause: memory.ContainerRefused},
			"",
		},
		{
			invalid + ", requested memory < 0, or requested memory > max configured, requestedMemory=4096, maxMemory=2048",
			refused(0, memory.MasterRefused), "master container 4096 MiB, largest container 2048 MiB",
		},
		{
			invalid + "! Cannot allocate containers as requested resource is greater than maximum allowed allocation. " +
				"Requested resource type=[memory-mb], Requested resource=<memory:4096, vCores:1>, maximum allowed " +
				"allocation=<memory:2048, vCores:4>, less than configured maximum allocation=<memory:8192, vCores:4>",
			refused(0, memory.MasterRefused), "master container 4096 MiB, largest container 2048 MiB",
		},
		{
			invalid + ", requested virtual cores > max configured, requestedVirtualCores=8, maxVirtualCores=4",
			memory.Failure{Cause: memory.MasterRefused},
			"",
		},
		{
			master + "-104\nis running beyond physical memory limits. " + usage,
			memory.Failure{Cause: memory.MasterKilled, UsedMB: 2150},
			"master container 2048 MiB",
		},
		{
			master + "-103\nis running 9B beyond the 'VIRTUAL' memory limit. " + usage,
			memory.Failure{Cause: memory.MasterKilled, UsedMB: 4608},
			"master container 2048 MiB",
		},
		{master + "-104", memory.Failure{Cause: memory.MasterKilled}, ""},
		{master + "-1000", memory.Failure{Cause: memory.MasterFailed}, ""},
		{"Task failed " + task + "\nJob failed as tasks failed.", memory.Failure{Side: setting.Reduce, Task: task}, ""},
	}
	for _, tt := range tests {
		run := runs.New("log")
		run.NoteEnding(tt.message)
		run.NoteFailure(runs.TaskID{}, "No space left on device")
		err := run.Complete()
		if tt.want.Attempts = 1; err != nil || len(run.Failures) != 2 || run.Failures[1] != tt.want ||
			run.Status != runs.Failed {
			t.Errorf("%q: %+v, %v; want %+v last", tt.message, run.Failures, err, tt.want)
		}
		if got := run.Killed.Titled(); got != tt.killed && (tt.killed != "" || run.Killed.Keys != 0) {
			t.Errorf("%q: the sizes are %s, want %s", tt.message, got, tt.killed)
		}
	}
}

func TestTheTaskThatFailedTheJobGivesTheCause(t *testing.T) {
	for task, want := range map[string]memory.Cause{
		"task_1_1_m_000001": memory.OutOfHeap,
		"task_1_1_m_000009": memory.DiskFull, // none of its attempts is shown
	} {
		job, attempts := runs.Part{Run: runs.New("job")}, runs.Part{Run: runs.New("attempts")}
		job.NoteEnding("Task failed " + task)
		attempts.NoteFailure(runs.TaskID{Job: "1_1", Number: 1}, "Error: Java heap space")
		attempts.NoteFailure(runs.TaskID{Job: "1_1", Number: 2}, "No space left on device")
		attempts.NoteFailure(runs.TaskID{Job: "1_1", Side: setting.Reduce}, "")
		run, _ := runs.Merge([]runs.Part{job, attempts})
		if err := run.Complete(); err != nil || len(run.Failures) != 3 ||
			run.Failures[2] != (memory.Failure{Cause: want, Attempts: 1, Task: task}) {
			t.Errorf("%s: %+v, %v", task, run.Failures, err)
		}
	}
}

func FuzzNoteFailure(f *testing.F) {
	for message := range failures {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		var run runs.Run
		run.NoteFailure(runs.TaskID{Side: setting.Reduce}, message)
		run.NoteEnding(message)
		for k := range run.Killed.Keys.All() {
			if err := k.Check(run.Killed.Values.Get(k)); err != nil {
				t.Error(err)
			}
		}
		if len(run.Failures) != 1 || run.Failures[0].UsedMB < 0 {
			t.Errorf("%+v", run.Failures)
		}
	})
}
