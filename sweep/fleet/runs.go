package fleet

import (
	"slices"

	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// Sources says where a job's configuration has its settings from, as far as it tells.
type Sources struct{ OnCommandLine, InCode, Inherited setting.KeySet }

// A Run is what one run, or several that were launched alike, showed of their memory.
type Run struct {
	Name    string
	Facts   memory.Facts // the zero value where its configuration is lost
	Sources Sources
}

// Join adds a run to a list. One that was launched like another, and ended like it, raises that one's peaks.
func Join(runs []Run, run Run) []Run {
	i := slices.IndexFunc(runs, func(r Run) bool { return r.alike(&run) })
	if i < 0 {
		return append(runs, run)
	}
	for side, use := range run.Facts.Run.Usage {
		most := &runs[i].Facts.Run.Usage[side]
		most.PeakMB, most.CommittedMB = max(most.PeakMB, use.PeakMB), max(most.CommittedMB, use.CommittedMB)
		most.CommittedBoundMB = max(most.CommittedBoundMB, use.CommittedBoundMB)
		most.VirtualMB = max(most.VirtualMB, use.VirtualMB)
		most.GCShare = max(most.GCShare, use.GCShare)
	}
	return runs
}

func (r *Run) alike(other *Run) bool {
	a, b := &r.Facts, &other.Facts
	sameCause := func(f, g memory.Failure) bool { return f.Side == g.Side && f.Cause == g.Cause }
	return r.Sources == other.Sources && a.Launch == b.Launch && a.Run.Outcome == b.Run.Outcome &&
		a.Current.Sorts() == b.Current.Sorts() && a.Current.Diff(&b.Current)&^setting.Keys(setting.Reducers) == 0 &&
		slices.EqualFunc(a.Run.Failures, b.Run.Failures, sameCause)
}

// own returns the settings that the run keeps under other defaults. Without a telling source, a value that
// differs from today's default is its own. So it is with one set in code, since tools copy every setting that way.
func (r *Run) own(today *site) setting.KeySet {
	own := r.Sources.OnCommandLine | r.Facts.Current.Diff(&today.Settings)&(keys|setting.TaskMemory)&^r.Sources.Inherited
	for _, side := range setting.Sides {
		if jvm := &r.Facts.Launch.JVM[side]; jvm.HeapFollows(r.Facts.Hadoop) {
			own &^= setting.Keys(side.Heap())
		} else if jvm.DerivedContainer && jvm.ResourceKey == "" {
			own &^= setting.Keys(side.Container())
		}
	}
	return own
}

// member returns the run as one that inherits a site's defaults. The job may be nil.
func (r *Run) member(today *site, job *model.Job, weight float64) recommend.Member {
	if r.Facts.Hadoop == 0 { // it may inherit any container, and nothing shows what it can spare
		facts := memory.Facts{Hadoop: setting.Hadoop3, Current: today.Settings}
		facts.Run.Settings = today.Settings
		return recommend.Member{
			Problem: sweep.Problem{Name: r.Name, Job: &model.Job{Hadoop: facts.Hadoop}, Memory: facts},
			Under: func(defaults *setting.Settings) (setting.Settings, bool) {
				return today.Settings, !today.shrinks(defaults)
			},
		}
	}
	own, now := r.own(today), &r.Facts.Current
	// Without a model of its data, nothing shows how near a run is to a limit on spills or on local disk.
	limited := job == nil && now.Sorts() && (now.SpillLimit >= 0 || memory.LimitsDisk(now))
	if job == nil {
		job = &model.Job{Hadoop: r.Facts.Hadoop}
	}
	under := func(defaults *setting.Settings) (setting.Settings, bool) {
		facts, inherited := r.Facts, keys&^own
		spillsMore := float64(defaults.SortMB)*defaults.SpillPercent < float64(today.SortMB)*today.SpillPercent ||
			defaults.SortFactor < today.SortFactor
		allowed := !limited || !spillsMore
		for _, side := range setting.Sides {
			written, jvm := today.written(side, defaults), &facts.Launch.JVM[side]
			// A side's own key would overrule the shared one, with all its flags. A heap that
			// equals the default and has no telling source may or may not follow it.
			unsure := jvm.FixedHeap && !(own | r.Sources.Inherited).Has(side.Heap())
			allowed = allowed && (!written.Has(side.Heap()) || jvm.Key != setting.SharedOptsKey && !unsure)
			if !facts.Launch.SharedJVM && (side == setting.Map || now.Sorts()) {
				inherited |= written &^ own
			}
		}
		facts.Change(defaults.Only(inherited))
		return facts.Current, allowed
	}
	problem := sweep.Problem{Name: r.Name, Job: job, Memory: r.Facts, Objective: sweep.MemoryTime}
	problem.Memory.Current, _ = under(&today.Settings)
	problem.Memory.WithAllStages = true // each is a job of the cluster
	return recommend.Member{Problem: problem, Weight: weight, Under: under}
}
