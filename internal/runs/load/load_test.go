package load_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"spillway/internal/runs"
	"spillway/internal/runs/load"
	"spillway/internal/runs/runstest"
	"spillway/internal/units"
	"spillway/model/setting"
)

func jobLog(number, spilled int) string {
	return fmt.Sprintf("Running job: job_1700000000000_%04d\nMap output records=100\nMap output bytes=900\nSpilled "+
		"Records=%d\nShuffled Maps =6\n", number, spilled)
}

func site(name, value string) string {
	return fmt.Sprintf("<configuration><property><name>%s</name><value>%s</value></property></configuration>", name, value)
}

const scenario = "# Spilled Records=12 in a <configuration>\nMaps:\n  count: 4\n"

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, input string, opts load.Options) load.Input {
	t.Helper()
	in, err := load.Open(t.Context(), input, opts)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text) // a buffer takes it all
	w.Close()
	return b.String()
}

func TestEveryFileOfARecordingAgrees(t *testing.T) {
	dirs, _ := filepath.Glob("../../../scenarios/testdata/recordings/*/run-?")
	if len(dirs) == 0 {
		t.Fatal("no recordings")
	}
	for _, dir := range dirs {
		whole := open(t, dir, load.Options{}).Run
		printed := open(t, filepath.Join(dir, "counters.txt"), load.Options{}).Run
		history, err := load.History(t.Context(), filepath.Join(dir, "job.jhist"))
		if err != nil {
			t.Fatal(err)
		}
		spilled := history.MapTotals.Get(runs.SpilledRecords) + history.ReduceTotals.Get(runs.SpilledRecords)
		if printed.Maps != len(history.MapTasks) || printed.Reducers != len(history.ReduceTasks) ||
			printed.Totals.Get(runs.SpilledRecords) != spilled ||
			whole.Conf != history.Conf || whole.Conf.Settings.Values.Task[setting.Map].HeapMB != 820 ||
			whole.Hadoop != setting.Hadoop3 || len(whole.Warnings) > 0 {
			t.Errorf("%s:\nfolder %+v\nconsole %+v", dir, whole, printed)
		}
	}
}

func TestEncodings(t *testing.T) {
	job := runstest.Job(2, 1)
	var history strings.Builder
	if err := runstest.Write(&history, &job, runstest.JSON); err != nil {
		t.Fatal(err)
	}
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	dir := t.TempDir()
	for _, text := range []string{
		jobLog(1, 200), history.String(),
		`<?xml version="1.0" encoding="UTF-16"?>` + site("io.sort.mb", "50"), scenario,
	} {
		describe := func(saved string) string {
			in := open(t, write(t, dir, "input.txt.gz", saved), load.Options{})
			return fmt.Sprint(in.Name, in.Run, string(in.Text))
		}
		for name, saved := range map[string]string{
			"gzip": gzipped(text), "BOM": "\ufeff" + text,
			"UTF-16": utf16(text), "both": gzipped(utf16(text)),
		} {
			if got, want := describe(saved), describe(text); got != want {
				t.Errorf("%s gives %s\nwant %s", name, got, want)
			}
		}
	}
}

func TestScenarioComesBackAsText(t *testing.T) {
	in := open(t, write(t, t.TempDir(), "etl-1.2.yaml", scenario), load.Options{})
	if in.Run != nil || string(in.Text) != scenario || in.Name != "etl-1.2" {
		t.Errorf("got %+v", in)
	}
}

func TestChoosingAJob(t *testing.T) {
	log := jobLog(2, 200) + jobLog(1, 300) + jobLog(1, 300) + jobLog(11, 400)
	for job, want := range map[string]string{
		"":                       "it holds 3 jobs; choose one, by position or id:\n  1  job_1700000000000_0002",
		"1":                      "spilled 200",
		"0001":                   "spilled 300",
		"11":                     "spilled 400",
		"job_1700000000000_0002": "spilled 200",
		"4":                      `"4" matches 0 of its 3 jobs`,
	} {
		in, err := load.Open(t.Context(), "-", load.Options{Job: job, Stdin: strings.NewReader(log)})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint("spilled ", in.Run.Totals.Get(runs.SpilledRecords))
		}
		if !strings.Contains(got, want) {
			t.Errorf("--job %q: got %s, want %q", job, got, want)
		}
	}
}

