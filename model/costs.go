package model

// A CostFactor names the cost of one unit of one kind of work.
type CostFactor uint8

// The cost factors. Each is described by its row in the table below.
const (
	MapStart CostFactor = iota
	WarmUp
	BufferPerMB
	ReadPerByte
	MapPerRecord
	MapWaitPerRecord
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
	ReduceWaitPerRecord
	ReducePerByte
	OutputPerByte
	Contention
	ReducePace
	NumFactors
)

// Costs holds every factor, in seconds on an idle node. Two are pure numbers: Contention is
// the share of their overlap that mapping and spilling lose to a busy node, and
// ReducePace is the time of the same CPU work in a reducer over that in a map.
type Costs [NumFactors]float64

// A CostInfo describes a cost factor.
type CostInfo struct {
	Name  string  // ends in the unit that it is written in
	Unit  float64 // seconds in that unit
	usual float64 // the default, in that unit
}

const (
	second      = 1
	millisecond = 1e-3
	nanosecond  = 1e-9
)

// The defaults are what `lab fit` made of the stored recordings.
var factors = [NumFactors]CostInfo{
	MapStart:            {"map_start_s", second, 0.1},
	WarmUp:              {"warm_up_s", second, 0},
	BufferPerMB:         {"buffer_per_mb_ms", millisecond, 0.33},
	ReadPerByte:         {"read_per_byte_ns", nanosecond, 1.5},
	MapPerRecord:        {"map_per_record_ns", nanosecond, 230},
	MapWaitPerRecord:    {"map_wait_per_record_ns", nanosecond, 0},
	CollectPerRecord:    {"collect_per_record_ns", nanosecond, 190},
	CollectPerByte:      {"collect_per_byte_ns", nanosecond, 0.86},
	SortPerCompare:      {"sort_per_compare_ns", nanosecond, 26},
	SortPerMiss:         {"sort_per_miss_ns", nanosecond, 160},
	OverlapPerRecord:    {"overlap_per_record_ns", nanosecond, 140},
	CombinePerRecord:    {"combine_per_record_ns", nanosecond, 200},
	WritePerRecord:      {"write_per_record_ns", nanosecond, 250},
	WritePerByte:        {"write_per_byte_ns", nanosecond, 1.3},
	PerFile:             {"per_file_ms", millisecond, 3.7},
	PerSegment:          {"per_segment_ms", millisecond, 0.041},
	MergePerRecord:      {"merge_per_record_ns", nanosecond, 150},
	MergePerCompare:     {"merge_per_compare_ns", nanosecond, 11},
	MergePerByte:        {"merge_per_byte_ns", nanosecond, 1.3},
	CompressPerByte:     {"compress_per_byte_ns", nanosecond, 1.1},
	DecompressPerByte:   {"decompress_per_byte_ns", nanosecond, 0.48},
	ReduceStart:         {"reduce_start_s", second, 0.0063},
	FetchPerSegment:     {"fetch_per_segment_ms", millisecond, 0.95},
	ShufflePerByte:      {"shuffle_per_byte_ns", nanosecond, 0.51},
	ReducePerRecord:     {"reduce_per_record_ns", nanosecond, 370},
	ReduceWaitPerRecord: {"reduce_wait_per_record_ns", nanosecond, 0},
	ReducePerByte:       {"reduce_per_byte_ns", nanosecond, 1},
	OutputPerByte:       {"output_per_byte_ns", nanosecond, 4.2},
	Contention:          {"contention_share", 1, 0.42},
	ReducePace:          {"reduce_pace_ratio", 1, 1},
}

// Info returns the factor's row of the table.
func (f CostFactor) Info() CostInfo { return factors[f] }

// DefaultCosts returns the costs of a light mapper and reducer on one idle core
// of a recent server, in a JVM that is already running.
func DefaultCosts() Costs {
	var c Costs
	for f, info := range factors {
		c[f] = info.usual * info.Unit
	}
	return c
}

// JVMSeconds is how long a container and its JVM take to start on an idle node.
const JVMSeconds, warmUpSeconds = 2.6, 0.46

// InNewJVMs returns the costs of tasks that each start a JVM, as they do under YARN, in a
// share of the usual time.
func (c Costs) InNewJVMs(share float64) Costs {
	c[MapStart] += share * JVMSeconds
	c[ReduceStart] += share * JVMSeconds
	c[WarmUp] += share * warmUpSeconds
	return c
}

// warmUp is what a new JVM loses in the first loop of a kind, such as its first sort, until
// that code is compiled. Half of it is lost by the 50,000th record.
func (c *Costs) warmUp(records float64) float64 { return c[WarmUp] * records / (records + 50_000) }
