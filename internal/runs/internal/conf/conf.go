// Package conf reads Hadoop's configuration by Hadoop's own rules.
//
// [Read] parses one file: a job's _conf.xml, a site file, or the history
// server's /conf reply in XML or JSON. [Resolve] then stacks files as Hadoop
// does. The last value wins unless an earlier one is final, an old name stands
// for its new one, an empty value changes nothing, and ${key} is replaced by
// that key's value.
//
// Configurations hold passwords. Only the settings of the model come out of
// this package, no message quotes a value but that of such a setting, and the
// environment is never read.
package conf

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/source"
	"spillway/internal/units"
	"spillway/model/setting"
)

// MaxBytes is the size of the largest configuration file, uncompressed.
const MaxBytes = 32 * units.MiB

// A File is a parsed configuration, with its includes in place.
type File struct {
	Name  string // that it was read under
	JobID string // of the job that it belongs to, or ""
	OfJob bool   // it is a job's whole configuration, rather than a site file

	// properties are slices of the whole text. What outlives the file must be cloned.
	properties []property
	version    setting.Version // the latest that its keys are a sign of
	tez        *property       // the first of Tez's
	reply      bool            // of a server, which never says what is final
	showsFinal bool            // some property says whether it is final
}

type property struct {
	name, value string
	final       bool
	origin      string // the first <source>
	file        string
	line        int
	ofJob       bool // it is in a job's own configuration
}

var (
	xmlRoot  = regexp.MustCompile(`(?i)<(configuration|conf)[\s>/]`)
	jsonRoot = regexp.MustCompile(`(?m)^\s*\{\s*"conf"\s*:`)
)

// Detect reports whether a file that starts with head looks like a configuration.
func Detect(head []byte) bool { return xmlRoot.Match(head) || jsonRoot.Match(head) }

// Open reads a file, gzipped or not, and the local files that it includes.
func Open(ctx context.Context, path string) (f *File, err error) {
	err = source.Read(ctx, path, func(s *source.Stream) error {
		f, err = Read(ctx, path, s.Limit(MaxBytes), filepath.Dir(path))
		return err
	})
	return f, err
}

// Read parses a configuration. Its includes are looked for in dir, and refused if dir is "".
func Read(ctx context.Context, name string, r io.Reader, dir string) (*File, error) {
	var all strings.Builder
	if _, err := io.Copy(&all, r); err != nil {
		return nil, source.Unreadable(name, err)
	}
	f, text := &File{Name: name}, all.String()
	var err error
	if beforeMarkup, _, _ := strings.Cut(text, "<"); jsonRoot.MatchString(beforeMarkup) {
		err = f.parseJSON([]byte(text))
	} else if !f.parseAsWritten(text) {
		err = (&xmlParser{File: f}).parse(ctx, document{name: name, dir: dir}, strings.NewReader(text))
	}
	f.identify()
	return f, err
}

func (f *File) parseJSON(data []byte) error {
	var reply struct {
		Conf struct {
			Property []struct {
				Name, Value string
				Source      []string
			}
		}
	}
	if err := source.DecodeJSON(f.Name, data, jsonRoot.FindIndex(data)[0], &reply); err != nil {
		return err
	}
	f.reply = true
	for _, p := range reply.Conf.Property {
		f.properties = append(f.properties,
			property{name: strings.TrimSpace(p.Name), value: p.Value, origin: cmp.Or(p.Source...), file: f.Name})
	}
	return nil
}

// identify looks for the keys that only submitting a job sets, and for signs of the version and of Tez.
func (f *File) identify() {
	idFrom := ""
	for i := range f.properties {
		p := &f.properties[i]
		if f.version = max(f.version, p.since()); f.tez == nil && strings.HasPrefix(p.name, "tez.runtime.") {
			f.tez = p
		}
		switch p.name {
		case jobDirKey:
			f.OfJob, idFrom = true, cmp.Or(idFrom, p.value, "none")
		case "mapreduce.job.submithostname", "mapred.mapper.new-api", mapperKey, oldMapperKey, combinerKey, oldCombinerKey:
			f.OfJob = true
		}
	}
	f.JobID = strings.Clone(runs.FindJobID(cmp.Or(idFrom, filepath.Base(f.Name))))
}
