package export

import (
	"cmp"
	"fmt"
	"strings"

	"spillway/internal/units"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
)

// Relative returns the settings that may be changed by an amount, but not overwritten,
// since their values are not known. The counters of a job that died do not tell its buffer.
func Relative(now *memory.Facts) setting.KeySet {
	keys := setting.TaskMemory
	if now.Run.Outcome.Died() {
		keys.Add(setting.SortMB)
	}
	return keys & now.Unknown()
}

// AtLeast returns the unknown containers whose unknown heap the user has replaced. The heap's
// growth is then unknown too, so the advice can only give the container a minimum.
func AtLeast(before, after *memory.Facts) (keys setting.KeySet) {
	for _, side := range setting.Sides {
		if before.Unknown().Has(side.Heap()) && after.Unknown()&side.Memory() == setting.Keys(side.Container()) {
			keys.Add(side.Container())
		}
	}
	return keys
}

// manualSteps returns the steps by hand that some keys need, and those of them that cannot be pasted at all.
func (e *exporter) manualSteps(keys setting.KeySet) (steps []string, blocked setting.KeySet) {
	for k := range keys.All() {
		if step := e.manualStep(k); step != "" {
			steps, blocked = append(steps, step), blocked|setting.Keys(k)
		} else if setting.Containers.Has(k) && e.heapMayFollow(k.Side()) {
			steps = append(steps, fmt.Sprintf(
				"If %s has no -Xmx, add -Xmx%dm, so that the heap does not grow with its container.",
				e.name(k.Side().Heap()), memory.HeapIn(e.to, int(e.now.Current.Get(k)))))
		}
	}
	return steps, blocked
}

// manualStep returns the step by hand that changes a setting, or "" if a property does.
func (e *exporter) manualStep(k setting.Key) string {
	from, to, name := e.now.Current.Get(k), e.to.Get(k), e.name(k)
	jvm, isHeap := &e.guard.Launch.JVM[k.Side()], setting.Heaps.Has(k)
	switch relative := Relative(&e.guard.Facts).Has(k); {
	case relative && k == setting.SortMB && to == from/2:
		return fmt.Sprintf("Halve %s, whose value the input does not state.", name)
	case relative && AtLeast(e.now, &e.guard.Facts).Has(k):
		return fmt.Sprintf("Raise %s to %.0f if it is lower; the input does not state it.", name, to)
	case relative && k == setting.SortMB:
		return fmt.Sprintf("Set %s to %s times its value, which the input does not state.",
			name, units.FormatNumber(to/from))
	case relative:
		return addStep(name, isHeap, to-from)
	case from == to && !isHeap && !jvm.DerivedContainer: // a derived container would follow a new heap
		return ""
	case e.now.Final.Has(k):
		return fmt.Sprintf("%s is final, so ask the cluster's operator to make it %s.", name, e.to.Text(k))
	case e.now.Launch.InCode.Has(k) && isHeap:
		return fmt.Sprintf(inCode+"Set the heap to %s there, and keep any other flags.",
			cmp.Or(jvm.Key, name), e.to.Text(k))
	case e.now.Launch.InCode.Has(k) && len(e.rule(k).Keys) > 1:
		return fmt.Sprintf(inCode+"Set %s there.", "its split size", list(e.properties(setting.Keys(k))))
	case e.now.Launch.InCode.Has(k):
		return fmt.Sprintf(inCode+"Set it to %s there.", name, e.to.Text(k))
	case isHeap && jvm.Flags.Others && jvm.Key != setting.SharedOptsKey:
		return fmt.Sprintf("In %s, set the heap to %s and keep the other flags. Put it last, as the last one wins.",
			cmp.Or(jvm.Key, name), e.to.Text(k))
	}
	return ""
}

// inCode says "may" because Hadoop records the same source for an old key, whether -D or the driver set it.
const inCode = "The job's driver may set %s in code, where -D does not reach it. "

// heapMayFollow reports whether a container grows around a heap that is not known. Hadoop 3 might
// then derive a larger heap, which would take most of what is added.
func (e *exporter) heapMayFollow(side setting.Side) bool {
	had, has := e.now.Current.Task[side], e.to.Task[side]
	return e.guard.Unknown().Has(side.Heap()) && e.now.Hadoop.Release().DerivesMemory &&
		!e.guard.Given.Has(side.Container()) && has.HeapMB == had.HeapMB && has.ContainerMB > had.ContainerMB
}

