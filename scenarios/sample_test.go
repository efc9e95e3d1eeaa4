package scenarios_test

import (
	"math"
	"testing"

	"spillway/internal/runs"
	"spillway/internal/runs/runstest"
	"spillway/model/setting"
	"spillway/scenarios"
)

// A history server gives the counters of 500 maps, and the times of all.
func TestASampledJobHasTheTimesOfTheWhole(t *testing.T) {
	const maps, slots = 3000, 160
	whole := runstest.Job(maps, 20)
	var free [slots]int64
	var mapsEnd int64
	for i := range whole.MapTasks {
		task := &whole.MapTasks[i]
		delay := max(0, free[i%slots]-task.StartMillis)
		task.StartMillis, task.MapEndMillis, task.FinishMillis = task.StartMillis+delay, 0, task.FinishMillis+delay
		free[i%slots], mapsEnd = task.FinishMillis+1000, max(mapsEnd, task.FinishMillis)
	}
	for i := range whole.ReduceTasks {
		task := &whole.ReduceTasks[i]
		delay := mapsEnd - task.StartMillis
		for _, millis := range []*int64{&task.StartMillis, &task.ShuffleEndMillis, &task.SortEndMillis, &task.FinishMillis} {
			*millis += delay
		}
		whole.Finished = runs.EpochMillis(task.FinishMillis + 2000)
	}
	sampled := whole
	sampled.MapTasks = nil
	for i, task := range whole.MapTasks {
		if i%7 == 0 {
			sampled.MapTasks = append(sampled.MapTasks, task)
		} else {
			sampled.Unsampled[setting.Map] = append(sampled.Unsampled[setting.Map],
				runs.Task{StartMillis: task.StartMillis, FinishMillis: task.FinishMillis})
		}
	}
	times := func(run *runs.Run) (seconds [2]float64, cores float64) {
		sc, err := scenarios.Import(scenarios.Options{}, run)
		if err != nil {
			t.Fatal(err)
		}
		seconds[0] = sc.Job.Predict(sc.Memory.Current).JobSeconds
		if err := sc.Vary(scenarios.Variation{Nodes: 20}); err != nil {
			t.Fatal(err)
		}
		seconds[1] = sc.Job.Predict(sc.Memory.Current).JobSeconds
		return seconds, sc.Job.NodeCores()
	}
	got, gotCores := times(&sampled)
	want, wantCores := times(&whole)
	if math.Abs(gotCores/wantCores-1) > 0.1 {
		t.Errorf("a node has %g cores, and %g by the whole history", gotCores, wantCores)
	}
	if math.Abs(got[0]/want[0]-1) > 0.01 || math.Abs(got[1]/want[1]-1) > 0.05 {
		t.Errorf("on its own nodes and on half of them it takes %.0f s, and %.0f s by its whole history", got, want)
	}
}
