// Package export writes changed settings as Hadoop's configuration.
//
// [Job] works out the properties that move one job from its current settings to
// others, without erasing or printing its JVM flags. The resulting [Config] writes
// itself as XML, as -D flags and as Hive statements.
package export

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"spillway/model"
	"spillway/scenarios"
	"spillway/scenarios/runs"
)

// A Config is a set of properties that is safe to paste as a whole.
type Config struct {
	Properties []Property
	// ByHand lists changes that cannot be pasted, each as a sentence.
	ByHand []string
	// Cautions are things to know before pasting.
	Cautions []string
}

// A Property is one of Hadoop's keys with its value.
type Property struct {
	Name  string `xml:"name" json:"name"`
	Value string `xml:"value" json:"value"`
	Final bool   `xml:"final,omitempty" json:"final,omitempty"`
}

// Site returns the given settings as properties, with no regard to any job.
// Those in final are locked against jobs.
func Site(v model.Version, s *model.Settings, keys, final model.KeySet) Config {
	var c Config
	for k := range keys.All() {
		c.Properties = append(c.Properties, Property{Name: k.NameIn(v), Value: s.Text(k), Final: final.Has(k)})
	}
	return c
}

// Job returns the configuration that takes a scenario's job to the given settings.
func Job(s *scenarios.Scenario, to *model.Settings) Config {
	version, from := s.Job.Hadoop, &s.Job.Ran
	keys := withWhatTheyRelyOn(s, to)

	var c Config
	if keys.Has(model.Combiner) {
		c.ByHand = append(c.ByHand, fmt.Sprintf("Turn the combiner %s in the job's code; no property does that.", model.Combiner.Display(to.Get(model.Combiner))))
	}
	keys &^= model.Keys(model.Combiner, model.MinAllocationMB, model.MaxAllocationMB) // the last two are the scheduler's
	if version == model.Hadoop1 {                                                     // which has slots, not containers
		keys &^= model.Keys(model.MapContainerMB, model.ReduceContainerMB)
		if keys&model.Heaps != 0 {
			c.Cautions = append(c.Cautions, "Check that each node has memory for this heap in all of its slots.")
		}
	}
	if to.Codec == model.OtherCodec { // whose class was not kept
		keys &^= model.Keys(model.CompressCodec)
	}
	var heaps []Property
	for _, side := range sides(s) {
		if keys.Has(side.heap) {
			heaps = append(heaps, c.heap(s, side, to, &keys)...)
		}
	}
	c.Properties = slices.Concat(Site(version, to, keys&^model.Heaps, 0).Properties, heaps)
	if keys.Has(model.SplitBytes) && to.SplitBytes != from.SplitBytes { // the maximum alone cannot make a split exceed a block
		minimum := "mapreduce.input.fileinputformat.split.minsize"
		if version == model.Hadoop1 {
			minimum = "mapred.min.split.size"
		}
		c.Properties = append(c.Properties, Property{Name: minimum, Value: strconv.FormatInt(to.SplitBytes, 10)})
	}
	if to.Reducers == 0 && from.Reducers > 0 {
		c.Cautions = append(c.Cautions, "Without reducers the job neither sorts nor reduces, so its output changes.")
	}
	if s.IgnoresFlags && len(c.Properties) > 0 {
		c.Cautions = append(c.Cautions, "The log says that this job ignores -D, as its driver does not use ToolRunner. "+
			"Set these on its Configuration in code, or in the client's mapred-site.xml.")
	}
	return c
}

// withWhatTheyRelyOn returns the changed keys, and the assumed ones without which
// the change would not do what was predicted.
func withWhatTheyRelyOn(s *scenarios.Scenario, to *model.Settings) model.KeySet {
	from := &s.Job.Ran
	keys := from.Diff(to)
	if spill := model.Keys(model.SortMB, model.SpillPercent); keys&spill != 0 {
		keys |= s.Assumed & spill
	}
	defaults := model.Defaults(s.Job.Hadoop)
	if keys.Has(model.SortMB) && s.Assumed.Has(model.MapHeapMB) && (to.SortMB > from.SortMB || s.Assumed.Has(model.SortMB) && to.SortMB > defaults.SortMB) {
		keys.Add(model.MapHeapMB)
	}
	for _, side := range sides(s) {
		if keys.Has(side.heap) && (s.Assumed.Has(side.heap) || s.Assumed.Has(side.container)) {
			keys.Add(side.container)
		}
		if keys.Has(side.container) {
			keys.Add(side.heap)
		}
	}
	if keys.Has(model.Compress) && to.Compress {
		keys.Add(model.CompressCodec)
	}
	return keys &^ (s.Final &^ from.Diff(to))
}

