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
	"spillway/model/units"
	"spillway/model/words"
)

type recordFlags struct {
	out             string
	workloads, sets []string
	repeats, cases  int
}

func (l *lab) recordCommand() *cobra.Command {
	var f recordFlags
	cmd := &cobra.Command{
		Use:   "record --out DIR",
		Short: "Record workloads at Hadoop's defaults and over a seeded design of settings",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return l.record(cmd.Context(), f) },
	}
	f.register(cmd)
	cmd.Flags().StringArrayVar(&f.sets, "set", nil, "`KEY=VALUE` to hold fixed in every case")
	cmd.Flags().IntVar(&f.cases, "cases", 6, "configurations besides the defaults")
	return cmd
}

// register adds the flags that record and verify share.
func (f *recordFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "`folder` that gets a recording for each workload")
	flags.StringSliceVar(&f.workloads, "workload", nil, "`name` of a workload to run (default: all)")
	flags.IntVar(&f.repeats, "repeats", 3, "runs of each case")
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
}

func (l *lab) record(ctx context.Context, f recordFlags) error {
	if f.repeats < 1 || f.cases < 0 {
		return errors.New("--repeats must be at least 1, and --cases at least 0")
	}
	workloads, err := chooseWorkloads(f.workloads)
	if err != nil {
		return err
	}
	var fixed setting.Overrides
	for _, assignment := range f.sets {
		if err := fixed.Parse(assignment); err != nil {
			return err
		}
	}
	// Recording takes long, so all that can be refused is refused first.
	cases := make([][]recording.Case, len(workloads))
	for i, w := range workloads {
		if cases[i], err = designCases(w, f.cases, l.options.Seed, fixed); err != nil {
			return err
		}
		if err := checkReplaceable(filepath.Join(f.out, w.Name)); err != nil {
			return err
		}
	}
	r, err := rig.Open(ctx, l.options)
	if err != nil {
		return err
	}
	for i, w := range workloads {
		dir := filepath.Join(f.out, w.Name)
		err := l.replaceRecording(r, dir, func(draft string) ([]recording.Case, error) {
			return cases[i], l.measure(ctx, r, w, cases[i], f.repeats, draft)
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(l.stdout, "%s: %s\n", dir, summarize(cases[i]))
	}
	return nil
}

// designCases returns the defaults and n other cases, all with the fixed settings.
func designCases(w rig.Workload, n int, seed uint64, fixed setting.Overrides) ([]recording.Case, error) {
	cases := []recording.Case{{Role: roleDefault, Run: firstRun}}
	for _, settings := range rig.Design(w, n, seed) {
		cases = append(cases, recording.Case{Settings: settings})
	}
	for i := range cases {
		cases[i].Settings.Merge(fixed)
		if err := w.Check(cases[i].Settings); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// measure is [rig.Rig.Record] with a progress bar.
func (l *lab) measure(
	ctx context.Context, r *rig.Rig, w rig.Workload, cases []recording.Case, repeats int, dir string,
) error {
	bar := l.progress(w.Name, len(cases)*repeats)
	defer bar.Close()
	return r.Record(ctx, w, cases, rig.Plan{Repeats: repeats, Dir: dir, Done: func() { _ = bar.Add(1) }})
}

func summarize(cases []recording.Case) string {
	summary := words.Plural(len(cases), "case")
	var failed int
	for _, c := range cases {
		if c.Failure != "" {
			failed++
		}
	}
	if failed > 0 {
		summary += fmt.Sprintf(", %d out of memory", failed)
	}
	if defaults := cases[0]; defaults.Failure == "" {
		summary += fmt.Sprintf("; at the defaults, spills %s, map %s, job %s",
			units.FormatNumber(recording.Median(defaults.Map.Spills)),
			units.FormatSeconds(recording.Median(defaults.Map.Seconds)),
			units.FormatSeconds(recording.Median(defaults.JobSeconds)))
	}
	return summary
}
