package main

import (
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"spillway/cmd/lab/internal/rig"
)

func (l *lab) workloadsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "workloads",
		Short: "List the workloads",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			table := tabwriter.NewWriter(l.stdout, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "NAME\tMAPS\tREDUCERS\tUSE\tABOUT")
			for _, w := range rig.Workloads() {
				use := "fitting"
				if w.HeldOut {
					use = "held out"
				}
				fmt.Fprintf(table, "%s\t%d\t%d\t%s\t%s\n", w.Name, w.Maps(), w.Base.Values.Reducers, use, w.About)
			}
			return table.Flush()
		},
	}
}

// chooseWorkloads returns the named workloads, once each, or all if none is named.
func chooseWorkloads(names []string) ([]rig.Workload, error) {
	if len(names) == 0 {
		return rig.Workloads(), nil
	}
	var chosen []rig.Workload
	for i, name := range names {
		w, err := rig.LookupWorkload(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names[:i], name) {
			chosen = append(chosen, w)
		}
	}
	return chosen, nil
}
