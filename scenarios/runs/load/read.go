package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"spillway/model/units"
	"spillway/scenarios/runs"
	"spillway/scenarios/runs/internal/conf"
	"spillway/scenarios/runs/internal/console"
	"spillway/scenarios/runs/internal/history"
	"spillway/scenarios/runs/internal/rest"
	"spillway/scenarios/runs/internal/source"
)

const (
	maxScenarioBytes = units.MiB
	maxFolderFiles   = 20_000
	binaryWithin     = 256 // bytes; further on, a NUL is more likely a crash's mark in a log
)

// evidence is everything read from one input.
type evidence struct {
	source                   string
	histories, replies, logs []runs.Part
	confs                    []*conf.File
	scenario                 []byte
}

type kind uint8

const (
	logKind kind = iota
	historyKind
	confKind
	replyKind
	scenarioKind
	emptyKind
	binaryKind
)

var (
	scenarioKey = regexp.MustCompile(`(?im)(^|\r|\A\s*\{\s*)["']?(spillway|paper|maps)["']?[ \t]*:`)
	// A wrapper's log or a question in a forum may quote JSON or XML beside the counters.
	pastedCounters = regexp.MustCompile(`(?i)map output records\s*=\s*\d`)
)

func kindOf(head []byte) kind {
	markup := bytes.HasPrefix(bytes.TrimSpace(head), []byte("<?xml"))
	switch {
	case history.Detect(head):
		return historyKind
	case len(bytes.TrimSpace(head)) == 0 && len(head) < binaryWithin:
		return emptyKind
	case bytes.IndexByte(head[:min(len(head), binaryWithin)], 0) >= 0:
		return binaryKind
	case markup && conf.Detect(head):
		return confKind
	case rest.Detect(head) && !pastedCounters.Match(head):
		return replyKind
	case scenarioKey.Match(head):
		return scenarioKind
	case conf.Detect(head) && !pastedCounters.Match(head):
		return confKind
	}
	return logKind
}

// read adds a stream of any kind. dir is where its includes are.
func (e *evidence) read(ctx context.Context, s *source.Stream, k kind, dir string) error {
	switch k {
	case historyKind:
		part, err := history.Read(s.Name, s.Limit(history.MaxBytes))
		return collect(&e.histories, err, part)
	case replyKind:
		part, err := rest.Read(s.Name, s.Limit(rest.MaxBytes))
		return collect(&e.replies, err, part)
	case logKind:
		parts, err := console.Read(s.Name, s.Limit(console.MaxBytes))
		return collect(&e.logs, err, parts...)
	case confKind:
		file, err := conf.Read(ctx, s.Name, s.Limit(conf.MaxBytes), dir)
		return collect(&e.confs, err, file)
	case scenarioKind:
		var err error
		if e.scenario, err = io.ReadAll(s.Limit(maxScenarioBytes)); err != nil {
			return source.Fault(s.Name, err)
		}
		return nil
	case emptyKind:
		return &runs.Error{
			File: s.Name, Problem: "it is empty",
			Remedy: "Hadoop prints counters on standard error, so save them with 2>&1", Err: runs.ErrUnrelated,
		}
	}
	return &runs.Error{
		File: s.Name, Problem: "this is neither text nor a job history",
		Remedy: "unpack an archive first, and save text as UTF-8", Err: runs.ErrUnrelated,
	}
}

// collect keeps what a reader returned, unless it failed.
func collect[T any](into *[]T, err error, items ...T) error {
	if err == nil {
		*into = append(*into, items...)
	}
	return err
}

func (e *evidence) readFile(ctx context.Context, path string) error {
	s, err := source.Open(ctx, path)
	if err != nil {
		return err
	}
	defer s.Close()
	return e.read(ctx, s, kindOf(s.Head), filepath.Dir(path))
}

