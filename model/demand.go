package model

// A Demand is what a task, or a part of it, asks of its node. Its times are those on an
// idle node.
type Demand struct {
	StartSeconds float64 // of its container and JVM
	workSeconds  float64 // from there on; less than the cost where two threads overlap
	Cost
}

// A starting JVM loads classes on one thread and compiles them on others. Hadoop counts a
// task's CPU time only from near the end of that.
const (
	coresToStart      = 1.7
	countedStartShare = 0.25
)

// At returns the time taken beside like tasks, so many to a core. They share the cores
// equally. The tasks of a wave keep in step, so while one waits the others mostly wait too,
// and only half of that time is put to use:
//
//	start · max(1, 1.7 · crowding) + max(work, crowding · CPU + IO ÷ 2)
func (d Demand) At(tasksPerCore float64) float64 {
	return d.startAt(tasksPerCore) + max(d.workSeconds, tasksPerCore*d.CPU+d.IO/2)
}

func (d Demand) startAt(tasksPerCore float64) float64 {
	return d.StartSeconds * max(1, coresToStart*tasksPerCore)
}

// coreSeconds is all the processor time that the demand takes.
func (d Demand) coreSeconds() float64 { return coresToStart*d.StartSeconds + d.CPU }

// CountedCPU returns the task's CPU_MILLISECONDS, in seconds.
func (d Demand) CountedCPU() float64 { return countedStartShare*coresToStart*d.StartSeconds + d.CPU }

func (d Demand) plus(e Demand) Demand {
	return Demand{d.StartSeconds + e.StartSeconds, d.workSeconds + e.workSeconds, d.Cost.plus(e.Cost)}
}

func (d Demand) times(n float64) Demand {
	return Demand{d.StartSeconds * n, d.workSeconds * n, d.Cost.times(n)}
}

// Demand returns the cost as work for a single thread.
func (c Cost) Demand() Demand { return Demand{workSeconds: c.Seconds(), Cost: c} }

// Demand returns what the phases from first to last ask of a node.
func (p *Phases) Demand(first, last Phase) (d Demand) {
	if first == Start {
		d.StartSeconds, first = p.Cost[Start].Seconds(), Read
	}
	for _, c := range p.Cost[first : last+1] {
		d.Cost = d.Cost.plus(c)
	}
	if d.workSeconds = d.Seconds(); first <= Spill && Spill <= last {
		d.workSeconds -= p.OverlapSeconds
	}
	return d
}

// crowd stretches the phases to the times that they take on a shared node. Overlap is lost
// first, and then each phase waits for a core in proportion to its computing.
func (p *Phases) crowd(startSeconds, seconds float64) {
	idle := p.Demand(Start, Write)
	extra := seconds - startSeconds - idle.workSeconds
	lost := min(max(0, extra), p.OverlapSeconds)
	p.OverlapSeconds -= lost
	for phase := range p.Cost {
		p.Cost[phase].CPU *= 1 + ratio(extra-lost, idle.CPU)
	}
	p.Cost[Start] = Cost{CPU: startSeconds}
}

// Uncrowded returns the costs on an idle node, given those beside so many tasks to a core.
func (c Costs) Uncrowded(tasksPerCore float64) Costs {
	for f := range Contention {
		if f == MapStart || f == ReduceStart {
			c[f] /= Demand{StartSeconds: 1}.At(tasksPerCore)
		} else {
			c[f] /= max(1, tasksPerCore)
		}
	}
	return c
}
