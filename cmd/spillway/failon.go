package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/present"
	"spillway/sweep/diagnose"
)

var errDiagnosed = errors.New("--fail-on is met")

// failOnFlag makes a diagnosis of some severity, or a graver one, fail the command.
type failOnFlag struct{ severity choice }

func (f *failOnFlag) register(cmd *cobra.Command) {
	f.severity.register(cmd, "fail-on", "exit with status 3 on a diagnosis this grave or graver",
		diagnose.SeverityNames()...)
}

func (f *failOnFlag) check(report present.Report) error {
	bound := slices.Index(diagnose.SeverityNames(), f.severity.value)
	for _, d := range report.Diagnoses {
		if int(d.Severity) <= bound {
			return fmt.Errorf("%w by %s, of severity %s", errDiagnosed, d.Code, d.Severity)
		}
	}
	return nil
}
