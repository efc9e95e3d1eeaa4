package rig

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Prefixes of the jars to take from a folder. The others there, such as Spark's,
// would only slow the JVM's start.
var (
	requiredJars = []string{"hadoop-client-api-", "hadoop-client-runtime-", "slf4j-api-"}
	optionalJars = []string{
		"commons-logging-", "jcl-over-slf4j-", "log4j-", "reload4j-", "slf4j-reload4j-", "snappy-java-", "lz4-java-",
	}
)

// findJars returns Hadoop's jars from dir, or from the installation if dir is empty.
func findJars(ctx context.Context, dir string) ([]string, error) {
	if dir == "" {
		return installedJars(ctx)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var jars []string
	for _, prefix := range slices.Concat(requiredJars, optionalJars) {
		before := len(jars)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), prefix) && isJar(entry.Name()) {
				jars = append(jars, filepath.Join(dir, entry.Name()))
			}
		}
		if len(jars) == before && slices.Contains(requiredJars, prefix) {
			return nil, fmt.Errorf("%s holds no %s*.jar; docs/lab.md says where to get it", dir, prefix)
		}
	}
	return jars, nil
}

// installedJars leaves out the folders on Hadoop's class path: their site files
// would change the defaults and point the job at a cluster.
func installedJars(ctx context.Context) ([]string, error) {
	classpath, err := exec.CommandContext(ctx, "hadoop", "classpath", "--glob").Output()
	if err != nil {
		return nil, fmt.Errorf("no folder of jars was given, and `hadoop classpath` failed: %w", err)
	}
	entries := filepath.SplitList(strings.TrimSpace(string(classpath)))
	return slices.DeleteFunc(entries, func(entry string) bool { return !isJar(entry) }), nil
}

func isJar(name string) bool { return filepath.Ext(name) == ".jar" }
