package console

import (
	"encoding/json"
	"regexp"
	"strings"
	"time"
)

var (
	// Wrappers and editors write blanks in these ways, and Markdown adds its emphasis.
	decoration = strings.NewReplacer(`\t`, "\t", "#011", "\t", "&nbsp;", " ", "\u00a0", " ", "\u202f", " ",
		"**", "", "`", "")
	colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

	// A notebook keeps what a cell printed as JSON strings. Each has a line, or the whole notebook has one.
	notebookLine = regexp.MustCompile(`^\s*(?:"[\w/]+"\s*:\s*)?` + jsonString.String() + `,?$|^\{.*"cell_type"`)
	jsonString   = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	// java.util.logging writes the time, the class and the method on a line above each message.
	loggerLine = regexp.MustCompile(`^(.{6,30} \d\d?:\d\d:\d\d(?: \S+)?) (org\.apache\.hadoop\.\S+) \S+\s*$`)
)

// unquoted returns the strings of a notebook's line as lines, and any other line as it is.
func unquoted(line string) string {
	end := strings.TrimRight(line, " \t")
	if !strings.ContainsAny(end[max(0, len(end)-2):], `"}`) || !notebookLine.MatchString(end) {
		return line
	}
	texts := jsonString.FindAllString(end, -1)
	for i, text := range texts {
		_ = json.Unmarshal([]byte(text), &texts[i]) // what is not JSON after all stays as it is
	}
	return strings.Join(texts, "\n")
}

// unwrap reads what a line of the file holds: several lines of the log, or half of one.
func (l *Log) unwrap(line string) {
	for line := range strings.FieldsFuncSeq(unquoted(line), func(r rune) bool { return r == '\r' || r == '\n' }) {
		if prefix := loggerPrefix(line); prefix != "" {
			l.prefix = prefix
			continue
		}
		if _, message, levelled := strings.Cut(line, ": "); levelled && l.prefix != "" {
			line = l.prefix + message
		}
		l.prefix = ""
		l.readLine(line)
	}
}

// loggerPrefix restates a line of java.util.logging's as log4j would begin the message, or returns "".
func loggerPrefix(line string) string {
	if !strings.Contains(line, " org.apache.hadoop.") || strings.Contains(line, ": ") {
		return ""
	}
	m := loggerLine.FindStringSubmatch(line)
	if m == nil {
		return ""
	}
	if at, err := time.Parse("Jan 2, 2006 3:04:05 PM", m[1]); err == nil {
		return at.Format(time.DateTime) + " " + m[2] + " - "
	}
	return m[2] + " - "
}

func plain(line string) string {
	if strings.Contains(line, "\x1b") {
		line = colour.ReplaceAllString(line, "")
	}
	return decoration.Replace(line)
}
