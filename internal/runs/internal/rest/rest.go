// Package rest reads the replies of Hadoop's history server, saved or live.
//
// The server tells of a job in pieces: the job, its counters, its configuration,
// and each task's counters and attempts. [Read] takes one saved piece, in JSON
// or XML, or the output of `mapred job -history -format json`. A piece without
// map counters names the address to fetch instead, and still adds to the others
// in [runs.Merge].
//
// A [Client] fetches all the pieces from the address of a job's page. It speaks
// to that host alone, and samples the tasks of a very large job.
package rest

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"slices"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/source"
	"spillway/internal/units"
	"spillway/model/setting"
)

// MaxBytes is the size of the largest reply: the list of some 250,000 tasks.
const MaxBytes = 64 * units.MiB

const (
	jobsPath  = "/ws/v1/history/mapreduce/jobs/"
	saveAgain = "save the server's reply again, unedited"
	roots     = `jobs?|tasks?|taskAttempts?|job(?:Task(?:Attempt)?)?Counters|RemoteException`
)

// replyStart allows for HTTP headers or log lines above the reply.
var replyStart = regexp.MustCompile(`(?im)^[ \t]*(?:\{\s*"(?:` + roots +
	`|counters)"\s*:\s*(?:\{|null)|\{\s*"hadoopJob"|(?:<\?xml[^>]*>\s*)?<(?:` + roots + `)>)`)

// Detect reports whether a file that starts with head looks like a reply.
func Detect(head []byte) bool { return replyStart.Match(head) }

// Read reads a saved reply.
func Read(name string, r io.Reader) (runs.Part, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return runs.Part{}, source.Unreadable(name, err)
	}
	rep, err := decode(name, data)
	if err != nil {
		return runs.Part{}, err
	}
	return rep.part(name)
}

func decode(name string, data []byte) (reply, error) {
	at := replyStart.FindIndex(data)
	if at == nil {
		return reply{}, unrelated(name)
	}
	var rep reply
	if body := bytes.TrimSpace(data[at[0]:]); body[0] == '<' {
		if xml.Unmarshal(slices.Concat([]byte("<reply>"), body, []byte("</reply>")), &rep) != nil {
			return reply{}, runs.Fault(name, "this is not valid XML of a history server's reply", saveAgain)
		}
		return rep, nil
	}
	var printed printedHistory
	if err := source.DecodeJSON(name, data, at[0], &printed); err != nil || printed.HadoopJob != "" {
		return printed.replies(), err
	}
	err := source.DecodeJSON(name, data, at[0], &rep)
	return rep, err
}

func unrelated(name string) error {
	return runs.Unrelated(name, "this is not a reply of the history server about a job", fetchInstead(""))
}

func fetchInstead(jobID string) string {
	return fmt.Sprintf("fetch http://HISTORY_SERVER:19888%s%s/counters instead", jobsPath, cmp.Or(jobID, "JOB_ID"))
}

func (rep *reply) part(name string) (runs.Part, error) {
	p := runs.Part{Run: runs.New(name)}
	p.Hadoop = setting.Hadoop2
	if rep.Job != nil {
		rep.Job.store(&p.Run)
	}
	var about string
	switch task := cmp.Or(rep.JobTaskCounters, rep.JobTaskAttemptCounters); {
	case rep.JobCounters != nil:
		return storeJobCounters(p, rep.JobCounters)
	case task != nil:
		return storeTaskCounters(p, task)
	case rep.RemoteException != nil:
		p.Lack = runs.Fault(name, "this is the server's error reply: "+rep.RemoteException.String(), fetchInstead(""))
		return p, nil
	case rep.Job != nil && p.Status.Died():
		return p, nil
	case rep.Job != nil:
		about = "a job's summary"
	case rep.Jobs != nil:
		if about = "a list of jobs"; len(rep.Jobs.Job) == 1 {
			rep.Jobs.Job[0].store(&p.Run)
		}
	case rep.Tasks != nil:
		about, p.ID = "a list of tasks", jobOf(rep.Tasks.Task...)
	case rep.Task != nil:
		about, p.ID = "a task's summary", jobOf(*rep.Task)
	case rep.TaskAttempts != nil:
		about = "a list of attempts"
		storeAttempts(&p.Run, rep.TaskAttempts.TaskAttempt...)
	case rep.TaskAttempt != nil:
		about = "an attempt's summary"
		storeAttempts(&p.Run, *rep.TaskAttempt)
	}
	if about == "" || p.ID == "" && rep.Jobs == nil {
		return p, unrelated(name)
	}
	p.Lack = runs.Fault(name, fmt.Sprintf("this reply is %s, which holds no map counters", about), fetchInstead(p.ID))
	return p, nil
}

func jobOf(tasks ...taskInfo) string {
	for _, task := range tasks {
		if id, ok := runs.ParseTaskID(task.ID); ok {
			return runs.FindJobID(id.JobID())
		}
	}
	return ""
}

func storeJobCounters(p runs.Part, set *counterSet) (runs.Part, error) {
	p.ID = runs.FindJobID(set.ID)
	c, err := columns(&p.Run, set.CounterGroup)
	c.Store(&p.Run)
	if !p.Status.Died() && p.Maps != 0 {
		p.Lack = runs.LackOf(&p.Totals, p.Source, 0, "give the job's .jhist file, or the counters that it printed")
	}
	return p, err
}

func storeTaskCounters(p runs.Part, set *counterSet) (runs.Part, error) {
	id, ok := runs.ParseTaskID(set.ID)
	if !ok {
		return p, unrelated(p.Source)
	}
	p.ID, p.OneTask = runs.FindJobID(id.JobID()), true
	c, err := columns(&p.Run, slices.Concat(set.TaskCounterGroup, set.TaskAttemptCounterGroup))
	p.Lack = runs.LackOf(&c.Total, p.Source, 0, fetchInstead(p.ID))
	if p.Lack == nil || id.Side == setting.Reduce {
		p.AddTask(id, runs.Task{Counters: c.Total})
	}
	return p, err
}

var javaPrefix = regexp.MustCompile(`^(?:[\w.$]+(?:Exception|Error): )+`)

// String gives the server's message without Java's class names.
func (e *exception) String() string {
	return fmt.Sprintf("%.200q", cmp.Or(javaPrefix.ReplaceAllString(e.Message, ""), e.Exception))
}
