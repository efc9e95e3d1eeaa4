package sweep

import (
	"cmp"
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
	// adviceOnly settings are swept, but a point that moves one is never recommended.
	adviceOnly setting.KeySet
}

// Space checks the problem, and works out what it leaves open.
func (p Problem) Space() (*Space, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	sp := p.Unswept()
	if sp.OwnGrid = p.Grid != nil; !sp.OwnGrid {
		sp.Grid = sp.defaultGrid()
	}
	sp.Grid = sp.Grid.sorted()
	return sp, sp.Grid.check()
}

// Unswept returns the space without checking it, or giving it a grid. It serves to judge single settings.
func (p Problem) Unswept() *Space {
	sp := &Space{Problem: p}
	sp.Objective = cmp.Or(p.Objective, DefaultObjective(p.Job))
	if p.Grid.Keys().Has(setting.SplitBytes) && p.Memory.Current.SplitBytes == 0 {
		// Today's splits need a size to have a place on the axis.
		sp.Job = new(*p.Job)
		sp.Job.FittedAt.SplitBytes = int64(p.Job.LargestMap().InputBytes)
		sp.Memory.Current.SplitBytes = sp.Job.FittedAt.SplitBytes
	}
	facts := sp.Memory
	facts.Change(p.Set)

	// Adding or dropping a combiner is a change of code. Turning compression on rests on a guessed
	// ratio unless a run has shown one, and turning it off loads a network that others share.
	sp.adviceOnly = setting.Keys(setting.Combiner)
	if p.Job.CompressRatio == 0 || facts.Current.Compress {
		sp.adviceOnly.Add(setting.Compress)
	}
	for _, axis := range p.Grid {
		given := facts.Current.Only(setting.Keys(axis.Key))
		if sp.adviceOnly.Has(axis.Key) && len(axis.Values) == 1 { // the user's decision, as if set
			given.Set(axis.Key, axis.Values[0])
		}
		if given.Keys&(sp.adviceOnly|setting.TaskMemory) != 0 {
			facts.Change(given)
		}
	}
	sp.Guard = memory.NewGuard(facts, sp.Job)
	sp.Followers = sp.Guard.Followers() &^ (p.Set.Keys | p.Grid.Keys())
	return sp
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
	errs := []error{p.Job.Validate(), facts.Current.Validate(), p.Job.AllowsAll(p.Set), p.checkObjective()}
	for _, axis := range p.Grid {
		errs = append(errs, p.checkAxis(axis))
	}
	if held := p.Grid.Keys() & p.Set.Keys; held != 0 {
		errs = append(errs, fmt.Errorf("%s is both set and on the grid; give it once", held.First()))
	}
	changed := p.Grid.Keys() | p.Set.Keys&facts.Current.Diff(&p.Memory.Current)
	for k := range (changed & facts.Locked()).All() {
		errs = append(errs, fmt.Errorf("leave out %s, which this job does not obey. %s", k, facts.WhyLocked(k)))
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

func (p *Problem) checkObjective() error {
	switch {
	case p.Objective.SeesMemory() && p.Job.Formulas == model.PaperFormulas:
		return fmt.Errorf("the 2011 paper's model covers only the map task, so it has no %s; choose map-time or disk",
			p.Objective)
	case p.Objective == JobTime && !p.Job.Scheduled() && !p.Memory.Run.Outcome.Died():
		return ErrNoCluster
	}
	return nil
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

// recommendable reports whether a point leaves the advice-only settings as they are.
func (sp *Space) recommendable(s *setting.Settings) bool {
	now := &sp.Guard.Current
	return s.Combiner == now.Combiner && (s.Compress == now.Compress || !sp.adviceOnly.Has(setting.Compress))
}
