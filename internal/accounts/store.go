package accounts

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
)

// Where the records live in JetStream. A message's subject ends in the number of its shard.
const (
	StreamName   = "BAIZE_ACCOUNTS_DATA"
	shardSubject = "baize.accounts.data."
)

// askWait is how long each request to NATS may take.
const askWait = 4 * time.Second

// Record is a key with its latest value. An empty value is none.
type Record struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// DamageError says that the stored accounts are not what the house wrote. Nobody may be let in by them.
type DamageError struct {
	What string
}

func (e *DamageError) Error() string {
	return "the accounts are damaged: " + e.What + "; restore the latest backup into a new data folder with \"baize restore\""
}

func damaged(format string, args ...any) error { return &DamageError{fmt.Sprintf(format, args...)} }

// IsDamage reports whether err is a DamageError.
func IsDamage(err error) bool {
	_, is := errors.AsType[*DamageError](err)
	return is
}

// store is a stream of encrypted records, read whole into memory. Each message is written behind a fence,
// as the log's commits are. keyring.go says how a value is erased. One goroutine at a time uses a store.
type store struct {
	broker *events.Broker
	stream jetstream.Stream
	mark   tailMark
	// apply is told of each record, in order.
	apply func(Record)

	// last is the stream's last sequence number. It is known only while current is set.
	last    uint64
	current bool
	ring    keyring
	shards  [shardCount]shard
	// unconfirmed holds the keys of shards that another server has rewritten, until they are read again.
	unconfirmed map[string]bool
	// untidy is set while older keyrings, or messages that no keyring opens, may be left in NATS.
	untidy bool
	// attempt ends the name of the next keyring's stream. It belongs to whoever is compacting.
	attempt string
}

func openStore(ctx context.Context, broker *events.Broker, markPath string, apply func(Record)) (*store, error) {
	s := &store{broker: broker, mark: tailMark(markPath), apply: apply, unconfirmed: map[string]bool{}, attempt: newAttempt()}
	// The log is marked only once the streams exist, so from then on their absence is damage.
	marked, err := broker.HasFormat(ctx)
	if err == nil && !marked {
		err = s.create(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("making the JetStream stream %s: %w", StreamName, err)
	}
	// A cluster's list of streams is reliable, where its answer about one new stream is not.
	names, err := broker.StreamsNamed(ctx, StreamName)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(names, StreamName) {
		return nil, damaged("NATS has no stream %s", StreamName)
	}
	s.stream, err = broker.Stream(ctx, StreamName)
	return s, err
}

func (s *store) create(ctx context.Context) error {
	stream, err := s.createStream(ctx, StreamName, shardSubject+"*", "Baize's names and sign-ins, encrypted")
	if err == nil && stream.CachedInfo().State.LastSeq == 0 {
		// Servers that start together must agree on the first keyring, so it has one name.
		err = s.saveKeyring(ctx, newKeyring(), "")
	}
	if err != nil {
		return err
	}
	return s.broker.SetFormat(ctx)
}

// createStream also succeeds if the stream exists.
func (s *store) createStream(ctx context.Context, name, subject, description string) (jetstream.Stream, error) {
	return s.broker.CreateStream(ctx, jetstream.StreamConfig{
		Name: name, Description: description, Subjects: []string{subject},
		Storage: jetstream.FileStorage, Replicas: s.broker.Replicas, Duplicates: time.Second,
	})
}

// end returns the stream's last sequence number.
func (s *store) end(ctx context.Context) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	info, err := s.stream.Info(ctx)
	if err != nil {
		return 0, err
	}
	return info.State.LastSeq, nil
}

// catchUp reads what another server has written, or a write whose answer was lost. The active server may
// delete messages and keyrings during the read, so only the same finding twice in a row is damage.
func (s *store) catchUp(ctx context.Context) error {
	for found := ""; !s.current; {
		err := s.readNew(ctx)
		if err != nil && (!IsDamage(err) || err.Error() == found) {
			return err
		}
		s.current = err == nil
		found = fmt.Sprint(err)
	}
	return nil
}

