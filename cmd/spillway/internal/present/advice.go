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
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/recommend"
)

// advice lists what is worth knowing beyond the configuration.
func (s Swept) advice() []string {
	if !s.advises() || s.Job.Evidence.Disputed { // or it would speak of spills that the run did not have
		return s.offers()
	}
	return slices.Concat(s.offers(), s.aboutSpills())
}

func (s Swept) advises() bool {
	return s.Verdict.Tuned() && !s.SafetyOnly && s.Recommended != nil && s.Recommended.Settings.Sorts()
}

// offers lists the gains that are left out of the configuration, each with the reason.
func (s Swept) offers() []string {
	if !s.advises() {
		return nil
	}
	all := []string{s.trial(), s.forgone(), s.moreMemory(), s.unsafeGain(), s.aboutCombiner(), s.aboutCompression()}
	return slices.DeleteFunc(all, func(sentence string) bool { return sentence == "" })
}

// further words a gain on top of the recommendation's.
func (s Swept) further(gain float64) string {
	if s.Changed() == 0 {
		return units.FormatPercent(gain)
	}
	return "a further " + units.FormatPercent(gain)
}

func (s Swept) trial() string {
	if s.Try == nil {
		return ""
	}
	return fmt.Sprintf("Worth a trial: %s may cut %s by %s. %s Run the job once that way, and import both runs.",
		s.changesTo(s.Try), s.Objective.Noun(), gainText(s.Try), s.objectionTo(s.Try))
}

func (s Swept) forgone() string {
	c := s.Forgone
	switch {
	case c == nil:
		return ""
	case c.Gain < model.Indifference:
		return fmt.Sprintf("The best settings that were tried would cut %s by %s, which is within the model's error.",
			s.Objective.Noun(), units.FormatPercent(s.Lowest.Gain))
	}
	return fmt.Sprintf("%s would cut %s by %s today. %s",
		s.changesTo(c), s.Objective.Noun(), units.FormatPercent(c.Gain), s.objectionTo(c))
}

func (s Swept) objectionTo(c *recommend.Choice) string {
	switch c.Objection {
	case recommend.SmallGain:
		return "That is too little to be worth " + words.Plural(c.Settings.Diff(&s.Current.Settings).Len(), "change") + "."
	case recommend.Accident:
		return "That gain is an accident of how the larger containers fit the nodes."
	case recommend.FailsOnMoreData:
		if spills := s.Job.Grown(model.Growth).Predict(c.Settings).Spills; spills > c.Spills {
			return fmt.Sprintf("But with 10%% more data the largest map would write %d spills and not %d, "+
				"and too little of the gain would be left.", spills, c.Spills)
		}
		return "But with 10% more data, too little of the gain would be left."
	case recommend.SlowsLargestMaps:
		return "But it would slow the largest maps, which the job waits for."
	case recommend.CostsMemory:
		return fmt.Sprintf("But it would take %s more memory-time. --max-container allows that.",
			units.FormatPercent(c.MBSeconds/s.Current.MBSeconds-1))
	case recommend.MoreSpills:
		return "No run has shown what that many spills cost."
	case recommend.LosesOnSpinningDisks:
		return "It would lose on spinning disks, and the input does not show the disks."
	default:
		return "The gain is within the model's error."
	}
}

func (s Swept) unsafeGain() string {
	c := s.Advice.Unsafe
	if c == nil {
		return ""
	}
	return fmt.Sprintf("%s would cut %s by %s, but is not safe. %s", s.changesTo(c), s.Objective.Noun(),
		units.FormatPercent(c.Gain), s.Guard.Explain(s.Guard.Risks(&c.Settings)[0], &c.Settings))
}

var whyNoHeap = map[memory.Basis]string{
	memory.PeakCounters:   "more heap than the run's counters show to be spare",
	memory.Snapshots:      "more heap than the run's counters show to be spare",
	memory.UsersWord:      "a larger heap",
	memory.NoEvidence:     "more heap, since nothing shows that the mapper can spare any",
	memory.HeavyGC:        "more heap, since maps spent over 10% of their time collecting garbage",
	memory.FailedAttempts: "more heap, since the maps that finished say nothing of those that failed",
	memory.RanOut:         "more heap, since maps have run out of memory",
}

func (s Swept) moreMemory() string {
	more, config := s.Advice.MoreMemory, s.Advice.MoreMemoryConfig
	if more == nil {
		return ""
	}
	return fmt.Sprintf("A sort buffer of %d MiB would cut %s by %s, not counting the memory that it costs. "+
		"It needs %s. %s",
		more.Settings.SortMB, s.Objective.Noun(), s.further(more.Gain),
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
		say("From a sort buffer of %d MiB, each map spills once at today's %s.",
			s.Advice.OneSpillMB, setting.SpillPercent.NameIn(s.Job.Hadoop))
	default:
		say("The largest map emits %s, which no sort buffer holds. Smaller splits (%s) could spill once.",
			units.FormatBytes(now.Bytes), setting.SplitBytes.NameIn(s.Job.Hadoop))
	}
	rewritten := sumOverMaps(s.Current.Prediction, func(g *model.MapPrediction) float64 { return g.Rewritten.Records })
	if rewritten > 0 {
		say("Of the %s records that maps spill today, %s are rewritten by merge passes before the last.",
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

// aboutCombiner speaks only where no diagnosis does.
func (s Swept) aboutCombiner() string {
	gain, known := s.AdviceGain(sweep.OtherCombiner)
	diagnosed := func(d diagnose.Diagnosis) bool { return strings.HasSuffix(d.Code, "_combiner") }
	if !known || gain <= model.Indifference || slices.ContainsFunc(s.Diagnoses, diagnosed) {
		return ""
	}
	change := "Adding a combiner"
	if s.Base().Combiner {
		change = "Dropping the combiner"
	}
	return fmt.Sprintf("%s would cut %s by %s. That is a change of code, so it is not in the configuration.",
		change, s.Objective.Noun(), s.further(gain))
}

func (s Swept) aboutCompression() string {
	noun, version := s.Objective.Noun(), s.Job.Hadoop
	if gain, known := s.AdviceGain(sweep.OtherCompression); known && s.Base().Compress && gain > model.Indifference {
		return fmt.Sprintf("Without compression, %s would be %s lower, but maps would ship %s times the bytes "+
			"over a network that others share. So that is not in the configuration.",
			noun, s.further(gain), units.FormatNumber(1/cmp.Or(s.Job.CompressRatio, model.AssumedCompressRatio)))
	}
	if s.Advice.SnappyGain <= model.Indifference {
		return ""
	}
	return fmt.Sprintf("%s=true with Snappy would cut %s by %s, if it leaves %s of the bytes. "+
		"To measure that, run the job once with %s=%s, and import both runs.",
		setting.Compress.NameIn(version), noun, s.further(s.Advice.SnappyGain),
		units.FormatPercent(model.AssumedCompressRatio), setting.CompressCodec.NameIn(version),
		setting.CompressCodec.Format(float64(setting.Snappy)))
}
