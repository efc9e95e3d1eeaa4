package main

import (
	"fmt"
	"slices"
	"strings"

	"spillway/cmd/spillway/internal/present"
	"spillway/model/setting"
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
