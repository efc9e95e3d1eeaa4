package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"spillway/internal/runs/load"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep/export"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(word string) error {
	c.value = strings.ToLower(word)
	if !slices.Contains(c.allowed, c.value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
	}
	return nil
}

func (c *choice) register(cmd *cobra.Command, name, usage string, allowed ...string) {
	c.allowed = allowed
	cmd.Flags().Var(c, name, usage)
	complete(cmd, name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

func complete(cmd *cobra.Command, flag string, f cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, f))
}

// completeKeys offers each setting's names, followed by a suffix.
func completeKeys(suffix string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (words []cobra.Completion, _ cobra.ShellCompDirective) {
		done := typed[:strings.LastIndex(typed, ",")+1]
		for k := range setting.AllKeys.All() {
			for _, name := range slices.Compact([]string{k.Param().Short, k.String(), k.Param().OldName, k.Param().PaperName}) {
				// The other names would bury the usual two, until a letter picks them out.
				usual := name == k.Param().Short || name == k.String()
				if word := done + name + suffix; name != "" && strings.HasPrefix(word, typed) && (usual || typed != done) {
					words = append(words, cobra.CompletionWithDesc(word, k.Param().Title))
				}
			}
		}
		return words, cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp
	}
}

// completeInputs offers the examples, and leaves files to the shell.
func completeInputs(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	other := func(name string) bool { return !strings.HasPrefix(name, typed) }
	return slices.DeleteFunc(scenarios.ExampleNames(), other), cobra.ShellCompDirectiveDefault
}

// assignments is a repeatable KEY=VALUE flag. It is parsed late, because a bad
// setting is a fault of the input and not of the usage.
type assignments []string

func (a *assignments) register(cmd *cobra.Command, name, short, usage string) {
	cmd.Flags().StringArrayVarP((*[]string)(a), name, short, nil, usage)
	complete(cmd, name, completeKeys("="))
}

// parse refuses a key that the model does not use, unless leaveOut is set. That is then told of it.
func (a assignments) parse(leaveOut func(error)) (o setting.Overrides, err error) {
	for _, text := range a {
		if fault := o.Parse(text); leaveOut != nil && errors.Is(fault, setting.ErrNotModelled) {
			leaveOut(fault)
		} else {
			err = errors.Join(err, fault)
		}
	}
	return o, err
}

// inputFlags add what an input leaves out.
type inputFlags struct {
	ran              assignments
	conf             []string
	job              string
	maps             uint32
	hadoop, hardware choice
}

func (f *inputFlags) register(cmd *cobra.Command) {
	f.ran.register(cmd, "ran", "", "a setting that the run was made with, as `KEY=VALUE`")
	cmd.Flags().StringArrayVar(&f.conf, "conf", nil,
		"a `FILE` such as mapred-site.xml, for the settings that the input does not state")
	cmd.Flags().StringVar(&f.job, "job", "", "the `ID` or position of one job, where a log holds several")
	cmd.Flags().Uint32Var(&f.maps, "maps", 0, "the run's number `N` of maps, where its counters do not show it")
	f.hadoop.register(cmd, "hadoop", "Hadoop's major version, where the input does not show it", "1", "2", "3")
	f.registerHardware(cmd)
	cmd.ValidArgsFunction = completeInputs
}

func (f *inputFlags) registerHardware(cmd *cobra.Command) {
	var names []string
	for _, h := range model.Profiles() {
		names = append(names, h.Name)
	}
	f.hardware.register(cmd, "hardware", "the nodes' disks; a run's own merge times may overrule it", names...)
}

func (f *inputFlags) options(s streams) (opts scenarios.Options, err error) {
	// Both are checked choices. Left out, they give the zero value, which means unstated.
	version, _ := strconv.Atoi(f.hadoop.value)
	opts.Hardware, _ = model.LookupProfile(f.hardware.value)
	opts.Hadoop = setting.Version(version)
	opts.Options = load.Options{Job: f.job, Maps: int(f.maps), Conf: f.conf, Stdin: s.in}
	opts.Ran, err = f.ran.parse(func(fault error) { s.warn(fault.Error() + ", so it is left out.") })
	return opts, err
}

