package scenarios

import (
	"math"

	"spillway/model"
	"spillway/scenarios/runs"
)

// heapUse is what one side's counters show of its tasks' memory, in MiB.
type heapUse struct {
	atMostMB  int // committed by any task; 0 if unknown
	atLeastMB int // that the heap must have been
	offHeapMB int
	strained  bool // the collector took so long that no heap is to spare
}

// strainedShare is the share of a task's time in the collector that shows a full heap.
const strainedShare = 0.1

func mebibytes(bytes float64) int { return int(math.Ceil(bytes / model.MiB)) }

func heapUseOfTasks(tasks []runs.Task) (use heapUse) {
	var gcMillis, millis float64
	for i := range tasks {
		c := &tasks[i].Counters
		committed := c.Float(runs.CommittedHeapBytes)
		use.atMostMB = max(use.atMostMB, mebibytes(committed))
		if committed > 0 {
			use.offHeapMB = max(use.offHeapMB, mebibytes(c.Float(runs.PhysicalMemoryBytes)-committed))
		}
		gcMillis += c.Float(runs.GCMillis)
		millis += float64(tasks[i].FinishMillis - tasks[i].StartMillis)
	}
	use.atLeastMB, use.strained = use.atMostMB, millis > 0 && gcMillis > strainedShare*millis
	return use
}

// heapUseOfTotals bounds a side's use from sums that may include the other side.
func heapUseOfTotals(c *runs.Counters, tasks, summed int, millis float64) heapUse {
	const largestOverMean = 1.1
	committed := c.Float(runs.CommittedHeapBytes)
	if committed == 0 || tasks == 0 {
		return heapUse{}
	}
	return heapUse{
		atMostMB:  mebibytes(largestOverMean * committed / float64(tasks)),
		atLeastMB: mebibytes(committed / float64(summed)),
		offHeapMB: max(0, mebibytes((c.Float(runs.PhysicalMemoryBytes)-committed)/float64(summed))),
		strained:  millis > 0 && c.Float(runs.GCMillis) > strainedShare*millis,
	}
}

func (o *observation) heapUse(tasks []runs.Task, side *runs.Counters, count int) heapUse {
	run := o.run
	millis := run.Totals.Float(runs.MapMillis) + run.Totals.Float(runs.ReduceMillis)
	switch {
	case len(tasks) > 0 && tasks[0].Counters.Has(runs.CommittedHeapBytes):
		return heapUseOfTasks(tasks)
	case side.Get(runs.CommittedHeapBytes) > 0:
		return heapUseOfTotals(side, count, count, millis)
	case run.OneTask:
		return heapUse{}
	}
	return heapUseOfTotals(&run.Totals, count, o.Job.MapTasks()+o.Job.Ran.Reducers, millis)
}

// readMemory finds the heap that the job's own code must keep: all that it had,
// less what the counters show it never touched.
func (o *observation) readMemory() {
	job, run := &o.Job, o.run
	ran := &job.Ran
	maps := o.heapUse(run.MapTasks, &run.MapTotals, job.MapTasks())
	reducers := o.heapUse(run.ReduceTasks, &run.ReduceTotals, ran.Reducers)

	bufferMB := 0
	if ran.Reducers > 0 {
		if maps.atMostMB > 0 && maps.atMostMB < ran.SortMB && !o.Assumed.Has(model.SortMB) {
			o.warnf("The maps committed at most %d MiB of heap, so this run cannot have had a buffer of %d MiB.", maps.atMostMB, ran.SortMB)
			maps.atMostMB = 0
		}
		bufferMB = ran.SortMB
		maps.atLeastMB = max(maps.atLeastMB, model.HeapForBuffer(bufferMB))
	}
	o.assumeHeap(model.MapHeapMB, model.MapContainerMB, maps)
	o.assumeHeap(model.ReduceHeapMB, model.ReduceContainerMB, reducers)

	needed := func(use heapUse, heapMB int) int {
		const asGoodAsFull = 0.85 // the Parallel collector never commits a ninth of the heap
		if use.atMostMB == 0 || use.strained || float64(use.atMostMB) > asGoodAsFull*float64(heapMB) {
			return heapMB
		}
		return use.atMostMB
	}
	job.Memory.MapperMB = max(model.FrameworkMB, needed(maps, usable(ran, ran.MapHeapMB, ran.MapContainerMB))-bufferMB)
	// Small reducers may never have filled the share that they were allowed to keep.
	reduceHeapMB := usable(ran, ran.ReduceHeapMB, ran.ReduceContainerMB)
	job.Memory.ReducerMB = max(0, min(needed(reducers, reduceHeapMB), reduceHeapMB-ran.KeptMB(job.Hadoop)))
	job.Memory.MapOffHeapMB, job.Memory.ReduceOffHeapMB = maps.offHeapMB, reducers.offHeapMB
	if maps.strained {
		o.warnf("Maps spent more than a tenth of their time collecting garbage, so none of their heap is given to the buffer.")
	}
}

// usable returns the heap that a task can have relied on. One that is larger than
// its container gets the task killed long before it is full.
func usable(s *model.Settings, heapMB, containerMB int) int {
	if heapMB > containerMB {
		return s.HeapIn(containerMB)
	}
	return heapMB
}

// assumeHeap raises an unstated heap from its default to the smallest that fits
// the counters.
func (o *observation) assumeHeap(heap, container model.Key, use heapUse) {
	if !o.Assumed.Has(heap) {
		return
	}
	ran := &o.Job.Ran
	containerMB := int(ran.Get(container))
	heapMB := max(int(ran.Get(heap)), use.atLeastMB, min(use.atMostMB, ran.HeapIn(containerMB)))
	if o.Assumed.Has(container) && heapMB > ran.HeapIn(containerMB) {
		containerMB = ran.Granted(ran.ContainerFor(heapMB))
	}
	ran.Set(container, float64(containerMB))
	ran.Set(heap, float64(min(heapMB, containerMB)))
}
