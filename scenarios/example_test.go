package scenarios_test

import (
	"context"
	"fmt"
	"log"

	"spillway/scenarios"
)

func Example() {
	sc, err := scenarios.Load(context.Background(), scenarios.Options{}, "testdata/recordings/sort/run-a")
	if err != nil {
		log.Fatal(err)
	}
	settings := sc.Job.Ran
	for _, settings.SortMB = range []int{12, 100, 256} {
		p := sc.Job.Predict(settings)
		fmt.Printf("buffer %d: %d spills, %.0f records spilled\n", settings.SortMB, p.Spills, p.Map.Counters.SpilledRecords)
	}
	// Output:
	// buffer 12: 16 spills, 3245523 records spilled
	// buffer 100: 2 spills, 2684356 records spilled
	// buffer 256: 1 spills, 1342178 records spilled
}
