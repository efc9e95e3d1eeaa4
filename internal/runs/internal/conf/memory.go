package conf

import (
	"cmp"
	"math"
	"strings"

	"spillway/model/memory"
	"spillway/model/setting"
)

// readMemory finds a side's heap and container, and the keys that they come from.
func (r *resolver) readMemory(side setting.Side) {
	jvm, s := &r.conf.Launch.JVM[side], r.conf.Settings.Apply(setting.Defaults(r.version))
	heapFrom, containerFrom := r.readFlags(side, jvm), r.values[side.Container().String()]
	task := &s.Task[side]
	task.HeapMB, task.ContainerMB = jvm.Flags.MaxHeapMB, r.positive(side.Container().String())

	if r.version.Release().DerivesMemory && r.fault == nil {
		if jvm.DerivedContainer = task.ContainerMB == 0; jvm.DerivedContainer && (containerFrom != nil || r.ofJob) {
			task.ContainerMB = int(side.Container().Param().Default)
		}
		if jvm.FixedHeap = jvm.Flags.XmxMB > 0; !jvm.FixedHeap { // Hadoop's own -Xmx then comes last
			heapFrom = containerFrom
		}
		if jvm.DerivedContainer && jvm.FixedHeap {
			containerFrom = heapFrom
		}
		task.HeapMB = jvm.Flags.XmxMB // the only flag that Hadoop itself reads
		if jvm.Derive(r.version, side, &s); jvm.FixedHeap {
			task.HeapMB = jvm.Flags.MaxHeapMB
		}
		if p, mb := r.resourceRequest(side); mb > 0 {
			task.ContainerMB, containerFrom, jvm.ResourceKey = mb, p, strings.Clone(p.name)
		}
	}
	if task.HeapMB > 0 {
		r.set(side.Heap(), float64(task.HeapMB), heapFrom)
	}
	if task.ContainerMB > 0 {
		r.set(side.Container(), float64(task.ContainerMB), containerFrom)
	}
	if jvm.DerivedContainer && jvm.ResourceKey == "" { // its own key is not what the driver set
		r.conf.Launch.InCode &^= setting.Keys(side.Container())
	}
	if r.final[jvm.ResourceKey] {
		r.conf.Final.Add(side.Container())
	}
	jvm.Flags.XmxMB, jvm.Flags.MaxHeapMB = 0, 0 // the settings hold the heap
}

// readFlags reads the administrator's JVM flags and then the job's, as the JVM does. It
// returns the property that gives the heap.
func (r *resolver) readFlags(side setting.Side, jvm *memory.JVM) *property {
	adminKey := "mapreduce.admin." + side.String() + ".child.java.opts"
	own := cmp.Or(r.values[side.Heap().String()], r.values[setting.SharedOptsKey])
	ownFlags := r.checkedFlags(own)
	if own != nil {
		jvm.Key = strings.Clone(own.name)
	}
	jvm.Flags = setting.ParseJVMFlags(r.checkedFlags(r.values[adminKey]) + " " + ownFlags)
	ownOnly := setting.ParseJVMFlags(ownFlags)
	jvm.Flags.Others = ownOnly.Others                     // a new value would erase only these
	if own == nil && !r.version.Release().DerivesMemory { // Hadoop's own -Xmx200m follows the administrator's
		jvm.Flags.MaxHeapMB = 0
	}
	if jvm.FixedHeap = jvm.Flags.MaxHeapMB > 0; ownOnly.MaxHeapMB == 0 {
		return r.values[adminKey]
	}
	return own
}

// checkedFlags never quotes JVM flags, which may hold secrets.
func (r *resolver) checkedFlags(p *property) string {
	if p == nil {
		return ""
	}
	text, _ := r.text(p)
	flags := setting.ParseJVMFlags(text)
	switch hasXmx := strings.Contains(" "+text, " -Xmx"); {
	case hasXmx && flags.XmxMB <= 0 || max(flags.XmxMB, flags.MaxHeapMB) > math.MaxInt32:
		r.refuse(p, p.name+" has an -Xmx that is not a heap size", "write it like -Xmx820m")
		return ""
	case !hasXmx && !strings.HasPrefix(text, "-") && placeholder.MatchString(text):
		r.refuse(p, p.name+" holds a template's unfilled placeholder",
			"give the file as it is deployed, or write a value like -Xmx820m")
	}
	return text
}

// resourceRequest reads YARN's way to ask for a container, which may carry a unit: 2Gi.
func (r *resolver) resourceRequest(side setting.Side) (p *property, mb int) {
	prefix := "mapreduce." + side.String() + ".resource."
	if p = cmp.Or(r.values[prefix+"memory-mb"], r.values[prefix+"memory"]); p == nil {
		return nil, 0
	}
	text, _ := r.text(p)
	v, err := side.Container().Parse(text)
	if err != nil {
		r.refuseText(p, text, "2048")
		return nil, 0
	}
	return p, int(v)
}
