package scenarios

import (
	"cmp"
	"slices"
	"sort"

	"spillway/model"
	"spillway/scenarios/runs"
)

// An item is a task to be grouped. Tasks of different classes are kept apart.
type item struct {
	task  *runs.Task
	size  float64
	class int
}

// group divides tasks into at most MaxGroups groups, largest first. The largest
// task stays alone. The error of a group is greatest when other settings put a
// step of the cost right through it, so all get about the same share of the data.
func group(items []item) [][]*runs.Task {
	slices.SortStableFunc(items, func(a, b item) int {
		return cmp.Or(cmp.Compare(b.class, a.class), cmp.Compare(b.size, a.size))
	})
	total := 0.0
	for _, it := range items {
		total += it.size
	}
	const steps = 1 << 14
	byClass := len(cuts(items, total, true)) <= MaxGroups
	least := sort.Search(steps, func(i int) bool { return len(cuts(items, total*float64(i)/steps, byClass)) <= MaxGroups })

	var groups [][]*runs.Task
	start := 0
	for _, end := range cuts(items, total*float64(least)/steps, byClass) {
		var tasks []*runs.Task
		for _, it := range items[start:end] {
			tasks = append(tasks, it.task)
		}
		groups, start = append(groups, tasks), end
	}
	return groups
}

// cuts returns where each group ends. A group takes tasks until it holds more
// than its budget, and beyond that those that are as good as equal to its first.
func cuts(items []item, budget float64, byClass bool) []int {
	const asGoodAsEqual = 0.999
	var ends []int
	first, held := 0, 0.0
	for i, it := range items {
		full := held+it.size > budget && it.size < asGoodAsEqual*items[first].size
		if i == 1 || i > 1 && (full || byClass && it.class != items[first].class) {
			ends, first, held = append(ends, i), i, 0
		}
		held += it.size
	}
	return append(ends, len(items))
}

// readPartitions finds the skew among the reducers, where all of them are known.
func (o *observation) readPartitions() {
	tasks := o.run.ReduceTasks
	items, total := make([]item, len(tasks)), 0.0
	for i := range tasks {
		items[i] = item{task: &tasks[i], size: tasks[i].Counters.Float(runs.ReduceInputRecords)}
		total += items[i].size
	}
	if total == 0 || len(tasks) != o.Job.Ran.Reducers {
		return
	}
	o.reduceMembers = group(items)
	for _, members := range o.reduceMembers {
		records := 0.0
		for _, t := range members {
			records += t.Counters.Float(runs.ReduceInputRecords)
		}
		share := model.RoundTo(records/total/float64(len(members)), 10)
		o.Job.Partitions = append(o.Job.Partitions, model.Partition{Tasks: len(members), Share: share})
	}
}
