package report

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"
)

// The report's worked example.
func Example_planMerge() {
	fmt.Printf("%+v\n", planMerge(30, 10))
	// Output:
	// {NumSpillsFirstPass:3 NumSpillsIntermMerge:23 NumSpillsFinalMerge:10 NumMergePasses:4 NumMergeRounds:2}
}

func TestPlanMerge(t *testing.T) {
	for n, want := range map[int]MergePlan{
		1: {1, 0, 1, 0, 0}, 10: {10, 0, 10, 1, 1}, 11: {2, 2, 10, 2, 2}, 100: {10, 100, 10, 11, 2},
		200: {2, 312, 10, 23, 3}, 1000: {10, 2000, 10, 111, 3},
	} {
		if got := planMerge(n, 10); got != want {
			t.Errorf("%d spills: %+v, want %+v", n, got, want)
		}
	}
}

func TestClosedFormsAgreeWithSimulation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.IntRange(2, 200).Draw(t, "factor")
		n := rapid.IntRange(1, f*f).Draw(t, "spills")
		if closed, simulated := closedForm(n, f), simulate(n, f); closed != simulated {
			t.Fatalf("closed form %+v, simulation %+v", closed, simulated)
		}
	})
}

func TestFaultsAreKept(t *testing.T) {
	in := Inputs{
		PSortMB: 100, PSpillPerc: 0.8, PSortRecPerc: 0.05, PSortFactor: 2, PNumSpillsForComb: 3,
		PNumReducers: 1, PUseCombine: true,
		SCombineSizeSel: 0.5, SCombinePairsSel: 0.5, SIntermCompressRatio: 1, CLocalIOCost: 1,
	}
	const buffered = 262144
	task := func(pairs float64) MapTask {
		in.OutMapPairs, in.OutMapSize = pairs, 100*pairs
		return in.MapTask()
	}
	if one := task(buffered); one.NumSpills != 1 || one.NumRecsSpilled != 0.75*buffered ||
		math.Abs(one.IOCostMap()-3*one.SpillFileSize) > 1e-6 {
		t.Errorf("one spill should still pay for a merge: %+v", one)
	}
	if two := task(buffered + 1); two.IntermDataPairs != buffered {
		t.Errorf("the last spill should count as full: %+v", two)
	}
	if five := task(5 * buffered); five.UseCombInMerge {
		t.Errorf("the final pass's width should decide on combining: %+v", five)
	}
}
