package diagnose

import (
	"fmt"

	"spillway/internal/units"
	"spillway/model"
)

// missingCombiner looks for reducers that turn many records into one small one.
func (j *job) missingCombiner() *Finding {
	const leastRemoved, widestResult = 0.5, 4
	keys, results, records := j.Job.Keys, j.Job.Results, j.Map.Counters.OutputRecords
	// A result that is much wider than a record lists its key's values, and no combiner shortens that.
	sums := results > 0 && results <= keys && j.Job.OutputRatio*records/results <= widestResult
	if j.Settings.Combiner || !j.Settings.Sorts() || records == 0 || !j.Job.Combiner.Known() && !sums {
		return nil
	}
	f, combining, s := &Finding{Summary: "The job has no combiner"}, *j.Job, j.Settings
	s.Combiner, f.Remedy = true, j.Launch.Launcher.Dialect().Combiner
	for _, combining.Combiner = range j.keyCurves() {
		f.Cured = append(f.Cured, combining.Predict(s))
	}
	removed := 1 - f.Cured[0].Reduce.Counters.InputRecords/records
	if removed < leastRemoved {
		return nil
	}
	f.Evidence = fmt.Sprintf("The maps send all %s records to the reducers. A combiner would remove about %s of them.",
		units.FormatCount(records), units.FormatPercent(min(removed, 0.99)))
	if keys > 0 {
		f.Evidence += fmt.Sprintf(" The reducers see %s keys.", units.FormatCount(keys))
	}
	return f
}

// keyCurves returns what a combiner leaves, or two guesses, the likelier first. A mapper that cuts
// its records into short pieces likely emits words. Other keys are taken to be equally common, which
// is when a combiner removes least.
func (j *job) keyCurves() []model.KeyCurve {
	const leastPieces, widestWord = 1.5, 32
	if j.Job.Combiner.Known() {
		return []model.KeyCurve{j.Job.Combiner}
	}
	records, mean := j.Map.Counters.OutputRecords, j.Job.Evened().Maps[0]
	even, wordy := model.FixedKeys(j.Job.Keys), model.GrowingKeys(records, min(j.Job.Keys, records))
	if mean.Records >= leastPieces*mean.InputRecords && mean.RecordBytes() <= widestWord {
		return []model.KeyCurve{wordy, even}
	}
	return []model.KeyCurve{even, wordy}
}
