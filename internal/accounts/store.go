package accounts

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
)

// Where the entries live in JetStream. It is a plain stream, because only there can a message be
// overwritten on disk: a key-value bucket's purge leaves the bytes in its block file.
const (
	StreamName = "BAIZE_ACCOUNTS"
	subject    = "baize.accounts"
)

// askWait is for each request to NATS.
const askWait = 4 * time.Second

// Entry is a key with its latest value. An empty value is none.
type Entry struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// store is a stream of entries, read whole into memory. Each is written behind a fence, as the log's
// commits are, and then the one that it replaces is deleted. One goroutine at a time uses it.
type store struct {
	js     jetstream.JetStream
	stream jetstream.Stream
	// apply is told of each entry, in order.
	apply func(Entry)

	// last is the stream's last sequence number, which is never deleted. It is known only while current is set.
	last    uint64
	current bool
	seqs    map[string]uint64
	// replaced lists the messages that are still to be deleted.
	replaced []message
}

type message struct {
	key string
	seq uint64
}

func openStore(ctx context.Context, broker *events.Broker, apply func(Entry)) (*store, error) {
	stream, err := broker.Stream(ctx, StreamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = broker.CreateStream(ctx, jetstream.StreamConfig{
			Name: StreamName, Description: "Baize's names and sign-ins", Subjects: []string{subject},
			Storage: jetstream.FileStorage, Replicas: broker.Replicas, Duplicates: time.Second,
		})
	}
	if err != nil {
		return nil, fmt.Errorf("opening the JetStream stream %s: %w", StreamName, err)
	}
	return &store{js: broker, stream: stream, apply: apply, seqs: map[string]uint64{}}, nil
}

// catchUp reads what another server has written, or a write whose answer was lost.
func (s *store) catchUp(ctx context.Context) error {
	if s.current {
		return nil
	}
	asking, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	info, err := s.stream.Info(asking)
	if err != nil {
		return err
	}
	if end := info.State.LastSeq; end > s.last {
		consumer, err := s.stream.OrderedConsumer(asking, jetstream.OrderedConsumerConfig{
			DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: s.last + 1, InactiveThreshold: 10 * time.Second, MaxResetAttempts: 1,
		})
		if err == nil {
			err = s.read(ctx, consumer, end)
		}
		if err != nil {
			return err
		}
	}
	s.current = true
	return nil
}

func (s *store) read(ctx context.Context, consumer jetstream.Consumer, end uint64) error {
	messages, err := consumer.Messages()
	if err != nil {
		return err
	}
	defer messages.Stop()
	for s.last < end && ctx.Err() == nil {
		stored, err := messages.Next(jetstream.NextMaxWait(askWait))
		if err != nil {
			return err
		}
		meta, err := stored.Metadata()
		if err != nil {
			return err
		}
		var entry Entry
		if err := json.Unmarshal(stored.Data(), &entry); err != nil {
			return fmt.Errorf("message %d of %s: %w", meta.Sequence.Stream, StreamName, err)
		}
		s.note(entry, meta.Sequence.Stream)
	}
	return ctx.Err()
}

func (s *store) note(entry Entry, seq uint64) {
	if earlier, ok := s.seqs[entry.Key]; ok {
		s.replaced = append(s.replaced, message{entry.Key, earlier})
	}
	s.last, s.seqs[entry.Key] = seq, seq
	s.apply(entry)
}

// put returns once the entry is on disk.
func (s *store) put(ctx context.Context, entry Entry) error {
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	text, _ := json.Marshal(entry) // two strings
	ack, err := s.js.Publish(ctx, subject, text, jetstream.WithExpectLastSequence(s.last))
	if err != nil {
		s.current = false
		return err
	}
	s.note(entry, ack.Sequence)
	return nil
}

// expire has sweep delete an entry that has run out, and so needs no other in its place.
func (s *store) expire(key string) {
	if seq, ok := s.seqs[key]; ok && seq != s.last {
		s.replaced = append(s.replaced, message{key, seq})
		delete(s.seqs, key)
		s.apply(Entry{Key: key})
	}
}

// sweep deletes what has been replaced. Overwriting a message costs NATS its whole block, so that is
// only for what is personal. After a crash, the next start reads both messages and sweeps again. NATS
// forgets a message just before it overwrites it, so a fault between those two leaves the bytes.
func (s *store) sweep(ctx context.Context) error {
	for len(s.replaced) > 0 {
		old, remove := s.replaced[0], s.stream.DeleteMsg
		if isPersonal(old.key) {
			remove = s.stream.SecureDeleteMsg
		}
		asking, cancel := context.WithTimeout(ctx, askWait)
		err := remove(asking, old.seq)
		if err != nil { // another server may have deleted it
			if _, again := s.stream.GetMsg(asking, old.seq); errors.Is(again, jetstream.ErrMsgNotFound) {
				err = nil
			}
		}
		cancel()
		if err != nil {
			return err
		}
		s.replaced = s.replaced[1:]
	}
	return nil
}
