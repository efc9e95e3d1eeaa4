package conf

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"spillway/internal/runs"
	"spillway/internal/units"
	"spillway/model/setting"
)

// placeholder matches what templates leave for a deployment tool to fill in.
var placeholder = regexp.MustCompile(`##\w+##|\{\{.*\}\}|@\w+@|%\w+%`)

// text returns a property's value, expanded and trimmed.
func (r *resolver) text(p *property) (string, bool) {
	text, ok := r.expand(p.value)
	if !ok {
		r.refuse(p, p.name+" refers to keys that lead back to it", "write the value itself")
	}
	return strings.TrimSpace(text), ok
}

// value reads a setting as Hadoop does, which is stricter than the command line.
func (r *resolver) value(p *property, k setting.Key) (float64, bool) {
	text, ok := r.text(p)
	if !ok {
		return 0, false
	}
	v, ok := parseValue(text, k)
	if !ok {
		example, err := k.Parse(text)
		if err != nil || variable.MatchString(p.value) {
			example = k.Param().Default
		}
		r.refuseText(p, text, k.Format(example))
	}
	return v, ok
}

// positive reads a whole number for which Hadoop takes 0 and below as unset.
func (r *resolver) positive(name string) int {
	p := r.values[name]
	if p == nil {
		return 0
	}
	text, expanded := r.text(p)
	v, ok := parseInteger(text)
	if expanded && (!ok || v > math.MaxInt32) {
		r.refuseText(p, text, "1024")
		return 0
	}
	return int(max(v, 0))
}

var (
	javaFloat   = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?[fFdD]?$`)
	javaInteger = regexp.MustCompile(`^(-?)0[xX]([[:xdigit:]]+)$`)
	blockSize   = regexp.MustCompile(`^\d+[kmgtKMGT]$`)
)

func parseValue(text string, k setting.Key) (float64, bool) {
	switch unit := k.Param().Unit; {
	case unit == setting.Switch: // Hadoop takes any other word for the default, which is off
		if strings.EqualFold(text, "true") {
			return 1, true
		}
		return 0, !placeholder.MatchString(text) && !variable.MatchString(text)
	case unit == setting.CodecClass:
		codec, err := setting.ParseCodec(text)
		return float64(codec), err == nil && className.MatchString(text)
	case unit == setting.Fraction:
		v, err := strconv.ParseFloat(strings.TrimRight(text, "fFdD"), 64)
		return v, err == nil && javaFloat.MatchString(text)
	case k == setting.BlockBytes && blockSize.MatchString(text):
		v, err := units.ParseSize(text, 1)
		return v, err == nil
	}
	v, ok := parseInteger(text)
	return float64(v), ok
}

func parseInteger(text string) (int64, bool) {
	base := 10
	if hex := javaInteger.FindStringSubmatch(text); hex != nil {
		text, base = hex[1]+hex[2], 16
	}
	v, err := strconv.ParseInt(text, base, 64)
	return v, err == nil
}

func (r *resolver) refuse(p *property, problem, remedy string) {
	r.fault = cmp.Or(r.fault, runs.Fault(p.file, problem, remedy).At(p.line))
}

// refuseText quotes the value as written, since what it expands to is another key's.
func (r *resolver) refuseText(p *property, expanded, example string) {
	stated := fmt.Sprintf("%s is %.60q", p.name, strings.TrimSpace(p.value))
	switch {
	case variable.MatchString(expanded):
		r.refuse(p, stated+", which refers to a key that has no value",
			"give the file that defines it too, or write a value like "+example)
	case placeholder.MatchString(expanded):
		r.refuse(p, stated+", a template's unfilled placeholder",
			"give the file as it is deployed, or write a value like "+example)
	default:
		r.refuse(p, stated+", which Hadoop cannot read", "write it like "+example)
	}
}

func (r *resolver) refuseRange(p *property, k setting.Key, err error) {
	if variable.MatchString(p.value) {
		r.refuse(p, p.name+" refers to a key whose value is out of range for it",
			"write a value like "+k.Format(k.Param().Default))
		return
	}
	problem, remedy, _ := strings.Cut(strings.Replace(err.Error(), k.String(), p.name, 1), "; ")
	r.refuse(p, problem, remedy)
}
