package console

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"spillway/internal/runs"
	"spillway/model/setting"
)

// number is a whole number, with or without any country's thousands separators.
const number = `[-+]?(?:\d{1,3}(?:[,.'’_ ]\d{3})+|\d+)`

var (
	leadingNumber  = regexp.MustCompile(`^\s*(` + number + `)(?:$|[^\w,.]|[,.](?:$|\D))`)
	wholeNumber    = regexp.MustCompile(`^` + number + `$`)
	columnHeadings = regexp.MustCompile(`^(?:[-=|:+\s]|name|map|reduce|total|value)*$`)
)

// readCounters reads a line as name=value pairs, a table's row or a group's heading.
func (l *Log) readCounters() {
	switch {
	case strings.Contains(l.text, "=") && l.readPairs():
	case l.readRow():
	case l.readHeading(l.text):
	case l.block != nil && l.block.line != l.line && !columnHeadings.MatchString(l.text):
		l.block.interrupt(l.indent())
	}
}

func (l *Log) indent() int { return len(l.text) - len(strings.TrimLeft(l.text, " \t")) }

const hadoop1Heading = "filesystemcounters"

var headings = func() map[string]runs.Group {
	byLabel := map[string]runs.Group{hadoop1Heading: runs.FileSystemGroup}
	for g := runs.TaskGroup; g <= runs.OutputGroup; g++ {
		byLabel[strings.ToLower(g.Label())], byLabel[strings.ToLower(g.Class())] = g, g
	}
	return byLabel
}()

// readHeading enters the last of the framework's groups that text names.
func (l *Log) readHeading(text string) bool {
	if !strings.Contains(text, "counter") && !strings.Contains(text, "framework") {
		return false
	}
	group, last := runs.OtherGroup, -1
	for heading, g := range headings {
		if at := strings.LastIndex(text, heading); at > last {
			group, last = g, at
		}
	}
	if last >= 0 {
		b := l.openBlock()
		b.enter(group, l.indent())
		b.oldHeading = b.oldHeading || strings.Contains(text, hadoop1Heading)
	}
	return last >= 0
}

// readPairs reads every name=value, since a paste may have lost its line ends.
func (l *Log) readPairs() (found bool) {
	for rest := l.text; ; {
		label, after, ok := strings.Cut(rest, "=")
		if !ok {
			return found
		}
		rest = after
		value := leadingNumber.FindStringSubmatch(after)
		if value != nil {
			found = true
			l.readHeading(label)
			l.readCounter(label, value[1:])
		} else if k, known := counterEnding(label); known {
			l.refuseValue(k, strings.TrimSpace(after))
		}
	}
}

// refuseValue lets pass what is no attempt at a counter, such as a line of code.
func (l *Log) refuseValue(k runs.Counter, value string) {
	b := l.openBlock()
	numeric := value != "" && unicode.IsDigit(rune(value[0]))
	if place := b.place(k); place == &b.inGroup || place != nil && numeric && !b.inGroup.Total.Has(k) {
		l.refuse(fmt.Sprintf("%s is %.40q, which is not a whole number", k.Label(), value),
			"write every digit, as in 12243931")
	}
}

// readRow reads a name followed by one value, or by Map, Reduce and Total.
func (l *Log) readRow() bool {
	labels, values := cutNumbers(cellsOf(l.text))
	ownGroup := len(labels) > 1
	if row := strings.TrimSpace(l.text); len(values) == 0 && unicode.IsDigit(rune(row[len(row)-1])) {
		l.noteBadRow(labels)
		labels, values = cutNumbers(strings.Fields(row))
		ownGroup = false
	}
	label := strings.TrimSuffix(strings.Join(labels, " "), ":")
	if len(values) != 1 && (len(values) != 3 || !addsUp(label, values)) {
		l.noteBadRow(slices.Concat(labels, values))
		return false
	}
	if !l.readHeading(label) && ownGroup && l.block != nil {
		l.block.interrupt(0)
	}
	return l.readCounter(label, values) || len(values) == 3
}

