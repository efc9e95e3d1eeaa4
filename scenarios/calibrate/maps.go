package calibrate

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"spillway/model"
)

// busyStretch is the wall time over CPU time above which nodes count as busy.
const busyStretch = 1.25

// The job's own code may cost anything. The framework's follows the machine: among
// the lab's workloads, only the cost of comparing keys differs much.
var (
	mapperWork   = []model.CostFactor{model.ReadPerByte, model.MapPerRecord}
	combinerWork = []model.CostFactor{model.CombinePerRecord}
	sortWork     = []model.CostFactor{model.SortPerCompare, model.SortPerMiss}
	bufferWork   = []model.CostFactor{model.CollectPerRecord, model.CollectPerByte, model.OverlapPerRecord}
	fileWork     = []model.CostFactor{
		model.WritePerRecord, model.WritePerByte, model.PerFile, model.PerSegment, model.CompressPerByte,
		model.MergePerRecord, model.MergePerCompare, model.MergePerByte, model.DecompressPerByte,
	}
)

// everyTime lists the factors that follow the machine's speed. Clearing the buffer
// does not, or it would take the blame for every slow start.
func everyTime() (all []model.CostFactor) {
	for f := range model.Contention {
		if f != model.BufferPerMB && f != model.ReduceStart {
			all = append(all, f)
		}
	}
	return all
}

func slowDisk(f *Fit, by float64) {
	f.Hardware.DiskBytesPerSecond /= by
	f.Hardware.SeekSeconds *= by
}

func (f Fit) maps(runs []Run, last *Run) Fit {
	// Tasks that got a fraction of a core are slow in every phase alike, and have
	// no spare core to spill on. A busy node is not a slow mapper.
	stretch := 1.0
	if last.Stretch > busyStretch {
		stretch = last.Stretch
		f.Costs[model.Contention] = 1 - (1-f.Costs[model.Contention])/stretch
	}
	// Collector pauses stop every thread, so no setting overlaps them.
	f.Costs[model.MapStart] += last.GCSeconds / stretch
	if last.NewJVMs {
		f.Costs[model.MapStart] += min(model.JVMSeconds, last.meanMapSeconds()/stretch/2)
	}
	machine := knob{prior: Prior{math.Log(stretch), 0.7}, factors: everyTime()}
	f = f.turn([]knob{
		machine,
		{prior: Prior{0, 0.5}, factors: []model.CostFactor{model.MapStart}},
		{prior: Prior{0, 2}, factors: mapperWork},
		{prior: Prior{0, 0.7}, factors: combinerWork},
		{prior: Prior{0, 0.2}, factors: bufferWork},
		{prior: Prior{0, 0.2}, factors: sortWork},
		{prior: Prior{0, 0.1}, factors: fileWork},
		{prior: Prior{0, 1.2}, also: slowDisk},
	}, runs, mapResiduals)

	// The priors leave a little of the runs' time unexplained. Spread it evenly.
	level := 0.0
	for i := range runs {
		level += runs[i].shortfall(f.predict(runs[i].Job)) / float64(len(runs))
	}
	return f.turned([]knob{machine, {factors: []model.CostFactor{model.BufferPerMB}, also: slowDisk}},
		[]float64{level, level})
}

// shortfall is the logarithm of measured over predicted time, for the median second
// that maps spent.
func (r *Run) shortfall(p *model.Prediction) float64 {
	if len(r.Maps) == 0 {
		return math.Log(r.MeanMapSeconds / p.Map.Seconds)
	}
	var logs, weights []float64
	for i, g := range p.Map.Groups {
		logs, weights = append(logs, math.Log(r.Maps[i].Seconds/g.Seconds)), append(weights, g.Seconds*float64(g.Tasks))
	}
	stat.SortWeighted(logs, weights)
	return stat.Quantile(0.5, stat.Empirical, logs, weights)
}

func (r *Run) meanMapSeconds() float64 {
	if len(r.Maps) == 0 {
		return r.MeanMapSeconds
	}
	total := 0.0
	for i, t := range r.Maps {
		total += t.Seconds * float64(r.Job.Maps[i].Tasks)
	}
	return total / float64(r.Job.MapTasks())
}

func mapResiduals(r *Run, p *model.Prediction) []float64 {
	if len(r.Maps) == 0 {
		return []float64{math.Log(p.Map.Seconds/r.MeanMapSeconds) / timeNoise}
	}
	// The groups of one run share its errors, so many count for no more than a few.
	const independent = 4
	weight := math.Sqrt(min(1, independent/float64(len(r.Maps))))
	var residuals []float64
	for i, seen := range r.Maps {
		got := &p.Map.Groups[i]
		residuals = append(residuals, weight*misfit(got.Seconds, seen.Seconds, 0)/timeNoise)
		if seen.TailSeconds > 0 {
			const commitShare = 0.02 // the tail also holds the commit, which is not modelled
			residuals = append(residuals,
				weight*misfit(got.TailSeconds/got.Seconds, seen.TailSeconds/seen.Seconds, commitShare)/phaseNoise)
		}
	}
	return residuals
}
