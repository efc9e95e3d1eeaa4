package present

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"spillway/model"
	"spillway/model/launch"
	"spillway/plots"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

// swept sweeps a scenario whose lines are parted by semicolons.
func swept(t *testing.T, text string) Swept {
	t.Helper()
	sc, err := scenarios.Parse("job.yaml", []byte(strings.ReplaceAll(text, "; ", "\n")), scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := recommend.Settings(t.Context(), sweep.Pool{}, sc.Problem())
	if err != nil {
		t.Fatal(err)
	}
	return Swept{Scenario: sc, Result: result}
}

const (
	spilling = "hardware: hdd; maps: {tasks: 40, output: 200m, record_size: 100}; memory: {mapper: 100}; "
	onNodes  = "cluster: {nodes: 10, node_memory: 32g}; "
)

func TestTheHeadlineIsTheGravestOrLargestThing(t *testing.T) {
	for text, want := range map[string]string{
		spilling + "settings: {reducers: 40}":                                     "cuts? map time by",
		spilling + "settings: {reducers: 40, buffer: 600}":                        "at risk",
		spilling + onNodes + "settings: {reducers: 1}":                            "too few reducers: the cure saves",
		spilling + "settings: {reducers: 0}":                                      "map-only",
		spilling + "spillway: 3; origin: measured; run: {outcome: killed}":        "The job was killed",
		"maps: {tasks: 4, output: 1m, record_size: 100}; settings: {reducers: 1}": "^Keep the current settings",
	} {
		if got := swept(t, text).headline(); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestTheFirstScreenSaysNothingThatTheReportDoesNot(t *testing.T) {
	r := Sweep(swept(t, spilling+"settings: {reducers: 40}"))
	var all []string
	for _, section := range r.Page.Sections {
		all = append(all, section.Points...)
	}
	for _, section := range r.Brief.Sections {
		for _, point := range section.Points {
			if !slices.Contains(all, point) {
				t.Errorf("the report lacks %q", point)
			}
		}
	}
	if len(r.Brief.Sections) < 3 || len(r.Brief.Sections) >= len(r.Page.Sections) {
		t.Errorf("the screen has %d sections, and the report %d", len(r.Brief.Sections), len(r.Page.Sections))
	}
}

func TestTheLaunchersOwnFormComesFirst(t *testing.T) {
	for want, c := range map[string]export.Config{
		"flags.txt": {}, "driver.java": {ForDriver: true},
		"hive.sql": {Launcher: launch.Hive}, "settings.pig": {Launcher: launch.Pig},
	} {
		c.Properties = []export.Property{{Name: "mapreduce.task.io.sort.mb", Value: "200"}}
		if got := configSection(c, "").Code[0].File; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACautionIsGivenOnceAndAStepEveryTime(t *testing.T) {
	c := &recommend.Suggestion{Config: export.Config{ByHand: []string{"Step."}, Cautions: []string{"Beware."}}}
	given := said{}
	if first, second := given.steps(c), given.steps(c); first != "Step. Beware." || second != "Step." {
		t.Errorf("got %q, and then %q", first, second)
	}
}

func TestEveryObjectionToAnOfferHasWords(t *testing.T) {
	for o := recommend.LoadsNetwork; o <= recommend.UnsureGain; o++ {
		if objections[o] == "" && o != recommend.SlowsJob { // which only a cure of waste can meet
			t.Errorf("%s has none", o)
		}
	}
}

func TestARangeHasOneUnit(t *testing.T) {
	for want, i := range map[string]model.Interval{
		"41 to 58 s": {Low: 41.2, High: 57.9}, "4 to 6 min": {Low: 240, High: 360}, "1.5 to 3 h": {Low: 5400, High: 10800},
	} {
		if got := timeRange(i); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNodesPayWhileTwiceAsManySaveOver29Percent(t *testing.T) {
	for seconds, want := range map[float64]int{70: 20, 72: 10} {
		points := []plots.Tuned{{Nodes: 20, Seconds: seconds}, {Nodes: 5, Seconds: 200}, {Nodes: 10, Seconds: 100}}
		if last, _ := lastThatPays(points, func(p *plots.Tuned) float64 { return p.Seconds }); last.Nodes != want {
			t.Errorf("with %g s on 20 nodes, the last that pay are %d", seconds, last.Nodes)
		}
	}
}
