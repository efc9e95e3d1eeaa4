package conf

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"strings"
)

var writtenHead = regexp.MustCompile(
	`\A<\?xml version="1\.0" encoding="UTF-8"( standalone="no")?\?>\n?<configuration>\n`)

// parseAsWritten reads a file that is exactly as Configuration.writeXml left it. A cluster has thousands
// of those, and the XML decoder takes twenty times as long. It reports false, and changes nothing, if
// anything else is in the file.
func (f *File) parseAsWritten(text string) bool {
	head := writtenHead.FindString(text)
	body, whole := strings.CutSuffix(strings.TrimSuffix(text[len(head):], "\n"), "</configuration>")
	if head == "" || !whole {
		return false
	}
	c := cursor{rest: body, line: 1 + strings.Count(head, "\n")}
	properties, showsFinal := make([]property, 0, strings.Count(body, "\n")), false
	for ; c.rest != ""; c.line++ {
		opens := c.skip("<property>")
		name, hasName := c.element("<name>", "</name>")
		value, hasValue := c.element("<value>", "</value>")
		hasValue = hasValue || c.skip("<value/>")
		p := property{name: strings.TrimSpace(name), value: value, file: f.Name, line: c.line}
		final, hasFinal := c.element("<final>", "</final>")
		p.final, showsFinal = final == "true", showsFinal || hasFinal
		for source, more := "", true; more; source, more = c.element("<source>", "</source>") {
			p.origin = cmp.Or(p.origin, source)
		}
		if !opens || !hasName || !hasValue || !c.skip("</property>\n") {
			return false
		}
		properties = append(properties, p)
	}
	f.properties, f.showsFinal = properties, showsFinal
	return true
}

type cursor struct {
	rest string
	line int
}

func (c *cursor) skip(prefix string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

// element reads one that holds only text. If the next is not such, the cursor stays.
func (c *cursor) element(opening, closing string) (text string, ok bool) {
	inside, opens := strings.CutPrefix(c.rest, opening)
	end, plain := 0, true
	for ; opens && end < len(inside) && inside[end] != '<'; end++ {
		plain = plain && plainBytes[inside[end]]
	}
	if !opens || !strings.HasPrefix(inside[end:], closing) {
		return "", false
	}
	whole := c.rest[:len(opening)+end+len(closing)]
	if text = inside[:end]; !plain {
		var decoded string
		if xml.Unmarshal([]byte(whole), &decoded) != nil {
			return "", false
		}
		text, c.line = decoded, c.line+strings.Count(whole, "\n")
	}
	c.rest = c.rest[len(whole):]
	return text, true
}

// plainBytes stand for themselves in XML's text, wherever they are.
var plainBytes = func() (table [256]bool) {
	for b := ' '; b <= '~'; b++ {
		table[b] = b != '&' && b != '>'
	}
	return table
}()
