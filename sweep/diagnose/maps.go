package diagnose

import (
	"fmt"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/model/words"
)

// skewed is how many times the usual task's data makes a straggler.
const skewed = 2

// medianMap returns the group that holds the map of middle size.
func (e *exam) medianMap() *model.MapPrediction {
	groups, i := e.today.Map.Groups, 0
	for larger := groups[0].Tasks; 2*larger <= e.today.Map.Tasks; larger += groups[i].Tasks {
		i++
	}
	return &groups[i]
}

func (e *exam) mapSkew() *Diagnosis {
	largest, median := e.today.LargestMap(), e.medianMap()
	if e.Job.Evidence.Inferred || largest.Bytes < skewed*median.Bytes || largest.Seconds < 1.5*median.Seconds ||
		e.Current.SplitBytes != e.Job.FittedAt.SplitBytes {
		return nil
	}
	d := &Diagnosis{
		Summary: "The largest maps hold the job up",
		Evidence: fmt.Sprintf("The largest map reads %s and emits %s. The median one reads %s and emits %s.",
			units.FormatBytes(largest.InputBytes), units.FormatBytes(largest.Bytes),
			units.FormatBytes(median.InputBytes), units.FormatBytes(median.Bytes)),
		Remedy: "Lower " + setting.SplitBytes.NameIn(e.Hadoop) + ", so that the heavy input is spread over more maps.",
	}
	if cuts, _ := model.Splits(largest.InputBytes, float64(max(e.Current.BlockBytes, e.Current.SplitBytes))); cuts > 0 {
		d.Remedy = "Store the input in a format that can be split, or in files of like size. " +
			"That map reads more than a block, as it would from a gzip file."
	}
	if e.Job.Scheduled() {
		d.Saving = e.savingAtMost(e.Job.Evened().Predict(e.Current))
	}
	return d
}

func (e *exam) tinyMaps() *Diagnosis {
	const leastStartShare, leastRecords, someMaps = 0.3, 10, 10
	maps, even := &e.today.Map, e.Job.Evened()
	mean, startSeconds := even.Maps[0], maps.Phases.Elapsed(model.Start)
	// A map that reads a record or two is told what to do by them, and has no input to speak of.
	if e.Launch.SharedJVM || e.Given.Has(setting.SplitBytes) || mean.InputRecords < leastRecords ||
		mean.InputBytes == 0 || mean.InputBytes > float64(e.Current.BlockBytes)/3 ||
		startSeconds < leastStartShare*maps.Seconds || maps.Tasks < someMaps {
		return nil
	}
	files := e.Job.InputFiles
	smallFiles := files > float64(maps.Tasks)/2 || files == 0 && e.Current.SplitBytes == 0
	// Some of what looks like starting may be the mapper's own waiting, so the cure keeps the slots in use.
	fewestMaps := float64(e.today.Work.AtOnce[setting.Map])
	if maps.Waves <= 1 {
		fewestMaps /= 2
	}
	var sizes []float64
	for size := 1.0 * units.MiB; size <= 256*units.MiB; size *= 2 {
		if size > 1.5*mean.InputBytes && (smallFiles || size <= e.Job.InputBytes()/max(1, files)) &&
			float64(e.Job.Predict(e.with(setting.SplitBytes, size)).Map.Tasks) >= fewestMaps {
			sizes = append(sizes, size)
		}
	}
	// Maps of one size are compared, so that the cure gets no credit for evening them out.
	e = newExam(memory.NewGuard(e.Facts, even))
	cured := e.best(setting.SplitBytes, sizes, jobTime)
	if cured == nil {
		return nil
	}
	d := Diagnosis{
		Summary: "The maps are too small",
		Evidence: fmt.Sprintf("%s read %s each on average. About %s of a map's %s goes to starting it.",
			words.Plural(maps.Tasks, "map"), units.FormatBytes(mean.InputBytes),
			units.FormatSeconds(units.RoundTo(startSeconds, 2)), units.FormatSeconds(maps.Seconds)),
		Remedy: "That makes about " + words.Plural(cured.Map.Tasks, "map") + ".",
	}
	if !smallFiles {
		return e.cureBy(cured, d)
	}
	d.Saving = e.saving(cured)
	d.Remedy = fmt.Sprintf("Merge small files, or read them with CombineTextInputFormat or its like and %s=%d. "+
		"Other splits do not span files. %s",
		setting.SplitBytes.NameIn(e.Hadoop), cured.Settings.SplitBytes, d.Remedy)
	if files == 0 {
		d.Remedy = "Raise the split size if the job has lowered it, and otherwise combine its files. " + d.Remedy
	}
	return &d
}
