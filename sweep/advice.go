package sweep

import (
	"cmp"
	"context"
	"fmt"
	"sort"

	"spillway/model"
)

func (r *Result) advisef(format string, args ...any) {
	r.Advice = append(r.Advice, fmt.Sprintf(format, args...))
}

// advise adds what is worth knowing beyond the configuration.
func (p Pool) advise(ctx context.Context, r *Result) error {
	if r.Centre().Settings.Reducers == 0 || r.space.SafetyOnly {
		return nil
	}
	if r.Verdict == Keep && r.Try == nil && r.Lowest != nil && r.Lowest.Gain >= model.Indifference/3 {
		r.advisef("The grid's lowest cost is %s below today's, with %s. That is too little, or too fragile, to act on.",
			model.FormatPercent(r.Lowest.Gain), r.Lowest.Settings.Only(r.Lowest.Settings.Diff(&r.Current.Settings)))
	}
	if !r.Job.Evidence.Disputed { // or it would speak of spills that the run did not have
		r.adviseOnSpills()
	}
	r.adviseOnCombiner()
	r.adviseOnCompression()
	return p.adviseOnHeap(ctx, r)
}

// oneSpillMB returns the smallest buffer in which the largest map spills once,
// with the other settings as in s, or 0 if no buffer is that large.
func oneSpillMB(job *model.Job, s model.Settings) int {
	largest, most := job.LargestMap(), int(model.SortMB.Param().Max)
	mb := 1 + sort.Search(most, func(i int) bool {
		s.SortMB = i + 1
		return job.Spills(largest, &s) <= 1
	})
	if mb > most {
		return 0
	}
	return mb
}

func (r *Result) adviseOnSpills() {
	now, settings := r.Current.LargestMap(), r.Current.Settings
	if now.Spills > 1 && now.SpillRecords == 1 {
		r.advisef("Records average %s, so each is a spill of its own. Only smaller records change that.", model.FormatBytes(now.RecordBytes()))
	}
	switch mb := oneSpillMB(r.Job, settings); {
	case now.Spills <= 1:
		counters := &r.Current.Map.Counters
		if spilled := counters.SpilledRecords + r.Current.Reduce.Counters.SpilledRecords; !settings.Combiner && spilled > counters.OutputRecords && spilled < 2.01*counters.OutputRecords {
			r.advisef("Spilled Records is %s times the map output, and that is not a fault: each map writes its output once, and reducers write it again.",
				model.FormatNumber(spilled/counters.OutputRecords))
		}
		if grown := r.Job.Grown(Growth); grown.Spills(grown.LargestMap(), &r.Centre().Settings) > 1 {
			r.advisef("Every map spills once, but the largest is within a tenth of a second spill.")
		} else {
			r.advisef("Every map spills once, so a larger buffer gains nothing.")
		}
	case mb > 0:
		r.advisef("At the current threshold of %g, one spill a map starts at a buffer of %d MiB.", settings.SpillPercent, mb)
	default:
		r.advisef("No buffer gives one spill: the largest map emits %s. Smaller splits would (%s), if the input can be split.",
			model.FormatBytes(now.Bytes), model.SplitBytes.NameIn(r.Job.Hadoop))
	}
	if rewritten := now.Rewritten.Records; rewritten > 0 {
		all := 0.0
		for _, g := range r.Current.Map.Groups {
			all += g.Rewritten.Records * float64(g.Tasks)
		}
		r.advisef("Of the %s records that maps spill today, %s are intermediate merge traffic.",
			model.FormatCount(r.Current.Map.Counters.SpilledRecords), model.FormatCount(all))
	}
}

