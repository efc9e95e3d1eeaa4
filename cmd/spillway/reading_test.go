package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A reading is what these tests take from a prediction's JSON.
type reading struct {
	Map, Reduce struct {
		Tasks    int
		Counters struct {
			Records float64 `json:"MAP_OUTPUT_RECORDS"`
			Spilled float64 `json:"SPILLED_RECORDS"`
		}
	}
	Settings struct {
		Buffer      int     `json:"mapreduce.task.io.sort.mb"`
		RecordShare float64 `json:"io.sort.record.percent"` // only Hadoop 1 has it
		Heap        string  `json:"mapreduce.map.java.opts"`
	}
	Warnings, Notes []string
}

func refusal(t *testing.T, line string) string {
	t.Helper()
	var out strings.Builder
	if run(t.Context(), strings.Fields(line), nil, &out, &out) == exitDone {
		t.Errorf("spillway %s is not refused", line)
	}
	return out.String()
}

func TestCountersAsPeopleHaveThem(t *testing.T) {
	t.Chdir("testdata/cases/reading")
	for _, c := range []struct {
		input                         string
		maps, reducers, hadoop1Buffer int
		records, spilled              float64
		warning                       string
	}{
		{"framework-group-only.log", 20, 10, 0, 20e6, 40e6, "20 maps × 10 reducers"},
		{"framework-group-only.log --maps 40", 40, 5, 0, 20e6, 40e6, ""},
		{"framework-group-only.log --ran reducers=4", 50, 4, 0, 20e6, 40e6, ""},
		{"four-counters.txt --maps 1", 1, 1, 0, 5e6, 0, ""},
		{"bold-table.md", 2, 1, 0, 1e6, 2e6, ""},
		{"colon-counters.ipynb", 4, 1, 0, 1e6, 2e6, ""},
		{"one-line.ipynb", 4, 1, 0, 1e6, 2e6, ""},
		{"hadoop1-jul.log", 1, 1, 100, 1e6, 3e6, ""},
		{"local-cut-log.log", 8, 1, 3, 1e6, 0, "at least 8 maps"},
		{"local-cut-log.log --maps 9", 9, 1, 3, 1e6, 0, ""},
		{"jul-no-bufstart.log", 8, 1, 3, 1e6, 0, "at least 8 maps"},
	} {
		for _, input := range []string{c.input, imported(t, c.input)} {
			r := decoded[reading](t, "predict", input)
			if r.Settings.RecordShare == 0 {
				r.Settings.Buffer = 0
			}
			spilled := r.Map.Counters.Spilled + r.Reduce.Counters.Spilled
			if r.Map.Tasks != c.maps || r.Reduce.Tasks != c.reducers || r.Settings.Buffer != c.hadoop1Buffer ||
				r.Map.Counters.Records != c.records || c.spilled > 0 && !within(spilled, c.spilled, 0.01) ||
				c.warning != "" && !mentions(r.Warnings, c.warning) || c.warning == "" && mentions(r.Warnings, "Shuffled Maps") {
				t.Errorf("%s: %+v", c.input, r)
			}
		}
	}
}

func TestANumberOfMapsThatCannotBe(t *testing.T) {
	t.Chdir("testdata/cases/reading")
	for line, want := range map[string]string{
		"four-counters.txt":                 "--maps",
		"framework-group-only.log --maps 7": "maps × reducers",
		"local-cut-log.log --maps 7":        "at least 8 maps",
		"../yarn/terasort --maps 7":         "it shows 16 maps",
		"terasort --maps 7":                 "states its own maps",
	} {
		if got := refusal(t, "predict "+line); !strings.Contains(got, want) {
			t.Errorf("%s: %s", line, got)
		}
	}
}

func TestOtherNamesOfSettings(t *testing.T) {
	for _, ran := range []string{
		"mapreduce.map.java.opts.max.heap=819", "mapreduce_map_java_opts_max_heap=858993459",
		"map-heap=819 --ran mapreduce.job.queuename=etl --ran mapreduce.job.maps=2",
	} {
		if r := decoded[reading](t, "predict testdata/weblogs.log --ran", ran); r.Settings.Heap != "-Xmx819m" {
			t.Errorf("%s: the heap is %q", ran, r.Settings.Heap)
		}
	}
}

