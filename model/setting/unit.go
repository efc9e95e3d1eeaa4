package setting

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"spillway/internal/units"
)

// A Unit says what a setting's number means, and so how it is read and written.
type Unit uint8

// The units of settings.
const (
	Count     Unit = iota
	Mebibytes      // whole MiB, which Hadoop calls MB
	HeapSize       // MiB, written as -Xmx
	ByteCount
	Fraction
	Switch
	CodecClass
)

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
		if v <= 0 {
			return "unset"
		}
		return units.FormatBytes(v)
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
		if v, err = units.ParseNumber(digits); percent {
			v = units.RoundTo(v/100, 12)
		}
		return v, err
	case HeapSize:
		if mb := ParseJVMFlags(text).MaxHeapMB; mb > 0 {
			return float64(mb), nil
		}
		if strings.HasPrefix(text, "-") { // JVM flags may hold secrets, so they are not quoted back
			return 0, errors.New("these JVM flags hold no heap size; write it like -Xmx820m")
		}
		const surelyBytes = 1 << 24 // no heap has so many MiB, and Cloudera Manager's API counts bytes
		if bytes, err := units.ParseNumber(text); err == nil && bytes >= surelyBytes {
			return math.Floor(bytes / units.MiB), nil
		}
		fallthrough
	case Mebibytes:
		v, err = units.ParseSize(text, units.MiB)
		v /= units.MiB
	case ByteCount:
		v, err = units.ParseSize(text, 1)
	case Count:
		v, err = units.ParseCount(text)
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
