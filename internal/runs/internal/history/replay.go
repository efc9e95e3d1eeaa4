package history

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unique"

	"spillway/internal/runs"
	"spillway/internal/words"
	"spillway/model/setting"
)

const (
	maxSuccesses = 100     // speculation makes two
	maxReserved  = 1 << 17 // tasks to make room for on the word of one event
)

// A replay follows a job through its events.
type replay struct {
	run           runs.Run           // until the end, its tasks are all the attempts that ever finished
	started       map[string]int64   // the start time of each running attempt
	finished      map[task][]attempt // those that still stand
	finishedTwice bool               // some task has finished twice, so TASK_FINISHED must name the winner
}

type task struct {
	side   setting.Side
	number int
}

type attempt struct {
	id    string
	index int // among the run's maps or reducers
}

func newReplay(name string) *replay {
	r := &replay{run: runs.New(name), started: map[string]int64{}, finished: map[task][]attempt{}}
	r.run.Hadoop, r.run.Status = setting.Hadoop2, runs.Unfinished
	return r
}

// apply passes over TASK_FAILED: if it undoes a success, the attempt's own event says so too.
func (r *replay) apply(e *event) error {
	f := &e.Fields
	if len(r.started)+len(r.run.MapTasks)+len(r.run.ReduceTasks) > 2*runs.MaxTasks {
		return damaged("it has more than %d attempts", 2*runs.MaxTasks)
	}
	switch e.Type {
	case "JOB_SUBMITTED":
		r.run.ID, r.run.Name, r.run.User = runs.FindJobID(f.JobID), f.JobName, f.UserName
		r.run.Submitted, r.run.Queue = runs.EpochMillis(f.SubmitTime), f.Queue
		if r.run.ID == "" {
			return damaged("the job has no id")
		}
	case "JOB_INFO_CHANGED": // which wins in Hadoop's own parser too
		if f.SubmitTime > 0 {
			r.run.Submitted = runs.EpochMillis(f.SubmitTime)
		}
	case "JOB_QUEUE_CHANGED":
		r.run.Queue = f.Queue
	case "JOB_INITED":
		r.run.ID = cmp.Or(r.run.ID, runs.FindJobID(f.JobID))
		r.run.Maps, r.run.Reducers, r.run.Uber = f.TotalMaps, f.TotalReduces, f.Uberized
		if f.TotalMaps < 0 || f.TotalReduces < 0 {
			return damaged("the job has a negative number of tasks")
		}
		r.run.MapTasks = slices.Grow(r.run.MapTasks, min(f.TotalMaps, maxReserved))
	case "MAP_ATTEMPT_STARTED", "REDUCE_ATTEMPT_STARTED":
		r.started[strings.Clone(f.AttemptID)] = f.StartTime
	case "MAP_ATTEMPT_FINISHED", "REDUCE_ATTEMPT_FINISHED":
		return r.finishAttempt(e)
	case "MAP_ATTEMPT_FAILED", "REDUCE_ATTEMPT_FAILED":
		if id, ok := runs.ParseTaskID(f.AttemptID); ok {
			r.run.NoteFailure(id, f.Error)
		}
		fallthrough
	case "MAP_ATTEMPT_KILLED", "REDUCE_ATTEMPT_KILLED":
		if t, ok := taskOf(f.AttemptID); ok && r.started[f.AttemptID] > 0 {
			r.run.LostMillis[t.side] += max(0, f.FinishTime-r.started[f.AttemptID])
		}
		r.dropAttempt(f.AttemptID)
	case "TASK_FINISHED":
		r.preferAttempt(f.SuccessfulAttemptID)
	case "JOB_FINISHED":
		r.run.Status, r.run.Finished = runs.Succeeded, runs.EpochMillis(f.FinishTime)
		var columns runs.Columns
		err := cmp.Or(r.count(&columns.Total, f.TotalCounters), r.count(&columns.Map, f.MapCounters),
			r.count(&columns.Reduce, f.ReduceCounters))
		columns.Store(&r.run)
		return err
	case "JOB_FAILED", "JOB_KILLED", "JOB_ERROR":
		r.run.Status, r.run.Finished = runs.ParseStatus(strings.TrimPrefix(e.Type, "JOB_")), runs.EpochMillis(f.FinishTime)
		r.run.NoteEnding(f.Diagnostics)
	}
	return nil
}

