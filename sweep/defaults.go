package sweep

import (
	"math"

	"spillway/model"
)

// RoundAxis returns the round values that a default grid tries for a setting.
// A setting that it does not sweep has none.
func RoundAxis(k model.Key) Axis {
	values := map[model.Key][]float64{
		model.SortMB: {
			16, 32, 50, 64, 80, 100, 128, 150, 180, 200, 256, 300, 350, 400, 450, 512,
			600, 700, 800, 900, 1024, 1200, 1400, 1600, 1800, 2000,
		},
		// Under one half, spill sizes depend on a race between two threads.
		model.SpillPercent:  {0.5, 0.6, 0.7, 0.8, 0.9, 0.95},
		model.RecordPercent: {0.01, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6},
		model.SortFactor:    {10, 16, 25, 32, 50, 64, 100, 200},
		model.Combiner:      {0, 1},
		model.MinSpills:     {2, 3, 1000},
		model.Compress:      {0, 1},
		model.ShuffleBuffer: {0.5, 0.7, 0.8},
		model.ShuffleMerge:  {0.66, 0.9},
		model.ShuffleSingle: {0.05, 0.25},
		model.ReduceBuffer:  {0, 0.5, 0.9},
	}
	return Axis{k, values[k]}
}

var (
	shuffleKeys   = model.Keys(model.ShuffleBuffer, model.ShuffleMerge, model.ShuffleSingle, model.ReduceBuffer)
	containerKeys = model.Keys(model.MapContainerMB, model.ReduceContainerMB)
)

// defaultGrid sweeps what can change the objective without changing the job's
// output, and whatever it takes to remove a hazard.
func (sp *space) defaultGrid() Grid {
	job, base := sp.Job, &sp.base
	if base.Reducers == 0 {
		return Grid{}
	}
	keys := model.Keys(model.SortMB, model.SpillPercent, model.SortFactor)
	if job.Hadoop == model.Hadoop1 {
		keys.Add(model.RecordPercent)
	}
	if job.Keys.Known() {
		keys |= model.Keys(model.Combiner, model.MinSpills)
	}
	if job.CompressRatio > 0 && !sp.Guessed.Has(model.Compress) {
		keys.Add(model.Compress)
	}
	if sp.Objective != MapTime && job.Formulas == model.HadoopFormulas && !sp.Guessed.Has(model.ReduceHeapMB) {
		keys |= shuffleKeys
	}
	countsMemory := sp.Objective == JobTime || sp.Objective == MemoryTime
	if countsMemory && job.Cluster.Known() || job.Memory.MaxContainerMB > 0 {
		keys |= containerKeys
	}
	if job.Hazard(base).Risky() {
		keys |= containerKeys | shuffleKeys
	}
	if job.Hadoop == model.Hadoop1 {
		keys &^= containerKeys | model.Keys(model.ShuffleSingle)
	}

	var grid Grid
	for k := range (keys &^ (sp.Set.Keys | sp.Final)).All() {
		axis := RoundAxis(k)
		if containerKeys.Has(k) {
			axis = sp.containerAxis(k)
		}
		grid = append(grid, axis.With(base.Get(k)))
	}
	return grid
}

// containerAxis tries half to twice the container, in steps that YARN grants.
// Only a known cluster, or the user's bound, gives a reason to shrink one.
func (sp *space) containerAxis(k model.Key) Axis {
	const roundMB = 256
	base, boundMB := &sp.base, sp.Job.Memory.MaxContainerMB
	axis := Axis{Key: k}
	for _, factor := range []float64{0.5, 1.5, 2} {
		mb := base.Granted(int(math.Ceil(base.Get(k)*factor/roundMB)) * roundMB)
		if factor > 1 || sp.Job.Cluster.Known() {
			axis.Values = append(axis.Values, float64(mb))
		}
	}
	if boundMB > 0 {
		axis.Values = append(axis.Values, float64(boundMB))
	}
	// A heap that has outgrown its container needs one that holds it.
	heap := map[model.Key]model.Key{model.MapContainerMB: model.MapHeapMB, model.ReduceContainerMB: model.ReduceHeapMB}[k]
	if heapMB := base.Get(heap); heapMB > base.Get(k) {
		axis.Values = append(axis.Values, float64(base.Granted(base.ContainerFor(int(heapMB)))))
	}
	return axis
}

// fineAxis returns the values that a chart shows for a setting: the user's own,
// or a dense range. It always holds the given values.
func (sp *space) fineAxis(k model.Key, including ...float64) Axis {
	const mostValues = 400
	axis, onGrid := sp.Grid.Axis(k)
	switch unit := k.Param().Unit; {
	case onGrid && sp.ownGrid:
		axis = axis.thinned(mostValues)
	case k == model.SortMB:
		axis = wholeValues(k, min(16, including[0]), k.Param().Max)
	case k == model.SortFactor:
		axis = wholeValues(k, 2, 200)
	case k == model.MinSpills:
		axis = RoundAxis(k)
	case containerKeys.Has(k):
		axis = sp.containerAxis(k)
	case unit == model.Switch && k == model.Combiner && !sp.Job.Keys.Known(), unit == model.CodecClass:
	case unit == model.Switch:
		axis = RoundAxis(k)
	case unit == model.Fraction:
		axis.Values = nil
		for percent := 0.0; percent <= 100; percent++ {
			if v := percent / 100; k.Check(v) == nil && (k != model.SpillPercent || v >= 0.5) {
				axis.Values = append(axis.Values, v)
			}
		}
	case including[0] > 0:
		axis = wholeValues(k, max(1, including[0]/4), min(k.Param().Max, including[0]*4))
	}
	return axis.With(including...)
}

// wholeValues returns whole numbers from low to high, each about 1.5% above the last.
func wholeValues(k model.Key, low, high float64) Axis {
	axis := Axis{Key: k}
	for v := math.Ceil(low); v < high; v = math.Ceil(v * 1.015) {
		axis.Values = append(axis.Values, v)
	}
	return axis.With(high)
}
