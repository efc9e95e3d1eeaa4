package model

// A Cost is time spent, in seconds, by what it is spent on: waiting for a disk, the network
// or another service, and computing.
type Cost struct{ IO, CPU float64 }

// Seconds returns the whole of the cost.
func (c Cost) Seconds() float64 { return c.IO + c.CPU }

func (c Cost) plus(d Cost) Cost     { return Cost{c.IO + d.IO, c.CPU + d.CPU} }
func (c Cost) times(n float64) Cost { return Cost{c.IO * n, c.CPU * n} }

// A Phase is a part of a task's life.
type Phase uint8

// A map passes from Start to Merge, or to Write if the job has no reducers.
// A reducer passes through Start, then Shuffle to Write.
const (
	Start Phase = iota
	Read
	Map
	Collect
	Spill
	Merge
	Shuffle
	Sort
	Reduce
	Write
	NumPhases
)

func (p Phase) String() string {
	return [...]string{"start", "read", "map", "collect", "spill", "merge", "shuffle", "sort", "reduce", "write"}[p]
}

// Phases is the cost of a task, by phase.
type Phases struct {
	Cost [NumPhases]Cost
	// OverlapSeconds is the part of Spill that passes while the mapper runs on.
	OverlapSeconds float64
}

// Elapsed returns the time that a phase adds to the task.
func (p *Phases) Elapsed(phase Phase) float64 {
	if phase == Spill {
		return p.Cost[Spill].Seconds() - p.OverlapSeconds
	}
	return p.Cost[phase].Seconds()
}

// Seconds returns the task's time from start to finish.
func (p *Phases) Seconds() float64 {
	total := 0.0
	for phase := range NumPhases {
		total += p.Elapsed(phase)
	}
	return total
}

func (p *Phases) add(q *Phases, weight float64) {
	for phase, c := range q.Cost {
		p.Cost[phase] = p.Cost[phase].plus(c.times(weight))
	}
	p.OverlapSeconds += q.OverlapSeconds * weight
}
