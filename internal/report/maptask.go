// Package report is the map task of H. Herodotou's "Hadoop Performance Models"
// (Duke University CS-2011-05), under the paper's own names and with none of its
// faults repaired. docs/paper.md lists them, and says how far these formulas are confirmed.
//
// Fill in [Inputs] and call [Inputs.MapTask]. [Quantities] names the results.
package report

import (
	"cmp"
	"math"
)

// Inputs are the paper's parameters (p), statistics (s) and cost factors (c).
// A feature that is off has selectivities and ratios of 1 and costs of 0.
type Inputs struct {
	PSplitSize        float64
	PSortMB           int
	PSpillPerc        float64
	PSortRecPerc      float64
	PSortFactor       int
	PNumSpillsForComb int
	PNumReducers      int
	PUseCombine       bool

	InputMapPairs, OutMapPairs, OutMapSize float64

	SCombineSizeSel, SCombinePairsSel                            float64
	SInputCompressRatio, SIntermCompressRatio, SOutCompressRatio float64

	// Seconds for each byte, record or comparison.
	CHdfsReadCost, CHdfsWriteCost, CLocalIOCost   float64
	CMapCPUCost, CPartitionCPUCost, CSerdeCPUCost float64
	CSortCPUCost, CCombineCPUCost, CMergeCPUCost  float64
	CIntermComprCPUCost, CIntermUncomprCPUCost    float64
	CInUncomprCPUCost, COutComprCPUCost           float64
}

// A MapTask holds the paper's results for one map task. Costs are in seconds.
type MapTask struct {
	InputMapSize, InputMapPairs           float64
	OutMapSize, OutMapPairs, OutPairWidth float64

	MaxSerPairs, MaxAccPairs          float64
	SpillBufferPairs, SpillBufferSize float64
	NumSpills                         int
	SpillFilePairs, SpillFileSize     float64
	MergePlan
	UseCombInMerge                  bool
	NumRecsSpilled                  float64
	IntermDataPairs, IntermDataSize float64

	IOCostRead, CPUCostRead         float64
	IOCostSpill, CPUCostSpill       float64
	IOCostMerge, CPUCostMerge       float64
	IOCostMapWrite, CPUCostMapWrite float64
}

// IOCostMap is the whole task's I/O cost.
func (t *MapTask) IOCostMap() float64 {
	return t.IOCostRead + t.IOCostSpill + t.IOCostMerge + t.IOCostMapWrite
}

// CPUCostMap is the whole task's CPU cost.
func (t *MapTask) CPUCostMap() float64 {
	return t.CPUCostRead + t.CPUCostSpill + t.CPUCostMerge + t.CPUCostMapWrite
}

// MapTask evaluates the paper's formulas.
func (in *Inputs) MapTask() MapTask {
	t := MapTask{
		InputMapSize: in.PSplitSize / cmp.Or(in.SInputCompressRatio, 1), InputMapPairs: in.InputMapPairs,
		OutMapSize: in.OutMapSize, OutMapPairs: in.OutMapPairs, OutPairWidth: in.OutMapSize / cmp.Or(in.OutMapPairs, 1),
		IOCostRead:  in.PSplitSize * in.CHdfsReadCost,
		CPUCostRead: in.PSplitSize*in.CInUncomprCPUCost + in.InputMapPairs*in.CMapCPUCost,
	}
	switch {
	case in.PNumReducers == 0:
		t.IOCostMapWrite = in.OutMapSize * cmp.Or(in.SOutCompressRatio, 1) * in.CHdfsWriteCost
		t.CPUCostMapWrite = in.OutMapSize * in.COutComprCPUCost
	case in.OutMapPairs > 0:
		in.spill(&t)
		in.merge(&t)
	}
	return t
}

// spill counts the last spill as a full one.
func (in *Inputs) spill(t *MapTask) {
	usable := float64(in.PSortMB) * (1 << 20) * in.PSpillPerc
	t.MaxSerPairs = math.Floor(usable * (1 - in.PSortRecPerc) / max(t.OutPairWidth, 1))
	t.MaxAccPairs = math.Floor(usable * in.PSortRecPerc / 16)
	pairs := max(1, min(t.MaxSerPairs, t.MaxAccPairs, in.OutMapPairs)) // the paper divides by 0 for huge records
	size := pairs * t.OutPairWidth

	t.SpillBufferPairs, t.SpillBufferSize = pairs, size
	t.NumSpills = int(math.Ceil(in.OutMapPairs / pairs))
	t.SpillFilePairs = pairs * in.SCombinePairsSel
	t.SpillFileSize = size * in.SCombineSizeSel * in.SIntermCompressRatio

	n := float64(t.NumSpills)
	t.IOCostSpill = n * t.SpillFileSize * in.CLocalIOCost
	t.CPUCostSpill = n * (pairs*(in.CPartitionCPUCost+in.CSerdeCPUCost) +
		pairs*math.Log2(pairs/float64(in.PNumReducers))*in.CSortCPUCost +
		pairs*in.CCombineCPUCost +
		size*in.SCombineSizeSel*in.CIntermComprCPUCost)
}

// merge counts a final pass even for one spill, and combines in it by the width
// of that pass.
func (in *Inputs) merge(t *MapTask) {
	t.MergePlan = planMerge(t.NumSpills, in.PSortFactor)
	n, interm := float64(t.NumSpills), float64(t.NumSpillsIntermMerge)
	t.NumRecsSpilled = t.SpillFilePairs * (n + interm + n*in.SCombinePairsSel)

	t.UseCombInMerge = t.NumSpills > 1 && in.PUseCombine && t.NumSpillsFinalMerge >= in.PNumSpillsForComb
	t.IntermDataSize, t.IntermDataPairs = n*t.SpillFileSize, n*t.SpillFilePairs
	if t.UseCombInMerge {
		t.IntermDataSize *= in.SCombineSizeSel
		t.IntermDataPairs *= in.SCombinePairsSel
	}

	read := t.SpillFileSize*in.CIntermUncomprCPUCost + t.SpillFilePairs*in.CMergeCPUCost
	compress := in.CIntermComprCPUCost / in.SIntermCompressRatio
	t.IOCostMerge = ((2*interm+n)*t.SpillFileSize + t.IntermDataSize) * in.CLocalIOCost
	t.CPUCostMerge = interm*(read+t.SpillFileSize*compress) +
		n*(read+t.SpillFilePairs*in.CCombineCPUCost) +
		t.IntermDataSize*compress
}
