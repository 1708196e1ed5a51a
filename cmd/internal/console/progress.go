package console

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress is a bar on standard error. It draws nothing unless that is a terminal.
// Its errors are the terminal's, and are no reason to stop the work.
type Progress struct{ bar *progressbar.ProgressBar }

// Progress starts a bar. A total of -1 is one that is not known.
func (c *Console) Progress(doing string, total int64) Progress {
	to := io.Discard
	if file, ok := c.Err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		to = file
	}
	if total == 0 {
		total = -1
	}
	return Progress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(to), progressbar.OptionSetDescription(doing), progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetVisibility(to != io.Discard),
	)}
}

// Add moves the bar on.
func (p Progress) Add(done int64) { _ = p.bar.Add64(done) }

// Show puts the bar at some point of a stage of the work.
func (p Progress) Show(stage string, done int64) {
	if p.bar.State().Description != stage {
		p.bar.Reset() // so that the time left is worked out from this stage alone
		p.Describe(stage)
	}
	_ = p.bar.Set64(done)
}

// Clear takes the bar off the screen.
func (p Progress) Clear() { _ = p.bar.Finish() }

// Reading moves the bar on by the bytes that are read.
func (p Progress) Reading(r io.Reader) io.Reader { return io.TeeReader(r, p) }

func (p Progress) Write(text []byte) (int, error) {
	p.Add(int64(len(text)))
	return len(text), nil
}

// Describe changes the words beside the bar.
func (p Progress) Describe(doing string) { p.bar.Describe(doing) }
