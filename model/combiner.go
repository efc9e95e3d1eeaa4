package model

import "math"

// A KeyCurve says how many distinct keys there are among n map output records,
// which is how many records a combiner leaves of them:
//
//	D(n) = (t/d) · ((1 + n/t)^d − 1)
//
// An exponent d between 0 and 1 is a vocabulary that keeps growing; far below 0
// it is a fixed set of t/|d| keys.
type KeyCurve struct {
	Scale    float64 // t: below about this many records, nearly every key is new
	Exponent float64 // d < 1

	// Widening is how much wider combined records are than the mapper's, as a
	// share, for each factor of e in the records combined: rare keys are longer.
	Widening float64

	// Unevenness is how far the leaner half of a task's combined spills falls short
	// of their mean, as a share. Real keys are not evenly mixed, and a merge takes
	// the smallest files first.
	Unevenness float64

	// InReducers is set for a combiner of the old API, which Hadoop also runs
	// when a reducer merges fetched outputs in memory.
	InReducers bool
}

// FixedKeys returns the curve of a number of equally likely keys.
func FixedKeys(keys float64) KeyCurve {
	const steep = 100 // D(n) tends to keys·(1 − e^(−n/keys)) as d falls
	return KeyCurve{Scale: keys * steep, Exponent: -steep}
}

// Known reports whether the job has a curve.
func (c KeyCurve) Known() bool { return c.Scale > 0 }

// Distinct returns D(n), at least one key and at most n. Without a curve every
// key is distinct.
func (c KeyCurve) Distinct(records float64) float64 {
	if !c.Known() {
		return records
	}
	growth := math.Log1p(records / c.Scale)
	if c.Exponent != 0 { // at 0 the formula's limit is t·ln(1 + n/t)
		growth = math.Expm1(c.Exponent*growth) / c.Exponent
	}
	return min(records, max(1, c.Scale*growth))
}

// widthFactor is the width of a record combined from n, over the mapper's width.
func (c KeyCurve) widthFactor(records float64) float64 {
	const narrowest = 0.01
	return max(narrowest, 1+c.Widening*math.Log(max(1, records)))
}
