package conf_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/conf"
	"spillway/model/launch"
	"spillway/model/memory"
	"spillway/model/setting"
)

// document writes a line for each "name=value", with any further elements after a "|".
func document(properties ...string) string {
	text := "<configuration>\n"
	for _, p := range properties {
		p, elements, _ := strings.Cut(p, "|")
		name, value, _ := strings.Cut(p, "=")
		text += fmt.Sprintf("<property><name>%s</name><value>%s</value>%s</property>\n", name, value, elements)
	}
	return text + "</configuration>"
}

func resolve(hadoop setting.Version, documents ...string) (conf.Result, error) {
	var files []*conf.File
	for _, text := range documents {
		file, err := conf.Read(context.Background(), "site.xml", strings.NewReader(text), "")
		if err != nil {
			return conf.Result{}, err
		}
		files = append(files, file)
	}
	return conf.Resolve(files, hadoop)
}

func describe(settings setting.Overrides) string {
	var stated []string
	for k := range settings.Keys.All() {
		stated = append(stated, fmt.Sprint(k.Param().Short, "=", settings.Values.Get(k)))
	}
	return strings.Join(stated, " ")
}

const (
	buffer    = "mapreduce.task.io.sort.mb="
	container = "mapreduce.map.memory.mb="
	flags     = "mapreduce.map.java.opts="
	ofJob     = "mapreduce.job.dir=/staging/job_1700000000000_0007"
	final     = "|<final>true</final>"
)

func TestHadoopsRules(t *testing.T) {
	one := func(properties ...string) []string { return []string{document(properties...)} }
	tests := []struct {
		name   string
		hadoop setting.Version
		files  []string
		want   string
	}{
		{"the later of two names wins", 0, one(buffer+"50", "io.sort.mb=60"), "buffer=60"},
		{"final holds", 0, []string{document("io.sort.mb=50" + final), document(buffer + "60")}, "buffer=50"},
		{"padded final does not", 0, one(buffer+"50|<final> true</final>", buffer+"60"), "buffer=60"},
		{
			"the job's own is what ran", 0,
			[]string{document(ofJob, buffer+"60"), document(buffer + "50" + final)},
			"buffer=60 combiner=0",
		},
		{"an empty value changes nothing", 0, one(buffer+"50", buffer), "buffer=50"},
		{
			"Java's numbers", 0, one(buffer+" 0x40\n", "io.sort.spill.percent=.5f", "dfs.block.size=1k"),
			"buffer=64 threshold=0.5 block=1024",
		},
		{"another word is false", 0, one("mapreduce.map.output.compress=yes"), "compress=0"},
		{"variables", 0, one(buffer+"${a}0", "a=${b}", "b=7", "io.sort.factor=${io.sort.mb}"), "buffer=70 factor=70"},
		{"the environment's fallback", 0, one(buffer + "${env.PATH:-64}"), "buffer=64"},
		{"unused keys may be bad", 0, one("mapreduce.task.timeout=##T##", "loop=${loop}", "combiner=x"), ""},
		{"Hadoop 2 has no record share", setting.Hadoop2, one("io.sort.record.percent=7"), ""},
		{
			"Hadoop 1 reads only old names", setting.Hadoop1, one("io.sort.mb=50", buffer+"x", "io.sort.record.percent=.2"),
			"buffer=50 record-share=0.2",
		},
		{
			"only a stated largest split counts", 0,
			one("mapred.min.split.size=100", "mapred.max.split.size=9223372036854775807"), "",
		},
		{"attributes", 0, []string{`<configuration><property name="io.sort.mb" value="50"/></configuration>`}, "buffer=50"},
		{"Ambari's nesting", 0, one(buffer +
			"358|<depends-on><property><name>io.sort.factor</name><value>9</value></property></depends-on>"), "buffer=358"},
		{"Latin-1", 0, []string{"<?xml version='1.0' encoding='ISO-8859-1'?><!-- \xe9 -->" +
			document(buffer+"50", "a=\xe9")}, "buffer=50"},
		{"the server's XML", 0, []string{"<conf><path>x</path><property><name>io.sort.mb</name><value>50</value></property></conf>"}, "buffer=50"},
		{
			"the server's JSON", 0,
			[]string{`{"conf":{"property":[{"name":"io.sort.mb","value":"50","source":["<a>"]}]}}`},
			"buffer=50",
		},

		{"the last -Xmx", setting.Hadoop2, one(flags + "-Xmx1g -Dv=${hdp.version} -Xmx410m"), "map-heap=410"},
		{
			"shared flags", setting.Hadoop2, one("mapred.child.java.opts=-Xmx300m", flags+"-Xmx1g"),
			"map-heap=1024 reduce-heap=300",
		},
		{
			"the administrator's flags", setting.Hadoop2, one("mapreduce.admin.map.child.java.opts=-Xmx2g", flags+"-server"),
			"map-heap=2048",
		},
		{"Hadoop 2 derives nothing", setting.Hadoop2, one(container + "2048"), "map-container=2048"},
		{"heap from container", setting.Hadoop3, one(container + "2048"), "map-container=2048 map-heap=1639"},
		{"container from heap", 0, one(container+"-1", flags+"-Xmx1000m"), "map-container=1250 map-heap=1000"},
		{"neither", 0, one(container + "-1"), "map-container=1024 map-heap=820"},
		{
			"a resource request", 0, one(container+"1280", "mapreduce.map.resource.memory-mb=2Gi"),
			"map-container=2048 map-heap=1024",
		},
	}
	for _, tt := range tests {
		if got, err := resolve(tt.hadoop, tt.files...); err != nil || describe(got.Settings) != tt.want {
			t.Errorf("%s: got %q, %v; want %q", tt.name, describe(got.Settings), err, tt.want)
		}
	}
}

