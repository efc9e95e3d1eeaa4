package model

import "math"

// A Score is the few figures of a prediction that a sweep chooses by.
type Score struct {
	Hazard Hazard

	MapSeconds  float64 // mean over the map tasks
	ShipSeconds float64 // what a mean map's output costs to shuffle and merge
	// ContainerFactor is the map container over the one that the job ran in, and
	// at least 1: so many times fewer maps run at once.
	ContainerFactor float64
	Spills          int // of the largest map
	MergeRounds     int // of the largest map

	// These are filled in for the scope WholeJob only.
	DiskBytes  float64 // read and written on local disks by all tasks
	MBSeconds  float64 // container memory × time
	JobSeconds float64 // 0 unless the cluster is known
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

const (
	groupStage stages = 1 << iota
	memoryStage
	spillStage
	mapStage
	layoutStage
	allStages = 1<<iota - 1
)

// reaches says which stages a change of each setting makes stale. The reducers
// are not among them: their results are looked up by all that they depend on.
var reaches = func() (table [numKeys]stages) {
	for k := range table {
		table[k] = allStages
	}
	set := func(reached stages, keys ...Key) {
		for _, k := range keys {
			table[k] = reached
		}
	}
	set(mapStage, SortFactor, MinSpills)
	set(spillStage|mapStage, SpillPercent, RecordPercent, Combiner)
	set(memoryStage|spillStage|mapStage, SortMB, Compress, CompressCodec)
	set(memoryStage|layoutStage, MapContainerMB, ReduceContainerMB)
	set(memoryStage, MapHeapMB, ReduceHeapMB, ShuffleBuffer, ShuffleMerge, ShuffleSingle, ReduceBuffer, ReduceMemoryBytes)
	return table
}()

// An Evaluator scores one job under settings that change a key at a time. It
// redoes only the stages that a change reaches, and allocates nothing once warm.
// It is not safe for concurrent use.
type Evaluator struct {
	job      *Job
	scope    Scope
	free     KeySet
	settings Settings
	stale    stages
	score    Score

	tariff tariff
	merger merger
	hazard Hazard
	widest int

	maps        []mapTask
	mapTasks    int
	mapDisk     float64
	output      Volume // of all maps
	mostSpills  int
	fewestAgain int // the fewest spills among the maps that combine again

	jobStages
}

// NewEvaluator starts at settings s. The heaps in free follow [Job.FitHeaps].
func NewEvaluator(j *Job, s Settings, scope Scope, free KeySet) *Evaluator {
	return &Evaluator{job: j, scope: scope, free: free, settings: s, stale: allStages}
}

// Set changes one setting.
func (e *Evaluator) Set(k Key, v float64) {
	e.settings.Set(k, v)
	e.stale |= reaches[k]
}

// Settings returns the settings of the last score. The caller must not change them.
func (e *Evaluator) Settings() *Settings { return &e.settings }

// Score evaluates the settings. Of unsafe ones it gives only the hazard.
// The result is valid until the next call.
func (e *Evaluator) Score() *Score {
	e.checkMemory()
	if e.score.Hazard == Safe {
		e.evaluate()
	}
	return &e.score
}

// SameUpTo returns how far a setting can rise without changing the last score:
// a factor above the number of files makes no difference, nor does a minspills
// between two spill counts.
func (e *Evaluator) SameUpTo(k Key) float64 {
	s := &e.settings
	switch {
	case k != SortFactor && k != MinSpills:
		return math.Inf(-1)
	case e.score.Hazard != Safe:
		return math.Inf(1)
	case e.job.Formulas == ReportFormulas:
		return math.Inf(-1)
	case k == MinSpills:
		return float64(e.fewestAgain)
	case s.SortFactor >= e.mostSpills && s.SortFactor > e.reduced.mostFiles:
		return float64(e.widest)
	}
	return math.Inf(-1)
}

// begin reports whether a stage is stale, and marks it fresh.
func (e *Evaluator) begin(stage stages) bool {
	stale := e.stale&stage != 0
	e.stale &^= stage
	return stale
}

func (e *Evaluator) checkMemory() {
	j, s := e.job, &e.settings
	if e.begin(memoryStage) {
		j.FitHeaps(s, e.free)
		e.hazard, e.widest = j.memoryHazard(s), j.widestMerge(s)
		e.score.ContainerFactor = max(1, float64(s.Granted(s.MapContainerMB))/float64(j.Ran.Granted(j.Ran.MapContainerMB)))
	}
	e.score.Hazard = e.hazard.orTooWide(s, e.widest)
}

func (e *Evaluator) evaluate() {
	if e.begin(groupStage) {
		e.regroup()
	}
	if e.begin(spillStage) {
		e.tariff = e.job.tariff(&e.settings)
		for i := range e.maps {
			e.maps[i].spill(e.job, &e.settings, &e.tariff, e.mapTasks)
		}
	}
	mapsChanged := e.begin(mapStage)
	if mapsChanged {
		e.finishMaps()
	}
	if e.scope == WholeJob {
		e.finishJob(mapsChanged)
	}
}

func (e *Evaluator) regroup() {
	groups := e.job.MapsAt(e.settings.SplitBytes)
	e.maps, e.mapTasks = make([]mapTask, len(groups)), 0
	for i, g := range groups {
		e.maps[i].MapGroup = g
		e.mapTasks += g.Tasks
	}
	e.jobStages = newJobStages(groups, e.job.PartitionsAt(e.settings.Reducers))
}

// finishMaps merges each group's spills and sums the groups.
func (e *Evaluator) finishMaps() {
	j, s := e.job, &e.settings
	var seconds, ship float64
	e.mapDisk, e.output, e.mostSpills, e.fewestAgain = 0, Volume{}, 0, math.MaxInt
	for i := range e.maps {
		task := &e.maps[i]
		switch spills := task.spills.count; {
		case j.Formulas == ReportFormulas:
			task.finishAsReported(j, s, &e.tariff, e.mapTasks)
		case task.width != max(1, min(s.SortFactor, spills)):
			task.merge(j, s, &e.tariff, &e.merger)
			fallthrough
		default:
			task.ending = &task.endings[0]
			if task.combinesAgain(s) {
				task.ending = &task.endings[1]
				e.fewestAgain = min(e.fewestAgain, spills)
			}
		}
		tasks := float64(task.Tasks)
		seconds += tasks * task.ending.seconds
		ship += tasks * task.ending.shipSeconds
		e.mapDisk += tasks * task.ending.diskBytes
		e.output = e.output.plus(task.ending.output.times(tasks))
		e.mostSpills = max(e.mostSpills, task.spills.count)
	}
	if len(e.maps) > 0 {
		e.score.MapSeconds = seconds / float64(e.mapTasks)
		e.score.ShipSeconds = ship / float64(e.mapTasks)
		e.score.Spills, e.score.MergeRounds = e.maps[0].spills.count, e.maps[0].rounds
	}
}
