package workload

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"spillway/cmd/lab/internal/yarn"
	"spillway/sweep/export"
)

// words returns the arguments that a shell gives the hadoop command.
func words(t *testing.T, commandLine string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "sh", "-c",
		`hadoop() { printf '%s|' "$@"; }; LAB_JAR=lab.jar; `+commandLine).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestPastedFlagsComeLastAndEditsStayInPlace(t *testing.T) {
	w := own("sort", nil).With("a", "1", "heap", "-Xmx1g -Xss1m")
	w.InCode = yarn.Properties("b", "2")
	edited := w.Edited(yarn.Properties("b", "3", "heap", "-Xmx2g", "c", "4"))
	got := words(t, edited.CommandLine(export.Config{Properties: yarn.Properties("a", "5", "d", "${x} y")}))
	want := "jar|lab.jar|-D|a=1|-D|heap=-Xmx1g -Xss1m -Xmx2g|-D|c=4|-D|a=5|-D|d=${x} y|sort|/input|/output|b=3|"
	if got != want || len(w.Settings) != 2 || w.InCode[0].Value != "2" {
		t.Errorf("got  %s\nwant %s\nand the original is now %+v", got, want, w)
	}
}

func TestDrawsAreSeededAndCoverEveryKindOfJob(t *testing.T) {
	var lines []string
	var vmem, inCode int
	for number := 1; number <= 60; number++ {
		d, again := Draw(1, number), Draw(1, number)
		if lines = append(lines, d.CommandLine(export.Config{})); again.CommandLine(export.Config{}) != lines[number-1] {
			t.Fatalf("job %d differs between two draws", number)
		}
		vmem, inCode = vmem+int(min(1, d.Shape.VmemRatio)), inCode+min(1, len(d.InCode))
	}
	for _, kind := range []string{
		"width=12 ", "width=50000 ", "combine.class", "map.held", "reduce.held", "map.spike", "reduce.spike", "map.child",
		"reduce.child", "UseParallelGC", "-Xms", "-Xmn", "NewRatio", "ubertask",
	} {
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, kind) }) {
			t.Errorf("no job has %s", kind)
		}
	}
	if vmem < 5 || inCode < 5 {
		t.Errorf("%d jobs have the virtual memory check, and %d settings in code", vmem, inCode)
	}
}
