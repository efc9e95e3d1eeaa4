package model

import (
	"math"
	"testing"
)

// newJob returns equal maps under Hadoop 3's defaults, changed by the assignments.
func newJob(t testing.TB, tasks int, records, width float64, assignments ...string) *Job {
	t.Helper()
	return &Job{
		Hadoop:   Hadoop3,
		Ran:      with(t, Defaults(Hadoop3), assignments...),
		Maps:     []MapGroup{{Tasks: tasks, InputBytes: records * width, InputRecords: records, Records: records, Bytes: records * width}},
		Costs:    DefaultCosts(),
		Hardware: Profiles()[0],
	}
}

func with(t testing.TB, s Settings, assignments ...string) Settings {
	t.Helper()
	var o Overrides
	for _, a := range assignments {
		if err := o.Parse(a); err != nil {
			t.Fatal(err)
		}
	}
	return o.Apply(s)
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*math.Abs(want) }
