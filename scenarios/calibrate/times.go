package calibrate

import (
	"cmp"
	"math"
	"slices"

	"spillway/model"
	"spillway/model/setting"
	"spillway/model/units"
)

// Times fits the costs, the hardware and the cluster of each run's job, in place, and states its
// evidence. All the jobs must start from the same costs, without a JVM's start, and end with the same.
// Only the phases of a history overrule a disk that was stated.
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
	knobs, rivals := slices.Clone(workKnobs), []explanation{{}}
	if last.CPUSeconds > 0 { // only that tells waiting from computing
		knobs, rivals = append(knobs, cores), append(rivals, last.waiting()...)
	} else { // and nothing says that reducers had the same share of a core
		knobs = append(knobs, costs(1, model.ReducePace))
	}
	switch {
	case last.Job.Evidence.Timing == model.PhaseTimes:
		knobs, rivals = append(knobs, disk, network), append(rivals, otherDisk)
	case diskStated:
		knobs = append(knobs, fasterDisk)
	}
	if len(runs) > 1 { // which may have sorted spills of other sizes
		knobs = append(knobs, costs(0.5, model.SortPerMiss), coresByMemory(last.Job.Cluster.NodeMemoryMB))
		shareCores(runs)
	}
	if last.mayHaveStraggler() {
		knobs = append(knobs, hotReducer)
	}
	bestOf(rivals, runs, knobs)
	Level(runs)
}

// shareCores starts all runs on the same cores, however many of their tasks shared those.
// Of logs, only one with other containers is taken to have had the same nodes fuller or emptier.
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

// An explanation is a rival account of why tasks took longer than they computed. The first
// is that they shared their cores. No small step leads from one to another, so each is fitted apart.
type explanation struct {
	assume   func(*model.Job)
	knobs    []knob
	unlikely float64 // added to its sum of squares
}

// otherDisk has spills reach a disk if they were taken to stay in the page cache, and the reverse.
var otherDisk = explanation{unlikely: 6, assume: func(j *model.Job) {
	const usualDisk = 60 * units.MiB
	if h, cached := &j.Hardware, model.Profiles()[0]; h.DiskBytesPerSecond < cached.DiskBytesPerSecond {
		h.DiskBytesPerSecond, h.SeekSeconds = cached.DiskBytesPerSecond, cached.SeekSeconds
	} else {
		h.DiskBytesPerSecond = usualDisk
	}
}}

// waiting has the job's own code wait for something else, such as a remote service. That
// reducers wait says nothing of the mappers, so they may do so alone.
func (r *Run) waiting() []explanation {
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
	const unlikely = 13
	ofMaps, ofReducers := costs(2, model.MapWaitPerRecord), costs(2, model.ReduceWaitPerRecord)
	reducersWait := func(j *model.Job) { j.Costs[model.ReduceWaitPerRecord] = reduceWait }
	bothWait := func(j *model.Job) { reducersWait(j); j.Costs[model.MapWaitPerRecord] = mapWait }
	all := []explanation{{bothWait, []knob{ofMaps, ofReducers}, unlikely}}
	if reducing > reduceCPU {
		all = append(all, explanation{reducersWait, []knob{ofReducers}, unlikely})
	}
	return all
}

// bestOf gives the runs' jobs the fit of the likeliest explanation.
func bestOf(rivals []explanation, runs []Run, knobs []knob) {
	var best []Run
	least := math.Inf(1)
	for _, e := range rivals {
		if e.unlikely >= least {
			continue
		}
		trial := slices.Clone(runs)
		for i := range trial {
			if trial[i].Job = new(*runs[i].Job); e.assume != nil {
				e.assume(trial[i].Job)
			}
		}
		squares := e.unlikely + turn(trial, slices.Concat(knobs, e.knobs), (*Run).residuals)
		squares += oddCores(trial[len(trial)-1].Job.Cluster.Cores)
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

// Unrest returns the noise that other tenants add to a job's time. They are seen where a node has
// part of a core for the job, and may as well take half as much or half as much again.
func Unrest(c *model.Cluster) float64 {
	const usually = 0.1
	if c.Cores == 0 {
		return 0
	}
	taken := 1 - c.Cores/CoreShare/math.Ceil(c.Cores/CoreShare/(1+usually))
	return max(0, taken-usually) / 2
}

// oddCores counts against a fit in which a node has part of a core, as it has only beside
// other tenants.
func oddCores(cores float64) float64 {
	const deviation, beside = 0.1, 8
	if cores == 0 {
		return 0
	}
	off := math.Log(cores/CoreShare/max(1, math.Round(cores/CoreShare))) / deviation
	return min(beside, off*off)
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

// Level removes the little that the priors have left unexplained, so that the jobs reproduce
// their runs: first the tasks' mean times, and then the schedule.
func Level(runs []Run) {
	const exactly = 0.002
	knobs := []knob{machine, reducerCode, reducePace}
	turn(runs, knobs, func(r *Run, _ *model.Job, p *model.Prediction, all []float64) []float64 {
		reducers := 0.0
		if r.ReducePhaseSeconds > 0 {
			reducers = misfit(p.Reduce.ReducePhaseSeconds(), r.ReducePhaseSeconds, 0)
		} else if r.AfterMaps > 0 && r.ReducerSeconds > 0 {
			if reducers = misfit(p.Reduce.Seconds, r.ReducerSeconds, 0); p.Reduce.StartEarly {
				reducers = max(0, reducers) // the rest may be waiting
			}
		}
		return append(all, math.Log(p.Map.Seconds/r.MapSeconds)/exactly, reducers/exactly)
	})
	clocked := slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return r.UntilMapsEnd == 0 })
	var lag model.Lag
	for i := range runs {
		runs[i].Job.Cluster.Lag = lag
	}
	average := func(figure *float64, of func(*Run, *model.Prediction) float64) {
		for i := range clocked {
			r := &clocked[i]
			*figure += of(r, r.Job.Predict(r.Job.FittedAt)) / float64(len(clocked))
		}
		for i := range runs {
			runs[i].Job.Cluster.Lag = lag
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
}

// ToReduceSeconds changes a job's costs so that its mean reducer works for the given time,
// not counting any wait for maps.
func ToReduceSeconds(j *model.Job, seconds float64) {
	j.Evidence.ReducersUntimed = false
	turn([]Run{{Job: j}}, []knob{reducerCode, reducePace, costs(0.4, model.ReduceStart), network},
		func(_ *Run, _ *model.Job, p *model.Prediction, all []float64) []float64 {
			return append(all, math.Log(p.Reduce.Seconds/seconds)/(timeNoise/10))
		})
}
