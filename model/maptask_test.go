package model

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spillway/model/setting"
)

// These are Hadoop 3.4.2's own counters for 100,000 records of 84 bytes in 1 MiB.
func TestMapCountersMatchHadoop(t *testing.T) {
	for _, c := range []struct {
		threshold, factor          string
		perSpill                   float64
		spills                     int
		spilled, readBack, written float64
	}{
		{"0.8", "10", 8389, 12, 224499, 10706992, 19307030},
		{"0.8", "2", 8389, 12, 466444, 31514316, 40114354},
		{"1.0", "10", 10485, 10, 200000, 8600060, 17200098},
	} {
		job := newJob(t, 1, 100_000, 84, "buffer=1", "threshold="+c.threshold, "factor="+c.factor)
		got := job.Predict(job.FittedAt).LargestMap()
		if got.SpillRecords != c.perSpill || got.Spills != c.spills || got.Counters.SpilledRecords != c.spilled ||
			got.Counters.FileBytesRead != c.readBack || got.Counters.FileBytesWritten != c.written ||
			got.Counters.MaterializedBytes != 8600006 {
			t.Errorf("%+v: got %d spills of %g and %+v", c, got.Spills, got.SpillRecords, got.Counters)
		}
	}
}

// Each pair of rows lies on the two sides of a step.
func TestSpillsAndPassesAtEachStep(t *testing.T) {
	const perSpill = 8389
	for _, c := range []struct {
		records                float64
		spills, passes, rounds int
	}{
		{0, 0, 0, 0},
		{1, 1, 0, 0},
		{perSpill, 1, 0, 0},
		{perSpill + 1, 2, 1, 1},
		{10 * perSpill, 10, 1, 1},
		{10*perSpill + 1, 11, 2, 2},
		{19 * perSpill, 19, 2, 2},
		{19*perSpill + 1, 20, 3, 2},
		{100 * perSpill, 100, 11, 2},
		{100*perSpill + 1, 101, 12, 3},
	} {
		job := newJob(t, 1, c.records, 84, "buffer=1")
		if got := job.Predict(job.FittedAt).LargestMap(); got.Spills != c.spills ||
			got.MergePasses != c.passes || got.MergeRounds != c.rounds {
			t.Errorf("%+v: got %d spills, %d passes, %d rounds", c, got.Spills, got.MergePasses, got.MergeRounds)
		}
	}
}

func TestHugeRecordsAreSpillsOfTheirOwn(t *testing.T) {
	for _, width := range []float64{181e6, 300e6} {
		job := newJob(t, 1, 40, width, "buffer=256")
		if p := job.Predict(job.FittedAt); p.Spills != 40 || !(p.Map.Seconds > 0 && p.Map.Seconds < math.Inf(1)) {
			t.Errorf("records of %g bytes: %d spills in %g s, want 40", width, p.Spills, p.Map.Seconds)
		}
	}
}

func TestMapOnlyJobSortsNothing(t *testing.T) {
	job := newJob(t, 2, 1e7, 100, "reducers=0")
	p := job.Predict(job.FittedAt)
	if want := (MapCounters{OutputRecords: 2e7}); p.Map.Counters != want || p.Spills != 0 ||
		p.Map.Phases.Elapsed(Write) == 0 {
		t.Errorf("got %+v with %d spills", p.Map.Counters, p.Spills)
	}
}

func TestHadoop1SpillsWhenEitherPartFills(t *testing.T) {
	// Hadoop 1 logs "record buffer = 262144/327680" and "data buffer = 79691776/99614720".
	for width, want := range map[float64]float64{10: 262144, 1000: 79691} {
		job := newJob(t, 1, 1e6, width)
		job.Hadoop = setting.Hadoop1
		if got := job.Predict(job.FittedAt).LargestMap().SpillRecords; got != want {
			t.Errorf("records of %g bytes: %g a spill, want %g", width, got, want)
		}
	}
}

func TestMergeCombinesByTotalSpills(t *testing.T) {
	job := newJob(t, 1, 5*8389, 84, "buffer=1", "factor=2", "combiner=true")
	job.Combiner = FixedKeys(100)
	for minSpills, want := range map[string]float64{"5": 100, "6": 500} {
		// Only two files reach the final pass.
		if got := job.Predict(with(t, job.FittedAt, "minspills="+minSpills)).LargestMap().Output.Records; !near(got,
			want, 1e-6) {
			t.Errorf("minspills %s leaves %g records, want %g", minSpills, got, want)
		}
	}
}

