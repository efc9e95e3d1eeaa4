package model

import (
	"cmp"
	"math"

	"spillway/internal/report"
	"spillway/model/setting"
)

// paperInputs states a group in the paper's terms. Its one combiner selectivity
// is what a profile of the run's own spills would have measured.
func paperInputs(j *Job, g MapGroup, s *setting.Settings, t *prices) report.Inputs {
	c, width := &j.Costs, g.RecordBytes()
	in := report.Inputs{
		PSplitSize: g.InputBytes, PSortMB: s.SortMB, PSpillPerc: s.SpillPercent, PSortRecPerc: s.RecordPercent,
		PSortFactor: s.SortFactor, PNumSpillsForComb: s.MinSpills, PNumReducers: s.Reducers, PUseCombine: s.Combiner,
		InputMapPairs: g.InputRecords, OutMapPairs: g.Records, OutMapSize: g.Bytes,
		SCombineSizeSel: 1, SCombinePairsSel: 1, SIntermCompressRatio: t.stored,

		CHdfsReadCost:         c[ReadPerByte],
		CHdfsWriteCost:        c[OutputPerByte],
		CLocalIOCost:          t.diskByte + (c[WritePerByte]+c[MergePerByte])/2,
		CMapCPUCost:           c[MapPerRecord],
		CPartitionCPUCost:     c[CollectPerRecord],
		CSerdeCPUCost:         width*c[CollectPerByte] + c[WritePerRecord],
		CSortCPUCost:          c[SortPerCompare],
		CMergeCPUCost:         c[MergePerRecord] + c[WritePerRecord],
		CIntermComprCPUCost:   t.compress,
		CIntermUncomprCPUCost: t.decompress / t.stored,
	}
	if s.Combiner {
		profiled := min(g.Records, newBuffer(j.Hadoop, &j.FittedAt, width).spillAt)
		in.SCombinePairsSel = ratio(j.Combiner.Distinct(profiled), profiled)
		in.SCombineSizeSel = in.SCombinePairsSel * j.Combiner.widthFactor(profiled)
		in.CCombineCPUCost = c[CombinePerRecord]
	}
	j.Paper.Apply(&in, s.Compress)
	return in
}

// ByPaper returns the largest map under the 2011 paper's formulas.
func (e *Evaluator) ByPaper() report.MapTask {
	if e.Score(); len(e.maps) == 0 {
		return report.MapTask{}
	}
	in := paperInputs(e.job, e.maps[0].MapGroup, &e.settings, &e.prices)
	return in.MapTask()
}

// InPaperTerms states what the job's Hadoop does in its largest map, under the paper's names. A spill is
// the mean one, and the buffer's two limits are left at 0.
func (j *Job) InPaperTerms(s setting.Settings) report.MapTask {
	hadoop := *j
	hadoop.Formulas = HadoopFormulas
	p := hadoop.Predict(s).LargestMap()
	cost, spills, stored := &p.Phases.Cost, float64(p.Spills), j.prices(compressionOf(&s), s.Reducers).stored
	t := report.MapTask{
		InputMapSize: p.InputBytes / cmp.Or(j.Paper[report.InputCompressRatio], 1), InputMapPairs: p.InputRecords,
		OutMapSize: p.Bytes, OutMapPairs: p.Records, OutPairWidth: p.RecordBytes(),
		SpillBufferPairs: p.SpillRecords, SpillBufferSize: p.SpillRecords * p.RecordBytes(), NumSpills: p.Spills,
		SpillFilePairs: ratio(p.Spilled.Records, spills), SpillFileSize: ratio(p.Spilled.Bytes*stored, spills),
		UseCombInMerge: p.CombinesAgain, NumRecsSpilled: p.Counters.SpilledRecords,
		IntermDataPairs: p.Output.Records, IntermDataSize: p.Counters.MaterializedBytes,
		IOCostRead: cost[Read].Seconds(), CPUCostRead: cost[Map].Seconds(),
		IOCostSpill: cost[Spill].IO, CPUCostSpill: cost[Collect].CPU + cost[Spill].CPU,
		IOCostMerge: cost[Merge].IO, CPUCostMerge: cost[Merge].CPU,
		IOCostMapWrite: cost[Write].IO, CPUCostMapWrite: cost[Write].CPU,
	}
	if len(p.Plan) > 0 {
		t.MergePlan = report.MergePlan{
			NumSpillsFirstPass: p.Plan[0].Width, NumSpillsFinalMerge: p.Plan[len(p.Plan)-1].Width,
			NumSpillsIntermMerge: int(math.Round(ratio(p.Rewritten.Records, t.SpillFilePairs))),
			NumMergePasses:       p.MergePasses, NumMergeRounds: p.MergeRounds,
		}
	}
	return t
}

