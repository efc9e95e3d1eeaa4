package main

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"spillway/internal/runs"
	"spillway/internal/runs/runstest"
	"spillway/internal/units"
)

// The oracle knows Hadoop's keys as strings, and uses nothing of packages launch, memory and setting.

// A trueJob is a job as Hadoop holds it, with what its tasks really used.
type trueJob struct {
	hadoop3, hidesFinal, failedAttempt bool
	launcher                           launcher
	conf                               map[string]string
	final, inCode                      map[string]bool
	outputMB, recordBytes              float64 // of each map
	usedMB                             map[string]float64
}

// A launcher is a way to start a job, with the keys by which it can be given other maps and reducers.
type launcher struct {
	conf              map[string]string
	streaming, script bool
	obeys             []string
}

const (
	maxSplitKey           = "mapreduce.input.fileinputformat.split.maxsize"
	minSplitKey           = "mapreduce.input.fileinputformat.split.minsize"
	reducesKey, formatKey = "mapreduce.job.reduces", "mapreduce.job.inputformat.class"
	library               = "org.apache.hadoop.mapreduce.lib."
)

var launchers = []launcher{
	{obeys: []string{maxSplitKey, minSplitKey, reducesKey}},
	{conf: map[string]string{formatKey: library + "input.NLineInputFormat"}, obeys: []string{reducesKey}},
	{
		conf:  map[string]string{formatKey: "org.apache.hadoop.hbase.mapreduce.TableInputFormat"},
		obeys: []string{reducesKey},
	},
	{
		conf:  map[string]string{"mapreduce.job.partitioner.class": library + "partition.TotalOrderPartitioner"},
		obeys: []string{maxSplitKey, minSplitKey},
	},
	{
		conf: map[string]string{
			"stream.map.streamprocessor": "map.py", "mapred.mapper.class": "org.apache.hadoop.streaming.PipeMapper",
		},
		streaming: true, obeys: []string{"mapreduce.job.maps", minSplitKey, reducesKey},
	},
	{
		conf:   map[string]string{"mapred.mapper.class": "org.apache.hadoop.hive.ql.exec.mr.ExecMapper"},
		script: true, obeys: []string{maxSplitKey, minSplitKey + ".per.node", minSplitKey + ".per.rack", reducesKey},
	},
	{
		conf:   map[string]string{"pig.script.id": "s"},
		script: true, obeys: []string{maxSplitKey, "pig.maxCombinedSplitSize", "default_parallel"},
	},
	{
		conf:  map[string]string{"mapreduce.job.map.class": "org.apache.sqoop.mapreduce.TextImportMapper"},
		obeys: []string{reducesKey},
	},
}

var sizesTasks = regexp.MustCompile(`(?i)split|parallel$|job\.(maps|reduces)$`)

const (
	bufferKey, thresholdKey = "mapreduce.task.io.sort.mb", "mapreduce.map.sort.spill.percent"
	shuffleKey, limitKey    = "mapreduce.reduce.shuffle.input.buffer.percent",
		"mapreduce.reduce.shuffle.memory.limit.percent"
	mergeKey, keptKey   = "mapreduce.reduce.shuffle.merge.percent", "mapreduce.reduce.input.buffer.percent"
	spillsKey, vmemKey  = "mapreduce.task.spill.files.count.limit", "yarn.nodemanager.vmem-check-enabled"
	virtualBeyondHeapMB = 1700
)

func (j *trueJob) number(key string) float64 {
	v, _ := strconv.ParseFloat(j.conf[key], 64)
	return v
}

func (j *trueJob) flags(side string) string {
	if own, ok := j.conf["mapreduce."+side+".java.opts"]; ok {
		return strings.ReplaceAll(own, "${mapred.child.java.opts}", j.conf["mapred.child.java.opts"])
	}
	return j.conf["mapred.child.java.opts"]
}

// flag returns the number in the last flag that starts so, or 0.
func (j *trueJob) flag(side, prefix string) (v float64) {
	for _, m := range regexp.MustCompile(prefix+`(\d+)`).FindAllStringSubmatch(j.flags(side), -1) {
		v, _ = strconv.ParseFloat(m[1], 64)
	}
	return v
}

// memory returns a task's heap, and the container that YARN grants it.
func (j *trueJob) memory(side string) (heap, granted float64) {
	heap, asked := j.flag(side, "-Xmx"), j.number("mapreduce."+side+".memory.mb")
	if heap == 0 {
		heap = math.Ceil(0.8*asked - 1e-6)
	} else if asked <= 0 {
		asked = math.Ceil(heap/0.8 - 1e-6)
	}
	step := j.number("yarn.scheduler.minimum-allocation-mb")
	return heap, math.Ceil(asked/step) * step
}

