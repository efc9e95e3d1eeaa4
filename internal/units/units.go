// Package units reads and writes sizes, counts, times and shares as people do.
package units

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Sizes are binary throughout, as they are in Hadoop and the JVM.
const (
	KiB = 1 << 10
	MiB = 1 << 20
	GiB = 1 << 30
	TiB = 1 << 40
)

var (
	plainNumber   = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	groupedNumber = regexp.MustCompile(`^[1-9]\d{0,2}([,_ ']\d{3})+(\.\d+)?$`)
	dottedNumber  = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3}){2,}$`)
	// Nobody ends three decimals with a zero, but many countries write a thousand so.
	mayBeThousands = regexp.MustCompile(`^[1-9]\d{0,2}\.\d\d0$`)
	timeUnit       = regexp.MustCompile(
		`(?i)[\s,]*(?:(ms)|(h)(?:ou)?(?:rs?)?|(m)(?:in(?:ute)?s?)?|(s)(?:ec(?:ond)?s?)?)[\s,]*`)
	decimalComma = regexp.MustCompile(`^\d+,\d+$`)
	sizeWithUnit = regexp.MustCompile(`(?i)^(.*?)\s*(?:([kmgtp])i?b?|(b|bytes))$`)
)

// ParseNumber reads a finite number as people type it: 1234.5, 1,234,567 or 0,8.
// A comma before exactly three digits separates thousands.
func ParseNumber(text string) (float64, error) {
	digits := strings.TrimSpace(text)
	switch {
	case groupedNumber.MatchString(digits):
		digits = strings.NewReplacer(",", "", "_", "", " ", "", "'", "").Replace(digits)
	case dottedNumber.MatchString(digits):
		digits = strings.ReplaceAll(digits, ".", "")
	case decimalComma.MatchString(digits):
		digits = strings.Replace(digits, ",", ".", 1)
	}
	v, err := strconv.ParseFloat(digits, 64)
	if err != nil || !plainNumber.MatchString(digits) {
		return 0, fmt.Errorf("%q is not a number; write it like 1200 or 0.8", text)
	}
	return v, nil
}

// ParseCount is [ParseNumber] for a number of things, where 3.000 may mean 3 or 3000.
func ParseCount(text string) (float64, error) {
	if digits := strings.TrimSpace(text); mayBeThousands.MatchString(digits) {
		return 0, fmt.Errorf("the point in %q could mark decimals or thousands; write it like %s or %s", text,
			strings.TrimSuffix(strings.TrimRight(digits, "0"), "."), strings.ReplaceAll(digits, ".", ""))
	}
	return ParseNumber(text)
}

// ParseSeconds reads a time such as 95.5, 95.5s, 3m, or "1mins, 35sec" as the history server writes it.
func ParseSeconds(text string) (float64, error) {
	if v, err := ParseNumber(text); err == nil {
		return v, nil
	}
	compact := timeUnit.ReplaceAllString(strings.TrimSpace(text), "$1$2$3$4")
	d, err := time.ParseDuration(strings.ToLower(compact))
	if err != nil {
		return 0, fmt.Errorf("%q is not a time; write it like 95, 95.5s, 3m or 1h30m", text)
	}
	return d.Seconds(), nil
}

// ParseSize reads a size such as 512m, 1.5 GB or 64MiB and returns its bytes.
// Every suffix is binary. A bare number counts units of bareBytes.
func ParseSize(text string, bareBytes float64) (float64, error) {
	digits, unit := strings.TrimSpace(text), bareBytes
	if mayBeThousands.MatchString(digits) {
		return ParseCount(text)
	}
	if m := sizeWithUnit.FindStringSubmatch(digits); m != nil {
		digits, unit = m[1], 1
		if m[2] != "" {
			unit = math.Pow(KiB, float64(1+strings.Index("kmgtp", strings.ToLower(m[2]))))
		}
		if unit >= GiB && strings.Count(digits, ",") == 1 && groupedNumber.MatchString(digits) {
			return 0, fmt.Errorf("the comma in %q could mark decimals or thousands; write it like 1.5g or 1500g", text)
		}
	}
	v, err := ParseNumber(digits)
	if err != nil || math.IsInf(v*unit, 0) {
		return 0, fmt.Errorf("%q is not a size; write it like 512m or 1.5g", text)
	}
	return v * unit, nil
}

// FormatBytes rounds a size to three digits and a binary unit.
func FormatBytes(bytes float64) string {
	return scaled(bytes, KiB, " B", " KiB", " MiB", " GiB", " TiB", " PiB")
}

// FormatCount rounds a count to three digits: 950, 12.3 thousand, 404 million.
func FormatCount(n float64) string {
	return scaled(n, 1000, "", " thousand", " million", " billion", " trillion")
}

// ToMiB returns the whole MiB that hold a number of bytes.
func ToMiB(bytes float64) int { return int(math.Ceil(bytes / MiB)) }

// TimeUnit returns the unit in which a duration is written, in seconds, with its symbol.
func TimeUnit(seconds float64) (unit float64, symbol string) {
	const minute, hour = 60, 3600
	switch {
	case math.Abs(seconds) >= 2*hour:
		return hour, "h"
	case math.Abs(seconds) >= 5*minute:
		return minute, "min"
	}
	return 1, "s"
}

// FormatSeconds rounds a duration to three digits of its unit.
func FormatSeconds(seconds float64) string {
	unit, symbol := TimeUnit(seconds)
	return FormatNumber(seconds/unit) + " " + symbol
}

// FormatPercent writes a share as a whole percentage, or with a decimal under 10%.
func FormatPercent(share float64) string {
	percent := math.Round(share * 100)
	if math.Abs(share) < 0.1 {
		percent = math.Round(share*1000) / 10
	}
	return strconv.FormatFloat(percent+0, 'f', -1, 64) + "%" // -0 + 0 is 0
}

// FormatNumber rounds to three digits, but keeps every digit before the point.
func FormatNumber(v float64) string {
	if math.Abs(v) >= 100 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(RoundTo(v, 3), 'f', -1, 64)
}

// RoundTo rounds v to a number of significant digits.
func RoundTo(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64) // its own output always parses
	return rounded
}

func scaled(v, step float64, units ...string) string {
	for len(units) > 1 && math.Abs(v) >= step {
		v, units = v/step, units[1:]
	}
	return FormatNumber(v) + units[0]
}
