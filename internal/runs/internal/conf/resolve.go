package conf

import (
	"cmp"
	"strings"

	"spillway/internal/runs"
	"spillway/model/setting"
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
)

// A Result is what a stack of files says.
type Result struct {
	runs.Conf
	Hadoop   setting.Version
	Warnings []string
}

// Resolve stacks files in order, a job's own above the site files, and returns
// the settings that they state or imply. hadoop is the version that other
// evidence shows, or 0; it decides which keys are read at all.
func Resolve(files []*File, hadoop setting.Version) (Result, error) {
	var tez *property
	properties, version := 0, hadoop
	for _, f := range files {
		if properties, tez = properties+len(f.properties), cmp.Or(tez, f.tez); hadoop != setting.Hadoop1 {
			version = max(version, f.version)
		}
	}
	r := resolver{stack: stack{
		version: version, values: make(map[string]*property, properties),
		final: map[string]bool{}, inSite: map[string]bool{},
	}}
	for _, ofJob := range []bool{false, true} {
		for _, f := range files {
			if f.OfJob == ofJob {
				r.load(f)
			}
		}
	}
	r.readClasses()
	r.readSettings()
	for _, side := range setting.Sides {
		r.readMemory(side)
	}
	r.readCombiner()
	r.readPlan()
	r.readStage()
	r.readScheduler()
	r.readLaunch()
	if err := cmp.Or(r.otherEngine(tez), r.fault); err != nil {
		return Result{}, err
	}
	r.conf.OfJob = r.ofJob
	return Result{Conf: r.conf, Hadoop: r.version, Warnings: r.warnings}, nil
}

// A resolver draws the model's settings from a stack, and keeps the first fault.
type resolver struct {
	stack
	conf  runs.Conf
	fault *runs.Error
}

// unlimited reports whether a value is one of Hadoop's ways to set no bound.
func unlimited(k setting.Key, v float64) bool {
	param := k.Param()
	return param.Unit == setting.ByteCount && param.Rare && (v < 0 || v > param.Max) || k == setting.SplitBytes && v == 0
}

func (r *resolver) readSettings() {
	for k := range setting.AllKeys.All() {
		if r.final[k.String()] {
			r.conf.Final.Add(k)
		}
		p := r.values[k.String()]
		if p == nil || k == setting.Combiner || setting.TaskMemory.Has(k) {
			continue
		}
		v, ok := r.value(p, k)
		if ok && !unlimited(k, v) {
			r.set(k, v, p)
		}
	}
}

// set stores a setting that p states or implies. p is nil for Hadoop's own default.
func (r *resolver) set(k setting.Key, v float64, p *property) {
	r.conf.Settings.Set(k, v)
	if p == nil && r.ofJob || p != nil && p.ofJob {
		r.conf.Shown.Add(k)
	}
	if p == nil {
		return
	}
	if err := k.Check(v); err != nil {
		r.refuseRange(p, k, err)
	}
	r.noteSource(k, p)
}

func (r *resolver) readCombiner() {
	r.conf.OldAPICombiner = r.values[oldCombinerKey] != nil
	r.conf.Launch.NativeCollector = strings.Contains(r.written(collectorKey), "NativeMapOutputCollectorDelegator")
	if combiner := cmp.Or(r.values[combinerKey], r.values[oldCombinerKey],
		r.values["mapreduce.combine.class"]); combiner != nil {
		r.set(setting.Combiner, 1, combiner)
	} else if r.ofJob {
		r.set(setting.Combiner, 0, nil)
	}
}

// otherEngine refuses a job that ran on Tez, and files that configure only Tez.
func (r *resolver) otherEngine(tez *property) *runs.Error {
	if r.written(frameworkKey) == "yarn-tez" {
		tez = r.values[frameworkKey]
	} else if tez == nil || r.conf.Settings.Keys != 0 {
		return nil
	}
	return runs.Fault(tez.file, "this configures Tez: it is not a MapReduce job",
		"the model applies only to jobs that run on MapReduce").At(tez.line)
}
