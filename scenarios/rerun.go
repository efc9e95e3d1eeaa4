package scenarios

import (
	"math"

	"spillway/internal/runs"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A Rerun compares a second run of a job with its first.
type Rerun struct {
	// Changed lists the settings that are known to differ.
	Changed setting.KeySet
	// Before and After reproduce the two runs. Unchanged is what the first run's settings would
	// have made of the second's input and nodes.
	Before, After, Unchanged *model.Prediction
	InputRatio               float64
	// HeldMB is the memory that each run held at once, where logs show that and not the nodes.
	HeldMB [2]int
	// Gain is the share of Unchanged's job time that After saves, or of its memory-time if there
	// is no job time. Chance may account for any gain within Noise.
	Gain  float64
	Noise model.Interval
}

// Timed reports whether both runs show their job time.
func (r *Rerun) Timed() bool { return r.Before.JobSeconds > 0 && r.After.JobSeconds > 0 }

// isOneTimedRun reports whether the scenario reproduces a single run that succeeded.
func (s *Scenario) isOneTimedRun() bool {
	return s.Origin == Measured && s.Memory.Run.Outcome == memory.Succeeded && len(s.Job.Evidence.Runs) == 1 &&
		s.Job.Formulas == model.HadoopFormulas
}

// identity is what a scenario knows of its job. It keeps no names of classes, and may be named for its file.
func (s *Scenario) identity() runs.Identity {
	mean := s.Job.Evened().Maps[0]
	id := runs.Identity{RecordBytes: mean.RecordBytes()}
	if mean.InputRecords > 0 {
		id.RecordsPerInput = mean.Records / mean.InputRecords
	}
	return id
}

// OtherCluster reports whether two logs show their jobs to have held clearly different amounts of memory.
func (r *Rerun) OtherCluster() bool {
	least, most := min(r.HeldMB[0], r.HeldMB[1]), max(r.HeldMB[0], r.HeldMB[1])
	return least > 0 && 4*most > 5*least
}

// Adjusted reports whether the second run had another input, or other nodes.
func (r *Rerun) Adjusted() bool {
	return r.InputRatio != 1 || r.Unchanged.JobSeconds != r.Before.JobSeconds
}

// rerun compares two runs. moved is the first one's job on the second one's nodes.
func (s *Scenario) rerun(second *Scenario, moved *model.Job, changed setting.KeySet) *Rerun {
	if !s.isOneTimedRun() || !second.isOneTimedRun() || s.identity().Difference(second.identity()) != "" {
		return nil
	}
	records := func(j *model.Job) float64 { return max(1, float64(j.MapTasks())*j.Evened().Maps[0].InputRecords) }
	r := &Rerun{
		Changed: changed, Before: s.Job.Predict(s.Job.FittedAt), After: second.Job.Predict(second.Job.FittedAt),
		InputRatio: records(&second.Job) / records(&s.Job),
	}
	const furthest = 4 // beyond that, the model's error exceeds the effect of any change of settings
	if max(r.InputRatio, 1/r.InputRatio) > furthest {
		return nil
	}
	if !second.Job.Cluster.Known() {
		r.HeldMB = [2]int{s.Job.Cluster.ShareMB, second.Job.Cluster.ShareMB}
	}
	switch {
	case math.Abs(r.InputRatio-1) <= sameInput:
		r.InputRatio = 1
	case second.Job.MapTasks() == s.Job.MapTasks():
		moved = moved.Grown(r.InputRatio)
	default:
		moved = moved.Scaled(min(r.InputRatio, maxTasks/float64(moved.MapTasks())))
	}
	r.Unchanged = moved.Predict(s.Job.FittedAt)
	if r.Gain = 1 - r.After.MBSeconds/r.Unchanged.MBSeconds; r.Timed() {
		r.Gain = 1 - r.After.JobSeconds/r.Unchanged.JobSeconds
	}
	noise := max(s.Job.Noise(), second.Job.Noise())
	if r.Adjusted() { // Unchanged is then a prediction, with the model's error
		noise = max(noise, moved.Spread(r.Unchanged))
	}
	r.Noise = model.Interval{Low: 1 - noise, High: 1 - 1/noise}
	return r
}
