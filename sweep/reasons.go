package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"spillway/model"
)

// A Reason says why one setting changes.
type Reason struct {
	Key      model.Key
	From, To float64
	Why      string
	// AsGood is the range of the setting that does as well on today's data, with
	// the others as recommended.
	AsGood model.Interval

	effect float64 // how far the cost would move without this change
}

func lower(title string) string { return strings.ToLower(title[:1]) + title[1:] }

func (r *Result) explain() {
	for k := range r.Changed().All() {
		to := r.Recommended.Settings.Get(k)
		without := r.without(k)
		reason := Reason{
			Key: k, From: r.Current.Settings.Get(k), To: to, Why: r.why(k, without), AsGood: model.Interval{Low: to, High: to},
			effect: math.Abs(r.Objective.Cost(&without.Score) - r.Recommended.Cost),
		}
		if r.space.free.Has(k) { // it only follows the others
			reason.effect = -1
		}
		for i := range r.Slices {
			if r.Slices[i].Key == k {
				reason.AsGood = r.Slices[i].AsGood(to)
			}
		}
		r.Reasons = append(r.Reasons, reason)
	}
	if r.Current.Hazard.Risky() {
		r.Warnings = append(r.Warnings, "The current settings are at risk. "+Explain(r.Job, &r.Current.Settings))
	}
	if r.Verdict == NothingSafe && r.space.base != r.Current.Settings {
		r.Warnings = append(r.Warnings, "The settings given are at risk. "+Explain(r.Job, &r.space.base))
	}
	if r.Best == nil {
		r.Warnings = append(r.Warnings, "No point of the grid is safe. "+Explain(r.Job, r.leastAmbitious()))
	}
}

// leastAmbitious returns the grid's point that comes nearest to the current settings
// while keeping within the user's bound, to show why even that is unsafe.
func (r *Result) leastAmbitious() *model.Settings {
	s := r.space.base
	for _, axis := range r.Grid {
		wanted := s.Get(axis.Key)
		if bound := r.Job.Memory.MaxContainerMB; bound > 0 && containerKeys.Has(axis.Key) {
			wanted = min(wanted, float64(bound))
		}
		s.Set(axis.Key, slices.MinFunc(axis.Values, func(a, b float64) int { return cmp.Compare(math.Abs(a-wanted), math.Abs(b-wanted)) }))
	}
	r.Job.FitHeaps(&s, r.space.free)
	return &s
}

// without predicts the recommendation with one setting left as it is now.
func (r *Result) without(k model.Key) *model.Prediction {
	s := r.Recommended.Settings
	s.Set(k, r.Current.Settings.Get(k))
	r.Job.FitHeaps(&s, r.space.free&^model.Keys(k))
	return r.Job.Predict(s)
}

// why compares the recommendation with what it would be without one change.
func (r *Result) why(k model.Key, from *model.Prediction) string {
	sp, to := r.space, r.Recommended.Prediction
	switch {
	case sp.Set.Keys.Has(k):
		return "as you set it"
	case model.Heaps.Has(k):
		return r.whyHeap(k)
	case from.Hazard != model.Safe && from.Hazard == r.Current.Hazard:
		return "otherwise the " + from.Hazard.String()
	case from.Hazard != model.Safe:
		return "makes room for the other changes; without it the " + from.Hazard.String()
	}
	var why string
	switch k {
	case model.SortMB:
		why = whySpills(r.Current.LargestMap(), to.LargestMap())
	case model.SpillPercent, model.RecordPercent:
		why = whySpills(from.LargestMap(), to.LargestMap())
		if r.Changed().Has(model.SortMB) && from.Spills != to.Spills {
			why = fmt.Sprintf("with the new buffer, makes %s in place of %d", model.Plural(to.Spills, "spill"), from.Spills)
		}
	case model.SortFactor:
		why = whyFactor(from, to)
	case model.MinSpills, model.Compress, model.CompressCodec:
		why = whyOutput(from, to)
	case model.MapContainerMB, model.SplitBytes:
		why = whyWaves("maps", from.Map.Waves, to.Map.Waves, from, to)
	case model.ReduceContainerMB, model.Reducers:
		why = whyWaves("reducers", from.Reduce.Waves, to.Reduce.Waves, from, to)
	}
	if why == "" {
		why = whyShuffle(from, to)
	}
	switch gain, _ := r.gain(from, to); {
	case gain < model.Indifference/10:
		return "keeps the gain when map output grows by a tenth"
	case why == "":
		return fmt.Sprintf("takes %s off %s", model.FormatPercent(gain), r.Objective.Noun())
	}
	return why
}

