package rig

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"spillway/model/setting"
)

//go:embed driver/*.java
var driverSource embed.FS

// A driver is the compiled Java program that runs one job.
type driver struct {
	workDir   string
	classpath string
	archive   string // parsed classes, which shorten the JVM's start
}

// buildDriver compiles the driver, unless workDir holds it already.
func buildDriver(ctx context.Context, workDir string, jars []string) (driver, error) {
	sources, err := fs.Glob(driverSource, "driver/*.java")
	if err != nil {
		return driver{}, err
	}
	fingerprint := sha256.New()
	fmt.Fprintln(fingerprint, jars)
	for _, name := range sources {
		text, err := driverSource.ReadFile(name)
		if err != nil {
			return driver{}, err
		}
		fingerprint.Write(text)
	}
	stem := filepath.Join(workDir, fmt.Sprintf("driver-%.6x", fingerprint.Sum(nil)))
	jar := stem + ".jar"
	d := driver{workDir: workDir, classpath: joinPaths(append([]string{jar}, jars...)), archive: stem + ".jsa"}

	if err := ensure(jar, func(draft string) error { return compile(ctx, sources, jars, draft) }); err != nil {
		return driver{}, err
	}
	return d, ensure(d.archive, func(draft string) error { return d.rehearse(ctx, draft) })
}

// compile builds jar, and leaves its sources and classes in the same folder.
func compile(ctx context.Context, sources, libraries []string, jar string) error {
	dir := filepath.Dir(jar)
	if err := os.CopyFS(dir, driverSource); err != nil {
		return err
	}
	classes := filepath.Join(dir, "classes")
	args := []string{"-proc:none", "-cp", joinPaths(libraries), "-d", classes}
	for _, name := range sources {
		args = append(args, filepath.Join(dir, name))
	}
	if err := jdk(ctx, "javac", args...); err != nil {
		return err
	}
	return jdk(ctx, "jar", "--create", "--file", jar, "-C", classes, ".")
}

// rehearse runs a tiny job, to prove that Hadoop works and to archive the classes that it loads.
func (d driver) rehearse(ctx context.Context, archive string) error {
	w := Workloads()[0]
	input := filepath.Join(filepath.Dir(archive), "input")
	if err := w.writeInput(input, 0.005, 0); err != nil {
		return err
	}
	var spilling setting.Overrides
	spilling.Set(setting.SortMB, 1)
	_, err := d.run(ctx, job{w, w.Settings(spilling), input, ""}, "-XX:ArchiveClassesAtExit="+archive)
	return err
}

// A job is one run of the driver.
type job struct {
	workload Workload
	settings setting.Overrides
	input    string
	keepDir  string
}

func (d driver) run(ctx context.Context, j job, archiveFlag string) (Measurement, error) {
	scratch, err := os.MkdirTemp(d.workDir, "run-")
	if err != nil {
		return Measurement{}, err
	}
	defer os.RemoveAll(scratch)

	all := j.settings.Apply(setting.Defaults(setting.Hadoop3))
	jvm := []string{
		all.Text(setting.MapHeapMB), "-XX:+UseParallelGC", "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData", archiveFlag,
		"-Djava.io.tmpdir=" + scratch, "-Dlog4j2.level=WARN", "-cp", d.classpath,
	}
	command := []string{"lab.Driver", j.workload.Name, string(j.workload.program), j.input, scratch, j.keepDir}
	if err := jdk(ctx, "java", slices.Concat(jvm, command, assignments(&all, j.settings.Keys))...); err != nil {
		return Measurement{}, err
	}
	return readReport(filepath.Join(scratch, "report.json"))
}

// assignments spells the given settings as KEY=VALUE, and always states the memory.
func assignments(s *setting.Settings, given setting.KeySet) []string {
	var list []string
	for k := range (given | setting.TaskMemory).All() {
		if k.Param().Unit == setting.ByteCount && s.Get(k) == 0 {
			continue // stands for unset, which Hadoop has no value for
		}
		list = append(list, k.Param().Name+"="+s.Text(k))
	}
	return list
}
