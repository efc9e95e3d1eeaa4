// Package archive reads a history server's folder as a set of recurring jobs.
//
// [Archive.Find] lists the histories. [Archive.Add] takes them one at a time, from any
// number of goroutines, and keeps only the newest run of each recurring job with
// what all its runs consumed. So its memory follows the jobs, not the files.
package archive

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"spillway/model"
	"spillway/scenarios"
	"spillway/scenarios/runs"
	"spillway/scenarios/runs/load"
)

// A Skip is a file that was left out, and why.
type Skip struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// An Archive gathers histories. The zero value is empty.
type Archive struct {
	mu      sync.Mutex
	jobs    map[identity]*Job
	ids     map[string]string // job id to the first of its files
	skipped []Skip
}

// identity is what the runs of one recurring job share.
type identity struct{ user, name, mapper, reducer string }

// A Job is a recurring job.
type Job struct {
	Name, User string
	Newest     *runs.Run // preferring one that succeeded
	Runs       int
	MBMillis   int64 // held by the tasks of all runs
	// Rooms holds the largest buffer that fits all the runs of each kind.
	Rooms map[RunKind]int
	// mostHeapBytes is the most that any map of any run committed beside its buffer.
	mostHeapBytes int64
}

// A RunKind is the runs of a job that had one buffer, and did not say that they set it.
type RunKind struct {
	BufferMB  int
	Inherited bool // they say that it came from a site file
}

// Find lists the histories in a folder and below it. One that cannot be entered is skipped.
func (a *Archive) Find(dir string) (paths []string, err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, &runs.Error{File: dir, Problem: "is not a folder", Remedy: "give a copy of the history server's done folder"}
	}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path, lower := filepath.Join(dir, name), strings.ToLower(name)
		if err != nil {
			a.Skip(path, err)
		} else if !entry.IsDir() && strings.HasSuffix(strings.TrimSuffix(lower, ".gz"), ".jhist") {
			paths = append(paths, path)
		}
		return nil
	})
	if err == nil && len(paths) == 0 {
		err = &runs.Error{File: dir, Problem: "holds no .jhist file", Remedy: "copy the history server's done folder with `hdfs dfs -get`"}
	}
	return paths, err
}

// Skip records that a file was left out.
func (a *Archive) Skip(path string, reason error) {
	text := reason.Error()
	if fault, ok := errors.AsType[*runs.Error](reason); ok && fault.File == path {
		text = fault.Problem
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.skipped = append(a.skipped, Skip{path, text})
}

// Add reads one history, with its configuration. A file that cannot be used is skipped.
func (a *Archive) Add(ctx context.Context, path string) {
	run, err := load.History(ctx, path)
	switch {
	case err != nil:
	case len(run.MapTasks) == 0:
		err = errors.New("no map of this job finished")
	case !run.Conf.Settings.Keys.Has(model.SortMB):
		err = errors.New("its _conf.xml is missing, so its heap and settings are not known")
	default:
		a.add(path, run)
	}
	if err != nil {
		a.Skip(path, err)
	}
}

func (a *Archive) add(path string, run *runs.Run) {
	id := identity{run.User, scenarios.RecurringName(run.Name), run.Conf.MapperClass, run.Conf.ReducerClass}
	mbMillis, heapBytes := consumed(run)

	a.mu.Lock()
	defer a.mu.Unlock()
	if a.jobs == nil {
		a.jobs, a.ids = map[identity]*Job{}, map[string]string{}
	}
	key := run.ID + " " + run.Submitted.String()
	if other, seen := a.ids[key]; seen { // whichever was read first, the later name is the copy
		a.ids[key] = min(path, other)
		a.skipped = append(a.skipped, Skip{max(path, other), "it is a second copy of " + run.ID})
		return
	}
	a.ids[key] = path

	job := a.jobs[id]
	if job == nil {
		job = &Job{Name: id.name, User: id.user, Newest: run, Rooms: map[RunKind]int{}}
		a.jobs[id] = job
	}
	job.Runs++
	job.MBMillis += mbMillis
	job.mostHeapBytes = max(job.mostHeapBytes, heapBytes)
	job.noteRoom(run, heapBytes)
	if preferred(run, job.Newest) {
		job.Newest = run
	}
}

// noteRoom records the buffer that a run has heap for, beside what its mappers took.
func (j *Job) noteRoom(run *runs.Run, mapperBytes int64) {
	conf := &run.Conf
	if run.Reducers == 0 || conf.SetByJob.Has(model.SortMB) {
		return
	}
	s := conf.Settings.Apply(model.Defaults(run.Hadoop))
	roomMB := min(model.LargestBufferMB(s.MapHeapMB), s.MapHeapMB-conf.MapJVM.YoungMB-model.FrameworkMB)
	if mapperBytes > 0 {
		roomMB = min(roomMB, max(s.SortMB, s.MapHeapMB-int(mapperBytes/model.MiB)))
	} else { // nothing shows that its mappers can spare any
		roomMB = min(roomMB, s.SortMB)
	}
	kind := RunKind{s.SortMB, conf.Inherited.Has(model.SortMB)}
	j.Rooms[kind] = max(1, min(cmp.Or(j.Rooms[kind], roomMB), roomMB))
}

func preferred(a, b *runs.Run) bool {
	if succeeded := a.Status == runs.Succeeded; succeeded != (b.Status == runs.Succeeded) {
		return succeeded
	}
	return cmp.Or(a.Submitted.Compare(b.Submitted), cmp.Compare(a.ID, b.ID)) > 0
}

// consumed returns a run's memory-time, and the most heap that a map committed
// beside its buffer.
func consumed(run *runs.Run) (mbMillis, heapBytes int64) {
	s := run.Conf.Settings.Apply(model.Defaults(run.Hadoop))
	for i := range run.MapTasks {
		t := &run.MapTasks[i]
		mbMillis += int64(s.Granted(s.MapContainerMB)) * max(1, t.FinishMillis-t.StartMillis)
		heapBytes = max(heapBytes, t.Counters.Get(runs.CommittedHeapBytes)-int64(s.SortMB)*model.MiB)
	}
	for i := range run.ReduceTasks {
		t := &run.ReduceTasks[i]
		mbMillis += int64(s.Granted(s.ReduceContainerMB)) * max(1, t.FinishMillis-t.StartMillis)
	}
	return mbMillis, heapBytes
}

// Jobs returns the recurring jobs, the largest consumer first.
func (a *Archive) Jobs() []*Job {
	return slices.SortedFunc(maps.Values(a.jobs), func(x, y *Job) int {
		return cmp.Or(cmp.Compare(y.MBMillis, x.MBMillis), cmp.Compare(x.Newest.ID, y.Newest.ID), x.Newest.Submitted.Compare(y.Newest.Submitted))
	})
}

// Skipped returns the files that were left out, by name.
func (a *Archive) Skipped() []Skip {
	return slices.SortedFunc(slices.Values(a.skipped), func(x, y Skip) int { return cmp.Compare(x.File, y.File) })
}

// Scenario imports the job's newest run. Its mapper keeps the most heap that it
// took in any run, as far as that run's heap allows.
func (j *Job) Scenario(opts scenarios.Options) (*scenarios.Scenario, error) {
	s, err := scenarios.Import(opts, j.Newest)
	if err != nil {
		return nil, err
	}
	memory, ran := &s.Job.Memory, &s.Job.Ran
	memory.MapperMB = max(memory.MapperMB, min(int(j.mostHeapBytes/model.MiB), ran.MapHeapMB-ran.SortMB))
	return s, nil
}
