package accounts

import (
	"fmt"
	"os"
)

// tailMark is the path of a file outside JetStream, with the last message that this server has seen. A stream
// that has lost its tail looks healthy from inside, and is seen to be short against the mark.
//
// An old or missing mark can miss a lost tail, but raises no false alarm. So it is not flushed, and a failure to write it is ignored.
type tailMark string

// read returns 0 unless the mark is of the stream whose keyrings have this id.
func (m tailMark) read(id string) (seq uint64) {
	text, _ := os.ReadFile(string(m))
	_, _ = fmt.Sscanf(string(text), id+" %d\n", &seq)
	return seq
}

// write overwrites the mark in place, within one disk sector.
func (m tailMark) write(id string, seq uint64) {
	if file, err := os.OpenFile(string(m), os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		_, _ = fmt.Fprintf(file, "%s %20d\n", id, seq)
		_ = file.Close()
	}
}
