package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"spillway/internal/units"
	"spillway/model/setting"
)

// The limits of a grid.
const (
	maxPoints     = 2e9
	maxAxisValues = 100_000
)

// An Axis is the values that one setting takes.
type Axis struct {
	Key    setting.Key
	Values []float64
}

// A Grid is every combination of its axes' values. Its points are numbered with
// the last axis changing fastest.
type Grid []Axis

// ParseAxis reads KEY=a,b,c or KEY=LO:HI[:STEP]. The step defaults to 1, or to
// 0.01 for a share.
func ParseAxis(spec string) (Axis, error) {
	name, list, _ := strings.Cut(spec, "=")
	k, err := setting.LookupKey(name)
	if err != nil {
		return Axis{}, err
	}
	axis := Axis{Key: k}
	if strings.TrimSpace(list) == "" {
		return axis, fmt.Errorf("the axis %s has no values; write it like %[1]s=64:512:64 or %[1]s=64,128,256",
			strings.TrimSpace(name))
	}
	for item := range strings.SplitSeq(list, ",") {
		values, err := parseRange(k, strings.Split(item, ":"))
		if err != nil {
			return axis, fmt.Errorf("%w (in an axis, commas separate values, so write decimals with a point)", err)
		}
		axis.Values = append(axis.Values, values...)
		if len(axis.Values) > maxAxisValues {
			return axis, fmt.Errorf("the axis %s has more than %d values; give fewer", k, maxAxisValues)
		}
	}
	return axis, nil
}

func parseRange(k setting.Key, parts []string) ([]float64, error) {
	low, err := k.Parse(parts[0])
	if err != nil || len(parts) == 1 {
		return []float64{low}, err
	}
	high, err := k.Parse(parts[1])
	if err != nil {
		return nil, err
	}
	unit, step := k.Param().Unit, 1.0
	if unit == setting.Fraction {
		step = 0.01
	}
	if len(parts) > 2 {
		if step, err = unit.Parse(parts[2]); err != nil {
			return nil, fmt.Errorf("the step of %s: %w", k, err)
		}
	}
	if len(parts) > 3 || high < low || step <= 0 {
		return nil, fmt.Errorf("%s=%s is not a range; write LO:HI or LO:HI:STEP, rising", k, strings.Join(parts, ":"))
	}
	const rounding = 1e-9
	count := math.Floor((high-low)/step+rounding) + 1
	if count > maxAxisValues {
		return nil, fmt.Errorf("%s=%s has %.0f values, and an axis may have %d; give a larger step",
			k, strings.Join(parts, ":"), count, maxAxisValues)
	}
	values := make([]float64, int(count))
	for i := range values {
		values[i] = min(high, units.RoundTo(low+float64(i)*step, 14))
	}
	return values, nil
}

// sorted returns the grid in walking order, from the costliest setting to change to the
// cheapest, with each axis rising and without repeats.
func (g Grid) sorted() Grid {
	sorted := make(Grid, len(g))
	for i, axis := range g {
		sorted[i] = axis.With()
	}
	slices.SortFunc(sorted, func(a, b Axis) int {
		return cmp.Or(cmp.Compare(a.Key.Param().Stage, b.Key.Param().Stage),
			(reducersOwn&setting.Keys(a.Key)).Len()-(reducersOwn&setting.Keys(b.Key)).Len(),
			cmp.Compare(a.Key, b.Key))
	})
	return sorted
}

// reducersOwn are the settings that only the reducers' safety depends on. They come last in their stage.
var reducersOwn = setting.Reduce.Memory() | setting.Reduce.Buffers()

// With returns the axis with more values, rising and without repeats.
func (a Axis) With(values ...float64) Axis {
	all := slices.Concat(a.Values, values)
	slices.Sort(all)
	return Axis{a.Key, slices.Compact(all)}
}

func (g Grid) check() error {
	var seen setting.KeySet
	for _, axis := range g {
		if seen.Has(axis.Key) || len(axis.Values) == 0 {
			return fmt.Errorf("%s must be on one axis, with at least one value; join its values with commas", axis.Key)
		}
		seen.Add(axis.Key)
	}
	if g.Size() > maxPoints {
		return fmt.Errorf("the grid has %s points, and the limit is %s; give its longest axis a larger step, "+
			"or sweep maps and reducers apart",
			units.FormatCount(g.Size()), units.FormatCount(maxPoints))
	}
	return nil
}

// Size returns the number of points. It is a float, since a product may overflow.
func (g Grid) Size() float64 {
	size := 1.0
	for _, axis := range g {
		size *= float64(len(axis.Values))
	}
	return size
}

// outerAxes returns how many of the first axes to split a search by. Each of their combinations is a piece
// of work for one worker. Once there are a few, it stops at the merge's axes, whose values a walker can skip.
func (g Grid) outerAxes() (n int) {
	const enough, few = 1024, 32
	for n < len(g) && g[:n].Size() < enough && (g[:n].Size() < few || g[n].Key.Param().Stage != setting.MergeStage) {
		n++
	}
	return n
}

// tail returns the level from which all axes are of some kind, and have at most mostChecks points.
func (g Grid) tail(ofKind func(setting.Key) bool) int {
	level := len(g)
	for level > 0 && ofKind(g[level-1].Key) && g[level-1:].Size() <= mostChecks {
		level--
	}
	return level
}

// Keys returns the settings that the grid varies.
func (g Grid) Keys() (keys setting.KeySet) {
	for _, axis := range g {
		keys.Add(axis.Key)
	}
	return keys
}

// Axis returns the axis of a key, if there is one.
func (g Grid) Axis(k setting.Key) (Axis, bool) {
	i := slices.IndexFunc(g, func(a Axis) bool { return a.Key == k })
	if i < 0 {
		return Axis{Key: k}, false
	}
	return g[i], true
}

// At returns base with the values of one point.
func (g Grid) At(index int64, base setting.Settings) setting.Settings {
	for _, axis := range slices.Backward(g) {
		n := int64(len(axis.Values))
		base.Set(axis.Key, axis.Values[index%n])
		index /= n
	}
	return base
}

// Points returns base with the values of each point. The grid must be small.
func (g Grid) Points(base setting.Settings) []setting.Settings {
	points := make([]setting.Settings, int(g.Size()))
	for i := range points {
		points[i] = g.At(int64(i), base)
	}
	return points
}

// Thinned keeps at most n of an axis's values, evenly spread, and always both ends.
func (a Axis) Thinned(n int) Axis {
	if len(a.Values) <= n {
		return a
	}
	kept := Axis{Key: a.Key}
	for i := range n {
		// Squares put more of them at the low end, as a chart's logarithmic scale does.
		place := math.Pow(float64(i)/float64(n-1), 2)
		kept.Values = append(kept.Values, a.Values[int(place*float64(len(a.Values)-1))])
	}
	return kept.With()
}
