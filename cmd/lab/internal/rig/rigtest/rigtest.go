// Package rigtest fakes a JDK and Hadoop's jars, so that the lab's tests need neither.
package rigtest

import (
	_ "embed"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Sort buffers with which the fake job goes wrong. With any other it reports
// the two maps and one reducer of report.json.
const (
	OutOfMemory = "buffer=2047"
	DiskFull    = "buffer=2046"
	WrongOutput = "buffer=2045"
)

var (
	//go:embed java.sh
	script []byte
	//go:embed report.json
	report []byte
)

// A Fake is a JDK that runs nothing.
type Fake struct {
	Jars string // a folder that passes for Hadoop's
	home string
}

// Install points JAVA_HOME at a fake for the rest of the test.
func Install(t *testing.T) Fake {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the fake JDK is a shell script")
	}
	f := Fake{Jars: t.TempDir(), home: t.TempDir()}
	for _, jar := range []string{"hadoop-client-api-3.jar", "hadoop-client-runtime-3.jar", "slf4j-api-2.jar"} {
		write(t, filepath.Join(f.Jars, jar), nil)
	}
	for _, tool := range []string{"java", "javac", "jar"} {
		write(t, filepath.Join(f.home, "bin", tool), script)
	}
	write(t, filepath.Join(f.home, "report.json"), report)
	t.Setenv("JAVA_HOME", f.home)
	return f
}

// Leave makes every kept run leave the files of a real one, and not empty files.
func (f Fake) Leave(t *testing.T, runDir string) {
	t.Helper()
	if err := os.CopyFS(filepath.Join(f.home, "run"), os.DirFS(runDir)); err != nil {
		t.Fatal(err)
	}
}

// Calls returns the command lines that a tool has been run with.
func (f Fake) Calls(tool string) []string {
	log, _ := os.ReadFile(filepath.Join(f.home, "calls")) // absent until the first call
	var calls []string
	for line := range strings.Lines(string(log)) {
		if strings.HasPrefix(line, tool+" ") {
			calls = append(calls, line)
		}
	}
	return calls
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o755); err != nil {
		t.Fatal(err)
	}
}
