package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"spillway/cmd/spillway/internal/present"
	"spillway/model/setting"
	"spillway/sweep"
	"spillway/sweep/diagnose"
	"spillway/sweep/recommend"
)

// The bounds of --across, which keep its chart readable.
const mostRanges, mostValues = 2, 8

// parseRanges reads each KEY=a,b,c, and returns a variant for each value or pair of values.
func parseRanges(specs []string) (ranges []present.Range, variants []string, err error) {
	variants = []string{""}
	for _, spec := range specs {
		key, list, _ := strings.Cut(spec, "=")
		rg := present.Range{Key: strings.ToLower(strings.TrimSpace(key))}
		if k, err := setting.LookupKey(rg.Key); err == nil {
			rg.Key = k.String()
		}
		for value := range strings.SplitSeq(list, ",") {
			if value = strings.TrimSpace(value); value != "" && !slices.Contains(rg.Values, value) {
				rg.Values = append(rg.Values, value)
			}
		}
		if len(rg.Values) < 2 || len(rg.Values) > mostValues || len(ranges) == mostRanges ||
			len(ranges) > 0 && ranges[0].Key == rg.Key {
			return nil, nil, usageError{fmt.Errorf("--across takes one or two different keys with 2 to %d values each, "+
				"as in nodes=5,10,20; it was given %q", mostValues, spec)}
		}
		var crossed []string
		for _, before := range variants {
			for _, value := range rg.Values {
				crossed = append(crossed, strings.TrimPrefix(before+", "+rg.Key+"="+value, ", "))
			}
		}
		ranges, variants = append(ranges, rg), crossed
	}
	return ranges, variants, nil
}

// withMoreReducers tunes a job again with the reducers that a diagnosis asks for, or returns nil. Tuning leaves
// their number alone, since that changes the job's output, and so it would understate what more nodes can do.
func withMoreReducers(
	ctx context.Context, pool sweep.Pool, r *recommend.Result,
) (*recommend.Choice, error) {
	i := slices.IndexFunc(r.Diagnoses, func(d diagnose.Diagnosis) bool {
		return d.Changes.Keys.Has(setting.Reducers) && d.SavesTime()
	})
	if i < 0 || (r.Grid.Keys() | r.Set.Keys).Has(setting.Reducers) {
		return nil, nil
	}
	problem := r.Problem
	if problem.Set.Merge(r.Diagnoses[i].Changes); !r.OwnGrid {
		problem.Grid = nil
	}
	again, err := recommend.Settings(ctx, pool, problem)
	if err != nil {
		return nil, err
	}
	return again.Recommended, nil
}
