package model

import (
	"math"

	"spillway/model/setting"
)

// jobStages is the part of an [Evaluator] that follows the maps.
type jobStages struct {
	partitions []Partition

	*layouts
	schedule  scheduleSettings
	grantedMB struct{ maps, reducers, master float64 }
	laidOut   map[scheduleSettings]*layouts

	mapCounts, reduceCounts   []int    // tasks in each group
	mapDemands, reduceDemands []Demand // of a task in each group
	mapSpan                   span
	times                     jobTimes
	mapsChanged               bool // since their span was timed
	outputs                   []mapOutput
	listed                    Output // the maps' output that outputs was listed from

	// The reducers depend on the maps only through their output, which most map
	// settings leave alone. So a sweep meets the same inputs again and again.
	remembered map[reduceInputs]*reduceSummary
	reduced    *reduceSummary
}

// layouts are the waves of both sides.
type layouts struct{ mapLayout, reduceLayout layout }

func newJobStages(groups []MapGroup, partitions []Partition) jobStages {
	js := jobStages{
		partitions:    partitions,
		layouts:       &layouts{},
		laidOut:       map[scheduleSettings]*layouts{},
		mapCounts:     make([]int, len(groups)),
		reduceCounts:  make([]int, len(partitions)),
		mapDemands:    make([]Demand, len(groups)),
		reduceDemands: make([]Demand, len(partitions)),
		remembered:    map[reduceInputs]*reduceSummary{},
		reduced:       &reduceSummary{},
	}
	for i, g := range groups {
		js.mapCounts[i] = g.Tasks
	}
	for i, p := range partitions {
		js.reduceCounts[i] = p.Tasks
	}
	return js
}

// Output is what all maps hand to the reducers. Two are equal only if each group's is.
type Output struct {
	Volume
	digest uint64 // of the groups' volumes, as different ones may round to one sum
}

func (o *Output) add(each Volume, tasks float64) {
	const fnvPrime = 1099511628211
	o.Volume = o.plus(each.times(tasks))
	o.digest = ((o.digest^math.Float64bits(each.Bytes))*fnvPrime ^ math.Float64bits(each.Records)) * fnvPrime
}

// reduceInputs is all that the reducers' summary depends on.
type reduceInputs struct {
	reducerSettings
	output Output
	slots  int
}

// A reduceSummary is what the job's time and cost need to know of its reducers.
type reduceSummary struct {
	inputs reduceInputs
	next   *reduceSummary // the summary that the sweep asked for after this one, last time

	span span // if all started after the last map
	// uncrowdedSeconds is the least that the span could be: that of the longest reducer alone.
	uncrowdedSeconds       float64
	demand                 Demand // of all reducers
	meanStart, meanShuffle Demand
	diskBytes              float64
	mostWritten            float64                      // by any reducer, to local disk
	work                   [NumPhases - Shuffle]float64 // Σ over the reducers, by phase
	mostFiles              int                          // on any reducer's disk, before merging them
}

// anyFactor stands for all merge factors above the number of files.
const anyFactor = 0

// These bound the memory of a sweep, whatever its grid.
const maxRemembered, maxLayouts = 1 << 10, 1 << 9

// scheduleMaps lays both sides out in waves, and times the maps'.
func (e *Evaluator) scheduleMaps() {
	s, rescheduled := &e.settings, e.begin(setting.ScheduleStage)
	if rescheduled {
		e.grantedMB.maps = float64(s.Granted(s.Task[setting.Map].ContainerMB))
		e.grantedMB.reducers = float64(s.Granted(s.Task[setting.Reduce].ContainerMB))
		e.grantedMB.master = float64(s.Granted(s.AppMasterMB))
		if e.job.Cluster.schedules() {
			e.recallLayouts()
		}
	}
	if e.mapsChanged {
		for i := range e.maps {
			e.mapDemands[i] = e.maps[i].final().demand
		}
	}
	if e.mapsChanged || rescheduled {
		e.mapSpan, e.mapsChanged = e.mapLayout.span(e.mapDemands, nil), false
	}
}

// finishJob adds the reducers to the maps.
func (e *Evaluator) finishJob() {
	cluster := &e.job.Cluster
	served := e.output.Bytes * e.prices.stored // read once more, by the shuffle service
	e.score.DiskBytes = e.mapDisk + served + e.reduced.diskBytes
	if cluster.schedules() {
		e.times = e.joinSides()
		e.score.JobSeconds = cluster.OverheadSeconds + e.times.untilMapsEnd + e.times.afterMaps
	} else {
		e.times = jobTimes{mapSeconds: e.score.MapSeconds * float64(e.mapTasks), reduceSeconds: e.reduced.span.taskSeconds}
	}
	e.score.MBSeconds = e.grantedMB.maps*e.times.mapSeconds +
		e.grantedMB.reducers*(e.times.reduceSeconds+e.times.waitSeconds) + e.grantedMB.master*e.score.JobSeconds
	e.score.Load.ReducerWrittenBytes = e.reduced.mostWritten
}

