package model

import "spillway/model/setting"

// This file gives lower bounds on the scores of many settings at once. They come from the usual formulas,
// given ideal merges or ideal reducers. A search skips those settings if even their bound is too high.

// AssumeIdealMerges makes each score a lower bound for all merge factors, in the scope MapsOnly. Every map
// then merges in one pass, seeks as seldom as between two files, and compares as little as any plan can.
func (e *Evaluator) AssumeIdealMerges(ideal bool) {
	e.idealMerges, e.stale = ideal, e.stale|staleAfter[setting.MergeStage]
	for i := range e.maps {
		e.maps[i].width = 0
	}
}

// leastDepth returns the fewest comparisons for a record in any merge of the spills. That is the entropy
// of their sizes, which is at least
//
//	log₂(all records ÷ those of the largest spill)
func (set *spillSet) leastDepth() float64 {
	largest := max(set.files[0].Records, set.files[1].Records, set.files[2].Records) * (1 + set.unevenness)
	return log2(int(set.total.Records / largest))
}

// Maps returns the maps' part of the load and all their output, without running the reducers.
func (e *Evaluator) Maps() (*Load, Output) {
	e.scoreMaps()
	return &e.score.Load, e.output
}

// IdealReducers take the best of each figure from reducers that differ only in their shuffle settings.
type IdealReducers struct {
	sum     reduceSummary
	started bool
}

// Include makes the ideal as good as the reducers of an evaluator's last score.
func (ideal *IdealReducers) Include(e *Evaluator) {
	one, best := e.reduced, &ideal.sum
	// A longer fetch is better, as more of the reducers' time can then pass beside the maps.
	fetch := Demand{Cost: Cost{CPU: one.meanShuffle.CPU}}
	if len(e.reduceLayout.runs) > 0 {
		fetch.workSeconds = one.meanShuffle.At(e.reduceLayout.first().crowding)
	}
	if !ideal.started {
		ideal.started, ideal.sum = true, *one
		best.meanShuffle, best.next = fetch, nil
	}
	best.meanShuffle.workSeconds = max(best.meanShuffle.workSeconds, fetch.workSeconds)
	best.meanShuffle.CPU = min(best.meanShuffle.CPU, fetch.CPU)
	best.span.seconds = min(best.span.seconds, one.span.seconds)
	best.span.taskSeconds = min(best.span.taskSeconds, one.span.taskSeconds)
	best.uncrowdedSeconds = min(best.uncrowdedSeconds, one.uncrowdedSeconds)
	best.diskBytes = min(best.diskBytes, one.diskBytes)
	best.mostFiles = max(best.mostFiles, one.mostFiles)
}

// MostFiles returns the most files that any of the reducers has to merge. A factor above that changes nothing.
func (ideal *IdealReducers) MostFiles() int { return ideal.sum.mostFiles }

// ScoreWith returns a lower bound for all the reducers that the ideal includes. The maps must have the
// output that those reducers were given.
func (e *Evaluator) ScoreWith(ideal *IdealReducers) *Score {
	e.scoreMaps()
	e.scheduleMaps()
	e.reduced = &ideal.sum
	e.finishJob()
	return &e.score
}