var commaSeparated = regexp.MustCompile(`[a-z)"],["\d]`)

// cellsOf splits a row as a browser, a terminal or a spreadsheet writes it.
func cellsOf(row string) []string {
	if strings.ContainsAny(strings.TrimSpace(row), "\t|;") {
		separates := func(r rune) bool { return r == '\t' || r == '|' || r == ';' }
		return strings.FieldsFunc(strings.ReplaceAll(row, `"`, ""), separates)
	}
	if strings.Count(row, ",") >= 3 && commaSeparated.MatchString(row) {
		cells, _ := csv.NewReader(strings.NewReader(row)).Read() // a row that is not CSV has none
		return cells
	}
	return nil
}

// addsUp tells Map, Reduce and Total from three other columns. Old servers leave the first two at zero.
func addsUp(label string, numbers []string) bool {
	v := parseNumbers(numbers)
	return v[0]+v[1] == v[2] || v[0]+v[1] == 0 || strings.Contains(label, "peak") || strings.HasSuffix(label, "_max")
}

// noteBadRow remembers a row that names a counter, to explain a log with nothing better.
func (l *Log) noteBadRow(cells []string) {
	for i := 0; i < len(cells) && len(cells) > 1 && l.badRow == nil; i++ {
		if k, ok := runs.LookupCounter(cells[i]); ok && k.Group() == runs.TaskGroup {
			l.badRow = runs.Fault(l.name, fmt.Sprintf("the row of %q cannot be read", k.Label()),
				"give the name and then Map, Reduce and Total, as whole numbers").At(l.line)
		}
	}
}

func parseNumbers(numbers []string) []int64 {
	values := make([]int64, len(numbers))
	for i, n := range numbers {
		// One that is too large gives the largest, which is refused.
		values[i], _ = strconv.ParseInt(strings.Map(dropSeparator, n), 10, 64)
	}
	return values
}

// cutNumbers parts cells into those that lead and the numbers that end them.
func cutNumbers(cells []string) (labels, numbers []string) {
	for _, cell := range cells {
		switch cell = strings.TrimSpace(cell); {
		case wholeNumber.MatchString(cell):
			numbers = append(numbers, cell)
		case cell != "":
			labels, numbers = append(append(labels, numbers...), cell), nil
		}
	}
	return labels, numbers
}

func (l *Log) readCounter(label string, numbers []string) (known bool) {
	label = strings.TrimSpace(label)
	k, known := counterEnding(label)
	switch {
	case strings.HasSuffix(label, "bytes read erasure-coded"):
		l.openBlock().version = setting.Hadoop3
	case strings.HasSuffix(label, "slots_millis_maps"): // Hadoop 1's only clock; a task takes one slot by default
		l.openBlock().version, k, known = setting.Hadoop1, runs.MapMillis, true
	case strings.HasSuffix(label, "slots_millis_reduces"):
		l.openBlock().version, k, known = setting.Hadoop1, runs.ReduceMillis, true
	}
	if known {
		l.record(k, parseNumbers(numbers))
	}
	if l.block != nil {
		l.block.found++
	}
	return known
}

func dropSeparator(r rune) rune {
	if r == '-' || unicode.IsDigit(r) {
		return r
	}
	return -1
}

// counterEnding finds the longest name of a counter that ends the label, whatever prefix a log put before it.
func counterEnding(label string) (runs.Counter, bool) {
	const longestName = 64
	label = strings.TrimSpace(label)
	for start := max(len(label)-longestName, 0); start < len(label); start++ {
		if start > 0 && inWord(label[start-1]) {
			continue
		}
		if k, ok := runs.LookupCounter(label[start:]); ok {
			return k, true
		}
	}
	return 0, false
}

func inWord(c byte) bool { return c == '_' || 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }
