package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/present"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/fleet"
	"spillway/sweep/recommend"
)

const maxCompared = 12

func compareCommand(s streams) *cobra.Command {
	var f sweepFlags
	var variants, across []string
	cmd := &cobra.Command{
		Use:   "compare INPUT...",
		Short: "Sweep 2 to 12 scenarios and set them side by side",
		Long: `Compare sweeps several scenarios, or one under several variants, and shows how much
slower each would be with the others' recommended settings.

A variant is NAME:KEY=VALUE,KEY=VALUE. Its keys are settings, which become the current
ones, or hardware, scale, nodes, node-memory and node-cores.`,
		Example: `  spillway compare terasort join wordcount
  spillway compare terasort --variant today --variant ssd:hardware=ssd --variant big:scale=10,nodes=40
  spillway compare terasort --across nodes=10,20,40 --across scale=1,3`,
		Args: arguments(1, maxCompared, "2 to 12 INPUTs, or one with variants"),
		RunE: action(func(ctx context.Context, args []string) error {
			return f.runCompare(ctx, s, args, variants, across)
		}),
	}
	cmd.Flags().StringArrayVar(&variants, "variant", nil, "a variant of the one INPUT, as `NAME:KEY=VALUE,...`")
	cmd.Flags().StringArrayVar(&across, "across", nil,
		"tune the one INPUT for each value of `KEY=a,b,c`; given twice, for every pair")
	cmd.MarkFlagsMutuallyExclusive("variant", "across")
	f.register(cmd, "scenarios", "losses")
	return cmd
}

func (f *sweepFlags) runCompare(ctx context.Context, s streams, inputs, variants, across []string) error {
	plan, err := f.charts.parse()
	if err != nil {
		return err
	} else if len(plan.axes) == 1 {
		return usageError{errors.New("compare draws surfaces, so --axes takes two settings, as in buffer,threshold")}
	}
	var ranges []present.Range
	switch n := max(len(inputs), len(variants)); {
	case len(across) > 0 && len(inputs) == 1:
		if ranges, variants, err = parseRanges(across); err != nil {
			return err
		}
		plan.quantities = nil // it draws no surfaces
	case n < 2 || n > maxCompared || len(inputs) > 1 && len(variants)+len(across) > 0:
		return usageError{errors.New("compare takes 2 to 12 INPUTs, or one INPUT with --across or 2 to 12 of --variant; " +
			"a variant that is only a name changes nothing")}
	}
	all, err := f.loadCompared(ctx, s, inputs, variants)
	if err != nil {
		return err
	}
	problems := make([]sweep.Problem, len(all))
	for i, sc := range all {
		if problems[i], err = f.problem(s, sc); err != nil {
			return fmt.Errorf("%s: %w", sc.Name, err)
		}
		for _, rg := range ranges { // tuning must not undo the value that a row stands for
			if k, notSetting := setting.LookupKey(rg.Key); notSetting == nil {
				problems[i].Set.Set(k, sc.Memory.Current.Get(k))
			}
		}
	}
	// Costs are comparable only under one objective, and job time needs every cluster.
	unscheduled := slices.ContainsFunc(all, func(sc *scenarios.Scenario) bool {
		return sweep.DefaultObjective(&sc.Job) != sweep.JobTime
	})
	swept, results := make([]present.Swept, len(all)), make([]*recommend.Result, len(all))
	for i, sc := range all {
		if problems[i].Objective == sweep.Auto && unscheduled {
			problems[i].Objective = sweep.MapTime
		}
		if swept[i], err = f.sweep(ctx, s, sc, problems[i], plan); err != nil {
			return fmt.Errorf("%s: %w", sc.Name, err)
		}
		results[i] = swept[i].Result
	}
	report, err := f.compared(ctx, swept, results, ranges)
	if err != nil {
		return err
	}
	if figures := report.Page.Figures(); len(figures) > 0 {
		figures[0].Title = cmp.Or(plan.title, figures[0].Title)
		if err := figures[0].Fit(plan.size); err != nil {
			return usageError{err}
		}
	}
	if err := f.format.print(s, report); err != nil {
		return err
	}
	err = cmp.Or(f.files.write(ctx, s, f.workers.pool(), "compare", &report.Page), f.failOn.check(report))
	nothingSafe := func(r *recommend.Result) bool { return r.Verdict == recommend.NothingSafe }
	if i := slices.IndexFunc(results, nothingSafe); err == nil && i >= 0 {
		return fmt.Errorf("%s: %w", results[i].Name, errNothingSafe)
	}
	return err
}

