package infer

import (
	"math"
	"slices"

	"spillway/internal/calibrate"
	"spillway/internal/runs"
	"spillway/internal/units"
)

func between(fromMillis, toMillis int64) float64 { return max(0, float64(toMillis-fromMillis)/1000) }

func seconds(t *runs.Task) float64 { return between(t.StartMillis, t.FinishMillis) }

// medianOf is the figure of a typical task, whatever a few slow nodes did.
func medianOf(tasks []*runs.Task, value func(*runs.Task) float64) float64 {
	values := make([]float64, len(tasks))
	for i, t := range tasks {
		values[i] = value(t)
	}
	return calibrate.Median(values)
}

// times gathers what the run says of its tasks' times.
func (im *importer) times() calibrate.Run {
	run, means := im.run, im.run.MeanTimes()
	r := calibrate.Run{
		Job: &im.job, NewJVMs: newJVMs(im.run),
		MapSeconds: means.Map, ReducerSeconds: means.Reducer, ReducePhaseSeconds: means.ReducePhase,
		CPUSeconds: run.Totals.Float(runs.CPUMillis) / 1000, MapCPUSeconds: run.MapTotals.Float(runs.CPUMillis) / 1000,
	}
	r.GCSeconds = run.MapTotals.Float(runs.GCMillis) / 1000 / float64(im.job.MapTasks())
	switch {
	case r.MapSeconds == 0:
		return r
	case im.job.Cluster.Known():
		maps, reducers, _ := everyTask(run)
		start, mapsEnd := extent(maps)
		_, end := extent(reducers)
		r.UntilMapsEnd, r.AfterMaps = between(start, mapsEnd), between(mapsEnd, end)
	case !run.OneTask:
		im.readClock(&r)
	}
	if run.Status.Partial() || run.OneTask { // the totals are not those of the modelled tasks
		r.CPUSeconds, r.MapCPUSeconds = 0, 0
	}
	if im.mapMembers == nil || !timed(run.MapTasks) {
		return r
	}
	s := newSampler(run, im.mapMembers, im.job.Cluster.Nodes)
	r.Maps = s.maps(im.mapMembers)
	unsorted := func(t runs.Task) bool { return t.SortEndMillis == 0 }
	if timed(run.ReduceTasks) && !slices.ContainsFunc(run.ReduceTasks, unsorted) {
		r.Reducers, r.LateShare = s.reducers(im.reduceMembers), im.job.Predict(im.job.FittedAt).Map.LastWaveShare
	}
	return r
}

// fitTimes calibrates the costs on every run that has times.
func (im *importer) fitTimes(all []*importer, hardwareStated bool) {
	var timed []calibrate.Run
	for _, other := range all {
		if run := other.times(); run.MapSeconds > 0 {
			timed = append(timed, run)
		}
	}
	job := &im.job
	if len(timed) == 0 {
		job.Costs = job.Costs.InNewJVMs(1)
		return
	}
	profile, even := job.Hardware, len(job.Partitions) == 0
	calibrate.Times(timed, hardwareStated)
	fitted := timed[len(timed)-1].Job
	job.Costs, job.Hardware, job.Evidence = fitted.Costs, fitted.Hardware, fitted.Evidence
	for _, rate := range []*float64{&job.Hardware.DiskBytesPerSecond, &job.Hardware.NetworkBytesPerSecond} {
		*rate = max(1, math.Round(units.RoundTo(*rate/units.MiB, 3)*units.MiB))
	}

	const clearlyShared = 1.15
	job.Evidence.CoresAssumed = job.Scheduled() && !slices.ContainsFunc(timed, func(r calibrate.Run) bool {
		crowding := r.Job.Predict(r.Job.FittedAt).Work.Crowding
		return max(crowding[0], crowding[1]) >= clearlyShared
	})
	if !job.Evidence.CoresAssumed {
		job.Evidence.Unrest = calibrate.TenantNoise(&job.Cluster)
	}

	const overruledBy = 2
	if change := profile.DiskBytesPerSecond / job.Hardware.DiskBytesPerSecond; max(change, 1/change) > overruledBy {
		job.Hardware.Name = "fitted"
		im.caveats = append(im.caveats, Caveat{Code: DiskOverruled, Of: profile.Name})
	}
	if even && len(job.Partitions) > 0 {
		im.note(hotReducer, math.Round(100*job.Partitions[0].Share))
	}
}
