package fleet

import (
	"cmp"
	"maps"
	"slices"

	"spillway/sweep/diagnose"
)

// usefulMBSeconds is what the job's runs consumed for their output.
func (o *Outcome) usefulMBSeconds() float64 { return o.MBSeconds - o.LostMBSeconds }

// savedByTuning returns what the new defaults and the job's own settings save together.
func (o *Outcome) savedByTuning() float64 { return max(0, o.SavedByDefaults()+o.SavedByOwn()) }

// Wasted returns what was lost, and what tuning and all the cures would save of the rest. Each saves
// its share of what the others leave. A smaller default container is a part of that cure, not another.
func (o *Outcome) Wasted() float64 {
	useful := max(1, o.usefulMBSeconds())
	tuned, left := max(0, 1-o.savedByTuning()/useful), 1.0
	for i := range o.Diagnoses {
		switch d := &o.Diagnoses[i]; {
		case d.Saving == nil:
		case d.Code == diagnose.OversizedContainer && o.After.Settings.Task != o.Before.Settings.Task:
			tuned = min(tuned, 1-d.MBSeconds/useful)
		default:
			left *= 1 - d.MBSeconds/useful
		}
	}
	return o.LostMBSeconds + o.usefulMBSeconds()*(1-tuned*left)
}

// A Fix is the one change that saves a job most.
type Fix struct {
	*Outcome
	Diagnosis *Diagnosis // nil where the change is the job's own settings
	MBSeconds float64
}

// Fixes lists each job's best fix, the largest saving first.
func (p *Plan) Fixes() (all []Fix) {
	for i := range p.Outcomes {
		o := &p.Outcomes[i]
		best := Fix{Outcome: o, MBSeconds: o.SavedByOwn()}
		for j := range o.Diagnoses {
			d := &o.Diagnoses[j]
			if saved := d.MBSeconds; saved > best.MBSeconds || best.MBSeconds <= 0 && best.Diagnosis == nil {
				best.Diagnosis, best.MBSeconds = d, saved
			}
		}
		if best.MBSeconds > 0 || best.Diagnosis != nil {
			all = append(all, best)
		}
	}
	slices.SortStableFunc(all, func(a, b Fix) int { return cmp.Compare(b.MBSeconds, a.MBSeconds) })
	return all
}

// A Use is what the jobs of one user, one queue or one diagnosis consumed and wasted.
type Use struct {
	Name                       string
	Jobs                       int // recurring ones
	MBSeconds, WastedMBSeconds float64
}

// uses adds up by name.
type uses map[string]Use

func (u uses) add(name string, mbSeconds, wasted float64) {
	was := u[name]
	u[name] = Use{name, was.Jobs + 1, was.MBSeconds + mbSeconds, was.WastedMBSeconds + wasted}
}

func (u uses) sorted() []Use {
	return slices.SortedFunc(maps.Values(u), func(a, b Use) int {
		return cmp.Or(cmp.Compare(b.WastedMBSeconds, a.WastedMBSeconds), cmp.Compare(b.MBSeconds, a.MBSeconds),
			cmp.Compare(a.Name, b.Name))
	})
}

// A Ledger says where a cluster's memory-time goes. Each list has the most waste first.
type Ledger struct {
	Total Use
	// Lost has the jobs with failed or killed attempts, and Untuned those that other settings would help.
	Lost, Untuned Use
	Users, Queues []Use
	// Codes has what each diagnosis wastes alone. A job may have several, so they can add up to more than the total.
	Codes []Use
}

// Ledger adds up the jobs' outcomes.
func (p *Plan) Ledger() Ledger {
	const total, lost, untuned = "total", "lost", "untuned"
	sums, users, queues, codes := uses{}, uses{}, uses{}, uses{}
	for i := range p.Outcomes {
		o := &p.Outcomes[i]
		used, wasted := o.MBSeconds, o.Wasted()
		sums.add(total, used, wasted)
		for name, part := range map[string]float64{lost: o.LostMBSeconds, untuned: o.savedByTuning()} {
			if part > 0 {
				sums.add(name, used, part)
			}
		}
		users.add(o.User, used, wasted)
		for queue, share := range o.QueueShares {
			queues.add(queue, share*used, share*wasted)
		}
		for j, d := range o.Diagnoses {
			if !slices.ContainsFunc(o.Diagnoses[:j], func(e Diagnosis) bool { return e.Code == d.Code }) {
				codes.add(d.Code, used, d.MBSeconds)
			}
		}
	}
	return Ledger{sums[total], sums[lost], sums[untuned], users.sorted(), queues.sorted(), codes.sorted()}
}
