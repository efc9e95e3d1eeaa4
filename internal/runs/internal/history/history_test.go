package history_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/history"
	"spillway/internal/runs/runstest"
	"spillway/internal/units"
)

var (
	formats  = []runstest.Format{runstest.JSON, runstest.Binary}
	sameRuns = cmp.Options{
		cmpopts.EquateComparable(runs.Counters{}), cmpopts.IgnoreFields(runs.Run{}, "Source", "Conf", "taskCauses"),
	}
)

func encode(t testing.TB, job *runs.Run, format runstest.Format) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := runstest.Write(&file, job, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func eachFormat(t *testing.T, test func(*testing.T, runstest.Format)) {
	for _, format := range formats {
		t.Run(string(format), func(t *testing.T) { test(t, format) })
	}
}

func TestReadGivesBackTheRun(t *testing.T) {
	eachFormat(t, func(t *testing.T, format runstest.Format) {
		for _, status := range []runs.Status{runs.Succeeded, runs.Failed, runs.Killed} {
			want := runstest.Job(60, 3) // more than one buffer's worth
			want.Status, want.Uber = status, true
			got, err := history.Read("job.jhist", iotest.HalfReader(bytes.NewReader(encode(t, &want, format))))
			if err != nil {
				t.Fatal(err)
			}
			if status != runs.Succeeded { // its last event has no counters
				want.Totals, want.MapTotals, want.ReduceTotals = runs.Counters{}, runs.Counters{}, runs.Counters{}
			}
			if diff := cmp.Diff(want, got.Run, sameRuns); diff != "" {
				t.Errorf("status %d (-want +got):\n%s", status, diff)
			}
		}
	})
}

func TestOnlyTheSuccessfulAttemptCounts(t *testing.T) {
	job := runstest.Job(2, 0)
	job.Maps = 1
	first, second := runstest.Attempt{}, runstest.Attempt{Try: 1}
	a, b := &job.MapTasks[0], &job.MapTasks[1]
	tests := []struct {
		name   string
		events func(w *runstest.Writer)
		want   []string // hosts
	}{
		{
			"a failure, then a success", func(w *runstest.Writer) { w.Lose(first, "FAILED"); w.Run(second, b) },
			[]string{b.Host},
		},
		{
			"a speculative attempt is killed",
			func(w *runstest.Writer) { w.Run(first, a); w.Accept(first, a); w.Lose(second, "KILLED") },
			[]string{a.Host},
		},
		{
			"both finish, and the later is accepted",
			func(w *runstest.Writer) { w.Run(first, a); w.Run(second, b); w.Accept(second, b) },
			[]string{b.Host},
		},
		{"lost output is made again", func(w *runstest.Writer) {
			w.Run(first, a)
			w.Accept(first, a)
			w.Lose(first, "FAILED")
			w.Run(second, b)
			w.Accept(second, b)
		}, []string{b.Host}},
		{
			"lost output is not made again",
			func(w *runstest.Writer) { w.Run(first, a); w.Accept(first, a); w.Lose(first, "KILLED") }, nil,
		},
		{
			"TASK_FAILED follows a success",
			func(w *runstest.Writer) { w.Run(first, a); w.Accept(first, a); w.Abandon(first) },
			[]string{a.Host},
		},
	}
	eachFormat(t, func(t *testing.T, format runstest.Format) {
		for _, tt := range tests {
			var file bytes.Buffer
			w := runstest.NewWriter(&file, &job, format)
			tt.events(w)
			if err := w.End(); err != nil {
				t.Fatal(err)
			}
			got, err := history.Read("job.jhist", &file)
			var hosts []string
			for _, task := range got.MapTasks {
				hosts = append(hosts, task.Host)
			}
			if err != nil || !cmp.Equal(hosts, tt.want) {
				t.Errorf("%s: maps ran on %v, %v; want %v", tt.name, hosts, err, tt.want)
			}
		}
	})
}

func TestFileCutAnywhereGivesItsWholeEvents(t *testing.T) {
	eachFormat(t, func(t *testing.T, format runstest.Format) {
		job := runstest.Job(2, 1)
		file := encode(t, &job, format)
		maps := 0
		for size := bytes.LastIndex(file, []byte("INITED")) + 1; size < len(file)-2; size += 13 {
			got, err := history.Read("job.jhist", bytes.NewReader(file[:size]))
			if err != nil || got.Status != runs.Unfinished || len(got.Warnings) != 1 || len(got.MapTasks) < maps {
				t.Fatalf("cut at %d: %v, status %d, %d maps, warnings %q", size, err, got.Status, len(got.MapTasks), got.Warnings)
			}
			maps = len(got.MapTasks)
		}
		if maps != 2 {
			t.Errorf("a cut in the last event leaves %d maps, want 2", maps)
		}
	})
}

func TestRefusals(t *testing.T) {
	job := runstest.Job(1, 1)
	text := string(encode(t, &job, runstest.JSON))
	header := strings.Join(strings.SplitAfter(text, "\n")[:2], "")
	tests := []struct{ name, file, want string }{
		{"another file", "hello", "job.jhist:1: this is not a job history"},
		{"no events", header, "ends before its first event"},
		{"no schema", "Avro-Json\n{}\n{}\n", "job.jhist:2: the history is damaged: its second line is not an Avro schema"},
		{
			"a broken event", strings.Replace(text, `"totalMaps":1`, `"totalMaps":"one"`, 1),
			"job.jhist:5: the history is damaged",
		},
		{"a negative counter", strings.Replace(text, `"value":300000}`, `"value":-3}`, 1), "Map input records is -3"},
		{"zeros", strings.Replace(header, "Json", "Binary", 1) + strings.Repeat("\x00", 100), "the job has no id"},
		{"an endless line", header + strings.Repeat("x", 17*units.MiB), "longer than 16 MiB"},
	}
	for _, tt := range tests {
		_, err := history.Read("job.jhist", strings.NewReader(tt.file))
		if _, worded := errors.AsType[*runs.Error](err); !worded || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.name, err, tt.want)
		}
	}
}

