package conf_test

import (
	"fmt"
	"strings"
	"testing"

	"spillway/internal/runs"
	"spillway/model/launch"
	"spillway/model/setting"
)

const (
	hadoop     = "org.apache.hadoop."
	hiveMapper = "mapred.mapper.class=" + hadoop + "hive.ql.exec.mr.ExecMapper"
	pipeMapper = "mapred.mapper.class=" + hadoop + "streaming.PipeMapper"
	pigMapper  = "mapreduce.job.map.class=org.apache.pig.backend.PigGenericMapReduce$Map"
	oldAPI     = "mapred.mapper.new-api=false"
)

func jobConf(t *testing.T, properties ...string) runs.Conf {
	t.Helper()
	got, err := resolve(0, document(append(properties, ofJob)...))
	if err != nil {
		t.Fatal(err)
	}
	return got.Conf
}

func TestLaunchers(t *testing.T) {
	for property, want := range map[string]launch.Launcher{
		"mapreduce.job.map.class=a.Map":    launch.HadoopJar,
		pipeMapper:                         launch.Streaming,
		"stream.reduce.streamprocessor=wc": launch.Streaming,
		hiveMapper:                         launch.Hive,
		"hive.query.id=q":                  launch.Hive,
		pigMapper:                          launch.Pig,
		"pig.script.id=p":                  launch.Pig,
		"mapreduce.job.map.class=org.apache.sqoop.mapreduce.TextExportMapper": launch.Sqoop,
	} {
		if got := jobConf(t, property).Launch.Launcher; got != want {
			t.Errorf("%s: %v, want %v", property, got, want)
		}
	}
}

func TestInputs(t *testing.T) {
	const (
		format    = "mapreduce.job.inputformat.class="
		oldFormat = "mapred.input.format.class="
		paths     = "mapreduce.input.fileinputformat.inputdir="
		combined  = format + hadoop + "mapreduce.lib.input.CombineTextInputFormat"
	)
	for want, jobs := range map[launch.Input][][]string{
		launch.UnknownInput: {{format + "a.TextInputFormat"}, {format + "a.Format", paths + "/a.gz"}},
		launch.Files: {
			{},
			{paths + "/a.gz,/b"},
			{pigMapper, "pig.splitCombination=false"},
			{oldFormat + hadoop + "mapred.lib.NLineInputFormat"},
			{format + hadoop + "mapreduce.lib.input.SequenceFileAsTextInputFormat"},
			{format + hadoop + "examples.terasort.TeraInputFormat"},
			{format + "org.apache.avro.mapreduce.AvroKeyInputFormat"},
			{format + "org.apache.parquet.avro.AvroParquetInputFormat"},
			{format + "org.apache.orc.mapreduce.OrcInputFormat"},
		},
		launch.OldAPIFiles: {
			{oldAPI},
			{oldAPI, combined},
			{oldAPI, oldFormat + "a.Format"},
			{hiveMapper, oldFormat + hadoop + "hive.ql.io.HiveInputFormat"},
		},
		launch.WholeFiles:    {{paths + `/a.gz,/{b\,c}/*.gz`}, {pipeMapper, paths + "/a.gz"}},
		launch.CombinedFiles: {{combined, paths + "/a.gz"}, {hiveMapper, "mapred.mapper.new-api=true"}},
		launch.PigFiles:      {{pigMapper}},
		launch.Lines:         {{oldAPI, oldFormat + hadoop + "mapred.lib.NLineInputFormat"}},
		launch.Table: {
			{format + hadoop + "hbase.mapreduce.TableInputFormat"},
			{pigMapper, "pig.noSplitCombination=true", "hbase.mapreduce.inputtable=t"},
			{format + "org.apache.accumulo.core.client.mapreduce.AccumuloInputFormat"},
		},
		launch.Database: {
			{format + hadoop + "mapreduce.lib.db.DataDrivenDBInputFormat"},
			{"mapreduce.job.map.class=org.apache.sqoop.mapreduce.TextImportMapper"},
		},
	} {
		for _, properties := range jobs {
			if got := jobConf(t, properties...).Launch.Input; got != want {
				t.Errorf("%s: %q, want %q", properties, launch.InputNames[got], launch.InputNames[want])
			}
		}
	}
	if got, err := resolve(0, document("mapred.min.split.size=4294967296")); err != nil ||
		got.Launch.Plan != (launch.Plan{}) || got.MinSplitBytes != 1<<32 {
		t.Errorf("a site file gives %+v, %v", got, err)
	}
}

