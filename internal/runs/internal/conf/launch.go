package conf

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"spillway/model/launch"
	"spillway/model/setting"
)

var (
	siteFile    = regexp.MustCompile(`^(core|hdfs|mapred|yarn)-site\.xml$`)
	defaultFile = regexp.MustCompile(`^(core|hdfs|mapred|yarn)-default\.xml$`)
)

func (p *property) source() string { return path.Base(strings.TrimSpace(p.origin)) }

// inCode reports whether Configuration.set gave the value. That notes "programmatically", in Hadoop 2 misspelt,
// or under an old name "because NAME is deprecated".
func (p *property) inCode() bool {
	return p != nil && (strings.HasPrefix(p.source(), "program") || strings.HasPrefix(p.source(), "because "))
}

// setsEveryKey reports whether Pig, Hive or the like made the job. They set every key anew, so a
// source tells nothing, and they have their own ways to pass settings on.
func (r *resolver) setsEveryKey() bool {
	launcher := r.conf.Launch.Launcher
	return launcher == launch.Hive || launcher == launch.Pig || r.values[frameworkKey].inCode()
}

// setByDriver reports whether the job's own code gave the value, so that -D may not reach it.
func (r *resolver) setByDriver(p *property) bool { return p.inCode() && !r.setsEveryKey() }

// noteSource records where the job got a setting from, and whether it may be final.
func (r *resolver) noteSource(k setting.Key, p *property) {
	c, source := &r.conf, p.source()
	// Every key passes through job.xml.
	sourceUnknown := p.origin == "" || source == "job.xml" || p.inCode() && r.setsEveryKey()
	switch {
	case siteFile.MatchString(source) || defaultFile.MatchString(source):
		c.Inherited.Add(k)
	case !sourceUnknown:
		c.SetByJob.Add(k)
	}
	// A heap may come from another key than its own, which a new value would still overrule.
	if own := r.values[k.String()]; own == p || !setting.Heaps.Has(k) {
		if r.setByDriver(p) {
			c.Launch.InCode.Add(k)
		}
		if r.hidesFinal && !r.inSite[p.name] && (sourceUnknown || siteFile.MatchString(source)) {
			c.Launch.MaybeFinal.Add(k)
		}
	}
}

func (r *resolver) is(name, value string) bool {
	return strings.HasSuffix(strings.ToLower(r.written(name)), strings.ToLower(value))
}

// readLaunch finds whether the driver parses -D, which GenericOptionsParser leaves a mark of.
func (r *resolver) readLaunch() {
	parsed := r.is("mapreduce.client.genericoptionsparser.used", "true") ||
		r.is("mapred.used.genericoptionsparser", "true")
	r.conf.Launch.IgnoresFlags = r.ofJob && r.is(frameworkKey, "yarn") && !parsed && !r.setsEveryKey()
	for k := range setting.Containers.All() { // also at -1, which gives no size and so has no source noted
		if r.setByDriver(r.values[k.String()]) {
			r.conf.Launch.InCode.Add(k)
		}
	}
	r.conf.Master = setting.ParseJVMFlags(
		r.expanded("yarn.app.mapreduce.am.admin-command-opts") + " " + r.expanded("yarn.app.mapreduce.am.command-opts"))
}

// readScheduler keeps the increment only for the Fair Scheduler, and a node's vcores only
// where they bound its containers: the Capacity Scheduler counts memory alone by default.
func (r *resolver) readScheduler() {
	const defaultIncrementMB = 1024
	settings := &r.conf.Settings
	r.conf.NodeMemoryMB = r.positive(nodeMemoryKey)
	fair := r.is("yarn.resourcemanager.scheduler.class", ".FairScheduler")
	if fair {
		mb := cmp.Or(r.positive("yarn.resource-types.memory-mb.increment-allocation"),
			settings.Values.IncrementMB, defaultIncrementMB)
		settings.Set(setting.IncrementMB, float64(mb))
	} else {
		r.forget(setting.IncrementMB)
	}
	severalEach := max(settings.Values.Task[setting.Map].Vcores, settings.Values.Task[setting.Reduce].Vcores) > 1
	if !fair && !severalEach && !r.is("yarn.scheduler.capacity.resource-calculator", ".DominantResourceCalculator") {
		r.forget(setting.NodeVcores)
	}
}

func (r *resolver) forget(k setting.Key) {
	r.conf.Settings.Values.Set(k, 0)
	r.conf.Settings.Keys &^= setting.Keys(k)
	r.conf.Shown &^= setting.Keys(k)
}
