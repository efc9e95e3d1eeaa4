package plots_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"spillway/model/memory"
	"spillway/plots"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// charted are the inputs whose charts are pinned.
var charted = map[string]string{
	"example": "terasort",
	"history": "../cmd/spillway/testdata/cases/yarn/wordcount",
	"log":     "../cmd/spillway/testdata/weblogs.log",
	"at-risk": "testdata/at-risk.yaml",
}

// A gallery is a default sweep with the surfaces and curves of some quantities.
type gallery struct {
	*recommend.Result
	surfaces, curves []*sweep.Surface
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newGallery(t *testing.T, input string) (g gallery) {
	t.Helper()
	ctx, pool := t.Context(), sweep.Pool{}
	g.Result = must(recommend.Settings(ctx, pool, must(scenarios.Load(ctx, scenarios.Options{}, input)).Problem()))
	x, y := g.SurfaceAxes()
	for _, name := range []string{"cost", "merge-passes", "disk"} {
		q := must(sweep.ParseQuantity(name))
		g.surfaces = append(g.surfaces, must(pool.Surface(ctx, g.Space, q, g.Centre().Settings, x, y)))
		g.curves = append(g.curves, must(pool.Curve(ctx, g.Space, q, g.Centre().Settings, x)))
	}
	return g
}

func (g gallery) mainCharts(size plots.Size, title string) (all []*plots.Figure) {
	for i := range g.surfaces {
		all = append(all, plots.Surface(size, title, g.Result, g.surfaces[i]),
			plots.Curve(size, title, g.Result, g.curves[i]))
	}
	return all
}

func (g gallery) otherCharts() []*plots.Figure {
	twice := []*recommend.Result{g.Result, g.Result}
	all := []*plots.Figure{
		plots.Phases(g.Result), plots.Slices(g.Result), plots.PhaseRows(twice),
		plots.Surfaces("Twice", twice, []*sweep.Surface{g.surfaces[0], g.surfaces[0]}),
	}
	if len(g.Front) > 0 {
		all = append(all, plots.Timeline(g.Result), plots.Tradeoff(g.Result))
	}
	return all
}

func TestGoldenCharts(t *testing.T) {
	for name, input := range charted {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newGallery(t, input)
			var got strings.Builder
			for _, surface := range g.surfaces {
				writeSomeCells(&got, surface)
			}
			for _, f := range append(g.mainCharts(plots.Size{}, ""), g.otherCharts()...) {
				letterings, bounds := f.Letterings()
				fmt.Fprintf(&got, "\n%s, %.0f × %.0f\n", f.Name, bounds.Max.X, bounds.Max.Y)
				for _, l := range letterings {
					fmt.Fprintf(&got, "%s | ", l.Text)
				}
				got.WriteString("\n")
			}
			path := filepath.Join("testdata", name+".txt")
			if *update {
				must(0, os.WriteFile(path, []byte(got.String()), 0o644))
			}
			if diff := cmp.Diff(string(must(os.ReadFile(path))), got.String()); diff != "" {
				t.Errorf("run with -update if this change is meant (-golden +now):\n%s", diff)
			}
			for _, f := range g.otherCharts() {
				checkLayout(t, f)
			}
			longTitle := strings.Repeat("The nightly sort of the web logs, before and after. ", 3)
			for _, size := range []plots.Size{{}, plots.SmallestSize, {Width: 3000, Height: 2000}, {Width: 800, Height: 1600}} {
				for _, f := range append(g.mainCharts(size, ""), g.mainCharts(size, longTitle)[0]) {
					checkLayout(t, f)
				}
			}
		})
	}
}

func TestTheWidestCapacityChartFits(t *testing.T) {
	c := plots.Capacity{TimeNoun: "Job time", Key: "nodes", LineKey: "reduce-container"}
	c.Values = strings.Fields("1024 2048 3072 4096 6144 8192 12288 16384")
	for _, name := range c.Values {
		points := slices.Repeat([]plots.Tuned{{Seconds: 9, MBSeconds: 9, LastThatPays: true}}, len(c.Values))
		c.Lines = append(c.Lines, plots.Series{Name: name, Points: points})
	}
	f := plots.Across("Title", c)
	if err := f.Fit(plots.SmallestSize); err != nil || paint(t, f).Bounds().Dx() != plots.SmallestSize.Width {
		t.Errorf("it does not take the smallest size: %v", err)
	}
	checkLayout(t, f)
}

// writeSomeCells prints nine columns of five rows.
func writeSomeCells(out *strings.Builder, s *sweep.Surface) {
	for row := range 5 {
		j := row * (len(s.Y.Values) - 1) / 4
		fmt.Fprintf(out, "%-12s %4g:", s.Quantity.Name, s.Y.Values[j])
		for column := range 9 {
			i := column * (len(s.X.Values) - 1) / 8
			if cell := s.At(i, j); cell.Hazard == memory.Safe {
				fmt.Fprintf(out, " %g=%.4g", s.X.Values[i], cell.Cost)
			} else {
				fmt.Fprintf(out, " %g=unsafe", s.X.Values[i])
			}
		}
		out.WriteString("\n")
	}
}

func checkLayout(t *testing.T, f *plots.Figure) {
	t.Helper()
	const leastPixels = 10
	all, bounds := f.Letterings()
	for i, l := range all {
		if !plots.Inside(l.Box, bounds) || strings.HasSuffix(l.Text, "…") || l.Size < leastPixels {
			t.Errorf("%s at %.0f: %+v is cut or too small", f.Name, bounds.Max, l)
		}
		for _, other := range all[:i] {
			if plots.Overlap(l.Box, other.Box) {
				t.Errorf("%s at %.0f: %q overlaps %q", f.Name, bounds.Max, l.Text, other.Text)
			}
		}
	}
}
