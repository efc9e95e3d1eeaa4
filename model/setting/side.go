package setting

// A Side is one of the two kinds of task.
type Side uint8

// The sides.
const (
	Map Side = iota
	Reduce
)

// Sides lists both.
var Sides = [2]Side{Map, Reduce}

func (s Side) String() string { return [...]string{"map", "reduce"}[s] }

// Task names one task of the side in a sentence.
func (s Side) Task() string { return [...]string{"map", "reducer"}[s] }

// Code names the user's code that runs in the side's tasks.
func (s Side) Code() string { return [...]string{"mapper", "reducer"}[s] }

// Other returns the opposite side.
func (s Side) Other() Side { return 1 - s }

// Container returns the key of the side's container.
func (s Side) Container() Key { return [...]Key{MapContainerMB, ReduceContainerMB}[s] }

// Heap returns the key of the side's heap.
func (s Side) Heap() Key { return [...]Key{MapHeapMB, ReduceHeapMB}[s] }

// Memory returns the keys of the side's container and heap.
func (s Side) Memory() KeySet { return 1<<s.Container() | 1<<s.Heap() }

// Buffers returns the keys that say how much of the side's heap Hadoop itself fills.
func (s Side) Buffers() KeySet {
	return [...]KeySet{
		Map:    1 << SortMB,
		Reduce: 1<<ShuffleBuffer | 1<<ShuffleMerge | 1<<ShuffleSingle | 1<<ReduceBuffer | 1<<ReduceMemoryBytes,
	}[s]
}

// The heaps and the containers of both sides.
const (
	Heaps      KeySet = 1<<MapHeapMB | 1<<ReduceHeapMB
	Containers KeySet = 1<<MapContainerMB | 1<<ReduceContainerMB
	TaskMemory        = Heaps | Containers
)

// Tasks are the settings that decide how many maps and reducers a job has.
const Tasks KeySet = 1<<Reducers | 1<<SplitBytes

// A Task holds the settings that maps and reducers each have their own of.
type Task struct {
	ContainerMB, HeapMB int
	Vcores              int
	RunningLimit        int // how many may run at once; none if not above 0
}

// Side returns the side whose heap or container a key is. It is Map for any other key.
func (k Key) Side() Side {
	if Reduce.Memory().Has(k) {
		return Reduce
	}
	return Map
}