func (r *Result) adviseOnCombiner() {
	with, without := r.bestAdvice[otherCombiner], r.bestAdvice[0]
	gain, known := 1-with.cost/without.cost, with.found() && without.found()
	noun := r.Objective.Noun()
	if !r.space.base.Combiner {
		if known && gain > model.Indifference {
			r.advisef("A combiner with the scenario's curve would take a further %s off %s. That is a change of code, so it is not in the configuration.",
				model.FormatPercent(gain), noun)
		}
		return
	}
	var given, left float64
	for _, g := range r.Job.Predict(r.space.base).Map.Groups {
		given += g.Records * float64(g.Tasks)
		left += g.Spilled.Records * float64(g.Tasks)
	}
	const useless = 0.05
	if removed := 1 - left/max(1, given); known && (gain > model.Indifference || removed < useless && gain > -model.Indifference) {
		effect := fmt.Sprintf("would take a further %s off %s", model.FormatPercent(gain), noun)
		if gain <= 0 {
			effect = "would cost nothing to speak of"
		}
		r.advisef("The combiner removes %s of the records in a spill. Dropping it %s. That is a change of code, so it is not in the configuration.",
			model.FormatPercent(removed), effect)
	}
}

func (r *Result) adviseOnCompression() {
	if s := r.Centre().Settings; !s.Compress && r.Job.CompressRatio == 0 && !r.Held().Has(model.Compress) {
		s.Compress, s.Codec = true, model.Snappy
		if gain, _ := r.gain(r.Centre().Prediction, r.Job.Predict(s)); gain > model.Indifference {
			r.advisef("Compressing map output with Snappy would take a further %s off %s, if it leaves %s of the bytes. "+
				"No run has measured that, so it is not in the configuration. Run once with %s=true and %s=%s, and import both runs.",
				model.FormatPercent(gain), r.Objective.Noun(), model.FormatPercent(model.AssumedCompressRatio),
				model.Compress.NameIn(r.Job.Hadoop), model.CompressCodec.NameIn(r.Job.Hadoop), s.Text(model.CompressCodec))
		}
	}
	if without, with := r.bestAdvice[otherCompression], r.bestAdvice[0]; r.space.base.Compress && without.cost < with.cost*(1-model.Indifference) && with.found() {
		r.advisef("Without compression, %s would be a further %s lower, but maps would ship %s times the bytes over a network that others share. "+
			"So that is not in the configuration.", r.Objective.Noun(), model.FormatPercent(1-without.cost/with.cost),
			model.FormatNumber(1/cmp.Or(r.Job.CompressRatio, model.AssumedCompressRatio)))
	}
	if r.Centre().Settings.Compress && r.Job.CompressRatio == 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("No run had compression on, so it is assumed to leave %s of the bytes.",
			model.FormatPercent(model.AssumedCompressRatio)))
	}
}

// adviseOnHeap says what the heap that is held back for the mapper is worth.
func (p Pool) adviseOnHeap(ctx context.Context, r *Result) error {
	const lightMapperMB = 100
	if r.Recommended == nil || r.Tally[model.MapperStarved] == 0 || r.Job.Memory.MapperMB <= lightMapperMB {
		return nil
	}
	job, light := *r.Job, *r.space
	job.Memory.MapperMB = lightMapperMB
	light.Job, light.base, light.Grid = &job, r.Recommended.Settings, nil
	for _, axis := range r.Grid {
		if axis.Key == model.SortMB || axis.Key == model.SpillPercent {
			light.Grid = append(light.Grid, axis)
		}
	}
	grid := light.candidateGrid()
	candidates, err := p.candidates(ctx, &light, grid, false)
	if c, ok := leastChange(candidates); ok {
		if s := light.settings(grid, c.index); r.Job.Hazard(&s) == model.MapperStarved {
			r.advisef("The mapper keeps %d MiB of heap, since nothing shows that it needs less. If it needs under %d MiB, "+
				"a buffer of %d MiB would take a further %s off %s; say so under memory: in the scenario file.",
				r.Job.Memory.MapperMB, s.MapHeapMB-s.SortMB, s.SortMB, model.FormatPercent(1-c.worst), r.Objective.Noun())
		}
	}
	return err
}
