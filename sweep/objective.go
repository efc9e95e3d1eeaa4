package sweep

import (
	"fmt"
	"strings"

	"spillway/internal/units"
	"spillway/model"
)

// An Objective is what a sweep minimises.
type Objective uint8

// Auto is JobTime where the job has one, and MapTime elsewhere.
const (
	Auto Objective = iota
	MapTime
	JobTime
	MemoryTime
	Disk
)

var objectives = [...]struct{ name, noun string }{
	Auto:       {"auto", ""},
	MapTime:    {"map-time", "map time"},
	JobTime:    {"job-time", "job time"},
	MemoryTime: {"memory-time", "memory-time"},
	Disk:       {"disk", "local disk traffic"},
}

// ObjectiveNames lists what [ParseObjective] accepts.
func ObjectiveNames() (names []string) {
	for _, o := range objectives[MapTime:] {
		names = append(names, o.name)
	}
	return names
}

// ParseObjective is the inverse of [Objective.String].
func ParseObjective(name string) (Objective, error) {
	for o, info := range objectives {
		if strings.EqualFold(name, info.name) {
			return Objective(o), nil
		}
	}
	return Auto, fmt.Errorf("unknown objective %q; choose one of %s", name, strings.Join(ObjectiveNames(), ", "))
}

func (o Objective) String() string { return objectives[o].name }

// Noun names the cost in a sentence.
func (o Objective) Noun() string { return objectives[o].noun }

// Cost returns the objective's value, in seconds, MB-seconds or bytes. Each one includes what the maps'
// output costs downstream.
func (o Objective) Cost(s *model.Score) float64 {
	switch o {
	case JobTime:
		return s.JobSeconds
	case MemoryTime:
		return s.MBSeconds
	case Disk:
		return s.DiskBytes
	default:
		return s.MapSeconds + s.ShipSeconds
	}
}

// SeesMemory reports whether a larger container shows in the cost.
func (o Objective) SeesMemory() bool { return o == JobTime || o == MemoryTime }

// Format writes a cost with its unit.
func (o Objective) Format(cost float64) string {
	switch o {
	case MemoryTime:
		return units.FormatNumber(GiBHours(cost)) + " GiB-hours"
	case Disk:
		return units.FormatBytes(cost)
	default:
		return units.FormatSeconds(cost)
	}
}

// FormatBoth writes two costs that are compared. Two times share a unit, unless one is only a few of that.
func (o Objective) FormatBoth(a, b float64) (string, string) {
	unit, symbol := units.TimeUnit(max(a, b))
	if o == MemoryTime || o == Disk || min(a, b) < 2*unit {
		return o.Format(a), o.Format(b)
	}
	return units.FormatNumber(a/unit) + " " + symbol, units.FormatNumber(b/unit) + " " + symbol
}

// GiBHours converts memory-time to hours of a 1 GiB container.
func GiBHours(mbSeconds float64) float64 { return mbSeconds / 1024 / 3600 }

// Scope returns how much of a job the objective needs worked out.
func (o Objective) Scope() model.Scope {
	if o == MapTime {
		return model.MapsOnly
	}
	return model.WholeJob
}

// DefaultObjective returns what [Auto] stands for: job time wherever a clock or a cluster gives one.
func DefaultObjective(job *model.Job) Objective {
	if job.Scheduled() {
		return JobTime
	}
	return MapTime
}
