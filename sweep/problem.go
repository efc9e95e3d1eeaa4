package sweep

import (
	"errors"
	"fmt"
	"slices"

	"spillway/model"
)

// A Problem is one job to tune. Only Job is required; its current settings are Job.Ran.
type Problem struct {
	Name      string
	Job       *model.Job
	Objective Objective
	Grid      Grid // nil for the default grid

	Set   model.Overrides // changes that the user has decided on
	Final model.KeySet    // settings that may not change
	// Guessed settings are left off the default grid where a change depends on
	// knowing them.
	Guessed model.KeySet
	// SafetyOnly asks for no change but what removes a hazard.
	SafetyOnly bool
}

// A space is a problem made ready to walk.
type space struct {
	Problem
	base    model.Settings // the current settings, with Set applied
	free    model.KeySet   // heaps that follow the other settings
	ownGrid bool
	// adviceOnly settings are swept, but a point that moves one is never recommended.
	adviceOnly model.KeySet
}

func newSpace(p Problem) (*space, error) {
	job := p.Job
	sp := &space{Problem: p, base: p.Set.Apply(job.Ran), ownGrid: p.Grid != nil}
	if held := p.Grid.Keys() & p.Set.Keys; held != 0 {
		return nil, fmt.Errorf("%s is both set and on the grid; give it once", held.First())
	}
	if barred := (p.Grid.Keys() | job.Ran.Diff(&sp.base)) & p.Final; barred != 0 {
		return nil, fmt.Errorf("%s is final on this cluster, so no job can change it; leave it out", barred.First())
	}
	if axis, ok := p.Grid.Axis(model.Reducers); ok && job.Ran.Reducers > 0 && slices.Contains(axis.Values, 0) {
		return nil, errors.New("without reducers the job would neither sort nor reduce; start the axis of reducers at 1")
	}
	if err := sp.chooseObjective(); err != nil {
		return nil, err
	}
	sp.free = model.Heaps &^ (p.Set.Keys | p.Final | p.Grid.Keys())
	if p.Set.Keys != 0 {
		job.FitHeaps(&sp.base, sp.free)
	}
	if !sp.ownGrid {
		sp.Grid = sp.defaultGrid()
	}
	sp.Grid = sp.Grid.sorted()

	// Adding or dropping a combiner is a change of code. Compression that no run has
	// shown rests on a guessed ratio, and giving it up loads a network that others share.
	sp.adviceOnly = model.Keys(model.Combiner)
	if job.CompressRatio == 0 || sp.base.Compress {
		sp.adviceOnly.Add(model.Compress)
	}
	sp.adviceOnly &= sp.Grid.Keys()
	for _, axis := range sp.Grid {
		if sp.adviceOnly.Has(axis.Key) && len(axis.Values) == 1 { // the user's decision, as if set
			sp.base.Set(axis.Key, axis.Values[0])
		}
	}
	return sp, sp.Grid.check()
}

func (sp *space) chooseObjective() error {
	scheduled := sp.Job.Cluster.Known()
	reported := sp.Job.Formulas == model.ReportFormulas
	switch {
	case sp.Objective == Auto && scheduled && !reported:
		sp.Objective = JobTime
	case sp.Objective == Auto:
		sp.Objective = MapTime
	case reported && (sp.Objective == JobTime || sp.Objective == MemoryTime):
		return fmt.Errorf("the report's model covers only the map task, so it has no %s; choose map-time or disk", sp.Objective)
	case sp.Objective == JobTime && !scheduled:
		return errors.New("job-time needs a cluster, and the input says nothing of one; give the job's history, or --nodes and --node-memory")
	}
	return nil
}

// settings returns the whole configuration at a point of a grid.
func (sp *space) settings(g Grid, index int64) model.Settings {
	s := g.At(index, sp.base)
	sp.Job.FitHeaps(&s, sp.free)
	return s
}

func (sp *space) evaluator(job *model.Job) *model.Evaluator {
	return model.NewEvaluator(job, sp.base, sp.Objective.scope(), sp.free)
}

// advice tells which of the advice-only settings a point moves: bit 0 for the
// combiner and bit 1 for compression.
type advice uint8

const (
	otherCombiner advice = 1 << iota
	otherCompression
	numAdvice // the number of combinations
)

func (sp *space) adviceAt(s *model.Settings) (a advice) {
	if s.Combiner != sp.base.Combiner {
		a |= otherCombiner
	}
	if s.Compress != sp.base.Compress && sp.adviceOnly.Has(model.Compress) {
		a |= otherCompression
	}
	return a
}
