package calibrate_test

import (
	"fmt"

	"spillway/internal/calibrate"
	"spillway/model"
)

// Ten spills of 100,000 records left 300,000 in all, and merging them left 120,000.
func ExampleKeys() {
	curve := calibrate.Keys([]calibrate.KeyCount{
		{Batches: []model.SpillRun{{Count: 10, Records: 100_000}}, Left: 300_000},
		{Batches: []model.SpillRun{{Count: 1, Records: 1_000_000}}, Left: 120_000},
	}, calibrate.Words)
	fmt.Printf("%.0f and %.0f keys\n", curve.Distinct(100_000), curve.Distinct(1_000_000))
	// Output: 30000 and 120000 keys
}

// The data fixes the first parameter. The second stays at its prior.
func ExampleSolve() {
	x, _ := calibrate.Solve([]calibrate.Prior{{Mean: 1, Deviation: 10}, {Mean: 7, Deviation: 10}},
		func(x []float64) []float64 {
			return []float64{(x[0]*x[0] - 9) / 0.001}
		})
	fmt.Printf("%.3f\n", x)
	// Output: [3.000 7.000]
}
