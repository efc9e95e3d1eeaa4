package sweep

import (
	"cmp"
	"math"
	"slices"

	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

// RoundAxis returns the round values that a default grid tries for a setting.
func RoundAxis(k setting.Key) Axis { return Axis{k, k.Param().Round} }

// defaultGrid sweeps what can change the objective without changing the job's output.
// Each axis has fixed values plus the current one, so a sweep that starts from a
// recommendation finds no new points.
func (sp *Space) defaultGrid() Grid {
	job, g := sp.Job, sp.Guard
	grid := Grid{}
	if !g.Current.Sorts() {
		return grid
	}
	keys := setting.Keys(setting.SortMB, setting.SpillPercent, setting.RecordPercent, setting.SortFactor)
	if job.Combiner.Known() {
		keys |= setting.Keys(setting.Combiner, setting.MinSpills)
	}
	if job.CompressRatio > 0 && !g.Unknown().Has(setting.Compress) {
		keys.Add(setting.Compress)
	}
	if sp.Objective != MapTime && job.Formulas == model.HadoopFormulas && !g.Unknown().Has(setting.ReduceHeapMB) {
		keys |= setting.Keys(setting.ShuffleBuffer, setting.ShuffleMerge, setting.ShuffleSingle, setting.ReduceBuffer)
	}
	countsMemory := sp.Objective.SeesMemory() && job.Cluster.Known()
	// An unknown slow start may be late already, so it is swept only if the run shows that reducers waited.
	if sp.Objective.SeesMemory() && job.Scheduled() && !g.Launch.SharedJVM &&
		(!g.Unknown().Has(setting.SlowStart) || job.Predict(job.FittedAt).Reduce.WaitSeconds > 0) {
		keys.Add(setting.SlowStart)
	}
	for _, side := range setting.Sides {
		if (countsMemory || g.MaxContainerMB > 0) && g.Unknown()&side.Memory() == 0 {
			keys.Add(side.Container())
		}
	}
	for k := range (keys &^ sp.Held()).All() {
		if k.In(job.Hadoop) {
			grid = append(grid, sp.roundAxis(k).With(g.Current.Get(k)))
		}
	}
	return grid
}

func (sp *Space) roundAxis(k setting.Key) Axis {
	if setting.Containers.Has(k) {
		return sp.containerAxis(k.Side())
	}
	return RoundAxis(k)
}

// containerAxis runs from the smallest safe container to the first in which the side's
// data fits in memory. Only a known cluster, or the user's bound, is a reason to shrink one.
// One that the run left mostly unused does not grow.
func (sp *Space) containerAxis(side setting.Side) Axis {
	g, lean := sp.Guard, sp.Base()
	ranMB := g.Run.Settings.Task[side].ContainerMB
	lean.SortMB, lean.ReduceBuffer = int(setting.SortMB.Param().Round[0]), 0
	leastMB := cmp.Or(g.LeastContainerMB(side, lean), ranMB)
	if !sp.Job.Cluster.Known() {
		leastMB = max(leastMB, ranMB)
	}
	const heapPerData = 2.5 // the sort buffer, and the shuffle's, take well under the whole heap
	load := model.NewEvaluator(sp.Job, g.Run.Settings, model.MapsOnly).Score().Load
	dataBytes := [...]float64{min(load.BufferedBytes, 2*units.GiB), load.OutputBytes * load.LargestShare}[side]
	ampleMB := float64(leastMB) + heapPerData*dataBytes/units.MiB

	axis := Axis{side.Container(), []float64{float64(ranMB), float64(leastMB)}}
	if g.MaxContainerMB > 0 {
		axis.Values = append(axis.Values, float64(g.MaxContainerMB))
	}
	lastMB, mostMB := leastMB, lean.MaxAllocationMB
	if g.AmpleContainerMB(side) > 0 {
		mostMB = ranMB
	}
	for _, round := range axis.Key.Param().Round {
		if mb := lean.Granted(int(round)); mb > lastMB && float64(lastMB) < ampleMB && mb <= mostMB {
			axis.Values, lastMB = append(axis.Values, float64(mb)), mb
		}
	}
	return axis
}

// chartAxis returns the values that a chart shows for a setting: the user's own,
// or a dense range. It always holds the current value, and that of the chart's point.
func (sp *Space) chartAxis(k setting.Key, around *setting.Settings) Axis {
	const mostValues = 400
	now := sp.Memory.Current.Get(k)
	axis, onGrid := sp.Grid.Axis(k)
	switch unit := k.Param().Unit; {
	case onGrid && sp.OwnGrid:
		axis = axis.Thinned(mostValues)
	case k == setting.SortMB:
		axis = wholeValues(k, min(16, now), k.Param().Max)
	case k == setting.SortFactor:
		axis = wholeValues(k, 2, 200)
	case k == setting.Combiner && !sp.Job.Combiner.Known(), unit == setting.CodecClass:
	case k == setting.MinSpills || unit == setting.Switch || setting.Containers.Has(k):
		axis = sp.roundAxis(k)
	case unit == setting.Fraction && k.Param().Max == 1:
		axis.Values = nil
		for percent := 0.0; percent <= 100; percent++ {
			if v := percent / 100; k.Check(v) == nil && (k != setting.SpillPercent || v >= 0.5) {
				axis.Values = append(axis.Values, v)
			}
		}
	case now > 0:
		axis = wholeValues(k, max(1, now/4), min(k.Param().Max, now*4))
	}
	return axis.With(now, around.Get(k))
}

// wholeValues returns whole numbers from low to high, each about 1.5% above the last.
// Round numbers are among them, so that each tick of a chart has a cell of its own.
func wholeValues(k setting.Key, low, high float64) Axis {
	axis := Axis{Key: k}
	for v := math.Ceil(low); v < high; v = math.Ceil(v * 1.015) {
		axis.Values = append(axis.Values, v)
	}
	var round []float64
	for power := 1.0; power < high; power *= 2 {
		round = append(round, power)
	}
	for power := 1.0; power < high; power *= 10 {
		round = append(round, power, 2*power, 5*power)
	}
	return axis.With(high).With(slices.DeleteFunc(round, func(v float64) bool { return v < low || v > high })...)
}
