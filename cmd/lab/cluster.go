package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"spillway/cmd/lab/internal/workload"
	"spillway/cmd/lab/internal/yarn"
)

// A cluster runs the experiments' jobs.
type cluster interface {
	Reshape(context.Context, yarn.Shape) error
	Load(context.Context, *workload.Workload) error
	Run(ctx context.Context, commandLine string) (*yarn.Job, error)
}

type realCluster struct{ *yarn.Cluster }

// Load puts a workload's input in place.
func (c realCluster) Load(ctx context.Context, w *workload.Workload) error {
	return w.Input(ctx, c.Cluster)
}

func (l *lab) hadoopHome() (yarn.Home, error) {
	dir, err := filepath.Abs(l.home)
	return yarn.Home(dir), err
}

// onCluster does some work on a new cluster. For that, the lab fetches what it needs and then
// starts itself again, confined.
func (l *lab) onCluster(ctx context.Context, shape yarn.Shape, work func(realCluster) error) (err error) {
	home, err := l.hadoopHome()
	if err != nil {
		return err
	}
	if !yarn.Confined() {
		return l.confine(ctx, home)
	}
	fmt.Fprintln(l.stderr, "Starting HDFS, YARN and the history server")
	c, err := yarn.Start(ctx, home, shape, workload.Java)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Stop()) }()
	return work(realCluster{c})
}

func (l *lab) confine(ctx context.Context, home yarn.Home) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := home.Fetch(ctx); err != nil {
		return err
	}
	cmd := home.Confine(ctx, self, l.args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, l.stdout, l.stderr
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == yarn.InUse {
		return fmt.Errorf("another lab is using %s; wait for it, or choose another --work", home)
	}
	return err
}

func (l *lab) shellCommand() *cobra.Command {
	shape := oneNode(6)
	cmd := &cobra.Command{
		Use:     "shell SCRIPT",
		Short:   "Run a shell script of your own on a new cluster",
		Example: `  lab shell 'hadoop jar "$EXAMPLES_JAR" pi 2 100'`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if shape.Nodes < 1 || shape.Nodes > 8 || shape.NodeMB < 3<<10 {
				return errors.New("give 1 to 8 nodes of at least 3072 MiB, which hold a master and a task")
			}
			return l.onCluster(cmd.Context(), shape, func(c realCluster) error {
				script := c.Shell(cmd.Context(), args[0])
				script.Stdin, script.Stdout, script.Stderr = os.Stdin, l.stdout, l.stderr
				return script.Run()
			})
		},
	}
	cmd.Flags().IntVar(&shape.Nodes, "nodes", shape.Nodes, "node managers")
	cmd.Flags().IntVar(&shape.NodeMB, "node-mb", shape.NodeMB, "memory of each")
	return cmd
}
