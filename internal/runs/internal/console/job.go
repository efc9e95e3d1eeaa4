package console

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"spillway/internal/runs"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A job is what the log says of one job.
type job struct {
	run       runs.Run
	announced bool   // the client spoke of it, and not only its tasks
	block     *block // its own counters
	tasks     []runs.Part
	named     [2]numbers // the tasks whose ids the log has, by side
}

// numbers follows the numbers of one side's tasks. The local runner logs them all, in order.
type numbers struct {
	least   int  // there are so many tasks, or more
	skipped bool // some are missing, so the log is cut
}

func (n *numbers) add(number int) {
	n.least, n.skipped = max(n.least, number+1), n.skipped || number > n.least
}

const (
	jobID     = `(` + runs.JobIDPattern + `)`
	stateWord = `\s*(succeeded|failed|killed|running)\s*$`
	count     = `\s*(\d{1,9})\b`
)

// jobCues stand in the order of a run, for the sake of pastes that lost their line ends.
var jobCues = []cue{
	on("command-line option parsing not performed", "", ignoresFlags),
	on("use genericoptionsparser for parsing", "", ignoresFlags),
	on("total input ", `(?:files|paths) to process\s*:`+count, func(l *Log, m []string) {
		run := &l.upcomingJob().run
		if run.InputFiles = atoi(m[0]); strings.Contains(l.text, "mapred.fileinputformat") {
			run.Plan.Input = launch.OldAPIFiles
		}
		run.ListedFiles += run.InputFiles
	}),
	on("terminated node allocation", "", input(launch.CombinedFiles)), // CombineFileInputFormat
	on("total input paths (combined)", "", input(launch.PigFiles)),
	on("calculating region sizes", "", input(launch.Table)),
	on("importjobbase", `\W+beginning`, input(launch.Database)), // Sqoop
	on("disabling erasure coding", "", func(l *Log, _ []string) { l.upcomingJob().run.NoteVersion(setting.Hadoop3) }),
	on("number of splits", `\s*:`+count, func(l *Log, m []string) {
		j := l.upcomingJob()
		j.run.Maps, j.announced = atoi(m[0]), true
	}),
	on("submitting tokens for job: ", jobID, submitted),
	on("running job: ", jobID, submitted),
	on("job: ", jobID+`\s*$`, func(l *Log, m []string) { l.announce(m[0]) }), // mapred job -status and -history
	on("counters for ", jobID, func(l *Log, m []string) { l.announce(m[0]) }),
	on("executing with tokens: [", "", version(setting.Hadoop3)),
	on("jobclient", `\W+(?:running job|job complete|counters)`, version(setting.Hadoop1)),
	between(jobID+` running`, " in uber mode", `\s*:\s*(\w+)`, func(l *Log, m []string) {
		l.announce(m[0]).run.Uber = m[1] == "true"
	}),
	between(`\bmap (\d{1,3})`, "% reduce ", `(\d{1,3})%`, progressed),
	between(`job `+jobID, " completed successfully", "", endsAs(runs.Succeeded)),
	between(jobID, " failed with state ", `(\w+)`, func(l *Log, m []string) { endsAs(runs.ParseStatus(m[1]))(l, m) }),
	on("task failed ", taskID, taskFailedJob),
	on("capability ", `(?:required )?is more than`, jobDiagnosed),
	on("invalid resource request", "", jobDiagnosed),
	on("mapredlocaltask", "", jobDiagnosed),
	on("execute backuptask", "", backupTaskRuns),
	on("ended job = ", jobID+` with errors`, endsAs(runs.Failed)), // Hive
	between(`job `+jobID, " has failed", "", endsAs(runs.Failed)), // Pig
	on("job transitioned from ", `\w+ to (succeeded|failed|killed)`, func(l *Log, m []string) { // the master's log
		l.currentJob().run.Status = runs.ParseStatus(m[0])
	}),
	on("packagejobjar", "", func(l *Log, _ []string) { l.upcomingJob().run.Streaming = true }),
	on("streamjob", `\W+(?:output|job)`, func(l *Log, _ []string) { l.currentJob().run.Streaming = true }),
	on("job complete: ", jobID, endsAs(runs.Succeeded)),
	on("jobclient", `\W+job failed`, func(l *Log, _ []string) { l.currentJob().run.Status = runs.Failed }),

	// The JobTracker's page of a job, with its table of failed and killed attempts.
	on("hadoop ", jobID+` on `, func(l *Log, m []string) { l.announce(m[0]) }),
	between(`^(map|reduce)\s.*\s([1-9]\d{0,6})`, " / ", `\d+\s*$`, func(l *Log, m []string) {
		f := memory.Failure{Attempts: atoi(m[1])}
		if m[0] == "reduce" {
			f.Side = setting.Reduce
		}
		l.currentJob().run.AddFailures(f)
	}),

	// The summaries of mapred job -status and -history.
	on("number of maps:", count+`\s*$`, func(l *Log, m []string) { l.currentJob().run.Maps = atoi(m[0]) }),
	on("number of reduces:", count+`\s*$`, func(l *Log, m []string) { l.currentJob().run.Reducers = atoi(m[0]) }),
	on("uber job", `\s*:\s*true`, func(l *Log, _ []string) { l.currentJob().run.Uber = true }),
	between(`^\s*`, "job state:", stateWord, stateShown),
	between(`^\s*`, "status:", stateWord, stateShown),

	on("counters", `(?: for `+taskID+`|:\s*(\d{1,4})\b)(?:: counters:`+count+`)?`, func(l *Log, m []string) {
		l.endBlock()
		l.block = &block{line: l.line, taskID: m[0], declared: atoi(m[1] + m[2]), headed: true}
	}),
}

