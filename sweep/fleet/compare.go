package fleet

import (
	"context"
	"math"
	"slices"

	"spillway/model"
	"spillway/sweep"
)

// A Comparison says how well a few scenarios could share settings.
type Comparison struct {
	Results []*sweep.Result
	// Losses[i][j] is what scenario i loses under the values of Keys that scenario j
	// is recommended.
	Losses [][]Loss
	// Single is the one choice of Keys with the least sum of relative costs, and
	// SingleLosses is what each loses under it. Both are nil if none is safe for all.
	Single       *model.Overrides
	SingleLosses []Loss
}

// A Loss is a cost above that of a scenario's own recommendation, as a share of it.
type Loss struct {
	Share  float64
	Hazard model.Hazard
}

// Compare crosses the recommendations of some results. Each scenario keeps its own
// recommended heaps, containers and reducers' settings, and its final keys.
func Compare(ctx context.Context, pool sweep.Pool, results []*sweep.Result) (*Comparison, error) {
	c := &Comparison{Results: results}
	members := make([]Member, len(results))
	for i, r := range results {
		members[i] = Member{Job: r.Job, Settings: r.Centre().Settings, Objective: r.Objective, Own: r.Held() & Keys}
		if cost := r.Centre().Cost; cost > 0 {
			members[i].Weight = 1 / cost
		}
	}
	loss := func(m *Member, shared *model.Settings) Loss {
		p := m.Job.Predict(m.Under(shared))
		if m.Weight == 0 {
			return Loss{Hazard: p.Hazard}
		}
		return Loss{m.cost(&p.Score) - 1, p.Hazard}
	}
	for i := range members {
		row := make([]Loss, len(results))
		for j, other := range results {
			row[j] = loss(&members[i], &other.Centre().Settings)
		}
		c.Losses = append(c.Losses, row)
	}

	// The single configuration is chosen among the values that the sweeps could choose.
	var grid sweep.Grid
	for k := range Keys.All() {
		axis := sweep.Axis{Key: k}
		for _, r := range results {
			choices, _ := r.Choices(k)
			axis = axis.With(choices.Values...)
		}
		if len(axis.Values) > 0 {
			grid = append(grid, axis)
		}
	}
	shared := grid.Keys()
	for i := range members {
		members[i].Own |= Keys &^ shared
	}
	single, err := minimise(ctx, pool, members, grid, results[0].Current.Settings, math.Inf(1))
	if err != nil || single.Unprotected || shared == 0 {
		return c, err
	}
	var losses []Loss
	for i := range members {
		losses = append(losses, loss(&members[i], &single.Settings))
	}
	if !slices.ContainsFunc(losses, func(l Loss) bool { return l.Hazard != model.Safe }) {
		c.Single, c.SingleLosses = new(single.Settings.Only(shared)), losses
	}
	return c, nil
}
