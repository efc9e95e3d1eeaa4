package runs

import (
	"strings"

	"spillway/model/setting"
)

// A Group is one of the framework's groups of counters. A job's own groups may
// reuse the framework's names, so a counter is known by its group as well.
type Group uint8

// OtherGroup is any group that the model does not use.
const (
	OtherGroup Group = iota
	TaskGroup
	JobGroup
	FileSystemGroup
	InputGroup
	OutputGroup
)

const mapreduce = "org.apache.hadoop.mapreduce."

var groups = [...]struct{ class, label string }{
	TaskGroup:       {mapreduce + "TaskCounter", "Map-Reduce Framework"},
	JobGroup:        {mapreduce + "JobCounter", "Job Counters"},
	FileSystemGroup: {mapreduce + "FileSystemCounter", "File System Counters"},
	InputGroup:      {mapreduce + "lib.input.FileInputFormatCounter", "File Input Format Counters"},
	OutputGroup:     {mapreduce + "lib.output.FileOutputFormatCounter", "File Output Format Counters"},
}

// Class returns the group's name in histories and in the history server's replies.
func (g Group) Class() string { return groups[g].class }

// Label returns the group's heading on the console.
func (g Group) Label() string { return groups[g].label }

// LookupGroup finds a group by its class.
func LookupGroup(class string) Group {
	for g := range groups {
		if groups[g].class == class {
			return Group(g)
		}
	}
	return OtherGroup
}

var counterNames = [numCounters]struct {
	group       Group
	name, label string
}{
	MapInputRecords:        {TaskGroup, "MAP_INPUT_RECORDS", "Map input records"},
	MapOutputRecords:       {TaskGroup, "MAP_OUTPUT_RECORDS", "Map output records"},
	MapOutputBytes:         {TaskGroup, "MAP_OUTPUT_BYTES", "Map output bytes"},
	MaterializedBytes:      {TaskGroup, "MAP_OUTPUT_MATERIALIZED_BYTES", "Map output materialized bytes"},
	CombineInputRecords:    {TaskGroup, "COMBINE_INPUT_RECORDS", "Combine input records"},
	CombineOutputRecords:   {TaskGroup, "COMBINE_OUTPUT_RECORDS", "Combine output records"},
	SpilledRecords:         {TaskGroup, "SPILLED_RECORDS", "Spilled Records"},
	ReduceInputGroups:      {TaskGroup, "REDUCE_INPUT_GROUPS", "Reduce input groups"},
	ReduceInputRecords:     {TaskGroup, "REDUCE_INPUT_RECORDS", "Reduce input records"},
	ReduceOutputRecords:    {TaskGroup, "REDUCE_OUTPUT_RECORDS", "Reduce output records"},
	ReduceShuffleBytes:     {TaskGroup, "REDUCE_SHUFFLE_BYTES", "Reduce shuffle bytes"},
	ShuffledMaps:           {TaskGroup, "SHUFFLED_MAPS", "Shuffled Maps"},
	SplitBytes:             {TaskGroup, "SPLIT_RAW_BYTES", "Input split bytes"},
	FileBytesRead:          {FileSystemGroup, "FILE_BYTES_READ", "FILE: Number of bytes read"},
	FileBytesWritten:       {FileSystemGroup, "FILE_BYTES_WRITTEN", "FILE: Number of bytes written"},
	RemoteBytesRead:        {FileSystemGroup, "HDFS_BYTES_READ", "HDFS: Number of bytes read"},
	RemoteBytesWritten:     {FileSystemGroup, "HDFS_BYTES_WRITTEN", "HDFS: Number of bytes written"},
	InputBytes:             {InputGroup, "BYTES_READ", "Bytes Read"},
	OutputBytes:            {OutputGroup, "BYTES_WRITTEN", "Bytes Written"},
	CPUMillis:              {TaskGroup, "CPU_MILLISECONDS", "CPU time spent (ms)"},
	GCMillis:               {TaskGroup, "GC_TIME_MILLIS", "GC time elapsed (ms)"},
	CommittedHeapBytes:     {TaskGroup, "COMMITTED_HEAP_BYTES", "Total committed heap usage (bytes)"},
	PhysicalMemoryBytes:    {TaskGroup, "PHYSICAL_MEMORY_BYTES", "Physical memory (bytes) snapshot"},
	PeakMapMemoryBytes:     {TaskGroup, "MAP_PHYSICAL_MEMORY_BYTES_MAX", "Peak Map Physical memory (bytes)"},
	PeakReduceMemoryBytes:  {TaskGroup, "REDUCE_PHYSICAL_MEMORY_BYTES_MAX", "Peak Reduce Physical memory (bytes)"},
	PeakMapVirtualBytes:    {TaskGroup, "MAP_VIRTUAL_MEMORY_BYTES_MAX", "Peak Map Virtual memory (bytes)"},
	PeakReduceVirtualBytes: {TaskGroup, "REDUCE_VIRTUAL_MEMORY_BYTES_MAX", "Peak Reduce Virtual memory (bytes)"},
	VirtualMemoryBytes:     {TaskGroup, "VIRTUAL_MEMORY_BYTES", "Virtual memory (bytes) snapshot"},
	LaunchedMaps:           {JobGroup, "TOTAL_LAUNCHED_MAPS", "Launched map tasks"},
	LaunchedReducers:       {JobGroup, "TOTAL_LAUNCHED_REDUCES", "Launched reduce tasks"},
	MapMillis:              {JobGroup, "MILLIS_MAPS", "Total time spent by all map tasks (ms)"},
	ReduceMillis:           {JobGroup, "MILLIS_REDUCES", "Total time spent by all reduce tasks (ms)"},
	MapMBMillis:            {JobGroup, "MB_MILLIS_MAPS", "Total megabyte-milliseconds taken by all map tasks"},
	ReduceMBMillis:         {JobGroup, "MB_MILLIS_REDUCES", "Total megabyte-milliseconds taken by all reduce tasks"},
	FailedMaps:             {JobGroup, "NUM_FAILED_MAPS", "Failed map tasks"},
	FailedReducers:         {JobGroup, "NUM_FAILED_REDUCES", "Failed reduce tasks"},
	KilledMaps:             {JobGroup, "NUM_KILLED_MAPS", "Killed map tasks"},
	KilledReducers:         {JobGroup, "NUM_KILLED_REDUCES", "Killed reduce tasks"},
}

