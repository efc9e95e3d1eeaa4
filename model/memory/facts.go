package memory

import (
	"math"

	"spillway/model/launch"
	"spillway/model/setting"
)

// Facts are all that is known of a job's memory. A [Guard] derives the rest.
type Facts struct {
	Hadoop setting.Version
	Run    Observation
	Launch Launch
	// Stated is what the user says that each side's code needs.
	Stated [2]Statement

	// Current is what the user has now. It differs from the run's settings in Given.
	Current setting.Settings
	Given   setting.KeySet
	// Assumed lists the run's settings that no input stated. Their values are guesses.
	Assumed setting.KeySet
	Final   setting.KeySet

	// MaxContainerMB is the user's own bound on containers, or 0.
	MaxContainerMB int
	// WithAllStages is set where the other jobs of its query or script are held to the same settings.
	WithAllStages bool
}

// A Statement is what the user says that a task's own code needs, in MiB.
type Statement struct {
	HasHeap           bool
	HeapMB, OffHeapMB int
}

// Launch says how settings reach a job's tasks.
type Launch struct {
	launch.Plan
	JVM [2]JVM // by side
	// SharedJVM is set where tasks run in the application master or the local runner.
	// The settings then hold that JVM's heap, which no key of the tasks changes.
	SharedJVM       bool
	NativeCollector bool
	IgnoresFlags    bool           // the driver does not parse -D or -conf
	InCode          setting.KeySet // the driver sets these, perhaps after it has parsed -D
	MaybeFinal      setting.KeySet // the input cannot show whether these are final
}

// JVM says where a side gets its heap and container from.
type JVM struct {
	Key   string // that holds the flags; empty if none does, or if that is not known
	Flags setting.JVMFlags
	// FixedHeap is set where an -Xmx gives the heap, and DerivedContainer where no key
	// gives the container.
	FixedHeap, DerivedContainer bool
	// ResourceKey is the key that overrules memory.mb, if the job has one.
	ResourceKey string
}

// Unknown returns the current settings whose values are only guesses.
func (f *Facts) Unknown() setting.KeySet { return f.Assumed &^ f.Given }

// WhyLocked says why no configuration of the job can or may change a setting. It returns "" if one may.
func (f *Facts) WhyLocked(k setting.Key) string {
	switch {
	case f.Final.Has(k) && k == setting.SplitBytes:
		return "The least or the largest size of a split is final on this cluster, so no job can change it."
	case f.Final.Has(k):
		return k.NameIn(f.Hadoop) + " is final on this cluster, so no job can change it."
	case f.Launch.SharedJVM && setting.TaskMemory.Has(k):
		return "The job's tasks share one JVM, so " + k.NameIn(f.Hadoop) + " has no effect."
	}
	return f.Launch.Rule(k, f.Run.Settings.Reducers).Fixed
}

// Locked returns the settings that [Facts.WhyLocked] has a reason for.
func (f *Facts) Locked() setting.KeySet {
	locked := f.Final
	for k := range (setting.TaskMemory | setting.Tasks).All() {
		if f.WhyLocked(k) != "" {
			locked.Add(k)
		}
	}
	return locked
}

// Ignored returns the locked settings that a move from the current ones would have to change.
// A heap whose flags are final may still follow its container.
func (f *Facts) Ignored(to *setting.Settings) setting.KeySet {
	applied, locked := *f, f.Locked()
	applied.Change(to.Only(to.Diff(&f.Current) &^ locked))
	return applied.Current.Diff(to) & locked
}

// Change lays values over the current settings as Hadoop would, and makes the
// outcome current. In Hadoop 3, a heap or container that no key fixes follows the other.
func (f *Facts) Change(changes setting.Overrides) {
	f.Current, f.Given = changes.Apply(f.Current), f.Given|changes.Keys
	for _, side := range setting.Sides {
		jvm := &f.Launch.JVM[side]
		jvm.Note(f.Hadoop, side, changes)
		if changes.Keys&(side.Memory()|setting.Keys(setting.HeapRatio)) != 0 && !f.Launch.SharedJVM {
			jvm.Derive(f.Hadoop, side, &f.Current)
		}
	}
}

