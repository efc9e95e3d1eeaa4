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

	"spillway/model/units"
	"spillway/scenarios/runs"
	"spillway/scenarios/runs/internal/source"
)

// MaxBytes is the size of the largest configuration file, uncompressed.
const MaxBytes = 32 * units.MiB

// A File is a parsed configuration, with its includes in place.
type File struct {
	name, jobID string
	// properties are slices of the whole text. What outlives the file must be cloned.
	properties []property
	ofJob      bool
	reply      bool // of a server, which never says what is final
	showsFinal bool // some property says whether it is final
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
func Open(ctx context.Context, path string) (*File, error) {
	s, err := source.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return Read(ctx, path, s.Limit(MaxBytes), filepath.Dir(path))
}

// Read parses a configuration. Its includes are looked for in dir, and refused if dir is "".
func Read(ctx context.Context, name string, r io.Reader, dir string) (*File, error) {
	var all strings.Builder
	if _, err := io.Copy(&all, r); err != nil {
		return nil, source.Fault(name, err)
	}
	f, text := &File{name: name}, all.String()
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
	if err := source.DecodeJSON(f.name, data, jsonRoot.FindIndex(data)[0], &reply); err != nil {
		return err
	}
	f.reply = true
	for _, p := range reply.Conf.Property {
		prop := property{name: strings.TrimSpace(p.Name), value: p.Value, file: f.name}
		if len(p.Source) > 0 {
			prop.origin = p.Source[0]
		}
		f.properties = append(f.properties, prop)
	}
	return nil
}

// Name returns the name that the file was read under.
func (f *File) Name() string { return f.name }

// identify looks for the keys that only submitting a job sets.
func (f *File) identify() {
	idFrom := ""
	for i := range f.properties {
		switch p := &f.properties[i]; p.name {
		case jobDirKey:
			f.ofJob, idFrom = true, cmp.Or(idFrom, p.value, "none")
		case "mapreduce.job.submithostname", "mapred.mapper.new-api", mapperKey, oldMapperKey, combinerKey, oldCombinerKey:
			f.ofJob = true
		}
	}
	f.jobID = strings.Clone(runs.FindJobID(cmp.Or(idFrom, filepath.Base(f.name))))
}

// OfJob reports whether this is a job's whole configuration, rather than a site file.
func (f *File) OfJob() bool { return f.ofJob }

// JobID returns the id of the job that the file belongs to, or "".
func (f *File) JobID() string { return f.jobID }
