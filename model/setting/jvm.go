package setting

import (
	"regexp"
	"strconv"
	"strings"

	"spillway/internal/units"
)

// SharedOptsKey holds the JVM flags of both kinds of task, unless they have their own.
const SharedOptsKey = "mapred.child.java.opts"

// JVMFlags is what the model needs of a task's JVM flags. It keeps none of their
// text, which may hold secrets. Sizes are in MiB, and 0 where not given.
type JVMFlags struct {
	XmxMB         int // the last -Xmx, which is the only heap flag that Hadoop reads
	MaxHeapMB     int // the last of -Xmx and -XX:MaxHeapSize, which the JVM obeys
	InitialHeapMB int
	YoungMB       int
	NewRatio      int
	RegionMB      int // -XX:G1HeapRegionSize
	Collector     Collector
	Others        bool // there are flags besides -Xmx
}

// A Collector is a kind of garbage collector, by the way that it lays out the heap.
type Collector uint8

// Without a flag, Java 8 has the Parallel collector and later releases have G1.
const (
	DefaultCollector Collector = iota
	G1                         // also ZGC and Shenandoah, which have regions too
	Parallel                   // also Serial and CMS, which have an old generation of one piece
)

var (
	sizeFlag = regexp.MustCompile(
		`^(-Xm[xsn]|-XX:(?:MaxHeap|InitialHeap|New|MaxNew|G1HeapRegion)Size=)(\d{1,15}[kmgtKMGT]?)$`)
	regionFlag   = regexp.MustCompile(`^-XX:\+Use(G1|Z|Shenandoah)GC$`)
	parallelFlag = regexp.MustCompile(`^-XX:\+Use(Parallel|ParallelOld|Serial|ConcMarkSweep|ParNew)GC$`)
)

// ParseJVMFlags reads the flags that shape the heap. As in the JVM, the last one wins.
func ParseJVMFlags(text string) (flags JVMFlags) {
	for flag := range strings.FieldsSeq(text) {
		flag = strings.Trim(flag, `"'`) // a shell reads them first
		flags.Others = flags.Others || !strings.HasPrefix(flag, "-Xmx")
		ratio, isRatio := strings.CutPrefix(flag, "-XX:NewRatio=")
		switch size := sizeFlag.FindStringSubmatch(flag); {
		case size != nil:
			bytes, _ := units.ParseSize(size[2], 1) // the pattern matches only sizes
			flags.setSize(size[1], int(min(bytes/units.MiB, 2*maxInt)))
		case isRatio:
			n, _ := strconv.ParseUint(ratio, 10, 16) // the JVM would not start on anything else
			flags.NewRatio = int(n)
		case regionFlag.MatchString(flag):
			flags.Collector = G1
		case parallelFlag.MatchString(flag):
			flags.Collector = Parallel
		}
	}
	return flags
}

func (f *JVMFlags) setSize(flag string, mb int) {
	switch flag {
	case "-Xmx":
		f.XmxMB, f.MaxHeapMB = mb, mb
	case "-XX:MaxHeapSize=":
		f.MaxHeapMB = mb
	case "-Xms", "-XX:InitialHeapSize=":
		f.InitialHeapMB = mb
	case "-XX:G1HeapRegionSize=":
		f.RegionMB = mb
	default: // the young generation may grow to the largest of its bounds
		f.YoungMB = max(f.YoungMB, mb)
	}
}
