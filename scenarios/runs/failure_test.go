package runs_test

import (
	"fmt"
	"strings"
	"testing"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios/runs"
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
	"AM Container for appattempt_1 is running beyond physical memory limits":     {Cause: memory.MasterFailed},
	"MAP capability required is more than the supported max":                     {Cause: memory.ContainerRefused},
	"": {Cause: memory.UnknownCause},
}

func TestCausesOfFailure(t *testing.T) {
	for message, want := range failures {
		var run runs.Run
		run.NoteFailure(setting.Map, message)
		run.NoteFailure(setting.Map, message)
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

func FuzzNoteFailure(f *testing.F) {
	for message := range failures {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		var run runs.Run
		run.NoteFailure(setting.Reduce, message)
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
