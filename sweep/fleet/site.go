package fleet

import (
	"math"
	"slices"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep/export"
)

// A site is the cluster's mapred-site.xml, as its jobs show it.
type site struct {
	setting.Settings
	// heirs has, by side, the newest job that inherits the container and the heap. Where there is
	// none, those defaults are not known and stay.
	heirs [2]*Job
}

func siteOf(jobs []Job) *site {
	s := &site{Settings: setting.Defaults(jobs[0].Problem.Job.Hadoop)}
	for k := range (Keys | setting.TaskMemory).All() {
		s.Set(k, inherited(jobs, k, s.Get(k)))
	}
	for _, side := range setting.Sides {
		for i := range jobs {
			j, facts := &jobs[i], &jobs[i].Problem.Memory
			if s.hasMemoryOf(side, &facts.Current) && facts.Current.Sorts() && !facts.Launch.SharedJVM &&
				(j.Sources.OnCommandLine|j.Sources.InCode|facts.Assumed)&side.Memory() == 0 &&
				(s.heirs[side] == nil || j.Submitted.After(s.heirs[side].Submitted)) {
				s.heirs[side] = j
			}
		}
	}
	return s
}

// inherited returns a setting as the newest job inherited it. Where no job tells, it
// is the most common value among those that may have.
func inherited(jobs []Job, k setting.Key, hadoopsDefault float64) float64 {
	votes := map[float64]int{}
	var newest *Job
	for i := range jobs {
		j := &jobs[i]
		if j.Problem.Memory.Launch.SharedJVM && setting.TaskMemory.Has(k) {
			continue
		}
		if !(j.Sources.OnCommandLine | j.Sources.InCode).Has(k) {
			votes[j.Problem.Memory.Current.Get(k)]++
		}
		if j.Sources.Inherited.Has(k) && (newest == nil || j.Submitted.After(newest.Submitted)) {
			newest = j
		}
	}
	if newest != nil {
		return newest.Problem.Memory.Current.Get(k)
	}
	leader := hadoopsDefault
	for value, n := range votes {
		if n > votes[leader] || n == votes[leader] && value < leader {
			leader = value
		}
	}
	return leader
}

func (s *site) hasMemoryOf(side setting.Side, job *setting.Settings) bool {
	return job.Diff(&s.Settings)&side.Memory() == 0
}

// fixesHeap reports whether a side's heap is the site's own figure, and not derived from its container.
func (s *site) fixesHeap(side setting.Side) bool {
	facts := &s.heirs[side].Problem.Memory
	return !facts.Launch.JVM[side].HeapFollows(facts.Hadoop)
}

func (s *site) writesHeap(side setting.Side, defaults *setting.Settings) bool {
	return defaults.Task[side].HeapMB != s.Task[side].HeapMB && s.fixesHeap(side)
}

func (s *site) shrinks(side setting.Side, defaults *setting.Settings) bool {
	return defaults.Task[side].ContainerMB < s.Task[side].ContainerMB || defaults.Task[side].HeapMB < s.Task[side].HeapMB
}

// heapFills reports whether the default heap leaves the JVM under a tenth of its container.
func (s *site) heapFills(side setting.Side) bool {
	heir, task := s.heirs[side], s.Task[side]
	return heir != nil && 10*task.HeapMB > 9*heir.Problem.Memory.Current.Granted(task.ContainerMB)
}

// endangers reports whether a heap that fills its container puts one of the jobs at risk.
func (s *site) endangers(side setting.Side, jobs []Job) bool {
	return s.heapFills(side) && slices.ContainsFunc(jobs, func(j Job) bool {
		p := j.newest()
		now := &p.Memory.Current
		return s.hasMemoryOf(side, now) && slices.Contains(memory.NewGuard(p.Memory, p.Job).Risks(now),
			memory.Risk{Hazard: memory.HeapExceedsContainer, Side: side})
	})
}

