// Package runstest writes synthetic job histories and configurations, for
// tests and benchmarks.
//
// [Job] makes up a run, which a test may then edit. [Save] puts its history and
// configuration in a folder, under the names that Hadoop gives them. A [Writer]
// writes one event at a time, for histories in which attempts fail.
//
// Events have the schema of Hadoop 3.4 and every counter of a real task, so the
// files are as large as real ones.
package runstest

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model/setting"
)

// Job returns a successful sort under Hadoop 3's defaults. Its maps write 30 to
// 60 MB each and spill once, and its reducers share the records evenly.
func Job(maps, reducers int) runs.Run {
	const recordBytes, framedBytes = 100, 102
	r := runs.Run{
		ID: "job_1700000000000_0001", Name: "sort", User: "etl", Status: runs.Succeeded, Hadoop: setting.Hadoop3,
		Submitted: time.UnixMilli(1_700_000_100_000).UTC(), Maps: maps, Reducers: reducers,
		Conf: runs.Conf{MapperClass: "org.example.SortMapper", ReducerClass: "org.example.SortReducer"},
	}
	r.Conf.Settings = setting.Overrides{
		Keys:   setting.Keys(setting.SortMB, setting.SpillPercent, setting.SortFactor, setting.Combiner, setting.HeapRatio),
		Values: setting.Defaults(setting.Hadoop3),
	}
	r.Conf.Settings.Set(setting.Reducers, float64(reducers))

	start := r.Submitted.UnixMilli() + 5000
	for i := range maps {
		records := int64(300_000 + i*7919%300_000)
		t := newTask(i, start, map[runs.Counter]int64{
			runs.MapInputRecords: records, runs.MapOutputRecords: records, runs.SpilledRecords: records,
			runs.MapOutputBytes: records * recordBytes, runs.InputBytes: records * recordBytes,
			runs.RemoteBytesRead:   records * recordBytes,
			runs.MaterializedBytes: records*framedBytes + 6*int64(reducers), runs.FileBytesWritten: records * framedBytes,
			runs.FileBytesRead: 0, runs.RemoteBytesWritten: 0, runs.CombineInputRecords: 0, runs.SplitBytes: 120,
			runs.CPUMillis: records / 80, runs.PeakMapMemoryBytes: 450 * units.MiB,
		})
		t.MapEndMillis, t.FinishMillis = start+records/100, start+records/60
		r.MapTasks = append(r.MapTasks, t)
	}
	r.MapTotals = runs.Sum(r.MapTasks)

	start += 10_000
	r.Finished = runs.EpochMillis(start)
	for i := range reducers {
		records := (r.MapTotals.Get(runs.MapOutputRecords) + int64(i)) / int64(reducers)
		t := newTask(i, start, map[runs.Counter]int64{
			runs.ReduceInputGroups: records, runs.ReduceInputRecords: records,
			runs.ReduceOutputRecords: records, runs.SpilledRecords: records,
			runs.ReduceShuffleBytes: records*framedBytes + 6*int64(maps),
			runs.FileBytesRead:      records * framedBytes, runs.FileBytesWritten: records * framedBytes,
			runs.OutputBytes: records * recordBytes, runs.RemoteBytesWritten: records * recordBytes, runs.RemoteBytesRead: 0,
			runs.ShuffledMaps: int64(maps), runs.CPUMillis: records / 150, runs.PeakReduceMemoryBytes: 450 * units.MiB,
		})
		t.ShuffleEndMillis, t.SortEndMillis, t.FinishMillis = start+records/400, start+records/300, start+records/100
		r.ReduceTasks, r.Finished = append(r.ReduceTasks, t), runs.EpochMillis(t.FinishMillis)
	}
	r.ReduceTotals = runs.Sum(r.ReduceTasks)
	r.Totals = r.MapTotals
	r.Totals.Add(&r.ReduceTotals)
	return r
}

func newTask(number int, start int64, counters map[runs.Counter]int64) runs.Task {
	t := runs.Task{Number: number, Host: fmt.Sprintf("node%d.example.org", number%40), StartMillis: start}
	for k, v := range counters {
		t.Counters.Set(k, v)
	}
	t.Counters.Set(runs.GCMillis, 90)
	t.Counters.Set(runs.CommittedHeapBytes, 400*units.MiB)
	t.Counters.Set(runs.PhysicalMemoryBytes, 450*units.MiB)
	return t
}

// Save writes a run's history into dir, and beside it its configuration, padded
// to about confBytes. It returns the history's path.
func Save(dir string, r *runs.Run, format Format, confBytes int) (string, error) {
	path := filepath.Join(dir, fmt.Sprintf("%s-%d-%d-%d.jhist", r.ID, r.Submitted.UnixMilli(), r.Maps, r.Reducers))
	return path, cmp.Or(
		create(path, func(w io.Writer) error { return Write(w, r, format) }),
		create(filepath.Join(dir, r.ID+"_conf.xml"), func(w io.Writer) error { return WriteConf(w, r, confBytes) }),
	)
}

func create(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return cmp.Or(write(buffered), buffered.Flush(), file.Close())
}
