// Package rig runs real Hadoop jobs on one machine and measures them.
//
// [Open] finds Hadoop and builds the Java driver. A [Workload] is a program, a
// seeded input and base settings. [Rig.Run] runs one under one configuration, in
// a fresh JVM and one task at a time; [Rig.Record] repeats that over many
// configurations and fills in a recording. [Design] proposes configurations.
package rig

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
)

// Options say where a rig works and what data it works on.
type Options struct {
	Jars    string  // a folder that holds Hadoop's client jars; empty asks `hadoop classpath`
	WorkDir string  // keeps the driver and the inputs between runs
	Scale   float64 // multiplies the size of every input
	Seed    uint64
}

// A Rig runs jobs. It is not for concurrent use: jobs would disturb each other's times.
type Rig struct {
	options  Options
	driver   driver
	platform Platform
	inputs   map[string]string // folder, by workload
	outputs  map[string]Output // of the first run, by workload
}

// Open prepares a rig. The first time in a work folder, that takes some seconds.
func Open(ctx context.Context, options Options) (*Rig, error) {
	if !(options.Scale > 0 && options.Scale <= maxScale) {
		return nil, fmt.Errorf("the scale is %g; it must be above 0 and at most %d", options.Scale, maxScale)
	}
	jars, err := findJars(ctx, options.Jars)
	if err != nil {
		return nil, err
	}
	if options.WorkDir, err = filepath.Abs(options.WorkDir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(options.WorkDir, 0o755); err != nil {
		return nil, err
	}
	d, err := buildDriver(ctx, options.WorkDir, jars)
	if err != nil {
		return nil, err
	}
	return &Rig{options: options, driver: d, inputs: map[string]string{}, outputs: map[string]Output{}}, nil
}

// maxScale stops a slip of the finger from filling the disk.
const maxScale = 100

// Platform returns what the latest job ran on.
func (r *Rig) Platform() Platform { return r.platform }
