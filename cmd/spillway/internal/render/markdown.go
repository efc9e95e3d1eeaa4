package render

import (
	"fmt"
	"io"
	"strings"

	"spillway/cmd/spillway/internal/page"
)

// The table writer escapes | itself.
var markup = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "#", `\#`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;",
)

func markdownText(s string) string { return markup.Replace(Plain(s)) }

// Markdown writes a page without its figures.
func Markdown(w io.Writer, p *page.Page) error {
	var blocks []string
	if p.Finding != "" {
		blocks = append(blocks, "# "+markdownText(p.Finding), markdownText(p.Context))
	}
	for _, warning := range p.Warnings {
		blocks = append(blocks, "> **Warning:** "+markdownText(warning))
	}
	for _, s := range p.Sections {
		s.Figures = nil
		if s.Empty() {
			continue
		}
		if s.Heading != "" {
			blocks = append(blocks, "## "+markdownText(s.Heading))
		}
		if t := s.Table; t != nil && len(t.Rows) > 0 {
			blocks = append(blocks, newWriter(t, markdownText).RenderMarkdown())
			if t.Hidden() > 0 {
				blocks = append(blocks, more(t))
			}
		}
		for _, code := range s.Code {
			blocks = append(blocks, markdownText(code.Caption), "```\n"+code.Text+"```")
		}
		var points []string
		for _, point := range s.Points {
			points = append(points, "- "+markdownText(point))
		}
		if len(points) > 0 {
			blocks = append(blocks, strings.Join(points, "\n"))
		}
	}
	_, err := fmt.Fprintln(w, strings.Join(blocks, "\n\n"))
	return err
}
