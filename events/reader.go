package events

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Commit is one stored message, checked against its checkpoint's root.
type Commit struct {
	// Head is the place just after the commit. Its signature has not been checked: the latest
	// signature vouches for all earlier events, so a reader checks one before it relies on them.
	Head  event.Head
	Lines [][]byte
	// Nodes are the subtrees that these lines completed, from NodeLevel up.
	Nodes []event.Node
	// Behind counts the later commits that the log had as this one was read.
	Behind uint64

	log *Log
}

// NodeLevel is the lowest level of subtree worth storing. Smaller ones are hashed again from lines.
const NodeLevel = 4

// stallWait is how long a reader hears nothing before it asks whether it is missing something.
const stallWait = time.Second

// Follow hands over each commit after from, in order, until ctx ends, each fails or the log proves
// damaged. It outlasts NATS going away.
func (l *Log) Follow(ctx context.Context, from event.Head, each func(Commit) error) error {
	r := reader{log: l, head: from, through: math.MaxUint64, each: each}
	for {
		if err := r.read(ctx); !errors.Is(err, errInterrupted) {
			return err
		}
		if !Pause(ctx, 100*time.Millisecond) {
			return ctx.Err()
		}
	}
}

// Scan hands over every commit that the log has now, and then checks the last one's signature.
func (l *Log) Scan(ctx context.Context, key note.Verifier, each func(Commit) error) (event.Head, error) {
	end, err := l.End(ctx)
	if err != nil {
		return event.Head{}, err
	}
	r := reader{log: l, through: end, each: each}
	for tries, reached := 1, r.head.Commit; ; tries++ {
		err := r.read(ctx)
		if err == nil {
			return r.head, VerifyHead(r.head, key)
		}
		if r.head.Commit > reached {
			tries, reached = 1, r.head.Commit
		}
		if !errors.Is(err, errInterrupted) || tries == 10 || !Pause(ctx, stallWait) {
			return event.Head{}, err
		}
	}
}

// VerifyHead checks the signature at a place in the log.
func VerifyHead(head event.Head, key note.Verifier) error {
	if err := head.Checkpoint.Verify(key); err != nil {
		return damaged("%v", err)
	}
	return nil
}

// errInterrupted marks trouble with NATS, after which reading can go on from where it stopped.
var errInterrupted = errors.New("reading the log was interrupted")

type reader struct {
	log     *Log
	head    event.Head
	through uint64
	each    func(Commit) error
}

// read reads with one ordered consumer for as long as that one delivers.
func (r *reader) read(ctx context.Context) error {
	messages, stop, err := r.subscribe(ctx)
	if err != nil {
		return errors.Join(errInterrupted, err)
	}
	defer stop()
	for r.head.Commit < r.through {
		message, err := messages.Next(jetstream.NextMaxWait(stallWait))
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, nats.ErrTimeout):
			err = r.checkStall(ctx)
		case err != nil:
			err = errors.Join(errInterrupted, err)
		default:
			_ = games.Yield(ctx) // hashing a commit is work; the next turn of the loop sees ctx end
			err = r.take(message)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) subscribe(ctx context.Context) (jetstream.MessagesContext, func(), error) {
	asking, cancel := context.WithTimeout(ctx, 2*stallWait)
	defer cancel()
	consumer, err := r.log.js.OrderedConsumer(asking, StreamName, jetstream.OrderedConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: r.head.Commit + 1,
		InactiveThreshold: time.Minute, MaxResetAttempts: 1,
	})
	if err != nil {
		return nil, nil, err
	}
	// NATS pools a buffer for each message on its way, and each grows to the largest that it has held.
	messages, err := consumer.Messages(jetstream.PullMaxMessages(12))
	if err != nil {
		return nil, nil, err
	}
	unhook := context.AfterFunc(ctx, messages.Stop)
	return messages, func() { unhook(); messages.Stop() }, nil
}

// checkStall finds out why nothing arrives: the log is quiet, the consumer died with its server, or a commit is gone.
func (r *reader) checkStall(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, stallWait)
	defer cancel()
	end, err := r.log.End(ctx)
	switch {
	case err == nil && end == r.head.Commit:
		return nil
	case err == nil && end > r.head.Commit:
		_, err = r.log.CheckpointAt(ctx, r.head.Commit+1)
	}
	if _, isDamage := errors.AsType[*DamageError](err); isDamage {
		return err
	}
	return errors.Join(errInterrupted, err)
}

func (r *reader) take(message jetstream.Msg) error {
	meta, err := message.Metadata()
	if err != nil {
		return errors.Join(errInterrupted, err)
	}
	commit, err := readCommit(r.head, meta.Sequence.Stream, message.Headers(), message.Data())
	if err != nil {
		return err
	}
	r.head, commit.log, commit.Behind = commit.Head, r.log, meta.NumPending
	return r.each(commit)
}

// readCommit checks a message against the log before it. JetStream skips a message that fails its
// own checksum without a word, so every reader counts and hashes for itself.
func readCommit(before event.Head, number uint64, header nats.Header, data []byte) (Commit, error) {
	if number != before.Commit+1 {
		return Commit{}, damaged("commit %d, which began with event %d, is missing", before.Commit+1, before.Size()+1)
	}
	checkpoint, err := checkpointOf(number, header)
	if err != nil {
		return Commit{}, err
	}
	c := Commit{Head: event.Head{Commit: number, Tree: before.Tree.Clone(), Checkpoint: checkpoint}}
	keep := func(node event.Node) {
		if node.Level >= NodeLevel {
			c.Nodes = append(c.Nodes, node)
		}
	}
	var opening []byte
	for line := range bytes.Lines(data) {
		line, whole := bytes.CutSuffix(line, []byte("\n"))
		opening = append(strconv.AppendInt(append(opening[:0], `{"seq":`...), c.Head.Size()+1, 10), ',')
		if !whole || !bytes.HasPrefix(line, opening) {
			return Commit{}, damaged("commit %d does not have event %d where it belongs", number, c.Head.Size()+1)
		}
		c.Lines = append(c.Lines, line)
		c.Head.Tree.Add(line, keep)
	}
	if len(c.Lines) == 0 || !checkpoint.Covers(&c.Head.Tree) {
		return Commit{}, damaged("events %d to %d do not match the checkpoint signed with them", before.Size()+1, c.Head.Size())
	}
	return c, nil
}

// Events parses the commit's lines, unless this process wrote them and still has the events.
func (c Commit) Events() ([]*event.Event, error) {
	if c.log != nil {
		if known := c.log.written.take(c); known != nil {
			return known.events, nil
		}
	}
	parsed := make([]*event.Event, len(c.Lines))
	for i, line := range c.Lines {
		var err error
		parsed[i], err = event.Parse(line)
		if err != nil {
			return nil, fmt.Errorf("event %d: %w", c.Head.Size()-int64(len(c.Lines)-1-i), err)
		}
	}
	return parsed, nil
}
