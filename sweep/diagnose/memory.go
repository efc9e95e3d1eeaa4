package diagnose

import (
	"cmp"
	"fmt"
	"strings"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/model/words"
)

// gcHeavy gives a bound, as the model does not know what a heap does to the collector.
func (e *exam) gcHeavy() *Diagnosis {
	maps, reducers := e.Run.Usage[setting.Map], e.Run.Usage[setting.Reduce]
	shares, who := [2]float64{maps.GCShare, reducers.GCShare}, []string{}
	// A job's totals give one time for both sides, which is then a share of each.
	whole := maps.CommittedBoundMB > 0 && reducers.GCShare > 0
	if whole {
		both := maps.GCShare * reducers.GCShare / (maps.GCShare + reducers.GCShare)
		shares = [2]float64{both, both}
	}
	ideal, keys := *e.today, []string{}
	sideSeconds := [2]float64{
		e.today.MapsEndSeconds - e.Job.Cluster.OverheadSeconds, e.today.JobSeconds - e.today.MapsEndSeconds,
	}
	taskSeconds := [2]float64{
		float64(e.today.Map.Tasks) * e.today.Map.Seconds, float64(e.today.Reduce.Tasks) * e.today.Reduce.Seconds,
	}
	for _, side := range setting.Sides {
		if share := shares[side]; share > memory.HeavyGCShare && !e.Given.Has(side.Heap()) {
			who = append(who, fmt.Sprintf("%ss spend %s", side.Task(), units.FormatPercent(share)))
			keys = append(keys, side.Heap().NameIn(e.Hadoop))
			ideal.JobSeconds -= share * sideSeconds[side]
			ideal.MBSeconds -= share * taskSeconds[side] * float64(e.Current.Granted(e.Current.Task[side].ContainerMB))
		}
	}
	if len(who) == 0 || e.Launch.SharedJVM { // tasks that share a JVM each count all its pauses
		return nil
	}
	if whole {
		who = []string{"tasks spend " + units.FormatPercent(shares[setting.Map])}
	}
	return &Diagnosis{
		Summary:  "Tasks spend long collecting garbage",
		Evidence: fmt.Sprintf("The %s of their time in the collector.", words.List(who)),
		Remedy: fmt.Sprintf("Try half as much heap again in %s, with the container to match. If that does not help, "+
			"reuse Writables, or lower -XX:ParallelGCThreads on crowded nodes.", words.List(keys)),
		Saving: e.savingAtMost(&ideal),
	}
}

// oversizedContainer proposes a heap of twice what was used, in at least half the container.
// That is often more than the rules of safety take on one run's evidence, and is then only a trial.
func (e *exam) oversizedContainer() *Diagnosis {
	if len(e.risks) > 0 {
		return nil
	}
	to := e.Current
	var evidence, trial []string
	for _, side := range setting.Sides {
		need, nowMB := e.Need(side), to.Granted(to.Task[side].ContainerMB)
		mb := to.Granted(max(nowMB/2, int(2*float64(need.UsedMB)/to.HeapRatio)))
		if need.UsedMB == 0 || mb >= nowMB || (e.Assumed | e.Locked()).Has(side.Container()) ||
			e.Given&(side.Memory()|side.Buffers()) != 0 ||
			side == setting.Map && need.UsedMB < to.SortMB ||
			!e.Hadoop.Release().Containers || side == setting.Reduce && !to.Sorts() {
			continue
		}
		task := &to.Task[side]
		task.ContainerMB, task.HeapMB = mb, min(task.HeapMB, int(to.HeapRatio*float64(mb)))
		used := "peak at"
		if need.Basis == memory.Snapshots {
			used = "end with a heap of at most"
		}
		evidence = append(evidence,
			fmt.Sprintf("The %ss %s %d MiB, in containers of %d MiB.", side.Task(), used, need.UsedMB, nowMB))
		key := cmp.Or(e.Launch.JVM[side].ResourceKey, side.Container().String())
		trial = append(trial, fmt.Sprintf("%s=%d with -Xmx%dm", key, mb, task.HeapMB))
	}
	if len(evidence) == 0 {
		return nil
	}
	cured := e.Job.Predict(to)
	d := Diagnosis{Summary: "The containers are much larger than the tasks use", Evidence: strings.Join(evidence, " ")}
	if e.allows(cured) && cured.JobSeconds <= e.today.JobSeconds*(1+model.Indifference) {
		return e.cureBy(cured, d)
	}
	d.Saving = e.saving(cured)
	d.Remedy = fmt.Sprintf("Try %s. The counters are samples and can miss a peak, so do that on a run that may fail.",
		words.List(trial))
	return &d
}
