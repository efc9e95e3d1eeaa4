package runstest

import (
	_ "embed" // for the schema
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/twmb/avro"

	"spillway/internal/runs"
	"spillway/model/setting"
)

// A Format is a history's first line.
type Format string

// JSON is the default before Hadoop 3, and Binary since.
const (
	JSON   Format = "Avro-Json"
	Binary Format = "Avro-Binary"
)

//go:embed events.avsc
var schemaText string

var schema = sync.OnceValue(func() *avro.Schema { return avro.MustParse(schemaText) })

// Write writes the history of a run in which every task succeeded at its first attempt.
// Tasks are numbered by their places in the run. Each of the run's failures becomes one
// more attempt, which fails without a known cause.
func Write(out io.Writer, r *runs.Run, format Format) error {
	w := NewWriter(out, r, format)
	for side, tasks := range [][]runs.Task{r.MapTasks, r.ReduceTasks} {
		for i := range tasks {
			a := Attempt{Reduce: side == 1, Task: i}
			w.Run(a, &tasks[i])
			w.Accept(a, &tasks[i])
		}
	}
	for i, f := range r.Failures {
		w.Lose(Attempt{Reduce: f.Side == setting.Reduce, Try: 1 + i}, "FAILED")
	}
	return w.End()
}

// A Writer writes events. Its first error ends the writing, and is returned by [Writer.End].
type Writer struct {
	out    io.Writer
	run    *runs.Run
	format Format
	buffer []byte
	err    error
}

// An Attempt names one try at a task.
type Attempt struct {
	Reduce    bool
	Task, Try int
}

// fields are a record's; the schema's defaults stand in for those left out.
type fields = map[string]any

// NewWriter writes the header, and the events that start the run.
func NewWriter(out io.Writer, r *runs.Run, format Format) *Writer {
	w := &Writer{out: out, run: r, format: format}
	_, w.err = fmt.Fprintf(out, "%s\n%s", format, schemaText)
	w.emit("JOB_SUBMITTED", "JobSubmitted", fields{
		"jobid": r.ID, "jobName": r.Name, "userName": r.User,
		"submitTime": r.Submitted.UnixMilli(), "jobConfPath": "job.xml", "acls": fields{}, "jobQueueName": r.Queue,
	})
	w.emit("JOB_INITED", "JobInited", fields{
		"jobid": r.ID, "launchTime": r.Submitted.UnixMilli(),
		"totalMaps": r.Maps, "totalReduces": r.Reducers, "jobStatus": "INITED", "uberized": r.Uber,
	})
	return w
}

// about adds to a record the fields that name an attempt and its task.
func (w *Writer) about(a Attempt, f fields) (kind string, _ fields) {
	kind = "MAP"
	if a.Reduce {
		kind = "REDUCE"
	}
	task := fmt.Sprintf("%s_%s_%06d", strings.TrimPrefix(w.run.ID, "job_"), strings.ToLower(kind[:1]), a.Task)
	f["taskid"], f["taskType"], f["attemptId"] = "task_"+task, kind, fmt.Sprintf("attempt_%s_%d", task, a.Try)
	return kind, f
}

// ended adds the fields of every attempt's last event.
func ended(f fields, host string, finish int64) fields {
	f["finishTime"], f["hostname"], f["port"], f["rackname"] = finish, host, 8041, "/default-rack"
	for _, progress := range []string{"clockSplits", "cpuUsages", "vMemKbytes", "physMemKbytes"} {
		f[progress] = []int32{410, 415, 409, 412, 411, 408, 420, 413, 410, 407, 416, 412}
	}
	return f
}

// Run writes an attempt that starts and succeeds, with the times and counters of t.
func (w *Writer) Run(a Attempt, t *runs.Task) {
	kind, start := w.about(a, fields{
		"startTime": t.StartMillis, "splitLocations": "", "trackerName": t.Host,
		"httpPort": 8042, "shufflePort": 13562, "containerId": "container_1700000000000_0001_01_000002",
	})
	if a.Try == 0 {
		w.emit("TASK_STARTED", "TaskStarted", start)
	}
	w.emit(kind+"_ATTEMPT_STARTED", "TaskAttemptStarted", start)

	_, finish := w.about(a, fields{
		"taskStatus": "SUCCEEDED", "state": "done", "counters": w.groups(&t.Counters),
		"mapFinishTime": t.MapEndMillis, "shuffleFinishTime": t.ShuffleEndMillis, "sortFinishTime": t.SortEndMillis,
	})
	w.emit(kind+"_ATTEMPT_FINISHED", kind[:1]+strings.ToLower(kind[1:])+"AttemptFinished",
		ended(finish, t.Host, t.FinishMillis))
}

