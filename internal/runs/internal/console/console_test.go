package console_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/console"
	"spillway/internal/units"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func read(name string, r io.Reader) ([]runs.Part, error) {
	var log console.Log
	log.Add(name, r)
	return log.Parts()
}

func readJobs(text string) (jobs []*runs.Run, err error) {
	parts, err := read("log", strings.NewReader(text))
	for _, job := range runs.GroupByJob(parts) {
		run, err := runs.Merge(job.Parts)
		if err == nil {
			err = run.Complete()
		}
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, run)
	}
	return jobs, err
}

func readJob(t *testing.T, text string) *runs.Run {
	t.Helper()
	jobs, err := readJobs(text)
	if err != nil || len(jobs) != 1 {
		t.Fatalf("%d jobs, %v, in:\n%s", len(jobs), err, text)
	}
	return jobs[0]
}

func replace(text, pattern, with string) string {
	return regexp.MustCompile(pattern).ReplaceAllString(text, with)
}

func upTo(text, end string) string {
	before, _, _ := strings.Cut(text, end)
	return before
}

func from(text, start string) string { return strings.TrimPrefix(text, upTo(text, start)) }

func TestClientLog(t *testing.T) {
	want := runs.Run{
		Source: "log", ID: "job_1700000000000_0007", Status: runs.Succeeded,
		Hadoop: setting.Hadoop2, IgnoresFlags: true,
		Submitted: time.Date(2024, 3, 5, 10, 0, 3, 0, time.UTC),
		Finished:  time.Date(2024, 3, 5, 10, 1, 3, 0, time.UTC), Maps: 22, Reducers: 5,
		Progress: []runs.Progress{{At: time.Date(2024, 3, 5, 10, 1, 2, 0, time.UTC), MapPercent: 100, ReducePercent: 100}},
	}
	for k, v := range map[runs.Counter]int64{
		runs.FileBytesRead: 2100000, runs.FileBytesWritten: 3200000, runs.RemoteBytesRead: 900700, runs.InputBytes: 900000,
		runs.KilledMaps: 1, runs.LaunchedMaps: 24, runs.LaunchedReducers: 6, runs.MapMillis: 48000,
		runs.MapInputRecords: 5000, runs.MapOutputRecords: 12000, runs.MapOutputBytes: 1200000, runs.CombineInputRecords: 0,
		runs.ReduceInputRecords: 12000, runs.SpilledRecords: 36000, runs.ShuffledMaps: 110,
		runs.CommittedHeapBytes: 5000000000,
	} {
		want.Totals.Set(k, v)
	}
	got := readJob(t, fixture(t, "job.log"))
	if diff := cmp.Diff(&want, got, cmp.AllowUnexported(runs.Counters{}, runs.Run{})); diff != "" {
		t.Error(diff)
	}
}

func TestOtherWaysToPasteIt(t *testing.T) {
	log := fixture(t, "job.log")
	want := readJob(t, log)
	ownGroup := "\tcom.example.Stats\n\t\tSpilled Records=1\n\t\tBytes Written=2\n\t\tCombine output records=3\n"
	for name, text := range map[string]string{
		"CRLF":                  strings.ReplaceAll(log, "\n", "\r\n"),
		"upper case":            strings.ToUpper(log),
		"a prefix on each line": replace(log, `(?m)^`, "[2024-03-05, 10:00:00] {bash.py:173} INFO - "),
		"JSON lines":            replace(strings.ReplaceAll(log, "\t", `\t`), `(?m)^(.+)$`, `{"log":"$1\n"}`),
		"colours":               replace(log, `(?m)^(.+)$`, "\x1b[32m$1\x1b[0m"),
		"one line":              strings.Join(strings.Fields(log), " "),
		"commas":                replace(log, `(?m)=(\d{1,3})(\d{3})$`, "=$1,$2"),
		"dots":                  replace(log, `(?m)=(\d{1,3})(\d{3})$`, " = $1.$2"),
		"colons":                strings.ReplaceAll(log, "=", ": "),
		"only the counters":     from(log, "\tFile System"),
		"no headings":           replace(from(log, "\t\tFILE"), `(?m)^\t\w.*\n`, ""),
		"prose above":           "Why is Spilled Records=7? My job counters:\n\n" + log,
		"prose below":           log + "\nI expected Spilled Records=12000.\n",
		"twice":                 log + log,
		"a line cuts in":        strings.Replace(log, "\t\tSpilled", "24/03/05 10:01:03 INFO other: hello\n\t\tSpilled", 1),
		"an own group after":    strings.Replace(log, "\tFile Input", ownGroup+"\tFile Input", 1),
		"an own group before":   strings.Replace(log, "\tMap-Reduce", "\tStats\n\t\tSpilled Records=1\n\tMap-Reduce", 1),
		"in a page":             "<html><body><p>My log:</p><pre>" + log + "</pre></body></html>",
	} {
		t.Run(name, func(t *testing.T) {
			if got := readJob(t, text); got.Totals != want.Totals || got.Maps != 22 ||
				got.Reducers != 5 || len(got.Warnings) > 0 {
				t.Errorf("%d maps, %d reducers, warnings %q\n got %v\nwant %v", got.Maps, got.Reducers,
					got.Warnings, got.Totals, want.Totals)
			}
		})
	}
}

