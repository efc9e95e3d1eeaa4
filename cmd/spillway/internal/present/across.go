package present

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"spillway/cmd/spillway/internal/page"
	"spillway/model"
	"spillway/model/setting"
	"spillway/model/units"
	"spillway/plots"
	"spillway/sweep"
	"spillway/sweep/fleet"
)

// A Range is a key that scenarios differ in, with its values as the user wrote them.
type Range struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// nodesKey is the key of a range of cluster sizes.
const nodesKey = "nodes"

// Across reports a scenario that is tuned for each value of one range, or for each pair of two.
// The last range changes fastest.
func Across(all []Swept, ranges []Range) (r Report) {
	var columns []string
	for _, rg := range ranges {
		columns = append(columns, rg.Key)
	}
	// Without a cluster for each, there is no job time.
	timeOf, noun := func(s *model.Score) float64 { return sweep.MapTime.Cost(s, 1) }, "Map time"
	if !slices.ContainsFunc(all, func(s Swept) bool { return s.Current.JobSeconds == 0 }) {
		timeOf, noun = fleet.Seconds, "Job time"
	}
	table := r.newTable("scenarios", append(columns, noun+" as it is", noun+" tuned", "Memory-time tuned", "Changes")...)
	out := struct {
		Across    []Range     `json:"across"`
		Scenarios []sweepJSON `json:"scenarios"`
		Notes     []string    `json:"notes"`
		Warnings  []string    `json:"warnings"`
	}{Across: ranges}

	along := max(0, slices.IndexFunc(ranges, func(rg Range) bool { return rg.Key == nodesKey }))
	lines := make([]plots.Series, len(all)/len(ranges[along].Values))
	for i, s := range all {
		last := len(ranges[len(ranges)-1].Values)
		at, line := []int{i / last, i % last}[2-len(ranges):], &lines[0]
		var row []page.Cell
		for j, rg := range ranges {
			if row = append(row, text(rg.Values[at[j]])); j != along {
				line = &lines[at[j]]
				line.Name = rg.Key + " " + rg.Values[at[j]]
			}
		}
		tuned := &s.Centre().Score
		table.Add(append(row, seconds(timeOf(&s.Current.Score)), seconds(timeOf(tuned)),
			page.Number(tuned.MBSeconds, sweep.MemoryTime.Format), text(advised(s)))...)
		line.Seconds, line.MBSeconds = append(line.Seconds, timeOf(tuned)), append(line.MBSeconds, tuned.MBSeconds)
		line.Nodes = append(line.Nodes, s.Job.Cluster.Nodes)

		out.Scenarios, r.Diagnoses = append(out.Scenarios, newSweepJSON(s)), append(r.Diagnoses, s.Diagnoses...)
		for _, warning := range s.warnings() {
			if !slices.Contains(r.Page.Warnings, warning) {
				r.Page.Warnings = append(r.Page.Warnings, warning)
			}
		}
	}
	var points []string
	if ranges[along].Key == nodesKey {
		for _, line := range lines {
			points = append(points, whereNodesStopPaying(line))
		}
		if reducers := all[0].Current.Reduce.Tasks; reducers > 0 && !all[0].Grid.Keys().Has(setting.Reducers) {
			points = append(points, "Tuning leaves the number of reducers alone, and more of them may use more nodes. "+
				"Try that with --grid "+setting.Reducers.String()+"=LO:HI:STEP.")
		}
	}
	tuned := func(s Swept) float64 { return timeOf(&s.Centre().Score) }
	byTime := func(a, b Swept) int { return cmp.Compare(tuned(a), tuned(b)) }
	quickest, slowest := slices.MinFunc(all, byTime), slices.MaxFunc(all, byTime)
	r.Page.Finding = fmt.Sprintf("%s runs from %s at %s to %s at %s", noun, units.FormatSeconds(tuned(quickest)),
		quickest.Name, units.FormatSeconds(tuned(slowest)), slowest.Name)
	r.Page.Context = "Each row is tuned for itself."
	r.Page.Add(page.Section{Table: table, Points: points, Figures: []*plots.Figure{
		plots.Across(r.Page.Finding, noun, ranges[along].Key, ranges[along].Values, lines),
	}}, page.Section{Heading: "Measured and assumed", Points: basis(all[0].Scenario)[:2]})
	out.Notes, out.Warnings = list(points), list(r.Page.Warnings)
	r.JSON = out
	return r
}

// whereNodesStopPaying finds the first step to more nodes that is under half as good as it could be:
//
//	ln(time before ÷ time after) < ½ · ln(nodes after ÷ nodes before)
func whereNodesStopPaying(line plots.Series) string {
	subject := "More nodes"
	if line.Name != "" {
		subject = "At " + line.Name + ", more nodes"
	}
	order := make([]int, len(line.Nodes))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return line.Nodes[a] - line.Nodes[b] })
	for step := 1; step < len(order); step++ {
		from, to := order[step-1], order[step]
		quicker := line.Seconds[from] / line.Seconds[to]
		if math.Log(quicker) < math.Log(float64(line.Nodes[to])/float64(line.Nodes[from]))/2 {
			return fmt.Sprintf("%s stop paying beyond %d. Going to %d saves only %s of the time.",
				subject, line.Nodes[from], line.Nodes[to], units.FormatPercent(max(0, 1-1/quicker)))
		}
	}
	return fmt.Sprintf("%s still pay at %d.", subject, slices.Max(line.Nodes))
}
