package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"spillway/cmd/spillway/internal/render"
	"spillway/internal/runs"
	"spillway/internal/words"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
)

// The exit statuses.
const (
	exitDone        = 0
	exitBadInput    = 1
	exitBadUsage    = 2
	exitDiagnosed   = 3
	exitInterrupted = 130
)

// streams are a command's standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

func (s streams) warn(warnings ...string) {
	for _, w := range warnings {
		fmt.Fprintln(s.err, "warning:", render.Plain(w))
	}
}

// A failure is an error in the input or the settings. Any other error that
// reaches run comes from parsing the command line.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// A usageError is a wrong command line that only a command itself can notice.
type usageError struct{ error }

// action adapts a command's body, and marks its errors as failures.
func action(body func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := body(cmd.Context(), args)
		if _, usage := errors.AsType[usageError](err); err == nil || usage {
			return err
		}
		return failure{err}
	}
}

// hints name the flags that answer an error of the library, which knows of none.
var hints = []struct {
	cause error
	text  string
}{
	{sweep.ErrNoCluster, "give the job's history, or --nodes and --node-memory"},
	{scenarios.ErrHalfACluster, "give both --nodes and --node-memory"},
	{runs.ErrWhichJob, "name the job with --job"},
	{setting.ErrUnknown, "`spillway settings` lists those that the model uses"},
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot(streams{stdin, stdout, stderr})
	root.SetArgs(joinAssignments(args))
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "spillway: interrupted")
		return exitInterrupted
	}
	for line := range strings.Lines(strings.TrimSpace(err.Error())) {
		line = strings.TrimSpace(line)
		if line != "" {
			fmt.Fprintln(stderr, "spillway:", render.Plain(line))
		}
	}
	for _, hint := range hints {
		if errors.Is(err, hint.cause) {
			fmt.Fprintln(stderr, "spillway:", hint.text)
		}
	}
	if errors.Is(err, errDiagnosed) {
		return exitDiagnosed
	}
	if _, failed := errors.AsType[failure](err); failed {
		return exitBadInput
	}
	fmt.Fprintf(stderr, "Run `%s --help` for usage.\n", cmd.CommandPath())
	return exitBadUsage
}

func init() { cobra.EnableCommandSorting = false }

func newRoot(s streams) *cobra.Command {
	root := &cobra.Command{
		Use:   "spillway",
		Short: "Tune a Hadoop MapReduce job from one of its runs",
		Long: `Spillway predicts a MapReduce job under other settings from one of its runs,
recommends a configuration, and says why a job is slow or died.

INPUT is a built-in example, a scenario file, a file from a run (console counters,
.jhist, task log, configuration), a folder with one run's files, a history server's
URL for a job, or - for standard input.`,
		Example: `  spillway sweep terasort
  spillway sweep run.log --conf mapred-site.xml
  spillway sweep job.jhist`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(suggestFlag)
	root.AddCommand(
		sweepCommand(s), predictCommand(s), compareCommand(s), importCommand(s), checkCommand(s), fleetCommand(s),
		examplesCommand(s), settingsCommand(s), versionCommand(s),
	)
	return root
}

func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if _, notKey := setting.LookupKey(unknown.GetSpecifiedName()); notKey == nil && cmd.Flags().Lookup("set") != nil {
		return fmt.Errorf("%w; settings are given as --set %s=VALUE", err, unknown.GetSpecifiedName())
	}
	if near, ok := words.Closest(unknown.GetSpecifiedName(), names); ok {
		return fmt.Errorf("%w; did you mean --%s?", err, near)
	}
	return err
}

// joinAssignments puts "-D key = value" back together after the shell has split it.
func joinAssignments(args []string) []string {
	joined := []string{} // cobra takes nil to mean os.Args
	for _, arg := range args {
		n := len(joined)
		assigning := n > 1 && slices.Contains([]string{"-D", "--set", "--ran", "--grid"}, joined[n-2]) ||
			n > 0 && joined[n-1] != "-D" && strings.HasPrefix(joined[n-1], "-D")
		if assigning && (strings.HasPrefix(arg, "=") ||
			strings.HasSuffix(joined[n-1], "=") && !strings.HasPrefix(arg, "--")) {
			joined[n-1] += arg
		} else {
			joined = append(joined, arg)
		}
	}
	return joined
}

// arguments checks how many a command is given, and says what it wants.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, and was given %d", cmd.Name(), wanted, len(args))
		}
		return nil
	}
}