func TestTables(t *testing.T) {
	rows := [][4]string{
		{"Map output records", "12,000", "0", "12,000"},
		{"Map output bytes", "1,200,000", "0", "1,200,000"},
		{"Spilled Records", "24,000", "12,000", "36,000"},
	}
	table := func(head, row, foot string) string {
		for _, r := range rows {
			head += fmt.Sprintf(row, r[0], r[1], r[2], r[3])
		}
		return head + foot
	}
	for name, text := range map[string]string{
		"tabs": table("Map-Reduce Framework\t\nName\nMap\nReduce\nTotal\n",
			"%s\t%s\t%s\t%s\n", "Stats\nSpilled Records\t1\t1\t2\n"),
		"spaces":     table("", "%s  %s %s   %s\n", ""),
		"CSV":        table("", "%s,%q,%q,%q\n", ""),
		"semicolons": table("", "%q;%s;%s;%s\n", ""),
		"mapred job -history": table("Hadoop job: job_1700000000000_0007\nCounters: "+
			"\n\n|Group Name |Counter name |Map Value |Reduce Value|Total Value|\n-----\n",
			"|Map-Reduce Framework   |%-30s|%-10s|%-10s|%-10s\n", "|Stats |Spilled Records |1 |1 |2\n"),
		"a saved page": table(`<html><script>a = "Spilled Records=9"</script><table><tr><th>Map-Reduce Framework</th><td><table id="job_1700000000000_0007.x">`,
			"<tr>\n<td>\n<a href=x>%s</a>\n</td>\n<td>\n%s\n</td><td>%s</td><td>%s</td></tr>", "</table></table>"),
	} {
		t.Run(name, func(t *testing.T) {
			r := readJob(t, text)
			got := []int64{
				r.MapTotals.Get(runs.SpilledRecords), r.ReduceTotals.Get(runs.SpilledRecords),
				r.Totals.Get(runs.SpilledRecords), r.Totals.Get(runs.MapOutputBytes),
			}
			if !cmp.Equal(got, []int64{24000, 12000, 36000, 1200000}) || r.Maps != runs.Unknown ||
				(r.ID != "") != strings.Contains(text, "job_") {
				t.Errorf("got %v, %d maps, id %q", got, r.Maps, r.ID)
			}
		})
	}
}

const hadoop1 = `Running job: job_201203051000_0002
Job complete: job_201203051000_0002
Counters: 6
  Job Counters
    Launched reduce tasks=1
    SLOTS_MILLIS_MAPS=9000
    Launched map tasks=3
  Map-Reduce Framework
    Spilled Records=200
    Map output bytes=900
    Map output records=100`

func TestHadoop1(t *testing.T) {
	r := readJob(t, replace(hadoop1, `(?m)^`, "12/03/05 10:00:00 INFO mapred.JobClient: "))
	if r.Hadoop != setting.Hadoop1 || r.Maps != 3 || r.Reducers != 1 ||
		r.Totals.Get(runs.MapMillis) != 9000 || len(r.Warnings) != 1 {
		t.Errorf("Hadoop %d, %d maps, %d reducers, warnings %q", r.Hadoop, r.Maps, r.Reducers, r.Warnings)
	}
}

