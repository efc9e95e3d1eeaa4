package present

import (
	"cmp"
	"fmt"
	"slices"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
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
	Seconds   *figure    `json:"seconds"`
	Interval  *[2]figure `json:"seconds_interval"`
	MBSeconds *total     `json:"mb_seconds"`
	AtMost    bool       `json:"at_most,omitempty"`
	stepsJSON
	Effect string `json:"effect,omitempty"`
}

func newDiagnosisJSON(d *recommend.Diagnosis) diagnosisJSON {
	out := diagnosisJSON{
		Code: d.Code, Severity: d.Severity.String(), Summary: d.Summary, Evidence: d.Evidence, Remedy: remedy(d),
		stepsJSON: newStepsJSON(configOf(d.Cure)),
	}
	if d.Cure != nil {
		out.Effect = d.Cure.Effect.String()
	}
	if s := d.Saving; s != nil {
		if out.MBSeconds, out.AtMost = new(total(s.MBSeconds)), d.AtMost; s.Timed {
			out.Seconds, out.Interval = new(figure(s.Seconds)), new(interval(s.Interval))
		}
	}
	return out
}

func newDiagnosesJSON(all []recommend.Diagnosis) []diagnosisJSON { return each(all, newDiagnosisJSON) }

// configOf is empty for no suggestion.
func configOf(c *recommend.Suggestion) export.Config {
	return cmp.Or(c, &recommend.Suggestion{}).Config
}

func remedy(d *recommend.Diagnosis) string { return said{}.remedy(d) }

func (given said) remedy(d *recommend.Diagnosis) string {
	if d.Cure == nil {
		return d.Remedy
	}
	return sentences(given.steps(d.Cure), d.Remedy)
}

// diagnosesSection shows a job's diagnoses, and keeps them for the exit status.
func (r *Report) diagnosesSection(all []recommend.Diagnosis) page.Section {
	r.Diagnoses = append(r.Diagnoses, all...)
	return page.Section{Heading: "What ails the job", Points: said{}.describe(all, nil)}
}

// describe words each diagnosis, and each cure once. Given a main ailment, it leaves out the evidence of the others.
func (given said) describe(all []recommend.Diagnosis, main *recommend.Diagnosis) (points []string) {
	for i := range all {
		d := &all[i]
		evidence, cure, saving := d.Evidence, d.Remedy, savingSentence(d)
		sameCure := func(e recommend.Diagnosis) bool { return e.Cure != nil && e.Cure.Settings == d.Cure.Settings }
		switch {
		case d.Cure == nil:
		case d.Recommended:
			cure, saving = "The recommended settings cure this. "+d.Remedy, ""
		case slices.ContainsFunc(all[:i], sameCure):
			cure = "The same settings cure this. " + d.Remedy
		default:
			cure = given.remedy(d)
		}
		if main != nil && d != main && d.Severity > diagnose.Risk && d.Cure != nil {
			evidence = ""
		}
		points = append(points, sentences(d.Summary, "("+d.Code+").", evidence, cure, saving))
	}
	return points
}

func savingSentence(d *recommend.Diagnosis) string {
	s := d.Saving
	switch {
	case s == nil && d.Severity > diagnose.Risk && d.Cure != nil:
		return "What the cure saves depends on the cluster, which the input does not show."
	case s == nil:
		return ""
	}
	var parts []string
	if s.TimeShare > model.Indifference && d.AtMost {
		parts = append(parts, units.FormatSeconds(s.Seconds)+" of job time")
	} else if s.TimeShare > model.Indifference && (d.SavesTime() || s.Interval.Low > 0) {
		parts = append(parts, fmt.Sprintf("%s of job time (%s)", units.FormatSeconds(s.Seconds), timeRange(s.Interval)))
	}
	if s.MemoryShare > model.Indifference {
		parts = append(parts, units.FormatPercent(s.MemoryShare)+" of memory-time")
	}
	if s.AfterRisk {
		return "Once the job is safe, the cure " + saves(d) + " " + words.List(parts) + "."
	}
	return "The cure " + saves(d) + " " + words.List(parts) + "."
}

func saves(d *recommend.Diagnosis) string {
	if d.AtMost {
		return "saves up to"
	}
	return "saves"
}

// largestAilment returns the diagnosis whose cure gains most, if that is no less than the recommendation's
// gain. A sweep of the user's own grid or settings answers their question first.
func (s Swept) largestAilment() (largest *recommend.Diagnosis) {
	if s.OwnGrid || s.Set.Keys != 0 || !slices.Contains(
		[]recommend.Verdict{recommend.Keep, recommend.Change, recommend.NothingSorted}, s.Verdict) {
		return nil
	}
	gain := max(model.Indifference, s.Recommended.Gain)
	for i := range s.Diagnoses {
		if d := &s.Diagnoses[i]; d.Saving != nil && !d.Recommended {
			if share, _ := s.headlineShare(d.Saving); share > gain {
				largest, gain = d, share
			}
		}
	}
	return largest
}

func (s Swept) headlineShare(saving *recommend.Saving) (float64, sweep.Objective) {
	onlyMemory := saving.TimeShare <= model.Indifference && (s.Verdict != recommend.Change || !saving.Timed)
	if onlyMemory || s.Objective == sweep.MemoryTime {
		return saving.MemoryShare, sweep.MemoryTime
	}
	return saving.TimeShare, sweep.JobTime
}

// Failures words why the jobs died, for forms of output that have no place for it.
func (r *Report) Failures() (all []string) {
	for _, d := range r.Diagnoses {
		if d.Severity == diagnose.Failure {
			all = append(all, d.Summary+". "+remedy(&d))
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
