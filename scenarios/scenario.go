// Package scenarios turns what a user has into a job that can be predicted and tuned.
//
// There are three ways to get a [Scenario]:
//
//   - [Load] takes anything that the command line does: an example's name, a
//     scenario file, or the files or address of a run.
//   - [Import] takes runs that package load has read. It groups their tasks, works
//     out the settings that they leave unstated, and calibrates the costs.
//   - [Parse] reads a scenario file, which [Scenario.Marshal] writes.
//
// All three return a valid scenario or an error that says where and what to do. Then
// [Scenario.Predict] judges one configuration, and [Scenario.Problem] states the
// problem that package recommend solves.
package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"spillway/internal/runs"
	"spillway/internal/runs/load"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios/internal/infer"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// A Scenario is a job to predict.
type Scenario struct {
	Name   string
	About  string
	Origin Origin
	// Job is what was inferred of the job. Memory holds what its run showed, and its
	// current settings.
	Job    model.Job
	Memory memory.Facts

	caveats         []infer.Caveat
	notes, warnings []string // the file's own text
	unstored        []string // warnings about the files that were read, or about a variation
	format1         format1
}

// Origin says where a scenario's figures come from.
type Origin uint8

// A StandIn has real settings and an invented job, so it can only be judged on safety.
const (
	MadeUp Origin = iota
	Measured
	StandIn
)

var originNames = []string{MadeUp: "made-up", Measured: "measured", StandIn: "stand-in"}

func (o Origin) String() string { return originNames[o] }

// Options add what an input leaves out.
type Options struct {
	load.Options
	Ran      setting.Overrides // settings that the run was made with
	Hadoop   setting.Version
	Hardware model.Hardware // only a history's phases, or a run too quick for it, overrule its disk
	// MapGroups is the most groups that a history's maps are put in, or 0 for 64. Fewer are quicker, and rougher.
	MapGroups int
}

// Load reads one scenario, or any number of runs of one job.
func Load(ctx context.Context, opts Options, inputs ...string) (*Scenario, error) {
	var observed []*runs.Run
	var name string
	for _, input := range inputs {
		in, err := open(ctx, input, opts.Options)
		switch {
		case err != nil:
			return nil, err
		case in.Run != nil:
			observed, name = append(observed, in.Run), in.Name
		case len(inputs) > 1:
			return nil, runs.Fault(input, "is a scenario, which cannot be joined with other inputs",
				"give the runs' own files")
		case opts.Maps > 0:
			return nil, runs.Fault(input, "is a scenario, which states its own maps",
				"edit the tasks in its maps")
		default:
			s, err := Parse(input, in.Text, opts)
			if err == nil {
				s.Name = cmp.Or(s.Name, in.Name)
			}
			return s, err
		}
	}
	s, err := Import(opts, observed...)
	if err == nil {
		s.Name = cmp.Or(s.Name, name)
	}
	return s, err
}

// open prefers a file to an example of the same name.
func open(ctx context.Context, input string, opts load.Options) (load.Input, error) {
	if _, err := os.Stat(input); errors.Is(err, os.ErrNotExist) {
		if text, ok := Example(input); ok {
			return load.Input{Text: text, Name: input}, nil
		}
		if near, ok := words.Closest(input, ExampleNames()); ok {
			return load.Input{}, runs.Fault(input, "no such file or example", fmt.Sprintf("did you mean %s?", near))
		}
	}
	return load.Open(ctx, input, opts)
}

// MaxRuns is the most runs in one import.
const MaxRuns = infer.MaxRuns

// Import turns runs of one job into a scenario. The newest run gives the tasks
// and the current settings; all of them shape the combiner's curve and the costs.
func Import(opts Options, observed ...*runs.Run) (*Scenario, error) {
	stated := infer.Options{Ran: opts.Ran, Hadoop: opts.Hadoop, Hardware: opts.Hardware, MapGroups: opts.MapGroups}
	made, err := infer.Runs(stated, observed...)
	if err != nil {
		return nil, err
	}
	run := made.Newest
	s := &Scenario{Name: run.Name, Origin: Measured, Job: made.Job, Memory: made.Facts, caveats: made.Caveats}
	if made.Facts.Run.Outcome == memory.NoRun {
		s.Origin = StandIn
	}
	if run.ID != "" {
		s.About = "Imported from " + run.ID + "."
	}
	// Passing through its own file checks the scenario, and makes it answer exactly as
	// that file will.
	text, err := s.Marshal()
	if err != nil {
		return nil, err
	}
	if s, err = Parse(run.Source, text, Options{}); err != nil {
		return nil, fmt.Errorf("%s: its figures cannot be those of a real job: %w", run.Source, err)
	}
	if err := s.checkRoundTrip(&made.Job); err != nil {
		return nil, fmt.Errorf("%s: %w", run.Source, err)
	}
	const mostWarnings = 50
	s.unstored = run.Warnings[:min(len(run.Warnings), mostWarnings)]
	s.caveats = append(s.caveats, slices.DeleteFunc(made.Caveats, stored)...)
	return s, nil
}

// checkRoundTrip checks that a scenario which has been through its file still gives the fitted times.
func (s *Scenario) checkRoundTrip(fitted *model.Job) error {
	got, want := s.Job.Predict(s.Job.FittedAt), fitted.Predict(fitted.FittedAt)
	off := math.Abs(got.MBSeconds - want.MBSeconds)
	if fitted.Evidence.Timing != model.Untimed && off > model.Indifference*want.MBSeconds {
		return fmt.Errorf("its scenario gives %s for a map, where the run took %s; this is a fault in Spillway, so "+
			"give another file of the run", units.FormatSeconds(got.Map.Seconds), units.FormatSeconds(want.Map.Seconds))
	}
	return nil
}

func stored(c infer.Caveat) bool { return c.Code != infer.ChangedSince }

// Problem states the tuning of the scenario. The caller may add an objective, a grid
// and settings of their own.
func (s *Scenario) Problem() sweep.Problem {
	return sweep.Problem{Name: s.Name, Job: &s.Job, Memory: s.Memory, SafetyOnly: s.Origin == StandIn}
}

// A Forecast is a prediction, with all that is wrong with its settings.
type Forecast struct {
	*model.Prediction
	Spread    float64 // of its times; see model.Job.Spread
	Hazard    memory.Hazard
	Diagnoses []recommend.Diagnosis
	Unknown   setting.KeySet // settings whose values are only guesses
}

// Predict forecasts the job with some of its current settings changed, as Hadoop would
// apply them. Unsafe settings are predicted too; those that Hadoop rejects are an error.
func (s *Scenario) Predict(changes setting.Overrides) (*Forecast, error) {
	facts, err := s.changed(changes)
	if err != nil {
		return nil, err
	}
	f := &Forecast{Prediction: s.Job.Predict(facts.Current), Unknown: facts.Unknown()}
	f.Spread, f.Hazard = s.Job.Spread(f.Prediction), memory.NewGuard(facts, &s.Job).HazardOf(f.Prediction)
	f.Diagnoses = recommend.Diagnose(sweep.Problem{Job: &s.Job, Memory: s.Memory, Set: changes})
	return f, nil
}

func (s *Scenario) changed(changes setting.Overrides) (memory.Facts, error) {
	facts := s.Memory
	facts.Change(changes)
	return facts, errors.Join(facts.Current.Validate(), s.Job.AllowsAll(changes))
}
