// Package diagnose says what is wrong with a job: why it died, what puts it at risk, what makes it
// slow and what it wastes.
//
// [Job] derives the diagnoses from a run's facts each time, so none is ever stored.
// Each kind of failure is a row of the table in failures.go, and each risk is a hazard
// of package memory. The rest are rows of the table in ailments.go, and the model prices their cures.
package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep/export"
)

// A Diagnosis is one thing that is wrong with a job.
type Diagnosis struct {
	Code     string
	Severity Severity
	// Summary is a headline without a full stop. Evidence and Remedy are whole sentences.
	Summary, Evidence, Remedy string
	// Configuration is the cure, where settings are one and can be pasted.
	Configuration []export.Property
	// Changes are the settings of the cure, for a job that is slow or wasteful.
	Changes setting.Overrides
	// Saving is nil where the model cannot tell, as for any failure or risk.
	Saving *Saving
}

// Severity is how grave a diagnosis is. The gravest is the lowest.
type Severity uint8

// The severities.
const (
	Failure Severity = iota // the job died of it
	Risk                    // the job may die of it
	Slow
	Waste
)

// SeverityNames lists the severities, gravest first.
func SeverityNames() []string { return []string{"failure", "risk", "slow", "waste"} }

func (s Severity) String() string { return SeverityNames()[s] }

// Job diagnoses a job under its current settings with some changed, gravest first and then by cost.
func Job(job *model.Job, now memory.Facts, changes setting.Overrides) []Diagnosis {
	p := admit(job, now, changes)
	return append(p.dangers(changes.Keys), ailmentsOf(p.Guard)...)
}

// Dangers returns only the failures and risks of [Job].
func Dangers(job *model.Job, now memory.Facts, changes setting.Overrides) []Diagnosis {
	return admit(job, now, changes).dangers(changes.Keys)
}

func admit(job *model.Job, now memory.Facts, changes setting.Overrides) *patient {
	facts := now
	facts.Change(changes)
	return &patient{Guard: memory.NewGuard(facts, job), now: &now}
}

// dangers cures what it finds without changing the held settings.
func (p *patient) dangers(held setting.KeySet) (all []Diagnosis) {
	risks := p.Risks(&p.Current)
	p.atRisk = len(risks) > 0
	p.cured, p.curable = p.Cure(p.Current, held)

	for _, f := range p.failures() {
		all = append(all, p.diagnoseFailure(f))
		risks = slices.DeleteFunc(risks, func(r memory.Risk) bool {
			return r.Side == f.Side && slices.Contains(causes[f.Cause].hazards, r.Hazard)
		})
	}
	for _, r := range risks {
		if r.Hazard.Risky() {
			d := Diagnosis{
				Code: r.Hazard.Code(), Severity: Risk,
				Summary: "The " + r.Hazard.String(), Evidence: p.Explain(r, &p.Current),
			}
			all = append(all, p.prescribe(d, r.Side, "No other change that is allowed removes this."))
		}
	}
	slices.SortStableFunc(all, func(a, b Diagnosis) int { return cmp.Compare(a.Severity, b.Severity) })
	return all
}

// A patient is a job with the settings that cure all its hazards.
type patient struct {
	*memory.Guard
	now     *memory.Facts // before the user's changes
	atRisk  bool          // under its current settings
	cured   setting.Settings
	curable bool
}

// prescribe adds one side's part of the cure, or else says that there is none.
func (p *patient) prescribe(d Diagnosis, side setting.Side, incurable string) Diagnosis {
	other := side.Other()
	to := p.Current.Only(other.Memory() | other.Buffers()).Apply(p.cured)
	if !p.curable || to == p.Current {
		if p.atRisk {
			for k := range (p.Final & (side.Memory() | side.Buffers())).All() {
				incurable += " " + k.NameIn(p.Hadoop) + " is final."
			}
			d.Remedy = strings.TrimSpace(incurable + " " + d.Remedy)
		}
		return d
	}
	config := export.Job(p.now, p.Guard, &to)
	d.Remedy = strings.TrimSpace(config.String() + " " + d.Remedy)
	d.Configuration = config.Properties
	return d
}
