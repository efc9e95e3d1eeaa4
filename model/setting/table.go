// Package setting describes Hadoop's settings, each once, in one table.
//
// A [Key] names a row, and [Key.Param] returns it: the names, the range, the values
// that a sweep tries, and the step of a prediction that the setting reaches.
// [Settings] holds a value for every key, and [Overrides] for some. Flags, scenario
// files, Hadoop's configuration, axes and export are all driven by the table.
package setting

import (
	"math"

	"spillway/internal/units"
)

// A Key names a row of the table of settings.
type Key uint8

// The keys, in the order in which they are listed.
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
	IncrementMB
	MapLimit
	ReduceLimit
	MapVcores
	ReduceVcores
	NodeVcores
	VmemCheck
	VmemRatio
	SpillLimit
	WriteLimitBytes
	DiskLimitBytes
	numKeys
)

// A Stage is the first step of a prediction that a setting reaches. The earlier
// the stage, the more a sweep must redo when the setting changes.
type Stage uint8

// The stages, in the order of the data's flow.
const (
	TaskStage     Stage = iota // how many tasks there are, and how large
	SpillStage                 // what each map spills
	MergeStage                 // how the spills are merged
	ScheduleStage              // how many tasks run at once
	ShuffleStage               // what reducers hold in memory
	LimitStage                 // no cost, but whether the job may run
	ImportStage                // only how a run is read, so it cannot be swept
)

// A Param describes one setting.
type Param struct {
	Name      string // Hadoop's key
	OldName   string // Hadoop 1's key, where it differs
	PaperName string // the symbol in Herodotou's paper
	// clouderaName is what Cloudera Manager shows, where that differs.
	clouderaName string
	Short        string
	Title        string // for tables and axes
	Unit         Unit
	Default      float64 // Hadoop 3's
	Min, Max     float64 // what Hadoop accepts and finishes with

	Stage Stage
	// Round lists the values that a default grid tries.
	Round []float64
	// since and Until bound the releases that read the key. Zero is no bound.
	since, Until Version
	// Rare marks a setting that output leaves out while it has its default.
	Rare bool

	belowMin string // what happens under Min, where that is not a plain refusal
	field    field
}

const (
	maxInt    = math.MaxInt32
	maxBytes  = 1 << 53
	aboveZero = 1e-6 // the least fraction in a range that Hadoop leaves open at 0
	maxSortMB = 2047 // the buffer is one Java array
)

