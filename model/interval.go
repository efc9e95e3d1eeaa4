package model

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"spillway/model/setting"
)

// Evidence says what the job's costs were fitted to.
type Evidence struct {
	Timing Timing
	Runs   []setting.Settings // of the timed runs
	// AtOnce is how many tasks of each side ran at once, or 0.
	AtOnce [2]int
	// ReducersUntimed is set where only the maps were timed.
	ReducersUntimed bool
	// CoresAssumed is set where the run's tasks had cores to spare, so that a node may have more.
	CoresAssumed bool
	// Unrest is the noise that a run shows beyond the usual, as on a busy machine.
	Unrest float64
	// Varied is the error that comes of another amount of input, or of other cores, than the runs had.
	Varied float64
	// Inferred is set where the tasks' sizes were worked out from a job's totals, and not seen.
	Inferred bool
	// Disputed is set when the model does not reproduce the counters of a run.
	Disputed bool
}

// Timing is how much a run told of its tasks' times.
type Timing uint8

// The kinds of timing, from least to most.
const (
	Untimed    Timing = iota // the costs are defaults, or were typed in
	TaskTimes                // whole tasks only
	PhaseTimes               // where each task's phases ended
)

// An Interval holds nine measurements in ten.
type Interval struct{ Low, High float64 }

// Holds reports whether v lies in the interval.
func (i Interval) Holds(v float64) bool { return i.Low <= v && v <= i.High }

// The model's errors, as standard deviations of the logarithm of a time.
// docs/accuracy.md says how they were measured.
const (
	runNoise     = 0.07 // between two runs with the same settings
	untimedError = 0.70 // between the default costs and an unknown job's
	z90          = 1.645
)

// Indifference is the share of a cost within which two settings are as good.
const Indifference = 0.03

// changeError is the error in work that no run has shown, as a share of that work.
// phaseError is that in the work that one phase gains or loses, and scheduleError that
// for each factor of e in the tasks that run at once.
var (
	changeError   = [...]float64{Untimed: 0.40, TaskTimes: 0.30, PhaseTimes: 0.18}
	phaseError    = [...]float64{Untimed: 0.55, TaskTimes: 0.5, PhaseTimes: 0.4}
	scheduleError = [...]float64{Untimed: 0.15, TaskTimes: 0.15, PhaseTimes: 0.10}
)

// Spread returns the factor f for which a run takes between t÷f and t·f nine
// times in ten, where t is one of p's times. It covers the noise of that run, the
// noise of the n runs that the costs came from, and the error of the way from the
// nearest of those:
//
//	ln f = 1.645 · √(noise² · (1 + 1/n) + error²)
func (j *Job) Spread(p *Prediction) float64 {
	e := &j.Evidence
	if e.Timing == Untimed || len(e.Runs) == 0 {
		return math.Exp(z90 * untimedError)
	}
	nearest := math.Inf(1)
	for _, ran := range e.Runs {
		evaluator := NewEvaluator(j, ran, WholeJob)
		evaluator.Score()
		from := evaluator.Work()
		if ran == j.FittedAt && e.AtOnce != [2]int{} { // the cluster may have changed since
			from.AtOnce, from.Crowding = e.AtOnce, [2]float64{}
		}
		moved := distance(&from, &p.Work)
		nearest = min(nearest, floats.Norm([]float64{
			changeError[e.Timing] * moved, j.understated(&from) * moved / z90, j.concurrencyError(&from, &p.Work),
		}, 2))
	}
	noise := math.Hypot(runNoise, e.Unrest) * math.Sqrt(1+1/float64(len(e.Runs)))
	if e.ReducersUntimed && p.JobSeconds > 0 {
		noise = math.Hypot(noise, untimedError*(1-p.MapsEndSeconds/p.JobSeconds))
	}
	return math.Exp(z90 * floats.Norm([]float64{noise, nearest, e.Varied}, 2))
}

// Noise returns the factor within which two runs with the same settings lie, nine times in ten.
func (j *Job) Noise() float64 {
	return math.Exp(z90 * math.Sqrt2 * math.Hypot(runNoise, j.Evidence.Unrest))
}

// Doubt widens the intervals of the job's times, by an error whose standard deviation is share · ln factor.
func (j *Job) Doubt(factor, share float64) {
	j.Evidence.Varied = math.Hypot(j.Evidence.Varied, share*math.Log(factor))
}

// ReducerSpread is the spread of a reducer's time, given that of the prediction's others.
func (j *Job) ReducerSpread(spread float64) float64 {
	return max(spread, math.Exp(z90*untimedError*indicator(j.Evidence.ReducersUntimed)))
}

// concurrencyError is the error that comes of running more or fewer tasks at once. If the node's cores
// were only assumed, it may have more, so half of the slowdown from sharing them counts as error too.
func (j *Job) concurrencyError(from, to *Work) (doubt float64) {
	for side, before := range from.AtOnce {
		if before == 0 || to.AtOnce[side] == 0 || before == to.AtOnce[side] {
			continue
		}
		sideDoubt := scheduleError[j.Evidence.Timing] * math.Abs(math.Log(float64(to.AtOnce[side])/float64(before)))
		if j.Evidence.CoresAssumed {
			sideDoubt += math.Abs(math.Log(max(1, to.Crowding[side])/max(1, from.Crowding[side]))) / 2
		}
		doubt += sideDoubt * ratio(floats.Sum(to.Seconds[side][:]), to.seconds())
	}
	return math.Hypot(doubt, j.partitionError(from, to))
}