func TestWhatElseIsKept(t *testing.T) {
	got, err := resolve(0, document(ofJob, "db.password=hunter2", "mapreduce.framework.name=yarn",
		buffer+"200|<final>true</final><source>mapred-site.xml</source><source>job.xml</source>",
		"io.sort.factor=48|<source>programatically</source>", "io.sort.spill.percent=0.7|<source>job.xml</source>",
		flags+"-Xmx1g -Dkey=hunter2|<source>from command line</source>",
		"mapred.mapper.class=a.Job$Map", "mapreduce.job.reduce.class=${db.password}", "mapred.combiner.class=a.Sum",
		"mapreduce.job.map.output.collector.class=org.apache.hadoop.mapred.nativetask.NativeMapOutputCollectorDelegator",
		"yarn.nodemanager.resource.memory-mb=6144", "yarn.nodemanager.resource.cpu-vcores=-1"))
	want := runs.Conf{
		Settings: got.Settings, Final: setting.Keys(setting.SortMB), Inherited: setting.Keys(setting.SortMB),
		SetByJob: setting.Keys(setting.SortFactor, setting.MapHeapMB),
		Shown:    got.Settings.Keys, MapperClass: "a.Job$Map", OldAPICombiner: true, NodeMemoryMB: 6144, OfJob: true,
		Launch: memory.Launch{
			NativeCollector: true, IgnoresFlags: true, Plan: launch.Plan{Input: launch.OldAPIFiles},
			InCode: setting.Keys(setting.SortFactor),
		},
	}
	want.Launch.JVM[setting.Map] = memory.JVM{
		Key: "mapreduce.map.java.opts", FixedHeap: true, Flags: setting.JVMFlags{Others: true},
	}
	if err != nil || got.Conf != want || got.Hadoop != setting.Hadoop2 || !got.Settings.Values.Combiner {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestMiscasedKeyWarns(t *testing.T) {
	if got, err := resolve(0, document("io.sort.MB=50")); err != nil || got.Settings.Keys != 0 || len(got.Warnings) != 1 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRefusalsKeepSecrets(t *testing.T) {
	t.Setenv("BUFFER", "64")
	for property, want := range map[string]string{
		buffer + "2048": "site.xml:4: mapreduce.task.io.sort.mb is 2048; Hadoop allows at most 2047",
		"io.sort.factor=1": "io.sort.factor is 1: " +
			"Hadoop accepts that and then never finishes a merge; use at least 2",
		buffer + "512m":                        `"512m", which Hadoop cannot read; write it like 512`,
		"io.sort.spill.percent=80%":            "write it like 0.8",
		buffer + "##MB##":                      "unfilled placeholder",
		buffer + "${env.BUFFER}":               "a key that has no value",
		buffer + "${password}":                 `is "${password}"`,
		buffer + "${pin}":                      "out of range",
		buffer + "${io.sort.mb}":               "lead back to it",
		flags + "-Dkey=hunter2 -Xmx1.5g":       "not a heap size",
		flags + "##XMX##":                      "unfilled placeholder",
		"other=a&hunter2;":                     "site.xml:4: the XML is cut short or not well formed",
		"tez.runtime.io.sort.mb=100":           "not a MapReduce job",
		"mapreduce.framework.name=yarn-tez":    "not a MapReduce job",
		"yarn.nodemanager.resource.memory-mb=": "",
	} {
		_, err := resolve(0, document("password=hunter2", "pin=90210", property))
		message := fmt.Sprint(err)
		if (err == nil) != (want == "") || !strings.Contains(message, want) ||
			strings.Contains(message, "hunter2") || strings.Contains(message, "90210") {
			t.Errorf("%s: got %v, want %q", property, err, want)
		}
	}
}

func TestIncludes(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
		return path
	}
	including := func(include string) string {
		return `<configuration xmlns:xi="http://www.w3.org/2001/XInclude"><property name="io.sort.mb" value="10"/>` +
			include + "</configuration>"
	}
	write("sub/first.xml", including(`<xi:include href="second.xml"/>`))
	write("sub/second.xml", document(buffer+"30"))
	for include, want := range map[string]string{
		`<xi:include href="sub/first.xml"/>`: "buffer=30",
		`<xi:include href="none.xml"><xi:fallback><property name="io.sort.mb" value="40"/></xi:fallback></xi:include>`: "buffer=40",
		`<xi:include href="none.xml"/>`:                     "none.xml is missing",
		`<xi:include href="site.xml"/>`:                     "more than 8 deep",
		`<xi:include href="http://example.invalid/a.xml"/>`: "only a local file",
	} {
		var got conf.Result
		file, err := conf.Open(t.Context(), write("site.xml", including(include)))
		if err == nil {
			got, err = conf.Resolve([]*conf.File{file}, 0)
		}
		if outcome := fmt.Sprint(describe(got.Settings), err); !strings.Contains(outcome, want) {
			t.Errorf("%s: got %s, want %q", include, outcome, want)
		}
	}
	if _, err := resolve(0, including(`<xi:include href="`+filepath.Join(dir, "sub/second.xml")+`"/>`)); err == nil {
		t.Error("a server's reply included a local file")
	}
}

func FuzzResolve(f *testing.F) {
	f.Add(document(ofJob, buffer+"${a}"+final, "a=0x10", flags+"-Xmx1g", container+"-1",
		"mapreduce.job.heap.memory-mb.ratio=0.5"))
	f.Add(`{"conf":{"property":[{"name":"io.sort.mb","value":"50"}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := resolve(0, text)
		if _, worded := errors.AsType[*runs.Error](err); err != nil && !worded {
			t.Errorf("error %v has no place", err)
		}
		for k := range got.Settings.Keys.All() {
			if err := k.Check(got.Settings.Values.Get(k)); err != nil {
				t.Error(err)
			}
		}
	})
}

func Example() {
	file, _ := conf.Read(context.Background(), "mapred-site.xml", strings.NewReader(`<configuration>
		<property><name>io.sort.mb</name><value>256</value><final>true</final></property>
		<property><name>mapreduce.map.memory.mb</name><value>2048</value></property>
	</configuration>`), "")
	result, err := conf.Resolve([]*conf.File{file}, setting.Hadoop3)
	fmt.Println(result.Settings.Values.SortMB, result.Final.Has(setting.SortMB),
		result.Settings.Values.Task[setting.Map].HeapMB, err)
	// Output: 256 true 1639 <nil>
}
