package report

// A Quantity is one result of the map task, under the paper's name.
type Quantity struct {
	Name, Meaning string
	Unit          Unit
	Of            func(*MapTask) float64
}

// A Unit is what a quantity counts.
type Unit uint8

// A Count is of files or passes, and so a small whole number. A Flag is 0 or 1.
const (
	Seconds Unit = iota
	Bytes
	Records
	Count
	Flag
)

// Quantities lists the results in the order in which the paper works them out.
var Quantities = []Quantity{
	{"inputMapSize", "input, uncompressed", Bytes, func(t *MapTask) float64 { return t.InputMapSize }},
	{"inputMapPairs", "input records", Records, func(t *MapTask) float64 { return t.InputMapPairs }},
	{"outMapSize", "the mapper's output", Bytes, func(t *MapTask) float64 { return t.OutMapSize }},
	{"outMapPairs", "the mapper's output records", Records, func(t *MapTask) float64 { return t.OutMapPairs }},
	{"outPairWidth", "size of an output record", Bytes, func(t *MapTask) float64 { return t.OutPairWidth }},
	{"maxSerPairs", "records that fill the data buffer", Records, func(t *MapTask) float64 { return t.MaxSerPairs }},
	{"maxAccPairs", "records that fill the index buffer", Records, func(t *MapTask) float64 { return t.MaxAccPairs }},
	{
		"spillBufferPairs", "records buffered for a spill", Records,
		func(t *MapTask) float64 { return t.SpillBufferPairs },
	},
	{"spillBufferSize", "bytes buffered for a spill", Bytes, func(t *MapTask) float64 { return t.SpillBufferSize }},
	{"numSpills", "spills", Count, func(t *MapTask) float64 { return float64(t.NumSpills) }},
	{"spillFilePairs", "records in a spill file", Records, func(t *MapTask) float64 { return t.SpillFilePairs }},
	{"spillFileSize", "size of a spill file", Bytes, func(t *MapTask) float64 { return t.SpillFileSize }},
	{
		"numSpillsFirstPass", "files in the first merge pass", Count,
		func(t *MapTask) float64 { return float64(t.NumSpillsFirstPass) },
	},
	{
		"numSpillsIntermMerge", "spills read before the last pass", Count,
		func(t *MapTask) float64 { return float64(t.NumSpillsIntermMerge) },
	},
	{
		"numSpillsFinalMerge", "files in the last merge pass", Count,
		func(t *MapTask) float64 { return float64(t.NumSpillsFinalMerge) },
	},
	{"numMergePasses", "merge passes", Count, func(t *MapTask) float64 { return float64(t.NumMergePasses) }},
	{"numRecsSpilled", "spilled records", Records, func(t *MapTask) float64 { return t.NumRecsSpilled }},
	{
		"useCombInMerge", "the merge runs the combiner", Flag,
		func(t *MapTask) float64 { return indicator(t.UseCombInMerge) },
	},
	{"intermDataPairs", "records for the reducers", Records, func(t *MapTask) float64 { return t.IntermDataPairs }},
	{"intermDataSize", "bytes for the reducers", Bytes, func(t *MapTask) float64 { return t.IntermDataSize }},
	{"IOCost_Read", "I/O time to read and map", Seconds, func(t *MapTask) float64 { return t.IOCostRead }},
	{"CPUCost_Read", "CPU time to read and map", Seconds, func(t *MapTask) float64 { return t.CPUCostRead }},
	{"IOCost_Spill", "I/O time to spill", Seconds, func(t *MapTask) float64 { return t.IOCostSpill }},
	{"CPUCost_Spill", "CPU time to spill", Seconds, func(t *MapTask) float64 { return t.CPUCostSpill }},
	{"IOCost_Merge", "I/O time to merge", Seconds, func(t *MapTask) float64 { return t.IOCostMerge }},
	{"CPUCost_Merge", "CPU time to merge", Seconds, func(t *MapTask) float64 { return t.CPUCostMerge }},
	{"IOCost_MapWrite", "I/O time to write output", Seconds, func(t *MapTask) float64 { return t.IOCostMapWrite }},
	{"CPUCost_MapWrite", "CPU time to write output", Seconds, func(t *MapTask) float64 { return t.CPUCostMapWrite }},
	{"IOCost_Map", "I/O time of the whole task", Seconds, (*MapTask).IOCostMap},
	{"CPUCost_Map", "CPU time of the whole task", Seconds, (*MapTask).CPUCostMap},
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
