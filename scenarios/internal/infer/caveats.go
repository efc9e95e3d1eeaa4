package infer

import (
	"fmt"
	"strconv"
	"strings"
)

// A Caveat records a guess that was made in reading a run, or a doubt about it. It is
// data, so that a scenario file can hold it without holding a sentence.
type Caveat struct {
	Code    Code
	Of      string // the counter, key or name that it is about
	Figures []float64
}

// A Code is a kind of caveat.
type Code uint8

// ChangedSince is about the options of one call, and is not stored.
const (
	ChangedSince Code = iota
	fullBlocks
	equalMaps
	oneSpillSize
	assumedCompressed
	DiskOverruled
	busyNodes
	mapsByBlocks
	inventedSizes
	otherBuffer
	likeNativeCollector
	oneMap
	spillsFromLog
	assumedWidth
	oversizedRecords
	bufferAboveHeap
	disagreement
	hotReducer
	mapsByIDs
	mapsByShuffle
	clockByPace
)

// In a text, {of} stands for what the caveat is about, and {0} for its first figure.
var caveats = [...]struct {
	name    string
	warning bool
	text    string
}{
	ChangedSince: {
		"changed_since", true,
		"The run itself shows {of}, so the value given is taken as a change made since.",
	},
	fullBlocks: {"full_blocks", false, "Each input file is taken to be split into full blocks and one shorter split. " +
		"That agrees with the bytes read and the records spilled."},
	equalMaps: {"equal_maps", false, "The {0} maps are taken to be of one size. The job's history would show any skew."},
	oneSpillSize: {"one_spill_size", false, "The combiner was seen at one spill size only, so its effect at others " +
		"is an estimate. Import a second run with another buffer to measure it."},
	assumedCompressed: {
		"assumed_compressed", false,
		"Map output is smaller on disk than its records, so it is taken to be compressed, with {of}.",
	},
	DiskOverruled: {
		"disk_overruled", false,
		"The run's merge times show another speed of disk than --hardware {of} has, so they are used.",
	},
	busyNodes: { // only older files have it
		"busy_nodes", false,
		"Maps took {0} times their CPU time. That is put down to busy nodes, which slow every phase alike.",
	},
	mapsByBlocks: {"maps_by_blocks", true, "Nothing says how many maps the job had. " +
		"Its input makes {0}, at one for each block. Give the real number with --maps."},
	mapsByIDs: {"maps_by_ids", true, "The log is cut, and its attempt ids show at least {0} maps. " +
		"Give the real number with --maps."},
	mapsByShuffle: {"maps_by_shuffle", true, "Nothing says how many tasks the job had. Shuffled Maps is {2}, " +
		"which is taken to be {0} maps × {1} reducers. Give the real number of maps with --maps."},
	clockByPace: {"clock_by_pace", true, "The log starts at map {0}%. The maps are taken to have kept one pace, " +
		"so the job's time is an estimate."},
	inventedSizes: {"invented_sizes", true, "The maps spilled {0} times their output, so they are uneven. " +
		"With a buffer of {1} MiB, {2} large and {3} small ones would do that, but those sizes are a guess: " +
		"tune from the job's history, which has the real ones."},
	otherBuffer: {"other_buffer", true, "The counters contradict a buffer of {0} MiB with a factor of {1}. " +
		"They fit a buffer of {2} to {3} MiB. The model uses {4} MiB and a factor of {5}, " +
		"with which the largest map writes {6} spill files."},
	likeNativeCollector: {"like_native_collector", true, "The one map spilled {0} times its output, " +
		"which only the native collector does. This model does not apply to it."},
	oneMap: {"one_map", true, "This is one map of the job. Others may be larger; the job's history has them all."},
	spillsFromLog: {"spills_from_log", true, "The log has no counters, and its count of spills reaches {0}. " +
		"The map is modelled as that many full ones, without a combiner; it may have gone on."},
	assumedWidth: {"assumed_width", true, "The log gives no record sizes, so records are taken to be {0} bytes wide."},
	oversizedRecords: {
		"oversized_records", true,
		"The log shows records larger than the buffer. Each is a spill of its own, and is not combined. It has {0}.",
	},
	bufferAboveHeap: {
		"buffer_above_heap", true,
		"The maps committed at most {0} MiB of heap, so this run cannot have had a buffer of {1} MiB.",
	},
	disagreement: {"disagreement", true, "The model disagrees with the run itself: {of} is predicted as {0} " +
		"and was {1}. Check the settings that you gave before you rely on it."},
	hotReducer: {"hot_reducer", false, "The job went on for much longer than its mean reducer, so one reducer is taken " +
		"to have had {0}% of the work. The job's history would show each."},
}

// CodeNames lists what a scenario file calls each code.
func CodeNames() (names []string) {
	for _, c := range caveats {
		names = append(names, c.name)
	}
	return names
}

// Warning reports whether the caveat puts the answer in doubt, and is not only a note.
func (c Caveat) Warning() bool { return caveats[c.Code].warning }

// String words the caveat.
func (c Caveat) String() string {
	pairs := []string{"{of}", c.Of}
	for i, v := range c.Figures {
		pairs = append(pairs, fmt.Sprintf("{%d}", i), strconv.FormatFloat(v, 'f', -1, 64))
	}
	return strings.NewReplacer(pairs...).Replace(caveats[c.Code].text)
}
