// Package page describes a report as sections of text, tables, code and figures,
// and writes it as one HTML file that needs no network.
//
// A command builds one [Page]. The same value is rendered for the terminal and as
// Markdown and CSV, so that no form says what another does not.
package page

import (
	"cmp"
	"slices"

	"spillway/plots"
)

// A Page is a report: its finding first, then its sections.
type Page struct {
	Finding  string
	Context  string // what was examined
	Warnings []string
	Sections []Section
	Footer   string // only text shows it
}

// A Section holds any of these, shown in this order.
type Section struct {
	Heading string
	Table   *Table
	Code    []Code
	Points  []string // sentences
	Figures []*plots.Figure
}

// Empty reports whether the section has only its heading.
func (s Section) Empty() bool {
	return (s.Table == nil || len(s.Table.Rows) == 0) && len(s.Code)+len(s.Points)+len(s.Figures) == 0
}

// Add appends the sections that are not empty.
func (p *Page) Add(sections ...Section) {
	for _, s := range sections {
		if !s.Empty() {
			p.Sections = append(p.Sections, s)
		}
	}
}

// Figures lists the figures of all sections.
func (p *Page) Figures() (figures []*plots.Figure) {
	for _, s := range p.Sections {
		figures = append(figures, s.Figures...)
	}
	return figures
}

// Code is text to copy.
type Code struct {
	Caption string
	File    string // the name that it is saved under
	Text    string
	// Saved returns the file's content in a folder, where that is not the text. It may be nil.
	Saved func(dir string) string
}

// A Table is rows of cells under column titles.
type Table struct {
	Name     string            // by which a user asks for it
	Columns  []string          // as scripts know them
	Retitled map[string]string // what people see in place of some columns' names
	Rows     [][]Cell
	// Shown limits the rows that people see; 0 shows all. Data formats have all.
	Shown int
}

// Titles returns the columns' titles for people.
func (t *Table) Titles() (titles []string) {
	for _, name := range t.Columns {
		titles = append(titles, cmp.Or(t.Retitled[name], name))
	}
	return titles
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// Visible returns the rows that people see.
func (t *Table) Visible() [][]Cell { return t.Rows[:len(t.Rows)-t.Hidden()] }

// Hidden returns the number of rows that only data formats have.
func (t *Table) Hidden() int {
	if t.Shown == 0 {
		return 0
	}
	return max(0, len(t.Rows)-t.Shown)
}

// Numeric reports whether a column holds numbers, and so aligns right.
func (t *Table) Numeric(column int) bool {
	return slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[column].Numeric })
}

// BeforeSentences returns the number of columns before those of sentences that end the table.
// Where a row is too wide, its sentences go beneath it.
func (t *Table) BeforeSentences() int {
	const longestLabel = 25
	n := len(t.Columns)
	for n > 1 && !t.Numeric(n-1) &&
		slices.ContainsFunc(t.Visible(), func(row []Cell) bool { return len(row[n-1].Text) > longestLabel }) {
		n--
	}
	return n
}

// A Cell is text for people, with the number behind it if there is one.
type Cell struct {
	Text    string
	Value   float64 // in seconds, bytes, records, MB-seconds or shares of 1
	Numeric bool
}

// Text returns a cell of words.
func Text(text string) Cell { return Cell{Text: text} }

// Number returns a cell that shows v through format.
func Number(v float64, format func(float64) string) Cell { return Cell{format(v), v, true} }
