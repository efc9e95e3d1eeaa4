package rig

import (
	"context"
	"errors"
	"iter"
	"math"
	"path/filepath"

	"spillway/cmd/lab/internal/recording"
)

// A Plan says how to record cases.
type Plan struct {
	Repeats int
	Dir     string // the recording's folder, for the files of cases that name a Run
	Done    func() // if not nil, called Repeats times for each case
}

// Record runs every case plan.Repeats times and appends the figures to it. It
// completes each case's settings with [Workload.Settings], so that they state what
// ran. A case that runs out of memory gets a Failure and is not tried again.
func (r *Rig) Record(ctx context.Context, w Workload, cases []recording.Case, plan Plan) error {
	for i := range cases {
		if err := w.Check(cases[i].Settings); err != nil {
			return err
		}
		cases[i].Settings = w.Settings(cases[i].Settings)
	}
	for i := range interleave(len(cases), plan.Repeats) {
		if err := r.repeat(ctx, w, &cases[i], plan.Dir); err != nil {
			return err
		}
		if plan.Done != nil {
			plan.Done()
		}
	}
	return nil
}

// interleave yields every case once a round, so that a slow minute on the machine
// costs no case all its repeats. Each round starts further on, to even out drift.
func interleave(cases, rounds int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for round := range rounds {
			for i := range cases {
				if !yield((i + round*cases/rounds) % cases) {
					return
				}
			}
		}
	}
}

func (r *Rig) repeat(ctx context.Context, w Workload, c *recording.Case, dir string) error {
	if c.Failure != "" {
		return nil
	}
	var keepDir string
	if c.Run != "" && len(c.JobSeconds) == 0 {
		keepDir = filepath.Join(dir, c.Run)
	}
	m, err := r.Run(ctx, w, c.Settings, keepDir)
	switch {
	case errors.Is(err, ErrOutOfMemory):
		c.Failure = ErrOutOfMemory.Error()
		if keepDir != "" {
			c.Run = ""
		}
	case err != nil:
		return err
	default:
		m.AppendTo(c)
	}
	return nil
}

// AppendTo adds the measurement to c as one more repeat.
func (m Measurement) AppendTo(c *recording.Case) {
	c.JobSeconds = append(c.JobSeconds, m.JobSeconds())

	appendTasks(&c.Map, m.Maps)
	appendMean(&c.Map.Spills, m.Maps, func(t Task) float64 { return float64(t.Spills) })
	appendMean(&c.Map.MapPhaseSeconds, m.Maps, func(t Task) float64 { return seconds(t.MapEnd - t.Start) })
	maps := &c.Map.Counters
	appendSum(&maps.MapOutputRecords, m.Maps, func(c Counters) int64 { return c.MapOutputRecords })
	appendSum(&maps.MapOutputBytes, m.Maps, func(c Counters) int64 { return c.MapOutputBytes })
	appendSum(&maps.CombineInputRecords, m.Maps, func(c Counters) int64 { return c.CombineInputRecords })
	appendSum(&maps.CombineOutputRecords, m.Maps, func(c Counters) int64 { return c.CombineOutputRecords })
	appendSum(&maps.MaterializedBytes, m.Maps, func(c Counters) int64 { return c.MaterializedBytes })

	appendTasks(&c.Reduce, m.Reducers)
	appendSum(&c.Reduce.Counters.ReduceInputRecords, m.Reducers, func(c Counters) int64 { return c.ReduceInputRecords })
}

// appendTasks adds the figures that both kinds of task have.
func appendTasks(side *recording.Side, tasks []Task) {
	side.Tasks = len(tasks)
	appendMean(&side.Seconds, tasks, Task.Seconds)
	to := &side.Counters
	appendSum(&to.SpilledRecords, tasks, func(c Counters) int64 { return c.SpilledRecords })
	appendSum(&to.FileBytesRead, tasks, func(c Counters) int64 { return c.FileBytesRead })
	appendSum(&to.FileBytesWritten, tasks, func(c Counters) int64 { return c.FileBytesWritten })
	appendSum(&to.CPUMillis, tasks, func(c Counters) int64 { return c.CPUMillis })
	appendSum(&to.GCMillis, tasks, func(c Counters) int64 { return c.GCMillis })
	appendSum(&to.CommittedHeapBytes, tasks, func(c Counters) int64 { return c.CommittedHeapBytes })
}

func appendSum(repeats *[]int64, tasks []Task, counter func(Counters) int64) {
	var sum int64
	for _, t := range tasks {
		sum += counter(t.Counters)
	}
	*repeats = append(*repeats, sum)
}

// appendMean rounds to thousandths, which is as fine as Hadoop's clock.
func appendMean(repeats *[]float64, tasks []Task, figure func(Task) float64) {
	var sum float64
	for _, t := range tasks {
		sum += figure(t)
	}
	*repeats = append(*repeats, math.Round(1000*sum/float64(len(tasks)))/1000)
}
