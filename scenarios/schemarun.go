package scenarios

import (
	"fmt"
	"slices"
	"strings"

	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios/internal/form"
	"spillway/scenarios/internal/infer"
)

var (
	outcomeNames = []string{
		memory.NoRun: "", memory.Succeeded: "succeeded", memory.Partial: "partial",
		memory.Failed: "failed", memory.Killed: "killed",
	}
	causeNames = []string{
		memory.UnknownCause: "unknown", memory.Exception: "exception", memory.TimedOut: "timed_out",
		memory.FetchFailures: "fetch_failures", memory.DiskFull: "disk_full", memory.OutOfHeap: "out_of_heap",
		memory.BufferDoesNotFit: "buffer_does_not_fit", memory.ShuffleOutOfHeap: "shuffle_out_of_heap",
		memory.PhysicalLimit: "physical_limit", memory.VirtualLimit: "virtual_limit",
		memory.TooManySpills: "too_many_spills", memory.OtherMemory: "other_memory", memory.ChildFailed: "child_failed",
		memory.RejectedSetting: "rejected_setting", memory.IndexOverflow: "index_overflow",
		memory.ContainerRefused: "container_refused", memory.MasterFailed: "master_failed",
		memory.MasterRefused: "master_refused", memory.MasterKilled: "master_killed",
		memory.LocalTaskFailed: "local_task_failed",
	}
	collectorNames = []string{setting.DefaultCollector: "", setting.G1: "g1", setting.Parallel: "parallel"}
)

func (d *document) runValue() form.Value {
	run := &d.Memory.Run
	usage := func(use *memory.Usage) form.Value {
		return form.Section(
			field("peak_physical", form.Number(&use.PeakMB, form.Memory())),
			field("committed_heap", form.Number(&use.CommittedMB, form.Memory())),
			field("committed_heap_bound", form.Number(&use.CommittedBoundMB, form.Memory())),
			field("virtual", form.Number(&use.VirtualMB, form.Memory())),
			field("gc_share", form.Number(&use.GCShare, form.Between(0, 1))),
		).InLine()
	}
	return form.Section(
		field("outcome", form.Choice(&run.Outcome, outcomeNames)),
		field("settings", d.settingsValue(&d.ran)),
		field("shown", keysValue(&run.Shown)),
		field("maps", usage(&run.Usage[setting.Map])),
		field("reducers", usage(&run.Usage[setting.Reduce])),
		field("streaming", form.Flag(&run.Streaming)),
		field("failures", form.List(&run.Failures, maxLines, failureValue)),
	)
}

func failureValue(f *memory.Failure) form.Value {
	return form.Section(
		field("side", form.Choice(&f.Side, []string{"map", "reduce"})),
		field("cause", form.Choice(&f.Cause, causeNames)),
		field("attempts", form.Number(&f.Attempts, form.Whole(1, maxTasks))),
		field("used", form.Number(&f.UsedMB, form.Memory())),
		field("asked", form.Number(&f.AskedMB, form.Memory())),
		field("allowed", form.Number(&f.AllowedMB, form.Memory())),
		field("task", form.Text(&f.Task)),
		field("exception", form.Text(&f.Exception)),
	).Then(func() error { f.Attempts = max(1, f.Attempts); return nil })
}

func (d *document) statedValue() form.Value {
	heap := func(s *memory.Statement) form.Value {
		return form.Always(&s.HeapMB, form.Memory()).Sets(&s.HasHeap).WrittenIf(s.HasHeap)
	}
	maps, reducers := &d.Memory.Stated[setting.Map], &d.Memory.Stated[setting.Reduce]
	return form.Section(
		field("mapper", heap(maps)),
		field("reducer", heap(reducers)),
		field("map_off_heap", form.Number(&maps.OffHeapMB, form.Memory())),
		field("reduce_off_heap", form.Number(&reducers.OffHeapMB, form.Memory())),
		field("survived", form.Flag(&d.survived)),
		field("outdated", form.Flag(&d.format1.outdated)),
	)
}

func (d *document) launchValue() form.Value {
	l := &d.Memory.Launch
	return form.Section(
		field("launcher", form.Choice(&l.Launcher, launch.LauncherNames)),
		field("input", form.Choice(&l.Input, launch.InputNames)),
		field("partitioning", form.Choice(&l.Partitioning, launch.PartitioningNames)),
		field("map_jvm", jvmValue(setting.Map, &l.JVM[setting.Map])),
		field("reduce_jvm", jvmValue(setting.Reduce, &l.JVM[setting.Reduce])),
		field("shared_jvm", form.Flag(&l.SharedJVM)),
		field("native_collector", form.Flag(&l.NativeCollector)),
		field("ignores_flags", form.Flag(&l.IgnoresFlags)),
		field("old_api_splits", form.Flag(&d.oldAPISplits).ReadOnly()),
		field("set_in_code", keysValue(&l.InCode)),
		field("maybe_final", keysValue(&l.MaybeFinal)),
	)
}

func jvmValue(side setting.Side, jvm *memory.JVM) form.Value {
	flags, resource := &jvm.Flags, "mapreduce."+side.String()+".resource.memory"
	oneOf := func(key *string, allowed ...string) form.Value {
		return form.Text(key).Then(func() error {
			if !slices.Contains(allowed, *key) {
				return fmt.Errorf("%q is not one of %s", *key, strings.Join(allowed, ", "))
			}
			return nil
		})
	}
	return form.Section(
		field("flags_in", oneOf(&jvm.Key, side.Heap().String(), side.Heap().Param().OldName, setting.SharedOptsKey)),
		field("has_xmx", form.Flag(&jvm.FixedHeap)),
		field("other_flags", form.Flag(&flags.Others)),
		field("collector", form.Choice(&flags.Collector, collectorNames)),
		field("initial_heap", form.Number(&flags.InitialHeapMB, form.Memory())),
		field("young", form.Number(&flags.YoungMB, form.Memory())),
		field("new_ratio", form.Number(&flags.NewRatio, form.Whole(1, 1<<16))),
		field("region", form.Number(&flags.RegionMB, form.Memory())),
		field("derived_container", form.Flag(&jvm.DerivedContainer)),
		field("container_in", oneOf(&jvm.ResourceKey, resource+"-mb", resource)),
	).InLine()
}

func caveatValue(c *infer.Caveat) form.Value {
	const mostFigures = 10
	figure := func(v *float64) form.Value { return form.Always(v, form.Between(-1e300, 1e300)) }
	return form.Section(
		field("code", form.Choice(&c.Code, infer.CodeNames)),
		field("of", form.Text(&c.Of)),
		field("figures", form.List(&c.Figures, mostFigures, figure)),
	)
}
