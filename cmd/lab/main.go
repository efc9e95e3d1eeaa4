// Lab runs jobs on a real YARN cluster, and holds Spillway against them.
// docs/lab.md describes it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// A lab is what the commands share.
type lab struct {
	args           []string
	home, results  string
	stdout, stderr io.Writer
}

// run returns the exit status: 0 done, 1 failed, 2 wrong usage.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	l := &lab{args: args, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:           "lab",
		Short:         "Run jobs on a real YARN cluster, and hold Spillway against them",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	flags := root.PersistentFlags()
	flags.StringVar(&l.home, "work", defaultHome(), "`folder` for Hadoop and the cluster's data")
	flags.StringVar(&l.results, "results", filepath.Join("cmd", "lab", "testdata"), "`folder` of the stored runs")
	root.AddCommand(
		l.shellCommand(), l.timesCommand(), l.curesCommand(), l.campaignCommand(&safety),
		l.campaignCommand(&suggestions), l.combinerCommand(), l.reportCommand(), l.fitCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	status := 2 // until cobra has accepted the command line
	root.PersistentPreRun = func(*cobra.Command, []string) { status = 1 }
	err := root.ExecuteContext(ctx)
	if exit, ok := err.(*exec.ExitError); ok && exit.Exited() { //nolint:errorlint // a bare one has had its say
		return exit.ExitCode()
	}
	if ctx.Err() != nil {
		err = errors.New("stopped; the same command resumes")
	}
	if err != nil {
		fmt.Fprintln(stderr, "lab:", err)
		return status
	}
	return 0
}

func defaultHome() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "spillway-lab")
}