// addStep describes the change of a heap or a container whose size is not known.
func addStep(name string, isHeap bool, mb float64) string {
	if isHeap {
		name = "the -Xmx in " + name
	}
	switch {
	case mb > 0:
		return fmt.Sprintf("Add %.0f MiB to %s, whose value the input does not state.", mb, name)
	case mb < 0:
		return fmt.Sprintf("Take %.0f MiB from %s, whose value the input does not state.", -mb, name)
	}
	return fmt.Sprintf("Set %s to the size that the job's containers have now, so that Hadoop does not derive another.",
		name)
}

// addByHand adds steps by hand, with the keys that may be set only together with them.
func (e *exporter) addByHand(steps []string, dependent setting.KeySet) {
	if dependent != 0 {
		steps = append(steps, "Only together with that, set "+list(e.properties(dependent))+".")
	}
	e.ByHand = append(e.ByHand, strings.Join(steps, " "))
}

// heapsToCheck returns a step for each heap that is not known, and must fit a container that shrinks.
func (e *exporter) heapsToCheck(wanted setting.KeySet) (steps []string) {
	check := func(key string, containerMB int) {
		heapMB := memory.HeapIn(e.to, containerMB)
		steps = append(steps, fmt.Sprintf("If %s has an -Xmx above %dm, lower it to that.", key, heapMB))
	}
	for _, side := range setting.Sides {
		mb := e.to.Task[side].ContainerMB
		if wanted.Has(side.Container()) && e.guard.Unknown().Has(side.Heap()) &&
			(e.guard.Given.Has(side.Container()) || mb < e.now.Current.Task[side].ContainerMB) {
			check(e.name(side.Heap()), mb)
		}
	}
	if e.to.AppMasterMB < e.now.Current.AppMasterMB {
		check("yarn.app.mapreduce.am.command-opts", e.to.AppMasterMB)
	}
	return steps
}

// DriverCaution is given with a cure, a heap or a container for a run that is known from a log.
const DriverCaution = "If the job's driver sets any of these keys in code, change it there too, " +
	"since -D would not reach it. A log does not show that."

// caution adds the cautions. wanted holds all keys that change, and keys those that can be pasted.
func (e *exporter) caution(wanted, keys setting.KeySet) {
	add := func(applies bool, text string) {
		if applies {
			e.Cautions = append(e.Cautions, text)
		}
	}
	for _, side := range setting.Sides {
		stated := e.now.Run.Shown.Has(side.Heap()) || e.now.Launch.JVM[side].Key != ""
		add(keys.Has(side.Heap()) && !stated, fmt.Sprintf(
			"If %s or %s holds any JVM flags besides -Xmx, keep them.", e.name(side.Heap()), setting.SharedOptsKey))
	}
	add(keys&setting.Heaps != 0 && !e.now.Hadoop.Release().Containers,
		"Check that each node has memory for this heap in all of its slots.")
	asked := max(e.to.Task[setting.Map].ContainerMB, e.to.Task[setting.Reduce].ContainerMB)
	had := max(e.now.Current.Task[setting.Map].ContainerMB, e.now.Current.Task[setting.Reduce].ContainerMB)
	add(e.guard.Unknown().Has(setting.MaxAllocationMB) && asked > max(had, e.to.MaxAllocationMB), fmt.Sprintf(
		"Check that %s and the nodes allow a container of %d MiB; the input does not show it.",
		setting.MaxAllocationMB, asked))
	add(wanted != 0 && !e.ForDriver && e.Launcher == launch.HadoopJar && e.now.Run.FromLog() &&
		(e.now.Run.Outcome.Died() || wanted&(setting.TaskMemory|setting.Tasks) != 0), DriverCaution)
	for k := range (wanted & setting.Tasks).All() {
		add(e.rule(k).Assumes != "", e.rule(k).Assumes)
	}
	script := e.Launcher.Dialect().Script
	add(wanted != 0 && script != "", "These settings reach every job of the "+script+", and only this one was modelled.")
	job := e.guard.Job
	add(wanted.Has(setting.SplitBytes) && float64(e.to.SplitBytes) < job.LargestMap().InputBytes &&
		(job.InputFiles == 0 || job.InputFiles >= float64(job.MapTasks())),
		"Smaller splits assume files that can be split, which those under gzip cannot.")
	add(keys != 0 && e.ForDriver, "This job ignores -D and -conf, as its driver does not use ToolRunner. "+
		"Set these on its Configuration in code, or in the client's mapred-site.xml.")
}
