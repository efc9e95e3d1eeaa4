package recommend

import (
	"context"
	"slices"

	"spillway/sweep"
)

// search walks the grid once, for its exact outcome and for the policy's shortlists. Any
// setting may also stay as it is, so points with a current value that the grid lacks
// are walked too.
func (g *gate) search(ctx context.Context, pool sweep.Pool) (*sweep.Search, *selector, error) {
	sp, p := g.Space, &selectors{all: g.policy().newSelector()}
	outcome, err := pool.Walk(ctx, sp, sp.Grid, p)
	pool.Progress = nil
	grid := slices.Clone(sp.Grid)
	for i, axis := range sp.Grid {
		if now := sp.Guard.Current.Get(axis.Key); err == nil && !slices.Contains(axis.Values, now) {
			grid[i].Values = []float64{now}
			_, err = pool.Walk(ctx, sp, grid, p)
			grid[i] = axis.With(now)
		}
	}
	return outcome, p.all, err
}

// selectors are one for each worker, and one that holds what they have all found.
type selectors struct {
	all     *selector
	workers []*selector
}

func (p *selectors) NewVisitor() func(*sweep.Cursor) {
	s := p.all.newSelector()
	s.learnFrom(p.all)
	p.workers = append(p.workers, s)
	return s.visit
}

func (p *selectors) Join() {
	for _, s := range p.workers {
		p.all.learnFrom(s)
	}
	for _, s := range p.workers {
		s.learnFrom(p.all)
	}
}

func (p *selectors) Wants(bound *sweep.Cursor) bool { return p.all.wants(bound) }

func (s *selector) learnFrom(other *selector) {
	for _, c := range other.sure.candidates {
		s.sure.add(&c)
	}
	for _, c := range other.trials.candidates {
		s.trials.add(&c)
	}
}
