package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A saying is what a command must say, and must not. Both are regular expressions.
type saying struct{ line, says, never string }

func checkSayings(t *testing.T, all []saying) {
	for _, c := range all {
		t.Run(c.line, func(t *testing.T) {
			line := c.line
			if !strings.HasPrefix(line, "predict") {
				line += " --no-files"
			}
			text, _ := spillway(t, line)
			if !regexp.MustCompile(c.says).MatchString(unwrapped(text)) ||
				c.never != "" && regexp.MustCompile(c.never).MatchString(unwrapped(text)) {
				t.Errorf("want %q, and never %q:\n%s", c.says, c.never, text)
			}
		})
	}
}

const (
	setsReducers = `job\.reduces=|default_parallel`
	setsSplits   = `split\.m\w+=`
)

func TestAdviceIsWhatTheJobObeys(t *testing.T) {
	t.Chdir("testdata/cases/advice")
	checkSayings(t, []saying{
		{"sweep total-order", "partition file holds the ranges of exactly today's reducers", setsReducers},
		{"sweep hive-order-by", "Hive fixes a stage at one reducer", setsReducers + "|setCombinerClass"},
		{"sweep ../../../../lab/testdata/times/score/as-is-1", `job\.reduces=2.* a global order or a top N`, ""},
		{"sweep ../yarn/terasort --grid reducers=4,8", `^(Keep|Chang|\d)`, "partition file"},
		{"sweep pig-reducers", "SET default_parallel 4;", `job\.reduces|-D `},
		{"sweep hive-tiny-maps", `SET \S+minsize\.per\.node=\d+; SET \S+minsize\.per\.rack=`, `minsize=|-D `},
		{"sweep nline", "linespermap", setsSplits},
		{"sweep streaming-map-skew", `mapreduce\.job\.maps=4`, "maxsize"},
		{"sweep small-files -D split=64m", "makes no difference", ""},
		{"sweep old-key-buffer --objective map-time", `driver may set mapreduce\.task\.io\.sort\.mb`, `-D \S+sort\.mb`},
		{"sweep hive-killed.log", `SET mapreduce\.map\.memory\.mb=1280;`, "hadoop jar|-D "},
		{"sweep hadoop1-reduce.log", `mapred\.reduce\.child\.java\.opts`, `mapreduce\.|yarn\.`},
	})
	for input, want := range map[string]string{
		"total-order --set reducers=4": "partition file", "nline --grid split=32m,64m": "NLine",
	} {
		if got := refusal(t, "sweep --no-files "+input); !strings.Contains(got, want) {
			t.Errorf("%s: %s", input, got)
		}
	}
}

func TestPredictCreditsOnlyKeysThatTheJobObeys(t *testing.T) {
	t.Chdir("testdata/cases/advice")
	const split = " -D mapreduce.input.fileinputformat.split."
	checkSayings(t, []saying{
		{"predict streaming-map-skew" + split + "maxsize=2m", "has 4 maps", ""},
		{"predict streaming-map-skew -D mapreduce.job.maps=12", "has 12 maps", ""},
		{"predict streaming-map-skew -D split=1m", "has 12 maps", ""},
		{"predict pig-reducers -D mapreduce.job.reduces=4", "and 1 reducer,", ""},
		{"predict pig-reducers -D default_parallel=4", "and 4 reducers,", ""},
	})
	var stderr strings.Builder
	run(t.Context(), strings.Fields("predict hive-tiny-maps"+split+"maxsize=64m"), nil, io.Discard, &stderr)
	if !strings.Contains(stderr.String(), "minsize.per.node") {
		t.Errorf("one key of three gets the warnings %q", &stderr)
	}
}

