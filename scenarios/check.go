package scenarios

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"spillway/internal/check"
	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios/internal/infer"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// sameInput is the share by which two runs' inputs may differ and count as one.
const sameInput = 0.02

// Checked is a scenario's prediction of a run that it was not made from.
type Checked struct {
	Settings setting.Settings // that the run is taken to have had
	Unknown  setting.KeySet   // those of them that are only guesses
	Figures  []check.Figure
	Warnings []string
	// Diagnoses are those of the run. One that died has no figures.
	Diagnoses []recommend.Diagnosis
	// Rerun is set where the scenario is one run too, and both succeeded.
	Rerun *Rerun
	// Cured is set where the scenario's run died and this one succeeded.
	Cured bool
}

// Check predicts a run. Its settings are those that it states, or else the given
// ones, or else the scenario's.
func (s *Scenario) Check(run *runs.Run, given setting.Overrides) (Checked, error) {
	facts, _ := infer.Facts(run, 0, given)
	c := Checked{
		Settings: facts.Current, Unknown: facts.Unknown(),
		Diagnoses: recommend.Diagnose(sweep.Problem{Job: &s.Job, Memory: facts, SafetyOnly: true}),
	}
	c.Cured = s.Memory.Run.Outcome.Died() && facts.Run.Outcome == memory.Succeeded
	switch {
	case facts.Run.Outcome.Died():
		return c, nil
	case !run.Totals.Has(runs.MapOutputRecords):
		return Checked{}, runs.Fault(run.Source, "has no map counters to check against",
			"give the counters or history of a finished run")
	case len(s.Job.Maps) == 0 && c.Cured:
		return c, nil
	case len(s.Job.Maps) == 0:
		return Checked{}, fmt.Errorf(
			"no map of %s finished, so nothing can be predicted from it; give a run that succeeded", s.Name)
	}
	changes := run.Conf.Settings
	if run.Reducers != runs.Unknown {
		changes.Set(setting.Reducers, float64(run.Reducers))
	}
	if !setting.RecordPercent.In(s.Job.Hadoop) {
		changes.Keys &^= setting.Keys(setting.RecordPercent)
	}
	if clash := changes.Keys & given.Keys & changes.Values.Diff(&given.Values); clash != 0 {
		k := clash.First()
		return Checked{}, fmt.Errorf("%s was run with %s=%s, not %s; leave that setting out",
			run.Source, k, changes.Values.Text(k), given.Values.Text(k))
	}
	changes.Merge(given)
	changed, err := s.changed(changes)
	settings := changed.Current
	if err != nil {
		return Checked{}, fmt.Errorf("%s cannot be predicted from %s: %w", run.Source, s.Name, err)
	}
	job, moved := s.onClusterOf(run, &settings)
	c.Settings, c.Unknown, c.Warnings = settings, changed.Unknown(), slices.Concat(run.Warnings, moved)
	c.Figures = check.Figures(job, settings, run)
	// Counters that lack something for a scenario of their own can still be checked.
	if second, err := Import(Options{Ran: given, Hadoop: s.Job.Hadoop}, run); err == nil {
		c.Diagnoses = recommend.Diagnose(second.Problem())
		before, after := &s.Memory.Run, &second.Memory.Run
		c.Rerun = s.rerun(second, job, (before.Shown&after.Shown|given.Keys)&after.Settings.Diff(&before.Settings))
		if c.Rerun == nil && s.isOneTimedRun() && second.isOneTimedRun() {
			c.Warnings = append(c.Warnings, "The two runs differ too much in their data to say which was better.")
		}
	}
	if !changes.Keys.Has(setting.SortMB) {
		c.Warnings = append(c.Warnings,
			"The second run does not state mapreduce.task.io.sort.mb, so it is taken to be unchanged.")
	}
	maps := s.Job.Predict(settings).Map
	if run.Maps > 0 && !run.OneTask && math.Abs(float64(run.Maps-maps.Tasks)) > sameInput*float64(maps.Tasks) {
		c.Warnings = append(c.Warnings, fmt.Sprintf("The run had %s and the scenario has %d. "+
			"If it had other splits, give their size with --set split=SIZE.", words.Plural(run.Maps, "map"), maps.Tasks))
	}
	emitted, expected := run.Totals.Float(runs.MapOutputRecords), maps.Counters.OutputRecords
	if math.Abs(emitted-expected) > sameInput*expected {
		c.Warnings = append(c.Warnings, fmt.Sprintf("The run's maps emitted %s records and the scenario's emit %s, "+
			"so the errors include a change of input, or of job.",
			units.FormatCount(emitted), units.FormatCount(expected)))
	}
	return c, nil
}

// onClusterOf returns the job on the nodes that a run shows, with a warning if they are not the scenario's.
func (s *Scenario) onClusterOf(run *runs.Run, ran *setting.Settings) (*model.Job, []string) {
	seen, _ := infer.Cluster(run, ran)
	own, moved := s.Job.Cluster, *s
	if !seen.Known() || s.Job.Formulas == model.PaperFormulas ||
		moved.resize(Variation{Nodes: seen.Nodes, NodeMemoryMB: seen.NodeMemoryMB}) != nil {
		return &s.Job, nil
	}
	c := &moved.Job.Cluster
	c.ShareMB, c.OverheadSeconds = seen.ShareMB, cmp.Or(c.OverheadSeconds, seen.OverheadSeconds)
	if own.Nodes == c.Nodes && own.MemoryMB(ran) == c.MemoryMB(ran) {
		return &moved.Job, nil
	}
	describe := func(c *model.Cluster) string {
		return fmt.Sprintf("%s with %s for its tasks", words.Plural(c.Nodes, "node"),
			units.FormatBytes(float64(c.MemoryMB(ran))*units.MiB))
	}
	warning := "The run had " + describe(c) + ", so the prediction uses those."
	if own.Known() {
		warning += " The scenario has " + describe(&own) + "."
	}
	return &moved.Job, []string{warning}
}
