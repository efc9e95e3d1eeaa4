package rig

import (
	"hash/crc32"
	"math"
	"math/rand/v2"

	"spillway/model/setting"
)

// An axis is the range over which a design varies one setting.
type axis struct {
	key    setting.Key
	lo, hi float64
}

var (
	mapAxes = []axis{
		{setting.SortMB, 8, 500},
		{setting.SpillPercent, 0.5, 0.99},
		{setting.SortFactor, 3, 100},
	}
	// The shuffle buffer stays under Hadoop's default, above which reducers
	// run out of memory, and the single share under the merge share, as it must.
	reduceAxes = []axis{
		{setting.SortFactor, 3, 100},
		{setting.ShuffleBuffer, 0.1, 0.7},
		{setting.ShuffleMerge, 0.35, 0.95},
		{setting.ShuffleSingle, 0.05, 0.3},
		{setting.ReduceBuffer, 0, 0.9},
	}
)

// Design returns n configurations for w as a Latin hypercube: each setting's range
// is cut into n strata, and each stratum is used once.
func Design(w Workload, n int, seed uint64) []setting.Overrides {
	axes := mapAxes
	if w.ReduceSide {
		axes = reduceAxes
	}
	r := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(w.Name)))))
	design := make([]setting.Overrides, n)
	for _, a := range axes {
		for i, stratum := range r.Perm(n) {
			design[i].Set(a.key, a.at((float64(stratum)+r.Float64())/float64(n)))
		}
	}
	return design
}

// at returns the value a share t of the way along the axis. Sizes and counts are
// spaced by ratio, since that is how spills and passes respond to them.
func (a axis) at(t float64) float64 {
	if a.key.Param().Unit == setting.Fraction {
		return math.Round(100*(a.lo+t*(a.hi-a.lo))) / 100
	}
	return math.Round(a.lo * math.Pow(a.hi/a.lo, t))
}
