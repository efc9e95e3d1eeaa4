package recommend

import (
	"cmp"
	"math"
	"slices"

	"spillway/model/setting"
)

// A change is how far some settings are from the current ones.
type change struct {
	fragile     bool // under stress it loses more than 3 points of its gain
	keys        int
	containerMB int
	oddValues   int
	bufferMB    int
	tasksMove   float64 // Σ relative moves of the splits and the reducers
	cost        float64
	distance    float64 // Σ relative moves of all settings
}

// compare puts the lesser change first.
func (c *change) compare(d *change) int {
	switch {
	case c.fragile == d.fragile:
	case d.fragile:
		return -1
	default:
		return 1
	}
	if order := cmp.Or(c.keys-d.keys, c.containerMB-d.containerMB, c.oddValues-d.oddValues,
		c.bufferMB-d.bufferMB); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(c.tasksMove, d.tasksMove), cmp.Compare(c.cost, d.cost), cmp.Compare(c.distance, d.distance))
}

// isRound reports whether a person would type the value.
func isRound(k setting.Key, v float64) bool {
	step := 5.0
	switch {
	case k.Param().Unit == setting.Fraction:
		v = math.Round(v*1e6) / 1e4
	case v >= 1000:
		step = 100
	case v >= 100:
		step = 10
	}
	return v == step*math.Round(v/step) || slices.Contains(k.Param().Round, v)
}

// measure fills in how far a point is from the current settings, on some keys.
func (c *change) measure(now, point *setting.Settings, keys setting.KeySet) {
	c.bufferMB, c.containerMB = point.SortMB, point.Task[setting.Map].ContainerMB+point.Task[setting.Reduce].ContainerMB
	for k := range keys.All() {
		if v, was := point.Get(k), now.Get(k); v != was {
			move := math.Abs(v-was) / (math.Abs(v) + math.Abs(was))
			if c.keys, c.distance = c.keys+1, c.distance+move; setting.Tasks.Has(k) {
				c.tasksMove += move
			}
			if !setting.TaskMemory.Has(k) && !isRound(k, v) {
				c.oddValues++
			}
		}
	}
}

// A candidate is a point that may be chosen.
type candidate struct {
	change
	settings setting.Settings
}

// before orders candidates totally, so that the number of workers cannot matter.
func (c *candidate) before(d *candidate) bool {
	if order := c.compare(&d.change); order != 0 {
		return order < 0
	}
	differ := c.settings.Diff(&d.settings)
	return differ != 0 && c.settings.Get(differ.First()) < d.settings.Get(differ.First())
}

// A shortlist holds the candidates that could still be the least change among those as
// good as the best: each is either cheaper than the others or a lesser change.
type shortlist struct {
	highestCost float64
	candidates  []candidate
}

// wants reports whether a point could enter the list.
func (l *shortlist) wants(c *change) bool {
	for i := range l.candidates {
		if rival := &l.candidates[i].change; rival.cost <= c.cost && rival.compare(c) < 0 {
			return false
		}
	}
	return c.cost <= l.highestCost
}

func (l *shortlist) add(c *candidate) {
	for i := range l.candidates {
		if rival := &l.candidates[i]; rival.cost <= c.cost && !c.before(rival) {
			return
		}
	}
	if c.cost <= l.highestCost {
		l.highestCost = min(l.highestCost, c.cost*asGood)
		l.candidates = append(slices.DeleteFunc(l.candidates, func(d candidate) bool {
			return d.cost > l.highestCost || c.cost <= d.cost && c.before(&d)
		}), *c)
	}
}

// leastChange returns the choice, or nil if the list is empty.
func (l *shortlist) leastChange() (least *candidate) {
	for i := range l.candidates {
		if c := &l.candidates[i]; least == nil || c.before(least) {
			least = c
		}
	}
	return least
}
