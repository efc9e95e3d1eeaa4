package calibrate

import (
	"math"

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

// Keys fits a curve to the counts. Two exact counts determine it; with fewer it
// leans to a vocabulary that grows as the square root of the text.
func Keys(counts []KeyCount) model.KeyCurve {
	const exactDeviation, roughDeviation = 1e-4, 0.1
	// x is ln t and ln(1 − d), so that any x is a valid curve.
	curve := func(x []float64) model.KeyCurve {
		return model.KeyCurve{Scale: math.Exp(min(max(x[0], -300), 60)), Exponent: 1 - math.Exp(min(max(x[1], -9), 6))}
	}
	solve := func(priors []Prior, deviation float64) []float64 {
		return Solve(priors, func(x []float64) []float64 {
			c := curve(x)
			residuals := make([]float64, len(counts))
			for i, count := range counts {
				left := 0.0
				for _, b := range count.Batches {
					left += float64(b.Count) * c.Distinct(b.Records)
				}
				residuals[i] = math.Log(left/count.Left) / deviation
				if count.Rough {
					residuals[i] *= deviation / roughDeviation
				}
			}
			return residuals
		})
	}
	// Exact counts make a narrow, bent valley. A loose fit first finds its floor.
	priors := []Prior{{math.Log(meanLeft(counts[0])), 100}, {math.Log(0.5), 10}}
	x := solve(priors, 0.01)
	priors[0].Mean, priors[1].Mean = x[0], x[1]
	return curve(solve(priors, exactDeviation))
}

func meanLeft(count KeyCount) float64 {
	batches := 0
	for _, b := range count.Batches {
		batches += b.Count
	}
	return count.Left / float64(batches)
}
