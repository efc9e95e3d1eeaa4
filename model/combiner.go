package model

import (
	"math"
	"slices"
)

// A KeyCurve says how many distinct keys there are among n map output records,
// which is how many records a combiner leaves of them:
//
//	G(n) = (t/d) · ((1 + n/t)^d − 1)
//	D(n) = V · (1 − e^(−G(n)/V))
//
// An exponent d between 0 and 1 is a vocabulary that keeps growing, until it nears V.
// Far below 0 it is a fixed set of t/|d| equally likely keys.
type KeyCurve struct {
	Scale      float64 // t: below about this many records, nearly every key is new
	Exponent   float64 // d < 1
	Vocabulary float64 // V; 0 for no bound

	// Seen corrects the formula to what runs have shown. It is in the order of Records.
	Seen []KeyPoint

	// Widening is how much wider combined records are than the mapper's, as a
	// share, for each factor of e in the records combined: rare keys are longer.
	Widening float64

	// Unevenness is how far the leaner half of a task's combined spills falls short
	// of their mean, as a share. Real keys are not evenly mixed, and a merge takes
	// the smallest files first. Seen overrules it.
	Unevenness float64

	// InReducers is set for a combiner of the old API, which Hadoop also runs
	// when a reducer merges fetched outputs in memory.
	InReducers bool
}

// A KeyPoint is what a run showed of batches of some number of records.
type KeyPoint struct {
	Records    float64
	Ratio      float64 // of their distinct keys to the formula's
	Unevenness float64
}

// At interpolates between the points seen, by the logarithm of the records. Beyond them
// the nearest holds.
func (c *KeyCurve) At(records float64) KeyPoint {
	next := slices.IndexFunc(c.Seen, func(p KeyPoint) bool { return p.Records >= records })
	switch {
	case len(c.Seen) == 0:
		return KeyPoint{records, 1, c.Unevenness}
	case next < 0:
		return c.Seen[len(c.Seen)-1]
	case next == 0:
		return c.Seen[0]
	}
	a, b := c.Seen[next-1], c.Seen[next]
	way := math.Log(records/a.Records) / math.Log(b.Records/a.Records)
	return KeyPoint{records, a.Ratio + way*(b.Ratio-a.Ratio), a.Unevenness + way*(b.Unevenness-a.Unevenness)}
}

// FixedKeys returns the curve of a number of equally likely keys.
func FixedKeys(keys float64) KeyCurve {
	const steep = 100 // D(n) tends to keys·(1 − e^(−n/keys)) as d falls
	return KeyCurve{Scale: keys * steep, Exponent: -steep}
}

// GrowingKeys returns the curve of a vocabulary like that of text, where ten times the records have
// seven times the keys. It passes through the given point.
func GrowingKeys(records, keys float64) KeyCurve {
	const exponent, steps = 0.83, 40
	c := KeyCurve{Scale: keys, Exponent: exponent}
	for range steps { // D(n) grows more slowly than t, so this converges
		c.Scale *= math.Pow(keys/c.Distinct(records), 1/(1-exponent))
	}
	return c
}

// Known reports whether the job has a curve.
func (c *KeyCurve) Known() bool { return c.Scale > 0 }

// Distinct returns D(n), at least one key and at most n. Without a curve every
// key is distinct.
func (c *KeyCurve) Distinct(records float64) float64 {
	if !c.Known() {
		return records
	}
	growth := math.Log1p(records / c.Scale)
	if c.Exponent != 0 { // at 0 the formula's limit is t·ln(1 + n/t)
		growth = math.Expm1(c.Exponent*growth) / c.Exponent
	}
	keys := c.Scale * growth
	if c.Vocabulary > 0 {
		keys = -c.Vocabulary * math.Expm1(-keys/c.Vocabulary)
	}
	return min(records, max(1, keys*c.At(records).Ratio))
}

// widthFactor is the width of a record combined from n, over the mapper's width.
func (c *KeyCurve) widthFactor(records float64) float64 {
	const narrowest = 0.01
	if c.Widening == 0 {
		return 1
	}
	return max(narrowest, 1+c.Widening*math.Log(max(1, records)))
}