func (f *sweepFlags) compared(
	ctx context.Context, swept []present.Swept, results []*recommend.Result, ranges []present.Range,
) (present.Report, error) {
	if ranges == nil {
		comparison, err := fleet.Compare(ctx, f.workers.pool(), results)
		if err != nil {
			return present.Report{}, err
		}
		return present.Compare(swept, comparison), nil
	}
	if !results[0].Verdict.Tuned() {
		return present.Report{}, errors.New("this job died or is not modelled, so its time cannot be predicted; " +
			"`spillway sweep` says why")
	}
	for i, r := range results {
		var err error
		if swept[i].MoreReducers, err = r.WithMoreReducers(ctx, f.workers.pool()); err != nil {
			return present.Report{}, err
		}
	}
	return present.Across(swept, ranges), nil
}

func (f *sweepFlags) loadCompared(
	ctx context.Context, s streams, inputs, variants []string,
) (all []*scenarios.Scenario, err error) {
	shared, err := f.model.variation()
	if err != nil {
		return nil, err
	}
	var cluster scenarios.Variation
	for _, input := range inputs {
		sc, err := f.input.load(ctx, s, input)
		if err != nil {
			return nil, err
		}
		if len(variants) > 0 && !sc.Job.Cluster.Known() { // a variant may give the cluster's other half
			cluster, shared = shared, scenarios.Variation{Scale: shared.Scale}
			cluster.Scale = 0
		}
		if err := sc.Vary(shared); err != nil {
			return nil, fmt.Errorf("%s: %w", sc.Name, err)
		}
		all = append(all, sc)
	}
	if len(variants) > 0 {
		original := *all[0]
		all = all[:0]
		for _, spec := range variants {
			sc := original
			if err := vary(&sc, cluster, spec); err != nil {
				return nil, fmt.Errorf("variant %s: %w", sc.Name, err)
			}
			all = append(all, &sc)
		}
	}
	nameApart(all)
	return all, nil
}

// vary applies NAME:KEY=VALUE,... to a scenario, on top of v. Without a name, the changes are the name.
func vary(sc *scenarios.Scenario, v scenarios.Variation, spec string) error {
	name, changes, named := strings.Cut(spec, ":")
	if !named && strings.Contains(spec, "=") {
		changes = spec
	}
	sc.Name = strings.TrimSpace(name)
	for change := range strings.SplitSeq(changes, ",") {
		var number float64
		var err error
		switch key, value, _ := strings.Cut(change, "="); strings.ToLower(strings.TrimSpace(key)) {
		case "":
		case "hardware":
			v.Hardware, err = model.LookupProfile(value)
		case "scale":
			v.Scale, err = positive(key, value)
		case "nodes":
			number, err = positive(key, value)
			v.Nodes = int(math.Ceil(number))
		case "node-memory":
			v.NodeMemoryMB, err = mebibytes(key, value)
		case "node-cores":
			v.NodeCores, err = positive(key, value)
		default:
			if _, err = setting.LookupKey(key); err != nil {
				return fmt.Errorf("%w\na key may also be hardware, scale, nodes, node-memory or node-cores", err)
			}
			err = v.Settings.Parse(change)
		}
		if err != nil {
			return err
		}
	}
	return sc.Vary(v)
}

func positive(name, text string) (float64, error) {
	v, err := units.ParseNumber(text)
	if err == nil && v <= 0 {
		err = fmt.Errorf("%s must be above 0", name)
	}
	return v, err
}

// nameApart numbers the scenarios that share a name.
func nameApart(all []*scenarios.Scenario) {
	uses := map[string]int{}
	for _, sc := range all {
		uses[sc.Name]++
	}
	for i, sc := range all {
		if uses[sc.Name] > 1 || sc.Name == "" {
			sc.Name = strings.TrimSpace(fmt.Sprintf("%s (%d)", sc.Name, i+1))
		}
	}
}
