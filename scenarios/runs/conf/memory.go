package conf

import (
	"cmp"
	"math"
	"strings"

	"spillway/model"
	"spillway/scenarios/runs"
)

// A side names the memory keys of maps or of reducers.
type side struct {
	container, heap       model.Key
	adminKey, resourceKey string
}

var (
	mapSide = side{model.MapContainerMB, model.MapHeapMB,
		"mapreduce.admin.map.child.java.opts", "mapreduce.map.resource.memory-mb"}
	reduceSide = side{model.ReduceContainerMB, model.ReduceHeapMB,
		"mapreduce.admin.reduce.child.java.opts", "mapreduce.reduce.resource.memory-mb"}
)

// readMemory follows JobConf. In Hadoop 3, with r the heap ratio, a missing
// heap is ⌈container × r⌉ and a missing container is ⌈heap / r⌉.
func (r *resolver) readMemory(s side, jvm *runs.JVM) {
	heap, heapFrom := r.readHeap(s, jvm)
	container, containerFrom := r.positive(s.container.String()), r.values[s.container.String()]

	if r.version == model.Hadoop3 && r.fault == nil {
		settings := r.conf.Settings.Apply(model.Defaults(r.version))
		switch {
		case container > 0:
		case heap > 0:
			container = settings.ContainerFor(heap)
		case containerFrom != nil || r.ofJob:
			container = int(s.container.Param().Default)
		}
		if heap == 0 {
			heap, heapFrom = settings.HeapIn(container), containerFrom
		}
		if request := r.resourceRequest(s); request > 0 {
			container, containerFrom = request, r.values[s.resourceKey]
		}
	}
	if heap > 0 {
		r.set(s.heap, float64(heap), heapFrom)
	}
	if container > 0 {
		r.set(s.container, float64(container), containerFrom)
	}
}

// readHeap returns the last -Xmx of the administrator's flags and the job's, or 0.
func (r *resolver) readHeap(s side, jvm *runs.JVM) (mb int, from *property) {
	if from = cmp.Or(r.values[s.heap.String()], r.values[model.SharedOptsKey]); from != nil {
		jvm.Key = from.name
		flags := r.readFlags(from)
		mb, jvm.OtherFlags, jvm.InitialHeapMB, jvm.YoungMB = flags.MaxHeapMB, flags.Others, flags.InitialHeapMB, flags.YoungMB
	}
	// Without flags of the job's, Hadoop 2 appends its own -Xmx200m to the administrator's.
	if admin := r.values[s.adminKey]; mb == 0 && admin != nil && (from != nil || r.version == model.Hadoop3) {
		flags := r.readFlags(admin)
		mb, from = flags.MaxHeapMB, admin
		jvm.InitialHeapMB, jvm.YoungMB = cmp.Or(jvm.InitialHeapMB, flags.InitialHeapMB), cmp.Or(jvm.YoungMB, flags.YoungMB)
	}
	jvm.HasMaxHeap = mb > 0
	return mb, from
}

// readFlags never quotes JVM flags, which may hold secrets.
func (r *resolver) readFlags(p *property) model.JVMFlags {
	text, _ := r.text(p)
	var heapFlag string
	for flag := range strings.FieldsSeq(text) {
		if strings.HasPrefix(flag, "-Xmx") {
			heapFlag = flag
		}
	}
	switch heapMB := model.ParseJVMFlags(heapFlag).MaxHeapMB; {
	case heapFlag != "" && (heapMB <= 0 || heapMB > math.MaxInt32):
		r.refuse(p, p.name+" has an -Xmx that is not a heap size", "write it like -Xmx820m")
		return model.JVMFlags{}
	case heapFlag == "" && !strings.HasPrefix(text, "-") && placeholder.MatchString(text):
		r.refuse(p, p.name+" holds a template's unfilled placeholder", "give the file as it is deployed, or write a value like -Xmx820m")
	}
	return model.ParseJVMFlags(text)
}

// resourceRequest reads YARN's way to ask for a container, which may carry a unit: 2Gi.
func (r *resolver) resourceRequest(s side) (mb int) {
	p := r.values[s.resourceKey]
	if p == nil {
		return 0
	}
	text, _ := r.text(p)
	v, err := s.container.Parse(text)
	if err != nil {
		r.refuseText(p, text, "2048")
		return 0
	}
	return int(v)
}
