package present

import (
	"cmp"
	"fmt"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// advice lists what is worth knowing beyond the configuration.
func (s Swept) advice() []string {
	if !s.Verdict.Tuned() || s.SafetyOnly || s.Recommended == nil || !s.Recommended.Settings.Sorts() {
		return nil
	}
	all := []string{s.runToTry(), s.moreMemory()}
	if !s.Job.Evidence.Disputed { // or it would speak of spills that the run did not have
		all = append(all, s.aboutSpills()...)
	}
	all = append(all, s.aboutCombiner(), s.aboutCompression())
	return slices.DeleteFunc(all, func(sentence string) bool { return sentence == "" })
}

func (s Swept) runToTry() string {
	switch {
	case s.Try != nil:
		return fmt.Sprintf("Worth a trial: %s. It promises a gain of %s, which this input cannot confirm. "+
			"Run the job once with it, and import both runs together.", s.changesTo(s.Try), gainText(s.Try))
	case s.Verdict == recommend.Keep && s.Lowest != nil && s.Lowest.Gain >= model.Indifference/3:
		return fmt.Sprintf("The grid's lowest cost is %s below today's, with %s. "+
			"That gain is too small for its changes, too fragile, or too costly in memory to act on.",
			units.FormatPercent(s.Lowest.Gain), s.changesTo(s.Lowest))
	}
	return ""
}

var whyNoHeap = map[memory.Basis]string{
	memory.PeakCounters:   "more heap than the run's counters show to be spare",
	memory.Snapshots:      "more heap than the run's counters show to be spare",
	memory.UsersWord:      "a larger heap",
	memory.NoEvidence:     "more heap, since nothing shows that the mapper can spare any",
	memory.HeavyGC:        "more heap, since maps spent over a tenth of their time collecting garbage",
	memory.FailedAttempts: "more heap, since the maps that finished say nothing of those that failed",
	memory.RanOut:         "more heap, since maps have run out of memory",
}

func (s Swept) moreMemory() string {
	more, config := s.Advice.MoreMemory, s.Advice.MoreMemoryConfig
	if more == nil {
		return ""
	}
	return fmt.Sprintf("A buffer of %d MiB would take a further %s off %s, not counting the memory that it costs. "+
		"It needs %s. %s",
		more.Settings.SortMB, units.FormatPercent(more.Gain), s.Objective.Noun(),
		whyNoHeap[s.Guard.Need(setting.Map).Basis], config)
}

func (s Swept) aboutSpills() (all []string) {
	now, settings := s.Current.LargestMap(), s.Current.Settings
	say := func(format string, args ...any) { all = append(all, fmt.Sprintf(format, args...)) }
	if now.Spills > 1 && now.SpillRecords == 1 {
		say("Records average %s, so each is a spill of its own. Only smaller records change that.",
			units.FormatBytes(now.RecordBytes()))
	}
	switch counters := &s.Current.Map.Counters; {
	case now.Spills <= 1:
		times := (counters.SpilledRecords + s.Current.Reduce.Counters.SpilledRecords) / counters.OutputRecords
		if !settings.Combiner && times > 1 && times < 2.01 {
			say("Spilled Records is %s times the map output, and that is not a fault: "+
				"each map writes its output once, and reducers write it again.", units.FormatNumber(times))
		}
		if grown := s.Job.Grown(model.Growth); grown.Spills(grown.LargestMap(), &s.Centre().Settings) > 1 {
			say("Every map spills once today, but 10%% more output would cause a second spill.")
		} else {
			say("Every map spills once, so a larger buffer gains nothing.")
		}
	case s.Advice.OneSpillMB > 0:
		say("At the current threshold of %g, one spill a map starts at a buffer of %d MiB.",
			settings.SpillPercent, s.Advice.OneSpillMB)
	default:
		say("No buffer gives one spill: the largest map emits %s. Smaller splits would (%s), if the input can be split.",
			units.FormatBytes(now.Bytes), setting.SplitBytes.NameIn(s.Job.Hadoop))
	}
	rewritten := sumOverMaps(s.Current.Prediction, func(g *model.MapPrediction) float64 { return g.Rewritten.Records })
	if rewritten > 0 {
		say("Of the %s records that maps spill today, %s are intermediate merge traffic.",
			units.FormatCount(s.Current.Map.Counters.SpilledRecords), units.FormatCount(rewritten))
	}
	return all
}

func sumOverMaps(p *model.Prediction, each func(*model.MapPrediction) float64) (sum float64) {
	for i := range p.Map.Groups {
		sum += each(&p.Map.Groups[i]) * float64(p.Map.Groups[i].Tasks)
	}
	return sum
}

func (s Swept) aboutCombiner() string {
	const notInConfiguration, useless = "That is a change of code, so it is not in the configuration.", 0.05
	gain, known := s.AdviceGain(sweep.OtherCombiner)
	if !known {
		return ""
	}
	effect := fmt.Sprintf("would take a further %s off %s", units.FormatPercent(gain), s.Objective.Noun())
	base := s.Job.Predict(s.Base())
	left := sumOverMaps(base, func(g *model.MapPrediction) float64 { return g.Spilled.Records })
	removed := 1 - left/max(1, base.Map.Counters.OutputRecords)
	pointless := base.Settings.Combiner && removed < useless && gain > -model.Indifference
	switch {
	case gain <= model.Indifference && !pointless:
		return ""
	case !base.Settings.Combiner:
		return fmt.Sprintf("A combiner with the scenario's curve %s. %s", effect, notInConfiguration)
	case gain <= 0:
		effect = "would cost nothing to speak of"
	}
	return fmt.Sprintf("The combiner removes %s of the records in a spill. Dropping it %s. %s",
		units.FormatPercent(removed), effect, notInConfiguration)
}

func (s Swept) aboutCompression() string {
	noun, version := s.Objective.Noun(), s.Job.Hadoop
	if gain, known := s.AdviceGain(sweep.OtherCompression); known && s.Base().Compress && gain > model.Indifference {
		return fmt.Sprintf("Without compression, %s would be a further %s lower, but maps would ship %s times the bytes "+
			"over a network that others share. So that is not in the configuration.",
			noun, units.FormatPercent(gain), units.FormatNumber(1/cmp.Or(s.Job.CompressRatio, model.AssumedCompressRatio)))
	}
	if s.Advice.SnappyGain <= model.Indifference {
		return ""
	}
	return fmt.Sprintf("Compressing map output with Snappy would take a further %s off %s, if it leaves %s of the bytes. "+
		"No run has measured that, so it is not in the configuration. Run once with %s=true and %s=%s, and import both runs.",
		units.FormatPercent(s.Advice.SnappyGain), noun, units.FormatPercent(model.AssumedCompressRatio),
		setting.Compress.NameIn(version), setting.CompressCodec.NameIn(version),
		setting.CompressCodec.Format(float64(setting.Snappy)))
}
