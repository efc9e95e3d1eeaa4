package conf

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"spillway/model/setting"
)

// A stack is the outcome of loading files one over another.
type stack struct {
	version    setting.Version
	ofJob      bool                 // a job's whole configuration is among the files
	values     map[string]*property // by current name
	final      map[string]bool
	inSite     map[string]bool // the names that a site file has
	hidesFinal bool            // the job's configuration cannot show what is final
	warnings   []string
}

// currentNames maps both names of each setting, in lower case, to its key.
var currentNames = func() map[string]setting.Key {
	names := map[string]setting.Key{}
	for k := range setting.AllKeys.All() {
		if k != setting.Combiner { // our own name, not a key of Hadoop's
			names[k.String()], names[k.NameIn(setting.Hadoop1)] = k, k
		}
	}
	return names
}()

// load lays a file on the stack. A job's own file records what ran, so no final
// value of a site file, which may have changed since, holds against it.
func (s *stack) load(f *File) {
	blocked := s.final
	if f.OfJob {
		s.ofJob, blocked = true, map[string]bool{}
		s.hidesFinal = !f.showsFinal && (f.reply || s.version.Release().HidesFinal)
	}
	for i := range f.properties {
		p := &f.properties[i]
		name, read := s.currentName(p)
		if !read {
			continue
		}
		if p.ofJob = f.OfJob; !f.OfJob {
			s.inSite[name] = true
		}
		if !blocked[name] && strings.TrimSpace(p.value) != "" {
			s.values[name] = p
		}
		if p.final {
			blocked[name], s.final[name] = true, true
		}
	}
}

// currentName returns the name that a property is kept under, and whether this Hadoop reads it.
func (s *stack) currentName(p *property) (name string, read bool) {
	lower := strings.ToLower(p.name)
	k, ok := currentNames[lower]
	switch {
	case !ok:
		return p.name, true
	case lower != p.name:
		s.warnings = append(s.warnings,
			fmt.Sprintf("%s: Hadoop ignores %s, because keys are case-sensitive; write %s",
				filepath.Base(p.file), p.name, lower))
		return p.name, true
	case s.version.Release().OldNames:
		return k.String(), k.Param().OldName == p.name || k == setting.RecordPercent || k == setting.FileBufferBytes
	case k == setting.RecordPercent:
		return k.String(), s.version == 0
	}
	return k.String(), true
}

var variable = regexp.MustCompile(`\$\{([^${} ]+)\}`)

// expand replaces each ${key} as Configuration.substituteVars does: the first
// name without a value stops it. It reports whether it ended within Hadoop's 20 steps.
func (s *stack) expand(value string) (expanded string, ended bool) {
	const maxSteps = 20
	for range maxSteps {
		at := variable.FindStringSubmatchIndex(value)
		if at == nil {
			return value, true
		}
		replacement, ok := s.variable(value[at[2]:at[3]])
		if !ok {
			return value, true
		}
		if value = value[:at[0]] + replacement + value[at[1]:]; len(value) > MaxBytes {
			break
		}
	}
	return "", false
}

// variable gives ${env.X:-fallback} its fallback, since this is not the cluster's environment.
func (s *stack) variable(name string) (value string, ok bool) {
	if env, isEnv := strings.CutPrefix(name, "env."); isEnv {
		_, value, ok = strings.Cut(env, "-")
		return value, ok
	}
	if k, isSetting := currentNames[name]; isSetting {
		name = k.String()
	}
	if p := s.values[name]; p != nil {
		return p.value, true
	}
	return "", false
}

// since returns the earliest version that a property is a sign of, where 2 means "2 or later", or 0.
func (p *property) since() setting.Version {
	switch p.name {
	case setting.HeapRatio.String(), "mapreduce.map.resource.memory-mb", "mapreduce.reduce.resource.memory-mb":
		return setting.Hadoop3
	case setting.MapContainerMB.String(), setting.ReduceContainerMB.String():
		if strings.TrimSpace(p.value) == "-1" {
			return setting.Hadoop3
		}
		return setting.Hadoop2
	case frameworkKey:
		return setting.Hadoop2
	case "mapred.job.tracker":
		return setting.Hadoop1
	}
	if strings.HasPrefix(p.name, "yarn.") {
		return setting.Hadoop2
	}
	return 0
}
