package fleet

import (
	"slices"

	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep/export"
)

// A site is the cluster's mapred-site.xml, as its jobs show it.
type site struct {
	setting.Settings
	// inheritors has, by side, the newest job that inherits the container and the heap. Where there is
	// none, those defaults are not known and stay.
	inheritors [2]*Job
}

func siteOf(jobs []Job) *site {
	s := &site{Settings: setting.Defaults(jobs[0].Problem.Job.Hadoop)}
	for k := range (keys | setting.TaskMemory).All() {
		s.Set(k, inherited(jobs, k, s.Get(k)))
	}
	for _, side := range setting.Sides {
		for i := range jobs {
			j, facts := &jobs[i], &jobs[i].Problem.Memory
			if s.hasMemoryOf(side, &facts.Current) && facts.Current.Sorts() && !facts.Launch.SharedJVM &&
				(j.Sources.OnCommandLine|j.Sources.InCode|facts.Assumed)&side.Memory() == 0 &&
				(s.inheritors[side] == nil || j.Submitted.After(s.inheritors[side].Submitted)) {
				s.inheritors[side] = j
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

// written returns the keys that give a side some other defaults than today's. A heap that Hadoop derives needs none.
func (s *site) written(side setting.Side, defaults *setting.Settings) setting.KeySet {
	if defaults.Task[side] == s.Task[side] {
		return 0
	}
	facts := &s.inheritors[side].Problem.Memory
	if defaults.Task[side].HeapMB == s.Task[side].HeapMB || facts.Launch.JVM[side].HeapFollows(facts.Hadoop) {
		return setting.Keys(side.Container())
	}
	return side.Memory()
}

func (s *site) shrinks(defaults *setting.Settings) bool {
	return slices.ContainsFunc(setting.Sides[:], func(side setting.Side) bool {
		return defaults.Task[side].ContainerMB < s.Task[side].ContainerMB || defaults.Task[side].HeapMB < s.Task[side].HeapMB
	})
}

// heapFills reports whether the default heap leaves the JVM under a tenth of its container.
func (s *site) heapFills(side setting.Side) bool {
	job, task := s.inheritors[side], s.Task[side]
	return job != nil && 10*task.HeapMB > 9*job.Problem.Memory.Current.Granted(task.ContainerMB)
}

// endangers reports whether a heap that fills its container puts one of the jobs at risk.
func (s *site) endangers(side setting.Side, jobs []Job) bool {
	return s.heapFills(side) && slices.ContainsFunc(jobs, func(j Job) bool {
		p := &j.Problem
		now := &p.Memory.Current
		return s.hasMemoryOf(side, now) && slices.Contains(memory.NewGuard(p.Memory, p.Job).Risks(now),
			memory.Risk{Hazard: memory.HeapExceedsContainer, Side: side})
	})
}

// containers returns a side's smaller containers, each with its usual heap, and today's. If today's heap
// endangers a job, the containers up to the one that holds it take the place of today's.
func (s *site) containers(side setting.Side, endangers bool, base setting.Settings) (points []setting.Settings) {
	const stepMB = 256
	today, ran := s.Task[side], &s.inheritors[side].Problem.Memory.Current
	mostMB := today.ContainerMB - 1
	if endangers {
		mostMB = ran.Granted(memory.ContainerFor(ran, today.HeapMB) + stepMB - 1)
	} else {
		points = append(points, base)
	}
	for mb := ran.Granted(2 * stepMB); mb <= mostMB; mb = ran.Granted(mb + stepMB) {
		base.Task[side].ContainerMB, base.Task[side].HeapMB = mb, min(today.HeapMB, memory.HeapIn(ran, mb))
		points = append(points, base)
	}
	return points
}

// config returns what to merge into the site's file. The keys that are final stay so.
func (s *site) config(v setting.Version, chosen *setting.Settings, final setting.KeySet) (c export.Config) {
	if chosen.Diff(&s.Settings)&keys != 0 {
		c = export.Site(v, chosen, keys, final)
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
	job := &s.inheritors[side].Problem
	facts, to := job.Memory, job.Memory.Current
	facts.Final, facts.Launch.MaybeFinal, facts.Launch.Launcher = 0, 0, 0 // the site file is where they are made final
	to.Task[side].ContainerMB, to.Task[side].HeapMB = chosen.Task[side].ContainerMB, chosen.Task[side].HeapMB
	config := export.Job(&facts, memory.NewGuard(facts, job.Job), &to)
	for i := range config.Properties {
		k := side.Container()
		if config.Properties[i].Name == side.Heap().NameIn(facts.Hadoop) {
			k = side.Heap()
		}
		config.Properties[i].Final = job.Memory.Final.Has(k)
	}
	return config
}