func (e *Evaluator) recallLayouts() {
	cluster := e.job.Cluster.pooled()
	e.schedule = cluster.scheduleSettings(&e.settings)
	if e.layouts = e.laidOut[e.schedule]; e.layouts != nil {
		return
	}
	e.layouts = &layouts{layMaps(&e.schedule, e.mapTasks), layReducers(&e.schedule)}
	cores := e.job.NodeCores()
	e.mapLayout.deal(e.mapCounts, &cluster, cores)
	e.reduceLayout.deal(e.reduceCounts, &cluster, cores)
	if len(e.laidOut) >= maxLayouts {
		clear(e.laidOut)
	}
	e.laidOut[e.schedule] = e.layouts
}

func (e *Evaluator) recallReducers() {
	inputs := reduceInputs{reducerSettings: e.reducerSettings(), output: e.output}
	if e.job.Cluster.schedules() {
		inputs.slots = e.schedule.slots(setting.Reduce, e.schedule.memoryMB)
	}
	// A sweep meets inputs in the same order each time, so a guess mostly saves the lookup.
	last := e.reduced
	if last.next == nil || !last.next.serves(inputs) {
		last.next = e.lookUpReducers(inputs)
	}
	e.reduced = last.next
}

func (sum *reduceSummary) serves(inputs reduceInputs) bool {
	if inputs.factor > sum.mostFiles {
		inputs.factor = anyFactor
	}
	return sum.inputs == inputs
}

func (e *Evaluator) lookUpReducers(inputs reduceInputs) *reduceSummary {
	key := inputs
	for _, key.factor = range [...]int{anyFactor, inputs.factor} {
		if sum := e.remembered[key]; sum != nil && sum.serves(inputs) {
			return sum
		}
	}
	if len(e.remembered) >= maxRemembered {
		clear(e.remembered)
	}
	sum := new(e.runReducers(inputs.reducerSettings, nil))
	if sum.inputs = inputs; inputs.factor > sum.mostFiles {
		sum.inputs.factor = anyFactor
	}
	e.remembered[sum.inputs] = sum
	return sum
}

// runReducers works out each partition's reducer, and adds it to each if that is set.
func (e *Evaluator) runReducers(settings reducerSettings, each *[]ReducePrediction) (sum reduceSummary) {
	j := e.job
	if j.Formulas == PaperFormulas || len(e.maps) == 0 {
		return sum
	}
	if len(e.outputs) == 0 || e.listed != e.output {
		e.outputs, e.listed = listOutputs(e.outputs, e.maps), e.output
	}
	prices := j.prices(settings.compression, 1)
	r := reducer{reducerSettings: settings, job: j, prices: &prices, disk: &e.merger}
	for i, p := range e.partitions {
		r.run(p, e.outputs)
		tasks, demand := float64(p.Tasks), r.Phases.Demand(Start, Write)
		e.reduceDemands[i], sum.demand = demand, sum.demand.plus(demand.times(tasks))
		sum.uncrowdedSeconds = max(sum.uncrowdedSeconds, demand.At(e.reduceLayout.alone))
		sum.meanShuffle = sum.meanShuffle.plus(r.Phases.Cost[Shuffle].Demand().times(tasks / float64(e.settings.Reducers)))
		sum.diskBytes += tasks * 2 * r.Counters.FileBytesRead
		sum.mostFiles = max(sum.mostFiles, r.FetchedToDisk+r.memoryMerges)
		sum.mostWritten = max(sum.mostWritten, r.Counters.FileBytesWritten)
		for phase := range sum.work {
			sum.work[phase] += tasks * r.Phases.Cost[Shuffle+Phase(phase)].Seconds()
		}
		if each != nil {
			*each = append(*each, r.ReducePrediction)
		}
	}
	sum.meanStart.StartSeconds = j.Costs[ReduceStart]
	if j.Cluster.schedules() {
		sum.span = e.reduceLayout.span(e.reduceDemands, nil)
	} else {
		sum.span = span{taskSeconds: sum.demand.At(e.crowding), startSeconds: sum.demand.startAt(e.crowding)}
	}
	return sum
}