// Accept writes that an attempt has finished its task.
func (w *Writer) Accept(a Attempt, t *runs.Task) {
	_, f := w.about(a, fields{"finishTime": t.FinishMillis, "status": "SUCCEEDED", "counters": w.groups(&t.Counters)})
	f["successfulAttemptId"] = f["attemptId"]
	w.emit("TASK_FINISHED", "TaskFinished", f)
}

// Lose writes that an attempt, finished or not, is FAILED or KILLED.
func (w *Writer) Lose(a Attempt, status string) {
	kind, f := w.about(a, fields{"status": status, "error": "Container released on a lost node"})
	w.emit(kind+"_ATTEMPT_"+status, "TaskAttemptUnsuccessfulCompletion", ended(f, "", 0))
}

// Abandon writes TASK_FAILED for an attempt's task.
func (w *Writer) Abandon(a Attempt) {
	_, f := w.about(a, fields{"finishTime": 0, "error": "", "failedDueToAttempt": nil, "status": "KILLED"})
	w.emit("TASK_FAILED", "TaskFailed", f)
}

// End writes the job's last event, as the run's status has it; an unfinished run has none.
func (w *Writer) End() error {
	r := w.run
	f := fields{
		"jobid": r.ID, "finishTime": r.Finished.UnixMilli(), "failedMaps": 0, "failedReduces": 0,
		"finishedMaps": len(r.MapTasks), "finishedReduces": len(r.ReduceTasks),
	}
	switch r.Status {
	case runs.Unfinished:
	case runs.Failed:
		f["jobStatus"] = "FAILED"
		w.emit("JOB_FAILED", "JobUnsuccessfulCompletion", f)
	case runs.Killed:
		f["jobStatus"] = "KILLED"
		w.emit("JOB_KILLED", "JobUnsuccessfulCompletion", f)
	default:
		f["totalCounters"], f["mapCounters"], f["reduceCounters"] = w.groups(&r.Totals),
			w.groups(&r.MapTotals), w.groups(&r.ReduceTotals)
		w.emit("JOB_FINISHED", "JobFinished", f)
	}
	return w.err
}

func (w *Writer) emit(kind, record string, f fields) {
	if w.err != nil {
		return
	}
	event := fields{"type": kind, "event": fields{"org.apache.hadoop.mapreduce.jobhistory." + record: f}}
	if w.format == Binary {
		w.buffer, w.err = schema().AppendEncode(w.buffer[:0], event)
	} else {
		w.buffer, w.err = schema().AppendEncodeJSON(w.buffer[:0], event, avro.TaggedUnions())
		w.buffer = append(w.buffer, "\n\n"...)
	}
	if w.err == nil {
		_, w.err = w.out.Write(w.buffer)
	}
}

type group struct {
	Name   string  `avro:"name"`
	Label  string  `avro:"displayName"`
	Counts []count `avro:"counts"`
}

type count struct {
	Name  string `avro:"name"`
	Label string `avro:"displayName"`
	Value int64  `avro:"value"`
}

// unused are the counters that every task has and the model does not read.
var unused = [runs.OutputGroup + 1][]count{
	runs.FileSystemGroup: {
		{"FILE_READ_OPS", "FILE: Number of read operations", 0},
		{"FILE_LARGE_READ_OPS", "FILE: Number of large read operations", 0},
		{"FILE_WRITE_OPS", "FILE: Number of write operations", 0},
		{"HDFS_READ_OPS", "HDFS: Number of read operations", 3},
		{"HDFS_LARGE_READ_OPS", "HDFS: Number of large read operations", 0},
		{"HDFS_WRITE_OPS", "HDFS: Number of write operations", 0},
	},
	runs.TaskGroup: {
		{"FAILED_SHUFFLE", "Failed Shuffles", 0},
		{"MERGED_MAP_OUTPUTS", "Merged Map outputs", 0},
	},
}

func (w *Writer) groups(c *runs.Counters) fields {
	var groups []group
	for g := runs.TaskGroup; g <= runs.OutputGroup; g++ {
		var counts []count
		for k, v := range c.All() {
			if k.Group() == g {
				counts = append(counts, count{k.String(), k.Label(), v})
			}
		}
		if g == runs.FileSystemGroup && w.run.Hadoop == setting.Hadoop3 {
			counts = append(counts, count{"HDFS_BYTES_READ_EC", "HDFS: Number of bytes read erasure-coded", 0})
		}
		if len(counts) > 0 {
			groups = append(groups, group{g.Class(), g.Label(), append(counts, unused[g]...)})
		}
	}
	return fields{"name": "COUNTERS", "groups": groups}
}
