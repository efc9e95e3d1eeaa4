package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A forecast is what these tests read of a prediction's JSON.
type forecast struct {
	Map, Job timing
	Reduce   struct {
		timing
		Waiting float64 `json:"waiting_seconds"`
	}
	Gain         float64
	GainInterval [2]float64 `json:"gain_interval"`
	Notes        []string
}

type timing struct {
	Tasks    int
	Seconds  float64
	Interval [2]float64 `json:"seconds_interval"`
}

type timedAnswer struct {
	Verdict                   string
	Current, Recommended, Try *forecast
	Configuration             []property
	Warnings                  []string
}

func within(got, want, share float64) bool { return math.Abs(got/want-1) <= share }

func mentions(sentences []string, words string) bool {
	return slices.ContainsFunc(sentences, func(s string) bool { return strings.Contains(s, words) })
}

// The runs in yarn/ are real, and so are the times wanted of them.
func TestJobTimes(t *testing.T) {
	t.Chdir("testdata/cases")
	for _, c := range []struct {
		input, flags                   string
		job, meanMap, reducer, allowed float64 // 0 is not checked
	}{
		{"yarn/terasort", "", 115.9, 15.6, 38.7, 0.03},
		{"yarn/terasort/console.log", "--nodes 1 --node-memory 6g", 117.7, 15.6, 0, 0.03},
		{"yarn/wordcount", "", 73.3, 34.9, 18.8, 0.03},
		{"yarn/waves-6g", "", 168.9, 23.7, 67.1, 0.03},
		{"yarn/waves-6g", "--nodes 1 --node-memory 12g", 81.5, 0, 0, 0.1},
		{"yarn/waves-6g", "-D slowstart=1", 135.6, 0, 0, 0.1},
		{"yarn/waves-12g", "--nodes 1 --node-memory 6g", 168.9, 0, 0, 0.1},
		// Its reducers wait for a service, and its mappers share their cores.
		{"../../" + studies + "sign/as-is-1", "--node-memory 4g", 60.6, 0, 0, 0.1},
		// Made up: 32 maps of 60 s, eight at a time, take as long in any container.
		{"unsafe/map-limit", "-D map-container=2048 -D map-heap=1638", 266, 60, 0, 0.03},
		{"times/heavy-reducers.log", "", 225, 15, 200, 0.03},
		{"times/heavy-reducers.log", "--nodes 4 --node-memory 8g", 225, 15, 200, 0.03},
		{"times/straggler-reducer.log", "--nodes 4 --node-memory 8g", 960, 60, 250, 0.03},
		{"times/from-memory.yaml", "", 0, 180, 0, 0.01},
	} {
		for _, input := range []string{c.input, imported(t, c.input)} {
			p := decoded[forecast](t, "predict", input, c.flags)
			got, want := [...]float64{p.Job.Seconds, p.Map.Seconds, p.Reduce.Seconds + p.Reduce.Waiting},
				[...]float64{c.job, c.meanMap, c.reducer}
			for i := range got {
				if want[i] > 0 && !within(got[i], want[i], c.allowed) {
					t.Errorf("%s %s: the job, a map and a reducer take %.1f s, want %g", c.input, c.flags, got, want)
					break
				}
			}
		}
	}
}

func TestMeasuredGainsLieInsideTheirIntervals(t *testing.T) {
	t.Chdir("testdata/cases")
	for _, c := range []struct {
		input, settings string
		gain            float64 // between medians of three runs
	}{
		{"yarn/terasort", "-D buffer=256", 0.12},
		{"yarn/wordcount", "-D buffer=16 -D threshold=0.5 -D factor=50", 0.019},
		{"yarn/wordcount", "-D buffer=400 -D threshold=0.9 -D factor=100", -0.089},
	} {
		a := decoded[timedAnswer](t, "sweep --no-files --grid minspills=3", roomy(t, c.input), c.settings)
		if i := a.Recommended.GainInterval; c.gain < i[0] || c.gain > i[1] {
			t.Errorf("%s %s: the gain of %g is outside %.3f", c.input, c.settings, c.gain, i)
		}
	}
}

