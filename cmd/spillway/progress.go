package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A progress shows rate and time left on a terminal, and nothing anywhere else.
// It is safe for concurrent use.
type progress struct {
	terminal   io.Writer // nil if there is none
	verb, unit string

	mu   sync.Mutex
	bar  *progressbar.ProgressBar
	done int64
}

func newProgress(w io.Writer, verb, unit string) *progress {
	p := &progress{verb: verb, unit: unit}
	if terminalWidth(w) > 0 {
		p.terminal = w
	}
	return p
}

// terminalWidth returns the columns of the terminal behind w, or 0.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	const usual = 80
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return usual
}

func (p *progress) update(done, total int64) {
	if p.terminal == nil || total == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil || p.bar.GetMax64() != total { // the next step has begun
		p.done = 0
		p.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription(p.verb),
			progressbar.OptionSetWidth(20),
			progressbar.OptionShowIts(),
			progressbar.OptionSetItsString(p.unit),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	if done > p.done { // workers report out of order
		p.done = done
		_ = p.bar.Set64(done) // a bar that cannot be drawn stops nothing
	}
}

// close wipes the bar, so that results start on a clean line.
func (p *progress) close() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
