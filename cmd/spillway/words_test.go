package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"spillway/scenarios"
)

func sweptInputs(t *testing.T) []string {
	const cases = "testdata/cases/"
	return slices.Concat(scenarios.ExampleNames(), glob(t, cases+"yarn/*"), glob(t, cases+"failed/*"),
		glob(t, cases+"times/*"), glob(t, studies+"*/as-is-1"))
}

func TestASweepFitsOneScreenInHadoopsWords(t *testing.T) {
	const columns, lines = 100, 45
	shortName := regexp.MustCompile(`\b(map|reduce)-(heap|container|buffer)\b|shuffle-(single|merge|buffer)|\bthreshold \d`)
	for _, input := range sweptInputs(t) {
		text, _ := spillway(t, "sweep --no-files", input)
		tooWide := func(line string) bool { return utf8.RuneCountInString(line) > columns }
		if all := strings.Split(text, "\n"); len(all) > lines || slices.ContainsFunc(all, tooWide) {
			t.Errorf("%s takes %d lines, or too many columns:\n%s", input, len(all), text)
		}
		if name := shortName.FindString(text); name != "" {
			t.Errorf("%s: %q is no key of Hadoop's", input, name)
		}
	}
}

func TestReasonsAgreeWithTheTable(t *testing.T) {
	claim := regexp.MustCompile(`(\d+) (spill|pass)\w*, against (\d+) \w+ (today|without)`)
	claims := 0
	for _, input := range scenarios.ExampleNames() {
		text, _ := spillway(t, "sweep --no-files --details", input)
		for _, m := range claim.FindAllStringSubmatch(unwrapped(text), -1) {
			name := map[string]string{"spill": "spills", "pass": "merge passes"}[m[2]]
			row := regexp.MustCompile(`Largest map: ` + name + ` +(\d+) +(\d+)`).FindStringSubmatch(text)
			if claims++; m[1] != row[2] || (m[3] == row[1]) != (m[4] == "today") {
				t.Errorf("%s: %q stands beside %q", input, m[0], row[0])
			}
		}
	}
	if claims < len(scenarios.ExampleNames())/2 {
		t.Errorf("only %d reasons were checked", claims)
	}
}

func TestKeepSaysWhyAGainIsForgone(t *testing.T) {
	const yarn = "testdata/cases/yarn/"
	for line, want := range map[string]string{
		"terasort --grid buffer=100,200,400,800 --grid factor=10,25,50,100 --objective map-time": "" +
			`Not recommended.*io.sort.mb=800. But with 10% more data.* would write 2 spills`,
		studies + "join/as-is-1":                        `Not recommended.*map.memory.mb=2048.* does not pay for the memory`,
		yarn + "wordcount":                              `no run has shown what that many cost`,
		yarn + "waves-6g --grid reduce-container=1g,2g": `memory.mb=2048.* That gain is an accident`,
	} {
		text, _ := spillway(t, "sweep --no-files", line)
		if !strings.HasPrefix(text, "Keep") || !regexp.MustCompile(want).MatchString(unwrapped(text)) {
			t.Errorf("%s should say %s:\n%s", line, want, text)
		}
	}
}
