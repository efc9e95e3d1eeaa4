package scenarios

import (
	"cmp"
	"errors"
	"fmt"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/units"
)

// A Variation is a "what if". Zero fields change nothing.
type Variation struct {
	Settings setting.Overrides // become the current ones, and prove nothing
	Hardware model.Hardware
	Scale    float64 // times the input

	Nodes, NodeMemoryMB int
	NodeCores           float64
}

// Vary changes the scenario. To keep the original, copy the Scenario first.
func (s *Scenario) Vary(v Variation) error {
	facts, err := s.changed(v.Settings)
	if err != nil {
		return err
	}
	job := &s.Job
	if s.Memory = facts; v.Scale > 1 { // each reducer gets more than its counters speak for
		s.Memory.Run.Usage[setting.Reduce] = memory.Usage{}
	}
	job.Hardware = cmp.Or(v.Hardware, job.Hardware)

	if v.Scale != 0 {
		if !(v.Scale > 0 && v.Scale*float64(job.MapTasks()) <= maxTasks) {
			return fmt.Errorf("a scale of %g cannot be used; give one above 0 that makes at most %s maps",
				v.Scale, units.FormatCount(maxTasks))
		}
		*job = *job.Scaled(v.Scale)
	}
	return s.resize(v)
}

// ErrHalfACluster is the error about a cluster with only one of its two figures.
var ErrHalfACluster = errors.New("the input says nothing of a cluster, so it needs both its nodes and their memory")

// resize changes the cluster. On more or fewer of the same nodes, the job keeps
// its share of them; on other nodes it has them all.
func (s *Scenario) resize(v Variation) error {
	c, now, ran := &s.Job.Cluster, &s.Memory.Current, &s.Job.FittedAt
	switch {
	case v.Nodes < 0 || v.Nodes > maxNodes || v.NodeMemoryMB < 0 || !(v.NodeCores >= 0):
		return fmt.Errorf("a cluster has 1 to %d nodes, with some memory and cores", int(maxNodes))
	case !c.Known() && v.Nodes == 0 && v.NodeMemoryMB == 0 && v.NodeCores == 0:
		return nil
	case !c.Known() && (v.Nodes == 0 || v.NodeMemoryMB == 0):
		return ErrHalfACluster
	case v.NodeMemoryMB > 0:
		c.ShareMB = 0
	case v.Nodes > 0 && c.ShareMB > 0:
		c.ShareMB = max(1, c.ShareMB*v.Nodes/c.Nodes)
	}
	c.Nodes, c.NodeMemoryMB, c.Cores = cmp.Or(v.Nodes, c.Nodes), cmp.Or(v.NodeMemoryMB, c.NodeMemoryMB),
		cmp.Or(v.NodeCores, c.Cores)
	if largest := max(now.Task[setting.Map].ContainerMB,
		now.Task[setting.Reduce].ContainerMB*min(1, now.Reducers)); c.ShareMB == 0 && c.NodeMemoryMB < largest {
		return fmt.Errorf("a node of %d MiB cannot hold a container of %d MiB; give it more memory, as in 48g, "+
			"or the tasks less", c.NodeMemoryMB, largest)
	}
	// Unless known otherwise, times were measured on full nodes, and more tasks to a
	// node would only share its cores.
	if c.MapsPerNode == 0 && (c.Cores == 0 || s.Job.Evidence.Timing != model.Untimed) {
		c.MapsPerNode = float64(max(1, c.NodeMemoryMB/ran.Granted(ran.Task[setting.Map].ContainerMB)))
		c.ReducersPerNode = float64(max(1, c.NodeMemoryMB/ran.Granted(ran.Task[setting.Reduce].ContainerMB)))
	}
	return nil
}
