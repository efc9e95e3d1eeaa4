package infer

import (
	"spillway/internal/runs"
	"spillway/model/memory"
	"spillway/model/setting"
)

// State adds the settings of site files, and then those that the user says the run had.
// They fill in what the run left open. One that contradicts the run is a change made since:
// it becomes current, and proves nothing. A site file cannot contradict a real run.
func State(f *memory.Facts, site *runs.Conf, ran setting.Overrides, madeUp bool) (caveats []Caveat) {
	f.Final |= site.Final
	f.Launch.MaybeFinal &^= site.Settings.Keys &^ site.Shown
	f.Launch.NativeCollector = f.Launch.NativeCollector || site.Launch.NativeCollector
	open := f.Assumed | usuallyUnset&^f.Run.Shown
	if madeUp {
		open = setting.AllKeys &^ f.Run.Shown
	}

	given := site.Settings
	if !madeUp {
		given.Keys &= compatibleKeys(f, given, open)
	}
	if !setting.RecordPercent.In(f.Hadoop) {
		given.Keys &^= setting.Keys(setting.RecordPercent)
	}
	siteKeys := given.Keys &^ ran.Keys
	given.Merge(ran)
	if f.Launch.SharedJVM {
		given.Keys &^= setting.Containers
	}

	fills := given.Keys & (open | roundedUp(f, given))
	for _, side := range setting.Sides {
		keys := side.Memory() | side.Buffers()
		if contradicted := keys & given.Keys &^ fills & given.Values.Diff(&f.Run.Settings); contradicted != 0 {
			fills &^= keys // these belong together, so none of them was the run's
		}
	}
	changes := given
	changes.Keys = given.Keys &^ fills & (open | given.Values.Diff(&f.Current))
	for k := range (changes.Keys & ran.Keys & f.Run.Shown).All() {
		if !madeUp {
			caveats = append(caveats, Caveat{Code: ChangedSince, Of: k.String() + "=" + f.Run.Settings.Text(k)})
		}
	}
	earlier := f.Current.Only(f.Given)
	earlier.Merge(changes)
	given.Keys = fills
	fill(f, given, madeUp)
	f.Current = f.Run.Settings
	f.Change(earlier)
	for _, side := range setting.Sides {
		if siteKeys.Has(side.Heap()) {
			f.Launch.JVM[side] = site.Launch.JVM[side]
			f.Launch.JVM[side].Note(f.Hadoop, side, ran)
		}
	}
	return caveats
}

func fill(f *memory.Facts, given setting.Overrides, madeUp bool) {
	f.Run.Settings, f.Assumed = given.Apply(f.Run.Settings), f.Assumed&^given.Keys
	for _, side := range setting.Sides {
		jvm := &f.Launch.JVM[side]
		if jvm.Note(f.Hadoop, side, given); madeUp {
			jvm.Derive(f.Hadoop, side, &f.Run.Settings)
		}
	}
	if f.Run.Outcome == memory.NoRun {
		f.Run.Shown |= given.Keys
	}
	f.Guess()
}

// roundedUp returns the containers of which the run shows only what YARN granted, and
// that the given request would be granted as.
func roundedUp(f *memory.Facts, given setting.Overrides) (keys setting.KeySet) {
	s := given.Apply(f.Run.Settings)
	for _, side := range setting.Sides {
		ranMB, askedMB := f.Run.Settings.Task[side].ContainerMB, s.Task[side].ContainerMB
		if f.Assumed.Has(side.Heap()) && (askedMB == ranMB || s.Granted(askedMB) == ranMB) {
			keys.Add(side.Container())
		}
	}
	return keys
}

// compatibleKeys returns the settings of site files that do not contradict the run. A job that
// asked for another container, or committed more heap, had a heap of its own.
func compatibleKeys(f *memory.Facts, site setting.Overrides, open setting.KeySet) setting.KeySet {
	keys := open | roundedUp(f, site)
	if f.Launch.SharedJVM {
		return keys &^ setting.TaskMemory
	}
	s := site.Apply(f.Run.Settings)
	for _, side := range setting.Sides {
		use, heapMB := f.Run.Usage[side], s.Task[side].HeapMB
		if use.CommittedBoundMB > 0 { // the mean may be over both sides
			heapMB = max(heapMB, s.Task[side.Other()].HeapMB)
		}
		const alignment = 1.02 // a JVM rounds its heap up
		otherContainer := site.Keys.Has(side.Container()) && !keys.Has(side.Container())
		if otherContainer || site.Keys.Has(side.Heap()) && float64(use.CommittedMB) > alignment*float64(heapMB) {
			keys &^= side.Memory()
		}
	}
	return keys
}
