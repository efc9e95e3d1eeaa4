package workload

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"spillway/cmd/lab/internal/yarn"
	"spillway/internal/units"
	"spillway/model/setting"
	"spillway/sweep/export"
)

// A Drawn job tries the rules of memory. Some cannot run as it is configured.
type Drawn struct {
	Workload
	Shape yarn.Shape
	// Spikes is set where a task's peak is shorter than Hadoop's sample of it.
	Spikes bool
}

// threeSplits is the input of every drawn job, whose mappers make their records up.
var threeSplits = generated(sentences, files(3, 0.001)...)

// A draw is a job in the making.
type draw struct {
	*rand.Rand
	Drawn
	uber, inCode, streaming, manyTasks bool
	inputMB                            float64
}

func oneOf[T any](d *draw, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *draw) chance(p float64) bool { return d.Float64() < p }

func (d *draw) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d *draw) set(key string, value int) { d.Workload = d.With(key, strconv.Itoa(value)) }

// setSomewhere makes a setting on the command line or, in some jobs, in the driver.
func (d *draw) setSomewhere(key, value string) {
	if d.inCode && d.chance(0.6) {
		d.InCode = append(d.InCode, export.Property{Name: key, Value: value})
	} else {
		d.Workload = d.With(key, value)
	}
}

// Draw returns the job of a number.
func Draw(seed uint64, number int) Drawn {
	return drawAround(seed, number, func(d *draw) {
		d.Workload = own("burden", threeSplits)
	}, (*draw).records)
}

// drawAround gives some program its cluster, its data and its memory.
func drawAround(seed uint64, number int, program, data func(*draw)) Drawn {
	d := &draw{Rand: rand.New(rand.NewPCG(seed, uint64(number)))}
	program(d)
	d.Workload = d.With("mapreduce.map.maxattempts", "2", "mapreduce.reduce.maxattempts", "2")
	d.Shape = yarn.Shape{Nodes: 1, NodeMB: 12 << 10}
	if d.chance(0.25) {
		d.Shape.VmemRatio = 2.1
	}
	if d.uber, d.inCode = d.chance(0.12) && !d.manyTasks, d.chance(0.25) && !d.streaming; d.uber {
		d.Workload = d.With("mapreduce.job.ubertask.enable", "true")
	}
	data(d)

	bufferMB := 100
	if d.chance(0.35) {
		bufferMB = oneOf(d, 16, 50, 200, 256, 400, 512)
		d.setSomewhere(setting.SortMB.String(), strconv.Itoa(bufferMB))
	}
	if d.chance(0.15) {
		d.Workload = d.With(setting.ShuffleBuffer.String(), oneOf(d, "0.5", "0.9"), setting.ReduceBuffer.String(), "0.6")
	}
	d.task(setting.Map, bufferMB)
	d.task(setting.Reduce, 0)
	return d.Drawn
}

// records gives each map up to 300 MiB of output, or 2 million records.
func (d *draw) records() {
	width := oneOf(d, 12, 50, 100, 400, 2000, 50_000)
	records := min(2_000_000, int(d.between(90, 300)*units.MiB)/width)
	keys := 1 << 30
	if d.chance(0.35) {
		keys = records / oneOf(d, 2, 5, 50)
		d.Workload = d.With(Combiner, "lab.Burden$First")
	}
	d.set("lab.width", width)
	d.set("lab.records", records)
	d.set("lab.keys", keys)
}

// task draws one side's container, JVM and burden. The code takes from none to a little more
// than all of what the heap has beside the buffer, and a child likewise of the container.
func (d *draw) task(side setting.Side, bufferMB int) {
	const uberHeapMB, uberContainerMB = 1024, 2048
	heapMB, containerMB := uberHeapMB, uberContainerMB
	if !d.uber {
		heapMB, containerMB = d.jvm(side)
	}
	if d.streaming {
		return
	}
	prefix := "lab." + side.String()
	switch taken := int(d.between(0.1, 1.05) * float64(max(0, heapMB-bufferMB))); {
	case d.chance(0.45):
		d.set(prefix+".held", taken)
	case d.chance(0.25):
		d.set(prefix+".spike", taken)
		d.Spikes = true
	}
	if d.chance(0.15) {
		d.set(prefix+".child", int(d.between(0.15, 0.8)*float64(containerMB)))
	}
}

func (d *draw) jvm(side setting.Side) (heapMB, containerMB int) {
	containerMB = oneOf(d, 1024, 1024, 2048, 2048, 3072, 4096)
	if d.Shape.VmemRatio > 0 && d.chance(0.8) { // a JVM maps too much for the smallest container
		containerMB = max(2048, containerMB)
	}
	var flags []string
	heapMB = containerMB * 4 / 5
	if d.chance(0.65) {
		heapMB = int(float64(containerMB) * oneOf(d, 0.3, 0.5, 0.6, 0.75, 0.75, 0.8, 0.8, 0.8, 0.9, 1.25))
		flags = append(flags, fmt.Sprintf("-Xmx%dm", heapMB))
	}
	if d.chance(0.4) {
		flags = append(flags, "-XX:+UseParallelGC")
	}
	if d.chance(0.35) {
		flags = append(flags, oneOf(d, fmt.Sprintf("-Xms%dm", heapMB), fmt.Sprintf("-Xmn%dm", heapMB*2/5),
			"-XX:NewRatio=1", "-XX:G1HeapRegionSize=16m", "-Dfile.encoding=UTF-8"))
	}
	if containerMB != 1024 || len(flags) > 0 {
		d.setSomewhere(side.Container().String(), strconv.Itoa(containerMB))
	}
	if len(flags) > 0 {
		d.setSomewhere(side.Heap().String(), strings.Join(flags, " "))
	}
	return heapMB, containerMB
}

// SetsInCode reports whether the driver sets a key.
func (w Workload) SetsInCode(key string) bool {
	return slices.ContainsFunc(w.InCode, func(p export.Property) bool { return p.Name == key })
}

// Edited returns the workload as its owner leaves it after changing some settings by hand:
// each where it is made, and a heap after the JVM's other flags.
func (w Workload) Edited(edits []export.Property) Workload {
	w.Settings, w.InCode = slices.Clone(w.Settings), slices.Clone(w.InCode)
	for _, edit := range edits {
		named := func(p export.Property) bool { return p.Name == edit.Name }
		place := &w.Settings
		if w.SetsInCode(edit.Name) {
			place = &w.InCode
		}
		if i := slices.IndexFunc(*place, named); i >= 0 && strings.HasPrefix(edit.Value, "-Xmx") {
			edit.Value = (*place)[i].Value + " " + edit.Value
		}
		*place = append(slices.DeleteFunc(*place, named), edit)
	}
	return w
}
