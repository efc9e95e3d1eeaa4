package launch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"spillway/model/launch"
	"spillway/model/setting"
)

func ExamplePlan_Rule() {
	pig := launch.Plan{Launcher: launch.Pig}
	fmt.Println(pig.Rule(setting.Reducers, 10).Keys)
	fmt.Println(pig.Rule(setting.SplitBytes, 10).Keys)
	// Output:
	// [default_parallel]
	// [mapreduce.input.fileinputformat.split.maxsize pig.maxCombinedSplitSize]
}

// An outline is a rule in short. Each sentence is given by a phrase of it, and must be empty if that is.
type outline struct{ keys, fixed, assumes string }

func (want outline) check(t *testing.T, got launch.Rule) {
	t.Helper()
	keys := strings.ReplaceAll(strings.Join(got.Keys, " "), "mapreduce.input.fileinputformat.split.", "")
	if keys != want.keys || !says(got.Fixed, want.fixed) || !says(got.Assumes, want.assumes) {
		t.Errorf("the rule is %+v, want %+v", got, want)
	}
}

func says(sentence, phrase string) bool {
	return strings.Contains(sentence, phrase) && (sentence == "") == (phrase == "")
}

func TestKeysOfTheSplitSize(t *testing.T) {
	unknown := outline{keys: "maxsize minsize", assumes: "FileInputFormat"}
	oldAPI := outline{keys: "mapreduce.job.maps minsize", assumes: "FileInputFormat"}
	combined := outline{keys: "maxsize minsize.per.node minsize.per.rack"}
	for _, c := range []struct {
		launcher launch.Launcher
		input    launch.Input
		want     outline
	}{
		{launch.HadoopJar, launch.Files, outline{keys: "maxsize minsize"}},
		{launch.HadoopJar, launch.OldAPIFiles, oldAPI},
		{launch.HadoopJar, launch.CombinedFiles, combined},
		{launch.HadoopJar, launch.WholeFiles, outline{fixed: "cannot be split"}},
		{launch.HadoopJar, launch.Lines, outline{fixed: "linespermap"}},
		{launch.HadoopJar, launch.Table, outline{fixed: "each region"}},
		// An unknown input is taken to be the launcher's usual one.
		{launch.HadoopJar, launch.UnknownInput, unknown},
		{launch.Sqoop, launch.UnknownInput, unknown},
		{launch.Streaming, launch.UnknownInput, oldAPI},
		{launch.Hive, launch.UnknownInput, combined},
		{launch.Pig, launch.UnknownInput, outline{keys: "maxsize pig.maxCombinedSplitSize"}},
		// A known input overrules the launcher.
		{launch.Streaming, launch.CombinedFiles, combined},
		{launch.Hive, launch.OldAPIFiles, oldAPI},
		{launch.Pig, launch.Table, outline{fixed: "each region"}},
		{launch.Sqoop, launch.Database, outline{fixed: "number of maps"}},
	} {
		t.Run(fmt.Sprintf("%s %s", c.launcher, launch.InputNames[c.input]), func(t *testing.T) {
			plan := launch.Plan{Launcher: c.launcher, Input: c.input}
			c.want.check(t, plan.Rule(setting.SplitBytes, 10))
			if got := plan.Format().Splits(); got != (c.want.fixed == "") {
				t.Errorf("Splits is %v, which contradicts the rule", got)
			}
		})
	}
}