// String returns Hadoop's name for the counter, such as SPILLED_RECORDS.
func (k Counter) String() string { return counterNames[k].name }

// Label returns what the console calls the counter, such as "Spilled Records".
func (k Counter) Label() string { return counterNames[k].label }

// Group returns the group that Hadoop keeps the counter in.
func (k Counter) Group() Group { return counterNames[k].group }

var countersByName = func() map[string]Counter {
	index := map[string]Counter{
		// Before 2.7.2 these said seconds, and counted milliseconds all the same.
		"total megabyte-seconds taken by all map tasks":    MapMBMillis,
		"total megabyte-seconds taken by all reduce tasks": ReduceMBMillis,
	}
	for k := range numCounters {
		index[k.String()] = k
		index[strings.ToLower(k.String())] = k
		index[strings.ToLower(k.Label())] = k
	}
	return index
}()

// remoteSuffixes are what follows the scheme in the name of a file system's counter.
var remoteSuffixes = [...]struct {
	suffix  string
	counter Counter
}{
	{"_BYTES_READ", RemoteBytesRead},
	{"_BYTES_WRITTEN", RemoteBytesWritten},
	{"_bytes_read", RemoteBytesRead},
	{"_bytes_written", RemoteBytesWritten},
	{": number of bytes read", RemoteBytesRead},
	{": number of bytes written", RemoteBytesWritten},
}

// LookupCounter finds a counter by Hadoop's name, or by that name or its label
// in lower case. The caller checks that it was found in its own [Group].
func LookupCounter(name string) (Counter, bool) {
	if k, ok := countersByName[name]; ok {
		return k, true
	}
	for _, remote := range remoteSuffixes {
		if scheme, ok := strings.CutSuffix(name, remote.suffix); ok {
			return remote.counter, scheme != "" && !strings.ContainsFunc(scheme, notInScheme)
		}
	}
	return 0, false
}

func notInScheme(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
}

// ReadCounter looks up a counter of a history or a reply, and notes the version that it shows.
// It passes over a negative time or amount of memory, which Hadoop writes where it could not measure one.
func (r *Run) ReadCounter(g Group, name string, value int64) (k Counter, wanted bool) {
	if name == "HDFS_BYTES_READ_EC" {
		r.NoteVersion(setting.Hadoop3)
	}
	k, ok := LookupCounter(name)
	unmeasured := value < 0 && k >= CPUMillis && k != LaunchedMaps && k != LaunchedReducers
	return k, ok && k.Group() == g && !unmeasured
}
