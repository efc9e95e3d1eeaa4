package recommend

import (
	"cmp"
	"math"
	"slices"

	"spillway/model"
	"spillway/model/setting"
	"spillway/sweep"
)

// The policy. A point is eligible if it is safe, and against the base it
//
//  1. saves 3% of the cost, 2% for each change, and a quarter of a second of a time;
//  2. keeps that much, and half of its gain, when the maps grow by a tenth;
//  3. does not slow the largest maps;
//  4. has a larger map container only for a buffer that needs one;
//  5. adds no larger a share of memory-time than it saves of job time;
//  6. gains surely: the 90% interval of its gain lies above zero. So must that of its
//     gain on the run's settings, if the base improves on those;
//  7. rests on no assumption: it makes no more spills than a run has shown unless that saves
//     memory, and does not lose on spinning disks where fast ones are only assumed.
//
// A point that fails only the last two is a trial. No point is credited with what the mere size
// of a larger container does to the schedule, such as keeping reducers out of the maps' way.
// Of the eligible points within 3% of the best, the least change is chosen.
//
// Eligibility does not depend on the grid, so a larger grid cannot make the answer worse
// by more than those 3%. What is eligible against the answer was eligible against the
// base, so a second sweep finds nothing that gains 3% more.
const (
	asGood          = 1 + model.Indifference
	leastSeconds    = 0.25
	eachChangeSaves = 0.02
)

// An Objection is the first rule that a point fails.
type Objection uint8

// The objections. Those from MoreSpills on leave a point worth a trial.
const (
	Eligible Objection = iota
	SmallGain
	Accident // a larger container that the settings do not need
	FailsOnMoreData
	SlowsLargestMaps
	CostsMemory
	MoreSpills
	LosesOnSpinningDisks
	UnsureGain
)

// ceiling returns the highest cost that is worth a change from a base's.
func ceiling(o sweep.Objective, baseCost float64) float64 {
	saved := baseCost * model.Indifference
	if o == sweep.MapTime || o == sweep.JobTime {
		saved = max(saved, leastSeconds)
	}
	return baseCost - max(saved, math.SmallestNonzeroFloat64)
}

// earnsItsChanges is rule 1. A heap that follows other settings is no change of its own.
func earnsItsChanges(sp *sweep.Space, base, point *setting.Settings, keys setting.KeySet, baseCost, cost float64) bool {
	share := cost / baseCost
	for k := range (keys &^ sp.Followers).All() {
		if point.Get(k) != base.Get(k) {
			share /= 1 - eachChangeSaves
		}
	}
	return share <= 1 && cost <= ceiling(sp.Objective, baseCost)
}

// needsItsContainer is rule 4.
func needsItsContainer(sp *sweep.Space, base, point *setting.Settings) bool {
	needless := func(from, to *setting.Settings) bool {
		return to.Task[setting.Map].ContainerMB > from.Task[setting.Map].ContainerMB &&
			to.SortMB <= max(from.SortMB, sp.Guard.LargestBufferMB(from))
	}
	ran := &sp.Guard.Run.Settings
	return !needless(base, point) && (!needless(ran, point) || needless(ran, base))
}

// earnsItsMemory is rule 5. A user who bounds the containers has granted that much.
func earnsItsMemory(sp *sweep.Space, base, point *model.Score) bool {
	return sp.Objective != sweep.JobTime || sp.Guard.MaxContainerMB > 0 ||
		point.JobSeconds*point.MBSeconds <= base.JobSeconds*base.MBSeconds
}

// noLoss is the highest share of a cost that is no more than rounding above it.
const noLoss = 1 + 1e-9

// A stress is a variant of the job that a point must hold up on.
type stress struct {
	job       *model.Job
	objection Objection
	// highest is the most that a point may cost there, given what it costs today.
	// Both are shares of the base's cost.
	highest func(today float64) float64
}

func stresses(job *model.Job, o sweep.Objective) (all []stress) {
	grown := job.Grown(model.Growth)
	all = append(all, stress{job: grown, objection: FailsOnMoreData, highest: func(today float64) float64 {
		return min(1-model.Indifference, math.Sqrt(today))
	}})
	if len(job.Maps) > 1 && (o == sweep.MapTime || o == sweep.Disk) { // which would average them away
		largest := *grown
		largest.Maps = []model.MapGroup{grown.LargestMap()}
		all = append(all, stress{&largest, SlowsLargestMaps, func(float64) float64 { return noLoss }})
	}
	return all
}

// onSpinningDisks returns the job on such disks if its fast ones are only assumed, and else nil.
func onSpinningDisks(job *model.Job) *model.Job {
	if job.Evidence.Timing == model.PhaseTimes || job.Hardware.SeekSeconds > 0 {
		return nil
	}
	spinning := *job
	spinning.Hardware, _ = model.LookupProfile("hdd") // one of the profiles
	return &spinning
}

// A change is how far some settings are from the current ones.
type change struct {
	fragile     bool // under stress it loses more than 3 points of its gain
	keys        int
	containerMB int
	oddValues   int
	bufferMB    int
	cost        float64
	distance    float64 // Σ relative moves
}

// compare puts the lesser change first.
func (c *change) compare(d *change) int {
	switch {
	case c.fragile == d.fragile:
	case d.fragile:
		return -1
	default:
		return 1
	}
	if order := cmp.Or(c.keys-d.keys, c.containerMB-d.containerMB, c.oddValues-d.oddValues,
		c.bufferMB-d.bufferMB); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(c.cost, d.cost), cmp.Compare(c.distance, d.distance))
}

// isRound reports whether a person would type the value.
func isRound(k setting.Key, v float64) bool {
	step := 5.0
	switch {
	case k.Param().Unit == setting.Fraction:
		v = math.Round(v*1e6) / 1e4
	case v >= 1000:
		step = 100
	case v >= 100:
		step = 10
	}
	return v == step*math.Round(v/step) || slices.Contains(k.Param().Round, v)
}
