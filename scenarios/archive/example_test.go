package archive_test

import (
	"context"
	"fmt"
	"log"

	"spillway/scenarios/archive"
)

func Example() {
	var histories archive.Archive
	paths, err := histories.Find("../testdata/recordings/job-sort")
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range paths {
		histories.Add(context.Background(), path)
	}
	for _, job := range histories.Jobs() {
		fmt.Printf("%d runs; the newest had %d reducers\n", job.Runs, job.Newest.Reducers)
	}
	// Output: 2 runs; the newest had 4 reducers
}
