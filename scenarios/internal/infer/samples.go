package infer

import (
	"math"

	"spillway/internal/calibrate"
	"spillway/internal/runs"
	"spillway/model"
	"spillway/model/setting"
)

// A node counts the tasks that compete for its cores. A reducer that waits for maps is not one.
type node struct{ starting, working occupancy }

// A sampler measures tasks beside their neighbours.
type sampler struct {
	nodes map[string]*node
	// pooled is the number of nodes that are taken as one, where not every task's is known.
	pooled        int
	startedMillis map[*runs.Task]int64
	mapsEndMillis int64
}

func (s *sampler) nodeOf(t *runs.Task) *node {
	host := t.Host
	if s.pooled > 0 {
		host = ""
	}
	if s.nodes[host] == nil {
		s.nodes[host] = &node{}
	}
	return s.nodes[host]
}

func newSampler(run *runs.Run, mapGroups [][]*runs.Task, nodes int) *sampler {
	s := &sampler{nodes: map[string]*node{}, startedMillis: map[*runs.Task]int64{}}
	maps, _, sampled := everyTask(run)
	if _, s.mapsEndMillis = extent(maps); sampled {
		s.pooled = nodes
	}
	add := func(t *runs.Task, delaySeconds float64, idleUntil int64) {
		startSeconds := model.JVMSeconds + max(model.JVMSeconds, delaySeconds)
		n, started := s.nodeOf(t), min(t.StartMillis+int64(1000*startSeconds), t.FinishMillis)
		s.startedMillis[t] = started
		n.starting.hold(t.StartMillis, started, 1)
		n.working.hold(t.StartMillis, started, 1)
		n.working.hold(max(started, idleUntil), t.FinishMillis, 1)
	}
	// No history shows when a start ended. What a map took beyond the quickest of its size may be part of it.
	for _, members := range mapGroups {
		quickest := math.Inf(1)
		for _, t := range members {
			quickest = min(quickest, seconds(t))
		}
		for _, t := range members {
			add(t, seconds(t)-quickest, 0)
		}
	}
	for i := range run.Unsampled[setting.Map] {
		add(&run.Unsampled[setting.Map][i], 0, 0)
	}
	for _, reducers := range [...][]runs.Task{run.ReduceTasks, run.Unsampled[setting.Reduce]} {
		for i := range reducers {
			add(&reducers[i], 0, s.mapsEndMillis)
		}
	}
	for _, n := range s.nodes {
		n.starting.close()
		n.working.close()
	}
	return s
}

func (s *sampler) starting(t *runs.Task) float64 {
	return s.perNode(s.nodeOf(t).starting.mean(t.StartMillis, s.startedMillis[t]))
}

func (s *sampler) working(t *runs.Task, fromMillis, untilMillis int64) float64 {
	return s.perNode(s.nodeOf(t).working.mean(fromMillis, untilMillis))
}

func (s *sampler) perNode(tasks float64) float64 { return max(1, tasks/float64(max(1, s.pooled))) }

func (s *sampler) sample(group int, tasks []*runs.Task, working func(*runs.Task) float64) calibrate.Sample {
	return calibrate.Sample{
		Group: group, Tasks: len(tasks), Starting: medianOf(tasks, s.starting), Working: medianOf(tasks, working),
		CPUSeconds: medianOf(tasks, func(t *runs.Task) float64 { return t.Counters.Float(runs.CPUMillis) / 1000 }),
	}
}

// maps divides each group's tasks by how many others shared their node, in steps of about 50%.
func (s *sampler) maps(groups [][]*runs.Task) (samples []calibrate.MapSample) {
	working := func(t *runs.Task) float64 { return s.working(t, t.StartMillis, t.FinishMillis) }
	tail := func(t *runs.Task) float64 {
		if t.MapEndMillis <= t.StartMillis {
			return 0
		}
		return between(t.MapEndMillis, t.FinishMillis)
	}
	for group, members := range groups {
		var alike [][]*runs.Task
		places := map[[2]float64]int{}
		for _, t := range members {
			key := [2]float64{math.Round(2.5 * math.Log(working(t))), math.Round(2.5 * math.Log(s.starting(t)))}
			if _, seen := places[key]; !seen {
				places[key], alike = len(alike), append(alike, nil)
			}
			alike[places[key]] = append(alike[places[key]], t)
		}
		for _, tasks := range alike {
			samples = append(samples, calibrate.MapSample{
				Sample: s.sample(group, tasks, working), Seconds: medianOf(tasks, seconds), TailSeconds: medianOf(tasks, tail),
			})
		}
	}
	return samples
}

// reducers counts a reducer's shuffle from the end of the last map, since
// waiting for maps is not a cost of shuffling.
func (s *sampler) reducers(groups [][]*runs.Task) (samples []calibrate.ReduceSample) {
	free := func(t *runs.Task) int64 { return max(t.StartMillis, s.mapsEndMillis) }
	merging := func(t *runs.Task) float64 { return s.working(t, free(t), t.SortEndMillis) }
	sorting := func(t *runs.Task) float64 { return between(max(free(t), t.ShuffleEndMillis), t.SortEndMillis) }
	for group, tasks := range groups {
		typical := func(value func(*runs.Task) float64) float64 { return medianOf(tasks, value) }
		samples = append(samples, calibrate.ReduceSample{
			Sample:           s.sample(group, tasks, merging),
			HeadStartSeconds: typical(func(t *runs.Task) float64 { return between(t.StartMillis, s.mapsEndMillis) }),
			MergeSeconds:     typical(func(t *runs.Task) float64 { return between(free(t), t.SortEndMillis) }),
			SortSeconds:      typical(sorting),
			ReduceSeconds:    typical(func(t *runs.Task) float64 { return between(t.SortEndMillis, t.FinishMillis) }),
			Reducing:         typical(func(t *runs.Task) float64 { return s.working(t, t.SortEndMillis, t.FinishMillis) }),
		})
	}
	return samples
}
