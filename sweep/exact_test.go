package sweep_test

import (
	"cmp"
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/internal/sweeptest"
)

// sweepable lists the settings from the table itself, so a new row is tested unasked.
func sweepable(v setting.Version) (keys []setting.Key) {
	for k := range setting.AllKeys.All() {
		if k.Param().Stage != setting.ImportStage && k.In(v) {
			keys = append(keys, k)
		}
	}
	return keys
}

func drawProblem(t *rapid.T) sweep.Problem {
	p := sweeptest.Draw(t)
	keys := rapid.SliceOfNDistinct(rapid.SampledFrom(sweepable(p.Job.Hadoop)), 1, 4, rapid.ID).Draw(t, "keys")
	// The factor and minspills are where the walk skips, so most grids have them.
	for _, k := range []setting.Key{setting.SortMB, setting.SortFactor, setting.MinSpills} {
		if !slices.Contains(keys, k) && rapid.IntRange(0, 3).Draw(t, "lacks") < 3 {
			keys = slices.Insert(keys, 0, k)
		}
	}
	for _, k := range keys {
		if values := sweeptest.TrialValues(k); p.Grid.Size() < 400 {
			values = rapid.SliceOfNDistinct(rapid.SampledFrom(values), 2, 7, rapid.ID).Draw(t, k.Param().Short)
			p.Grid = append(p.Grid, sweep.Axis{Key: k, Values: values})
		}
	}
	if p.Objective != sweep.MemoryTime && rapid.IntRange(0, 9).Draw(t, "formulas") == 9 {
		p.Job.Formulas, p.Job.Cluster = model.PaperFormulas, model.Cluster{}
	}
	return p
}

func space(t rapid.TB, p sweep.Problem) *sweep.Space {
	sp, err := p.Space()
	if err != nil {
		t.Fatal(err)
	}
	return sp
}

// plainSearch takes the plain way to each point: the public Predict and Hazard, from scratch.
func plainSearch(sp *sweep.Space) (tally sweep.Tally, best *sweep.Point, front []sweep.Point) {
	var points []sweep.Point
	for index := range int64(sp.Grid.Size()) {
		s, now := sp.At(sp.Grid, index), sp.Base()
		got, hazard := sp.Job.Predict(s), sp.Guard.Hazard(&s)
		tally[hazard]++
		adviceOnly := s.Combiner != now.Combiner || s.Compress && sp.Job.CompressRatio == 0
		if hazard == memory.Safe && !adviceOnly {
			points = append(points, sweep.Point{
				Settings: s, Cost: sp.Objective.Cost(&got.Score), JobSeconds: got.JobSeconds, MBSeconds: got.MBSeconds,
			})
		}
	}
	if len(points) == 0 {
		return tally, nil, nil
	}
	best = new(slices.MinFunc(points, func(a, b sweep.Point) int { return cmp.Compare(a.Cost, b.Cost) }))
	if !sp.Job.Cluster.Known() || sp.Objective == sweep.MapTime {
		return tally, best, nil
	}
	slices.SortStableFunc(points, func(a, b sweep.Point) int {
		return cmp.Or(cmp.Compare(a.JobSeconds, b.JobSeconds), cmp.Compare(a.MBSeconds, b.MBSeconds))
	})
	for _, point := range points {
		if len(front) == 0 || point.MBSeconds < front[len(front)-1].MBSeconds {
			front = append(front, point)
		}
	}
	return tally, best, front
}

// searchEqualsAPlainLoop reports whether the search skipped any point.
func searchEqualsAPlainLoop(t *testing.T, tb rapid.TB, p sweep.Problem, workers int) (skipped bool) {
	got, err := search(t.Context(), sweep.Pool{Workers: workers}, p)
	if err != nil {
		tb.Fatal(err)
	}
	tally, best, front := plainSearch(space(tb, p))
	if got.Tally != tally || !slices.Equal(got.Front, front) {
		tb.Fatalf("tally %v, want %v\nfront %v\n want %v", got.Tally, tally, got.Front, front)
	}
	if (best == nil) != (got.Best == nil) || best != nil &&
		(got.Best.Settings != best.Settings || got.Best.Cost != best.Cost) {
		tb.Fatalf("best %+v\nwant %+v", got.Best, best)
	}
	return got.Evaluations < tally.Points()
}

func TestSearchEqualsAPlainLoop(t *testing.T) {
	skipped := false
	rapid.Check(t, func(rt *rapid.T) {
		skipped = searchEqualsAPlainLoop(t, rt, drawProblem(rt), rapid.IntRange(1, 7).Draw(rt, "workers")) || skipped
	})
	if !skipped {
		t.Error("no search skipped a point, so skipping went untested")
	}
}

func TestSurfaceEqualsAPlainLoop(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		sp := space(rt, drawProblem(rt))
		if len(sp.Grid) < 2 {
			rt.Skip()
		}
		pool := sweep.Pool{Workers: rapid.IntRange(1, 7).Draw(rt, "workers")}
		axes, around := rapid.Permutation(sp.Grid).Draw(rt, "axes"), sp.At(sp.Grid, 0)
		surface, err := pool.Surface(t.Context(), sp, sweep.Quantity{}, around, axes[0].Key, axes[1].Key)
		if err != nil {
			rt.Fatal(err)
		}
		for index, got := range surface.Cells {
			s := sweep.Grid{surface.Y, surface.X}.At(int64(index), around)
			sp.Guard.FitAll(&s, sp.Followers)
			want := sweep.Cell{Hazard: sp.Guard.Hazard(&s)}
			if p := sp.Job.Predict(s); want.Hazard == memory.Safe {
				want.Cost, want.Spills, want.Rounds = sp.Objective.Cost(&p.Score), p.Spills, p.MergeRounds
			}
			if got != want {
				rt.Fatalf("cell %d is %+v, want %+v", index, got, want)
			}
		}
	})
}

