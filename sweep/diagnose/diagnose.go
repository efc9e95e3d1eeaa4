// Package diagnose says what is wrong with a job: why it died, what puts it at risk, what makes it
// slow and what it wastes.
//
// A [Finding] has its evidence, and names the settings that may cure it. Package recommend chooses
// among those, and prices them. Findings are derived from a run's facts each time, so none is ever stored.
// Each kind of failure is a row of the table in failures.go, each risk is a hazard of package
// memory, and the rest are rows of the table in ailments.go.
package diagnose

import (
	"cmp"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
)

// A Finding is one thing that is wrong with a job.
type Finding struct {
	Code     string
	Severity Severity
	// Summary is a headline without a full stop. Evidence is whole sentences, and so is Remedy,
	// which says what helps besides settings.
	Summary, Evidence, Remedy string

	// Unsafe holds the settings that a failure or a risk lies in. Any safe settings cure it.
	Unsafe setting.KeySet
	// Axis has the values of one setting that may cure it, where the model can tell them apart.
	Axis sweep.Axis
	// Usual has the settings that usually cure it, where the model cannot.
	Usual setting.Overrides
	// Cured is the job without the ailment, where no Axis prices that. Any others are as possible.
	// AtMost is set where a real cure can only come near it.
	Cured  []*model.Prediction
	AtMost bool
}

// Severity is how grave a finding is. The gravest is the lowest.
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

// Dangers returns the failures of a job's run and the risks of its current settings, gravest first.
func Dangers(g *memory.Guard) (all []Finding) {
	risks := g.Risks(&g.Current)
	for _, f := range failuresOf(&g.Run) {
		all = append(all, f.finding(g))
		risks = slices.DeleteFunc(risks, func(r memory.Risk) bool {
			return r.Side == f.Side && slices.Contains(causes[f.Cause].hazards, r.Hazard)
		})
	}
	for _, r := range risks {
		if r.Hazard.Risky() {
			all = append(all, Finding{
				Code: r.Hazard.Code(), Severity: Risk, Summary: "The " + r.Hazard.String(),
				Evidence: g.Explain(r, &g.Current), Unsafe: r.Side.Memory() | r.Side.Buffers(),
			})
		}
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return all
}
