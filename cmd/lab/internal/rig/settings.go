package rig

import (
	"fmt"
	"math"

	"spillway/model/setting"
)

// Settings returns what w really runs with when asked for changes: its base, then
// the changes. As all tasks share one JVM, both kinds get the heap and container
// of the kind that the workload studies. Where only one of those two is given, the
// other follows from it as in Hadoop 3.
func (w Workload) Settings(changes setting.Overrides) setting.Overrides {
	settings := w.Base
	settings.Merge(changes)
	if settings.Keys&setting.TaskMemory == 0 {
		return settings
	}
	studied := setting.Map
	if w.ReduceSide {
		studied = setting.Reduce
	}
	all := settings.Apply(setting.Defaults(setting.Hadoop3))
	heap, container := all.Get(studied.Heap()), all.Get(studied.Container())
	switch hasHeap, hasContainer := settings.Keys.Has(studied.Heap()), settings.Keys.Has(studied.Container()); {
	case hasHeap && !hasContainer:
		container = math.Ceil(heap / all.HeapRatio)
	case hasContainer && !hasHeap:
		heap = math.Ceil(container * all.HeapRatio)
	}
	for _, side := range setting.Sides {
		settings.Set(side.Heap(), heap)
		settings.Set(side.Container(), container)
	}
	return settings
}

// Check refuses changes that Hadoop rejects, or that the rig would record without applying.
func (w Workload) Check(changes setting.Overrides) error {
	all := w.Settings(changes).Apply(setting.Defaults(setting.Hadoop3))
	switch {
	case all.Reducers == 0:
		return fmt.Errorf("%s: a job without reducers sorts nothing, so there is nothing to measure", w.Name)
	case all.SplitBytes != 0:
		return fmt.Errorf("%s: the splits are part of the workload, so %s cannot be set", w.Name, setting.SplitBytes)
	case all.Combiner && !w.program.combines():
		return fmt.Errorf("%s has no combiner", w.Name)
	}
	return all.Validate()
}
