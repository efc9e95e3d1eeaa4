package diagnose

import (
	"spillway/model"
	"spillway/model/units"
)

// A Saving is what a cure gains, alone, on the current settings.
type Saving struct {
	// Timed is set where the job has a schedule. Only then do the seconds hold.
	Timed    bool
	Seconds  float64
	Interval model.Interval // of the seconds
	// TimeShare is of the job's time, and MemoryShare of its memory-time.
	TimeShare, MemoryShare float64
	MBSeconds              float64
	// AtMost is set where the cure is an ideal that a real change may only come near.
	AtMost bool
}

func (e *exam) saving(cured *model.Prediction) *Saving {
	s := &Saving{MBSeconds: e.today.MBSeconds - cured.MBSeconds, Timed: e.today.JobSeconds > 0}
	if s.MemoryShare = s.MBSeconds / max(1, e.today.MBSeconds); s.Timed {
		seconds := e.today.JobSeconds
		s.Seconds = seconds - cured.JobSeconds
		s.TimeShare = s.Seconds / seconds
		shares := e.Job.GainInterval(&e.today.Work, &cured.Work, s.TimeShare)
		s.Interval = model.Interval{Low: shares.Low * seconds, High: shares.High * seconds}
	}
	return s
}

func (e *exam) savingAtMost(ideal *model.Prediction) *Saving {
	s := e.saving(ideal)
	s.AtMost, s.Interval.High = true, s.Seconds
	return s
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

// SavesTime reports whether Share is of the job's time.
func (d *Diagnosis) SavesTime() bool { return d.Severity == Slow && d.Saving != nil && d.Saving.Timed }

// trifling reports whether a saving is too small to speak of. One that is not known is not.
func (d *Diagnosis) trifling(leastShare float64) bool {
	const leastSeconds, leastMBSeconds = 5, 20 * units.GiB / units.MiB
	if d.Saving == nil {
		return false
	}
	small := d.Saving.MBSeconds < leastMBSeconds
	if d.SavesTime() {
		small = d.Saving.Seconds < leastSeconds
	}
	return small || d.Share() < leastShare
}
