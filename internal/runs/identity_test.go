package runs_test

import (
	"testing"

	"spillway/internal/runs"
)

func TestDifferenceOfJobs(t *testing.T) {
	job := func(name string, conf runs.Conf, read, bytes int64) runs.Identity {
		run := runs.Run{Name: name, Conf: conf}
		run.Totals.Set(runs.MapInputRecords, read)
		run.Totals.Set(runs.MapOutputRecords, 100)
		run.Totals.Set(runs.MapOutputBytes, bytes)
		return run.Identity()
	}
	var none runs.Conf
	coded := runs.Conf{MapperClass: "M", ReducerClass: "R"}
	tests := []struct {
		a, b runs.Identity
		want string
	}{
		{job("etl 2024-03-01", coded, 100, 900), job("etl 2024-03-02", coded, 1, 9000), ""},
		{job("etl", coded, 100, 900), job("", none, 0, 1000), ""},
		{job("etl", runs.Conf{OfJob: true, Stage: "map.py"}, 100, 900), job("etl", none, 100, 900), ""},
		{job("etl", coded, 100, 900), job("etl", runs.Conf{OfJob: true}, 100, 900), "the mappers differ"},
		{job("etl", coded, 100, 900), job("etl", runs.Conf{MapperClass: "M"}, 100, 900), "the reducers differ"},
		{
			job("q7(Stage-1)", none, 100, 900), job("q7 (Stage-2)", none, 100, 900),
			`they are named "q# (Stage-1)" and "q# (Stage-2)"`,
		},
		{job("etl", coded, 100, 900), job("etl", none, 100, 1200), "their records are of different widths"},
		{
			job("etl", none, 100, 900), job("etl", none, 400, 900),
			"their mappers emit different numbers of records for each one read",
		},
	}
	for _, tt := range tests {
		if got := tt.a.Difference(tt.b); got != tt.want || (tt.b.Difference(tt.a) == "") != (got == "") {
			t.Errorf("%+v and %+v: %q, want %q", tt.a, tt.b, got, tt.want)
		}
	}
	if a, b := tests[0].a.Key(), tests[0].b.Key(); a != b {
		t.Errorf("one job has the keys %+v and %+v", a, b)
	}
}
