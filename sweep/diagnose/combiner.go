package diagnose

import (
	"fmt"

	"spillway/model"
	"spillway/model/setting"
	"spillway/model/units"
)

// missingCombiner looks for reducers that turn many records into one small one. Where no run had a
// combiner, the keys are taken to be equally likely, which is when it removes least.
func (e *exam) missingCombiner() *Diagnosis {
	const leastRemoved, widestResult = 0.5, 4
	job, maps := *e.Job, &e.today.Map.Counters
	if e.Current.Combiner || !e.Current.Sorts() || maps.OutputRecords == 0 {
		return nil
	}
	if !job.Combiner.Known() {
		// A result that is much wider than a record lists its key's values, and no combiner shortens that.
		resultOverRecord := job.OutputRatio * maps.OutputRecords / max(1, job.Results)
		if job.Results == 0 || job.Results > job.Keys || resultOverRecord > widestResult {
			return nil
		}
		job.Combiner = model.FixedKeys(job.Keys)
	}
	cured := job.Predict(e.with(setting.Combiner, 1))
	removed := 1 - cured.Reduce.Counters.InputRecords/maps.OutputRecords
	if removed < leastRemoved {
		return nil
	}
	d := &Diagnosis{
		Summary: "The job has no combiner",
		Evidence: fmt.Sprintf("Maps ship all %s of their records, and a combiner would remove about %s of them.",
			units.FormatCount(maps.OutputRecords), units.FormatPercent(min(removed, 0.99))),
		Remedy: "If the reducer computes a sum, a count or the like, add a combiner with job.setCombinerClass.",
		Saving: e.saving(cured),
	}
	if job.Keys > 0 {
		d.Evidence += fmt.Sprintf(" Reducers see %s keys.", units.FormatCount(job.Keys))
	}
	if e.Run.Streaming {
		d.Remedy = "If the reducer computes a sum, a count or the like, add a combiner with -combiner."
	}
	return d
}

func (e *exam) uselessCombiner() *Diagnosis {
	const useless = 0.05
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
