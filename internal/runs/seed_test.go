package runs_test

import "flag"

// Property tests repeat unless -rapid.seed says otherwise; 0 draws a new seed.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
