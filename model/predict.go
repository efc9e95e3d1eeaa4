package model

import (
	"cmp"
	"slices"

	"spillway/model/setting"
)

// A Prediction is what a job does under one configuration.
type Prediction struct {
	Settings setting.Settings
	Score
	Work   Work
	Map    MapSide
	Reduce ReduceSide

	// MapsEndSeconds counts from submission. It and Timeline are empty unless the job is scheduled.
	MapsEndSeconds float64
	Timeline       []Band

	demands [2]Demand // of all tasks, by side
}

// MapSide describes the map tasks: counters are sums over them, the rest means.
type MapSide struct {
	Tasks         int
	Waves         int
	LastWaveShare float64 // of the tasks; 1 without a schedule
	Spills        float64
	MergePasses   float64
	Seconds       float64 // like the phases, on nodes as crowded as the waves make them
	Phases        Phases
	Counters      MapCounters
	Groups        []MapPrediction // largest first
}

// ReduceSide describes the reducers: counters are sums over them, the rest means.
type ReduceSide struct {
	Tasks       int
	Waves       int
	Seconds     float64 // like the phases, on crowded nodes, but without any wait for maps
	StartEarly  bool    // some may, before the maps end
	WaitSeconds float64 // that the mean reducer then waits for maps
	Phases      Phases
	Counters    ReduceCounters
	Groups      []ReducePrediction // largest first
}

// Predict works out the job under settings that pass [setting.Settings.Validate].
// It does not ask whether they are safe: package memory does that.
func (j *Job) Predict(s setting.Settings) *Prediction {
	e := NewEvaluator(j, s, WholeJob)
	p := e.predict(&Prediction{})
	if j.Scheduled() {
		p.Timeline = e.timeline()
	}
	return p
}

// A Predictor makes one prediction after another in the same memory, as a fit needs thousands.
// The zero value is ready to use.
type Predictor struct {
	evaluator  Evaluator
	prediction Prediction
}

// Predict is [Job.Predict] without the timeline. Its result is valid until the next call.
func (p *Predictor) Predict(j *Job, s setting.Settings) *Prediction {
	maps, merger := p.evaluator.maps, p.evaluator.merger
	p.evaluator = *NewEvaluator(j, s, WholeJob)
	p.evaluator.maps, p.evaluator.merger = maps, merger
	return p.evaluator.predict(&p.prediction)
}

// predict overwrites p, and reuses the memory of its maps.
func (e *Evaluator) predict(p *Prediction) *Prediction {
	j, groups := e.job, p.Map.Groups
	*p = Prediction{Settings: e.settings, Score: *e.Score()}
	p.Work, p.Map, p.Reduce = e.Work(), e.mapSide(groups), e.reduceSide()
	p.demands = [2]Demand{e.mapDemand, e.reduced.demand}
	if j.Scheduled() {
		p.MapsEndSeconds = j.Cluster.OverheadSeconds + e.times.untilMapsEnd
	} else {
		p.JobSeconds = 0
	}
	return p
}

func (e *Evaluator) mapSide(old []MapPrediction) MapSide {
	side := MapSide{Tasks: e.mapTasks, Waves: e.mapLayout.waves(), Seconds: ratio(e.times.mapSeconds, float64(e.mapTasks))}
	if side.LastWaveShare = 1; side.Waves > 0 {
		side.LastWaveShare = float64(e.mapLayout.last().tasks) / float64(side.Tasks)
	}
	side.Groups = slices.Grow(old[:0], len(e.maps))[:len(e.maps)]
	for i := range e.maps {
		g := &side.Groups[i]
		if task := &e.maps[i]; e.job.Formulas == PaperFormulas {
			*g = describeByPaper(e.job, task.MapGroup, &e.settings, &e.prices)
		} else {
			task.describe(g, e)
		}
		tasks := float64(g.Tasks)
		side.Spills += tasks * float64(g.Spills)
		side.MergePasses += tasks * float64(g.MergePasses)
		side.Phases.add(&g.Phases, tasks/float64(side.Tasks))
		side.Counters.add(g.Counters, tasks)
	}
	side.Spills = ratio(side.Spills, float64(side.Tasks))
	side.MergePasses = ratio(side.MergePasses, float64(side.Tasks))
	if e.job.Formulas == HadoopFormulas {
		starting := cmp.Or(e.mapSpan.startSeconds, e.mapDemand.startAt(e.crowding))
		side.Phases.crowd(ratio(starting, float64(side.Tasks)), side.Seconds)
	}
	return side
}

func (e *Evaluator) reduceSide() ReduceSide {
	side := ReduceSide{Tasks: e.settings.Reducers, Waves: e.reduceLayout.waves()}
	e.runReducers(e.reducerSettings(), &side.Groups)
	for i := range side.Groups {
		g := &side.Groups[i]
		side.Phases.add(&g.Phases, float64(g.Tasks)/float64(side.Tasks))
		side.Counters.add(g.Counters, float64(g.Tasks))
	}
	tasks := float64(side.Tasks)
	side.Seconds, side.WaitSeconds = ratio(e.times.reduceSeconds, tasks), ratio(e.times.waitSeconds, tasks)
	side.StartEarly = e.times.earlyReducers
	side.Phases.crowd(ratio(e.reduced.span.startSeconds, tasks), side.Seconds)
	if side.WaitSeconds < 0 { // the run's reducers were quicker to start and fetch than modelled
		side.Seconds, side.WaitSeconds = side.Seconds+side.WaitSeconds, 0
	}
	return side
}

// ReducePhaseSeconds returns the mean time from a reducer's sort to its end.
func (r *ReduceSide) ReducePhaseSeconds() float64 { return r.Phases.Demand(Reduce, Write).workSeconds }

// CPUSeconds returns a side's CPU_MILLISECONDS, in seconds.
func (p *Prediction) CPUSeconds(side setting.Side) float64 { return p.demands[side].CountedCPU() }

// LargestMap returns the map group that emits the most, or an empty one.
func (p *Prediction) LargestMap() MapPrediction {
	if len(p.Map.Groups) == 0 {
		return MapPrediction{}
	}
	return p.Map.Groups[0]
}

// LargestReducer returns the reducers that receive the most, or an empty group.
func (p *Prediction) LargestReducer() ReducePrediction {
	if len(p.Reduce.Groups) == 0 {
		return ReducePrediction{}
	}
	return p.Reduce.Groups[0]
}
