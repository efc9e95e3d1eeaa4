package present

import (
	"fmt"
	"slices"

	"spillway/cmd/spillway/internal/page"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/model/words"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

type diagnosisJSON struct {
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Summary  string `json:"summary"`
	Evidence string `json:"evidence"`
	Remedy   string `json:"remedy"`
	// What the cure saves is null where the model cannot tell, as for any failure or risk.
	Seconds       *figure           `json:"seconds"`
	Interval      *[2]figure        `json:"seconds_interval"`
	MBSeconds     *total            `json:"mb_seconds"`
	AtMost        bool              `json:"at_most,omitempty"`
	Configuration []export.Property `json:"configuration"`
}

func newDiagnosesJSON(all []diagnose.Diagnosis) []diagnosisJSON {
	out := []diagnosisJSON{}
	for _, d := range all {
		entry := diagnosisJSON{
			Code: d.Code, Severity: d.Severity.String(), Summary: d.Summary, Evidence: d.Evidence, Remedy: d.Remedy,
			Configuration: list(d.Configuration),
		}
		if s := d.Saving; s != nil {
			if entry.MBSeconds, entry.AtMost = new(total(s.MBSeconds)), s.AtMost; s.Timed {
				entry.Seconds, entry.Interval = new(figure(s.Seconds)), new(interval(s.Interval))
			}
		}
		out = append(out, entry)
	}
	return out
}

// diagnosesSection shows a job's diagnoses, and keeps them for the exit status.
func (r *Report) diagnosesSection(all []diagnose.Diagnosis) page.Section {
	r.Diagnoses = append(r.Diagnoses, all...)
	section := page.Section{Heading: "What is wrong"}
	for _, d := range all {
		section.Points = append(section.Points,
			fmt.Sprintf("%s (%s). %s %s%s", d.Summary, d.Code, d.Evidence, d.Remedy, savingSentence(&d)))
	}
	return section
}

func savingSentence(d *diagnose.Diagnosis) string {
	s := d.Saving
	switch {
	case d.Severity <= diagnose.Risk:
		return ""
	case s == nil:
		return " What that saves depends on the cluster, which the input does not show."
	}
	var parts []string
	if s.TimeShare > model.Indifference {
		parts = append(parts, fmt.Sprintf("%s of job time (%s)", units.FormatSeconds(s.Seconds), timeRange(s.Interval)))
	}
	if s.MemoryShare > model.Indifference {
		parts = append(parts, units.FormatPercent(s.MemoryShare)+" of memory-time")
	}
	return " That " + saves(s) + " " + words.List(parts) + "."
}

func saves(s *diagnose.Saving) string {
	if s.AtMost {
		return "saves up to"
	}
	return "saves"
}

// largestAilment returns the headline of a diagnosis whose cure gains more than the recommendation, or "".
// A sweep of the user's own grid or settings answers their question first.
func (s Swept) largestAilment() (headline string) {
	if s.OwnGrid || s.Set.Keys != 0 || !slices.Contains(
		[]recommend.Verdict{recommend.Keep, recommend.Change, recommend.NothingSorted}, s.Verdict) {
		return ""
	}
	gain := max(model.Indifference, s.Recommended.Gain)
	for _, d := range s.Diagnoses {
		if d.Saving == nil {
			continue
		}
		share, noun := d.Saving.TimeShare, sweep.JobTime.Noun()
		onlyMemory := share <= model.Indifference && (s.Verdict != recommend.Change || !d.Saving.Timed)
		if onlyMemory || s.Objective == sweep.MemoryTime {
			share, noun = d.Saving.MemoryShare, sweep.MemoryTime.Noun()
		}
		if share > gain {
			gain = share
			headline = fmt.Sprintf("%s: the cure %s %s of %s", d.Summary, saves(d.Saving), units.FormatPercent(share), noun)
		}
	}
	return headline
}

// Failures words why the jobs died, for forms of output that have no place for it.
func (r *Report) Failures() (all []string) {
	for _, d := range r.Diagnoses {
		if d.Severity == diagnose.Failure {
			all = append(all, d.Summary+". "+d.Remedy)
		}
	}
	return all
}

// risks returns a warning for each hazard of some settings.
func risks(guard *memory.Guard, s *setting.Settings, lead string) (warnings []string) {
	for _, r := range guard.Risks(s) {
		if r.Hazard.Risky() {
			warnings = append(warnings, lead+" "+guard.Explain(r, s))
		}
	}
	return warnings
}

const unsafe = "These settings are unsafe."
