package launch

import (
	"cmp"

	"spillway/model/setting"
)

// A Rule says how a job takes one setting. The zero value is for one that it reads from Hadoop's own key.
type Rule struct {
	// Fixed says why the job ignores the setting or must keep it, and what to change instead.
	Fixed string
	// Keys are the properties that set it together, where that is not its own key alone.
	Keys []string
	// Assumes states what the keys need in order to work, where the input does not show it.
	Assumes string
}

// MapsKey takes a number of maps, where every other key of a split takes its size.
const MapsKey = "mapreduce.job.maps"

const (
	maxSize = "mapreduce.input.fileinputformat.split.maxsize"
	minSize = "mapreduce.input.fileinputformat.split.minsize"
)

const likeFiles = "The split keys assume an input format which sizes its splits as FileInputFormat does."

// splits has the rule of the split size, by the input format.
var splits = [...]Rule{
	UnknownInput: {Keys: []string{maxSize, minSize}, Assumes: likeFiles},
	Files:        {Keys: []string{maxSize, minSize}}, // max(minsize, min(maxsize, block))
	// max(minsize, min(input ÷ maps, block))
	OldAPIFiles: {Keys: []string{MapsKey, minSize}, Assumes: likeFiles},
	WholeFiles: {
		Fixed: "Its files cannot be split, so each is one map. " +
			"Store them in a format that can, or in files of like size.",
	},
	// What is left on a node or a rack becomes a split of its own, unless it is under these bounds.
	CombinedFiles: {Keys: []string{maxSize, minSize + ".per.node", minSize + ".per.rack"}},
	PigFiles:      {Keys: []string{maxSize, "pig.maxCombinedSplitSize"}},
	Lines: {
		Fixed: "NLineInputFormat ignores the size of a split. It goes by mapreduce.input.lineinputformat.linespermap.",
	},
	Table:    {Fixed: "A table's input format ignores the size of a split. It makes a map of each region."},
	Database: {Fixed: "A database's input format ignores the size of a split. It is given a number of maps."},
}

// fixedReducers says why a partitioning allows no other number of reducers.
var fixedReducers = [...]string{
	PartitionFile: "Its partition file holds the ranges of exactly today's reducers, and every map would fail " +
		"with another number. Only the code that writes that file can change it.",
	Planned: "Pig takes this job's reducers from a PARALLEL clause or from its own plan. " +
		"Change the clause, if it has one.",
}

// A Dialect holds the advice that differs between launchers.
type Dialect struct {
	// Script is the word for the text that takes its SET statements. It is empty for a launcher that takes -D.
	Script string
	// Where says where properties go. It completes a sentence that starts with "Add these".
	Where string
	// Combiner and Skew say how to add a combiner, and how to spread a hot key.
	Combiner, Skew string

	input    Input // where nothing else shows it
	reducers Rule
}

const salt = "Spread the hot key with a salt or another partitioner"

var dialects = [...]Dialect{
	HadoopJar: {
		Where: "options to hadoop jar, after the class name", Skew: salt,
		Combiner: "If the reducer computes a sum, a count or the like, add a combiner with job.setCombinerClass.",
	},
	Streaming: {
		Where: "options to the streaming command, before -input", Skew: salt, input: OldAPIFiles,
		Combiner: "If the reducer computes a sum, a count or the like, add a combiner with -combiner.",
	},
	Hive: {
		Script: "query", Where: "lines before the query", input: CombinedFiles,
		Combiner: "Hive aggregates in the mapper instead. Check that hive.map.aggr is true.",
		Skew:     "Spread the hot key with hive.groupby.skewindata or hive.optimize.skewjoin",
		reducers: Rule{
			Assumes: "Hive gives that number to every stage whose plan leaves it open, and not to a bucketed table.",
		},
	},
	Pig: {
		Script: "script", Where: "lines at the top of the script", input: PigFiles,
		Combiner: "Pig adds one where the FOREACH after a GROUP calls only algebraic functions, such as SUM and COUNT.",
		Skew:     "Spread the hot key with a salt, or in a join with USING 'skewed'",
		// Pig overwrites mapreduce.job.reduces.
		reducers: Rule{
			Keys:    []string{"default_parallel"},
			Assumes: "Pig gives that number to every job without a PARALLEL clause.",
		},
	},
	Sqoop: {
		Where: "options to sqoop, right after the tool's name", Skew: salt, Combiner: "Sqoop has no way to add one.",
	},
}

// Dialect returns the launcher's row. The caller must not change it.
func (l Launcher) Dialect() *Dialect { return &dialects[l] }

// Format returns the job's kind of input, or else the one that its launcher usually has.
func (p Plan) Format() Input { return cmp.Or(p.Input, p.Launcher.Dialect().input) }

// Splits reports whether a split size has any effect on the input.
func (i Input) Splits() bool { return splits[i].Fixed == "" }

// Rule returns how a job that ran with some number of reducers takes a setting.
func (p Plan) Rule(k setting.Key, reducers int) Rule {
	switch {
	case k == setting.SplitBytes:
		return splits[p.Format()]
	case k != setting.Reducers:
		return Rule{}
	case fixedReducers[p.Partitioning] != "":
		return Rule{Fixed: fixedReducers[p.Partitioning]}
	case p.Launcher == Hive && reducers == 1:
		return Rule{Fixed: "Hive fixes a stage at one reducer for an ORDER BY, a LIMIT or a total over all rows. " +
			"If it says that it estimated the number, lower hive.exec.reducers.bytes.per.reducer."}
	}
	return p.Launcher.Dialect().reducers
}

// An Effect is what a change of settings can do to a job's output.
type Effect uint8

// The effects, from the least.
const (
	NoEffect     Effect = iota
	ChangesFiles        // the same records are in other files
	ChangesResults
)

func (e Effect) String() string { return [...]string{"none", "files", "results"}[e] }

// Effect returns what a move between two settings can do to the output, with a sentence on it.
func (p Plan) Effect(from, to *setting.Settings) (Effect, string) {
	switch otherReducers := from.Reducers != to.Reducers; {
	case from.Sorts() != to.Sorts():
		return ChangesResults, "Without reducers the job neither sorts nor reduces, so its results change."
	case from.Combiner != to.Combiner:
		return ChangesResults, "The results change unless the reducer gives the same with the combiner as without."
	case otherReducers && from.Reducers == 1 && p.Partitioning != Sampled && p.Launcher != Pig:
		return ChangesResults, "One reducer sees every key in order, so more would change a global order or a top N."
	case otherReducers && p.Partitioning == Custom:
		return ChangesResults, "The job's own partitioner may rely on today's number of reducers."
	case otherReducers, from.SplitBytes != to.SplitBytes && !to.Sorts():
		return ChangesFiles, "The job then writes another number of files."
	}
	return NoEffect, ""
}
