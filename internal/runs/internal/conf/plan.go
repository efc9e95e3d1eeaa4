package conf

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/match"
	"spillway/model/launch"
	"spillway/model/setting"
)

var (
	// A launcher is known by its mapper, or by a key that it sets.
	launchers = match.Table[launch.Launcher]{
		match.All(launch.Streaming, `^org\.apache\.hadoop\.streaming\.`),
		match.All(launch.Hive, `^org\.apache\.hadoop\.hive\.`),
		match.All(launch.Pig, `^org\.apache\.pig\.`),
		match.All(launch.Sqoop, `^(org\.apache|com\.cloudera)\.sqoop\.`),
	}
	launcherKeys = [...][]string{
		launch.Streaming: {"stream.map.streamprocessor", "stream.reduce.streamprocessor"},
		launch.Hive:      {"hive.query.id", "hive.exec.plan"},
		launch.Pig:       {"pig.script.id"},
	}

	inputFormats = match.Table[launch.Input]{
		match.All(launch.CombinedFiles, `Combine`),
		match.All(launch.Lines, `NLineInputFormat$`),
		match.All(launch.Table, `^org\.apache\.(hadoop\.hbase\..*Table|accumulo\.)`),
		match.All(launch.Database, `\.(db|sqoop)\..*(DB|Dump)InputFormat$`),
		match.All(launch.Files, `^(org\.apache\.)?(avro|orc|parquet)\.|^org\.apache\.hadoop\..*\.`+
			`(Text|KeyValueText|SequenceFile\w*|FixedLength|Stream|Auto|Tera|Hive|Orc|OrcNew)Input(Format|Filter)$`),
	}

	partitioners = match.Table[launch.Partitioning]{
		match.All(launch.Sampled, `\.terasort\.TeraSort\$|^org\.apache\.pig\..*\.WeightedRangePartitioner$`),
		match.All(launch.PartitionFile, `^org\.apache\.hadoop\.hbase\.|TotalOrder`),
		match.All(launch.Hashed, `^$|^org\.apache\.(pig\.|hadoop\..*\.(Hash|KeyFieldBased|DefaultHive)Partitioner$)`),
	}

	className = regexp.MustCompile(`^[\pL_][\pL\pN_$.]*$`)
)

// written returns the value of the first of some keys that has one, or "". It is not
// expanded, so it never holds another key's secret.
func (r *resolver) written(names ...string) string {
	for _, name := range names {
		if p := r.values[name]; p != nil {
			return strings.TrimSpace(p.value)
		}
	}
	return ""
}

// expanded is [resolver.written] as Hadoop reads it.
func (r *resolver) expanded(names ...string) string {
	text, _ := r.expand(r.written(names...))
	return strings.TrimSpace(text)
}

// keepName returns a copy of a name that may outlive the file, unless it is too long for one.
func keepName(name string) string {
	const longest = 1000
	if len(name) >= longest {
		return ""
	}
	return strings.Clone(name)
}

// readClasses finds the mapper, the reducer and the launcher. Hadoop 1 has its own keys for the new API.
func (r *resolver) readClasses() {
	c := &r.conf
	c.MapperClass = keepName(className.FindString(r.written(mapperKey, oldMapperKey, "mapreduce.map.class")))
	c.ReducerClass = keepName(className.FindString(r.written(reducerKey, oldReducerKey, "mapreduce.reduce.class")))
	for launcher, keys := range launcherKeys {
		if r.written(keys...) != "" {
			c.Launch.Launcher = launch.Launcher(launcher)
		}
	}
	c.Launch.Launcher = launchers.Find(c.MapperClass, launchers.Find(c.ReducerClass, c.Launch.Launcher))
	c.Streaming = c.Launch.Launcher == launch.Streaming || r.values["mapreduce.pipes.executable"] != nil
}

