// Package render writes a page, or one of its tables, for a terminal or for
// another program. Whatever a job's name holds stays text in every form.
package render

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"spillway/cmd/spillway/internal/page"
)

// Plain keeps control characters, and so escape sequences, away from a terminal.
func Plain(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, s)
}

// Text writes a page without its warnings and figures, in at most 100 columns. terminalWidth is 0
// where there is no terminal. Of the forms of a section's code it shows the first.
func Text(w io.Writer, p *page.Page, terminalWidth int) error {
	const widest = 100
	width := min(cmp.Or(terminalWidth, widest), widest)
	var blocks []string
	if p.Finding != "" {
		blocks = append(blocks, wrap(p.Finding, "", width)+wrap(p.Context, "", width))
	}
	for _, s := range p.Sections {
		var b strings.Builder
		if s.Table != nil && len(s.Table.Rows) > 0 {
			b.WriteString(textTable(s.Table, width))
		}
		if len(s.Code) > 0 {
			for line := range strings.Lines(s.Code[0].Text) {
				b.WriteString("  " + line)
			}
		}
		for _, point := range s.Points {
			b.WriteString(wrap(point, "  - ", width))
		}
		switch {
		case b.Len() == 0:
		case s.Heading == "":
			blocks = append(blocks, b.String())
		default:
			blocks = append(blocks, Plain(s.Heading)+"\n"+b.String())
		}
	}
	if p.Footer != "" {
		blocks = append(blocks, wrap(p.Footer, "", width))
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// unbroken is a word, or a number with its unit.
var unbroken = regexp.MustCompile(`\S*\d (?:[KMGTP]iB|(?:s|min|h)\b)\S*|\S+`)

// wrap breaks lines only between words, so that a key or a path can be copied.
func wrap(sentence, bullet string, width int) string {
	var b strings.Builder
	words := unbroken.FindAllString(Plain(sentence), -1)
	for len(words) > 0 {
		line, n := bullet+words[0], 1
		for ; n < len(words) && text.StringWidth(line+" "+words[n]) <= width; n++ {
			line += " " + words[n]
		}
		b.WriteString(line + "\n")
		words, bullet = words[n:], strings.Repeat(" ", len(bullet))
	}
	return b.String()
}

func newWriter(t *page.Table, escape func(string) string) table.Writer {
	w := table.NewWriter()
	var header table.Row
	var columns []table.ColumnConfig
	for i, title := range t.Titles() {
		header = append(header, escape(title))
		if t.Numeric(i) {
			columns = append(columns, table.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
	}
	w.AppendHeader(header)
	w.SetColumnConfigs(columns)
	for _, cells := range t.Visible() {
		var row table.Row
		for _, cell := range cells {
			row = append(row, escape(cell.Text))
		}
		w.AppendRow(row)
	}
	w.Style().Format.Header = text.FormatDefault
	return w
}

// textTable puts the sentences at the end of a row beneath it, where the row is too wide with them.
func textTable(t *page.Table, width int) string {
	kept := len(t.Columns)
	lines := gridLines(t, kept)
	if slices.ContainsFunc(lines, func(line string) bool { return text.StringWidth(line) > width }) {
		kept = t.BeforeSentences()
		lines = gridLines(t, kept)
	}
	var b strings.Builder
	b.WriteString(lines[0] + "\n")
	for i, row := range t.Visible() {
		b.WriteString(lines[1+i] + "\n")
		for column, title := range t.Titles() {
			if column >= kept && row[column].Text != "" {
				b.WriteString(wrap(title+": "+row[column].Text, "      ", width))
			}
		}
	}
	if t.Hidden() > 0 {
		fmt.Fprintf(&b, "  (%s)\n", more(t))
	}
	return b.String()
}

// gridLines lays out the first columns of a table: a line of titles, and one for each row.
func gridLines(t *page.Table, columns int) []string {
	cut := page.Table{Columns: t.Titles()[:columns]}
	for _, row := range t.Visible() {
		cut.Add(row[:columns]...)
	}
	w := newWriter(&cut, Plain)
	w.Style().Options = table.OptionsNoBordersAndSeparators
	w.Style().Box.PaddingLeft, w.Style().Box.PaddingRight = "  ", ""
	w.SuppressTrailingSpaces()
	return strings.Split(w.Render(), "\n")
}

func more(t *page.Table) string { return fmt.Sprintf("%d more with --table %s", t.Hidden(), t.Name) }
