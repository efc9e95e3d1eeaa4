package model

import "math"

// A Key names a row of the table of settings.
type Key uint8

// Each key stands for the field of [Settings] with the same name.
const (
	SortMB Key = iota
	SpillPercent
	RecordPercent
	SortFactor
	Combiner
	MinSpills
	Compress
	CompressCodec
	Reducers
	SplitBytes
	MapContainerMB
	MapHeapMB
	ReduceContainerMB
	ReduceHeapMB
	ShuffleBuffer
	ShuffleMerge
	ShuffleSingle
	ReduceBuffer
	ReduceMemoryBytes
	SlowStart
	RampUp
	HeapRatio
	FileBufferBytes
	BlockBytes
	AppMasterMB
	MinAllocationMB
	MaxAllocationMB
	numKeys
)

// A Unit says what a setting's number means, and so how it is read and written.
type Unit uint8

// The units of settings.
const (
	Count     Unit = iota
	Mebibytes      // whole MiB, which Hadoop calls MB
	HeapSize       // MiB, written as -Xmx
	ByteCount
	Fraction
	Switch
	CodecClass
)

// A Param describes one setting.
type Param struct {
	Name       string // Hadoop's key
	OldName    string // Hadoop 1's key, where it differs
	ReportName string // the symbol in Herodotou's report
	Short      string
	Title      string // for tables and axes
	Unit       Unit
	Default    float64 // Hadoop 3's
	Min, Max   float64 // what Hadoop accepts and finishes with
	belowMin   string  // what happens under Min, where that is not a plain refusal
	field      field
}

const (
	maxInt    = math.MaxInt32
	maxBytes  = 1 << 53
	aboveZero = 1e-6 // the least fraction in a range that Hadoop leaves open at 0
	maxSortMB = 2047 // the buffer is one Java array
)

