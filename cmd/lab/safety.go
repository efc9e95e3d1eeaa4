package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spillway/cmd/lab/internal/journal"
	"spillway/cmd/lab/internal/workload"
	"spillway/cmd/lab/internal/yarn"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

// mostCures is the most that one job is given in a row.
const mostCures = 3

// A campaign is a seeded series of jobs, stored in the folder of its name.
type campaign struct {
	name, short string
	jobs        int
	draw        func(number int) workload.Drawn
	// exhaustive campaigns run every suggestion, and compare the outputs. Others run only the first.
	exhaustive bool
}

var (
	safety = campaign{
		name: "safety", short: "Run drawn jobs, and then each with Spillway's advice or cure", jobs: 72,
		draw: func(number int) workload.Drawn { return workload.Draw(1, number) },
	}
	suggestions = campaign{
		name: "suggestions", short: "Run drawn jobs, and then each with every suggestion", jobs: 30, exhaustive: true,
		draw: func(number int) workload.Drawn {
			job := workload.DrawVaried(2, number)
			job.Shape.Java8 = number > 15
			return job
		},
	}
)

// A trial is one job of a campaign.
type trial struct {
	*campaign
	workload.Drawn
	number    int
	input     inputKind
	objective sweep.Objective
	loaded    bool // its input is in place
}

// An inputKind is what Spillway is given of a run.
type inputKind uint8

const (
	history inputKind = iota
	consoleLog
	server
)

// serverFile keeps what was imported from the history server, which ends with its cluster.
var serverFile = filepath.Join("server", "scenario.yaml")

func (c *campaign) trial(number int) *trial {
	inputs := [...]inputKind{history, history, history, consoleLog, server}
	objectives := [...]sweep.Objective{sweep.JobTime, sweep.MemoryTime, sweep.Disk, sweep.MapTime}
	return &trial{
		c, c.draw(number), number, inputs[number%len(inputs)], objectives[number%len(objectives)], false,
	}
}

func (t *trial) journal(results string) (*journal.Journal, error) {
	return journal.Open(filepath.Join(results, t.name, fmt.Sprintf("job-%02d", t.number)))
}

func (l *lab) campaignCommand(c *campaign) *cobra.Command {
	var jobs int
	cmd := &cobra.Command{
		Use: c.name, Short: c.short, Args: cobra.NoArgs,
		Long: c.short + ".\nA stored run is done again only if the advice behind it has changed.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return l.onCluster(cmd.Context(), c.trial(1).Shape, func(on realCluster) (err error) {
				for number := 1; number <= jobs && err == nil; number++ {
					err = l.try(cmd.Context(), on, c.trial(number))
				}
				return err
			})
		},
	}
	cmd.Flags().IntVar(&jobs, "jobs", c.jobs, "how many to draw")
	return cmd
}

// try runs a job and then follows Spillway's advice. A job that fails is cured until no attempt does.
func (l *lab) try(ctx context.Context, c cluster, t *trial) error {
	j, err := t.journal(l.results)
	if err != nil {
		return err
	}
	w, last := t.Workload, journal.Entry{Arm: asIs, Repeat: 1, Shape: t.Shape}
	if j.Find(asIs, 1) == nil {
		if err := l.runTrial(ctx, c, t, j, last, &w); err != nil {
			return err
		}
	}
	// follow makes an entry the next run of its arm, unless it is that already.
	follow := func(e journal.Entry, w workload.Workload) error {
		if sameAdvice(&e, j.Find(e.Arm, e.Repeat)) {
			return nil
		}
		return cmp.Or(j.Drop(e.Arm, e.Repeat), l.runTrial(ctx, c, t, j, e, new(w.Edited(e.Edited))))
	}
	for repeat := 1; repeat <= mostCures; repeat++ {
		all, err := t.suggested(ctx, j, &last)
		if err != nil {
			return fmt.Errorf("%s: %w", j.Folder(last.Arm, last.Repeat), err)
		}
		if repeat == 1 && t.exhaustive {
			for i := 1; i < max(len(all), len(j.Entries)) && err == nil; i++ {
				if arm := fmt.Sprint(other, i); i < len(all) {
					all[i].Arm, all[i].Repeat = arm, 1
					err = follow(all[i], w)
				} else {
					err = j.Drop(arm, 1)
				}
			}
		}
		if err != nil || len(all) == 0 {
			return cmp.Or(err, j.Drop(advice, repeat))
		}
		last = all[0]
		last.Arm, last.Repeat = advice, repeat
		if err := follow(last, w); err != nil {
			return err
		}
		w = w.Edited(last.Edited)
		w.Settings = slices.Concat(w.Settings, last.Pasted)
	}
	return nil
}

// other starts the name of each arm that tries a suggestion after the first.
const other = "other"

func sameAdvice(given, stored *journal.Entry) bool {
	return stored != nil && given.Offered == stored.Offered && given.Effect == stored.Effect &&
		slices.Equal(given.Pasted, stored.Pasted) && slices.Equal(given.Edited, stored.Edited)
}

