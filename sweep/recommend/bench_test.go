package recommend_test

import (
	"fmt"
	"math"
	"runtime"
	"testing"

	"spillway/model/memory"
	"spillway/sweep"
	"spillway/sweep/internal/sweeptest"
	"spillway/sweep/recommend"
)

// oneGroup has 10 GB of output a map, a combiner, and heap for every buffer.
func oneGroup(t testing.TB) sweep.Problem {
	return sweeptest.Parse(t, `
settings: {reducers: 50, map-container: 6g}
maps: {tasks: 100, records: 100000000, record_size: 100}
combiner: {scale: 2000, exponent: 0.8}
memory: {mapper: 200, reducer: 200}`)
}

// skewed has 10,000 tasks in 64 groups, from 10 GB of output down to 10 MB.
func skewed(t testing.TB) sweep.Problem {
	p := oneGroup(t)
	job := p.Job
	largest, left := job.Maps[0], 10_000
	job.Maps = nil
	for i := range 64 {
		tasks := min(left, 1+5*i)
		job.Maps, left = append(job.Maps, largest.Resized(tasks, math.Pow(0.001, float64(i)/63))), left-tasks
	}
	job.Maps[63].Tasks += left
	return p
}

// BenchmarkFullGrid covers 261 million points. Its baseline, plain-loop, calls
// Predict on points spread evenly over the same grid.
func BenchmarkFullGrid(b *testing.B) {
	for _, c := range []struct {
		name string
		p    sweep.Problem
	}{{"one-group", oneGroup(b)}, {"skewed", skewed(b)}} {
		p := c.p
		p.Grid = sweeptest.Grid(b,
			"buffer=1:2047", "factor=2:256", "threshold=0.5:0.99", "combiner=true,false", "minspills=1,3,5,10,1000")
		b.Run(c.name+"/plain-loop", func(b *testing.B) {
			const stride = 1_000_003 // a prime, so every axis is sampled
			for index := int64(0); b.Loop(); index = (index + stride) % int64(p.Grid.Size()) {
				p.Job.Predict(p.Grid.At(index, p.Memory.Current))
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "points/s")
		})
		for workers := 1; workers <= 2; workers++ {
			b.Run(fmt.Sprintf("%s/workers=%d", c.name, workers), func(b *testing.B) {
				benchmarkRecommend(b, sweep.Pool{Workers: workers}, p)
			})
		}
	}
}

func benchmarkRecommend(b *testing.B, pool sweep.Pool, p sweep.Problem) {
	var r *recommend.Result
	var err error
	for b.Loop() {
		if r, err = recommend.Settings(b.Context(), pool, p); err != nil {
			b.Fatal(err)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(r.Tally.Points())*float64(b.N)/b.Elapsed().Seconds(), "points/s")
	b.ReportMetric(float64(r.Tally.Points()-r.Tally[memory.Safe]), "unsafe")
	b.ReportMetric(float64(r.Evaluations), "evaluations")
	b.ReportMetric(float64(stats.Sys)/1e6, "MB")
}
