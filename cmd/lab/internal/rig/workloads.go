package rig

import (
	"fmt"
	"slices"

	"spillway/model/setting"
	"spillway/model/words"
)

// A Workload is a job that the rig can run.
type Workload struct {
	Name       string
	About      string
	HeldOut    bool              // judges the model, so it must never be used to fit it
	ReduceSide bool              // the JVM takes the reducers' heap, not the maps'
	Base       setting.Overrides // where it departs from Hadoop's defaults

	program  program
	lines    lineFormat
	splitsMB []float64 // each map's input at scale 1
}

// Maps returns the number of map tasks.
func (w Workload) Maps() int { return len(w.splitsMB) }

// A program is a constant of the driver's enum Program.
type program string

const (
	sortPairs    program = "SORT"
	joinRows     program = "JOIN"
	signLines    program = "SIGN"
	reverseEdges program = "REVERSE"
	indexWords   program = "INDEX"
	countWords   program = "COUNT"
	totalAmounts program = "TOTAL"
)

func (p program) combines() bool { return p == countWords || p == totalAmounts }

// Workloads returns every workload. They are sized so that JVM start-up is a small
// part of a task's time, and so that a single map spills several times by default.
func Workloads() []Workload {
	return []Workload{
		{
			Name: "sort", About: "100-byte records, random keys",
			Base: reducers(4), program: sortPairs, lines: randomPairs, splitsMB: []float64{360},
		},
		{
			Name: "wide", About: "a join's records of 1 to 4 KB", HeldOut: true,
			Base: reducers(4), program: joinRows, lines: wideRows, splitsMB: []float64{140},
		},
		{
			Name: "narrow", About: "12-byte records, no combiner",
			Base: reducers(2), program: reverseEdges, lines: adjacencyLists, splitsMB: []float64{52},
		},
		{
			Name: "wordcount", About: "Zipf words, combiner",
			Base: reducers(2), program: countWords, lines: sentences, splitsMB: []float64{58},
		},
		{
			Name: "aggregate", About: "a fixed set of keys, combiner", HeldOut: true,
			Base: reducers(2), program: totalAmounts, lines: payments, splitsMB: []float64{95},
		},
		{
			Name: "slow-mapper", About: "a mapper bound by CPU work", HeldOut: true,
			Base: reducers(2), program: signLines, lines: randomPairs, splitsMB: []float64{200},
		},
		{
			Name: "sort-snappy", About: "compressible 100-byte records, Snappy",
			Base: compressed(reducers(4), setting.Snappy), program: sortPairs, lines: wordyPairs, splitsMB: []float64{330},
		},
		{
			Name: "sessions", About: "250-byte log records, skewed keys with long prefixes, LZ4", HeldOut: true,
			Base: compressed(reducers(3), setting.LZ4), program: sortPairs, lines: requestLog, splitsMB: []float64{640},
		},
		{
			Name: "index", About: "an inverted index of Zipf words, no combiner", HeldOut: true,
			Base: reducers(2), program: indexWords, lines: sentences, splitsMB: []float64{38},
		},
		{
			Name: "job-sort", About: "equal splits, a shuffle larger than the reducers' heap", ReduceSide: true,
			Base: smallHeap(reducers(2)), program: sortPairs, lines: randomPairs, splitsMB: slices.Repeat([]float64{32}, 20),
		},
		{
			Name: "job-skew", About: "uneven splits and a hot partition", ReduceSide: true,
			Base: smallHeap(reducers(2)), program: sortPairs, lines: hotPairs,
			splitsMB: []float64{140, 90, 70, 55, 45, 40, 35, 30, 28, 25, 22, 20, 16, 12, 8, 4},
		},
	}
}

// LookupWorkload finds a workload by its name.
func LookupWorkload(name string) (Workload, error) {
	var names []string
	for _, w := range Workloads() {
		if w.Name == name {
			return w, nil
		}
		names = append(names, w.Name)
	}
	if near, ok := words.Closest(name, names); ok {
		return Workload{}, fmt.Errorf("unknown workload %q; did you mean %s?", name, near)
	}
	return Workload{}, fmt.Errorf("unknown workload %q; `lab workloads` lists them", name)
}

func reducers(n float64) setting.Overrides {
	var o setting.Overrides
	o.Set(setting.Reducers, n)
	return o
}

func compressed(o setting.Overrides, codec setting.Codec) setting.Overrides {
	o.Set(setting.Compress, 1)
	o.Set(setting.CompressCodec, float64(codec))
	return o
}

func smallHeap(o setting.Overrides) setting.Overrides {
	o.Set(setting.ReduceHeapMB, 256)
	o.Set(setting.ReduceContainerMB, 320)
	o.Set(setting.MinAllocationMB, 64) // or YARN would round the container up to 1024
	return o
}