func TestKeysAndEffectOfMoreReducers(t *testing.T) {
	const files, results = launch.ChangesFiles, launch.ChangesResults
	ownKey, pig := outline{}, outline{keys: "default_parallel", assumes: "PARALLEL"}
	for _, c := range []struct {
		launcher     launch.Launcher
		partitioning launch.Partitioning
		reducers     int
		want         outline
		effect       launch.Effect
	}{
		{launch.HadoopJar, launch.Hashed, 10, ownKey, files},
		{launch.HadoopJar, launch.Hashed, 1, ownKey, results}, // one reducer sorts all keys
		{launch.HadoopJar, launch.Custom, 10, ownKey, results},
		{launch.HadoopJar, launch.Sampled, 10, ownKey, files},
		{launch.HadoopJar, launch.Sampled, 1, ownKey, files}, // the ranges keep that order
		{launch.HadoopJar, launch.PartitionFile, 10, outline{fixed: "partition file"}, files},
		{launch.Streaming, launch.Hashed, 10, ownKey, files},
		{launch.Streaming, launch.Hashed, 1, ownKey, results},
		{launch.Sqoop, launch.Hashed, 10, ownKey, files},
		{launch.Hive, launch.Hashed, 10, outline{assumes: "bucketed"}, files},
		{launch.Hive, launch.Hashed, 1, outline{fixed: "ORDER BY"}, results},
		{launch.Hive, launch.PartitionFile, 1, outline{fixed: "partition file"}, results},
		{launch.Pig, launch.Hashed, 10, pig, files},
		{launch.Pig, launch.Hashed, 1, pig, files}, // Pig plans its own sorts
		{launch.Pig, launch.Planned, 10, outline{fixed: "PARALLEL"}, files},
	} {
		name := fmt.Sprintf("%s %s from %d", c.launcher, launch.PartitioningNames[c.partitioning], c.reducers)
		t.Run(name, func(t *testing.T) {
			plan := launch.Plan{Launcher: c.launcher, Partitioning: c.partitioning}
			c.want.check(t, plan.Rule(setting.Reducers, c.reducers))
			from, to := setting.Settings{Reducers: c.reducers}, setting.Settings{Reducers: 20}
			if got, why := plan.Effect(&from, &to); got != c.effect || why == "" {
				t.Errorf("the effect is %s (%q), want %s", got, why, c.effect)
			}
		})
	}
}

func TestEffectOfOtherChanges(t *testing.T) {
	for _, c := range []struct {
		reducers        int
		changes         string
		effect, because string
	}{
		{1, "buffer=200 factor=50 compress=true map-container=2048", "none", ""},
		{10, "split=1g", "none", ""},
		{0, "split=1g", "files", "number of files"},
		{0, "map-container=2048", "none", ""},
		{10, "reducers=1", "files", "number of files"},
		{10, "reducers=0", "results", "neither sorts nor reduces"},
		{0, "reducers=10", "results", "neither sorts nor reduces"},
		{10, "combiner=true", "results", "combiner"},
		{10, "combiner=true reducers=20", "results", "combiner"}, // the greater effect wins
	} {
		from := setting.Defaults(setting.Hadoop3)
		from.Reducers = c.reducers
		var changes setting.Overrides
		for change := range strings.FieldsSeq(c.changes) {
			if err := changes.Parse(change); err != nil {
				t.Fatal(err)
			}
		}
		got, why := launch.Plan{}.Effect(&from, new(changes.Apply(from)))
		if got.String() != c.effect || !says(why, c.because) {
			t.Errorf("%s with %d reducers: %s (%q), want %s", c.changes, c.reducers, got, why, c.effect)
		}
	}
}

// This also fails if a table lacks the row of a constant that has a name.
func TestEveryPlanObeysTheOtherSettings(t *testing.T) {
	for launcher := range launch.Launcher(len(launch.LauncherNames)) {
		for input := range launch.Input(len(launch.InputNames)) {
			for partitioning := range launch.Partitioning(len(launch.PartitioningNames)) {
				plan := launch.Plan{Launcher: launcher, Input: input, Partitioning: partitioning}
				for k := range (setting.AllKeys &^ setting.Tasks).All() {
					outline{}.check(t, plan.Rule(k, 1))
				}
				for k := range setting.Tasks.All() {
					if rule := plan.Rule(k, 1); rule.Fixed != "" && rule.Keys != nil {
						t.Errorf("%+v has keys for %s, which it ignores", plan, k)
					}
				}
			}
		}
	}
}

func TestEveryLauncherHasItsAdvice(t *testing.T) {
	for launcher := range launch.Launcher(len(launch.LauncherNames)) {
		d, scripted := launcher.Dialect(), launcher == launch.Hive || launcher == launch.Pig
		if slices.Contains([]string{d.Where, d.Combiner, d.Skew}, "") || (d.Script != "") != scripted {
			t.Errorf("%s: %+v", launcher, d)
		}
	}
}

func TestOnlyCombiningFormatsJoinFiles(t *testing.T) {
	for input, name := range launch.InputNames {
		if got := launch.Input(input).JoinsFiles(); got != (name == "combined-files" || name == "pig-files") {
			t.Errorf("%q: JoinsFiles is %v", name, got)
		}
	}
}
