package main

import (
	"slices"
	"strconv"
	"strings"

	"spillway/cmd/lab/internal/workload"
	"spillway/cmd/lab/internal/yarn"
	"spillway/sweep/export"
)

// A study runs one workload under one condition.
type study struct {
	name string
	workload.Workload
	shape yarn.Shape
	// advised studies also run Spillway's advice. They judge the model, and are never used to fit it.
	advised bool
	fits    bool  // the default costs are fitted to it
	busy    bool  // a neighbour takes a core now and then
	arms    []arm // besides the job as it is and, where it is advised, the advice
	// ailing studies are named for a diagnosis, and run its cure. byHand is the job as its owner would
	// change it, where the remedy is not a configuration to paste.
	ailing bool
	byHand *workload.Workload
}

// family names the job that some studies have in common.
func (s *study) family() string {
	name, _, _ := strings.Cut(s.name, "-")
	return name
}

// An arm is one way to run a study's job.
type arm struct {
	name   string
	pasted []export.Property
	shape  yarn.Shape         // the zero value is the study's own
	edited *workload.Workload // nil for the study's own
}

// The arms that are not listed.
const (
	asIs   = "as-is"
	advice = "advice"
)

func pasting(name string, keysAndValues ...string) arm {
	return arm{name: name, pasted: yarn.Properties(keysAndValues...)}
}

const (
	sortMB     = "mapreduce.task.io.sort.mb"
	sortFactor = "mapreduce.task.io.sort.factor"
	threshold  = "mapreduce.map.sort.spill.percent"
)

// The rule of thumb and the grid, which the advice is held against.
var (
	rule        = pasting("rule", sortMB, "200", sortFactor, "100", threshold, "0.9")
	smallBuffer = pasting("small-buffer", sortMB, "32", sortFactor, "64")
	largeBuffer = pasting("large-buffer", sortMB, "400", "mapreduce.reduce.input.buffer.percent", "0.7")
	rivals      = []arm{rule, smallBuffer, largeBuffer}
)

func oneNode(gib int) yarn.Shape { return yarn.Shape{Nodes: 1, NodeMB: gib << 10} }

// oneCoreNodes are the only nodes of which a second one brings a processor of its own.
func oneCoreNodes(n int) yarn.Shape { return yarn.Shape{Nodes: n, NodeMB: 4 << 10, OneCoreEach: true} }

var secondNode = arm{name: "two-nodes", shape: oneCoreNodes(2)}

func onNode(gib int) arm { return arm{name: "node-" + strconv.Itoa(gib) + "g", shape: oneNode(gib)} }

func withReducers(n int) arm {
	return pasting("reducers-"+strconv.Itoa(n), "mapreduce.job.reduces", strconv.Itoa(n))
}

func withSplits(mb int) arm {
	return pasting("splits-"+strconv.Itoa(mb)+"m", workload.SplitSize, strconv.Itoa(mb<<20))
}

func onSlowDisk(w workload.Workload) workload.Workload { return w.With("fs.file.impl", "lab.SlowDisk") }

// underParallel stands for Java 8, whose default collector that is.
func underParallel(w workload.Workload) workload.Workload {
	return w.With("mapred.child.java.opts", "-XX:+UseParallelGC")
}

func rivalsAnd(others ...arm) []arm { return slices.Concat(rivals, others) }

