package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/present"
	"spillway/scenarios"
)

func examplesCommand(s streams) *cobra.Command {
	var format formatFlags
	cmd := &cobra.Command{
		Use:   "examples [NAME]",
		Short: "List the built-in scenarios, or print one to start from",
		Example: `  spillway examples
  spillway examples terasort > job.yaml`,
		Args:              arguments(0, 1, "at most one NAME"),
		ValidArgsFunction: cobra.FixedCompletions(scenarios.ExampleNames(), cobra.ShellCompDirectiveNoFileComp),
		RunE: action(func(_ context.Context, args []string) error {
			if len(args) == 0 {
				report, err := present.Examples()
				if err != nil {
					return err
				}
				return format.print(s, report)
			}
			text, ok := scenarios.Example(args[0])
			if !ok {
				return fmt.Errorf("there is no example %q; choose one of %s", args[0], strings.Join(scenarios.ExampleNames(), ", "))
			}
			_, err := s.out.Write(text)
			return err
		}),
	}
	format.register(cmd, "examples")
	format.table.value = "examples"
	return cmd
}

func settingsCommand(s streams) *cobra.Command {
	var format formatFlags
	cmd := &cobra.Command{
		Use:     "settings",
		Short:   "List the settings that the model uses, with all their names",
		Example: "  spillway settings",
		Args:    arguments(0, 0, "no arguments"),
		RunE:    action(func(context.Context, []string) error { return format.print(s, present.Settings()) }),
	}
	format.register(cmd, "settings")
	format.table.value = "settings"
	return cmd
}

func versionCommand(s streams) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  spillway version",
		Args:    arguments(0, 0, "no arguments"),
		RunE: action(func(context.Context, []string) error {
			_, err := fmt.Fprintf(s.out, "spillway %s (scenario format %d)\n", version(), scenarios.FormatVersion)
			return err
		}),
	}
}

// release is set by the linker in a release build.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return strings.Trim(info.Main.Version, "()")
	}
	return release
}
