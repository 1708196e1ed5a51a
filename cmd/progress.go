package cmd

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on standard error. It draws nothing unless that is a terminal.
// Its errors are the terminal's, and are no reason to stop the work.
type progress struct{ bar *progressbar.ProgressBar }

// progress starts a bar. A total of -1 is one that is not known.
func (c *console) progress(doing string, total int64) progress {
	to := io.Discard
	if file, ok := c.err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		to = file
	}
	if total == 0 {
		total = -1
	}
	return progress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(to), progressbar.OptionSetDescription(doing), progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetVisibility(to != io.Discard),
	)}
}

func (p progress) add(done int64) { _ = p.bar.Add64(done) }

func (p progress) clear() { _ = p.bar.Finish() }

// reading moves the bar on by the bytes that are read.
func (p progress) reading(r io.Reader) io.Reader { return io.TeeReader(r, p) }

func (p progress) Write(text []byte) (int, error) {
	p.add(int64(len(text)))
	return len(text), nil
}

func (p progress) describe(doing string) { p.bar.Describe(doing) }
