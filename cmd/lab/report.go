package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/stat"

	"spillway/cmd/lab/internal/recording"
	"spillway/cmd/lab/internal/rig"
	"spillway/model/units"
	"spillway/plots"
)

func (l *lab) reportCommand() *cobra.Command {
	var chart string
	cmd := &cobra.Command{
		Use:     "report DIR",
		Short:   "Print the figures of a stored verification, as Markdown; needs no Java",
		Example: "  lab report cmd/lab/testdata/verify --chart accuracy.png",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return l.report(cmd.Context(), args[0], chart) },
	}
	cmd.Flags().StringVar(&chart, "chart", "", "new PNG `file` for predicted against measured job times")
	return cmd
}

func (l *lab) report(ctx context.Context, dir, chart string) error {
	all, err := readStored(ctx, dir)
	if err != nil {
		return err
	}
	a, err := assess(all)
	if err != nil {
		return err
	}
	fmt.Fprint(l.stdout, a.markdown())
	if chart == "" {
		return nil
	}
	title := "From one run, job times are predicted within a median of " +
		units.FormatPercent(recording.Median(a.jobErrors))
	image, _, err := plots.Accuracy(title,
		"Real Hadoop on one machine. Each point is the median of a configuration's repeats.", a.points).PNG(nil)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(chart, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return fmt.Errorf("%w; remove it, or name a new file", err)
	}
	_, err = file.Write(image)
	return errors.Join(err, file.Close())
}

func (a *assessment) markdown() string {
	var b strings.Builder
	row := func(cells ...string) { fmt.Fprintf(&b, "| %s |\n", strings.Join(cells, " | ")) }
	percent := func(share float64) string {
		if math.IsNaN(share) {
			return ""
		}
		return units.FormatPercent(share)
	}
	row("Workload", "Recommendation", "Defaults", "Recommended", "Fewest spills",
		"Best of grid", "Gain ± noise", "Predicted gain")
	row("---", "---", "--:", "--:", "--:", "--:", "--:", "--:")
	slower := 0
	for i := range a.verdicts {
		v := &a.verdicts[i]
		row(v.cells()...)
		if v.slower() {
			slower++
		}
	}
	median := func(errors []float64) string { return percent(recording.Median(errors)) }
	b.WriteString("\n")
	row("Figure", "Spillway", "Beside it")
	row("---", "--:", "---")
	row("Recommendations that failed, or were slower beyond noise", fmt.Sprintf("%d of %d", slower, len(a.verdicts)), "")
	row("Mean job time above the best of the grid",
		percent(a.meanOverBest(func(v *verdict) float64 { return v.recommended })),
		fmt.Sprintf("defaults %s, fewest spills %s", percent(a.meanOverBest(func(v *verdict) float64 { return v.defaults })),
			percent(a.meanOverBest(func(v *verdict) float64 { return v.fewestSpills }))))
	row("Median error of map time", median(a.mapErrors), "the 2011 paper's model "+median(a.reportMapErrors))
	row("Median error of job time", median(a.jobErrors), "a repeat lies "+median(a.repeatNoise)+" from the others")
	row("Mean error of maps' spilled records", percent(stat.Mean(a.spillErrors, nil)),
		"the 2011 paper's model "+percent(stat.Mean(a.reportSpillErrors, nil)))
	row("Measured times inside their 90% interval", percent(float64(a.inside)/float64(a.measured)),
		fmt.Sprintf("of %d, in %d configurations", a.measured, len(a.points)))
	return b.String()
}

func (v *verdict) cells() []string {
	name, advice, predicted, fewest := v.name, "keep the defaults", "", ""
	if w, err := rig.LookupWorkload(name); err == nil && w.HeldOut {
		name += " (held out)"
	}
	if v.advice.Keys != 0 {
		advice = v.advice.String()
		predicted = fmt.Sprintf("%s (%s to %s)", units.FormatPercent(v.predictedGain),
			units.FormatPercent(v.predictedInterval.Low), units.FormatPercent(v.predictedInterval.High))
	}
	if v.failed {
		advice = "ran out of memory"
	}
	if v.fewestSpills > 0 {
		fewest = units.FormatSeconds(v.fewestSpills)
	}
	return []string{
		name, advice, units.FormatSeconds(v.defaults), units.FormatSeconds(v.recommended),
		fewest, units.FormatSeconds(v.bestOfGrid),
		units.FormatPercent(v.gain()) + " ± " + units.FormatPercent(v.noise), predicted,
	}
}
