package model_test

import (
	"fmt"

	"spillway/model"
	"spillway/model/setting"
)

func Example() {
	job := &model.Job{
		Hadoop:   setting.Hadoop3,
		FittedAt: setting.Defaults(setting.Hadoop3),
		Maps:     []model.MapGroup{{Tasks: 1, Records: 21_000_000, Bytes: 2_100_000_000}},
		Costs:    model.DefaultCosts(),
		Hardware: model.Profiles()[0],
	}
	task := job.Predict(job.FittedAt).LargestMap()
	fmt.Println(task.Spills, "spills")
	for _, pass := range task.Plan {
		fmt.Printf("round %d: %d × %d files\n", pass.Round, pass.Times, pass.Width)
	}
	// Output:
	// 30 spills
	// round 1: 1 × 3 files
	// round 1: 2 × 10 files
	// round 2: 1 × 10 files
}
