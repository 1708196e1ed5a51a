package audit

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"math"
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

// sighting is 15 bytes of a value's hash, its kind and its seq, so that sorting brings repeats
// together, the earliest first.
type sighting [24]byte

const sightingKey = 16

// sightingsInMemory is 6 MB of them.
const sightingsInMemory = 1 << 18

// repeats finds values that occur twice. There are as many as there are games in the log, so those
// that do not fit into memory go to a temporary file, in sorted runs. Those are then read side by side, once, a
// share of the hashes at a time. Where no file can be made, as in a browser, the runs stay in memory.
type repeats struct {
	held    []sighting
	file    *os.File
	written int64
	runs    []io.Reader
	err     error
}

func (r *repeats) note(what repeatable, value string, seq int64) {
	sum := sha256.Sum256([]byte(value))
	s := sighting(sum[:])
	s[sightingKey-1] = byte(what)
	binary.BigEndian.PutUint64(s[sightingKey:], uint64(seq))
	r.held = append(r.held, s)
	if len(r.held) == sightingsInMemory {
		r.spill()
	}
}

func (r *repeats) spill() {
	if r.runs == nil {
		r.file, _ = os.CreateTemp("", "baize-verify-") // without one, the runs stay in memory
	}
	r.sort()
	size := int64(len(r.held) * len(sighting{}))
	if r.file == nil {
		run := bytes.NewBuffer(make([]byte, 0, size))
		r.write(run)
		r.runs = append(r.runs, run)
	} else {
		r.write(r.file)
		r.runs = append(r.runs, io.NewSectionReader(r.file, r.written, size))
		r.written += size
	}
	r.held = r.held[:0]
}

func (r *repeats) write(to io.Writer) {
	out := bufio.NewWriter(to)
	for i := range r.held {
		_, _ = out.Write(r.held[i][:]) // Flush reports it
	}
	r.err = cmp.Or(r.err, out.Flush())
}

// each reports every repeat, with the seq of the value's first sighting.
func (r *repeats) each(report func(what repeatable, first, again int64)) error {
	if r.runs == nil {
		r.scan(report)
		return nil
	}
	r.spill()
	var runs []*bufio.Reader
	for _, run := range r.runs {
		runs = append(runs, bufio.NewReader(run))
	}
	for share := 0; share <= math.MaxUint8 && r.err == nil; share++ {
		r.held = r.held[:0]
		for _, run := range runs {
			r.err = cmp.Or(r.err, r.take(run, byte(share)))
		}
		r.scan(report)
	}
	return r.err
}

// take holds those of a run's next sightings whose hash begins with share.
func (r *repeats) take(run *bufio.Reader, share byte) error {
	for {
		next, err := run.Peek(len(sighting{}))
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil || next[0] != share:
			return err
		}
		r.held = append(r.held, sighting(next))
		_, _ = run.Discard(len(next)) // they are in the buffer
	}
}

func (r *repeats) sort() {
	slices.SortFunc(r.held, func(a, b sighting) int { return bytes.Compare(a[:], b[:]) })
}

func (r *repeats) scan(report func(what repeatable, first, again int64)) {
	r.sort()
	seq := func(s sighting) int64 { return int64(binary.BigEndian.Uint64(s[sightingKey:])) }
	for first, i := 0, 1; i < len(r.held); i++ {
		if bytes.Equal(r.held[i][:sightingKey], r.held[first][:sightingKey]) {
			report(repeatable(r.held[i][sightingKey-1]), seq(r.held[first]), seq(r.held[i]))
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
