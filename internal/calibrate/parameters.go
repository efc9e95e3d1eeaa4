package calibrate

import (
	"math"

	"spillway/model"
)

// A parameter multiplies some of a job's figures by e^x, where x is believed to be near 0.
type parameter struct {
	deviation float64
	apply     func(j *model.Job, by float64)
}

func costs(deviation float64, factors ...model.CostFactor) parameter {
	return parameter{deviation, func(j *model.Job, by float64) {
		for _, f := range factors {
			j.Costs[f] *= by
		}
	}}
}

// machineFactors lists the factors that follow the machine's speed. Clearing the sort buffer is left out, or
// the fit would put every slow start down to the buffer's size.
func machineFactors() (all []model.CostFactor) {
	for f := range model.Contention {
		if f != model.BufferPerMB {
			all = append(all, f)
		}
	}
	return all
}

// The job's own code may cost anything. The framework's mostly follows the machine, though
// the cost of comparing keys depends on the keys.
var (
	machine     = costs(0.7, machineFactors()...)
	reducerCode = costs(2, model.ReducePerRecord, model.ReducePerByte, model.OutputPerByte)
	reducePace  = costs(0.2, model.ReducePace)
	reducerWait = costs(2, model.ReduceWaitPerRecord)

	workParams = []parameter{
		machine, reducerCode, reducePace,
		costs(2, model.ReadPerByte, model.MapPerRecord),
		costs(0.7, model.CombinePerRecord),
		costs(0.3, model.MapStart, model.ReduceStart), costs(0.3, model.WarmUp),
		costs(0.2, model.CollectPerRecord, model.CollectPerByte, model.OverlapPerRecord),
		costs(0.5, model.SortPerCompare), costs(0.1, model.SortPerMiss),
		costs(0.2, model.WritePerRecord, model.WritePerByte, model.PerFile, model.PerSegment, model.CompressPerByte,
			model.MergePerRecord, model.MergePerCompare, model.MergePerByte, model.DecompressPerByte),
		costs(0.7, model.FetchPerSegment, model.ShufflePerByte),
	}

	cores = parameter{0.7, func(j *model.Job, by float64) {
		j.Cluster.Cores, j.Cluster.TasksPerCore = j.Cluster.Cores*by, j.Cluster.TasksPerCore/by
	}}
	network = parameter{1.5, func(j *model.Job, by float64) { j.Hardware.NetworkBytesPerSecond /= by }}
	disk    = parameter{0.8, func(j *model.Job, by float64) {
		j.Hardware.DiskBytesPerSecond, j.Hardware.SeekSeconds = j.Hardware.DiskBytesPerSecond/by, j.Hardware.SeekSeconds*by
	}}
	// fasterDisk speeds up a disk that the user stated if the run was too quick for it, and never slows it.
	fasterDisk = parameter{0.1, func(j *model.Job, by float64) { disk.apply(j, min(1, by)) }}

	// hotReducer gives one reducer a multiple of the others' share.
	hotReducer = parameter{2, func(j *model.Job, by float64) {
		others := j.FittedAt.Reducers - 1
		share := 1 / (float64(others) + 1 + by)
		j.Partitions = []model.Partition{{Tasks: 1, Share: share * (1 + by)}, {Tasks: others, Share: share}}
	}}
)

// coresByMemory lets a run on larger nodes have more cores: at x = 1, in proportion.
func coresByMemory(nodeMB int) parameter {
	return parameter{1, func(j *model.Job, by float64) {
		if c := &j.Cluster; c.Known() && nodeMB > 0 {
			c.Cores *= math.Pow(float64(c.NodeMemoryMB)/float64(nodeMB), math.Log(max(1, by)))
		}
	}}
}

// A residualFunc appends how far a run lies from its job's prediction.
type residualFunc func(r *Run, j *model.Job, p *model.Prediction, residuals []float64) []float64

// fit sets some parameters, alike for all runs' jobs, so that the residuals are least.
// It returns their sum of squares, including the parameters' distance from their priors.
func fit(runs []Run, params []parameter, residuals residualFunc) (squares float64) {
	applyAll := func(j *model.Job, x []float64) {
		for i, k := range params {
			k.apply(j, math.Exp(min(max(x[i], -12), 20)))
		}
	}
	priors := make([]Prior, len(params))
	for i, k := range params {
		priors[i].Deviation = k.deviation
	}
	var predictor model.Predictor
	var job model.Job
	count := 0
	x, squares := Solve(priors, func(x []float64) []float64 {
		all := make([]float64, 0, count+len(x))
		for i := range runs {
			job = *runs[i].Job
			applyAll(&job, x)
			all = residuals(&runs[i], &job, predictor.Predict(&job, job.FittedAt), all)
		}
		count = len(all)
		return all
	})
	for i := range runs {
		applyAll(runs[i].Job, x)
	}
	return squares
}
