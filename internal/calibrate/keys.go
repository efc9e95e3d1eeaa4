package calibrate

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"spillway/model"
)

// A KeyCount says how many records a combiner left of some batches in all:
//
//	Σ count · D(records) = Left
type KeyCount struct {
	Batches []model.SpillRun
	Left    float64
	// Rough marks a count that may be of something else, such as reducers' groups.
	// It only shapes what the exact ones leave open.
	Rough bool
}

// logError is the logarithm of what a curve leaves of the batches, over what was left.
func (count *KeyCount) logError(c *model.KeyCurve) float64 {
	left := 0.0
	for _, b := range count.Batches {
		left += float64(b.Count) * c.Distinct(b.Records)
	}
	return math.Log(left / count.Left)
}

// typicalRecords returns the size of the batch that the mean record was in.
func (count *KeyCount) typicalRecords() float64 {
	var sizes, records []float64
	for _, b := range count.Batches {
		sizes, records = append(sizes, b.Records), append(records, float64(b.Count)*b.Records)
	}
	return stat.GeometricMean(sizes, records)
}

func (count *KeyCount) meanLeft() float64 {
	batches := 0
	for _, b := range count.Batches {
		batches += b.Count
	}
	return count.Left / float64(batches)
}

// A KeyKind chooses the priors of a curve, which shape it where the counts do not.
type KeyKind uint8

// Words differ in length, and rare ones are longer. Identifiers may be anything.
const (
	Identifiers KeyKind = iota
	Words
)

// keyPriors has the priors of ln t and ln(1 − d), and of ln V above the most keys seen. In prose, in
// source code and under Zipf's law, the commonest keys repeat within some dozen records, and ten
// times the text has seven times the keys. Words keep coming; identifiers tend to run out.
var keyPriors = [...][3]Prior{
	Identifiers: {{5, 1.5}, {-1.8, 0.3}, {0.5, 1.5}},
	Words:       {{3, 2}, {-1.8, 0.3}, {2.5, 0.7}},
}

// Keys fits a curve that reproduces every exact count. Between and beyond them it is that of
// equally likely keys if they allow that, and else the nearest to its kind's.
func Keys(counts []KeyCount, kind KeyKind) model.KeyCurve {
	most, priors := 0.0, keyPriors[kind]
	for i := range counts {
		most = max(most, counts[i].meanLeft())
	}
	priors[2].Mean += math.Log(most)
	curve, squares := fitCurve(counts, priors[:])

	// Two counts of different sizes fix a curve without a bound, however unlike its kind it is.
	if len(batchPoints(counts)) > 1 || counts[len(counts)-1].Rough {
		const fixedSet, unlikeItsKind = -5, 16
		free, _ := fitCurve(counts, []Prior{{math.Log(most), 100}, {math.Log(0.5), 10}})
		if free.Exponent < fixedSet || squares > unlikeItsKind {
			curve = free
		}
	}
	return throughCounts(curve, counts)
}

// fitCurve takes priors for ln t, ln(1 − d) and, if there is a third, ln V. So any x is a valid curve.
func fitCurve(counts []KeyCount, priors []Prior) (c model.KeyCurve, squares float64) {
	const exactDeviation, roughDeviation = 0.003, 0.02
	curve := func(x []float64) model.KeyCurve {
		c := model.KeyCurve{Scale: math.Exp(min(max(x[0], -300), 60)), Exponent: 1 - math.Exp(min(max(x[1], -9), 6))}
		if len(x) > 2 {
			c.Vocabulary = math.Exp(min(max(x[2], 0), 60))
		}
		return c
	}
	x, squares := Solve(priors, func(x []float64) (residuals []float64) {
		c := curve(x)
		for i := range counts {
			deviation := exactDeviation
			if counts[i].Rough {
				deviation = roughDeviation
			}
			residuals = append(residuals, counts[i].logError(&c)/deviation)
		}
		return residuals
	})
	return curve(x), squares
}

// batchPoints returns a point for each size of batch among the exact counts.
func batchPoints(counts []KeyCount) (points []model.KeyPoint) {
	for i := range counts {
		if !counts[i].Rough {
			points = append(points, model.KeyPoint{Records: math.Round(counts[i].typicalRecords())})
		}
	}
	slices.SortFunc(points, func(a, b model.KeyPoint) int { return cmp.Compare(a.Records, b.Records) })
	const asGoodAsEqual = 1.02
	return slices.CompactFunc(points, func(a, b model.KeyPoint) bool {
		return max(a.Records/b.Records, b.Records/a.Records) < asGoodAsEqual
	})
}

// throughCounts adds a correction at each size of batch, so that the curve reproduces the exact counts.
func throughCounts(c model.KeyCurve, counts []KeyCount) model.KeyCurve {
	c.Seen = batchPoints(counts)
	bend := func(x []float64) (residuals []float64) {
		for i := range x {
			c.Seen[i].Ratio = math.Exp(x[i])
		}
		for i := range counts {
			if !counts[i].Rough {
				residuals = append(residuals, counts[i].logError(&c)/1e-5)
			}
		}
		return residuals
	}
	x, _ := Solve(slices.Repeat([]Prior{{0, 0.1}}, len(c.Seen)), bend)
	bend(x)
	return c
}
