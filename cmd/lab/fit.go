package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"spillway/cmd/lab/internal/recording"
	"spillway/internal/calibrate"
	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios"
)

func (l *lab) fitCommand() *cobra.Command {
	var recordings string
	cmd := &cobra.Command{
		Use:   "fit",
		Short: "Fit the default cost factors to the stored runs; needs no Java",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			fitted, err := fitDefaults(cmd.Context(), l.results, recordings)
			if err != nil {
				return err
			}
			for f, today := range model.DefaultCosts().InNewJVMs(1) {
				info := model.CostFactor(f).Info()
				fmt.Fprintf(l.stdout, "%-26s %8s  (today %s)\n", info.Name, units.FormatNumber(fitted[f]/info.Unit),
					units.FormatNumber(today/info.Unit))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&recordings, "recordings", filepath.Join("scenarios", "testdata", "recordings"),
		"`folder` of recordings from the local runner")
	return cmd
}

// firstGuess is the prior of the fit, in each factor's own unit: what a JVM might be expected
// to take, to within a factor of two. Those left out are not the framework's, and stay as they are.
var firstGuess = model.Costs{
	model.MapStart: 2, model.WarmUp: 0.5, model.BufferPerMB: 0.5, model.ReadPerByte: 2,
	model.CollectPerRecord: 200, model.CollectPerByte: 1, model.OverlapPerRecord: 200,
	model.SortPerCompare: 30, model.SortPerMiss: 100, model.CombinePerRecord: 150,
	model.WritePerRecord: 200, model.WritePerByte: 2, model.PerFile: 2, model.PerSegment: 0.06,
	model.MergePerRecord: 200, model.MergePerCompare: 30, model.MergePerByte: 1,
	model.CompressPerByte: 2, model.DecompressPerByte: 0.7, model.FetchPerSegment: 1, model.ShufflePerByte: 1,
	model.ReducePerRecord: 300, model.ReducePerByte: 1, model.OutputPerByte: 4, model.Contention: 0.2,
}

// A workload's own multipliers soak up what is not the framework's: the machine's speed that
// day, its mapper and reducer, how hard its keys are to compare, and how often they miss the cache.
var ownFactors = []struct {
	deviation float64
	factors   []model.CostFactor
}{
	{0.15, nil}, // all of them
	{1.5, []model.CostFactor{model.MapPerRecord}},
	{0.3, []model.CostFactor{model.SortPerCompare, model.SortPerMiss}},
	{0.5, []model.CostFactor{model.SortPerMiss}},
	{1.5, []model.CostFactor{model.ReducePerRecord}},
	{0.15, []model.CostFactor{model.MapStart, model.ReduceStart}},
}

// A witness returns the errors, in standard deviations, that some costs leave on one workload.
type witness func(model.Costs) []float64

// fitDefaults returns the costs under YARN that best explain the fitted studies and the recordings.
func fitDefaults(ctx context.Context, results, recordings string) (model.Costs, error) {
	onYARN, err := yarnWitnesses(ctx, filepath.Join(results, "times"))
	idle, idleErr := localWitnesses(ctx, filepath.Join(results, "local"))
	busy, busyErr := localWitnesses(ctx, recordings)
	if err = errors.Join(err, idleErr, busyErr); err == nil && min(len(onYARN), len(idle), len(busy)) == 0 {
		err = errors.New("there are no stored runs; run the lab from the top of the clone")
	}
	if err != nil {
		return model.Costs{}, err
	}
	witnesses := slices.Concat(onYARN, idle, busy)
	priors := make([]calibrate.Prior, model.NumFactors)
	for f := range priors {
		priors[f].Deviation = 0.7
	}
	for range witnesses {
		for _, own := range ownFactors {
			priors = append(priors, calibrate.Prior{Deviation: own.deviation})
		}
	}
	shared := func(x []float64) model.Costs {
		costs := model.DefaultCosts()
		for f := range model.NumFactors {
			if firstGuess[f] > 0 {
				costs[f] = firstGuess[f] * f.Info().Unit * math.Exp(x[f])
			}
		}
		costs[model.ReduceStart] = costs[model.MapStart]
		return costs
	}
	x, _ := calibrate.Solve(priors, func(x []float64) (all []float64) {
		for i, w := range witnesses {
			all = append(all, w(withOwn(shared(x), x[int(model.NumFactors)+i*len(ownFactors):]))...)
		}
		return all
	})
	return shared(x), nil
}

func withOwn(costs model.Costs, own []float64) model.Costs {
	for f := range model.Contention {
		costs[f] *= math.Exp(own[0])
	}
	for i, o := range ownFactors {
		for _, f := range o.factors {
			costs[f] *= math.Exp(own[i])
		}
	}
	return costs
}

// tailError compares the shares of a map that follow its mapper's return.
func tailError(predicted, measured float64) float64 {
	const floor, noise = 0.1, 0.1 // shares below the floor are mostly noise
	return math.Log((predicted+floor)/(measured+floor)) / noise
}

func yarnWitnesses(ctx context.Context, dir string) (all []witness, err error) {
	results, err := readResults(ctx, dir, timeStudies, repeats)
	for _, r := range results {
		if !r.fits {
			continue
		}
		sc, err := scenarios.Import(scenarios.Options{}, r.arms[0].runs[0])
		if err != nil {
			return nil, err
		}
		all = append(all, func(costs model.Costs) (misses []float64) {
			for i := range r.arms {
				misses = append(misses, r.arms[i].errors(sc.Job, costs)...)
			}
			return misses
		})
	}
	return all, err
}

func (m *measured) errors(job model.Job, costs model.Costs) (all []float64) {
	const noise = 0.05
	job.Costs, job.Hardware = costs, model.Profiles()[0]
	job.Cluster = model.Cluster{Nodes: m.Nodes, NodeMemoryMB: m.NodeMB, Cores: 2 * calibrate.CoreShare}
	if m.OneCoreEach {
		job.Cluster.Cores = calibrate.CoreShare
	}
	p := job.Predict(m.changes.Apply(job.FittedAt))
	add := func(predicted, noise float64, measured func(*runs.Run) float64) {
		all = append(all, math.Log(predicted/m.each(measured).median())/noise)
	}
	add(p.Map.Seconds, noise, func(r *runs.Run) float64 { return r.MeanTimes().Map })
	add(p.Reduce.ReducePhaseSeconds(), 3*noise, func(r *runs.Run) float64 { return r.MeanTimes().ReducePhase })
	add(p.CPUSeconds(setting.Map), noise, func(r *runs.Run) float64 { return r.MapTotals.Float(runs.CPUMillis) / 1000 })
	add(p.CPUSeconds(setting.Reduce), 2*noise,
		func(r *runs.Run) float64 { return r.ReduceTotals.Float(runs.CPUMillis) / 1000 })

	var tail, idle float64
	for _, g := range p.Map.Groups {
		tail += float64(g.Tasks) * g.Tail.Seconds()
		idle += float64(g.Tasks) * g.Phases.Demand(model.Read, model.Write).Seconds()
	}
	stretch := p.Map.Phases.Demand(model.Read, model.Write).Seconds() / idle
	return append(all, tailError(tail*stretch/p.Map.Seconds, m.each(tailShare).median()))
}

func tailShare(run *runs.Run) float64 {
	var tail, whole int64
	for i := range run.MapTasks {
		t := &run.MapTasks[i]
		tail, whole = tail+t.FinishMillis-t.MapEndMillis, whole+t.FinishMillis-t.StartMillis
	}
	return float64(tail) / float64(whole)
}

// localWitnesses takes the recordings of one map. Their many settings tell spilling from merging,
// without the start of a JVM.
func localWitnesses(ctx context.Context, dir string) (all []witness, err error) {
	folders, _ := filepath.Glob(filepath.Join(dir, "*")) // a bad pattern finds none
	for _, folder := range folders {
		cases, err := recording.Read(folder)
		sc, loadErr := scenarios.Load(ctx, scenarios.Options{}, filepath.Join(folder, "run-a"))
		if err = errors.Join(err, loadErr); err != nil {
			return nil, err
		}
		if sc.Job.MapTasks() > 1 { // many maps in one JVM run warm and in cache, unlike a real task
			continue
		}
		all = append(all, func(costs model.Costs) (misses []float64) {
			const noise = 0.08
			job, running := sc.Job, model.DefaultCosts()
			for _, f := range []model.CostFactor{model.MapStart, model.ReduceStart, model.WarmUp} {
				costs[f] = running[f]
			}
			job.Costs, job.Hardware, job.Cluster = costs, model.Profiles()[0], model.Cluster{}
			for _, c := range cases {
				got, seconds := job.Predict(c.Settings.Apply(job.FittedAt)).LargestMap(), sample(c.Map.Seconds).median()
				misses = append(misses, math.Log(got.Seconds/seconds)/noise,
					tailError(got.Tail.Seconds()/got.Seconds, 1-sample(c.Map.MapPhaseSeconds).median()/seconds))
			}
			return misses
		})
	}
	return all, nil
}
