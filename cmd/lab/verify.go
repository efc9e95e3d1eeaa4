package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"spillway/cmd/lab/internal/recording"
	"spillway/cmd/lab/internal/rig"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// The roles of a verification's cases.
const (
	roleImported     = "imported" // the one run that Spillway sees
	roleDefault      = "default"
	roleRecommended  = "recommended" // absent where the advice is to keep the defaults
	roleFewestSpills = "fewest-spills"
	roleGrid         = "grid"
)

func (l *lab) verifyCommand() *cobra.Command {
	var f recordFlags
	cmd := &cobra.Command{
		Use:   "verify --out DIR",
		Short: "Tune each workload from one run, then run the advice against a rule of thumb and a grid",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return l.verify(cmd.Context(), f) },
	}
	f.register(cmd)
	return cmd
}

func (l *lab) verify(ctx context.Context, f recordFlags) error {
	workloads, err := chooseWorkloads(f.workloads)
	if f.repeats < 2 {
		err = errors.Join(err, errors.New("--repeats must be at least 2, to measure the noise"))
	}
	for _, w := range workloads {
		err = errors.Join(err, checkReplaceable(filepath.Join(f.out, w.Name)))
	}
	if err != nil {
		return err
	}
	r, err := rig.Open(ctx, l.options)
	if err != nil {
		return err
	}
	for _, w := range workloads {
		err := l.replaceRecording(r, filepath.Join(f.out, w.Name), func(draft string) ([]recording.Case, error) {
			return l.verifyWorkload(ctx, r, w, f.repeats, draft)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", w.Name, err)
		}
	}
	return l.report(ctx, f.out, "")
}

func (l *lab) verifyWorkload(
	ctx context.Context, r *rig.Rig, w rig.Workload, repeats int, dir string,
) ([]recording.Case, error) {
	imported := []recording.Case{{Role: roleImported, Run: firstRun}}
	if err := l.measure(ctx, r, w, imported, 1, dir); err != nil {
		return nil, err
	}
	sc, err := scenarios.Load(ctx, scenarios.Options{}, filepath.Join(dir, firstRun))
	if err != nil {
		return nil, err
	}
	result, err := advise(ctx, sc)
	if err != nil {
		return nil, err
	}
	cases := []recording.Case{{Role: roleDefault}}
	if result.Changed() != 0 {
		cases = append(cases, recording.Case{
			Role:     roleRecommended,
			Settings: result.Recommended.Settings.Only(result.Changed()),
		})
	}
	cases = append(cases, rivals(w, &sc.Memory.Current)...)
	err = l.measure(ctx, r, w, cases, repeats, dir)
	return append(imported, cases...), err
}

// advise sweeps as `spillway sweep` does, but keeps the memory as it is: all of
// the lab's tasks share one JVM.
func advise(ctx context.Context, sc *scenarios.Scenario) (*recommend.Result, error) {
	problem := sc.Problem()
	problem.Memory.Launch.SharedJVM = true
	return recommend.Settings(ctx, sweep.Pool{}, problem)
}

// rivals are what the recommendation is held against: a coarse grid, and for one
// map the rule of thumb, which is the largest buffer that fits, filled to the brim.
func rivals(w rig.Workload, defaults *setting.Settings) (cases []recording.Case) {
	add := func(role string, grid sweep.Grid) {
		for point := range int64(grid.Size()) {
			cases = append(cases, recording.Case{
				Role:     role,
				Settings: setting.Overrides{Keys: grid.Keys(), Values: grid.At(point, *defaults)},
			})
		}
	}
	axis := func(k setting.Key, values ...float64) sweep.Axis { return sweep.Axis{Key: k, Values: values} }
	if w.ReduceSide {
		add(roleGrid, sweep.Grid{
			axis(setting.ShuffleMerge, 0.9), axis(setting.ShuffleSingle, 0.05, 0.25),
			axis(setting.SortFactor, 64),
		})
		return cases
	}
	const frameworkMB = 16
	oldGenerationMB := defaults.Task[setting.Map].HeapMB * 2 / 3 // under the lab's Parallel collector
	add(roleFewestSpills, sweep.Grid{
		axis(setting.SortMB, float64(oldGenerationMB-frameworkMB)), axis(setting.SpillPercent, 0.99),
		axis(setting.SortFactor, 100),
	})
	add(roleGrid, sweep.Grid{
		axis(setting.SortMB, 25, 100, 400), axis(setting.SpillPercent, 0.6, 0.9),
		axis(setting.SortFactor, 64),
	})
	return cases
}
