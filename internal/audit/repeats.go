package audit

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
)

// repeatable is a kind of value that should occur once in a log.
type repeatable byte

const (
	commitment repeatable = iota
	clientSeed
	gameID
)

// sighting is a value's kind, 15 bytes of its hash and its seq, so that sorting brings repeats
// together, the earliest first.
type sighting [24]byte

const sightingKey = 16

// sightingsInMemory is 6 MB of them.
const sightingsInMemory = 1 << 18

// repeats finds values that occur twice. There are as many as there are games in the log, so those
// that do not fit into memory go to a temporary file, which is then read a share at a time.
type repeats struct {
	held    []sighting
	file    *os.File
	spilled int
	err     error
}

func (r *repeats) note(what repeatable, value string, seq int64) {
	s, sum := sighting{byte(what)}, sha256.Sum256([]byte(value))
	copy(s[1:sightingKey], sum[:])
	binary.BigEndian.PutUint64(s[sightingKey:], uint64(seq))
	if r.held = append(r.held, s); len(r.held) == sightingsInMemory {
		r.spill()
	}
}

func (r *repeats) spill() {
	if r.file == nil && r.err == nil {
		r.file, r.err = os.CreateTemp("", "baize-verify-")
	}
	if r.err == nil {
		out := bufio.NewWriter(r.file)
		for i := range r.held {
			_, _ = out.Write(r.held[i][:]) // Flush reports it
		}
		r.err = out.Flush()
	}
	r.spilled, r.held = r.spilled+len(r.held), r.held[:0]
}

// each reports every repeat, with the seq of the value's first sighting.
func (r *repeats) each(report func(what repeatable, first, again int64)) error {
	if r.spilled == 0 {
		r.scan(report)
		return nil
	}
	r.spill()
	shares := uint32(r.spilled/sightingsInMemory + 1)
	for share := uint32(0); share < shares && r.err == nil; share++ {
		in := bufio.NewReaderSize(io.NewSectionReader(r.file, 0, int64(r.spilled*len(sighting{}))), 1<<16)
		var s sighting
		for r.held = r.held[:0]; r.err == nil; {
			if _, r.err = io.ReadFull(in, s[:]); r.err == nil && binary.BigEndian.Uint32(s[1:])%shares == share {
				r.held = append(r.held, s)
			}
		}
		if errors.Is(r.err, io.EOF) {
			r.err = nil
			r.scan(report)
		}
	}
	return r.err
}

func (r *repeats) scan(report func(what repeatable, first, again int64)) {
	slices.SortFunc(r.held, func(a, b sighting) int { return bytes.Compare(a[:], b[:]) })
	seq := func(s sighting) int64 { return int64(binary.BigEndian.Uint64(s[sightingKey:])) }
	for first, i := 0, 1; i < len(r.held); i++ {
		if bytes.Equal(r.held[i][:sightingKey], r.held[first][:sightingKey]) {
			report(repeatable(r.held[i][0]), seq(r.held[first]), seq(r.held[i]))
		} else {
			first = i
		}
	}
}

func (r *repeats) close() {
	if r.file != nil {
		_, _ = r.file.Close(), os.Remove(r.file.Name()) // nothing in it is needed any more
	}
}
