// Package render writes a page, or one of its tables, for a terminal or for
// another program. Whatever a job's name holds stays text in every form.
package render

import (
	"fmt"
	"io"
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

// Text writes a page without its warnings and figures. Sentences are wrapped to a
// width, unless that is 0. Of the forms of a section's code it shows the first.
func Text(w io.Writer, p *page.Page, width int) error {
	var blocks []string
	if p.Finding != "" {
		blocks = append(blocks, wrap(p.Finding, "", width)+wrap(p.Context, "", width))
	}
	for _, s := range p.Sections {
		var b strings.Builder
		if s.Table != nil && len(s.Table.Rows) > 0 {
			b.WriteString(textTable(s.Table))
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
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func wrap(sentence, bullet string, width int) string {
	const widest = 110
	sentence = Plain(sentence)
	if width > 0 {
		sentence = text.WrapSoft(sentence, min(width, widest)-len(bullet)-1)
	}
	var b strings.Builder
	for line := range strings.Lines(sentence) {
		b.WriteString(bullet + strings.TrimSpace(line) + "\n")
		bullet = strings.Repeat(" ", len(bullet))
	}
	return b.String()
}

func newWriter(t *page.Table, escape func(string) string) table.Writer {
	w := table.NewWriter()
	var header table.Row
	var columns []table.ColumnConfig
	for i, title := range t.Columns {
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

func textTable(t *page.Table) string {
	w := newWriter(t, Plain)
	w.Style().Options = table.OptionsNoBordersAndSeparators
	w.Style().Box.PaddingLeft, w.Style().Box.PaddingRight = "  ", ""
	w.SuppressTrailingSpaces()
	if t.Hidden() > 0 {
		return fmt.Sprintf("%s\n  (%s)\n", w.Render(), more(t))
	}
	return w.Render() + "\n"
}

func more(t *page.Table) string { return fmt.Sprintf("%d more with --table %s", t.Hidden(), t.Name) }
