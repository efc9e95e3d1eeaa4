// Package sweep tries every configuration of a grid and recommends one.
//
// State a [Problem]: a job, an [Objective], and a [Grid] of [Axis] values, or none
// for the default grid. A [Pool] then does the work, in one of these ways:
//
//   - [Pool.Search] finds the grid's true minimum and its Pareto front, and counts
//     the points rejected for each hazard.
//   - [Pool.Recommend] searches, and then chooses what to tell a person: the least
//     change that is safe, is as good as the best within the model's error, and
//     keeps its gain when the data grows. Its [Result] carries the reasons.
//   - [Pool.Surface] evaluates two axes around a recommendation, for a chart.
//
// No result depends on the number of workers, and memory does not grow with the
// grid. Package fleet chooses one configuration for many jobs.
package sweep
