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

// A Code is a kind of caveat. The zero value is [ChangedSince].
type Code uint8

// These hold the codes' names in a scenario file, and their wording.
var (
	CodeNames []string
	wordings  []wording
)

// In a text, {of} stands for what the caveat is about, and {0} for its first figure.
type wording struct {
	warning bool
	text    string
}

const note, warning = false, true

func define(name string, isWarning bool, text string) Code {
	CodeNames, wordings = append(CodeNames, name), append(wordings, wording{isWarning, text})
	return Code(len(wordings) - 1)
}

var (
	// ChangedSince is about the options of one call, and is not stored.
	ChangedSince = define("changed_since", warning,
		"The run itself shows {of}, so the value given is taken as a change made since.")
	// DiskOverruled no longer holds once another disk is put under the job.
	DiskOverruled = define("disk_overruled", note,
		"The run's merge times show another speed of disk than --hardware {of} has, so they are used.")

	fullBlocks = define("full_blocks", note, "Each input file is taken to be split into full blocks and one "+
		"shorter split. That agrees with the bytes read and the records spilled.")
	equalMaps = define("equal_maps", note,
		"The {0} maps are taken to be of one size. The job's history would show any skew.")
	oneSpillSize = define("one_spill_size", note, "The combiner was seen at one spill size only, so its effect at others "+
		"is an estimate. Import a second run with another buffer to measure it.")
	assumedCompressed = define("assumed_compressed", note,
		"Map output is smaller on disk than its records, so it is taken to be compressed, with {of}.")
	hotReducer = define("hot_reducer", note, "The job went on for much longer than its mean reducer, so one reducer is "+
		"taken to have had {0}% of the work. The job's history would show each.")

	mapsByBlocks = define("maps_by_blocks", warning, "Nothing says how many maps the job had. "+
		"Its input makes {0}, at one for each block. Give the real number with --maps.")
	mapsByIDs = define("maps_by_ids", warning, "The log is cut, and its attempt ids show at least {0} maps. "+
		"Give the real number with --maps.")
	mapsByShuffle = define("maps_by_shuffle", warning, "Nothing says how many tasks the job had. Shuffled Maps is {2}, "+
		"which is taken to be {0} maps × {1} reducers. Give the real number of maps with --maps.")
	clockByPace = define("clock_by_pace", warning, "The log starts at map {0}%. The maps are taken to have kept one "+
		"pace, so the job's time is an estimate.")
	inventedSizes = define("invented_sizes", warning, "The maps spilled {0} times their output, so they are uneven. "+
		"With a buffer of {1} MiB, {2} large and {3} small ones would do that, but those sizes are a guess: "+
		"tune from the job's history, which has the real ones.")
	otherBuffer = define("other_buffer", warning, "The counters contradict a buffer of {0} MiB with a factor of {1}. "+
		"They fit a buffer of {2} to {3} MiB. The model uses {4} MiB and a factor of {5}, "+
		"with which the largest map writes {6} spill files.")
	likeNativeCollector = define("like_native_collector", warning, "The one map spilled {0} times its output, "+
		"which only the native collector does. This model does not apply to it.")
	oneMap = define("one_map", warning,
		"This is one map of the job. Others may be larger; the job's history has them all.")
	spillsFromLog = define("spills_from_log", warning, "The log has no counters, and its count of spills reaches {0}. "+
		"The map is modelled as that many full ones, without a combiner; it may have gone on.")
	assumedWidth = define("assumed_width", warning,
		"The log gives no record sizes, so records are taken to be {0} bytes wide.")
	oversizedRecords = define("oversized_records", warning,
		"The log shows records larger than the buffer. Each is a spill of its own, and is not combined. It has {0}.")
	bufferAboveHeap = define("buffer_above_heap", warning,
		"The maps committed at most {0} MiB of heap, so this run cannot have had a buffer of {1} MiB.")
	disagreement = define("disagreement", warning, "The model disagrees with the run itself: {of} is predicted as {0} "+
		"and was {1}. Check the settings that you gave before you rely on it.")

	// Only older files have this one.
	_ = define("busy_nodes", note,
		"Maps took {0} times their CPU time. That is put down to busy nodes, which slow every phase alike.")
)

// Warning reports whether the caveat puts the answer in doubt, and is not only a note.
func (c Caveat) Warning() bool { return wordings[c.Code].warning }

// String words the caveat.
func (c Caveat) String() string {
	pairs := []string{"{of}", c.Of}
	for i, v := range c.Figures {
		pairs = append(pairs, fmt.Sprintf("{%d}", i), strconv.FormatFloat(v, 'f', -1, 64))
	}
	return strings.NewReplacer(pairs...).Replace(wordings[c.Code].text)
}
