package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spillway/internal/runs"
	"spillway/model/launch"
)

// A program is known by any of some phrases.
type program[T any] struct {
	is      T
	phrases []string
}

var (
	// Engines do not run MapReduce, though Tez's sorter logs much as a map does.
	engines = []program[string]{
		{"Tez", []string{
			"org.apache.tez", "tez.runtime", "tezchild", "tezclient", "teztask",
			"tez session", "defaultsorter", "pipelinedsorter", "vertices  ",
		}},
		{"Spark", []string{"org.apache.spark", "sparkcontext", "dagscheduler", "tasksetmanager", "spark-submit"}},
	}
	// Hive is known only by what it prints for MapReduce jobs. Streaming is noted for each job.
	launchers = []program[launch.Launcher]{
		{launch.Hive, []string{
			"starting job = job_", "ended job = job_", "mapreduce jobs launched", "hadoop job information for",
			".mapredtask", ".mapredlocaltask", ".execmapper.", ".execmapper:",
		}},
		{launch.Pig, []string{"pigversion", "org.apache.pig", "job stats (time in seconds)"}},
		{launch.Sqoop, []string{"running sqoop version", "org.apache.sqoop", "importjobbase", "exportjobbase"}},
	}
	// These launchers keep the counters to themselves.
	withoutCounters = map[launch.Launcher]string{launch.Hive: "Hive", launch.Pig: "Pig"}
)

func programIn[T any](l *Log, table []program[T]) (none T) {
	for _, p := range table {
		if slices.ContainsFunc(p.phrases, l.has) {
			return p.is
		}
	}
	return none
}

// noteOtherSoftware reports whether the line is another engine's, and so not to be read.
func (l *Log) noteOtherSoftware() bool {
	const maxListed = 20
	if len(l.jobIDs) < maxListed && strings.Contains(l.text, "job_") {
		if id := runs.FindJobID(l.text); id != "" && !slices.Contains(l.jobIDs, id) {
			l.jobIDs = append(l.jobIDs, id)
		}
	}
	if l.launcher == launch.HadoopJar {
		l.launcher = programIn(l, launchers)
	}
	engine := programIn(l, engines)
	l.engine = cmp.Or(l.engine, engine)
	return engine != ""
}

// explainLack gives a better reason than the parts' own for a log without map
// counters, if there is one: the program that wrote it, or a row that was not read.
func (l *Log) explainLack(parts []runs.Part) *runs.Error {
	counted := slices.ContainsFunc(parts, func(p runs.Part) bool {
		return p.Totals.Has(runs.MapOutputRecords) || len(p.MapTasks) > 0
	})
	usable := slices.ContainsFunc(parts, runs.Part.Usable)
	tabulated := slices.ContainsFunc(parts, func(p runs.Part) bool { return !p.MapTotals.Empty() })
	submitted := l.launcher == launch.Hive || slices.ContainsFunc(l.jobs, func(j *job) bool { return j.announced })
	switch wrapper := withoutCounters[l.launcher]; {
	case l.badRow != nil && (!usable || tabulated):
		return l.badRow
	case counted:
	case l.engine != "" && !submitted:
		return runs.Fault(l.name, fmt.Sprintf("this log is %s's: it is not a MapReduce job", l.engine),
			"the model applies only to jobs that run on MapReduce")
	case wrapper != "" && !usable:
		lack := runs.Fault(l.name, fmt.Sprintf("it holds no map counters: %s does not print %q, %q or %q",
			wrapper, runs.MapOutputRecords.Label(), runs.MapOutputBytes.Label(), runs.SpilledRecords.Label()),
			howToGetJob(l.jobIDs...))
		if len(l.jobIDs) > 1 {
			lack.Remedy += "; the jobs are " + strings.Join(l.jobIDs, ", ")
		}
		return lack
	}
	return nil
}

func howToGetJob(ids ...string) string {
	id := cmp.Or(cmp.Or(ids...), "JOB_ID")
	return fmt.Sprintf("give the job's history: its .jhist file, "+
		"the address http://HISTORY_SERVER:19888/jobhistory/job/%s, or the output of `mapred job -history %[1]s`", id)
}
