// Package recording reads the measurements in scenarios/testdata/recordings and cmd/lab/testdata/local.
//
// A recording is a folder for one workload on Hadoop's local runner. Its cases.jsonl has a
// line for each configuration, in which every figure is a list with a value for each repeat.
package recording

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"spillway/model/setting"
)

// A Case is what one workload did under one configuration.
type Case struct {
	Settings    setting.Overrides `json:"-"` // on top of Hadoop 3's defaults
	Map, Reduce Side
}

// A Side is the map tasks or the reduce tasks of a case. Counters are sums over
// the tasks and the other figures are means.
type Side struct {
	Counters        Counters
	Spills, Seconds []float64
	MapPhaseSeconds []float64 `json:"map_phase_seconds"` // until the mapper returned
}

// Counters holds some of Hadoop's counters.
type Counters struct {
	ReduceInputRecords []float64 `json:"REDUCE_INPUT_RECORDS"`
	SpilledRecords     []float64 `json:"SPILLED_RECORDS"`
	FileBytesWritten   []float64 `json:"FILE_BYTES_WRITTEN"`
}

// Read returns the cases of the recording in dir.
func Read(dir string) (cases []Case, err error) {
	path := filepath.Join(dir, "cases.jsonl")
	data, err := os.ReadFile(path)
	for text := range bytes.Lines(data) {
		var line struct {
			Case
			Assigned map[string]json.RawMessage `json:"settings"`
		}
		err := json.Unmarshal(text, &line)
		for name, value := range line.Assigned {
			if err == nil {
				err = line.Settings.Parse(name + "=" + string(bytes.Trim(value, `"`)))
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(cases)+1, err)
		}
		cases = append(cases, line.Case)
	}
	return cases, err
}
