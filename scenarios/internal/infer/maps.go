package infer

import (
	"math"
	"slices"

	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/memory"
)

// readMaps finds the groups of map tasks, from the best source that the run has.
func (im *importer) readMaps() error {
	run := im.run
	hasCounters := run.Totals.Has(runs.MapOutputRecords) || run.MapTotals.Has(runs.MapOutputRecords)
	switch {
	case hasCounters && len(run.MapTasks) > 0 && !run.MapTasks[0].Counters.Empty():
		im.groupMaps()
		before := im.job.FittedAt
		if im.explainSpills(im.job.Maps); im.job.FittedAt != before {
			im.groupMaps() // under other settings, other tasks spill equally often
		}
	case run.Status.Died() && (!hasCounters || run.Maps <= 0):
		// What a map wrote before it died says nothing of its size.
	case run.Maps == 0:
		return runs.Fault(run.Source, "the job had no maps, so nothing was sorted and there is nothing to recommend",
			"check its input paths")
	case hasCounters:
		return im.mapsFromTotals()
	case run.SpillLog.Spills > 0:
		im.mapsFromLog()
	case im.facts.Run.Outcome != memory.NoRun:
		return runs.Fault(run.Source, "no map of this job finished, so there is nothing to model and nothing to recommend",
			"give a run in which some maps finished")
	default:
		// A bare configuration is judged with a made-up job that sorts one block.
		block := float64(im.job.FittedAt.BlockBytes)
		records := math.Ceil(block / usualRecordBytes)
		im.job.Maps = []model.MapGroup{{Tasks: 1, InputBytes: block, Records: records, Bytes: block}}
	}
	return nil
}

// MaxGroups is the most groups of maps, or of reducers, that a job may have.
const MaxGroups = 64

