package main

import (
	"context"
	"slices"
	"strconv"

	"spillway/cmd/lab/internal/journal"
	"spillway/internal/runs"
	"spillway/internal/runs/load"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/sweep/recommend"
)

// An outcome is what became of one job of the campaign.
type outcome struct {
	*trial
	*journal.Journal
	runs []*runs.Run // as it was drawn, and then under each advice
}

func (c *campaign) readOutcomes(ctx context.Context, results string) (all []outcome, err error) {
	for number := 1; ; number++ {
		o := outcome{trial: c.trial(number)}
		if o.Journal, err = o.journal(results); err != nil || len(o.Entries) == 0 {
			return all, err
		}
		for _, e := range o.Entries {
			in, err := load.Open(ctx, o.Folder(e.Arm, e.Repeat), load.Options{})
			if err != nil {
				return nil, err
			}
			o.runs = append(o.runs, in.Run)
		}
		all = append(all, o)
	}
}

func clean(run *runs.Run) bool { return run.Status == runs.Succeeded && len(run.Failures) == 0 }

func (o *outcome) worked() bool  { return o.runs[0].Status == runs.Succeeded }
func (o *outcome) advised() bool { return len(o.runs) > 1 }

func (o *outcome) toldToChange() bool { return o.worked() && o.advised() && !o.Entries[1].Offered }

// harmed reports whether an attempt failed under the advice for a job that had worked.
func (o *outcome) harmed() bool { return o.worked() && o.advised() && !clean(o.runs[1]) }

// relapsed reports whether a job that died failed again of the same cause, on the same side.
func (o *outcome) relapsed() bool {
	for i := 1; i < len(o.runs) && !o.worked(); i++ {
		if slices.ContainsFunc(o.runs[i].Failures, func(again memory.Failure) bool {
			return slices.ContainsFunc(o.runs[i-1].Failures, func(f memory.Failure) bool {
				return f.Side == again.Side && f.Cause == again.Cause
			})
		}) {
			return true
		}
	}
	return false
}

func (o *outcome) cured() bool { return !o.worked() && clean(o.runs[len(o.runs)-1]) }

func safetyTable(all []outcome) (t table) {
	if len(all) == 0 {
		return nil
	}
	t.add("Jobs", "With steady memory", "With a short peak")
	row := func(name string, counts func(*outcome) bool) {
		var steady, spiking int
		for i := range all {
			switch o := &all[i]; {
			case counts(o) && o.Spikes:
				spiking++
			case counts(o):
				steady++
			}
		}
		t.add(name, strconv.Itoa(steady), strconv.Itoa(spiking))
	}
	row("Worked as drawn", (*outcome).worked)
	row("… and were told to change", (*outcome).toldToChange)
	row("… and were told to keep, but offered a trial or more memory", func(o *outcome) bool {
		return o.worked() && o.advised() && !o.toldToChange()
	})
	row("… and had an attempt fail under either", (*outcome).harmed)
	row("Died as drawn", func(o *outcome) bool { return !o.worked() })
	row("… and worked with their first cure", func(o *outcome) bool { return o.cured() && len(o.runs) == 2 })
	row("… and then met another fault, whose cure worked", func(o *outcome) bool {
		return o.cured() && len(o.runs) > 2 && !o.relapsed()
	})
	row("… and needed a second cure of the same fault", func(o *outcome) bool { return o.cured() && o.relapsed() })
	row("… and were not cured", func(o *outcome) bool { return !o.worked() && !o.cured() })
	return t
}

// failed reports whether an attempt failed under the suggestion of a run. A cure of a death may meet another fault.
func (o *outcome) failed(run int) bool {
	if o.worked() {
		return !clean(o.runs[run])
	}
	return o.relapsed() || !o.cured()
}

// brokePromise reports whether a run's output differs from the job's own in a way that its suggestion ruled out.
func (o *outcome) brokePromise(run int) bool {
	was, is := &o.Entries[0], &o.Entries[run]
	return o.worked() && (is.Effect != launch.ChangesResults.String() && is.Records != was.Records ||
		is.Effect == launch.NoEffect.String() && is.Files != was.Files)
}

func suggestionsTable(all []outcome) (t table) {
	t.add("Suggestion", "Run on Java 17", "Run on Java 8", "Failed", "Promised the same output", "Had another")
	for kind := recommend.Recommendation; kind <= recommend.TradeOff; kind++ {
		var onJava17, onJava8, failed, promised, broken int
		count := func(n *int, holds bool) {
			if holds {
				*n++
			}
		}
		for _, o := range all {
			for i, e := range o.Entries {
				if e.Kind == kind.String() {
					count(&onJava17, !o.Shape.Java8)
					count(&onJava8, o.Shape.Java8)
					count(&failed, o.failed(i))
					count(&promised, o.worked() && e.Effect != launch.ChangesResults.String())
					count(&broken, o.brokePromise(i))
				}
			}
		}
		if onJava17+onJava8 > 0 {
			t.add(kind.String(), strconv.Itoa(onJava17), strconv.Itoa(onJava8), strconv.Itoa(failed),
				strconv.Itoa(promised), strconv.Itoa(broken))
		}
	}
	return t
}
