package memory

import (
	"math"

	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

// bufferOverflows follows MapOutputBuffer.collect. At each spill it adds an offset to its
// place in the buffer, in an int. With records of w bytes, from the second spill on
// the sum can reach
//
//	B + B · (1 − p) · min(½, 16 ÷ (w + 16))
func (g *Guard) bufferOverflows(s *setting.Settings, load *model.Load) bool {
	const smallestAtRiskMB = 2048 * 2 / 3
	if s.SortMB < smallestAtRiskMB || g.Hadoop.Release().OldSorter {
		return false
	}
	size := float64(s.SortMB) * units.MiB
	offset := size * (1 - s.SpillPercent) * min(0.5, model.MetadataBytes/(load.RecordBytes+model.MetadataBytes))
	return size+offset > math.MaxInt32 && load.BufferedBytes*model.Growth >= 2*size*s.SpillPercent
}

// exceeds reports whether a figure would pass a limit with a little more data. It never does if it is no
// higher than the run's, provided that the run succeeded, or did not fail and the figure is within the limit.
func (g *Guard) exceeds(limit, figure, ran float64) bool {
	if limit < 0 || math.Ceil(figure*model.Growth) <= limit {
		return false
	}
	ranWithin := g.Run.Outcome == Succeeded || figure <= limit && g.Run.Outcome != Failed
	return !ranWithin || figure > ran
}

// spillLimitExceeded tests the predicted spills. After maps have failed at the limit, it also asks for
// twice the room, since the run does not show how much more they had to write.
func (g *Guard) spillLimitExceeded(s *setting.Settings, load *model.Load) bool {
	if run := &g.Run.Settings; g.spilledTooOften && (s.SpillLimit >= 0 || run.SpillLimit < 0) {
		room := func(s *setting.Settings) float64 {
			return float64(s.SortMB) * s.SpillPercent * float64(max(1, s.SpillLimit))
		}
		if s.SortMB < defaultBufferMB || room(s) < 2*room(run) {
			return true
		}
	}
	return s.SpillLimit >= 0 && g.exceeds(float64(s.SpillLimit), float64(load.MapSpills), float64(g.ranLoad.MapSpills))
}

// diskLimitExceeded assumes that all of a reducer's files are on the disk at once.
func (g *Guard) diskLimitExceeded(s *setting.Settings, load *model.Load) bool {
	if !LimitsDisk(s) {
		return false
	}
	ran, write, disk := &g.ranLoad, float64(s.WriteLimitBytes), float64(s.DiskLimitBytes)
	return g.exceeds(write, load.MapWrittenBytes, ran.MapWrittenBytes) ||
		g.exceeds(write, load.ReducerWrittenBytes, ran.ReducerWrittenBytes) ||
		g.exceeds(disk, load.MapDiskBytes, ran.MapDiskBytes) ||
		g.exceeds(disk, load.ReducerWrittenBytes, ran.ReducerWrittenBytes)
}

// LimitsDisk reports whether the settings bound what a task writes to local disk.
// [Guard.LoadHazard] then needs the load of the whole job.
func LimitsDisk(s *setting.Settings) bool { return s.WriteLimitBytes >= 0 || s.DiskLimitBytes >= 0 }
