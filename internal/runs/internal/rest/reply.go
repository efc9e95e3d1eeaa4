package rest

import (
	"cmp"
	"net"

	"spillway/internal/runs"
)

// A reply is any of the server's replies. One field is set, by the name of its root.
type reply struct {
	Job  *jobInfo `xml:"job"`
	Jobs *struct {
		Job []jobInfo `xml:"job"`
	} `xml:"jobs"`
	Tasks *struct {
		Task []taskInfo `xml:"task"`
	} `xml:"tasks"`
	Task         *taskInfo `xml:"task"`
	TaskAttempts *struct {
		TaskAttempt []attemptInfo `xml:"taskAttempt"`
	} `xml:"taskAttempts"`
	TaskAttempt            *attemptInfo `xml:"taskAttempt"`
	JobCounters            *counterSet  `xml:"jobCounters"`
	JobTaskCounters        *counterSet  `xml:"jobTaskCounters"`
	JobTaskAttemptCounters *counterSet  `xml:"jobTaskAttemptCounters"`
	RemoteException        *exception   `xml:"RemoteException"`
}

type jobInfo struct {
	ID           string `xml:"id"`
	Name         string `xml:"name"`
	User         string `xml:"user"`
	State        string `xml:"state"`
	Diagnostics  string `xml:"diagnostics"`
	SubmitTime   int64  `xml:"submitTime"`
	StartTime    int64  `xml:"startTime"`
	FinishTime   int64  `xml:"finishTime"`
	MapsTotal    *uint  `xml:"mapsTotal"`
	ReducesTotal *uint  `xml:"reducesTotal"`
	Uberized     bool   `xml:"uberized"`
}

type taskInfo struct {
	ID         string `xml:"id"`
	State      string `xml:"state"`
	StartTime  int64  `xml:"startTime"`
	FinishTime int64  `xml:"finishTime"`
}

type attemptInfo struct {
	taskInfo
	Diagnostics       string `xml:"diagnostics"`
	NodeHTTPAddress   string `xml:"nodeHttpAddress"`
	ShuffleFinishTime int64  `xml:"shuffleFinishTime"`
	MergeFinishTime   int64  `xml:"mergeFinishTime"`
}

// A counterSet keeps its groups under a different name for a job, a task and an attempt.
type counterSet struct {
	ID                      string         `xml:"id"`
	CounterGroup            []counterGroup `xml:"counterGroup"`
	TaskCounterGroup        []counterGroup `xml:"taskCounterGroup"`
	TaskAttemptCounterGroup []counterGroup `xml:"taskAttemptCounterGroup"`
}

type counterGroup struct {
	CounterGroupName string    `xml:"counterGroupName"`
	Counter          []counter `xml:"counter"`
}

type counter struct {
	Name               string `xml:"name"`
	Value              int64  `xml:"value"` // a task's; the other three are a job's
	MapCounterValue    int64  `xml:"mapCounterValue"`
	ReduceCounterValue int64  `xml:"reduceCounterValue"`
	TotalCounterValue  int64  `xml:"totalCounterValue"`
}

type exception struct {
	Exception string `xml:"exception"`
	Message   string `xml:"message"`
}

const succeeded, failed = "SUCCEEDED", "FAILED"

func (j *jobInfo) store(r *runs.Run) {
	r.ID, r.Name, r.User, r.Uber = runs.FindJobID(j.ID), j.Name, j.User, j.Uberized
	if r.Status = runs.ParseStatus(j.State); r.Status.Died() {
		r.NoteEnding(j.Diagnostics)
	}
	r.Submitted, r.Finished = runs.EpochMillis(cmp.Or(max(j.SubmitTime, 0), j.StartTime)), runs.EpochMillis(j.FinishTime)
	// A list of jobs and a printed history count only the tasks that finished.
	if j.MapsTotal != nil && j.ReducesTotal != nil && !r.Status.Died() {
		r.Maps, r.Reducers = taskCount(*j.MapsTotal), taskCount(*j.ReducesTotal)
	}
}

// taskCount keeps an absurd number absurd, for [runs.Run.Complete] to refuse.
func taskCount(n uint) int { return int(min(n, runs.MaxTasks+1)) }

// storeAttempts adds the times of the successful attempts, and the causes of the failed ones.
func storeAttempts(r *runs.Run, attempts ...attemptInfo) {
	for _, a := range attempts {
		id, ok := runs.ParseTaskID(a.ID)
		if !ok {
			continue
		}
		r.ID = runs.FindJobID(id.JobID())
		switch a.State {
		case failed:
			r.NoteFailure(id, a.Diagnostics)
		case succeeded:
			host, _, _ := net.SplitHostPort(a.NodeHTTPAddress)
			r.AddTask(id, runs.Task{
				Host: host, StartMillis: a.StartTime, FinishMillis: a.FinishTime,
				ShuffleEndMillis: a.ShuffleFinishTime, SortEndMillis: a.MergeFinishTime,
			})
		}
	}
}

// columns gathers the framework's counters, and notes in r the version that they show.
func columns(r *runs.Run, groups []counterGroup) (runs.Columns, error) {
	var c runs.Columns
	for _, group := range groups {
		g := runs.LookupGroup(group.CounterGroupName)
		for _, v := range group.Counter {
			total := cmp.Or(v.TotalCounterValue, v.Value)
			k, wanted := r.ReadCounter(g, v.Name, min(total, v.MapCounterValue, v.ReduceCounterValue))
			if !wanted {
				continue
			}
			if err := c.Record(k, v.MapCounterValue, v.ReduceCounterValue, total); err != nil {
				return c, runs.Fault(r.Source, err.Error(), saveAgain)
			}
		}
	}
	return c, nil
}

// A printedHistory is the output of mapred job -history -format json.
type printedHistory struct {
	HadoopJob, JobName, User, Status string
	SubmittedAt, FinishedAt          int64
	Counters                         map[string][]struct { // by group
		CounterName                       string
		MapValue, ReduceValue, TotalValue int64
	}
	TaskSummary struct {
		Map, Reduce struct{ Successful *uint }
	}
}

// replies restates it as the server would have answered.
func (h *printedHistory) replies() reply {
	counters := &counterSet{ID: h.HadoopJob}
	for name, counts := range h.Counters {
		group := counterGroup{CounterGroupName: name}
		for _, c := range counts {
			group.Counter = append(group.Counter, counter{
				Name:            c.CounterName,
				MapCounterValue: c.MapValue, ReduceCounterValue: c.ReduceValue, TotalCounterValue: c.TotalValue,
			})
		}
		counters.CounterGroup = append(counters.CounterGroup, group)
	}
	return reply{JobCounters: counters, Job: &jobInfo{
		ID: h.HadoopJob, Name: h.JobName, User: h.User, State: h.Status, SubmitTime: h.SubmittedAt, FinishTime: h.FinishedAt,
		MapsTotal: h.TaskSummary.Map.Successful, ReducesTotal: h.TaskSummary.Reduce.Successful,
	}}
}
