package diagnose

import (
	"fmt"

	"spillway/model"
	"spillway/model/setting"
	"spillway/model/units"
)

// missingCombiner looks for reducers that turn many records into one small one.
func (e *exam) missingCombiner() *Diagnosis {
	const leastRemoved, widestResult = 0.5, 4
	job, records := *e.Job, e.today.Map.Counters.OutputRecords
	// A result that is much wider than a record lists its key's values, and no combiner shortens that.
	sums := job.Results > 0 && job.Results <= job.Keys && job.OutputRatio*records/job.Results <= widestResult
	if e.Current.Combiner || !e.Current.Sorts() || records == 0 || !job.Combiner.Known() && !sums {
		return nil
	}
	withCombiner := func(keys model.KeyCurve) *model.Prediction {
		job.Combiner = keys
		return job.Predict(e.with(setting.Combiner, 1))
	}
	likely, possible := e.keyCurves()
	cured := withCombiner(likely)
	removed := 1 - cured.Reduce.Counters.InputRecords/records
	if removed < leastRemoved {
		return nil
	}
	d := &Diagnosis{
		Summary: "The job has no combiner",
		Evidence: fmt.Sprintf("The maps send all %s records to the reducers. A combiner would remove about %s of them.",
			units.FormatCount(records), units.FormatPercent(min(removed, 0.99))),
		Remedy: "If the reducer computes a sum, a count or the like, add a combiner with job.setCombinerClass.",
		Saving: e.saving(cured),
	}
	own, other := &d.Saving.Interval, e.saving(withCombiner(possible)).Interval
	own.Low, own.High = min(own.Low, other.Low), max(own.High, other.High)
	if job.Keys > 0 {
		d.Evidence += fmt.Sprintf(" The reducers see %s keys.", units.FormatCount(job.Keys))
	}
	if e.Run.Streaming {
		d.Remedy = "If the reducer computes a sum, a count or the like, add a combiner with -combiner."
	}
	return d
}

// keyCurves returns two guesses at what a combiner leaves, where no run had one. A mapper that cuts
// its records into short pieces likely emits words. Other keys are taken to be equally common, which
// is when a combiner removes least.
func (e *exam) keyCurves() (likely, possible model.KeyCurve) {
	const leastPieces, widestWord = 1.5, 32
	if e.Job.Combiner.Known() {
		return e.Job.Combiner, e.Job.Combiner
	}
	records, mean := e.today.Map.Counters.OutputRecords, e.Job.Evened().Maps[0]
	even, wordy := model.FixedKeys(e.Job.Keys), model.GrowingKeys(records, min(e.Job.Keys, records))
	if mean.Records >= leastPieces*mean.InputRecords && mean.RecordBytes() <= widestWord {
		return wordy, even
	}
	return even, wordy
}

func (e *exam) uselessCombiner() *Diagnosis {
	const useless = 0.1
	records := e.today.Map.Counters.OutputRecords
	removed := 1 - e.today.Reduce.Counters.InputRecords/max(1, records)
	if !e.Current.Combiner || !e.Current.Sorts() || records == 0 || removed >= useless {
		return nil
	}
	return &Diagnosis{
		Summary: "The combiner removes next to nothing",
		Evidence: fmt.Sprintf("It reads all %s records of map output, and removes %s of them.",
			units.FormatCount(records), units.FormatPercent(max(0, removed))),
		Remedy: "Take the combiner out of the job's code, unless the reducer depends on what it does.",
		Saving: e.saving(e.Job.Predict(e.with(setting.Combiner, 0))),
	}
}
