package model

import "testing"

// These are Hadoop 3.4.2's own counters, for maps of 1,000 records of 84 bytes.
func TestReduceSpillsMatchHadoop(t *testing.T) {
	for _, c := range []struct {
		name                 string
		maps                 int
		memory, factor, keep string
		spilled              float64
	}{
		{"the rest is written as one more file", 20, "1000000", "10", "0", 20000},
		{"the rest is kept in memory", 20, "1000000", "10", "1", 18000},
		{"with F files the rest streams into reduce", 20, "1000000", "3", "0", 18000},
		{"large outputs merge in the background and after", 25, "100000", "10", "0", 42000},
	} {
		job := newJob(t, c.maps, 1000, 84, "reduce-memory="+c.memory, "factor="+c.factor, "reduce-buffer="+c.keep)
		if got := job.Predict(job.FittedAt).Reduce.Counters.SpilledRecords; got != c.spilled {
			t.Errorf("%s: %g records spilled, want %g", c.name, got, c.spilled)
		}
	}
}

// MergeManagerImpl.closeOnDiskFile starts a merge at 2F − 1 files.
func TestWhenReducersMergeInTheBackground(t *testing.T) {
	for files, want := range map[int]int{18: 0, 19: 1, 27: 1, 28: 2} {
		job := newJob(t, files, 1000, 84, "reduce-memory=100000")
		if got := job.Predict(job.FittedAt).LargestReducer().BackgroundMerges; got != want {
			t.Errorf("%d files: %d merges, want %d", files, got, want)
		}
	}
}

func TestOnlyAnOldCombinerRunsInReducers(t *testing.T) {
	job := newJob(t, 20, 1e5, 84, "reduce-memory=1000000", "combiner=true")
	job.Combiner = FixedKeys(1000)
	for inReducers, want := range map[bool]float64{false: 20000, true: 3*1000 + 2*1000} {
		job.Combiner.InReducers = inReducers
		if got := job.Predict(job.FittedAt).Reduce.Counters.InputRecords; !near(got, want, 1e-6) {
			t.Errorf("old API %t: reduce gets %g records, want %g", inReducers, got, want)
		}
	}
}

func TestHotKeysStayTogether(t *testing.T) {
	job := newJob(t, 1, 1000, 84, "reducers=5")
	job.Partitions = []Partition{{4, 0.1}, {1, 0.6}}
	for reducers, largest := range map[int]float64{1: 1, 5: 0.6, 50: 0.51} {
		partitions, total, tasks := job.PartitionsAt(reducers), 0.0, 0
		for _, p := range partitions {
			total, tasks = total+float64(p.Tasks)*p.Share, tasks+p.Tasks
		}
		if !near(partitions[0].Share, largest, 1e-9) || !near(total, 1, 1e-9) || tasks != reducers {
			t.Errorf("%d reducers: %v, want the largest at %g", reducers, partitions, largest)
		}
	}
}
