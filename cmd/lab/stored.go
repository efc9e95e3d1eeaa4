package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"spillway/cmd/lab/internal/journal"
	"spillway/internal/runs"
	"spillway/internal/runs/load"
	"spillway/model/setting"
	"spillway/scenarios"
)

// A result is the stored runs of a study.
type result struct {
	*study
	*journal.Journal
	arms []measured // the job as it is comes first
}

// A measured arm has a run for each repeat.
type measured struct {
	journal.Entry // of the first
	changes       setting.Overrides
	runs          []*runs.Run
}

// readResults reads the studies that are complete.
func readResults(ctx context.Context, dir string, studies []study, rounds int) (all []result, err error) {
	for i := range studies {
		r := result{study: &studies[i]}
		if r.Journal, err = journal.Open(filepath.Join(dir, r.name)); err != nil {
			return nil, err
		}
		for _, e := range r.Entries {
			if err := r.read(ctx, e); err != nil {
				return nil, fmt.Errorf("%s: %w", r.Folder(e.Arm, e.Repeat), err)
			}
		}
		lacksRuns := func(m measured) bool { return len(m.runs) < rounds }
		if len(r.arms) > len(r.study.arms) && !slices.ContainsFunc(r.arms, lacksRuns) {
			all = append(all, r)
		}
	}
	return all, nil
}

// read adds a run. All but the first are stored without a configuration, so they get the first's.
func (r *result) read(ctx context.Context, e journal.Entry) error {
	in, err := load.Open(ctx, r.Folder(e.Arm, e.Repeat), load.Options{})
	if err != nil {
		return err
	}
	if r.arm(e.Arm) == nil {
		m := measured{Entry: e}
		for _, p := range e.Pasted {
			if err := m.changes.Parse(p.String()); err != nil && !errors.Is(err, setting.ErrNotModelled) {
				return err
			}
		}
		r.arms = append(r.arms, m)
	}
	m := r.arm(e.Arm)
	m.runs = append(m.runs, in.Run)
	in.Run.Conf = r.arms[0].runs[0].Conf
	in.Run.Conf.Settings.Merge(m.changes)
	return nil
}

func (r *result) arm(name string) *measured {
	if i := slices.IndexFunc(r.arms, func(m measured) bool { return m.Arm == name }); i >= 0 {
		return &r.arms[i]
	}
	return nil
}

// predict forecasts an arm from a scenario, with the flags that a user would give for its cluster.
func (r *result) predict(sc scenarios.Scenario, m *measured) (*scenarios.Forecast, error) {
	var v scenarios.Variation
	own := r.arms[0].Shape
	if m.Nodes != own.Nodes {
		v.Nodes = m.Nodes
	}
	if m.NodeMB != own.NodeMB {
		v.NodeMemoryMB = m.NodeMB
	}
	if err := sc.Vary(v); err != nil {
		return nil, err
	}
	return sc.Predict(m.changes)
}

func jobSeconds(run *runs.Run) float64 { return run.Finished.Sub(run.Submitted).Seconds() }

// each returns a figure of every repeat.
func (m *measured) each(figure func(*runs.Run) float64) (all sample) {
	for _, run := range m.runs {
		all = append(all, figure(run))
	}
	return all
}