func describeByPaper(j *Job, g MapGroup, s *setting.Settings, t *prices) MapPrediction {
	in := paperInputs(j, g, s, t)
	r := in.MapTask()
	file := Volume{r.SpillFilePairs, r.SpillFileSize / t.stored}
	p := MapPrediction{
		MapGroup:      g,
		Spills:        r.NumSpills,
		SpillRecords:  r.SpillBufferPairs,
		MergePasses:   r.NumMergePasses,
		MergeRounds:   r.NumMergeRounds,
		CombinesAgain: r.UseCombInMerge,
		Spilled:       file.times(float64(r.NumSpills)),
		Rewritten:     file.times(float64(r.NumSpillsIntermMerge)),
		Output:        Volume{r.IntermDataPairs, r.IntermDataSize / t.stored},
		Seconds:       j.Costs[MapStart] + r.IOCostMap() + r.CPUCostMap(),
	}
	read := (p.Spilled.Bytes + p.Rewritten.Bytes) * t.stored
	p.Counters = MapCounters{
		OutputRecords: g.Records, OutputBytes: g.Bytes, SpilledRecords: r.NumRecsSpilled,
		MaterializedBytes: r.IntermDataSize, FileBytesRead: read, FileBytesWritten: read + r.IntermDataSize,
	}
	if s.Combiner {
		again := indicator(r.UseCombInMerge)
		p.Counters.CombineInput = r.SpillBufferPairs*float64(r.NumSpills) + again*p.Spilled.Records
		p.Counters.CombineOutput = p.Spilled.Records + again*p.Output.Records
	}
	p.PeakDiskBytes = p.Spilled.Bytes*t.stored + r.IntermDataSize
	p.Phases.Cost = [NumPhases]Cost{
		Start: {CPU: j.Costs[MapStart]}, // the paper has none; without it no time would be comparable
		Read:  {IO: r.IOCostRead},
		Map:   {CPU: r.CPUCostRead},
		Spill: {r.IOCostSpill, r.CPUCostSpill},
		Merge: {r.IOCostMerge, r.CPUCostMerge},
		Write: {r.IOCostMapWrite, r.CPUCostMapWrite},
	}
	p.Tail = p.Phases.Cost[Merge]
	return p
}

// finishByPaper replaces the task's result with the paper's, so that a score is summed the same way under both.
func (task *mapTask) finishByPaper(j *Job, s *setting.Settings, t *prices, maps int) {
	p := describeByPaper(j, task.MapGroup, s, t)
	task.spills.count, task.passes, task.rounds = p.Spills, p.MergePasses, p.MergeRounds
	task.spills.phases = p.Phases
	*task.final() = finalPass{
		output:         p.Output,
		demand:         Demand{workSeconds: p.Seconds},
		ship:           t.ship(p.Output, maps),
		diskBytes:      p.Counters.FileBytesRead + p.Counters.FileBytesWritten,
		written:        p.Counters.FileBytesWritten,
		spilledRecords: p.Counters.SpilledRecords,
	}
}