func (r *Result) whyHeap(k model.Key) string {
	from, to := &r.Current.Settings, &r.Recommended.Settings
	switch {
	case to.Get(k) < from.Get(k):
		return "fits its container"
	case k == model.MapHeapMB && to.SortMB > from.SortMB:
		return fmt.Sprintf("holds the larger buffer beside the %d MiB that the mapper keeps", r.Job.Memory.MapperMB)
	case k == model.MapHeapMB && to.MapContainerMB == from.MapContainerMB:
		return "holds the buffer under any collector"
	}
	return "follows its container"
}

func whySpills(from, to model.MapPrediction) string {
	switch {
	case to.Spills == 1 && from.Spills > 1:
		return fmt.Sprintf("%d spills become 1, so the merge goes away", from.Spills)
	case to.Spills < from.Spills && to.MergePasses == 1 && from.MergePasses > 1:
		return fmt.Sprintf("%d spills become %d, which merge in one pass", from.Spills, to.Spills)
	case to.Spills < from.Spills && to.Spilled.Records < 0.99*from.Spilled.Records:
		return fmt.Sprintf("%d spills become %d, and the combiner leaves %s less to merge", from.Spills, to.Spills,
			model.FormatPercent(1-to.Spilled.Records/from.Spilled.Records))
	case to.Spills < from.Spills:
		return fmt.Sprintf("%d spills become %d", from.Spills, to.Spills)
	case to.Phases.OverlapSeconds-from.Phases.OverlapSeconds > max(0, from.Phases.Cost[model.Spill].CPU-to.Phases.Cost[model.Spill].CPU):
		return fmt.Sprintf("%s of spilling passes while the mapper runs on, up from %s",
			model.FormatSeconds(to.Phases.OverlapSeconds), model.FormatSeconds(from.Phases.OverlapSeconds))
	case to.Spills > from.Spills:
		return fmt.Sprintf("%d small spills sort in the processor's cache, in %s against %s for %d", to.Spills,
			model.FormatSeconds(to.Phases.Elapsed(model.Spill)), model.FormatSeconds(from.Phases.Elapsed(model.Spill)), from.Spills)
	}
	return ""
}

func whyFactor(from, to *model.Prediction) string {
	before, after := from.LargestMap(), to.LargestMap()
	if before.MergePasses <= after.MergePasses {
		return ""
	}
	return fmt.Sprintf("%d merge passes become %d, so a map rewrites %s less", before.MergePasses, after.MergePasses,
		model.FormatBytes(before.Counters.FileBytesWritten-after.Counters.FileBytesWritten))
}

func whyOutput(from, to *model.Prediction) string {
	before, after := from.Map.Counters.MaterializedBytes, to.Map.Counters.MaterializedBytes
	switch {
	case after < before:
		return fmt.Sprintf("maps ship %s in place of %s", model.FormatBytes(after), model.FormatBytes(before))
	case after > before:
		return fmt.Sprintf("saves more CPU than it costs to ship %s in place of %s", model.FormatBytes(after), model.FormatBytes(before))
	}
	return ""
}

func whyWaves(tasks string, before, after int, from, to *model.Prediction) string {
	switch {
	case after < before:
		return fmt.Sprintf("%s run in %s in place of %d", tasks, model.Plural(after, "wave"), before)
	case to.JobSeconds < from.JobSeconds && to.Settings.ReduceContainerMB < from.Settings.ReduceContainerMB:
		return "more reducers fit beside the maps, and fetch while they run"
	case to.MBSeconds < from.MBSeconds:
		return fmt.Sprintf("the job holds %s less memory-time", model.FormatPercent(1-to.MBSeconds/from.MBSeconds))
	}
	return ""
}

func whyShuffle(from, to *model.Prediction) string {
	before, after := from.Reduce.Counters.FileBytesRead, to.Reduce.Counters.FileBytesRead
	switch was, is := from.LargestReducer(), to.LargestReducer(); {
	case after == 0 && before > 0:
		return "reducers keep all their input in memory"
	case after < 0.99*before:
		return fmt.Sprintf("reducers write %s to disk in place of %s", model.FormatBytes(after), model.FormatBytes(before))
	case is.FetchedToDisk > was.FetchedToDisk:
		return "large outputs go straight to disk, without a merge in memory"
	}
	return ""
}
