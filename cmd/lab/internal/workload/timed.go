package workload

import (
	"slices"

	"spillway/cmd/lab/internal/yarn"
)

const reducers = "mapreduce.job.reduces"

func files(n int, mb float64) []float64 { return slices.Repeat([]float64{mb}, n) }

// The workloads that are timed. Each takes about a minute on two cores.
var (
	TeraSort  = example("terasort", teraGen(10_000_000)).With(reducers, "4")
	WordCount = example("wordcount", generated(sentences, files(4, 40)...)).With(reducers, "2")
	// Narrow reverses the edges of a graph, in records of 12 bytes.
	Narrow = own("reverse", generated(adjacencyLists, files(4, 36)...)).With(reducers, "2")
	// Lookup has mappers that mostly wait.
	Lookup = own("lookup", generated(randomPairs, files(14, 1.5)...)).With(reducers, "3")
	// Score has one reducer, which computes.
	Score = own("score", generated(randomPairs, files(3, 24)...)).With(reducers, "1")
	// Skew has uneven splits, a hot key, and a shuffle larger than the reducers' heap.
	Skew = own("sort", generated(hotPairs, 140, 128, 128, 110, 90, 70, 50, 30, 10)).With(reducers, "2",
		"mapreduce.reduce.java.opts", "-Xmx400m")
	// Sign has uneven splits, mappers that compute, and reducers that wait.
	Sign = own("sign", generated(randomPairs, 100, 90, 60, 45, 30, 20)).With(reducers, "2")

	// Streaming keys a log by its pages, and counts the bytes of each, in awk.
	Streaming = Workload{
		Program: `"$STREAMING_JAR"`,
		Arguments: `-input ` + Input + ` -output ` + yarn.Output + ` -mapper "awk '{print \$4 \"\\t\" \$0}'" ` +
			`-reducer "awk '{bytes += length} END {print bytes}'"`,
		Input: generated(requestLog, files(6, 100)...),
	}.With(reducers, "2")
	// Join sends rows of 1 to 4 KB to four keys each.
	Join = own("join", generated(wideRows, files(6, 36)...)).With(reducers, "3")
	// Sessions sorts a log by skewed keys with a long common prefix, under LZ4.
	Sessions = own("sort", generated(requestLog, files(7, 128)...)).With(reducers, "3",
		"mapreduce.map.output.compress", "true",
		"mapreduce.map.output.compress.codec", "org.apache.hadoop.io.compress.Lz4Codec")
	// Aggregate sums payments to a fixed set of accounts, with a combiner.
	Aggregate = own("total", generated(payments, files(5, 60)...)).With(reducers, "2")
)
