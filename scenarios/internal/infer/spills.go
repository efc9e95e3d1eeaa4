package infer

import (
	"cmp"
	"math"
	"slices"

	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

// tolerance is the error in spilled records within which settings explain a run.
const tolerance = 0.01

// A spillFit looks for the maps and settings under which the model spills as many records as the run did.
type spillFit struct {
	*importer
	// curves has the combiner's curve for each buffer and layout that was tried. The factor does not change it.
	curves map[curveKey]model.KeyCurve
}

type curveKey struct {
	bufferMB int
	layout   *model.MapGroup
}

// explainSpills chooses among layouts of the maps, likeliest first. If none gives the run's spilled records,
// it tries uneven maps where only totals are known, and then other settings. Failing that, the first layout
// stays, and the check against the run reports the disagreement.
func (im *importer) explainSpills(layouts ...[]model.MapGroup) {
	job, fromTotals := &im.job, im.mapMembers == nil
	job.Maps = layouts[0]
	if !job.FittedAt.Sorts() || im.totals.Records == 0 || im.totals.spilled == 0 {
		return
	}
	f := spillFit{im, map[curveKey]model.KeyCurve{}}
	for _, layout := range layouts {
		if f.spillError(layout, job.FittedAt) <= tolerance {
			if job.Maps = layout; fromTotals && len(layout) > 1 {
				im.note(fullBlocks)
			}
			return
		}
	}
	even, share := layouts[len(layouts)-1][0], im.spilledByMaps()/im.totals.Records
	if fromTotals && f.tryUnevenMaps(even, share-1) || f.tryOtherSettings(layouts) {
		return
	}
	if fromTotals && even.Tasks == 1 && !im.totals.combined && share > 1+tolerance && share < 2-tolerance {
		im.note(likeNativeCollector, units.RoundTo(share, 3))
	}
}

// spillError is how far the records spilled under some settings lie from the run's.
func (f *spillFit) spillError(layout []model.MapGroup, settings setting.Settings) float64 {
	trial := *f.importer
	job, t := &trial.job, &f.totals
	job.Maps, job.FittedAt = layout, settings
	if t.combined {
		counts, ok := trial.keyCounts()
		if !ok {
			return math.Inf(1)
		}
		key := curveKey{settings.SortMB, &layout[0]}
		if _, fitted := f.curves[key]; !fitted {
			f.curves[key] = fitKeys(counts, &trial)
		}
		job.Combiner = f.curves[key]
	}
	predicted := job.Predict(settings)
	least, most := t.spilled, t.spilled
	if t.mixed {
		// Reducers spill their input once, unless their settings say otherwise.
		once, modelled := f.run.Totals.Float(runs.ReduceInputRecords), predicted.Reduce.Counters.SpilledRecords
		const looseMerges = 1.15 // their merges vary between runs, and their heap may be a guess
		if modelled > once*(1+tolerance) {
			modelled *= looseMerges
		}
		least, most = t.spilled-max(once, modelled), t.spilled-min(once, modelled)
	}
	got := predicted.Map.Counters.SpilledRecords
	if rewritten := got - predicted.Map.Counters.CombineOutput; t.combined && predicted.LargestMap().MergePasses > 1 {
		const ofRewritten, ofAll = 0.7, 0.06 // uneven spills can spare a merge this much
		most += min(ofRewritten*rewritten, ofAll*got)
	}
	return max(least-got, got-most, 0) / got
}

func (im *importer) spilledByMaps() float64 {
	if im.totals.mixed {
		return im.totals.spilled - im.run.Totals.Float(runs.ReduceInputRecords)
	}
	return im.totals.spilled
}

// tryUnevenMaps explains maps that spilled between once and twice their output: a share of the records
// was in tasks that spilled more than once, and the rest was not. It reports whether it changed the maps.
func (f *spillFit) tryUnevenMaps(even model.MapGroup, share float64) bool {
	job := &f.job
	if f.totals.combined || share <= 0 || share >= 1 || even.Tasks < 2 {
		return false
	}
	all := even.Resized(1, float64(even.Tasks))
	buffers := all.Records / job.SpillRuns(all, &job.FittedAt)[0].Records
	// With as many large tasks as possible, each would only just spill twice, which is unlikely.
	const margin = 0.8
	large := max(1, int(margin*min(share*buffers, float64(even.Tasks)-(1-share)*buffers)))
	small := even.Tasks - large
	layout := []model.MapGroup{
		rounded(all.Resized(large, share/float64(large))),
		rounded(all.Resized(small, (1-share)/float64(small))),
	}
	if layout[0].Records <= layout[1].Records || f.spillError(layout, job.FittedAt) > tolerance {
		return false
	}
	job.Maps = layout
	f.note(inventedSizes, units.RoundTo(1+share, 3), float64(job.FittedAt.SortMB), float64(large), float64(small))
	return true
}

// buffersToTry lists what the buffer may have been, likeliest first: round values
// near the default, then all the others.
func (im *importer) buffersToTry() []int {
	assumed := im.job.FittedAt.SortMB
	if !im.facts.Assumed.Has(setting.SortMB) {
		return []int{assumed}
	}
	buffers := make([]int, int(setting.SortMB.Param().Max))
	for i := range buffers {
		buffers[i] = i + 1
	}
	oddness := func(mb int) float64 {
		distance := math.Abs(math.Log(float64(mb) / float64(assumed)))
		if mb%50 == 0 || mb&(mb-1) == 0 {
			return distance
		}
		return distance + 10
	}
	slices.SortStableFunc(buffers, func(a, b int) int { return cmp.Compare(oddness(a), oddness(b)) })
	return buffers
}

// plausible is a quick test before the combiner's curve is fitted: with spills of
// one size, the merge must rewrite about as much as the counters show.
func (im *importer) plausible(layout []model.MapGroup, settings *setting.Settings) bool {
	t := &im.totals
	if !t.combined || len(layout) > 2 {
		return true
	}
	plain, job := *settings, im.job
	plain.Combiner, job.Maps = false, layout
	c := job.Predict(plain).Map.Counters
	passes := c.SpilledRecords / c.OutputRecords
	seen := im.spilledByMaps() / t.shipped
	if t.recombined > 0 {
		seen = 1 + (im.spilledByMaps()-t.shipped)/t.recombined
	}
	const slack = 0.5
	return passes < seen+slack && (t.mixed || passes > seen-slack)
}

// tryOtherSettings looks for a buffer, and then a factor, that explain the run. It reports whether it found any.
func (f *spillFit) tryOtherSettings(layouts [][]model.MapGroup) bool {
	assumed, settings, buffers := f.job.FittedAt, f.job.FittedAt, f.buffersToTry()
	factors := []int{assumed.SortFactor}
	if f.facts.Assumed.Has(setting.SortFactor) {
		factors = append(factors, 100, 64, 48, 25) // what distributions ship with
	}
	for _, settings.SortFactor = range factors {
		for _, layout := range layouts {
			explains := func(buffer int) bool {
				settings.SortMB = buffer
				return f.plausible(layout, &settings) && f.spillError(layout, settings) <= tolerance
			}
			found := slices.IndexFunc(buffers, explains)
			if found < 0 {
				continue
			}
			low, high := buffers[found], buffers[found]
			for len(buffers) > 1 && low > 1 && explains(low-1) {
				low--
			}
			for high < len(buffers) && explains(high+1) {
				high++
			}
			settings.SortMB = buffers[found]
			spills := f.job.Spills(slices.MinFunc(layout, model.LargestFirst), &settings)
			f.job.Maps, f.job.FittedAt = layout, settings
			f.note(otherBuffer, float64(assumed.SortMB), float64(assumed.SortFactor), float64(low), float64(high),
				float64(settings.SortMB), float64(settings.SortFactor), float64(spills))
			return true
		}
	}
	return false
}
