package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/present"
	"spillway/internal/runs"
	"spillway/internal/runs/load"
	"spillway/sweep"
)

type checkFlags struct {
	input  inputFlags
	model  modelFlags
	format formatFlags
	files  fileFlags
	failOn failOnFlag
	runJob string
}

func checkCommand(s streams) *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check INPUT RUN",
		Short: "Tell whether a second run was better, and how well it was predicted",
		Long: `Where INPUT is a run too, check says what changed, what that gained, and whether the gain
is more than chance. It then predicts RUN's settings from INPUT, and shows each figure's error.

RUN's settings come from its configuration. Where it has none, as with console counters,
they are INPUT's, changed by --set.`,
		Example: `  spillway check monday/ tuesday/
  spillway check before.log after.log --set buffer=256`,
		Args: arguments(2, 2, "an INPUT to predict from, and a RUN to hold that against"),
		RunE: action(func(ctx context.Context, args []string) error { return f.run(ctx, s, args[0], args[1]) }),
	}
	cmd.Flags().SortFlags = false
	f.input.register(cmd)
	f.model.set.register(cmd, "set", "D", "a setting that RUN was made with, as `KEY=VALUE`")
	cmd.Flags().StringVar(&f.runJob, "run-job", "", "as --job, for RUN: its `ID` or position")
	f.model.registerFormulas(cmd)
	f.format.register(cmd, "figures", "rerun")
	f.files.register(cmd)
	f.failOn.register(cmd)
	return cmd
}

func (f *checkFlags) run(ctx context.Context, s streams, input, runInput string) error {
	sc, err := f.input.load(ctx, s, input)
	if err != nil {
		return err
	}
	f.model.applyFormulas(sc)
	set, err := f.model.set.parse(nil)
	if err != nil {
		return err
	}
	in, err := load.Open(ctx, runInput, load.Options{Job: f.runJob, Stdin: s.in})
	if errors.Is(err, runs.ErrWhichJob) {
		return fmt.Errorf("%s\nName it with --run-job", err.Error())
	} else if err != nil {
		return err
	}
	if in.Run == nil {
		return fmt.Errorf("%s is a scenario, and RUN must be a real run; give its counters or history", runInput)
	}
	checked, err := sc.Check(in.Run, set)
	if err != nil {
		return err
	}
	report := present.Check(sc, in.Name, checked)
	if err := f.format.print(s, report); err != nil {
		return err
	}
	return cmp.Or(f.files.write(ctx, s, sweep.Pool{}, sc.Name+"-check", &report.Page), f.failOn.check(report))
}
