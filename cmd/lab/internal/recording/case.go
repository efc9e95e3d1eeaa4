// Package recording reads and writes measurements of real Hadoop runs.
//
// A recording is a folder for one workload. Its cases.jsonl has a line for each
// configuration, a [Case], in which every figure is a list with one value for
// each repeat. Subfolders hold the files that Hadoop left of some of those runs.
package recording

import (
	"math"
	"slices"

	"spillway/model/setting"
)

// A Case is what one workload did under one configuration.
type Case struct {
	Settings   setting.Overrides `json:"-"`                 // on top of Hadoop 3's defaults
	Run        string            `json:"run,omitempty"`     // the subfolder that holds the first repeat's files
	Role       string            `json:"role,omitempty"`    // why the case was run, such as "default" or "recommended"
	Failure    string            `json:"failure,omitempty"` // why a repeat did not finish; it then added no figures
	Map        Side              `json:"map,omitzero"`
	Reduce     Side              `json:"reduce,omitzero"`
	JobSeconds []float64         `json:"job_seconds,omitempty"` // first task's start to last task's finish
}

// A Side is the map tasks or the reduce tasks of a case. Counters are sums over
// the tasks and the other figures are means. Spills and MapPhaseSeconds exist
// for maps only.
type Side struct {
	Tasks           int       `json:"tasks"`
	Counters        Counters  `json:"counters"`
	Spills          []float64 `json:"spills,omitempty"`
	Seconds         []float64 `json:"seconds,omitempty"`
	MapPhaseSeconds []float64 `json:"map_phase_seconds,omitempty"` // until the mapper returned
}

// Counters holds Hadoop's counters. One that was not recorded is nil.
type Counters struct {
	MapOutputRecords     []int64 `json:"MAP_OUTPUT_RECORDS,omitempty"`
	MapOutputBytes       []int64 `json:"MAP_OUTPUT_BYTES,omitempty"`
	ReduceInputRecords   []int64 `json:"REDUCE_INPUT_RECORDS,omitempty"`
	SpilledRecords       []int64 `json:"SPILLED_RECORDS,omitempty"`
	CombineInputRecords  []int64 `json:"COMBINE_INPUT_RECORDS,omitempty"`
	CombineOutputRecords []int64 `json:"COMBINE_OUTPUT_RECORDS,omitempty"`
	MaterializedBytes    []int64 `json:"MAP_OUTPUT_MATERIALIZED_BYTES,omitempty"`
	FileBytesRead        []int64 `json:"FILE_BYTES_READ,omitempty"`
	FileBytesWritten     []int64 `json:"FILE_BYTES_WRITTEN,omitempty"`
	CPUMillis            []int64 `json:"CPU_MILLISECONDS,omitempty"`
	GCMillis             []int64 `json:"GC_TIME_MILLIS,omitempty"`
	CommittedHeapBytes   []int64 `json:"COMMITTED_HEAP_BYTES,omitempty"`
}

// Median returns the middle of the repeats, or NaN if there are none.
func Median[T int64 | float64](repeats []T) float64 {
	n := len(repeats)
	if n == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(repeats))
	return (float64(sorted[(n-1)/2]) + float64(sorted[n/2])) / 2
}