func TestVersionPrefersTheOlder(t *testing.T) {
	log := fixture(t, "job.log")
	for line, want := range map[string]setting.Version{
		"Peak Map Physical memory (bytes)=1":         setting.Hadoop2,
		"HDFS: Number of bytes read erasure-coded=0": setting.Hadoop3,
	} {
		if got := readJob(t, log+line).Hadoop; got != want {
			t.Errorf("%s: Hadoop %d, want %d", line, got, want)
		}
	}
}

func TestSeveralJobs(t *testing.T) {
	first := fixture(t, "job.log")
	second := strings.NewReplacer("_0007", "_0008", "splits:22", "splits:55", "=36000", "=24000").Replace(first)
	for name, text := range map[string]string{
		"whole":          first + second,
		"only the block": from(first, "Counters:") + from(second, "Counters:"),
		"only groups":    from(first, "\tFile System") + from(second, "\tFile System"),
	} {
		jobs, err := readJobs(text)
		if err != nil || len(jobs) != 2 || jobs[0].Totals.Get(runs.SpilledRecords) != 36000 ||
			jobs[1].Totals.Get(runs.SpilledRecords) != 24000 || jobs[1].Totals.Get(runs.RemoteBytesRead) != 900700 {
			t.Fatalf("%s: %d jobs, %v", name, len(jobs), err)
		}
		if name == "whole" && (jobs[1].Maps != 55 || jobs[1].Reducers != 2) {
			t.Errorf("the second job has %d maps and %d reducers", jobs[1].Maps, jobs[1].Reducers)
		}
	}
}

func TestJobsWithNothingSorted(t *testing.T) {
	log := fixture(t, "job.log")
	failed := upTo(strings.Replace(log, "completed successfully", "failed with state KILLED due to: user", 1),
		"\tMap-Reduce")
	if r := readJob(t, failed); r.Status != runs.Killed || r.Maps != 22 {
		t.Errorf("killed: status %d, %d maps", r.Status, r.Maps)
	}
	if r := readJob(t, "Launched map tasks=4\nMap output records=50\nSpilled Records=0"); r.Maps != 4 || r.Reducers != 0 {
		t.Errorf("map-only: %d maps, %d reducers", r.Maps, r.Reducers)
	}
}

func TestMapLog(t *testing.T) {
	r := readJob(t, fixture(t, "map.log"))
	want := runs.SpillLog{
		Spills: 2, Complete: true,
		Sizes: []runs.Spill{{Records: 8389, Bytes: 704676}, {Records: 6611, Bytes: 555324}},
	}
	if diff := cmp.Diff(want, r.SpillLog); diff != "" {
		t.Error(diff)
	}
	if !r.OneTask || r.Maps != 1 || r.Reducers != 5 || r.Totals.Get(runs.SpilledRecords) != 30000 ||
		r.MapTotals != r.Totals || len(r.MapTasks) != 1 {
		t.Fatalf("got %+v", r)
	}
	if task := r.MapTasks[0]; task.Number != 3 || task.MapEndMillis-task.StartMillis != 3000 ||
		task.FinishMillis-task.StartMillis != 4250 {
		t.Errorf("task is %+v", task)
	}
	if got, want := r.Conf.Settings.Values,
		(setting.Settings{SortMB: 1, SpillPercent: 0.8, Compress: true, Codec: setting.LZ4}); got != want {
		t.Errorf("settings are %+v", got)
	}
}

func TestFragments(t *testing.T) {
	tests := []struct {
		text     string
		settings setting.Settings
		spills   runs.SpillLog
	}{
		{`Record too large for in-memory buffer: 268435452 bytes
bufstart = 0; bufend = 181000000; bufvoid = 268435440
kvstart = 67108860(268435440); kvend = 67108860(268435440); length = 1/16777216
Finished spill 69`, setting.Settings{SortMB: 256}, runs.SpillLog{Spills: 70, Oversized: 1, Sizes: []runs.Spill{{Records: 1, Bytes: 181000000}}}},
		{`bufstart = 0; bufend = 5000000; bufvoid = 99614720
kvstart = 262144; kvend = 196608; length = 327680
Finished spill 1`, setting.Settings{SortMB: 100, RecordPercent: 0.05}, runs.SpillLog{Spills: 2, Sizes: []runs.Spill{{Records: 262144, Bytes: 5000000}}}},
	}
	for _, tt := range tests {
		if r := readJob(t, tt.text); !r.OneTask || r.Conf.Settings.Values != tt.settings ||
			!cmp.Equal(r.SpillLog, tt.spills) {
			t.Errorf("got %+v and %+v from:\n%s", r.Conf.Settings.Values, r.SpillLog, tt.text)
		}
	}
}

