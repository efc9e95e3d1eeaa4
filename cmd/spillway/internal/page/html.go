package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"math"

	"spillway/internal/words"
	"spillway/model/memory"
	"spillway/plots"
	"spillway/sweep"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"css":     func() template.CSS { return template.CSS(pageCSS) },
	"js":      func() template.JS { return template.JS(pageJS) },
	"image":   dataURL,
	"cells":   newCellData,
	"percent": func(share float64) float64 { return math.Round(share*1e5) / 1e3 },
}).Parse(pageHTML))

// HTML returns the page as one file, with its figures inside it.
func (p *Page) HTML() ([]byte, error) {
	var out bytes.Buffer
	err := pageTemplate.Execute(&out, p)
	return out.Bytes(), err
}

func dataURL(f *plots.Figure) (template.URL, error) {
	svg, err := f.SVG()
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)), err
}

// cellData is a surface for the page's script, which only looks text up in it.
type cellData struct {
	XEdges []float64 `json:"xEdges"`
	YEdges []float64 `json:"yEdges"`
	X      []string  `json:"x"`
	Y      []string  `json:"y"`
	Start  [2]int    `json:"start"`
	// Runs walks up each column in turn, as pairs of a length and an index in Texts.
	Runs  []int    `json:"runs"`
	Texts []string `json:"texts"`
}

func newCellData(m plots.CellMap) cellData {
	d := cellData{Start: m.Start}
	d.X, d.XEdges = axisData(m.Surface.X, m.XEdges)
	d.Y, d.YEdges = axisData(m.Surface.Y, m.YEdges)
	indexes := map[string]int{}
	for i := range d.X {
		for j := range d.Y {
			text := describe(m, m.Surface.At(i, j))
			index, known := indexes[text]
			if !known {
				index, indexes[text], d.Texts = len(d.Texts), len(d.Texts), append(d.Texts, text)
			}
			if n := len(d.Runs); n > 0 && d.Runs[n-1] == index {
				d.Runs[n-2]++
			} else {
				d.Runs = append(d.Runs, 1, index)
			}
		}
	}
	return d
}

func describe(m plots.CellMap, c sweep.Cell) string {
	if c.Hazard != memory.Safe {
		return "unsafe, as the " + c.Hazard.String()
	}
	if q := m.Surface.Quantity; !q.IsCost() {
		return q.Name + " " + q.Format(c.Cost)
	}
	return m.Objective.Format(c.Cost) + ", " + words.Plural(c.Spills, "spill")
}

// axisData returns the label of each value, and the edges rounded to keep the page small.
func axisData(axis sweep.Axis, edges []float64) (labels []string, rounded []float64) {
	for _, v := range axis.Values {
		labels = append(labels, axis.Key.Titled(v))
	}
	for _, e := range edges {
		rounded = append(rounded, math.Round(e*1e5)/1e5)
	}
	return labels, rounded
}
