package runs

import (
	"cmp"
	"slices"

	"spillway/model/setting"
)

// A Part is what one file, or one stretch of a log, says of one job.
type Part struct {
	Run

	// Lack says why the part cannot stand for a run alone, as a reducer's log
	// cannot. It still adds what it knows to other parts of its job.
	Lack *Error
}

// A Job is the parts that tell of one job.
type Job struct {
	ID    string // the first that a part gives
	Parts []Part

	totals   Counters
	settings setting.Overrides
}

// GroupByJob sorts parts by the job that they tell of, keeping their order.
// Parts are of one job unless their ids, counters or logged settings differ,
// so a block of counters that a log repeats makes no second job.
func GroupByJob(parts []Part) (jobs []*Job) {
	for i := range parts {
		part := &parts[i]
		job := latestMatch(jobs, part)
		if job == nil {
			job = new(Job)
			jobs = append(jobs, job)
		}
		job.ID, job.Parts = cmp.Or(job.ID, part.ID), append(job.Parts, *part)
		job.settings.Merge(part.Conf.Settings)
		if !part.Status.Partial() {
			job.totals.Fill(&part.Totals)
		}
	}
	return jobs
}

// latestMatch prefers the job with the part's own id to one that merely has none.
func latestMatch(jobs []*Job, part *Part) (match *Job) {
	for _, job := range slices.Backward(jobs) {
		switch shared := job.settings.Keys & part.Conf.Settings.Keys; {
		case job.ID != part.ID && job.ID != "" && part.ID != "":
		case !part.Status.Partial() && contradict(&job.totals, &part.Totals):
		case shared != 0 && job.settings.Values.Diff(&part.Conf.Settings.Values)&shared != 0:
		case job.ID == part.ID && job.ID != "":
			return job
		case match == nil:
			match = job
		}
	}
	return match
}

// contradict leaves out the job's own counters, which tick on after the last task.
func contradict(a, b *Counters) bool {
	for k, v := range a.All() {
		if k.Group() != JobGroup && b.Has(k) && b.Get(k) != v {
			return true
		}
	}
	return false
}

// Usable reports whether the part can stand for a run alone.
func (p Part) Usable() bool { return p.Lack == nil }

// Merge makes one run of the parts of a job, and takes over their tasks. Where
// they differ, the earlier part wins. If none can stand for a run, the error is
// the first one's Lack.
func Merge(parts []Part) (*Run, error) {
	first := slices.IndexFunc(parts, Part.Usable)
	if first < 0 {
		return nil, parts[0].Lack
	}
	r := New(parts[first].Source)
	r.OneTask = true
	var cutShort *Error
	var ofTasks Run
	for i := range parts {
		p := &parts[i]
		r.fill(&p.Run)
		if p.OneTask || p.Lack != nil {
			ofTasks.AddFailures(p.Failures...)
		} else if r.Failures == nil {
			r.Failures = p.Failures
		}
		switch {
		case p.Lack == nil:
			r.OneTask = r.OneTask && p.OneTask
			r.Totals.Fill(&p.Totals)
			r.MapTotals.Fill(&p.MapTotals)
			r.ReduceTotals.Fill(&p.ReduceTotals)
		case !p.Totals.Empty():
			cutShort = cmp.Or(cutShort, p.Lack)
		}
	}
	if r.Failures == nil { // otherwise they are the same attempts again
		r.Failures = ofTasks.Failures
	}
	r.MapTasks, r.ReduceTasks = joinTasks(r.MapTasks), joinTasks(r.ReduceTasks)
	if cutShort != nil && r.OneTask && len(r.MapTasks) == 0 {
		return nil, cutShort // a few lines about spills do not make up for the counters
	}
	return &r, nil
}

