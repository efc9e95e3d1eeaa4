package model

import (
	"math"
	"slices"

	"spillway/model/setting"
)

// A Score is the few figures of a prediction that a sweep chooses by.
type Score struct {
	MapSeconds  float64 // mean over the map tasks, as crowded as the fitted settings make them
	ShipSeconds float64 // what a mean map's output costs to shuffle and merge
	Spills      int     // of the largest map
	MergeRounds int     // of the largest map
	Load        Load

	// These are filled in for the scope WholeJob only.
	DiskBytes  float64 // read and written on local disks by all tasks
	MBSeconds  float64 // container memory × time
	JobSeconds float64 // 0 unless the job is [Job.Scheduled]
}

// Load is what the data asks of the busiest task. Package memory holds it against
// the task's limits.
type Load struct {
	MapSpills       int
	RecordBytes     float64 // the width of the largest map's records
	BufferedBytes   float64 // that pass through the largest map's buffer
	MapWrittenBytes float64
	MapDiskBytes    float64 // held at once

	Maps         int
	OutputBytes  float64 // of all maps, before compression
	LargestShare float64 // of that output, which goes to one reducer
	// ReducerWrittenBytes is filled in for the scope WholeJob only.
	ReducerWrittenBytes float64
}

// A Scope is how much of a job an [Evaluator] works out.
type Scope uint8

// MapsOnly leaves out the reducers and the schedule.
const (
	MapsOnly Scope = iota
	WholeJob
)

// stages is a set of the steps of a prediction.
type stages uint8

// staleAfter says which steps must be redone after a change that reaches a stage. The
// reducers are not among them: they are looked up by all that they depend on.
var staleAfter = [setting.ImportStage + 1]stages{
	setting.TaskStage:     math.MaxUint8,
	setting.SpillStage:    1<<setting.SpillStage | 1<<setting.MergeStage,
	setting.MergeStage:    1 << setting.MergeStage,
	setting.ScheduleStage: 1 << setting.ScheduleStage,
}

// An Evaluator scores one job under settings that change a key at a time. It
// redoes only the stages that a change reaches, and allocates nothing once warm.
// It is not safe for concurrent use.
type Evaluator struct {
	job      *Job
	scope    Scope
	settings setting.Settings
	stale    stages
	score    Score

	crowding float64 // see [Job.crowding]
	prices   prices
	merger   merger
	// idealMerges is set by [Evaluator.AssumeIdealMerges].
	idealMerges bool

	maps           []mapTask
	mapTasks       int
	mapDemand      Demand // of all maps
	mapDisk        float64
	output         Output  // of all maps
	largestOutput  float64 // bytes, of one map
	fewestCombined int     // the fewest spills among the maps whose final merge runs the combiner

	jobStages
}

// NewEvaluator starts at settings s.
func NewEvaluator(j *Job, s setting.Settings, scope Scope) *Evaluator {
	return &Evaluator{job: j, scope: scope, settings: s, stale: staleAfter[setting.TaskStage], crowding: j.crowding()}
}

// Set changes one setting.
func (e *Evaluator) Set(k setting.Key, v float64) {
	e.settings.Set(k, v)
	e.stale |= staleAfter[k.Param().Stage]
}

// Follow takes the values of some keys from other settings.
func (e *Evaluator) Follow(s *setting.Settings, keys setting.KeySet) {
	for k := range keys.All() {
		if v := s.Get(k); v != e.settings.Get(k) {
			e.Set(k, v)
		}
	}
}

// Settings returns the present settings. The caller must not change them.
func (e *Evaluator) Settings() *setting.Settings { return &e.settings }

// Score evaluates the settings. The result is valid until the next call.
func (e *Evaluator) Score() *Score {
	if e.scoreMaps(); e.scope == WholeJob {
		e.scheduleMaps()
		e.recallReducers()
		e.finishJob()
	}
	return &e.score
}

func (e *Evaluator) scoreMaps() {
	if e.begin(setting.TaskStage) {
		e.regroup()
	}
	if e.begin(setting.SpillStage) {
		e.prices = e.job.prices(compressionOf(&e.settings), e.settings.Reducers)
		for i := range e.maps {
			e.maps[i].spill(e.job, &e.settings, &e.prices, e.mapTasks)
		}
	}
	if e.begin(setting.MergeStage) {
		e.finishMaps()
		e.sumMaps()
		e.mapsChanged = true
	}
}

// SameUpTo returns how far the merge factor and minspills can each rise without
// changing the last score. A factor above the number of files makes no difference,
// nor does a minspills between two spill counts.
func (e *Evaluator) SameUpTo() (factor, minSpills int) {
	s := &e.settings
	switch {
	case e.job.Formulas == PaperFormulas:
		return s.SortFactor, s.MinSpills
	case e.idealMerges, s.SortFactor >= e.score.Load.MapSpills && s.SortFactor > e.reduced.mostFiles:
		return math.MaxInt, e.fewestCombined
	}
	return s.SortFactor, e.fewestCombined
}

