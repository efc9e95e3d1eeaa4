package scenarios

import (
	"cmp"
	"slices"

	"spillway/model"
	"spillway/model/launch"
	"spillway/model/memory"
)

// format1 holds the figures of format 1 that a scenario no longer has. They are kept only so that
// writing the file again loses nothing.
type format1 struct {
	// outdated is set for an imported file. Its memory section is then not the user's word, but what
	// the import concluded from counters that the file does not have.
	outdated bool
	memory   [2]memory.Statement

	// Where mapsPerNode is set, costs are those at that many maps to a node.
	mapsPerNode, reducersPerNode, cores float64
	costs                               model.Costs
}

// migrate turns a file of format 1 or 2, as it was read, into today's. docs/scenario-format.md lists the rules.
func (d *document) migrate() {
	job, facts, old := &d.Job, &d.Memory, &d.format1
	if d.oldAPISplits {
		facts.Launch.Input = launch.OldAPIFiles
	}
	// Format 2 gave maps that read no records as many as they emitted, though their cost was fitted per task.
	const leastTaskSeconds = 1e-3
	perTask := job.Costs[model.MapPerRecord]+job.Costs[model.MapWaitPerRecord] > leastTaskSeconds
	for i, g := range job.Maps {
		if d.version == 2 && d.fitted() && perTask && g.InputRecords == g.Records && g.InputBytes < g.Records {
			job.Maps[i].InputRecords = 0
		}
	}

	if d.version < 2 && d.Origin != MadeUp {
		job.Costs[model.WarmUp], old.outdated = 0, true // the other costs include the warm-up
	}
	if old.outdated = old.outdated && d.Origin != MadeUp; old.outdated {
		old.memory, facts.Stated = facts.Stated, [2]memory.Statement{}
	}
	switch run := &facts.Run; {
	case d.survived:
		run.Outcome = memory.Succeeded
	case !old.outdated || d.Origin != Measured || run.Outcome != memory.NoRun:
	case slices.Contains(d.warnings, didNotSucceed): // all that format 1 kept of a failure
		run.Outcome = memory.Failed
	default:
		run.Outcome = memory.Partial
	}
	if old.mapsPerNode > 0 {
		old.costs, old.cores = job.Costs, job.Cluster.Cores
		job.Cluster.Cores = cmp.Or(old.cores, old.mapsPerNode)
		job.Costs = job.Costs.Uncrowded(old.mapsPerNode / job.Cluster.Cores)
	}
}

// restore puts format 1's figures back into a copy of the scenario that is about to be written.
func (old *format1) restore(s *Scenario) {
	if old.outdated {
		s.Memory.Stated = old.memory
	}
	if old.mapsPerNode > 0 {
		s.Job.Costs, s.Job.Cluster.Cores = old.costs, old.cores
	}
}
