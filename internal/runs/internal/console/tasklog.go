package console

import (
	"math"

	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model"
	"spillway/model/setting"
)

// A mapLog is what one map has logged so far.
type mapLog struct {
	run  runs.Run // its settings, spills and version
	task runs.Task
	id   runs.TaskID
	done bool

	bufferBytes, softLimit int64
	spillBytes, bufvoid    int64 // of the spill whose records the next line gives
	spilling               bool
	merges                 int
}

const (
	taskID = `((?:attempt|task)_\w+_[mr]_\d+(?:_\d+)?)`
	size   = `(\d{1,10})`
)

var taskCues = []cue{
	on("maptask metrics system started", "", mapStarts),
	on("starting task: ", `attempt_\w+_m_`, mapStarts),
	on("processing split: ", "", mapStarts),
	on("service: ", jobID, func(l *Log, m []string) {
		l.endBlock()
		l.jobNamed(m[0])
	}),
	on("numreducetasks:", count, inMap(func(m *mapLog, n []int64) { m.run.Reducers = int(n[0]) })),
	on("map output collector class = ", `\S*nativemapoutputcollector`, func(l *Log, _ []string) {
		l.refuse("the native collector sorted this map's output, and the model does not apply to it",
			"give a run without mapreduce.job.map.output.collector.class")
	}),

	between(`maptask\W.*`, "io.sort.mb", `(?::| =) (\d{1,4})\s*$`, inMap(func(m *mapLog, n []int64) {
		m.bufferBytes = n[0] * units.MiB
	})),
	on("soft limit at ", size, inMap(func(m *mapLog, n []int64) {
		m.softLimit = n[0]
		m.run.NoteVersion(setting.Hadoop2)
	})),
	on("bufstart = 0; bufvoid = ", size, inMap(func(m *mapLog, n []int64) { m.bufferBytes = n[0] })),
	on("data buffer = ", `\d+/`+size, inMap(func(m *mapLog, n []int64) { m.bufvoid = n[0] })),
	on("record buffer = ", size+"/"+size, inMap((*mapLog).recordBuffer)),

	on("bufstart = ", size+"; bufend = "+size+"; bufvoid = "+size, inMap(func(m *mapLog, n []int64) {
		m.spillBytes, m.bufvoid, m.spilling = ringDistance(n[0], n[1], n[2]), n[2], true
		m.bufferBytes = max(m.bufferBytes, n[2]) // bufvoid falls short when a key would wrap
	})),
	on("kvstart = ", `\d+\(\d+\); kvend = \d+\(\d+\); length = `+size, inMap(func(m *mapLog, n []int64) {
		m.addSpill((n[0] + 3) / 4) // four ints a record, less the last one's three
		m.run.NoteVersion(setting.Hadoop2)
	})),
	on("kvstart = ", size+"; kvend = "+size+"; length = "+size, inMap(func(m *mapLog, n []int64) {
		m.addSpill(ringDistance(n[0], n[1], n[2]))
		m.recordSlots(n[2])
	})),
	on("got brand-new compressor [.", `(\w+)`, spillCodec),
	on("finished spill", count, inMap(func(m *mapLog, n []int64) {
		m.run.SpillLog.Spills, m.spilling = max(m.run.SpillLog.Spills, int(n[0])+1), false
	})),
	on("record too large for in-memory buffer", "", inMap(func(m *mapLog, _ []int64) { m.run.SpillLog.Oversized++ })),
	on("starting flush of map output", "", func(l *Log, _ []string) {
		if m := l.openMapLog(); !m.run.SpillLog.Complete {
			m.run.SpillLog.Complete, m.task.MapEndMillis = true, l.millis()
		}
	}),
	on(" sorted segments", "", func(l *Log, _ []string) {
		if l.mapLog != nil && l.mapLog.run.SpillLog.Complete {
			l.mapLog.merges++
		}
	}),
	on("task '", taskID+"' done", taskDone),
	on("starting task: ", taskID, taskNamed),
	on("task:", taskID+" is done", taskNamed),

	on("mergermanager: memorylimit=",
		`(\d{1,15}), maxsingleshufflelimit=(\d{1,15}), mergethreshold=(\d{1,15}), iosortfactor=`+size, reducerStarts),
	on("reducetask metrics system started", "", func(l *Log, _ []string) { l.addReducer(setting.Overrides{}) }),
}

// inMap makes a cue's action of one that needs only the map and the line's numbers.
func inMap(apply func(m *mapLog, numbers []int64)) func(*Log, []string) {
	return func(l *Log, groups []string) { apply(l.openMapLog(), parseNumbers(groups)) }
}

func (l *Log) millis() int64 { return max(l.time().UnixMilli(), 0) }

func (l *Log) openMapLog() *mapLog {
	if l.mapLog == nil {
		l.endBlock()
		l.mapLog = &mapLog{run: runs.New(l.name)}
	}
	return l.mapLog
}

