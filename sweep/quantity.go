package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spillway/internal/report"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model"
)

// A Quantity is what a surface shows. The zero value is the objective's cost.
type Quantity struct {
	Name, Noun string
	Unit       report.Unit
	OfPaper    bool

	scope model.Scope
	of    func(*model.Evaluator) float64
}

// IsCost reports whether the quantity is the objective's cost.
func (q Quantity) IsCost() bool { return q.of == nil }

// value returns the quantity at an evaluator's last score, which had some cost.
func (q *Quantity) value(e *model.Evaluator, cost float64) float64 {
	if q.of == nil {
		return cost
	}
	return q.of(e)
}

// Format writes a value of a quantity other than the cost.
func (q Quantity) Format(v float64) string {
	switch q.Unit {
	case report.Seconds:
		return units.FormatSeconds(v)
	case report.Bytes:
		return units.FormatBytes(v)
	case report.Flag:
		return fmt.Sprint(v != 0)
	default:
		return units.FormatCount(v)
	}
}

// quantities lists what a surface can show. The paper's are worked out by its own formulas.
func quantities() []Quantity {
	all := []Quantity{
		{}, // the cost
		{
			"spills", "spills of the largest map", report.Count, false, model.MapsOnly,
			func(e *model.Evaluator) float64 { return float64(e.Score().Spills) },
		},
		{
			"merge-passes", "merge passes of the largest map", report.Count, false, model.MapsOnly,
			func(e *model.Evaluator) float64 { return float64(e.MergePasses()) },
		},
		{
			"spilled-records", "records spilled by maps", report.Records, false, model.MapsOnly,
			(*model.Evaluator).SpilledRecords,
		},
		{
			"disk", Disk.Noun(), report.Bytes, false, model.WholeJob,
			func(e *model.Evaluator) float64 { return e.Score().DiskBytes },
		},
	}
	for _, q := range report.Quantities {
		all = append(all, Quantity{
			q.Name, fmt.Sprintf("%s (%s, by the 2011 paper)", q.Name, q.Meaning), q.Unit, true, model.MapsOnly,
			func(e *model.Evaluator) float64 { return q.Of(new(e.ByPaper())) },
		})
	}
	return all
}

// QuantityNames lists what [ParseQuantity] takes.
func QuantityNames() (names []string) {
	for _, q := range quantities() {
		names = append(names, cmp.Or(q.Name, "cost"))
	}
	return names
}

// ParseQuantity finds a quantity by its name, in any letter case.
func ParseQuantity(name string) (Quantity, error) {
	names := QuantityNames()
	if i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(name, known) }); i >= 0 {
		return quantities()[i], nil
	}
	if near, ok := words.Closest(name, names); ok {
		return Quantity{}, fmt.Errorf("unknown quantity %q; did you mean %s?", name, near)
	}
	return Quantity{}, fmt.Errorf("unknown quantity %q; choose one of %s", name, strings.Join(names, ", "))
}
