package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spillway/scenarios"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const (
	recordings = "../../scenarios/testdata/recordings"
	format1    = "../../scenarios/testdata/format-1"
)

// goldenCommands returns the command lines that each golden file pins.
func goldenCommands(t *testing.T) map[string][]string {
	inBothForms := func(lines ...string) (all []string) {
		for _, line := range lines {
			all = append(all, line, line+" --format json")
		}
		return all
	}
	commands := map[string][]string{
		"lookup":  inBothForms("examples", "settings"),
		"compare": inBothForms("compare terasort join aggregation --no-files"),
		"fleet":   inBothForms("fleet " + recordings + " --no-files"),
	}
	for _, name := range scenarios.ExampleNames() {
		commands["example-"+name] = inBothForms("sweep "+name+" --no-files", "predict "+name)
	}
	for _, dir := range glob(t, recordings+"/*") {
		a, b := dir+"/run-a", dir+"/run-b"
		commands["recording-"+filepath.Base(dir)] = append(
			inBothForms("sweep "+a+" --no-files", "predict "+a, "check "+a+" "+b+" --no-files"), "import "+a+" "+b)
	}
	for _, path := range glob(t, format1+"/*") {
		commands["format-1"] = append(commands["format-1"], "predict "+path)
	}
	return commands
}

func TestGoldenOutput(t *testing.T) {
	for name, lines := range goldenCommands(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got strings.Builder
			for _, line := range lines {
				var stdout, stderr strings.Builder
				status := run(t.Context(), strings.Fields(line), nil, &stdout, &stderr)
				fmt.Fprintf(&got, "$ spillway %s\n%s%s[status %d]\n\n", line, &stderr, portable(stdout.String()), status)
			}
			path := filepath.Join("testdata", "golden", name+".txt")
			if *update {
				if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(read(t, path), got.String()); diff != "" {
				t.Errorf("run with -update if this change is meant (-golden +now):\n%s", diff)
			}
		})
	}
}

var longDecimal, evaluations = regexp.MustCompile(`\d+\.\d{4,}`), regexp.MustCompile(`("evaluations": )\d+`)

// portable rounds away the digits that differ between processors, and hides a count that rests on them.
func portable(output string) string {
	output = evaluations.ReplaceAllString(output, "${1}N")
	return longDecimal.ReplaceAllStringFunc(output, func(text string) string {
		v, _ := strconv.ParseFloat(text, 64)
		return strconv.FormatFloat(v, 'g', 4, 64)
	})
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for i, path := range paths {
		paths[i] = filepath.ToSlash(path)
	}
	return paths
}