// memoryContest offers a side's smaller containers, each with its usual heap. If today's heap endangers
// a job, the container that holds it is offered in place of today's, whatever that costs.
func (s *site) memoryContest(side setting.Side, endangers bool, base setting.Settings, maxSlowdown float64) *contest {
	c := &contest{base: base, maxSlowdown: maxSlowdown}
	today, ran := s.Task[side], &s.heirs[side].Problem.Memory.Current
	offer := func(containerMB int) {
		point := base
		point.Task[side].ContainerMB = containerMB
		point.Task[side].HeapMB = min(today.HeapMB, memory.HeapIn(ran, containerMB))
		c.points = append(c.points, point)
	}
	mb := ran.Granted(2 * containerStepMB)
	for ; mb < today.ContainerMB; mb = ran.Granted(mb + containerStepMB) {
		offer(mb)
	}
	if !endangers {
		c.points = append(c.points, base)
		return c
	}
	for c.maxSlowdown = math.Inf(1); memory.HeapIn(ran, mb) < today.HeapMB; mb = ran.Granted(mb + containerStepMB) {
		offer(mb)
	}
	offer(mb)
	return c
}

// crampedBelow names the members that cannot bear the next container below the chosen one.
func (c *contest) crampedBelow(side setting.Side, members []Member, chosen *setting.Settings) (names []string) {
	for _, point := range slices.Backward(c.points) {
		if point.Task[side].ContainerMB >= chosen.Task[side].ContainerMB {
			continue
		}
		for i := range members {
			if members[i].cramped(&point) {
				names = append(names, members[i].Name)
			}
		}
		break
	}
	return names
}

// trialMB returns a smaller default container that the counters of all who inherit it suggest, or 0.
func (s *site) trialMB(side setting.Side, members []Member, chosen *setting.Settings) (mb int) {
	for i := range members {
		for _, room := range members[i].Rooms {
			if room.unknown {
				return 0
			}
			if !room.inheritsContainer(side, s) {
				continue
			}
			mb = max(mb, room.trialMB[side])
			if ran := room.tasks[side]; !ran.heapFollows && !room.sources.Inherited.Has(side.Heap()) {
				mb = max(mb, memory.ContainerFor(&setting.Settings{HeapRatio: room.heapRatio}, ran.HeapMB))
			}
		}
	}
	if mb = s.heirs[side].Problem.Memory.Current.Granted(min(mb, math.MaxInt32)); mb >= chosen.Task[side].ContainerMB {
		return 0
	}
	return mb
}

// config returns what to merge into the site's file. The keys that are final stay so.
func (s *site) config(v setting.Version, chosen *setting.Settings, final setting.KeySet) (c export.Config) {
	if chosen.Diff(&s.Settings)&Keys != 0 {
		c = export.Site(v, chosen, Keys, final)
	}
	for _, side := range setting.Sides {
		if chosen.Task[side] != s.Task[side] {
			more := s.memoryConfig(side, chosen)
			c.Properties, c.ByHand = append(c.Properties, more.Properties...), append(c.ByHand, more.ByHand...)
		}
	}
	return c
}

// memoryConfig returns what gives a side its new default container and heap.
func (s *site) memoryConfig(side setting.Side, chosen *setting.Settings) export.Config {
	heir := &s.heirs[side].Problem
	facts, to := heir.Memory, heir.Memory.Current
	facts.Final, facts.Launch.MaybeFinal = 0, 0 // the site file is where they are made final
	to.Task[side].ContainerMB, to.Task[side].HeapMB = chosen.Task[side].ContainerMB, chosen.Task[side].HeapMB
	config := export.Job(&facts, memory.NewGuard(facts, heir.Job), &to)
	for i := range config.Properties {
		k := side.Container()
		if config.Properties[i].Name == side.Heap().NameIn(facts.Hadoop) {
			k = side.Heap()
		}
		config.Properties[i].Final = heir.Memory.Final.Has(k)
	}
	return config
}
