package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"spillway/internal/calibrate"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A Variation is a "what if". Zero fields change nothing.
type Variation struct {
	Settings setting.Overrides // become the current ones, and prove nothing
	Hardware model.Hardware    // of which only the disk counts
	Scale    float64           // times the input

	Nodes, NodeMemoryMB int
	NodeCores           float64
}

// A variation widens the intervals by a share of what it changes: of the input's scale, of the time that
// other cores save, and of that time where the cores are a guess. The shares are not measured.
const scaleDoubt, coresDoubt, guessDoubt = 0.05, 0.12, 1

// Vary changes the scenario. To keep the original, copy the Scenario first.
func (s *Scenario) Vary(v Variation) error {
	facts, err := s.changed(v.Settings)
	if err != nil {
		return err
	}
	job := &s.Job
	// With more input, a reducer's counters no longer show that it has memory to spare.
	// Counters that show it to have none still hold.
	if s.Memory = facts; v.Scale > 1 && !facts.NearlyKilled(setting.Reduce) {
		s.Memory.Run.Usage[setting.Reduce] = memory.Usage{}
	}
	s.changeDisk(v.Hardware)

	if v.Scale != 0 {
		if !(v.Scale > 0 && v.Scale*float64(job.MapTasks()) <= maxTasks) {
			return fmt.Errorf("a scale of %g cannot be used; give one above 0 that makes at most %s maps",
				v.Scale, units.FormatCount(maxTasks))
		}
		*job = *job.Scaled(v.Scale)
		job.Doubt(v.Scale, scaleDoubt)
	}
	return s.resize(v)
}

// changeDisk puts another disk under the job. An SSD is at least as fast as whatever the job has,
// so it cannot cost the job its page cache.
func (s *Scenario) changeDisk(to model.Hardware) {
	switch h := &s.Job.Hardware; {
	case to.Name == "":
	case to.Name == "ssd" && h.DiskBytesPerSecond > to.DiskBytesPerSecond:
		stay := "are taken to stay"
		if s.Job.Evidence.Timing == model.PhaseTimes {
			stay = "stay"
		}
		s.unstored = append(slices.Clip(s.unstored), "No gain: spills "+stay+" in the page cache, so an SSD changes nothing.")
	default:
		to.NetworkBytesPerSecond = h.NetworkBytesPerSecond
		*h = to
	}
}

// ErrHalfACluster is the error about a cluster with only one of its two figures.
var ErrHalfACluster = errors.New("the input says nothing of a cluster, so it needs both its nodes and their memory")

// resize changes the cluster. On more or fewer of the same nodes, the job keeps
// its share of them; on other nodes it has them all.
func (s *Scenario) resize(v Variation) error {
	job, now := &s.Job, &s.Memory.Current
	c, before := &job.Cluster, *job
	masterMB := now.Granted(now.AppMasterMB)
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
		c.ShareMB = max(1, c.ShareMB*v.Nodes/c.Nodes, (c.ShareMB+masterMB)*v.Nodes/c.Nodes-masterMB)
	}
	c.Nodes, c.NodeMemoryMB = cmp.Or(v.Nodes, c.Nodes), cmp.Or(v.NodeMemoryMB, c.NodeMemoryMB)
	largest := max(now.Task[setting.Map].ContainerMB, now.Task[setting.Reduce].ContainerMB*min(1, now.Reducers))
	if c.ShareMB == 0 && c.NodeMemoryMB < largest {
		return fmt.Errorf("a node of %d MiB cannot hold a container of %d MiB; give it more memory, as in 48g, "+
			"or the tasks less", c.NodeMemoryMB, largest)
	}
	if c.MemoryMB(now) < largest && c.ShareMB == 0 {
		return fmt.Errorf("the nodes cannot hold a container of %d MiB beside the application master's %d MiB; "+
			"give them more memory, as in 48g", largest, masterMB)
	}
	s.changeCores(v.NodeCores, &before)
	if before.Cluster.Known() && c.Nodes != before.Cluster.Nodes {
		job.DoubtPlacement(job.Predict(*now))
	}
	return nil
}

// changeCores gives the resized job its nodes' cores, or guesses them if the run showed no nodes.
func (s *Scenario) changeCores(stated float64, before *model.Job) {
	job := &s.Job
	job.Cluster.Cores = cmp.Or(stated, job.Cluster.Cores)
	job.Evidence.CoresAssumed = job.Evidence.CoresAssumed && stated == 0
	if before.Cluster.Known() {
		if stated > 0 && before.Scheduled() {
			job.Doubt(withCores(job, before.NodeCores()), coresDoubt)
		}
		return
	}
	ownNodes := placeOnNodes(job, before)
	if ownNodes || stated > 0 || !before.Scheduled() || before.Cluster.ShareMB >= job.Cluster.NodeMemoryMB {
		return
	}
	// The run held less than one of these nodes, so it cannot show their cores.
	if slower := withCores(job, max(calibrate.FewestCores, before.NodeCores())); slower > 1+model.Indifference {
		job.Doubt(slower, guessDoubt)
		s.unstored = append(slices.Clip(s.unstored), "The run held less than one of these nodes, "+
			"so their cores are taken to grow with their memory. Give the real number with --node-cores.")
	}
}

// withCores returns the job's time on nodes of other cores, over its time now.
func withCores(job *model.Job, cores float64) float64 {
	other := *job
	other.Cluster.Cores = cores
	return other.Predict(job.FittedAt).JobSeconds / job.Predict(job.FittedAt).JobSeconds
}

// placeOnNodes puts a job on nodes that its run did not show. They are taken to be the run's own if they
// fit its clock, and the job then reproduces the run. Otherwise the run had full nodes of their kind.
func placeOnNodes(job, before *model.Job) (ownNodes bool) {
	c, own := &job.Cluster, *job
	crowding := cmp.Or(c.TasksPerCore, 1)
	full, least := max(1, float64(job.MapSlots())/float64(c.Nodes))/crowding, 0.0
	if before.Scheduled() {
		least = min(calibrate.FewestCores, before.NodeCores())
	}
	if c.Cores, c.TasksPerCore = cmp.Or(c.Cores, max(full, least)), 0; !before.Scheduled() {
		return false
	}
	own.Cluster.Cores, own.Cluster.TasksPerCore, own.Cluster.Lag = own.NodeCores(), 0, model.Lag{}
	ran, here := before.Predict(job.FittedAt), own.Predict(job.FittedAt)
	seen := calibrate.Run{
		Job: &own, MapSeconds: ran.Map.Seconds, ReducerSeconds: ran.Reduce.Seconds + ran.Reduce.WaitSeconds,
		UntilMapsEnd: ran.MapsEndSeconds - c.OverheadSeconds, AfterMaps: ran.JobSeconds - ran.MapsEndSeconds,
	}
	near := func(a, b float64) bool { return max(a/b, b/a) <= 1.3 }
	mapsFit := near(float64(here.Work.AtOnce[setting.Map]), float64(ran.Work.AtOnce[setting.Map])) ||
		near(here.MapsEndSeconds-c.OverheadSeconds, seen.UntilMapsEnd)
	ownNodes = mapsFit && here.Reduce.Waves <= ran.Reduce.Waves && (crowding < 1 || own.Cluster.Cores >= 0.8*least)
	if ownNodes {
		calibrate.Reproduce([]calibrate.Run{seen})
		own.Evidence.AtOnce = here.Work.AtOnce
		*job = own
	}
	return ownNodes
}
