package historytest_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"spillway/model"
	"spillway/scenarios/runs/history/historytest"
	"spillway/scenarios/runs/load"
)

func Example() {
	dir, err := os.MkdirTemp("", "done")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	job := historytest.Job(100, 4)
	job.Conf.Settings.Set(model.SortMB, 256)
	job.Conf.Settings.Set(model.Combiner, 1)
	job.Conf.SetByJob.Add(model.SortMB)
	path, _ := historytest.Save(dir, &job, historytest.Binary, 200*model.KiB)

	if run, err := load.History(context.Background(), path); err == nil {
		settings := run.Conf.Settings.Values
		fmt.Println(len(run.MapTasks), settings.SortMB, settings.Combiner, run.Conf.SetByJob.Has(model.SortMB))
	}
	// Output: 100 256 true true
}
