package model

import (
	"cmp"
	"errors"
	"iter"
	"math/bits"
	"strings"
)

// Version is a major release line of Hadoop. The zero value means unknown.
type Version int

// Hadoop 0.20 counts as 1, and 0.23 as 2.
const (
	Hadoop1 Version = 1 + iota
	Hadoop2
	Hadoop3
)

// Settings is one configuration of a job. Each field has a row in the table
// of settings, under the [Key] of the same name.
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

	MapContainerMB    int
	MapHeapMB         int
	ReduceContainerMB int
	ReduceHeapMB      int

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
}

// Defaults returns the settings that a release of Hadoop ships with.
func Defaults(v Version) Settings {
	var s Settings
	for k := range AllKeys.All() {
		s.Set(k, k.Param().Default)
	}
	if v == Hadoop1 || v == Hadoop2 {
		s.MapHeapMB, s.ReduceHeapMB = 200, 200
	}
	if v == Hadoop1 {
		s.BlockBytes = 64 * MiB
	}
	return s
}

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
	if s.Reducers > 0 && s.ShuffleSingle >= s.ShuffleMerge {
		errs = append(errs, errShuffleShares)
	}
	return errors.Join(errs...)
}

// A KeySet is a set of keys. The zero value is empty.
type KeySet uint32

// AllKeys holds every key.
const AllKeys KeySet = 1<<numKeys - 1

// Keys returns the set of the given keys.
func Keys(keys ...Key) KeySet {
	var set KeySet
	for _, k := range keys {
		set.Add(k)
	}
	return set
}

// Add puts k in the set.
func (set *KeySet) Add(k Key) { *set |= 1 << k }

// Has reports whether k is in the set.
func (set KeySet) Has(k Key) bool { return set&(1<<k) != 0 }

// Len returns the number of keys in the set.
func (set KeySet) Len() int { return bits.OnesCount32(uint32(set)) }

// First returns the first key of a set that is not empty.
func (set KeySet) First() Key { return Key(bits.TrailingZeros32(uint32(set))) }

// All yields the keys in the order of the table.
func (set KeySet) All() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		for rest := uint32(set); rest != 0; rest &= rest - 1 {
			if !yield(Key(bits.TrailingZeros32(rest))) {
				return
			}
		}
	}
}

// Overrides holds values for some of the settings. The zero value holds none.
type Overrides struct {
	Keys   KeySet
	Values Settings // meaningful for Keys only
	// MapFlags and ReduceFlags are set where a heap was given among other JVM flags.
	MapFlags, ReduceFlags JVMFlags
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
	o.MapFlags, o.ReduceFlags = cmp.Or(later.MapFlags, o.MapFlags), cmp.Or(later.ReduceFlags, o.ReduceFlags)
}

// String lists the values for people, as "buffer 256 MiB, factor 64".
func (o Overrides) String() string {
	var parts []string
	for k := range o.Keys.All() {
		parts = append(parts, k.Param().Short+" "+k.Display(o.Values.Get(k)))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// Only returns the values of some keys.
func (s *Settings) Only(keys KeySet) Overrides { return Overrides{Keys: keys, Values: *s} }

// Apply returns s with the overrides in place.
func (o Overrides) Apply(s Settings) Settings {
	for k := range o.Keys.All() {
		s.Set(k, o.Values.Get(k))
	}
	return s
}