func (s *store) readNew(ctx context.Context) error {
	ring, err := s.loadKeyring(ctx)
	if err != nil {
		return err
	}
	s.adopt(ring)
	end, err := s.end(ctx)
	if err != nil {
		return err
	}
	if written := max(s.last, s.ring.Through, s.mark.read(ring.ID)); end < written {
		return damaged("%s ends at message %d, but %d were written", StreamName, end, written)
	}
	err = readMessages(ctx, s.stream, s.last+1, end, s.take)
	if err == nil {
		err = s.checkCount()
	}
	if lost, is := errors.AsType[*DamageError](err); is {
		return damaged("%s, by keyring %d", lost.What, s.ring.Through)
	}
	if err != nil {
		return err
	}
	for key := range s.unconfirmed {
		s.apply(Record{Key: key})
	}
	clear(s.unconfirmed)
	s.mark.write(ring.ID, s.last)
	return nil
}

// checkCount finds the messages that JetStream has passed over in silence, as it does one with a flipped bit.
func (s *store) checkCount() error {
	missing := s.ring.Messages + int(s.last-s.ring.Through)
	for i := range s.shards {
		missing -= len(s.shards[i].seqs)
	}
	if missing != 0 {
		return damaged("%d messages of %s are missing", missing, StreamName)
	}
	return nil
}

// readMessages hands over a stream's messages from one sequence number until it has reached another.
func readMessages(ctx context.Context, stream jetstream.Stream, next, end uint64, take func(seq uint64, message jetstream.Msg) error) error {
	if next > end {
		return nil
	}
	asking, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	// A consumer would wait for a last message that is unreadable.
	if _, err := stream.GetMsg(asking, end); errors.Is(err, jetstream.ErrMsgNotFound) {
		return damaged("message %d of %s cannot be read", end, stream.CachedInfo().Config.Name)
	}
	consumer, err := stream.OrderedConsumer(asking, jetstream.OrderedConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: next, InactiveThreshold: 10 * time.Second, MaxResetAttempts: 1,
	})
	if err != nil {
		return err
	}
	messages, err := consumer.Messages(jetstream.PullMaxBytes(4 << 20))
	if err != nil {
		return err
	}
	defer messages.Stop()
	for next <= end && ctx.Err() == nil {
		message, err := messages.Next(jetstream.NextMaxWait(askWait))
		if err != nil {
			return err
		}
		meta, err := message.Metadata()
		if err != nil {
			return err
		}
		if err := take(meta.Sequence.Stream, message); err != nil {
			return err
		}
		next = meta.Sequence.Stream + 1
	}
	return ctx.Err()
}

func (s *store) take(seq uint64, message jetstream.Msg) error {
	number, err := strconv.ParseUint(strings.TrimPrefix(message.Subject(), shardSubject), 10, 16)
	if err != nil || number >= shardCount {
		return damaged("message %d of %s is of no shard", seq, StreamName)
	}
	shard := &s.shards[number]
	if seq < shard.start.Seq {
		s.last, shard.hasWaste = seq, true
		return nil
	}
	records, err := shard.next.open(message.Data())
	if err != nil {
		return damaged("message %d of %s, or one before it, is changed or missing", seq, StreamName)
	}
	s.note(shard, seq, records)
	return nil
}

// note updates the store's memory with a stored message.
func (s *store) note(shard *shard, seq uint64, records []Record) {
	s.last = seq
	shard.add(seq, records)
	for _, record := range records {
		delete(s.unconfirmed, record.Key)
		s.apply(record)
	}
}

// put stores the records that change anything, in order, and returns once they are on disk.
// Neighbours of one shard share a message, so a change to one player is stored whole or not at all.
func (s *store) put(ctx context.Context, records []Record) error {
	for len(records) > 0 {
		number := shardOf(records[0].Key)
		var changed []Record
		changing := map[string]bool{}
		for ; len(records) > 0 && shardOf(records[0].Key) == number; records = records[1:] {
			if record := records[0]; changing[record.Key] || record.Value != s.shards[number].values[record.Key] {
				changed = append(changed, record)
				changing[record.Key] = true
			}
		}
		for batch := range batches(changed) {
			if err := s.publish(ctx, number, batch); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *store) publish(ctx context.Context, number int, records []Record) error {
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	shard := &s.shards[number]
	ack, err := s.broker.Publish(ctx, shardSubject+strconv.Itoa(number), shard.next.seal(records), jetstream.WithExpectLastSequence(s.last))
	if err != nil {
		s.current = false
		return err
	}
	s.note(shard, ack.Sequence, records)
	s.mark.write(s.ring.ID, s.last)
	return nil
}