// sumOutput follows a job's command line, and prints what outputSums reads.
const sumOutput = ` && cd "$(mktemp -d -p "$HADOOP_HOME/tmp")" && hadoop fs -get '` + yarn.Output + `/part-*' . && ` +
	`echo "Output: $(cksum part-* | cksum), $(sort part-* | cksum)"`

var outputSums = regexp.MustCompile(`(?m)^Output: (\d+) \d+, (\d+ \d+)$`)

func (t *trial) load(ctx context.Context, c cluster) error {
	if t.loaded {
		return nil
	}
	t.loaded = true
	return c.Load(ctx, &t.Workload)
}

func (l *lab) runTrial(
	ctx context.Context, c cluster, t *trial, j *journal.Journal, e journal.Entry, w *workload.Workload,
) error {
	if err := errors.Join(c.Reshape(ctx, t.Shape), t.load(ctx, c)); err != nil {
		return err
	}
	line := w.CommandLine(export.Config{Properties: e.Pasted})
	if t.exhaustive {
		line += sumOutput
	}
	job, err := c.Run(ctx, line)
	if err != nil {
		return err
	}
	if sums := outputSums.FindSubmatch(job.Console); sums != nil {
		e.Files, e.Records = string(sums[1]), string(sums[2])
	}
	if e.Arm != asIs && job.Succeeded && !bytes.Contains(job.Console, []byte("Status : FAILED")) {
		job.Conf, job.Console = nil, nil // nothing is asked about it
	}
	if t.input != server || job.Conf == nil {
		return l.store(j, e, job)
	}
	sc, err := scenarios.Load(ctx, scenarios.Options{}, yarn.HistoryServer+"/jobhistory/job/"+job.ID)
	if err != nil {
		return err
	}
	text, err := sc.Marshal()
	if err != nil {
		return err
	}
	path := filepath.Join(j.Folder(e.Arm, e.Repeat), serverFile)
	return errors.Join(l.store(j, e, job), os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, 0o644))
}

// suggested returns the runs that Spillway's answer about another calls for. A campaign that is not
// exhaustive takes only the first: the recommendation or, where that is to keep the settings, an offer.
func (t *trial) suggested(
	ctx context.Context, j *journal.Journal, last *journal.Entry,
) (all []journal.Entry, err error) {
	dir := j.Folder(last.Arm, last.Repeat)
	truth, err := scenarios.Load(ctx, scenarios.Options{}, dir)
	if err != nil || last.Arm == advice && !truth.Memory.Run.Outcome.Died() && len(truth.Memory.Run.Failures) == 0 {
		return nil, err
	}
	input := filepath.Join(dir, [...]string{journal.HistoryFile, journal.ConsoleFile, serverFile}[t.input])
	if _, err := os.Stat(input); err != nil { // the master died, and left no history
		input = filepath.Join(dir, journal.ConsoleFile)
	}
	result, err := advise(ctx, input, t.objective)
	if err != nil {
		return nil, err
	}
	tried := result.Suggestions()
	if !t.exhaustive {
		tried = []*recommend.Suggestion{result.Centre()}
		if result.Verdict == recommend.Keep {
			tried[0] = cmp.Or(result.Offer(recommend.MoreMemory), result.Offer(recommend.Trial), result.Current)
		}
	}
	for _, c := range slices.DeleteFunc(tried, func(c *recommend.Suggestion) bool { return c.Config.Empty() }) {
		e := journal.Entry{Shape: t.Shape, Pasted: c.Config.Properties, Offered: c != result.Recommended}
		if t.exhaustive {
			e.Kind, e.Effect = c.Kind.String(), c.Effect.String()
		}
		if len(c.Config.ByHand) > 0 {
			e.Edited = byHand(result, c, &truth.Memory.Current)
		}
		for _, p := range e.Pasted {
			if t.SetsInCode(p.Name) && slices.Contains(c.Config.Cautions, export.DriverCaution) {
				e.Edited = append(e.Edited, p)
			}
		}
		all = append(all, e)
	}
	return all, nil
}

// byHand carries out the steps that cannot be pasted, as an owner who knows the actual settings would.
func byHand(r *recommend.Result, c *recommend.Suggestion, actual *setting.Settings) (edits []export.Property) {
	advised, pasted, steps := &c.Settings, c.Config.Properties, strings.Join(c.Config.ByHand, " ")
	keys := r.Current.Settings.Diff(advised)
	for _, side := range setting.Sides {
		if keys.Has(side.Heap()) {
			keys.Add(side.Container())
		}
		// A heap that is not known must not follow a container that grows.
		if strings.Contains(steps, "If "+side.Heap().String()+" has no -Xmx") {
			edits = append(edits, export.Property{Name: side.Heap().String(), Value: actual.Text(side.Heap())})
		}
	}
	for k := range keys.All() {
		from, to := r.Current.Settings.Get(k), advised.Get(k)
		switch relative := export.Relative(&r.Guard.Facts).Has(k); {
		case slices.ContainsFunc(pasted, func(p export.Property) bool { return p.Name == k.String() }):
			continue
		case relative && k == setting.SortMB:
			to = float64(int(actual.Get(k) * to / from))
		case relative:
			to += actual.Get(k) - from
		}
		edits = append(edits, export.Property{Name: k.String(), Value: k.Format(to)})
	}
	return edits
}
