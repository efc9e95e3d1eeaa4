package diagnose

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/launch"
	"spillway/model/setting"
	"spillway/sweep"
)

// skewed is how many times the usual task's data makes a straggler.
const skewed = 2

// splitsBetween returns the split sizes that a person would give, within two bounds.
func splitsBetween(leastBytes, mostBytes float64) sweep.Axis {
	least := math.Exp2(math.Ceil(math.Log2(max(units.MiB, leastBytes))))
	return sweep.Axis{Key: setting.SplitBytes, Values: doublings(least, mostBytes)}
}

// medianMap returns the group that holds the map of middle size.
func (j *job) medianMap() *model.MapPrediction {
	groups, i := j.Map.Groups, 0
	for larger := groups[0].Tasks; 2*larger <= j.Map.Tasks; larger += groups[i].Tasks {
		i++
	}
	return &groups[i]
}

func (j *job) mapSkew() *Finding {
	largest, median := j.LargestMap(), j.medianMap()
	if j.Job.Evidence.Inferred || largest.Bytes < skewed*median.Bytes || largest.Seconds < 1.5*median.Seconds ||
		j.Settings.SplitBytes != j.Job.FittedAt.SplitBytes {
		return nil
	}
	f := &Finding{
		Summary: "The largest maps hold the job up",
		Evidence: fmt.Sprintf("The largest map reads %s and emits %s. The median one reads %s and emits %s.",
			units.FormatBytes(largest.InputBytes), units.FormatBytes(largest.Bytes),
			units.FormatBytes(median.InputBytes), units.FormatBytes(median.Bytes)),
	}
	splits := splitsBetween(largest.InputBytes/16, largest.InputBytes/skewed)
	if j.Job.Input.Splits() && len(splits.Values) > 0 && j.Job.Scheduled() {
		f.Axis = splits
		return f
	}
	if f.Remedy = cmp.Or(j.WhyLocked(setting.SplitBytes), "Spread the heavy input over more maps."); j.Job.Scheduled() {
		f.atMost(j.Job.Evened().Predict(j.Settings))
	}
	return f
}

func (j *job) tooFewMaps() *Finding {
	const mostMaps, longSeconds, timesAsMany = 2, 60, 16
	largest := j.LargestMap()
	if j.Map.Tasks > mostMaps || j.Map.Seconds < longSeconds || j.Launch.SharedJVM {
		return nil
	}
	f := &Finding{
		Summary: "The job has too few maps",
		Evidence: fmt.Sprintf("It has %s. A map reads up to %s, and runs for %s.",
			words.Plural(j.Map.Tasks, "map"), units.FormatBytes(largest.InputBytes), units.FormatSeconds(j.Map.Seconds)),
		Axis: splitsBetween(largest.InputBytes/timesAsMany, largest.InputBytes/2),
	}
	switch {
	case !j.Job.Input.Splits() || len(f.Axis.Values) == 0:
		f.Axis, f.Remedy = sweep.Axis{}, cmp.Or(j.WhyLocked(setting.SplitBytes), "Spread the input over more maps.")
	case !j.Job.Cluster.Known(): // a log shows only the containers that the job used
		f.Usual.Set(setting.SplitBytes, f.Axis.Values[0])
		f.Axis, f.Remedy = sweep.Axis{}, "The saving assumes that the cluster has room for all those maps at once."
		roomy := *j.Job
		roomy.Cluster.ShareMB *= timesAsMany
		roomy.Maps = roomy.MapsAt(f.Usual.Values.SplitBytes)
		if roomy.Scheduled() {
			f.atMost(roomy.Predict(j.Settings))
		}
	}
	return f
}

func (j *job) tinyMaps() *Finding {
	const leastStartShare, leastRecords, someMaps = 0.3, 10, 10
	// Without a job time, nothing shows what fewer maps cost. So only clearly small ones count, and they grow less.
	blockShare, mostBytes := 0.6, 512.0*units.MiB
	if !j.Job.Scheduled() {
		blockShare, mostBytes = blockShare/2, mostBytes/2
	}
	mean, startSeconds := j.Job.Evened().Maps[0], j.Map.Phases.Elapsed(model.Start)
	// A map that reads a record or two is told what to do by them, and has no input to speak of.
	if j.Launch.SharedJVM || j.Given.Has(setting.SplitBytes) || mean.InputRecords < leastRecords ||
		mean.InputBytes == 0 || mean.InputBytes > blockShare*float64(j.Settings.BlockBytes) ||
		startSeconds < leastStartShare*j.Map.Seconds || j.Map.Tasks < someMaps {
		return nil
	}
	// Some of what looks like starting may be the mapper's own waiting, so the cure keeps the slots in use.
	fewestMaps := max(1, float64(j.Work.AtOnce[setting.Map]))
	if j.Map.Waves <= 1 {
		fewestMaps /= 2
	}
	leastBytes := max(1.5*mean.InputBytes, j.LargestMap().InputBytes/skewed) // to cut up the largest is another cure
	splits := splitsBetween(leastBytes, min(mostBytes, 1.4*j.Job.InputBytes()/fewestMaps))
	if len(splits.Values) == 0 {
		return nil
	}
	f := &Finding{
		Summary: "The maps are too small",
		Evidence: fmt.Sprintf("%s read %s each on average. About %s of a map's %s goes to starting it.",
			words.Plural(j.Map.Tasks, "map"), units.FormatBytes(mean.InputBytes),
			units.FormatSeconds(units.RoundTo(startSeconds, 2)), units.FormatSeconds(j.Map.Seconds)),
	}
	const combine = "Merge small files, or read them with CombineTextInputFormat or its like. " +
		"Other splits do not span files."
	input, files := j.Job.Input, j.Job.InputFiles
	if input.Splits() && (input.JoinsFiles() || files <= float64(j.Map.Tasks)/2) {
		if f.Axis = splits; files == 0 && !input.JoinsFiles() {
			f.Remedy = "That works only if the files are larger than today's splits, which the input does not show. " + combine
		}
		return f
	}
	if f.Remedy = combine; !input.Splits() && input != launch.WholeFiles {
		f.Remedy = j.WhyLocked(setting.SplitBytes)
	}
	joined := *j.Job
	joined.Input = launch.CombinedFiles
	joined.Maps = joined.MapsAt(int64(slices.Max(splits.Values)))
	return f.atMost(joined.Predict(j.Settings))
}
