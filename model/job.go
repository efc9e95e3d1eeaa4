package model

import (
	"cmp"
	"math"
	"slices"

	"spillway/internal/report"
	"spillway/model/launch"
	"spillway/model/setting"
)

// A Job is everything about a job that settings do not change. Package scenarios
// builds valid ones. One that is built by hand should pass [Job.Validate].
type Job struct {
	Hadoop   setting.Version
	Formulas Formulas

	// FittedAt is the configuration under which the tasks and costs were inferred.
	// It is not the job's current one, and says nothing of what is safe.
	FittedAt setting.Settings

	Maps []MapGroup
	// Partitions gives the skew among FittedAt.Reducers reducers. None means even shares.
	Partitions []Partition

	FramingBytes  float64  // length prefixes of a record in a file; 0 to estimate them
	CompressRatio float64  // stored ÷ plain bytes of map output; 0 if never measured
	Combiner      KeyCurve // what the combiner leaves; zero if the job has none
	OutputRatio   float64  // bytes that reducers write for each byte that they receive
	JobFileBytes  float64  // the copy of job.xml that each task writes under YARN
	// These are 0 where no run has counted them. Keys is REDUCE_INPUT_GROUPS, and Results
	// is REDUCE_OUTPUT_RECORDS.
	InputFiles, Keys, Results float64
	// Input says what another split size can do to the maps.
	Input launch.Input
	// WholeHeap is set where reducers see all of -Xmx as their maximum heap, as under G1.
	WholeHeap bool

	// Paper overrules what the paper's formulas would otherwise draw from the rest.
	Paper report.Profile

	Costs    Costs
	Hardware Hardware
	Cluster  Cluster
	Evidence Evidence
}

// Formulas selects a model of the map task.
type Formulas uint8

// PaperFormulas are those of the 2011 paper, unrepaired. They model no reducers.
const (
	HadoopFormulas Formulas = iota
	PaperFormulas
)

// A MapGroup stands for map tasks of about one size. Sizes are per task.
type MapGroup struct {
	Tasks        int
	InputBytes   float64
	InputRecords float64
	Records      float64 // emitted by the mapper
	Bytes        float64 // of those records' keys and values
}

// RecordBytes returns the mean width of an emitted record.
func (g MapGroup) RecordBytes() float64 { return ratio(g.Bytes, g.Records) }

// BufferedBytes returns what a task's records take of the sort buffer, with their entries.
func (g MapGroup) BufferedBytes() float64 { return g.Bytes + MetadataBytes*g.Records }

// Resized returns the given number of tasks, each factor times as large.
func (g MapGroup) Resized(tasks int, factor float64) MapGroup {
	return MapGroup{tasks, g.InputBytes * factor, g.InputRecords * factor, g.Records * factor, g.Bytes * factor}
}

// A Partition stands for reducers that each receive the same share of the records.
type Partition struct {
	Tasks int
	Share float64
}

// AssumedCompressRatio stands in where no run had compression on.
const AssumedCompressRatio = 0.5

// Scheduled reports whether the job as a whole has a time: that takes maps, the
// memory that they get, and formulas for the reducers.
func (j *Job) Scheduled() bool {
	return len(j.Maps) > 0 && j.Cluster.schedules() && j.Formulas == HadoopFormulas
}

// MapTasks returns the number of map tasks.
func (j *Job) MapTasks() int {
	tasks := 0
	for _, g := range j.Maps {
		tasks += g.Tasks
	}
	return tasks
}

// InputBytes returns what all maps read.
func (j *Job) InputBytes() (sum float64) {
	for _, g := range j.Maps {
		sum += float64(g.Tasks) * g.InputBytes
	}
	return sum
}

// LargestMap returns the group whose tasks emit the most.
func (j *Job) LargestMap() MapGroup {
	if len(j.Maps) == 0 {
		return MapGroup{}
	}
	return slices.MinFunc(j.Maps, LargestFirst)
}

// Growth is how much more data a recommendation must hold up under.
const Growth = 1.1

// Grown returns the job with every map task factor times as large.
func (j *Job) Grown(factor float64) *Job {
	return j.withMaps(func(g MapGroup) MapGroup { return g.Resized(g.Tasks, factor) })
}

// Scaled returns the job with factor times the input. More input means more
// splits, so tasks keep their size as far as whole tasks allow.
func (j *Job) Scaled(factor float64) *Job {
	scaled := j.withMaps(func(g MapGroup) MapGroup {
		exact := float64(g.Tasks) * factor
		tasks := max(1, math.Round(exact))
		return g.Resized(int(tasks), exact/tasks)
	})
	scaled.InputFiles *= factor
	return scaled
}

