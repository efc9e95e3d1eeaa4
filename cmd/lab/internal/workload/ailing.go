package workload

// The keys that give a job an ailment, or cure it by a change of code.
const (
	SplitSize   = "mapreduce.input.fileinputformat.split.maxsize"
	Combiner    = "mapreduce.job.combine.class"
	Partitioner = "mapreduce.job.partitioner.class"
	MapOptions  = "mapreduce.map.java.opts"
	MapMB       = "mapreduce.map.memory.mb"
)

// The workloads that have one ailment each.
var (
	SmallSplits = own("sort", generated(randomPairs, files(2, 96)...)).With(reducers, "1", SplitSize, "8388608")
	// ManyWaves has a reducer that takes one of a small node's two containers from the maps.
	ManyWaves = own("lookup", generated(randomPairs, files(8, 2.5)...)).With(reducers, "1")
	// OneWriter's reducer waits for each record.
	OneWriter = own("store", generated(randomPairs, files(3, 128)...)).With(reducers, "1")
	HotKey    = own("store", generated(hotPairs, files(4, 128)...)).With(reducers, "4")
	// OneLargeFile's mappers wait, so that small maps would gain on two cores.
	OneLargeFile = own("lookup", generated(randomPairs, 9, 1, 1, 1)).With(reducers, "1")
	// BareWordCount has no combiner.
	BareWordCount = own("count", generated(sentences, files(4, 30)...)).With(reducers, "2")
	// OneMap's mapper waits for over a minute.
	OneMap = own("lookup", generated(randomPairs, 18)).With(reducers, "1")
	// FullHeap's mappers turn over a cache that fills their heap.
	FullHeap = own("cache", generated(randomPairs, files(4, 100)...)).With(reducers, "2", MapOptions, "-Xmx330m")
	// RoomyMaps have containers of twice the usual size.
	RoomyMaps   = own("lookup", generated(randomPairs, files(8, 1.5)...)).With(reducers, "1", MapMB, "2048")
	LittleInput = own("sort", generated(randomPairs, files(2, 2)...)).With(reducers, "12")
)