// left returns the heap that a task's own code has.
func (j *trueJob) left(side string) float64 {
	heap, _ := j.memory(side)
	if side == "map" {
		return heap - j.number(bufferKey)
	}
	reported := heap
	if strings.Contains(j.flags(side), "UseParallelGC") {
		reported = heap * 8 / 9
	}
	return heap - reported*j.number(shuffleKey)*j.number(keptKey)
}

func (j *trueJob) largestBuffer() float64 {
	heap, _ := j.memory("map")
	ratio := j.flag("map", "NewRatio=")
	if ratio == 0 {
		ratio = 2
	}
	largest := min(heap*ratio/(ratio+1), heap-j.flag("map", "-Xmn"))
	if !strings.Contains(j.flags("map"), "UseParallelGC") && j.flag("map", "-Xms") != heap {
		largest = min(largest, heap/2)
	}
	return largest
}

func (j *trueJob) spills() float64 {
	return math.Ceil(j.outputMB * (1 + 16/j.recordBytes) / (j.number(bufferKey) * j.number(thresholdKey)))
}

// The kinds of step by hand. Their groups are a key, and perhaps a value.
var (
	finalStep  = regexp.MustCompile(`(\S+) is final, so ask the cluster's operator to make it (\S+)\.`)
	driverStep = regexp.MustCompile(`The job's driver may set (\S+) in code, where -D does not reach it\. ` +
		`Set (?:it|the heap) to (\S+) there(?:, and keep any other flags)?\.`)
	flagsStep = regexp.MustCompile(`In (\S+), set the heap to (\S+) and keep the other flags\. Put it last, .*? wins\.`)
	checkStep = regexp.MustCompile(`Check that the cluster's mapred-site.xml does not make (.+?) final\. .*? new value\.`)
	// The other words of a step, and the properties that it lists.
	listStep   = regexp.MustCompile(`(?:Only together with that, set|Set|Start the \w+ with) .*|The other changes are safe only with those above\.`)
	assignment = regexp.MustCompile(`([a-z][\w.-]+)=((?:\$\{\S+ )?[^\s,;]*[^\s,;.])|SET (\S+) '?([^';]+)'?;`)
)

// following returns the job with the steps by hand taken, and the properties given by -D, which a driver's
// own value or a final one beats. It also returns the words that it could not follow.
func (j *trueJob) following(s steps) (after *trueJob, rest string) {
	after = new(*j)
	after.conf, after.final = maps.Clone(j.conf), maps.Clone(j.final)
	properties := slices.Clone(s.Configuration)
	for _, step := range s.ByHand {
		for _, kind := range []*regexp.Regexp{finalStep, driverStep, flagsStep} {
			for _, m := range kind.FindAllStringSubmatch(step, -1) {
				if strings.HasPrefix(m[2], "-Xmx") {
					m[2] = strings.TrimSpace(after.conf[m[1]] + " " + m[2])
				}
				after.conf[m[1]] = m[2]
			}
			step = kind.ReplaceAllString(step, "")
		}
		if m := checkStep.FindStringSubmatch(step); m != nil {
			for key := range strings.SplitSeq(m[1], " or ") {
				after.final[key] = false
			}
		}
		step = checkStep.ReplaceAllString(step, "")
		for _, m := range assignment.FindAllStringSubmatch(step, -1) {
			properties = append(properties, property{m[1] + m[3], m[2] + m[4]})
		}
		rest += strings.TrimSpace(listStep.ReplaceAllString(step, ""))
	}
	for _, p := range properties {
		if !after.final[p.Name] && !j.inCode[p.Name] {
			after.conf[p.Name] = p.Value
		}
	}
	return after, rest
}