func TestSlowMapperHidesSpillsUnlessTheBufferIsFull(t *testing.T) {
	job := newJob(t, 1, 1e7, 100)
	job.Costs[MapPerRecord], job.Costs[Contention] = 50e-6, 0
	overlapped, blocked := job.Predict(job.FittedAt).Map, job.Predict(with(t, job.FittedAt, "threshold=1")).Map
	if hidden := overlapped.Phases.OverlapSeconds / overlapped.Phases.Cost[Spill].Seconds(); hidden < 0.9 {
		t.Errorf("at 0.8, %.2f of spilling is hidden; want all but the last spill", hidden)
	}
	if blocked.Phases.OverlapSeconds != 0 || blocked.Seconds <= overlapped.Seconds {
		t.Errorf("at 1, %g s are hidden and the map takes %g s against %g s",
			blocked.Phases.OverlapSeconds, blocked.Seconds, overlapped.Seconds)
	}
}

func TestVeryWideMergeSeeksOnSpinningDisks(t *testing.T) {
	job := newJob(t, 1, 3e8, 100, "factor=500")
	job.Hardware, _ = LookupProfile("shared-hdd")
	if wide, narrow := job.Predict(job.FittedAt),
		job.Predict(with(t, job.FittedAt, "factor=25")); wide.Map.Seconds <= narrow.Map.Seconds {
		t.Errorf("one pass of %d files takes %g s, and two rounds %g s", wide.Spills, wide.Map.Seconds, narrow.Map.Seconds)
	}
}

// The merger moves classes of files at once. This merges one file at a time.
func TestMergerAgreesWithPassByPass(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		factor := rapid.IntRange(2, 12).Draw(t, "factor")
		var m merger
		var sizes []float64
		for range rapid.IntRange(1, 4).Draw(t, "classes") {
			size, count := float64(rapid.IntRange(1, 50).Draw(t, "size")), rapid.IntRange(1, 300).Draw(t, "count")
			m.add(fileClass{Volume: Volume{size, size}, count: count})
			sizes = append(sizes, slices.Repeat([]float64{size}, count)...)
		}
		m.narrowTo(factor, Volume{})

		rewritten, passes, width := 0.0, 0, factor
		if rest := (len(sizes) - 1) % (factor - 1); rest != 0 {
			width = rest + 1
		}
		for ; len(sizes) > factor; width = factor {
			slices.Sort(sizes)
			sum := 0.0
			for _, size := range sizes[:width] {
				sum += size
			}
			sizes, rewritten, passes = append(sizes[width:], sum), rewritten+sum, passes+1
		}
		if m.work.Records != rewritten || m.work.passes != passes || m.files != len(sizes) {
			t.Fatalf("got %+v and %d files, want %g records in %d passes and %d files", m.work,
				m.files, rewritten, passes, len(sizes))
		}
	})
}

func TestSpillsHoldEveryRecord(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		job := newJob(t, 1, float64(rapid.IntRange(1, 1e8).Draw(rt, "records")),
			float64(rapid.IntRange(0, 1e6).Draw(rt, "width")))
		job.Hadoop = setting.Version(rapid.IntRange(1, 3).Draw(rt, "hadoop"))
		job.FittedAt.SortMB, job.FittedAt.SpillPercent = rapid.IntRange(1, 2047).Draw(rt, "buffer"),
			rapid.Float64Range(0.01, 1).Draw(rt, "threshold")
		p := job.Predict(job.FittedAt).LargestMap()
		if p.Spilled.Records != p.Records || !near(p.Phases.Seconds(), p.Seconds, 1e-9) ||
			p.Phases.Elapsed(Spill) <= 0 || p.Tail.Seconds() > p.Seconds {
			rt.Fatalf("%+v", p)
		}
	})
}

func TestKeyCurveIsBetweenOneAndItsRecords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := KeyCurve{
			Scale:    rapid.Float64Range(1e-6, 1e12).Draw(t, "t"),
			Exponent: rapid.Float64Range(-500, 0.99).Draw(t, "d"),
		}
		n := rapid.Float64Range(1, 1e12).Draw(t, "n")
		if d, twice := c.Distinct(n), c.Distinct(2*n); !(d >= 1 && d <= n && twice >= d*(1-1e-9) && twice <= 2*d*(1+1e-9)) {
			t.Fatalf("D(n) = %g, D(2n) = %g", d, twice)
		}
	})
}

func BenchmarkPredictMillionSpills(b *testing.B) {
	job := newJob(b, 1, 8389e6, 84, "buffer=1", "factor=2")
	for b.Loop() {
		job.Predict(job.FittedAt)
	}
}

func BenchmarkPredictMillionTasks(b *testing.B) {
	job := newJob(b, 1, 1e6, 100, "reducers=6400")
	job.Cluster = Cluster{Nodes: 50, NodeMemoryMB: 64 * 1024}
	one := job.Maps[0]
	job.Maps = nil
	for i := range 64 {
		job.Maps = append(job.Maps, one.Resized(1e6/64, 1+float64(i)))
		job.Partitions = append(job.Partitions, Partition{100, float64(1+i) / (100 * 64 * 65 / 2)})
	}
	for b.Loop() {
		job.Predict(job.FittedAt)
	}
}
