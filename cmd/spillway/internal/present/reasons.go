package present

import (
	"cmp"
	"fmt"
	"slices"

	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

// reasons has a sentence or two for each change.
func reasons(s Swept) (points []string) {
	for _, reason := range s.Reasons {
		k, now := reason.Key, "now "+s.currentValue(reason.Key).Text
		if s.Memory.Unknown().Has(k) && !s.relative(k) && !guessedMemory.Has(k) {
			now = "assumed to be " + k.Display(reason.From)
		}
		points = append(points, fmt.Sprintf("%s (%s): %s", k.NameIn(s.Job.Hadoop), now, s.why(reason)))
	}
	return points
}

// why compares the recommendation with what it would be without one change.
func (s Swept) why(reason recommend.Reason) string {
	k, hazard := reason.Key, reason.Without.Hazard
	cures := hazard != memory.Safe &&
		slices.ContainsFunc(s.Guard.Risks(new(s.Base())), func(r memory.Risk) bool { return r.Hazard == hazard })
	switch {
	case s.Set.Keys.Has(k):
		return "You set it."
	case cures:
		return "Without this change, the " + hazard.String() + "."
	case setting.Heaps.Has(k):
		return s.whyHeap(reason)
	case k == setting.MapContainerMB && reason.Alone.Map.Seconds*(1+model.Indifference) < s.Current.Map.Seconds:
		return fmt.Sprintf("Fewer maps share a node, so this alone takes a map from %s to %s. It also holds the larger heap.",
			units.FormatSeconds(s.Current.Map.Seconds), units.FormatSeconds(reason.Alone.Map.Seconds))
	case hazard != memory.Safe:
		return "It makes room for the other changes. Without it, the " + hazard.String() + "."
	case reason.Gain < model.Indifference/10 && s.Verdict == recommend.Change:
		return "It keeps the gain when map output grows by 10%."
	}
	c := contrast{s.Current.Prediction, reason.Without.Prediction, s.Recommended.Prediction}
	if why := cmp.Or(c.mechanism(k), c.shuffle()); why != "" {
		return why
	}
	if reason.Gain <= 0 {
		return "It goes with the other changes."
	}
	return fmt.Sprintf("Without it, %s would be %s higher.", s.Objective.Noun(), units.FormatPercent(1/(1-reason.Gain)-1))
}

func (s Swept) whyHeap(reason recommend.Reason) string {
	size := "The heap becomes " + s.newValue(reason.Key, reason.To).Text
	if s.relative(reason.Key) {
		size = fmt.Sprintf("The heap changes by %+.0f MiB", reason.To-reason.From)
	}
	pasted := func(p export.Property) bool { return p.Name == reason.Key.NameIn(s.Job.Hadoop) }
	switch {
	case len(s.Config.ByHand) == 0 && !slices.ContainsFunc(s.Config.Properties, pasted):
		return size + ". Hadoop derives it from the container, so it needs no option."
	case reason.To < reason.From:
		return size + ", to fit its container."
	case reason.Key == setting.MapHeapMB && s.Recommended.Settings.SortMB > s.Current.Settings.SortMB:
		return size + ", to hold the larger sort buffer."
	case reason.Without.Hazard != memory.Safe:
		return size + ", to make room for the other changes."
	}
	return size + ", in step with its container."
}

// A contrast is the job today, and under the recommendation without and with one of its changes.
type contrast struct{ today, without, with *model.Prediction }

// states puts a figure of the recommendation into a sentence, beside what it would be without the change.
// That is called today's only if it is, so that no reason contradicts a table.
func (c contrast) states(format string, figure func(*model.Prediction) string) string {
	when := "without this change"
	if figure(c.without) == figure(c.today) {
		when = "today"
	}
	return fmt.Sprintf(format+", against %s %s.", figure(c.with), figure(c.without), when)
}

func (c contrast) mechanism(k setting.Key) string {
	switch k {
	case setting.SortMB:
		if c.today.Spills != c.with.Spills {
			c.without = c.today // the threshold's reason gives its own part
		}
		return c.spills()
	case setting.SpillPercent, setting.RecordPercent:
		if c.with.Settings.SortMB != c.today.Settings.SortMB && c.with.Spills < c.without.Spills {
			return c.spillCount()
		}
		return c.spills()
	case setting.SortFactor:
		return c.merges()
	case setting.MinSpills, setting.Compress, setting.CompressCodec:
		return c.output()
	case setting.MapContainerMB:
		return c.waves(setting.Map)
	case setting.SplitBytes:
		return c.states("The job has %s", func(p *model.Prediction) string { return words.Plural(p.Map.Tasks, "map") }) +
			" Each map pays for the start of a JVM."
	case setting.ReduceContainerMB:
		return cmp.Or(c.shuffle(), c.waves(setting.Reduce))
	case setting.Reducers:
		return c.states("The longest reducer works for %s",
			func(p *model.Prediction) string { return units.FormatSeconds(p.LargestReducer().Seconds) })
	case setting.SlowStart:
		return c.waiting()
	}
	return ""
}

func (c contrast) spillCount() string {
	return c.states("The largest map writes %s",
		func(p *model.Prediction) string { return words.Plural(p.Spills, "spill") })
}

func (c contrast) spills() string {
	from, to, count := c.without.LargestMap(), c.with.LargestMap(), c.spillCount()
	savedCPU := from.Phases.Cost[model.Spill].CPU - to.Phases.Cost[model.Spill].CPU
	switch {
	case to.Spills == 1 && from.Spills > 1:
		return count + " One spill needs no merge."
	case to.Spills < from.Spills && to.MergePasses == 1 && from.MergePasses > 1:
		return count + " They merge in one pass."
	case to.Spills < from.Spills && to.Spilled.Records < 0.99*from.Spilled.Records:
		return fmt.Sprintf("%s The combiner leaves %s less of larger spills.", count,
			units.FormatPercent(1-to.Spilled.Records/from.Spilled.Records))
	case to.Spills < from.Spills:
		return count
	case to.Phases.OverlapSeconds-from.Phases.OverlapSeconds > max(0, savedCPU):
		return c.states("Spills start sooner, so the mapper runs on during %s of them",
			func(p *model.Prediction) string { return units.FormatSeconds(p.LargestMap().Phases.OverlapSeconds) })
	case to.Spills > from.Spills:
		return count + " Small spills sort faster, as they fit the processor's cache."
	}
	return ""
}

func (c contrast) merges() string {
	if c.with.LargestMap().MergePasses >= c.without.LargestMap().MergePasses {
		return ""
	}
	return c.states("The largest map merges its spills in %s",
		func(p *model.Prediction) string { return words.Plural(p.LargestMap().MergePasses, "pass") })
}

func (c contrast) output() string {
	before, after := c.without.Map.Counters.MaterializedBytes, c.with.Map.Counters.MaterializedBytes
	size := c.states("The reducers fetch %s",
		func(p *model.Prediction) string { return units.FormatBytes(p.Map.Counters.MaterializedBytes) })
	switch {
	case after < before:
		return size
	case after > before:
		return size + " That costs less than the CPU time that the maps save."
	}
	return ""
}

func (c contrast) waves(side setting.Side) string {
	waves := func(p *model.Prediction) int { return [...]int{p.Map.Waves, p.Reduce.Waves}[side] }
	smaller := c.with.Settings.Task[side].ContainerMB < c.without.Settings.Task[side].ContainerMB
	switch {
	case waves(c.with) < waves(c.without):
		return c.states("The "+side.Task()+"s run in %s",
			func(p *model.Prediction) string { return words.Plural(waves(p), "wave") })
	case smaller && side == setting.Reduce && c.with.JobSeconds < c.without.JobSeconds:
		return "More reducers fit beside the maps, and fetch while those run."
	case smaller:
		return "Each " + side.Task() + " holds less of the cluster's memory."
	}
	return ""
}

func (c contrast) waiting() string {
	if c.with.Settings.SlowStart < c.without.Settings.SlowStart {
		return "The reducers start sooner, and fetch while maps still run."
	}
	if c.with.Reduce.WaitSeconds >= c.without.Reduce.WaitSeconds {
		return "The reducers start later, and leave their containers to the maps."
	}
	return c.states("A reducer holds its container for %s while it waits for maps",
		func(p *model.Prediction) string { return units.FormatSeconds(max(0, p.Reduce.WaitSeconds)) })
}

func (c contrast) shuffle() string {
	written := func(p *model.Prediction) float64 { return p.Reduce.Counters.FileBytesRead }
	switch {
	case written(c.with) == 0 && written(c.without) > 0:
		return "The reducers keep all their input in memory, and write none of it to disk."
	case written(c.with) < 0.99*written(c.without):
		return c.states("The reducers write %s to local disk",
			func(p *model.Prediction) string { return units.FormatBytes(written(p)) })
	case c.with.LargestReducer().FetchedToDisk > c.without.LargestReducer().FetchedToDisk:
		return "The reducers fetch large map outputs straight to disk, which saves a merge in memory."
	}
	return ""
}
