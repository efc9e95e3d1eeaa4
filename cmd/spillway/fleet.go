package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/present"
	"spillway/model"
	"spillway/scenarios"
	"spillway/scenarios/archive"
	"spillway/sweep/fleet"
)

type fleetFlags struct {
	input       inputFlags
	format      formatFlags
	files       fileFlags
	workers     workersFlag
	maxSlowdown string
}

func fleetCommand(s streams) *cobra.Command {
	var f fleetFlags
	cmd := &cobra.Command{
		Use:   "fleet DIR",
		Short: "Choose cluster-wide defaults from a folder of job histories",
		Long: `Fleet reads a copy of a history server's done folder, and finds the sort buffer, spill
threshold and merge factor for mapred-site.xml that use the least memory-time over all jobs.
They are safe for every job that inherits them. It also lists the jobs that gain most from
settings of their own, and those at risk today.`,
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
	f.format.register(cmd, "jobs", "defaults", "own", "risks", "doubts", "skipped")
	f.files.register(cmd)
	f.workers.register(cmd)
	return cmd
}

func (f *fleetFlags) run(ctx context.Context, s streams, dir string) error {
	bound, err := model.Fraction.Parse(f.maxSlowdown)
	if err != nil || bound < 0 || bound > 1 {
		return usageError{fmt.Errorf("--max-slowdown is %q; write it like 5%% or 0.05, up to 100%%", f.maxSlowdown)}
	}
	read, err := f.read(ctx, s, dir)
	if err != nil {
		return err
	}
	if len(read.Jobs) == 0 {
		for _, skip := range read.Skipped {
			s.warn(skip.File + ": " + skip.Reason)
		}
		return fmt.Errorf("none of the histories in %s can be used; copy the done folder whole, with its _conf.xml files", dir)
	}
	jobs := make([]fleet.Job, len(read.Jobs))
	for i, j := range read.Jobs {
		conf := &j.Newest.Conf
		jobs[i] = fleet.Job{
			Name: j.Name, Job: &read.Scenarios[i].Job, MBSeconds: float64(j.MBMillis) / 1000,
			Final: conf.Final, SetByJob: conf.SetByJob, Inherited: conf.Inherited, Submitted: j.Newest.Submitted,
		}
		for kind, mb := range j.Rooms {
			jobs[i].Rooms = append(jobs[i].Rooms, fleet.Room{BufferMB: kind.BufferMB, MaxBufferMB: mb, Inherited: kind.Inherited})
		}
	}
	pool, bar := f.workers.pool(), newProgress(s.err, "tuning", "jobs")
	pool.Progress = bar.update
	plan, err := fleet.Tune(ctx, pool, jobs, bound)
	bar.close()
	if err != nil {
		return err
	}
	report := present.Fleet(read, plan, bound)
	if err := f.format.print(s, report); err != nil {
		return err
	}
	return f.files.write(ctx, s, pool, "fleet", &report.Page)
}

// read gathers the histories, and imports the newest run of each recurring job.
func (f *fleetFlags) read(ctx context.Context, s streams, dir string) (read present.Histories, err error) {
	var histories archive.Archive
	paths, err := histories.Find(dir)
	if err != nil {
		return read, err
	}
	if err = f.each(ctx, newProgress(s.err, "reading", "histories"), len(paths), func(i int) { histories.Add(ctx, paths[i]) }); err != nil {
		return read, err
	}
	opts, err := f.input.options(s)
	if err != nil {
		return read, err
	}
	jobs := histories.Jobs()
	imported := make([]*scenarios.Scenario, len(jobs))
	err = f.each(ctx, newProgress(s.err, "calibrating", "jobs"), len(jobs), func(i int) {
		var unusable error
		if imported[i], unusable = jobs[i].Scenario(opts); unusable != nil {
			histories.Skip(jobs[i].Newest.Source, unusable)
		}
	})
	for i, sc := range imported {
		if sc != nil {
			read.Jobs, read.Scenarios = append(read.Jobs, jobs[i]), append(read.Scenarios, sc)
		}
	}
	read.Skipped, read.Hardware = histories.Skipped(), cmp.Or(opts.Hardware, model.Profiles()[0]).Name
	return read, err
}

func (f *fleetFlags) each(ctx context.Context, bar *progress, n int, task func(i int)) error {
	defer bar.close()
	pool := f.workers.pool()
	pool.Progress = bar.update
	return pool.Each(ctx, n, task)
}
