package runs

import (
	"regexp"
	"strconv"
	"strings"

	"spillway/model/setting"
)

// JobIDPattern matches a job's id. Hadoop 0.23's history server repeats the last number.
const JobIDPattern = `job_(?:local\d*|\d+)_\d+(?:_\d+)?`

var jobID = regexp.MustCompile(JobIDPattern)

// FindJobID returns the first job id in text, or "".
func FindJobID(text string) string { return jobID.FindString(text) }

// A TaskID names a map or a reducer.
type TaskID struct {
	Job    string // the job's id without "job_"
	Side   setting.Side
	Number int
}

// JobID returns the id of the task's job.
func (id TaskID) JobID() string { return "job_" + id.Job }

// ParseTaskID reads the id of a task, or of one of its attempts:
// task_1555863495294_0001_m_000043 or attempt_1555863495294_0001_m_000043_0.
func ParseTaskID(text string) (id TaskID, ok bool) {
	_, text, _ = strings.Cut(text, "_")
	job, number, ok := strings.Cut(text, "_m_")
	if !ok {
		job, number, _ = strings.Cut(text, "_r_")
		id.Side = setting.Reduce
	}
	number, _, _ = strings.Cut(number, "_")
	n, err := strconv.Atoi(number)
	id.Job, id.Number = job, n
	return id, err == nil && n >= 0 && n < MaxTasks
}

// withoutJob holds none of the text that the id was read from, so it may be kept.
func (id TaskID) withoutJob() TaskID { return TaskID{Side: id.Side, Number: id.Number} }

// Tasks returns a side's list of tasks.
func (r *Run) Tasks(side setting.Side) *[]Task {
	return [...]*[]Task{&r.MapTasks, &r.ReduceTasks}[side]
}

// AddTask appends a task to the side that id names.
func (r *Run) AddTask(id TaskID, task Task) {
	task.Number = id.Number
	*r.Tasks(id.Side) = append(*r.Tasks(id.Side), task)
}
