// Package export writes changed settings as Hadoop's configuration.
//
// [Job] works out the properties that move one job from its current settings to others.
// It lays them over the job's configuration as Hadoop would, and tests the outcome for
// hazards. What cannot be pasted becomes a step by hand, with all that depends on it.
// The resulting [Config] writes itself as XML, -D flags, Hive statements or Java.
package export

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
)

// A Config is a set of properties that is safe to paste as a whole.
type Config struct {
	Properties []Property
	// ByHand lists changes that cannot be pasted, each as a sentence or two.
	ByHand []string
	// Cautions are things to know before pasting.
	Cautions []string
	// ForDriver is set where the job ignores -D and -conf, so its code must set the properties.
	ForDriver bool
	Launcher  launch.Launcher
}

// A Property is one of Hadoop's keys with its value.
type Property struct {
	Name  string `xml:"name" json:"name"`
	Value string `xml:"value" json:"value"`
	Final bool   `xml:"final,omitempty" json:"final,omitempty"`
}

func (p Property) String() string { return p.Name + "=" + p.Value }

// Site returns the given settings as properties, with no regard to any job.
// Those in final are locked against jobs.
func Site(v setting.Version, s *setting.Settings, keys, final setting.KeySet) Config {
	var c Config
	for k := range keys.All() {
		c.Properties = append(c.Properties, Property{Name: k.NameIn(v), Value: s.Text(k), Final: final.Has(k)})
	}
	return c
}

// clusterKeys belong to YARN's daemons, so no job's property changes them.
var clusterKeys = setting.Keys(setting.MinAllocationMB, setting.MaxAllocationMB, setting.IncrementMB,
	setting.NodeVcores, setting.VmemCheck, setting.VmemRatio)

// An exporter holds one move, from the job as it is configured to other settings.
type exporter struct {
	now   *memory.Facts
	guard *memory.Guard // its current settings include the user's own changes
	to    *setting.Settings
	Config
}

// Job returns the configuration that takes a job from its current settings to others,
// which the guard has found safe.
func Job(now *memory.Facts, guard *memory.Guard, to *setting.Settings) Config {
	e := &exporter{now: now, guard: guard, to: to, Config: Config{Launcher: now.Launch.Launcher}}
	wanted := e.wantedKeys()
	ready := wanted
	if now.Current.Combiner != to.Combiner {
		e.ByHand = append(e.ByHand, "Turn the combiner "+setting.Combiner.Display(to.Get(setting.Combiner))+
			" in the job's code; no property does that.")
	}
	for _, group := range groups {
		steps, blocked := e.manualSteps(wanted & group)
		if names := e.riskyIfFinal(wanted, group); len(names) > 0 {
			steps = append(steps, "Check that the cluster's mapred-site.xml does not make "+strings.Join(names, " or ")+
				" final. The input cannot show that, and Hadoop would ignore the new value.")
		}
		if len(steps) > 0 {
			e.addByHand(steps, wanted&group&^blocked)
			ready &^= group
		}
	}
	if ready != 0 && e.addsRisk(ready) {
		e.addByHand([]string{"The other changes are safe only with those above."}, ready)
		ready = 0
	}
	e.ByHand = append(e.ByHand, e.heapsToCheck(wanted)...)
	e.Properties = e.properties(ready)
	e.ForDriver = now.Launch.IgnoresFlags
	e.caution(wanted, ready)
	return e.Config
}

// groups are the settings that must be pasted together or not at all: each side's memory with its
// buffers, and compression with its codec. Every other setting is a group of its own.
var groups = func() []setting.KeySet {
	spilling := setting.Keys(setting.SpillPercent, setting.RecordPercent)
	all := []setting.KeySet{
		setting.Map.Memory() | setting.Map.Buffers() | spilling,
		setting.Reduce.Memory() | setting.Reduce.Buffers(),
		setting.Keys(setting.Compress, setting.CompressCodec),
	}
	for k := range (setting.AllKeys &^ (all[0] | all[1] | all[2])).All() {
		all = append(all, setting.Keys(k))
	}
	return all
}()

