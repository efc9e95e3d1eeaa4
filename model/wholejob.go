package model

// jobStages is the part of an [Evaluator] that follows the maps.
type jobStages struct {
	partitions []Partition

	mapLayout, reduceLayout   layout
	mapCounts, reduceCounts   []int     // tasks in each group
	mapSeconds, reduceSeconds []float64 // of a task in each group
	mapSpan                   span
	outputs                   []mapOutput // empty when stale

	// The reducers depend on the maps only through their output, which most map
	// settings leave alone. So a sweep meets the same inputs again and again.
	remembered map[reduceInputs]reduceSummary
	reduced    reduceSummary
}

func newJobStages(groups []MapGroup, partitions []Partition) jobStages {
	js := jobStages{
		partitions:    partitions,
		mapSeconds:    make([]float64, len(groups)),
		reduceSeconds: make([]float64, len(partitions)),
		remembered:    map[reduceInputs]reduceSummary{},
	}
	for _, g := range groups {
		js.mapCounts = append(js.mapCounts, g.Tasks)
	}
	for _, p := range partitions {
		js.reduceCounts = append(js.reduceCounts, p.Tasks)
	}
	return js
}

type reduceInputs struct {
	output              Volume
	limits              shuffleLimits
	factor, containerMB int
	codec               Codec
	compress, combiner  bool
}

// A reduceSummary is what the job's time and cost need to know of its reducers.
type reduceSummary struct {
	phaseSeconds   float64 // if all started after the last map
	taskSeconds    float64 // Σ over the reducers
	diskBytes      float64
	slowestShuffle float64
	meanShuffle    float64
	mostFiles      int // on any reducer's disk, before merging them
}

// anyFactor stands for all merge factors above the number of files.
const anyFactor = 0

// maxRemembered bounds the memory of a sweep, whatever its grid.
const maxRemembered = 1 << 15

// finishJob runs the reducers and schedules both sides.
func (e *Evaluator) finishJob(mapsChanged bool) {
	s, cluster := &e.settings, &e.job.Cluster
	if e.begin(layoutStage) && cluster.Known() {
		e.mapLayout.layMaps(cluster, s, e.mapTasks)
		e.mapLayout.weigh(e.mapCounts)
		e.reduceLayout.layReducers(cluster, s)
		e.reduceLayout.weigh(e.reduceCounts)
		mapsChanged = true
	}
	if mapsChanged {
		e.outputs = e.outputs[:0]
		for i := range e.maps {
			e.mapSeconds[i] = e.maps[i].ending.seconds
		}
		e.mapSpan = e.mapLayout.span(e.mapSeconds)
	}
	e.recallReducers()

	served := e.output.Bytes * e.tariff.stored // read once more, by the shuffle service
	e.score.DiskBytes = e.mapDisk + served + e.reduced.diskBytes
	reducerSeconds, masterSeconds := e.reduced.taskSeconds, 0.0
	if cluster.Known() {
		saved, idle := e.earlyReducers()
		e.score.JobSeconds = cluster.OverheadSeconds + e.mapSpan.seconds + e.reduced.phaseSeconds - saved
		reducerSeconds += idle
		masterSeconds = e.score.JobSeconds
	}
	e.score.MBSeconds = float64(s.Granted(s.MapContainerMB))*e.score.MapSeconds*float64(e.mapTasks)*e.mapLayout.meanSlowdown() +
		float64(s.Granted(s.ReduceContainerMB))*reducerSeconds +
		float64(s.Granted(s.AppMasterMB))*masterSeconds
}

// earlyReducers returns what starting reducers before the maps end takes off the
// job's time, and the container-seconds that they spend idle for it.
func (e *Evaluator) earlyReducers() (savedSeconds, idleSeconds float64) {
	if e.mapSpan.earlySeconds == 0 || e.job.Formulas == ReportFormulas {
		return 0, 0
	}
	lastMaps, firstReducers := e.mapLayout.last(), e.reduceLayout.stretches[0]
	hidden := func(shuffleSeconds float64) float64 {
		return HiddenShuffle(e.job.Costs[ReduceStart]*firstReducers.slowdown, shuffleSeconds*firstReducers.slowdown,
			e.mapSpan.earlySeconds, float64(lastMaps.tasks)/float64(e.mapTasks))
	}
	early := float64(lastMaps.reducers)
	savedSeconds = hidden(e.reduced.slowestShuffle) * min(1, early/float64(firstReducers.tasks))
	return savedSeconds, max(0, e.mapSpan.reducerSeconds-early*hidden(e.reduced.meanShuffle))
}

func (e *Evaluator) recallReducers() {
	s := &e.settings
	inputs := reduceInputs{
		e.output, newShuffleLimits(e.job.Hadoop, s), anyFactor, s.ReduceContainerMB, s.Codec, s.Compress, s.Combiner,
	}
	var ok bool
	if e.reduced, ok = e.remembered[inputs]; ok && s.SortFactor > e.reduced.mostFiles {
		return
	}
	inputs.factor = s.SortFactor
	if e.reduced, ok = e.remembered[inputs]; ok {
		return
	}
	if len(e.remembered) >= maxRemembered {
		clear(e.remembered)
	}
	e.reduced = e.runReducers(nil)
	if s.SortFactor > e.reduced.mostFiles {
		inputs.factor = anyFactor
	}
	e.remembered[inputs] = e.reduced
}

// runReducers works out each partition's reducer, and adds it to each if that is set.
func (e *Evaluator) runReducers(each *[]ReducePrediction) (sum reduceSummary) {
	j, s := e.job, &e.settings
	if j.Formulas == ReportFormulas {
		return sum
	}
	if len(e.outputs) == 0 {
		e.outputs = listOutputs(e.outputs, e.maps)
	}
	r := reducer{job: j, settings: s, tariff: &e.tariff, limits: newShuffleLimits(j.Hadoop, s), disk: &e.merger}
	for i, p := range e.partitions {
		r.run(p, e.outputs)
		tasks, shuffle := float64(p.Tasks), r.Phases.Elapsed(Shuffle)
		e.reduceSeconds[i] = r.Seconds
		sum.taskSeconds += tasks * r.Seconds
		sum.diskBytes += tasks * 2 * r.Counters.FileBytesRead
		sum.meanShuffle += tasks * shuffle / float64(s.Reducers)
		sum.slowestShuffle = max(sum.slowestShuffle, shuffle)
		sum.mostFiles = max(sum.mostFiles, r.FetchedToDisk+r.MemoryMerges)
		if each != nil {
			*each = append(*each, r.ReducePrediction)
		}
	}
	sum.phaseSeconds = e.reduceLayout.span(e.reduceSeconds).seconds
	sum.taskSeconds *= e.reduceLayout.meanSlowdown()
	return sum
}