func stateShown(l *Log, m []string) {
	if l.current != nil && l.current.announced {
		l.current.run.Status = runs.ParseStatus(m[0])
	}
}

// atoi reads digits that a pattern has matched, or gives 0 for none.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func ignoresFlags(l *Log, _ []string) { l.upcomingJob().run.IgnoresFlags = true }

func input(kind launch.Input) func(*Log, []string) {
	return func(l *Log, _ []string) { l.upcomingJob().run.Plan.Input = kind }
}

func version(v setting.Version) func(*Log, []string) {
	return func(l *Log, _ []string) { l.currentJob().run.NoteVersion(v) }
}

func submitted(l *Log, m []string) {
	l.endBlock()
	if j := l.byID[m[0]]; j != nil && j.block != nil {
		delete(l.byID, m[0]) // Hadoop 1's local runner gives every run the same id
	}
	if j := l.announce(m[0]); j.run.Submitted.IsZero() {
		j.run.Submitted = l.time()
	}
}

func progressed(l *Log, m []string) {
	const mostLines = 1000 // a job prints 200, and more as its attempts fail
	lines := &l.earlyProgress
	if l.current != nil {
		lines = &l.current.run.Progress
	}
	if at := l.time(); !at.IsZero() && len(*lines) < mostLines {
		*lines = append(*lines, runs.Progress{At: at, MapPercent: atoi(m[0]), ReducePercent: atoi(m[1])})
	}
}

func endsAs(status runs.Status) func(*Log, []string) {
	return func(l *Log, m []string) {
		first := l.current == nil
		j := l.announce(m[0])
		if j.run.Status, j.run.Finished = status, l.time(); first {
			j.run.Progress, l.earlyProgress = l.earlyProgress, nil
		}
	}
}

func (l *Log) announce(id string) *job {
	l.endBlock()
	l.endMapLog()
	j := l.jobNamed(id)
	j.announced = true
	return j
}

// jobNamed makes the job with this id the current one.
func (l *Log) jobNamed(id string) *job {
	j := l.byID[id]
	if j == nil {
		j = l.upcomingJob()
		j.run.ID, j.run.Local = id, strings.HasPrefix(id, "job_local")
		j.run.NoteVersion(versionOfID(id))
		l.byID[id], l.upcoming = j, nil
	}
	l.current = j
	return j
}