// DoubtPlacement adds the error of a single wave of maps on nodes that no run has had. The model spreads
// it evenly, but the first node to report may take every map whose input it has a copy of.
func (j *Job) DoubtPlacement(p *Prediction) {
	const replicas = 3
	c, atOnce := &j.Cluster, p.Work.AtOnce[setting.Map]
	if c.Nodes < 2 || p.Map.Waves != 1 {
		return
	}
	even := float64(atOnce) / float64(c.Nodes)
	slots := c.NodeMemoryMB / p.Settings.Granted(p.Settings.Task[setting.Map].ContainerMB)
	packed := max(even, min(float64(atOnce), replicas*even, float64(slots)))
	demand, cores := p.demands[setting.Map], j.NodeCores()
	slower := ratio(demand.At(max(1, packed)/cores), demand.At(max(1, even)/cores)) - 1
	j.Doubt(1+max(0, slower)*ratio(p.MapsEndSeconds-c.OverheadSeconds, p.JobSeconds), 1/z90)
}

// partitionError is the error that comes of another number of reducers. What the busiest holds
// beyond the others is taken to be hot keys, but it may as well be many keys that would spread.
func (j *Job) partitionError(from, to *Work) float64 {
	if from.reducers == 0 || to.reducers == 0 {
		return 0
	}
	skew := func(w *Work) float64 { return j.PartitionsAt(w.reducers)[0].Share * float64(w.reducers) }
	return math.Abs(math.Log(skew(to)/skew(from))) / z90 *
		ratio(floats.Sum(to.Seconds[setting.Reduce][Shuffle:]), to.seconds())
}

// understated returns the share by which collecting, spilling and merging may cost more than was fitted.
// Without phase times, calibration adds all unexplained time to the mapper, and half of it may be theirs.
func (j *Job) understated(w *Work) float64 {
	if j.Evidence.Timing != TaskTimes {
		return 0
	}
	maps := &w.Seconds[setting.Map]
	unexplained := (maps[Read] + maps[Map]) * max(0, 1-ratio(DefaultCosts()[MapPerRecord], j.Costs[MapPerRecord]))
	return ratio(unexplained/2, floats.Sum(maps[Collect:]))
}

// SpillsShown returns the most spills that the largest map has made in a run, or makes under today's
// settings. That more and smaller ones are cheaper is an assumption: how much a sort gains from
// fitting the processor's cache differs widely between jobs, and one run cannot show it.
func (j *Job) SpillsShown(spillsToday int) int {
	most := max(j.Spills(j.LargestMap(), &j.FittedAt), spillsToday)
	for i := range j.Evidence.Runs {
		most = max(most, j.Spills(j.LargestMap(), &j.Evidence.Runs[i]))
	}
	return most
}

// Around returns the interval that a [Job.Spread] puts around a time.
func Around(seconds, spread float64) Interval { return Interval{seconds / spread, seconds * spread} }

// GainInterval returns the interval around the share of a time that moving from one prediction
// to another saves. What both have in common cancels. The work that goes away and the work that
// is added may each be some factor off, so the interval is wide where one kind is traded for
// another. The noise of single runs is not in it.
func (j *Job) GainInterval(from, to *Work, gain float64) Interval {
	// Job time includes overhead and waiting, so the work that differs is scaled down as the gain is.
	differs := distance(from, to)
	moved := differs
	if saved := math.Abs(1 - ratio(to.seconds(), from.seconds())); saved > math.Abs(gain) {
		moved *= math.Abs(gain) / saved
	}
	moved = max(moved, math.Abs(gain))
	removed, added := (moved+gain)/2, (moved-gain)/2

	// The share removed cannot pass 1, so the error multiplies its odds and not the share itself.
	factor, dearer := math.Exp(z90*phaseError[j.Evidence.Timing]), 1+j.understated(from)
	removedAt := func(f float64) float64 { return removed * f / max(1-removed+removed*f, removed*f) }
	schedule := (1 - gain) * -math.Expm1(-z90*j.concurrencyError(from, to))
	// The effect of a spill's size on its cost varies widely between jobs, so all of it counts as error.
	spilling := moved * ratio(math.Abs(to.Seconds[setting.Map][Spill]-from.Seconds[setting.Map][Spill]),
		differs*max(from.seconds(), to.seconds()))
	norm := func(errors ...float64) float64 { return floats.Norm(errors, 2) }
	return Interval{
		gain - norm(removed-removedAt(1/factor), added*(factor*dearer-1), spilling, schedule),
		min(1, gain+norm(removedAt(factor*dearer)-removed, added*(1-1/factor), spilling, schedule)),
	}
}

// Work is the figures that measure how far two predictions differ. Each array is by side.
type Work struct {
	Seconds  [2][NumPhases]float64 // that all tasks spend in each phase, on idle nodes
	AtOnce   [2]int                // tasks in the first wave; 0 without a schedule
	Crowding [2]float64            // of those, to a core
	reducers int
}

func (w *Work) seconds() float64 {
	return floats.Sum(w.Seconds[setting.Map][:]) + floats.Sum(w.Seconds[setting.Reduce][:])
}

// distance is the work that differs between two predictions, phase by phase, as
// a share of the larger one's.
func distance(a, b *Work) float64 {
	moved := 0.0
	for side := range a.Seconds {
		moved += floats.Distance(a.Seconds[side][:], b.Seconds[side][:], 1)
	}
	return ratio(moved, max(a.seconds(), b.seconds()))
}