func TestFolderMergesOneRun(t *testing.T) {
	dir := t.TempDir()
	saveJob(t, dir, runstest.Binary)
	write(t, dir, "client.log",
		"Hadoop command-line option parsing not performed\nnumber of splits:99\nRunning job: job_1700000000000_0001\n")
	write(t, dir, "container_01/syslog", "Starting flush of map output\nFinished spill 0\n")
	write(t, dir, "yarn-site.xml", site("yarn.nodemanager.resource.memory-mb", "4096"))
	for name, text := range map[string]string{
		"README.md": "We moved to org.apache.spark.", "pom.xml": "<project><configuration/></project>",
		"job.jar":  "PK\x03\x04\x00",
		"etl.yaml": scenario, "spillway-out/recommended.xml": site("io.file.buffer.size", "1"), "empty": "",
	} {
		write(t, dir, name, text)
	}
	in := open(t, dir, load.Options{})
	if r := in.Run; in.Name != "sort" || r.Maps != 9 || len(r.MapTasks) != 9 ||
		!r.IgnoresFlags || r.OneTask || r.SpillLog.Spills != 1 ||
		r.Conf.NodeMemoryMB != 4096 || r.Conf.Settings.Values.SortMB != 100 ||
		r.Conf.Settings.Keys.Has(setting.FileBufferBytes) {
		t.Errorf("got %+v", r)
	}

	write(t, dir, "other.log", jobLog(2, 200))
	if _, err := load.Open(t.Context(), dir, load.Options{}); !strings.Contains(fmt.Sprint(err),
		"job_1700000000000_0002  100 map output records  in other.log") {
		t.Errorf("two jobs: got %v", err)
	}
}

func TestSiteFilesLieBeneathTheJobs(t *testing.T) {
	dir := t.TempDir()
	confs := []string{
		write(t, dir, "a.xml", site("io.sort.mb", "50")), write(t, dir, "b.xml", site("io.sort.mb", "60")),
		write(t, dir, "c.xml", site("mapreduce.job.reduces", "3")),
	}
	if c, err := load.Conf(t.Context(), 0, confs...); err != nil || c.Settings.Values.SortMB != 60 {
		t.Errorf("alone: got %+v, %v", c, err)
	}
	if r := open(t, saveJob(t, dir, runstest.JSON),
		load.Options{Conf: confs}).Run; r.Conf.Settings.Values.SortMB != 100 {
		t.Errorf("under a history: got %+v", r.Conf)
	}
	log := write(t, dir, "log", jobLog(1, 200))
	if r := open(t, log, load.Options{Conf: confs}).Run; r.Conf.Settings.Values.SortMB != 60 ||
		r.Reducers != runs.Unknown {
		t.Errorf("under a log: got %+v", r)
	}
	if r := open(t, log, load.Options{Conf: []string{filepath.Join(dir,
		"job_1700000000000_0001_conf.xml")}}).Run; r.Reducers != 1 || r.Maps != 6 {
		t.Errorf("with the job's own: %d maps, %d reducers", r.Maps, r.Reducers)
	}
	if r := open(t, confs[0], load.Options{}).Run; r.Maps != runs.Unknown || !r.Totals.Empty() ||
		r.Conf.Settings.Values.SortMB != 50 {
		t.Errorf("as the input: got %+v", r)
	}
}

