package infer

import (
	"math"
	"slices"
	"time"

	"spillway/internal/calibrate"
	"spillway/internal/runs"
	"spillway/model"
	"spillway/model/setting"
)

// readClock takes the schedule from a console log's progress lines. With the tasks' total
// times they show how much the job ran at once, though not on how many nodes.
func (im *importer) readClock(r *calibrate.Run) {
	run, c := im.run, &im.job.Cluster
	ended := slices.IndexFunc(run.Progress, func(p runs.Progress) bool { return p.MapPercent == 100 })
	if ended < 0 || run.Status != runs.Succeeded || run.Local {
		return
	}
	mapsEnd := run.Progress[ended].At
	untilMapsEnd, afterMaps := mapsEnd.Sub(run.Submitted).Seconds(), run.Finished.Sub(mapsEnd).Seconds()
	first, lostStart := run.Progress[0], run.Submitted.IsZero()
	if lostStart {
		// The maps are taken to have kept one pace from 0%, if enough of the log is left to show it.
		const leastLines, leastPercent = 10, 20
		if ended+1 < leastLines || 100-first.MapPercent < leastPercent {
			return
		}
		untilMapsEnd = mapsEnd.Sub(first.At).Seconds() * 100 / float64(100-first.MapPercent)
	}
	if untilMapsEnd <= 0 || afterMaps < 0 {
		return
	}
	// The first line comes when the master is up, two heartbeats before its first containers.
	masterSeconds := 5.0 // the usual time until then
	if lostStart {
		im.note(clockByPace, float64(first.MapPercent))
	} else if first.MapPercent == 0 {
		masterSeconds = max(0, first.At.Sub(run.Submitted).Seconds())
	}
	if r.UntilMapsEnd = untilMapsEnd - masterSeconds - 2*model.HeartbeatSeconds; r.UntilMapsEnd < r.MapSeconds {
		r.UntilMapsEnd = min(r.MapSeconds, untilMapsEnd)
	}
	c.OverheadSeconds, c.HandoverSeconds = untilMapsEnd-r.UntilMapsEnd, model.HeartbeatSeconds
	if im.job.FittedAt.Sorts() {
		r.AfterMaps = max(afterMaps, model.HeartbeatSeconds)
	} else {
		c.OverheadSeconds += afterMaps
	}
	im.inferShare(r, mapsEnd)
}

// inferShare finds the least memory that explains the clock.
func (im *importer) inferShare(r *calibrate.Run, mapsEnd time.Time) {
	job, ran := &im.job, &im.job.FittedAt
	mapMB, reduceMB := ran.Granted(ran.Task[setting.Map].ContainerMB), ran.Granted(ran.Task[setting.Reduce].ContainerMB)
	maps, reducers := float64(job.MapTasks()), float64(ran.Reducers)
	after := func(seconds float64) (latest runs.Progress) { // counted from the maps' end
		for _, p := range im.run.Progress {
			if p.At.Sub(mapsEnd).Seconds() <= seconds {
				latest = p
			}
		}
		return latest
	}
	// If the maps are mostly done after one map's time, they all started together, and the rest is a straggler.
	const mostlyDone = 75
	slots := maps
	if after(1.15*r.MapSeconds-r.UntilMapsEnd).MapPercent < mostlyDone {
		// What was held on average is a lower bound, and the maps must fit into whole waves.
		early := reducers * max(0, r.ReducerSeconds-r.AfterMaps) * float64(reduceMB) / float64(mapMB)
		mostWaves := max(1, math.Floor(r.UntilMapsEnd/r.MapSeconds+0.5))
		const usuallyHeld = 0.88 // of the job's memory, as containers change hands and the last wave ends
		held := (maps*r.MapSeconds + early) / r.UntilMapsEnd
		slots = max(math.Ceil(held), math.Floor(held/usuallyHeld), math.Ceil(maps/mostWaves))
	}
	job.Cluster.ShareMB = int(slots) * mapMB
	if slots < maps || !ran.Sorts() {
		return
	}
	// The maps never had to wait, so the reducers may have had more.
	if mean := reducers * r.ReducerSeconds / r.AfterMaps; mean < reducers/2 &&
		after(r.AfterMaps/2).ReducePercent < mostlyDone {
		reducers = math.Ceil(mean)
	}
	job.Cluster.ShareMB = max(job.Cluster.ShareMB, int(reducers)*reduceMB)
}
