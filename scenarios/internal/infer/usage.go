package infer

import (
	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model/memory"
	"spillway/model/setting"
)

// sideCounters names the counters that each side has its own of.
var sideCounters = [2]struct{ millis, mbMillis, peak, peakVirtual runs.Counter }{
	setting.Map:    {runs.MapMillis, runs.MapMBMillis, runs.PeakMapMemoryBytes, runs.PeakMapVirtualBytes},
	setting.Reduce: {runs.ReduceMillis, runs.ReduceMBMillis, runs.PeakReduceMemoryBytes, runs.PeakReduceVirtualBytes},
}

// usage reads one side's memory from its tasks, or else from sums over them.
func usage(run *runs.Run, side setting.Side) (use memory.Usage) {
	names := sideCounters[side]
	tasks, sums, count := run.MapTasks, &run.MapTotals, run.Maps
	if side == setting.Reduce {
		tasks, sums, count = run.ReduceTasks, &run.ReduceTotals, run.Reducers
	}
	largest := func(k runs.Counter) (mb int) {
		for i := range tasks {
			mb = max(mb, units.ToMiB(tasks[i].Counters.Float(k)))
		}
		return mb
	}
	peak := func(k runs.Counter) int { return max(largest(k), units.ToMiB(run.Totals.Float(k))) }
	use.PeakMB, use.VirtualMB = peak(names.peak), max(peak(names.peakVirtual), largest(runs.VirtualMemoryBytes))

	gcMillis, millis := sums.Float(runs.GCMillis), run.Totals.Float(names.millis)
	switch summed, largestMB := count, largest(runs.CommittedHeapBytes); {
	case largestMB > 0:
		use.CommittedMB, gcMillis, millis = largestMB, 0, 0
		for i := range tasks {
			gcMillis += tasks[i].Counters.Float(runs.GCMillis)
			millis += 1000 * seconds(&tasks[i])
		}
	case count > 0 && !run.OneTask:
		if sums.Get(runs.CommittedHeapBytes) == 0 { // all of the job's GC time may be this side's
			sums, summed = &run.Totals, max(run.Maps, 0)+max(run.Reducers, 0)
			gcMillis = sums.Float(runs.GCMillis)
		}
		const largestOverMean = 1.1
		committed := sums.Float(runs.CommittedHeapBytes)
		use.CommittedMB = units.ToMiB(committed / float64(summed))
		use.CommittedBoundMB = units.ToMiB(largestOverMean * committed / float64(count))
	}
	if millis > 0 {
		use.GCShare = units.RoundTo(min(1, gcMillis/millis), 3)
	}
	return use
}
