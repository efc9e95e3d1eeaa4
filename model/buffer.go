package model

import (
	"math"
	"sort"

	"spillway/internal/units"
	"spillway/model/setting"
)

// MetadataBytes is the sort buffer's entry for each record.
const MetadataBytes = 16

// A buffer is MapOutputBuffer, measured in records of one width.
type buffer struct {
	spillAt  float64 // a spill starts when it holds this many
	capacity float64 // the mapper blocks when it holds this many
}

// newBuffer sizes the buffer for records of w bytes. With B bytes and threshold p,
//
//	capacity = ⌊B ÷ (w + 16)⌋
//	spillAt  = ⌈(B·p − 16) ÷ (w + 16)⌉
//
// Hadoop 1 sets a share q of B aside for the entries, and spills when either
// part is p full. A record that fits no buffer is a spill of its own.
func newBuffer(v setting.Version, s *setting.Settings, w float64) buffer {
	size := float64(s.SortMB) * units.MiB
	var b buffer
	if v.Release().OldSorter {
		slots := math.Floor(size * s.RecordPercent / MetadataBytes)
		b.capacity = min(slots, math.Floor((size-slots*MetadataBytes)/max(w, 1)))
		b.spillAt = math.Floor(b.capacity * s.SpillPercent)
	} else {
		soft := math.Trunc(float64(float32(size) * float32(s.SpillPercent))) // Hadoop multiplies in float32
		b.capacity = math.Floor(size / (w + MetadataBytes))
		b.spillAt = math.Ceil((soft - MetadataBytes) / (w + MetadataBytes))
	}
	b.capacity = max(1, b.capacity)
	b.spillAt = max(1, min(b.spillAt, b.capacity))
	return b
}

// A SpillRun is a number of spills of one size, before any combiner.
type SpillRun struct {
	Count   int
	Records float64 // in each
}

// spillRuns are a task's spills. The first two kinds take turns; the last spill
// holds what is left.
type spillRuns struct{ odd, even, last SpillRun }

func (r spillRuns) count() int { return r.odd.Count + r.even.Count + r.last.Count }

// cut divides a task's records into spills. Under a threshold of one half, a
// mapper that outruns the spill thread fills all the rest of the buffer during
// each spill, so that small and large spills alternate.
func (b buffer) cut(records float64, fastMapper bool) spillRuns {
	if records == 0 {
		return spillRuns{}
	}
	odd, even := b.spillAt, b.spillAt
	if fastMapper {
		even = max(even, b.capacity-odd)
	}
	pairs := math.Ceil(records/(odd+even)) - 1
	rest := records - pairs*(odd+even)
	runs := spillRuns{SpillRun{int(pairs), odd}, SpillRun{int(pairs), even}, SpillRun{1, rest}}
	if rest > odd {
		runs.odd.Count++
		runs.last.Records -= odd
	}
	return runs
}

// SpillRuns returns the sizes of the spills that a task of group g writes.
func (j *Job) SpillRuns(g MapGroup, s *setting.Settings) []SpillRun {
	cut := j.cut(g, s)
	var runs []SpillRun
	for _, r := range [...]SpillRun{cut.odd, cut.even, cut.last} {
		switch last := len(runs) - 1; {
		case r.Count == 0:
		case last >= 0 && runs[last].Records == r.Records:
			runs[last].Count += r.Count
		default:
			runs = append(runs, r)
		}
	}
	return runs
}

// Spills returns the number of spills that a task of group g writes.
func (j *Job) Spills(g MapGroup, s *setting.Settings) int { return j.cut(g, s).count() }

func (j *Job) cut(g MapGroup, s *setting.Settings) spillRuns {
	sp := spiller{job: j, group: &g, settings: s, prices: new(j.prices(compressionOf(s), s.Reducers))}
	sp.start(new([NumPhases]Cost))
	return sp.cut()
}

// OneSpillMB returns the smallest buffer in which the largest map spills once, or 0 if none is that large.
func (j *Job) OneSpillMB(s setting.Settings) int {
	largest, most := j.LargestMap(), int(setting.SortMB.Param().Max)
	mb := 1 + sort.Search(most, func(i int) bool {
		s.SortMB = i + 1
		return j.Spills(largest, &s) <= 1
	})
	if mb > most {
		return 0
	}
	return mb
}