// mapStarts follows each of several lines that open a map's log; the first gives the time.
func mapStarts(l *Log, _ []string) {
	if l.mapLog != nil && l.mapLog.bufferBytes > 0 {
		l.endMapLog()
	}
	if m := l.openMapLog(); m.task.StartMillis == 0 {
		m.task.StartMillis = l.millis()
	}
}

// ringDistance is the distance from start to end in a ring.
func ringDistance(start, end, length int64) int64 {
	if end < start {
		return max(length-start+end, 0)
	}
	return end - start
}

func (m *mapLog) addSpill(records int64) {
	if m.spilling {
		m.run.SpillLog.Sizes = append(m.run.SpillLog.Sizes, runs.Spill{Records: records, Bytes: m.spillBytes})
	}
}

// recordBuffer reads Hadoop 1's soft limit and capacity, in records.
func (m *mapLog) recordBuffer(n []int64) {
	setShare(&m.run.Conf.Settings, setting.SpillPercent, n[0], n[1])
	m.recordSlots(n[1])
}

// recordSlots accounts for Hadoop 1's second buffer, which bufvoid leaves out.
func (m *mapLog) recordSlots(slots int64) {
	m.run.NoteVersion(setting.Hadoop1)
	if m.bufvoid > 0 {
		m.bufferBytes = max(m.bufferBytes, m.bufvoid+model.MetadataBytes*slots)
	}
	setShare(&m.run.Conf.Settings, setting.RecordPercent, model.MetadataBytes*slots, m.bufferBytes)
}

// setShare recovers a setting from the product that Hadoop logged, if it is a valid one.
func setShare(settings *setting.Overrides, k setting.Key, part, whole int64) {
	if share := units.RoundTo(float64(part)/float64(whole), 4); k.Check(share) == nil {
		settings.Set(k, share)
	}
}

var codecsBySuffix = map[string]setting.Codec{
	"deflate": setting.Deflate, "gz": setting.Gzip, "bz2": setting.BZip2, "snappy": setting.Snappy,
	"lz4": setting.LZ4, "lzo": setting.LZO, "lzo_deflate": setting.LZO, "zst": setting.Zstandard,
}

// spillCodec heeds a compressor only during a spill: at other times it is the job's output's.
func spillCodec(l *Log, m []string) {
	if codec, ok := codecsBySuffix[m[0]]; ok && l.mapLog != nil && l.mapLog.spilling {
		l.mapLog.run.Conf.Settings.Set(setting.Compress, 1)
		l.mapLog.run.Conf.Settings.Set(setting.CompressCodec, float64(codec))
	}
}

func taskNamed(l *Log, m []string) {
	if id, ok := runs.ParseTaskID(m[0]); ok {
		l.endBlock()
		l.jobNamed(id.JobID()).named[id.Side].add(id.Number)
	}
}

func taskDone(l *Log, m []string) {
	taskNamed(l, m)
	id, ok := runs.ParseTaskID(m[0])
	if !ok || id.Side == setting.Reduce {
		return
	}
	ended := l.openMapLog()
	ended.id, ended.done, ended.task.FinishMillis = id, true, l.millis()
	l.endMapLog()
}

// endMapLog makes a part of the open map's log. Its counters follow as another.
func (l *Log) endMapLog() {
	m := l.mapLog
	l.mapLog = nil
	if m == nil || !m.done && m.bufferBytes == 0 && m.run.SpillLog.Empty() {
		return
	}
	p := runs.Part{Run: m.run}
	if m.bufferBytes > 0 {
		mb := math.Ceil(float64(m.bufferBytes) / units.MiB)
		if err := setting.SortMB.Check(mb); err != nil {
			l.refuse(err.Error(), "")
		}
		p.Conf.Settings.Set(setting.SortMB, mb)
		setShare(&p.Conf.Settings, setting.SpillPercent, m.softLimit, int64(mb)*units.MiB)
	}
	if m.done && m.task.StartMillis > 0 {
		p.AddTask(m.id, m.task)
	}
	if m.done && m.merges > 0 && p.Reducers == runs.Unknown && !l.currentJob().run.Local {
		p.Reducers = m.merges // the spills are merged once for each reducer
	}
	if p.SpillLog.Empty() {
		p.Lack = runs.Fault(l.name, "this map's log holds no map counters and no spills", "")
	}
	l.addTask(p)
}

func reducerStarts(l *Log, groups []string) {
	n := parseNumbers(groups)
	var settings setting.Overrides
	setShare(&settings, setting.ShuffleSingle, n[1], n[0])
	setShare(&settings, setting.ShuffleMerge, n[2], n[0])
	if n[1] == math.MaxInt32 { // capped, so it tells no share
		settings.Keys &^= setting.Keys(setting.ShuffleSingle)
	}
	if factor := float64(n[3]); setting.SortFactor.Check(factor) == nil {
		settings.Set(setting.SortFactor, factor)
	}
	l.addReducer(settings)
}

func (l *Log) addReducer(settings setting.Overrides) {
	l.endBlock()
	l.endMapLog()
	p := runs.Part{Run: runs.New(l.name), Lack: l.reducerLack()}
	p.Conf.Settings = settings
	l.addTask(p)
}
