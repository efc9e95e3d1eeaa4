package model

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// LookupKey finds a setting by Hadoop's key, its old name, the report's name or
// its short name, in any letter case.
func LookupKey(name string) (Key, error) {
	name = strings.TrimSpace(name)
	var known []string
	for k := range AllKeys.All() {
		p := &params[k]
		for _, alias := range []string{p.Name, p.OldName, p.ReportName, p.Short} {
			if alias == "" {
				continue
			}
			if strings.EqualFold(name, alias) {
				return k, nil
			}
			known = append(known, alias)
		}
	}
	switch engine, _, _ := strings.Cut(strings.ToLower(name), "."); {
	case engine == "tez" || engine == "spark":
		return 0, fmt.Errorf("%s belongs to %s%s: this is not a MapReduce job, and the model does not apply to it",
			name, strings.ToUpper(engine[:1]), engine[1:])
	case strings.EqualFold(name, SharedOptsKey):
		return 0, fmt.Errorf("%s covers both kinds of task; give %s, %s or both", name, MapHeapMB, ReduceHeapMB)
	}
	if near, ok := Closest(name, known); ok {
		return 0, fmt.Errorf("unknown setting %q; did you mean %s?", name, near)
	}
	return 0, fmt.Errorf("unknown setting %q; `spillway settings` lists those that the model uses", name)
}

// Closest returns the choice that a misspelt or shortened word most likely stands for.
func Closest(word string, choices []string) (closest string, ok bool) {
	const longestWord = 200 // the distance takes quadratic time
	if len(word) > longestWord {
		return "", false
	}
	word = strings.ToLower(word)
	least := min(len(word)/3+2, 7)
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(choice))
		if strings.HasSuffix(choice, "."+word) {
			distance = 1
		}
		if distance < least {
			closest, least, ok = choice, distance, true
		}
	}
	return closest, ok
}

// Parse reads "KEY=VALUE" and stores the value.
func (o *Overrides) Parse(assignment string) error {
	name, text, ok := strings.Cut(assignment, "=")
	k, err := LookupKey(name)
	if err != nil {
		return err
	}
	if !ok {
		return fmt.Errorf("%s has no value; write it like %[1]s=%s", strings.TrimSpace(name), k.Format(params[k].Default))
	}
	return o.SetText(k, text)
}

// SetText stores a value as a person types it.
func (o *Overrides) SetText(k Key, text string) error {
	v, err := k.Parse(text)
	if err != nil {
		return err
	}
	o.Set(k, v)
	switch flags := ParseJVMFlags(text); {
	case flags.MaxHeapMB == 0 || !flags.Others:
	case k == MapHeapMB:
		o.MapFlags = flags
	case k == ReduceHeapMB:
		o.ReduceFlags = flags
	}
	return nil
}

// Parse reads a value as a person types it, and checks its range.
func (k Key) Parse(text string) (float64, error) {
	v, err := params[k].Unit.Parse(text)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", k, err)
	}
	return v, k.Check(v)
}

// Check refuses a value that Hadoop rejects or never finishes with.
func (k Key) Check(v float64) error {
	p := &params[k]
	if v >= p.Min && v <= p.Max {
		return nil
	}
	switch value := strconv.FormatFloat(v, 'f', -1, 64); {
	case p.Unit == Fraction && v > 1 && v <= 100:
		return fmt.Errorf("%s is %s, but it is a share of at most 1; write %g or %s%%", k, value, RoundTo(v/100, 9), value)
	case v > p.Max:
		return fmt.Errorf("%s is %s; Hadoop allows at most %.0f", k, value, p.Max)
	case p.belowMin != "":
		return fmt.Errorf("%s is %s: %s; use at least %g", k, value, p.belowMin, p.Min)
	case p.Min == aboveZero:
		return fmt.Errorf("%s is %s; it must be above 0", k, value)
	default:
		return fmt.Errorf("%s is %s; Hadoop needs at least %g", k, value, p.Min)
	}
}

// Format writes a value as Hadoop's configuration spells it.
func (k Key) Format(v float64) string {
	switch params[k].Unit {
	case Switch:
		return strconv.FormatBool(v != 0)
	case CodecClass:
		return codecs[int(v)].class
	case HeapSize:
		return fmt.Sprintf("-Xmx%.0fm", v)
	default:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
}

// Display writes a value for people: "128 MiB", "on", "snappy".
func (k Key) Display(v float64) string {
	switch params[k].Unit {
	case Switch:
		return [...]string{"off", "on"}[int(v)]
	case CodecClass:
		return Codec(v).String()
	case Mebibytes, HeapSize:
		return fmt.Sprintf("%.0f MiB", v)
	case ByteCount:
		if v == 0 {
			return "unset"
		}
		return FormatBytes(v)
	default:
		return k.Format(v)
	}
}

// Parse reads a value of this unit as a person types it.
func (u Unit) Parse(text string) (v float64, err error) {
	text = strings.TrimSpace(text)
	switch u {
	case Switch:
		return parseSwitch(text)
	case CodecClass:
		codec, err := ParseCodec(text)
		return float64(codec), err
	case Fraction:
		digits, percent := strings.CutSuffix(text, "%")
		if v, err = ParseNumber(digits); percent {
			v = RoundTo(v/100, 12)
		}
		return v, err
	case HeapSize:
		if mb := ParseJVMFlags(text).MaxHeapMB; mb > 0 {
			return float64(mb), nil
		}
		if strings.HasPrefix(text, "-") { // JVM flags may hold secrets, so they are not quoted back
			return 0, errors.New("these JVM flags hold no heap size; write it like -Xmx820m")
		}
		fallthrough
	case Mebibytes:
		v, err = ParseSize(text, MiB)
		v /= MiB
	case ByteCount:
		v, err = ParseSize(text, 1)
	case Count:
		v, err = ParseNumber(text)
	}
	if err == nil && v != math.Trunc(v) {
		err = fmt.Errorf("%q is not a whole number here; write it like %.0f", text, math.Ceil(v))
	}
	return v, err
}

func parseSwitch(text string) (float64, error) {
	switch strings.ToLower(text) {
	case "true", "on", "yes", "1":
		return 1, nil
	case "false", "off", "no", "0":
		return 0, nil
	}
	return 0, fmt.Errorf("%q is not a switch; write true or false", text)
}
