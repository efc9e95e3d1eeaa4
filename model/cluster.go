package model

import (
	"cmp"

	"spillway/model/setting"
)

// A Cluster is where the job runs. The zero value means that nothing is known,
// and then no job time is predicted.
type Cluster struct {
	Nodes        int
	NodeMemoryMB int
	// ShareMB is the memory that the job's tasks get at once, where that is less than
	// the whole cluster. A console log shows it without showing the nodes.
	ShareMB int
	// Cores is how many of a node's cores the job's tasks get. Where that is not known,
	// TasksPerCore says how crowded they were in the run's waves of maps.
	Cores, TasksPerCore float64

	// OverheadSeconds is the job's time outside its tasks: the application master's
	// start, its first heartbeats, and the commit.
	OverheadSeconds float64
	// HandoverSeconds pass between one task's end and the next one's start in its place.
	HandoverSeconds float64
	// StaggerSeconds pass between the starts of a node's first maps. YARN hands out one container
	// a heartbeat to maps whose input is not on the node.
	StaggerSeconds float64
	Lag            Lag
}

// HeartbeatSeconds is how often node managers and the application master report to YARN.
const HeartbeatSeconds = 1

// Lag is what a run took beyond its modelled schedule, through slow nodes, failed
// attempts, other tenants and chance. Each figure may be negative.
type Lag struct {
	Maps, Reducers float64 // shares of the time until the last map ends, and after it
	WaitSeconds    float64 // of a mean reducer that may start before then
}

// Known reports whether the nodes are known.
func (c *Cluster) Known() bool { return c.Nodes > 0 }

// schedules reports whether enough is known to put tasks into waves.
func (c *Cluster) schedules() bool { return c.Known() || c.ShareMB > 0 }

// pooled returns the cluster, with unknown nodes taken as one that holds the job's share.
func (c Cluster) pooled() Cluster {
	if !c.Known() {
		c.Nodes, c.NodeMemoryMB = 1, c.ShareMB
	}
	return c
}

// MemoryMB is what the job's tasks may hold at once, beside the application master.
func (c *Cluster) MemoryMB(s *setting.Settings) int {
	if c.ShareMB > 0 {
		return c.ShareMB
	}
	return c.Nodes*c.NodeMemoryMB - s.Granted(s.AppMasterMB)
}

// remoteShare is the part of the shuffle that crosses the network.
func (c *Cluster) remoteShare() float64 { return 1 - ratio(1, float64(c.Nodes)) }

// MapSlots returns how many maps a known cluster can run at once, under the job's fitted settings.
func (j *Job) MapSlots() int {
	c := j.Cluster.pooled()
	s := c.scheduleSettings(&j.FittedAt)
	return max(1, s.slots(setting.Map, s.memoryMB))
}

// mapsPerNode is how many maps share a node in the job's first wave.
func (j *Job) mapsPerNode() float64 {
	return max(1, float64(min(j.MapSlots(), j.MapTasks()))/float64(max(1, j.Cluster.Nodes)))
}

// NodeCores returns the cores of a node. Without evidence, a full node has one for each
// map, so smaller containers do not make it faster.
func (j *Job) NodeCores() float64 {
	c := &j.Cluster
	if c.Cores == 0 && c.TasksPerCore > 0 {
		return j.mapsPerNode() / c.TasksPerCore
	}
	return cmp.Or(c.Cores, max(1, float64(j.MapSlots())/float64(max(1, c.Nodes))))
}

// crowding returns the maps to a core in the job's first wave. It is 0 for an idle node.
func (j *Job) crowding() float64 {
	if !j.Cluster.schedules() {
		return j.Cluster.TasksPerCore
	}
	return j.mapsPerNode() / j.NodeCores()
}
