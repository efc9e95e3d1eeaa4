package present

import (
	"cmp"
	"fmt"
	"strings"

	"spillway/model/setting"
	"spillway/model/units"
	"spillway/model/words"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/recommend"
)

// headline is the largest thing that a sweep has found, whether or not a setting cures it.
func (s Swept) headline() string { return cmp.Or(s.largestAilment(), s.finding()) }

// finding states the result of a sweep in a line.
func (s Swept) finding() string {
	if s.Job.Evidence.Disputed && s.Verdict != recommend.MakeSafe && s.Verdict.Tuned() {
		return "In doubt, as the model does not match the run. " + s.verdictText()
	}
	return s.verdictText()
}

func (s Swept) verdictText() string {
	noun := s.Objective.Noun()
	switch {
	case s.Verdict == recommend.Failed:
		return s.Diagnoses[0].Summary
	case s.Verdict == recommend.NotModelled:
		return "The job sorts with the native collector, which Spillway does not model, so it recommends nothing"
	case s.Verdict == recommend.NothingSorted:
		return "The job is map-only: nothing is sorted, so there is nothing to tune"
	case s.Verdict == recommend.NothingSafe:
		return "No setting of the grid is safe"
	case s.Verdict == recommend.MakeSafe && s.endangered() && s.Current.Hazard.Risky():
		return "The current settings are at risk: " + lower(s.Diagnoses[0].Summary)
	case s.Verdict == recommend.MakeSafe && s.endangered():
		return "The settings given are at risk without more changes: " + lower(s.Diagnoses[0].Summary)
	case s.Verdict == recommend.MakeSafe:
		return "The current settings are at risk: the " + s.Current.Hazard.String()
	case s.Verdict == recommend.Keep && s.SafetyOnly:
		return "These settings break none of the rules that need no run"
	case s.Verdict == recommend.Keep && s.Best == nil:
		return "Keep the current settings: no point of the grid is safe"
	case s.Verdict == recommend.Keep && s.Advice.MoreMemory != nil:
		return fmt.Sprintf("Keep the current settings, unless maps can have more memory: that would cut %s by %s",
			noun, units.FormatPercent(s.Advice.MoreMemory.Gain))
	case s.Verdict == recommend.Keep:
		return fmt.Sprintf("Keep the current settings: no safe change cuts %s by more than the model's error", noun)
	}
	return s.gainFinding()
}

func (s Swept) endangered() bool {
	return len(s.Diagnoses) > 0 && s.Diagnoses[0].Severity <= diagnose.Risk
}

func (s Swept) gainFinding() string {
	noun, verb, gain := s.Objective.Noun(), "cut", s.Recommended.Gain
	if gain < 0 {
		verb, gain = "raise", -gain
	}
	if s.Guard.ContainerGrowth(&s.Recommended.Settings) > 1 &&
		(s.Objective == sweep.MapTime || s.Objective == sweep.Disk) {
		noun += ", weighted by its container,"
	}
	main := s.MainReason()
	var subject string
	switch title, value := main.Key.Param().Title, main.Key.Display(main.To); main.Key {
	case setting.Combiner, setting.Compress:
		subject = title + " " + value
	case setting.Reducers:
		subject = "A count of " + words.Plural(int(main.To), "reducer")
	default:
		subject = fmt.Sprintf("A %s of %s", lower(title), value)
	}
	if more := len(s.Reasons) - 1; more > 0 {
		subject += " and " + words.Plural(more, "more change")
	} else {
		verb += "s"
	}
	if gain == 0 {
		return fmt.Sprintf("%s %s no difference to %s", subject, strings.Replace(verb, "cut", "make", 1), noun)
	}
	return fmt.Sprintf("%s %s %s by %s", subject, verb, noun, units.FormatPercent(gain))
}

func lower(title string) string { return strings.ToLower(title[:1]) + title[1:] }
