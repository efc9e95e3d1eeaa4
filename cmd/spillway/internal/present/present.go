// Package present decides what each command says. It turns results into a
// [Report]: a page for people, and a value for scripts whose JSON names are a
// contract, kept in docs/commands.md.
package present

import (
	"fmt"
	"math"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"spillway/model"
	"spillway/plots/page"
	"spillway/scenarios"
)

// A Report is a command's result.
type Report struct {
	Page page.Page
	JSON any

	tables []*page.Table
}

// newTable starts a table that can be asked for by name, whether or not the page shows it.
func (r *Report) newTable(name string, columns ...string) *page.Table {
	r.tables = append(r.tables, &page.Table{Name: name, Columns: columns})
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
func number(v float64) page.Cell  { return page.Number(v, model.FormatNumber) }
func seconds(v float64) page.Cell { return page.Number(v, model.FormatSeconds) }
func size(v float64) page.Cell    { return page.Number(math.Round(v), model.FormatBytes) }

func signedPercent(v float64) page.Cell {
	return page.Number(v, func(v float64) string {
		if shown := model.FormatPercent(v); v < 0 || shown == "0%" {
			return shown
		}
		return "+" + model.FormatPercent(v)
	})
}

func setting(k model.Key, v float64) page.Cell {
	if unit := k.Param().Unit; unit == model.Switch || unit == model.CodecClass {
		return text(k.Display(v))
	}
	return page.Number(v, k.Display)
}

func timeRange(i model.Interval) string {
	return model.FormatNumber(model.RoundTo(i.Low, 2)) + " to " + model.FormatSeconds(model.RoundTo(i.High, 2))
}

// changes lists settings as "buffer 256 MiB, factor 64".
func changes(s *model.Settings, keys model.KeySet) string { return s.Only(keys).String() }

// describeJob sums a scenario up in a line.
func describeJob(sc *scenarios.Scenario, p *model.Prediction) string {
	return fmt.Sprintf("%s (%s): %s emitting %s, %s, Hadoop %d.", sc.Name, sc.Origin, model.Plural(p.Map.Tasks, "map"),
		model.FormatBytes(emitted(p)), model.Plural(p.Reduce.Tasks, "reducer"), sc.Job.Hadoop)
}

func emitted(p *model.Prediction) (bytes float64) {
	for _, g := range p.Map.Groups {
		bytes += g.Bytes * float64(g.Tasks)
	}
	return bytes
}

// basis tells what was measured from what was assumed.
func basis(sc *scenarios.Scenario) []string {
	job := &sc.Job
	runs := model.Plural(len(job.Evidence.Runs), "run")
	points := []string{[...]string{
		model.Untimed:    "Assumed: no time was measured, so seconds come from default or stated costs. Trust the gains more than the times.",
		model.TaskTimes:  "Measured: the tasks' total time in " + runs + ". Its split into phases is assumed; a job history would measure it.",
		model.PhaseTimes: "Measured: the time of each task and of its phases, in " + runs + ".",
	}[job.Evidence.Timing]}
	if sc.Origin == scenarios.MadeUp && job.Evidence.Timing != model.Untimed {
		points[0] = "Stated: the time of a map. Its split into phases is assumed."
	}
	hardware := job.Hardware.Name
	if job.Evidence.Timing == model.PhaseTimes && hardware != "fitted" {
		hardware += ", then fitted to the run"
	}
	points = append(points, fmt.Sprintf("Hardware: %s, giving a task %s/s of disk and %s/s of network. Choose another with --hardware.",
		hardware, model.FormatBytes(job.Hardware.DiskBytesPerSecond), model.FormatBytes(job.Hardware.NetworkBytesPerSecond)))
	if c := &job.Cluster; c.Known() {
		share := ""
		if c.ShareMB > 0 {
			share = ", of which the job holds " + model.FormatBytes(float64(c.ShareMB)*model.MiB) + " at once"
		}
		points = append(points, fmt.Sprintf("Cluster: %s of %s%s.", model.Plural(c.Nodes, "node"), model.FormatBytes(float64(c.NodeMemoryMB)*model.MiB), share))
	} else if job.Formulas == model.HadoopFormulas {
		points = append(points, "The cluster is not known, so there is no job time. Give the job's history, or --nodes and --node-memory.")
	}
	if job.Formulas == model.ReportFormulas {
		points = append(points, "These are the 2011 report's formulas, unrepaired. Do not tune a real job with them.")
	}
	return append(points, sc.Notes...)
}
