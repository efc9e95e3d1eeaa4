package yarn

import (
	"strings"
	"testing"
)

func TestScrubbingKeepsLengths(t *testing.T) {
	c := Cluster{Home: "/home/someone/lab/", javaHome: "/opt/jdk17"}
	got := string(c.scrub([]byte("/opt/jdk17/bin/java -Dlog=/home/someone/lab/logs")))
	if want := "/jdk______/bin/java -Dlog=/lab_____________/logs"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoClusterStartsUnconfined(t *testing.T) {
	if _, err := Start(t.Context(), Home(t.TempDir()), Shape{}, nil); err == nil ||
		!strings.Contains(err.Error(), "namespaces") {
		t.Error(err)
	}
}
