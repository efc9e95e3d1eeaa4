package scenarios

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed examples/*.yaml
var examples embed.FS

// ExampleNames lists the built-in scenarios.
func ExampleNames() []string {
	files, _ := fs.Glob(examples, "examples/*.yaml") // the pattern is well formed
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".yaml")
	}
	return files
}

// Example returns the file of a built-in scenario.
func Example(name string) (text []byte, ok bool) {
	text, err := examples.ReadFile("examples/" + strings.ToLower(name) + ".yaml")
	return text, err == nil
}
