package runs

// A Counter is one of Hadoop's counters that the model uses.
type Counter uint8

// Counters from LaunchedMaps on exist only for whole jobs.
const (
	MapInputRecords Counter = iota
	MapOutputRecords
	MapOutputBytes
	MaterializedBytes
	CombineInputRecords
	CombineOutputRecords
	SpilledRecords
	ReduceInputGroups
	ReduceInputRecords
	ReduceOutputRecords
	ReduceShuffleBytes
	ShuffledMaps
	FileBytesRead
	FileBytesWritten
	RemoteBytesRead    // summed over every file system but FILE
	RemoteBytesWritten // likewise
	InputBytes         // the input format's "Bytes Read"
	OutputBytes        // the output format's "Bytes Written"
	CPUMillis
	GCMillis
	CommittedHeapBytes
	PhysicalMemoryBytes
	PeakMapMemoryBytes
	PeakReduceMemoryBytes

	LaunchedMaps
	LaunchedReducers
	MapMillis
	ReduceMillis
	MapMBMillis
	ReduceMBMillis
	numCounters
)

// Counters holds values for some counters. The zero value holds none.
type Counters struct {
	present uint32
	values  [numCounters]int64
}

// Get returns a counter, or 0 if it is absent.
func (c *Counters) Get(k Counter) int64 { return c.values[k] }

// Float returns a counter for use in arithmetic.
func (c *Counters) Float(k Counter) float64 { return float64(c.values[k]) }

// Has reports whether the counter is present.
func (c *Counters) Has(k Counter) bool { return c.present&(1<<k) != 0 }

// Empty reports whether no counter is present.
func (c *Counters) Empty() bool { return c.present == 0 }

// Set gives a counter its value.
func (c *Counters) Set(k Counter, v int64) {
	c.present |= 1 << k
	c.values[k] = v
}
