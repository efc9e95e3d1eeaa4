package setting

import (
	"cmp"
	"errors"
	"strings"
)

// Settings is one configuration of a job. Each field has a row in the table.
type Settings struct {
	SortMB        int
	SpillPercent  float64
	RecordPercent float64 // Hadoop 1 only
	SortFactor    int
	Combiner      bool
	MinSpills     int
	Compress      bool
	Codec         Codec
	Reducers      int
	SplitBytes    int64 // 0 keeps the job's tasks as they are

	Task [2]Task // by Side

	ShuffleBuffer     float64 // share of the heap that holds fetched outputs
	ShuffleMerge      float64 // share of that buffer at which they are merged to disk
	ShuffleSingle     float64 // share of that buffer that one output may take
	ReduceBuffer      float64 // share of that buffer that stays in memory during reduce
	ReduceMemoryBytes int64   // stands in for the heap in the shuffle; 0 is unset

	SlowStart       float64
	RampUp          float64
	HeapRatio       float64
	FileBufferBytes int64
	BlockBytes      int64
	AppMasterMB     int
	MinAllocationMB int
	MaxAllocationMB int
	IncrementMB     int // 0 unless the scheduler is the Fair Scheduler
	NodeVcores      int // counts only if above 0

	// A task that passes one of these limits is killed. The last three are off at -1.
	VmemCheck       bool
	VmemRatio       float64
	SpillLimit      int
	WriteLimitBytes int64
	DiskLimitBytes  int64
}

// Granted returns the container that YARN gives for a request: at least its
// smallest, and a whole number of steps. The step is the smallest container, except
// under the Fair Scheduler.
func (s *Settings) Granted(requestMB int) int {
	step := max(1, cmp.Or(s.IncrementMB, s.MinAllocationMB))
	return (max(requestMB, s.MinAllocationMB) + step - 1) / step * step
}

// Sorts reports whether maps sort their output, which they do only for reducers.
func (s *Settings) Sorts() bool { return s.Reducers > 0 }

// Get returns a setting as a number: 0 or 1 for a switch, its index for a codec.
func (s *Settings) Get(k Key) float64 { return params[k].field.get(s) }

// Set is the inverse of [Settings.Get].
func (s *Settings) Set(k Key, v float64) { params[k].field.set(s, v) }

// Text returns a setting as Hadoop's configuration spells it.
func (s *Settings) Text(k Key) string { return k.Format(s.Get(k)) }

// Diff returns the keys on which s and t differ.
func (s *Settings) Diff(t *Settings) KeySet {
	var diff KeySet
	for k := range AllKeys.All() {
		if s.Get(k) != t.Get(k) {
			diff.Add(k)
		}
	}
	return diff
}

// errShuffleShares is the one rule between two settings that Hadoop enforces.
var errShuffleShares = errors.New("mapreduce.reduce.shuffle.memory.limit.percent must be below " +
	"mapreduce.reduce.shuffle.merge.percent, or every reducer fails at start; lower the first or raise the second")

// Validate reports every value that Hadoop rejects or never finishes with.
func (s *Settings) Validate() error {
	var errs []error
	for k := range AllKeys.All() {
		errs = append(errs, k.Check(s.Get(k)))
	}
	if s.Sorts() && s.ShuffleSingle >= s.ShuffleMerge {
		errs = append(errs, errShuffleShares)
	}
	return errors.Join(errs...)
}

// Overrides holds values for some of the settings. The zero value holds none.
type Overrides struct {
	Keys   KeySet
	Values Settings // meaningful for Keys only
	// Flags holds, by Side, the JVM flags that a heap was given among.
	Flags [2]JVMFlags
}

// Set gives k a value.
func (o *Overrides) Set(k Key, v float64) {
	o.Keys.Add(k)
	o.Values.Set(k, v)
}

// Merge adds the values of later, which win.
func (o *Overrides) Merge(later Overrides) {
	o.Values = later.Apply(o.Values)
	o.Keys |= later.Keys
	for side, flags := range later.Flags {
		o.Flags[side] = cmp.Or(flags, o.Flags[side])
	}
}

// String lists the values under today's keys.
func (o Overrides) String() string { return o.In(Hadoop3) }

// In lists the values under a release's keys, as "mapreduce.task.io.sort.mb=256, combiner=true".
func (o Overrides) In(v Version) string {
	return cmp.Or(o.list(func(k Key, value float64) string { return k.NameIn(v) + "=" + k.Format(value) }), "none")
}

// Titled names one value where there is no room for its key, as "merge factor 64".
func (k Key) Titled(v float64) string { return strings.ToLower(k.Param().Title) + " " + k.Display(v) }

// Titled lists the values where there is no room for keys, as "sort buffer 256 MiB, merge factor 64".
func (o Overrides) Titled() string { return o.list(Key.Titled) }

func (o Overrides) list(write func(Key, float64) string) string {
	var parts []string
	for k := range o.Keys.All() {
		parts = append(parts, write(k, o.Values.Get(k)))
	}
	return strings.Join(parts, ", ")
}

// Only returns the values of some keys.
func (s *Settings) Only(keys KeySet) Overrides { return Overrides{Keys: keys, Values: *s} }

// Changes returns the values on which s differs from others.
func (s *Settings) Changes(from *Settings) Overrides { return s.Only(s.Diff(from)) }

// Apply returns s with the overrides in place.
func (o Overrides) Apply(s Settings) Settings {
	for k := range o.Keys.All() {
		s.Set(k, o.Values.Get(k))
	}
	return s
}
