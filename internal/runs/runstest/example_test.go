package runstest_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"spillway/internal/runs/load"
	"spillway/internal/runs/runstest"
	"spillway/internal/units"
	"spillway/model/setting"
)

func Example() {
	dir, err := os.MkdirTemp("", "done")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	job := runstest.Job(100, 4)
	job.Conf.Settings.Set(setting.SortMB, 256)
	job.Conf.Settings.Set(setting.Combiner, 1)
	job.Conf.SetByJob.Add(setting.SortMB)
	path, _ := runstest.Save(dir, &job, runstest.Binary, 200*units.KiB)

	if run, err := load.History(context.Background(), path); err == nil {
		settings := run.Conf.Settings.Values
		fmt.Println(len(run.MapTasks), settings.SortMB, settings.Combiner, run.Conf.SetByJob.Has(setting.SortMB))
	}
	// Output: 100 256 true true
}
