package sweep_test

import (
	"context"
	"fmt"
	"log"

	"spillway/scenarios"
	"spillway/sweep"
)

func Example() {
	ctx := context.Background()
	sc, err := scenarios.Load(ctx, scenarios.Options{}, "terasort")
	if err != nil {
		log.Fatal(err)
	}
	buffers, err := sweep.ParseAxis("buffer=100:2000:100")
	if err != nil {
		log.Fatal(err)
	}
	result, err := sweep.Pool{}.Recommend(ctx, sweep.Problem{Job: &sc.Job, Objective: sweep.MapTime, Grid: sweep.Grid{buffers}})
	if err != nil {
		log.Fatal(err)
	}
	for _, reason := range result.Reasons {
		fmt.Printf("%s=%g: %s\n", reason.Key, reason.To, reason.Why)
	}
	// Output:
	// mapreduce.task.io.sort.mb=900: 8 spills become 1, so the merge goes away
}