// fill takes from p, counters aside, whatever r does not yet state.
func (r *Run) fill(p *Run) {
	r.ID, r.Name, r.User = cmp.Or(r.ID, p.ID), cmp.Or(r.Name, p.Name), cmp.Or(r.User, p.User)
	r.Queue, r.LostMillis = cmp.Or(r.Queue, p.Queue), cmp.Or(r.LostMillis, p.LostMillis)
	if r.Status == StatusUnknown || r.Status == Unfinished {
		r.Status = cmp.Or(p.Status, r.Status)
	}
	r.InputFiles, r.LeastMaps = cmp.Or(r.InputFiles, p.InputFiles), max(r.LeastMaps, p.LeastMaps)
	r.ListedFiles = cmp.Or(r.ListedFiles, p.ListedFiles)
	r.Plan.Launcher, r.Plan.Input = cmp.Or(r.Plan.Launcher, p.Plan.Launcher), cmp.Or(r.Plan.Input, p.Plan.Input)
	if !r.Ending.Cause.OfJob() && p.Ending.Cause.OfJob() || r.Ending.Attempts == 0 {
		r.Ending = p.Ending
	}
	for id, cause := range p.taskCauses {
		if _, known := r.taskCauses[id]; !known {
			r.noteCause(id, cause)
		}
	}
	for side, tasks := range p.Unsampled {
		r.Unsampled[side] = appendTasks(r.Unsampled[side], tasks)
	}
	r.NoteVersion(p.Hadoop)
	r.Local, r.Uber, r.IgnoresFlags = r.Local || p.Local, r.Uber || p.Uber, r.IgnoresFlags || p.IgnoresFlags
	r.Streaming, r.Killed = r.Streaming || p.Streaming, overlay(p.Killed, r.Killed)
	if r.Submitted.IsZero() && r.Finished.IsZero() { // a log's clock has no zone, so these come together
		r.Submitted, r.Finished, r.Progress = p.Submitted, p.Finished, p.Progress
	}
	if r.Maps == Unknown {
		r.Maps = p.Maps
	}
	if r.Reducers == Unknown {
		r.Reducers = p.Reducers
	}
	r.MapTasks, r.ReduceTasks = appendTasks(r.MapTasks, p.MapTasks), appendTasks(r.ReduceTasks, p.ReduceTasks)
	if p.SpillLog.Spills > r.SpillLog.Spills || r.SpillLog.Empty() {
		r.SpillLog = p.SpillLog
	}
	r.Conf.Settings = overlay(p.Conf.Settings, r.Conf.Settings)
	for _, warning := range p.Warnings {
		if !slices.Contains(r.Warnings, warning) {
			r.Warnings = append(r.Warnings, warning)
		}
	}
}

// overlay returns the lower settings with the upper ones laid over them.
func overlay(lower, upper setting.Overrides) setting.Overrides {
	lower.Merge(upper)
	return lower
}

// appendTasks avoids copying a history's tasks.
func appendTasks(tasks, more []Task) []Task {
	if len(tasks) == 0 {
		return more
	}
	return append(tasks, more...)
}

// NoteVersion weighs a sign of Hadoop's version. Hadoop 3 shows every sign of 2,
// and some builds of 1 show a few, so 2 is believed only until another is seen.
func (r *Run) NoteVersion(v setting.Version) {
	if r.Hadoop == 0 || r.Hadoop == setting.Hadoop2 {
		r.Hadoop = cmp.Or(v, r.Hadoop)
	}
}

// Empty reports whether the log says nothing of spills.
func (l *SpillLog) Empty() bool { return l.Spills == 0 && len(l.Sizes) == 0 && l.Oversized == 0 }

// joinTasks orders tasks by number, and makes one of a task's times and counters,
// which may come from different files. Tasks without counters are of no use.
func joinTasks(tasks []Task) []Task {
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Compare(a.Number, b.Number) })
	joined := tasks[:0]
	for _, task := range tasks {
		if len(joined) == 0 || joined[len(joined)-1].Number != task.Number {
			joined = append(joined, task)
			continue
		}
		last := &joined[len(joined)-1]
		counters := cmp.Or(last.Counters, task.Counters)
		if last.FinishMillis == 0 {
			*last = task
		}
		last.Counters = counters
	}
	if joined = slices.DeleteFunc(joined, func(t Task) bool { return t.Counters.Empty() }); len(joined) == 0 {
		return nil
	}
	return joined
}