// Note records which of a side's heap and container are among some given values, and
// any flags that the heap was given with.
func (j *JVM) Note(v setting.Version, side setting.Side, given setting.Overrides) {
	j.FixedHeap = j.FixedHeap || given.Keys.Has(side.Heap())
	j.DerivedContainer = j.DerivedContainer && !given.Keys.Has(side.Container())
	if flags := given.Flags[side]; flags.Others {
		j.Key, j.Flags = side.Heap().NameIn(v), flags
	}
}

// Derive works out a side's heap or container where Hadoop would: it follows JobConf.
// With r the heap ratio, a missing heap is ⌈container × r⌉, and a missing container
// is ⌈heap ÷ r⌉. The heap follows memory.mb alone, never a resource key.
func (j *JVM) Derive(v setting.Version, side setting.Side, s *setting.Settings) {
	switch task := &s.Task[side]; {
	case j.HeapFollows(v):
		task.HeapMB = HeapIn(s, task.ContainerMB)
	case j.derives(v) && j.DerivedContainer:
		task.ContainerMB = ContainerFor(s, task.HeapMB)
	}
}

func (j *JVM) derives(v setting.Version) bool {
	return v.Release().DerivesMemory && j.ResourceKey == ""
}

// HeapFollows reports whether Hadoop derives the heap from the container.
func (j *JVM) HeapFollows(v setting.Version) bool { return j.derives(v) && !j.FixedHeap }

// HeapIn returns Hadoop's usual heap for a container. Like ContainerFor, it multiplies in float32, as Hadoop does.
func HeapIn(s *setting.Settings, containerMB int) int {
	return int(math.Ceil(float64(float32(containerMB) * float32(s.HeapRatio))))
}

// ContainerFor is the inverse of [HeapIn].
func ContainerFor(s *setting.Settings, heapMB int) int {
	return int(math.Ceil(float64(float32(heapMB) / float32(s.HeapRatio))))
}

// Guessed holds the settings that [Facts.Guess] fills in.
const Guessed = setting.TaskMemory | 1<<setting.MinAllocationMB

// Guess fills in the heaps and containers of the run that no input stated. Each is
// Hadoop's default, or else the least that fits the run's counters. The model needs
// these values; no rule of safety relies on them.
func (f *Facts) Guess() {
	s, defaults := &f.Run.Settings, setting.Defaults(f.Hadoop)
	if f.Assumed.Has(setting.MinAllocationMB) { // the containers that were granted are whole steps
		s.MinAllocationMB = defaults.MinAllocationMB
		for k := range (setting.Containers &^ f.Assumed).All() {
			s.MinAllocationMB = gcd(s.MinAllocationMB, int(s.Get(k)))
		}
	}
	for _, side := range setting.Sides {
		task, use := &s.Task[side], f.Run.Usage[side]
		if f.Assumed.Has(side.Container()) {
			task.ContainerMB = defaults.Task[side].ContainerMB
		}
		if f.Assumed.Has(side.Heap()) {
			task.HeapMB = defaults.Task[side].HeapMB
			if f.Hadoop.Release().DerivesMemory {
				task.HeapMB = HeapIn(s, task.ContainerMB)
			}
			task.HeapMB = max(task.HeapMB, use.CommittedMB, min(use.CommittedBoundMB, HeapIn(s, task.ContainerMB)))
			if side == setting.Map && s.Sorts() && f.Run.Outcome != NoRun {
				task.HeapMB = max(task.HeapMB, 2*s.SortMB)
			}
		}
		switch outgrown := task.HeapMB > HeapIn(s, task.ContainerMB); {
		case f.Assumed.Has(side.Container()) && outgrown:
			task.ContainerMB = s.Granted(ContainerFor(s, task.HeapMB))
		case f.Assumed.Has(side.Heap()):
			task.HeapMB = min(task.HeapMB, task.ContainerMB)
		}
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
