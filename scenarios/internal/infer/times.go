package infer

import (
	"math"
	"slices"

	"spillway/model"
	"spillway/model/units"
	"spillway/scenarios/calibrate"
	"spillway/scenarios/runs"
)

func between(fromMillis, toMillis int64) float64 { return max(0, float64(toMillis-fromMillis)/1000) }

func seconds(t *runs.Task) float64 { return between(t.StartMillis, t.FinishMillis) }

// median is the time of a typical task, whatever a few slow nodes did. It is 0 of none.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func medianOf(tasks []*runs.Task, value func(*runs.Task) float64) float64 {
	values := make([]float64, len(tasks))
	for i, t := range tasks {
		values[i] = value(t)
	}
	return median(values)
}

// times gathers what the run says of its tasks' times.
func (d *draft) times() (calibrate.Run, model.Timing) {
	r := calibrate.Run{Job: &d.job, NewJVMs: d.newJVMs()}
	totals := &d.run.Totals
	// These counters also cover failed and speculative attempts.
	attempts := func(launched runs.Counter, tasks int) float64 { return max(1, totals.Float(launched), float64(tasks)) }
	r.MeanReduceSeconds = totals.Float(runs.ReduceMillis) / 1000 / attempts(runs.LaunchedReducers, d.job.FittedAt.Reducers)

	if d.mapMembers != nil && timed(d.run.MapTasks) {
		timing := d.mapTimes(&r)
		d.reduceTimes(&r)
		return r, timing
	}
	r.MeanMapSeconds = totals.Float(runs.MapMillis) / 1000 / attempts(runs.LaunchedMaps, d.job.MapTasks())
	if r.MeanMapSeconds == 0 {
		return r, model.Untimed
	}
	side, tasks := &d.run.MapTotals, d.job.MapTasks()
	if d.totals.mixed { // counting the reducers' CPU too errs towards idle nodes
		side, tasks = totals, tasks+d.job.FittedAt.Reducers
	}
	if cpu := side.Float(runs.CPUMillis); cpu > 0 {
		r.Stretch = r.MeanMapSeconds * float64(d.job.MapTasks()) * 1000 / cpu
	}
	r.GCSeconds = min(side.Float(runs.GCMillis)/1000/float64(tasks), r.MeanMapSeconds/2)
	return r, model.TaskTimes
}

// mapTimes takes each group's median, with every task's time first brought to
// the crowding of the job's full waves.
func (d *draft) mapTimes(r *calibrate.Run) model.Timing {
	cluster, crowd := &d.job.Cluster, crowding(d.run.MapTasks)
	atFullCrowding := func(t *runs.Task) float64 {
		const shortest = 0.001
		return max(shortest, seconds(t)) / cluster.Slowdown(min(crowd(t), cluster.MapsPerNode), cluster.MapsPerNode)
	}
	tailShare := func(t *runs.Task) float64 {
		if t.MapEndMillis <= t.StartMillis || t.MapEndMillis >= t.FinishMillis {
			return 0
		}
		return between(t.MapEndMillis, t.FinishMillis) / seconds(t)
	}
	timing := model.TaskTimes
	for _, members := range d.mapMembers {
		time := calibrate.MapTime{Seconds: medianOf(members, atFullCrowding)}
		time.TailSeconds = time.Seconds * medianOf(members, tailShare)
		if time.TailSeconds > 0 {
			timing = model.PhaseTimes
		}
		r.Maps = append(r.Maps, time)
	}
	all := slices.Concat(d.mapMembers...)
	if cpu := medianOf(all, func(t *runs.Task) float64 { return t.Counters.Float(runs.CPUMillis) / 1000 }); cpu > 0 {
		r.Stretch = medianOf(all, seconds) / cpu
	}
	r.GCSeconds = medianOf(all, func(t *runs.Task) float64 {
		return min(t.Counters.Float(runs.GCMillis)/1000, seconds(t)/2)
	})
	return timing
}

// reduceTimes counts a reducer's shuffle from the end of the last map, since
// waiting for maps is not a cost of shuffling.
func (d *draft) reduceTimes(r *calibrate.Run) {
	if d.reduceMembers == nil || !timed(d.run.ReduceTasks) ||
		slices.ContainsFunc(d.run.ReduceTasks, func(t runs.Task) bool { return t.SortEndMillis == 0 }) {
		return
	}
	var mapsEnd int64
	for i := range d.run.MapTasks {
		mapsEnd = max(mapsEnd, d.run.MapTasks[i].FinishMillis)
	}
	r.LateShare = 1
	for _, band := range d.job.Predict(d.job.FittedAt).Timeline {
		if band.Activity == model.Mapping {
			r.LateShare = float64(band.Tasks) / float64(d.job.MapTasks())
		}
	}
	for _, members := range d.reduceMembers {
		r.Reducers = append(r.Reducers, calibrate.ReduceTime{
			HeadStartSeconds: medianOf(members, func(t *runs.Task) float64 { return between(t.StartMillis, mapsEnd) }),
			MergeSeconds: medianOf(members, func(t *runs.Task) float64 {
				return between(max(t.StartMillis, mapsEnd), t.SortEndMillis)
			}),
			ReduceSeconds: medianOf(members, func(t *runs.Task) float64 { return between(t.SortEndMillis, t.FinishMillis) }),
		})
	}
}

// fitTimes calibrates the costs on every run that has times.
func (d *draft) fitTimes(all []*draft, hardwareStated bool) {
	var timed []calibrate.Run
	job, evidence := &d.job, &d.job.Evidence
	for _, other := range all {
		if run, timing := other.times(); timing != model.Untimed {
			timed = append(timed, run)
			evidence.Timing = max(evidence.Timing, timing)
			evidence.Runs = append(evidence.Runs, other.job.FittedAt)
		}
	}
	if len(timed) == 0 {
		job.Costs = job.Costs.InNewJVMs()
		return
	}
	profile, fit := job.Hardware, calibrate.Times(timed)
	job.Costs, job.Hardware = fit.Costs, fit.Hardware
	for _, rate := range []*float64{&job.Hardware.DiskBytesPerSecond, &job.Hardware.NetworkBytesPerSecond} {
		*rate = max(1, math.Round(units.RoundTo(*rate/units.MiB, 3)*units.MiB))
	}

	const overruledBy = 2
	if change := profile.DiskBytesPerSecond / fit.Hardware.DiskBytesPerSecond; max(change, 1/change) > overruledBy {
		job.Hardware.Name = "fitted"
		if hardwareStated || evidence.Timing == model.PhaseTimes {
			d.caveats = append(d.caveats, Caveat{Code: diskOverruled, Of: profile.Name})
		}
	}
	if stretch := timed[len(timed)-1].Stretch; stretch > 2 {
		d.note(busyNodes, units.RoundTo(stretch, 2))
	}
}
