package sweep

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spillway/model"
)

func drawJob(t *rapid.T) *model.Job {
	job := &model.Job{
		Hadoop:        model.Version(rapid.IntRange(1, 3).Draw(t, "hadoop")),
		Ran:           model.Defaults(model.Hadoop3),
		Costs:         model.DefaultCosts(),
		Hardware:      rapid.SampledFrom(model.Profiles()).Draw(t, "hardware"),
		CompressRatio: rapid.SampledFrom([]float64{0, 0.3}).Draw(t, "ratio"),
		OutputRatio:   1,
		Memory:        model.Memory{MapperMB: rapid.IntRange(16, 700).Draw(t, "mapper"), ReducerMB: rapid.IntRange(0, 800).Draw(t, "reducer")},
		Keys: model.KeyCurve{
			Scale: rapid.Float64Range(10, 1e7).Draw(t, "scale"), Exponent: rapid.Float64Range(-5, 0.9).Draw(t, "exponent"),
			Unevenness: rapid.SampledFrom([]float64{0, 0.4}).Draw(t, "unevenness"), InReducers: rapid.Bool().Draw(t, "oldAPI"),
		},
	}
	job.Ran.Combiner, job.Ran.Reducers = rapid.Bool().Draw(t, "combiner"), rapid.IntRange(2, 40).Draw(t, "reducers")
	job.Partitions = []model.Partition{{Tasks: 1, Share: 0.6}, {Tasks: job.Ran.Reducers - 1, Share: 0.4 / float64(job.Ran.Reducers-1)}}
	for range rapid.IntRange(1, 4).Draw(t, "groups") {
		records := float64(rapid.IntRange(1, 300).Draw(t, "records")) * 1e5
		bytes := records * float64(rapid.IntRange(8, 400).Draw(t, "width"))
		job.Maps = append(job.Maps, model.MapGroup{Tasks: rapid.IntRange(1, 200).Draw(t, "tasks"), InputBytes: bytes, InputRecords: records, Records: records, Bytes: bytes})
	}
	if rapid.Bool().Draw(t, "cluster") {
		job.Cluster = model.Cluster{Nodes: rapid.IntRange(1, 20).Draw(t, "nodes"), NodeMemoryMB: 8192, Cores: 6, OverheadSeconds: 5}
	}
	return job
}

func drawGrid(t *rapid.T) (grid Grid) {
	axes := Grid{
		{model.SortMB, []float64{1, 7, 30, 100, 250, 500, 900}},
		{model.SortFactor, []float64{2, 3, 5, 10, 20, 40, 90, 200, 400, 600}},
		{model.MinSpills, []float64{1, 3, 5, 10, 1000}},
		{model.SpillPercent, []float64{0.3, 0.5, 0.8, 1}},
		{model.Combiner, []float64{0, 1}},
		{model.Compress, []float64{0, 1}},
		{model.Reducers, []float64{1, 2, 30}},
		{model.SplitBytes, []float64{0, 256 * model.MiB}},
		{model.MapContainerMB, []float64{512, 1024, 3072, 9000}},
		{model.MapHeapMB, []float64{300, 820}},
		{model.ReduceContainerMB, []float64{512, 1024, 2048}},
		{model.ShuffleBuffer, []float64{0.1, 0.7, 0.9}},
		{model.ShuffleSingle, []float64{0.01, 0.25, 0.7}},
		{model.ReduceBuffer, []float64{0, 0.6}},
		{model.SlowStart, []float64{0, 1}},
	}
	// The factor and minspills are where the walk leaps, so most grids have them.
	for i, axis := range axes {
		if rare := rapid.IntRange(0, 3).Draw(t, "has") == 3; grid.Size() < 400 && rare != (i < 3) {
			values := rapid.SliceOfNDistinct(rapid.SampledFrom(axis.Values), 2, 7, rapid.ID).Draw(t, axis.Key.Param().Short)
			grid = append(grid, Axis{axis.Key, values})
		}
	}
	if grid == nil {
		return axes[:1]
	}
	return grid
}

