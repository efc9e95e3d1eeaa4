package scenarios_test

import (
	"context"
	"fmt"
	"log"

	"spillway/model/setting"
	"spillway/scenarios"
)

func Example() {
	sc, err := scenarios.Load(context.Background(), scenarios.Options{}, "testdata/recordings/sort/run-a")
	if err != nil {
		log.Fatal(err)
	}
	for _, mb := range []float64{12, 100, 256, 2000} {
		var changes setting.Overrides
		changes.Set(setting.SortMB, mb)
		p, err := sc.Predict(changes)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("buffer %g: %d spills, %.0f records spilled, %s\n",
			mb, p.Spills, p.Map.Counters.SpilledRecords, p.Hazard.Code())
	}
	// Output:
	// buffer 12: 16 spills, 3245523 records spilled, safe
	// buffer 100: 2 spills, 2684356 records spilled, safe
	// buffer 256: 1 spills, 1342178 records spilled, mapper_starved
	// buffer 2000: 1 spills, 1342178 records spilled, buffer_exceeds_heap
}
