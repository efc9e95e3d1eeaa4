// Package present decides what each command says. It turns results into a
// [Report]: a page for people, and a value for scripts whose JSON names are a
// contract, kept in docs/commands.md.
package present

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
	"spillway/model/setting"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// A Report is a command's result.
type Report struct {
	Page      page.Page
	Brief     *page.Page // what text shows of Page unless asked for more; nil for all of it
	JSON      any
	Diagnoses []recommend.Diagnosis // of every job in it

	tables []*page.Table
}

// plainTitles are shown to people in place of names that scripts rely on.
var plainTitles = map[string]string{
	"Container-hours": "GiB-hours", "Container-hours saved": "GiB-hours saved", "Saved by defaults": "Defaults save",
	"Time": "Job time", "Time against now": "Against now", "Memory against now": "Against now",
	"As good": "About as good", "Rejected": "Ruled out", "Risk": "Problem",
}

// newTable starts a table that can be asked for by name, whether or not the page shows it.
func (r *Report) newTable(name string, columns ...string) *page.Table {
	r.tables = append(r.tables, &page.Table{Name: name, Columns: columns, Retitled: plainTitles})
	return r.tables[len(r.tables)-1]
}

// Table returns the table of a name, or an empty one.
func (r *Report) Table(name string) *page.Table {
	for _, t := range r.tables {
		if t.Name == name {
			return t
		}
	}
	return &page.Table{Name: name}
}

var text = page.Text

func grouped(v float64) string { return message.NewPrinter(language.English).Sprintf("%.0f", v) }

func count(v float64) page.Cell   { return page.Number(math.Round(v), grouped) }
func number(v float64) page.Cell  { return page.Number(v, units.FormatNumber) }
func seconds(v float64) page.Cell { return page.Number(v, units.FormatSeconds) }
func size(v float64) page.Cell    { return page.Number(math.Round(v), units.FormatBytes) }

func memoryCell(mbSeconds float64) page.Cell { return page.Number(mbSeconds, sweep.MemoryTime.Format) }

func signedPercent(v float64) page.Cell {
	return page.Number(v, func(v float64) string {
		if shown := units.FormatPercent(v); v < 0 || shown == "0%" {
			return shown
		}
		return "+" + units.FormatPercent(v)
	})
}

func settingCell(k setting.Key, v float64) page.Cell {
	if unit := k.Param().Unit; unit == setting.Switch || unit == setting.CodecClass {
		return text(k.Display(v))
	}
	return page.Number(v, k.Display)
}

func timeRange(i model.Interval) string {
	unit, symbol := units.TimeUnit(i.High)
	low, high := units.RoundTo(i.Low/unit, 2), units.RoundTo(i.High/unit, 2)
	return units.FormatNumber(low) + " to " + units.FormatNumber(high) + " " + symbol
}

// withRange writes a time with its 90% interval.
func withRange(seconds, spread float64) string {
	return fmt.Sprintf("%s (%s)", units.FormatSeconds(seconds), timeRange(model.Around(seconds, spread)))
}

// guessedMemory holds the settings whose guessed values are never shown.
const guessedMemory = setting.TaskMemory

// describeJob sums a scenario up in a line.
func describeJob(sc *scenarios.Scenario, p *model.Prediction) string {
	if len(sc.Job.Maps) == 0 {
		return fmt.Sprintf("%s (%s): the input has no counters of finished maps, so the size of their output is not known.",
			sc.Name, sc.Origin)
	}
	emitted := sumOverMaps(p, func(g *model.MapPrediction) float64 { return g.Bytes })
	return fmt.Sprintf("%s (%s) has %s, %s of map output and %s, on Hadoop %d.", sc.Name, sc.Origin,
		words.Plural(p.Map.Tasks, "map"), units.FormatBytes(emitted), words.Plural(p.Reduce.Tasks, "reducer"), sc.Job.Hadoop)
}

