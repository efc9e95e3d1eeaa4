package model

import (
	"fmt"
	"strings"

	"spillway/internal/units"
)

// Hardware is the disk and network that one task sees, after sharing them with
// the other tasks on its node.
type Hardware struct {
	Name                  string
	DiskBytesPerSecond    float64
	SeekSeconds           float64
	NetworkBytesPerSecond float64
}

// Profiles returns the named kinds of hardware. The first is the default,
// because a node with memory to spare keeps fresh spills in its page cache.
func Profiles() []Hardware {
	return []Hardware{
		{"cached", 2 * units.GiB, 0, 120 * units.MiB},
		{"ssd", 250 * units.MiB, 0.2 * millisecond, 120 * units.MiB},
		{"hdd", 100 * units.MiB, 8 * millisecond, 60 * units.MiB},
		{"shared-hdd", 12 * units.MiB, 50 * millisecond, 10 * units.MiB},
	}
}

// LookupProfile finds one of [Profiles] by name.
func LookupProfile(name string) (Hardware, error) {
	var names []string
	for _, h := range Profiles() {
		if strings.EqualFold(h.Name, strings.TrimSpace(name)) {
			return h, nil
		}
		names = append(names, h.Name)
	}
	return Hardware{}, fmt.Errorf("unknown hardware %q; choose one of %s", name, strings.Join(names, ", "))
}
