package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/model/words"
	"spillway/sweep/recommend"
)

// why compares the recommendation with what it would be without one change.
func (s Swept) why(reason recommend.Reason) string {
	k, from, to := reason.Key, reason.Without, s.Recommended
	cures := from.Hazard != memory.Safe &&
		slices.ContainsFunc(s.Guard.Risks(new(s.Base())), func(r memory.Risk) bool { return r.Hazard == from.Hazard })
	switch {
	case s.Set.Keys.Has(k):
		return "as you set it"
	case cures:
		return "otherwise the " + from.Hazard.String()
	case setting.Heaps.Has(k):
		return s.whyHeap(reason)
	case from.Hazard != memory.Safe:
		return "makes room for the other changes; without it the " + from.Hazard.String()
	case reason.Gain < model.Indifference/10 && s.Verdict == recommend.Change:
		return "keeps the gain when map output grows by a tenth"
	}
	why := cmp.Or(s.whyFaster(k, from.Prediction, to.Prediction), whyShuffle(from.Prediction, to.Prediction))
	if why == "" && reason.Gain <= 0 {
		return "goes with the other changes"
	}
	return cmp.Or(why, fmt.Sprintf("takes %s off %s", units.FormatPercent(reason.Gain), s.Objective.Noun()))
}

func (s Swept) whyFaster(k setting.Key, from, to *model.Prediction) string {
	switch k {
	case setting.SortMB:
		return whySpills(s.Current.LargestMap(), to.LargestMap())
	case setting.SpillPercent, setting.RecordPercent:
		if s.Changed().Has(setting.SortMB) && from.Spills != to.Spills {
			return fmt.Sprintf("with the new buffer, makes %s in place of %d", words.Plural(to.Spills, "spill"), from.Spills)
		}
		return whySpills(from.LargestMap(), to.LargestMap())
	case setting.SortFactor:
		return whyFactor(from, to)
	case setting.MinSpills, setting.Compress, setting.CompressCodec:
		return whyOutput(from, to)
	case setting.MapContainerMB, setting.SplitBytes:
		return whyWaves("maps", from.Map.Waves, to.Map.Waves, from, to)
	case setting.ReduceContainerMB:
		return cmp.Or(whyShuffle(from, to), whyWaves("reducers", from.Reduce.Waves, to.Reduce.Waves, from, to))
	case setting.Reducers:
		return whyWaves("reducers", from.Reduce.Waves, to.Reduce.Waves, from, to)
	}
	return ""
}

func (s Swept) whyHeap(reason recommend.Reason) string {
	switch {
	case reason.To < reason.From:
		return "fits its container"
	case reason.Key == setting.MapHeapMB && s.Recommended.Settings.SortMB > s.Current.Settings.SortMB:
		return "holds the larger buffer beside what the mapper keeps"
	case reason.Without.Hazard != memory.Safe:
		return "makes room for the other changes"
	}
	return "follows its container"
}

// taken says, for each side, what the recommendation takes from the job's own code and why
// that is safe.
func (s Swept) taken() (lines []string) {
	for _, side := range setting.Sides {
		need := s.Guard.Need(side)
		heapMB, outsideMB := s.Guard.Taken(side, &s.Centre().Settings)
		if guessed := s.Memory.Unknown() & s.Set.Keys & side.Memory(); guessed != 0 && s.Changed() != 0 {
			lines = append(lines, fmt.Sprintf("The input does not state the run's %s, "+
				"so nothing shows what yours takes from the %s.",
				guessed.First().NameIn(s.Job.Hadoop), side.Code()))
			continue
		}
		var parts []string
		if heapMB > 0 {
			parts = append(parts, fmt.Sprintf("%d MiB of heap", heapMB))
		}
		if outsideMB > 0 {
			parts = append(parts, fmt.Sprintf("%d MiB outside the heap", outsideMB))
		}
		if len(parts) == 0 || s.Changed()&(side.Memory()|side.Buffers()) == 0 {
			continue
		}
		var why string
		switch ranMB := s.Memory.Run.Settings.Task[side].HeapMB; {
		case heapMB == 0 && s.Set.Keys.Has(side.Container()):
			why = "you chose that container, and nothing shows that the code needs more"
		case need.Basis == memory.PeakCounters:
			why = fmt.Sprintf("the run's %ss peaked at %d MiB with a heap of %d MiB, "+
				"and at most a quarter of what was unused is taken",
				side.Task(), need.UsedMB, ranMB)
		case need.Basis == memory.Snapshots:
			why = fmt.Sprintf("the run's %ss had committed at most %d of %d MiB when they ended, "+
				"and at most a quarter of the rest is taken",
				side.Task(), need.UsedMB, ranMB)
		case need.Basis == memory.UsersWord:
			why = fmt.Sprintf("the scenario says that it needs %d MiB of heap, and it keeps that", need.HeapMB)
		default:
			why = "no container that the job may have holds what it had"
		}
		lines = append(lines, fmt.Sprintf("This takes %s from the %s: %s.", strings.Join(parts, " and "), side.Code(), why))
	}
	if len(lines) == 0 && s.Changed() != 0 && s.Verdict.Tuned() {
		return []string{"This takes no memory from the job's own code."}
	}
	return lines
}

