package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/present"
	"spillway/model/setting"
	"spillway/plots"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// chartFlags choose what the main charts show.
type chartFlags struct {
	axes, title, size string
	show              []string
}

func (f *chartFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.axes, "axes", "",
		"the main chart's settings: `KEY,KEY` for a surface, or one for a curve (default buffer,factor)")
	cmd.Flags().StringVar(&f.title, "title", "", "the main chart's title, as `TEXT`")
	cmd.Flags().StringVar(&f.size, "size", "", "the main chart's size in pixels, as `WxH`")
	complete(cmd, "axes", completeKeys(""))
}

// registerShow adds the one flag that compare lacks.
func (f *chartFlags) registerShow(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.show, "show", nil,
		"a `QUANTITY` to chart: cost, spills, merge-passes, spilled-records, disk or one of the paper's; repeatable")
	complete(cmd, "show", cobra.FixedCompletions(sweep.QuantityNames(), cobra.ShellCompDirectiveNoFileComp))
}

// A chartPlan is the flags, parsed.
type chartPlan struct {
	axes       []setting.Key
	quantities []sweep.Quantity
	title      string
	size       plots.Size
}

func (f *chartFlags) parse() (plan chartPlan, err error) {
	plan.title = f.title
	for name := range strings.FieldsFuncSeq(f.axes, func(r rune) bool { return r == ',' }) {
		k, err := setting.LookupKey(name)
		if err != nil {
			return plan, err
		}
		plan.axes = append(plan.axes, k)
	}
	if len(plan.axes) > 2 || len(plan.axes) == 2 && plan.axes[0] == plan.axes[1] {
		return plan, usageError{fmt.Errorf("--axes takes one setting or two different ones, as in buffer,threshold; "+
			"it was given %q", f.axes)}
	}
	for _, name := range f.show {
		q, fault := sweep.ParseQuantity(strings.TrimSpace(name))
		if !slices.ContainsFunc(plan.quantities, func(known sweep.Quantity) bool { return known.Name == q.Name }) {
			plan.quantities = append(plan.quantities, q)
		}
		err = errors.Join(err, fault)
	}
	if plan.quantities == nil {
		plan.quantities = []sweep.Quantity{{}}
	}
	if f.size != "" {
		var fault error
		plan.size, fault = parseSize(f.size)
		err = errors.Join(err, fault)
	}
	if err != nil {
		return plan, usageError{err}
	}
	return plan, nil
}

func parseSize(text string) (plots.Size, error) {
	w, h, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(text), "x")
	width, _ := strconv.Atoi(w) // what is no number is out of range below
	height, _ := strconv.Atoi(h)
	least, most := plots.SmallestSize, plots.LargestSize
	if width < least.Width || height < least.Height || width > most.Width || height > most.Height {
		return plots.Size{}, fmt.Errorf("--size is %q; write it like 1600x1000, from %dx%d to %dx%d", text,
			least.Width, least.Height, most.Width, most.Height)
	}
	return plots.Size{Width: width, Height: height}, nil
}

// evaluate works out each quantity's surface and curve. One key alone gives only a curve. The user's own
// grid gives one too, if it has one axis, or two of which one has few values.
func (plan chartPlan) evaluate(ctx context.Context, pool sweep.Pool, r *recommend.Result) (present.Charts, error) {
	charts, around := present.Charts{Title: plan.title, Size: plan.size}, r.Centre().Settings
	x, y := r.SurfaceAxes()
	along, curved := r.CurveAxis()
	switch len(plan.axes) {
	case 1:
		along, curved = plan.axes[0], true
	case 2:
		x, y = plan.axes[0], plan.axes[1]
	}
	for _, q := range plan.quantities {
		if len(plan.axes) != 1 {
			surface, err := pool.Surface(ctx, r.Space, q, around, x, y)
			if err != nil {
				return charts, err
			}
			charts.Surfaces = append(charts.Surfaces, surface)
		}
		if curved {
			curve, err := pool.Curve(ctx, r.Space, q, around, along)
			if err != nil {
				return charts, err
			}
			charts.Curves = append(charts.Curves, curve)
		}
	}
	return charts, nil
}
