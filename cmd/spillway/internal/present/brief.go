package present

import (
	"fmt"
	"slices"
	"strings"

	"spillway/cmd/spillway/internal/page"
	"spillway/model"
	"spillway/model/units"
	"spillway/sweep"
	"spillway/sweep/diagnose"
)

// brief is a sweep in one screen: the answer, the settings, why, the gain, and what else ails the job.
func (s Swept) brief() *page.Page {
	p := &page.Page{Finding: s.headline(), Context: describeJob(s.Scenario, s.Current.Prediction)}
	wrong := page.Section{Heading: "What ails the job", Points: s.briefDiagnoses()}
	if !s.Verdict.Tuned() || s.endangered() || p.Finding != s.finding() {
		p.Add(wrong)
		wrong.Points = nil
	}
	settings := page.Section{Heading: "Change these by hand", Code: snippets(s.Config, ""), Points: s.Config.ByHand}
	if len(settings.Code) > 0 {
		settings.Heading = settings.Code[0].Caption
	}
	if p.Add(settings); s.Verdict.Tuned() {
		notes := slices.Concat(s.offers(), assumed(s.Scenario))
		if s.Changed() == 0 && p.Finding != s.finding() {
			notes = slices.Insert(notes, 0, "No other setting of the sort, the shuffle or memory is recommended.")
		}
		p.Add(
			page.Section{Heading: "Why", Points: slices.Concat(reasons(s), s.taken())},
			page.Section{Heading: "What these settings gain", Points: s.gains()},
			page.Section{Heading: "What else ails the job", Points: wrong.Points},
			page.Section{Heading: "Worth knowing", Points: notes},
		)
	} else {
		p.Add(page.Section{Heading: "Worth knowing", Points: slices.Concat(s.taken(), assumed(s.Scenario))})
	}
	p.Footer = "Add --details for the whole report."
	return p
}

// briefDiagnoses gives all failures and risks in full, and the largest of the others. The rest lack their evidence.
func (s Swept) briefDiagnoses() (points []string) {
	inFull := s.largestAilment()
	for i := range s.Diagnoses {
		switch d := &s.Diagnoses[i]; {
		case d.Severity <= diagnose.Risk || d == inFull || inFull == nil && i == 0:
			points = append(points, describeDiagnosis(d))
		default:
			cure, _, _ := strings.Cut(strings.TrimSuffix(d.Remedy, "."), ". ")
			points = append(points, fmt.Sprintf("%s (%s). %s. %s", d.Summary, d.Code, cure, savingSentence(d)))
		}
	}
	return append(points, s.twoCures()...)
}

func (s Swept) gains() (points []string) {
	if s.Changed() == 0 {
		return nil
	}
	from, to := s.Current, s.Recommended
	change := func(subject string, before, after float64, format func(float64) string) {
		if format(before) == format(after) {
			points = append(points, fmt.Sprintf("%s stays at %s.", subject, format(before)))
		} else {
			points = append(points, fmt.Sprintf("%s goes from %s to %s.", subject, format(before), format(after)))
		}
	}
	subject := map[sweep.Objective]string{sweep.Disk: "Local disk traffic", sweep.MapTime: "Map time, with its shuffle,"}
	if name, ok := subject[s.Objective]; ok {
		change(name, from.Cost, to.Cost, s.Objective.Format)
		if s.chargedForContainer() {
			points[0] += " That allows for the fewer maps that fit a node."
		}
	}
	if from.JobSeconds > 0 {
		change("Job time", from.JobSeconds, to.JobSeconds, units.FormatSeconds)
	}
	change(memoryTime, from.MBSeconds, to.MBSeconds, sweep.MemoryTime.Format)
	last := describeTimes(s.Scenario)
	if gain := to.GainInterval; gain != (model.Interval{Low: to.Gain, High: to.Gain}) {
		last = fmt.Sprintf("The gain in %s has a 90%% interval of %s to %s. %s", s.Objective.Noun(),
			units.FormatPercent(gain.Low), units.FormatPercent(gain.High), last)
	}
	return append(points, last)
}

// memoryTime is the one name of that cost, with its meaning.
const memoryTime = "Memory-time (container size × run time)"
