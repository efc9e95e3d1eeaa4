// Lab runs real Hadoop to record what jobs do and to check Spillway against it.
// docs/lab.md describes it.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"spillway/cmd/lab/internal/rig"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// A lab is what the commands share.
type lab struct {
	options        rig.Options
	stdout, stderr io.Writer
}

// run returns the exit status: 0 done, 1 failed, 2 wrong usage.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	l := &lab{stdout: stdout, stderr: stderr}
	root := l.rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	status := 2 // until cobra has accepted the command line
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateRequiredFlags()
		if err == nil {
			status = 1
		}
		return err
	}
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(stderr, "lab:", err)
		return status
	}
	return 0
}

func (l *lab) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "lab",
		Short:         "Run real Hadoop to record jobs and check Spillway",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	flags := root.PersistentFlags()
	flags.StringVar(&l.options.Jars, "jars", "",
		"`folder` that holds Hadoop's client jars (default: ask \"hadoop classpath\")")
	flags.StringVar(&l.options.WorkDir, "work", defaultWorkDir(), "`folder` for the driver, inputs and running jobs")
	flags.Float64Var(&l.options.Scale, "scale", 1, "multiplies the size of every input")
	flags.Uint64Var(&l.options.Seed, "seed", 1, "seed of the inputs and of the settings tried")
	root.AddCommand(
		l.recordCommand(),
		l.verifyCommand(),
		l.reportCommand(),
		l.fitCommand(),
		l.workloadsCommand(),
	)
	return root
}

func defaultWorkDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "spillway-lab")
}
