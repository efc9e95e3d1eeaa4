package model

import (
	"math"
	"testing"

	"spillway/model/setting"
)

// newJob returns equal maps under Hadoop 3's defaults, changed by the assignments.
func newJob(t testing.TB, tasks int, records, width float64, assignments ...string) *Job {
	t.Helper()
	return &Job{
		Hadoop:   setting.Hadoop3,
		FittedAt: with(t, setting.Defaults(setting.Hadoop3), assignments...),
		Maps: []MapGroup{{
			Tasks: tasks, InputBytes: records * width, InputRecords: records,
			Records: records, Bytes: records * width,
		}},
		Costs:    DefaultCosts(),
		Hardware: Profiles()[0],
	}
}

func with(t testing.TB, s setting.Settings, assignments ...string) setting.Settings {
	t.Helper()
	var o setting.Overrides
	for _, a := range assignments {
		if err := o.Parse(a); err != nil {
			t.Fatal(err)
		}
	}
	return o.Apply(s)
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*math.Abs(want) }
