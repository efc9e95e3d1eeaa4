package calibrate

import (
	"math"
	"math/rand/v2"
	"testing"

	"spillway/model"
)

// countKeys combines a stream of keys in batches of a size.
func countKeys(stream []uint64, size int) KeyCount {
	count := KeyCount{Batches: []model.SpillRun{{Count: len(stream) / size, Records: float64(size)}}}
	for ; len(stream) > 0; stream = stream[size:] {
		seen := map[uint64]bool{}
		for _, key := range stream[:size] {
			seen[key] = true
		}
		count.Left += float64(len(seen))
	}
	return count
}

func TestKeys(t *testing.T) {
	const records = 1 << 19
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 2, 1e6)
	for name, c := range map[string]struct {
		kind    KeyKind
		key     func(i int) uint64
		allowed float64 // at a size that no count has
	}{
		"words":       {Words, func(int) uint64 { return zipf.Uint64() }, 0.05},
		"a fixed set": {Identifiers, func(int) uint64 { return random.Uint64N(20_000) }, 0.005},
		// No formula has this shape: the keys of each moment, which then drift.
		"sessions": {Identifiers, func(i int) uint64 { return uint64(i/25) + random.Uint64N(1000) }, 0.5},
	} {
		stream := make([]uint64, records)
		for i := range stream {
			stream[i] = c.key(i)
		}
		counts := []KeyCount{countKeys(stream, records), countKeys(stream, records/8), countKeys(stream, records/128)}
		between := countKeys(stream, records/32)
		two, three := Keys(counts[:2], c.kind), Keys(counts, c.kind)
		for _, count := range counts {
			if off := count.logError(&three); math.Abs(off) > 1e-4 {
				t.Errorf("%s: batches of %g are not reproduced, but %g off", name, count.typicalRecords(), off)
			}
		}
		before, after := math.Abs(between.logError(&two)), math.Abs(between.logError(&three))
		if before > c.allowed || after > max(before, 0.005) {
			t.Errorf("%s: another size is %g off from two counts, and %g from three", name, before, after)
		}
	}
}