// A node of 6 GiB has four slots beside the application master.
var timeStudies = []study{
	{
		name: "terasort", fits: true, Workload: workload.TeraSort, shape: oneNode(6),
		arms: rivalsAnd(onNode(4), withSplits(64)),
	},
	{
		name: "terasort-slow-disk", Workload: onSlowDisk(workload.TeraSort), shape: oneNode(6),
		arms: []arm{rule, largeBuffer},
	},
	{name: "wordcount", fits: true, Workload: workload.WordCount, shape: oneNode(6), arms: rivalsAnd(onNode(3))},
	{name: "wordcount-busy", Workload: workload.WordCount, shape: oneNode(6), busy: true, arms: []arm{smallBuffer}},
	{
		name: "narrow-parallel", fits: true, Workload: underParallel(workload.Narrow), shape: oneNode(4),
		arms: []arm{smallBuffer, largeBuffer, onNode(8)},
	},
	{
		name: "lookup", Workload: workload.Lookup, shape: oneNode(6),
		arms: []arm{onNode(10), pasting("late-reducers", "mapreduce.job.reduce.slowstart.completedmaps", "1")},
	},
	{name: "score", Workload: workload.Score, shape: oneNode(6), arms: []arm{withReducers(2), withReducers(6)}},
	{
		name: "skew", Workload: workload.Skew, shape: oneNode(5),
		arms: []arm{rule, pasting("to-disk", "mapreduce.reduce.shuffle.memory.limit.percent", "0.05"), withReducers(4)},
	},
	{name: "narrow-one-core", Workload: workload.Narrow, shape: oneCoreNodes(1), arms: []arm{secondNode}},
	{name: "sign", Workload: workload.Sign, shape: oneNode(6), arms: rivalsAnd(onNode(4), withReducers(4))},

	{
		name: "streaming", advised: true, Workload: workload.Streaming, shape: oneNode(6),
		arms: rivalsAnd(onNode(4), withReducers(4)),
	},
	{
		name: "streaming-parallel", advised: true, Workload: underParallel(workload.Streaming), shape: oneNode(6),
		arms: []arm{rule},
	},
	{
		name: "join", advised: true, Workload: workload.Join, shape: oneNode(6),
		arms: rivalsAnd(onNode(10), withSplits(18)),
	},
	{name: "join-slow-disk", advised: true, Workload: onSlowDisk(workload.Join), shape: oneNode(6), arms: rivals},
	{
		name: "sessions", advised: true, Workload: workload.Sessions, shape: oneNode(5),
		arms: rivalsAnd(onNode(8), withReducers(1)),
	},
	{
		name: "sessions-busy", advised: true, Workload: workload.Sessions, shape: oneNode(5), busy: true,
		arms: []arm{rule},
	},
	{
		name: "aggregate", advised: true, Workload: workload.Aggregate, shape: oneNode(4),
		arms: rivalsAnd(onNode(8), withSplits(30)),
	},
	{
		name: "aggregate-one-core", advised: true, Workload: workload.Aggregate, shape: oneCoreNodes(1),
		arms: []arm{secondNode},
	},
}

func ailing(code string, w workload.Workload) study {
	return study{name: code, Workload: w, shape: oneNode(6), ailing: true}
}

func (s study) curedBy(w workload.Workload) study {
	s.byHand = &w
	return s
}

func (s study) curedWith(keysAndValues ...string) study { return s.curedBy(s.With(keysAndValues...)) }

var cureStudies = []study{
	ailing("reduce_skew", workload.HotKey).curedWith(workload.Partitioner, "lab.Salt"),
	ailing("map_skew", workload.OneLargeFile),
	ailing("too_few_reducers", workload.OneWriter),
	ailing("too_few_maps", workload.OneMap),
	ailing("tiny_maps", workload.SmallSplits),
	ailing("missing_combiner", workload.BareWordCount).
		curedWith(workload.Combiner, "org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer"),
	ailing("gc_heavy", workload.FullHeap),
	ailing("oversized_container", workload.RoomyMaps).curedWith(workload.MapMB, "1024"),
	ailing("empty_reducers", workload.LittleInput),
	{name: "waiting_reducers", ailing: true, Workload: workload.ManyWaves, shape: oneNode(4)},
}

// The arms of a word count that Spillway may also see. As it is, each spills several times.
var (
	secondRun = pasting("second", sortMB, "2", sortFactor, "4")
	oneSpill  = pasting("one-spill", sortMB, "200")
)

func counting(name string, w workload.Workload) study {
	return study{name: name, Workload: w.With(sortMB, "8"), shape: oneNode(6), arms: []arm{
		secondRun, oneSpill,
		pasting("1m", sortMB, "1", sortFactor, "100"),
		pasting("3m", sortMB, "3", sortFactor, "3", threshold, "0.9"),
		pasting("5m", sortMB, "5"),
		pasting("14m", sortMB, "14", sortFactor, "3", threshold, "0.7"),
		pasting("32m", sortMB, "32"),
	}}
}

var combinerStudies = []study{
	counting("java", workload.JavaWords), counting("dictionary", workload.DictionaryWords),
	counting("products", workload.Products), counting("sensors", workload.Sensors),
}