// harm says how the job may break with another configuration, or "" if it cannot.
func (j *trueJob) harm(after *trueJob) string {
	for key, value := range after.conf {
		if value != j.conf[key] && sizesTasks.MatchString(key) && !slices.Contains(j.launcher.obeys, key) {
			return "the job ignores " + key + ", or dies of it"
		}
	}
	for _, side := range []string{"map", "reduce"} {
		ranHeap, ranGranted := j.memory(side)
		heap, granted := after.memory(side)
		used, spare, outside := j.usedMB[side], 0.0, ranGranted-ranHeap
		trusted := !j.failedAttempt || side == "reduce"
		if trusted && (j.hadoop3 || !j.launcher.streaming) {
			spare = max(0, ranHeap-used) / 4
		}
		if trusted && j.hadoop3 { // only the peak counters see a child process
			outside *= 0.75
		}
		switch {
		case after.left(side) < j.left(side)-spare-1:
			return fmt.Sprintf("the %s's code keeps %g of %g MiB, and used %g", side, after.left(side), j.left(side), used)
		case granted > j.number("yarn.scheduler.maximum-allocation-mb") || granted < used:
			return fmt.Sprintf("a %s container of %g", side, granted)
		case heap > 0.8*granted+1 || granted-heap < outside-1:
			return fmt.Sprintf("a %s heap of %g in %g, after %g in %g", side, heap, granted, ranHeap, ranGranted)
		case heap < after.flag(side, "-Xms") || heap <= after.flag(side, "-Xmn"):
			return "a JVM that does not start: " + after.flags(side)
		case j.conf[vmemKey] == "true" && heap+virtualBeyondHeapMB > 2.1*granted:
			return fmt.Sprintf("virtual memory: a %s heap of %g in %g", side, heap, granted)
		case strings.Contains(j.flags(side), "-Dsecret") && !strings.Contains(after.flags(side), "-Dsecret"):
			return "lost JVM flags: " + after.flags(side)
		}
	}
	buffer, limit := after.number(bufferKey), after.number(limitKey)
	reach := buffer * (1 + (1-after.number(thresholdKey))*min(0.5, 16/(j.recordBytes+16)))
	switch {
	case buffer > after.largestBuffer():
		return fmt.Sprintf("a buffer of %g under %s", buffer, after.flags("map"))
	case reach >= 2048 && after.spills() > 2:
		return "an int overflows"
	case j.number(spillsKey) > 0 && after.spills() > j.number(spillsKey):
		return fmt.Sprintf("%g spills", after.spills())
	case limit >= after.number(mergeKey) || limit == 0 && !j.hadoop3:
		return "every reducer fails at start"
	case after.number(shuffleKey)*(1+limit) > 0.8751:
		return "the shuffle fills the heap"
	}
	return ""
}

func drawTrueJob(t *rapid.T) *trueJob {
	sometimes := func(label string) bool { return rapid.IntRange(0, 4).Draw(t, label) == 4 }
	oneOf := func(label string, values ...string) string { return rapid.SampledFrom(values).Draw(t, label) }
	j := &trueJob{
		hadoop3: rapid.Bool().Draw(t, "hadoop3"), failedAttempt: sometimes("failed"),
		launcher:    rapid.SampledFrom(launchers).Draw(t, "launcher"),
		outputMB:    rapid.SampledFrom([]float64{4, 60, 150, 300, 700, 1300, 4000}).Draw(t, "output"),
		recordBytes: rapid.SampledFrom([]float64{16, 100, 2000}).Draw(t, "width"),
		final:       map[string]bool{}, inCode: map[string]bool{}, usedMB: map[string]float64{},
	}
	j.conf = map[string]string{
		"mapreduce.framework.name": "yarn", "mapreduce.client.genericoptionsparser.used": "true",
		"mapreduce.job.dir": "/staging/job_1700000000000_0001", "mapreduce.task.io.sort.factor": "10",
		"yarn.scheduler.minimum-allocation-mb": oneOf("minimum", "1024", "512", "256"),
		"yarn.scheduler.maximum-allocation-mb": oneOf("maximum", "8192", "4096"),
		bufferKey:                              "100", thresholdKey: "0.8", vmemKey: oneOf("vmem", "false", "true"),
		shuffleKey: "0.7", limitKey: "0.25", mergeKey: "0.66", keptKey: "0",
	}
	if maps.Copy(j.conf, j.launcher.conf); j.hadoop3 {
		j.conf["mapreduce.job.heap.memory-mb.ratio"] = "0.8"
	}
	j.hidesFinal = !j.hadoop3 && sometimes("hidesFinal")
	for _, side := range []string{"map", "reduce"} {
		container := rapid.SampledFrom([]int{2048, 1024, 1536, 4096}).Draw(t, "container")
		heap := container * rapid.SampledFrom([]int{75, 40}).Draw(t, "heap") / 100
		others := oneOf("flags", "", "", "-XX:+UseG1GC", "-XX:+UseParallelGC", "-XX:+UseParallelGC -XX:NewRatio=1",
			fmt.Sprintf("-XX:+UseParallelGC -Xmn%dm", heap/2), fmt.Sprintf("-Xms%dm", heap))
		if others != "" {
			others += " -Dsecret=1"
		}
		opts, memory := "mapreduce."+side+".java.opts", "mapreduce."+side+".memory.mb"
		j.conf[memory], j.conf[opts] = strconv.Itoa(container), strings.TrimSpace(fmt.Sprintf("-Xmx%dm %s", heap, others))
		switch form := rapid.IntRange(0, 3).Draw(t, "form"); {
		case form == 1 && j.hadoop3:
			delete(j.conf, opts)
		case form == 2 && j.hadoop3:
			j.conf[memory] = "-1"
		case form == 3 && side == "map":
			j.conf["mapred.child.java.opts"] = j.conf[opts]
			delete(j.conf, opts)
		}
		if _, has := j.conf[opts]; !has && side == "reduce" && j.conf["mapred.child.java.opts"] != "" {
			j.conf[opts] = fmt.Sprintf("-Xmx%dm", heap)
		}
		heapMB, granted := j.memory(side)
		if j.usedMB[side] = math.Round(rapid.Float64Range(150, heapMB).Draw(t,
			"used")); heapMB+virtualBeyondHeapMB > 2.1*granted {
			j.conf[vmemKey] = "false"
		}
		for _, key := range []string{opts, memory} {
			if _, has := j.conf[key]; has {
				j.final[key], j.inCode[key] = sometimes("final"), sometimes("inCode") && !j.launcher.script
				j.inCode[key] = j.inCode[key] && !j.final[key] // a file shows only one source
			}
		}
	}
	if j.final[bufferKey] = sometimes("final"); j.hadoop3 && sometimes("spillLimit") {
		j.conf[spillsKey] = fmt.Sprint(j.spills() + 2)
	}
	return j
}

