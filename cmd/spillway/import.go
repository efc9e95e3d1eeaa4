package main

import (
	"context"

	"github.com/spf13/cobra"

	"spillway/scenarios"
)

func importCommand(s streams) *cobra.Command {
	var input inputFlags
	cmd := &cobra.Command{
		Use:   "import INPUT...",
		Short: "Write runs of one job as a scenario file, on standard output",
		Long: `Import writes what Spillway makes of one or more runs of a job as a scenario file,
which can be edited and kept. It holds no configuration but the settings that the model uses.

The newest run gives the tasks and the current settings. Further runs, made with other
settings, sharpen the combiner's curve and the costs.`,
		Example: `  spillway import run.log --ran buffer=256 > job.yaml
  spillway import monday/ tuesday/ > job.yaml`,
		Args: arguments(1, scenarios.MaxRuns, "one or more runs of a job"),
		RunE: action(func(ctx context.Context, args []string) error {
			sc, err := input.load(ctx, s, args...)
			if err != nil {
				return err
			}
			text, err := sc.Marshal()
			if err != nil {
				return err
			}
			s.warn(sc.Warnings()...)
			_, err = s.out.Write(text)
			return err
		}),
	}
	input.register(cmd)
	return cmd
}
