package archive

import (
	"cmp"
	"slices"

	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/scenarios/internal/infer"
	"spillway/scenarios/runs"
	"spillway/sweep/fleet"
)

// A recurring job is the runs that share an identity.
type recurring struct {
	identity
	newest, newestSucceeded *runs.Run
	runs                    int
	// mbMillis was held by the attempts of all runs, and lostMBMillis by those that came to nothing.
	mbMillis, lostMBMillis int64
	mbMillisByQueue        map[string]int64
	rooms                  []fleet.Room
}

func newer(a, b *runs.Run) int {
	return cmp.Or(a.Submitted.Compare(b.Submitted), cmp.Compare(a.ID, b.ID))
}

func (j *recurring) add(run *runs.Run, room fleet.Room) {
	j.runs++
	s := run.Conf.Settings.Apply(setting.Defaults(run.Hadoop))
	for side, tasks := range [...][]runs.Task{setting.Map: run.MapTasks, setting.Reduce: run.ReduceTasks} {
		mb, lost := int64(s.Granted(s.Task[side].ContainerMB)), run.LostMillis[side]
		all := lost
		for i := range tasks {
			all += max(1, tasks[i].FinishMillis-tasks[i].StartMillis)
		}
		if run.Status.Died() {
			lost = all
		}
		j.mbMillis, j.lostMBMillis = j.mbMillis+mb*all, j.lostMBMillis+mb*lost
		j.mbMillisByQueue[run.Queue] += mb * all
	}
	if !slices.Contains(j.rooms, room) {
		j.rooms = fleet.Tightest(append(j.rooms, room))
	}
	if newer(run, j.newest) > 0 {
		j.newest = run
	}
	if run.Status == runs.Succeeded && (j.newestSucceeded == nil || newer(run, j.newestSucceeded) > 0) {
		j.newestSucceeded = run
	}
}

// roomOf asks the guard what buffer and containers one run has room for, on that run's own evidence.
func roomOf(run *runs.Run, name string) fleet.Room {
	facts := infer.Observe(run, 0)
	infer.State(&facts, &run.Conf, setting.Overrides{}, false)
	return fleet.NewRoom(name, facts, sources(run))
}

func sources(run *runs.Run) fleet.Sources {
	c := &run.Conf
	return fleet.Sources{OnCommandLine: c.SetByJob &^ c.Launch.InCode, InCode: c.Launch.InCode, Inherited: c.Inherited}
}

// job imports the newest run that succeeded, or else the newest. On an error it still has its rooms.
func (j *recurring) job(opts scenarios.Options) (fleet.Job, error) {
	run := cmp.Or(j.newestSucceeded, j.newest)
	job := fleet.Job{
		ID: run.ID, User: j.user, Runs: j.runs, Submitted: run.Submitted, Sources: sources(run), Rooms: j.rooms,
		MBSeconds: float64(j.mbMillis) / 1000, LostMBSeconds: float64(j.lostMBMillis) / 1000,
		QueueShares: map[string]float64{},
	}
	for queue, mbMillis := range j.mbMillisByQueue {
		job.QueueShares[queue] = float64(mbMillis) / float64(max(1, j.mbMillis))
	}
	s, err := scenarios.Import(opts, run)
	if err != nil {
		return job, err
	}
	job.Problem, job.Warnings = s.Problem(), s.Warnings()
	job.Problem.Name = j.name
	if j.newest != run && j.newest.Status.Died() {
		if died, err := scenarios.Import(opts, j.newest); err == nil {
			job.Died, job.ID = new(died.Problem()), j.newest.ID
		}
	}
	return job, nil
}
