package infer

import (
	"slices"

	"spillway/internal/calibrate"
	"spillway/internal/runs"
	"spillway/model"
	"spillway/model/setting"
)

func timed(tasks []runs.Task) bool {
	return len(tasks) > 0 && !slices.ContainsFunc(tasks, func(t runs.Task) bool {
		return t.StartMillis <= 0 || t.FinishMillis < t.StartMillis
	})
}

// extent returns when the first of some tasks started, and when the last ended.
func extent(tasks []runs.Task) (startMillis, endMillis int64) {
	for i := range tasks {
		if t := &tasks[i]; i == 0 || t.StartMillis < startMillis {
			startMillis = t.StartMillis
		}
		endMillis = max(endMillis, tasks[i].FinishMillis)
	}
	return startMillis, endMillis
}

// everyTask returns the times of all a run's tasks. Those that a sample leaves out have no host.
func everyTask(run *runs.Run) (maps, reducers []runs.Task, sampled bool) {
	left := &run.Unsampled
	if len(left[setting.Map])+len(left[setting.Reduce]) == 0 { // saves copying a large history's tasks
		return run.MapTasks, run.ReduceTasks, false
	}
	return slices.Concat(run.MapTasks, left[setting.Map]), slices.Concat(run.ReduceTasks, left[setting.Reduce]), true
}

// Cluster returns the nodes that a run's tasks had, and the memory that they held at once.
// It returns no nodes unless the run has the times of all its tasks.
func Cluster(run *runs.Run, ran *setting.Settings) (c model.Cluster, mapsPerNode float64) {
	mapTasks, reduceTasks, sampled := everyTask(run)
	if run.OneTask || run.Status.Died() || len(mapTasks) != run.Maps || len(reduceTasks) != ran.Reducers ||
		!timed(mapTasks) || ran.Reducers > 0 && !timed(reduceTasks) {
		return c, 0
	}
	var all, maps occupancy
	onNode := map[string]occupancy{}
	for side, tasks := range [...][]runs.Task{mapTasks, reduceTasks} {
		mb := ran.Granted(ran.Task[side].ContainerMB)
		for i := range tasks {
			t, node := &tasks[i], onNode[tasks[i].Host]
			node.hold(t.StartMillis, t.FinishMillis, mb)
			all.hold(t.StartMillis, t.FinishMillis, mb)
			if onNode[t.Host] = node; setting.Side(side) == setting.Map {
				maps.hold(t.StartMillis, t.FinishMillis, 1)
			}
		}
	}
	mapMB, mapsAtOnce := ran.Granted(ran.Task[setting.Map].ContainerMB), max(1, maps.close())
	if sampled {
		delete(onNode, "")
	}
	c = model.Cluster{Nodes: max(1, len(onNode)), NodeMemoryMB: max(run.Conf.NodeMemoryMB, mapMB)}
	for _, node := range onNode {
		c.NodeMemoryMB = max(c.NodeMemoryMB, node.close())
	}
	// A job that filled its nodes, or whose maps never had to wait, is taken to have had them whole.
	held := max(all.close(), mapMB)
	if sampled { // the nodes are those that the sample ran on, and the tasks are taken to be spread evenly
		c.NodeMemoryMB = max(c.NodeMemoryMB, ran.Granted((held+c.Nodes-1)/c.Nodes))
	}
	whole := c.MemoryMB(ran)
	if held > whole || held <= whole-mapMB && mapsAtOnce < run.Maps {
		c.ShareMB = held
	}
	start, mapsEnd := extent(mapTasks)
	if _, end := extent(reduceTasks); !run.Submitted.IsZero() {
		c.OverheadSeconds = max(0, run.Finished.Sub(run.Submitted).Seconds()-between(start, max(mapsEnd, end)))
	}
	if c.HandoverSeconds = model.HeartbeatSeconds; !sampled {
		c.HandoverSeconds, c.StaggerSeconds = pauses(run)
	}
	return c, max(1, float64(mapsAtOnce)/float64(c.Nodes))
}

// pauses returns the usual time from a map's end to the next start on its node, and that between
// the starts of a node's first maps.
func pauses(run *runs.Run) (handover, stagger float64) {
	ends, starts := map[string][]int64{}, map[string][]int64{}
	for i := range run.MapTasks {
		t := &run.MapTasks[i]
		ends[t.Host], starts[t.Host] = append(ends[t.Host], t.FinishMillis), append(starts[t.Host], t.StartMillis)
	}
	var handovers, staggers []float64
	for host, ended := range ends {
		slices.Sort(ended)
		slices.Sort(starts[host])
		for i, start := range starts[host] {
			if after, _ := slices.BinarySearch(ended, start+1); after > 0 {
				handovers = append(handovers, between(ended[after-1], start))
			} else if i > 0 {
				staggers = append(staggers, between(starts[host][i-1], start))
			}
		}
	}
	if handover = calibrate.Median(handovers); len(handovers) == 0 && newJVMs(run) {
		handover = model.HeartbeatSeconds
	}
	const fewHeartbeats = 3 * model.HeartbeatSeconds // any longer, and the task waited for something else
	return min(handover, fewHeartbeats), min(calibrate.Median(staggers), fewHeartbeats)
}

// readCluster gives the job its cluster. The fit starts from a core for each map.
func (im *importer) readCluster() {
	ran := &im.job.FittedAt
	c, mapsPerNode := Cluster(im.run, ran)
	switch {
	case c.Known():
		c.Cores = max(calibrate.FewestCores, mapsPerNode)
	case newJVMs(im.run):
		c.TasksPerCore = 1
	}
	if mapsPerNode*float64(ran.Task[setting.Map].Vcores) > float64(ran.NodeVcores) {
		ran.NodeVcores = int(setting.NodeVcores.Param().Default) // the scheduler does not count them
	}
	im.job.Cluster = c
}
