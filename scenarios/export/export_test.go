package export_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"spillway/model"
	"spillway/scenarios"
	"spillway/scenarios/export"
)

func configure(scenario string, assignments ...string) export.Config {
	sc, err := scenarios.Parse("job.yaml", []byte("maps: {output: 1g, record_size: 100}\norigin: measured\n"+scenario), scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var changes model.Overrides
	for _, a := range assignments {
		if err := changes.Parse(a); err != nil {
			log.Fatal(err)
		}
	}
	return export.Job(sc, new(changes.Apply(sc.Job.Ran)))
}

func Example() {
	config := configure("hadoop: 1", "factor=64")
	fmt.Print(config.Flags(), config.Hive(), config.XML())
	// Output:
	// -D io.sort.factor=64
	// SET io.sort.factor=64;
	// <?xml version="1.0" encoding="UTF-8"?>
	// <configuration>
	//   <property>
	//     <name>io.sort.factor</name>
	//     <value>64</value>
	//   </property>
	// </configuration>
}

func TestHeapIsWrittenWithoutHarm(t *testing.T) {
	const larger = "buffer=400 map-heap=820 factor=64"
	for _, c := range []struct{ name, scenario, changes, flags, byHand string }{
		{
			"only -Xmx is replaced", "hadoop: 2\nlaunch: {map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}}", larger,
			"task.io.sort.mb=400 task.io.sort.factor=64 map.java.opts=-Xmx820m", "",
		},
		{
			"shared flags are kept by reference", "hadoop: 2\nlaunch: {map_jvm: {flags_in: mapred.child.java.opts, other_flags: true}}", larger,
			"task.io.sort.mb=400 task.io.sort.factor=64 'map.java.opts=${mapred.child.java.opts} -Xmx820m'", "",
		},
		{
			"the maps' own flags are edited by hand, with the buffer", "hadoop: 2\nlaunch: {map_jvm: {flags_in: mapreduce.map.java.opts, other_flags: true}}", larger,
			"task.io.sort.factor=64", "In mapreduce.map.java.opts, set the heap to -Xmx820m and keep the other flags. Only together with that, set mapreduce.task.io.sort.mb=400.",
		},
		{
			"an assumed heap comes with its container", "assumed: [map-heap]", "buffer=400",
			"task.io.sort.mb=400 map.memory.mb=1024 map.java.opts=-Xmx820m", "",
		},
		{
			"a heap that follows its container is left to", "launch: {map_jvm: {flags_in: mapreduce.map.java.opts, other_flags: true}}", "map-container=2048 map-heap=1639",
			"map.memory.mb=2048", "",
		},
		{
			"a threshold pins the buffer that it assumes", "assumed: [buffer]", "threshold=0.95",
			"task.io.sort.mb=100 map.sort.spill.percent=0.95", "",
		},
		{"a combiner is code", "combiner: {keys: 10}", "combiner=false", "", "Turn the combiner off in the job's code; no property does that."},
	} {
		got := configure(c.scenario, strings.Fields(c.changes)...)
		flags := strings.TrimSpace(strings.NewReplacer("-D ", "", "mapreduce.", "", "\\\n", "").Replace(got.Flags()))
		if byHand := strings.Join(got.ByHand, " "); flags != c.flags || byHand != c.byHand {
			t.Errorf("%s:\n%s\n%s", c.name, flags, byHand)
		}
	}
}
