package archive_test

import (
	"context"
	"fmt"
	"log"

	"spillway/model"
	"spillway/scenarios/archive"
	"spillway/sweep"
)

func Example() {
	histories, err := archive.Read(context.Background(), sweep.Pool{}, "../testdata/recordings/job-sort", model.Hardware{})
	if err != nil {
		log.Fatal(err)
	}
	for _, job := range histories.Jobs {
		fmt.Printf("%d runs; the newest had %d reducers\n", job.Runs, job.Problem.Memory.Current.Reducers)
	}
	// Output: 2 runs; the newest had 4 reducers
}
