package present

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/model/setting"
	"spillway/plots"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// A Range is a key that scenarios differ in, with its values as the user wrote them.
type Range struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// nodesKey is the key of a range of cluster sizes.
const nodesKey = "nodes"

// shortKey fits a headline or a legend.
func (rg Range) shortKey() string {
	if k, err := setting.LookupKey(rg.Key); err == nil {
		return k.Param().Short
	}
	return rg.Key
}

// An across is one job, tuned for each value of one range or each pair of two. The last range changes fastest.
type across struct {
	all    []Swept
	ranges []Range
	along  int // the range on the chart's axis. The other has a line for each value
	timed  bool
}

// valuesOf returns a row's index in each range.
func (a *across) valuesOf(row int) []int {
	last := len(a.ranges[len(a.ranges)-1].Values)
	return []int{row / last, row % last}[2-len(a.ranges):]
}

// time is the job's, or a map's where some row has no cluster.
func (a *across) time(c *recommend.Suggestion) float64 {
	if a.timed {
		return c.JobSeconds
	}
	return sweep.MapTime.Cost(&c.Score)
}

func (a *across) noun() string {
	if a.timed {
		return "Job time"
	}
	return "Map time"
}

// Across reports a scenario that is tuned for each value of one range, or for each pair of two.
func Across(all []Swept, ranges []Range) (r Report) {
	a := across{
		all: all, ranges: ranges,
		along: max(0, slices.IndexFunc(ranges, func(rg Range) bool { return rg.Key == nodesKey })),
		timed: !slices.ContainsFunc(all, func(s Swept) bool { return s.Current.JobSeconds == 0 }),
	}
	chart := a.chart()
	points := a.aboutNodes(&chart)
	r.Page = page.Page{Finding: a.finding(&chart), Context: "Each row is tuned for itself."}
	r.Page.Warnings = gathered(all, Swept.warnings)
	r.Page.Add(
		page.Section{Table: a.table(&r), Points: points, Figures: []*plots.Figure{plots.Across(r.Page.Finding, chart)}},
		page.Section{Heading: "Measured and assumed", Points: gathered(all, func(s Swept) []string {
			if !s.Job.Scheduled() {
				return append(basis(s.Scenario)[:2], describeCluster(s.Job))
			}
			return basis(s.Scenario)[:2]
		})},
	)
	out := acrossJSON{Across: ranges, Notes: list(points), Warnings: list(r.Page.Warnings)}
	for _, s := range all {
		out.Scenarios, r.Diagnoses = append(out.Scenarios, newSweepJSON(s)), append(r.Diagnoses, s.Diagnoses...)
	}
	r.JSON = out
	return r
}

type acrossJSON struct {
	Across    []Range     `json:"across"`
	Scenarios []sweepJSON `json:"scenarios"`
	Notes     []string    `json:"notes"`
	Warnings  []string    `json:"warnings"`
}

// gathered says each sentence once, after the names of the rows that it holds for, unless that is all.
func gathered(all []Swept, say func(Swept) []string) (sentences []string) {
	names := map[string][]string{}
	for _, s := range all {
		for _, sentence := range say(s) {
			if names[sentence] = append(names[sentence], s.Name); len(names[sentence]) == 1 {
				sentences = append(sentences, sentence)
			}
		}
	}
	for i, sentence := range sentences {
		if len(names[sentence]) < len(all) {
			sentences[i] = "At " + strings.Join(names[sentence], "; ") + ": " + sentence
		}
	}
	return sentences
}

func (a *across) table(r *Report) *page.Table {
	var columns []string
	for _, rg := range a.ranges {
		columns = append(columns, rg.Key)
	}
	columns = append(columns, a.noun()+" as it is", a.noun()+" tuned", "Memory-time tuned")
	moreReducers := slices.ContainsFunc(a.all, func(s Swept) bool { return s.MoreReducers != nil })
	if moreReducers {
		columns = append(columns, "With more reducers")
	}
	table := r.newTable("scenarios", append(columns, "Changes")...)
	for i, s := range a.all {
		var row []page.Cell
		for j, value := range a.valuesOf(i) {
			row = append(row, text(a.ranges[j].Values[value]))
		}
		row = append(row, ifAtRisk(s.Current, seconds(a.time(s.Current))), ifAtRisk(s.Centre(), seconds(a.time(s.Centre()))),
			memoryCell(s.Centre().MBSeconds))
		if more := s.MoreReducers; more != nil {
			row = append(row, seconds(a.time(more)))
			row[len(row)-1].Text += fmt.Sprintf(" with %d", more.Settings.Reducers)
		} else if moreReducers {
			row = append(row, text(""))
		}
		changes := advised(s)
		if more := s.MoreReducers; more != nil {
			changes = strings.TrimSuffix(changes, ".") + ". With more reducers: " + said{}.steps(more)
		}
		table.Add(append(row, text(changes))...)
	}
	return table
}

