package fleet

import (
	"math"
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
)

// Sources says where a job's configuration has its settings from, as far as it tells.
type Sources struct{ OnCommandLine, InCode, Inherited setting.KeySet }

// own returns the settings that a job keeps under other defaults. Without a telling
// source, one that differs from today's default is its own. So it is with one set in code,
// since tools copy every setting that way.
func (s Sources) own(ran, today *setting.Settings) setting.KeySet {
	return Keys & (s.OnCommandLine | ran.Diff(today)&^s.Inherited)
}

// A Room is what some runs can bear of a default buffer. They had one buffer, from one source.
type Room struct {
	Name     string
	BufferMB int
	Sources  Sources
	// LargestMB is the largest buffer that is safe in all of them.
	LargestMB int
	// Limited is set where a limit on spills or on local disk may bar a smaller one.
	Limited bool
}

// NewRoom returns the room of one run. A run is never held to less than the buffer that it
// had: if that is unsafe, it is the job's own risk.
func NewRoom(name string, facts memory.Facts, from Sources) Room {
	s, buffer := &facts.Current, setting.Keys(setting.SortMB)
	room := Room{
		Name: name, BufferMB: s.SortMB, LargestMB: s.SortMB, Limited: s.SpillLimit >= 0 || memory.LimitsDisk(s),
		Sources: Sources{OnCommandLine: from.OnCommandLine & buffer, Inherited: from.Inherited & buffer},
	}
	switch {
	case !s.Sorts():
		room.LargestMB, room.Limited = math.MaxInt, false
	case !facts.Launch.NativeCollector: // whose buffer lies outside the heap
		empty := model.Job{Hadoop: facts.Hadoop}
		room.LargestMB = max(s.SortMB, memory.NewGuard(facts, &empty).LargestBufferMB(s))
	}
	return room
}

// Tightest joins the rooms that differ only in what they can bear.
func Tightest(rooms []Room) (joined []Room) {
	for _, room := range rooms {
		i := slices.IndexFunc(joined, func(r Room) bool { return r.BufferMB == room.BufferMB && r.Sources == room.Sources })
		if i < 0 {
			joined = append(joined, room)
			continue
		}
		joined[i].LargestMB, joined[i].Limited = min(joined[i].LargestMB, room.LargestMB), joined[i].Limited || room.Limited
	}
	return joined
}

// bars reports whether the runs would inherit defaults that they cannot bear.
func (r *Room) bars(defaults, today *setting.Settings) bool {
	ran := *today
	if ran.SortMB = r.BufferMB; r.Sources.own(&ran, today).Has(setting.SortMB) {
		return false
	}
	spillsMore := float64(defaults.SortMB)*defaults.SpillPercent < float64(today.SortMB)*today.SpillPercent ||
		defaults.SortFactor < today.SortFactor
	return defaults.SortMB > max(r.LargestMB, today.SortMB) || r.Limited && spillsMore
}