func TestPartitioners(t *testing.T) {
	const class, oldClass = "mapreduce.job.partitioner.class=", "mapred.partitioner.class="
	for want, jobs := range map[launch.Partitioning][][]string{
		launch.Hashed: {
			{},
			{oldClass + "a.Unused"},
			{pipeMapper, oldClass + hadoop + "mapred.lib.KeyFieldBasedPartitioner"},
			{hiveMapper, oldClass + hadoop + "hive.ql.io.DefaultHivePartitioner"},
			{class + "org.apache.pig.partitioners.SecondaryKeyPartitioner", "pig.info.reducers.requested.parallel=-1"},
		},
		launch.Custom: {{class + "a.Partitioner"}},
		launch.Sampled: {
			{class + hadoop + "examples.terasort.TeraSort$TotalOrderPartitioner"},
			{class + "org.apache.pig.partitioners.WeightedRangePartitioner"},
		},
		launch.PartitionFile: {
			{class + hadoop + "mapreduce.lib.partition.TotalOrderPartitioner"},
			{oldAPI, oldClass + hadoop + "mapred.lib.TotalOrderPartitioner"},
			{class + hadoop + "hbase.mapreduce.HRegionPartitioner"},
			{class + "a.MyTotalOrderPartitioner"},
			{class + "a.Ranges", "mapreduce.totalorderpartitioner.path=/ranges"},
		},
		launch.Planned: {
			{"pig.info.reducers.requested.parallel=1"},
			{"pig.info.reducers.requested.parallel=9", class + "org.apache.pig.partitioners.WeightedRangePartitioner"},
		},
	} {
		for _, properties := range jobs {
			if got := jobConf(t, properties...).Launch.Partitioning; got != want {
				t.Errorf("%s: %d, want %d", properties, got, want)
			}
		}
	}
}

func TestAnOldNameMayBeSetByTheDriver(t *testing.T) {
	for mapper, want := range map[string]bool{oldAPI: true, hiveMapper: false, pigMapper: false} {
		got := jobConf(t, mapper, buffer+"50|<source>because io.sort.mb is deprecated</source>")
		if got.Launch.InCode.Has(setting.SortMB) != want {
			t.Errorf("%s: in code: %v", mapper, got.Launch.InCode)
		}
	}
}

func TestStages(t *testing.T) {
	const command, node = "stream.map.streamprocessor=", "mapreduce.workflow.node.name="
	for want, properties := range map[string][]string{
		"etl #":                 {node + "action"},
		"etl # (Stage-2)":       {hiveMapper, node + "Stage-2"},
		"etl # (a,b HASH_JOIN)": {pigMapper, node + "scope-7", "pig.alias=a,b", "pig.job.feature=HASH_JOIN"},
		"etl # (map.py)":        {command + "python3+bin%2Fmap.py+--key+hunter2"},
		"etl # (grep)":          {command + "%2Fbin%2Fgrep+hunter2"},
	} {
		run := runs.Run{Conf: jobConf(t, append(properties, "mapreduce.job.name=etl 2024-03-01")...)}
		if got := run.Identity(); got.Name != want || strings.Contains(fmt.Sprint(got, run), "hunter") {
			t.Errorf("got %+v, want the name %q", got, want)
		}
	}
	digest := func(text string) string { return jobConf(t, command+text).CommandDigests[setting.Map] }
	if digest("a.py+2024-03-01") != digest("a.py+2024-03-02") || digest("a.py+x") == digest("a.py+y") {
		t.Error("digests must differ by words, and not by dates")
	}
}

func TestASplitSizeNeedsItsLeastSizeToo(t *testing.T) {
	const least = "mapreduce.input.fileinputformat.split.minsize=1|"
	if !jobConf(t, least+"<final>true</final>").Final.Has(setting.SplitBytes) ||
		!jobConf(t, least+"<source>programmatically</source>").Launch.InCode.Has(setting.SplitBytes) {
		t.Error("-D is taken to change a least size that is final, or set in code")
	}
}

func TestADriverMayLeaveItsContainerToHadoop(t *testing.T) {
	got := jobConf(t, "mapreduce.reduce.memory.mb=-1|<source>programmatically</source>").Launch.InCode
	if !got.Has(setting.ReduceContainerMB) {
		t.Error("-D is taken to beat the driver's -1")
	}
}
