package infer

import (
	"cmp"
	"math"
	"slices"

	"spillway/model"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/scenarios/runs"
)

// fits is the error in spilled records within which settings explain a run.
const fits = 0.01

// A spillFit is a run's count of spilled records, with the layouts of maps that could be
// behind it, likeliest first.
type spillFit struct {
	*draft
	layouts [][]model.MapGroup
	// fromTotals is set where only the job's totals are known, so that sizes may be invented.
	fromTotals bool
	// curves has the combiner's curve for each buffer and layout that was tried. The factor does not change it.
	curves map[curveKey]model.KeyCurve
}

type curveKey struct {
	bufferMB int
	layout   *model.MapGroup
}

// An explanation is maps and settings under which the model spills as the run did.
type explanation struct {
	maps     []model.MapGroup
	settings setting.Settings
	caveats  []Caveat
}

// hypotheses are tried in order: other sizes of tasks are likelier than other settings.
// None changes the fit.
var hypotheses = []func(*spillFit) (explanation, bool){
	(*spillFit).asStated, (*spillFit).unevenMaps, (*spillFit).otherSettings, (*spillFit).unevenMapsInOtherBuffer,
}

// explain adopts the first hypothesis that fits, or else the likeliest layout.
func (d *draft) explain(layouts [][]model.MapGroup, fromTotals bool) {
	d.job.Maps = layouts[0]
	if !d.job.FittedAt.Sorts() || d.totals.records == 0 || d.totals.spilled == 0 {
		return
	}
	f := &spillFit{d, layouts, fromTotals, map[curveKey]model.KeyCurve{}}
	for _, hypothesis := range hypotheses {
		if e, ok := hypothesis(f); ok {
			d.job.Maps, d.job.FittedAt, d.caveats = e.maps, e.settings, append(d.caveats, e.caveats...)
			return
		}
	}
	share := d.spilledByMaps() / d.totals.records
	if fromTotals && f.even().Tasks == 1 && !d.totals.combined && share > 1+fits && share < 2-fits {
		d.note(likeNativeCollector, units.RoundTo(share, 3))
	}
}

func (f *spillFit) even() model.MapGroup { return f.layouts[len(f.layouts)-1][0] }

func (f *spillFit) asStated() (e explanation, ok bool) {
	i := slices.IndexFunc(f.layouts, func(maps []model.MapGroup) bool { return f.misfit(maps, f.job.FittedAt) <= fits })
	if i < 0 {
		return e, false
	}
	if e.maps, e.settings = f.layouts[i], f.job.FittedAt; f.fromTotals && len(e.maps) > 1 {
		e.caveats = []Caveat{{Code: fullBlocks}}
	}
	return e, true
}

func (f *spillFit) unevenMaps() (explanation, bool) { return f.inventSizes(f.job.FittedAt) }

func (f *spillFit) unevenMapsInOtherBuffer() (explanation, bool) {
	settings := f.job.FittedAt
	for _, settings.SortMB = range f.buffersToTry() {
		if e, ok := f.inventSizes(settings); ok {
			return e, true
		}
	}
	return explanation{}, false
}

// misfit is how far the records spilled under some settings lie from the run's.
func (f *spillFit) misfit(layout []model.MapGroup, settings setting.Settings) float64 {
	trial := *f.draft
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
		const looseMerges = 1.15 // their merges race, and their heap may be a guess
		if modelled > once*(1+fits) {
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

func (d *draft) spilledByMaps() float64 {
	if d.totals.mixed {
		return d.totals.spilled - d.run.Totals.Float(runs.ReduceInputRecords)
	}
	return d.totals.spilled
}

// inventSizes explains maps that spilled between once and twice their output: a share
// of the records was in tasks that spilled more than once, and the rest was not.
func (f *spillFit) inventSizes(settings setting.Settings) (explanation, bool) {
	even, share := f.even(), f.spilledByMaps()/f.totals.records-1
	if !f.fromTotals || f.totals.combined || share <= 0 || share >= 1 || even.Tasks < 2 {
		return explanation{}, false
	}
	all := even.Resized(1, float64(even.Tasks))
	buffers := all.Records / f.job.SpillRuns(all, &settings)[0].Records
	// As many large tasks as there can be would all sit right on the step to two spills.
	const offTheStep = 0.8
	large := max(1, int(offTheStep*min(share*buffers, float64(even.Tasks)-(1-share)*buffers)))
	small := even.Tasks - large
	layout := []model.MapGroup{
		tidy(all.Resized(large, share/float64(large))),
		tidy(all.Resized(small, (1-share)/float64(small))),
	}
	guess := Caveat{Code: inventedSizes, Figures: []float64{
		units.RoundTo(1+share, 3), float64(settings.SortMB), float64(large), float64(small),
	}}
	return explanation{layout, settings, []Caveat{guess}},
		layout[0].Records > layout[1].Records && f.misfit(layout, settings) <= fits
}

// buffersToTry lists what the buffer may have been, likeliest first: round values
// near the default, then all the others.
func (d *draft) buffersToTry() []int {
	assumed := d.job.FittedAt.SortMB
	if !d.facts.Assumed.Has(setting.SortMB) {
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
func (d *draft) plausible(layout []model.MapGroup, settings *setting.Settings) bool {
	t := &d.totals
	if !t.combined || len(layout) > 2 {
		return true
	}
	plain, job := *settings, d.job
	plain.Combiner, job.Maps = false, layout
	c := job.Predict(plain).Map.Counters
	passes := c.SpilledRecords / c.OutputRecords
	seen := d.spilledByMaps() / t.shipped
	if t.recombined > 0 {
		seen = 1 + (d.spilledByMaps()-t.shipped)/t.recombined
	}
	const slack = 0.5
	return passes < seen+slack && (t.mixed || passes > seen-slack)
}

// otherSettings looks for a buffer, and then a factor, that explain the run.
func (f *spillFit) otherSettings() (explanation, bool) {
	assumed := f.job.FittedAt
	factors := []int{assumed.SortFactor}
	if f.facts.Assumed.Has(setting.SortFactor) {
		factors = append(factors, 100, 64, 48, 25) // what distributions ship with
	}
	for _, factor := range factors {
		for _, layout := range f.layouts {
			settings := assumed
			settings.SortFactor = factor
			explains := func(buffer int) bool {
				settings.SortMB = buffer
				return f.plausible(layout, &settings) && f.misfit(layout, settings) <= fits
			}
			buffers := f.buffersToTry()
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
			guess := Caveat{Code: otherBuffer}
			for _, n := range []int{assumed.SortMB, assumed.SortFactor, low, high, settings.SortMB, factor, spills} {
				guess.Figures = append(guess.Figures, float64(n))
			}
			return explanation{layout, settings, []Caveat{guess}}, true
		}
	}
	return explanation{}, false
}
