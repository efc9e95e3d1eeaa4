package rig

import (
	"encoding/json"
	"fmt"
	"os"
)

// A Measurement is what one run of a job did. Tasks are in the order that they ran.
type Measurement struct {
	Platform
	Maps     []Task `json:"maps"`
	Reducers []Task `json:"reducers"`
	Output   Output `json:"output"`
}

// A Platform is the versions that a job ran on.
type Platform struct {
	Hadoop string `json:"hadoop"`
	Java   string `json:"java"`
}

// An Output identifies a job's records, in whatever order they came.
type Output struct {
	Records  int64 `json:"records"`
	Checksum int64 `json:"checksum"`
}

// A Task is one map or one reducer. A phase that it lacks ends at 0.
type Task struct {
	Start      Instant  `json:"start"`
	MapEnd     Instant  `json:"map_end"`
	ShuffleEnd Instant  `json:"shuffle_end"`
	SortEnd    Instant  `json:"sort_end"`
	Finish     Instant  `json:"finish"`
	Spills     int      `json:"spills"`
	Counters   Counters `json:"counters"`
}

// An Instant is a time in milliseconds since the epoch.
type Instant int64

// Counters are one task's.
type Counters struct {
	MapOutputRecords     int64 `json:"MAP_OUTPUT_RECORDS"`
	MapOutputBytes       int64 `json:"MAP_OUTPUT_BYTES"`
	ReduceInputRecords   int64 `json:"REDUCE_INPUT_RECORDS"`
	SpilledRecords       int64 `json:"SPILLED_RECORDS"`
	CombineInputRecords  int64 `json:"COMBINE_INPUT_RECORDS"`
	CombineOutputRecords int64 `json:"COMBINE_OUTPUT_RECORDS"`
	MaterializedBytes    int64 `json:"MAP_OUTPUT_MATERIALIZED_BYTES"`
	FileBytesRead        int64 `json:"FILE_BYTES_READ"`
	FileBytesWritten     int64 `json:"FILE_BYTES_WRITTEN"`
	CPUMillis            int64 `json:"CPU_MILLISECONDS"`
	GCMillis             int64 `json:"GC_TIME_MILLIS"`
	CommittedHeapBytes   int64 `json:"COMMITTED_HEAP_BYTES"`
}

// Seconds is the time from the task's start to its finish.
func (t Task) Seconds() float64 { return seconds(t.Finish - t.Start) }

// JobSeconds is the time from the first task's start to the last task's finish.
func (m Measurement) JobSeconds() float64 {
	return seconds(m.Reducers[len(m.Reducers)-1].Finish - m.Maps[0].Start)
}

func seconds(millis Instant) float64 { return float64(millis) / 1000 }

func readReport(path string) (Measurement, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Measurement{}, fmt.Errorf("the driver left no report: %w", err)
	}
	var m Measurement
	if err := json.Unmarshal(data, &m); err != nil {
		return Measurement{}, fmt.Errorf("the driver's report: %w", err)
	}
	if len(m.Maps) == 0 || len(m.Reducers) == 0 {
		return Measurement{}, fmt.Errorf("the driver reported %d maps and %d reducers", len(m.Maps), len(m.Reducers))
	}
	return m, nil
}
