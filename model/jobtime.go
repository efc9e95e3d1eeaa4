package model

// jobTimes are the two sides, put together.
type jobTimes struct {
	untilMapsEnd, afterMaps float64
	// These are sums over the tasks. A reducer holds its container while it works and waits.
	mapSeconds, reduceSeconds, waitSeconds float64
	earlyReducers                          bool
}

// joinSides lets the first reducers start and fetch while maps still run. That shortens the
// job only as far as the maps leave cores idle.
func (e *Evaluator) joinSides() jobTimes {
	maps, reduced, c := &e.mapSpan, e.reduced, &e.job.Cluster
	t := jobTimes{untilMapsEnd: maps.seconds, mapSeconds: maps.taskSeconds, reduceSeconds: reduced.span.taskSeconds}
	if reduced.span.seconds > 0 {
		lastMaps, wave := e.mapLayout.last(), e.reduceLayout.first()
		early, late := float64(lastMaps.reducers), float64(e.mapLayout.lateReducers)
		lateHead := max(0, maps.drainSeconds-c.HandoverSeconds)
		ready := 1 - float64(lastMaps.tasks)/float64(e.mapTasks)

		// work is a reducer's start, and its fetch of the outputs that are ready before the last wave of maps.
		// done sums the share of it that each early reducer completes before the maps end.
		work := reduced.meanStart.plus(reduced.meanShuffle.times(ready))
		seconds := work.At(wave.crowding)
		within := func(headStart float64) float64 { return min(1, ratio(headStart, seconds)) }
		first := float64(e.mapLayout.runs[max(0, len(e.mapLayout.runs)-2)].reducers)
		done := first*within(maps.earlySeconds) + (early-first)*within(maps.lastSeconds) + late*within(lateHead)
		saved := seconds * done / float64(wave.tasks)
		if all := int(early + late); all < wave.tasks { // the job waits for the others, on emptier nodes
			saved = min(saved, reduced.span.seconds-reduced.uncrowdedSeconds)
		}
		stolen := max(0, done*work.coreSeconds()-maps.idleCoreSeconds) / e.mapLayout.cores

		t.untilMapsEnd += stolen
		t.mapSeconds *= 1 + ratio(stolen, maps.seconds)
		t.afterMaps = (reduced.span.seconds - saved + c.HandoverSeconds) * (1 + c.Lag.Reducers)
		if t.earlyReducers = early+late > 0; t.earlyReducers {
			held := (maps.reducerSeconds + early*stolen + late*lateHead) * (1 + c.Lag.Maps)
			t.waitSeconds = max(-t.reduceSeconds/2, held-done*seconds+c.Lag.WaitSeconds*float64(e.settings.Reducers))
		}
	}
	// A negative lag cannot make the maps quicker than they would be with every container always busy.
	slots := 1.0
	if len(e.mapLayout.runs) > 0 {
		slots = float64(e.mapLayout.first().tasks)
	}
	t.untilMapsEnd = max(t.untilMapsEnd*(1+c.Lag.Maps), min(t.untilMapsEnd, maps.taskSeconds/slots))
	return t
}
