package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/present"
	"spillway/cmd/spillway/internal/render"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

var errNothingSafe = errors.New("no safe settings were found; widen the grid, or allow a larger heap or container")

// sweepFlags are what sweep and compare have in common.
type sweepFlags struct {
	input     inputFlags
	model     modelFlags
	format    formatFlags
	files     fileFlags
	workers   workersFlag
	failOn    failOnFlag
	grid      assignments
	objective choice
	charts    chartFlags
}

func (f *sweepFlags) register(cmd *cobra.Command, tables ...string) {
	cmd.Flags().SortFlags = false
	f.input.register(cmd)
	f.model.register(cmd)
	f.grid.register(cmd, "grid", "", "values to try, as `KEY=LO:HI[:STEP]` or KEY=a,b,c; no other key is then swept")
	f.objective.register(cmd, "objective",
		"what to minimise (default job-time where the input has a clock, else map-time)", sweep.ObjectiveNames()...)
	f.charts.register(cmd)
	f.format.register(cmd, tables...)
	f.files.register(cmd)
	f.workers.register(cmd)
	f.failOn.register(cmd)
}

func sweepCommand(s streams) *cobra.Command {
	var f sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep INPUT",
		Short: "Find the best settings; write charts and configuration",
		Example: `  spillway sweep terasort
  spillway sweep run.log --ran buffer=256 --ran map-heap=1g
  spillway sweep terasort --objective memory-time --max-container 4g
  spillway sweep join --grid buffer=64:1024:64 --grid factor=10,50,100 --format csv`,
		Args: arguments(1, 1, "one INPUT, such as terasort or a job's log"),
		RunE: action(func(ctx context.Context, args []string) error { return f.runSweep(ctx, s, args[0]) }),
	}
	f.register(cmd, "grid", "summary", "changes", "tradeoff", "rejected")
	f.charts.registerShow(cmd)
	cmd.Flags().BoolVar(&f.format.details, "details", false, "print the whole report, and not only its first screen")
	return cmd
}

func (f *sweepFlags) runSweep(ctx context.Context, s streams, input string) error {
	streamsGrid := f.format.wanted() == "grid"
	if streamsGrid && f.format.format.value != "csv" {
		return usageError{errors.New("the grid is printed only as CSV; add --format csv")}
	}
	sc, err := f.input.load(ctx, s, input)
	if err != nil {
		return err
	}
	if err := f.model.vary(sc); err != nil {
		return err
	}
	problem, err := f.problem(s, sc)
	if err != nil {
		return err
	}
	charts, err := f.charts.parse()
	if err != nil {
		return err
	}
	swept, err := f.sweep(ctx, s, sc, problem, charts)
	if err != nil {
		return err
	}
	report := present.Sweep(swept)
	if len(f.charts.show) > 0 && !f.files.none && len(report.Page.Figures()) == 0 {
		s.warn("This job has nothing to tune, so --show draws no chart.")
	}
	if streamsGrid {
		s.warn(append(report.Page.Warnings, report.Failures()...)...)
		err = render.Grid(ctx, s.out, swept.Space, swept.Verdict.Tuned())
	} else {
		err = f.format.print(s, report)
	}
	if err == nil {
		err = f.files.write(ctx, s, f.workers.pool(), sc.Name, &report.Page)
	}
	if err = cmp.Or(err, f.failOn.check(report)); err == nil && swept.Verdict == recommend.NothingSafe {
		return errNothingSafe
	}
	return err
}

// problem applies the flags to a scenario.
func (f *sweepFlags) problem(s streams, sc *scenarios.Scenario) (sweep.Problem, error) {
	set, setErr := f.model.changes(s, sc)
	p, errs := sc.Problem(), []error{setErr}
	p.Set = set
	p.Objective, _ = sweep.ParseObjective(f.objective.value) // a checked choice; left out, it is Auto
	for _, spec := range f.grid {
		axis, err := sweep.ParseAxis(spec)
		p.Grid, errs = append(p.Grid, axis), append(errs, err)
	}
	return p, errors.Join(errs...)
}

func (f *sweepFlags) sweep(
	ctx context.Context, s streams, sc *scenarios.Scenario, problem sweep.Problem, charts chartPlan,
) (present.Swept, error) {
	pool, bar := f.workers.pool(), newProgress(s.err, "sweeping", "points")
	pool.Progress = bar.update
	result, err := recommend.Settings(ctx, pool, problem)
	bar.close()
	swept := present.Swept{Scenario: sc, Result: result}
	if err != nil || f.files.none || !result.Verdict.Tuned() {
		return swept, err
	}
	swept.Charts, err = charts.evaluate(ctx, pool, result)
	return swept, err
}
