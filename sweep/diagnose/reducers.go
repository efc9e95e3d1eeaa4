package diagnose

import (
	"fmt"
	"math"
	"slices"

	"spillway/model"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/model/words"
)

// busyReducers returns how many reducers can have a key at all.
func (e *exam) busyReducers() int {
	if keys := e.Job.Keys; keys > 0 && keys < float64(e.Current.Reducers) {
		return int(math.Ceil(keys))
	}
	return e.Current.Reducers
}

func (e *exam) reduceSkew() *Diagnosis {
	reducers, busy := e.Current.Reducers, e.busyReducers()
	if busy < 2 {
		return nil
	}
	share := e.Job.PartitionsAt(reducers)[0].Share
	if others := (1 - share) / float64(busy-1); share < skewed*others {
		return nil
	}
	d := &Diagnosis{
		Summary: "One reducer holds the job up",
		Evidence: fmt.Sprintf("The busiest of %d reducers receives %s of the records, where an even share is %s.",
			reducers, units.FormatPercent(share), units.FormatPercent(1/float64(reducers))),
		Remedy: "Spread the hot key with a salt or another partitioner, or drop it if it is a null or a default. " +
			"No setting cures it, since all its records go to one reducer.",
	}
	if e.Job.Evidence.Inferred {
		d.Evidence = fmt.Sprintf("The job runs for %s after its last map, while the mean of its %d reducers works for %s. "+
			"The job's history would show whether a hot key or a slow node is the cause.",
			units.FormatSeconds(e.today.JobSeconds-e.today.MapsEndSeconds), reducers,
			units.FormatSeconds(e.today.Reduce.Seconds))
	}
	if even := *e.Job; even.Scheduled() {
		even.FittedAt.Reducers, even.Partitions = reducers, []model.Partition{{Tasks: busy, Share: 1 / float64(busy)}}
		if busy < reducers {
			even.Partitions = append(even.Partitions, model.Partition{Tasks: reducers - busy})
		}
		d.Saving = e.savingAtMost(even.Predict(e.Current))
	}
	return d
}

func (e *exam) tooFewReducers() *Diagnosis {
	const keysEach, muchData, usualData = 10, 5 * units.GiB, units.GiB
	reducers, side := float64(e.Current.Reducers), &e.today.Reduce
	most := 16 * reducers
	if e.Job.Keys > 0 { // fewer keys would not spread evenly
		most = min(most, e.Job.Keys/keysEach)
	}
	if e.Launch.SharedJVM || most < 2*reducers || reducers == 0 || side.Waves > 1 {
		return nil
	}
	bytesEach := side.Counters.ShuffleBytes / reducers
	d := Diagnosis{
		Summary: "The job has too few reducers",
		Evidence: fmt.Sprintf("It has %s for %s of map output.",
			words.Plural(side.Tasks, "reducer"), units.FormatBytes(side.Counters.ShuffleBytes)),
		Remedy: "Each reducer writes its own file, so check that nothing needs today's number of them.",
	}
	if !e.Job.Scheduled() {
		if bytesEach < muchData {
			return nil
		}
		more := min(math.Floor(most), math.Ceil(side.Counters.ShuffleBytes/usualData))
		cured := e.best(setting.Reducers, []float64{more}, jobTime)
		if cured == nil {
			return nil
		}
		unpriced := e.cureBy(cured, d)
		unpriced.Saving = nil
		return unpriced
	}
	var counts []float64
	for n := 2 * reducers; n <= most; n *= 2 {
		counts = append(counts, n)
	}
	cured := e.best(setting.Reducers, counts, jobTime)
	if cured == nil {
		return nil
	}
	d.Evidence += fmt.Sprintf(" Reducing takes the last %s of its %s, with memory to spare for more.",
		units.FormatSeconds(e.today.JobSeconds-e.today.MapsEndSeconds), units.FormatSeconds(e.today.JobSeconds))
	return e.cureBy(cured, d)
}

func (e *exam) emptyReducers() *Diagnosis {
	const fewest, littleData = 4, units.MiB
	reducers, side := e.Current.Reducers, &e.today.Reduce
	if reducers < fewest || e.Launch.SharedJVM {
		return nil
	}
	empty, least := 0, 1
	for _, p := range e.Job.PartitionsAt(reducers) {
		if p.Share == 0 {
			empty += p.Tasks
		}
	}
	d := Diagnosis{Summary: "Reducers have next to nothing to do", Remedy: "The job then writes that many files."}
	switch idle := reducers - e.busyReducers(); {
	case 4*empty >= reducers:
		d.Evidence = fmt.Sprintf("%d of %d reducers receive no record.", empty, reducers)
		least = min(reducers/2, reducers-empty) // with fewer, busy keys would meet
	case 4*idle >= reducers:
		d.Evidence = fmt.Sprintf("The job has %s for %d reducers.", words.Plural(e.busyReducers(), "key"), reducers)
	case side.Counters.ShuffleBytes < littleData*float64(reducers):
		d.Evidence = fmt.Sprintf("%d reducers share %s of map output.",
			reducers, units.FormatBytes(side.Counters.ShuffleBytes))
	default:
		return nil
	}
	var counts []float64
	for n := reducers / 2; n >= least; n /= 2 {
		counts = append(counts, float64(n))
	}
	cured := e.best(setting.Reducers, counts, e.memoryTimeIfNoSlower)
	if cured == nil {
		return nil
	}
	return e.cureBy(cured, d)
}

func (e *exam) memoryTimeIfNoSlower(p *model.Prediction) float64 {
	slower := p.JobSeconds > e.today.JobSeconds*(1+model.Indifference)
	if slower || !e.Job.Scheduled() && p.LargestReducer().Seconds > 2*e.today.LargestReducer().Seconds {
		return math.Inf(1)
	}
	return p.MBSeconds
}

func (e *exam) waitingReducers() *Diagnosis {
	side := &e.today.Reduce
	if side.WaitSeconds < 2*side.Seconds || e.Launch.SharedJVM {
		return nil
	}
	later := slices.Concat(setting.SlowStart.Param().Round, []float64{1})
	cured := e.best(setting.SlowStart, later, e.memoryTimeIfNoSlower)
	if cured == nil {
		return nil
	}
	return e.cureBy(cured, Diagnosis{
		Summary: "Reducers hold containers while they wait for maps",
		Evidence: fmt.Sprintf("The mean reducer waits for %s, and works for %s.",
			units.FormatSeconds(side.WaitSeconds), units.FormatSeconds(side.Seconds)),
	})
}
