// Package calibrate fits the model's free parameters to observed runs.
//
// [Keys] fits the combiner's curve to counters, and [Times] fits the cost factors
// to task times. Both pose a small least-squares problem in logarithms, which
// keeps every parameter positive, and add a prior for each parameter, which holds
// it at its default where the runs say nothing. [Solve] is that common step.
package calibrate

import (
	"slices"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Prior is what is believed of a parameter before any run.
type Prior struct{ Mean, Deviation float64 }

// Solve returns the x that minimises this sum, and the sum:
//
//	Σ residuals(x)² + Σ ((x − mean) ÷ deviation)²
//
// by Levenberg and Marquardt's method, starting from the means. The residuals
// must be in standard deviations, and as many on every call.
func Solve(priors []Prior, residuals func(x []float64) []float64) (x []float64, squares float64) {
	const (
		maxSteps   = 100
		maxDamping = 1e9
		converged  = 1e-4 // relative fall in the sum of squares; far less than one run's noise could tell
	)
	all := func(x []float64) []float64 {
		r := residuals(x)
		for i, p := range priors {
			r = append(r, (x[i]-p.Mean)/p.Deviation)
		}
		return r
	}
	x = make([]float64, len(priors))
	for i, p := range priors {
		x[i] = p.Mean
	}
	r := all(x)
	jacobian := mat.NewDense(len(r), len(x), nil)
	damping := 1.0
	for range maxSteps {
		fd.Jacobian(jacobian, func(dst, x []float64) { copy(dst, all(x)) }, x,
			&fd.JacobianSettings{OriginValue: r, Step: 1e-6})
		before := floats.Dot(r, r)
		for ; damping < maxDamping; damping *= 8 {
			next := dampedStep(x, r, jacobian, damping)
			if nextR := all(next); floats.Dot(nextR, nextR) < before {
				x, r, damping = next, nextR, damping/8
				break
			}
		}
		if floats.Dot(r, r) >= before*(1-converged) {
			break
		}
	}
	return x, floats.Dot(r, r)
}

// dampedStep returns x − (JᵀJ + damping·I)⁻¹ Jᵀr, or x where that has no solution.
func dampedStep(x, r []float64, jacobian *mat.Dense, damping float64) []float64 {
	var normal mat.Dense
	normal.Mul(jacobian.T(), jacobian)
	for i := range x {
		normal.Set(i, i, normal.At(i, i)+damping)
	}
	var gradient, step mat.VecDense
	gradient.MulVec(jacobian.T(), mat.NewVecDense(len(r), r))
	next := slices.Clone(x)
	if step.SolveVec(&normal, &gradient) == nil {
		floats.Sub(next, step.RawVector().Data)
	}
	return next
}

// Median returns the middle value, or the mean of the two in the middle. It is 0 of none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
