package main

import (
	"context"
	"fmt"
	"path/filepath"

	"spillway/cmd/lab/internal/recording"
	"spillway/model/setting"
	"spillway/scenarios"
)

// A stored recording is one workload's cases, and the scenario that a user would
// get from its first run alone.
type stored struct {
	name     string
	scenario *scenarios.Scenario
	cases    []recording.Case
}

// readStored reads every recording in the folders.
func readStored(ctx context.Context, dirs ...string) (all []stored, err error) {
	for _, dir := range dirs {
		files, _ := filepath.Glob(filepath.Join(dir, "*", recording.CasesFile)) // a bad pattern finds none
		if len(files) == 0 {
			return nil, fmt.Errorf("%s holds no recording; give a folder that `lab record` or `lab verify` wrote", dir)
		}
		for _, file := range files {
			folder := filepath.Dir(file)
			s := stored{name: filepath.Base(folder)}
			if s.cases, err = recording.Read(folder); err != nil {
				return nil, err
			}
			if s.scenario, err = scenarios.Load(ctx, scenarios.Options{}, filepath.Join(folder, firstRun)); err != nil {
				return nil, err
			}
			all = append(all, s)
		}
	}
	return all, nil
}

// firstRun is the folder of the run that a user would hold.
const firstRun = "run-a"

// settings returns all that a case ran with.
func (s *stored) settings(c *recording.Case) setting.Settings {
	return c.Settings.Apply(s.scenario.Job.FittedAt)
}
