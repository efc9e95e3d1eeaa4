package console

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"spillway/internal/runs"
)

var pageMarkup = regexp.MustCompile(`(?i)<(html|t[dh])[\s>]`)

// A page turns HTML into lines: a table's row becomes one, with tabs between its cells.
type page struct {
	*Log
	pending      strings.Builder
	inCell       bool
	preformatted bool
	scripted     bool
}

func (l *Log) readPage(r io.Reader) error {
	p := page{Log: l}
	tokens := html.NewTokenizer(r)
	tokens.SetMaxBuf(maxLineBytes)
	for l.line = 1; l.err == nil; {
		kind := tokens.Next()
		lineEnds := bytes.Count(tokens.Raw(), []byte("\n"))
		switch {
		case errors.Is(tokens.Err(), html.ErrBufferExceeded) || p.pending.Len() > maxLineBytes:
			return l.lineTooLong()
		case kind == html.ErrorToken && errors.Is(tokens.Err(), io.EOF):
			p.endLine()
			return nil
		case kind == html.ErrorToken:
			return tokens.Err()
		case kind == html.TextToken && !p.scripted:
			p.addText(string(tokens.Text()))
			continue
		}
		p.addTag(tokens.Token())
		l.line += lineEnds
	}
	return nil
}

func (p *page) addText(text string) {
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		if p.inCell && !p.preformatted {
			p.pending.WriteString(strings.Join(strings.Fields(line), " ") + " ")
		} else if p.pending.WriteString(line); ended {
			p.endLine()
		}
		if ended {
			p.line++
		}
	}
}

func (p *page) addTag(tag html.Token) {
	opens := tag.Type != html.EndTagToken
	switch tag.DataAtom {
	case atom.Script, atom.Style:
		p.scripted = opens
	case atom.Td, atom.Th:
		p.inCell = true
		p.pending.WriteByte('\t')
	case atom.Pre:
		p.preformatted = opens
		p.endLine()
	case atom.Tr:
		p.inCell = opens
		p.endLine()
	case atom.Table:
		p.endLine()
		p.noteJob(tag)
	case atom.Br, atom.P, atom.Div, atom.Li, atom.H1, atom.Title:
		if !p.inCell || tag.DataAtom != atom.Div {
			p.endLine()
		}
	}
}

// noteJob reads the job's id from that of a group's table.
func (p *page) noteJob(table html.Token) {
	for _, attr := range table.Attr {
		id := runs.FindJobID(attr.Val)
		if attr.Key == "id" && id != "" && p.byID[id] == nil && (p.block == nil || p.block.taskID == "") {
			heading := p.block // the group's name comes before its table
			p.block = nil
			p.announce(id)
			p.block = heading
		}
	}
}

func (p *page) endLine() {
	line := p.pending.String()
	if !p.preformatted {
		line = strings.TrimSpace(line)
	}
	p.pending.Reset()
	p.readLine(line)
}
