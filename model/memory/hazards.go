package memory

import (
	"spillway/model"
	"spillway/model/setting"
)

// A Hazard is a reason not to run with some settings.
type Hazard uint8

// The hazards, in the order in which they are looked for.
const (
	Safe Hazard = iota
	ContainerTooLarge
	HeapExceedsContainer
	BufferExceedsHeap
	MapperStarved
	ShuffleSharesClash
	ShufflePeakTooHigh
	ReducerStarved
	VirtualMemoryExceeded
	MasterMisfits
	AboveMaxContainer
	MergeTooWide
	BufferOverflows
	SpillLimitExceeded
	DiskLimitExceeded
	NumHazards
)

// A test reports whether settings put one side at risk.
type test func(g *Guard, side setting.Side, s *setting.Settings) bool

// A rule is one row of the table of hazards.
type rule struct {
	code, text string
	// test holds the tests that need only the settings, by side. testLoad needs the data too.
	test     [2]test
	testLoad func(g *Guard, s *setting.Settings, load *model.Load) bool
	// remedy takes a step towards safe settings, and reports whether it could.
	remedy  func(c *cure, side setting.Side) bool
	explain func(g *Guard, side setting.Side, s *setting.Settings) string
}

var hazards [NumHazards]rule

// Some remedies consult the table, so it cannot be a plain initial value.
func init() {
	hazards = [NumHazards]rule{
		Safe: {code: "safe", text: "safe"},
		ContainerTooLarge: {
			code: "container_too_large", text: "container is larger than allowed",
			test:   [2]test{(*Guard).containerTooLarge, (*Guard).containerTooLarge},
			remedy: (*cure).shrinkContainer, explain: (*Guard).explainContainer,
		},
		HeapExceedsContainer: {
			code: "heap_exceeds_container", text: "heap does not fit its container",
			test:   [2]test{(*Guard).heapExceedsContainer, (*Guard).heapExceedsContainer},
			remedy: (*cure).growContainer, explain: (*Guard).explainHeap,
		},
		BufferExceedsHeap: {
			code: "buffer_exceeds_heap", text: "buffer does not fit the heap",
			test:   [2]test{setting.Map: (*Guard).bufferExceedsHeap},
			remedy: (*cure).fitBuffer, explain: (*Guard).explainBuffer,
		},
		MapperStarved: {
			code: "mapper_starved", text: "mapper would lack heap that it may need",
			test:   [2]test{setting.Map: (*Guard).starved},
			remedy: (*cure).freeMapperHeap, explain: (*Guard).explainStarved,
		},
		ShuffleSharesClash: {
			code: "shuffle_shares_clash", text: "shuffle's memory limit is one that Hadoop rejects",
			test:   [2]test{setting.Reduce: (*Guard).shuffleLimitRejected},
			remedy: (*cure).resetShuffleLimit, explain: (*Guard).explainShuffleLimit,
		},
		ShufflePeakTooHigh: {
			code: "shuffle_peak_too_high", text: "shuffle can exhaust the reducer's heap",
			test: [2]test{setting.Reduce: (*Guard).shufflePeakTooHigh}, testLoad: (*Guard).fetchingFillsRegions,
			remedy: (*cure).lowerShuffleBuffer, explain: (*Guard).explainShufflePeak,
		},
		ReducerStarved: {
			code: "reducer_starved", text: "reducer would lack heap that it may need",
			test: [2]test{setting.Reduce: (*Guard).starved}, testLoad: (*Guard).keepingFillsRegions,
			remedy: (*cure).freeReducerHeap, explain: (*Guard).explainStarved,
		},
		VirtualMemoryExceeded: {
			code: "virtual_memory_exceeded", text: "task would pass its limit of virtual memory",
			test:   [2]test{(*Guard).virtualMemoryExceeded, (*Guard).virtualMemoryExceeded},
			remedy: (*cure).growContainer, explain: (*Guard).explainVirtual,
		},
		MasterMisfits: {
			code: "master_container", text: "application master's container is one that failed",
			test:   [2]test{setting.Map: (*Guard).masterContainerWrong},
			remedy: (*cure).resizeMaster, explain: (*Guard).explainMaster,
		},
		AboveMaxContainer: {
			code: "above_max_container", text: "container is above the bound that you set",
			test:   [2]test{(*Guard).aboveMaxContainer, (*Guard).aboveMaxContainer},
			remedy: (*cure).shrinkContainer, explain: (*Guard).explainContainer,
		},
		MergeTooWide: { // its test is WidestMergeIn, which a sweep asks once for all factors
			code: "merge_too_wide", text: "merge opens more files than fit",
			remedy: (*cure).narrowMerge, explain: (*Guard).explainMerge,
		},
		BufferOverflows: {
			code: "buffer_overflows", text: "buffer's index would overflow",
			testLoad: (*Guard).bufferOverflows,
			remedy:   (*cure).stepBufferDown, explain: (*Guard).explainOverflow,
		},
		SpillLimitExceeded: {
			code: "spill_limit_exceeded", text: "map would pass its limit of spills",
			testLoad: (*Guard).spillLimitExceeded,
			remedy:   (*cure).stepBufferUp, explain: (*Guard).explainSpills,
		},
		DiskLimitExceeded: {
			code: "disk_limit_exceeded", text: "task would pass its limit of local disk",
			testLoad: (*Guard).diskLimitExceeded,
			remedy:   (*cure).writeLess, explain: (*Guard).explainDisk,
		},
	}
}

// loadHazards lists the hazards that have a test of the data, by the side that they threaten.
var loadHazards = [2][]Hazard{
	setting.Map:    {BufferOverflows, SpillLimitExceeded, DiskLimitExceeded},
	setting.Reduce: {ShufflePeakTooHigh, ReducerStarved},
}

// String completes a sentence that starts with "the".
func (h Hazard) String() string { return hazards[h].text }

// Code returns a name for the hazard that scripts can rely on.
func (h Hazard) Code() string { return hazards[h].code }

// Risky reports whether a job may fail of the hazard. The user's own bound is no risk.
func (h Hazard) Risky() bool { return h != Safe && h != AboveMaxContainer }

// Explain gives the figures behind a risk of some settings, in a sentence or two.
func (g *Guard) Explain(r Risk, s *setting.Settings) string {
	return hazards[r.Hazard].explain(g, r.Side, s)
}
