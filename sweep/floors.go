package sweep

import (
	"math"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// floors let a walker pass over whole parts of a grid. It scores a job that is better than any of a part's
// points. If even that is of no use, it only counts the part's hazards.
//
// A search for map time passes over all merge factors at once. Any other passes over all of the shuffle's
// settings at once.
type floors struct {
	useful func(c *Cursor) bool
	score  model.Score // the latest
	// level is that of the first axis of such a part.
	level    int
	shuffles map[shuffleKey][]*shuffle // nil for map time
}

func (sp *Space) floors(grid Grid, useful func(*Cursor) bool) *floors {
	if sp.limitsDisk(new(sp.Base())) || sp.Job.Formulas == model.PaperFormulas {
		return nil
	}
	f := &floors{useful: useful, level: len(grid)}
	for level := len(grid) - 1; level >= 0; level-- {
		if k := grid[level].Key; sp.Objective == MapTime && k == setting.SortFactor {
			f.level = level
		} else if sp.Objective != MapTime && k.Param().Stage == setting.ShuffleStage && f.level == level+1 &&
			level > 0 && grid[level:].Size() <= mostVerdicts {
			f.level, f.shuffles = level, map[shuffleKey][]*shuffle{}
		}
	}
	return f
}

// passesOver reports whether it has counted the points from a level on, as none of them is of use.
func (w *walker) passesOver(level int, index int64) bool {
	switch {
	case level != w.floors.level:
		return false
	case w.floors.shuffles == nil:
		return w.passesOverMerges(level, index)
	}
	return w.passesOverShuffles(level, index)
}

// mayBeUseful takes the cursor's score as a floor. It first lowers that by more than any error of rounding.
func (w *walker) mayBeUseful() bool {
	const lower = 1 - 1e-9
	w.floors.score = *w.Score
	w.Score, w.Cost = &w.floors.score, lower*w.Cost
	w.Score.JobSeconds, w.Score.MBSeconds = lower*w.Score.JobSeconds, lower*w.Score.MBSeconds
	return w.floors.useful(w.Cursor)
}

// survey walks the points from a level on for another visitor, and returns their hazards. It leaves no trace.
func (w *walker) survey(level int, index int64, visit func(int64)) Tally {
	tally, evaluations, sameUpTo, visitor := w.tally, w.evaluations, w.sameUpTo, w.visit
	w.tally, w.visit = Tally{}, visit
	w.walkAxis(level, index)
	found := w.tally
	w.tally, w.evaluations, w.sameUpTo, w.visit = tally, evaluations, sameUpTo, visitor
	return found
}

func (w *walker) passesOverMerges(level int, index int64) bool {
	useful := false
	w.evaluator.AssumeIdealMerges(true)
	tally := w.survey(level, index, func(int64) { useful = useful || w.mayBeUseful() })
	if w.evaluator.AssumeIdealMerges(false); !useful {
		w.tally.add(&tally)
	}
	return !useful
}

// A shuffle is what a survey has found of all the shuffle's settings, for some merge factors.
type shuffle struct {
	fromFactor, toFactor int
	tally                Tally
	ideal                model.IdealReducers
}

// A shuffleKey is all else that the reducers and their hazards depend on.
type shuffleKey struct {
	output model.Output
	point  int64 // without the axes that reach the reducers only through that output
}

var throughOutput = setting.Map.Memory() | setting.Keys(setting.SortMB, setting.SpillPercent, setting.RecordPercent,
	setting.MinSpills, setting.SlowStart, setting.SortFactor)

func (w *walker) passesOverShuffles(level int, index int64) bool {
	factor, widest := w.settings.SortFactor, w.verdicts[setting.Map].widestMerge
	load, output := w.evaluator.Maps()
	if factor > widest || w.guard.LoadHazard(setting.Map, w.settings, load) != memory.Safe {
		return false
	}
	s := w.recallShuffle(level, index, output)
	w.Score = w.evaluator.ScoreWith(&s.ideal)
	if w.Cost = w.objective.Cost(w.Score); s.tally[memory.Safe] > 0 && w.mayBeUseful() {
		return false
	}
	w.tally.add(&s.tally)
	sameFactor, sameMinSpills := w.evaluator.SameUpTo()
	w.noteSameUpTo(min(sameFactor, s.toFactor, widest), sameMinSpills)
	return true
}

func (w *walker) recallShuffle(level int, index int64, output model.Output) *shuffle {
	const mostRemembered = 1 << 13
	key, factor := shuffleKey{output: output}, w.settings.SortFactor
	for above, axis := range w.grid[:level] {
		if !throughOutput.Has(axis.Key) {
			key.point += int64(w.at[above]) * w.below[above]
		}
	}
	for _, s := range w.floors.shuffles[key] {
		if s.fromFactor <= factor && factor <= s.toFactor {
			return s
		}
	}
	s := &shuffle{fromFactor: factor, toFactor: factor}
	s.tally = w.survey(level, index, func(int64) { s.ideal.Include(w.evaluator) })
	if factor > s.ideal.MostFiles() {
		s.toFactor = max(factor, w.narrowestMerge(index*w.below[level-1], w.below[level-1]))
	}
	if len(w.floors.shuffles) >= mostRemembered {
		clear(w.floors.shuffles)
	}
	w.floors.shuffles[key] = append(w.floors.shuffles[key], s)
	return s
}

// narrowestMerge returns the largest factor that the reducers of all of some points that were just walked can bear.
func (w *walker) narrowestMerge(first, points int64) int {
	narrowest := math.MaxInt
	for index := first; index < first+points; index++ {
		if v := &w.reducers[index%int64(len(w.reducers))]; v.hazard == memory.Safe {
			narrowest = min(narrowest, v.widestMerge)
		}
	}
	return narrowest
}
