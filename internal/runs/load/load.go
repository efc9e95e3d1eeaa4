// Package load turns whatever a user holds of a job into one [runs.Run].
//
// [Open] takes a file, a folder of one run's files, standard input or the
// address of a history server. It tells each file's kind from its content and
// hands it to the reader of that kind. What the readers find is sorted by job,
// one job is chosen, and its parts are merged: a history first, then the
// server's replies, then logs. The configuration is resolved last, since the
// version of Hadoop decides how it is read.
//
// Jobs that failed, have no reducers or finished no map are runs like any other.
// Every error is a [*runs.Error].
package load

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/conf"
	"spillway/internal/runs/internal/history"
	"spillway/internal/runs/internal/rest"
	"spillway/internal/runs/internal/source"
	"spillway/model/setting"
)

// Options adjust [Open].
type Options struct {
	Job      string                // picks one of several jobs: its id, the end of its id, or its position from 1
	Maps     int                   // the job's number of maps, where its counters do not show it
	Conf     []string              // site files, in order, beneath the job's own configuration
	Stdin    io.Reader             // read for the input "-"
	Progress func(done, total int) // follows the tasks fetched from a server; may be nil
}

// An Input is a run or the text of a scenario. Exactly one of Run and Text is set.
type Input struct {
	Run  *runs.Run
	Text []byte // in UTF-8
	Name string // the job's name, or else the file's or folder's
}

var (
	scheme      = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]+://`)
	bareAddress = regexp.MustCompile(`^[^/\\]+:\d{2,5}(/|$)|` +
		`^[^/\\]+/(.*/)?(jobhistory/\w+|ws/v1/history/.*)/job_\d+_\d+/?$`)
)

// Open reads a file, a folder, "-" or an http(s) address.
func Open(ctx context.Context, input string, opts Options) (Input, error) {
	info, err := os.Stat(input)
	found, name := contents{source: input, inFolder: err == nil && info.IsDir()}, baseName(input)
	switch protocol := strings.ToLower(scheme.FindString(input)); {
	case input == "-":
		found, name = contents{source: "standard input"}, "stdin"
		err = found.readStdin(ctx, opts.Stdin)
	case protocol == "http://" || protocol == "https://":
		name, err = found.fetch(ctx, input, opts)
	case protocol != "": // the rest of it may hold a key
		err = runs.Fault(protocol, "only local paths and http(s) addresses are read",
			"copy the files first, with `hadoop fs -get`")
	case bareAddress.MatchString(input) && err != nil: // it may hold a password
		err = runs.Fault("the input", "it looks like a server's address without its start",
			"put http:// or https:// before it")
	case found.inFolder:
		err = found.readFolder(ctx, input)
	default:
		err = cmp.Or(found.readFiles(ctx, input), found.readConfBeside(ctx))
	}
	if err != nil {
		return Input{}, err
	}
	if found.scenario != nil {
		return Input{Text: found.scenario, Name: name}, nil
	}
	site, err := openConfs(ctx, opts.Conf)
	if err != nil {
		return Input{}, err
	}
	run, err := found.run(opts, site)
	if err != nil {
		return Input{}, err
	}
	return Input{Run: run, Name: cmp.Or(strings.TrimSpace(run.Name), name)}, nil
}

// Conf reads site files, in order, as a release of Hadoop would. Its version may be 0.
func Conf(ctx context.Context, hadoop setting.Version, paths ...string) (runs.Conf, error) {
	files, err := openConfs(ctx, paths)
	if err != nil {
		return runs.Conf{}, err
	}
	result, err := conf.Resolve(files, hadoop)
	return result.Conf, err
}

// History reads one history and the configuration beside it, without listing
// their folder. It is safe for concurrent use.
func History(ctx context.Context, path string) (*runs.Run, error) {
	found := contents{source: path}
	err := source.Read(ctx, path, func(s *source.Stream) error {
		part, err := history.Read(path, s.Limit(history.MaxBytes))
		return collect(&found.histories, err, part)
	})
	if err = cmp.Or(err, found.readConfBeside(ctx)); err != nil {
		return nil, err
	}
	return found.run(Options{}, nil)
}

func openConfs(ctx context.Context, paths []string) ([]*conf.File, error) {
	files := make([]*conf.File, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = conf.Open(ctx, path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// fetch reads a job from a history server, and returns its id.
func (c *contents) fetch(ctx context.Context, address string, opts Options) (string, error) {
	parts, settings, err := rest.Client{Progress: opts.Progress}.Fetch(ctx, address, opts.Job)
	if err != nil {
		return "", err
	}
	c.source, c.replies, c.confs = parts[0].Source, parts, []*conf.File{settings}
	return parts[0].ID, nil
}

// extensions start with a letter, which spares the dots of a version or a date.
var extensions = regexp.MustCompile(`(\.[A-Za-z][A-Za-z0-9]*)+$`)

func baseName(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute // "." has a name too
	}
	base := filepath.Base(path)
	return cmp.Or(extensions.ReplaceAllString(base, ""), base)
}