var params = [numKeys]Param{
	SortMB: {
		Name: "mapreduce.task.io.sort.mb", OldName: "io.sort.mb", PaperName: "pSortMB",
		Short: "buffer", Title: "Sort buffer", Unit: Mebibytes, Default: 100, Min: 1, Max: maxSortMB,
		Stage: SpillStage, field: number(func(s *Settings) *int { return &s.SortMB }),
		Round: []float64{
			16, 32, 50, 64, 80, 100, 128, 150, 180, 200, 256, 300, 350, 400, 450, 512,
			600, 700, 800, 900, 1024, 1200, 1400, 1600, 1800, 2000,
		},
	},
	SpillPercent: {
		Name: "mapreduce.map.sort.spill.percent", OldName: "io.sort.spill.percent", PaperName: "pSpillPerc",
		Short: "threshold", Title: "Spill threshold", Unit: Fraction, Default: 0.8, Min: aboveZero, Max: 1,
		Stage: SpillStage, field: number(func(s *Settings) *float64 { return &s.SpillPercent }),
		Round: []float64{0.5, 0.6, 0.7, 0.8, 0.9, 0.95}, // under one half, two threads race
	},
	RecordPercent: {
		Name: "io.sort.record.percent", PaperName: "pSortRecPerc", Until: Hadoop1,
		Short: "record-share", Title: "Record share", Unit: Fraction, Default: 0.05, Min: 0.01, Max: 1,
		Stage: SpillStage, field: number(func(s *Settings) *float64 { return &s.RecordPercent }),
		Round: []float64{0.01, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6},
	},
	SortFactor: {
		Name: "mapreduce.task.io.sort.factor", OldName: "io.sort.factor", PaperName: "pSortFactor",
		Short: "factor", Title: "Merge factor", Unit: Count, Default: 10, Min: 2, Max: maxInt,
		Stage: MergeStage, field: number(func(s *Settings) *int { return &s.SortFactor }),
		Round:    []float64{10, 16, 25, 32, 50, 64, 100, 200},
		belowMin: "Hadoop accepts that and then never finishes a merge",
	},
	Combiner: {
		Name: "combiner", PaperName: "pUseCombine",
		Short: "combiner", Title: "Combiner", Unit: Switch, Max: 1,
		Stage: SpillStage, field: toggle(func(s *Settings) *bool { return &s.Combiner }),
		Round: []float64{0, 1},
	},
	MinSpills: {
		Name: "mapreduce.map.combine.minspills", OldName: "min.num.spills.for.combine", PaperName: "pNumSpillsForComb",
		Short: "minspills", Title: "Combiner's minspills", Unit: Count, Default: 3, Min: -maxInt, Max: maxInt,
		Stage: MergeStage, field: number(func(s *Settings) *int { return &s.MinSpills }),
		Round: []float64{2, 3, 1000},
	},
	Compress: {
		Name: "mapreduce.map.output.compress", OldName: "mapred.compress.map.output", PaperName: "pIsIntermCompressed",
		Short: "compress", Title: "Map output compression", Unit: Switch, Max: 1,
		Stage: SpillStage, field: toggle(func(s *Settings) *bool { return &s.Compress }),
		Round: []float64{0, 1},
	},
	CompressCodec: {
		Name: "mapreduce.map.output.compress.codec", OldName: "mapred.map.output.compression.codec",
		Short: "codec", Title: "Codec", Unit: CodecClass, Max: float64(OtherCodec),
		Stage: SpillStage, field: number(func(s *Settings) *Codec { return &s.Codec }),
	},
	Reducers: {
		Name: "mapreduce.job.reduces", OldName: "mapred.reduce.tasks", PaperName: "pNumReducers",
		Short: "reducers", Title: "Reducers", Unit: Count, Default: 1, Max: maxInt,
		Stage: TaskStage, field: number(func(s *Settings) *int { return &s.Reducers }),
	},
	SplitBytes: {
		Name: "mapreduce.input.fileinputformat.split.maxsize", OldName: "mapred.max.split.size",
		PaperName: "pSplitSize", Short: "split", Title: "Split size", Unit: ByteCount, Max: maxBytes, Rare: true,
		Stage: TaskStage, field: number(func(s *Settings) *int64 { return &s.SplitBytes }),
	},
	MapContainerMB: {
		Name: "mapreduce.map.memory.mb", OldName: "mapred.job.map.memory.mb", since: Hadoop2,
		Short: "map-container", Title: "Map container", Unit: Mebibytes, Default: 1024, Min: 1, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.Task[Map].ContainerMB }),
		Round: containerSizes,
	},
	MapHeapMB: {
		Name: "mapreduce.map.java.opts", OldName: "mapred.map.child.java.opts", PaperName: "pTaskMem",
		clouderaName: "mapreduce.map.java.opts.max.heap",
		Short:        "map-heap", Title: "Map heap", Unit: HeapSize, Default: 820, Min: 1, Max: maxInt,
		Stage: LimitStage, field: number(func(s *Settings) *int { return &s.Task[Map].HeapMB }),
	},
	ReduceContainerMB: {
		Name: "mapreduce.reduce.memory.mb", OldName: "mapred.job.reduce.memory.mb", since: Hadoop2,
		Short: "reduce-container", Title: "Reduce container", Unit: Mebibytes, Default: 1024, Min: 1, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.Task[Reduce].ContainerMB }),
		Round: containerSizes,
	},
	ReduceHeapMB: {
		Name: "mapreduce.reduce.java.opts", OldName: "mapred.reduce.child.java.opts",
		clouderaName: "mapreduce.reduce.java.opts.max.heap",
		Short:        "reduce-heap", Title: "Reduce heap", Unit: HeapSize, Default: 820, Min: 1, Max: maxInt,
		Stage: ShuffleStage, field: number(func(s *Settings) *int { return &s.Task[Reduce].HeapMB }),
	},
	ShuffleBuffer: {
		Name: "mapreduce.reduce.shuffle.input.buffer.percent", OldName: "mapred.job.shuffle.input.buffer.percent",
		PaperName: "pShuffleInBufPerc", Short: "shuffle-buffer", Title: "Shuffle input buffer",
		Unit: Fraction, Default: 0.7, Min: aboveZero, Max: 1, Round: []float64{0.5, 0.7, 0.8},
		Stage: ShuffleStage, field: number(func(s *Settings) *float64 { return &s.ShuffleBuffer }),
	},
	ShuffleMerge: {
		Name: "mapreduce.reduce.shuffle.merge.percent", OldName: "mapred.job.shuffle.merge.percent",
		PaperName: "pShuffleMergePerc", Short: "shuffle-merge", Title: "Shuffle merge percent",
		Unit: Fraction, Default: 0.66, Min: aboveZero, Max: 1, Round: []float64{0.66, 0.9},
		Stage: ShuffleStage, field: number(func(s *Settings) *float64 { return &s.ShuffleMerge }),
	},
	ShuffleSingle: {
		Name: "mapreduce.reduce.shuffle.memory.limit.percent", since: Hadoop2,
		Short: "shuffle-single", Title: "Shuffle memory limit",
		Unit: Fraction, Default: 0.25, Max: 1, Round: []float64{0.05, 0.25},
		Stage: ShuffleStage, field: number(func(s *Settings) *float64 { return &s.ShuffleSingle }),
	},
	ReduceBuffer: {
		Name: "mapreduce.reduce.input.buffer.percent", OldName: "mapred.job.reduce.input.buffer.percent",
		PaperName: "pReducerInBufPerc", Short: "reduce-buffer", Title: "Reduce input buffer",
		Unit: Fraction, Max: 1, Round: []float64{0, 0.2, 0.5, 0.9},
		Stage: ShuffleStage, field: number(func(s *Settings) *float64 { return &s.ReduceBuffer }),
	},
	ReduceMemoryBytes: {
		Name: "mapreduce.reduce.memory.totalbytes", OldName: "mapred.job.reduce.total.mem.bytes",
		Short: "reduce-memory", Title: "Shuffle memory", Unit: ByteCount, Max: maxBytes, Rare: true,
		Stage: ShuffleStage, field: number(func(s *Settings) *int64 { return &s.ReduceMemoryBytes }),
	},
	SlowStart: {
		Name: "mapreduce.job.reduce.slowstart.completedmaps", OldName: "mapred.reduce.slowstart.completed.maps",
		PaperName: "pReduceSlowstart", Short: "slowstart", Title: "Slow start", Unit: Fraction, Default: 0.05, Max: 1,
		Stage: ScheduleStage, field: number(func(s *Settings) *float64 { return &s.SlowStart }),
		Round: []float64{0.95}, // the last wave of a long job, and the end of a short one
	},
	RampUp: {
		Name: "yarn.app.mapreduce.am.job.reduce.rampup.limit", since: Hadoop2,
		Short: "rampup", Title: "Reducer ramp-up limit", Unit: Fraction, Default: 0.5, Max: 1,
		Stage: ScheduleStage, field: number(func(s *Settings) *float64 { return &s.RampUp }),
	},
	HeapRatio: {
		Name: "mapreduce.job.heap.memory-mb.ratio", since: Hadoop2,
		Short: "heap-ratio", Title: "Heap ratio", Unit: Fraction, Default: 0.8, Min: aboveZero, Max: 1,
		Stage: LimitStage, field: number(func(s *Settings) *float64 { return &s.HeapRatio }),
	},
	FileBufferBytes: {
		Name:  "io.file.buffer.size",
		Short: "file-buffer", Title: "File buffer", Unit: ByteCount, Default: 4096, Min: 1, Max: maxInt,
		Stage: LimitStage, field: number(func(s *Settings) *int64 { return &s.FileBufferBytes }),
	},
	BlockBytes: {
		Name: "dfs.blocksize", OldName: "dfs.block.size",
		Short: "block", Title: "Block size", Unit: ByteCount, Default: 128 * units.MiB, Min: 1, Max: maxBytes,
		Stage: ImportStage, field: number(func(s *Settings) *int64 { return &s.BlockBytes }),
	},
	AppMasterMB: {
		Name: "yarn.app.mapreduce.am.resource.mb", since: Hadoop2,
		Short: "master-container", Title: "Master container", Unit: Mebibytes, Default: 1536, Min: 1, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.AppMasterMB }),
	},
	MinAllocationMB: {
		Name: "yarn.scheduler.minimum-allocation-mb", since: Hadoop2,
		Short: "min-allocation", Title: "Smallest container", Unit: Mebibytes, Default: 1024, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.MinAllocationMB }),
	},
	MaxAllocationMB: {
		Name: "yarn.scheduler.maximum-allocation-mb", since: Hadoop2,
		Short: "max-allocation", Title: "Largest container", Unit: Mebibytes, Default: 8192, Min: 1, Max: maxInt,
		Stage: LimitStage, field: number(func(s *Settings) *int { return &s.MaxAllocationMB }),
	},
	IncrementMB: {
		Name: "yarn.scheduler.increment-allocation-mb", since: Hadoop2, Rare: true,
		Short: "increment", Title: "Fair Scheduler's increment", Unit: Mebibytes, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.IncrementMB }),
	},
	MapLimit: {
		Name: "mapreduce.job.running.map.limit", since: Hadoop2, Rare: true,
		Short: "map-limit", Title: "Running maps", Unit: Count, Min: -maxInt, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.Task[Map].RunningLimit }),
	},
	ReduceLimit: {
		Name: "mapreduce.job.running.reduce.limit", since: Hadoop2, Rare: true,
		Short: "reduce-limit", Title: "Running reducers", Unit: Count, Min: -maxInt, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.Task[Reduce].RunningLimit }),
	},
	MapVcores: {
		Name: "mapreduce.map.cpu.vcores", since: Hadoop2, Rare: true,
		Short: "map-vcores", Title: "Map vcores", Unit: Count, Default: 1, Min: -maxInt, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.Task[Map].Vcores }),
	},
	ReduceVcores: {
		Name: "mapreduce.reduce.cpu.vcores", since: Hadoop2, Rare: true,
		Short: "reduce-vcores", Title: "Reduce vcores", Unit: Count, Default: 1, Min: -maxInt, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.Task[Reduce].Vcores }),
	},
	NodeVcores: {
		Name: "yarn.nodemanager.resource.cpu-vcores", since: Hadoop2, Rare: true,
		Short: "node-vcores", Title: "Node vcores", Unit: Count, Default: -1, Min: -maxInt, Max: maxInt,
		Stage: ScheduleStage, field: number(func(s *Settings) *int { return &s.NodeVcores }),
	},
	VmemCheck: {
		Name: "yarn.nodemanager.vmem-check-enabled", since: Hadoop2, Rare: true,
		Short: "vmem-check", Title: "Virtual memory check", Unit: Switch, Default: 1, Max: 1,
		Stage: LimitStage, field: toggle(func(s *Settings) *bool { return &s.VmemCheck }),
	},
	VmemRatio: {
		Name: "yarn.nodemanager.vmem-pmem-ratio", since: Hadoop2, Rare: true,
		Short: "vmem-ratio", Title: "Virtual memory ratio", Unit: Fraction, Default: 2.1, Min: 1, Max: maxInt,
		Stage: LimitStage, field: number(func(s *Settings) *float64 { return &s.VmemRatio }),
	},
	SpillLimit: {
		Name: "mapreduce.task.spill.files.count.limit", since: Hadoop2, Rare: true,
		Short: "spill-limit", Title: "Spill limit", Unit: Count, Default: -1, Min: -1, Max: maxInt,
		Stage: LimitStage, field: number(func(s *Settings) *int { return &s.SpillLimit }),
	},
	WriteLimitBytes: {
		Name: "mapreduce.task.local-fs.write-limit.bytes", since: Hadoop2, Rare: true,
		Short: "write-limit", Title: "Local write limit", Unit: ByteCount, Default: -1, Min: -1, Max: maxBytes,
		Stage: LimitStage, field: number(func(s *Settings) *int64 { return &s.WriteLimitBytes }),
	},
	DiskLimitBytes: {
		Name: "mapreduce.job.local-fs.single-disk-limit.bytes", since: Hadoop2, Rare: true,
		Short: "disk-limit", Title: "Local disk limit", Unit: ByteCount, Default: -1, Min: -1, Max: maxBytes,
		Stage: LimitStage, field: number(func(s *Settings) *int64 { return &s.DiskLimitBytes }),
	},
}

var containerSizes = []float64{512, 1024, 1536, 2048, 3072, 4096, 6144, 8192, 12288, 16384, 24576, 32768}

// Param returns the key's row of the table. The caller must not change it.
func (k Key) Param() *Param { return &params[k] }

// String returns Hadoop's name for the key.
func (k Key) String() string { return params[k].Name }

// NameIn returns the name that a release of Hadoop reads the key under.
func (k Key) NameIn(v Version) string {
	if v.Release().OldNames && params[k].OldName != "" {
		return params[k].OldName
	}
	return params[k].Name
}

// In reports whether a release of Hadoop reads the key.
func (k Key) In(v Version) bool {
	return v >= params[k].since && (params[k].Until == 0 || v <= params[k].Until)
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
	get := func(s *Settings) float64 {
		if *at(s) {
			return 1
		}
		return 0
	}
	return field{get, func(s *Settings, v float64) { *at(s) = v != 0 }}
}
