package infer

import (
	"cmp"
	"slices"
	"sort"

	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model"
)

// An item is a task to be grouped. Tasks of different classes are kept apart.
type item struct {
	task  *runs.Task
	size  float64
	class int
}

// group divides tasks into at most so many groups, largest first. The largest
// task stays alone. A group errs most under settings that make only some of its tasks
// spill again. Giving each group about the same share of the data bounds that error.
func group(items []item, most int) [][]*runs.Task {
	slices.SortStableFunc(items, func(a, b item) int {
		return cmp.Or(cmp.Compare(b.class, a.class), cmp.Compare(b.size, a.size))
	})
	var tasks []*runs.Task
	total := 0.0
	for _, it := range items {
		tasks, total = append(tasks, it.task), total+it.size
	}
	const steps = 1 << 14
	byClass := len(cuts(items, total, 1, true)) <= most
	least := sort.Search(steps, func(i int) bool { return len(cuts(items, total, float64(i)/steps, byClass)) <= most })

	var groups [][]*runs.Task
	start := 0
	for _, end := range cuts(items, total, float64(least)/steps, byClass) {
		groups, start = append(groups, tasks[start:end]), end
	}
	return groups
}

// cuts returns where each group ends. A group takes tasks until it holds more
// than its share, and then only tasks of almost the size of its first.
// When some of a group's tasks spill twice, all larger tasks do too, so its error matters
// less. The share is therefore taken of the total plus those larger tasks.
func cuts(items []item, total, share float64, byClass bool) []int {
	const asGoodAsEqual = 0.999
	var ends []int
	first, held := 0, 0.0
	for i, it := range items {
		full := held+it.size > share*total && it.size < asGoodAsEqual*items[first].size
		if i == 1 || i > 1 && (full || byClass && it.class != items[first].class) {
			ends, first, total, held = append(ends, i), i, total+held, 0
		}
		held += it.size
	}
	return append(ends, len(items))
}

// reducerGroups is fewer than a file may hold, since a sweep's time grows with them,
// and reducers' merges vary too much between runs for more groups to help.
const reducerGroups = 16

// readPartitions finds the skew among the reducers, where all of them are known.
func (im *importer) readPartitions() {
	tasks := im.run.ReduceTasks
	items, total := make([]item, len(tasks)), 0.0
	for i := range tasks {
		items[i] = item{task: &tasks[i], size: tasks[i].Counters.Float(runs.ReduceInputRecords)}
		total += items[i].size
	}
	if total == 0 || len(tasks) != im.job.FittedAt.Reducers {
		return
	}
	im.reduceMembers = group(items, reducerGroups)
	for _, members := range im.reduceMembers {
		records := 0.0
		for _, t := range members {
			records += t.Counters.Float(runs.ReduceInputRecords)
		}
		share := units.RoundTo(records/total/float64(len(members)), 10)
		im.job.Partitions = append(im.job.Partitions, model.Partition{Tasks: len(members), Share: share})
	}
}
