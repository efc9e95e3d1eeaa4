package scenarios

import (
	"cmp"
	"errors"
	"fmt"

	"spillway/model"
	"spillway/scenarios/runs"
)

// A Variation is a "what if". Zero fields change nothing.
type Variation struct {
	Settings model.Overrides // become the current ones
	Hardware model.Hardware
	Scale    float64 // times the input

	Nodes, NodeMemoryMB int
	NodeCores           float64
}

// Vary changes the scenario. To keep the original, copy the Scenario first.
func (s *Scenario) Vary(v Variation) error {
	job := &s.Job
	settings, err := s.With(v.Settings)
	if err != nil {
		return err
	}
	if settings.Reducers != job.Ran.Reducers {
		job.Partitions = job.PartitionsAt(settings.Reducers)
	}
	if settings.SplitBytes != job.Ran.SplitBytes {
		job.Maps = job.MapsAt(settings.SplitBytes)
	}
	job.Ran, s.Assumed = settings, s.Assumed&^v.Settings.Keys
	s.NoteFlags(v.Settings)
	job.Hardware = cmp.Or(v.Hardware, job.Hardware)

	if v.Scale != 0 {
		if !(v.Scale > 0 && v.Scale*float64(job.MapTasks()) <= maxTasks) {
			return fmt.Errorf("a scale of %g cannot be used; give one above 0 that makes at most %s maps", v.Scale, model.FormatCount(maxTasks))
		}
		*job = *job.Scaled(v.Scale)
	}
	return s.resize(v)
}

// NoteFlags remembers that a heap was given among other JVM flags, so that no
// configuration for the scenario erases them or sizes a heap against them.
func (s *Scenario) NoteFlags(given model.Overrides) {
	note := func(jvm *runs.JVM, heap model.Key, flags model.JVMFlags) (leastHeapMB int) {
		if flags.Others {
			*jvm = runs.JVM{Key: heap.NameIn(s.Job.Hadoop), HasMaxHeap: true, OtherFlags: true, InitialHeapMB: flags.InitialHeapMB, YoungMB: flags.YoungMB}
		}
		if s.Assumed.Has(heap) { // what seems unused of a guessed heap may not be
			return int(s.Job.Ran.Get(heap))
		}
		return min(max(jvm.InitialHeapMB, 2*jvm.YoungMB), int(s.Job.Ran.Get(heap)))
	}
	memory := &s.Job.Memory
	memory.LeastMapHeapMB = note(&s.MapJVM, model.MapHeapMB, given.MapFlags)
	memory.LeastReduceHeapMB = note(&s.ReduceJVM, model.ReduceHeapMB, given.ReduceFlags)
	memory.MapYoungMB, memory.HeapAssumed = s.MapJVM.YoungMB, s.Assumed.Has(model.MapHeapMB)
}

// resize changes the cluster. On more or fewer of the same nodes, the job keeps
// its share of them; on other nodes it has them all.
func (s *Scenario) resize(v Variation) error {
	c, ran := &s.Job.Cluster, &s.Job.Ran
	switch {
	case v.Nodes < 0 || v.Nodes > maxNodes || v.NodeMemoryMB < 0 || !(v.NodeCores >= 0):
		return fmt.Errorf("a cluster has 1 to %d nodes, with some memory and cores", int(maxNodes))
	case !c.Known() && v.Nodes == 0 && v.NodeMemoryMB == 0 && v.NodeCores == 0:
		return nil
	case !c.Known() && (v.Nodes == 0 || v.NodeMemoryMB == 0):
		return errors.New("the input says nothing of a cluster, so give both --nodes and --node-memory")
	case v.NodeMemoryMB > 0:
		c.ShareMB = 0
	case v.Nodes > 0 && c.ShareMB > 0:
		c.ShareMB = max(1, c.ShareMB*v.Nodes/c.Nodes)
	}
	c.Nodes, c.NodeMemoryMB, c.Cores = cmp.Or(v.Nodes, c.Nodes), cmp.Or(v.NodeMemoryMB, c.NodeMemoryMB), cmp.Or(v.NodeCores, c.Cores)
	if largest := max(ran.MapContainerMB, ran.ReduceContainerMB*min(1, ran.Reducers)); c.ShareMB == 0 && c.NodeMemoryMB < largest {
		return fmt.Errorf("a node of %d MiB cannot hold a container of %d MiB; give it more memory, as in 48g, or the tasks less", c.NodeMemoryMB, largest)
	}
	// Unless known otherwise, times were measured on full nodes, and more tasks to a
	// node would only share its cores.
	if c.MapsPerNode == 0 && (c.Cores == 0 || s.Job.Evidence.Timing != model.Untimed) {
		c.MapsPerNode = float64(max(1, c.NodeMemoryMB/ran.Granted(ran.MapContainerMB)))
		c.ReducersPerNode = float64(max(1, c.NodeMemoryMB/ran.Granted(ran.ReduceContainerMB)))
	}
	return nil
}
