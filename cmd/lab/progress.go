package main

import (
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress returns a bar over some runs. It draws only on a terminal.
func (l *lab) progress(title string, runs int) *progressbar.ProgressBar {
	file, ok := l.stderr.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return progressbar.DefaultSilent(int64(runs))
	}
	return progressbar.NewOptions(runs,
		progressbar.OptionSetWriter(file),
		progressbar.OptionSetDescription(title),
		progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish(),
	)
}
