package plots_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"log"
	"strings"
	"testing"

	"spillway/model"
	"spillway/model/memory"
	"spillway/plots"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

// swept sweeps an example over the axes, and evaluates the surface of the first two.
func swept(example string, axes ...string) (*recommend.Result, *sweep.Surface) {
	ctx := context.Background()
	sc, err := scenarios.Load(ctx, scenarios.Options{}, example)
	if err != nil {
		log.Fatal(err)
	}
	problem := sc.Problem()
	for _, spec := range axes {
		axis, err := sweep.ParseAxis(spec)
		if err != nil {
			log.Fatal(err)
		}
		problem.Grid = append(problem.Grid, axis)
	}
	result, err := recommend.Settings(ctx, sweep.Pool{}, problem)
	if err != nil {
		log.Fatal(err)
	}
	surface, err := sweep.Pool{}.Surface(ctx, result.Space, sweep.Quantity{}, result.Centre().Settings,
		problem.Grid[0].Key, problem.Grid[1].Key)
	if err != nil {
		log.Fatal(err)
	}
	return result, surface
}

func ExampleSurface() {
	result, surface := swept("terasort", "buffer=100,800", "factor=10,100")
	figure := plots.Surface(plots.Size{}, "A larger buffer pays", result, surface)
	data, _, err := figure.PNG(nil)
	if err != nil {
		log.Fatal(err)
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	fmt.Println(figure.Name, size.Width, "×", size.Height, err)
	// Output: surface 2040 × 1380 <nil>
}

func paint(t *testing.T, f *plots.Figure) image.Image {
	t.Helper()
	data, missing, err := f.PNG(nil)
	if err != nil || missing {
		t.Fatalf("%s: missing glyphs %t, error %v", f.Name, missing, err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// words returns the text of a figure's SVG, which must be well formed.
func words(t *testing.T, f *plots.Figure) string {
	t.Helper()
	data, err := f.SVG()
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.Join(texts, "")
		}
		if err != nil || bytes.Contains(data, []byte("NaN,")) {
			t.Fatalf("%s: bad SVG: %v", f.Name, err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
}

// cellColor samples a cell near its top left corner, where no marker is.
func cellColor(img image.Image, m plots.CellMap, i, j int) color.RGBA {
	x := m.Left + m.Width*(0.97*m.XEdges[i]+0.03*m.XEdges[i+1])
	y := m.Top + m.Height*(1-(0.03*m.YEdges[j]+0.97*m.YEdges[j+1]))
	size := img.Bounds().Size()
	return color.RGBAModel.Convert(img.At(int(x*float64(size.X))+3, int(y*float64(size.Y))+3)).(color.RGBA)
}

func lightness(c color.RGBA) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

func TestCheaperCellsAreLighter(t *testing.T) {
	result, surface := swept("join", "buffer=8,100,400,2047", "factor=2,100")
	figure := plots.Surface(plots.Size{}, "Title", result, surface)
	img, m := paint(t, figure), figure.Maps[0]
	for a, cellA := range surface.Cells {
		for b, cellB := range surface.Cells {
			n := len(surface.X.Values)
			if cellA.Hazard == memory.Safe && cellB.Hazard == memory.Safe && cellA.Cost*1.05 < cellB.Cost &&
				lightness(cellColor(img, m, a%n, a/n)) <= lightness(cellColor(img, m, b%n, b/n)) {
				t.Errorf("%+v is no lighter than %+v", cellA, cellB)
			}
		}
	}
	for _, want := range []string{"Title", "Buffer does not fit the heap", "Current: ", "Recommended: "} {
		if !strings.Contains(words(t, figure), want) {
			t.Errorf("the chart does not say %q", want)
		}
	}
}

func TestOddSurfaces(t *testing.T) {
	for name, c := range map[string]struct {
		axes  []string
		alter func(*sweep.Cell)
		says  string
	}{
		"one cell": {[]string{"buffer=100", "factor=10"}, func(*sweep.Cell) {}, "Current: "},
		"constant": {
			[]string{"threshold=0.7,0.8", "compress=false,true"},
			func(c *sweep.Cell) { *c = sweep.Cell{Cost: 5} }, "No merge",
		},
		"free": {[]string{"buffer=1,100", "minspills=-1,0,3"}, func(c *sweep.Cell) { *c = sweep.Cell{} }, "No merge"},
		"unsafe": {
			[]string{"buffer=100,200", "factor=10,20"},
			func(c *sweep.Cell) { *c = sweep.Cell{Hazard: memory.MergeTooWide} }, "Merge opens more files than fit",
		},
	} {
		result, surface := swept("report", c.axes...)
		for i := range surface.Cells {
			c.alter(&surface.Cells[i])
		}
		figure := plots.Surface(plots.Size{}, "Title", result, surface)
		if got := cellColor(paint(t, figure), figure.Maps[0], 0, 0); lightness(got) == 255 ||
			!strings.Contains(words(t, figure), c.says) {
			t.Errorf("%s: the first cell is %v, and the chart says:\n%s", name, got, words(t, figure))
		}
	}
}

func TestEveryChartStatesItsFinding(t *testing.T) {
	result, surface := swept("skewed", "buffer=50,100,400", "map-container=1024,2048", "reduce-buffer=0,0.5")
	other, otherSurface := swept("report", "buffer=50,100", "factor=5,10")
	both := []*recommend.Result{result, other}
	for _, f := range []*plots.Figure{
		plots.Phases(result), plots.Slices(result), plots.Timeline(result), plots.Tradeoff(result),
		plots.Surfaces("Two jobs", both, []*sweep.Surface{surface, otherSurface}), plots.PhaseRows(both),
		plots.Savings([]plots.Saving{{Name: "etl", Hours: 9, ByDefaults: 2, Wasted: 3}}),
		plots.Accuracy("Close", "",
			[]plots.Measurement{{Series: "map", Predicted: 9, Measured: 10, Interval: model.Around(9, 1.2)}}),
	} {
		if paint(t, f); f.Title == "" || !strings.Contains(words(t, f), f.Title) {
			t.Errorf("%s lacks its title %q", f.Name, f.Title)
		}
	}
}

func TestLongTimesAreInMinutesOrHours(t *testing.T) {
	result, surface := swept("report", "buffer=100,200", "factor=10")
	for seconds, want := range map[float64]string{299: "Seconds", 300: "Minutes", 7199: "Minutes", 7200: "Hours"} {
		for i := range surface.Cells {
			surface.Cells[i] = sweep.Cell{Cost: seconds}
		}
		across := plots.Capacity{
			TimeNoun: "Job time", Values: []string{"5"},
			Lines: []plots.Series{{Points: []plots.Tuned{{Seconds: seconds, MoreReducersSeconds: seconds}}}},
		}
		for _, f := range []*plots.Figure{
			plots.Surface(plots.Size{}, "", result, surface), plots.Curve(plots.Size{}, "", result, surface),
			plots.Across("", across),
			plots.Accuracy("", "", []plots.Measurement{{Predicted: 9, Measured: seconds, Interval: model.Around(9, 1.2)}}),
		} {
			if said := words(t, f); !strings.Contains(strings.ToLower(said), strings.ToLower(want)) {
				t.Errorf("%s up to %g s is not in %s:\n%s", f.Name, seconds, want, said)
			}
		}
	}
}

func TestNamesStayText(t *testing.T) {
	result, _ := swept("report", "buffer=100", "factor=10")
	result.Name = "</text><b>\"日志\"\x00"
	figure := plots.Phases(result)
	if !strings.Contains(words(t, figure), `</text><b>"日志"`) {
		t.Errorf("the SVG says:\n%s", words(t, figure))
	}
	if _, missing, err := figure.PNG(nil); !missing || err != nil {
		t.Errorf("without a font for Chinese: missing %t, error %v", missing, err)
	}
}

func TestMarkersStateTheirCells(t *testing.T) {
	g := newGallery(t, "terasort")
	r, surface := g.Result, g.surfaces[0]
	// The ring has today's buffer and factor, among the other recommended settings.
	ring := r.Recommended.Settings
	ring.SortMB, ring.SortFactor = r.Current.Settings.SortMB, r.Current.Settings.SortFactor
	said := words(t, plots.Surface(plots.Size{}, "", r, surface))
	for _, want := range []string{
		"other changes: " + r.Objective.Format(r.Job.Predict(ring).JobSeconds),
		"no change: " + r.Objective.Format(r.Current.Cost),
		"Recommended: " + r.Objective.Format(r.Recommended.Cost), "spills once from a buffer of 626 MiB",
	} {
		if !strings.Contains(said, want) {
			t.Errorf("the chart does not say %q:\n%s", want, said)
		}
	}
}

func TestChartsHaveTheSizeAskedFor(t *testing.T) {
	r, surface := swept("terasort", "buffer=50:800:50", "factor=5,10,50")
	for _, size := range []plots.Size{plots.SmallestSize, {Width: 1001, Height: 777}, {Width: 3000, Height: 2000}} {
		if got := paint(t, plots.Curve(size, "", r, surface)).Bounds().Size(); got != image.Pt(size.Width, size.Height) {
			t.Errorf("the chart is %v, want %v", got, size)
		}
	}
}

func TestSVGTextKeepsItsWidthInAnyFont(t *testing.T) {
	result, _ := swept("report", "buffer=100", "factor=10")
	result.Name = "日志"
	data, err := plots.Phases(result).SVG()
	texts, held := bytes.Count(data, []byte("<text ")), bytes.Count(data, []byte("<text textLength="))
	if err != nil || held != texts-1 { // the width of the line with the name is not known
		t.Errorf("%d of %d texts have a length; error %v", held, texts, err)
	}
}
