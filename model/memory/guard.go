package memory

import (
	"slices"

	"spillway/model"
	"spillway/model/setting"
)

// A Guard judges settings for one job. It is safe for concurrent use.
type Guard struct {
	Facts
	Job   *model.Job
	needs [2]Need

	splitBytes float64    // the largest that a map of the run read
	ranLoad    model.Load // under the run's settings
	// ranFetching and ranReducing are [Facts.regionsFilled] under the run's settings.
	ranFetching, ranReducing float64
	// virtualMB is, by side, the least address space that a container must allow
	// beyond the heap; 0 where nothing checks it.
	virtualMB                      [2]int
	highestPeak                    float64 // that the shuffle may reach
	provenFactor                   int
	spilledTooOften, shuffleRanOut bool
}

// NewGuard derives each side's needs and limits from a job's facts.
func NewGuard(facts Facts, job *model.Job) *Guard {
	g := &Guard{Facts: facts, Job: job}
	g.findBufferFailures()
	run := &g.Run.Settings
	g.splitBytes = max(job.LargestMap().InputBytes, float64(run.SplitBytes))
	g.ranLoad = g.load(run)
	g.ranFetching, g.ranReducing = g.regionsFilled(run, &g.ranLoad)
	g.highestPeak, g.provenFactor = g.highestShufflePeak(), g.widestProvenMerge()
	g.spilledTooOften = g.Run.failed(setting.Map, TooManySpills)
	g.shuffleRanOut = g.Run.failed(setting.Reduce, ShuffleOutOfHeap)
	for _, side := range setting.Sides {
		g.needs[side] = g.deriveNeed(side)
		g.virtualMB[side] = g.virtualNeedMB(side)
	}
	return g
}

// findBufferFailures marks maps that ran out of heap in allocating their buffer. YARN reports
// that without a stack trace, so it is inferred from a buffer that cannot have fitted.
func (g *Guard) findBufferFailures() {
	run, jvm := &g.Run.Settings, &g.Launch.JVM[setting.Map]
	roomMB := run.Task[setting.Map].HeapMB - frameworkMB
	if !jvm.mayBeG1() {
		roomMB = jvm.oldGenerationMB(run.Task[setting.Map].HeapMB) + frameworkMB
	}
	if g.Assumed&setting.Keys(setting.SortMB, setting.MapHeapMB) != 0 || run.SortMB <= roomMB || !run.Sorts() {
		return
	}
	g.Run.Failures = slices.Clone(g.Run.Failures)
	for i, f := range g.Run.Failures {
		if f.Side == setting.Map && f.Cause == OutOfHeap {
			g.Run.Failures[i].Cause = BufferDoesNotFit
		}
	}
}

func (g *Guard) load(s *setting.Settings) model.Load {
	return model.NewEvaluator(g.Job, *s, model.WholeJob).Score().Load
}

// A Risk is a hazard to one side.
type Risk struct {
	Hazard Hazard
	Side   setting.Side
}

// Risks returns every reason not to run with some settings, in the order of [Guard.Hazard].
func (g *Guard) Risks(s *setting.Settings) []Risk { return g.RisksUnder(s, new(g.load(s))) }

// RisksUnder is [Guard.Risks] for a caller that has predicted the whole job's load.
func (g *Guard) RisksUnder(s *setting.Settings, load *model.Load) (risks []Risk) {
	for _, side := range setting.Sides {
		for h := range NumHazards {
			if g.hasHazard(h, side, s) {
				risks = append(risks, Risk{h, side})
			}
		}
	}
	if s.SortFactor > g.widestMerge(s) {
		risks = append(risks, Risk{MergeTooWide, setting.Map})
	}
	for _, side := range setting.Sides {
		for _, h := range loadHazards[side] {
			if r := (Risk{h, side}); s.Sorts() && hazards[h].testLoad(g, s, load) && !slices.Contains(risks, r) {
				risks = append(risks, r)
			}
		}
	}
	return risks
}

// Worsens reports whether a move between two settings brings a new risk, or takes more memory from
// a side that is at risk. today and then are the risks before and after the move.
func (g *Guard) Worsens(from, to *setting.Settings, today, then []Risk) bool {
	return slices.ContainsFunc(then, func(r Risk) bool {
		heapMB, outsideMB := g.Taken(r.Side, from)
		moreHeapMB, moreOutsideMB := g.Taken(r.Side, to)
		return r.Hazard.Risky() && (!slices.Contains(today, r) || moreHeapMB > heapMB || moreOutsideMB > outsideMB)
	})
}

// Hazard returns the first reason not to run with some settings, or Safe.
func (g *Guard) Hazard(s *setting.Settings) Hazard { return firstHazard(g.Risks(s)) }

// HazardOf is [Guard.Hazard] for a caller that has predicted the job.
func (g *Guard) HazardOf(p *model.Prediction) Hazard {
	return firstHazard(g.RisksUnder(&p.Settings, &p.Load))
}

func firstHazard(risks []Risk) Hazard {
	if len(risks) > 0 {
		return risks[0].Hazard
	}
	return Safe
}

// SideHazard is the part of [Guard.Hazard] that needs no prediction, for one side.
// A sweep asks again only after a change of one of [SideKeys].
func (g *Guard) SideHazard(side setting.Side, s *setting.Settings) Hazard {
	for h := range NumHazards {
		if g.hasHazard(h, side, s) {
			return h
		}
	}
	return Safe
}

// LoadHazard is the part of [Guard.Hazard] that depends on the data, for one side. The
// reducers' part changes only with their [SideKeys] and the load's OutputBytes.
func (g *Guard) LoadHazard(side setting.Side, s *setting.Settings, load *model.Load) Hazard {
	for _, h := range loadHazards[side] {
		if s.Sorts() && hazards[h].testLoad(g, s, load) {
			return h
		}
	}
	return Safe
}

// SideKeys returns the settings that [Guard.SideHazard] and [Guard.Fit] may read for a side.
func SideKeys(side setting.Side) setting.KeySet {
	other := side.Other()
	neither := setting.Keys(setting.SpillPercent, setting.RecordPercent, setting.SortFactor,
		setting.Combiner, setting.MinSpills, setting.SlowStart)
	return setting.AllKeys &^ (other.Memory() | other.Buffers() | neither)
}

// hasHazard reports whether a hazard that needs no prediction holds for a side that runs.
func (g *Guard) hasHazard(h Hazard, side setting.Side, s *setting.Settings) bool {
	test := hazards[h].test[side]
	return test != nil && runs(side, s) && test(g, side, s)
}

func runs(side setting.Side, s *setting.Settings) bool { return side == setting.Map || s.Sorts() }

var defaultStepMB = int(setting.MinAllocationMB.Param().Default)

// ContainerGrowth returns how many times fewer maps run at once than in the run:
//
//	growth = max(1, container ÷ the run's container)
//
// Both are rounded up as YARN does. If the map's heap or container is unknown, they are rounded
// only where the run's container is stated and YARN's step is at least the default.
func (g *Guard) ContainerGrowth(s *setting.Settings) float64 {
	now, ran := s.Task[setting.Map].ContainerMB, g.needs[setting.Map].ran.ContainerMB
	if !g.sizeUnknown(setting.Map) || !g.Assumed.Has(setting.MapContainerMB) && s.MinAllocationMB >= defaultStepMB {
		now, ran = s.Granted(now), g.Run.Settings.Granted(ran)
	}
	return max(1, float64(now)/float64(ran))
}
