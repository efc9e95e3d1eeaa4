package runs

import (
	"fmt"
	"slices"
	"strings"

	"spillway/internal/words"
	"spillway/model/memory"
	"spillway/model/setting"
)

// MaxTasks is the most maps, or reducers, that a run may have.
const MaxTasks = 2_000_000

// Complete adds to a merged run what follows from the rest of it: the sums of
// its tasks and their number. It refuses counters that no job can produce.
func (r *Run) Complete() error {
	r.MapTasks = r.dropExtraTasks(r.MapTasks, r.Maps, "map")
	r.ReduceTasks = r.dropExtraTasks(r.ReduceTasks, r.Reducers, "reducer")
	r.inferFailure()
	r.addEnding()
	r.sumTasks()
	r.InferTasks()
	c := &r.Totals
	switch {
	case r.Maps > MaxTasks || r.Reducers > MaxTasks:
		return Fault(r.Source, fmt.Sprintf("the job has more than %d maps or reducers", MaxTasks),
			"check the numbers of splits and of launched tasks")
	case c.Get(MapOutputBytes) > 0 && c.Get(MapOutputRecords) == 0:
		return Fault(r.Source, fmt.Sprintf("the maps wrote %d bytes in no records", c.Get(MapOutputBytes)),
			"copy the counters again, unedited")
	}
	return nil
}

// inferFailure counts the failed attempts that only the counters tell of. It then finds a
// job to have failed if no line says how it ended, and a side with failures finished no task.
func (r *Run) inferFailure() {
	c := &r.Totals
	for _, side := range setting.Sides {
		counted := c.Get([...]Counter{FailedMaps, FailedReducers}[side])
		if counted > 0 && !slices.ContainsFunc(r.Failures, func(f memory.Failure) bool { return f.Side == side }) {
			unexplained := memory.Failure{Side: side, Attempts: int(min(counted, MaxTasks))}
			r.Failures = slices.Insert(r.Failures, 0, unexplained)
		}
	}
	finished := [...]bool{
		setting.Map:    c.Has(MapOutputRecords) || len(r.MapTasks) > 0,
		setting.Reduce: c.Has(ReduceInputRecords) || len(r.ReduceTasks) > 0,
	}
	// Maps can fail the job while others finish, and then its reducers never do.
	finished[setting.Map] = finished[setting.Map] && (finished[setting.Reduce] || c.Get(KilledReducers) == 0)
	if r.Status == StatusUnknown &&
		slices.ContainsFunc(r.Failures, func(f memory.Failure) bool { return !finished[f.Side] }) {
		r.Status = Failed
	}
}

// dropExtraTasks drops the tasks that are numbered past the job's last.
func (r *Run) dropExtraTasks(tasks []Task, total int, noun string) []Task {
	end := slices.IndexFunc(tasks, func(t Task) bool { return t.Number >= total })
	if total == Unknown || end < 0 {
		return tasks
	}
	r.Warn("the job has %s; its files tell of %d more, which the model leaves out",
		words.Plural(total, noun), len(tasks)-end)
	return tasks[:end]
}

func (r *Run) sumTasks() {
	allMaps, allReducers := len(r.MapTasks) == r.Maps, len(r.ReduceTasks) == r.Reducers
	if r.OneTask && (!allMaps || !allReducers) {
		r.Maps, r.ReduceTasks = max(len(r.MapTasks), 1), nil
		r.MapTotals = Sum(r.MapTasks)
		r.Totals = r.MapTotals
		if r.Maps > 1 {
			r.Warn("the job's own counters are missing, so its %d logged maps stand for all of it", r.Maps)
		}
		return
	}
	r.OneTask = false
	if allMaps && r.Maps > 0 {
		r.MapTotals = Sum(r.MapTasks)
	}
	if allReducers && r.Reducers > 0 {
		r.ReduceTotals = Sum(r.ReduceTasks)
	}
	if allMaps && r.Totals.Empty() {
		r.Totals = Sum(r.ReduceTasks)
		r.Totals.Add(&r.MapTotals)
	}
}

// LackOf returns the [Part.Lack] of counters that the model cannot work from,
// or nil. The remedy says how to get better ones.
func LackOf(c *Counters, file string, line int, remedy string) *Error {
	if c.noMaps() {
		return nil
	}
	var missing []string
	for _, k := range []Counter{MapOutputRecords, MapOutputBytes, SpilledRecords} {
		if !c.Has(k) && (k != MapOutputBytes || !c.noReducers()) {
			missing = append(missing, fmt.Sprintf("%q", k.Label()))
		}
	}
	lack := Fault(file, "the counters lack "+strings.Join(missing, ", "), remedy).At(line)
	switch {
	case len(missing) == 0:
		return nil
	case c.Has(ReduceInputRecords) && !c.Has(MapOutputRecords) && !c.Has(MapOutputBytes):
		lack.Problem = "it holds no map counters, like a reduce task's: " + lack.Problem
	case !c.Has(MapOutputRecords) && !c.Has(MapOutputBytes):
		lack.Problem = "it holds no map counters: " + lack.Problem
	}
	return lack
}

