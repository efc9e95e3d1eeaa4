package rest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/rest"
)

const jobID = "job_1700000000000_0007"

func summary(maps int) string {
	return fmt.Sprintf(`{"job":{"id":%q,"name":"sort","user":"etl","state":"SUCCEEDED","mapsTotal":%d,"reducesTotal":1,"submitTime":1000,"finishTime":9000}}`, jobID, maps)
}

const jobCounters = `{"jobCounters":{"id":"` + jobID + `","counterGroup":[
	{"counterGroupName":"org.apache.hadoop.mapreduce.TaskCounter","counter":[
		{"name":"MAP_OUTPUT_RECORDS","mapCounterValue":100,"reduceCounterValue":0,"totalCounterValue":100},
		{"name":"MAP_OUTPUT_BYTES","mapCounterValue":900,"reduceCounterValue":0,"totalCounterValue":900},
		{"name":"SPILLED_RECORDS","mapCounterValue":200,"reduceCounterValue":100,"totalCounterValue":300}]},
	{"counterGroupName":"Stats","counter":[{"name":"SPILLED_RECORDS","mapCounterValue":1,"totalCounterValue":1}]}]}}`

func taskID(side string, n int) string {
	return fmt.Sprintf("task_1700000000000_0007_%s_%06d", side, n)
}

func taskCounters(id string) string {
	counters := `{"name":"MAP_OUTPUT_RECORDS","value":50},{"name":"MAP_OUTPUT_BYTES","value":450}`
	if strings.Contains(id, "_r_") {
		counters = `{"name":"REDUCE_INPUT_RECORDS","value":100}`
	}
	return fmt.Sprintf(`{"jobTaskCounters":{"id":%q,"taskCounterGroup":[{"counterGroupName":"org.apache.hadoop.mapreduce.TaskCounter",
		"counter":[%s,{"name":"SPILLED_RECORDS","value":100}]}]}}`, id, counters)
}

func attempts(task string) string {
	return fmt.Sprintf(`{"taskAttempts":{"taskAttempt":[{"id":"attempt%s_0","state":"KILLED","startTime":1,"finishTime":2},
		{"id":"attempt%[1]s_1","state":"SUCCEEDED","nodeHttpAddress":"node1:8042","startTime":2000,"finishTime":5000}]}}`, strings.TrimPrefix(task, "task"))
}

func complete(parts []runs.Part) (*runs.Run, error) {
	run, err := runs.Merge(parts)
	if err != nil {
		return nil, err
	}
	return run, run.Complete()
}

func read(replies ...string) (*runs.Run, error) {
	parts := make([]runs.Part, len(replies))
	for i, reply := range replies {
		var err error
		if parts[i], err = rest.Read("reply", strings.NewReader(reply)); err != nil {
			return nil, err
		}
	}
	return complete(parts)
}

func TestJobCounters(t *testing.T) {
	xmlCounter := "<counter><name>%s</name><mapCounterValue>%d</mapCounterValue><reduceCounterValue>%d</reduceCounterValue><totalCounterValue>%d</totalCounterValue></counter>"
	for name, reply := range map[string]string{
		"JSON":          jobCounters,
		"under headers": "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n" + jobCounters,
		"XML": `<?xml version="1.0" encoding="UTF-8"?><jobCounters><id>` + jobID +
			"</id><counterGroup><counterGroupName>org.apache.hadoop.mapreduce.TaskCounter</counterGroupName>" +
			fmt.Sprintf(strings.Repeat(xmlCounter, 3), "MAP_OUTPUT_RECORDS", 100, 0, 100,
				"MAP_OUTPUT_BYTES", 900, 0, 900, "SPILLED_RECORDS", 200, 100, 300) + "</counterGroup></jobCounters>",
		"mapred job -history": `{"hadoopJob":"` + jobID + `","tasks":[],"counters":{"org.apache.hadoop.mapreduce.TaskCounter":[
			{"counterName":"MAP_OUTPUT_RECORDS","mapValue":100,"totalValue":100},{"counterName":"MAP_OUTPUT_BYTES","mapValue":900,"totalValue":900},
			{"counterName":"SPILLED_RECORDS","mapValue":200,"reduceValue":100,"totalValue":300}]}}`,
	} {
		r, err := read(reply)
		if err != nil || !rest.Detect([]byte(reply)) || r.ID != jobID ||
			r.MapTotals.Get(runs.SpilledRecords) != 200 || r.Totals.Get(runs.SpilledRecords) != 300 {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}

func TestSidesThatDoNotAddUpAreDropped(t *testing.T) {
	r, err := read(strings.Replace(jobCounters, `"mapCounterValue":200`, `"mapCounterValue":0`, 1))
	if err != nil || !r.MapTotals.Empty() || r.Totals.Get(runs.SpilledRecords) != 300 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestRepliesCombine(t *testing.T) {
	task := taskID("m", 1)
	r, err := read(attempts(task), taskCounters(task))
	if err != nil || !r.OneTask || r.Maps != 1 || r.MapTasks[0].FinishMillis != 5000 ||
		r.Totals.Get(runs.MapOutputRecords) != 50 {
		t.Errorf("one map: got %+v, %v", r, err)
	}
	r, err = read(summary(2), jobCounters, attempts(task), taskCounters(task))
	if err != nil || r.OneTask || r.Name != "sort" || r.Maps != 2 || len(r.MapTasks) != 1 ||
		r.Totals.Get(runs.MapOutputRecords) != 100 {
		t.Errorf("the job: got %+v, %v", r, err)
	}
}

func TestRefusals(t *testing.T) {
	const instead = "mapreduce/jobs/" + jobID + "/counters instead"
	for reply, want := range map[string]string{
		summary(2):                   "a job's summary, which holds no map counters",
		attempts(taskID("m", 0)):     instead,
		taskCounters(taskID("r", 0)): "no map counters, like a reduce task's",
		`{"jobs":null}`:              "not a reply of the history server about a job",
		`{"tasks":{"task":[{"id":"` + taskID("m", 0) + `"}]}}`:            instead,
		`{"RemoteException":{"message":"java.lang.Exception: no job 7"}}`: `error reply: "no job 7"`,
		jobCounters[:200]: "cut short",
		strings.Replace(jobCounters, "900,", "900 ", 1):  "reply:4: the JSON is invalid",
		strings.Replace(jobCounters, ":300", ":-300", 1): "cannot be negative",
	} {
		if _, err := read(reply); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", reply, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		summary(2), jobCounters, taskCounters(taskID("m", 0)),
		attempts(taskID("r", 0)), "<job><id>job_1_2</id></job>", `{"hadoopJob":"job_1_2"}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		r, err := read(reply)
		if _, worded := errors.AsType[*runs.Error](err); err != nil && !worded || err == nil && r.Maps < runs.Unknown {
			t.Errorf("got %+v, %v", r, err)
		}
	})
}

func ExampleRead() {
	part, _ := rest.Read("job.json",
		strings.NewReader(`{"job": {"id": "job_1700000000000_0007", "mapsTotal": 40, "reducesTotal": 4}}`))
	fmt.Println(part.Maps, "maps")
	fmt.Println(part.Lack.Remedy)
	// Output:
	// 40 maps
	// fetch http://HISTORY_SERVER:19888/ws/v1/history/mapreduce/jobs/job_1700000000000_0007/counters instead
}
