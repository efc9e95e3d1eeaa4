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
		Evidence: fmt.Sprintf("The %s of their time collecting garbage.", words.List(who)),
		Remedy: fmt.Sprintf("Try 1.5 times the heap in %s, in a container that holds it. If that does not help, "+
			"reuse Writables, or lower -XX:ParallelGCThreads on crowded nodes.", words.List(keys)),
		Saving: e.savingAtMost(&ideal),
	}
}

// oversizedContainer offers only a trial where the rules of safety do not allow its cure.
func (e *exam) oversizedContainer() *Diagnosis {
	if len(e.risks) > 0 {
		return nil
	}
	to := e.Current
	var evidence, trial []string
	for _, side := range setting.Sides {
		nowMB, mb := to.Granted(to.Task[side].ContainerMB), e.TrialContainerMB(side)
		if mb == 0 || mb >= nowMB || e.Locked().Has(side.Container()) || e.Given&(side.Memory()|side.Buffers()) != 0 {
			continue
		}
		task := &to.Task[side]
		task.ContainerMB, task.HeapMB = mb, min(task.HeapMB, int(to.HeapRatio*float64(mb)))
		used := "peak at"
		if e.Need(side).Basis == memory.Snapshots {
			used = "end with a heap of at most"
		}
		evidence = append(evidence,
			fmt.Sprintf("The %ss %s %d MiB, in containers of %d MiB.", side.Task(), used, e.UsedMB(side), nowMB))
		key := cmp.Or(e.Launch.JVM[side].ResourceKey, side.Container().String())
		step := fmt.Sprintf("%s=%d with a heap of at most %d MiB", key, mb, task.HeapMB)
		if task.HeapMB < e.LeastHeapMB(side) {
			step += " (lower its -Xms and -Xmn too)"
		}
		trial = append(trial, step)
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
	d.Remedy = fmt.Sprintf("Try %s. The counters can miss a short peak, so try that on a run that you can afford to lose.",
		words.List(trial))
	return &d
}
