package audit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// How much of an export one core parses at a time. Lines count too, since the error for a short
// line is far larger than the line.
const (
	chunkBytes = 128 << 10
	chunkLines = 1000
)

// chunk is some lines on their way through. Once parsed is closed, rows has a row for each.
type chunk struct {
	lines  [][]byte
	rows   []row
	parsed chan struct{}
	// unread is why reading stopped after these lines, if it did.
	unread error
}

// row is a line as an event, a withheld event or the closing checkpoint, or the error of one that is none of these.
type row struct {
	event    *event.Event
	leaf     tlog.Hash
	withheld *Withheld
	end      *ExportEnd
	err      error
}

// export is the audit of a whole log. Lines are parsed and games dealt again on every core; the
// tree and the books, which need the log's order, are kept on one goroutine.
type export struct {
	Auditor
	findings
	books    *books
	features []feature
	history  *history
	tally    tally
	// work runs parsing and dealing, a bounded amount at a time.
	work *errgroup.Group

	tree event.Tree
	keys logKeys
	end  *ExportEnd
	// withheld counts the lines that stand in for events.
	withheld int64
}

// errUnreadable stops an audit at a line past which nothing can be judged. The verdict says why.
var errUnreadable = errors.New("unreadable")

func (a Auditor) verifyExport(ctx context.Context, in lines) (Verdict, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	x := &export{Auditor: a}
	x.books = newBooks(a.Catalog, &x.findings)
	x.features = newFeatures(x)
	workers := cmp.Or(a.Workers, runtime.GOMAXPROCS(0))
	x.work, ctx = errgroup.WithContext(ctx)
	x.work.SetLimit(workers + 2)
	chunks := make(chan *chunk, 2*workers)
	x.work.Go(func() error { x.read(ctx, in, chunks); return nil })
	err := x.follow(ctx, chunks)
	if err != nil {
		cancel()
	}
	for _, game := range x.books.live {
		if game.sealed && err == nil { // its hands so far need no seed
			x.work.Go(func() error { return x.dealAgain(game.Record) })
		}
	}
	if dealing := x.work.Wait(); dealing != nil {
		err = dealing
	}
	if err == nil {
		err = x.finish()
	}
	if err != nil && !errors.Is(err, errUnreadable) {
		return Verdict{}, err
	}
	verdict := x.verdict()
	verdict.Withheld = x.withheld
	if err := x.addStandings(&verdict); err != nil {
		return Verdict{}, err
	}
	return verdict, nil
}

func (x *export) read(ctx context.Context, in lines, chunks chan<- *chunk) {
	defer close(chunks)
	for {
		c := &chunk{parsed: make(chan struct{})}
		for text := make([]byte, 0, chunkBytes+4096); len(text) < chunkBytes && len(c.lines) < chunkLines && c.unread == nil; {
			var line []byte
			line, c.unread = in.next()
			if c.unread == nil {
				text = append(text, line...)
				c.lines = append(c.lines, text[len(text)-len(line):])
			}
		}
		x.work.Go(func() error { c.parse(); return nil })
		select {
		case chunks <- c:
		case <-ctx.Done():
			return
		}
		if c.unread != nil {
			return
		}
	}
}

func (c *chunk) parse() {
	defer close(c.parsed)
	c.rows = make([]row, len(c.lines))
	for i, line := range c.lines {
		if r := &c.rows[i]; bytes.HasPrefix(line, []byte(`{"checkpoint"`)) {
			r.end = new(ExportEnd)
			r.err = games.Decode(line, r.end)
		} else {
			r.leaf = tlog.RecordHash(line)
			r.event, r.err = event.Parse(line)
			if r.err != nil {
				r.withheld = parseWithheld(line)
			}
		}
	}
}

func (x *export) follow(ctx context.Context, chunks <-chan *chunk) error {
	for c := range chunks {
		<-c.parsed
		for _, r := range c.rows {
			if err := x.take(r); err != nil {
				return err
			}
		}
		if x.Progress != nil {
			x.Progress(x.tree.Size())
		}
		switch {
		case errors.Is(c.unread, io.EOF):
			return nil
		case errors.Is(c.unread, errLongLine):
			return x.take(row{err: c.unread})
		case c.unread != nil:
			return c.unread
		}
	}
	return ctx.Err()
}

