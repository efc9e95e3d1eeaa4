package present

import (
	"fmt"
	"slices"
	"strings"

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
	section := page.Section{Heading: "What ails the job"}
	for i := range all {
		section.Points = append(section.Points, describeDiagnosis(&all[i]))
	}
	return section
}

func describeDiagnosis(d *diagnose.Diagnosis) string {
	return strings.TrimSpace(fmt.Sprintf("%s (%s). %s %s %s", d.Summary, d.Code, d.Evidence, d.Remedy, savingSentence(d)))
}

func savingSentence(d *diagnose.Diagnosis) string {
	s := d.Saving
	switch {
	case d.Severity <= diagnose.Risk:
		return ""
	case s == nil:
		return "What the cure saves depends on the cluster, which the input does not show."
	}
	var parts []string
	if s.TimeShare > model.Indifference && s.AtMost {
		parts = append(parts, units.FormatSeconds(s.Seconds)+" of job time")
	} else if s.TimeShare > model.Indifference && (d.SavesTime() || s.Interval.Low > 0) {
		parts = append(parts, fmt.Sprintf("%s of job time (%s)", units.FormatSeconds(s.Seconds), timeRange(s.Interval)))
	}
	if s.MemoryShare > model.Indifference {
		parts = append(parts, units.FormatPercent(s.MemoryShare)+" of memory-time")
	}
	return "The cure " + saves(s) + " " + words.List(parts) + "."
}

func saves(s *diagnose.Saving) string {
	if s.AtMost {
		return "saves up to"
	}
	return "saves"
}

// largestAilment returns the diagnosis whose cure gains most, if that is no less than the recommendation's
// gain. A sweep of the user's own grid or settings answers their question first.
func (s Swept) largestAilment() (largest *diagnose.Diagnosis) {
	if s.OwnGrid || s.Set.Keys != 0 || !slices.Contains(
		[]recommend.Verdict{recommend.Keep, recommend.Change, recommend.NothingSorted}, s.Verdict) {
		return nil
	}
	const rounding = 1e-9
	gain := max(model.Indifference, s.Recommended.Gain-rounding)
	for i := range s.Diagnoses {
		if d := &s.Diagnoses[i]; d.Saving != nil {
			if share, _ := s.headlineShare(d.Saving); share > gain {
				largest, gain = d, share
			}
		}
	}
	return largest
}

func (s Swept) headlineShare(saving *diagnose.Saving) (float64, sweep.Objective) {
	onlyMemory := saving.TimeShare <= model.Indifference && (s.Verdict != recommend.Change || !saving.Timed)
	if onlyMemory || s.Objective == sweep.MemoryTime {
		return saving.MemoryShare, sweep.MemoryTime
	}
	return saving.TimeShare, sweep.JobTime
}

// twoCures tells the recommendation from a risk's own remedy, where they differ.
func (s Swept) twoCures() []string {
	if s.Verdict != recommend.MakeSafe {
		return nil
	}
	if cured, _ := s.Guard.Cure(s.Base(), s.Set.Keys); cured == s.Recommended.Settings {
		return nil
	}
	return []string{"The recommended settings are a cure too, and also tune the job. Use one or the other."}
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
