package model

import "spillway/model/setting"

// A Cluster is where the job runs. The zero value means that nothing is known,
// and then no job time is predicted.
type Cluster struct {
	Nodes        int
	NodeMemoryMB int
	// ShareMB is the memory that the job's tasks get at once, where that is less
	// than the whole cluster.
	ShareMB int
	// Cores is the number of tasks that a node runs without slowing them.
	Cores float64
	// MapsPerNode and ReducersPerNode say how crowded the nodes were when the
	// job's costs were measured.
	MapsPerNode, ReducersPerNode float64
	// OverheadSeconds is the job's time outside its tasks: from submission to the
	// first container, and the commit.
	OverheadSeconds float64
}

// Known reports whether there is a cluster to schedule on.
func (c *Cluster) Known() bool { return c.Nodes > 0 }

// MemoryMB is what the job's tasks may hold at once, beside the application master.
func (c *Cluster) MemoryMB(s *setting.Settings) int {
	if c.ShareMB > 0 {
		return c.ShareMB
	}
	return c.Nodes*c.NodeMemoryMB - s.Granted(s.AppMasterMB)
}

// Slowdown is a task's time with some tasks to a node, over its time under the
// crowding that it was measured with. Tasks beyond the cores share them:
//
//	slowdown = max(1, tasks ÷ cores) ÷ max(1, measured ÷ cores)
//
// Where the cores are not known, the measured crowding is taken to fill them.
func (c *Cluster) Slowdown(tasksPerNode, measuredPerNode float64) float64 {
	cores := c.Cores
	if cores == 0 {
		cores = measuredPerNode
	}
	if cores == 0 {
		return 1
	}
	return max(1, tasksPerNode/cores) / max(1, measuredPerNode/cores)
}