// assumed names the settings that matter most of those that no input states.
func assumed(sc *scenarios.Scenario) (points []string) {
	unknown, now := sc.Memory.Unknown(), &sc.Memory.Current
	guessed := unknown & setting.Keys(setting.SortMB, setting.SpillPercent, setting.SortFactor)
	if guessed != 0 && now.Sorts() {
		points = append(points, "The run is assumed to have had "+now.Only(guessed).In(sc.Job.Hadoop)+".")
	}
	var names []string
	for k := range (unknown & guessedMemory).All() {
		if k.In(sc.Job.Hadoop) {
			names = append(names, k.NameIn(sc.Job.Hadoop))
		}
	}
	if len(names) > 0 {
		points = append(points, "The input does not state "+words.List(names)+".")
	}
	if len(points) > 0 {
		return []string{strings.Join(points, " ") + " Give the real values with --ran or --conf."}
	}
	return nil
}

// basis tells what was measured from what was assumed.
func basis(sc *scenarios.Scenario) []string {
	job := &sc.Job
	if len(job.Maps) == 0 {
		return slices.Concat(assumed(sc), sc.Notes())
	}
	points := []string{describeTimes(sc), describeHardware(job)}
	if job.Formulas == model.HadoopFormulas && (job.Scheduled() || !sc.Memory.Run.Outcome.Died()) {
		points = append(points, describeCluster(job))
	}
	if job.Formulas == model.PaperFormulas {
		points = append(points, "These are the 2011 paper's formulas, unrepaired. Do not tune a real job with them.")
	}
	return slices.Concat(points, sc.Notes(), assumed(sc))
}

func describeTimes(sc *scenarios.Scenario) string {
	runs := words.Plural(len(sc.Job.Evidence.Runs), "run")
	switch timing := sc.Job.Evidence.Timing; {
	case timing == model.Untimed:
		return "No time was measured, so trust the percentages more than the seconds."
	case sc.Origin == scenarios.MadeUp:
		return "The scenario states the time of a map. How it divides into phases is assumed."
	case timing == model.TaskTimes:
		return "The times come from the tasks' totals in " + runs + ". The job's history would show their phases."
	}
	return "The times come from the phases of every task in " + runs + "."
}

func describeHardware(job *model.Job) string {
	h := job.Hardware
	rate := units.FormatBytes(h.DiskBytesPerSecond) + "/s"
	disk := fmt.Sprintf("A task is assumed to get %s of disk (%s).", rate, h.Name)
	switch profile, err := model.LookupProfile(h.Name); {
	case job.Evidence.Timing == model.PhaseTimes && (err != nil || profile.DiskBytesPerSecond != h.DiskBytesPerSecond):
		disk = "By the run's merge times, a task gets " + rate + " of disk."
	case h.Name == model.Profiles()[0].Name:
		disk = "Spills are assumed to stay in the page cache."
	}
	return fmt.Sprintf("%s A task gets %s/s of network. Name other disks with --hardware.",
		disk, units.FormatBytes(h.NetworkBytesPerSecond))
}

func describeCluster(job *model.Job) string {
	c := &job.Cluster
	memory := func(mb int) string { return units.FormatBytes(float64(mb) * units.MiB) }
	switch {
	case !job.Scheduled():
		return "The cluster is not known, so there is no job time. Give the job's history, or --nodes and --node-memory."
	case !c.Known():
		return "By the log's timestamps, the job held about " + memory(c.ShareMB) + " at once. " +
			"Give the cluster's nodes with --nodes and --node-memory."
	}
	text := fmt.Sprintf("The cluster has %s of %s", words.Plural(c.Nodes, "node"), memory(c.NodeMemoryMB))
	if c.ShareMB > 0 {
		text += ", of which the job holds " + memory(c.ShareMB) + " at once"
	}
	cores := units.FormatNumber(units.RoundTo(job.NodeCores(), 2))
	if job.Evidence.CoresAssumed {
		return text + ". The run does not show a node's cores, so its tasks are taken to get " + cores +
			". Give the real number with --node-cores."
	}
	return text + ". Its tasks get " + cores + " of a node's cores."
}