func taskOf(attemptID string) (task, bool) {
	id, ok := runs.ParseTaskID(attemptID)
	return task{id.Side, id.Number}, ok
}

func (r *replay) finishAttempt(e *event) error {
	f := &e.Fields
	t, ok := taskOf(f.AttemptID)
	if !ok {
		return damaged("an attempt has no valid id")
	}
	done := runs.Task{
		Number:           t.number,
		Host:             unique.Make(f.Hostname).Value(),
		StartMillis:      max(r.started[f.AttemptID], 0),
		MapEndMillis:     max(f.MapFinishTime, 0),
		ShuffleEndMillis: max(f.ShuffleFinishTime, 0),
		SortEndMillis:    max(f.SortFinishTime, 0),
		FinishMillis:     max(f.FinishTime, 0),
	}
	r.dropAttempt(f.AttemptID)
	if f.TaskStatus != "SUCCEEDED" {
		return nil
	}
	if err := r.count(&done.Counters, f.Counters); err != nil {
		return err
	}
	side := r.run.Tasks(t.side)
	if t.side == setting.Map && len(*side) == maxReserved { // the job is as large as it said
		*side = slices.Grow(*side, max(0, min(r.run.Maps, runs.MaxTasks)-maxReserved))
	}
	// Decoded strings share blocks of memory, which one kept string would pin.
	r.finished[t] = append(r.finished[t], attempt{strings.Clone(f.AttemptID), len(*side)})
	*side = append(*side, done)
	r.finishedTwice = r.finishedTwice || len(r.finished[t]) > 1
	if len(r.finished[t]) > maxSuccesses {
		return damaged("a task has more than %d successful attempts", maxSuccesses)
	}
	return nil
}

func (r *replay) dropAttempt(id string) {
	delete(r.started, id)
	if t, _ := taskOf(id); len(r.finished[t]) > 0 {
		r.finished[t] = slices.DeleteFunc(r.finished[t], func(a attempt) bool { return a.id == id })
	}
}

// preferAttempt moves a task's winner to the front, where otherwise the first to finish stands.
func (r *replay) preferAttempt(id string) {
	t, _ := taskOf(id)
	attempts := r.finished[t]
	if i := slices.IndexFunc(attempts, func(a attempt) bool { return a.id == id }); i > 0 {
		attempts[0], attempts[i] = attempts[i], attempts[0]
	}
}

func (r *replay) count(into *runs.Counters, from counterGroups) error {
	for _, group := range from.Groups {
		g := runs.LookupGroup(group.Name)
		for _, count := range group.Counts {
			k, wanted := r.run.ReadCounter(g, count.Name, count.Value)
			if !wanted {
				continue
			}
			if err := into.Record(k, count.Value); err != nil {
				return damaged("%v", err)
			}
		}
	}
	return nil
}

// finish keeps the attempt that stands for each task, and orders the tasks by number.
func (r *replay) finish() runs.Run {
	for _, side := range setting.Sides {
		attempts := *r.run.Tasks(side)
		kept := attempts[:0]
		for i := range attempts {
			if standing := r.finished[task{side, attempts[i].Number}]; len(standing) > 0 && standing[0].index == i {
				kept = append(kept, attempts[i])
			}
		}
		slices.SortFunc(kept, func(a, b runs.Task) int { return cmp.Compare(a.Number, b.Number) })
		*r.run.Tasks(side) = kept
	}
	if r.run.Status == runs.Unfinished {
		r.run.Warn("%s is cut short, or its job was still running: it tells of %s", filepath.Base(r.run.Source),
			words.Plural(len(r.run.MapTasks), "finished map"))
	}
	return r.run
}
