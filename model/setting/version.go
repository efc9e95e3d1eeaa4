package setting

import "spillway/internal/units"

// Version is a major release line of Hadoop. The zero value means unknown.
type Version int

// Hadoop 0.20 counts as 1, and 0.23 as 2.
const (
	Hadoop1 Version = 1 + iota
	Hadoop2
	Hadoop3
)

// A Release holds all that differs between the versions of Hadoop.
type Release struct {
	// The defaults that differ.
	heapMB     int
	blockBytes int64

	// OldNames is set where keys are read under their names of Hadoop 1.
	OldNames bool
	// OldSorter is Hadoop 1's sort and shuffle. Its buffer has two parts, its first
	// merge pass does not go by size, its reducers run any combiner, and what they
	// keep in memory is a share of the heap and not of the shuffle's buffer.
	OldSorter bool
	// Containers is set where tasks run in YARN's containers, and not in slots.
	Containers bool
	// DerivesMemory is set where a missing -Xmx follows the container, and a missing
	// container follows -Xmx.
	DerivesMemory bool
	// RejectsZeroLimit is set where shuffle.memory.limit.percent may not be 0.
	RejectsZeroLimit bool
	// HidesFinal is set where a job's _conf.xml may not say which keys are final.
	HidesFinal bool
}

var releases = [...]Release{
	0:       {heapMB: 820, blockBytes: 128 * units.MiB, Containers: true},
	Hadoop1: {heapMB: 200, blockBytes: 64 * units.MiB, OldNames: true, OldSorter: true, HidesFinal: true},
	Hadoop2: {heapMB: 200, blockBytes: 128 * units.MiB, Containers: true, RejectsZeroLimit: true, HidesFinal: true},
	Hadoop3: {heapMB: 820, blockBytes: 128 * units.MiB, Containers: true, DerivesMemory: true},
}

// Release returns how the version behaves. The caller must not change it.
func (v Version) Release() *Release { return &releases[v] }

// Defaults returns the settings that a release of Hadoop ships with.
func Defaults(v Version) Settings {
	var s Settings
	for k := range AllKeys.All() {
		s.Set(k, k.Param().Default)
	}
	release := v.Release()
	s.Task[Map].HeapMB, s.Task[Reduce].HeapMB = release.heapMB, release.heapMB
	s.BlockBytes = release.blockBytes
	return s
}
