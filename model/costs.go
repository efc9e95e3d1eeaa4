package model

// A CostFactor names the cost of one unit of one kind of work.
type CostFactor uint8

// The cost factors. Each is described by its row in the table below.
const (
	MapStart CostFactor = iota
	BufferPerMB
	ReadPerByte
	MapPerRecord
	CollectPerRecord
	CollectPerByte
	SortPerCompare
	SortPerMiss
	OverlapPerRecord
	CombinePerRecord
	WritePerRecord
	WritePerByte
	PerFile
	PerSegment
	MergePerRecord
	MergePerCompare
	MergePerByte
	CompressPerByte
	DecompressPerByte
	ReduceStart
	FetchPerSegment
	ShufflePerByte
	ReducePerRecord
	ReducePerByte
	OutputPerByte
	Contention
	ReducePace
	NumFactors
)

// Costs holds every factor, in seconds. Two are pure numbers: Contention is
// the share of their overlap that mapping and spilling lose to a busy node, and
// ReducePace is the time of the same CPU work in a reducer over that in a map.
type Costs [NumFactors]float64

// A CostInfo describes a cost factor.
type CostInfo struct {
	Name    string  // ends in the unit that it is written in
	Unit    float64 // seconds in that unit
	Default float64 // in that unit
}

const (
	second      = 1
	millisecond = 1e-3
	nanosecond  = 1e-9
)

// The defaults are what `lab fit` made of the stored recordings.
var factors = [NumFactors]CostInfo{
	MapStart:          {"map_start_s", second, 0.1},
	BufferPerMB:       {"buffer_per_mb_ms", millisecond, 0.55},
	ReadPerByte:       {"read_per_byte_ns", nanosecond, 1.4},
	MapPerRecord:      {"map_per_record_ns", nanosecond, 230},
	CollectPerRecord:  {"collect_per_record_ns", nanosecond, 170},
	CollectPerByte:    {"collect_per_byte_ns", nanosecond, 0.83},
	SortPerCompare:    {"sort_per_compare_ns", nanosecond, 18},
	SortPerMiss:       {"sort_per_miss_ns", nanosecond, 140},
	OverlapPerRecord:  {"overlap_per_record_ns", nanosecond, 240},
	CombinePerRecord:  {"combine_per_record_ns", nanosecond, 210},
	WritePerRecord:    {"write_per_record_ns", nanosecond, 330},
	WritePerByte:      {"write_per_byte_ns", nanosecond, 1.7},
	PerFile:           {"per_file_ms", millisecond, 3.5},
	PerSegment:        {"per_segment_ms", millisecond, 0.057},
	MergePerRecord:    {"merge_per_record_ns", nanosecond, 89},
	MergePerCompare:   {"merge_per_compare_ns", nanosecond, 14},
	MergePerByte:      {"merge_per_byte_ns", nanosecond, 0.65},
	CompressPerByte:   {"compress_per_byte_ns", nanosecond, 1.2},
	DecompressPerByte: {"decompress_per_byte_ns", nanosecond, 0.49},
	ReduceStart:       {"reduce_start_s", second, 0.0063},
	FetchPerSegment:   {"fetch_per_segment_ms", millisecond, 1},
	ShufflePerByte:    {"shuffle_per_byte_ns", nanosecond, 0.62},
	ReducePerRecord:   {"reduce_per_record_ns", nanosecond, 320},
	ReducePerByte:     {"reduce_per_byte_ns", nanosecond, 0.62},
	OutputPerByte:     {"output_per_byte_ns", nanosecond, 4},
	Contention:        {"contention_share", 1, 0.46},
	ReducePace:        {"reduce_pace_ratio", 1, 1},
}

// Info returns the factor's row of the table.
func (f CostFactor) Info() CostInfo { return factors[f] }

// DefaultCosts returns the costs of a light mapper and reducer on one idle core
// of a recent server, in a JVM that is already running.
func DefaultCosts() Costs {
	var c Costs
	for f, info := range factors {
		c[f] = info.Default * info.Unit
	}
	return c
}

// JVMSeconds is how long a container and its JVM take to start on an idle node.
const JVMSeconds = 2.5

// InNewJVMs returns the costs of tasks that each start a JVM, as they do under YARN.
func (c Costs) InNewJVMs() Costs {
	c[MapStart] += JVMSeconds
	c[ReduceStart] += JVMSeconds
	return c
}
