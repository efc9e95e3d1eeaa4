package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/present"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios/archive"
	"spillway/sweep/fleet"
)

type fleetFlags struct {
	input       inputFlags
	format      formatFlags
	files       fileFlags
	workers     workersFlag
	failOn      failOnFlag
	maxSlowdown string
}

func fleetCommand(s streams) *cobra.Command {
	var f fleetFlags
	cmd := &cobra.Command{
		Use:   "fleet DIR",
		Short: "Find a cluster's waste, the jobs to fix first and safe defaults",
		Long: `Fleet reads a copy of a history server's done folder. It adds up the memory-time that the jobs
used and wasted, by diagnosis, user and queue, and lists the jobs to fix first.

It also finds the defaults for mapred-site.xml that use the least memory-time: containers, heaps
and the sort's settings. They are safe for every job that inherits them.`,
		Example: `  hdfs dfs -get /mr-history/done done
  spillway fleet done
  spillway fleet done --max-slowdown 2% --format csv`,
		Args:              arguments(1, 1, "one DIR of job histories"),
		RunE:              action(func(ctx context.Context, args []string) error { return f.run(ctx, s, args[0]) }),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&f.maxSlowdown, "max-slowdown", "5%", "the most that the defaults may slow any job, a `SHARE`")
	f.input.registerHardware(cmd)
	f.format.register(cmd, "jobs", "waste", "users", "queues", "fixes", "defaults", "own", "risks", "doubts", "skipped")
	f.files.register(cmd)
	f.workers.register(cmd)
	f.failOn.register(cmd)
	return cmd
}

func (f *fleetFlags) run(ctx context.Context, s streams, dir string) error {
	bound, err := setting.Fraction.Parse(f.maxSlowdown)
	if err != nil || bound < 0 || bound > 1 {
		return usageError{fmt.Errorf("--max-slowdown is %q; write it like 5%% or 0.05, up to 100%%", f.maxSlowdown)}
	}
	opts, err := f.input.options(s)
	if err != nil {
		return err
	}
	// The collector runs whenever the heap has doubled, which would be every few files. This block
	// makes that rarer. It is never touched, so it takes no memory itself.
	defer runtime.KeepAlive(make([]byte, 32*units.MiB))
	pool, bar := f.workers.pool(), newProgress(s.err, "reading", "files")
	pool.Progress = bar.update
	read, err := archive.Read(ctx, pool, dir, opts.Hardware)
	if bar.close(); err != nil {
		return err
	}
	if len(read.Jobs) == 0 {
		for _, skip := range read.Skipped {
			s.warn(skip.File + ": " + skip.Reason)
		}
		return fmt.Errorf("none of the histories in %s can be used; copy the done folder whole, with its _conf.xml files",
			dir)
	}
	bar = newProgress(s.err, "tuning", "jobs")
	pool.Progress = bar.update
	plan, err := fleet.Tune(ctx, pool, read.Jobs, read.Others, bound)
	if bar.close(); err != nil {
		return err
	}
	report := present.Fleet(read, plan, cmp.Or(opts.Hardware, model.Profiles()[0]).Name, bound)
	if err := f.format.print(s, report); err != nil {
		return err
	}
	return cmp.Or(f.files.write(ctx, s, f.workers.pool(), "fleet", &report.Page), f.failOn.check(report))
}
