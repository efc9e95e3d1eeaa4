package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"spillway/cmd/lab/internal/journal"
	"spillway/cmd/lab/internal/workload"
	"spillway/cmd/lab/internal/yarn"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

const repeats = 3

func (l *lab) timesCommand() *cobra.Command {
	return l.studiesCommand("times", "Time workloads under other settings and on other clusters", timeStudies, repeats)
}

func (l *lab) curesCommand() *cobra.Command {
	return l.studiesCommand("cures", "Time ailing jobs, and each with its cure", cureStudies, repeats)
}

func (l *lab) combinerCommand() *cobra.Command {
	cmd := l.studiesCommand("combiner", "Count what combiners leave under other settings", combinerStudies, 1)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		home, err := l.hadoopHome()
		if err != nil {
			return err
		}
		return home.FetchTexts(cmd.Context(), workload.Texts)
	}
	return cmd
}

// studiesCommand runs studies, and stores them in the folder of its name.
func (l *lab) studiesCommand(name, short string, studies []study, rounds int) *cobra.Command {
	cmd := &cobra.Command{Use: name + " [STUDY]...", Short: short, Args: cobra.OnlyValidArgs}
	for i := range studies {
		cmd.ValidArgs = append(cmd.ValidArgs, studies[i].name)
	}
	cmd.Long = short + ". Runs that are stored are not done again.\n\nThe studies: " + strings.Join(cmd.ValidArgs, ", ")
	cmd.RunE = func(cmd *cobra.Command, chosen []string) error {
		ctx := cmd.Context()
		return l.onCluster(ctx, studies[0].shape, func(c realCluster) error {
			// The daemons load their classes during their first job, so that one is not measured.
			_, err := c.Run(ctx, `hadoop jar "$EXAMPLES_JAR" pi 2 1`)
			for i := 0; i < len(studies) && err == nil; i++ {
				if s := &studies[i]; len(chosen) == 0 || slices.Contains(chosen, s.name) {
					err = l.measure(ctx, c, s, filepath.Join(l.results, name, s.name), rounds)
				}
			}
			return err
		})
	}
	return cmd
}

// measure does the runs of a study that its journal lacks. The first is the one that Spillway
// sees. Each round starts at another arm, so that a drift of the machine favours none.
func (l *lab) measure(ctx context.Context, c cluster, s *study, dir string, rounds int) error {
	j, err := journal.Open(dir)
	if err != nil {
		return err
	}
	load := sync.OnceValue(func() error { return c.Load(ctx, &s.Workload) })
	run := func(a arm, repeat int) error {
		if j.Find(a.name, repeat) != nil {
			return nil
		}
		shape := cmp.Or(a.shape, s.shape)
		if err := errors.Join(c.Reshape(ctx, shape), load()); err != nil {
			return err
		}
		job, err := s.run(ctx, c, a, uint64(len(j.Entries)))
		if err != nil {
			return fmt.Errorf("%s, %s: %w", s.name, a.name, err)
		}
		if a.name != asIs || repeat > 1 {
			job.Conf = nil // which differs only by what was pasted
		}
		if a.name != asIs {
			job.Console = nil
		}
		return l.store(j, journal.Entry{Arm: a.name, Repeat: repeat, Shape: shape, Pasted: a.pasted}, job)
	}
	if err := run(arm{name: asIs}, 1); err != nil {
		return err
	}
	arms := append([]arm{{name: asIs}}, s.arms...)
	advised, err := s.advice(ctx, j.Folder(asIs, 1))
	if err != nil {
		return err
	}
	if measured := j.Find(advice, 1); measured != nil && !slices.Equal(measured.Pasted, advised.pasted) {
		return fmt.Errorf("the advice has changed since %s was measured; delete that folder to measure it anew", dir)
	}
	if len(advised.pasted) > 0 || advised.edited != nil {
		arms = slices.Insert(arms, 1, advised)
	}
	for round := range rounds {
		first := round * len(arms) / rounds
		for _, a := range slices.Concat(arms[first:], arms[:first]) {
			if err := run(a, round+1); err != nil {
				return err
			}
		}
	}
	return nil
}

// advice returns the arm that does what Spillway says of a run. It is empty where the study has none.
func (s *study) advice(ctx context.Context, input string) (arm, error) {
	a := arm{name: advice, edited: s.byHand}
	if !s.advised && !s.ailing {
		return a, nil
	}
	result, err := advise(ctx, input, sweep.Auto)
	if err != nil {
		return a, err
	}
	if s.advised {
		a.pasted = result.Config.Properties
	} else if d := s.diagnosisIn(result.Diagnoses); d != nil && d.Cure != nil && s.byHand == nil {
		a.pasted = d.Cure.Config.Properties
	}
	return a, nil
}

func (l *lab) store(j *journal.Journal, e journal.Entry, job *yarn.Job) error {
	fmt.Fprintln(l.stdout, time.Now().Format(time.TimeOnly), j.Folder(e.Arm, e.Repeat))
	return j.Add(e, job)
}

func (s *study) run(ctx context.Context, c cluster, a arm, seed uint64) (*yarn.Job, error) {
	ctx, done := context.WithCancel(ctx)
	defer done()
	if s.busy {
		go neighbour(ctx, rand.New(rand.NewPCG(seed, seed)))
	}
	job, err := c.Run(ctx, cmp.Or(a.edited, &s.Workload).CommandLine(export.Config{Properties: a.pasted}))
	if err == nil && !job.Succeeded {
		err = fmt.Errorf("the job failed:\n%s", job.Console)
	}
	return job, err
}

// neighbour keeps a core busy half of the time, in bursts of 15 s on average.
func neighbour(ctx context.Context, random *rand.Rand) {
	const meanBurst = 15 * time.Second
	for working := random.IntN(2) == 0; ctx.Err() == nil; working = !working {
		burst, done := context.WithTimeout(ctx, time.Duration(random.ExpFloat64()*float64(meanBurst)))
		for working && burst.Err() == nil { //nolint:revive // spinning is its work
		}
		<-burst.Done()
		done()
	}
}

// advise answers as `spillway sweep` does.
func advise(ctx context.Context, input string, objective sweep.Objective) (*recommend.Result, error) {
	sc, err := scenarios.Load(ctx, scenarios.Options{}, input)
	if err != nil {
		return nil, err
	}
	problem := sc.Problem()
	problem.Objective = objective
	return recommend.Settings(ctx, sweep.Pool{}, problem)
}
