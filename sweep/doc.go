// Package sweep scores every configuration of a grid, exactly.
//
// A [Problem] is a job, what is known of its memory, an [Objective], and a [Grid] of
// [Axis] values, or none for the default grid. [Problem.Space] makes it ready to walk.
// A [Pool] then does the work:
//
//   - [Pool.Walk] finds the grid's true minimum and its Pareto front, and counts the points
//     rejected for each hazard. It shows a [Chooser] each safe point that it may want.
//   - [Pool.Surface] and [Pool.Slice] score axes around one point, for a chart.
//
// No result depends on the number of workers, and memory does not grow with the grid.
// The true minimum is seldom what to tell a person: package recommend chooses that.
package sweep
