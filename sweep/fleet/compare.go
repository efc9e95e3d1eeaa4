package fleet

import (
	"context"
	"math"
	"slices"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/export"
	"spillway/sweep/recommend"
)

// A Comparison says how well a few scenarios could share settings.
type Comparison struct {
	Results []*recommend.Result
	// Losses[i][j] is what scenario i loses under the values of Keys that scenario j
	// is recommended.
	Losses [][]Loss
	// Single is the one choice of Keys with the least sum of relative costs, and
	// SingleLosses is what each loses under it. Both are nil if none is known to be
	// safe for all, as beside a job that died.
	Single       *setting.Overrides
	SingleLosses []Loss
	// SingleConfig gives every scenario those values, with any map heap and container that they need.
	// Where no one set of properties does that safely and at no further cost, it has a step by hand for each.
	SingleConfig export.Config
}

// A Loss is a cost above that of a scenario's own recommendation, as a share of it.
type Loss struct {
	Share  float64
	Hazard memory.Hazard
}

// Compare crosses the recommendations of some results. Each scenario keeps its own
// recommended heaps, containers and reducers' settings, and its final keys.
func Compare(ctx context.Context, pool sweep.Pool, results []*recommend.Result) (*Comparison, error) {
	c := &Comparison{Results: results}
	members := make([]Member, len(results))
	for i, r := range results {
		members[i] = Member{
			Name: r.Name, Job: r.Job, Guard: r.Guard, Settings: r.Centre().Settings,
			Objective: r.Objective, Own: r.Held() & Keys,
		}
		if cost := r.Centre().Cost; !r.Verdict.Tuned() { // nothing says how it would fare under other settings
			members[i].Own = Keys
		} else if cost > 0 {
			members[i].Weight = 1 / cost
		}
	}
	loss := func(m *Member, shared *setting.Settings) Loss {
		s := m.under(shared)
		if m.Weight == 0 {
			return Loss{Hazard: m.Guard.Hazard(&s)}
		}
		p := m.Job.Predict(s)
		return Loss{m.cost(&p.Score) - 1, m.Guard.HazardOf(p)}
	}
	for i := range members {
		row := make([]Loss, len(results))
		for j, other := range results {
			row[j] = loss(&members[i], &other.Centre().Settings)
		}
		c.Losses = append(c.Losses, row)
	}

	if slices.ContainsFunc(results, func(r *recommend.Result) bool { return !r.Verdict.Tuned() }) {
		return c, nil
	}

	// The single configuration is chosen among the values that the sweeps could choose.
	const mostValues = 40
	var grid sweep.Grid
	for k := range Keys.All() {
		axis := sweep.Axis{Key: k}
		for _, r := range results {
			if swept, ok := r.Grid.Axis(k); ok {
				axis = axis.With(swept.Thinned(mostValues).Values...).With(r.Centre().Settings.Get(k), r.Current.Settings.Get(k))
			}
		}
		if len(axis.Values) > 0 {
			grid = append(grid, axis)
		}
	}
	shared := grid.Keys()
	for i := range members {
		members[i].Own |= Keys &^ shared
	}
	single, err := newContest(grid, results[0].Current.Settings, math.Inf(1)).minimise(ctx, pool, members)
	if err != nil || single.Unprotected || shared == 0 {
		return c, err
	}
	var losses []Loss
	for i := range members {
		losses = append(losses, loss(&members[i], &single.Settings))
	}
	if !slices.ContainsFunc(losses, func(l Loss) bool { return l.Hazard != memory.Safe }) {
		c.Single, c.SingleLosses = new(single.Settings.Only(shared)), losses
		c.SingleConfig = oneConfig(results, *c.Single)
	}
	return c, nil
}

// oneConfig gives all scenarios the largest map heap and container that any has or needs, if one needs more.
func oneConfig(results []*recommend.Result, shared setting.Overrides) export.Config {
	var roomiest setting.Task
	var byHand export.Config
	all, together := shared, true
	for _, r := range results {
		taken := shared.Values.Only(shared.Keys &^ r.Held())
		wanted := taken.Apply(r.Base())
		cured, ok := r.Guard.Cure(wanted, shared.Keys|r.Set.Keys)
		if !ok { // the recommended memory is known to hold the shared values
			cured = taken.Apply(r.Centre().Settings)
		}
		if step := export.Job(&r.Memory, r.Guard, &cured).String(); step != "" {
			byHand.ByHand = append(byHand.ByHand, "For "+r.Name+": "+step)
		}
		task := cured.Task[setting.Map]
		roomiest.ContainerMB, roomiest.HeapMB = max(roomiest.ContainerMB, task.ContainerMB), max(roomiest.HeapMB, task.HeapMB)
		if cured != wanted {
			all.Keys |= setting.Map.Memory()
		}
	}
	all.Values.Task[setting.Map] = roomiest
	one := export.Site(results[0].Job.Hadoop, &all.Values, all.Keys, 0)
	for _, r := range results {
		to := all.Apply(r.Base())
		own, jvm := export.Job(&r.Memory, r.Guard, &to), &r.Memory.Launch.JVM[setting.Map]
		overwrites := all.Keys.Has(setting.MapHeapMB) && (jvm.Flags.Others || r.Memory.Unknown()&setting.Map.Memory() != 0)
		// The losses are those of each scenario in its own container, so none may be given a larger one.
		outgrows := all.Keys.Has(setting.MapContainerMB) &&
			roomiest.ContainerMB > r.Centre().Settings.Task[setting.Map].ContainerMB
		one.ForDriver = one.ForDriver || own.ForDriver
		together = together && !overwrites && !outgrows && len(own.ByHand) == 0 &&
			all.Keys&r.Held() == 0 && r.Guard.Hazard(&to) == memory.Safe &&
			!slices.ContainsFunc(own.Properties, func(p export.Property) bool { return !slices.Contains(one.Properties, p) })
	}
	if together {
		return one
	}
	return byHand
}