// Evened returns the job with all its maps of the mean size.
func (j *Job) Evened() *Job {
	even, tasks := *j, j.MapTasks()
	even.Maps = []MapGroup{{Tasks: tasks}}
	for _, g := range j.Maps {
		mean, part := &even.Maps[0], g.Resized(0, float64(g.Tasks)/float64(tasks))
		mean.InputBytes, mean.InputRecords = mean.InputBytes+part.InputBytes, mean.InputRecords+part.InputRecords
		mean.Records, mean.Bytes = mean.Records+part.Records, mean.Bytes+part.Bytes
	}
	return &even
}

func (j *Job) withMaps(change func(MapGroup) MapGroup) *Job {
	changed := *j
	changed.Maps = make([]MapGroup, len(j.Maps))
	for i, g := range j.Maps {
		changed.Maps[i] = change(g)
	}
	return &changed
}

// Splits cuts a file as FileInputFormat does: whole splits while more than 1.1
// of one remain, and then the rest, whose size it returns.
func Splits(fileBytes, splitBytes float64) (whole int, restBytes float64) {
	const slop = 1.1
	n := max(0, math.Ceil(fileBytes/splitBytes-slop))
	return int(n), fileBytes - n*splitBytes
}

// MapsAt returns the groups under a split size, largest first, which is the order that Hadoop starts them in.
// The maps that are smaller than a split are pooled. Each group is then cut as if it were as many equal files
// as the job has, or as it has maps. So small files stay a map each, unless the input format joins them.
func (j *Job) MapsAt(splitBytes int64) []MapGroup {
	groups, split := slices.Clone(j.Maps), float64(splitBytes)
	if splitBytes != 0 && splitBytes != j.FittedAt.SplitBytes && j.Input.Splits() {
		files := max(1, int(j.InputFiles*indicator(!j.Input.JoinsFiles())))
		cut := func(g MapGroup) {
			files := min(files, g.Tasks)
			whole, rest := Splits(g.InputBytes*float64(g.Tasks)/float64(files), split)
			if whole > 0 {
				groups = append(groups, g.Resized(files*whole, split/g.InputBytes))
			}
			groups = append(groups, g.Resized(files, rest/g.InputBytes))
		}
		var small Job
		groups = groups[:0]
		for _, g := range j.Maps {
			switch {
			case g.InputBytes == 0:
				groups = append(groups, g)
			case g.InputBytes < split:
				small.Maps = append(small.Maps, g)
			default:
				cut(g)
			}
		}
		if small.MapTasks() <= files {
			groups = append(groups, small.Maps...)
		} else {
			cut(small.Evened().Maps[0])
		}
	}
	slices.SortStableFunc(groups, LargestFirst)
	return groups
}

// LargestFirst orders groups by what a task emits, and then by what it reads.
func LargestFirst(a, b MapGroup) int {
	return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(b.InputBytes, a.InputBytes))
}

// PartitionsAt returns the shares of a number of reducers, largest first.
// What a partition held above the median is taken to be hot keys, which stay
// together however many reducers there are. The rest spreads evenly.
func (j *Job) PartitionsAt(reducers int) []Partition {
	if reducers == 0 {
		return nil
	}
	observed := slices.SortedStableFunc(slices.Values(j.Partitions), func(a, b Partition) int {
		return cmp.Compare(b.Share, a.Share)
	})
	if reducers == j.FittedAt.Reducers && len(observed) > 0 {
		return observed
	}
	median, counted := 0.0, 0
	for _, p := range observed {
		if counted <= j.FittedAt.Reducers/2 {
			median, counted = p.Share, counted+p.Tasks
		}
	}
	var partitions []Partition
	left, spread := reducers, 1.0
	for _, p := range observed {
		if tasks := min(p.Tasks, left); tasks > 0 && p.Share > median {
			partitions = append(partitions, Partition{tasks, p.Share - median})
			left -= tasks
			spread -= float64(tasks) * (p.Share - median)
		}
	}
	if left > 0 {
		partitions = append(partitions, Partition{Tasks: left})
	}
	for i := range partitions {
		partitions[i].Share += max(0, spread) / float64(reducers)
	}
	return partitions
}

// ratio is a ÷ b, and 0 where there is nothing to divide by.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// indicator is the paper's I(x): 1 if x holds, else 0.
func indicator(x bool) float64 {
	if x {
		return 1
	}
	return 0
}
