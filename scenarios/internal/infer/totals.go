package infer

import "spillway/scenarios/runs"

// mapTotals are the counters of a run's maps, apart from its reducers'.
type mapTotals struct {
	inputBytes, inputRecords float64
	records, bytes           float64
	materialized             float64

	// spilled includes the reducers' records while mixed is set.
	spilled float64
	mixed   bool

	combined   bool
	recombined float64 // records that a merge gave to the combiner a second time
	shipped    float64 // records handed to the reducers
	// inReducers is set where the counters show that reducers ran the combiner.
	inReducers bool
}

// separate takes the maps' share of a run's counters. Most belong to one side
// anyway. The combiner's follow from what it was given beyond the map output:
//
//	recombined = COMBINE_INPUT_RECORDS − MAP_OUTPUT_RECORDS
//	shipped    = COMBINE_OUTPUT_RECORDS − recombined
func separate(run *runs.Run) mapTotals {
	c, mixed := &run.MapTotals, false
	if c.Get(runs.MapOutputRecords) == 0 && c.Get(runs.MapInputRecords) == 0 {
		c, mixed = &run.Totals, !run.OneTask
	}
	t := mapTotals{
		inputBytes:   inputBytes(c),
		inputRecords: c.Float(runs.MapInputRecords),
		records:      c.Float(runs.MapOutputRecords),
		bytes:        outputBytes(c),
		materialized: c.Float(runs.MaterializedBytes),
		spilled:      c.Float(runs.SpilledRecords),
		mixed:        mixed,
		combined:     c.Get(runs.CombineInputRecords) > 0 && c.Get(runs.CombineOutputRecords) > 0,
	}
	t.shipped = t.records
	if !t.combined {
		return t
	}
	left := c.Float(runs.CombineOutputRecords)
	t.recombined = max(0, c.Float(runs.CombineInputRecords)-t.records)
	t.shipped = max(1, left-t.recombined)

	// Maps spill all that their combiner leaves. Where they spilled less than the
	// job's combiners left, the second combining was the reducers'.
	if byMaps := t.spilled - c.Float(runs.ReduceInputRecords); mixed && t.recombined > 0 &&
		byMaps > 0 && byMaps < 0.99*left {
		t.inReducers, t.recombined, t.shipped = true, 0, byMaps
	}
	return t
}

func inputBytes(c *runs.Counters) float64 {
	if c.Get(runs.InputBytes) > 0 {
		return c.Float(runs.InputBytes)
	}
	return c.Float(runs.RemoteBytesRead)
}

// outputBytes is what maps emitted. Those of a map-only job write it out directly.
func outputBytes(c *runs.Counters) float64 {
	switch {
	case c.Get(runs.MapOutputRecords) == 0:
		return 0
	case c.Has(runs.MapOutputBytes):
		return c.Float(runs.MapOutputBytes)
	}
	return max(writtenBytes(c), c.Float(runs.MapOutputRecords))
}

func writtenBytes(c *runs.Counters) float64 {
	return max(c.Float(runs.OutputBytes), c.Float(runs.RemoteBytesWritten))
}