// Work returns the seconds that all tasks spend in each phase, as of the last score.
// The reducers' are there for the scope WholeJob only.
func (e *Evaluator) Work() (w Work) {
	for i := range e.maps {
		task, tasks := &e.maps[i], float64(e.maps[i].Tasks)
		for phase := range NumPhases {
			w.Seconds[setting.Map][phase] += tasks * task.spills.phases.Cost[phase].Seconds()
		}
		if e.crowding < 1 { // only then has the spill thread a core of its own
			w.Seconds[setting.Map][Spill] -= tasks * task.spills.phases.OverlapSeconds
		}
		w.Seconds[setting.Map][Merge] += tasks * task.final().merge.Seconds()
	}
	if e.reduced.span.taskSeconds > 0 {
		w.reducers = e.settings.Reducers
		w.Seconds[setting.Reduce][Start] = float64(w.reducers) * e.job.Costs[ReduceStart]
		copy(w.Seconds[setting.Reduce][Shuffle:], e.reduced.work[:])
	}
	for side, l := range [...]*layout{&e.mapLayout, &e.reduceLayout} {
		if len(l.runs) > 0 {
			w.AtOnce[side], w.Crowding[side] = l.first().tasks, l.first().crowding
		}
	}
	return w
}

// MergePasses returns those of the largest map, as of the last score.
func (e *Evaluator) MergePasses() int {
	if len(e.maps) == 0 {
		return 0
	}
	return e.maps[0].passes
}

// SpilledRecords returns those of all maps, as of the last score.
func (e *Evaluator) SpilledRecords() (sum float64) {
	for i := range e.maps {
		sum += float64(e.maps[i].Tasks) * e.maps[i].final().spilledRecords
	}
	return sum
}

// begin reports whether a stage is stale, and marks it fresh.
func (e *Evaluator) begin(stage setting.Stage) bool {
	stale := e.stale&(1<<stage) != 0
	e.stale &^= 1 << stage
	return stale
}

func (e *Evaluator) regroup() {
	groups := e.job.MapsAt(e.settings.SplitBytes)
	e.maps, e.mapTasks = slices.Grow(e.maps[:0], len(groups))[:len(groups)], 0
	for i, g := range groups {
		e.maps[i] = mapTask{MapGroup: g}
		e.mapTasks += g.Tasks
	}
	e.jobStages = newJobStages(groups, e.job.PartitionsAt(e.settings.Reducers))
	load := Load{Maps: e.mapTasks}
	if len(groups) > 0 && e.settings.Sorts() {
		load.RecordBytes, load.BufferedBytes = groups[0].RecordBytes(), groups[0].BufferedBytes()
		load.LargestShare = e.partitions[0].Share
	}
	e.score.Load = load
}

// finishMaps merges each group's spills, and chooses its final pass.
func (e *Evaluator) finishMaps() {
	j, s := e.job, &e.settings
	factor, merger, fewestCombined := s.SortFactor, &e.merger, math.MaxInt
	if e.idealMerges {
		factor, merger = 2, nil
	}
	for i := range e.maps {
		task := &e.maps[i]
		if j.Formulas == PaperFormulas {
			task.finishByPaper(j, s, &e.prices, e.mapTasks)
			continue
		}
		if task.width != max(1, min(factor, task.spills.count)) {
			task.merge(j, s, &e.prices, factor, merger)
		}
		if task.again = task.combinesAgain(s); task.again {
			fewestCombined = min(fewestCombined, task.spills.count)
		}
	}
	e.fewestCombined = fewestCombined
}

// sumMaps adds the groups up.
func (e *Evaluator) sumMaps() {
	var all Demand
	var ship Cost
	var output Output
	diskBytes, largestOutput, mostSpills := 0.0, 0.0, 0
	for i := range e.maps {
		task := &e.maps[i]
		tasks, end := float64(task.Tasks), task.final()
		all = all.plus(end.demand.times(tasks))
		ship = ship.plus(end.ship.times(tasks))
		output.add(end.output, tasks)
		diskBytes += tasks * end.diskBytes
		if mostSpills = max(mostSpills, task.spills.count); end.output.Bytes > largestOutput {
			largestOutput = end.output.Bytes
		}
	}
	e.mapDemand, e.output, e.mapDisk, e.largestOutput = all, output, diskBytes, largestOutput
	if len(e.maps) > 0 {
		e.score.MapSeconds = all.At(e.crowding) / float64(e.mapTasks)
		e.score.ShipSeconds = ship.Demand().At(e.crowding) / float64(e.mapTasks)
		largest, load := &e.maps[0], &e.score.Load
		e.score.Spills, e.score.MergeRounds = largest.spills.count, largest.rounds
		load.MapSpills, load.OutputBytes = mostSpills, output.Bytes
		load.MapWrittenBytes = largest.final().written + e.job.JobFileBytes
		load.MapDiskBytes = largest.peakDiskBytes(&e.settings, &e.prices)
	}
}
