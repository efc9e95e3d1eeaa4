package present

import (
	"fmt"

	"spillway/cmd/spillway/internal/page"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep/diagnose"
	"spillway/sweep/export"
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
	Configuration []export.Property `json:"configuration"`
}

func newDiagnosesJSON(all []diagnose.Diagnosis) []diagnosisJSON {
	out := []diagnosisJSON{}
	for _, d := range all {
		out = append(out, diagnosisJSON{
			Code: d.Code, Severity: d.Severity.String(), Summary: d.Summary, Evidence: d.Evidence, Remedy: d.Remedy,
			Configuration: list(d.Configuration),
		})
	}
	return out
}

// diagnosesSection shows a job's diagnoses, and keeps them for the exit status.
func (r *Report) diagnosesSection(all []diagnose.Diagnosis) page.Section {
	r.Diagnoses = append(r.Diagnoses, all...)
	section := page.Section{Heading: "What is wrong"}
	for _, d := range all {
		section.Points = append(section.Points, fmt.Sprintf("%s (%s). %s %s", d.Summary, d.Code, d.Evidence, d.Remedy))
	}
	return section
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