func TestLocalRunnerLogsTasksBeforeTheJob(t *testing.T) {
	log := fixture(t, "job.log")
	end := from(log, "24/03/05 10:01:03")
	r := readJob(t, strings.ReplaceAll(upTo(log, end)+fixture(t, "map.log")+end, "1700000000000", "local42"))
	if !r.Local || r.OneTask || r.Maps != 22 || r.Totals.Get(runs.SpilledRecords) != 36000 ||
		len(r.MapTasks) != 1 || r.Conf.Settings.Values.SortMB != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestRefusals(t *testing.T) {
	log, mapLog := fixture(t, "job.log"), fixture(t, "map.log")
	tests := []struct{ name, text, want string }{
		{"cut short", upTo(log, "\t\tMap output bytes"), `log:8: the counters lack "Map output bytes", "Spilled Records"`},
		{"no counters yet", upTo(log, "24/03/05 10:01:03"), "mapred job -history job_1700000000000_0007"},
		{"negative", strings.Replace(log, "=36000", "=-36000", 1), "log:25: Spilled Records is -36000"},
		{"huge", strings.Replace(log, "=36000", "=99999999999999999999999", 1), "larger than any job can count"},
		{"rounded", strings.Replace(log, "=36000", "=3.6e4", 1), `log:25: Spilled Records is "3.6e4"`},
		{
			"bytes in no records", strings.Replace(log, "output records=12000", "output records=0", 1),
			"1200000 bytes in no records",
		},
		{
			"native", strings.Replace(mapLog, "MapTask$MapOutputBuffer", "nativetask.NativeMapOutputCollectorDelegator", 1),
			"log:7: the native collector",
		},
		{
			"reducer", strings.Replace(from(mapLog, "Final Counters"), "_m_", "_r_", 1),
			"reduce task's log, which holds no map counters",
		},
		{"Tez", "[INFO] [TezChild] |dflt.DefaultSorter|: Finished spill 0", "Tez's: it is not a MapReduce job"},
		{"Spark", "INFO SparkContext: Running\nINFO Committer: job_202401011200_0001", "Spark's: it is not a MapReduce job"},
		{
			"Hive", "Starting Job = job_1700000000000_0001, Tracking URL\nEnded Job = job_1700000000000_0002",
			"the jobs are job_1700000000000_0001, job_1700000000000_0002",
		},
		{"Pig", "HadoopVersion\tPigVersion\nTotal records proactively spilled: 5", `Pig does not print "Map output records"`},
		{"columns in another order", "Map output records\t9\t9\t0", `log:1: the row of "Map output records" cannot be read`},
		{"a spreadsheet's rounding", "Spilled Records\t2.4E+4\t1.2E+4\t3.6E+4", "Map, Reduce and Total, as whole numbers"},
		{
			"one bad row in a table", "Map output records|9|0|9\nSpilled Records|0|0|0\nCombine input records|?|0|9",
			`log:3: the row of "Combine input records"`,
		},
		{
			"Spark's master", "AM Container for appattempt_1_1_000002 exited with exitCode: -104\nat org.apache.spark.Client",
			"Spark's: it is not a MapReduce job",
		},
		{
			"Hive's backup task", "FAILED: Execution Error, return code 3 from exec.mr.MapredLocalTask\n" +
				"ATTEMPT: Execute BackupTask: exec.mr.MapRedTask", "Hive does not print",
		},
		{"prose", "hello", "it holds no map counters"},
		{"an endless line", strings.Repeat("x", 5*units.MiB), "log:1: the line is longer than 4 MiB"},
	}
	for _, tt := range tests {
		if _, err := readJobs(tt.text); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.name, err, tt.want)
		}
	}
}

func TestBlockCutInItsLastValueWarns(t *testing.T) {
	if r := readJob(t, upTo(fixture(t, "job.log"), "00\n\t\tShuffled")); len(r.Warnings) == 0 ||
		!strings.Contains(r.Warnings[0], "cut short") {
		t.Errorf("warnings are %q", r.Warnings)
	}
}

