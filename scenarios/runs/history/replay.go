package history

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unique"

	"spillway/model"
	"spillway/scenarios/runs"
)

// A replay follows a job through its events.
type replay struct {
	run       runs.Run
	started   map[string]int64 // the start time of each running attempt
	finished  map[task][]*attempt
	contested bool // some task has finished twice, so TASK_FINISHED must name the winner
}

type task struct {
	reduce bool
	number int
}

type attempt struct {
	id string
	runs.Task
}

func newReplay(name string) *replay {
	r := &replay{run: runs.New(name), started: map[string]int64{}, finished: map[task][]*attempt{}}
	r.run.Hadoop, r.run.Status = model.Hadoop2, runs.Unfinished
	return r
}

// apply passes over TASK_FAILED: if it undoes a success, the attempt's own event says so too.
func (r *replay) apply(e *event) error {
	f := &e.Fields
	if len(r.started)+len(r.finished) > 2*runs.MaxTasks {
		return damaged("it has more than %d tasks", 2*runs.MaxTasks)
	}
	switch e.Type {
	case "JOB_SUBMITTED":
		r.run.ID, r.run.Name, r.run.User = runs.FindJobID(f.JobID), f.JobName, f.UserName
		r.run.Submitted = runs.EpochMillis(f.SubmitTime)
		if r.run.ID == "" {
			return damaged("the job has no id")
		}
	case "JOB_INITED":
		r.run.ID = cmp.Or(r.run.ID, runs.FindJobID(f.JobID))
		r.run.Maps, r.run.Reducers, r.run.Uber = f.TotalMaps, f.TotalReduces, f.Uberized
		if f.TotalMaps < 0 || f.TotalReduces < 0 {
			return damaged("the job has a negative number of tasks")
		}
	case "MAP_ATTEMPT_STARTED", "REDUCE_ATTEMPT_STARTED":
		r.started[strings.Clone(f.AttemptID)] = f.StartTime
	case "MAP_ATTEMPT_FINISHED", "REDUCE_ATTEMPT_FINISHED":
		return r.finishAttempt(e)
	case "MAP_ATTEMPT_FAILED", "MAP_ATTEMPT_KILLED", "REDUCE_ATTEMPT_FAILED", "REDUCE_ATTEMPT_KILLED":
		r.dropAttempt(f.AttemptID)
	case "TASK_FINISHED":
		r.preferAttempt(f.SuccessfulAttemptID)
	case "JOB_FINISHED":
		r.run.Status, r.run.Finished = runs.Succeeded, runs.EpochMillis(f.FinishTime)
		var columns runs.Columns
		err := cmp.Or(r.count(&columns.Total, f.TotalCounters), r.count(&columns.Map, f.MapCounters), r.count(&columns.Reduce, f.ReduceCounters))
		columns.Store(&r.run)
		return err
	case "JOB_FAILED", "JOB_KILLED", "JOB_ERROR":
		r.run.Status, r.run.Finished = runs.ParseStatus(strings.TrimPrefix(e.Type, "JOB_")), runs.EpochMillis(f.FinishTime)
	}
	return nil
}

func taskOf(attemptID string) (task, bool) {
	id, ok := runs.ParseTaskID(attemptID)
	return task{id.Reduce, id.Number}, ok
}

func (r *replay) finishAttempt(e *event) error {
	f := &e.Fields
	t, ok := taskOf(f.AttemptID)
	if !ok {
		return damaged("an attempt has no valid id")
	}
	// Decoded strings share blocks of memory, which one kept string would pin.
	a := &attempt{id: strings.Clone(f.AttemptID), Task: runs.Task{
		Number:           t.number,
		Host:             unique.Make(f.Hostname).Value(),
		StartMillis:      max(r.started[f.AttemptID], 0),
		MapEndMillis:     max(f.MapFinishTime, 0),
		ShuffleEndMillis: max(f.ShuffleFinishTime, 0),
		SortEndMillis:    max(f.SortFinishTime, 0),
		FinishMillis:     max(f.FinishTime, 0),
	}}
	r.dropAttempt(a.id)
	if f.TaskStatus != "SUCCEEDED" {
		return nil
	}
	r.finished[t] = append(r.finished[t], a)
	r.contested = r.contested || len(r.finished[t]) > 1
	return r.count(&a.Counters, f.Counters)
}

func (r *replay) dropAttempt(id string) {
	delete(r.started, id)
	if t, _ := taskOf(id); len(r.finished[t]) > 0 {
		r.finished[t] = slices.DeleteFunc(r.finished[t], func(a *attempt) bool { return a.id == id })
	}
}

// preferAttempt moves a task's winner to the front, where otherwise the first to finish stands.
func (r *replay) preferAttempt(id string) {
	t, _ := taskOf(id)
	attempts := r.finished[t]
	if i := slices.IndexFunc(attempts, func(a *attempt) bool { return a.id == id }); i > 0 {
		attempts[0], attempts[i] = attempts[i], attempts[0]
	}
}

func (r *replay) count(into *runs.Counters, from counterGroups) error {
	for _, group := range from.Groups {
		g := runs.LookupGroup(group.Name)
		for _, count := range group.Counts {
			if count.Name == runs.ErasureCodedBytes {
				r.run.NoteVersion(model.Hadoop3)
			}
			k, ok := runs.LookupCounter(count.Name)
			if !ok || k.Group() != g || k.Unmeasured(count.Value) {
				continue
			}
			if err := into.Record(k, count.Value); err != nil {
				return damaged("%v", err)
			}
		}
	}
	return nil
}

func (r *replay) finish() runs.Run {
	r.run.MapTasks = slices.Grow(r.run.MapTasks, min(max(r.run.Maps, 0), len(r.finished)))
	byNumber := func(a, b task) int { return cmp.Compare(a.number, b.number) }
	for _, t := range slices.SortedFunc(maps.Keys(r.finished), byNumber) {
		if attempts := r.finished[t]; len(attempts) > 0 {
			r.run.AddTask(runs.TaskID{Reduce: t.reduce, Number: t.number}, attempts[0].Task)
		}
		delete(r.finished, t)
	}
	if r.run.Status == runs.Unfinished {
		r.run.Warn("%s is cut short, or its job was still running: it tells of %s", r.run.Source, model.Plural(len(r.run.MapTasks), "finished map"))
	}
	return r.run
}
