package journal

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spillway/cmd/lab/internal/yarn"
)

func open(t *testing.T, dir string) *Journal {
	t.Helper()
	j, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestRunsOutliveTheProcess(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "study")
	j := open(t, dir)
	for repeat := 1; repeat <= 3; repeat++ {
		e := Entry{Arm: "rule", Repeat: repeat, Shape: yarn.Shape{Nodes: 1}, Pasted: yarn.Properties("a", "b")}
		if err := j.Add(e, &yarn.Job{History: []byte("events")}); err != nil {
			t.Fatal(err)
		}
	}
	if err := j.Drop("rule", 3); err != nil {
		t.Fatal(err)
	}
	again := open(t, dir)
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	if diff := cmp.Diff(j, again); diff != "" || again.Find("rule", 2) == nil ||
		again.Find("rule", 3) != nil || len(files) != 2 {
		t.Errorf("%+v with the files %q\n%s", again, files, diff)
	}
}

func TestOtherPeoplesFoldersAreRefused(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "did not write") {
		t.Error(err)
	}
}

func TestOnlyDaemonsDefaultsAreLeftOutOfAConfiguration(t *testing.T) {
	property := func(name, source string) string {
		return "<property><name>" + name + "</name><value>1</value><source>" + source + "</source></property>\n"
	}
	kept := property("fs.file.impl", "from command line")
	for _, name := range []string{
		"mapreduce.task.io.sort.mb", "dfs.blocksize", "io.file.buffer.size", "yarn.app.mapreduce.am.resource.mb",
		"yarn.scheduler.maximum-allocation-mb", "yarn.nodemanager.vmem-pmem-ratio", "yarn.nodemanager.resource.memory-mb",
		"yarn.resourcemanager.scheduler.class",
	} {
		kept += property(name, "some-default.xml")
	}
	j := open(t, t.TempDir())
	conf := property("fs.s3a.retry.limit", "core-default.xml") + kept +
		property("yarn.router.webapp.address", "yarn-default.xml")
	if err := j.Add(Entry{Arm: "as-is", Repeat: 1}, &yarn.Job{Conf: []byte(conf)}); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(filepath.Join(j.Folder("as-is", 1), ConfFile))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(unpacked); string(got) != kept {
		t.Errorf("stored:\n%s", got)
	}
}
