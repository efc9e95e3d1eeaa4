package archive

import (
	"cmp"
	"maps"
	"slices"

	"spillway/internal/runs"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/scenarios/internal/infer"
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
	launches               []fleet.Run
	deaths                 map[cause]*death
}

// A cause is what a run's last failure was.
type cause struct {
	side  setting.Side
	cause memory.Cause
}

// A death is the runs that died of one cause.
type death struct {
	newest   *runs.Run
	mbMillis int64
}

func newer(a, b *runs.Run) int {
	return cmp.Or(a.Submitted.Compare(b.Submitted), cmp.Compare(a.ID, b.ID))
}

// consumed returns the memory-time of a run's attempts and its application master, and the part of
// that which went to attempts that failed or were killed.
func consumed(run *runs.Run, s *setting.Settings) (all, lost int64) {
	for side, tasks := range [...][]runs.Task{setting.Map: run.MapTasks, setting.Reduce: run.ReduceTasks} {
		mb := int64(s.Granted(s.Task[side].ContainerMB))
		lost += mb * run.LostMillis[side]
		for i := range tasks {
			all += mb * max(1, tasks[i].FinishMillis-tasks[i].StartMillis)
		}
	}
	if !run.Submitted.IsZero() && run.Finished.After(run.Submitted) {
		all += int64(s.Granted(s.AppMasterMB)) * run.Finished.Sub(run.Submitted).Milliseconds()
	}
	return all + lost, lost
}

func (j *recurring) add(run *runs.Run, launch fleet.Run) {
	all, lost := consumed(run, &launch.Facts.Current)
	if run.Status.Died() {
		var of cause
		if n := len(run.Failures); n > 0 {
			of = cause{run.Failures[n-1].Side, run.Failures[n-1].Cause}
		}
		d := cmp.Or(j.deaths[of], &death{newest: run})
		j.deaths[of], lost = &death{slices.MaxFunc([]*runs.Run{d.newest, run}, newer), d.mbMillis + all}, all
	}
	j.runs, j.mbMillis, j.lostMBMillis = j.runs+1, j.mbMillis+all, j.lostMBMillis+lost
	j.mbMillisByQueue[run.Queue] += all
	j.launches = fleet.Join(j.launches, launch)
	if newer(run, j.newest) > 0 {
		j.newest = run
	}
	if run.Status == runs.Succeeded && (j.newestSucceeded == nil || newer(run, j.newestSucceeded) > 0) {
		j.newestSucceeded = run
	}
}

func launchOf(run *runs.Run, name string) fleet.Run {
	facts, _ := infer.Facts(run, 0, setting.Overrides{})
	return fleet.Run{Name: name, Facts: facts, Sources: sources(run)}
}

func sources(run *runs.Run) fleet.Sources {
	c := &run.Conf
	return fleet.Sources{OnCommandLine: c.SetByJob &^ c.Launch.InCode, InCode: c.Launch.InCode, Inherited: c.Inherited}
}

// job imports the newest run that succeeded, or else the newest. On an error it still has its launches.
func (j *recurring) job(opts scenarios.Options) (fleet.Job, error) {
	run := cmp.Or(j.newestSucceeded, j.newest)
	job := fleet.Job{
		ID: run.ID, User: j.user, Runs: j.runs, Submitted: run.Submitted, Sources: sources(run), Launches: j.launches,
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
	job.Problem.Name = j.Name
	newestFirst := func(a, b *death) int { return newer(b.newest, a.newest) }
	for _, d := range slices.SortedFunc(maps.Values(j.deaths), newestFirst) {
		if d.newest == run {
			continue
		}
		if died, err := scenarios.Import(opts, d.newest); err == nil {
			job.Deaths = append(job.Deaths,
				fleet.Death{ID: d.newest.ID, Problem: died.Problem(), MBSeconds: float64(d.mbMillis) / 1000})
		}
	}
	return job, nil
}
