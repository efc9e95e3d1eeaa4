package infer

import (
	"cmp"
	"slices"
	"sort"
)

// An occupancy is how much of something is held over time, such as a node's memory.
type occupancy []step

// A step is an amount taken or given back at some time. Once the occupancy is closed, it is
// the amount held from then on, with the integral of all before.
type step struct {
	millis   int64
	amount   int
	integral float64
}

func (o *occupancy) hold(fromMillis, untilMillis int64, amount int) {
	if untilMillis > fromMillis {
		*o = append(*o, step{millis: fromMillis, amount: amount}, step{millis: untilMillis, amount: -amount})
	}
}

// close ends the holding, and returns the most that was held at once.
func (o occupancy) close() (peak int) {
	slices.SortFunc(o, func(a, b step) int {
		return cmp.Or(cmp.Compare(a.millis, b.millis), cmp.Compare(a.amount, b.amount))
	})
	for i := range o {
		if i > 0 {
			o[i].amount += o[i-1].amount
			o[i].integral = o[i-1].until(o[i].millis)
		}
		peak = max(peak, o[i].amount)
	}
	return peak
}

func (s *step) until(millis int64) float64 {
	return s.integral + float64(s.amount)*float64(millis-s.millis)
}

// mean returns what was held on average between two times, and at least 1.
func (o occupancy) mean(fromMillis, untilMillis int64) float64 {
	integral := func(millis int64) float64 {
		after := sort.Search(len(o), func(i int) bool { return o[i].millis >= millis })
		if after == 0 {
			return 0
		}
		return o[after-1].until(millis)
	}
	return max(1, (integral(untilMillis)-integral(fromMillis))/float64(max(1, untilMillis-fromMillis)))
}
