package export_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep/export"
)

// configure exports changes to a made-up job, as if a sweep had chosen them.
func configure(scenario string, assignments ...string) export.Config {
	const job = "maps: {output: 1g, record_size: 100}\nmemory: {mapper: 100, reducer: 100}\n"
	sc, err := scenarios.Parse("job.yaml", []byte(job+scenario), scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var changes setting.Overrides
	for _, a := range assignments {
		if err := changes.Parse(a); err != nil {
			log.Fatal(err)
		}
	}
	return export.Job(&sc.Memory, memory.NewGuard(sc.Memory, &sc.Job), new(changes.Apply(sc.Memory.Current)))
}

func Example() {
	config := configure("hadoop: 1", "factor=64")
	fmt.Print(config.Flags(), config.Hive(), config.Java(), config.XML())
	// Output:
	// -D io.sort.factor=64
	// -- If Hive refuses a key under SQL-standard authorization, its operator can add it to
	// -- hive.security.authorization.sqlstd.confwhitelist.append
	// SET io.sort.factor=64;
	// conf.set("io.sort.factor", "64");
	// <?xml version="1.0" encoding="UTF-8"?>
	// <configuration>
	//   <property>
	//     <name>io.sort.factor</name>
	//     <value>64</value>
	//   </property>
	// </configuration>
}

func TestWhatIsReadyToPaste(t *testing.T) {
	const (
		hadoop2  = "hadoop: 2\nsettings: {vmem-check: false}\n"
		larger   = "buffer=400 map-heap=820 factor=64"
		together = " Only together with that, set task.io.sort.mb=400 and map.memory.mb=1024."
	)
	for _, c := range []struct{ name, scenario, changes, flags, byHand string }{
		{
			"a heap comes with its container",
			hadoop2 + "launch: {map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}}",
			larger, "task.io.sort.mb=400 task.io.sort.factor=64 map.memory.mb=1024 map.java.opts=-Xmx820m", "",
		},
		{
			"shared flags are kept by reference",
			hadoop2 + "launch: {map_jvm: {flags_in: mapred.child.java.opts, other_flags: true}}",
			"map-heap=820", "map.memory.mb=1024 'map.java.opts=${mapred.child.java.opts} -Xmx820m'", "",
		},
		{
			"the maps' own flags are edited by hand",
			hadoop2 + "launch: {map_jvm: {flags_in: mapreduce.map.java.opts, other_flags: true}}",
			larger, "task.io.sort.factor=64", "In map.java.opts, set the heap to -Xmx820m and keep the other flags. " +
				"Put it last, as the last one wins." + together,
		},
		{
			"a heap that the driver sets", hadoop2 + "launch: {set_in_code: [map-heap]}",
			larger, "task.io.sort.factor=64",
			"The job's driver may set map.java.opts in code, where -D does not reach it. " +
				"Set the heap to -Xmx820m there, and keep any other flags." + together,
		},
		{
			"a final heap", hadoop2 + "final: [map-heap]", larger, "task.io.sort.factor=64",
			"map.java.opts is final, so ask the cluster's operator to make it -Xmx820m." + together,
		},
		{
			"a final factor", "final: [factor]", "factor=64 threshold=0.9", "map.sort.spill.percent=0.9",
			"task.io.sort.factor is final, so ask the cluster's operator to make it 64.",
		},
		{
			"a heap that may be final", hadoop2 + "launch: {maybe_final: [map-heap, factor]}",
			larger, "task.io.sort.factor=64",
			"Check that the cluster's mapred-site.xml does not make map.java.opts final. " +
				"The input cannot show that, and Hadoop would ignore the new value. " +
				"Only together with that, set task.io.sort.mb=400, map.memory.mb=1024 and map.java.opts=-Xmx820m.",
		},
		{
			"a heap that follows its container is left to",
			"launch: {map_jvm: {flags_in: mapreduce.map.java.opts, other_flags: true}}",
			"map-container=2048 map-heap=1639", "map.memory.mb=2048", "",
		},
		{
			"a heap does not follow a resource key", "launch: {map_jvm: {container_in: mapreduce.map.resource.memory}}",
			"map-container=2048 map-heap=1639", "map.resource.memory=2048 map.java.opts=-Xmx1639m", "",
		},
		{
			"a factor that needs a heap which cannot be pasted",
			"settings: {file-buffer: 1m}\nlaunch: {set_in_code: [reduce-container]}",
			"reduce-container=3072 reduce-heap=2458 factor=200", "",
			"The job's driver may set reduce.memory.mb in code, where -D does not reach it. Set it to 3072 there. " +
				"The other changes are safe only with those above. " +
				"Only together with that, set task.io.sort.factor=200.",
		},
		{
			"compression names its codec", "", "compress=true",
			"map.output.compress=true map.output.compress.codec=org.apache.hadoop.io.compress.DefaultCodec", "",
		},
		{
			"a combiner is code", "combiner: {keys: 10}", "combiner=false", "",
			"Turn the combiner off in the job's code; no property does that.",
		},
	} {
		got, short := configure(c.scenario, strings.Fields(c.changes)...),
			strings.NewReplacer("-D mapreduce.", "", "-D '", "'", "mapreduce.", "", "\\\n", "")
		flags, byHand := strings.TrimSpace(short.Replace(got.Flags())), short.Replace(strings.Join(got.ByHand, " "))
		if flags != c.flags || byHand != c.byHand {
			t.Errorf("%s:\n%s\n%s", c.name, flags, byHand)
		}
	}
}

func TestALogCannotShowWhatTheDriverSets(t *testing.T) {
	for _, c := range []struct {
		run, change string
		cautioned   bool
	}{
		{"run: {outcome: failed}", "buffer=50", true},
		{"run: {outcome: succeeded}", "map-container=2048", true},
		{"run: {outcome: succeeded}\nassumed: [map-heap]", "map-heap=400", true}, // a step by hand
		{"run: {outcome: succeeded}", "buffer=50", false},
		{"run: {outcome: failed, shown: [factor]}", "map-container=2048", false},
	} {
		got := configure("spillway: 2\n"+c.run, c.change).Cautions
		if strings.Contains(strings.Join(got, " "), "driver sets") != c.cautioned {
			t.Errorf("%s, %s: %q", c.run, c.change, got)
		}
	}
}
