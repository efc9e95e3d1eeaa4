package runs

// MeanTimes are a run's mean seconds, or 0 where it does not show them.
type MeanTimes struct {
	Map, Reducer float64 // from start to finish
	ReducePhase  float64 // from the end of a reducer's sort
}

// MeanTimes takes the means from the tasks, or else from the job's counters.
func (r *Run) MeanTimes() MeanTimes {
	side := func(tasks []Task, total int, millis, launched Counter) float64 {
		seconds := meanSeconds(tasks, func(t *Task) int64 { return t.StartMillis })
		if seconds == 0 || len(tasks) < total && r.Totals.Get(millis) > 0 && !r.Status.Partial() {
			// These counters also cover failed and speculative attempts.
			seconds = r.Totals.Float(millis) / 1000 / max(1, r.Totals.Float(launched), float64(total))
		}
		return seconds
	}
	return MeanTimes{
		Map:         side(r.MapTasks, r.Maps, MapMillis, LaunchedMaps),
		Reducer:     side(r.ReduceTasks, r.Reducers, ReduceMillis, LaunchedReducers),
		ReducePhase: meanSeconds(r.ReduceTasks, func(t *Task) int64 { return t.SortEndMillis }),
	}
}

// meanSeconds is the mean time from some moment of each task to its finish.
func meanSeconds(tasks []Task, fromMillis func(*Task) int64) float64 {
	var millis, counted float64
	for i := range tasks {
		if from := fromMillis(&tasks[i]); from > 0 && tasks[i].FinishMillis >= from {
			millis += float64(tasks[i].FinishMillis - from)
			counted++
		}
	}
	return millis / 1000 / max(1, counted)
}
