package calibrate

import (
	"math"

	"spillway/model"
	"spillway/model/setting"
)

// A Run is a job, with its own settings in FittedAt, and its times. Zero means not measured.
type Run struct {
	Job *model.Job
	// NewJVMs is set where a task's time includes launching its JVM.
	NewJVMs bool

	// These are means over the tasks. ReducerSeconds includes waiting for maps, and
	// ReducePhaseSeconds is the part of it after the sort.
	MapSeconds, ReducerSeconds, ReducePhaseSeconds float64
	// CPUSeconds is the sum over all tasks, and MapCPUSeconds that over the maps.
	CPUSeconds, MapCPUSeconds float64
	GCSeconds                 float64 // of a map
	// UntilMapsEnd counts from the first map's start, and AfterMaps until the last task's end.
	UntilMapsEnd, AfterMaps float64

	// A history also has each task's times.
	Maps     []MapSample
	Reducers []ReduceSample
	// LateShare is the share of the maps that were in their last wave.
	LateShare float64
}

// A Sample stands for tasks of one group that had about as many neighbours.
type Sample struct {
	Group, Tasks int
	// Starting is how many tasks started together on the node, and Working how many
	// worked there. Both count the task itself.
	Starting, Working float64
	CPUSeconds        float64
}

// A MapSample is the times of a typical map.
type MapSample struct {
	Sample
	Seconds     float64
	TailSeconds float64 // after the mapper returned
}

// A ReduceSample is the times of a typical reducer. Working is for its MergeSeconds.
type ReduceSample struct {
	Sample
	HeadStartSeconds float64 // from its start until the last map ended
	MergeSeconds     float64 // from the later of those until its sort ended
	SortSeconds      float64 // the part of that after its shuffle
	ReduceSeconds    float64 // from there on
	Reducing         float64 // as Working, for ReduceSeconds
}

// The noise of a task's time and of one of its phases, in logarithms.
const timeNoise, phaseNoise = 0.08, 0.15

// timeError is the logarithm of got ÷ seen. It ignores differences well below floor,
// and grows slowly past a factor of two, so that one odd group cannot lead the fit.
func timeError(got, seen, floor float64) float64 {
	return math.Asinh(math.Log((got+floor)/(seen+floor))*2) / 2
}

// residuals appends the prediction's error in each time that the run shows, in standard deviations.
func (r *Run) residuals(job *model.Job, p *model.Prediction, all []float64) []float64 {
	add := func(got, seen, floor, noise float64) {
		if seen > 0 {
			all = append(all, timeError(got, seen, floor)/noise)
		}
	}
	crowding := func(tasks float64) float64 {
		if !job.Cluster.Known() {
			return job.Cluster.TasksPerCore
		}
		return tasks / job.Cluster.Cores
	}
	// A starting JVM shares the cores with others that start, and with working tasks as far as those compute.
	starting := func(s *Sample, d model.Demand) float64 {
		busy := s.Starting + max(0, s.Working-s.Starting)*d.CPU/max(d.Seconds(), math.SmallestNonzeroFloat64)
		return model.Demand{StartSeconds: d.StartSeconds}.At(crowding(busy))
	}
	jvm := 0.0 // 1 where a task has a JVM of its own, whose start and commit take time
	if r.NewJVMs {
		jvm = 1
	}
	const commitSeconds = 0.2 // a task's last phase also holds its commit, which is not modelled

	for i := range r.Maps {
		s := &r.Maps[i]
		g, factor := &p.Map.Groups[s.Group], noiseFactor(s.Tasks, p.Map.Tasks, len(r.Maps))
		whole := g.Phases.Demand(model.Start, model.Write)
		seconds := starting(&s.Sample, whole) + g.Phases.Demand(model.Read, model.Write).At(crowding(s.Working))
		computing := 1.0 // an upper bound on the share of the time on a core; the rest is taken to be steady
		if s.CPUSeconds > 0 {
			computing = min(1, max(0.2, 3*(s.CPUSeconds+model.JVMSeconds)/s.Seconds))
		}
		add(seconds, s.Seconds, 0, factor*timeNoise*computing)
		add(g.Tail.Demand().At(crowding(s.Working))+jvm*commitSeconds, s.TailSeconds, max(0.02*s.Seconds, jvm),
			factor*phaseNoise)
		add(whole.CountedCPU(), s.CPUSeconds, jvm, factor*timeNoise)
	}
	// Errors far below the longest reducer's time are ignored, because the job waits for that one.
	floor := 1.0 // a reducer asks for finished maps once a second
	for i := range r.Reducers {
		floor = max(floor, 0.1*(r.Reducers[i].MergeSeconds+r.Reducers[i].ReduceSeconds))
	}
	for i := range r.Reducers {
		s := &r.Reducers[i]
		got, factor := &p.Reduce.Groups[s.Group].Phases, noiseFactor(s.Tasks, job.FittedAt.Reducers, len(r.Reducers))
		whole := got.Demand(model.Start, model.Write)
		start, shuffle := starting(&s.Sample, whole), got.Demand(model.Shuffle, model.Shuffle).At(crowding(s.Working))
		sort := got.Demand(model.Sort, model.Sort).At(crowding(s.Working))
		hidden := min(s.HeadStartSeconds, start+shuffle*(1-r.LateShare)) // while maps still ran
		add(start+shuffle+sort-hidden, s.MergeSeconds, floor, factor*phaseNoise)
		add(sort, s.SortSeconds, floor, 2*factor*phaseNoise)
		add(got.Demand(model.Reduce, model.Write).At(crowding(s.Reducing)), s.ReduceSeconds, floor, factor*timeNoise)
		add(whole.CountedCPU(), s.CPUSeconds, floor, factor*timeNoise)
	}

	if len(r.Maps) == 0 {
		add(p.Map.Seconds, r.MapSeconds, 0, timeNoise/4)
		add(p.CPUSeconds(setting.Map), r.MapCPUSeconds, 0, timeNoise)
	}
	if len(r.Reducers) > 0 || p.Reduce.Tasks == 0 {
		return all
	}
	add(p.CPUSeconds(setting.Map)+p.CPUSeconds(setting.Reduce), r.CPUSeconds, 0, timeNoise)
	if r.AfterMaps == 0 { // nothing tells how long reducers waited
		add(max(p.Reduce.Seconds, r.ReducerSeconds), r.ReducerSeconds, 0, timeNoise)
		return all
	}
	waited := max(0, r.ReducerSeconds-r.AfterMaps) // the least wait for maps; a long one hides the reducer's work
	add(p.Reduce.Seconds+p.Reduce.WaitSeconds, r.ReducerSeconds, 5*waited, timeNoise)
	add(p.JobSeconds-p.MapsEndSeconds, r.AfterMaps, clockSeconds, timeNoise)
	return all
}

// clockSeconds is how far off a console log's clock may be.
const clockSeconds = 3

// noiseFactor multiplies a sample's noise. The tasks of one run have errors in common, so they count
// as at most six measurements. Half of that weight is shared out by the number of tasks, and half equally,
// since the small samples are what separates start-up cost and contention for cores from other costs.
func noiseFactor(tasks, allTasks, samples int) float64 {
	independent := min(6, float64(allTasks))
	return 1 / math.Sqrt(independent*(float64(tasks)/float64(allTasks)+1/float64(samples))/2)
}
