package fleet

import (
	"context"
	"math"
	"slices"
	"strings"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

// A Comparison says how well a few scenarios could share settings.
type Comparison struct {
	// Losses[i][j] is what scenario i loses under the sort buffer, spill threshold and merge factor
	// that scenario j is recommended.
	Losses [][]Loss
	// Single is nil if no one choice of those is known to be safe for all, as beside a job that died.
	Single *Single
}

// A Loss is a cost above that of a scenario's own recommendation, as a share of it.
type Loss struct {
	Share  float64
	Hazard memory.Hazard
}

// A Single is the one change that is best for all scenarios together. It may be no change.
type Single struct {
	// Values are those that all scenarios then have alike.
	Values setting.Overrides
	Each   []*recommend.Suggestion
	Losses []Loss
	// Config serves every scenario. Where no one set of properties does, it has a step by hand for each.
	Config export.Config
}

// Compare crosses the recommendations of some results. Each scenario keeps its other recommended settings.
func Compare(ctx context.Context, pool sweep.Pool, results []*recommend.Result) (*Comparison, error) {
	c, tuned := &Comparison{}, true
	for _, r := range results {
		var row []Loss
		for _, other := range results {
			p := r.Job.Predict(other.Centre().Settings.Only(keys &^ r.Held()).Apply(r.Centre().Settings))
			row = append(row, Loss{lost(r, r.Objective.Cost(&p.Score)), r.Guard.HazardOf(p)})
		}
		c.Losses, tuned = append(c.Losses, row), tuned && r.Verdict.Tuned() && r.Recommended != nil
	}
	if !tuned {
		return c, nil
	}
	var err error
	c.Single, err = oneForAll(ctx, pool, results)
	return c, err
}

func lost(r *recommend.Result, cost float64) float64 {
	if !r.Verdict.Tuned() || r.Centre().Cost == 0 {
		return 0
	}
	return cost/r.Centre().Cost - 1
}

// unchanged is the shared value that leaves each scenario its own.
const unchanged = 0

// sharedPoints are the values that the sweeps could choose.
func sharedPoints(results []*recommend.Result) []setting.Settings {
	const mostValues = 40
	var grid sweep.Grid
	for k := range keys.All() {
		axis := sweep.Axis{Key: k}.With(unchanged)
		for _, r := range results {
			if swept, ok := r.Grid.Axis(k); ok {
				axis = axis.With(swept.Thinned(mostValues).Values...).With(r.Recommended.Settings.Get(k))
			}
		}
		grid = append(grid, axis)
	}
	return grid.Points(setting.Settings{})
}

func oneForAll(ctx context.Context, pool sweep.Pool, results []*recommend.Result) (*Single, error) {
	var members []recommend.Member
	for _, r := range results {
		base, _ := r.Guard.Cure(r.Base(), r.Set.Keys)
		fitsMB := max(base.SortMB, r.Guard.LargestBufferMB(&base))
		under := func(shared *setting.Settings) (setting.Settings, bool) {
			given := shared.Changes(&setting.Settings{})
			if given.Keys &^= r.Held(); shared.SortMB > fitsMB { // then it needs the memory that it is recommended
				given.Merge(r.Recommended.Settings.Only(setting.Map.Memory()))
			}
			return given.Apply(base), true
		}
		members = append(members, recommend.Member{Problem: r.Problem, Weight: 1 / max(r.Current.Cost, 1e-9), Under: under})
	}
	shared, err := recommend.Share(ctx, pool, members, setting.Settings{}, sharedPoints(results), math.Inf(1))
	if err != nil || shared.Unprotected {
		return nil, err
	}
	single := &Single{}
	for i, r := range results {
		c := members[i].Suggest(&shared.Settings)
		if c.Hazard != memory.Safe {
			return nil, nil
		}
		single.Each, single.Losses = append(single.Each, c), append(single.Losses, Loss{Share: lost(r, c.Cost)})
	}
	single.Values = single.Each[0].Settings.Only(keys)
	for _, c := range single.Each {
		single.Values.Keys &^= c.Settings.Diff(&single.Values.Values)
	}
	single.Config = oneConfig(results, single.Each)
	return single, nil
}

// oneConfig joins the scenarios' configurations, if that gives none of them more than its own does.
func oneConfig(results []*recommend.Result, each []*recommend.Suggestion) export.Config {
	first := &results[0].Memory.Launch
	one, apart := export.Config{Launcher: first.Launcher, ForDriver: first.IgnoresFlags}, export.Config{}
	for i, c := range each {
		for _, p := range c.Config.Properties {
			if !slices.Contains(one.Properties, p) {
				one.Properties = append(one.Properties, p)
			}
		}
		if !c.Config.Empty() {
			steps := append([]string{"For " + results[i].Name + ":", c.Config.String()}, c.Config.Cautions...)
			apart.ByHand = append(apart.ByHand, strings.Join(steps, " "))
		}
	}
	for i, c := range each {
		// A value of the sort that the job already has does it no harm. Any other might.
		harmless := export.Site(results[i].Job.Hadoop, &c.Settings, keys, 0).Properties
		foreign := func(p export.Property) bool { return !slices.Contains(slices.Concat(c.Config.Properties, harmless), p) }
		own := &results[i].Memory.Launch
		otherForm := own.Launcher.Dialect().Script != first.Launcher.Dialect().Script || own.IgnoresFlags != one.ForDriver
		if otherForm || len(c.Config.ByHand) > 0 || slices.ContainsFunc(one.Properties, foreign) {
			return apart
		}
	}
	return one
}