// noMaps reports whether these are the counters of a job whose input was empty.
func (c *Counters) noMaps() bool {
	return c.Has(LaunchedReducers) && !c.Has(LaunchedMaps) && !c.Has(MapOutputRecords) &&
		c.Has(ShuffledMaps) && c.Get(ShuffledMaps) == 0
}

// noReducers reports whether these are the counters of maps that sorted nothing.
func (c *Counters) noReducers() bool {
	return c.Has(MapOutputRecords) && !c.Has(MapOutputBytes) && c.Has(SpilledRecords) && c.Get(SpilledRecords) == 0 &&
		c.Get(LaunchedReducers) == 0 && !c.Has(ReduceInputRecords)
}

// InferTasks works out Maps and Reducers, where they are Unknown, from
//
//	Shuffled Maps = maps × reducers
//
// and from the launched attempts, which bound them. It warns of a guess, and
// leaves Unknown what nothing tells. Call it again on learning either number.
func (r *Run) InferTasks() {
	c := &r.Totals
	if r.Maps == Unknown && c.noMaps() {
		r.Maps = 0
	}
	if r.Reducers == Unknown && c.noReducers() {
		r.Reducers = 0
	}
	maps := boundsOf(r.Maps, c.Get(LaunchedMaps), c.Get(FailedMaps)+c.Get(KilledMaps))
	reducers := boundsOf(r.Reducers, c.Get(LaunchedReducers), c.Get(FailedReducers)+c.Get(KilledReducers))
	maps.least = max(maps.least, int64(r.LeastMaps))
	if !r.Status.Partial() && r.splitShuffledMaps(maps, reducers) {
		return
	}
	// Hadoop 1 does not count the speculative attempts that it kills, and
	// shuffled maps that fit no pair put the launched ones in doubt.
	sure := r.Hadoop != setting.Hadoop1 && !r.Status.Partial() && c.Get(ShuffledMaps) == 0
	r.guessFromLaunched(&r.Maps, "map", maps, sure)
	r.guessFromLaunched(&r.Reducers, "reducer", reducers, sure)
}

// bounds limit a number of tasks. Each is 0 where it is not known.
type bounds struct{ least, most int64 }

// boundsOf gives launched minus lost attempts only as the least, because an
// attempt can be killed before it is launched.
func boundsOf(stated int, launched, lost int64) bounds {
	switch {
	case stated != Unknown:
		return bounds{int64(stated), int64(stated)}
	case launched == 0:
		return bounds{}
	}
	return bounds{max(launched-lost, 1), launched}
}

func (b bounds) allow(n int64) bool { return b.most == 0 || n <= b.most }

// splitShuffledMaps settles both numbers, if some pair within the bounds has the right product.
func (r *Run) splitShuffledMaps(maps, reducers bounds) bool {
	shuffled := r.Totals.Get(ShuffledMaps)
	if (r.Maps != Unknown && r.Reducers != Unknown) || (shuffled > 1 && maps.most == 0 && reducers.most == 0) {
		return false
	}
	type pair struct{ maps, reducers int64 }
	var likely, possible []pair
	for m := min(shuffled, MaxTasks); m > 0; m-- {
		n := shuffled / m
		switch {
		case m*n != shuffled || !maps.allow(m) || !reducers.allow(n):
		case m >= maps.least && n >= reducers.least:
			likely = append(likely, pair{m, n})
		case (r.Maps == Unknown || m == maps.most) && (r.Reducers == Unknown || n == reducers.most):
			possible = append(possible, pair{m, n})
		}
	}
	if len(likely) == 0 {
		likely = possible
	}
	if len(likely) == 0 {
		return false
	}
	best := likely[0] // the most maps, or where only reducers are bounded, the most of those
	if maps.most == 0 {
		best = likely[len(likely)-1]
	}
	r.Maps, r.Reducers = int(best.maps), int(best.reducers)
	if len(likely) > 1 {
		r.Warn(`%s and %s is a guess from "Shuffled Maps" and the launched attempts; `+
			`the log's "number of splits" line would settle it`,
			words.Plural(r.Maps, "map"), words.Plural(r.Reducers, "reducer"))
	}
	return true
}

func (r *Run) guessFromLaunched(tasks *int, noun string, b bounds, sure bool) {
	if *tasks != Unknown || b.most == 0 {
		return
	}
	*tasks = int(b.least)
	if b.most > 1 && (!sure || b.least < b.most) {
		r.Warn("%s is a guess from the %d attempts launched, which include failed and speculative ones",
			words.Plural(*tasks, noun), b.most)
	}
}
