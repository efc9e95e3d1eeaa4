package sweep

import (
	"cmp"
	"fmt"
	"slices"

	"spillway/model"
)

// Finding states the result in a line.
func (r *Result) Finding() string {
	if r.Job.Evidence.Disputed && r.Verdict != MakeSafe {
		return "In doubt, as the model does not match the run. " + r.finding()
	}
	return r.finding()
}

func (r *Result) finding() string {
	noun := r.Objective.Noun()
	switch {
	case r.Verdict == NothingSorted:
		return "The job is map-only: nothing is sorted, so there is nothing to tune"
	case r.Verdict == NothingSafe:
		return "No setting of the grid is safe"
	case r.Verdict == MakeSafe:
		return "The current settings are at risk: the " + r.Current.Hazard.String()
	case r.Verdict == Keep && r.space.SafetyOnly:
		return "These settings are safe"
	case r.Verdict == Keep && r.Best == nil:
		return "Keep the current settings: no point of the grid is safe"
	case r.Verdict == Keep:
		return fmt.Sprintf("Keep the current settings: no change cuts %s by more than the model's error", noun)
	}
	verb, gain := "cut", r.Recommended.Gain
	if gain < 0 {
		verb, gain = "raise", -gain
	}
	if r.Recommended.ContainerFactor > 1 && (r.Objective == MapTime || r.Objective == Disk) {
		noun += ", weighted by its container,"
	}
	if more := len(r.Reasons) - 1; more > 0 {
		return fmt.Sprintf("%s and %s %s %s by %s", r.subject(), model.Plural(more, "more change"), verb, noun, model.FormatPercent(gain))
	}
	return fmt.Sprintf("%s %ss %s by %s", r.subject(), verb, noun, model.FormatPercent(gain))
}

// MainReason returns the change that matters most; of those that need each other,
// the first. There must be one.
func (r *Result) MainReason() Reason {
	const aboutAsMuch = 0.8
	most := slices.MaxFunc(r.Reasons, func(a, b Reason) int { return cmp.Compare(a.effect, b.effect) }).effect
	return r.Reasons[slices.IndexFunc(r.Reasons, func(reason Reason) bool { return reason.effect >= min(most, aboutAsMuch*most) })]
}

func (r *Result) subject() string {
	main := r.MainReason()
	switch title, value := main.Key.Param().Title, main.Key.Display(main.To); main.Key {
	case model.Combiner, model.Compress:
		return title + " " + value
	case model.Reducers:
		return "A count of " + model.Plural(int(main.To), "reducer")
	default:
		return fmt.Sprintf("A %s of %s", lower(title), value)
	}
}
