package main

import (
	"flag"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// steps are some settings to paste, and to make by hand.
type steps struct {
	Configuration []property
	ByHand        []string `json:"by_hand"`
}

// A promise is a set of settings as any command gives it, with the figures that come with it.
type promise struct {
	steps
	Own        []property `json:"own_configuration"`
	Kind       string
	Hazard     string
	Job        struct{ Seconds float64 }
	JobSeconds float64 `json:"job_seconds"` // of a trade-off
	// What a cure saves.
	Seconds float64
	AtMost  bool `json:"at_most"`
}

type sweepPromises struct {
	Current, Best, Recommended *promise
	MoreReducers               *promise `json:"with_more_reducers"`
	Offers, Tradeoff           []*promise
	Diagnoses                  []*promise
}

// A promiseChecker holds all that is said of one job to the oracle.
type promiseChecker struct {
	*testing.T
	rt     *rapid.T
	job    *trueJob
	folder string
	seen   map[string]int // how often each kind was checked
}

// check follows some steps, and returns the job time that predict gives for the outcome, or 0 if nothing changed.
func (c *promiseChecker) check(kind string, s steps, flags string) float64 {
	after, rest := c.job.following(s)
	if rest != "" {
		c.rt.Fatalf("%s: no owner could follow %q", kind, rest)
	}
	line := []string{"predict", c.folder, flags}
	for _, key := range slices.Sorted(maps.Keys(after.conf)) {
		if value := after.conf[key]; value != c.job.conf[key] {
			words := strings.Fields(value) // a heap is the last of its flags
			line = append(line, "-D", key+"="+words[len(words)-1])
		}
	}
	if len(line) == 3 {
		return 0
	}
	if harm := c.job.harm(after); harm != "" {
		c.rt.Fatalf("%s: %+v on %+v: %s", kind, s, c.job, harm)
	}
	p := decoded[promise](c.T, line...)
	// A default is held against every job of a script, where predict sees one and takes no heap from it.
	seesLess := c.job.launcher.script && (kind == "default" || kind == "own")
	if c.seen[kind]++; p.Hazard != "safe" && !seesLess {
		c.rt.Fatalf("%s: %s finds %s", kind, line, p.Hazard)
	}
	if len(s.ByHand) > 0 {
		c.seen["by hand"]++
	}
	return p.Job.Seconds
}

func (c *promiseChecker) holds(kind string, s steps, flags string, seconds float64) {
	// A key that is final unseen must do no harm, but it can keep the gain away.
	if c.job.hidesFinal && slices.Contains(slices.Collect(maps.Values(c.job.final)), true) {
		seconds = 0
	}
	if got := c.check(kind, s, flags); got > 0 && seconds > 0 && math.Abs(got/seconds-1) > 1e-4 {
		c.rt.Fatalf("%s: %+v promises %g s, and predict gives %g s", kind, s, seconds, got)
	}
}

func (c *promiseChecker) checkSweep(a *sweepPromises, flags string) {
	for _, p := range append(a.Offers, a.Best, a.Recommended, a.MoreReducers) {
		if p != nil {
			c.holds(p.Kind, p.steps, flags, p.Job.Seconds)
		}
	}
	for _, p := range a.Tradeoff {
		c.holds("trade-off", p.steps, flags, p.JobSeconds)
	}
	for _, d := range a.Diagnoses {
		seconds := a.Current.Job.Seconds - d.Seconds
		if d.Seconds == 0 || d.AtMost || a.Current.Hazard != "safe" { // then it is measured from safe settings
			seconds = 0
		}
		c.holds("cure", d.steps, flags, seconds)
	}
}

// checkFiles holds the files that a command wrote to what it printed.
func (c *promiseChecker) checkFiles(path string, s steps) {
	text, _ := os.ReadFile(path)
	if strings.Count(string(text), "<property>") != len(s.Configuration) ||
		len(s.Configuration) > 0 && len(s.ByHand) > 0 && !strings.Contains(string(text), "by hand") {
		c.rt.Fatalf("%s differs from %+v:\n%s", path, s, text)
	}
	for _, p := range s.Configuration {
		if !strings.Contains(unwrapped(string(text)), p.Name+"</name> <value>"+p.Value+"<") {
			c.rt.Fatalf("%s lacks %v", path, p)
		}
	}
}

func TestEverySuggestionIsSafeAndKeepsItsPromise(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs hundreds of commands")
	}
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		_ = seed.Set("23")
		defer func() { _ = seed.Set("0") }()
	}
	dir, seen := t.TempDir(), map[string]int{}
	rapid.Check(t, func(rt *rapid.T) {
		job := drawTrueJob(rt)
		c := promiseChecker{t, rt, job, job.save(rt, dir), seen}
		oneOf := func(label string, values ...string) string { return rapid.SampledFrom(values).Draw(rt, label) }
		bound := oneOf("bound", "", "--max-container 6g")
		cluster := bound + oneOf("cluster", "", " --nodes 4 --node-memory 32g")
		aims := "--objective " + oneOf("objective", "disk", "map-time", "memory-time", "job-time")

		switch out := t.TempDir(); rapid.IntRange(0, 5).Draw(rt, "command") {
		case 0:
			rows := decoded[struct{ Scenarios []*sweepPromises }](t, "compare --no-files", c.folder, aims, bound,
				"--node-memory 32g --across nodes=2,8").Scenarios
			for i, nodes := range []string{"2", "8"} {
				c.checkSweep(rows[i], bound+" --node-memory 32g --nodes "+nodes)
			}
			seen["across"]++
		case 1:
			single := decoded[struct{ Single *steps }](t, "compare --no-files", c.folder, c.folder, aims, cluster).Single
			if single != nil {
				// The two are one job, so the first's steps are all.
				for i, step := range single.ByHand[:min(1, len(single.ByHand))] {
					_, single.ByHand[i], _ = strings.Cut(step, ": ")
					single.ByHand = single.ByHand[:1]
				}
				c.check("one for all", *single, cluster)
			}
		case 2:
			plan := decoded[struct {
				steps
				Outcomes []promise
			}](t, "fleet --out", out, c.folder)
			c.checkFiles(filepath.Join(out, "mapred-site-fragment.xml"), plan.steps)
			own, site := plan.Outcomes[0], *job
			site.final = nil // the operator edits the file that makes them so
			c.job = &site
			c.check("default", plan.steps, "")
			c.check("own", steps{append(plan.Configuration, own.Own...), append(plan.ByHand, own.ByHand...)}, "")
		default:
			a := decoded[sweepPromises](t, "sweep --out", out, c.folder, aims, cluster)
			if c.checkSweep(a, cluster); a.Recommended != nil {
				c.checkFiles(filepath.Join(out, "job-conf.xml"), a.Recommended.steps)
			}
		}
	})
	for _, kind := range []string{
		"recommendation", "trial", "more-memory", "cure", "trade-off", "across", "one for all", "default", "own", "by hand",
	} {
		if seen[kind] == 0 {
			t.Errorf("no %s was tested: %v", kind, seen)
		}
	}
}
