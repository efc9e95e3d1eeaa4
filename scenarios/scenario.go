// Package scenarios turns what a user has into a job that the model can predict.
//
// A [Scenario] is a [model.Job] with its name, its provenance, and what is needed
// to write configuration for it. There are three ways to get one:
//
//   - [Load] takes anything that the command line does: an example's name, a
//     scenario file, or the files or address of a run.
//   - [Import] takes runs that package load has read. It groups their tasks, works
//     out the settings that they leave unstated, and calibrates the costs.
//   - [Parse] reads a scenario file, which [Scenario.Marshal] writes.
//
// All three return a valid scenario or an error that says where and what to do.
// Whatever was guessed on the way is in the scenario's Notes.
package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"spillway/model"
	"spillway/scenarios/runs"
	"spillway/scenarios/runs/load"
)

// A Scenario is a job to predict. Its current settings are Job.Ran.
type Scenario struct {
	Name   string
	About  string
	Origin Origin
	Job    model.Job

	Assumed model.KeySet // settings that no input stated
	Final   model.KeySet // settings that the cluster does not let a job change

	MapJVM, ReduceJVM runs.JVM
	IgnoresFlags      bool // the job's driver does not parse -D

	Notes    []string // what was assumed, and why
	Warnings []string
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
	Ran      model.Overrides // settings that the run was made with
	Hadoop   model.Version
	Hardware model.Hardware // a run's merge times may overrule it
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
			return nil, &runs.Error{File: input, Problem: "is a scenario, which cannot be joined with other inputs", Remedy: "give the runs' own files"}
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
		if near, ok := model.Closest(input, ExampleNames()); ok {
			return load.Input{}, &runs.Error{File: input, Problem: "no such file or example", Remedy: fmt.Sprintf("did you mean %s?", near)}
		}
	}
	return load.Open(ctx, input, opts)
}

// With returns the current settings with some changed, or why the job cannot be
// predicted under them. As in Hadoop 3, a heap without -Xmx follows its container.
func (s *Scenario) With(changes model.Overrides) (model.Settings, error) {
	settings := changes.Apply(s.Job.Ran)
	follows := func(container, heap model.Key, jvm runs.JVM) {
		if s.Job.Hadoop == model.Hadoop3 && !jvm.HasMaxHeap && changes.Keys.Has(container) && !changes.Keys.Has(heap) {
			settings.Set(heap, float64(settings.HeapIn(int(settings.Get(container)))))
		}
	}
	follows(model.MapContainerMB, model.MapHeapMB, s.MapJVM)
	follows(model.ReduceContainerMB, model.ReduceHeapMB, s.ReduceJVM)

	errs := []error{settings.Validate()}
	for k := range changes.Keys.All() {
		errs = append(errs, s.Allows(k, settings.Get(k)))
	}
	return settings, errors.Join(errs...)
}

// Allows reports why the scenario cannot be predicted with a setting at a value.
func (s *Scenario) Allows(k model.Key, v float64) error {
	job := &s.Job
	switch {
	case v == job.Ran.Get(k):
		return nil
	case k == model.Combiner && !job.Keys.Known():
		return errors.New("the job has no combiner, so nothing says what one would remove; " +
			"state its keys under combiner: in a scenario file (`spillway import` writes one)")
	case k == model.RecordPercent && job.Hadoop != model.Hadoop1:
		return fmt.Errorf("only Hadoop 1 reads %s; leave it out, or give --hadoop 1", k)
	case k == model.Reducers && job.Ran.Reducers == 0:
		return errors.New("the job is map-only, so nothing says what it would sort; import a run that had reducers")
	case k == model.SplitBytes && job.LargestMap().InputBytes == 0:
		return errors.New("the maps' input size is not known, so the split size cannot change; state input: in a scenario file")
	case k == model.SplitBytes && v != 0 && v < model.MiB:
		return fmt.Errorf("%s is %.0f bytes; give at least 1m", k, v)
	}
	return nil
}

func (s *Scenario) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (s *Scenario) warnf(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

// resolve fills in the settings that are not stated, as a release of Hadoop does.
func resolve(v model.Version, stated model.Overrides) model.Settings {
	s := stated.Apply(model.Defaults(v))
	link := func(container, heap model.Key) {
		switch hasContainer, hasHeap := stated.Keys.Has(container), stated.Keys.Has(heap); {
		case hasContainer && !hasHeap && v == model.Hadoop3:
			s.Set(heap, float64(s.HeapIn(int(s.Get(container)))))
		case hasHeap && !hasContainer && (v == model.Hadoop3 || s.Get(heap) > s.Get(container)):
			s.Set(container, float64(s.ContainerFor(int(s.Get(heap)))))
		}
	}
	link(model.MapContainerMB, model.MapHeapMB)
	link(model.ReduceContainerMB, model.ReduceHeapMB)
	return s
}
