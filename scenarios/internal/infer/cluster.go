package infer

import (
	"cmp"
	"math"
	"slices"

	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios/runs"
)

// A step is an amount taken or given back at some time. After [accumulate], it is
// the amount held from then on.
type step struct {
	millis int64
	amount int
}

func steps(tasks []runs.Task, weight int, onHost map[string][]step) (all []step) {
	for i := range tasks {
		t := &tasks[i]
		held := []step{{t.StartMillis, weight}, {t.FinishMillis, -weight}}
		all = append(all, held...)
		if onHost != nil {
			onHost[t.Host] = append(onHost[t.Host], held...)
		}
	}
	return all
}

// accumulate turns steps into the level that holds from each one on.
func accumulate(steps []step) []step {
	slices.SortFunc(steps, func(a, b step) int {
		return cmp.Or(cmp.Compare(a.millis, b.millis), cmp.Compare(a.amount, b.amount))
	})
	for i := 1; i < len(steps); i++ {
		steps[i].amount += steps[i-1].amount
	}
	return steps
}

func peak(steps []step) (most int) {
	for _, level := range accumulate(steps) {
		most = max(most, level.amount)
	}
	return most
}

func timed(tasks []runs.Task) bool {
	return len(tasks) > 0 && !slices.ContainsFunc(tasks, func(t runs.Task) bool {
		return t.StartMillis <= 0 || t.FinishMillis < t.StartMillis
	})
}

// readCluster takes the nodes and the memory that the job really had at once.
// A job that never had to wait shows only a lower bound, which is the safe side.
func (d *draft) readCluster() {
	run, ran := d.run, &d.job.FittedAt
	if run.OneTask || run.Status.Died() || len(run.MapTasks) != run.Maps || len(run.ReduceTasks) != ran.Reducers ||
		!timed(run.MapTasks) || ran.Reducers > 0 && !timed(run.ReduceTasks) {
		return
	}
	mapMB, reduceMB := ran.Granted(ran.Task[setting.Map].ContainerMB), ran.Granted(ran.Task[setting.Reduce].ContainerMB)
	onHost := map[string][]step{}
	all := append(steps(run.MapTasks, mapMB, onHost), steps(run.ReduceTasks, reduceMB, onHost)...)

	c := model.Cluster{Nodes: len(onHost), NodeMemoryMB: max(run.Conf.NodeMemoryMB, mapMB), ShareMB: max(peak(all), mapMB)}
	for _, held := range onHost {
		c.NodeMemoryMB = max(c.NodeMemoryMB, peak(held))
	}
	c.MapsPerNode = float64(max(1, peak(steps(run.MapTasks, 1, nil)))) / float64(c.Nodes)
	c.ReducersPerNode = float64(peak(steps(run.ReduceTasks, 1, nil))) / float64(c.Nodes)
	if !run.Submitted.IsZero() && run.Finished.After(run.Submitted) {
		working := all[len(all)-1].millis - all[0].millis
		c.OverheadSeconds = max(0, run.Finished.Sub(run.Submitted).Seconds()-float64(working)/1000)
	}
	if perNode := c.MapsPerNode * float64(ran.Task[setting.Map].Vcores); perNode > float64(ran.NodeVcores) {
		ran.NodeVcores = int(setting.NodeVcores.Param().Default) // the scheduler does not count them
	}
	c.Cores = d.cores(c.MapsPerNode)
	d.job.Cluster = c
}

// crowding returns a function for the number of maps on a task's node, halfway
// through that task.
func crowding(tasks []runs.Task) func(*runs.Task) float64 {
	onHost := map[string][]step{}
	steps(tasks, 1, onHost)
	for _, held := range onHost {
		accumulate(held)
	}
	return func(t *runs.Task) float64 {
		levels := onHost[t.Host]
		after, _ := slices.BinarySearchFunc(levels, (t.StartMillis+t.FinishMillis)/2+1, func(s step, millis int64) int {
			return cmp.Compare(s.millis, millis)
		})
		return float64(max(1, levels[max(0, after-1)].amount))
	}
}

// cores estimates how many tasks a node runs at full speed, from how much faster
// maps were on nodes that were at most half as crowded. It is 0 if none were.
func (d *draft) cores(mapsPerNode float64) float64 {
	crowd := crowding(d.run.MapTasks)
	var shares []float64
	for _, members := range d.mapMembers {
		var sparse, crowded []float64
		for _, t := range members {
			if crowd(t) <= math.Round(mapsPerNode)/2 {
				sparse = append(sparse, seconds(t))
			} else {
				crowded = append(crowded, seconds(t))
			}
		}
		if usual := median(crowded); usual > 0 {
			for _, s := range sparse {
				shares = append(shares, s/usual)
			}
		}
	}
	const fewest, clearlyFaster = 3, 0.8
	if share := median(shares); len(shares) >= fewest && share < clearlyFaster {
		return max(1, mapsPerNode*share)
	}
	return 0
}
