package calibrate

import (
	"cmp"
	"math"
	"slices"

	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

// Times fits the costs, the hardware and the cluster of each run's job, in place, and states its
// evidence. All the jobs must start from the same costs, without a JVM's start, and end with the same.
// A disk that the user stated is overruled only by a history file's phase times, or by a run too quick for it.
func Times(runs []Run, diskStated bool) {
	last := &runs[len(runs)-1]
	for i := range runs {
		runs[i].Job.Evidence = evidence(runs, runs[i].Job)
		costs := &runs[i].Job.Costs
		// Collector pauses stop every thread, so no setting overlaps them.
		costs[model.MapStart] += min(last.GCSeconds, last.MapSeconds/4)
		if last.NewJVMs {
			*costs = costs.InNewJVMs(min(1, last.MapSeconds/(3*model.JVMSeconds)))
		}
	}
	params, hypotheses := slices.Clone(workParams), []hypothesis{{}}
	if last.CPUSeconds > 0 { // only CPU time tells waiting from computing
		params, hypotheses = append(params, cores), append(hypotheses, last.waiting()...)
	} else { // without CPU time, reducers may have had another share of a core than maps
		params = append(params, costs(1, model.ReducePace))
	}
	switch {
	case last.Job.Evidence.Timing == model.PhaseTimes:
		params, hypotheses = append(params, disk, network), append(hypotheses, otherDisk)
	case diskStated:
		params = append(params, fasterDisk)
	}
	if len(runs) > 1 { // several runs may differ in the size of their spills and of their nodes
		params = append(params, costs(0.5, model.SortPerMiss), coresByMemory(last.Job.Cluster.NodeMemoryMB))
		shareCores(runs)
	}
	if last.mayHaveStraggler() {
		params = append(params, hotReducer)
	}
	fitLikeliest(hypotheses, runs, params)
	Reproduce(runs)
}

// shareCores gives all runs the same cores to start the fit from. Where the nodes are known, that is
// the most cores of any run. A console log shows no nodes: if its map container differs from the last run's,
// it is assumed to have had the same nodes, so its tasks per core follow the number of maps that ran at once.
func shareCores(runs []Run) {
	most, last := 0.0, runs[len(runs)-1].Job
	for i := range runs {
		most = max(most, runs[i].Job.Cluster.Cores)
	}
	for i := range runs {
		switch j := runs[i].Job; {
		case j.Cluster.Known():
			j.Cluster.Cores = most
		case j.Scheduled() && last.Scheduled() &&
			j.FittedAt.Task[setting.Map].ContainerMB != last.FittedAt.Task[setting.Map].ContainerMB:
			j.Cluster.TasksPerCore = float64(j.Evidence.AtOnce[setting.Map]) / float64(last.Evidence.AtOnce[setting.Map])
		}
	}
}

func evidence(runs []Run, job *model.Job) model.Evidence {
	e := model.Evidence{
		Timing: model.TaskTimes, AtOnce: job.Predict(job.FittedAt).Work.AtOnce, ReducersUntimed: job.FittedAt.Sorts(),
	}
	for i := range runs {
		r := &runs[i]
		if e.Runs = append(e.Runs, r.Job.FittedAt); len(r.Maps) > 0 && r.Maps[0].TailSeconds > 0 {
			e.Timing = model.PhaseTimes
		}
		e.ReducersUntimed = e.ReducersUntimed && len(r.Reducers) == 0 && r.AfterMaps == 0
	}
	return e
}

// A hypothesis says why tasks took longer than their CPU time: a slow disk, or code that waits. The zero
// value says that they shared their cores. No small step leads from one to another, so each is fitted apart.
type hypothesis struct {
	assume  func(*model.Job)
	params  []parameter
	penalty float64 // added to its sum of squares, as it is less likely than shared cores
}

// otherDisk has spills reach a disk if they were taken to stay in the page cache, and the reverse.
var otherDisk = hypothesis{penalty: 6, assume: func(j *model.Job) {
	const usualDisk = 60 * units.MiB
	if h, cached := &j.Hardware, model.Profiles()[0]; h.DiskBytesPerSecond < cached.DiskBytesPerSecond {
		h.DiskBytesPerSecond, h.SeekSeconds = cached.DiskBytesPerSecond, cached.SeekSeconds
	} else {
		h.DiskBytesPerSecond = usualDisk
	}
}}

// waiting returns the hypotheses that the job's own code waits for something else, such as a remote
// service: in mappers and reducers, or in reducers only.
func (r *Run) waiting() []hypothesis {
	job, start := r.Job, r.Job.Costs[model.MapStart]
	waited := func(seconds, cpuSeconds float64) float64 { return max(seconds/100, 0.7*(seconds-cpuSeconds)) }
	maps, reducers, inputRecords := float64(job.MapTasks()), float64(job.FittedAt.Reducers), 0.0
	for _, g := range job.Maps {
		inputRecords += float64(g.Tasks) * max(1, g.InputRecords)
	}
	mapWait := waited(maps*r.MapSeconds, cmp.Or(r.MapCPUSeconds, r.CPUSeconds)+maps*start) / inputRecords
	reducing := reducers * cmp.Or(r.ReducePhaseSeconds, min(r.ReducerSeconds, r.AfterMaps))
	reduceCPU := r.CPUSeconds - r.MapCPUSeconds
	reduceWait := waited(reducing, reduceCPU) / max(1, job.Predict(job.FittedAt).Reduce.Counters.InputRecords)
	const penalty = 13
	reducersWait := func(j *model.Job) { j.Costs[model.ReduceWaitPerRecord] = reduceWait }
	bothWait := func(j *model.Job) { reducersWait(j); j.Costs[model.MapWaitPerRecord] = mapWait }
	all := []hypothesis{{bothWait, []parameter{costs(2, model.MapWaitPerRecord), reducerWait}, penalty}}
	if reducing > reduceCPU {
		all = append(all, hypothesis{reducersWait, []parameter{reducerWait}, penalty})
	}
	return all
}

// fitLikeliest gives the runs' jobs the fit of the likeliest hypothesis.
func fitLikeliest(hypotheses []hypothesis, runs []Run, params []parameter) {
	var best []Run
	least := math.Inf(1)
	for _, h := range hypotheses {
		if h.penalty >= least {
			continue
		}
		trial := slices.Clone(runs)
		for i := range trial {
			if trial[i].Job = new(*runs[i].Job); h.assume != nil {
				h.assume(trial[i].Job)
			}
		}
		squares := h.penalty + fit(trial, slices.Concat(params, h.params), (*Run).residuals)
		squares += partialCorePenalty(trial[len(trial)-1].Job.Cluster.Cores)
		if best == nil || squares < least {
			best, least = trial, squares
		}
	}
	for i := range runs {
		*runs[i].Job = *best[i].Job
	}
}

// CoreShare is what tasks get of a node's cores. Daemons and the application master take the rest.
// A node is taken to have two cores at least, unless a run shows fewer.
const (
	CoreShare   = 0.9
	FewestCores = 2 * CoreShare
)

// TenantNoise returns the noise that other tenants add to a job's time. A fractional number of cores is taken
// to mean that they use the rest of a core. Their use may vary by half, so the noise is half of the
// share that they take.
func TenantNoise(c *model.Cluster) float64 {
	const daemonShare = 0.1 // that may be missing on a node without other tenants
	if c.Cores == 0 {
		return 0
	}
	taken := 1 - c.Cores/CoreShare/math.Ceil(c.Cores/CoreShare/(1+daemonShare))
	return max(0, taken-daemonShare) / 2
}

// partialCorePenalty is added to the sum of squares of a fit that gives a node a fractional number of cores.
// That happens only beside other tenants, so whole numbers are preferred, but the penalty has a cap.
func partialCorePenalty(cores float64) float64 {
	const deviation, most = 0.1, 8
	if cores == 0 {
		return 0
	}
	off := math.Log(cores/CoreShare/max(1, math.Round(cores/CoreShare))) / deviation
	return min(most, off*off)
}

// mayHaveStraggler reports whether the job went on for much longer than its mean reducer
// explains, in a run that does not show each.
func (r *Run) mayHaveStraggler() bool {
	const clearlyLonger = 1.25
	j := r.Job
	if j.FittedAt.Reducers < 2 || len(j.Partitions) > 0 || r.ReducerSeconds == 0 {
		return false
	}
	return r.AfterMaps > clearlyLonger*float64(j.Predict(j.FittedAt).Reduce.Waves)*r.ReducerSeconds+clockSeconds
}

// Reproduce makes the jobs reproduce their runs, which the priors keep [Times]'s fit from doing exactly. It
// scales the costs to the tasks' mean times, and keeps what the schedule still misses as the cluster's lag.
func Reproduce(runs []Run) {
	const exactly = 0.002
	// The machine's speed is set by the maps, so every cost of the reduce phase needs a parameter of its own.
	params := []parameter{machine, reducerCode, reducePace, reducerWait}
	fit(runs, params, func(r *Run, _ *model.Job, p *model.Prediction, all []float64) []float64 {
		reducers := 0.0
		if r.ReducePhaseSeconds > 0 {
			reducers = timeError(p.Reduce.ReducePhaseSeconds(), r.ReducePhaseSeconds, 0)
		} else if r.AfterMaps > 0 && r.ReducerSeconds > 0 {
			if reducers = timeError(p.Reduce.Seconds, r.ReducerSeconds, 0); p.Reduce.StartEarly {
				reducers = max(0, reducers) // the rest may be waiting
			}
		}
		return append(all, math.Log(p.Map.Seconds/r.MapSeconds)/exactly, reducers/exactly)
	})
	clocked := slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return r.UntilMapsEnd == 0 })
	// Each lag is the mean over the runs of what is still missed, once those before it are applied.
	var lag model.Lag
	average := func(figure *float64, of func(*Run, *model.Prediction) float64) {
		before := lag
		for i := range clocked {
			r := &clocked[i]
			r.Job.Cluster.Lag = before
			*figure += of(r, r.Job.Predict(r.Job.FittedAt)) / float64(len(clocked))
		}
	}
	average(&lag.Maps, func(r *Run, p *model.Prediction) float64 {
		return r.UntilMapsEnd/(p.MapsEndSeconds-r.Job.Cluster.OverheadSeconds) - 1
	})
	if runs[len(runs)-1].Job.FittedAt.Sorts() {
		average(&lag.Reducers, func(r *Run, p *model.Prediction) float64 {
			return r.AfterMaps/(p.JobSeconds-p.MapsEndSeconds) - 1
		})
		average(&lag.WaitSeconds, func(r *Run, p *model.Prediction) float64 {
			return r.ReducerSeconds - p.Reduce.Seconds - p.Reduce.WaitSeconds
		})
	}
	for i := range runs {
		runs[i].Job.Cluster.Lag = lag
	}
}

// ToReduceSeconds changes a job's costs so that its mean reducer works for the given time,
// not counting any wait for maps.
func ToReduceSeconds(j *model.Job, seconds float64) {
	j.Evidence.ReducersUntimed = false
	fit([]Run{{Job: j}}, []parameter{reducerCode, reducePace, costs(0.4, model.ReduceStart), network},
		func(_ *Run, _ *model.Job, p *model.Prediction, all []float64) []float64 {
			return append(all, math.Log(p.Reduce.Seconds/seconds)/(timeNoise/10))
		})
}
