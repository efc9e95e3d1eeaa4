package sweep

import (
	"errors"
	"fmt"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A Problem is one job to tune. A scenario's Problem method states one.
type Problem struct {
	Name string
	Job  *model.Job
	// Memory holds the current settings, and all that decides which others are safe.
	Memory memory.Facts

	Objective Objective
	Grid      Grid              // nil for the default grid
	Set       setting.Overrides // changes that the user has decided on
	// SafetyOnly asks for no change but what removes a hazard.
	SafetyOnly bool
}

// ErrNoCluster is the error about an objective that needs a cluster which is not known.
var ErrNoCluster = errors.New("job-time needs a cluster, and the input says nothing of one")

// A Space is a problem made ready to walk. Its Objective is never Auto, and its Grid is
// in the order of the walk.
type Space struct {
	Problem
	// Guard judges the points. Its current settings are the problem's with Set applied.
	Guard   *memory.Guard
	OwnGrid bool // the grid is the user's
	// Followers are fitted to each point's other settings.
	Followers setting.KeySet
	// AdviceOnly settings are swept, but a point that moves one is never recommended.
	AdviceOnly setting.KeySet
}

// Space checks the problem, and works out what it leaves open.
func (p Problem) Space() (*Space, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	sp := &Space{Problem: p, OwnGrid: p.Grid != nil}
	if err := sp.chooseObjective(); err != nil {
		return nil, err
	}
	sp.placeSplit()
	facts := sp.Memory
	facts.Change(p.Set)

	// Adding or dropping a combiner is a change of code. Compression that no run has
	// shown rests on a guessed ratio, and giving it up loads a network that others share.
	sp.AdviceOnly = setting.Keys(setting.Combiner)
	if p.Job.CompressRatio == 0 || facts.Current.Compress {
		sp.AdviceOnly.Add(setting.Compress)
	}
	for _, axis := range p.Grid {
		given := facts.Current.Only(setting.Keys(axis.Key))
		if sp.AdviceOnly.Has(axis.Key) && len(axis.Values) == 1 { // the user's decision, as if set
			given.Set(axis.Key, axis.Values[0])
		}
		if given.Keys&(sp.AdviceOnly|setting.TaskMemory) != 0 {
			facts.Change(given)
		}
	}
	sp.Guard = memory.NewGuard(facts, sp.Job)
	sp.Followers = sp.Guard.Followers() &^ (p.Set.Keys | p.Grid.Keys())
	if !sp.OwnGrid {
		sp.Grid = sp.defaultGrid()
	}
	sp.Grid, sp.AdviceOnly = sp.Grid.sorted(), sp.AdviceOnly&sp.Grid.Keys()
	return sp, sp.Grid.check()
}

func (p *Problem) check() error {
	if p.Job == nil {
		return errors.New("the problem has no job")
	}
	if p.Memory.Hadoop != p.Job.Hadoop {
		return errors.New("the problem says nothing of the job's memory; take it from the job's scenario")
	}
	facts := p.Memory
	facts.Change(p.Set)
	errs := []error{p.Job.Validate(), facts.Current.Validate(), p.Job.AllowsAll(p.Set)}
	for _, axis := range p.Grid {
		errs = append(errs, p.checkAxis(axis))
	}
	if held := p.Grid.Keys() & p.Set.Keys; held != 0 {
		errs = append(errs, fmt.Errorf("%s is both set and on the grid; give it once", held.First()))
	}
	changed := p.Grid.Keys() | p.Set.Keys&facts.Current.Diff(&p.Memory.Current)
	if final := changed & facts.Final; final != 0 {
		errs = append(errs, fmt.Errorf("%s is final on this cluster, so no job can change it; leave it out", final.First()))
	} else if shared := changed & facts.Locked(); shared != 0 {
		errs = append(errs, fmt.Errorf("the job's tasks share one JVM, so %s has no effect; leave it out", shared.First()))
	}
	return errors.Join(errs...)
}

func (p *Problem) checkAxis(axis Axis) error {
	switch {
	case axis.Key.Param().Stage == setting.ImportStage:
		return fmt.Errorf("%s only tells how a run is read, so it cannot be swept", axis.Key)
	case axis.Key == setting.Reducers && p.Memory.Current.Sorts() && slices.Contains(axis.Values, 0):
		return errors.New("without reducers the job would neither sort nor reduce; start the axis of reducers at 1")
	}
	for _, v := range axis.Values {
		if err := p.Job.Allows(axis.Key, v); err != nil {
			return err
		}
	}
	return nil
}

func (sp *Space) chooseObjective() error {
	switch needsReducers := sp.Objective == JobTime || sp.Objective == MemoryTime; {
	case sp.Objective == Auto:
		sp.Objective = DefaultObjective(sp.Job)
	case needsReducers && sp.Job.Formulas == model.PaperFormulas:
		return fmt.Errorf("the 2011 paper's model covers only the map task, so it has no %s; choose map-time or disk",
			sp.Objective)
	case sp.Objective == JobTime && !sp.Job.Scheduled() && !sp.Memory.Run.Outcome.Died():
		return ErrNoCluster
	}
	return nil
}

// placeSplit gives today's splits their size, so that they have a place on an axis.
func (sp *Space) placeSplit() {
	if sp.Grid.Keys().Has(setting.SplitBytes) && sp.Memory.Current.SplitBytes == 0 {
		job := *sp.Job
		job.FittedAt.SplitBytes = int64(job.LargestMap().InputBytes)
		sp.Job, sp.Memory.Current.SplitBytes = &job, job.FittedAt.SplitBytes
	}
}

// Base returns the current settings with the user's changes applied.
func (sp *Space) Base() setting.Settings { return sp.Guard.Current }

// Held returns the settings that the sweep may not change.
func (sp *Space) Held() setting.KeySet { return sp.Set.Keys | sp.Guard.Locked() }

// At returns the whole configuration at a point of a grid.
func (sp *Space) At(g Grid, index int64) setting.Settings {
	s := g.At(index, sp.Base())
	sp.Guard.FitAll(&s, sp.Followers)
	return s
}

// Cost returns the objective's value for some settings, given their score.
func (sp *Space) Cost(s *setting.Settings, score *model.Score) float64 {
	return sp.Objective.Cost(score, sp.Guard.ContainerGrowth(s))
}

// Advice tells which of the advice-only settings a point moves.
type Advice uint8

// The kinds of advice are bits, and a point may be of both.
const (
	OtherCombiner Advice = 1 << iota
	OtherCompression
	numAdvice // the number of combinations
)

func (sp *Space) adviceAt(s *setting.Settings) (a Advice) {
	if s.Combiner != sp.Guard.Current.Combiner {
		a |= OtherCombiner
	}
	if s.Compress != sp.Guard.Current.Compress && sp.AdviceOnly.Has(setting.Compress) {
		a |= OtherCompression
	}
	return a
}
