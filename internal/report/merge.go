package report

// numSpillsFirstPass is the paper's calcNumSpillsFirstPass: how many of n spills
// the first pass merges under factor f.
func numSpillsFirstPass(n, f int) int {
	switch {
	case n <= f:
		return n
	case (n-1)%(f-1) == 0:
		return f
	}
	return (n-1)%(f-1) + 1
}

// A MergePlan counts a merge in the paper's terms.
type MergePlan struct {
	NumSpillsFirstPass   int
	NumSpillsIntermMerge int // spills read by intermediate passes, each time that they are
	NumSpillsFinalMerge  int // files in the final pass
	NumMergePasses       int
	NumMergeRounds       int // levels of the merge tree
}

// planMerge counts the merge of n equal spills under factor f: in closed form up
// to f² spills, and by simulation beyond.
func planMerge(n, f int) MergePlan {
	if n <= f*f {
		return closedForm(n, f)
	}
	return simulate(n, f)
}

// closedForm holds for n ≤ f², where no spill is read by two intermediate passes.
// With p spills in the first pass,
//
//	interm = p + ⌊(n − p) ÷ f⌋ · f
//	final  = 1 + ⌊(n − p) ÷ f⌋ + (n − interm)
//	passes = 2 + ⌊(n − p) ÷ f⌋
func closedForm(n, f int) MergePlan {
	p := numSpillsFirstPass(n, f)
	switch {
	case n <= 1:
		return MergePlan{p, 0, n, 0, 0}
	case n <= f:
		return MergePlan{p, 0, n, 1, 1}
	}
	full := (n - p) / f
	interm := p + full*f
	return MergePlan{p, interm, 1 + full + (n - interm), 2 + full, 2}
}

// simulate merges the smallest files first. Each pass writes a file at least as
// large as the one before, so a first-in, first-out queue keeps them in order.
func simulate(n, f int) MergePlan {
	type files struct{ count, spills, round int }
	plan := MergePlan{NumSpillsFirstPass: numSpillsFirstPass(n, f), NumSpillsFinalMerge: min(n, f)}
	if n <= 1 {
		return plan
	}
	queue := []files{{count: n, spills: 1}}
	for left, width := n, plan.NumSpillsFirstPass; left > f; width = f {
		merged := files{count: 1}
		if width == f { // passes that take only the smallest files are all alike
			merged.count = max(1, min(queue[0].count/f, (left-f)/(f-1)))
		}
		for need := merged.count * width; need > 0; {
			taken := min(need, queue[0].count)
			merged.spills += taken * queue[0].spills / merged.count
			merged.round = max(merged.round, queue[0].round+1)
			need -= taken
			queue[0].count -= taken
			if queue[0].count == 0 {
				queue = queue[1:]
			}
		}
		queue = append(queue, merged)
		left -= merged.count * (width - 1)
		plan.NumSpillsIntermMerge += merged.count * merged.spills
		plan.NumMergePasses += merged.count
		plan.NumMergeRounds = max(plan.NumMergeRounds, merged.round)
	}
	plan.NumMergePasses++
	plan.NumMergeRounds++
	return plan
}