func (f *inputFlags) load(ctx context.Context, s streams, inputs ...string) (*scenarios.Scenario, error) {
	opts, err := f.options(s)
	if err != nil {
		return nil, err
	}
	bar := newProgress(s.err, "fetching", "tasks")
	defer bar.close()
	opts.Progress = func(done, total int) { bar.update(int64(done), int64(total)) }
	return scenarios.Load(ctx, opts, inputs...)
}

// modelFlags choose the formulas, and ask "what if".
type modelFlags struct {
	set          assignments
	formulas     choice
	scale        float64
	nodes        int
	nodeMemory   string
	nodeCores    float64
	maxContainer string
	cmd          *cobra.Command
}

func (f *modelFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	f.set.register(cmd, "set", "D", "a setting to change, as `KEY=VALUE`; a sweep holds it fixed")
	f.registerFormulas(cmd)
	cmd.Flags().Float64Var(&f.scale, "scale", 1, "predict for this many `TIMES` the input")
	cmd.Flags().IntVar(&f.nodes, "nodes", 0, "predict for a cluster of `N` nodes")
	cmd.Flags().StringVar(&f.nodeMemory, "node-memory", "", "the memory that YARN has on each node, a `SIZE` such as 48g")
	cmd.Flags().Float64Var(&f.nodeCores, "node-cores", 0, "the number `N` of tasks that a node runs at full speed")
	cmd.Flags().StringVar(&f.maxContainer, "max-container", "", "let containers change, up to this `SIZE`")
}

func (f *modelFlags) registerFormulas(cmd *cobra.Command) {
	f.formulas.value = "hadoop"
	f.formulas.register(cmd, "model", "today's Hadoop, or the 2011 paper's formulas, unrepaired", "hadoop", "report")
}

func (f *modelFlags) applyFormulas(sc *scenarios.Scenario) {
	if f.formulas.value == "report" {
		sc.Job.Formulas, sc.Job.Cluster = model.PaperFormulas, model.Cluster{}
	}
}

// variation returns the "what if" flags.
func (f *modelFlags) variation() (scenarios.Variation, error) {
	if f.scale == 0 || f.nodes == 0 && f.cmd.Flags().Changed("nodes") {
		return scenarios.Variation{}, usageError{errors.New("--scale and --nodes must be above 0")}
	}
	nodeMB, err := mebibytes("--node-memory", f.nodeMemory)
	return scenarios.Variation{Scale: f.scale, Nodes: f.nodes, NodeMemoryMB: nodeMB, NodeCores: f.nodeCores}, err
}

func (f *modelFlags) vary(sc *scenarios.Scenario) error {
	v, err := f.variation()
	if err != nil {
		return err
	}
	return sc.Vary(v)
}

// changes gives the scenario its formulas and its bound on containers, and returns the settings to change.
// It takes the keys that this job is told to paste.
func (f *modelFlags) changes(s streams, sc *scenarios.Scenario) (_ setting.Overrides, err error) {
	f.applyFormulas(sc)
	if sc.Memory.MaxContainerMB, err = mebibytes("--max-container", f.maxContainer); err != nil {
		return setting.Overrides{}, err
	}
	set, warnings := export.Obeyed(&sc.Memory, &sc.Job, f.set)
	s.warn(warnings...)
	return assignments(set).parse(nil)
}

// mebibytes reads an optional size, in MiB unless it has a unit.
func mebibytes(name, text string) (int, error) {
	if text == "" {
		return 0, nil
	}
	mb, err := setting.Mebibytes.Parse(text)
	if err == nil && (mb < 1 || mb > 1<<30) {
		err = fmt.Errorf("%s is out of range; write it like 4g or 4096", text)
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return int(mb), nil
}