func scenarioFile(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "job.yaml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFirstScenarioIsToldWhereItsKeysBelong(t *testing.T) {
	got := refusal(t, "predict testdata/cases/reading/first-try.yaml")
	for _, want := range []string{
		"its keys are tasks, input", "settings: {reducers:", "maps: {input:", "maps: {output:", "maps: {record_size:",
		"settings: {io.sort.mb:", "settings: {mapreduce.map.memory.mb:", "cluster: {nodes:", "the size of one task",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestScenariosAsPeopleTypeThem(t *testing.T) {
	const maps = "maps: {tasks: 10, output: 200m, record_size: 100}\n"
	for text, seconds := range map[string]float64{
		maps + "map_seconds: 3m": 180, maps + "map_seconds: 95.5s": 95.5, maps + "map_seconds: 1mins, 35sec": 95,
		strings.ReplaceAll("# mine\nmap_seconds: 60\n"+maps, "\n", "\r"): 60,
	} {
		if p := decoded[forecast](t, "predict", scenarioFile(t, text)); !within(p.Map.Seconds, seconds, 0.01) {
			t.Errorf("%q: a map takes %g s", text, p.Map.Seconds)
		}
	}
	for text, want := range map[string]string{
		strings.Replace(maps, "10,", "3.000,", 1):            "3 or 3000",
		maps + "settings: {mapreduce.task.io.sort.mbb: 200}": "did you mean mapreduce.task.io.sort.mb?",
		maps + "map_seconds: 3 weeks":                        "not a time",
	} {
		if got := refusal(t, "predict "+scenarioFile(t, text)); !strings.Contains(got, want) {
			t.Errorf("%q: %s", text, got)
		}
	}
	secret := scenarioFile(t, maps+"settings: {fs.s3a.secret.key: hunter2}")
	if text, _ := spillway(t, "predict", secret); !strings.Contains(text, "fs.s3a.secret.key is not a setting") ||
		strings.Contains(text, "hunter2") {
		t.Error(text)
	}
}

func TestTheOldAPIIsGivenItsNumberOfMaps(t *testing.T) {
	const input = "testdata/cases/reading/old-api"
	for _, input := range []string{input, imported(t, input)} {
		a := decoded[answer](t, "sweep --no-files --set split=64m", input)
		tasks := decoded[forecast](t, "predict --set split=64m", input).Map.Tasks
		i := slices.IndexFunc(a.Configuration, func(p property) bool { return p.Name == "mapreduce.job.maps" })
		if i < 0 || !a.leaves("maxsize") || a.leaves("split.minsize=67108864") ||
			!within(atof(t, a.Configuration[i].Value), float64(tasks), 0.05) {
			t.Errorf("for %d maps: %s", tasks, a.pasted())
		}
	}
}

func atof(t *testing.T, text string) float64 {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestAShellTakesTheFlagsFile(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	const job = "maps: {output: 1g, record_size: 100}\nmemory: {mapper: 100}\nsettings: {vmem-check: false}\n"
	const sharedFlags = "launch: {map_jvm: {flags_in: mapred.child.java.opts, other_flags: true, has_xmx: true}}\n"
	dir := t.TempDir()
	for text, want := range map[string]string{
		job:               "-D|mapreduce.task.io.sort.factor=64|-D|mapreduce.map.memory.mb=875|",
		job + sharedFlags: "-conf|" + filepath.Join(dir, "job-conf.xml") + "|",
	} {
		spillway(t, "sweep --image svg --grid minspills=3 -D factor=64 -D map-heap=700 --out", dir, scenarioFile(t, text))
		words := `printf '%s|' $(cat "$0")`
		got, err := exec.CommandContext(t.Context(), "sh", "-c", words, filepath.Join(dir, "flags.txt")).Output()
		if string(got) != want {
			t.Errorf("got %s, want %s; %v", got, want, err)
		}
	}
	dir = filepath.Join(dir, "two words")
	args := []string{"sweep", "--image", "svg", "-D", "map-heap=700", "--out", dir, scenarioFile(t, job+sharedFlags)}
	status := run(t.Context(), args, nil, io.Discard, io.Discard)
	if _, err := os.Stat(filepath.Join(dir, "flags.txt")); err == nil || status != exitDone {
		t.Errorf("a shell would split the path in two, yet the file is written; status %d", status)
	}
}

func TestAnAddressWithoutItsStart(t *testing.T) {
	for _, address := range []string{"me:hunter2@jhs:19888/jobhistory", "jhs/jobhistory/job/job_1700000000000_0001"} {
		if got := refusal(t, "predict "+address); !strings.Contains(got, "http://") || strings.Contains(got, "hunter2") {
			t.Errorf("%s: %s", address, got)
		}
	}
}
