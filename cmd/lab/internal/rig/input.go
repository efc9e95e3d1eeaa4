package rig

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"spillway/model/units"
)

// input returns the folder of w's input files, generated and in the page cache.
func (r *Rig) input(w Workload) (string, error) {
	if dir, ok := r.inputs[w.Name]; ok {
		return dir, nil
	}
	scale, seed := r.options.Scale, r.options.Seed
	dir := filepath.Join(r.options.WorkDir,
		fmt.Sprintf("input-%s-seed%d-scale%g-%.4x", w.Name, seed, scale, w.fingerprint()))
	if err := ensure(dir, func(draft string) error { return w.writeInput(draft, scale, seed) }); err != nil {
		return "", err
	}
	for split := range w.splitsMB {
		if err := readThrough(splitPath(dir, split)); err != nil {
			return "", err
		}
	}
	r.inputs[w.Name] = dir
	return dir, nil
}

// fingerprint changes with the workload's definition, which retires inputs made before.
func (w Workload) fingerprint() []byte {
	sample, s := fmt.Append(nil, w.splitsMB), newSource(0, 0)
	for range 100 {
		sample = w.lines(sample, s)
	}
	sum := sha256.Sum256(sample)
	return sum[:]
}

func (w Workload) writeInput(dir string, scale float64, seed uint64) error {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	for split, mb := range w.splitsMB {
		if err := writeSplit(splitPath(dir, split), mb*scale*units.MiB, w.lines, newSource(seed, split)); err != nil {
			return err
		}
	}
	return nil
}

// writeSplit writes whole lines until the file holds at least size bytes.
func writeSplit(path string, size float64, format lineFormat, s *source) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, units.MiB)
	var line []byte
	for written := 0; float64(written) < size && err == nil; written += len(line) {
		line = append(format(line[:0], s), '\n')
		_, err = out.Write(line)
	}
	// Sync, so that the disk is not still busy when the first job is timed.
	return errors.Join(out.Flush(), file.Sync(), file.Close())
}

func splitPath(dir string, split int) string {
	return filepath.Join(dir, fmt.Sprintf("part-%02d", split))
}

func readThrough(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(io.Discard, file)
	return err
}
