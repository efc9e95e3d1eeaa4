package recommend

import (
	"math"

	"spillway/model"
	"spillway/model/setting"
	"spillway/sweep"
)

// A policy chooses among settings. A point is eligible if it is safe, and against the base it
//
//  1. saves 3% of the cost, 2% for each change, and a quarter of a second of a time;
//  2. gains without help from the way that a larger container fits the nodes, and has a larger
//     map container only for a buffer that needs one;
//  3. keeps 3%, and half of its gain, when the maps grow by a tenth;
//  4. does not slow the largest maps, nor the job if it only cures waste;
//  5. pays for its memory: see [policy.paysForMemory];
//  6. rests on no assumption: it makes no more spills than a run has shown unless that saves
//     memory, and does not lose on spinning disks where fast ones are only assumed;
//  7. gains surely: the 90% interval of its gain lies above zero. So must that of its
//     gain on the run's settings, if the base improves on those.
//
// A point that fails only the last two is a trial. Of the eligible points within 3% of the best,
// the least change is chosen.
//
// Eligibility does not depend on the grid, so a larger grid cannot make the answer worse
// by more than those 3%. What is eligible against the answer was eligible against the
// base, so a second sweep finds nothing that gains 3% more.
type policy struct {
	*sweep.Space
	// Without a safe base there is nothing to gain on, and every safe point is eligible.
	base *setting.Settings
	// grantsMemory lifts rule 5, as does the user's bound on containers. keepsJobTime is set for a cure of waste.
	grantsMemory, keepsJobTime bool
}

const (
	asGood          = 1 + model.Indifference
	leastSeconds    = 0.25
	eachChangeSaves = 0.02
	// noticeableSeconds is the least of a job's time that pays for more memory, or for a cure. YARN starts
	// tasks by the heartbeat, so two runs of even a short job differ by a few seconds.
	noticeableSeconds = 5
)

// An Objection is the first rule that some settings fail.
type Objection uint8

// The objections. Those from UnmeasuredCompression on leave the settings worth a trial.
const (
	Eligible Objection = iota
	Unsafe
	NotObeyed
	ChangesOutput
	LoadsNetwork
	SmallGain
	Accident // a larger container that the settings do not need
	FailsOnMoreData
	SlowsLargestMaps
	SlowsJob
	CostsMemory
	UnmeasuredCompression
	MoreSpills
	LosesOnSpinningDisks
	UnsureGain
)

// String returns a name for the objection that scripts can rely on.
func (o Objection) String() string {
	return [...]string{
		"none", "unsafe", "not_obeyed", "changes_output", "loads_network", "small_gain", "accident", "fails_on_more_data",
		"slows_largest_maps", "slows_job", "costs_memory", "unmeasured_compression", "more_spills",
		"loses_on_spinning_disks", "unsure_gain",
	}[o]
}

func (o Objection) allowsTrial() bool { return o == Eligible || o >= UnmeasuredCompression }

// ceiling returns the highest cost that is worth a change from a base's.
func ceiling(o sweep.Objective, baseCost float64) float64 {
	saved := baseCost * model.Indifference
	if o == sweep.MapTime || o == sweep.JobTime {
		saved = max(saved, leastSeconds)
	}
	return baseCost - max(saved, math.SmallestNonzeroFloat64)
}

// earns is the part of rule 1 that asks for a share of the cost.
func earns(changes int, baseCost, cost float64) bool {
	return cost <= baseCost*min(1-model.Indifference, math.Pow(1-eachChangeSaves, float64(changes)))
}

// needsItsContainer is a part of rule 2.
func (p *policy) needsItsContainer(point *setting.Settings) bool {
	needless := func(from, to *setting.Settings) bool {
		return to.Task[setting.Map].ContainerMB > from.Task[setting.Map].ContainerMB &&
			to.SortMB <= max(from.SortMB, p.Guard.LargestBufferMB(from))
	}
	ran := &p.Guard.Run.Settings
	return !needless(p.base, point) && (!needless(ran, point) || needless(ran, p.base))
}

// charged returns the cost that points are ranked by. Map time and disk traffic do not see memory, so
// they are multiplied by the growth of the map container: so many times fewer maps run at once.
// It is no real time, and never leaves the policy.
func (p *policy) charged(s *setting.Settings, cost float64) float64 {
	if p.Objective.SeesMemory() || p.grantsMemory {
		return cost
	}
	return cost * p.Guard.ContainerGrowth(s)
}

// paysForMemory is rule 5, for job time. A point may add no larger a share of memory-time than it saves
// of the time, and a larger container must save seconds that can be noticed.
func (p *policy) paysForMemory(point *setting.Settings, base, score *model.Score) bool {
	if p.Objective != sweep.JobTime || p.grantsMemory || p.Guard.MaxContainerMB > 0 {
		return true
	}
	larger := point.Task[setting.Map].ContainerMB > p.base.Task[setting.Map].ContainerMB ||
		point.Task[setting.Reduce].ContainerMB > p.base.Task[setting.Reduce].ContainerMB
	return score.JobSeconds*score.MBSeconds <= base.JobSeconds*base.MBSeconds &&
		(!larger || base.JobSeconds-score.JobSeconds >= noticeableSeconds)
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
