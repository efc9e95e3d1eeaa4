package rig

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"spillway/model/units"
)

func ExampleDesign() {
	w, err := LookupWorkload("sort")
	if err != nil {
		log.Fatal(err)
	}
	for _, settings := range Design(w, 3, 1) {
		s := settings.Values
		fmt.Println(s.SortMB, s.SpillPercent, s.SortFactor)
	}
	// Output:
	// 14 0.79 8
	// 72 0.86 44
	// 160 0.61 13
}

func TestDesignsAreValidAndSpread(t *testing.T) {
	for _, w := range Workloads() {
		var factors []int
		for _, settings := range Design(w, 20, 1) {
			if err := w.Check(settings); err != nil {
				t.Errorf("%s: %v", w.Name, err)
			}
			factors = append(factors, settings.Values.SortFactor)
		}
		if lo, hi := slices.Min(factors), slices.Max(factors); lo < 3 || lo > 4 || hi < 84 || hi > 100 {
			t.Errorf("%s: factors span %d to %d, want the first and last strata of 3 to 100", w.Name, lo, hi)
		}
	}
}

func TestInputFollowsSeedAndScale(t *testing.T) {
	const scale = 0.001
	for _, w := range Workloads() {
		firstSplit := func(seed uint64) []byte {
			dir := filepath.Join(t.TempDir(), "input")
			if err := w.writeInput(dir, scale, seed); err != nil {
				t.Fatal(err)
			}
			data, err := os.ReadFile(splitPath(dir, 0))
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
		data := firstSplit(1)
		if !bytes.Equal(data, firstSplit(1)) || bytes.Equal(data, firstSplit(2)) {
			t.Errorf("%s: the input does not follow from the seed", w.Name)
		}
		const longestLine = 4096
		if over := float64(len(data)) - w.splitsMB[0]*scale*units.MiB; over < 0 || over > longestLine {
			t.Errorf("%s: the split is %.0f bytes over its size", w.Name, over)
		}
	}
}
