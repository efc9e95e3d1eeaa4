package workload

import (
	"fmt"
	"strconv"

	"spillway/cmd/lab/internal/yarn"
	"spillway/internal/units"
)

// DrawVaried returns the job of a number. Beside its memory, its launcher, input format, partitioner and
// numbers of tasks are drawn too. Its output depends on its input alone.
func DrawVaried(seed uint64, number int) Drawn {
	return drawAround(seed, number, (*draw).program, (*draw).expansion)
}

func (d *draw) program() {
	sizes := oneOf(d, files(3, 4), files(3, 4), files(2, 6), files(1, 12), files(12, 1))
	input, count := generated(sentences, sizes...), oneOf(d, 1, 1, 1, 2, 3, 8)
	d.Workload, d.inputMB = own("expand", input), 12
	if d.streaming = d.chance(0.2); d.streaming {
		d.Workload = Workload{
			Program: `"$STREAMING_JAR"`, Input: input,
			Arguments: `-input ` + Input + ` -output ` + yarn.Output +
				` -mapper "awk '{for (i = 1; i <= NF; i++) print \$i \"\\t\" \$0}'"` +
				` -reducer "awk '\$1 != word {print \$1; word = \$1}'"`,
		}
	}
	d.set(reducers, count)
	d.manyTasks = count > 1 || len(sizes) > 3
	switch small := d.chance(0.3); {
	case small && d.streaming:
		d.set("mapreduce.job.maps", 12)
		d.manyTasks = true
	case small && d.chance(0.3):
		d.Workload = d.With("mapreduce.job.inputformat.class", "org.apache.hadoop.mapreduce.lib.input.NLineInputFormat")
		d.set("mapreduce.input.lineinputformat.linespermap", 16_000)
		d.manyTasks = true
	case small:
		d.set(SplitSize, units.MiB)
		d.manyTasks = true
	}
	if !d.streaming && d.chance(0.2) {
		d.set("lab.ranges", count)
	}
}

// expansion has the maps emit up to 800 MiB in all, or 4 million records. Some reducers wait for each key.
func (d *draw) expansion() {
	const lineBytes, waitSeconds = 70, 25
	if d.streaming {
		return
	}
	width := oneOf(d, 12, 50, 100, 400, 2000, 50_000)
	records := min(4_000_000, int(oneOf(d, 5.0, 250, 400, 600, 800)*units.MiB)/width)
	keys := 1 << 30
	if d.chance(0.35) {
		keys = max(64, records/oneOf(d, 2, 5, 50))
		d.Workload = d.With(Combiner, "lab.Burden$First")
	}
	d.Workload = d.With("lab.width", strconv.Itoa(width), "lab.keys", strconv.Itoa(keys),
		"lab.per.line", fmt.Sprintf("%.4g", float64(records)*lineBytes/(d.inputMB*units.MiB)))
	if d.chance(0.35) {
		d.set("lab.wait.nanos", min(1e8, waitSeconds*1e9/min(keys, records)))
	}
}
