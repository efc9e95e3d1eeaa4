// Package journal stores the runs of one experiment as they end, so that it can be stopped
// and resumed.
//
// A journal is a folder. runs.jsonl has a line for each run, and a subfolder of the run's
// name holds what Hadoop left of it.
package journal

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"spillway/cmd/lab/internal/yarn"
	"spillway/sweep/export"
)

// An Entry is one run.
type Entry struct {
	Arm    string `json:"arm"`
	Repeat int    `json:"repeat"` // from 1
	yarn.Shape
	// Pasted is what the run had beyond its workload's own settings.
	Pasted []export.Property `json:"pasted,omitempty"`
	// Edited is what was changed by hand.
	Edited []export.Property `json:"edited,omitempty"`
	// Offered is set where those were not recommended, but mentioned as worth knowing.
	Offered bool `json:"offered,omitempty"`
	// Kind is that of the suggestion which the run tries, and Effect what that was said to change of the output.
	Kind   string `json:"kind,omitempty"`
	Effect string `json:"effect,omitempty"`
	// Records is a checksum of the output's lines in any order, and Files one of its files in theirs.
	Records string `json:"records,omitempty"`
	Files   string `json:"files,omitempty"`
}

// A Journal is the runs so far, oldest first.
type Journal struct {
	Dir     string
	Entries []Entry
}

const listFile = "runs.jsonl"

// Open reads the journal in a folder. One that does not exist yet is empty.
func Open(dir string) (*Journal, error) {
	j := &Journal{Dir: dir}
	data, err := os.ReadFile(filepath.Join(dir, listFile))
	if errors.Is(err, fs.ErrNotExist) {
		if others, _ := os.ReadDir(dir); len(others) > 0 {
			return nil, fmt.Errorf("%s holds files that the lab did not write; move them or choose another folder", dir)
		}
		return j, nil
	}
	for line := range bytes.Lines(data) {
		var e Entry
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", filepath.Join(dir, listFile), len(j.Entries)+1, err)
		}
		j.Entries = append(j.Entries, e)
	}
	return j, err
}

// Find returns a run, or nil if it is not done.
func (j *Journal) Find(arm string, repeat int) *Entry {
	if i := slices.IndexFunc(j.Entries, func(e Entry) bool { return e.Arm == arm && e.Repeat == repeat }); i >= 0 {
		return &j.Entries[i]
	}
	return nil
}

// Folder returns where a run's files are.
func (j *Journal) Folder(arm string, repeat int) string {
	return filepath.Join(j.Dir, fmt.Sprintf("%s-%d", arm, repeat))
}

// The files of a run.
const (
	HistoryFile = "job.jhist.gz"
	ConfFile    = "job_conf.xml.gz"
	ConsoleFile = "console.log.gz"
)

// Most of a configuration is the defaults of daemons and file systems.
var daemonDefault = regexp.MustCompile(`(?m)^<property><name>(dfs\.[^b]|fs|ha|ipc|nfs|s3|ftp|seq|net|io\.[^f]|` +
	`yarn\.([^asnr]|sh|nodemanager\.[^rvp]|r\w+\.[^s])|mapreduce\.jobhistory).*-default\.xml</source></property>\n`)

// Add stores a run, with those of its files that are not empty. The list is written last, so
// a run that is cut short counts as not done.
func (j *Journal) Add(e Entry, job *yarn.Job) error {
	dir := j.Folder(e.Arm, e.Repeat)
	errs := []error{os.MkdirAll(j.Dir, 0o755), j.writeList(), os.MkdirAll(dir, 0o755)}
	for name, data := range map[string][]byte{
		HistoryFile: job.History, ConfFile: daemonDefault.ReplaceAll(job.Conf, nil), ConsoleFile: job.Console,
	} {
		if len(data) > 0 {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, err := w.Write(data)
			errs = append(errs, err, w.Close(), os.WriteFile(filepath.Join(dir, name), packed.Bytes(), 0o644))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	j.Entries = append(j.Entries, e)
	return j.writeList()
}

// Drop deletes the runs of an arm from some repeat on.
func (j *Journal) Drop(arm string, fromRepeat int) (err error) {
	j.Entries = slices.DeleteFunc(j.Entries, func(e Entry) bool {
		dropped := e.Arm == arm && e.Repeat >= fromRepeat
		if dropped {
			err = errors.Join(err, os.RemoveAll(j.Folder(e.Arm, e.Repeat)))
		}
		return dropped
	})
	return errors.Join(err, j.writeList())
}

func (j *Journal) writeList() error {
	var lines bytes.Buffer
	for _, e := range j.Entries {
		if err := json.NewEncoder(&lines).Encode(e); err != nil {
			return err
		}
	}
	draft := filepath.Join(j.Dir, "."+listFile)
	if err := os.WriteFile(draft, lines.Bytes(), 0o644); err != nil {
		return err
	}
	return os.Rename(draft, filepath.Join(j.Dir, listFile))
}
