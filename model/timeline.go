package model

import "spillway/model/setting"

// A Band is a block of the job's timeline: waves of tasks that do the same thing.
type Band struct {
	Activity   Activity
	Start, End float64 // seconds since submission
	Waves      int
	MemoryMB   int // held by the tasks that run at once
}

// An Activity is what the tasks of a band do.
type Activity uint8

// Waiting reducers fetch what they can while maps still run.
const (
	Mapping Activity = iota
	Waiting
	Reducing
)

// bands draws a side's waves between two times. The last wave has a band for each
// group in it, so that a straggler shows.
func (e *Evaluator) bands(side setting.Side, start, end float64) (bands []Band) {
	l, demands, activity := &e.mapLayout, e.mapDemands, Mapping
	if side == setting.Reduce {
		l, demands, activity = &e.reduceLayout, e.reduceDemands, Reducing
	}
	band := func(a Activity, side setting.Side, from, until float64, tasks, waves int) {
		bands = append(bands, Band{a, from, until, waves, tasks * e.schedule.containerMB[side]})
	}
	length := l.span(demands, nil).seconds
	at := func(seconds float64) float64 { return end - (end-start)*(1-ratio(seconds, length)) }
	l.span(demands, func(run *waveRun, members []member, from, until float64) {
		tasks, longest := run.tasks, members[0] == run.members[0]
		if run == l.last() {
			if tasks = int(members[0].tasks); longest {
				until = length
			}
		}
		band(activity, side, at(from), at(until), tasks, run.waves)
		if run.reducers > 0 && longest {
			band(Waiting, setting.Reduce, at(from), at(until), run.reducers, 1)
		}
	})
	return bands
}

// timeline lists the job's waves. It needs the demands of the last runReducers.
func (e *Evaluator) timeline() []Band {
	start := e.job.Cluster.OverheadSeconds
	mapsEnd := start + e.times.untilMapsEnd
	return append(e.bands(setting.Map, start, mapsEnd), e.bands(setting.Reduce, mapsEnd, e.score.JobSeconds)...)
}
