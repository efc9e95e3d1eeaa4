package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/present"
)

func predictCommand(s streams) *cobra.Command {
	var (
		input  inputFlags
		what   modelFlags
		format formatFlags
		failOn failOnFlag
	)
	cmd := &cobra.Command{
		Use:   "predict INPUT",
		Short: "Predict one configuration: phases, counters and merge plan",
		Example: `  spillway predict report
  spillway predict terasort -D buffer=256 -D factor=64
  spillway predict terasort --scale 3 --nodes 20 --format json`,
		Args: arguments(1, 1, "one INPUT, such as terasort or a job's log"),
		RunE: action(func(ctx context.Context, args []string) error {
			sc, err := input.load(ctx, s, args[0])
			if err != nil {
				return err
			}
			if err := what.vary(sc); err != nil {
				return err
			}
			set, err := what.changes(s, sc)
			if err != nil {
				return err
			}
			forecast, err := sc.Predict(set)
			if err != nil {
				return err
			}
			report := present.Predict(sc, forecast)
			return cmp.Or(format.print(s, report), failOn.check(report))
		}),
	}
	cmd.Flags().SortFlags = false
	input.register(cmd)
	what.register(cmd)
	format.register(cmd, "counters", "settings", "phases", "plan", "paper")
	failOn.register(cmd)
	return cmd
}
