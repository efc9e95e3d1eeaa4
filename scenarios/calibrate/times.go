package calibrate

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"spillway/model"
)

// A Run is a job, with its own settings in Ran, and the times of its tasks.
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
	factors []model.Factor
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
	return job.Predict(job.Ran)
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

// busyStretch is the wall time over CPU time above which nodes count as busy.
const busyStretch = 1.25

// The job's own code may cost anything. The framework's follows the machine: among
// the lab's workloads, only the cost of comparing keys differs much.
var (
	mapperWork   = []model.Factor{model.ReadPerByte, model.MapPerRecord}
	combinerWork = []model.Factor{model.CombinePerRecord}
	sortWork     = []model.Factor{model.SortPerCompare, model.SortPerMiss}
	bufferWork   = []model.Factor{model.CollectPerRecord, model.CollectPerByte, model.OverlapPerRecord}
	fileWork     = []model.Factor{
		model.WritePerRecord, model.WritePerByte, model.PerFile, model.PerSegment, model.CompressPerByte,
		model.MergePerRecord, model.MergePerCompare, model.MergePerByte, model.DecompressPerByte,
	}
)

// everyTime lists the factors that follow the machine's speed. Clearing the buffer
// does not, or it would take the blame for every slow start.
func everyTime() (all []model.Factor) {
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
		{prior: Prior{0, 0.5}, factors: []model.Factor{model.MapStart}},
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
	return f.turned([]knob{machine, {factors: []model.Factor{model.BufferPerMB}, also: slowDisk}}, []float64{level, level})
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

// The noise of a task's time and of its split into phases, in logarithms.
const timeNoise, phaseNoise = 0.08, 0.12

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
			residuals = append(residuals, weight*misfit(got.TailSeconds/got.Seconds, seen.TailSeconds/seen.Seconds, commitShare)/phaseNoise)
		}
	}
	return residuals
}

// misfit is the logarithm of got ÷ seen. It ignores differences well below floor,
// and grows slowly past a factor of two, so that one odd group cannot lead the fit.
func misfit(got, seen, floor float64) float64 {
	return math.Asinh(math.Log((got+floor)/(seen+floor))*2) / 2
}

func (f Fit) reducers(runs []Run, last *Run) Fit {
	if last.Job.Ran.Reducers == 0 {
		return f
	}
	if last.NewJVMs {
		f.Costs[model.ReduceStart] = f.Costs[model.MapStart]
	}
	if len(last.Reducers) == 0 {
		return f.turn(reduceKnobs, runs, reduceResiduals)
	}
	network := knob{prior: Prior{0, 1.5}, also: func(f *Fit, by float64) { f.Hardware.NetworkBytesPerSecond /= by }}
	return f.turn(append([]knob{network}, reduceKnobs...), runs, reduceResiduals)
}

var reduceKnobs = []knob{
	{prior: Prior{0, 1}, factors: []model.Factor{model.ReducePace}},
	{prior: Prior{0, 0.7}, factors: []model.Factor{model.ReduceStart}},
	{prior: Prior{0, 1}, factors: []model.Factor{model.FetchPerSegment, model.ShufflePerByte}},
	{prior: Prior{0, 2}, factors: []model.Factor{model.ReducePerRecord, model.ReducePerByte, model.OutputPerByte}},
}

func reduceResiduals(r *Run, p *model.Prediction) []float64 {
	if len(r.Reducers) == 0 {
		if r.MeanReduceSeconds == 0 {
			return nil
		}
		return []float64{max(0, math.Log(p.Reduce.Seconds/r.MeanReduceSeconds)) / timeNoise}
	}
	// Errors count against the longest reducer, because the job waits for that one.
	floor := 0.01
	for _, seen := range r.Reducers {
		floor = max(floor, 0.3*(seen.MergeSeconds+seen.ReduceSeconds))
	}
	var residuals []float64
	for i, seen := range r.Reducers {
		got := &p.Reduce.Groups[i].Phases
		start, shuffle := got.Elapsed(model.Start), got.Elapsed(model.Shuffle)
		merge := start + shuffle + got.Elapsed(model.Sort) - model.HiddenShuffle(start, shuffle, seen.HeadStartSeconds, r.LateShare)
		residuals = append(residuals,
			misfit(merge, seen.MergeSeconds, floor)/(timeNoise/2),
			misfit(got.Elapsed(model.Reduce)+got.Elapsed(model.Write), seen.ReduceSeconds, floor)/(timeNoise/2))
	}
	return residuals
}

// ToReduceSeconds returns the job's costs, changed so that its mean reducer works
// for the given time, not counting any wait for maps.
func ToReduceSeconds(j *model.Job, seconds float64) model.Costs {
	return Fit{j.Costs, j.Hardware}.turn(reduceKnobs, []Run{{Job: j}}, func(_ *Run, p *model.Prediction) []float64 {
		return []float64{math.Log(p.Reduce.Seconds/seconds) / (timeNoise / 10)}
	}).Costs
}