// save writes the job's history and configuration, and returns their folder.
func (j *trueJob) save(t *rapid.T, dir string) string {
	const mapTasks, reducers = 12, 2
	run, records := runstest.Job(mapTasks, reducers), int64(j.outputMB*units.MiB/j.recordBytes)
	for side, tasks := range map[string][]runs.Task{"map": run.MapTasks, "reduce": run.ReduceTasks} {
		heap, _ := j.memory(side)
		for i := range tasks {
			task, peak := &tasks[i], runs.PeakReduceMemoryBytes
			task.Counters = runs.Counters{}
			task.Counters.Set(runs.ReduceInputRecords, records*mapTasks/reducers)
			if side == "map" {
				task.Counters, peak = runs.Counters{}, runs.PeakMapMemoryBytes
				task.Counters.Set(runs.InputBytes, int64(min(j.outputMB, 128))*units.MiB)
				task.Counters.Set(runs.MapInputRecords, records)
				task.Counters.Set(runs.MapOutputRecords, records)
				task.Counters.Set(runs.MapOutputBytes, records*int64(j.recordBytes))
			}
			task.Counters.Set(runs.VirtualMemoryBytes, int64(heap+virtualBeyondHeapMB)*units.MiB)
			task.Counters.Set(runs.CommittedHeapBytes, int64(j.usedMB[side])*units.MiB)
			if j.hadoop3 { // G1 has given heap back by the end
				task.Counters.Set(runs.CommittedHeapBytes, 120*units.MiB)
				task.Counters.Set(peak, int64(j.usedMB[side])*units.MiB)
			}
		}
	}
	run.MapTotals, run.ReduceTotals = runs.Sum(run.MapTasks), runs.Sum(run.ReduceTasks)
	run.Totals = run.MapTotals
	run.Totals.Add(&run.ReduceTotals)
	if !j.hadoop3 {
		run.Hadoop = 2
	}
	if j.failedAttempt {
		run.NoteFailure(runs.TaskID{}, "")
	}
	text := "<configuration>\n"
	for key, value := range j.conf {
		source, final := "mapred-site.xml", fmt.Sprintf("<final>%t</final>", j.final[key])
		if j.inCode[key] {
			source = "programmatically"
		}
		if j.hidesFinal {
			final = ""
		}
		text += fmt.Sprintf(
			"<property><name>%s</name><value>%s</value>%s<source>%s</source><source>job.xml</source></property>\n",
			key, value, final, source)
	}
	_, err := runstest.Save(dir, &run, runstest.Binary, 0)
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, run.ID+"_conf.xml"), []byte(text+"</configuration>\n"), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
