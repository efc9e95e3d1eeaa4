package infer

import (
	"cmp"
	"math"

	"spillway/internal/runs"
	"spillway/model/memory"
	"spillway/model/setting"
)

// Facts returns what a run shows, with the site files beneath it and the settings that the user says it had.
func Facts(run *runs.Run, hadoop setting.Version, ran setting.Overrides) (memory.Facts, []Caveat) {
	f := observe(run, hadoop)
	caveats := State(&f, &run.Conf, ran, false)
	return f, caveats
}

// observe returns what a run itself shows: how it ended, its settings, its tasks' memory and its failures.
func observe(run *runs.Run, hadoop setting.Version) memory.Facts {
	conf := &run.Conf
	f := memory.Facts{
		// Hadoop 2 has the smaller default heap, so it is the safer guess.
		Hadoop: cmp.Or(hadoop, run.Hadoop, setting.Hadoop2),
		Final:  conf.Final, Launch: conf.Launch,
		Run: memory.Observation{Outcome: outcome(run), Failures: run.Failures, Streaming: run.Streaming || conf.Streaming},
	}
	f.Launch.IgnoresFlags = f.Launch.IgnoresFlags || run.IgnoresFlags
	f.Launch.Launcher = cmp.Or(f.Launch.Launcher, run.Plan.Launcher)
	f.Launch.Input = cmp.Or(f.Launch.Input, run.Plan.Input)
	own := conf.Settings.Values.Only(conf.Shown)
	if f.Run.Outcome == memory.NoRun {
		own.Keys = conf.Settings.Keys
	}
	shown := run.Killed
	shown.Merge(inCounters(run))
	shown.Merge(own)
	// The limit in YARN's own message outranks any file's.
	shown.Merge(run.Killed.Values.Only(run.Killed.Keys & setting.Keys(setting.MaxAllocationMB)))
	for _, side := range setting.Sides {
		f.Run.Usage[side] = usage(run, side)
		if !own.Keys.Has(side.Heap()) && !conf.Shown.Has(side.Container()) {
			f.Launch.JVM[side] = jvmOfKilled(f.Hadoop, side, run.Killed)
		}
	}
	// A configuration's count of reducers is only a default, and its combiner may never run.
	if run.Reducers != runs.Unknown {
		shown.Set(setting.Reducers, float64(run.Reducers))
	}
	shown.Keys.Add(setting.Combiner)
	shown.Values.Combiner = totalsOfMaps(run).combined
	if run.Uber || run.Local {
		shareJVM(&f, run, &shown)
	}
	f.Run.Settings, f.Run.Shown = shown.Apply(setting.Defaults(f.Hadoop)), shown.Keys
	f.Assumed = setting.AllKeys &^ (shown.Keys | usuallyUnset)
	return f
}

// usuallyUnset holds the settings that count as unset where no input has them.
var usuallyUnset = func() (keys setting.KeySet) {
	for k := range setting.AllKeys.All() {
		if k.Param().Rare || k == setting.RecordPercent {
			keys.Add(k)
		}
	}
	return keys
}()

// outcome returns how a run ended. If the input does not say, counters of both sides mean success.
func outcome(run *runs.Run) memory.Outcome {
	counted := run.Totals.Has(runs.MapOutputRecords) || len(run.MapTasks) > 0
	switch {
	case run.Status == runs.Failed:
		return memory.Failed
	case run.Status == runs.Killed:
		return memory.Killed
	case run.Status == runs.StatusUnknown && !counted && run.SpillLog.Empty() && run.Maps != 0:
		return memory.NoRun
	case run.OneTask || run.Status == runs.Unfinished:
		return memory.Partial
	case run.Status == runs.Succeeded || run.Totals.Has(runs.ReduceInputRecords) || run.Reducers == 0:
		return memory.Succeeded
	}
	return memory.Partial
}

// inCounters finds the containers from the time that tasks held them.
func inCounters(run *runs.Run) (found setting.Overrides) {
	const leastMB, mostMB = 32, 1 << 20
	for _, side := range setting.Sides {
		c := sideCounters[side]
		if mb := math.Round(run.Totals.Float(c.mbMillis) / run.Totals.Float(c.millis)); mb >= leastMB && mb <= mostMB {
			found.Set(side.Container(), mb)
		}
	}
	return found
}

// jvmOfKilled reads a JVM from the command line of a killed task. That has Hadoop's own
// flags among the job's, and an -Xmx even where Hadoop derived it.
func jvmOfKilled(v setting.Version, side setting.Side, killed setting.Overrides) (jvm memory.JVM) {
	if !killed.Keys.Has(side.Heap()) {
		return jvm
	}
	derived := killed.Apply(setting.Defaults(v))
	// A log may not show its version. A heap that Hadoop 3 would derive is taken to be derived.
	jvm.Derive(setting.Hadoop3, side, &derived)
	jvm.Flags, jvm.FixedHeap = killed.Flags[side], derived.Task[side].HeapMB != killed.Flags[side].MaxHeapMB
	jvm.Flags.Others = true
	return jvm
}

// shareJVM gives the tasks of an uber job the application master's memory. Those of the
// local runner have the client's heap, which no file states.
func shareJVM(f *memory.Facts, run *runs.Run, shown *setting.Overrides) {
	f.Launch.SharedJVM, f.Launch.JVM = true, [2]memory.JVM{}
	shown.Keys &^= setting.TaskMemory
	master := run.Conf.Master
	if !run.Uber || run.Local || master.MaxHeapMB == 0 {
		return
	}
	containerMB := shown.Apply(setting.Defaults(f.Hadoop)).AppMasterMB
	for _, side := range setting.Sides {
		shown.Set(side.Heap(), float64(master.MaxHeapMB))
		shown.Set(side.Container(), float64(containerMB))
		f.Launch.JVM[side] = memory.JVM{Flags: master, FixedHeap: true}
	}
}
