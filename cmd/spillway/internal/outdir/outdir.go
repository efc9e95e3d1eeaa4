// Package outdir writes a command's files into a folder that may also hold a
// user's own.
//
// A ledger in the folder records a digest of each file written there. Only a file
// that still has its digest is ever replaced or removed.
package outdir

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// A File is the name and content of one output.
type File struct {
	Name string
	Data []byte
}

const ledgerName = ".spillway-files"

func (f File) entry() string { return fmt.Sprintf("%x  %s\n", sha256.Sum256(f.Data), f.Name) }

// Write puts the files in dir, each atomically, and removes those of an earlier
// call that are not among them. If any is in the way of a user's, it writes nothing.
func Write(dir string, files []File) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("%w; choose another folder with --out, or give --no-files", err)
	}
	ledger, err := os.ReadFile(filepath.Join(dir, ledgerName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	written := slices.Collect(strings.Lines(string(ledger)))
	var entries string
	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		if _, err := os.Lstat(path); err == nil && !ours(dir, f.Name, append(written, f.entry())) {
			return fmt.Errorf("%s was not written by Spillway, or has been edited since; move it, "+
				"or choose another folder with --out", path)
		}
		entries += f.entry()
	}

	// Until the last file is in place, the ledger vouches for both old and new.
	for _, f := range append([]File{{ledgerName, append(ledger, entries...)}}, files...) {
		if err := replace(dir, f); err != nil {
			return err
		}
	}
	for _, entry := range written {
		_, name, _ := strings.Cut(strings.TrimSpace(entry), "  ")
		if !slices.ContainsFunc(files, func(f File) bool { return f.Name == name }) &&
			name == filepath.Base(name) && ours(dir, name, written) {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return replace(dir, File{ledgerName, []byte(entries)})
}

func ours(dir, name string, entries []string) bool {
	path := filepath.Join(dir, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && slices.Contains(entries, File{name, data}.entry())
}

func replace(dir string, f File) error {
	draft, err := os.CreateTemp(dir, ".draft-*")
	if err != nil {
		return fmt.Errorf("%w; choose another folder with --out, or give --no-files", err)
	}
	defer os.Remove(draft.Name()) // in vain once it is renamed
	_, err = draft.Write(f.Data)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), filepath.Join(dir, f.Name))
}

// SafeName turns a job's name into one element of a path. Letters and digits of
// any script stay; every run of anything else becomes a dash.
func SafeName(name string) string {
	const longest = 60 // characters, which fit 255 bytes
	words := strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '_'
	})
	if safe := []rune(strings.Join(words, "-")); len(safe) > 0 {
		return string(safe[:min(len(safe), longest)])
	}
	return "job"
}