var params = [numKeys]Param{
	SortMB: {
		Name: "mapreduce.task.io.sort.mb", OldName: "io.sort.mb", ReportName: "pSortMB",
		Short: "buffer", Title: "Sort buffer", Unit: Mebibytes, Default: 100, Min: 1, Max: maxSortMB,
		field: number(func(s *Settings) *int { return &s.SortMB }),
	},
	SpillPercent: {
		Name: "mapreduce.map.sort.spill.percent", OldName: "io.sort.spill.percent", ReportName: "pSpillPerc",
		Short: "threshold", Title: "Spill threshold", Unit: Fraction, Default: 0.8, Min: aboveZero, Max: 1,
		field: number(func(s *Settings) *float64 { return &s.SpillPercent }),
	},
	RecordPercent: {
		Name: "io.sort.record.percent", ReportName: "pSortRecPerc",
		Short: "record-share", Title: "Record share", Unit: Fraction, Default: 0.05, Min: 0.01, Max: 1,
		field: number(func(s *Settings) *float64 { return &s.RecordPercent }),
	},
	SortFactor: {
		Name: "mapreduce.task.io.sort.factor", OldName: "io.sort.factor", ReportName: "pSortFactor",
		Short: "factor", Title: "Merge factor", Unit: Count, Default: 10, Min: 2, Max: maxInt,
		belowMin: "Hadoop accepts that and then never finishes a merge",
		field:    number(func(s *Settings) *int { return &s.SortFactor }),
	},
	Combiner: {
		Name: "combiner", ReportName: "pUseCombine",
		Short: "combiner", Title: "Combiner", Unit: Switch, Max: 1,
		field: toggle(func(s *Settings) *bool { return &s.Combiner }),
	},
	MinSpills: {
		Name: "mapreduce.map.combine.minspills", OldName: "min.num.spills.for.combine", ReportName: "pNumSpillsForComb",
		Short: "minspills", Title: "Recombine threshold", Unit: Count, Default: 3, Min: -maxInt, Max: maxInt,
		field: number(func(s *Settings) *int { return &s.MinSpills }),
	},
	Compress: {
		Name: "mapreduce.map.output.compress", OldName: "mapred.compress.map.output", ReportName: "pIsIntermCompressed",
		Short: "compress", Title: "Map output compression", Unit: Switch, Max: 1,
		field: toggle(func(s *Settings) *bool { return &s.Compress }),
	},
	CompressCodec: {
		Name: "mapreduce.map.output.compress.codec", OldName: "mapred.map.output.compression.codec",
		Short: "codec", Title: "Codec", Unit: CodecClass, Max: float64(OtherCodec),
		field: number(func(s *Settings) *Codec { return &s.Codec }),
	},
	Reducers: {
		Name: "mapreduce.job.reduces", OldName: "mapred.reduce.tasks", ReportName: "pNumReducers",
		Short: "reducers", Title: "Reducers", Unit: Count, Default: 1, Max: maxInt,
		field: number(func(s *Settings) *int { return &s.Reducers }),
	},
	SplitBytes: {
		Name: "mapreduce.input.fileinputformat.split.maxsize", OldName: "mapred.max.split.size", ReportName: "pSplitSize",
		Short: "split", Title: "Split size", Unit: ByteCount, Max: maxBytes,
		field: number(func(s *Settings) *int64 { return &s.SplitBytes }),
	},
	MapContainerMB: {
		Name: "mapreduce.map.memory.mb", OldName: "mapred.job.map.memory.mb",
		Short: "map-container", Title: "Map container", Unit: Mebibytes, Default: 1024, Min: 1, Max: maxInt,
		field: number(func(s *Settings) *int { return &s.MapContainerMB }),
	},
	MapHeapMB: {
		Name: "mapreduce.map.java.opts", OldName: "mapred.map.child.java.opts", ReportName: "pTaskMem",
		Short: "map-heap", Title: "Map heap", Unit: HeapSize, Default: 820, Min: 1, Max: maxInt,
		field: number(func(s *Settings) *int { return &s.MapHeapMB }),
	},
	ReduceContainerMB: {
		Name: "mapreduce.reduce.memory.mb", OldName: "mapred.job.reduce.memory.mb",
		Short: "reduce-container", Title: "Reduce container", Unit: Mebibytes, Default: 1024, Min: 1, Max: maxInt,
		field: number(func(s *Settings) *int { return &s.ReduceContainerMB }),
	},
	ReduceHeapMB: {
		Name: "mapreduce.reduce.java.opts", OldName: "mapred.reduce.child.java.opts",
		Short: "reduce-heap", Title: "Reduce heap", Unit: HeapSize, Default: 820, Min: 1, Max: maxInt,
		field: number(func(s *Settings) *int { return &s.ReduceHeapMB }),
	},
	ShuffleBuffer: {
		Name: "mapreduce.reduce.shuffle.input.buffer.percent", OldName: "mapred.job.shuffle.input.buffer.percent", ReportName: "pShuffleInBufPerc",
		Short: "shuffle-buffer", Title: "Shuffle buffer share", Unit: Fraction, Default: 0.7, Min: aboveZero, Max: 1,
		field: number(func(s *Settings) *float64 { return &s.ShuffleBuffer }),
	},
	ShuffleMerge: {
		Name: "mapreduce.reduce.shuffle.merge.percent", OldName: "mapred.job.shuffle.merge.percent", ReportName: "pShuffleMergePerc",
		Short: "shuffle-merge", Title: "Shuffle merge share", Unit: Fraction, Default: 0.66, Min: aboveZero, Max: 1,
		field: number(func(s *Settings) *float64 { return &s.ShuffleMerge }),
	},
	ShuffleSingle: {
		Name:  "mapreduce.reduce.shuffle.memory.limit.percent",
		Short: "shuffle-single", Title: "Single output share", Unit: Fraction, Default: 0.25, Max: 1,
		field: number(func(s *Settings) *float64 { return &s.ShuffleSingle }),
	},
	ReduceBuffer: {
		Name: "mapreduce.reduce.input.buffer.percent", OldName: "mapred.job.reduce.input.buffer.percent", ReportName: "pReducerInBufPerc",
		Short: "reduce-buffer", Title: "Reduce buffer share", Unit: Fraction, Max: 1,
		field: number(func(s *Settings) *float64 { return &s.ReduceBuffer }),
	},
	ReduceMemoryBytes: {
		Name: "mapreduce.reduce.memory.totalbytes", OldName: "mapred.job.reduce.total.mem.bytes",
		Short: "reduce-memory", Title: "Shuffle memory", Unit: ByteCount, Max: maxBytes,
		field: number(func(s *Settings) *int64 { return &s.ReduceMemoryBytes }),
	},
	SlowStart: {
		Name: "mapreduce.job.reduce.slowstart.completedmaps", OldName: "mapred.reduce.slowstart.completed.maps", ReportName: "pReduceSlowstart",
		Short: "slowstart", Title: "Slow start", Unit: Fraction, Default: 0.05, Max: 1,
		field: number(func(s *Settings) *float64 { return &s.SlowStart }),
	},
	RampUp: {
		Name:  "yarn.app.mapreduce.am.job.reduce.rampup.limit",
		Short: "rampup", Title: "Reducer ramp-up limit", Unit: Fraction, Default: 0.5, Max: 1,
		field: number(func(s *Settings) *float64 { return &s.RampUp }),
	},
	HeapRatio: {
		Name:  "mapreduce.job.heap.memory-mb.ratio",
		Short: "heap-ratio", Title: "Heap ratio", Unit: Fraction, Default: 0.8, Min: aboveZero, Max: 1,
		field: number(func(s *Settings) *float64 { return &s.HeapRatio }),
	},
	FileBufferBytes: {
		Name:  "io.file.buffer.size",
		Short: "file-buffer", Title: "File buffer", Unit: ByteCount, Default: 4096, Min: 1, Max: maxInt,
		field: number(func(s *Settings) *int64 { return &s.FileBufferBytes }),
	},
	BlockBytes: {
		Name: "dfs.blocksize", OldName: "dfs.block.size",
		Short: "block", Title: "Block size", Unit: ByteCount, Default: 128 * MiB, Min: 1, Max: maxBytes,
		field: number(func(s *Settings) *int64 { return &s.BlockBytes }),
	},
	AppMasterMB: {
		Name:  "yarn.app.mapreduce.am.resource.mb",
		Short: "master-container", Title: "Application master", Unit: Mebibytes, Default: 1536, Min: 1, Max: maxInt,
		field: number(func(s *Settings) *int { return &s.AppMasterMB }),
	},
	MinAllocationMB: {
		Name:  "yarn.scheduler.minimum-allocation-mb",
		Short: "min-allocation", Title: "Smallest container", Unit: Mebibytes, Default: 1024, Max: maxInt,
		field: number(func(s *Settings) *int { return &s.MinAllocationMB }),
	},
	MaxAllocationMB: {
		Name:  "yarn.scheduler.maximum-allocation-mb",
		Short: "max-allocation", Title: "Largest container", Unit: Mebibytes, Default: 8192, Min: 1, Max: maxInt,
		field: number(func(s *Settings) *int { return &s.MaxAllocationMB }),
	},
}

// Param returns the key's row of the table.
func (k Key) Param() Param { return params[k] }

// String returns Hadoop's name for the key.
func (k Key) String() string { return params[k].Name }

// NameIn returns the name that a release of Hadoop reads the key under.
func (k Key) NameIn(v Version) string {
	if v == Hadoop1 && params[k].OldName != "" {
		return params[k].OldName
	}
	return params[k].Name
}

// A field ties a row of the table to its place in Settings.
type field struct {
	get func(*Settings) float64
	set func(*Settings, float64)
}

func number[T ~int | ~int64 | ~float64](at func(*Settings) *T) field {
	return field{
		get: func(s *Settings) float64 { return float64(*at(s)) },
		set: func(s *Settings, v float64) { *at(s) = T(v) },
	}
}

func toggle(at func(*Settings) *bool) field {
	return field{
		get: func(s *Settings) float64 { return indicator(*at(s)) },
		set: func(s *Settings, v float64) { *at(s) = v != 0 },
	}
}

// indicator is the report's I(x): 1 if x holds, else 0.
func indicator(x bool) float64 {
	if x {
		return 1
	}
	return 0
}
