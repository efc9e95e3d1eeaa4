package rig

import (
	"context"
	"fmt"

	"spillway/model/setting"
)

// Run runs w once under w.Settings(changes). Unless keepDir is empty, it writes
// the job's counters.txt, job.jhist and job_conf.xml there.
//
// A job that does not fit its heap gives [ErrOutOfMemory]. It is also an error if
// the job's output differs from that of the workload's first run on this rig.
func (r *Rig) Run(ctx context.Context, w Workload, changes setting.Overrides, keepDir string) (Measurement, error) {
	if err := w.Check(changes); err != nil {
		return Measurement{}, err
	}
	input, err := r.input(w)
	if err != nil {
		return Measurement{}, fmt.Errorf("%s: generating input: %w", w.Name, err)
	}
	m, err := r.driver.run(ctx, job{w, w.Settings(changes), input, keepDir}, "-XX:SharedArchiveFile="+r.driver.archive)
	if err != nil {
		return Measurement{}, fmt.Errorf("%s: %w", w.Name, err)
	}
	if first, ok := r.outputs[w.Name]; ok && m.Output != first {
		return Measurement{}, fmt.Errorf("%s: the settings changed the job's output from %+v to %+v", w.Name, first, m.Output)
	}
	r.outputs[w.Name], r.platform = m.Output, m.Platform
	return m, nil
}
