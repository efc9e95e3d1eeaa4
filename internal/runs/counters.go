package runs

import (
	"fmt"
	"iter"
	"math/bits"
)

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
	SplitBytes // the size of the splits' descriptions, not of their data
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
	PeakMapVirtualBytes
	PeakReduceVirtualBytes
	VirtualMemoryBytes

	LaunchedMaps
	LaunchedReducers
	MapMillis
	ReduceMillis
	MapMBMillis
	ReduceMBMillis
	FailedMaps // attempts, like the next three
	FailedReducers
	KilledMaps
	KilledReducers
	numCounters
)

// maxCount is far above any real counter, and twice it still fits an int64.
const maxCount = 1 << 60

// Counters holds values for some counters. The zero value holds none.
type Counters struct {
	present uint64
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

// All yields the counters that are present, in the order of their constants.
func (c *Counters) All() iter.Seq2[Counter, int64] {
	return func(yield func(Counter, int64) bool) {
		for rest := c.present; rest != 0; rest &= rest - 1 {
			k := Counter(bits.TrailingZeros64(rest))
			if !yield(k, c.values[k]) {
				return
			}
		}
	}
}

// Record takes a value read from a file, and refuses one that no job can count.
// It adds to what is there, since several file systems share the remote counters.
func (c *Counters) Record(k Counter, v int64) error {
	switch {
	case v < 0:
		return fmt.Errorf("%s is %d, but it cannot be negative", k.Label(), v)
	case v >= maxCount:
		return fmt.Errorf("%s is larger than any job can count", k.Label())
	}
	c.accumulate(k, v)
	return nil
}

// Add sums other into c as Hadoop sums tasks: a peak is the larger of the two.
func (c *Counters) Add(other *Counters) {
	for k, v := range other.All() {
		c.accumulate(k, v)
	}
}

// Fill copies the counters of other that c lacks.
func (c *Counters) Fill(other *Counters) {
	for k, v := range other.All() {
		if !c.Has(k) {
			c.Set(k, v)
		}
	}
}

func (c *Counters) accumulate(k Counter, v int64) {
	if k >= PeakMapMemoryBytes && k <= PeakReduceVirtualBytes {
		c.Set(k, max(c.values[k], v))
		return
	}
	c.Set(k, min(c.values[k]+v, maxCount))
}

// Sum adds up the counters of tasks.
func Sum(tasks []Task) Counters {
	var sum Counters
	for i := range tasks {
		sum.Add(&tasks[i].Counters)
	}
	return sum
}

// Columns are a job's counters as the history server tabulates them.
type Columns struct {
	Map, Reduce, Total Counters
}

// Record takes one row of the table.
func (c *Columns) Record(k Counter, maps, reducers, total int64) error {
	if err := c.Total.Record(k, total); err != nil || k.Group() == JobGroup {
		return err
	}
	if err := c.Map.Record(k, maps); err != nil {
		return err
	}
	return c.Reduce.Record(k, reducers)
}

// Store puts the columns in a run. Old servers print zeros for the two sides,
// so these are kept only if they add up to the total.
func (c *Columns) Store(r *Run) {
	r.Totals = c.Total
	for _, k := range []Counter{MapOutputRecords, SpilledRecords} {
		if c.Map.Get(k)+c.Reduce.Get(k) != c.Total.Get(k) {
			return
		}
	}
	r.MapTotals, r.ReduceTotals = c.Map, c.Reduce
}
