package infer

import (
	"cmp"

	"spillway/internal/runs"
	"spillway/model"
)

// mapTotals are the counters of a run's maps, apart from its reducers'.
type mapTotals struct {
	model.MapGroup // all the maps as one task
	materialized   float64

	// spilled includes the reducers' records while mixed is set.
	spilled float64
	mixed   bool

	combined   bool
	recombined float64 // records that a merge gave to the combiner a second time
	shipped    float64 // records handed to the reducers
	// inReducers is set where the counters show that reducers ran the combiner.
	inReducers bool
}

// totalsOfMaps takes the maps' share of a run's counters. Most belong to one side
// anyway. The combiner's follow from what it was given beyond the map output:
//
//	recombined = COMBINE_INPUT_RECORDS − MAP_OUTPUT_RECORDS
//	shipped    = COMBINE_OUTPUT_RECORDS − recombined
func totalsOfMaps(run *runs.Run) mapTotals {
	c, mixed := &run.MapTotals, false
	if c.Get(runs.MapOutputRecords) == 0 && c.Get(runs.MapInputRecords) == 0 {
		c, mixed = &run.Totals, !run.OneTask
	}
	t := mapTotals{
		MapGroup:     taskGroup(c),
		materialized: c.Float(runs.MaterializedBytes),
		spilled:      c.Float(runs.SpilledRecords),
		mixed:        mixed,
		combined:     c.Get(runs.CombineInputRecords) > 0 && c.Get(runs.CombineOutputRecords) > 0,
	}
	t.shipped = t.Records
	if !t.combined {
		return t
	}
	left := c.Float(runs.CombineOutputRecords)
	t.recombined = max(0, c.Float(runs.CombineInputRecords)-t.Records)
	t.shipped = max(1, left-t.recombined)

	// Maps spill all that their combiner leaves. Where they spilled less than the
	// job's combiners left, the second combining was the reducers'.
	if byMaps := t.spilled - c.Float(runs.ReduceInputRecords); mixed && t.recombined > 0 &&
		byMaps > 0 && byMaps < 0.99*left {
		t.inReducers, t.recombined, t.shipped = true, 0, byMaps
	}
	return t
}

// taskGroup returns the one map that has these counters.
func taskGroup(c *runs.Counters) model.MapGroup {
	g := model.MapGroup{
		Tasks: 1, InputBytes: cmp.Or(c.Float(runs.InputBytes), c.Float(runs.RemoteBytesRead)),
		InputRecords: c.Float(runs.MapInputRecords), Records: c.Float(runs.MapOutputRecords),
	}
	switch {
	case g.Records == 0:
	case c.Has(runs.MapOutputBytes):
		g.Bytes = c.Float(runs.MapOutputBytes)
	default: // the maps of a map-only job write their output directly
		g.Bytes = max(writtenBytes(c), g.Records)
	}
	return g
}

func writtenBytes(c *runs.Counters) float64 {
	return max(c.Float(runs.OutputBytes), c.Float(runs.RemoteBytesWritten))
}
