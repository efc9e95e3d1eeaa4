package main

import (
	"encoding/json"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"spillway": main}) }

func TestScripts(t *testing.T) {
	histories := t.TempDir()
	writeHistories(t, histories)
	testdata, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	scripts := glob(t, "testdata/script/*.txtar")
	if testing.Short() { // the others draw many charts
		scripts = glob(t, "testdata/script/many-jobs.txtar")
	}
	testscript.Run(t, testscript.Params{
		Files: scripts,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HISTORIES", histories)
			env.Setenv("TESTDATA", testdata)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"json": jsonCommand, "status": statusCommand},
	})
}

// jsonCommand is "json PATH VALUE [TOLERANCE]". It compares a member of the last
// standard output, such as map.counters.SPILLED_RECORDS or scenarios.0.name.
func jsonCommand(ts *testscript.TestScript, negated bool, args []string) {
	member := json.RawMessage(ts.ReadFile("stdout"))
	for path := args[0]; path != ""; {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		name, rest, _ := strings.Cut(path, ".")
		if i, err := strconv.Atoi(name); err == nil && json.Unmarshal(member, &list) == nil && i < len(list) {
			member, path = list[i], rest
			continue
		}
		ts.Check(json.Unmarshal(member, &object))
		if whole, ok := object[path]; ok { // Hadoop's keys hold dots
			member, path = whole, ""
		} else if member, path = object[name], rest; member == nil {
			ts.Fatalf("no member %s", name)
		}
	}
	got := strings.Trim(string(member), `"`)
	same := got == args[1]
	if len(args) > 2 {
		number := func(text string) float64 {
			v, err := strconv.ParseFloat(text, 64)
			ts.Check(err)
			return v
		}
		same = math.Abs(number(got)/number(args[1])-1) <= number(args[2])
	}
	if same == negated {
		ts.Fatalf("%s is %s", args[0], got)
	}
}

// statusCommand is "status N ARGS...". It runs spillway and expects that exit status.
func statusCommand(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("spillway", args[1:]...)
	if err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
