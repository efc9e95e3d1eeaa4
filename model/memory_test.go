package model

import "testing"

func TestHazards(t *testing.T) {
	job := newJob(t, 1, 1e6, 100)
	job.Memory = Memory{MapperMB: 400, ReducerMB: 500, Survived: true}
	for _, c := range []struct {
		settings []string
		want     Hazard
	}{
		{nil, Safe},
		{[]string{"buffer=420"}, Safe},
		{[]string{"buffer=421"}, MapperStarved},
		{[]string{"buffer=358", "map-heap=410"}, BufferExceedsHeap},
		{[]string{"map-heap=821"}, HeapExceedsContainer},
		{[]string{"map-container=8193"}, ContainerTooLarge},
		{[]string{"shuffle-buffer=0.9"}, ShufflePeakTooHigh},
		{[]string{"shuffle-buffer=0.8", "shuffle-single=0.05"}, Safe},
		{[]string{"shuffle-merge=0.25"}, ShuffleSharesClash},
		{[]string{"reduce-buffer=0.5"}, Safe},
		{[]string{"reduce-buffer=0.9"}, ReducerStarved},
		{[]string{"reducers=0", "factor=600"}, Safe},
		{[]string{"reducers=0", "map-heap=4g"}, HeapExceedsContainer},
		{[]string{"max-allocation=512"}, ContainerTooLarge},
		{[]string{"factor=512"}, Safe},
		{[]string{"factor=513"}, MergeTooWide},
		{[]string{"factor=300", "compress=true"}, MergeTooWide},
	} {
		if s := with(t, job.Ran, c.settings...); job.Hazard(&s) != c.want || job.Predict(s).Hazard != c.want {
			t.Errorf("%v: %q, want %q", c.settings, job.Hazard(&s), c.want)
		}
	}
}

func TestHeapFollowsOnlyWhenItMust(t *testing.T) {
	job := newJob(t, 1, 1e6, 100, "map-heap=400")
	job.Memory.MapperMB = 200
	for _, c := range []struct {
		setting string
		assumed bool
		heapMB  int
	}{
		{"buffer=200", false, 400},
		{"buffer=201", false, 820},
		{"buffer=101", true, 820},
		{"map-container=2048", false, 1639},
	} {
		job.Memory.HeapAssumed = c.assumed
		s := with(t, job.Ran, c.setting)
		if job.FitHeaps(&s, Heaps); s.MapHeapMB != c.heapMB {
			t.Errorf("%+v: heap of %d", c, s.MapHeapMB)
		}
	}
}

func TestIntervalsWidenAwayFromTheRuns(t *testing.T) {
	job := newJob(t, 1, 1e7, 100)
	far := with(t, job.Ran, "buffer=2", "factor=2")
	untimed := job.Spread(job.Predict(job.Ran))
	job.Evidence = Evidence{Timing: PhaseTimes, Runs: []Settings{job.Ran}}
	atRun, away := job.Spread(job.Predict(job.Ran)), job.Spread(job.Predict(far))
	job.Evidence.Runs = append(job.Evidence.Runs, far)
	seen := job.Spread(job.Predict(far))
	if !(1 < seen && seen < atRun && atRun < away && away < untimed) {
		t.Errorf("spreads: with both runs %g, at the one run %g, away from it %g, untimed %g", seen, atRun, away, untimed)
	}
}