// versionOfID tells YARN's ids, which hold epoch milliseconds, from the JobTracker's, which hold a date.
func versionOfID(id string) setting.Version {
	switch started := strings.Split(id, "_")[1]; {
	case strings.HasPrefix(started, "local"):
	case len(started) == len("200904211745"):
		return setting.Hadoop1
	case len(started) == len("1555863495294"):
		return setting.Hadoop2
	}
	return 0
}

func (l *Log) upcomingJob() *job {
	l.endBlock()
	if l.upcoming == nil {
		l.upcoming = &job{run: runs.New(l.name)}
		l.jobs = append(l.jobs, l.upcoming)
	}
	l.current = l.upcoming
	return l.current
}

func (l *Log) currentJob() *job {
	if l.current == nil {
		l.current = &job{run: runs.New(l.name)}
		l.jobs, l.upcoming = append(l.jobs, l.current), l.current
	}
	return l.current
}

// onlyQuoted reports whether the job is only a counter or two quoted in prose.
func (j *job) onlyQuoted() bool {
	return j.block != nil && !j.announced && len(j.tasks) == 0 && !j.block.headed && j.ownPart().Lack != nil
}

func (j *job) parts() []runs.Part {
	var parts []runs.Part
	if j.announced || j.block != nil || len(j.run.Failures) > 0 || j.run.Ending.Attempts > 0 {
		parts = append(parts, j.ownPart())
	}
	for _, task := range j.tasks {
		task.ID, task.Local, task.Status = j.run.ID, j.run.Local, j.run.Status
		task.NoteVersion(j.run.Hadoop)
		if task.Lack != nil && task.Lack.Remedy == "" { // a task names its job only as it ends
			task.Lack.Remedy = howToGetJob(task.ID)
		}
		parts = append(parts, task)
	}
	return parts
}

func (j *job) ownPart() runs.Part {
	p := runs.Part{Run: j.run}
	ended := p.Status.Died() || p.Maps == 0
	if j.block == nil {
		p.OneTask = !j.announced && !p.Ending.Cause.OfJob()
		if !ended && (len(p.Failures) == 0 || p.Status == runs.Succeeded) {
			p.Lack = runs.Fault(p.Source, "it holds no map counters for the job", howToGetJob(p.ID))
		}
		return p
	}
	j.block.store(&p.Run)
	// Hadoop 1 says "Job complete" of any job, and counts only the tasks that failed for good.
	if c := &p.Totals; p.Hadoop == setting.Hadoop1 && p.Status == runs.Succeeded &&
		(c.Get(runs.FailedReducers) > 0 || c.Get(runs.FailedMaps) > 0 && !c.Has(runs.ReduceInputRecords)) {
		p.Status, ended = runs.Failed, true
	}

	noMapFinished := p.Totals.Get(runs.FailedMaps) > 0 && !p.Totals.Has(runs.MapInputRecords) && p.Status != runs.Succeeded
	if !ended && !noMapFinished {
		p.Lack = runs.LackOf(&p.Totals, p.Source, j.block.line,
			`copy the job's whole block of counters, from "Counters:" to its end`)
	}
	if p.Local && !ended {
		maps, reducers := j.named[setting.Map], j.named[setting.Reduce]
		if p.LeastMaps = maps.least; p.Maps == runs.Unknown && maps.least > 0 && !maps.skipped {
			p.Maps = maps.least
		}
		if p.Reducers == runs.Unknown && reducers.least > 0 {
			p.Reducers = reducers.least
		}
	}
	return p
}

var timestamp = regexp.MustCompile(`(\d{4}-\d\d-\d\d|\d\d/\d\d/\d\d)[ t](\d\d:\d\d:\d\d(?:[,.]\d{3})?)`)

// time returns the line's time, or zero. Logs name no zone, so it is taken as UTC.
func (l *Log) time() time.Time {
	m := timestamp.FindStringSubmatch(l.text)
	if m == nil {
		return time.Time{}
	}
	layout := time.DateTime
	if strings.Contains(m[1], "/") {
		layout = "06/01/02 15:04:05"
	}
	t, _ := time.Parse(layout, m[1]+" "+m[2]) // zero for a date that does not exist
	return t
}
