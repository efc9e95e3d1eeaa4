package yarn

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Version is the release of Hadoop that the lab runs.
const Version = "3.4.2"

// modules are Hadoop's artifacts on Maven Central that make up a cluster.
var modules = []string{
	"common", "hdfs", "hdfs-client", "yarn-client", "yarn-server-resourcemanager", "yarn-server-nodemanager",
	"yarn-server-timelineservice", "mapreduce-client-app", "mapreduce-client-hs", "mapreduce-client-jobclient",
	"mapreduce-client-shuffle", "mapreduce-examples", "streaming",
}

// A Home is the folder of the lab's Hadoop. It holds nothing that cannot be made again.
type Home string

func (h Home) path(parts ...string) string { return filepath.Join(string(h), filepath.Join(parts...)) }

func (h Home) jars() string { return h.path("hadoop-" + Version) }

// Jar returns the path of one of Hadoop's modules, such as "streaming".
func (h Home) Jar(module string) string {
	return filepath.Join(h.jars(), "hadoop-"+module+"-"+Version+".jar")
}

// An Artifact is a jar on Maven Central. Kind is its classifier, if it has one.
type Artifact struct{ Group, Name, Version, Kind string }

// Text returns the path of an artifact that [Home.FetchTexts] has fetched.
func (h Home) Text(a Artifact) string {
	return h.path("texts", strings.TrimSuffix(a.Name+"-"+a.Version+"-"+a.Kind, "-")+".jar")
}

// Fetch has Maven download Hadoop, unless it is there.
func (h Home) Fetch(ctx context.Context) error {
	var artifacts []Artifact
	for _, module := range modules {
		artifacts = append(artifacts, Artifact{Group: "org.apache.hadoop", Name: "hadoop-" + module, Version: Version})
	}
	lz4 := Artifact{Group: "org.lz4", Name: "lz4-java", Version: "1.8.0"} // Hadoop leaves its users to provide this
	return h.fetch(ctx, h.jars(), append(artifacts, lz4), "-DincludeScope=runtime")
}

// FetchTexts does the same for artifacts that serve as input.
func (h Home) FetchTexts(ctx context.Context, texts []Artifact) error {
	return h.fetch(ctx, h.path("texts"), texts, "-DexcludeTransitive=true")
}

func (h Home) fetch(ctx context.Context, into string, artifacts []Artifact, option string) error {
	if _, err := os.Stat(into); err == nil {
		return nil
	}
	pom := []byte("<project><modelVersion>4.0.0</modelVersion><groupId>spillway</groupId><artifactId>lab</artifactId>" +
		"<version>0</version><dependencies>")
	for _, a := range artifacts {
		pom = fmt.Appendf(pom, "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>",
			a.Group, a.Name, a.Version)
		if a.Kind != "" { // Maven does not take an empty one for none
			pom = fmt.Appendf(pom, "<classifier>%s</classifier>", a.Kind)
		}
		pom = append(pom, "</dependency>"...)
	}
	pom = append(pom, "</dependencies></project>"...)
	return h.inScratch(func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, "pom.xml"), pom, 0o644); err != nil {
			return err
		}
		if err := tool(ctx, dir, "mvn", "--batch-mode", "--quiet", "dependency:copy-dependencies", option); err != nil {
			return err
		}
		return os.Rename(filepath.Join(dir, "target", "dependency"), into)
	})
}

// compile builds Java sources against Hadoop, into a jar whose main class is lab.Driver.
func (h Home) compile(ctx context.Context, sources fs.FS, jar string) error {
	return h.inScratch(func(dir string) error {
		if err := os.CopyFS(dir, sources); err != nil {
			return err
		}
		files, _ := fs.Glob(sources, "*/*.java") // the pattern is well formed
		// Classes of Java 8 run on either JDK. Only the timed workloads call anything newer.
		options := []string{"-proc:none", "-source", "8", "-target", "8", "-d", "classes"}
		options = append(options, "-cp", filepath.Join(h.jars(), "*"))
		if err := tool(ctx, dir, "javac", append(options, files...)...); err != nil {
			return err
		}
		return tool(ctx, dir, "jar", "--create", "--file", jar, "--main-class", "lab.Driver", "-C", "classes", ".")
	})
}

func (h Home) inScratch(work func(dir string) error) error {
	if err := os.MkdirAll(string(h), 0o755); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(string(h), "scratch-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return work(dir)
}

func tool(ctx context.Context, dir, name string, args ...string) error {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = dir
	if log, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w; docs/lab.md says what the lab needs\n%s", name, err, tail(log))
	}
	return nil
}

func tail(log []byte) []byte {
	const shownBytes = 4000
	return bytes.TrimSpace(log[max(0, len(log)-shownBytes):])
}
