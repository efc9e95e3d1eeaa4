package rig

import (
	"os"
	"path/filepath"
)

// ensure makes the file or folder at path unless it exists. It has create build
// it in a temporary folder, so that an interruption leaves nothing half made.
func ensure(path string, create func(draft string) error) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	dir, err := os.MkdirTemp(filepath.Dir(path), "draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	draft := filepath.Join(dir, filepath.Base(path))
	if err := create(draft); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