func (im *importer) groupMaps() {
	job, tasks := &im.job, im.run.MapTasks
	items := make([]item, len(tasks))
	for i := range tasks {
		g := taskGroup(&tasks[i].Counters)
		items[i] = item{task: &tasks[i], size: g.BufferedBytes(), class: job.Spills(g, &job.FittedAt)}
	}
	im.mapMembers = group(items, im.mapGroups)
	slices.SortStableFunc(im.mapMembers, func(a, b []*runs.Task) int {
		return model.LargestFirst(meanTask(a), meanTask(b))
	})
	job.Maps = nil
	for _, members := range im.mapMembers {
		job.Maps = append(job.Maps, meanTask(members))
	}
	if !im.run.Status.Partial() && len(tasks) < im.run.Maps {
		im.extendSample()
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
	return rounded(sum.Resized(len(tasks), 1/float64(len(tasks))))
}

// rounded drops the decimals that cannot change a counter summed over the group.
func rounded(g model.MapGroup) model.MapGroup {
	scale := math.Pow(10, math.Ceil(math.Log10(float64(g.Tasks*MaxGroups))))
	round := func(v float64) float64 { return math.Round(v*scale) / scale }
	return model.MapGroup{
		Tasks: g.Tasks, InputBytes: math.Round(g.InputBytes), InputRecords: math.Round(g.InputRecords),
		Records: round(g.Records), Bytes: round(g.Bytes),
	}
}

// extendSample makes a sample of the maps stand for all of them. The largest stays
// as it is; the others grow in number, and in size until the job's total agrees.
func (im *importer) extendSample() {
	largest, rest := im.job.Maps[0], im.job.Maps[1:]
	if len(rest) == 0 {
		im.job.Maps[0].Tasks = im.run.Maps
		return
	}
	factor := float64(im.run.Maps-largest.Tasks) / float64(len(im.run.MapTasks)-largest.Tasks)
	sampled, given, records := 0, 0, 0.0
	for i := range rest {
		sampled += rest[i].Tasks
		rest[i].Tasks = int(math.Round(float64(sampled)*factor)) - given
		given += rest[i].Tasks
		records += float64(rest[i].Tasks) * rest[i].Records
	}
	if wanted := im.totals.Records - largest.Records*float64(largest.Tasks); records > 0 && wanted > 0 {
		for i, g := range rest {
			rest[i] = rounded(g.Resized(g.Tasks, min(wanted/records, largest.Bytes/max(rest[0].Bytes, 1))))
		}
	}
}

// guessMaps gives a number of maps to counters that state none: one for each block of the input, or
// as many as the log's ids or "Input split bytes" show. Shuffled Maps is maps × reducers, so the number divides that.
func (im *importer) guessMaps() *Caveat {
	run, code, byBlocks := im.run, mapsByIDs, 0
	if im.totals.InputBytes > 0 {
		whole, _ := model.Splits(im.totals.InputBytes, float64(im.facts.Run.Settings.BlockBytes))
		byBlocks = whole + 1
	}
	if byBlocks > run.LeastMaps {
		code = mapsByBlocks
	}
	maps := max(byBlocks, run.LeastMaps)
	if run.Maps != runs.Unknown || maps == 0 || run.Status.Died() || len(run.MapTasks) > 0 {
		return nil
	}
	if shuffled := int(run.Totals.Get(runs.ShuffledMaps)); shuffled > 0 && !run.Status.Partial() {
		const mostSplitBytes = 300 // of one split's description, which is mostly its file's path
		maps = max(maps, int(math.Ceil(run.Totals.Float(runs.SplitBytes)/mostSplitBytes)))
		for maps = min(maps, shuffled); shuffled%maps != 0 && maps < runs.MaxTasks; {
			maps++
		}
		if shuffled%maps == 0 && shuffled/maps <= runs.MaxTasks && run.Reducers == runs.Unknown {
			run.Maps, run.Reducers = maps, shuffled/maps
			return &Caveat{Code: mapsByShuffle, Figures: []float64{float64(maps), float64(run.Reducers), float64(shuffled)}}
		}
	}
	run.Maps = maps
	return &Caveat{Code: code, Figures: []float64{float64(maps)}}
}

// mapsFromTotals divides the job's counters among its splits.
func (im *importer) mapsFromTotals() error {
	t, maps := &im.totals, im.run.Maps
	if maps == runs.Unknown {
		return runs.Fault(im.run.Source, "nothing says how many maps the job had",
			`give the number with --maps, include the line with "Launched map tasks", or give the job's history`)
	}
	// The input may be files of one size, each of which is full blocks and a short last split.
	var layouts [][]model.MapGroup
	files := max(1, im.run.InputFiles)
	for _, block := range []float64{
		float64(im.job.FittedAt.BlockBytes),
		128 * units.MiB, 64 * units.MiB, 256 * units.MiB, 512 * units.MiB, 32 * units.MiB,
	} {
		if whole, rest := model.Splits(t.InputBytes/float64(files), block); whole > 0 && files*(whole+1) == maps {
			groups := []model.MapGroup{
				rounded(t.Resized(files*whole, block/t.InputBytes)), rounded(t.Resized(files, rest/t.InputBytes)),
			}
			slices.SortStableFunc(groups, model.LargestFirst)
			layouts = append(layouts, groups)
			break
		}
	}
	im.explainSpills(append(layouts, []model.MapGroup{rounded(t.Resized(maps, 1/float64(maps)))})...)
	if len(im.job.Maps) == 1 && maps > 1 {
		im.note(equalMaps, float64(maps))
	}
	return nil
}

// mapsFromLog models a map of which only some spills were logged.
func (im *importer) mapsFromLog() {
	log, job := im.run.SpillLog, &im.job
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
		width = float64(job.FittedAt.SortMB) * units.MiB
	case width == 0:
		width = usualRecordBytes
		im.note(assumedWidth, usualRecordBytes)
	}
	const endless = 1e12
	full := job.SpillRuns(model.MapGroup{Records: endless, Bytes: endless * width}, &job.FittedAt)[0].Records
	records := full * float64(log.Spills)
	job.Maps = []model.MapGroup{rounded(model.MapGroup{Tasks: 1, Records: records, Bytes: records * width})}
	im.note(spillsFromLog, float64(log.Spills))
}

// usualRecordBytes is the width of records where nothing shows it.
const usualRecordBytes = 100
