package scenarios

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"spillway/model"
	"spillway/scenarios/runs"
)

// fits is the error in spilled records within which settings explain a run.
const fits = 0.01

// explain chooses the layout of maps, and the settings among those assumed, under
// which the model spills as the run did. It prefers other task sizes to other
// settings, and invents sizes only where it may.
func (o *observation) explain(layouts [][]model.MapGroup, mayInvent bool) {
	job := &o.Job
	job.Maps = layouts[0]
	if job.Ran.Reducers == 0 || o.totals.records == 0 || o.totals.spilled == 0 {
		return
	}
	for _, layout := range layouts {
		if o.misfit(layout, job.Ran) <= fits {
			job.Maps = layout
			if mayInvent && len(layout) > 1 {
				o.notef("The input is taken to be full blocks and one last split, which agrees with the bytes read and the records spilled.")
			}
			return
		}
	}
	even := layouts[len(layouts)-1][0]
	if mayInvent && o.invent(even, job.Ran) || o.findSettings(layouts) || !mayInvent {
		return
	}
	for _, buffer := range o.buffersToTry() {
		settings := job.Ran
		settings.SortMB = buffer
		if o.invent(even, settings) {
			return
		}
	}
	if share := o.spilledByMaps() / o.totals.records; even.Tasks == 1 && !o.totals.combined && share > 1+fits && share < 2-fits {
		o.warnf("The one map spilled %.2f times its output, which only the native collector does. This model does not apply to it.", share)
	}
}

// misfit is how far the records spilled under some settings lie from the run's.
func (o *observation) misfit(layout []model.MapGroup, settings model.Settings) float64 {
	trial := *o
	job, t := &trial.Job, &o.totals
	job.Maps, job.Ran = layout, settings
	if t.combined {
		counts, ok := trial.keyCounts()
		if !ok {
			return math.Inf(1)
		}
		job.Keys = fitKeys(counts, &trial)
	}
	p := job.Predict(settings)
	least, most := t.spilled, t.spilled
	if t.mixed {
		// Reducers spill their input once, unless their settings say otherwise.
		once, modelled := o.run.Totals.Float(runs.ReduceInputRecords), p.Reduce.Counters.SpilledRecords
		const looseMerges = 1.15 // their merges race, and their heap may be a guess
		if modelled > once*(1+fits) {
			modelled *= looseMerges
		}
		least, most = t.spilled-max(once, modelled), t.spilled-min(once, modelled)
	}
	got := p.Map.Counters.SpilledRecords
	if rewritten := got - p.Map.Counters.CombineOutput; t.combined && p.LargestMap().MergePasses > 1 {
		const ofRewritten, ofAll = 0.7, 0.06 // uneven spills can spare a merge this much
		most += min(ofRewritten*rewritten, ofAll*got)
	}
	return max(least-got, got-most, 0) / got
}

func (o *observation) spilledByMaps() float64 {
	if o.totals.mixed {
		return o.totals.spilled - o.run.Totals.Float(runs.ReduceInputRecords)
	}
	return o.totals.spilled
}

// invent explains maps that spilled between once and twice their output: a share
// of the records was in tasks that spilled more than once, and the rest was not.
func (o *observation) invent(even model.MapGroup, settings model.Settings) bool {
	share := o.spilledByMaps()/o.totals.records - 1
	if o.totals.combined || share <= 0 || share >= 1 || even.Tasks < 2 {
		return false
	}
	all := even.Resized(1, float64(even.Tasks))
	buffers := all.Records / o.Job.SpillRuns(all, &settings)[0].Records
	// As many large tasks as there can be would all sit right on the step to two spills.
	const offTheStep = 0.8
	large := max(1, int(offTheStep*min(share*buffers, float64(even.Tasks)-(1-share)*buffers)))
	small := even.Tasks - large
	layout := []model.MapGroup{tidy(all.Resized(large, share/float64(large))), tidy(all.Resized(small, (1-share)/float64(small)))}
	if layout[0].Records <= layout[1].Records || o.misfit(layout, settings) > fits {
		return false
	}
	o.Job.Maps, o.Job.Ran = layout, settings
	o.warnf("The maps spilled %.2f times their output, so they are uneven. With a buffer of %d MiB, %d large and %d small ones would do that, "+
		"but those sizes are a guess: tune from the job's history, which has the real ones.", 1+share, settings.SortMB, large, small)
	return true
}

// buffersToTry lists what the buffer may have been, likeliest first: round values
// near the default, then all the others.
func (o *observation) buffersToTry() []int {
	assumed := o.Job.Ran.SortMB
	if !o.Assumed.Has(model.SortMB) {
		return []int{assumed}
	}
	buffers := make([]int, int(model.SortMB.Param().Max))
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

// findSettings looks for a buffer, and then a factor, that explain the run.
func (o *observation) findSettings(layouts [][]model.MapGroup) bool {
	job, assumed := &o.Job, o.Job.Ran
	factors := []int{assumed.SortFactor}
	if o.Assumed.Has(model.SortFactor) {
		factors = append(factors, 100, 64, 48, 25) // what distributions ship with
	}
	for _, factor := range factors {
		for _, layout := range layouts {
			settings := assumed
			settings.SortFactor = factor
			explains := func(buffer int) bool {
				settings.SortMB = buffer
				return o.plausible(layout, &settings) && o.misfit(layout, settings) <= fits
			}
			buffers := o.buffersToTry()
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
			job.Maps, job.Ran.SortMB, job.Ran.SortFactor = layout, buffers[found], factor
			o.warnOfOtherSettings(&assumed, low, high)
			return true
		}
	}
	return false
}

// plausible is a quick test before the combiner's curve is fitted: with spills of
// one size, the merge must rewrite about as much as the counters show.
func (o *observation) plausible(layout []model.MapGroup, settings *model.Settings) bool {
	t := &o.totals
	if !t.combined || len(layout) > 2 {
		return true
	}
	plain, job := *settings, o.Job
	plain.Combiner, job.Maps = false, layout
	c := job.Predict(plain).Map.Counters
	passes := c.SpilledRecords / c.OutputRecords
	seen := o.spilledByMaps() / t.shipped
	if t.recombined > 0 {
		seen = 1 + (o.spilledByMaps()-t.shipped)/t.recombined
	}
	const slack = 0.5
	return passes < seen+slack && (t.mixed || passes > seen-slack)
}

func (o *observation) warnOfOtherSettings(assumed *model.Settings, low, high int) {
	job := &o.Job
	found := fmt.Sprintf("a buffer of %d to %d MiB, and %d is used", low, high, job.Ran.SortMB)
	if low == high {
		found = fmt.Sprintf("a buffer of %d MiB", low)
	}
	if job.Ran.SortFactor != assumed.SortFactor {
		found += fmt.Sprintf(", with a factor of %d", job.Ran.SortFactor)
	}
	o.warnf("The counters contradict a buffer of %d MiB with a factor of %d. They fit %s: %s in the largest map. "+
		"Give the real settings with --ran or --conf.",
		assumed.SortMB, assumed.SortFactor, found, model.Plural(job.Spills(job.LargestMap(), &job.Ran), "spill"))
}
