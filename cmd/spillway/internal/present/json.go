package present

import (
	"bytes"
	"fmt"
	"math"

	"spillway/cmd/spillway/internal/render"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

// A figure is a measure that is written without the noise of its last bits.
type figure float64

func (f figure) MarshalJSON() ([]byte, error) { return []byte(render.Number(float64(f))), nil }

// A total is a counter, written as a whole number.
type total float64

func (t total) MarshalJSON() ([]byte, error) { return figure(math.Round(float64(t))).MarshalJSON() }

func interval(i model.Interval) [2]figure { return [2]figure{figure(i.Low), figure(i.High)} }

// list makes an empty list [] and not null.
func list[T any](items []T) []T { return append([]T{}, items...) }

// each converts the items of a list, which is never null.
func each[T, J any](items []T, convert func(*T) J) []J {
	out := make([]J, len(items))
	for i := range items {
		out[i] = convert(&items[i])
	}
	return out
}

// settingsJSON is an object from Hadoop's keys to their values, in the table's order.
type settingsJSON setting.Overrides

func (s settingsJSON) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for k := range s.Keys.All() {
		format := "%q:%s"
		if unit := k.Param().Unit; unit == setting.HeapSize || unit == setting.CodecClass {
			format = "%q:%q"
		}
		members = append(members, fmt.Appendf(nil, format, k.String(), s.Values.Text(k)))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// inUse returns the settings that mean something to a job, without a guessed heap or container.
func inUse(job *model.Job, s *setting.Settings, unknown setting.KeySet) settingsJSON {
	keys := setting.AllKeys &^ (unknown & guessedMemory)
	if len(job.Maps) == 0 { // no counter backs any guess
		keys &^= unknown
	}
	for k := range keys.All() {
		p := k.Param()
		dropped := p.Until != 0 && !k.In(job.Hadoop) && job.Formulas != model.PaperFormulas
		if dropped || p.Rare && s.Get(k) == p.Default {
			keys &^= setting.Keys(k)
		}
	}
	return settingsJSON(s.Only(keys))
}

func keyNames(keys setting.KeySet) []string {
	names := []string{}
	for k := range keys.All() {
		names = append(names, k.String())
	}
	return names
}

type predictionJSON struct {
	Settings settingsJSON `json:"settings"`
	Map      mapJSON      `json:"map"`
	Reduce   reduceJSON   `json:"reduce"`
	Job      jobJSON      `json:"job"`
	Hazard   string       `json:"hazard"`
	Warnings []string     `json:"warnings"`
}

type sideJSON struct {
	Tasks    int         `json:"tasks"`
	Waves    int         `json:"waves,omitempty"`
	Seconds  figure      `json:"seconds"`
	Interval [2]figure   `json:"seconds_interval"`
	Phases   []phaseJSON `json:"phases"`
}

type mapJSON struct {
	sideJSON
	Spills        figure          `json:"spills"`
	MergePasses   figure          `json:"merge_passes"`
	MergeRounds   int             `json:"merge_rounds"`
	MergePlan     []passJSON      `json:"merge_plan"`
	PeakDiskBytes total           `json:"peak_disk_bytes"`
	Counters      mapCountersJSON `json:"counters"`
}

type mapCountersJSON struct {
	OutputRecords     total `json:"MAP_OUTPUT_RECORDS"`
	OutputBytes       total `json:"MAP_OUTPUT_BYTES"`
	SpilledRecords    total `json:"SPILLED_RECORDS"`
	CombineInput      total `json:"COMBINE_INPUT_RECORDS"`
	CombineOutput     total `json:"COMBINE_OUTPUT_RECORDS"`
	MaterializedBytes total `json:"MAP_OUTPUT_MATERIALIZED_BYTES"`
	FileBytesRead     total `json:"FILE_BYTES_READ"`
	FileBytesWritten  total `json:"FILE_BYTES_WRITTEN"`
}

type reduceJSON struct {
	sideJSON
	Waiting  figure             `json:"waiting_seconds"`
	Counters reduceCountersJSON `json:"counters"`
}

type reduceCountersJSON struct {
	InputRecords     total `json:"REDUCE_INPUT_RECORDS"`
	ShuffleBytes     total `json:"REDUCE_SHUFFLE_BYTES"`
	SpilledRecords   total `json:"SPILLED_RECORDS"`
	FileBytesRead    total `json:"FILE_BYTES_READ"`
	FileBytesWritten total `json:"FILE_BYTES_WRITTEN"`
}

type jobJSON struct {
	Seconds   *figure    `json:"seconds"` // null where the cluster is not known
	Interval  *[2]figure `json:"seconds_interval,omitempty"`
	MBSeconds total      `json:"mb_seconds"`
	DiskBytes total      `json:"disk_bytes"`
}

type phaseJSON struct {
	Name    string `json:"name"`
	Seconds figure `json:"seconds"`
	IO      figure `json:"io_seconds"`
	CPU     figure `json:"cpu_seconds"`
}

type passJSON struct {
	Round   int   `json:"round"`
	Times   int   `json:"times"`
	Width   int   `json:"width"`
	Records total `json:"records"`
	Bytes   total `json:"bytes"`
}

func newSideJSON(tasks, waves int, seconds, spread float64, phases *model.Phases) sideJSON {
	side := sideJSON{tasks, waves, figure(seconds), interval(model.Around(seconds, spread)), []phaseJSON{}}
	for p, cost := range phases.Cost {
		if phase := model.Phase(p); cost.Seconds() != 0 {
			side.Phases = append(side.Phases,
				phaseJSON{phase.String(), figure(phases.Elapsed(phase)), figure(cost.IO), figure(cost.CPU)})
		}
	}
	return side
}

func newPredictionJSON(job *model.Job, f *scenarios.Forecast, warnings []string) predictionJSON {
	p, spread := f.Prediction, f.Spread
	m, r, largest := &p.Map.Counters, &p.Reduce.Counters, p.LargestMap()
	out := predictionJSON{
		Settings: inUse(job, &p.Settings, f.Unknown),
		Map: mapJSON{
			sideJSON: newSideJSON(p.Map.Tasks, p.Map.Waves, p.Map.Seconds, spread, &p.Map.Phases),
			Spills:   figure(p.Map.Spills), MergePasses: figure(p.Map.MergePasses), MergeRounds: largest.MergeRounds,
			MergePlan: []passJSON{}, PeakDiskBytes: total(largest.PeakDiskBytes),
			Counters: mapCountersJSON{
				total(m.OutputRecords), total(m.OutputBytes), total(m.SpilledRecords),
				total(m.CombineInput), total(m.CombineOutput),
				total(m.MaterializedBytes), total(m.FileBytesRead), total(m.FileBytesWritten),
			},
		},
		Reduce: reduceJSON{
			newSideJSON(p.Reduce.Tasks, p.Reduce.Waves, p.Reduce.Seconds, job.ReducerSpread(spread), &p.Reduce.Phases),
			figure(p.Reduce.WaitSeconds),
			reduceCountersJSON{
				total(r.InputRecords), total(r.ShuffleBytes), total(r.SpilledRecords),
				total(r.FileBytesRead), total(r.FileBytesWritten),
			},
		},
		Job:      jobJSON{MBSeconds: total(p.MBSeconds), DiskBytes: total(p.DiskBytes)},
		Hazard:   f.Hazard.Code(),
		Warnings: list(warnings),
	}
	for _, pass := range largest.Plan {
		out.Map.MergePlan = append(out.Map.MergePlan,
			passJSON{pass.Round, pass.Times, pass.Width, total(pass.Records), total(pass.Bytes)})
	}
	if p.JobSeconds > 0 {
		out.Job.Seconds, out.Job.Interval = new(figure(p.JobSeconds)), new(interval(model.Around(p.JobSeconds, spread)))
	}
	return out
}

// A suggestionJSON is a prediction with its standing in a sweep, and the way to it.
type suggestionJSON struct {
	predictionJSON
	Cost         figure    `json:"cost"`
	Gain         figure    `json:"gain"`
	GainInterval [2]figure `json:"gain_interval"`
	stepsJSON
	Kind      string `json:"kind"`
	Effect    string `json:"effect"`
	Objection string `json:"objection"`
}

type stepsJSON struct {
	Configuration []export.Property `json:"configuration"`
	ByHand        []string          `json:"by_hand"`
}

func newStepsJSON(c export.Config) stepsJSON { return stepsJSON{list(c.Properties), list(c.ByHand)} }

func (s Swept) suggestionJSON(c *recommend.Suggestion) *suggestionJSON {
	if c == nil {
		return nil
	}
	forecast := scenarios.Forecast{Prediction: c.Prediction, Spread: c.Spread, Hazard: c.Hazard}
	warnings := c.Config.Cautions
	if forecast.Unknown = s.Guard.Unknown(); c == s.Current {
		forecast.Unknown = s.Memory.Unknown()
	}
	if c.Hazard.Risky() {
		warnings = risks(s.Guard, &c.Settings, unsafe)
	}
	return &suggestionJSON{
		newPredictionJSON(s.Job, &forecast, warnings), figure(c.Cost), figure(c.Gain), interval(c.GainInterval),
		newStepsJSON(c.Config), c.Kind.String(), c.Effect.String(), c.Objection.String(),
	}
}
