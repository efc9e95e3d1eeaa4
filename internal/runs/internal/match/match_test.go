package match_test

import (
	"fmt"

	"spillway/internal/runs/internal/match"
)

func Example() {
	table := match.Table[string]{match.All("shuffle", `fetcher`, `heap`), match.All("heap", `heap`)}
	for _, text := range []string{"fetcher: heap space", "heap space", "fetcher"} {
		fmt.Println(table.Find(text, "unknown"))
	}
	// Output:
	// shuffle
	// heap
	// unknown
}
