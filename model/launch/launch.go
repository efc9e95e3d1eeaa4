// Package launch says which settings a job obeys, and under which keys.
//
// Every job reads the keys of the sort, the shuffle and memory. But its numbers of maps and reducers
// are decided before Hadoop sees it, by what started it, by its input format and by its partitioner.
// A [Plan] names those three, and [Plan.Rule] looks a setting up in their tables.
package launch

// A Plan is what decides a job's maps and reducers. The zero value is a `hadoop jar` job of which
// nothing more is known.
type Plan struct {
	Launcher     Launcher
	Input        Input
	Partitioning Partitioning
}

// A Launcher is the program that started a job.
type Launcher uint8

// The launchers.
const (
	HadoopJar Launcher = iota
	Streaming
	Hive
	Pig
	Sqoop
)

// An Input is a kind of input format, by the way that it makes splits.
type Input uint8

// The kinds of input.
const (
	UnknownInput  Input = iota
	Files               // the new API's FileInputFormat
	OldAPIFiles         // the old API's
	WholeFiles          // that cannot be split, as under gzip
	CombinedFiles       // CombineFileInputFormat, and Hive's default
	PigFiles            // which Pig combines after its loaders have split them
	Lines               // NLineInputFormat
	Table               // HBase's or Accumulo's
	Database            // DBInputFormat, and Sqoop's imports
)

// A Partitioning is the way that records are dealt to reducers.
type Partitioning uint8

// The ways to partition.
const (
	Hashed        Partitioning = iota // Hadoop's default, and what is assumed of a log
	Custom                            // by a class of the job's own
	Sampled                           // in key order, by ranges that the driver samples for any number of reducers
	PartitionFile                     // in key order, by ranges that were written for one number
	Planned                           // to a number of reducers that the script or its plan states
)

// The names that output and scenario files use, in the order of the constants.
var (
	LauncherNames = []string{"hadoop-jar", "streaming", "hive", "pig", "sqoop"}
	InputNames    = []string{
		"", "files", "old-api-files", "whole-files", "combined-files", "pig-files", "lines", "table", "database",
	}
	PartitioningNames = []string{"", "custom", "sampled", "partition-file", "planned"}
)

func (l Launcher) String() string { return LauncherNames[l] }

// JoinsFiles reports whether one map can read several files.
func (i Input) JoinsFiles() bool { return i == CombinedFiles || i == PigFiles }
