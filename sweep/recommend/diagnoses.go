package recommend

import (
	"cmp"
	"slices"
	"strings"

	"spillway/internal/units"
	"spillway/model"
	"spillway/model/memory"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/diagnose"
)

// A Diagnosis is something that is wrong with a job, with its cure and what that saves.
type Diagnosis struct {
	diagnose.Finding
	// Cure is nil where no settings that pass the gate are one.
	Cure *Suggestion
	// Saving is nil where the model cannot tell, as for any failure or risk.
	Saving *Saving
	// Recommended is set where a sweep's recommendation cures it too.
	Recommended bool
}

// A Saving is what a cure gains, alone, on the nearest settings to the current ones that are safe.
type Saving struct {
	// Timed is set where the job has a schedule. Only then do the seconds hold.
	Timed bool
	// AfterRisk is set where the current settings are not safe.
	AfterRisk bool
	Seconds   float64
	Interval  model.Interval // of the seconds
	// TimeShare is of the job's time, and MemoryShare of its memory-time.
	TimeShare, MemoryShare float64
	MBSeconds              float64
}

// SavesTime reports whether Share is of the job's time.
func (d *Diagnosis) SavesTime() bool {
	return d.Severity == diagnose.Slow && d.Saving != nil && d.Saving.Timed
}

// Share returns what the cure saves of the job's time or, for waste and where that is not known, of
// its memory-time. It is 0 for a cure without a price.
func (d *Diagnosis) Share() float64 {
	switch {
	case d.Saving == nil:
		return 0
	case d.SavesTime():
		return d.Saving.TimeShare
	}
	return d.Saving.MemoryShare
}

// Diagnose says what is wrong with a job under its current settings and the user's changes, gravest first
// and then by cost. It searches no grid.
func Diagnose(p sweep.Problem) []Diagnosis { return newGate(p.Unswept(), p.Set.Keys).diagnose() }

func (g *gate) diagnose() (all []Diagnosis) {
	for _, f := range diagnose.Dangers(g.Guard) {
		all = append(all, g.cureDanger(f))
	}
	if g.SafetyOnly {
		return all
	}
	from := g.Job.Predict(*cmp.Or(g.base, &g.Guard.Current))
	for _, f := range diagnose.Ailments(g.Guard, from) {
		if d := g.cureAilment(f, from); d != nil {
			all = append(all, *d)
		}
	}
	slices.SortStableFunc(all, func(a, b Diagnosis) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(b.Share(), a.Share()))
	})
	return all
}

// cures reports whether a recommendation does what the cure does. Being safe, it cures every danger.
// For an ailment, it must move each of the cure's settings the same way.
func (g *gate) cures(recommended *Suggestion, d *Diagnosis) bool {
	if recommended == nil || d.Cure == nil {
		return false
	}
	for k := range d.Cure.Settings.Diff(g.base).All() {
		if from := g.base.Get(k); (recommended.Settings.Get(k)-from)*(d.Cure.Settings.Get(k)-from) <= 0 {
			return false
		}
	}
	return recommended.Hazard == memory.Safe
}

// cureDanger gives a failure or a risk the safe base, which cures them all at once.
func (g *gate) cureDanger(f diagnose.Finding) Diagnosis {
	d := Diagnosis{Finding: f}
	switch {
	case f.Unsafe == 0:
	case g.base == nil:
		why := []string{"No settings that the job is allowed are sure to cure it."}
		for k := range (f.Unsafe & g.Guard.Final).All() {
			why = append(why, g.Guard.WhyLocked(k))
		}
		d.Remedy = strings.TrimSpace(strings.Join(append(why, f.Remedy), " "))
	case *g.base != g.Guard.Current:
		d.Cure = g.suggest(Cure, *g.base)
	}
	return d
}

// cureAilment returns nil if the cure saves too little to speak of.
func (g *gate) cureAilment(f diagnose.Finding, from *model.Prediction) *Diagnosis {
	d := &Diagnosis{Finding: f}
	if s := g.settingsFor(&f); s != nil {
		if d.Cure = g.suggest(Cure, *s); len(f.Axis.Values) > 0 {
			d.Cured = []*model.Prediction{d.Cure.Prediction}
		}
	} else if len(f.Axis.Values) > 0 {
		return nil
	}
	if len(d.Cured) > 0 {
		d.Saving = g.saving(from, &d.Finding)
	}
	const leastShare, leastMBSeconds = 0.1, 20 * units.GiB / units.MiB
	if s := d.Saving; s != nil && (d.Share() < leastShare ||
		d.SavesTime() && s.Seconds < noticeableSeconds || !d.SavesTime() && s.MBSeconds < leastMBSeconds) {
		return nil
	}
	if d.Cure != nil && d.Cure.Objection == NotObeyed {
		d.Remedy, d.Cure, d.Saving = d.Cure.Caveat, nil, nil
	}
	return d
}

// settingsFor returns the safe settings that best cure an ailment, or nil.
func (g *gate) settingsFor(f *diagnose.Finding) *setting.Settings {
	if g.base == nil {
		return nil
	}
	if f.Usual.Keys != 0 {
		if s, safe := g.Guard.Cure(f.Usual.Apply(*g.base), f.Usual.Keys|g.Set.Keys); safe {
			return &s
		}
	}
	if len(f.Axis.Values) == 0 {
		return nil
	}
	sp := *g.Space
	if sp.Objective = sweep.MemoryTime; f.Severity == diagnose.Slow && g.Job.Scheduled() {
		sp.Objective = sweep.JobTime
	}
	p := policy{Space: &sp, base: g.base, keepsJobTime: f.Severity == diagnose.Waste}
	if _, best := p.choose(sweep.Grid{f.Axis}.Points(*g.base)); best != nil {
		return &best.settings
	}
	return nil
}

func (g *gate) saving(from *model.Prediction, f *diagnose.Finding) *Saving {
	cured, seconds := f.Cured[0], from.JobSeconds
	s := &Saving{MBSeconds: from.MBSeconds - cured.MBSeconds, Timed: seconds > 0}
	s.AfterRisk = from.Settings != g.Guard.Current
	if s.MemoryShare = s.MBSeconds / max(1, from.MBSeconds); !s.Timed {
		return s
	}
	s.Seconds, s.TimeShare = seconds-cured.JobSeconds, 1-cured.JobSeconds/seconds
	s.Interval = model.Interval{Low: s.Seconds, High: s.Seconds}
	for _, p := range f.Cured {
		shares := g.Job.GainInterval(&from.Work, &p.Work, 1-p.JobSeconds/seconds)
		if s.Interval.Low = min(s.Interval.Low, shares.Low*seconds); !f.AtMost {
			s.Interval.High = max(s.Interval.High, shares.High*seconds)
		}
	}
	return s
}
