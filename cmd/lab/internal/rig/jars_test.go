package rig

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"spillway/cmd/lab/internal/rig/rigtest"
)

func TestFindJarsPicksFromAFolder(t *testing.T) {
	dir := rigtest.Install(t).Jars
	for _, name := range []string{"spark-core-4.jar", "parquet-hadoop-1.jar", "lz4-java-1.jar", "lz4-java-1.jar.sha1"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	jars, err := findJars(t.Context(), dir)
	for i := range jars {
		jars[i] = filepath.Base(jars[i])
	}
	want := []string{"hadoop-client-api-3.jar", "hadoop-client-runtime-3.jar", "slf4j-api-2.jar", "lz4-java-1.jar"}
	if err != nil || !slices.Equal(jars, want) {
		t.Errorf("got %v, %v; want %v", jars, err, want)
	}
}

func TestFindJarsNamesWhatIsMissing(t *testing.T) {
	if _, err := findJars(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "hadoop-client-api-") {
		t.Errorf("got %v, want the missing jar's name", err)
	}
}

func TestFindJarsLeavesOutAnInstallationsSiteFiles(t *testing.T) {
	bin := t.TempDir()
	script := "#!/bin/sh\necho etc/hadoop:lib/common.jar:lib/mapreduce.jar\n"
	if err := os.WriteFile(filepath.Join(bin, "hadoop"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	want := []string{"lib/common.jar", "lib/mapreduce.jar"}
	if jars, err := findJars(t.Context(), ""); err != nil || !slices.Equal(jars, want) {
		t.Errorf("got %v, %v; want %v", jars, err, want)
	}
}
