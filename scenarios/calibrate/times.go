package calibrate

import (
	"math"

	"spillway/model"
)

// A Run is a job, with its own settings in FittedAt, and the times of its tasks.
type Run struct {
	Job *model.Job

	// Maps has an entry for each group of Job.Maps, which must be largest first.
	// Without it, MeanMapSeconds is all that is known.
	Maps           []MapTime
	MeanMapSeconds float64

	// Reducers has an entry for each of Job.Partitions, largest first. Without it,
	// MeanReduceSeconds bounds a reducer's time: it includes waiting for maps.
	Reducers          []ReduceTime
	MeanReduceSeconds float64
	LateShare         float64 // of the maps, in their last wave

	// Stretch is the maps' wall time over their CPU time, or 0.
	Stretch   float64
	GCSeconds float64 // of a map
	// NewJVMs is set where a task's time includes launching its JVM.
	NewJVMs bool
}

// A MapTime is the typical time of one group's tasks. Zero means not measured.
type MapTime struct {
	Seconds     float64
	TailSeconds float64 // after the mapper returned
}

// A ReduceTime is the typical time of one partition group's reducers.
type ReduceTime struct {
	HeadStartSeconds float64 // from its start until the last map ended
	MergeSeconds     float64 // from the later of those until its sort ended
	ReduceSeconds    float64 // from there on
}

// A Fit is the result of [Times].
type Fit struct {
	Costs    model.Costs
	Hardware model.Hardware
}

// A knob multiplies some cost factors by e^x.
type knob struct {
	prior   Prior
	factors []model.CostFactor
	also    func(f *Fit, by float64)
}

func (f Fit) turned(knobs []knob, x []float64) Fit {
	for i, k := range knobs {
		by := math.Exp(min(max(x[i], -12), 20))
		for _, factor := range k.factors {
			f.Costs[factor] *= by
		}
		if k.also != nil {
			k.also(&f, by)
		}
	}
	return f
}

func (f Fit) predict(j *model.Job) *model.Prediction {
	job := *j
	job.Costs, job.Hardware, job.Cluster = f.Costs, f.Hardware, model.Cluster{}
	return job.Predict(job.FittedAt)
}

// turn sets the knobs to fit the runs' residuals.
func (f Fit) turn(knobs []knob, runs []Run, residuals func(*Run, *model.Prediction) []float64) Fit {
	priors := make([]Prior, len(knobs))
	for i, k := range knobs {
		priors[i] = k.prior
	}
	return f.turned(knobs, Solve(priors, func(x []float64) (all []float64) {
		trial := f.turned(knobs, x)
		for i := range runs {
			all = append(all, residuals(&runs[i], trial.predict(runs[i].Job))...)
		}
		return all
	}))
}

// Times fits the costs to runs of one job. The priors are the costs and hardware of
// the last run's job, whose tasks' starts must not yet include a JVM's.
func Times(runs []Run) Fit {
	last := &runs[len(runs)-1]
	fit := Fit{last.Job.Costs, last.Job.Hardware}
	return fit.maps(runs, last).reducers(runs, last)
}

// The noise of a task's time and of its split into phases, in logarithms.
const timeNoise, phaseNoise = 0.08, 0.12

// misfit is the logarithm of got ÷ seen. It ignores differences well below floor,
// and grows slowly past a factor of two, so that one odd group cannot lead the fit.
func misfit(got, seen, floor float64) float64 {
	return math.Asinh(math.Log((got+floor)/(seen+floor))*2) / 2
}
