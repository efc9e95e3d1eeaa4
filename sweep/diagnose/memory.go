package diagnose

import (
	"fmt"
	"strings"

	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// gcHeavy prices the pauses as gone. The model does not know what a heap does to the collector, so they may also stay.
func (j *job) gcHeavy() *Finding {
	maps, reducers := j.Run.Usage[setting.Map], j.Run.Usage[setting.Reduce]
	shares, who := [2]float64{maps.GCShare, reducers.GCShare}, []string{}
	// A job's totals give one time for both sides, which is then a share of each.
	whole := maps.CommittedBoundMB > 0 && reducers.GCShare > 0
	if whole {
		both := maps.GCShare * reducers.GCShare / (maps.GCShare + reducers.GCShare)
		shares = [2]float64{both, both}
	}
	f, ideal := &Finding{Summary: "Tasks spend long collecting garbage"}, *j.Prediction
	sideSeconds := [2]float64{j.MapsEndSeconds - j.Job.Cluster.OverheadSeconds, j.JobSeconds - j.MapsEndSeconds}
	taskSeconds := [2]float64{float64(j.Map.Tasks) * j.Map.Seconds, float64(j.Reduce.Tasks) * j.Reduce.Seconds}
	for _, side := range setting.Sides {
		if share, task := shares[side], j.Settings.Task[side]; share > memory.HeavyGCShare && !j.Given.Has(side.Heap()) {
			who = append(who, fmt.Sprintf("%ss spend %s", side.Task(), units.FormatPercent(share)))
			f.Usual.Set(side.Heap(), float64(task.HeapMB*3/2))
			ideal.JobSeconds -= share * sideSeconds[side]
			ideal.MBSeconds -= share * taskSeconds[side] * float64(j.Settings.Granted(task.ContainerMB))
		}
	}
	if len(who) == 0 || j.Launch.SharedJVM { // tasks that share a JVM each count all its pauses
		return nil
	}
	if whole {
		who = []string{"tasks spend " + units.FormatPercent(shares[setting.Map])}
	}
	f.Evidence = fmt.Sprintf("The %s of their time collecting garbage.", words.List(who))
	f.Remedy = "Where more heap does not help, reuse Writables, or lower -XX:ParallelGCThreads on crowded nodes."
	f.Cured = []*model.Prediction{&ideal, j.Prediction}
	return f
}

// oversizedContainer names no settings. A sweep already takes all that the counters prove to be spare.
func (j *job) oversizedContainer() *Finding {
	ideal := j.Settings
	var evidence []string
	for _, side := range setting.Sides {
		nowMB, mb := ideal.Granted(ideal.Task[side].ContainerMB), j.AmpleContainerMB(side)
		if mb == 0 || mb >= nowMB || j.Given&(side.Memory()|side.Buffers()) != 0 {
			continue
		}
		task, used := &ideal.Task[side], "peak at"
		task.ContainerMB, task.HeapMB = mb, min(task.HeapMB, memory.HeapIn(&ideal, mb))
		if j.Need(side).Basis == memory.Snapshots {
			used = "end with a heap of at most"
		}
		evidence = append(evidence, fmt.Sprintf("The %ss %s %d MiB, and their %s is %d. Even %d MiB would be twice that use.",
			side.Task(), used, j.UsedMB(side), side.Container(), nowMB, mb))
	}
	if len(evidence) == 0 {
		return nil
	}
	f := &Finding{
		Summary: "The containers are much larger than the tasks use", Evidence: strings.Join(evidence, " "),
		Remedy: "The counters can miss a short peak, so they do not prove that size safe. If you know the heap that " +
			"the code needs, import the run and state it under memory: in the file. A sweep then sizes the containers.",
	}
	return f.atMost(j.Job.Predict(ideal))
}