func whySpills(from, to model.MapPrediction) string {
	savedCPU := from.Phases.Cost[model.Spill].CPU - to.Phases.Cost[model.Spill].CPU
	switch {
	case to.Spills == 1 && from.Spills > 1:
		return fmt.Sprintf("%d spills become 1, so the merge goes away", from.Spills)
	case to.Spills < from.Spills && to.MergePasses == 1 && from.MergePasses > 1:
		return fmt.Sprintf("%d spills become %d, which merge in one pass", from.Spills, to.Spills)
	case to.Spills < from.Spills && to.Spilled.Records < 0.99*from.Spilled.Records:
		return fmt.Sprintf("%d spills become %d, and the combiner leaves %s less to merge", from.Spills, to.Spills,
			units.FormatPercent(1-to.Spilled.Records/from.Spilled.Records))
	case to.Spills < from.Spills:
		return fmt.Sprintf("%d spills become %d", from.Spills, to.Spills)
	case to.Phases.OverlapSeconds-from.Phases.OverlapSeconds > max(0, savedCPU):
		return fmt.Sprintf("%s of spilling passes while the mapper runs on, up from %s",
			units.FormatSeconds(to.Phases.OverlapSeconds), units.FormatSeconds(from.Phases.OverlapSeconds))
	case to.Spills > from.Spills:
		return fmt.Sprintf("%d small spills sort in the processor's cache, in %s against %s for %d", to.Spills,
			units.FormatSeconds(to.Phases.Elapsed(model.Spill)), units.FormatSeconds(from.Phases.Elapsed(model.Spill)),
			from.Spills)
	}
	return ""
}

func whyFactor(from, to *model.Prediction) string {
	before, after := from.LargestMap(), to.LargestMap()
	if before.MergePasses <= after.MergePasses {
		return ""
	}
	return fmt.Sprintf("%d merge passes become %d, so a map rewrites %s less", before.MergePasses, after.MergePasses,
		units.FormatBytes(before.Counters.FileBytesWritten-after.Counters.FileBytesWritten))
}

func whyOutput(from, to *model.Prediction) string {
	before, after := from.Map.Counters.MaterializedBytes, to.Map.Counters.MaterializedBytes
	switch {
	case after < before:
		return fmt.Sprintf("maps ship %s in place of %s", units.FormatBytes(after), units.FormatBytes(before))
	case after > before:
		return fmt.Sprintf("saves more CPU than it costs to ship %s in place of %s",
			units.FormatBytes(after), units.FormatBytes(before))
	}
	return ""
}

func whyWaves(tasks string, before, after int, from, to *model.Prediction) string {
	switch {
	case after < before:
		return fmt.Sprintf("%s run in %s in place of %d", tasks, words.Plural(after, "wave"), before)
	case to.JobSeconds < from.JobSeconds &&
		to.Settings.Task[setting.Reduce].ContainerMB < from.Settings.Task[setting.Reduce].ContainerMB:
		return "more reducers fit beside the maps, and fetch while they run"
	case to.MBSeconds < from.MBSeconds:
		return fmt.Sprintf("the job holds %s less memory-time", units.FormatPercent(1-to.MBSeconds/from.MBSeconds))
	}
	return ""
}

func whyShuffle(from, to *model.Prediction) string {
	before, after := from.Reduce.Counters.FileBytesRead, to.Reduce.Counters.FileBytesRead
	switch was, is := from.LargestReducer(), to.LargestReducer(); {
	case after == 0 && before > 0:
		return "reducers keep all their input in memory"
	case after < 0.99*before:
		return fmt.Sprintf("reducers write %s to disk in place of %s", units.FormatBytes(after), units.FormatBytes(before))
	case is.FetchedToDisk > was.FetchedToDisk:
		return "large outputs go straight to disk, without a merge in memory"
	}
	return ""
}
