package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	// A command starts a line of a code block or of a help text's examples.
	commandLine = regexp.MustCompile(`(?m)^ *(?:\$ )?(?:spillway|go run \./cmd/spillway) ([a-z].*)$`)
	shellWord   = regexp.MustCompile(`'[^']*'|\S+`)
)

// TestDocumentedCommands runs every command that the manual or a help text shows,
// in a folder with the files that they name.
func TestDocumentedCommands(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws many charts")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	texts := map[string]string{}
	for _, path := range append(pages, "../../README.md") {
		texts[filepath.Base(path)] = read(t, path)
	}
	root := newRoot(streams{})
	for _, cmd := range append(root.Commands(), root) {
		if texts["help "+cmd.Name()] = cmd.Example; cmd.Example == "" {
			t.Errorf("%s has no example", cmd.Name())
		}
	}
	log, site := read(t, "testdata/weblogs.log"), read(t, "testdata/mapred-site.xml")
	died := read(t, "testdata/cases/failed/container-killed-hive.log")
	t.Chdir(t.TempDir())
	writeHistories(t, ".")
	histories, _ := filepath.Glob("monday/*.jhist")
	for name, text := range map[string]string{
		"died.log": died, "run.log": log, "before.log": log, "after.log": log, "mapred-site.xml": site,
		"job.jhist": read(t, histories[0]),
	} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	ran := map[string]bool{}
	for source, text := range texts {
		for _, match := range commandLine.FindAllStringSubmatch(text, -1) {
			line, _, _ := strings.Cut(match[1], "  #")
			// Addresses are tested against a server in package rest.
			if !strings.Contains(line, "://") && (!ran[line] || strings.Contains(line, "job.yaml")) {
				ran[line] = true
				runDocumented(t, source, line, log)
			}
		}
	}
	if len(ran) < 25 {
		t.Errorf("found only %d commands", len(ran))
	}
}

func runDocumented(t *testing.T, source, line, stdin string) {
	t.Helper()
	line, target, redirected := strings.Cut(line, " > ")
	line, _, _ = strings.Cut(line, " < ")
	var args []string
	for _, word := range shellWord.FindAllString(line, -1) {
		args = append(args, strings.Trim(word, "'"))
	}
	var stdout, stderr strings.Builder
	if status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr); status != exitDone ||
		stdout.Len() == 0 {
		t.Errorf("%s: spillway %s: status %d\n%s", source, line, status, &stderr)
	}
	if redirected {
		if err := os.WriteFile(filepath.Base(strings.TrimSpace(target)), []byte(stdout.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReadmeShowsRealOutput(t *testing.T) {
	_, shown, _ := strings.Cut(read(t, "../../README.md"), "```text\n")
	shown, _, _ = strings.Cut(shown, "```")
	var stdout, stderr strings.Builder
	run(t.Context(), []string{"sweep", "sessions", "--no-files"}, nil, &stdout, &stderr)
	if shown == "" || !strings.HasPrefix(stdout.String(), shown) {
		t.Errorf("the README shows:\n%s\nand the command prints:\n%s", shown, &stdout)
	}
}

func TestTheReadmesJobIsARealRun(t *testing.T) {
	run, _ := spillway(t, "import ../lab/testdata/times/sessions/as-is-1")
	example, _ := spillway(t, "examples sessions")
	_, run, _ = strings.Cut(run, "origin:")
	if _, example, _ = strings.Cut(example, "origin:"); portable(example) != portable(run) {
		t.Errorf("the example is not what that run imports as (-example +run):\n%s", cmp.Diff(example, run))
	}
}

func TestDocumentedScenariosAndValues(t *testing.T) {
	paper := read(t, "../../docs/paper.md")
	for _, page := range []string{paper, read(t, "../../docs/scenario-format.md")} {
		_, scenario, _ := strings.Cut(page, "```yaml\n")
		scenario, _, _ = strings.Cut(scenario, "```")
		spillway(t, "predict", scenarioFile(t, scenario))
	}
	predicted := decoded[paperAnswer](t, "predict report --model report").Paper
	rows := regexp.MustCompile("`(\\w+)` = .* \\| ([\\d,]+) \\|").FindAllStringSubmatch(paper, -1)
	for _, row := range rows {
		if got := fmt.Sprintf("%.0f", predicted[row[1]]); got != strings.ReplaceAll(row[2], ",", "") {
			t.Errorf("docs/paper.md has %s at %s, and the command prints %s", row[1], row[2], got)
		}
	}
	if len(rows) < 7 {
		t.Errorf("found only %d values", len(rows))
	}
}

// A pattern that matches no test would pass in silence, so each that the manual gives must match one.
func TestDocumentedGoTestsExist(t *testing.T) {
	command := regexp.MustCompile(`go test ((?:\./\S+ )+).*-(?:run|bench|fuzz) '?([A-Z][\w|]*)`)
	for _, path := range glob(t, "../../docs/*.md") {
		for _, match := range command.FindAllStringSubmatch(read(t, path), -1) {
			var source strings.Builder
			for dir := range strings.FieldsSeq(match[1]) {
				for _, file := range glob(t, "../../"+dir+"/*_test.go") {
					source.WriteString(read(t, file))
				}
			}
			for name := range strings.SplitSeq(match[2], "|") {
				if !regexp.MustCompile(`func \w*` + name + `\w*\([tbf] \*testing`).MatchString(source.String()) {
					t.Errorf("%s: nothing in %s is named %s", path, match[1], name)
				}
			}
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