// readStdin goes through a pipe, since a read from a terminal would outlast the context.
func (e *evidence) readStdin(ctx context.Context, stdin io.Reader) error {
	if stdin == nil {
		return &runs.Error{File: e.source, Problem: "there is none", Remedy: "give a file"}
	}
	r, w := io.Pipe()
	defer r.Close()
	defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(w, stdin)
		w.CloseWithError(err)
	}()
	s, err := source.New(ctx, e.source, r)
	if err != nil {
		return err
	}
	return e.read(ctx, s, kindOf(s.Head), "")
}

// taskFolder matches the folders that Hadoop keeps task logs in. No others are
// entered: they may hold other runs, or settings that were only recommended.
var taskFolder = regexp.MustCompile(`^(userlogs|containers|(application|container|attempt)_\w+)$`)

func (e *evidence) readFolder(ctx context.Context, dir string) error {
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		switch {
		case err != nil:
			return source.Fault(path, err)
		case entry.IsDir() && name != "." && !taskFolder.MatchString(entry.Name()):
			return fs.SkipDir
		case len(paths) == maxFolderFiles:
			return &runs.Error{
				File: dir, Problem: fmt.Sprintf("it holds more than %d files", maxFolderFiles),
				Remedy: "give the job's history alone",
			}
		case !strings.HasPrefix(entry.Name(), ".") && isFile(path):
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, files := range joinRotated(paths) {
		var log console.Log
		for _, path := range files {
			if err := e.readIfRelated(ctx, path, &log); err != nil {
				return err
			}
		}
		// Text that is too large for a log is the job's data.
		parts, err := log.Parts()
		if err != nil && !errors.Is(err, runs.ErrUnrelated) && !errors.Is(err, source.ErrTooLarge) {
			return err
		}
		e.logs = append(e.logs, parts...)
	}
	return nil
}

// rotation matches what log4j adds to a log's name when its day, hour or minute is over.
var rotation = regexp.MustCompile(`\.\d{4}(-\d\d){2,4}(\.gz)?$`)

// joinRotated groups each file with those that it was rotated into, oldest first. The paths are sorted.
func joinRotated(paths []string) (groups [][]string) {
	rotated := map[string][]string{}
	for _, path := range paths {
		if name := rotation.ReplaceAllString(path, ""); name != path {
			rotated[name] = append(rotated[name], path)
		}
	}
	for _, path := range paths {
		if name := strings.TrimSuffix(path, ".gz"); !rotation.MatchString(path) {
			groups = append(groups, append(rotated[name], path))
			delete(rotated, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(rotated)) {
		groups = append(groups, rotated[name])
	}
	return groups
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readIfRelated passes over scenarios, and over what may be the job's code or data. Plain text goes to log.
func (e *evidence) readIfRelated(ctx context.Context, path string, log *console.Log) error {
	s, err := source.Open(ctx, path)
	if err != nil {
		return err
	}
	defer s.Close()
	if k := kindOf(s.Head); k == logKind {
		log.Add(path, s.Limit(console.MaxBytes))
	} else if k != scenarioKind {
		if err := e.read(ctx, s, k, filepath.Dir(path)); !errors.Is(err, runs.ErrUnrelated) {
			return err
		}
	}
	return nil
}

// readConfBeside adds the configuration of a history that was given alone.
func (e *evidence) readConfBeside(ctx context.Context) error {
	if len(e.histories) == 0 || e.histories[0].ID == "" {
		return nil
	}
	job := &e.histories[0]
	for _, name := range []string{job.ID + "_conf.xml", job.ID + "_conf.xml.gz", "job_conf.xml", "job_conf.xml.gz"} {
		path := filepath.Join(filepath.Dir(job.Source), name)
		if !isFile(path) {
			continue
		}
		file, err := conf.Open(ctx, path)
		if err == nil && file.JobID() != "" && file.JobID() != job.ID {
			job.Warn("%s is left out, as it belongs to %s", name, file.JobID())
			continue
		}
		return collect(&e.confs, err, file)
	}
	return nil
}