func drawProblem(t *rapid.T) Problem {
	p := Problem{Job: drawJob(t), Grid: drawGrid(t), Objective: rapid.SampledFrom([]Objective{Auto, MapTime, MemoryTime, Disk}).Draw(t, "objective")}
	if p.Objective != MemoryTime && rapid.IntRange(0, 9).Draw(t, "formulas") == 9 {
		p.Job.Formulas, p.Job.Cluster = model.ReportFormulas, model.Cluster{}
	}
	return p
}

// predictAt is the plain way to a point: the public Predict, from scratch.
func predictAt(p Problem, grid Grid, index int64, base model.Settings) *model.Prediction {
	s := grid.At(index, base)
	p.Job.FitHeaps(&s, model.Heaps&^(p.Grid.Keys()|grid.Keys()))
	return p.Job.Predict(s)
}

func plainSearch(p Problem, grid Grid, objective Objective) (tally Tally, best *Point, front []Point) {
	var points []Point
	for index := range int64(grid.Size()) {
		got := predictAt(p, grid, index, p.Job.Ran)
		tally[got.Hazard]++
		adviceOnly := got.Settings.Combiner != p.Job.Ran.Combiner || got.Settings.Compress && p.Job.CompressRatio == 0
		if got.Hazard == model.Safe && !adviceOnly {
			points = append(points, Point{got.Settings, objective.Cost(&got.Score), got.JobSeconds, got.MBSeconds})
		}
	}
	if len(points) == 0 {
		return tally, nil, nil
	}
	best = new(slices.MinFunc(points, func(a, b Point) int { return cmp.Compare(a.Cost, b.Cost) }))
	if !p.Job.Cluster.Known() || objective == MapTime {
		return tally, best, nil
	}
	slices.SortStableFunc(points, func(a, b Point) int {
		return cmp.Or(cmp.Compare(a.JobSeconds, b.JobSeconds), cmp.Compare(a.MBSeconds, b.MBSeconds))
	})
	for _, point := range points {
		if len(front) == 0 || point.MBSeconds < front[len(front)-1].MBSeconds {
			front = append(front, point)
		}
	}
	return tally, best, front
}

func TestSearchEqualsAPlainLoop(t *testing.T) {
	leapt := false
	rapid.Check(t, func(rt *rapid.T) {
		p := drawProblem(rt)
		got, err := Pool{Workers: rapid.IntRange(1, 7).Draw(rt, "workers")}.Search(t.Context(), p)
		if err != nil {
			rt.Fatal(err)
		}
		tally, best, front := plainSearch(p, got.Grid, got.Objective)
		if got.Tally != tally || !slices.Equal(got.Front, front) {
			rt.Fatalf("tally %v, want %v\nfront %v\n want %v", got.Tally, tally, got.Front, front)
		}
		if (best == nil) != (got.Best == nil) || best != nil && (got.Best.Settings != best.Settings || got.Best.Cost != best.Cost) {
			rt.Fatalf("best %+v\nwant %+v", got.Best, best)
		}
		leapt = leapt || got.Evaluations < tally.Points()
	})
	if !leapt {
		t.Error("no search leapt over a point, so leaping went untested")
	}
}

func TestSurfaceEqualsAPlainLoop(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p := drawProblem(rt)
		if len(p.Grid) < 2 {
			rt.Skip()
		}
		pool, axes := Pool{Workers: rapid.IntRange(1, 7).Draw(rt, "workers")}, rapid.Permutation(p.Grid).Draw(rt, "axes")
		r, err := pool.Recommend(t.Context(), p)
		if err != nil {
			rt.Fatal(err)
		}
		surface, err := pool.Surface(t.Context(), r, axes[0].Key, axes[1].Key)
		if err != nil {
			rt.Fatal(err)
		}
		for index, got := range surface.Cells {
			want := predictAt(p, Grid{surface.Y, surface.X}, int64(index), r.Centre().Settings)
			if got.Hazard != want.Hazard || got.Hazard == model.Safe && got != (Cell{r.Objective.Cost(&want.Score), model.Safe, want.Spills, want.MergeRounds}) {
				rt.Fatalf("cell %d is %+v, want %+v", index, got, want.Score)
			}
		}
	})
}
