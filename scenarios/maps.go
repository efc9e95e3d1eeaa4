package scenarios

import (
	"math"
	"slices"

	"spillway/model"
	"spillway/scenarios/runs"
)

// readMaps finds the groups of map tasks, from the best source that the run has.
func (o *observation) readMaps(alone bool) error {
	run := o.run
	refuse := func(problem, remedy string) error {
		return &runs.Error{File: run.Source, Problem: problem, Remedy: remedy}
	}
	hasCounters := run.Totals.Has(runs.MapOutputRecords) || run.MapTotals.Has(runs.MapOutputRecords)
	switch {
	case run.Maps == 0:
		return refuse("the job had no maps, so nothing was sorted and there is nothing to recommend", "check its input paths")
	case hasCounters && len(run.MapTasks) > 0 && !run.MapTasks[0].Counters.Empty():
		o.mapsFromTasks()
	case hasCounters:
		return o.mapsFromTotals()
	case run.SpillLog.Spills > 0:
		o.mapsFromLog()
	case run.Status != runs.StatusUnknown || run.ID != "":
		return refuse("no map of this job finished, so there is nothing to model and nothing to recommend",
			"find the cause in its task logs, or give a run in which some maps finished")
	case !alone:
		return refuse("is a configuration, not a run", "add it to the runs with --conf")
	default:
		o.standIn()
	}
	return nil
}

func taskGroup(c *runs.Counters) model.MapGroup {
	return model.MapGroup{
		Tasks:        1,
		InputBytes:   inputBytes(c),
		InputRecords: c.Float(runs.MapInputRecords),
		Records:      c.Float(runs.MapOutputRecords),
		Bytes:        outputBytes(c),
	}
}

func (o *observation) mapsFromTasks() {
	o.groupMaps()
	before := o.Job.Ran
	o.explain([][]model.MapGroup{o.Job.Maps}, false)
	if o.Job.Ran != before {
		o.groupMaps() // other settings put the spill counts' boundaries elsewhere
	}
}

func (o *observation) groupMaps() {
	job, tasks := &o.Job, o.run.MapTasks
	items := make([]item, len(tasks))
	for i := range tasks {
		g := taskGroup(&tasks[i].Counters)
		items[i] = item{task: &tasks[i], size: g.Bytes + model.MetadataBytes*g.Records, class: job.Spills(g, &job.Ran)}
	}
	o.mapMembers = group(items, MaxGroups)
	slices.SortStableFunc(o.mapMembers, func(a, b []*runs.Task) int { return model.LargestFirst(meanTask(a), meanTask(b)) })
	job.Maps = nil
	for _, members := range o.mapMembers {
		job.Maps = append(job.Maps, meanTask(members))
	}
	if !o.run.Status.Partial() && len(tasks) < o.run.Maps {
		o.extendSample()
	}
}

func meanTask(tasks []*runs.Task) model.MapGroup {
	var sum model.MapGroup
	for _, t := range tasks {
		g := taskGroup(&t.Counters)
		sum.InputBytes += g.InputBytes
		sum.InputRecords += g.InputRecords
		sum.Records += g.Records
		sum.Bytes += g.Bytes
	}
	return tidy(sum.Resized(len(tasks), 1/float64(len(tasks))))
}

// tidy drops the decimals that cannot change a counter summed over the group.
func tidy(g model.MapGroup) model.MapGroup {
	scale := math.Pow(10, math.Ceil(math.Log10(float64(g.Tasks*MaxGroups))))
	round := func(v float64) float64 { return math.Round(v*scale) / scale }
	return model.MapGroup{
		Tasks: g.Tasks, InputBytes: math.Round(g.InputBytes), InputRecords: math.Round(g.InputRecords),
		Records: round(g.Records), Bytes: round(g.Bytes),
	}
}

