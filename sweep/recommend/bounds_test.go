package recommend_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spillway/internal/units"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

func settingsOf(c *recommend.Suggestion) (s setting.Settings) {
	if c != nil {
		s = c.Settings
	}
	s.DiskLimitBytes = 0
	return s
}

// Under a limit on local disk, a search can pass over no point. One that no task reaches changes nothing else.
func TestLowerBoundsChangeNoAnswer(t *testing.T) {
	spared := map[bool]bool{} // by whether the search is for map time
	rapid.Check(t, func(rt *rapid.T) {
		p := drawSmall(rt)
		p.Memory.Final &^= setting.Keys(setting.ShuffleMerge)
		quick := solve(t, p)
		p.Memory.Current.DiskLimitBytes, p.Memory.Run.Settings.DiskLimitBytes = 1000*units.TiB, 1000*units.TiB
		full := solve(t, p)

		same := func(a, b sweep.Point) bool { return a.JobSeconds == b.JobSeconds && a.MBSeconds == b.MBSeconds }
		if quick.Tally != full.Tally ||
			!slices.EqualFunc(quick.Front, full.Front, same) {
			rt.Fatalf("with floors: %+v\nwithout: %+v", quick.Search, full.Search)
		}
		if settingsOf(quick.Recommended) != settingsOf(full.Recommended) ||
			settingsOf(quick.Offer(recommend.Trial)) != settingsOf(full.Offer(recommend.Trial)) ||
			settingsOf(quick.Lowest) != settingsOf(full.Lowest) {
			rt.Fatalf("with floors it changes %s, and without %s", changes(quick), changes(full))
		}
		if 2*quick.Evaluations < full.Evaluations {
			spared[quick.Objective == sweep.MapTime] = true
		}
	})
	if len(spared) < 2 {
		t.Errorf("a kind of bound spared no work, and so went untested: %v", spared)
	}
}
