package present

import (
	"cmp"
	"fmt"
	"strings"

	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/sweep/diagnose"
	"spillway/sweep/recommend"
)

// headline is the largest thing that a sweep has found, whether or not a setting cures it.
func (s Swept) headline() string {
	d := s.largestAilment()
	if d == nil {
		return s.finding()
	}
	share, of := s.headlineShare(d.Saving)
	return fmt.Sprintf("%s: the cure %s %s of %s", d.Summary, saves(d), units.FormatPercent(share), of.Noun())
}

// finding states the result of a sweep in a line.
func (s Swept) finding() string {
	if s.Job.Evidence.Disputed && s.Verdict != recommend.MakeSafe && s.Verdict.Tuned() {
		return "The model does not match the run, so this is in doubt. " + s.verdictText()
	}
	return s.verdictText()
}

func (s Swept) verdictText() string {
	noun, more := s.Objective.Noun(), s.Offer(recommend.MoreMemory)
	best := cmp.Or(s.Offer(recommend.Forgone), s.Offer(recommend.Trial))
	switch {
	case s.Verdict == recommend.Failed:
		return s.Diagnoses[0].Summary
	case s.Verdict == recommend.NotModelled:
		return "The job sorts with the native collector, which Spillway does not model, so it recommends nothing"
	case s.Verdict == recommend.NothingSorted:
		return "The job is map-only: nothing is sorted, so there is nothing to tune"
	case s.Verdict == recommend.NothingSafe:
		return "None of the settings that were tried is safe" + s.butForAdvice()
	case s.Verdict == recommend.MakeSafe && s.endangered() && s.Current.Hazard.Risky():
		return "The current settings are at risk: " + lower(s.Diagnoses[0].Summary)
	case s.Verdict == recommend.MakeSafe && s.endangered():
		return "The settings given are at risk without more changes: " + lower(s.Diagnoses[0].Summary)
	case s.Verdict == recommend.MakeSafe:
		return "The current settings are at risk: the " + s.Current.Hazard.String()
	case s.Verdict == recommend.Keep && s.SafetyOnly:
		return "The configuration alone shows no risk"
	case s.Verdict == recommend.Keep && s.Best == nil:
		return "Keep the current settings: none of the others that were tried is safe" + s.butForAdvice()
	case s.Verdict == recommend.Keep && more != nil:
		return fmt.Sprintf("Keep the current settings, unless maps can have more memory: that would cut %s by %s",
			noun, units.FormatPercent(more.Gain))
	case s.Verdict == recommend.Keep && best != nil && best.Gain >= model.Indifference && best.GainInterval.Low > 0 &&
		best.Objection != recommend.UnmeasuredCompression:
		return fmt.Sprintf("Keep the current settings: others may cut %s by %s, but with a catch",
			noun, units.FormatPercent(best.Gain))
	case s.Verdict == recommend.Keep:
		return fmt.Sprintf("Keep the current settings: no safe change cuts %s by more than the model's error", noun)
	}
	return s.gainFinding()
}

func (s Swept) endangered() bool {
	return len(s.Diagnoses) > 0 && s.Diagnoses[0].Severity <= diagnose.Risk
}

func (s Swept) gainFinding() string {
	noun, gain := s.Objective.Noun(), s.Recommended.Gain
	subject, ending := words.Plural(s.Changes(), "change"), ""
	if s.Changes() == 1 {
		subject, ending = "Changing "+s.Reasons[0].Key.NameIn(s.Job.Hadoop), "s"
	}
	verb := "cut"
	switch {
	case gain == 0:
		return fmt.Sprintf("%s make%s no difference to %s", subject, ending, noun)
	case gain < 0:
		verb, gain = "raise", -gain
	}
	from, to := s.Objective.FormatBoth(s.Current.Cost, s.Recommended.Cost)
	return fmt.Sprintf("%s %s%s %s by %s (%s to %s)", subject, verb, ending, noun, units.FormatPercent(gain), from, to)
}

func lower(title string) string { return strings.ToLower(title[:1]) + title[1:] }
