package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"spillway/cmd/lab/internal/recording"
	"spillway/cmd/lab/internal/rig"
	"spillway/model"
	"spillway/model/units"
	"spillway/scenarios/calibrate"
)

func (l *lab) fitCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "fit DIR...",
		Short:   "Fit the default cost factors to recordings",
		Example: "  lab fit scenarios/testdata/recordings cmd/lab/testdata/fit",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			all, err := readStored(cmd.Context(), dirs...)
			if err != nil {
				return err
			}
			for _, s := range all {
				if w, err := rig.LookupWorkload(s.name); err == nil && w.HeldOut && madeByLab(s) {
					return fmt.Errorf("%s is held out to judge the model, so it must not be fitted to", s.name)
				}
			}
			costs, rms := fitDefaults(all)
			for f := range model.NumFactors {
				info := f.Info()
				fmt.Fprintf(l.stdout, "%-24s %8s  (today %s)\n", info.Name, units.FormatNumber(costs[f]/info.Unit),
					units.FormatNumber(info.Default))
			}
			fmt.Fprintf(l.stdout, "root mean square error of a map's time: %.2f%%\n", 100*rms)
			return nil
		},
	}
}

// madeByLab tells this lab's recordings from others of the same name: only they have job seconds.
func madeByLab(s stored) bool { return len(s.cases[0].JobSeconds) > 0 }

// firstGuess is the prior of the fit, in each factor's own unit: what a JVM might
// be expected to take, to within a factor of two.
var firstGuess = model.Costs{
	model.MapStart: 0.1, model.BufferPerMB: 0.5, model.ReadPerByte: 2, model.MapPerRecord: 200,
	model.CollectPerRecord: 200, model.CollectPerByte: 1, model.OverlapPerRecord: 200,
	model.SortPerCompare: 30, model.SortPerMiss: 100, model.CombinePerRecord: 150,
	model.WritePerRecord: 200, model.WritePerByte: 2, model.PerFile: 2, model.PerSegment: 0.1,
	model.MergePerRecord: 200, model.MergePerCompare: 30, model.MergePerByte: 1,
	model.CompressPerByte: 2, model.DecompressPerByte: 0.7,
	model.ReduceStart: 0.01, model.FetchPerSegment: 1, model.ShufflePerByte: 1,
	model.ReducePerRecord: 300, model.ReducePerByte: 1, model.OutputPerByte: 4,
	model.Contention: 0.2, model.ReducePace: 1,
}

// A workload's own multipliers soak up what is not the framework's: the machine's
// speed and load that day, its mapper and reducer, and how hard its keys are to compare.
var ownFactors = []struct {
	deviation float64
	factors   []model.CostFactor
}{
	{0.15, nil}, // all of them
	{1.5, []model.CostFactor{model.MapPerRecord}},
	{0.2, []model.CostFactor{model.SortPerCompare, model.SortPerMiss}},
	{1, []model.CostFactor{model.ReducePerRecord}},
	{0.4, []model.CostFactor{model.Contention}},
}

// fitDefaults returns the costs that best explain every case's times, and the error
// that they leave. The lab writes no output and has one machine, so it leaves
// OutputPerByte and ReducePace as they are.
func fitDefaults(all []stored) (fitted model.Costs, rms float64) {
	priors := make([]calibrate.Prior, model.NumFactors)
	for f := range model.NumFactors {
		priors[f].Deviation = 0.7
		if f == model.OutputPerByte || f == model.ReducePace {
			priors[f].Deviation = 1e-6
		}
	}
	for range all {
		for _, own := range ownFactors {
			priors = append(priors, calibrate.Prior{Deviation: own.deviation})
		}
	}
	shared := func(x []float64) model.Costs {
		costs := firstGuess
		for f := range model.NumFactors {
			costs[f] *= f.Info().Unit * math.Exp(x[f])
		}
		return costs
	}
	var squares, maps float64
	residuals := func(x []float64) (r []float64) {
		squares, maps = 0, 0
		for i := range all {
			job := all[i].localJob(shared(x), x[int(model.NumFactors)+i*len(ownFactors):])
			for j := range all[i].cases {
				c := &all[i].cases[j]
				if c.Failure != "" {
					continue
				}
				e := caseErrors(job.Predict(all[i].settings(c)), c)
				// Many maps in one JVM run warm and in cache, unlike a real task.
				if c.Map.Tasks == 1 {
					r = append(r, e.mapTime/mapNoise, e.tailShare/tailNoise)
					squares, maps = squares+e.mapTime*e.mapTime, maps+1
				}
				r = append(r, e.reduceTime/reduceNoise)
			}
		}
		return r
	}
	x := calibrate.Solve(priors, residuals)
	residuals(x)
	return shared(x), math.Sqrt(squares / maps)
}

// localJob returns the workload's job on the lab's hardware, with its own multipliers.
func (s *stored) localJob(costs model.Costs, own []float64) *model.Job {
	job := s.scenario.Job
	job.Costs, job.Hardware, job.Cluster = costs, model.Profiles()[0], model.Cluster{}
	job.Hardware.NetworkBytesPerSecond = job.Hardware.DiskBytesPerSecond // a fetch is a local read
	for f := range model.Contention {
		job.Costs[f] *= math.Exp(own[0])
	}
	for i, o := range ownFactors {
		for _, f := range o.factors {
			job.Costs[f] *= math.Exp(own[i])
		}
	}
	return &job
}

// The noise of each kind of error.
const mapNoise, tailNoise, reduceNoise = 0.08, 0.1, 0.25

// logErrors are the logarithms of predicted over measured. The tail is the part of
// a map after its mapper returns.
type logErrors struct{ mapTime, tailShare, reduceTime float64 }

func caseErrors(p *model.Prediction, c *recording.Case) logErrors {
	const floor = 0.1 // shares of the task below this are mostly noise
	seconds, largest := recording.Median(c.Map.Seconds), p.LargestMap()
	tail := 1 - recording.Median(c.Map.MapPhaseSeconds)/seconds
	return logErrors{
		mapTime:    math.Log(p.Map.Seconds / seconds),
		tailShare:  math.Log((largest.TailSeconds/largest.Seconds + floor) / (tail + floor)),
		reduceTime: math.Log(p.Reduce.Seconds / recording.Median(c.Reduce.Seconds)),
	}
}
