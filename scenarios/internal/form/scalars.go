package form

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"spillway/internal/units"
	"spillway/model/setting"
)

// Scalar is a single value. It is left out where format returns "".
func Scalar(parse func(text string) error, format func() string) Value {
	read := func(r *Reader, n *yaml.Node) {
		if n.Kind != yaml.ScalarNode {
			r.Failf(n, "%s must be a single value", r.key)
		} else if err := parse(n.Value); err != nil && strings.Contains(err.Error(), r.key) {
			r.Failf(n, "%v", err)
		} else if err != nil {
			r.Failf(n, "%s: %v", r.key, err)
		}
	}
	write := func() *yaml.Node {
		if text := format(); text != "" {
			return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
		}
		return nil
	}
	return Value{Read: read, Write: write}
}

// Text is any text. It is quoted where YAML would take it for something else.
func Text(s *string) Value {
	v := Scalar(func(text string) error { *s = text; return nil }, nil)
	v.Write = func() *yaml.Node {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(*s, "?")}
	}
	return v.WrittenIf(*s != "")
}

// Flag is true or false, and written only when true.
func Flag(b *bool) Value {
	parse := func(text string) error {
		v, err := setting.Switch.Parse(text)
		*b = v != 0
		return err
	}
	return Scalar(parse, func() string { return "true" }).WrittenIf(*b)
}

// Choice is one of the names, held as its index.
func Choice[T ~uint8 | ~int](v *T, names []string) Value {
	parse := func(text string) error {
		i := slices.Index(names, strings.ToLower(text))
		if i < 0 || text == "" {
			return fmt.Errorf("%q is not one of %s", text, strings.Trim(strings.Join(names, ", "), ", "))
		}
		*v = T(i)
		return nil
	}
	return Scalar(parse, func() string { return names[*v] })
}

// A Quantity is a kind of number: how it is spelt, and its range.
type Quantity struct {
	parse       func(text string) (float64, error)
	format      func(v float64) string
	least, most float64
}

// Between returns a plain number in a range. A percentage is accepted too.
func Between(least, most float64) Quantity {
	return Quantity{setting.Fraction.Parse, plain, least, most}
}

// Whole returns a whole number in a range.
func Whole(least, most float64) Quantity { return Quantity{setting.Count.Parse, plain, least, most} }

// Count returns a number of things, which may be a mean.
func Count(least, most float64) Quantity { return Quantity{units.ParseCount, plain, least, most} }

// Seconds returns a time, with or without a unit. It is written to six digits.
func Seconds(least, most float64) Quantity {
	return Quantity{units.ParseSeconds, plain, least, most}.In(1)
}

// Size returns a number of bytes, with or without a unit.
func Size(least, most float64) Quantity {
	parse := func(text string) (float64, error) { return units.ParseSize(text, 1) }
	format := func(bytes float64) string {
		if math.Mod(bytes, units.MiB) == 0 {
			return plain(bytes/units.MiB) + " MiB"
		}
		return plain(bytes)
	}
	return Quantity{parse, format, least, most}
}

// Memory returns a whole number of MiB, with or without a unit.
func Memory() Quantity {
	return Quantity{setting.Mebibytes.Parse, func(mb float64) string { return plain(mb) + " MiB" }, 0, 1 << 42}
}

// In returns the quantity written in a unit, to six digits.
func (q Quantity) In(unit float64) Quantity {
	parse := func(text string) (float64, error) {
		v, err := q.parse(text)
		return v * unit, err
	}
	return Quantity{
		parse, func(v float64) string { return q.format(units.RoundTo(v/unit, 6)) },
		q.least * unit, q.most * unit,
	}
}

func plain(v float64) string {
	if v != 0 && (math.Abs(v) < 1e-6 || math.Abs(v) > 1e18) {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// Number is a quantity that is written unless it is 0.
func Number[T int | float64](v *T, q Quantity) Value { return Always(v, q).WrittenIf(*v != 0) }

// Always is a quantity that is written even if it is 0.
func Always[T int | float64](v *T, q Quantity) Value {
	parse := func(text string) error {
		x, err := q.parse(text)
		switch {
		case err != nil:
			return err
		case x < q.least:
			return fmt.Errorf("%s is too small; the least is %s", text, q.format(q.least))
		case x > q.most:
			return fmt.Errorf("%s is too large; the most is %s", text, q.format(q.most))
		}
		*v = T(x)
		return nil
	}
	return Scalar(parse, func() string { return q.format(float64(*v)) })
}
