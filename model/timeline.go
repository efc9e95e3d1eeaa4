package model

import (
	"slices"

	"spillway/model/setting"
)

// A Band is a block of the job's timeline: waves of tasks that do the same thing.
type Band struct {
	Activity   Activity
	Start, End float64 // seconds since submission
	Tasks      int     // running at once
	Waves      int
	MemoryMB   int // held by those tasks
}

// An Activity is what the tasks of a band do.
type Activity uint8

// Waiting reducers fetch what they can while maps still run.
const (
	Mapping Activity = iota
	Waiting
	Reducing
)

// bands draws a layout between two times. The last wave has a band for each
// group in it, so that a straggler shows.
func (l *layout) bands(
	activity Activity, s *setting.Settings, groupTasks []int, seconds []float64, start, end float64,
) []Band {
	lengths, left := make([]float64, len(l.runs)), slices.Clone(groupTasks)
	l.deal(groupTasks, func(i, group, tasks int) {
		lengths[i] += seconds[group] * l.runs[i].slowdown * float64(tasks) / float64(l.runs[i].tasks)
		left[group] -= tasks
	})
	containerMB, reduceMB := s.Granted(s.Task[setting.Map].ContainerMB), s.Granted(s.Task[setting.Reduce].ContainerMB)
	if activity == Reducing {
		containerMB = reduceMB
	}
	var bands []Band
	for i, st := range l.runs {
		until := end
		if i < len(l.runs)-1 {
			until = min(start+lengths[i], end)
			bands = append(bands, Band{activity, start, until, st.tasks, st.waves, st.tasks * containerMB})
		} else {
			longest := slices.Max(seconds[l.lastFrom:])
			for group := l.lastFrom; group < len(left); group++ {
				finish := max(start, end-(longest-seconds[group])*st.slowdown)
				bands = append(bands, Band{activity, start, finish, left[group], 1, left[group] * containerMB})
			}
		}
		if st.reducers > 0 {
			bands = append(bands, Band{Waiting, start, until, st.reducers, 1, st.reducers * reduceMB})
		}
		start = until
	}
	return bands
}

// timeline lists the job's waves. It needs the times of the last runReducers.
func (e *Evaluator) timeline() []Band {
	start := e.job.Cluster.OverheadSeconds
	mapsEnd := start + e.mapSpan.seconds
	return append(
		e.mapLayout.bands(Mapping, &e.settings, e.mapCounts, e.mapSeconds, start, mapsEnd),
		e.reduceLayout.bands(Reducing, &e.settings, e.reduceCounts, e.reduceSeconds, mapsEnd, e.score.JobSeconds)...)
}
