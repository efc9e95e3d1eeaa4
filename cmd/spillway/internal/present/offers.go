package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
	"spillway/sweep/recommend"
)

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(strings.Fields(strings.Join(all, " ")), " ")
}

// said holds the cautions that a page has given, so that it gives each once.
type said map[string]bool

// steps says how to get to a suggestion, with all that a person must know first.
func (given said) steps(c *recommend.Suggestion) string {
	all := []string{c.Config.String(), c.Caveat}
	for _, caution := range c.Config.Cautions {
		if !given[caution] {
			all, given[caution] = append(all, caution), true
		}
	}
	return sentences(all...)
}

var objections = map[recommend.Objection]string{
	recommend.SmallGain:             "That is too little for what it changes.",
	recommend.Accident:              "That gain is an accident of how the larger containers fit the nodes.",
	recommend.FailsOnMoreData:       "But with 10% more data, too little of the gain would be left.",
	recommend.SlowsLargestMaps:      "But it would slow the largest maps, which the job waits for.",
	recommend.CostsMemory:           "That does not pay for the memory that it takes.",
	recommend.LoadsNetwork:          "But maps would ship more bytes over a network that others share.",
	recommend.UnmeasuredCompression: assumedRatio,
	recommend.MoreSpills: "Small spills sort faster, as they fit the processor's cache. " +
		"But no run has shown what that many cost.",
	recommend.LosesOnSpinningDisks: "It would lose on spinning disks, and the input does not show the disks.",
	recommend.UnsureGain:           "The gain is within the model's error.",
}

// offers lists the gains that are left out of the configuration, each with the reason.
// Beside a recommendation, the first screen has no room for the trial of compression that most jobs get.
func (s Swept) offers(given said, firstScreen bool) (all []string) {
	for _, c := range s.Offers {
		if firstScreen && s.Changed() != 0 && c.Objection == recommend.UnmeasuredCompression {
			continue
		}
		gain, why := s.Objective.Noun()+" by "+gainText(c)+".", objections[c.Objection]
		if safer := s.Recommended; safer.Gain < 0 {
			gain = "the recommendation's " + s.Objective.Noun() + " by " + units.FormatPercent(1-c.Cost/safer.Cost) + "."
		}
		spills := s.Job.Grown(model.Growth).Predict(c.Settings).Spills
		if c.Objection == recommend.FailsOnMoreData && spills > c.Spills {
			why += fmt.Sprintf(" The largest map would write %d spills and not %d.", spills, c.Spills)
		}
		switch c.Kind {
		case recommend.Trial:
			all = append(all, sentences("Worth a trial, as it may cut", gain, given.steps(c), why,
				"Import both runs afterwards."))
		case recommend.MoreMemory:
			all = append(all, sentences("With more memory than the run shows to be spare, a larger sort buffer would cut", gain,
				given.steps(c)))
		default:
			all = append(all, sentences("Not recommended, though it would cut", gain, given.steps(c), why))
		}
	}
	sets := len(all) + min(1, s.Changed().Len())
	for _, d := range s.Diagnoses {
		if d.Cure != nil && !d.Recommended {
			sets++
		}
	}
	if sets > 1 {
		all = slices.Insert(all, 0,
			"Each set of settings here is an alternative. Use one instead of the others, and sweep the new run.")
	}
	return all
}

// manySpills explains a Spilled Records that shows merges of several passes.
func (s Swept) manySpills() []string {
	const many = 3.05 // one merge of the maps' spills makes three copies
	counters, settings, version := &s.Current.Map.Counters, s.Current.Settings, s.Job.Hadoop
	times := (counters.SpilledRecords + s.Current.Reduce.Counters.SpilledRecords) / counters.OutputRecords
	if !s.speaksOfSpills() || !(times >= many) || s.Centre().Spills <= 1 {
		return nil
	}
	end := fmt.Sprintf("No sort buffer holds the largest map's %s, so only smaller splits would end that.",
		units.FormatBytes(s.Current.LargestMap().Bytes))
	if mb := s.Job.OneSpillMB(settings); mb > 0 {
		end = fmt.Sprintf("Each map would spill once from a sort buffer of %d MiB at today's %s, in a heap that holds it.",
			mb, setting.SpillPercent.NameIn(version))
	}
	return []string{fmt.Sprintf("The job spills %s records for each one that it emits, as merges write them again. %s",
		units.FormatNumber(units.RoundTo(times, 2)), end)}
}

// speaksOfSpills is false where the model has other spills than the run had.
func (s Swept) speaksOfSpills() bool {
	return s.Verdict.Tuned() && !s.SafetyOnly && s.Current.Settings.Sorts() && !s.Job.Evidence.Disputed
}

func (s Swept) aboutSpills() (all []string) {
	if all = s.manySpills(); !s.speaksOfSpills() {
		return nil
	}
	now, settings, counters := s.Current.LargestMap(), s.Current.Settings, &s.Current.Map.Counters
	say := func(format string, args ...any) { all = append(all, fmt.Sprintf(format, args...)) }
	times := (counters.SpilledRecords + s.Current.Reduce.Counters.SpilledRecords) / counters.OutputRecords
	switch grown, oneSpillMB := s.Job.Grown(model.Growth), s.Job.OneSpillMB(settings); {
	case now.Spills > 1 && now.SpillRecords == 1:
		say("Records average %s, so each is a spill of its own. Only smaller records change that.",
			units.FormatBytes(now.RecordBytes()))
	case now.Spills > 1 && all == nil && oneSpillMB > 0:
		say("From a sort buffer of %d MiB, each map spills once at today's %s.", oneSpillMB,
			setting.SpillPercent.NameIn(s.Job.Hadoop))
	case now.Spills > 1:
	case grown.Spills(grown.LargestMap(), &s.Centre().Settings) > 1:
		say("Every map spills once today, but 10%% more output would cause a second spill.")
	default:
		say("Every map spills once, so a larger buffer gains nothing.")
	}
	if now.Spills <= 1 && !settings.Combiner && times > 1 && times < 2.01 {
		say("Spilled Records is %s times the map output, and that is not a fault: "+
			"each map writes its output once, and reducers write it again.", units.FormatNumber(times))
	}
	rewritten := sumOverMaps(s.Current.Prediction, func(g *model.MapPrediction) float64 { return g.Rewritten.Records })
	if rewritten > 0 {
		say("Of the %s records that maps spill today, %s are rewritten by merge passes before the last.",
			units.FormatCount(counters.SpilledRecords), units.FormatCount(rewritten))
	}
	return all
}

func sumOverMaps(p *model.Prediction, each func(*model.MapPrediction) float64) (sum float64) {
	for i := range p.Map.Groups {
		sum += each(&p.Map.Groups[i]) * float64(p.Map.Groups[i].Tasks)
	}
	return sum
}

// stepsOrNone is steps for a table's cell.
func stepsOrNone(c *recommend.Suggestion) string {
	return cmp.Or(sentences(c.Config.String(), c.Caveat), "none")
}