func (a *across) chart() plots.Capacity {
	along := a.ranges[a.along]
	c := plots.Capacity{TimeNoun: a.noun(), Key: along.Key, Values: along.Values}
	c.Lines = make([]plots.Series, len(a.all)/len(along.Values))
	for i, s := range a.all {
		line := &c.Lines[0]
		if other := 1 - a.along; len(a.ranges) > 1 {
			value := a.valuesOf(i)[other]
			line, c.LineKey = &c.Lines[value], a.ranges[other].shortKey()
			line.Name = a.ranges[other].Values[value]
		}
		line.Points = append(line.Points, plots.Tuned{
			Nodes: s.Job.Cluster.Nodes, Seconds: a.time(s.Centre()), MBSeconds: s.Centre().MBSeconds,
			MoreReducersSeconds: a.time(cmp.Or(s.MoreReducers, s.Centre())),
		})
	}
	return c
}

// finding follows the chart's first line from end to end.
func (a *across) finding(c *plots.Capacity) string {
	key, points, last := a.ranges[a.along].shortKey(), c.Lines[0].Points, len(c.Values)-1
	first, final := key+"="+c.Values[0], key+"="+c.Values[last]
	from, to := sweep.JobTime.FormatBoth(points[0].Seconds, points[last].Seconds)
	finding := fmt.Sprintf("%s goes from %s at %s to %s at %s", a.noun(), from, first, to, final)
	if from == to {
		finding = fmt.Sprintf("%s is %s at both %s and %s", a.noun(), from, first, final)
	}
	if c.LineKey != "" {
		finding += fmt.Sprintf(", for %s=%s", c.LineKey, c.Lines[0].Name)
	}
	return finding
}

// aboutNodes says where more nodes stop paying, and marks that on the chart.
func (a *across) aboutNodes(c *plots.Capacity) (sentences []string) {
	if c.Key != nodesKey || !a.timed {
		return nil
	}
	for _, line := range c.Lines {
		subject := "More nodes"
		if c.LineKey != "" {
			subject = fmt.Sprintf("At %s %s, more nodes", c.LineKey, line.Name)
		}
		last, next := lastThatPays(line.Points, func(p *plots.Tuned) float64 { return p.Seconds })
		if next == nil {
			sentences = append(sentences, fmt.Sprintf("%s still pay at %d.", subject, last.Nodes))
			continue
		}
		last.LastThatPays = true
		saving := "nothing"
		if share := 1 - next.Seconds/last.Seconds; share >= 0.001 {
			saving = "only " + units.FormatPercent(share) + " of the time"
		}
		sentence := fmt.Sprintf("%s stop paying beyond %d. Going to %d saves %s.", subject, last.Nodes, next.Nodes, saving)
		cured, _ := lastThatPays(line.Points, func(p *plots.Tuned) float64 { return p.MoreReducersSeconds })
		if cured.Nodes > last.Nodes {
			sentence += fmt.Sprintf(" The job has too few reducers for them. With more, they still pay at %d.", cured.Nodes)
		}
		sentences = append(sentences, sentence)
	}
	return append(sentences, "Predictions for more nodes have barely been tested, so take these as estimates.")
}

// lastThatPays returns the two ends of the first step to more nodes that is under half as good as it could be:
//
//	ln(time before ÷ time after) < ½ · ln(nodes after ÷ nodes before)
//
// If there is none, it returns the point with the most nodes, and nil.
func lastThatPays(points []plots.Tuned, seconds func(*plots.Tuned) float64) (last, next *plots.Tuned) {
	var rising []*plots.Tuned
	for i := range points {
		rising = append(rising, &points[i])
	}
	slices.SortFunc(rising, func(a, b *plots.Tuned) int { return a.Nodes - b.Nodes })
	for i, next := range rising[1:] {
		if last := rising[i]; math.Log(seconds(last)/seconds(next)) < math.Log(float64(next.Nodes)/float64(last.Nodes))/2 {
			return last, next
		}
	}
	return rising[len(rising)-1], nil
}
