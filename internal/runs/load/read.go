package load

import (
	"bytes"
	"cmp"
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

	"spillway/internal/runs"
	"spillway/internal/runs/internal/conf"
	"spillway/internal/runs/internal/console"
	"spillway/internal/runs/internal/history"
	"spillway/internal/runs/internal/rest"
	"spillway/internal/runs/internal/source"
	"spillway/internal/units"
)

const (
	maxScenarioBytes = units.MiB
	maxFolderFiles   = 20_000
	binaryWithin     = 256 // bytes; further on, a NUL is more likely a crash's mark in a log
)

// contents are everything read from one input.
type contents struct {
	source                   string
	histories, replies, logs []runs.Part
	confs                    []*conf.File
	scenario                 []byte

	inFolder bool        // so a file may be a scenario, or the job's code or data, and is then passed over
	log      console.Log // the one being read, which may go on in the next file
}

var (
	scenarioKey = regexp.MustCompile(`(?im)(^|\r|\A\s*\{\s*)["']?(spillway|paper|maps)["']?[ \t]*:`)
	// A wrapper's log or a question in a forum may quote JSON or XML beside the counters.
	pastedCounters = regexp.MustCompile(`(?i)map output records\s*=\s*\d`)
)

// read hands a stream to the reader of its kind. dir is where its includes are.
func (c *contents) read(ctx context.Context, s *source.Stream, dir string) (err error) {
	head, text := s.Head, bytes.TrimSpace(s.Head)
	declaredConf := bytes.HasPrefix(text, []byte("<?xml")) && conf.Detect(head)
	switch {
	case history.Detect(head):
		part, err := history.Read(s.Name, s.Limit(history.MaxBytes))
		return collect(&c.histories, err, part)
	case len(text) == 0 && len(head) < binaryWithin:
		return runs.Unrelated(s.Name, "it is empty", "Hadoop prints counters on standard error, so save them with 2>&1")
	case bytes.IndexByte(head[:min(len(head), binaryWithin)], 0) >= 0:
		return runs.Unrelated(s.Name, "this is neither text nor a job history",
			"unpack an archive first, and save text as UTF-8")
	case !declaredConf && rest.Detect(head) && !pastedCounters.Match(head):
		part, err := rest.Read(s.Name, s.Limit(rest.MaxBytes))
		return collect(&c.replies, err, part)
	case !declaredConf && scenarioKey.Match(head):
		if c.inFolder {
			return nil
		}
		if c.scenario, err = io.ReadAll(s.Limit(maxScenarioBytes)); err != nil {
			return source.Unreadable(s.Name, err)
		}
	case declaredConf || conf.Detect(head) && !pastedCounters.Match(head):
		file, err := conf.Read(ctx, s.Name, s.Limit(conf.MaxBytes), dir)
		return collect(&c.confs, err, file)
	default:
		c.log.Add(s.Name, s.Limit(console.MaxBytes))
	}
	return nil
}

// collect keeps what a reader returned, unless it failed.
func collect[T any](into *[]T, err error, items ...T) error {
	if err == nil {
		*into = append(*into, items...)
	}
	return err
}

// endLog takes the parts of the log that was being read, if one was.
func (c *contents) endLog() error {
	parts, err := c.log.Parts()
	if c.log = (console.Log{}); c.passesOver(err, runs.ErrUnrelated) || c.passesOver(err, source.ErrTooLarge) {
		return nil // text that is too large for a log is the job's data
	}
	return collect(&c.logs, err, parts...)
}

func (c *contents) passesOver(err, cause error) bool { return c.inFolder && errors.Is(err, cause) }

// readFiles reads one file, or those of a rotated log.
func (c *contents) readFiles(ctx context.Context, paths ...string) error {
	for _, path := range paths {
		err := source.Read(ctx, path, func(s *source.Stream) error { return c.read(ctx, s, filepath.Dir(path)) })
		if err != nil && !c.passesOver(err, runs.ErrUnrelated) {
			return err
		}
	}
	return c.endLog()
}

// readStdin goes through a pipe, since a read from a terminal would outlast the context.
func (c *contents) readStdin(ctx context.Context, stdin io.Reader) error {
	if stdin == nil {
		return runs.Fault(c.source, "there is none", "give a file")
	}
	r, w := io.Pipe()
	defer r.Close()
	defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(w, stdin)
		w.CloseWithError(err)
	}()
	s, err := source.New(ctx, c.source, r)
	if err != nil {
		return err
	}
	return cmp.Or(c.read(ctx, s, ""), c.endLog())
}

// taskFolder matches the folders that Hadoop keeps task logs in. No others are
// entered: they may hold other runs, or settings that were only recommended.
var taskFolder = regexp.MustCompile(`^(userlogs|containers|(application|container|attempt)_\w+)$`)

func (c *contents) readFolder(ctx context.Context, dir string) error {
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		switch {
		case err != nil:
			return source.Unreadable(path, err)
		case entry.IsDir() && name != "." && !taskFolder.MatchString(entry.Name()):
			return fs.SkipDir
		case len(paths) == maxFolderFiles:
			return runs.Fault(dir, fmt.Sprintf("it holds more than %d files", maxFolderFiles), "give the job's history alone")
		case !strings.HasPrefix(entry.Name(), ".") && source.IsFile(path):
			paths = append(paths, path)
		}
		return nil
	})
	for _, files := range joinRotated(paths) {
		if err == nil {
			err = c.readFiles(ctx, files...)
		}
	}
	return err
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

// readConfBeside adds the configuration of a history that was given alone.
func (c *contents) readConfBeside(ctx context.Context) error {
	if len(c.histories) == 0 || c.histories[0].ID == "" {
		return nil
	}
	job := &c.histories[0]
	for _, name := range []string{job.ID + "_conf.xml", job.ID + "_conf.xml.gz", "job_conf.xml", "job_conf.xml.gz"} {
		path := filepath.Join(filepath.Dir(job.Source), name)
		if !source.IsFile(path) {
			continue
		}
		file, err := conf.Open(ctx, path)
		if err == nil && file.JobID != "" && file.JobID != job.ID {
			job.Warn("%s is left out, as it belongs to %s", name, file.JobID)
			continue
		}
		return collect(&c.confs, err, file)
	}
	return nil
}
