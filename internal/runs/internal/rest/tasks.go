package rest

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"spillway/internal/runs"
	"spillway/model/setting"
)

// fetchTasks returns two parts for each finished or failed task, its attempts and its
// counters, and warns in job of a sample.
func (c Client) fetchTasks(ctx context.Context, s *server, job *runs.Run) ([]runs.Part, error) {
	list, err := s.reply(ctx, "tasks")
	if err != nil || list.Tasks == nil {
		return nil, err
	}
	var chosen, causes []taskInfo
	for _, side := range setting.Sides {
		total := [...]*int{&job.Maps, &job.Reducers}[side]
		listed := slices.DeleteFunc(slices.Clone(list.Tasks.Task), func(t taskInfo) bool {
			id, ok := runs.ParseTaskID(t.ID)
			return !ok || id.Side != side
		})
		if *total == runs.Unknown && len(list.Tasks.Task) > 0 {
			*total = len(listed)
		}
		// The server lists every task that a dying job gave up as failed. Those that ended it ended first.
		const enoughToTellWhy = 10
		died := slices.DeleteFunc(slices.Clone(listed), func(t taskInfo) bool {
			return t.State != failed || t.StartTime <= 0
		})
		slices.SortStableFunc(died, func(a, b taskInfo) int { return cmp.Compare(a.FinishTime, b.FinishTime) })
		causes = append(causes, died[:min(len(died), enoughToTellWhy)]...)
		finished := slices.DeleteFunc(listed, func(t taskInfo) bool { return t.State != succeeded })
		picked, longest := sample(finished, cmp.Or(c.MaxTasks, 500))
		if len(picked) < len(finished) {
			job.Unsampled[side] = unpickedTimes(finished, picked)
			job.Warn("the tasks are a sample: of %d %s, the %d longest and %d spread evenly over the rest by duration; "+
				"the job's .jhist file has them all",
				len(finished), side.Task()+"s", longest, len(picked)-longest)
		}
		chosen = append(chosen, picked...)
	}
	return c.fetchEach(ctx, s, append(chosen, causes...))
}

// sample picks at most n tasks. A tenth are the longest, which a recommendation must serve.
func sample(tasks []taskInfo, n int) (picked []taskInfo, longest int) {
	if len(tasks) <= n {
		return tasks, 0
	}
	slices.SortFunc(tasks, func(a, b taskInfo) int {
		return cmp.Or(cmp.Compare(b.FinishTime-b.StartTime, a.FinishTime-a.StartTime), cmp.Compare(a.ID, b.ID))
	})
	longest = max(n/10, 1)
	picked = slices.Clone(tasks[:longest])
	rest, strata := tasks[longest:], n-longest
	for i := range strata {
		picked = append(picked, rest[(2*i+1)*len(rest)/(2*strata)])
	}
	return picked, longest
}

// unpickedTimes returns the times of the tasks that were not picked. picked is in the order of all.
func unpickedTimes(all, picked []taskInfo) (left []runs.Task) {
	for _, t := range all {
		if len(picked) > 0 && t == picked[0] {
			picked = picked[1:]
		} else {
			left = append(left, runs.Task{StartMillis: t.StartTime, FinishMillis: t.FinishTime})
		}
	}
	return left
}

func (c Client) fetchEach(ctx context.Context, s *server, tasks []taskInfo) ([]runs.Part, error) {
	var (
		pieces = [...]string{"attempts", "counters"}
		parts  = make([]runs.Part, len(tasks)*len(pieces)) // each request fills its own
		mu     sync.Mutex
		done   int
	)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelRequests)
	for i, task := range tasks {
		group.Go(func() error {
			for j, piece := range pieces {
				rep, err := s.reply(ctx, "tasks", url.PathEscape(task.ID), piece)
				if err != nil {
					return err
				}
				part := &parts[i*len(pieces)+j]
				if *part, err = rep.part(s.String()); errors.Is(err, runs.ErrUnrelated) && task.State == failed {
					*part = runs.Part{Run: runs.New(s.String())} // the task had no attempt
				} else if err != nil {
					return err
				}
				part.ID = s.jobID
			}
			mu.Lock()
			defer mu.Unlock()
			if done++; c.Progress != nil {
				c.Progress(done, len(tasks))
			}
			return nil
		})
	}
	return parts, group.Wait()
}
