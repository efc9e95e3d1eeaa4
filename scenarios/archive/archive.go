// Package archive reads a history server's folder as a set of recurring jobs.
//
// [Read] keeps only the newest runs of each recurring job, with what all its runs
// consumed and what they showed of their memory. So its memory follows the jobs,
// not the files.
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

	"spillway/internal/runs"
	"spillway/internal/runs/load"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/fleet"
)

// An Archive is what a folder holds, ready for package fleet.
type Archive struct {
	Dir  string
	Jobs []fleet.Job // the largest consumer first
	// Others are the runs that cannot be modelled, but whose configuration can be read.
	Others  []fleet.Run
	Skipped []Skip // by name
}

// A Skip is a file that was left out, and why.
type Skip struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// mapGroups is a quarter of what one job alone gets, since all of a fleet's work on a job grows with them.
const mapGroups = 16

// Read reads the histories in a folder and below it. A file that cannot be used is skipped.
func Read(ctx context.Context, pool sweep.Pool, dir string, hardware model.Hardware) (*Archive, error) {
	r := &reader{jobs: map[identity]*recurring{}, runs: map[string]string{}, read: map[string]bool{}}
	r.Dir = dir
	histories, confs, err := r.find(dir)
	if err != nil {
		return nil, err
	}
	if err := pool.Each(ctx, len(histories), func(i int) { r.addHistory(ctx, histories[i]) }); err != nil {
		return nil, err
	}
	confs = slices.DeleteFunc(confs, func(path string) bool {
		return r.read[confKey(path, runs.FindJobID(filepath.Base(path)))]
	})
	if err := pool.Each(ctx, len(confs), func(i int) { r.addConf(ctx, confs[i]) }); err != nil {
		return nil, err
	}
	all := slices.SortedFunc(maps.Values(r.jobs), func(a, b *recurring) int {
		return cmp.Or(cmp.Compare(b.mbMillis, a.mbMillis), cmp.Compare(a.newest.ID, b.newest.ID), newer(a.newest, b.newest))
	})
	jobs := make([]fleet.Job, len(all))
	err = pool.Each(ctx, len(all), func(i int) {
		var unusable error
		if jobs[i], unusable = all[i].job(scenarios.Options{Hardware: hardware, MapGroups: mapGroups}); unusable != nil {
			r.skip(all[i].newest.Source, unusable, jobs[i].Launches...)
		}
	})
	r.Jobs = slices.DeleteFunc(jobs, func(j fleet.Job) bool { return j.Problem.Job == nil })
	slices.SortFunc(r.Skipped, func(a, b Skip) int { return cmp.Compare(a.File, b.File) })
	slices.SortFunc(r.Others, func(a, b fleet.Run) int { return cmp.Compare(a.Name, b.Name) })
	return &r.Archive, err
}

// A reader gathers histories from any number of goroutines.
type reader struct {
	mu sync.Mutex
	Archive
	jobs map[identity]*recurring
	runs map[string]string // each run's id and time, to the first of its files
	read map[string]bool   // the configurations that came with a history, by confKey
}

// An identity is a job and its owner. Two users who run the same job each have their own.
type identity struct {
	runs.Identity
	user string
}

func confKey(path, jobID string) string { return filepath.Join(filepath.Dir(path), jobID) }

func (r *reader) find(dir string) (histories, confs []string, err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, nil, runs.Fault(dir, "is not a folder", "give a copy of the history server's done folder")
	}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch path, plain := filepath.Join(dir, name), strings.TrimSuffix(strings.ToLower(name), ".gz"); {
		case err != nil:
			r.skip(path, err)
		case entry.IsDir():
		case strings.HasSuffix(plain, ".jhist"):
			histories = append(histories, path)
		case strings.HasSuffix(plain, "_conf.xml"):
			confs = append(confs, path)
		}
		return nil
	})
	if err == nil && len(histories) == 0 {
		err = runs.Fault(dir, "holds no .jhist file",
			"copy the history server's done folder with `hdfs dfs -get`")
	}
	return histories, confs, err
}

// skip records that a file was left out, with any launches that are known all the same.
func (r *reader) skip(path string, reason error, launches ...fleet.Run) {
	text := reason.Error()
	if fault, ok := errors.AsType[*runs.Error](reason); ok && fault.File == path {
		text = fault.Problem
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Skipped, r.Others = append(r.Skipped, Skip{path, text}), append(r.Others, launches...)
}

func (r *reader) addHistory(ctx context.Context, path string) {
	run, err := load.History(ctx, path)
	switch {
	case err != nil:
		r.skip(path, err)
	case len(run.MapTasks) == 0 && !run.Status.Died():
		r.skip(path, errors.New("no map of this job finished"))
	case !run.Conf.Settings.Keys.Has(setting.SortMB):
		r.skip(path, errors.New("its _conf.xml is missing, so its heap and settings are not known"),
			fleet.Run{Name: run.ID})
	default:
		r.add(path, run)
	}
}

// addConf keeps the settings of a job whose history is broken or missing.
func (r *reader) addConf(ctx context.Context, path string) {
	in, err := load.Open(ctx, path, load.Options{})
	if err != nil || in.Run == nil {
		return // there is nothing to learn, and its history has been reported
	}
	launch := launchOf(in.Run, cmp.Or(in.Run.ID, filepath.Base(path)))
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Others = append(r.Others, launch)
}

func (r *reader) add(path string, run *runs.Run) {
	id := identity{run.Identity().Key(), run.User}
	launch := launchOf(run, id.Name)

	r.mu.Lock()
	defer r.mu.Unlock()
	r.read[confKey(path, run.ID)], r.read[confKey(path, "")] = true, true
	key := run.ID + " " + run.Submitted.String()
	if other, seen := r.runs[key]; seen { // whichever was read first, the later name is the copy
		r.runs[key] = min(path, other)
		r.Skipped = append(r.Skipped, Skip{max(path, other), "it is a second copy of " + run.ID})
		return
	}
	r.runs[key] = path
	if r.jobs[id] == nil {
		r.jobs[id] = &recurring{identity: id, newest: run, mbMillisByQueue: map[string]int64{}, deaths: map[cause]*death{}}
	}
	r.jobs[id].add(run, launch)
}
