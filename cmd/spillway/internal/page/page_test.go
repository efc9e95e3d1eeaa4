package page_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"spillway/cmd/spillway/internal/page"
	"spillway/internal/units"
	"spillway/internal/words"
	"spillway/model/setting"
	"spillway/plots"
	"spillway/scenarios"
	"spillway/sweep"
	"spillway/sweep/recommend"
)

func Example() {
	p := page.Page{Finding: "Keep <these> settings"}
	p.Add(page.Section{Heading: "Why", Points: []string{"Every map spills once."}})
	file, err := p.HTML()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", regexp.MustCompile(`<h1>.*</h1>`).Find(file))
	// Output: <h1>Keep &lt;these&gt; settings</h1>
}

// probe uses the page as a person would, and leaves what it saw in the title.
const probe = `<script>
addEventListener("load", async () => {
  const area = document.querySelector(".cells"), caption = document.querySelector("figcaption"), seen = {};
  area.dispatchEvent(new FocusEvent("focus"));
  seen.focused = caption.textContent;
  area.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp" }));
  seen.up = caption.textContent;
  const box = area.getBoundingClientRect();
  area.dispatchEvent(new PointerEvent("pointermove", { clientX: box.right - 0.01, clientY: box.bottom - 1 }));
  seen.corner = caption.textContent;
  area.dispatchEvent(new FocusEvent("focus"));
  for (const key of ["Home", "PageUp", "End", "PageDown"]) area.dispatchEvent(new KeyboardEvent("keydown", { key }));
  seen.cornerByKeys = caption.textContent === seen.corner;

  const button = document.querySelector("details button"), later = [];
  window.setTimeout = (action) => later.push(action);
  Object.defineProperty(navigator, "clipboard", { value: { writeText: () => Promise.reject() } });
  button.click();
  await null;
  await null;
  seen.selected = getSelection().toString().trim();
  later.forEach((action) => action());
  seen.button = button.textContent;

  seen.heading = document.querySelector("h1").textContent;
  seen.imageShown = document.querySelector("img").naturalWidth > 0;
  document.documentElement.style.width = "360px";
  seen.fitsPhone = document.body.scrollWidth <= 360 && area.getBoundingClientRect().right <= 360;

  document.documentElement.style.width = "190mm"; // A4, less its margins
  for (const { media } of document.styleSheets[0].cssRules) {
    if (media) media.mediaText = media.mediaText === "print" ? "all" : "not all";
  }
  const figure = document.querySelector("td.number").getBoundingClientRect();
  seen.fitsPaper = document.querySelector("table").offsetWidth <= document.body.offsetWidth && figure.width > 40;
  document.title = JSON.stringify(seen);
});
</script>`

type observations struct {
	Focused, Up, Corner, Heading, Selected, Button string
	CornerByKeys, ImageShown, FitsPhone, FitsPaper bool
}

func TestInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("no chromium on the PATH")
	}
	const hostile = `</script><img src=x onerror="document.body.remove()"> 日志`
	sc, err := scenarios.Load(t.Context(), scenarios.Options{}, "terasort")
	if err != nil {
		t.Fatal(err)
	}
	problem := sc.Problem()
	problem.Name, problem.Objective = hostile, sweep.MapTime
	result, err := recommend.Settings(t.Context(), sweep.Pool{}, problem)
	if err != nil {
		t.Fatal(err)
	}
	surface, err := sweep.Pool{}.Surface(t.Context(), result.Space, sweep.Quantity{}, result.Centre().Settings,
		setting.SortMB, setting.SortFactor)
	wide := page.Text(strings.Repeat("wide", 40))
	table := &page.Table{Columns: []string{"Job", "User", "Time", "Changes"}}
	table.Add(wide, wide, page.Number(1234567*3600, units.FormatSeconds), wide)
	p := page.Page{
		Finding: hostile,
		Sections: []page.Section{{
			Table: table, Code: []page.Code{{Text: "-D a=1"}},
			Figures: []*plots.Figure{plots.Surface(plots.Size{}, hostile, result, surface)},
		}},
	}
	file, htmlErr := p.HTML()
	if err := cmp.Or(err, htmlErr); err != nil {
		t.Fatal(err)
	}

	describe := func(s setting.Settings) string {
		got := sc.Job.Predict(s)
		return fmt.Sprintf("%v: %s, %s", s.Only(setting.Keys(setting.SortMB, setting.SortFactor)).Titled(),
			sweep.MapTime.Format(sweep.MapTime.Cost(&got.Score)), words.Plural(got.Spills, "spill"))
	}
	up := result.Recommended.Settings
	up.SortFactor++
	want := observations{
		Focused: describe(result.Recommended.Settings), Up: describe(up),
		Corner:  "sort buffer 2047 MiB, merge factor 2: unsafe, as the buffer does not fit the heap",
		Heading: hostile, Selected: "-D a=1", Button: "Copy",
		CornerByKeys: true, ImageShown: true, FitsPhone: true, FitsPaper: true,
	}
	if got := observe(t, browser, append(file, probe...)); got != want {
		t.Errorf(" got %+v\nwant %+v", got, want)
	}
}

func observe(t *testing.T, browser string, file []byte) (seen observations) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "report.html")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + filepath.Join(dir, "profile"), "--dump-dom", "file://" + path,
	}
	if os.Geteuid() == 0 { // Chromium will not start its sandbox as root
		args = append(args, "--no-sandbox")
	}
	dom, err := exec.CommandContext(t.Context(), browser, args...).Output()
	_, title, _ := bytes.Cut(dom, []byte("<title>"))
	title, _, _ = bytes.Cut(title, []byte("</title>"))
	if err = cmp.Or(err, json.Unmarshal([]byte(html.UnescapeString(string(title))), &seen)); err != nil {
		t.Fatalf("%v; the title is %s", err, title)
	}
	return seen
}
