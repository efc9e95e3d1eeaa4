package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"spillway/cmd/spillway/internal/outdir"
	"spillway/cmd/spillway/internal/page"
	"spillway/cmd/spillway/internal/present"
	"spillway/cmd/spillway/internal/render"
	"spillway/plots"
	"spillway/sweep"
)

// formatFlags choose what goes to standard output.
type formatFlags struct {
	format, table choice
	details       bool
}

// register adds the flags. The first of the tables is the one that CSV prints
// unless told otherwise.
func (f *formatFlags) register(cmd *cobra.Command, tables ...string) {
	f.format.value = "text"
	f.format.register(cmd, "format", "the form of the result", "text", "json", "csv", "markdown")
	f.table.register(cmd, "table", "print only this table; CSV prints the first", tables...)
}

// wanted returns the name of the one table to print, or "" for the whole report.
func (f *formatFlags) wanted() string {
	if f.format.value == "csv" {
		return cmp.Or(f.table.value, f.table.allowed[0])
	}
	return f.table.value
}

func (f *formatFlags) print(s streams, report present.Report) error {
	s.warn(report.Page.Warnings...)
	p := &report.Page
	if report.Brief != nil && f.format.value == "text" && !f.details {
		p = report.Brief
	}
	if name := f.wanted(); name != "" {
		s.warn(report.Failures()...)
		table := report.Table(name)

		table.Shown = 0
		switch f.format.value {
		case "csv":
			return render.CSV(s.out, table)
		case "json":
			return render.JSONTable(s.out, table)
		}
		p = &page.Page{Sections: []page.Section{{Table: table}}}
		if len(table.Rows) == 0 {
			p.Sections[0].Points = []string{"The table has no rows."}
		}
	}
	switch f.format.value {
	case "json":
		return render.JSON(s.out, report.JSON)
	case "markdown":
		return render.Markdown(s.out, p)
	}
	return render.Text(s.out, p, terminalWidth(s.out))
}

// fileFlags choose where charts, configuration and the HTML report go.
type fileFlags struct {
	dir, font string
	none      bool
	image     choice
}

func (f *fileFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dir, "out", "",
		"the `DIR` for charts, configuration and report.html (default spillway-out/NAME)")
	cmd.Flags().BoolVar(&f.none, "no-files", false, "write no files")
	cmd.Flags().StringVar(&f.font, "font", "", "a font `FILE` for names in scripts that the built-in one lacks")
	f.image.value = "png"
	f.image.register(cmd, "image", "the charts' format", "png", "svg")
	cmd.MarkFlagsMutuallyExclusive("out", "no-files")
	cobra.CheckErr(cmd.MarkFlagDirname("out"))
}

// write saves a page's figures, its code and its HTML, all or none.
func (f *fileFlags) write(ctx context.Context, s streams, pool sweep.Pool, name string, p *page.Page) error {
	if f.none {
		return nil
	}
	paint, err := f.painter(s)
	if err != nil {
		return err
	}
	figures := p.Figures()
	files, errs := make([]outdir.File, 1+len(figures)), make([]error, 1+len(figures))
	err = pool.Do(ctx, len(files), func(_, i int) {
		if i == len(figures) {
			files[i].Name = "report.html"
			files[i].Data, errs[i] = p.HTML()
			return
		}
		files[i].Name = figures[i].Name + "." + f.image.value
		files[i].Data, errs[i] = paint(figures[i])
	})
	if err = cmp.Or(err, errors.Join(errs...)); err != nil {
		return err
	}
	dir := cmp.Or(f.dir, filepath.Join("spillway-out", outdir.SafeName(name)))
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	for _, section := range p.Sections {
		for _, code := range section.Code {
			if code.Saved != nil {
				code.Text = code.Saved(absolute)
			}
			if code.Text != "" {
				files = append(files, outdir.File{Name: code.File, Data: []byte(code.Text)})
			}
		}
	}
	if err := outdir.Write(dir, files); err != nil {
		return err
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	fmt.Fprintf(s.err, "Wrote %s: %s\n", render.Plain(dir), strings.Join(names, ", "))
	return nil
}

// painter returns the function that paints a figure. The system's font is large,
// so it is loaded only when a figure turns out to need it.
func (f *fileFlags) painter(s streams) (func(*plots.Figure) ([]byte, error), error) {
	if f.image.value == "svg" {
		return (*plots.Figure).SVG, nil
	}
	fallback := sync.OnceValue(plots.SystemFont)
	if f.font != "" {
		font, err := plots.LoadFont(f.font)
		if err != nil {
			return nil, err
		}
		fallback = func() *plots.Font { return font }
	}
	warn := sync.OnceFunc(func() {
		s.warn("No font has all the characters of a name, so the PNG charts show their code points. Give one with --font, " +
			"or use --image svg.")
	})
	return func(figure *plots.Figure) ([]byte, error) {
		image, missing, err := figure.PNG(nil)
		if missing && fallback() != nil {
			image, missing, err = figure.PNG(fallback())
		}
		if missing {
			warn()
		}
		return image, err
	}, nil
}

// workersFlag is the size of the pool.
type workersFlag int

func (w *workersFlag) register(cmd *cobra.Command) {
	cmd.Flags().IntVar((*int)(w), "workers", 0,
		"the number `N` of workers (default one a processor); it never changes a result")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		const most = 1024
		if *w < 0 || *w > most {
			return fmt.Errorf("--workers must be between 1 and %d", most)
		}
		return nil
	}
}

func (w workersFlag) pool() sweep.Pool { return sweep.Pool{Workers: int(w)} }