func TestTextHistoryIsNamed(t *testing.T) {
	got, err := history.Read("old", strings.NewReader("Meta VERSION=\"1\" .\nJob JOBID=\"job_201001010000_0001\" .\n"))
	if err != nil || got.Lack == nil || !strings.Contains(got.Lack.Error(), "Hadoop 1's text history") {
		t.Errorf("got %v, %v", got.Lack, err)
	}
}

func TestOwnCountersAndUnmeasuredOnesAreLeftOut(t *testing.T) {
	job := runstest.Job(1, 0)
	job.MapTasks[0].Counters.Set(runs.CPUMillis, -1)
	file := bytes.ReplaceAll(encode(t, &job, runstest.JSON), []byte(runs.InputGroup.Class()),
		[]byte("org.example.Counters"))
	got, err := history.Read("job.jhist", bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if c := got.MapTasks[0].Counters; c.Has(runs.CPUMillis) || c.Has(runs.InputBytes) || !c.Has(runs.SpilledRecords) {
		t.Errorf("counters are %v", c)
	}
}

func FuzzRead(f *testing.F) {
	job := runstest.Job(1, 1)
	for _, format := range formats {
		f.Add(encode(f, &job, format))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		part, err := history.Read("job.jhist", bytes.NewReader(file))
		if _, worded := errors.AsType[*runs.Error](err); err != nil && !worded ||
			err == nil && part.ID == "" && part.Lack == nil {
			t.Errorf("job %q, error %v", part.ID, err)
		}
	})
}

func Example() {
	job := runstest.Job(3, 1)
	var file bytes.Buffer
	_ = runstest.Write(&file, &job, runstest.Binary)

	part, err := history.Read("job.jhist", &file)
	fmt.Println(part.ID, err)
	for _, task := range part.MapTasks {
		fmt.Println(task.Counters.Get(runs.SpilledRecords), "records in", task.FinishMillis-task.StartMillis, "ms")
	}
	// Output:
	// job_1700000000000_0001 <nil>
	// 300000 records in 5000 ms
	// 307919 records in 5131 ms
	// 315838 records in 5263 ms
}

func TestALaterSubmitTimeWins(t *testing.T) {
	job := runstest.Job(1, 1)
	change := `{"type":"JOB_INFO_CHANGED","event":{"org.apache.hadoop.mapreduce.jobhistory.JobInfoChange":` +
		`{"jobid":"job_1700000000000_0001","submitTime":1700000101000,"launchTime":1700000102000}}}` + "\n"
	got, err := history.Read("job.jhist", bytes.NewReader(append(encode(t, &job, runstest.JSON), change...)))
	if err != nil || got.Submitted.UnixMilli() != 1700000101000 {
		t.Error(got.Submitted, err)
	}
}

func TestAFaultDeepInAFileNamesItsLine(t *testing.T) {
	var file strings.Builder
	if err := runstest.Write(&file, new(runstest.Job(200, 1)), runstest.JSON); err != nil {
		t.Fatal(err)
	}
	text := file.String()
	at := len(text)/2 + strings.Index(text[len(text)/2:], `{"type":"MAP_ATTEMPT_FINISHED"`)
	want := fmt.Sprintf("job.jhist:%d:", 1+strings.Count(text[:at], "\n"))
	for _, value := range []string{`"value":-1`, `"value":x`} { // one that the replay refuses, and one that is no JSON
		broken := text[:at] + strings.Replace(text[at:], `"value":`, value, 1)
		_, err := history.Read("job.jhist", strings.NewReader(broken))
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", value, err, want)
		}
	}
}