// A point whose maps are unsafe must not keep the reduce heap of the point before it.
func TestEachFitsBothHeapsAtEveryPoint(t *testing.T) {
	p := sweeptest.Parse(t, "maps: {input: 1g, output: 900 MiB, record_size: 20}")
	p.Grid = sweeptest.Grid(t, "buffer=100,2000", "reduce-container=1g,2g", "heap-ratio=0.7,0.8")
	sp, index := space(t, p), int64(0)
	err := sp.Each(t.Context(), func(c *sweep.Cursor) error {
		if want := sp.At(sp.Grid, index); *c.Settings() != want {
			t.Errorf("point %d has %v, want %v", index, c.Settings().Changes(&want), want.Changes(c.Settings()))
		}
		index++
		return nil
	})
	if err != nil || index != 8 {
		t.Errorf("%d points of 8, and the error %v", index, err)
	}
}

// A setting that no formula reads gives one outcome for every value. One that a cache key
// leaves out gives another outcome in a sweep than from scratch.
func TestEverySettingReachesTheCostOrAHazard(t *testing.T) {
	const job = `
settings: {reducers: 30, combiner: true, compress: true, node-vcores: 8, vmem-check: true, vmem-ratio: 4,
  map-container: 1200, reduce-container: 1200, reduce-buffer: 0.1, reduce-memory: 700m}
maps: {tasks: 90, input: 600 MiB, output: 900 MiB, record_size: 100}
combiner: {keys: 90000000}
memory: {mapper: 100, reducer: 100}
cluster: {nodes: 3, node_memory: 16 GiB, cores: 6}
hardware: hdd
`
	type outcome struct {
		hazard memory.Hazard
		cost   float64
	}
	reached := setting.KeySet(0)
	const small = "maps: {input: 1g, output: 900 MiB, record_size: 20}\ncombiner: {keys: 9000}\n"
	for _, text := range []string{job, small + "hadoop: 1", small + "settings: {factor: 200, vmem-check: false}"} {
		p := sweeptest.Parse(t, text)
		for _, k := range sweepable(p.Job.Hadoop) {
			p.Grid = sweep.Grid{{Key: k, Values: sweeptest.TrialValues(k)}}
			sp, outcomes := space(t, p), map[outcome]bool{}
			err := sp.Each(t.Context(), func(c *sweep.Cursor) error {
				got, want := outcome{hazard: c.Hazard}, outcome{hazard: sp.Guard.Hazard(c.Settings())}
				if c.Hazard == memory.Safe {
					got.cost, want.cost = c.Cost, sp.Objective.Cost(&sp.Job.Predict(*c.Settings()).Score)
				}
				if outcomes[got] = true; got != want {
					t.Errorf("%v: a sweep gives %v, and a fresh prediction %v",
						c.Settings().Only(setting.Keys(k)), got, want)
				}
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
			if len(outcomes) > 1 {
				reached.Add(k)
			}
		}
	}
	for k := range (setting.AllKeys &^ reached).All() {
		if k.Param().Stage != setting.ImportStage {
			t.Errorf("%s can be swept, but changes neither the cost nor a hazard", k)
		}
	}
}

// Otherwise ties would break by which worker came first. These groups' outputs may round to one sum,
// also under a combiner that removes nothing.
func TestAScoreDoesNotDependOnThoseBeforeIt(t *testing.T) {
	for _, combiner := range []string{"", "combiner: {leaves: {of: 1000000, left: 1000000}}\n"} {
		p := sweeptest.Parse(t, combiner+`settings: {reducers: 3, minspills: 100000}
maps:
- {tasks: 6, output: 982132039, record_size: 16}
- {tasks: 76, output: 17102303317, record_size: 1832}
- {tasks: 15, output: 662325464, record_size: 45}
- {tasks: 192, output: 2225438377, record_size: 150}
- {tasks: 2, output: 6100109201, record_size: 45}`)
		s := p.Memory.Current
		moved := model.NewEvaluator(p.Job, s, model.WholeJob)
		for s.SortMB = 1; s.SortMB <= 400; s.SortMB++ {
			moved.Set(setting.SortMB, float64(s.SortMB))
			if got, want := *moved.Score(), p.Job.Predict(s).Score; got != want {
				t.Errorf("%sat %d MiB: %+v\nwant %+v", combiner, s.SortMB, got, want)
				break
			}
		}
	}
}

// An onlooker wants no point, so a walk with it finds only the minimum and the front.
type onlooker struct{}

func (onlooker) NewVisitor() func(*sweep.Cursor) { return func(*sweep.Cursor) {} }
func (onlooker) Join()                           {}
func (onlooker) Wants(*sweep.Cursor) bool        { return false }

func search(ctx context.Context, pool sweep.Pool, p sweep.Problem) (*sweep.Search, error) {
	sp, err := p.Space()
	if err != nil {
		return nil, err
	}
	return pool.Walk(ctx, sp, sp.Grid, onlooker{})
}