func (x *export) take(r row) error {
	seq := x.tree.Size() + 1
	var fault *Check
	switch {
	case r.withheld != nil && r.withheld.Seq == seq && x.end == nil:
		return x.takeWithheld(r.withheld)
	case r.withheld != nil:
		fault = failed(checkSequence, seq, "it is missing or out of place: withheld event %d stands where it should be", r.withheld.Seq)
	case cannotJudge(r.err):
		return fmt.Errorf("event %d: %w", seq, r.err)
	case x.end != nil:
		fault = failed(checkFormat, seq, "the export goes on after its checkpoint")
	case errors.Is(r.err, io.ErrUnexpectedEOF):
		fault = failed(checkFormat, seq, "the line is cut short")
	case r.err != nil:
		fault = failed(checkFormat, seq, "%.300s", r.err.Error())
	case r.end != nil:
		x.end = r.end
		return nil
	case r.event.Seq != seq:
		fault = failed(checkSequence, seq, "it is missing or out of place: event %d stands where it should be", r.event.Seq)
	}
	if fault != nil {
		x.add(fault)
		x.doubt("Anything from event %d on, the root or the signature: reading stopped there.", seq)
		return errUnreadable
	}
	if seq == 1 {
		x.history = newHistory(x.Kept, r.event, &x.findings)
	}
	if r.event.Key != "" {
		x.add(x.keys.follow(r.event))
	}
	x.tree.AddLeaf(r.leaf, nil)
	game, err := x.books.enter(r.event, slices.ContainsFunc(x.features, func(f feature) bool { return f.owns(r.event) }))
	if err != nil {
		return fmt.Errorf("event %d: %w", seq, err)
	}
	x.history.pass(&x.tree, r.event, game)
	for _, f := range x.features {
		if err := f.take(r.event, game); err != nil {
			return fmt.Errorf("event %d: %w", seq, err)
		}
	}
	switch {
	case game == nil || !game.over() || game.isEntry():
	case game.revealing() == nil && !game.sealed:
		x.add(failed(checkDealing, seq, seedKeptBack))
	case game.mode() == event.ModePublic:
		// A feature may need a public game's outcome to judge the next event, so it is dealt again in the log's order.
		return x.dealAgain(game.Record)
	default:
		x.work.Go(func() error { return x.dealAgain(game.Record) })
	}
	return nil
}

func (x *export) dealAgain(r Record) error {
	dealt, err := x.check(r, &x.findings)
	if dealt == nil {
		return err
	}
	x.tally.count(dealt)
	x.books.unjudged.Add(int64(dealt.Unjudged))
	if dealt.Mode == event.ModePublic {
		for _, f := range x.features {
			f.dealt(dealt.Game, r)
		}
	}
	return nil
}

func (x *export) finish() error {
	size := x.tree.Size()
	if x.end == nil {
		x.add(failed(checkRoot, size+1, "the export stops here without its checkpoint, so it is cut short"))
		return nil
	}
	checkpoint, err := event.ParseCheckpoint(x.end.Checkpoint)
	switch {
	case err != nil:
		x.add(failedSomewhere(checkRoot, "the last line is unreadable: %v", err))
		return nil
	case checkpoint.Size != size:
		x.add(failed(checkRoot, min(size, checkpoint.Size)+1, "the export has %d events and its checkpoint is of %d", size, checkpoint.Size))
	case !checkpoint.Covers(&x.tree):
		x.add(failedSomewhere(checkRoot, "the events do not hash to the checkpoint's root, so at least one has been changed since it was signed"))
	}
	x.conclude(passed(checkSequence, "The %s run from 1 without a gap, and time never goes back.", plural(size, "event")))
	x.conclude(passed(checkRoot, "They hash to the checkpoint's Merkle root, %v.", checkpoint.Root))
	x.checkSignature(x.keys, checkpoint, &x.findings)
	cosigned := x.checkCosigned(x.end.Cosigned, x.keys, checkpoint, &x.findings)
	x.books.finish()
	x.tally.judge(&x.findings)
	x.history.finishExport(size, cosigned > 0)
	for _, f := range x.features {
		f.finish()
	}
	return nil
}