// readPlan finds what splits the input and what partitions the maps' output. The mapper's API
// decides which key names each, and Hive always uses the old one.
func (r *resolver) readPlan() {
	const newAPIKey, minSplitKey = "mapred.mapper.new-api", "mapreduce.input.fileinputformat.split.minsize"
	c, plan := &r.conf, &r.conf.Launch.Plan
	c.InputFiles = r.positive("mapreduce.input.fileinputformat.numinputfiles")
	minSplit, _ := parseInteger(r.expanded(minSplitKey, "mapred.min.split.size"))
	c.MinSplitBytes = max(minSplit, 0)
	if p := r.values[minSplitKey]; p != nil && p.final { // a split's size needs both of its keys
		c.Final.Add(setting.SplitBytes)
	} else if r.setByDriver(p) {
		c.Launch.InCode.Add(setting.SplitBytes)
	}

	format := r.expanded("mapreduce.job.inputformat.class", "mapreduce.inputformat.class")
	partitioner := r.expanded("mapreduce.job.partitioner.class", "mapreduce.partitioner.class")
	oldAPI := plan.Launcher == launch.Hive || r.is(newAPIKey, "false") ||
		r.values[oldMapperKey] != nil && !r.is(newAPIKey, "true")
	if oldAPI {
		format, partitioner = r.expanded("mapred.input.format.class"), r.expanded("mapred.partitioner.class")
	}
	plan.Input, plan.Partitioning = r.inputOf(format), partitioners.Find(partitioner, launch.Custom)
	// A class of the job's own may extend TotalOrderPartitioner.
	if plan.Partitioning == launch.Custom &&
		r.written("mapreduce.totalorderpartitioner.path", "total.order.partitioner.path") != "" {
		plan.Partitioning = launch.PartitionFile
	}
	if requested, _ := parseInteger(r.expanded("pig.info.reducers.requested.parallel")); requested > 0 {
		plan.Partitioning = launch.Planned
	}
	if oldAPI && (plan.Input == launch.Files || plan.Input == launch.UnknownInput) {
		plan.Input = launch.OldAPIFiles
	}
	if oldAPI && !plan.Input.JoinsFiles() { // only formats that combine files read split.maxsize under either API
		r.forget(setting.SplitBytes)
	}
}

func (r *resolver) inputOf(format string) launch.Input {
	switch launcher := r.conf.Launch.Launcher; {
	case launcher == launch.Pig && r.written("hbase.mapreduce.inputtable") != "":
		return launch.Table
	case launcher == launch.Pig && (r.is("pig.splitCombination", "false") || r.is("pig.noSplitCombination", "true")):
		return launch.Files
	case launcher == launch.Pig:
		return launch.PigFiles
	case launcher == launch.Sqoop && strings.Contains(r.conf.MapperClass, "Import"):
		return launch.Database
	case launcher == launch.Hive:
		format = cmp.Or(format, r.expanded("hive.input.format"), "CombineHiveInputFormat")
	case r.ofJob:
		format = cmp.Or(format, "org.apache.hadoop.mapred.TextInputFormat")
	}
	input := inputFormats.Find(format, launch.UnknownInput)
	// A comma within a path is escaped.
	paths := strings.ReplaceAll(r.expanded("mapreduce.input.fileinputformat.inputdir", "mapred.input.dir"), `\,`, "")
	notGzipped := func(path string) bool { return !strings.HasSuffix(path, ".gz") }
	if input == launch.Files && !slices.ContainsFunc(strings.Split(paths, ","), notGzipped) {
		return launch.WholeFiles
	}
	return input
}

// A command's script is its first word that is named like one, or else the program itself.
var (
	scriptWord  = regexp.MustCompile(`(?:^|[\s'"])(?:[^\s=]*/)?([\w.-]+\.(?:py|sh|rb|pl|[rR]|js|php|awk))(?:$|[\s'"])`)
	programWord = regexp.MustCompile(`^(?:[^\s=]*/)?([\w.-]+)(?:$|\s)`)
)

// readStage finds what tells apart the jobs of one script, which share their classes.
func (r *resolver) readStage() {
	c := &r.conf
	switch c.JobName = keepName(r.written("mapreduce.job.name", "mapred.job.name")); c.Launch.Launcher {
	case launch.Hive:
		c.Stage = keepName(r.written("mapreduce.workflow.node.name"))
	case launch.Pig:
		c.Stage = keepName(strings.TrimSpace(r.written("pig.alias") + " " + r.written("pig.job.feature")))
	case launch.Streaming:
		for _, side := range setting.Sides {
			encoded := r.written(launcherKeys[launch.Streaming][side])
			decoded, _ := url.QueryUnescape(encoded) // "" for what StreamJob did not encode
			command := cmp.Or(decoded, encoded)
			c.CommandDigests[side] = fmt.Sprintf("%.6x", sha256.Sum256([]byte(runs.WithoutNumbers(command))))
			for _, word := range []*regexp.Regexp{programWord, scriptWord} {
				if m := word.FindStringSubmatch(command); m != nil && side == setting.Map {
					c.Stage = keepName(m[1])
				}
			}
		}
	}
}
