package audit

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/baize/baize/events/event"
)

// errLongLine ends the reading at once: what follows an endless line is not waited for.
var errLongLine = fmt.Errorf("the line is over %d bytes long, which no event is", event.MaxEventBytes)

// lines reads a file line by line, in bounded memory. It passes over what an editor or a mail
// program may add, which no event has: a byte order mark, carriage returns and blank lines.
type lines struct{ in *bufio.Reader }

func newLines(file io.Reader) lines {
	return lines{bufio.NewReaderSize(file, event.MaxEventBytes+len("\r\n"))}
}

// peek gives the file's first few bytes.
func (l lines) peek() ([]byte, error) {
	const mark = "\uFEFF"
	if start, _ := l.in.Peek(len(mark)); string(start) == mark {
		_, _ = l.in.Discard(len(mark)) // they are in the buffer
	}
	return l.in.Peek(16)
}

// next gives a line that is good until the next call, or io.EOF.
func (l lines) next() ([]byte, error) {
	for {
		line, err := l.in.ReadSlice('\n')
		line = bytes.TrimRight(line, "\r\n")
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			return nil, errLongLine
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case len(line) > 0:
			return line, nil
		case err != nil:
			return nil, io.EOF
		}
	}
}
