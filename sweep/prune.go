package sweep

import (
	"math"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// Pruning is branch and bound. A walker scores an ideal job that is at least as good as every point in
// a part of the grid, which gives a lower bound on their costs. If even that score is not wanted,
// it only counts the part's hazards.

// pruneLevel returns the first axis of the parts that can be pruned, or -1. A search for map time
// prunes all merge factors at once. Any other prunes all of the shuffle's settings at once.
func (sp *Space) pruneLevel(grid Grid) int {
	switch {
	case sp.limitsDisk(new(sp.Base())) || sp.Job.Formulas == model.PaperFormulas:
		return -1
	case sp.Objective == MapTime:
		return slices.IndexFunc(grid, func(a Axis) bool { return a.Key == setting.SortFactor })
	}
	return max(1, grid.tail(func(k setting.Key) bool { return k.Param().Stage == setting.ShuffleStage }))
}

// prune reports whether none of the points from a level on is wanted. It has then counted them.
func (w *walker) prune(level int, index int64) bool {
	if w.objective == MapTime {
		return w.pruneMerges(level, index)
	}
	return w.pruneShuffles(level, index)
}

// boundIsWanted takes the cursor's score as a lower bound, and lowers it by more than any rounding error.
func (w *walker) boundIsWanted() bool {
	const lower = 1 - 1e-9
	w.bound = *w.Score
	w.Score, w.Cost = &w.bound, lower*w.Cost
	w.Score.JobSeconds, w.Score.MBSeconds = lower*w.Score.JobSeconds, lower*w.Score.MBSeconds
	return w.wanted(w.Cursor)
}

// dryRun walks the points from a level on with another visitor, and returns their hazards.
// The walker's own counts stay as they were.
func (w *walker) dryRun(level int, index int64, visit func(int64)) Tally {
	tally, evaluations, sameUpTo, visitor := w.tally, w.evaluations, w.sameUpTo, w.visit
	w.tally, w.visit = Tally{}, visit
	w.walkAxis(level, index)
	found := w.tally
	w.tally, w.evaluations, w.sameUpTo, w.visit = tally, evaluations, sameUpTo, visitor
	return found
}

func (w *walker) pruneMerges(level int, index int64) bool {
	wanted := false
	w.evaluator.AssumeIdealMerges(true)
	tally := w.dryRun(level, index, func(int64) { wanted = wanted || w.boundIsWanted() })
	if w.evaluator.AssumeIdealMerges(false); !wanted {
		w.tally.add(&tally)
	}
	return !wanted
}

// A shuffleSummary sums up a dry run of all the shuffle's settings. It holds for a range of merge factors.
type shuffleSummary struct {
	fromFactor, toFactor int
	tally                Tally
	ideal                model.IdealReducers
}

// A shuffleKey holds the rest of what the reducers and their hazards depend on.
type shuffleKey struct {
	output model.Output
	point  int64 // the point's number without the axes of mapOutputKeys
}

// mapOutputKeys reach the reducers only through the maps' output, or through a summary's range of factors.
var mapOutputKeys = setting.Map.Memory() | setting.Keys(setting.SortMB, setting.SpillPercent, setting.RecordPercent,
	setting.MinSpills, setting.SlowStart, setting.SortFactor)

func (w *walker) pruneShuffles(level int, index int64) bool {
	factor, widest := w.settings.SortFactor, w.checks[setting.Map].widestMerge
	load, output := w.evaluator.Maps()
	if factor > widest || w.guard.LoadHazard(setting.Map, w.settings, load) != memory.Safe {
		return false
	}
	s := w.summarizeShuffles(level, index, output)
	w.Score = w.evaluator.ScoreWith(&s.ideal)
	if w.Cost = w.objective.Cost(w.Score); s.tally[memory.Safe] > 0 && w.boundIsWanted() {
		return false
	}
	w.tally.add(&s.tally)
	sameFactor, sameMinSpills := w.evaluator.SameUpTo()
	w.noteSameUpTo(min(sameFactor, s.toFactor, widest), sameMinSpills)
	return true
}

// summarizeShuffles returns the summary of the points from a level on, from the cache if it is there.
func (w *walker) summarizeShuffles(level int, index int64, output model.Output) *shuffleSummary {
	const mostRemembered = 1 << 13
	key, factor := shuffleKey{output: output}, w.settings.SortFactor
	for above, axis := range w.grid[:level] {
		if !mapOutputKeys.Has(axis.Key) {
			key.point += int64(w.at[above]) * w.below[above]
		}
	}
	for _, s := range w.shuffles[key] {
		if s.fromFactor <= factor && factor <= s.toFactor {
			return s
		}
	}
	s := &shuffleSummary{fromFactor: factor, toFactor: factor}
	s.tally = w.dryRun(level, index, func(int64) { s.ideal.Include(w.evaluator) })
	if factor > s.ideal.MostFiles() {
		s.toFactor = math.MaxInt // a higher factor merges alike, as long as every safe reducer can bear it
		for point := index * w.below[level-1]; point < (index+1)*w.below[level-1]; point++ {
			if check := &w.reducerChecks[point%int64(len(w.reducerChecks))]; check.hazard == memory.Safe {
				s.toFactor = min(s.toFactor, max(factor, check.widestMerge))
			}
		}
	}
	if len(w.shuffles) >= mostRemembered {
		clear(w.shuffles)
	}
	w.shuffles[key] = append(w.shuffles[key], s)
	return s
}