func TestGzippedHistoryCutShort(t *testing.T) {
	job := runstest.Job(200, 1)
	var history strings.Builder
	if err := runstest.Write(&history, &job, runstest.Binary); err != nil {
		t.Fatal(err)
	}
	dir, packed := t.TempDir(), gzipped(history.String())
	write(t, dir, "job_conf.xml", site("mapreduce.job.dir", "/job_1700000000000_0009"))
	r, err := load.History(t.Context(), write(t, dir, "job.jhist.gz", packed[:len(packed)/2]))
	if err != nil || r.Status != runs.Unfinished || len(r.MapTasks) == 0 || !r.Totals.Empty() || len(r.Warnings) != 2 {
		t.Errorf("got %+v, %v; want warnings of the cut and of another job's configuration", r, err)
	}
}

func TestHistoryServer(t *testing.T) {
	replies := map[string]string{
		"job_1700000000000_0001": `{"job":{"id":"job_1700000000000_0001","name":"etl","state":"FAILED"}}`,
		"counters":               `{"jobCounters":{}}`,
		"conf":                   `{"conf":{"property":[{"name":"io.sort.mb","value":"50"}]}}`,
		"tasks":                  `{"tasks":null}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, replies[path.Base(r.URL.Path)])
	}))
	defer server.Close()
	in := open(t, strings.Replace(server.URL, "//", "//me:hunter2@", 1), load.Options{Job: "job_1700000000000_0001"})
	if in.Name != "etl" || in.Run.Status != runs.Failed || in.Run.Conf.Settings.Values.SortMB != 50 ||
		strings.Contains(in.Run.Source, "hunter2") {
		t.Errorf("got %+v", in.Run)
	}
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	for input, want := range map[string]string{
		filepath.Join(dir, "none"):       "check the path",
		t.TempDir():                      "it holds no history",
		write(t, dir, "empty", "\n"):     "it is empty",
		"hdfs://me:hunter2@namenode/job": "hdfs://: only local paths",
		write(t, dir, "zip", "PK\x00"):   "neither text nor a job history",
		write(t, dir, "large.yaml", scenario+strings.Repeat("#", units.MiB)):                 "larger than 1 MiB",
		write(t, dir, "bomb", gzipped("<configuration>"+strings.Repeat(" ", 60<<20))):        "larger than 32 MiB",
		write(t, dir, "bomb2", gzipped(strings.Repeat(strings.Repeat(" ", 1<<20)+"\n", 60))): "more than 500 times its size",
		write(t, dir, "cut.gz", gzipped(jobLog(1, 200))[:60]):                                "cannot be read",
	} {
		_, err := load.Open(t.Context(), input, load.Options{})
		if _, worded := errors.AsType[*runs.Error](err); !worded || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", filepath.Base(input), err, want)
		}
	}
}

func TestCancellingEndsAReadFromATerminal(t *testing.T) {
	terminal, keyboard := io.Pipe()
	defer keyboard.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		fmt.Fprintln(keyboard, "Counters: 49")
		cancel()
	}()
	if _, err := load.Open(ctx, "-", load.Options{Stdin: terminal}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{
		jobLog(1, 200), gzipped(jobLog(1, 200)), site("io.sort.mb", "50"),
		scenario, `{"job":{"id":"job_1_1"}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		in, err := load.Open(t.Context(), "-", load.Options{Stdin: strings.NewReader(text)})
		if _, worded := errors.AsType[*runs.Error](err); err != nil && !worded ||
			err == nil && (in.Run == nil) == (in.Text == nil) {
			t.Errorf("got %+v, %v", in, err)
		}
	})
}

func ExampleOpen() {
	in, err := load.Open(context.Background(), "../../../scenarios/testdata/recordings/job-skew/run-a", load.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	run := in.Run
	fmt.Printf("%s: %d maps spilled %d records from a buffer of %d MiB\n",
		in.Name, run.Maps, run.MapTotals.Get(runs.SpilledRecords), run.Conf.Settings.Values.SortMB)
	// Output: sort: 12 maps spilled 2074007 records from a buffer of 4 MiB
}

func saveJob(t *testing.T, dir string, format runstest.Format) string {
	t.Helper()
	path, err := runstest.Save(dir, new(runstest.Job(9, 1)), format, 0)
	if err != nil {
		t.Fatal(err)
	}
	return path
}