func TestAFailurePastedFromAWebPage(t *testing.T) {
	const log = "Task Id : attempt_1700000000000_0003_m_000000_0, Status : FAILED\nError: Java heap space"
	parts, err := read("job.log", strings.NewReader(strings.ReplaceAll(log, " ", "\u00a0")))
	if err != nil || parts[0].Failures[0].Cause != memory.OutOfHeap {
		t.Errorf("got %+v, %v", parts, err)
	}
}

func TestPlans(t *testing.T) {
	for line, want := range map[string]launch.Plan{
		"input.FileInputFormat: Total input files to process : 3":         {},
		"mapred.FileInputFormat: Total input files to process : 3":        {Input: launch.OldAPIFiles},
		"input.CombineFileInputFormat: DEBUG: Terminated node allocation": {Input: launch.CombinedFiles},
		`RegionSizeCalculator: Calculating region sizes for table "t".`:   {Input: launch.Table},
		"packageJobJar: [] [streaming.jar]":                               {Launcher: launch.Streaming},
		"Starting Job = job_1700000000000_0001, Tracking URL":             {Launcher: launch.Hive},
		"mapreduce.ImportJobBase: Beginning import of t":                  {Launcher: launch.Sqoop, Input: launch.Database},
		"org.apache.pig.MapRedUtil - Total input paths (combined) to process : 2": {
			Launcher: launch.Pig, Input: launch.PigFiles,
		},
	} {
		r := readJob(t, line+"\nRunning job: job_1700000000000_0001\n"+
			"Map output records=1\nMap output bytes=9\nInput split bytes=120\nSpilled Records=2")
		if r.Plan != want || r.Totals.Get(runs.SplitBytes) != 120 {
			t.Errorf("%s: %+v, want %+v", line, r.Plan, want)
		}
	}
}

func TestTheMastersMessageBlamesNoTask(t *testing.T) {
	const (
		retry  = "Task Id : attempt_1700000000000_0003_m_000000_0, Status : FAILED\n"
		master = "AM Container for appattempt_1700000000000_0003_000002 exited with  exitCode: -104\n"
		killed = "Container [pid=1,containerID=container_1700000000000_0003_02_000001] is running beyond physical " +
			"memory limits. Current usage: 2.0 GB of 2 GB physical memory used\n"
		wrapped = "[2024-05-06 10:05:00] INFO - "
	)
	for _, text := range []string{
		retry + master + killed, retry + wrapped + killed,
		retry + wrapped + master + wrapped + killed + wrapped + "OutOfMemoryError at impl.MapTaskImpl",
	} {
		r := readJob(t, text)
		want := []memory.Failure{{Attempts: 1}, {Cause: memory.MasterKilled, Attempts: 1, UsedMB: 2048}}
		if !cmp.Equal(r.Failures, want) || r.Killed.Keys != setting.Keys(setting.AppMasterMB) {
			t.Errorf("got %+v and %v from:\n%s", r.Failures, r.Killed, text)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		fixture(f, "job.log"), fixture(f, "map.log"), hadoop1,
		"<table><tr><td>Spilled Records<td>1<td>2<td>3",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		jobs, err := readJobs(text)
		if _, worded := errors.AsType[*runs.Error](err); err != nil && !worded {
			t.Errorf("error %v has no place", err)
		}
		for _, r := range jobs {
			if r.Maps < runs.Unknown || r.Maps != runs.Unknown && len(r.MapTasks) > r.Maps ||
				r.Totals.Get(runs.SpilledRecords) < 0 {
				t.Errorf("impossible run %+v", r)
			}
		}
	})
}

func Example() {
	var log console.Log
	log.Add("paste", strings.NewReader(`
		Launched map tasks=24
		Launched reduce tasks=6
		Map output records=42,000,000
		Map output bytes=412,000,000
		Spilled Records=84,000,000
		Shuffled Maps =110`))
	parts, _ := log.Parts()
	run, _ := runs.Merge(parts)
	err := run.Complete()
	fmt.Println(run.Maps, run.Reducers, run.Totals.Get(runs.SpilledRecords), err)
	// Output: 22 5 84000000 <nil>
}
