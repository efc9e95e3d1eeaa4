package check_test

import (
	"context"
	"fmt"
	"log"

	"spillway/internal/check"
	"spillway/internal/runs/load"
	"spillway/scenarios"
)

func ExampleFigures() {
	ctx := context.Background()
	sc, err := scenarios.Load(ctx, scenarios.Options{}, "../../scenarios/testdata/recordings/sort/run-a")
	if err != nil {
		log.Fatal(err)
	}
	other, err := load.Open(ctx, "../../scenarios/testdata/recordings/sort/run-b", load.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range check.Figures(&sc.Job, other.Run.Conf.Settings.Apply(sc.Memory.Current), other.Run) {
		if f.Unit == check.Records {
			fmt.Printf("%s: %.0f, was %.0f\n", f.Name, f.Predicted, f.Observed)
		}
	}
	// Output:
	// MAP_OUTPUT_RECORDS: 1342178, was 1342178
	// map SPILLED_RECORDS: 2684356, was 2684356
	// reduce SPILLED_RECORDS: 1342178, was 1342178
}
