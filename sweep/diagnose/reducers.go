package diagnose

import (
	"fmt"
	"math"

	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/setting"
	"spillway/sweep"
)

// busyReducers returns how many reducers can have a key at all.
func (j *job) busyReducers() int {
	if keys := j.Job.Keys; keys > 0 && keys < float64(j.Settings.Reducers) {
		return int(math.Ceil(keys))
	}
	return j.Settings.Reducers
}

func (j *job) reduceSkew() *Finding {
	reducers, busy := j.Settings.Reducers, j.busyReducers()
	if busy < 2 {
		return nil
	}
	share := j.Job.PartitionsAt(reducers)[0].Share
	if others := (1 - share) / float64(busy-1); share < skewed*others {
		return nil
	}
	f := &Finding{
		Summary: "One reducer holds the job up",
		Evidence: fmt.Sprintf("The busiest of %d reducers receives %s of the records, where an even share is %s.",
			reducers, units.FormatPercent(share), units.FormatPercent(1/float64(reducers))),
		Remedy: j.Launch.Launcher.Dialect().Skew + ", or drop it if it is a null or a default. " +
			"No setting cures it, since all its records go to one reducer.",
	}
	if j.Job.Evidence.Inferred {
		f.Evidence = fmt.Sprintf("The job runs for %s after its last map, while the mean of its %d reducers works for %s. "+
			"The job's history would show whether a hot key or a slow node is the cause.",
			units.FormatSeconds(j.JobSeconds-j.MapsEndSeconds), reducers,
			units.FormatSeconds(j.Reduce.Seconds))
	}
	if even := *j.Job; even.Scheduled() {
		even.FittedAt.Reducers, even.Partitions = reducers, []model.Partition{{Tasks: busy, Share: 1 / float64(busy)}}
		if busy < reducers {
			even.Partitions = append(even.Partitions, model.Partition{Tasks: reducers - busy})
		}
		f.atMost(even.Predict(j.Settings))
	}
	return f
}

func (j *job) tooFewReducers() *Finding {
	const keysEach, muchData, usualData = 10, 5 * units.GiB, units.GiB
	reducers, side := float64(j.Settings.Reducers), &j.Reduce
	most := 16 * reducers
	if j.Job.Keys > 0 { // fewer keys would not spread evenly
		most = min(most, j.Job.Keys/keysEach)
	}
	if j.Launch.SharedJVM || most < 2*reducers || reducers == 0 || side.Waves > 1 {
		return nil
	}
	f := &Finding{
		Summary: "The job has too few reducers",
		Evidence: fmt.Sprintf("It has %s for %s of map output.",
			words.Plural(side.Tasks, "reducer"), units.FormatBytes(side.Counters.ShuffleBytes)),
	}
	switch {
	case j.Job.Scheduled():
		f.Axis = sweep.Axis{Key: setting.Reducers, Values: doublings(2*reducers, most)}
		f.Evidence += fmt.Sprintf(" Reducing takes the last %s of its %s, with memory to spare for more.",
			units.FormatSeconds(j.JobSeconds-j.MapsEndSeconds), units.FormatSeconds(j.JobSeconds))
	case side.Counters.ShuffleBytes >= muchData*reducers:
		f.Usual.Set(setting.Reducers, min(math.Floor(most), math.Ceil(side.Counters.ShuffleBytes/usualData)))
	default:
		return nil
	}
	return f
}

func (j *job) emptyReducers() *Finding {
	const fewest, littleData = 4, units.MiB
	reducers, shuffled := j.Settings.Reducers, j.Reduce.Counters.ShuffleBytes
	if reducers < fewest || j.Launch.SharedJVM {
		return nil
	}
	empty, least := 0, 1
	for _, p := range j.Job.PartitionsAt(reducers) {
		if p.Share == 0 {
			empty += p.Tasks
		}
	}
	f := &Finding{Summary: "Reducers have next to nothing to do", Axis: sweep.Axis{Key: setting.Reducers}}
	switch idle := reducers - j.busyReducers(); {
	case 4*empty >= reducers:
		f.Evidence = fmt.Sprintf("%d of %d reducers receive no record.", empty, reducers)
		least = min(reducers/2, reducers-empty) // with fewer, busy keys would meet
	case 4*idle >= reducers:
		f.Evidence = fmt.Sprintf("The job has %s for %d reducers.", words.Plural(j.busyReducers(), "key"), reducers)
	case shuffled < littleData*float64(reducers):
		f.Evidence = fmt.Sprintf("%d reducers share %s of map output.", reducers, units.FormatBytes(shuffled))
	default:
		return nil
	}
	// Without a job time, nothing else shows where fewer reducers would hold the job up.
	s, longest := j.Settings, 2*j.LargestReducer().Seconds
	for s.Reducers /= 2; s.Reducers >= max(1, least); s.Reducers /= 2 {
		if j.Job.Scheduled() || j.Job.Predict(s).LargestReducer().Seconds <= longest {
			f.Axis.Values = append(f.Axis.Values, float64(s.Reducers))
		}
	}
	if f.Axis.Values == nil {
		return nil
	}
	return f
}

func (j *job) waitingReducers() *Finding {
	if j.Reduce.WaitSeconds <= 2*j.Reduce.Seconds || j.Launch.SharedJVM {
		return nil
	}
	return &Finding{
		Summary: "Reducers hold containers while they wait for maps",
		Evidence: fmt.Sprintf("The mean reducer waits for %s, and works for %s.",
			units.FormatSeconds(j.Reduce.WaitSeconds), units.FormatSeconds(j.Reduce.Seconds)),
		Axis: sweep.RoundAxis(setting.SlowStart),
	}
}
