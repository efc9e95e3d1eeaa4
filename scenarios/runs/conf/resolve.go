package conf

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"spillway/model"
	"spillway/scenarios/runs"
)

// The keys that are read besides those in the table of settings.
const (
	jobDirKey      = "mapreduce.job.dir"
	frameworkKey   = "mapreduce.framework.name"
	mapperKey      = "mapreduce.job.map.class"
	reducerKey     = "mapreduce.job.reduce.class"
	combinerKey    = "mapreduce.job.combine.class"
	oldMapperKey   = "mapred.mapper.class"
	oldReducerKey  = "mapred.reducer.class"
	oldCombinerKey = "mapred.combiner.class"
	collectorKey   = "mapreduce.job.map.output.collector.class"
	nodeMemoryKey  = "yarn.nodemanager.resource.memory-mb"
	nodeCoresKey   = "yarn.nodemanager.resource.cpu-vcores"
)

// A Result is what a stack of files says.
type Result struct {
	runs.Conf
	Hadoop   model.Version
	OfJob    bool // a job's whole configuration was among the files
	Warnings []string
}

// Resolve stacks files in order, a job's own above the site files, and returns
// the settings that they state or imply. hadoop is the version that other
// evidence shows, or 0; it decides which keys are read at all.
func Resolve(files []*File, hadoop model.Version) (Result, error) {
	r := resolver{stack: stack{version: hadoop, values: map[string]*property{}, final: map[string]bool{}}}
	if hadoop != model.Hadoop1 {
		r.version = max(hadoop, detectVersion(files))
	}
	for _, ofJob := range []bool{false, true} {
		for _, f := range files {
			if f.OfJob() == ofJob {
				r.load(f)
			}
		}
	}
	r.readSettings()
	r.readMemory(mapSide, &r.conf.MapJVM)
	r.readMemory(reduceSide, &r.conf.ReduceJVM)
	r.readClasses()
	r.conf.NodeMemoryMB, r.conf.NodeCores = r.positive(nodeMemoryKey), r.positive(nodeCoresKey)
	if err := cmp.Or(r.otherEngine(files), r.fault); err != nil {
		return Result{}, err
	}
	return Result{Conf: r.conf, Hadoop: r.version, OfJob: r.ofJob, Warnings: r.warnings}, nil
}

// A resolver draws the model's settings from a stack, and keeps the first fault.
type resolver struct {
	stack
	conf  runs.Conf
	fault *runs.Error
}

// memoryKeys depend on each other, and are left to readMemory.
var memoryKeys = model.Keys(model.MapContainerMB, model.MapHeapMB, model.ReduceContainerMB, model.ReduceHeapMB)

func (r *resolver) readSettings() {
	for k := range model.AllKeys.All() {
		if r.final[k.String()] {
			r.conf.Final.Add(k)
		}
		p := r.values[k.String()]
		if p == nil || k == model.Combiner || memoryKeys.Has(k) {
			continue
		}
		v, ok := r.value(p, k)
		if unlimited := k == model.SplitBytes && (v <= 0 || v > k.Param().Max); ok && !unlimited {
			r.set(k, v, p)
		}
	}
}

var siteFile = regexp.MustCompile(`^(core|hdfs|mapred|yarn)-(site|default)\.xml$`)

// set stores a setting that p states or implies. p is nil for Hadoop's own default.
func (r *resolver) set(k model.Key, v float64, p *property) {
	r.conf.Settings.Set(k, v)
	if p == nil {
		return
	}
	if err := k.Check(v); err != nil {
		r.refuseRange(p, k, err)
	}
	r.conf.Inherited &^= model.Keys(k)
	r.conf.SetByJob &^= model.Keys(k)
	switch origin := path.Base(strings.TrimSpace(p.origin)); {
	case siteFile.MatchString(origin):
		r.conf.Inherited.Add(k)
	case p.origin != "" && origin != "job.xml": // every key passes through job.xml
		r.conf.SetByJob.Add(k)
	}
}

var className = regexp.MustCompile(`^[\pL_][\pL\pN_$.]{0,300}$`)

func (r *resolver) readClasses() {
	class := func(key string) string {
		if p := r.values[key]; p != nil {
			return strings.Clone(className.FindString(strings.TrimSpace(p.value)))
		}
		return ""
	}
	r.conf.MapperClass = cmp.Or(class(mapperKey), class(oldMapperKey), class("mapreduce.map.class"))
	r.conf.ReducerClass = cmp.Or(class(reducerKey), class(oldReducerKey), class("mapreduce.reduce.class"))
	r.conf.OldAPICombiner = r.values[oldCombinerKey] != nil
	if p := r.values[collectorKey]; p != nil {
		r.conf.NativeCollector = strings.Contains(p.value, "NativeMapOutputCollectorDelegator")
	}
	if combiner := cmp.Or(r.values[combinerKey], r.values[oldCombinerKey], r.values["mapreduce.combine.class"]); combiner != nil {
		r.set(model.Combiner, 1, combiner)
	} else if r.ofJob {
		r.set(model.Combiner, 0, nil)
	}
}

// otherEngine refuses a job that ran on Tez, and files that configure only Tez.
func (r *resolver) otherEngine(files []*File) *runs.Error {
	fault := func(p *property) *runs.Error {
		return &runs.Error{File: p.file, Line: p.line, Problem: "this configures Tez: it is not a MapReduce job",
			Remedy: "the model applies only to jobs that run on MapReduce"}
	}
	if p := r.values[frameworkKey]; p != nil && strings.TrimSpace(p.value) == "yarn-tez" {
		return fault(p)
	}
	if r.conf.Settings.Keys != 0 {
		return nil
	}
	for _, f := range files {
		if i := slices.IndexFunc(f.properties, func(p property) bool { return strings.HasPrefix(p.name, "tez.runtime.") }); i >= 0 {
			return fault(&f.properties[i])
		}
	}
	return nil
}
