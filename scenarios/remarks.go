package scenarios

import (
	"fmt"
	"slices"

	"spillway/model/memory"
	"spillway/model/setting"
)

// didNotSucceed is also how a file of format 1 tells of a job that died, so it must not change.
const didNotSucceed = "The job did not succeed. " +
	"Only the maps that finished are modelled, and they may not be the ones in trouble."

// Notes says what was guessed in reading the input.
func (s *Scenario) Notes() []string { return slices.Concat(s.caveatTexts(false), s.notes) }

// Warnings says what puts an answer about the scenario in doubt.
func (s *Scenario) Warnings() []string {
	all := slices.Concat(s.unstored, s.caveatTexts(true), s.warnings)
	add := func(applies bool, text string) {
		if applies {
			all = append(all, text)
		}
	}
	facts := &s.Memory
	add(s.Origin == StandIn && len(s.warnings) == 0,
		"The input is only a configuration, so only its safety is judged. "+
			"The times are those of a made-up job that sorts one block. "+
			"To tune a job, give its counters or history, and this file with --conf.")
	add(facts.Run.Outcome.Died() && len(s.Job.Maps) > 0 && !slices.Contains(all, didNotSucceed), didNotSucceed)
	add(facts.Launch.SharedJVM, "The job's tasks ran in one JVM, the application master's or the local runner's. "+
		"That JVM's heap is theirs, so their own heaps and containers have no effect and are left alone.")
	for _, side := range setting.Sides {
		// A guard predicts the whole job, so one is made only for a near miss.
		add(facts.NearlyKilled(side) && memory.NewGuard(*facts, &s.Job).Need(side).Cornered, fmt.Sprintf(
			"A %s peaked at %d MiB, close to its container's limit, so the next run may be killed. "+
				"%s cannot grow: it is final, or as large as YARN or a node allows.",
			side.Task(), facts.Run.Usage[side].PeakMB, side.Container()))
	}
	add(facts.Launch.NativeCollector, "The job asks for the native collector, which this model does not describe.")
	add(s.format1.outdated, "This file is of format 1, which kept conclusions about memory and not the counters "+
		"behind them. So no heap is taken from the job's code. Import the run again to use its counters.")
	spilling := setting.Keys(setting.SortMB, setting.SpillPercent, setting.SortFactor, setting.Compress, setting.Reducers)
	late := s.Job.FittedAt.Changes(&facts.Run.Settings)
	late.Keys &= spilling
	add(late.Keys != 0, fmt.Sprintf("The maps and costs were inferred with other settings than the run is now said to "+
		"have had (%s). Import the run again with the real ones.", late))
	return all
}

func (s *Scenario) caveatTexts(warnings bool) (all []string) {
	for _, c := range s.caveats {
		if c.Warning() == warnings {
			all = append(all, c.String())
		}
	}
	return all
}