// wantedKeys returns the keys to write: those that change, and those without which
// Hadoop would derive other values.
func (e *exporter) wantedKeys() setting.KeySet {
	now, to := e.now, e.to
	keys := now.Current.Diff(to) | now.Unknown()&e.guard.Given
	if keys.Has(setting.Compress) && to.Compress {
		keys |= setting.Keys(setting.CompressCodec) &^ now.Final
	}
	if to.Codec == setting.OtherCodec { // whose class was not kept
		keys &^= setting.Keys(setting.CompressCodec)
	}
	for _, side := range setting.Sides {
		if keys&side.Memory() == 0 {
			continue
		}
		// A heap always goes with its container, which Hadoop 3 might otherwise derive from it.
		keys = keys&^side.Memory() | setting.Keys(side.Container())&^now.Final
		if e.overlay(keys).Task[side].HeapMB != to.Task[side].HeapMB ||
			(now.Unknown() & e.guard.Given).Has(side.Heap()) {
			keys.Add(side.Heap())
		}
	}
	for k := range keys.All() {
		if !k.In(now.Hadoop) {
			keys &^= setting.Keys(k)
		}
	}
	return keys &^ (clusterKeys | setting.Keys(setting.Combiner))
}

// overlay returns the settings that the job gets if the given keys are pasted.
func (e *exporter) overlay(keys setting.KeySet) *setting.Settings {
	facts := *e.now
	facts.Change(e.to.Only(keys&^facts.Locked() | clusterKeys | setting.Keys(setting.Combiner)))
	for _, side := range setting.Sides {
		if facts.Unknown().Has(side.Heap()) { // whether it follows its container is not known either
			facts.Current.Task[side].HeapMB = e.now.Current.Task[side].HeapMB
		}
	}
	return &facts.Current
}

// addsRisk reports whether pasting some keys brings a risk that the job does not have.
func (e *exporter) addsRisk(keys setting.KeySet) bool {
	from, to := &e.now.Current, e.overlay(keys)
	return e.guard.Worsens(from, to, e.guard.Risks(from), e.guard.Risks(to))
}

// riskyIfFinal returns the keys of a group that may be final, and that the others would
// not be safe without. Hadoop ignores a change of a final key.
func (e *exporter) riskyIfFinal(ready, group setting.KeySet) (names []string) {
	for k := range (ready & group & e.now.Launch.MaybeFinal).All() {
		if e.addsRisk(ready &^ setting.Keys(k)) {
			names = append(names, e.name(k))
		}
	}
	return names
}

func (e *exporter) properties(keys setting.KeySet) (all []Property) {
	for k := range keys.All() {
		value := e.to.Text(k)
		if setting.Heaps.Has(k) && e.guard.Launch.JVM[k.Side()].Flags.Others { // in the shared key; the last -Xmx wins
			value = "${" + setting.SharedOptsKey + "} " + value
		}
		if e.rule(k).Keys == nil {
			all = append(all, Property{Name: e.name(k), Value: value})
		}
		for _, name := range e.rule(k).Keys {
			all = append(all, e.ruleProperty(name, value))
		}
	}
	return all
}

func (e *exporter) rule(k setting.Key) launch.Rule {
	return e.now.Launch.Rule(k, e.now.Run.Settings.Reducers)
}

var hadoop1Names = strings.NewReplacer(launch.MapsKey, "mapred.map.tasks",
	"mapreduce.input.fileinputformat.split.maxsize", "mapred.max.split.size",
	"mapreduce.input.fileinputformat.split.minsize", "mapred.min.split.size")

// ruleProperty returns the property for one of the keys of a [launch.Rule].
func (e *exporter) ruleProperty(name, value string) Property {
	if name == launch.MapsKey {
		splitBytes := float64(cmp.Or(e.to.SplitBytes, e.to.BlockBytes))
		value = fmt.Sprintf("%.0f", max(1, math.Ceil(e.guard.Job.InputBytes()/splitBytes)))
	}
	if e.now.Hadoop.Release().OldNames {
		name = hadoop1Names.Replace(name)
	}
	return Property{Name: name, Value: value}
}

// name returns the key that this job reads a setting from.
func (e *exporter) name(k setting.Key) string {
	if key := e.now.Launch.JVM[k.Side()].ResourceKey; setting.Containers.Has(k) && key != "" {
		return key
	}
	return k.NameIn(e.now.Hadoop)
}
