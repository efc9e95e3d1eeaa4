package recommend_test

import (
	"context"
	"fmt"
	"log"

	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

func Example() {
	ctx := context.Background()
	sc, err := scenarios.Load(ctx, scenarios.Options{}, "terasort")
	if err != nil {
		log.Fatal(err)
	}
	problem := sc.Problem()
	problem.Objective = sweep.MapTime
	result, err := recommend.Settings(ctx, sweep.Pool{}, problem)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, result.Config.Properties, result.Config.ByHand)
	fmt.Println(result.Current.Spills, "spills become", result.Recommended.Spills)
	// Output:
	// change [mapreduce.task.io.sort.mb=700 mapreduce.map.sort.spill.percent=0.95] []
	// 8 spills become 1
}