// A side is the memory settings of maps or of reducers.
type side struct {
	heap, container model.Key
	jvm             runs.JVM
	dependent       model.KeySet // sized for the heap
}

func sides(s *scenarios.Scenario) []side {
	return []side{
		{model.MapHeapMB, model.MapContainerMB, s.MapJVM, model.Keys(model.SortMB, model.SpillPercent, model.MapContainerMB)},
		{model.ReduceHeapMB, model.ReduceContainerMB, s.ReduceJVM, model.Keys(model.ReduceBuffer, model.ReduceContainerMB)},
	}
}

// heap returns the property that sets a heap, if one is needed and can be written.
// If not, the keys that depend on the heap move from keys to the steps by hand.
func (c *Config) heap(s *scenarios.Scenario, side side, to *model.Settings, keys *model.KeySet) []Property {
	version, known := s.Job.Hadoop, !s.Assumed.Has(side.heap)
	name, flag := side.heap.NameIn(version), to.Text(side.heap)
	heapMB := int(to.Get(side.heap))
	follows := version == model.Hadoop3 && !side.jvm.HasMaxHeap && s.Origin != scenarios.MadeUp
	switch {
	case known && follows && heapMB == to.HeapIn(int(to.Get(side.container))):
		return nil
	case known && !follows && heapMB == int(s.Job.Ran.Get(side.heap)):
		return nil
	case !side.jvm.OtherFlags:
		if !known || side.jvm.HasMaxHeap && side.jvm.Key == "" {
			c.Cautions = append(c.Cautions, fmt.Sprintf("The job's JVM flags are not known. If %s or %s holds any besides -Xmx, keep them.", name, model.SharedOptsKey))
		}
		if !known || s.Assumed.Has(side.container) {
			c.Cautions = append(c.Cautions, fmt.Sprintf("The heap of %d MiB and its container of %.0f MiB are the least that will do. "+
				"If the job has larger ones, keep both; give them with --ran or --conf to be sure.", heapMB, to.Get(side.container)))
		}
		return []Property{{Name: name, Value: flag}}
	case side.jvm.Key == model.SharedOptsKey: // the last -Xmx wins
		return []Property{{Name: name, Value: "${" + model.SharedOptsKey + "} " + flag}}
	}
	step := fmt.Sprintf("In %s, set the heap to %s and keep the other flags.", side.jvm.Key, flag)
	var then []string
	for _, p := range Site(version, to, *keys&side.dependent, 0).Properties {
		then = append(then, p.Name+"="+p.Value)
	}
	if len(then) > 0 {
		step += " Only together with that, set " + strings.Join(then, " and ") + "."
	}
	c.ByHand = append(c.ByHand, step)
	*keys &^= side.dependent
	return nil
}

// XML returns the properties as a configuration file.
func (c Config) XML() string {
	file := struct {
		XMLName    xml.Name   `xml:"configuration"`
		Properties []Property `xml:"property"`
	}{Properties: c.Properties}
	text, _ := xml.MarshalIndent(file, "", "  ") // a struct of strings always marshals
	return xml.Header + string(text) + "\n"
}

var shellSafe = regexp.MustCompile(`^[\w.=/:,-]+$`)

// Flags returns the properties as options of `hadoop jar`, quoted for a shell.
func (c Config) Flags() string {
	var flags []string
	for _, p := range c.Properties {
		word := p.Name + "=" + p.Value
		if !shellSafe.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		flags = append(flags, "-D "+word)
	}
	return strings.Join(flags, " \\\n") + "\n"
}

// Hive returns the properties as statements for Hive on MapReduce.
func (c Config) Hive() string {
	var b strings.Builder
	for _, p := range c.Properties {
		fmt.Fprintf(&b, "SET %s=%s;\n", p.Name, p.Value)
	}
	return b.String()
}