// extendSample makes a sample of the maps stand for all of them. The largest stays
// as it is; the others grow in number, and in size until the job's total agrees.
func (o *observation) extendSample() {
	largest, rest := o.Job.Maps[0], o.Job.Maps[1:]
	if len(rest) == 0 {
		o.Job.Maps[0].Tasks = o.run.Maps
		return
	}
	factor := float64(o.run.Maps-largest.Tasks) / float64(len(o.run.MapTasks)-largest.Tasks)
	sampled, given, records := 0, 0, 0.0
	for i := range rest {
		sampled += rest[i].Tasks
		rest[i].Tasks = int(math.Round(float64(sampled)*factor)) - given
		given += rest[i].Tasks
		records += float64(rest[i].Tasks) * rest[i].Records
	}
	if wanted := o.totals.records - largest.Records*float64(largest.Tasks); records > 0 && wanted > 0 {
		for i, g := range rest {
			rest[i] = tidy(g.Resized(g.Tasks, min(wanted/records, largest.Bytes/max(rest[0].Bytes, 1))))
		}
	}
}

// mapsFromTotals divides the job's counters among its splits.
func (o *observation) mapsFromTotals() error {
	t, maps := &o.totals, o.run.Maps
	if maps == runs.Unknown {
		if t.inputBytes == 0 {
			return &runs.Error{File: o.run.Source, Problem: "nothing says how many maps the job had",
				Remedy: "include the line with \"number of splits\" or \"Launched map tasks\", or give the job's history"}
		}
		whole, _ := model.Splits(t.inputBytes, float64(o.Job.Ran.BlockBytes))
		maps = whole + 1
		o.warnf("Nothing says how many maps the job had. Its input makes %d, at one a block.", maps)
	}
	job := model.MapGroup{InputBytes: t.inputBytes, InputRecords: t.inputRecords, Records: t.records, Bytes: t.bytes}

	var layouts [][]model.MapGroup
	for _, block := range []float64{float64(o.Job.Ran.BlockBytes), 128 * model.MiB, 64 * model.MiB, 256 * model.MiB, 512 * model.MiB, 32 * model.MiB} {
		if whole, rest := model.Splits(t.inputBytes, block); whole > 0 && whole+1 == maps {
			blocks := []model.MapGroup{tidy(job.Resized(whole, block/t.inputBytes)), tidy(job.Resized(1, rest/t.inputBytes))}
			slices.SortStableFunc(blocks, model.LargestFirst)
			layouts = append(layouts, blocks)
			break
		}
	}
	o.explain(append(layouts, []model.MapGroup{tidy(job.Resized(maps, 1/float64(maps)))}), true)
	if len(o.Job.Maps) == 1 && maps > 1 {
		o.notef("The %d maps are taken to be of one size. The job's history would show any skew.", maps)
	}
	return nil
}

// mapsFromLog models a map of which only some spills were logged.
func (o *observation) mapsFromLog() {
	log, job := o.run.SpillLog, &o.Job
	var seen model.MapGroup
	for _, s := range log.Sizes {
		seen.Records += float64(s.Records)
		seen.Bytes += float64(s.Bytes)
	}
	width := seen.RecordBytes()
	switch {
	case log.Complete && len(log.Sizes) == log.Spills:
		job.Maps = []model.MapGroup{seen.Resized(1, 1)}
		return
	case width == 0 && log.Oversized > 0:
		width = float64(job.Ran.SortMB) * model.MiB
	case width == 0:
		width = standInRecordBytes
		o.warnf("The log gives no record sizes, so records are taken to be %d bytes wide.", standInRecordBytes)
	}
	const endless = 1e12
	full := job.SpillRuns(model.MapGroup{Records: endless, Bytes: endless * width}, &job.Ran)[0].Records
	records := full * float64(log.Spills)
	job.Maps = []model.MapGroup{tidy(model.MapGroup{Tasks: 1, Records: records, Bytes: records * width})}
	o.warnf("The log has no counters and shows %s. The map is modelled as that many full ones, without a combiner; it may have gone on.",
		model.Plural(log.Spills, "spill"))
}

const standInRecordBytes = 100

// standIn gives a bare configuration a job to be judged with: one block, sorted.
func (o *observation) standIn() {
	block := float64(o.Job.Ran.BlockBytes)
	o.Origin, o.Job.Costs = StandIn, o.Job.Costs.InNewJVMs()
	o.Job.Maps = []model.MapGroup{{Tasks: 1, InputBytes: block, Records: math.Ceil(block / standInRecordBytes), Bytes: block}}
	o.warnf("A configuration says nothing of any job, so only its safety is judged; the times are of a stand-in that sorts one block. " +
		"To tune a job, give its counters or history, and this file with --conf.")
}
