package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spillway/internal/units"
	"spillway/plots"
)

func (l *lab) reportCommand() *cobra.Command {
	var chart string
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Print the figures of the stored runs, as Markdown; needs no Java",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return l.report(cmd.Context(), chart) },
	}
	cmd.Flags().StringVar(&chart, "chart", "", "new PNG `file` for predicted against measured job times")
	return cmd
}

// A table is rows of cells, the heading first.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// print writes the table as Markdown, unless it has no rows.
func (t table) print(w io.Writer) {
	if len(t) < 2 {
		return
	}
	for _, cells := range slices.Insert(t, 1, slices.Repeat([]string{"---"}, len(t[0]))) {
		fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
	}
	fmt.Fprintln(w)
}

func (l *lab) report(ctx context.Context, chart string) error {
	if _, err := os.Stat(l.results); err != nil {
		return fmt.Errorf("%w; run the lab from the top of the clone, or give --results", err)
	}
	heldOut, fitted, err := assessTimes(ctx, filepath.Join(l.results, "times"))
	if err != nil {
		return err
	}
	timesTable(heldOut, fitted).print(l.stdout)
	adviceTable(heldOut).print(l.stdout)
	cures, err := assessCures(ctx, filepath.Join(l.results, "cures"))
	if err != nil {
		return err
	}
	curesTable(cures).print(l.stdout)
	outcomes, err := safety.readOutcomes(ctx, l.results)
	if err != nil {
		return err
	}
	safetyTable(outcomes).print(l.stdout)
	if outcomes, err = suggestions.readOutcomes(ctx, l.results); err != nil {
		return err
	}
	suggestionsTable(outcomes).print(l.stdout)
	counts, err := assessCombiner(ctx, filepath.Join(l.results, "combiner"))
	if err != nil {
		return err
	}
	combinerTable(counts).print(l.stdout)
	if chart == "" {
		return nil
	}
	return drawTimes(heldOut, chart)
}

func assessTimes(ctx context.Context, dir string) (heldOut, fitted []*assessment, err error) {
	results, err := readResults(ctx, dir, timeStudies, repeats)
	for i := range results {
		a, err := assess(ctx, &results[i])
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("%s: %w", results[i].Dir, err)
		case a.advised:
			heldOut = append(heldOut, a)
		default:
			fitted = append(fitted, a)
		}
	}
	return heldOut, fitted, err
}

var figureRows = [numFigures]struct{ name, target string }{
	ownJob:        {"The imported run: job time", "3%"},
	ownMap:        {"The imported run: mean map", "3%"},
	ownReducer:    {"The imported run: mean reducer", "3%"},
	otherSettings: {"Job time at other settings", "5%"},
	otherCluster:  {"Job time on another cluster size", "10%"},
	otherTasks:    {"Job time with other reducers or splits", "10%"},
	logSettings:   {"From the console log alone: other settings", ""},
	logOthers:     {"From the console log alone: other clusters, reducers or splits", ""},
	gainError:     {"The advice's predicted gain against its real one, in points", "4%"},
	aboveBest:     {"The advice above the best of the grid and the rule of thumb", "2%"},
	repeatError:   {"For scale: one run against its own repeats", ""},
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func timesTable(heldOut, fitted []*assessment) (t table) {
	if len(heldOut)+len(fitted) == 0 {
		return nil
	}
	t.add("Error", "Target", "Never fitted", "Worst workload", "Fitted")
	summary := func(s sample) string {
		switch len(s) {
		case 0:
			return ""
		case 1:
			return percent(s[0])
		}
		return percent(s.median()) + " ± " + percent(s.medianError())
	}
	for f, row := range figureRows {
		judged, worst := byWorkload(heldOut, figure(f)), ""
		if len(judged) > 0 {
			worst = percent(slices.Max(judged))
		}
		t.add(row.name, row.target, summary(judged), worst, summary(byWorkload(fitted, figure(f))))
	}
	t.add("Runs inside their 90% interval", "80% to 97%", coverage(heldOut, false), "", coverage(fitted, false))
	t.add("The same beside a busy neighbour", "80% to 97%", coverage(heldOut, true), "", coverage(fitted, true))
	return t
}

func coverage(all []*assessment, busy bool) string {
	var inside, measured int
	for _, a := range all {
		if a.busy == busy {
			inside, measured = inside+a.inside, measured+a.measured
		}
	}
	if measured == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f%% of %d", 100*float64(inside)/float64(measured), measured)
}

func adviceTable(all []*assessment) (t table) {
	t.add("Study", "Advice", "As it is", "Advised", "Rule of thumb", "Best of the grid", "Real gain", "Predicted gain")
	for _, a := range all {
		if a.arm(rule.name) == nil {
			continue
		}
		seconds := func(names ...string) string {
			var medians sample
			for _, name := range names {
				if m := a.arm(name); m != nil {
					medians = append(medians, m.each(jobSeconds).median())
				}
			}
			if len(medians) == 0 {
				return ""
			}
			return units.FormatSeconds(slices.Min(medians))
		}
		changes, gain, predicted := "keep", "", ""
		if m := a.arm(advice); m != nil {
			changes, gain = m.changes.Titled(), percent(a.gain)+" ± "+percent(a.noise)
			predicted = fmt.Sprintf("%s (%s to %s)",
				percent(a.predictedGain), percent(a.gainInterval.Low), percent(a.gainInterval.High))
		}
		t.add(a.name, changes, seconds(asIs), seconds(advice), seconds(rule.name),
			seconds(smallBuffer.name, largeBuffer.name), gain, predicted)
	}
	return t
}

func drawTimes(all []*assessment, path string) error {
	var points []plots.Measurement
	for _, a := range all {
		points = append(points, a.points...)
	}
	if len(points) == 0 {
		return errors.New("no study that judges the model is complete, so there is nothing to draw")
	}
	image, _, err := plots.Accuracy("Job times on real YARN, predicted from each study's first run",
		"Other settings, clusters, reducers and splits, on workloads that were never fitted. Medians of three runs.",
		points).PNG(nil)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return fmt.Errorf("%w; remove it, or name a new file", err)
	}
	_, err = file.Write(image)
	return errors.Join(err, file.Close())
}
