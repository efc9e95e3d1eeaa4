package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"spillway/cmd/lab/internal/recording"
	"spillway/cmd/lab/internal/rig"
)

// originFile says how a recording was made, and marks its folder as the lab's.
const originFile = "lab.json"

type origin struct {
	rig.Platform
	Cores int     `json:"cores"`
	Scale float64 `json:"scale"`
	Seed  uint64  `json:"seed"`
}

// ownFiles are the patterns of all that the lab writes into a recording.
var ownFiles = []string{originFile, recording.CasesFile, "*/counters.txt", "*/job.jhist", "*/job_conf.xml"}

// replaceRecording has record fill a draft folder, which becomes dir only if all goes well.
func (l *lab) replaceRecording(r *rig.Rig, dir string, record func(draft string) ([]recording.Case, error)) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), ".draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	cases, err := record(draft)
	if err != nil {
		return err
	}
	made, err := json.Marshal(origin{r.Platform(), runtime.NumCPU(), l.options.Scale, l.options.Seed})
	if err != nil {
		return err
	}
	if err := errors.Join(
		recording.Write(draft, cases),
		os.WriteFile(filepath.Join(draft, originFile), append(made, '\n'), 0o644),
		os.Chmod(draft, 0o755),
		checkReplaceable(dir),
	); err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(draft, dir)
}

// checkReplaceable refuses a folder that holds any file that the lab did not write.
func checkReplaceable(dir string) error {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	_, unmarked := os.Stat(filepath.Join(dir, originFile))
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case !entry.IsDir() && (unmarked != nil || !isOwnFile(name)):
			return fmt.Errorf("%s holds %s, which the lab did not write; move it or choose another --out", dir, name)
		}
		return nil
	})
}

func isOwnFile(name string) bool {
	return slices.ContainsFunc(ownFiles, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // the patterns are well formed
		return matched
	})
}