// A SET line reaches every job of a query, so what one is told must be safe for the others.
func TestAdviceForOneStageIsSafeForTheOthers(t *testing.T) {
	checked := 0
	for _, script := range []string{"q18", "join"} {
		stages := glob(t, "testdata/cases/engines/"+script+"/*.jhist.gz")
		for _, stage := range stages {
			a := decoded[sweepPromises](t, "sweep --no-files --objective disk", stage)
			for _, p := range append(a.Offers, a.Recommended) {
				var flags string
				for _, property := range p.Configuration {
					flags += " -D " + property.Name + "=" + property.Value
				}
				for _, other := range stages {
					if checked += len(flags); decoded[promise](t, "predict", other, flags).Hazard != "safe" {
						t.Errorf("%s is told%s, which endangers %s", stage, flags, other)
					}
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no stage got any settings")
	}
}

func TestNoStepOrCureIsLost(t *testing.T) {
	const (
		tiny = "cluster: {nodes: 1, node_memory: 9g}\n" +
			"maps: {tasks: 400, input: 4m, input_records: 9000, output: 4m, record_size: 100}\n"
		spilling = "hardware: hdd\nmaps: {tasks: 9, output: 200m, record_size: 100}\nmemory: {mapper: 100}\n"
	)
	t.Chdir("testdata/cases/yarn")
	checkSayings(t, []saying{
		{"sweep " + scenarioFile(t, tiny+"launch: {set_in_code: [split]}"), `maxsize=\d+ and \S+minsize=\d+ there`, ""},
		{"sweep waves-6g --set slowstart=0", `waiting_reducers.*completedmaps=0\.95`, "recommended settings cure"},
		{"sweep ../unsafe/streaming-peak", "Once the job is safe, the cure saves", `by -\d`},
		{
			"compare " + scenarioFile(t, spilling+"launch: {launcher: hive}") + " " + scenarioFile(t, spilling),
			`One for all .*: Start the query with SET .*: Set mapreduce`, "",
		},
	})
	out := t.TempDir()
	if spillway(t, "sweep ../deaths/hive-refused.txt --out", out); !strings.Contains(read(t, out+"/hive.sql"), "-Xmx") {
		t.Error("hive.sql lacks the step by hand")
	}
}

func TestTrialsAndCuresAreAsSafeAsTheRecommendation(t *testing.T) {
	t.Chdir("testdata/cases/advice")
	const smallerContainer = `(memory\.mb|resource\.memory)=(512|1024|1536|2048)\b`
	checkSayings(t, []saying{
		{"sweep final-heap", "slowstart", smallerContainer},
		{"sweep ../unsafe/set-in-code", "^Keep", smallerContainer},
		{"sweep ../unsafe/resource-key-alt", "do not prove that size safe", smallerContainer},
		{"sweep pig-reducers", "Each set of settings here is an alternative", ""},
		{"compare across-driver-heap --across nodes=2,4", `(driver may set mapreduce\.map\.java\.opts.*){2}`, ""},
		{"sweep ../unsafe/peak.log", `by hand - If \S+ has no -Xmx, add -Xmx3277m.*memory\.mb=5632`, `-D \S+memory\.mb`},
		{"predict ../unsafe/peak.log -D map-container=5632 -D map-heap=3277", "^A map takes", "What ails"},
		{"compare ../yarn/terasort ../yarn/passing-table", "One for all - Keep the current", ""},
		{"compare ../yarn/spill-limit ../yarn/spill-limit", "One for all - Keep the current", ""},
		{"sweep short-job", "^Keep.*does not pay for the memory", "Add these"},
		{"sweep old-import.yaml", "empty_reducers", "at risk"},
	})

	// On Java 11 this heap has 6,552 regions, and each map output takes one.
	a := decoded[answer](t, "sweep --no-files g1-java11.yaml")
	const outputMB, regions = 0.52, 6552
	if kept := a.to("reduce.shuffle.input.buffer.percent") * a.to(reduceHeap) / outputMB; kept > regions {
		t.Errorf("%g outputs may be in memory", kept)
	}
}

// smallMapsLog has a clock, and 900 maps of 64 MiB that are mostly start-up.
func smallMapsLog(t *testing.T) string {
	const prefix = "2025-05-06 10:%02d:00,000 INFO mapreduce.Job: "
	log := fmt.Sprintf(prefix+"Running job: job_1700000000000_0001\n", 0)
	for minute := 0; minute <= 25; minute++ {
		log += fmt.Sprintf(prefix+" map %d%% reduce 0%%\n", minute, 4*minute)
	}
	log += fmt.Sprintf(prefix+" map 100%% reduce 100%%\n"+prefix+"Job job_1700000000000_0001 completed successfully\n", 26, 26) + `
	Launched map tasks=900
	Launched reduce tasks=1
	Total time spent by all map tasks (ms)=11700000
	Total time spent by all reduce tasks (ms)=50000
	Map input records=3000000
	Map output records=20000
	Map output bytes=1000000
	Reduce input records=20000
	Spilled Records=40000
	CPU time spent (ms)=7000000
	Bytes Read=60397977600
`
	path := filepath.Join(t.TempDir(), "small-maps.log")
	if err := os.WriteFile(path, []byte(log), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnswersAreInTheUsersTerms(t *testing.T) {
	smallMaps := smallMapsLog(t)
	t.Chdir("testdata/cases/advice")
	checkSayings(t, []saying{
		{"sweep " + smallMaps + " --grid split=64m,256m,512m,1g", `^Changing \S+ cuts job time by \d+% \(26 min to`, ""},
		{"sweep " + smallMaps, `tiny_maps.*split\.minsize=`, ""},
		{"sweep many-spills.txt", `fit the processor's cache.*3\.4 records for each.*spill once from a sort buffer of`, ""},
		{"sweep one-map.log", `too_few_maps.*runs for 59 min`, "othing to tune"},
		{"predict rotated", "the job 224 s", ""},
		{"predict local-nine-maps.log", "has 9 maps, .* and 1 reducer", ""},
	})
}

// A buffer that needs a larger container is ranked lower, and its seconds stay what they are.
func TestNoPenaltyIsShownAsATime(t *testing.T) {
	job := scenarioFile(t, "maps: {tasks: 8, output: 2g, record_size: 100}\nmemory: {mapper: 420}")
	text, _ := spillway(t, "sweep --no-files --format csv --objective map-time --max-container 4g", job,
		"--grid buffer=400,401 --grid map-container=1g,2g")
	rows := strings.Fields(text)
	column := func(row int, name string) (v float64) {
		before, _, _ := strings.Cut(rows[0], name)
		_, _ = fmt.Sscan(strings.Split(rows[row], ",")[strings.Count(before, ",")], &v)
		return v
	}
	if column(4, mapContainer) != 2*column(1, mapContainer) || math.Abs(column(4, "cost")/column(1, "cost")-1) > 0.03 {
		t.Error(text)
	}
}

func TestAReasonNamesWhatGains(t *testing.T) {
	// Twelve maps crowd two cores, and a larger container leaves room for fewer.
	job := scenarioFile(t, "maps: {tasks: 48, output: 300m, record_size: 100}\nmemory: {mapper: 700}\n"+
		"settings: {reducers: 16}\nhardware: hdd\ncluster: {nodes: 1, node_memory: 14g, cores: 2}")
	checkSayings(t, []saying{{"sweep " + job + " --max-container 4g", "Fewer maps share a node", `map\.memory\.mb \(.{12}\): It makes room`}})
}

func TestFleetTellsJobsApartAndListsTheDead(t *testing.T) {
	t.Chdir("testdata/cases/advice")
	checkSayings(t, []saying{
		{"fleet fleet-streaming", "of 3 recurring jobs", ""},
		{"fleet ../engines/q18", "of 5 recurring jobs", ""},
		{"fleet ../engines/join", "of 4 recurring jobs", ""},
		{"fleet ../yarn", `_0017\).*Remedy: Set .*_0016\).*Remedy: Set .*_0014\).*Remedy: Set `, ""},
		{"fleet ../yarn/big-container", `Sets itself: .*mapreduce\.map\.memory\.mb=`, ""},
	})
	if _, status := spillway(t, "fleet ../yarn --no-files --fail-on failure"); status != exitDiagnosed {
		t.Errorf("three dead runs give status %d", status)
	}
	swept := decoded[struct {
		Job struct {
			MBSeconds float64 `json:"mb_seconds"`
		}
	}](t, "predict ../yarn/terasort").Job.MBSeconds
	if used := decoded[plan](t, "fleet --no-files ../yarn/terasort").Used * 1024 * 3600; !within(used, swept, 0.03) {
		t.Errorf("fleet counts %g MiB-seconds, and predict %g", used, swept)
	}
}

func TestDeathsHaveTheirCause(t *testing.T) {
	t.Chdir("testdata/cases/deaths")
	const master = `yarn\.app\.mapreduce\.am\.resource\.mb=`
	checkSayings(t, []saying{
		{"sweep timeout", `timed out.*mapreduce\.task\.timeout`, ""},
		{"sweep timeout-3x.log", `timed out.*mapreduce\.task\.timeout`, ""},
		{"sweep connect-timeout.log", "threw an exception", `task\.timeout`},
		{"sweep refused", `container_refused.*7000 MiB.*6144 MiB.*map\.memory\.mb=6144`, ""},
		{"sweep map-capability.log", `container_refused.*16384 MiB.*8192 MiB.*map\.memory\.mb=8192`, ""},
		{"sweep hive-refused.txt", `container_refused.*1536 MiB.*1285 MiB.*SET ` + master + "1285;", ""},
		{"sweep rest-refused", `container_refused.*16384 MiB.*8192 MiB.*reduce\.memory\.mb=8192`, ""},
		{"sweep master-killed-after-retry.log", "master_killed.*" + master + "4096", `map\.memory\.mb=`},
		{"sweep am-diagnostics.txt", "master_killed.*" + master + "2048", ""},
		{"sweep hive-mapjoin-cli.txt", `local_task_failed.*hive\.auto\.convert\.join=false.*HADOOP_HEAPSIZE`, ""},
		{"sweep direct-memory-17.log", "direct memory.*MaxDirectMemorySize", "-Xmx"},
		{"sweep reducer-named.log", "failed it is reducer 0", ""},
	})
}
