package model

import "spillway/model/setting"

// A Prediction is what a job does under one configuration.
type Prediction struct {
	Settings setting.Settings
	Score
	Work   Work
	Map    MapSide
	Reduce ReduceSide

	// Timeline is empty unless the cluster is known.
	Timeline []Band
}

// MapSide describes the map tasks: counters are sums over them, the rest means.
type MapSide struct {
	Tasks       int
	Waves       int
	Spills      float64
	MergePasses float64
	Seconds     float64 // on nodes as crowded as they were in the run
	Slowdown    float64 // what the waves' own crowding multiplies that by
	Phases      Phases
	Counters    MapCounters
	Groups      []MapPrediction // largest first
}

// ReduceSide describes the reducers: counters are sums over them, the rest means.
type ReduceSide struct {
	Tasks    int
	Waves    int
	Seconds  float64 // without any wait for maps
	Phases   Phases
	Counters ReduceCounters
	Groups   []ReducePrediction // largest first
}

// Predict works out the job under settings that pass [setting.Settings.Validate].
// It does not ask whether they are safe: package memory does that.
func (j *Job) Predict(s setting.Settings) *Prediction {
	e := NewEvaluator(j, s, WholeJob)
	p := &Prediction{Settings: s, Score: *e.Score()}
	p.Work, p.Map, p.Reduce = e.Work(), e.mapSide(), e.reduceSide()
	if j.Scheduled() {
		p.Timeline = e.timeline()
	} else {
		p.JobSeconds = 0
	}
	return p
}

func (e *Evaluator) mapSide() MapSide {
	side := MapSide{
		Tasks: e.mapTasks, Waves: e.mapLayout.waves(), Seconds: e.score.MapSeconds,
		Slowdown: e.mapLayout.meanSlowdown(),
	}
	for i := range e.maps {
		var g MapPrediction
		if task := &e.maps[i]; e.job.Formulas == PaperFormulas {
			g = describeByPaper(e.job, task.MapGroup, &e.settings, &e.prices)
		} else {
			g = task.describe(e.job, &e.settings, &e.prices)
		}
		tasks := float64(g.Tasks)
		side.Spills += tasks * float64(g.Spills)
		side.MergePasses += tasks * float64(g.MergePasses)
		side.Phases.add(&g.Phases, tasks/float64(side.Tasks))
		side.Counters.add(g.Counters, tasks)
		side.Groups = append(side.Groups, g)
	}
	side.Spills = ratio(side.Spills, float64(side.Tasks))
	side.MergePasses = ratio(side.MergePasses, float64(side.Tasks))
	return side
}

func (e *Evaluator) reduceSide() ReduceSide {
	side := ReduceSide{Tasks: e.settings.Reducers, Waves: e.reduceLayout.waves()}
	e.runReducers(e.job.reducerSettings(&e.settings), &side.Groups)
	for i := range side.Groups {
		g := &side.Groups[i]
		side.Phases.add(&g.Phases, float64(g.Tasks)/float64(side.Tasks))
		side.Counters.add(g.Counters, float64(g.Tasks))
	}
	side.Seconds = side.Phases.Seconds()
	return side
}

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
