package main

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"spillway/internal/calibrate"
)

// medianOfThree is the variance of the median of three runs, where one run has a variance of 1.
const medianOfThree = 0.449

// A sample is some measurements of one thing.
type sample []float64

// median is NaN of none, so that an empty sample meets no limit.
func (s sample) median() float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return calibrate.Median(s)
}

// medianError is the median's standard error, by the bootstrap.
func (s sample) medianError() float64 {
	const draws = 2000
	random, medians, drawn := rand.New(rand.NewPCG(1, 1)), make([]float64, draws), make(sample, len(s))
	for i := range medians {
		for j := range drawn {
			drawn[j] = s[random.IntN(len(s))]
		}
		medians[i] = drawn.median()
	}
	return stat.StdDev(medians, nil)
}

func (s sample) logVariance() float64 {
	logs := make([]float64, len(s))
	for i, v := range s {
		logs[i] = math.Log(v)
	}
	return stat.Variance(logs, nil)
}

// off is the error of a prediction, as a share of the measurement.
func off(predicted, measured float64) float64 { return math.Abs(predicted/measured - 1) }