// roomy imports a run, and states that its mapper needs little heap.
func roomy(t *testing.T, input string) string {
	path := imported(t, input)
	if err := os.WriteFile(path, []byte(read(t, path)+"memory: {mapper: 50 MiB}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEachInputFileEndsInAShortSplit(t *testing.T) {
	text, _ := spillway(t, "import testdata/cases/yarn/terasort/console.log")
	if !strings.Contains(text, "{tasks: 14, input: 128 MiB") || !strings.Contains(text, "{tasks: 2, ") ||
		strings.Contains(text, "invented_sizes") {
		t.Errorf("want 14 full maps and 2 short ones:\n%s", text)
	}
}

func TestAStragglerInAConsoleLogIsNoted(t *testing.T) {
	t.Chdir("testdata/cases/times")
	for input, want := range map[string]bool{"straggler-reducer.log": true, "heavy-reducers.log": false} {
		if notes := decoded[forecast](t, "predict", input).Notes; mentions(notes, "one reducer is taken") != want {
			t.Errorf("%s: %q", input, notes)
		}
	}
}

func TestCheckUsesTheRunsCluster(t *testing.T) {
	t.Chdir("testdata/cases")
	other := decoded[checked](t, "check --no-files yarn/waves-6g yarn/waves-12g")
	if job := other.Figures[len(other.Figures)-1]; job.Name != "job" || math.Abs(job.Error) > 0.1 ||
		!mentions(other.Warnings, "The run had 1 node with 10 GiB") {
		t.Errorf("%+v", other)
	}
	if five := decoded[checked](t, "check --no-files times/five-nodes.yaml yarn/terasort"); !mentions(five.Warnings,
		"so the prediction uses those. The scenario has 5 nodes") {
		t.Errorf("%q", five.Warnings)
	}
	own := decoded[checked](t, "check --no-files yarn/terasort yarn/terasort")
	for _, f := range own.Figures[len(own.Figures)-4:] {
		if math.Abs(f.Error) > 0.03 || len(own.Warnings) > 0 {
			t.Errorf("a run against itself: %s is %g off; %q", f.Name, f.Error, own.Warnings)
		}
	}
}

func TestStatedHardwareStands(t *testing.T) {
	t.Chdir("testdata/cases/times")
	for _, input := range []string{"from-memory.yaml", "hdd-map.yaml"} {
		if notes := decoded[forecast](t, "predict", input).Notes; !mentions(notes, "100 MiB/s of disk (hdd)") {
			t.Errorf("%s: %q", input, notes)
		}
	}
	// Most of the stated 180 s is unexplained, so one spill may save little or much.
	p := decoded[forecast](t, "predict from-memory.yaml -D buffer=900")
	if p.Map.Seconds < 150 || p.Map.Interval[1] < 2*p.Map.Interval[0] {
		t.Errorf("a map takes %g s, in %g", p.Map.Seconds, p.Map.Interval)
	}
}

func TestADiskChangesOnlyTheDisk(t *testing.T) {
	compared := decoded[struct{ Scenarios []timedAnswer }](t, "compare --no-files testdata/cases/yarn/terasort",
		"--variant today --variant ssd:hardware=ssd --variant hdd:hardware=hdd").Scenarios
	today, ssd, hdd := compared[0].Current, compared[1].Current, compared[2].Current
	if ssd.Job != today.Job || hdd.Job.Seconds <= today.Job.Seconds ||
		!mentions(compared[1].Warnings, "No gain: spills stay in the page cache") {
		t.Errorf("today %v, on an SSD %v, on a spinning disk %v; %q", today.Job, ssd.Job, hdd.Job, compared[1].Warnings)
	}
}

func TestASmallBufferThatNoRunHadIsATrial(t *testing.T) {
	t.Chdir("testdata/cases/yarn")
	for _, input := range []string{"wordcount/console.log", "wordcount"} {
		if a := decoded[timedAnswer](t, "sweep --no-files", input); a.Verdict != "keep" || a.Try == nil || a.Try.Gain < 0.03 {
			t.Errorf("%s: %s, with %v and the trial %+v", input, a.Verdict, a.Configuration, a.Try)
		}
	}
}

const studies = "../lab/testdata/times/"

type checked struct {
	Warnings []string
	Figures  []struct {
		Name  string
		Error float64
	}
}

func TestTwoRunsWithOtherSlotsAreBothReproduced(t *testing.T) {
	for study, other := range map[string]string{
		"wordcount": "node-3g-1", "terasort": "node-4g-1", "lookup": "node-10g-1", "narrow-parallel": "node-8g-1",
	} {
		pair := []string{studies + study + "/as-is-1", studies + study + "/" + other}
		both := imported(t, pair...)
		for _, run := range pair {
			figures := decoded[checked](t, "check --no-files", both, run).Figures
			if job := figures[len(figures)-1]; math.Abs(job.Error) > 0.1 {
				t.Errorf("%s: %s is %g off", run, job.Name, job.Error)
			}
		}
	}
}

// Maps that compute take half as long in containers twice as large, since half as many share a node.
func TestTwoLogsWithOtherContainersAreBothReproduced(t *testing.T) {
	const log = `2024-05-06 10:00:00,000 INFO mapreduce.Job: Running job: job_1700000000000_%[1]d
2024-05-06 10:02:50,000 INFO mapreduce.Job:  map 100%% reduce 0%%
2024-05-06 10:02:52,000 INFO mapreduce.Job: Job job_1700000000000_%[1]d completed successfully
2024-05-06 10:02:52,100 INFO mapreduce.Job: Counters: 8
	HDFS: Number of bytes read=3200000000
	Launched map tasks=32
	Total time spent by all map tasks (ms)=%[2]d
	Total megabyte-milliseconds taken by all map tasks=1310720000
	Map input records=32000000
	Map output records=32000000
	Spilled Records=0
	CPU time spent (ms)=600000
`
	var pair []string
	for _, containerMB := range []int{1024, 2048} {
		path := filepath.Join(t.TempDir(), "run.log")
		if err := os.WriteFile(path, fmt.Appendf(nil, log, containerMB, 1310720000/containerMB), 0o644); err != nil {
			t.Fatal(err)
		}
		pair = append(pair, path)
	}
	both := imported(t, pair...)
	for containerMB, want := range map[string]float64{"1024": 40, "2048": 20} {
		if p := decoded[forecast](t, "predict", both, "-D map-container="+containerMB); !within(p.Map.Seconds, want, 0.1) {
			t.Errorf("in %s MiB a map takes %g s, want %g", containerMB, p.Map.Seconds, want)
		}
	}
}

func TestCheckNoticesOtherSplits(t *testing.T) {
	got := decoded[checked](t, "check --no-files", studies+"terasort/as-is-1", studies+"terasort/splits-64m-1")
	if !mentions(got.Warnings, "--set split=") {
		t.Errorf("%q", got.Warnings)
	}
}

func TestIntervalsAllowForAWhatIf(t *testing.T) {
	p := decoded[forecast](t, "predict --nodes 1 --node-memory 8g", studies+"narrow-parallel/as-is-1/console.log.gz")
	if p.Job.Interval[1] < 65 {
		t.Errorf("a larger node with the same cores takes 65 s, and the log makes it %v", p.Job)
	}
	p = decoded[forecast](t, "predict --nodes 2", studies+"aggregate-one-core/as-is-1")
	if p.Job.Interval[1] < 67.5 {
		t.Errorf("on two nodes, which YARN filled unevenly, three runs took 67.5 to 87.4 s; the prediction is %v", p.Job)
	}
	p = decoded[forecast](t, "predict --nodes 3", studies+"aggregate/node-8g-1")
	if p.Job.Interval[1] < 1.3*p.Job.Seconds {
		t.Errorf("one wave on one node says little of the same wave on three: %v", p.Job)
	}
	width := func(flags string) float64 {
		i := decoded[forecast](t, "predict testdata/cases/yarn/terasort", flags).Job.Interval
		return math.Log(i[1] / i[0])
	}
	for _, flags := range []string{"--scale 100", "--node-cores 16"} {
		if width(flags) < math.Hypot(width(""), 0.23) { // errors add as squares
			t.Errorf("%s: the interval's logarithm is %g wide, and the run's own %g", flags, width(flags), width(""))
		}
	}
}

func TestANodeMustHoldTheMasterAndATask(t *testing.T) {
	var out strings.Builder
	args := strings.Fields("predict testdata/cases/yarn/terasort --node-memory 2g")
	if run(t.Context(), args, nil, &out, &out) == exitDone || !strings.Contains(out.String(), "application master") {
		t.Error(&out)
	}
}

func TestANearMissIsNeverDropped(t *testing.T) {
	const job = "../lab/testdata/safety/job-20/as-is-1"
	if a := decoded[answer](t, "sweep --no-files", job+"/console.log.gz"); !mentions(a.ByHand, "has no -Xmx") {
		t.Errorf("the heap may follow the container: %q", a.ByHand)
	}
	if a := decoded[timedAnswer](t, "sweep --no-files --node-memory 6g", job); !mentions(a.Warnings, "cannot grow") {
		t.Errorf("on a node that holds no larger container: %q", a.Warnings)
	}
}
