// Package workload defines the jobs that the lab runs: their code, their input and their
// command lines.
package workload

import (
	"bufio"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"spillway/cmd/lab/internal/yarn"
	"spillway/internal/units"
	"spillway/sweep/export"
)

// Java holds the source of the lab's own programs.
//
//go:embed java
var Java embed.FS

// Input is the HDFS folder that every job reads.
const Input = "/input"

// A Workload is a job with its input.
type Workload struct {
	// Program is what stands before the options on the command line, and Arguments after.
	Program, Arguments string
	// Settings are made on the command line. InCode is for the lab's own driver to make.
	Settings, InCode []export.Property
	Input            Source
}

// A Source puts an input in place.
type Source func(context.Context, *yarn.Cluster) error

// CommandLine returns what a user would type, with some configuration pasted after the job's own.
func (w *Workload) CommandLine(pasted export.Config) string {
	words := []string{"hadoop jar", w.Program}
	for _, c := range []export.Config{{Properties: w.Settings}, pasted} {
		words = append(words, strings.TrimSpace(c.Flags()))
	}
	words = append(words, w.Arguments)
	for _, p := range w.InCode {
		words = append(words, "'"+p.String()+"'")
	}
	return strings.Join(words, " ")
}

// With returns the workload with more settings of its own.
func (w Workload) With(keysAndValues ...string) Workload {
	w.Settings = slices.Concat(w.Settings, yarn.Properties(keysAndValues...))
	return w
}

const paths = Input + " " + yarn.Output

func example(name string, input Source) Workload {
	return Workload{Program: `"$EXAMPLES_JAR" ` + name, Arguments: paths, Input: input}
}

// own returns one of the programs of java/Driver.java.
func own(name string, input Source) Workload {
	return Workload{Program: `"$LAB_JAR"`, Arguments: name + " " + paths, Input: input}
}

const clearInput = "hadoop fs -rm -r -f " + Input + " && "

func teraGen(rows int) Source {
	return func(ctx context.Context, c *yarn.Cluster) error {
		return c.Do(ctx, fmt.Sprintf(clearInput+`hadoop jar "$EXAMPLES_JAR" teragen %d %s && sync`, rows, Input))
	}
}

// generated returns an input of seeded lines, in files of the given sizes.
func generated(format lineFormat, filesMB ...float64) Source {
	return uploaded(len(filesMB), func(file int, out *bufio.Writer) (err error) {
		var line []byte
		s := newSource(file)
		for written := 0; float64(written) < filesMB[file]*units.MiB && err == nil; written += len(line) {
			line = append(format(line[:0], s), '\n')
			_, err = out.Write(line)
		}
		return err
	})
}

func uploaded(files int, write func(file int, out *bufio.Writer) error) Source {
	return func(ctx context.Context, c *yarn.Cluster) error {
		dir, err := os.MkdirTemp(c.TempDir(), "input-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		for i := range files {
			file, err := os.Create(filepath.Join(dir, fmt.Sprintf("part-%02d", i)))
			if err != nil {
				return err
			}
			out := bufio.NewWriterSize(file, units.MiB)
			if err := errors.Join(write(i, out), out.Flush(), file.Close()); err != nil {
				return err
			}
		}
		// Sync, so that the disk is not still busy when the first job is timed.
		return c.Do(ctx, clearInput+`hadoop fs -put "$1" `+Input+` && rm -r "$1" && sync`, dir)
	}
}
