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
	s.AtMost = true
	return s
}

// share is what diagnoses of one severity are ranked by.
func (s *Saving) share(severity Severity) float64 {
	switch {
	case s == nil:
		return 0
	case severity == Slow && s.Timed:
		return s.TimeShare
	}
	return s.MemoryShare
}

// trifling reports whether a saving is too small to speak of. One that is not known is not.
func (s *Saving) trifling(severity Severity, leastShare float64) bool {
	const leastSeconds, leastMBSeconds = 5, 20 * units.GiB / units.MiB
	if s == nil {
		return false
	}
	small := s.MBSeconds < leastMBSeconds
	if severity == Slow && s.Timed {
		small = s.Seconds < leastSeconds
	}
	return small || s.share(severity) < leastShare
}
