package present

import (
	"fmt"

	"spillway/internal/words"
	"spillway/model/memory"
	"spillway/model/setting"
)

// taken says, for each side, what the recommendation takes from the job's own code and why
// that is safe.
func (s Swept) taken() (lines []string) {
	for _, side := range setting.Sides {
		if guessed := s.Memory.Unknown() & s.Set.Keys & side.Memory(); guessed != 0 && s.Changed() != 0 {
			lines = append(lines, fmt.Sprintf("The input does not state the run's %s, "+
				"so nothing shows what yours takes from the %s.",
				guessed.First().NameIn(s.Job.Hadoop), side.Code()))
			continue
		}
		var parts []string
		heapMB, outsideMB := s.Guard.Taken(side, &s.Centre().Settings)
		if heapMB > 0 {
			parts = append(parts, fmt.Sprintf("%d MiB of heap", heapMB))
		}
		if outsideMB > 0 {
			parts = append(parts, fmt.Sprintf("%d MiB outside the heap", outsideMB))
		}
		if len(parts) > 0 && s.Changed()&(side.Memory()|side.Buffers()) != 0 {
			lines = append(lines,
				fmt.Sprintf("This takes %s from the %s. %s", words.List(parts), side.Code(), s.whySpare(side, heapMB)))
		}
	}
	if len(lines) == 0 && s.Changed() != 0 && s.Verdict.Tuned() {
		return []string{"This takes no memory from the job's own code."}
	}
	return lines
}

func (s Swept) whySpare(side setting.Side, takenHeapMB int) string {
	const share = "At most a quarter of the rest is taken."
	need, ranMB := s.Guard.Need(side), s.Memory.Run.Settings.Task[side].HeapMB
	switch {
	case takenHeapMB == 0 && s.Set.Keys.Has(side.Container()):
		return "You chose that container, and nothing shows that the code needs more."
	case need.Basis == memory.PeakCounters:
		return fmt.Sprintf("The %ss peaked at %d MiB, with a heap of %d MiB. %s", side.Task(), need.UsedMB, ranMB, share)
	case need.Basis == memory.Snapshots:
		return fmt.Sprintf("The %ss had committed at most %d of %d MiB when they ended. %s",
			side.Task(), need.UsedMB, ranMB, share)
	case need.Basis == memory.UsersWord:
		return fmt.Sprintf("It keeps the %d MiB that the scenario says it needs.", need.HeapMB)
	}
	return "No container that the job may have holds what it had."
}
